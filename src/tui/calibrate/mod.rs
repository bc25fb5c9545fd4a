//! The screens of `railbird calibrate mark` and `railbird label`.

mod label;
mod mark;
pub mod view;

use crossterm::event::{Event, KeyEventKind};

pub use label::LabelScreen;
pub use mark::MarkScreen;

use super::screen::Key;

/// The key that `event` presses, if it presses one.
fn pressed(event: &Event) -> Option<Key> {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => Key::from_event(*key),
        _ => None,
    }
}
