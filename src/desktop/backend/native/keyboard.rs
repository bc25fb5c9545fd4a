//! The keyboard of Windows and macOS, through enigo. Every call leaves all keys up.
//!
//! enigo's `Key::Unicode` is of no use here. On macOS it may only be called from the main thread, and
//! on Windows it takes the Shift that a French digit needs for part of the key's number.

use enigo::{Direction, Enigo, InputError, InputResult, Keyboard};

#[cfg(target_os = "macos")]
use super::macos::{COMMAND, SELECT_ALL, key_of};
#[cfg(windows)]
use super::windows::{COMMAND, SELECT_ALL, key_of};
use crate::desktop::{Key, KeyName};

pub(super) fn press(enigo: &mut Enigo, key: Key) -> InputResult<()> {
    if key == Key::SelectAll {
        return SELECT_ALL.iter().try_for_each(|keys| chord(enigo, keys));
    }
    let shortcut = key.shortcut();
    let key = match shortcut.key {
        KeyName::Char(c) if !shortcut.ctrl && !shortcut.alt => return enigo.text(&c.to_string()),
        KeyName::Char(c) => key_of(c).ok_or(InputError::InvalidInput(
            "a shortcut can only have a letter or a digit",
        ))?,
        KeyName::Enter => enigo::Key::Return,
        KeyName::Escape => enigo::Key::Escape,
        KeyName::Tab => enigo::Key::Tab,
        KeyName::Up => enigo::Key::UpArrow,
        KeyName::Down => enigo::Key::DownArrow,
    };
    let keys = [
        shortcut.ctrl.then_some(COMMAND),
        shortcut.alt.then_some(enigo::Key::Alt),
        Some(key),
    ];
    chord(enigo, &keys.into_iter().flatten().collect::<Vec<_>>())
}

/// Presses `keys` in order, and releases them in reverse.
fn chord(enigo: &mut Enigo, keys: &[enigo::Key]) -> InputResult<()> {
    let pressed = (keys.iter()).try_for_each(|&key| enigo.key(key, Direction::Press));
    let release = |outcome: InputResult<()>, &key| outcome.and(enigo.key(key, Direction::Release));
    keys.iter().rev().fold(pressed, release)
}
