//! What railbird knows of a hand and PHH has no field for.

use serde::{Deserialize, Serialize};

use crate::game::{Chips, Seat};
use crate::history::{Thought, Tournament};

/// The user-defined field that holds them, which other readers pass over.
pub const KEY: &str = "_railbird";
pub const VERSION: u32 = 1;

/// Amounts are in the smallest unit, and seats count the hand's players from 0.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Extras {
    pub version: u32,
    pub decimals: u32,
    /// `play` or `tournament`; real money has PHH's own field.
    pub chips: Option<String>,
    pub hero: Option<Seat>,
    /// What each player was really paid.
    pub won: Option<Vec<Chips>>,
    pub rake: Option<i64>,
    /// What the house put into the pot.
    pub added: Option<Chips>,
    /// Whether the checks before the flop only stand for a round that was not played.
    pub bomb_pot: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub automatic: Vec<usize>,
    pub tournament: Option<Box<Tournament>>,
    pub drilled: Option<Vec<usize>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub thoughts: Vec<Thought>,
}
