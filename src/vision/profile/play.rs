//! The `[play]` table of a profile: how the client behaves when it is played.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::desktop::Shortcut;
use crate::game::Chips;

/// How a client behaves when it is played.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlaySettings {
    /// Part of the table window's title, in which `{version}` stands for any version. With none,
    /// the table is sought on the whole screen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub window: Option<String>,
    /// The same for the client's other languages.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub translations: Vec<String>,
    /// Parts of a title, any of which marks a table as a network game. PokerTH's need no entry.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub network_titles: Vec<String>,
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
    /// Whether they hold what is added on top of a call.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub raise_by: bool,
    /// Whether the dealer button and the blinds are worked out from the bets, as the profile reads neither.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub infer_button: bool,
    /// Where the pointer rests, in percent of the table's width and height: on bare felt.
    pub park: [u8; 2],
    /// The keys that leave a game which goes on without the hero.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub leave_game: Vec<Shortcut>,
    /// Whether such a game is left by closing its window, in place of those keys.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub close_to_leave: bool,
    /// The windows that may come up on the way to the next game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dialogs: Vec<Dialog>,
}

impl PlaySettings {
    /// The parts of a title, any of which marks a window as a table.
    pub fn titles(&self) -> impl Iterator<Item = &String> {
        self.window.iter().chain(&self.translations)
    }

    /// The chips that a raise of the client's `size` adds to the hero's `bet`, where a call costs `price`.
    pub fn added_by(&self, size: Chips, bet: Option<Chips>, price: Chips) -> Option<Chips> {
        match (self.raise_to, self.raise_by) {
            (true, _) => Some(size.saturating_sub(bet?)),
            (_, true) => Some(size + price),
            _ => Some(size),
        }
    }

    /// Whether there is a way to leave a game which goes on without the hero.
    pub fn can_leave_game(&self) -> bool {
        self.close_to_leave || !self.leave_game.is_empty()
    }
}

/// A window on the way to the next game, and how to get past it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dialog {
    /// Part of its title.
    pub window: String,
    /// The same for the client's other languages.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub translations: Vec<String>,
    pub keys: Vec<Shortcut>,
}

impl Dialog {
    /// The parts of a title, any of which marks a window as this dialog.
    pub fn titles(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.window).chain(&self.translations)
    }
}

impl Default for PlaySettings {
    fn default() -> PlaySettings {
        PlaySettings {
            window: None,
            translations: Vec::new(),
            network_titles: Vec::new(),
            practice: None,
            max_lag: Duration::from_secs(3),
            settle: Duration::from_millis(30),
            raise_to: false,
            raise_by: false,
            infer_button: false,
            park: [39, 2],
            leave_game: Vec::new(),
            close_to_leave: false,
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
