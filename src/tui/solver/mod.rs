//! The solver's screen: a form for the tree, and then the solution, to browse while it converges.

mod browser;
pub mod files;
pub mod flops;
mod lock;
mod mixes;
mod panes;
mod report;
mod session;
mod setup;
mod view;
mod worker;

use std::path::{Path, PathBuf};

use super::canvas::Canvas;
use super::commands::{ABOVE, Input};
use super::form::{Field, Form};
use super::screen::{Message, Reply, Screen};
use crate::study::TypedSpot;
use crate::study::solution::{Setup, solvable};
use crate::text::joined;
use files::SaveFields;
use lock::LockFields;
use report::ReportView;
use session::{Request, Session, Source};
use setup::GameFields;
use worker::Origin;

/// What has the keyboard.
enum Mode {
    Setup,
    Browsing,
    Saving(Box<Form<SaveFields>>),
    Opening,
    Locking,
    /// The session's report on the next card.
    Cards,
}

pub struct SolverScreen {
    mode: Mode,
    setup: Form<GameFields>,
    opening: Form<Field<PathBuf>>,
    /// The calculator's, when it was last taken.
    spot: TypedSpot,
    /// It stays as it was typed, for as long as it is for the same node.
    lock: Option<Form<LockFields>>,
    /// The solution that is on show, or on its way.
    session: Option<Session>,
    /// Where a solution is kept that is given a name and no path.
    folder: PathBuf,
}

impl SolverScreen {
    /// A screen with nothing to solve yet, which saves under the folder `data`.
    pub fn new(data: Option<&Path>) -> SolverScreen {
        SolverScreen {
            mode: Mode::Setup,
            setup: setup::form(),
            opening: files::open_form(&files::folder(data)),
            spot: TypedSpot::default(),
            lock: None,
            session: None,
            folder: files::folder(data),
        }
    }

    /// Comes into view. Unless there is a solution to come back to, the form takes `spot`.
    pub fn show(&mut self, spot: &TypedSpot) {
        if matches!(self.mode, Mode::Setup) && self.spot != *spot {
            self.spot = spot.clone();
            self.setup.take(spot.clone());
        }
    }

    /// Solves `spot` at once, or asks for the pot and stack that it lacks.
    pub fn solve(&mut self, spot: TypedSpot) {
        self.spot = spot.clone();
        self.setup.take(spot);
        self.start();
    }

    /// The same for a game of which all is known.
    pub fn solve_game(&mut self, setup: Setup) {
        self.setup.take_setup(setup);
        self.start();
    }

    fn start(&mut self) {
        self.mode = Mode::Setup;
        self.setup.message = self.submit().err().map(Message::error);
    }

    /// Enter in a form.
    fn submit(&mut self) -> anyhow::Result<()> {
        match (&self.mode, &mut self.session) {
            (Mode::Saving(form), Some(session)) => {
                let SaveFields { file, rivers } = &form.fields;
                session.ask(Request::Save(file.value()?, rivers.value()?));
            }
            (Mode::Locking, Some(session)) if let Some(form) = &self.lock => {
                session.lock(form.fields.line.clone(), form.fields.strategy())?
            }
            (Mode::Cards, Some(session)) => _ = session.close_cards(true),
            (Mode::Opening, _) => self.begin(Origin::File(self.opening.fields.value()?), None)?,
            _ if self.setup.fields.has_line() => {
                self.begin(Origin::Game(self.setup.fields.recipe()?), None)?
            }
            _ => {
                solvable(&self.setup.fields.spot)?;
                if self.setup.focus_missing() {
                    return Ok(());
                }
                let fields = &self.setup.fields;
                let source = (fields.spot.clone(), fields.seats());
                self.begin(Origin::Game(fields.recipe()?), Some(source))?;
            }
        }
        self.mode = Mode::Browsing;
        Ok(())
    }

    fn begin(&mut self, origin: Origin, source: Option<Source>) -> anyhow::Result<()> {
        let accuracy = self.setup.fields.accuracy.value()?;
        let session = worker::start(origin, accuracy, source, self.session.take());
        (self.session, self.lock) = (Some(session), None);
        Ok(())
    }

    /// Says why the session has failed, in the form that it came from, with any earlier one behind that.
    fn refuse(&mut self, failure: Option<Message>) {
        let failed = self.session.take().unwrap_or_default();
        self.session = failed.earlier.map(|it| *it);
        if failed.is_saved && failed.browser.is_none() {
            (self.mode, self.opening.message) = (Mode::Opening, failure);
        } else {
            (self.mode, self.setup.message) = (Mode::Setup, failure);
        }
    }

