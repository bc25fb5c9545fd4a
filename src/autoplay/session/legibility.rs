//! Whether a table can be read, found out without playing it.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::reader::{PixelReader, View};
use super::window::{TableWindow, WindowError};
use crate::desktop::Desktop;
use crate::vision::{Profile, Rect};

/// A table is looked at for so long, since a card that is being dealt cannot be read.
const LONGEST_ANIMATION: Duration = Duration::from_secs(3);
const PAUSE: Duration = Duration::from_millis(100);

/// What the bot would make of a table.
#[derive(Debug, Clone, PartialEq)]
pub enum Legibility {
    /// It fills this part of the screen, and shows all that a decision needs.
    Readable(Rect),
    /// It is there, but the bot could not play it, for this reason.
    Unreadable(String),
    NoTable(String),
}

/// Reads the table in `window` until a frame is readable, or no animation can be the cause.
pub fn examine(
    desktop: &mut impl Desktop,
    mut window: TableWindow,
    profile: Arc<Profile>,
) -> Result<Legibility, WindowError> {
    let (mut reader, deadline) = (PixelReader::new(profile), desktop.now() + LONGEST_ANIMATION);
    loop {
        let Some(viewport) = window.viewport(desktop)? else {
            let why = "its window is off the screen".to_owned();
            return Ok(Legibility::NoTable(why));
        };
        let why = match reader.look_and_wait(desktop, &viewport)? {
            View::Table(reading, at) => match reading.unreadable_fields().join(", ") {
                fields if fields.is_empty() => return Ok(Legibility::Readable(at)),
                fields => format!("the table cannot be read; unreadable: {fields}"),
            },
            View::Lost(why) if window.id().is_none() => return Ok(Legibility::NoTable(why)),
            View::Lost(why) => why,
        };
        if desktop.now() >= deadline {
            return Ok(Legibility::Unreadable(why));
        }
        thread::sleep(PAUSE);
    }
}
