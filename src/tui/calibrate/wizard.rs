//! The stages that lead from a client's window to a dry run.

use image::RgbImage;
use ratatui::style::Stylize;

use super::label::LabelScreen;
use super::pick::Picker;
use crate::calibrate::{CalibrateError, Calibration, MOST_FRAMES, Verdict, WindowCapture};
use crate::replay::Labeller;
use crate::tui::canvas::Canvas;
use crate::tui::commands::Input;
use crate::tui::job::{Change, Job, Task, Worker, apply};
use crate::tui::screen::{Message, Reply, Screen};
use crate::tui::theme::Colour;
use crate::tui::widgets::picture::Viewport;
use crate::vision::bounds;

const CAPTURING: &str = "Play about ten hands in the client. Fold some, call some bets, \
    see a few rivers, and let a game end if you can. Then press Enter here.";

enum Stage {
    /// How many frames have been saved, and the latest.
    Capturing(usize, Option<RgbImage>),
    Waiting(&'static str),
    Labelling(Box<LabelScreen>),
    /// The verdict waits while one of its questions is put.
    Asking(Box<Picker>, Box<Verdict>),
    /// There is no verdict until there are labels enough.
    Judged(Option<Box<Verdict>>),
}

pub struct Wizard {
    calibration: Calibration,
    stage: Stage,
    /// The frames that have been offered for labelling.
    offered: Vec<String>,
    job: Task<Wizard>,
    /// Shown until the next key.
    failure: Option<Message>,
}

impl Wizard {
    pub fn begin(calibration: Calibration) -> Wizard {
        let mut wizard = Wizard {
            calibration,
            stage: Stage::Judged(None),
            offered: Vec::new(),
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
        then: fn(&mut Wizard, T) -> Result<(), CalibrateError>,
    ) {
        let calibration = self.calibration.clone();
        self.job = Job::start(move |worker| {
            let result = work(calibration, worker);
            worker.change(move |it| {
                let result = result.and_then(|done| then(it, done));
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
        self.start(work, |_, _| Ok(()));
    }

    fn choose_frames(&mut self) {
        let passed = self.offered.clone();
        self.stage = Stage::Waiting("Choosing the frames worth labelling…");
        self.start(
            move |calibration, _| calibration.next_round(&passed),
            Wizard::label,
        );
    }

    fn label(&mut self, round: Option<Labeller>) -> Result<(), CalibrateError> {
        if let Some(labeller) = round {
            self.offered.extend(labeller.set.files.iter().cloned());
            self.stage = Stage::Labelling(Box::new(LabelScreen::new(labeller)?));
        } else {
            let advice = "no frame is left to label; press c to capture more";
            self.failure = Some(Message::error(advice));
            self.learn();
        }
        Ok(())
    }

    fn learn(&mut self) {
        self.stage = Stage::Waiting("Finding the table's parts from your labels…");
        self.start(
            |calibration, _| Ok(calibration.learn()?.map(Box::new)),
            Wizard::ask,
        );
    }

    /// Puts the next question of a verdict that is ready, or else shows the verdict.
    fn ask(&mut self, mut verdict: Option<Box<Verdict>>) -> Result<(), CalibrateError> {
        let ready = verdict.as_mut().filter(|it| it.is_ready());
        let frames = self.calibration.frames();
        self.stage = match (ready.and_then(|it| it.questions.pop()), verdict) {
            (Some(it), Some(verdict)) => {
                Stage::Asking(Box::new(Picker::new(it, &frames)?), verdict)
            }
            (_, verdict) => Stage::Judged(verdict),
        };
        Ok(())
    }

    fn answer(&mut self) -> Result<(), CalibrateError> {
        let stage = std::mem::replace(&mut self.stage, Stage::Judged(None));
        let Stage::Asking(picker, mut verdict) = stage else {
            return Ok(());
        };
        if let Some(choice) = picker.picked {
            verdict.settle(&choice)?;
        }
        self.ask(Some(verdict))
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

fn draw_verdict(canvas: Canvas, verdict: &Verdict) {
    let (theme, passed) = (canvas.theme, verdict.passed());
    let headline = match passed {
        _ if verdict.is_ready() => "The profile reads its frames. Enter starts a dry run.",
        true => "So far so good. Enter goes on to frames whose labels it proposes.",
        false => "The profile does not read all of its frames yet. Enter labels more.",
    };
    let colour = if passed { Colour::GOOD } else { Colour::WARN };
    let rest = canvas.paragraph(theme.tint(colour, headline).bold());
    let rest = (rest.below(1))
        .paragraph(format!("Its own frames: {}", verdict.own))
        .paragraph(format!("Left out of the learning: {}", verdict.left_out))
        .paragraph(format!("It is in {}", verdict.profile.display()));
    let missing = verdict.missing.iter().map(|it| format!("Missing {it}"));
    let faults = missing.chain(verdict.misread.iter().cloned());
    let notes = (verdict.wanting.iter()).map(|it| theme.dim(format!("Note: {it}")));
    (faults.map(|it| theme.tint(Colour::BAD, it)).chain(notes)).fold(rest, Canvas::paragraph);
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
            Stage::Waiting(doing) => canvas.notice(doing),
            Stage::Labelling(screen) => return screen.draw(canvas),
            Stage::Asking(picker, _) => picker.draw(canvas),
            Stage::Judged(Some(verdict)) => draw_verdict(canvas.boxed("Calibrate"), verdict),
            Stage::Judged(None) => (canvas.boxed("Calibrate"))
                .notice("There is no profile yet. Press Enter to label more frames."),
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
                "Enter", "label", "stop capturing, and label some frames" => self.choose_frames(),
                "Esc", "stop", "" => Reply::Close(None),
            },
            Stage::Waiting(_) => commands! { input;
                "Esc", "menu", "" => Reply::Back,
            },
            Stage::Labelling(screen) => match screen.commands(input) {
                Reply::Back => {
                    self.learn();
                    Reply::Stay
                }
                reply => reply,
            },
            Stage::Asking(picker, _) => match picker.commands(input) {
                Reply::Submit => self.answer().err().map(|it| self.fail(it)).into(),
                reply => reply,
            },
            Stage::Judged(verdict) => {
                let is_ready = verdict.as_ref().is_some_and(|it| it.is_ready());
                let dry_run = verdict.as_ref().map(|it| Reply::Watch(it.profile.clone()));
                commands! { input;
                    "Enter", "go on", "go on to a dry run", if is_ready => dry_run,
                    "Enter", "go on", "go on labelling" => self.choose_frames(),
                    "l", "label more", "label more frames" => self.choose_frames(),
                    "c", "capture more", "capture more frames" => self.capture(),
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