    /// Esc leads to the solution, or to the form if there is none, and from either to the menu.
    fn back(&mut self) -> Reply {
        self.session.as_mut().map(|it| it.close_cards(false));
        self.mode = match (&self.mode, &self.session) {
            (Mode::Browsing, _) | (Mode::Setup, None) => return Reply::Back,
            (_, None) => Mode::Setup,
            (_, Some(_)) => Mode::Browsing,
        };
        Reply::Stay
    }

    fn shown(&mut self) -> &mut dyn Screen {
        match (&mut self.mode, &mut self.session) {
            (Mode::Saving(form), _) => form.as_mut(),
            (Mode::Opening, _) => &mut self.opening,
            (Mode::Locking, _) if let Some(form) = &mut self.lock => form,
            (Mode::Cards, Some(session)) => match &mut session.cards {
                Some((view, _)) => view,
                None => &mut self.setup,
            },
            (Mode::Browsing, Some(session)) => session,
            _ => &mut self.setup,
        }
    }

    fn open_dialog(&mut self) {
        (self.mode, self.opening) = (Mode::Opening, files::open_form(&self.folder));
    }

    fn save_dialog(&mut self) -> Option<()> {
        let board = joined(&self.session.as_ref()?.plan.as_ref()?.0.game().board, "");
        self.mode = Mode::Saving(Box::new(files::save_form(&self.folder, &board)));
        Some(())
    }

    fn lock_dialog(&mut self) -> Reply {
        let browser = self.session.as_ref().and_then(|it| it.browser.as_ref());
        let Some(form) = browser.and_then(lock::form) else {
            return Reply::warn("nobody has a choice here");
        };
        self.lock
            .take_if(|last| last.fields.line != form.fields.line);
        self.lock.get_or_insert(form);
        self.mode = Mode::Locking;
        Reply::Stay
    }

    fn unlock(&mut self) -> Option<()> {
        self.lock = None;
        self.session.as_mut().map(|it| it.ask(Request::Unlock))
    }

    fn open_cards(&mut self) -> Option<anyhow::Result<()>> {
        let session = self.session.as_mut().filter(|it| it.browser.is_some())?;
        Some(session.report_cards().map(|()| self.mode = Mode::Cards))
    }
}

impl Screen for SolverScreen {
    fn draw(&mut self, canvas: Canvas) -> Message {
        let message = self.shown().draw(canvas);
        match self.session.as_ref().and_then(|it| it.cards.as_ref()) {
            Some((ReportView { report, .. }, _)) if report.done() < report.rows.len() => {
                let (done, all) = (report.done(), report.rows.len());
                Message::Hint(format!("Solving: {done} of {all} cards…"))
            }
            _ => message,
        }
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        let reply = self.shown().commands(input).or(match self.mode {
            Mode::Browsing => commands! { input;
                "l", "lock", "lock how the player acts here, and find the answer; unlock all" => self.lock_dialog(),
                "L", "", ABOVE => self.unlock(),
                "n", "next card", "compare the cards that may come" => self.open_cards(),
                "z", "sizes", "change the sizes, or who acts first" => self.mode = Mode::Setup,
                "s | Ctrl-S", "save", "save the solution; open a saved one" => self.save_dialog(),
                "o | Ctrl-O", "open", ABOVE => self.open_dialog(),
                "Esc", "menu", "back to the menu; the solving goes on" => Reply::Back,
            },
            Mode::Cards => commands! { input;
                "Esc", "back", "" => Reply::Back,
            },
            Mode::Opening | Mode::Locking => Reply::Stay,
            _ => commands! { input;
                "Ctrl-O", "open a solution", "" => self.open_dialog(),
            },
        });
        match reply {
            Reply::Submit => self.submit().into(),
            Reply::Back => self.back(),
            other => other,
        }
    }

    fn poll(&mut self) -> Reply {
        let had_begun = self.session.as_ref().is_some_and(|it| it.plan.is_some());
        let mut reply = self.session.as_mut().map_or(Reply::Stay, Session::poll);
        let begun = self.session.as_ref().filter(|_| !had_begun);
        if let Some(setup) = begun.and_then(Session::opened) {
            self.setup.take_setup(setup);
        }
        if let Reply::Close(failure) = reply {
            self.refuse(failure);
            return Reply::Redraw;
        }
        while let Some(event) = self.session.as_mut().and_then(Session::typed_ahead) {
            reply = self.commands(&mut Input::of(event)).or(reply);
        }
        reply
    }

    fn is_busy(&self) -> bool {
        self.session.as_ref().is_some_and(Session::is_busy)
    }
}
