//! What reading a hand gives, whatever its format: its history, or what is wrong with it.

use std::fmt;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::currency::Currency;
use super::date::Date;
use crate::game::{ActionKind, Amount, Chips, Hand, Seat};
use crate::text::quote;

/// A hand that was played through the rules. In one that was read, the last seat has the button.
#[derive(Debug, Clone)]
pub struct History {
    /// The hand, as far as the history goes. Its nets are what the players really won and lost.
    pub hand: Hand,
    /// Each seat's player; `p1`, `p2` and so on where the history has no name.
    pub players: Vec<String>,
    /// The player whose history it is.
    pub hero: Option<Seat>,
    /// The big blind, or the minimum bet in a game without blinds.
    pub big_blind: Chips,
    /// How many decimals the history's amounts have: with 2, a chip is a cent.
    pub decimals: u32,
    /// What the amounts count.
    pub currency: Currency,
    /// What the house kept of the pot, less what it added.
    pub rake: i64,
    /// How many seats the table has, taken or not.
    pub seats: Option<u8>,
    /// Those of PHH's fields `hand`, `time`, `table` and the like that are given.
    pub occasion: Vec<(&'static str, String)>,
    /// What the bot weighed, if it played the hand.
    pub thoughts: Vec<Thought>,
    /// In a drill, those of the hero's turns that the person played, counted from 0.
    pub drilled: Option<Vec<usize>>,
    /// The hand's name in a `.phhs` file, or its number at a site.
    pub name: Option<String>,
    /// The line of the file at which it begins.
    pub line: u64,
    /// What was tolerated, and why the hand has no result if it has none.
    pub warnings: Vec<HandError>,
}

/// Why the bot acted as it did.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Thought {
    /// Which of the hero's turns in the hand it was, counted from 0.
    pub turn: usize,
    /// A sentence or two.
    pub reason: String,
    /// The actions that it chose among.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<Weighed>,
}

/// An action that the bot considered.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Weighed {
    /// What it is.
    pub action: ActionKind,
    /// The chips that it adds.
    pub amount: Chips,
    /// How often the bot takes it here, in percent.
    pub frequency: f64,
}

impl History {
    /// A hand in whole chips, of which nothing else is known.
    pub fn new(hand: Hand, players: Vec<String>) -> History {
        History {
            big_blind: hand.setup().min_bet,
            hand,
            players,
            hero: None,
            decimals: 0,
            currency: Currency::Unstated,
            rake: 0,
            seats: None,
            occasion: Vec::new(),
            thoughts: Vec::new(),
            drilled: None,
            name: None,
            line: 1,
            warnings: Vec::new(),
        }
    }

    /// Notes the hand's number and the time and day at which it was played.
    pub(super) fn note_when(&mut self, number: &str, time: Option<String>, date: Option<Date>) {
        let day = date.into_iter().flat_map(|Date { year, month, day }| {
            [("day", day.into()), ("month", month.into()), ("year", year)]
        });
        self.occasion.push(("hand", number.to_owned()));
        self.occasion.extend(time.map(|time| ("time", time)));
        (self.occasion).extend(day.map(|(key, number)| (key, number.to_string())));
    }

    /// Notes that this is hand `number` at `table`, and has just been played. The time is in UTC.
    pub fn played_now(&mut self, number: u64, table: &str) {
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let (day, time) = now.trim_end_matches('Z').split_once('T').unzip();
        let day = day.and_then(Date::span).map(|day| *day.start());
        self.note_when(&number.to_string(), time.map(str::to_owned), day);
        self.occasion.push(("table", table.to_owned()));
    }

    /// One of the fields of the [`History::occasion`].
    pub fn field(&self, key: &str) -> Option<&str> {
        let found = self.occasion.iter().find(|(known, _)| *known == key);
        found.map(|(_, text)| text.as_str())
    }

    /// The day of play.
    pub fn date(&self) -> Option<Date> {
        let [year, month, day] = ["year", "month", "day"].map(|key| self.field(key));
        Date::parse(year?, month?, day?)
    }

    /// Whether the bot played the hand and folded, so that its result is known even if the rest was not seen.
    pub fn ends_with_a_fold(&self) -> bool {
        !self.thoughts.is_empty()
            && self
                .hero
                .is_some_and(|hero| !self.hand.live().contains(hero))
    }

    /// The big blind, as the table shows it.
    pub fn stakes(&self) -> Amount {
        Amount::of_chips(self.big_blind, self.decimals)
    }

    /// What `chips` come to in big blinds.
    pub fn in_blinds(&self, chips: f64) -> f64 {
        chips / self.big_blind.as_f64()
    }

    /// The seat of the player with this name, in any letter case if none has it exactly.
    pub fn seat_of(&self, name: &str) -> Option<Seat> {
        let exact = self.players.iter().position(|player| player == name);
        let alike = || {
            let name = name.to_lowercase();
            self.players.iter().position(|it| it.to_lowercase() == name)
        };
        exact.or_else(alike).map(|at| Seat(at as u8))
    }
}

/// What is wrong with one hand. Those after it can still be read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HandError {
    /// The hand's name in a `.phhs` file, or its number at a site.
    pub hand: Option<String>,
    /// The line of the file at fault.
    pub line: u64,
    /// What is wrong.
    pub cause: String,
    /// Whether there is only no result to count, as in a hand that was cancelled or cut off.
    pub is_harmless: bool,
}

impl fmt::Display for HandError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.hand {
            Some(name) if name.parse::<u64>().is_ok() && name.len() <= 20 => {
                write!(f, "hand {name}, ")?;
            }
            Some(name) => write!(f, "hand {}, ", quote(name))?,
            None => {}
        }
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for HandError {}
