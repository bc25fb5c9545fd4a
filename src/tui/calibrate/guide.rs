//! The calibration screen, which leads from a client's window to a dry run.

use std::path::{Path, PathBuf};

use image::RgbImage;

use super::label::{self, LabelScreen};
use super::pick::{self, Picker};
use super::view::View;
use crate::calibrate::{CalibrateError, Choice, Course, MOST_FRAMES, Verdict, bounds};
use crate::replay::Labeller;
use crate::tui::app::App;
use crate::tui::canvas::{BOLD, Canvas, PLAIN};
use crate::tui::job::Job;
use crate::tui::screen::{Key, Keys, Message, Mouse, Reply, Screen};
use crate::tui::theme::{Ink, Theme};
use crate::tui::widgets::form::{Form, Setting, expand_home};
use crate::tui::widgets::windows;

/// With fewer labels than this, another round is worth it even if all went well.
const ENOUGH_LABELS: usize = 16;

enum Stage {
    SetUp,
    /// How many frames have been saved, and the latest.
    Capturing(usize, Option<(RgbImage, View)>),
    Waiting(&'static str),
    Labelling(Box<LabelScreen>),
    /// The verdict waits while one of its questions is put.
    Asking(Box<Picker>, Box<Verdict>),
    /// There is no verdict until there are labels enough.
    Judged(Option<Box<Verdict>>),
}

enum Update {
    Frame(RgbImage),
    Round(Option<Box<Labeller>>),
    Learned(Option<Box<Verdict>>),
    Failed(CalibrateError),
}

pub struct Guide {
    form: Form,
    course: Option<Course>,
    stage: Stage,
    /// The frames that have been offered for labelling.
    offered: Vec<String>,
    job: Job<Update>,
    failure: Option<String>,
    theme: Theme,
}

fn window_setting(titles: Vec<String>) -> Setting {
    let hint = "Open the client at its table, and choose its window or type part of its title.";
    Setting::new("Window", hint, titles).or_text()
}

impl Guide {
    pub fn new(theme: Theme, data: Option<&Path>) -> Guide {
        let folder = data.map_or(PathBuf::from("mine"), |data| {
            data.join("profiles").join("mine")
        });
        let form = Form::new(vec![
            window_setting(Vec::new()),
            Setting::new("Seats", "The table's seats, yours included.", 2..=10).starting_at(6),
            Setting::new(
                "Folder",
                "Where the profile and its frames go. A folder that has some goes on from there.",
                [folder.display()],
            )
            .or_typed(),
        ]);
        Guide {
            form,
            course: None,
            stage: Stage::SetUp,
            offered: Vec::new(),
            job: Job::default(),
            failure: None,
            theme,
        }
    }

    /// The screen has been opened.
    pub fn show(&mut self) {
        if matches!(self.stage, Stage::SetUp) {
            match windows::list() {
                Ok(titles) => self.form.renew(0, window_setting(titles)),
                Err(error) => self.failure = Some(error.to_string()),
            }
        }
    }

    pub fn begin(&mut self, course: Course) {
        (self.course, self.offered) = (Some(course), Vec::new());
        self.capture();
    }

    fn begin_from_form(&mut self) {
        let [window, seats, folder] = self.form.values();
        if window.is_empty() || folder.is_empty() {
            return self.failure = Some("choose a window and a folder first".to_owned());
        }
        let out = std::path::PathBuf::from(expand_home(&folder));
        if let Err(error) = crate::calibrate::claim_for_auto(&out, false) {
            return self.failure = Some(error.to_string());
        }
        self.begin(Course {
            window: windows::id_of(&window).to_owned(),
            seats: seats.parse().unwrap_or(6),
            out,
        });
    }

    fn capture(&mut self) {
        let Some(course) = self.course.clone() else {
            return;
        };
        self.stage = Stage::Capturing(0, None);
        self.job = Job::start(move |worker| {
            let mut count = 0;
            let captured = course.capture(|frame| {
                if let Some(frame) = frame {
                    worker.send(Update::Frame(frame.clone()));
                    count += 1;
                }
                !worker.is_cancelled() && count < MOST_FRAMES
            });
            if let Err(error) = captured {
                worker.send(Update::Failed(error));
            }
        });
    }

    fn work(
        &mut self,
        doing: &'static str,
        work: impl FnOnce(&Course) -> Result<Update, CalibrateError> + Send + 'static,
    ) {
        if let Some(course) = self.course.clone() {
            self.stage = Stage::Waiting(doing);
            self.job =
                Job::start(move |worker| worker.send(work(&course).unwrap_or_else(Update::Failed)));
        }
    }

    fn choose_frames(&mut self) {
        let passed = self.offered.clone();
        self.work("Choosing the frames worth labelling…", move |course| {
            Ok(Update::Round(course.next_round(&passed)?.map(Box::new)))
        });
    }

