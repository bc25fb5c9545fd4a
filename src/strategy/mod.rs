//! Players: things that watch a hand and choose an action.

mod dice;
mod exec;
mod file;
mod holding;
mod parameters;
mod planner;
mod push_fold;
mod question;
mod rules;
mod spec;
mod table;
mod threshold;

use std::borrow::Cow;
use std::time::Duration;

pub use exec::Leash;
pub use file::StrategyFile;
pub use parameters::Parameter;
pub use planner::{ActionValue, Advice};
pub use push_fold::PushFold;
pub use question::{Position, Question, QuestionError};
pub use spec::{StrategyError, StrategySpec};

use crate::game::{Action, Event, Seat, Situation};

/// A way to play one seat.
pub trait Strategy: Send {
    /// Takes note of a public event, the strategy's own actions included. Some may be missing.
    fn observe(&mut self, _event: &Event) {}

    /// Chooses an action that `situation` allows.
    ///
    /// A turn may be asked about again, and the action may never be taken: only
    /// [`Strategy::observe`] says what happened.
    fn decide(&mut self, situation: &Situation, thinking: &Thinking) -> Decision;

    /// Every legal action with its expected value, if the strategy weighs actions that way.
    ///
    /// Actions that were not observed are inferred from the situation, so a fresh player can advise.
    fn advise(&mut self, _situation: &Situation, _thinking: &Thinking) -> Option<Advice> {
        None
    }

    /// What it has seen of the player in `seat`, if it keeps track and has seen a hand.
    fn opponent(&self, _seat: Seat) -> Option<OpponentStats> {
        None
    }
}

/// How one opponent has played so far. A share is in percent, and `None` until there was a chance.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct OpponentStats {
    /// Hands in which they had a choice to make before the flop.
    pub hands: u32,
    /// The share of those in which they put chips in by choice (VPIP).
    pub looseness: Option<f64>,
    /// The share of their actions that were bets or raises.
    pub aggression: Option<f64>,
    /// The share of bets after the flop to which they folded.
    pub folding: Option<f64>,
}

/// How a decision is to be made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Thinking {
    /// The source of all randomness in this decision.
    pub seed: u64,
    /// Cuts the work short; a decision that finishes sooner does not depend on it.
    pub time_limit: Option<Duration>,
    /// How much care to take.
    pub effort: Effort,
}

/// How much care a decision gets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Coarse and quick; the reason may be left empty.
    Arena,
    /// For a table: finer, with a reason, in a few milliseconds on one thread.
    Live,
}

/// An action and why.
#[derive(Debug, Clone, PartialEq)]
pub struct Decision {
    /// What to do.
    pub action: Action,
    /// The equity that it rests on, in percent.
    pub equity: Option<f64>,
    /// A sentence or two.
    pub reason: Cow<'static, str>,
    /// What went wrong, if the action only stands in for a late, missing or illegal answer.
    pub fault: Option<String>,
}

impl Decision {
    /// A decision that rests on no equity.
    pub fn new(action: Action, reason: impl Into<Cow<'static, str>>) -> Decision {
        Decision {
            action,
            equity: None,
            reason: reason.into(),
            fault: None,
        }
    }

    /// The check or fold that stands in for a decision that went wrong.
    pub fn stand_in(situation: &Situation, fault: String) -> Decision {
        Decision {
            fault: Some(fault),
            ..Decision::new(
                situation.check_or_fold(),
                "The strategy gave no legal answer.",
            )
        }
    }
}

#[cfg(test)]
mod testing {
    use crate::cards::{Card, CardSet, Combo};

    pub fn cards(text: &str) -> CardSet {
        let card = |at| text[at..at + 2].parse::<Card>().unwrap();
        (0..text.len()).step_by(2).map(card).collect()
    }

    pub fn combo(text: &str) -> Combo {
        Combo::new(text[..2].parse().unwrap(), text[2..].parse().unwrap()).unwrap()
    }
}
