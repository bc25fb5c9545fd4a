//! The stages that lead from a client's window to a dry run.

use anyhow::Context;
use image::RgbImage;
use ratatui::style::Stylize;

use super::found::FoundView;
use super::label::LabelScreen;
use crate::calibrate::{CalibrateError, Calibration, MOST_FRAMES, Verdict, WindowCapture};
use crate::tui::canvas::Canvas;
use crate::tui::commands::{Input, MOUSE};
use crate::tui::job::{Change, Job, Task, Worker, apply};
use crate::tui::screen::{Message, Reply, Screen};
use crate::tui::widgets::picture::Viewport;
use crate::vision::{Rect, bounds};

const CAPTURING: &str = "Play about ten hands in the client, with the mouse. Fold twice, call some \
    bets and see a few rivers. Raise three times to sizes of your own, once over a bet and once from a \
    blind. Then press Enter here.";

enum Stage {
    /// How many frames have been saved, and the latest.
    Capturing(usize, Option<RgbImage>),
    Waiting,
    Labelling(Box<LabelScreen>),
    /// There is no verdict if the frames could not be gone over.
    Judged(Option<Box<FoundView>>),
}

pub struct Wizard {
    calibration: Calibration,
    stage: Stage,
    job: Task<Wizard>,
    /// Shown until the next key.
    failure: Option<Message>,
}

impl Wizard {
    pub fn begin(calibration: Calibration) -> Wizard {
        let mut wizard = Wizard {
            calibration,
            stage: Stage::Judged(None),
            job: Job::default(),
            failure: None,
        };
        wizard.capture();
        wizard
    }

    /// Does `work` on another thread, and `then` goes on with its result.
    fn start<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(Calibration, &Worker<Change<Wizard>>) -> Result<T, CalibrateError>
        + Send
        + 'static,
        then: fn(&mut Wizard, T),
    ) {
        let calibration = self.calibration.clone();
        self.job = Job::start(move |worker| {
            let result = work(calibration, worker);
            worker.change(move |it| {
                let result = result.map(|done| then(it, done));
                result.err().map(|why| it.fail(why))
            });
        });
    }

    fn capture(&mut self) {
        self.stage = Stage::Capturing(0, None);
        let work = |calibration: Calibration, worker: &Worker<Change<Wizard>>| {
            let mut count = 0;
            WindowCapture::open(&calibration.window)?.record(&calibration.frames(), |saved| {
                if let Some(frame) = saved.map(|(frame, _)| frame.clone()) {
                    count += 1;
                    worker.change(move |it| it.stage = Stage::Capturing(count, Some(frame)));
                }
                !worker.is_cancelled() && count < MOST_FRAMES
            })
        };
        self.start(work, |wizard, ()| wizard.learn());
    }

    fn learn(&mut self) {
        self.stage = Stage::Waiting;
        let work = |calibration: Calibration, _: &_| {
            Ok(FoundView::new(calibration.learn()?, &calibration.frames()))
        };
        self.start(work, |wizard, found| {
            wizard.stage = Stage::Judged(Some(Box::new(found)))
        });
    }

    fn label(&mut self) -> Result<(), CalibrateError> {
        let verdict = match &self.stage {
            Stage::Judged(Some(found)) => Some(&found.verdict),
            _ => None,
        };
        let screen = LabelScreen::new(self.calibration.labeller(verdict)?)?;
        self.stage = Stage::Labelling(Box::new(screen));
        Ok(())
    }

    fn hint(&mut self, is_pot: bool, area: Option<Rect>) -> anyhow::Result<()> {
        let area = area.context("drag a box around it first")?;
        self.calibration.hint(is_pot, area)?;
        self.learn();
        Ok(())
    }

    /// With frames there is something to go on from, and else the form comes back.
    fn fail(&mut self, error: CalibrateError) -> Reply {
        if !self.calibration.frames().exists() {
            return Reply::fail(error);
        }
        (self.stage, self.failure) = (Stage::Judged(None), Some(Message::error(error)));
        Reply::Redraw
    }
}

impl Screen for Wizard {
    fn draw(&mut self, canvas: Canvas) -> Message {
        match &mut self.stage {
            Stage::Capturing(count, latest) => {
                let text = canvas.inset(1, 0);
                text.line(format!("Frames saved: {count}").bold());
                let rest = text.below(1).paragraph(CAPTURING);
                if let Some(frame) = latest {
                    Viewport::new(bounds(frame)).draw(rest, frame, &[]);
                }
            }
            Stage::Waiting => canvas.notice("Finding the table's parts…"),
            Stage::Labelling(screen) => return screen.draw(canvas),
            Stage::Judged(Some(found)) => found.draw(canvas),
            Stage::Judged(None) => (canvas.boxed("Calibrate"))
                .notice("There is no profile yet. Press c to play more hands."),
        }
        let hint = format!("The frames are in {}", self.calibration.frames().display());
        self.failure.clone().unwrap_or(Message::Hint(hint))
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        if input.is_press() {
            self.failure = None;
        }
        match &mut self.stage {
            Stage::Capturing(..) => commands! { input;
                "Enter", "done", "stop capturing, and make the profile" => self.learn(),
                "Esc", "stop", "" => Reply::Close(None),
            },
            Stage::Waiting => commands! { input;
                "Esc", "menu", "" => Reply::Back,
            },
            Stage::Labelling(screen) => match screen.commands(input) {
                Reply::Back => {
                    self.learn();
                    Reply::Stay
                }
                reply => reply,
            },
            Stage::Judged(found) => {
                let (verdict, drawn) = (
                    found.as_ref().map(|it| &it.verdict),
                    found.as_ref().and_then(|it| it.drawn),
                );
                let is_ready = verdict.is_some_and(Verdict::passed);
                let dry_run = verdict.and_then(|it| it.profile.clone()).map(Reply::Watch);
                commands! { input;
                    "Enter", "confirm", "confirm, and go on to a dry run", if is_ready => dry_run,
                    "c", "play more", "capture more hands" => self.capture(),
                    MOUSE as event, "", "drag a box; the wheel zooms" => found.as_mut().map(|it| it.mouse(event)),
                    "p", "box is pot", "say that the box is around the pot" => self.hint(true, drawn),
                    "s", "box is stack", "say that the box is around your stack" => self.hint(false, drawn),
                    "l", "label", "type what some frames show" => self.label().map_err(anyhow::Error::from),
                    "d", "dry run", "try the profile, and click nothing" => dry_run,
                    "o", "another client", "" => Reply::Close(None),
                    "Esc", "menu", "" => Reply::Back,
                }
            }
        }
    }

    fn poll(&mut self) -> Reply {
        apply(self.job.take_all(), self)
    }

    fn is_busy(&self) -> bool {
        self.job.is_running()
    }
}
