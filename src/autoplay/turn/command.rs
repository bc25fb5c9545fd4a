//! What the state machine asks for.

use std::time::Duration;

use crate::adviser::{Budget, Effort};
use crate::cancel::Cancel;
use crate::game::{Chips, Spot};
use crate::vision::{Control, Point};

/// What to do about the reading just given. Input is void once another frame has been taken, and
/// the state machine must be told of input that has gone out.
#[derive(Debug, Clone, PartialEq)]
pub enum Command {
    /// Look again after exactly this long, to see whether the table holds still.
    Settle(Duration),
    /// Look again when the screen may have changed.
    Idle,
    /// Have the strategy answer this, and go on looking meanwhile.
    Decide(Box<Question>),
    Click(Control),
    /// Replace this field's text with the amount.
    Type(Control, Chips),
    /// Press at the first point, and let go at the second.
    Drag(Point, Point),
    /// Leave the game, in the profile's way.
    LeaveGame,
}

/// A turn that wants a decision.
#[derive(Debug, Clone, PartialEq)]
pub struct Question {
    pub spot: Spot,
    /// The hand's number in this run.
    pub hand: u64,
    /// How many actions the hero has taken in the hand.
    pub turn: u32,
    pub time_left: Duration,
}

impl Question {
    /// How to think about it: seeded by the run, the hand and the turn, so that it can be repeated.
    pub fn budget(&self, seed: u64, effort: Effort) -> Budget {
        let mix = |seed: u64, part: u64| {
            fastrand::Rng::with_seed(seed ^ part.wrapping_mul(0x9e37_79b9_7f4a_7c15)).u64(..)
        };
        Budget {
            with_reason: true,
            time_limit: Some(self.time_left),
            cancel: Cancel::default(),
            ..Budget::new(mix(mix(seed, self.hand), self.turn.into()), effort)
        }
    }
}
