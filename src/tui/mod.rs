//! The terminal panel: presentation only, one file or folder a screen.
//!
//! [`Panel`] takes events and draws into a buffer, with no terminal of its own; [`drive`] connects
//! it to one. Whatever takes time runs on another thread, so a key is always answered at once.

mod app;
mod autoplay;
mod calculator;
pub mod calibrate;
mod canvas;
mod editor;
mod histories;
mod job;
mod menu;
mod panel;
mod replay;
mod review;
mod saved;
mod screen;
mod solver;
mod stats;
mod terminal;
mod theme;
mod trainer;
mod undo;
mod widgets;

pub use app::{App, Exit, drive};
pub use panel::Panel;
pub use terminal::Guard;
pub use theme::Theme;

/// The panel with the user's colours and data folder.
pub fn panel() -> Panel {
    let theme = Theme::detect(|name| std::env::var(name).ok());
    Panel::new(theme, crate::store::data_dir().ok().as_deref())
}
