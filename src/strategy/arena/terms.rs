//! What a match is set up with: its stakes, its players, and a way to follow and stop it.

use std::ops::RangeInclusive;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use crate::adviser::Effort;
use crate::cancel::Cancel;
use crate::game::Chips;
use crate::strategy::{Strategy, StrategyError, StrategySpec};

/// The big blind at every table. The small blind is half of it.
pub const BIG_BLIND: Chips = Chips(20);

#[derive(Debug, Clone, PartialEq)]
pub struct Arena {
    /// How many hands to play, counting each rotation of a deal.
    pub hands: u64,
    /// Decides the cards, the stacks and each player's dice.
    pub seed: u64,
    /// Each seat's stack is drawn afresh for each deal from these, evenly on a log scale.
    pub stacks: RangeInclusive<Chips>,
    /// For each decision.
    pub time_limit: Option<Duration>,
    pub effort: Effort,
}

impl Arena {
    /// A match at 100 big blinds.
    pub fn new(hands: u64, seed: u64) -> Arena {
        let stack = Chips(100 * BIG_BLIND.0);
        Arena {
            hands,
            seed,
            stacks: stack..=stack,
            time_limit: None,
            effort: Effort::Quick,
        }
    }
}

/// Something that players can be made from, as many as there are tables.
pub trait Entrant: Sync {
    fn seat(&self) -> Result<Box<dyn Strategy>, StrategyError>;
}

impl Entrant for StrategySpec {
    fn seat(&self) -> Result<Box<dyn Strategy>, StrategyError> {
        self.build()
    }
}

/// Lets another thread follow a run, and end it early.
#[derive(Debug, Default)]
pub struct Control {
    pub played: AtomicU64,
    /// Once set, the run reports on the hands played so far.
    pub stop: Cancel,
    /// In tuning, the first late, missing or illegal answer of an opponent, in words.
    pub first_fault: OnceLock<String>,
}

impl Control {
    pub fn is_stopped(&self) -> bool {
        self.stop.is_cancelled()
    }
}