    fn learn(&mut self) {
        self.work("Finding the table's parts from your labels…", |course| {
            Ok(Update::Learned(course.learn()?.map(Box::new)))
        });
    }

    /// Puts the next of the verdict's questions, or else shows it.
    fn ask(&mut self, mut verdict: Box<Verdict>) {
        let next = verdict.questions.pop().zip(self.course.as_ref());
        let picker = next.map(|(question, course)| Picker::new(question, &course.frames()));
        self.stage = match picker.transpose() {
            Ok(Some(picker)) => Stage::Asking(Box::new(picker), verdict),
            Ok(None) => Stage::Judged(Some(verdict)),
            Err(error) => return self.take(Update::Failed(error.into())),
        };
    }

    /// The user has picked `choice`, or none.
    fn answer(&mut self, choice: Option<Choice>) {
        if let Stage::Asking(_, mut verdict) = std::mem::replace(&mut self.stage, Stage::SetUp) {
            match choice.map_or(Ok(()), |choice| verdict.settle(&choice)) {
                Ok(()) => self.ask(verdict),
                Err(error) => self.take(Update::Failed(error)),
            }
        }
    }

    fn take(&mut self, update: Update) {
        match update {
            Update::Frame(frame) => {
                if let Stage::Capturing(count, latest) = &mut self.stage {
                    let view = View::new(bounds(&frame));
                    (*count, *latest) = (*count + 1, Some((frame, view)));
                }
            }
            Update::Round(Some(labeller)) => {
                self.offered.extend(labeller.set.files.iter().cloned());
                match LabelScreen::new(*labeller, self.theme) {
                    Ok(screen) => self.stage = Stage::Labelling(Box::new(screen)),
                    Err(error) => self.take(Update::Failed(error.into())),
                }
            }
            Update::Round(None) => {
                self.failure =
                    Some("no frame is left to label; press c to capture more".to_owned());
                self.learn();
            }
            Update::Learned(Some(verdict)) if is_ready(&verdict) => self.ask(verdict),
            Update::Learned(verdict) => self.stage = Stage::Judged(verdict),
            Update::Failed(error) => {
                let has_frames = self.course.as_ref().is_some_and(|it| it.frames().exists());
                self.stage = if has_frames {
                    Stage::Judged(None)
                } else {
                    Stage::SetUp
                };
                self.failure = Some(error.to_string());
            }
        }
    }
}

fn is_ready(verdict: &Verdict) -> bool {
    verdict.passed() && verdict.own.labelled >= ENOUGH_LABELS
}

fn draw_verdict(canvas: &mut Canvas, verdict: Option<&Verdict>) {
    let Some(verdict) = verdict else {
        return canvas.notice("There is no profile yet. Press Enter to label more frames.");
    };
    let theme = canvas.theme;
    let (headline, ink) = match verdict.passed() {
        _ if is_ready(verdict) => (
            "The profile reads its frames. Enter starts a dry run.",
            Ink::GOOD,
        ),
        true => (
            "So far so good. Enter goes on to frames whose labels it proposes.",
            Ink::GOOD,
        ),
        false => (
            "The profile does not read all of its frames yet. Enter labels more.",
            Ink::WARN,
        ),
    };
    let mut y = 1 + canvas.paragraph(0, headline, theme.ink(ink).bold());
    let facts = [
        format!("Its own frames: {}", verdict.own),
        format!("Left out of the learning: {}", verdict.left_out),
        format!("It is in {}", verdict.profile.display()),
    ];
    let faults = (verdict.missing.iter().map(|it| format!("Missing {it}")))
        .chain(verdict.misread.iter().cloned());
    let lines = (facts.map(|it| (it, PLAIN)).into_iter())
        .chain(faults.map(|it| (it, theme.ink(Ink::BAD))))
        .chain(
            verdict
                .wanting
                .iter()
                .map(|it| (format!("Note: {it}"), theme.muted())),
        );
    for (line, style) in lines {
        y += canvas
            .part(0, y, canvas.width(), canvas.height() - y)
            .paragraph(0, &line, style);
    }
}

impl Screen for Guide {
    fn draw(&mut self, canvas: &mut Canvas) {
        let (width, height) = (canvas.width(), canvas.height());
        match &mut self.stage {
            Stage::SetUp => self.form.draw(
                canvas,
                "Calibrate",
                "Teach the bot a new client: play a few hands while it watches, and type what some frames show. Use it only where bots are allowed.",
            ),
            Stage::Capturing(count, latest) => {
                canvas.text(1, 0, &format!("Frames saved: {count}"), BOLD);
                let advice = "Play about ten hands in the client. Fold some, call some bets, see a few rivers, and let a game end if you can. Then press Enter here.";
                let top = 1 + canvas.part(1, 1, width - 2, 3).paragraph(0, advice, PLAIN);
                if let Some((frame, view)) = latest {
                    (canvas.part(0, top, width, height - top)).cells(|cells, buffer| view.draw(frame, &[], cells, buffer));
                }
            }
            Stage::Waiting(doing) => canvas.notice(doing),
            Stage::Labelling(screen) => screen.draw_frame(canvas),
            Stage::Asking(picker, _) => picker.draw(canvas),
            Stage::Judged(verdict) => {
                draw_verdict(&mut canvas.boxed("Calibrate", 0, 0, width, height), verdict.as_deref());
            }
        }
    }

