//! What reading a hand gives, whatever its format: its history, or what is wrong with it.

use std::fmt::{self, Write};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::currency::Currency;
use super::tournament::Tournament;
use crate::game::{Acted, ActionKind, Amount, Chips, Hand, Position, Seat, place_name};
use crate::text::quote;

/// One piece of a file.
#[derive(Debug)]
#[allow(clippy::large_enum_variant)]
pub enum Record {
    Hand(History),
    Summary(Tournament),
}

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
    pub currency: Currency,
    /// What the house kept of the pot.
    pub rake: i64,
    pub tournament: Option<Box<Tournament>>,
    /// Whether the board was run more than once. The hand has only the first.
    pub is_run_again: bool,
    /// How many seats the table has, taken or not.
    pub seats: Option<u8>,
    pub fields: Fields,
    /// The checks and folds that nobody chose, as the player was away. They count the hand's actions from 0.
    pub automatic: Vec<usize>,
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

/// Texts by their keys. They share one buffer, as a million hands have several each.
#[derive(Debug, Clone, Default)]
pub struct Fields {
    text: String,
    spans: Vec<(&'static str, Range<usize>)>,
}

impl Fields {
    pub fn push(&mut self, key: &'static str, value: impl fmt::Display) {
        if self.spans.is_empty() {
            self.spans.reserve(10);
            self.text.reserve(100);
        }
        let start = self.text.len();
        _ = write!(self.text, "{value}");
        self.spans.push((key, start..self.text.len()));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &str)> {
        (self.spans.iter()).map(|(key, span)| (*key, &self.text[span.clone()]))
    }
}

/// Why the bot acted as it did.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Thought {
    /// Which of the hero's turns in the hand it was, counted from 0.
    pub turn: usize,
    pub reason: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<Weighed>,
}

/// An action that the bot considered.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Weighed {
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
            tournament: None,
            is_run_again: false,
            seats: None,
            fields: Fields::default(),
            automatic: Vec::new(),
            thoughts: Vec::new(),
            drilled: None,
            name: None,
            line: 1,
            warnings: Vec::new(),
        }
    }

    pub(super) fn note(&mut self, key: &'static str, text: &str) {
        if !text.is_empty() {
            self.fields.push(key, text);
        }
    }

    /// One of PHH's fields `hand`, `time`, `table` and the like, if it is given.
    #[inline]
    pub fn field(&self, key: &str) -> Option<&str> {
        let (_, span) = self.fields.spans.iter().find(|it| it.0 == key)?;
        Some(&self.fields.text[span.clone()])
    }

    pub fn actions(&self) -> impl Iterator<Item = (&Acted, bool)> {
        let actions = self.hand.actions().enumerate();
        actions.map(|(at, action)| (action, !self.automatic.contains(&at)))
    }

    /// The name of a seat's position, from `UTG`, `UTG+1` and `LJ` to `BB`.
    pub fn position_name(&self, seat: Seat) -> &'static str {
        let setup = self.hand.setup();
        let positions = setup.positions();
        let is_early = |seat: &Seat| positions[seat.index()] == Position::Early;
        let early = || setup.posting_order().filter(is_early);
        match early().position(|it| it == seat) {
            Some(place) => place_name(place, early().count() + Position::ALL.len() - 1),
            None => positions[seat.index()].name(),
        }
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
    pub line: u64,
    pub cause: String,
    pub severity: Severity,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    Fault,
    /// It is of a game that is not read, as others in its file are likely to be.
    OtherGame,
    /// It is no fault of the file, as where a hand was cancelled or cut off.
    Warning,
    /// Something is assumed, on which no result rests.
    Assumption,
    /// Text that is no part of a hand was passed over, up to this line.
    Unread(u64),
}

impl HandError {
    /// A fault at `line`, in no particular hand.
    pub(super) fn at(line: u64, cause: impl ToString) -> HandError {
        HandError {
            hand: None,
            line,
            cause: cause.to_string(),
            severity: Severity::Fault,
        }
    }

    pub(super) fn rated(self, severity: Severity) -> HandError {
        HandError { severity, ..self }
    }

    pub(super) fn cut_off(line: u64) -> HandError {
        let cause = "it has no result, as its text stops before the hand does";
        HandError::at(line, cause).rated(Severity::Warning)
    }

    pub(super) fn other_game(line: u64, game: &str) -> HandError {
        let cause = format!("the game is not no-limit Texas hold'em, but {game}");
        HandError::at(line, cause).rated(Severity::OtherGame)
    }

    /// Whether it is an error, and no mere warning.
    pub fn is_fault(&self) -> bool {
        matches!(self.severity, Severity::Fault | Severity::OtherGame)
    }

    /// The warning that the lines from `first`, which has this `text`, to `last` were passed over.
    pub(super) fn unread(first: u64, last: u64, text: &str) -> HandError {
        let cause = match text.contains('\0') {
            true => "the encoding changes there; save each part as a file of its own".into(),
            false => quote(text),
        };
        HandError::at(first.min(last), cause).rated(Severity::Unread(first.max(last)))
    }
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
        let HandError { line, cause, .. } = self;
        match self.severity {
            Severity::Unread(last) if last == *line => {
                write!(f, "line {line} was not read: {cause}")
            }
            Severity::Unread(last) => write!(f, "lines {line} to {last} were not read: {cause}"),
            _ => write!(f, "line {line}: {cause}"),
        }
    }
}

impl std::error::Error for HandError {}
