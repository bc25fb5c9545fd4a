//! The terminal panel: presentation only, one file or folder a screen.
//!
//! An [`App`] takes events and draws into a buffer, with no terminal of its own; [`drive`] connects
//! it to one. Whatever takes time runs on another thread, so a key is always answered at once.

#[macro_use]
mod canvas;
#[macro_use]
mod commands;
#[macro_use]
mod form;

mod app;
mod autoplay;
mod calculator;
pub mod calibrate;
mod editor;
mod event_loop;
mod histories;
mod job;
mod library;
mod menu;
mod panel;
mod replay;
mod review;
mod screen;
mod solver;
mod stats;
mod terminal;
mod theme;
mod tools;
mod trainer;
mod undo;
mod widgets;

pub use app::{App, Exit};
pub use event_loop::drive;
pub use panel::Panel;
pub use screen::Screen;
pub use terminal::Guard;
pub use theme::Theme;

pub fn panel() -> Panel {
    Panel::new(crate::store::data_dir().ok().as_deref())
}
