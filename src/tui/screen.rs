//! What every screen is given, and what it tells the frame around it.

use std::path::PathBuf;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::layout::{Position, Rect};

use super::canvas::Canvas;
use crate::study::Spot;
use crate::study::review::{Played, Selection};

/// A key, with the modifiers that matter folded in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    Function(u8),
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
}

impl Key {
    /// The key that `event` presses, if it presses one.
    pub fn pressed(event: &Event) -> Option<Self> {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => Self::from_event(*key),
            _ => None,
        }
    }

    pub fn from_event(event: KeyEvent) -> Option<Self> {
        // Windows reports AltGr, which many keyboards need for `@` and `|`, as Ctrl and Alt.
        let control =
            event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL;
        Some(match event.code {
            KeyCode::Char('h') if control => Self::Backspace,
            KeyCode::Char('j') if control => Self::Enter,
            KeyCode::Char(c) if control => Self::Ctrl(c),
            KeyCode::Char(c) => Self::Char(c),
            KeyCode::F(number) => Self::Function(number),
            KeyCode::Enter => Self::Enter,
            KeyCode::Esc => Self::Esc,
            KeyCode::Tab => Self::Tab,
            KeyCode::BackTab => Self::BackTab,
            KeyCode::Backspace => Self::Backspace,
            KeyCode::Delete => Self::Delete,
            KeyCode::Up => Self::Up,
            KeyCode::Down => Self::Down,
            KeyCode::Left => Self::Left,
            KeyCode::Right => Self::Right,
            KeyCode::Home => Self::Home,
            KeyCode::End => Self::End,
            KeyCode::PageUp => Self::PageUp,
            KeyCode::PageDown => Self::PageDown,
            _ => return None,
        })
    }

    /// The arrow that `h`, `j`, `k` or `l` stands for, on screens where they are not cards.
    pub fn or_arrow(self) -> Self {
        match self {
            Self::Char('h') => Self::Left,
            Self::Char('j') => Self::Down,
            Self::Char('k') => Self::Up,
            Self::Char('l') => Self::Right,
            other => other,
        }
    }

    /// Where this key moves the cursor in a vertical list of `len` items, if it moves it.
    pub fn step(self, at: usize, len: usize) -> Option<usize> {
        const PAGE: usize = 10;
        let last = len.saturating_sub(1);
        Some(match self {
            Self::Up | Self::BackTab => at.checked_sub(1).unwrap_or(last),
            Self::Down | Self::Tab if at >= last => 0,
            Self::Down | Self::Tab => at + 1,
            Self::PageUp => at.saturating_sub(PAGE),
            Self::PageDown => (at + PAGE).min(last),
            Self::Home => 0,
            Self::End => last,
            _ => return None,
        })
    }

    /// Moves the `cursor` of a list of `len` items, by `j` and `k` as well as by [`Key::step`].
    pub fn move_cursor(self, cursor: &mut usize, len: usize) {
        *cursor = self.or_arrow().step(*cursor, len).unwrap_or(*cursor);
    }
}

/// The left mouse button at a place on the screen.
#[derive(Clone, Copy, Debug)]
pub enum Mouse {
    Press(Position),
    Drag(Position),
}

/// The places where things of type `T` were last drawn.
pub struct Targets<T>(Vec<(Rect, T)>);

impl<T> Default for Targets<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> Targets<T> {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn add(&mut self, area: Rect, target: T) {
        self.0.push((area, target));
    }

    /// Adds the places of a part's targets, each as what `wrap` makes of it.
    pub fn extend<U>(&mut self, part: Targets<U>, wrap: impl Fn(U) -> T) {
        self.0.extend(
            part.0
                .into_iter()
                .map(|(area, target)| (area, wrap(target))),
        );
    }

    pub fn at(&self, position: Position) -> Option<T> {
        let hit = self.0.iter().rfind(|(area, _)| area.contains(position));
        hit.map(|&(_, target)| target)
    }
}

/// A line for the message bar.
#[derive(Clone, Debug)]
pub enum Message {
    Hint(String),
    Done(String),
    Warning(String),
    Error(String),
}

impl Message {
    /// An error with its causes.
    pub fn error(error: impl std::fmt::Display) -> Self {
        Self::Error(format!("{error:#}"))
    }
}

/// Keys and what they do.
pub type Keys = &'static [(&'static str, &'static str)];

/// What a screen asks of the panel after a key.
#[derive(Debug)]
pub enum Reply {
    Stay,
    /// Stay, and show this until the next key.
    Say(Message),
    /// Go back to the menu.
    Back,
    Quit,
    Open(Page),
    /// Solve this spot.
    Solve(Box<Spot>),
    /// Review these hands.
    Review(Box<Selection>),
    /// Review this hand, at that turn of its hero's.
    Decision(Box<Played>, usize),
    /// Start a dry run with this profile.
    Watch(PathBuf),
    /// Show this spot in the calculator.
    Calculate(Box<Spot>),
}

impl Reply {
    /// Stay, and show a warning until the next key.
    pub fn warn(text: &str) -> Reply {
        Reply::Say(Message::Warning(text.to_owned()))
    }
}

/// The screens.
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
    Review,
    Stats,
    Trainer,
    Calibrate,
}

pub trait Screen {
    fn draw(&mut self, canvas: &mut Canvas);

    fn key(&mut self, key: Key) -> Reply;

    fn mouse(&mut self, _mouse: Mouse) -> Reply {
        Reply::Stay
    }

    fn paste(&mut self, _text: &str) {}

    /// Whether characters now go into free text, where `?` is a question mark.
    fn is_typing(&self) -> bool {
        false
    }

    /// The keys for the bar at the bottom, most wanted first.
    fn keys(&self) -> Keys;

    /// Every key, for `?`.
    fn help(&self) -> Keys;

    fn message(&self) -> Option<Message>;

    /// Takes in what background work has produced; true if there is something new to draw.
    fn poll(&mut self) -> bool {
        false
    }

    /// Whether background work may still produce something.
    fn is_busy(&self) -> bool {
        false
    }
}
