//! The terminal panel: presentation only, one file or folder a screen.
//!
//! [`Panel`] takes events and draws into a buffer, with no terminal of its own; [`run`] connects
//! it to one. Whatever takes time runs on another thread, so a key is always answered at once.

mod app;
mod autoplay;
mod calculator;
pub mod calibrate;
mod canvas;
mod editor;
mod history;
mod job;
mod menu;
mod panel;
mod replay;
mod saved;
mod screen;
mod terminal;
mod theme;
mod widgets;

pub use app::{App, Exit, drive};
pub use panel::Panel;
pub use terminal::Guard;
pub use theme::Theme;

/// Runs the panel until the user leaves it. Returns whether Ctrl-C or a signal ended it.
pub fn run() -> anyhow::Result<bool> {
    let theme = Theme::detect(|name| std::env::var(name).ok());
    drive(&mut Panel::new(
        theme,
        crate::store::data_dir().ok().as_deref(),
    ))
}
