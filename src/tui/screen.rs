//! What every screen is given, and what it tells the frame around it.

use std::fmt::Display;
use std::path::PathBuf;

use super::canvas::Canvas;
use super::commands::Input;
use crate::study::review::{HeroHand, Selection};
use crate::study::solution::Setup;
use crate::study::{Saved, TypedSpot};

/// Something that fills the window, or a dialog over it.
pub trait Screen {
    /// Draws the screen, and gives its line for the message bar.
    fn draw(&mut self, canvas: Canvas) -> Message;

    /// Lists the commands that work now, and carries out the one that `input` sets off.
    fn commands(&mut self, input: &mut Input) -> Reply;

    /// Takes in what background work has produced.
    fn poll(&mut self) -> Reply {
        Reply::Stay
    }

    /// Whether background work may still produce something.
    fn is_busy(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Menu,
    Calculator,
    /// The calculator, with its range editor open.
    Ranges,
    /// The calculator, with the saved ranges and spots open.
    Saved,
    Autoplay,
    Replay,
    Solver,
    Flops,
    Review,
    Stats,
    Trainer,
    Calibrate,
    /// The job with this place among the tools.
    Tool(usize),
}

#[derive(Clone, Debug)]
pub enum Message {
    Hint(String),
    Done(String),
    Warning(String),
    Error(String),
}

impl Message {
    pub const NONE: Message = Message::Hint(String::new());

    /// An error with its causes.
    pub fn error(error: impl Display) -> Message {
        Message::Error(format!("{error:#}"))
    }
}

/// What a screen asks of its owner.
#[derive(Debug)]
pub enum Reply {
    Stay,
    /// Background work has changed what is shown.
    Redraw,
    /// Show this until the next key.
    Say(Message),
    /// Act on what has been filled in or ticked.
    Submit,
    /// Leave the screen as it is, for the one that it was opened from.
    Back,
    /// The screen has ended, perhaps with a last word.
    Close(Option<Message>),
    Quit,
    Open(Page),
    /// Use what was saved under this name.
    Load(String, Box<Saved>),
    Solve(Box<TypedSpot>),
    /// Solve this game.
    Game(Box<Setup>),
    Review(Box<Selection>),
    /// Drill the mistakes in these hands.
    Drill(Box<Selection>),
    /// Review this hand, at that turn of its hero's.
    Decision(Box<HeroHand>, usize),
    /// Start a dry run with this profile.
    Watch(PathBuf),
    /// Show this spot in the calculator.
    Calculate(Box<TypedSpot>),
}

impl Reply {
    pub fn warn(text: impl ToString) -> Reply {
        Reply::Say(Message::Warning(text.to_string()))
    }

    pub fn done(text: impl ToString) -> Reply {
        Reply::Say(Message::Done(text.to_string()))
    }

    /// The screen cannot go on.
    pub fn fail(error: impl Display) -> Reply {
        Reply::Close(Some(Message::error(error)))
    }

    /// This reply, unless it asks for nothing.
    pub fn or(self, other: Reply) -> Reply {
        match self {
            Reply::Stay => other,
            reply => reply,
        }
    }
}

impl From<()> for Reply {
    fn from((): ()) -> Reply {
        Reply::Stay
    }
}

impl<T: Into<Reply>> From<Option<T>> for Reply {
    fn from(reply: Option<T>) -> Reply {
        reply.map_or(Reply::Stay, T::into)
    }
}

impl<T: Into<Reply>, E: Display> From<Result<T, E>> for Reply {
    fn from(reply: Result<T, E>) -> Reply {
        reply.map_or_else(|error| Reply::Say(Message::error(error)), T::into)
    }
}
