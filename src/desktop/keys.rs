//! Keys, and how a profile writes them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::quote;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    /// A digit or a decimal mark.
    Char(char),
    /// The platform's shortcut that selects all the text of a field.
    SelectAll,
    /// A key of a client's menus and dialogs.
    Shortcut(Shortcut),
}

impl Key {
    pub(super) fn shortcut(self) -> Shortcut {
        let character = |ctrl, c| Shortcut {
            ctrl,
            alt: false,
            key: KeyName::Char(c),
        };
        match self {
            Key::Char(c) => character(false, c),
            Key::SelectAll => character(true, 'a'),
            Key::Shortcut(shortcut) => shortcut,
        }
    }
}

/// A key with its modifiers, written `ctrl+n`, `alt+v` or `enter`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shortcut {
    /// Whether Control (Command on macOS) is held.
    pub ctrl: bool,
    pub alt: bool,
    pub key: KeyName,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KeyName {
    Char(char),
    Enter,
    Escape,
    Tab,
    Up,
    Down,
}

const KEY_NAMES: [(&str, KeyName); 5] = [
    ("enter", KeyName::Enter),
    ("escape", KeyName::Escape),
    ("tab", KeyName::Tab),
    ("up", KeyName::Up),
    ("down", KeyName::Down),
];

impl TryFrom<String> for Shortcut {
    type Error = String;

    fn try_from(text: String) -> Result<Shortcut, String> {
        let lower = text.to_lowercase();
        let mut parts: Vec<&str> = lower.split('+').map(str::trim).collect();
        let last = parts.pop().unwrap_or_default();
        let named = KEY_NAMES.iter().find(|(name, _)| *name == last);
        let character = last.parse().ok().map(KeyName::Char);
        match named.map(|&(_, key)| key).or(character) {
            Some(key) if parts.iter().all(|part| matches!(*part, "ctrl" | "alt")) => Ok(Shortcut {
                ctrl: parts.contains(&"ctrl"),
                alt: parts.contains(&"alt"),
                key,
            }),
            _ => Err(format!(
                "{} is not a key; write a character, enter, escape, tab, up or down, after any of ctrl+ and alt+",
                quote(&text)
            )),
        }
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.ctrl { "ctrl+" } else { "" })?;
        f.write_str(if self.alt { "alt+" } else { "" })?;
        let named = KEY_NAMES.iter().find(|(_, key)| *key == self.key);
        match self.key {
            KeyName::Char(c) => c.fmt(f),
            _ => f.write_str(named.map_or("", |(name, _)| name)),
        }
    }
}

impl From<Shortcut> for String {
    fn from(shortcut: Shortcut) -> String {
        shortcut.to_string()
    }
}
