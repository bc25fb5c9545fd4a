//! Hand histories in the PHH format: one no-limit hold'em hand in a `.phh` file, many in a `.phhs`.
//!
//! A history is read by playing it through the rules, so a hand that comes out is legal and over.

mod action;
mod amount;
mod fields;
mod sections;
mod write;

use std::fmt;
use std::io::BufRead;

pub use amount::MAX_DECIMALS;
pub use write::Writer;

use super::{Chips, Hand};
use crate::store::Lines;
use crate::text::quote;
use sections::{MAX_HAND_BYTES, Section, Sections};

/// A hand that was read and replayed. Player `p1` has seat 0, and the last player the button.
#[derive(Debug, Clone)]
pub struct History {
    /// The finished hand.
    pub hand: Hand,
    /// Each seat's player; `p1`, `p2` and so on where the history has no name.
    pub players: Vec<String>,
    /// The big blind, or the minimum bet in a game without blinds.
    pub big_blind: Chips,
    /// How many decimals the history's amounts have: with 2, a chip is a cent.
    pub decimals: u32,
}

/// A hand that cannot be counted. Those after it still can.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HandError {
    /// The hand's name in a `.phhs` file.
    pub hand: Option<String>,
    /// The line of the file at fault.
    pub line: u64,
    /// What is wrong.
    pub cause: String,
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

/// What is wrong with a hand, and at which byte of its text.
#[derive(Debug)]
struct Fault {
    at: Option<usize>,
    cause: String,
}

/// The hands of a `.phh` or `.phhs` file, one at a time.
#[derive(Debug)]
pub struct Reader<R> {
    sections: Sections<R>,
}

impl<R: BufRead> Reader<R> {
    /// Reads from `lines`.
    pub fn new(lines: Lines<R>) -> Reader<R> {
        Reader {
            sections: Sections::new(lines),
        }
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<History, HandError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self.sections.next_section() {
            Ok(section) => replay(section?),
            Err(error) => Err(HandError {
                hand: None,
                line: self.sections.lines_read() + 1,
                cause: error.to_string(),
            }),
        })
    }
}

fn replay(section: Section) -> Result<History, HandError> {
    let text = &section.text;
    let replayed = if text.len() > MAX_HAND_BYTES {
        Err(Fault {
            at: None,
            cause: "the hand is over the limit of 1 MiB".into(),
        })
    } else {
        fields::replay(text)
    };
    replayed.map_err(|Fault { at, cause }| {
        let before = at.and_then(|at| text.as_bytes().get(..at));
        let lines = before.map_or(0, |before| before.split(|&byte| byte == b'\n').count());
        HandError {
            hand: section.name,
            line: (section.lines_before + lines as u64).max(1),
            cause,
        }
    })
}