    fn key(&mut self, key: Key) -> Reply {
        self.failure = None;
        match (&mut self.stage, key) {
            (Stage::SetUp, _) if self.form.key(key) => {}
            (Stage::SetUp, Key::Enter) => self.begin_from_form(),
            (Stage::Labelling(screen), _) => {
                screen.take_key(key);
                if screen.exit().is_some() {
                    self.learn();
                }
            }
            // Enter goes on everywhere else, and a box picked by habit would be clicked at the table.
            (Stage::Asking(picker, _), Key::Enter | Key::Esc | Key::Char('y')) => {
                let choice = (key == Key::Char('y')).then(|| picker.current().clone());
                self.answer(choice);
            }
            (Stage::Asking(picker, _), _) => picker.step(key),
            (Stage::Judged(Some(verdict)), Key::Enter | Key::Char('d'))
                if key != Key::Enter || is_ready(verdict) =>
            {
                return Reply::Watch(verdict.profile.clone());
            }
            (Stage::Capturing(..), Key::Enter)
            | (Stage::Judged(_), Key::Enter | Key::Char('l')) => self.choose_frames(),
            (Stage::Judged(_), Key::Char('c')) => self.capture(),
            (Stage::Capturing(..), Key::Esc) | (Stage::Judged(_), Key::Char('o')) => {
                (self.stage, self.job) = (Stage::SetUp, Job::default());
                self.show();
            }
            (_, Key::Esc) => return Reply::Back,
            _ => {}
        }
        Reply::Stay
    }

    fn mouse(&mut self, mouse: Mouse) -> Reply {
        match (&mut self.stage, mouse) {
            (Stage::SetUp, _) => self.form.mouse(mouse),
            (Stage::Labelling(screen), Mouse::Press(at)) => screen.view.close_in(at),
            (Stage::Asking(picker, _), Mouse::Press(at)) => {
                if let Some(choice) = picker.at(at).cloned() {
                    self.answer(Some(choice));
                }
            }
            _ => {}
        }
        Reply::Stay
    }

    fn paste(&mut self, text: &str) {
        match &mut self.stage {
            Stage::SetUp => self.form.paste(text),
            Stage::Labelling(screen) => screen.paste(text),
            _ => {}
        }
    }

    fn is_typing(&self) -> bool {
        self.form.is_typing() || matches!(self.stage, Stage::Labelling(_))
    }

    fn keys(&self) -> Keys {
        match self.stage {
            Stage::SetUp => self.form.keys(),
            Stage::Capturing(..) => &[("Enter", "label"), ("Esc", "stop")],
            Stage::Waiting(_) => &[("Esc", "menu")],
            Stage::Labelling(_) => label::KEYS,
            Stage::Asking(..) => pick::KEYS,
            Stage::Judged(_) => &[
                ("Enter", "go on"),
                ("l", "label more"),
                ("c", "capture more"),
                ("d", "dry run"),
                ("o", "another client"),
                ("Esc", "menu"),
            ],
        }
    }

    fn help(&self) -> Keys {
        &[
            ("Enter", "go on: capture, label, and at last a dry run"),
            ("l c d", "label more frames; capture more; try the profile"),
            ("hero_turn", "y if the client is waiting for you, else n"),
            (
                "hole, board",
                "such as Ah Kd; none if folded, or if there are none",
            ),
            ("opponents", "how many others are still in the hand"),
            ("pot", "with this street's bets; 142 stands for $1.42"),
            ("to_call", "on your turn what a call costs, and else blank"),
            ("stack", "the chips that you have behind"),
            ("PgDn", "pass over a frame that shows no table"),
            ("click, Ctrl-W", "zoom in on the picture; see all of it"),
        ]
    }

    fn message(&self) -> Option<Message> {
        match (&self.failure, &self.stage) {
            (Some(failure), _) => Some(Message::error(failure)),
            (None, Stage::SetUp) => Some(Message::Hint(self.form.hint().to_owned())),
            (None, Stage::Labelling(screen)) => Some(screen.message()),
            (None, _) => (self.course.as_ref())
                .map(|it| Message::Hint(format!("The frames are in {}", it.frames().display()))),
        }
    }

    fn poll(&mut self) -> bool {
        let mut changed = false;
        while let Some(update) = self.job.take() {
            self.take(update);
            changed = true;
        }
        changed
    }

    fn is_busy(&self) -> bool {
        self.job.is_running()
    }
}
