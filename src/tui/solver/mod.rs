//! The solver's screen: a form for the tree, and then the solution, to browse while it converges.

mod browser;
mod files;
mod mixes;
mod panes;
mod session;
mod setup;
mod view;
mod worker;

use std::path::{Path, PathBuf};

use super::canvas::Canvas;
use super::commands::{ABOVE, Input};
use super::form::Form;
use super::screen::{Message, Reply, Screen};
use crate::study::TypedSpot;
use crate::study::solution::solvable;
use files::{OpenFields, SaveFields};
use session::Session;
use setup::GameFields;
use worker::{Origin, Request};

/// What has the keyboard.
enum Mode {
    Setup,
    Browsing,
    Saving(Form<SaveFields>),
    Opening(Form<OpenFields>),
}

pub struct SolverScreen {
    mode: Mode,
    setup: Form<GameFields>,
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
            session: None,
            folder: data.map(|data| data.join("solutions")).unwrap_or_default(),
        }
    }

    /// Comes into view. Unless there is a solution to come back to, the form takes `spot`.
    pub fn show(&mut self, spot: &TypedSpot) {
        if matches!(self.mode, Mode::Setup) && self.setup.fields.spot != *spot {
            self.setup.take(spot.clone());
        }
    }

    /// Solves `spot` at once, or asks for the pot and stack that it lacks.
    pub fn solve(&mut self, spot: TypedSpot) {
        self.setup.take(spot);
        self.mode = Mode::Setup;
        self.setup.message = self.submit().err().map(Message::error);
    }

    /// Enter in a form.
    fn submit(&mut self) -> anyhow::Result<()> {
        let (origin, source) = match &self.mode {
            Mode::Saving(form) => {
                let (path, rivers) = (form.fields.file.value()?, form.fields.rivers.value()?);
                (self.session.iter_mut())
                    .for_each(|it| it.ask(Request::Save(path.clone(), rivers)));
                self.mode = Mode::Browsing;
                return Ok(());
            }
            Mode::Opening(form) => (Origin::File(form.fields.file.value()?), None),
            _ => {
                solvable(&self.setup.fields.spot)?;
                if self.setup.focus_missing() {
                    return Ok(());
                }
                let fields = &self.setup.fields;
                (
                    fields.origin()?,
                    Some((fields.spot.clone(), fields.seats())),
                )
            }
        };
        self.session = Some(Session::start(origin, source, self.session.take()));
        self.mode = Mode::Browsing;
        Ok(())
    }

    /// Esc leads to the solution, or to the form if there is none, and from either to the menu.
    fn back(&mut self) -> Reply {
        self.mode = match (&self.mode, &self.session) {
            (Mode::Browsing, _) | (Mode::Setup, None) => return Reply::Back,
            (_, None) => Mode::Setup,
            (_, Some(_)) => Mode::Browsing,
        };
        Reply::Stay
    }

    fn shown(&mut self) -> &mut dyn Screen {
        match (&mut self.mode, &mut self.session) {
            (Mode::Saving(form), _) => form,
            (Mode::Opening(form), _) => form,
            (Mode::Browsing, Some(session)) => session,
            _ => &mut self.setup,
        }
    }

    fn open_dialog(&mut self) {
        self.mode = Mode::Opening(files::open_form(&self.folder));
    }

    fn save_dialog(&mut self) -> Option<()> {
        let board = self.session.as_ref()?.first_board()?;
        self.mode = Mode::Saving(files::save_form(&self.folder, &board));
        Some(())
    }
}

impl Screen for SolverScreen {
    fn draw(&mut self, canvas: Canvas) -> Message {
        self.shown().draw(canvas)
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        let reply = self.shown().commands(input).or(match self.mode {
            Mode::Browsing => commands! { input;
                "z", "sizes", "change the sizes, or who acts first" => self.mode = Mode::Setup,
                "s | Ctrl-S", "save", "save the solution; open a saved one" => self.save_dialog(),
                "o | Ctrl-O", "open", ABOVE => self.open_dialog(),
                "Esc", "menu", "back to the menu; the solving goes on" => Reply::Back,
            },
            Mode::Opening(_) => Reply::Stay,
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
        let mut reply = self.session.as_mut().map_or(Reply::Stay, Session::poll);
        if let Reply::Close(failure) = reply {
            (self.session, self.mode, self.setup.message) = (None, Mode::Setup, failure);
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
