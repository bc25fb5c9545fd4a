//! The `[play]` table of a profile: how the client behaves when it is played.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::text::quote;

/// How a client behaves when it is played.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlaySettings {
    /// Part of the table window's title. With none, the table is sought on the whole screen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub window: Option<String>,
    /// The theme of the practice table that this profile reads. `play` then runs that table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub practice: Option<String>,
    /// The longest that the client takes to show the effect of a click. Only then is it retried.
    #[serde(with = "duration_text")]
    pub max_lag: Duration,
    /// How long a reading must stay the same before it is acted on.
    #[serde(with = "duration_text")]
    pub settle: Duration,
    /// Whether the amount field and the raise button hold a total to raise to, not chips added.
    pub raise_to: bool,
    /// Where the pointer rests, in percent of the table's width and height: on bare felt.
    pub park: [u8; 2],
    /// The keys that leave a game which goes on without the hero.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub leave_game: Vec<Shortcut>,
    /// The windows that may come up on the way to the next game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dialogs: Vec<Dialog>,
}

/// A window on the way to the next game, and how to get past it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dialog {
    /// Part of its title.
    pub window: String,
    /// The keys to press there.
    pub keys: Vec<Shortcut>,
}

/// A key with its modifiers, written `ctrl+n`, `alt+v` or `enter`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shortcut {
    /// Whether Control (Command on macOS) is held.
    pub ctrl: bool,
    /// Whether Alt is held.
    pub alt: bool,
    /// The key itself.
    pub key: KeyName,
}

/// The keys that a [`Shortcut`] can name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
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
        let key = named
            .map(|&(_, key)| key)
            .or(last.parse().ok().map(KeyName::Char));
        match key {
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
        match self.key {
            KeyName::Char(c) => c.fmt(f),
            key => f.write_str(
                KEY_NAMES
                    .iter()
                    .find(|(_, named)| *named == key)
                    .map_or("", |(name, _)| name),
            ),
        }
    }
}

impl From<Shortcut> for String {
    fn from(shortcut: Shortcut) -> String {
        shortcut.to_string()
    }
}

impl Default for PlaySettings {
    fn default() -> PlaySettings {
        PlaySettings {
            window: None,
            practice: None,
            max_lag: Duration::from_secs(3),
            settle: Duration::from_millis(30),
            raise_to: false,
            park: [39, 2],
            leave_game: Vec::new(),
            dialogs: Vec::new(),
        }
    }
}

mod duration_text {
    use std::time::Duration;

    use serde::{Deserialize, Deserializer, Serializer};

    use crate::text::{format_duration, parse_duration};

    pub fn serialize<S: Serializer>(duration: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&format_duration(*duration))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
        parse_duration(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortcuts_read_back_and_bad_ones_are_named() {
        for text in ["ctrl+n", "alt+1", "ctrl+alt+up", "enter"] {
            assert_eq!(
                Shortcut::try_from(text.to_uppercase()).unwrap().to_string(),
                text
            );
        }
        for text in ["", "ctrl+", "super+x", "f13"] {
            assert!(
                Shortcut::try_from(text.to_owned())
                    .unwrap_err()
                    .contains(&quote(text))
            );
        }
    }
}
