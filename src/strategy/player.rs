//! What every strategy is asked, and what it answers.

use std::borrow::Cow;
use std::time::Duration;

use super::advice::{ActionValue, Advice, Assumptions};
use crate::cancel::Cancel;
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

    /// The actions with their frequencies and expected values, if the strategy weighs actions that way.
    ///
    /// Actions that were not observed are inferred from the situation, so a fresh player can advise.
    fn advise(
        &mut self,
        _situation: &Situation,
        _assumptions: &Assumptions,
        _thinking: &Thinking,
    ) -> Option<Advice> {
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
#[derive(Debug, Clone)]
pub struct Thinking {
    /// The source of all randomness in this decision.
    pub seed: u64,
    /// Cuts the work short; a decision that finishes sooner does not depend on it.
    pub time_limit: Option<Duration>,
    /// With no time limit, the work is sized to take about this long, and is done however long it takes.
    pub patience: Duration,
    /// How much care to take.
    pub effort: Effort,
    /// Says when the decision is no longer wanted.
    pub cancel: Cancel,
}

impl Thinking {
    /// How long a person is taken to be willing to wait for advice.
    pub const STUDY_TIME: Duration = Duration::from_secs(8);

    /// With no time limit, and never cancelled.
    pub const fn new(seed: u64, effort: Effort) -> Thinking {
        Thinking {
            seed,
            time_limit: None,
            patience: Thinking::STUDY_TIME,
            effort,
            cancel: Cancel::NEVER,
        }
    }
}

/// How much care a decision gets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Coarse, with no solving after the flop; the reason may be left empty.
    Quick,
    /// For a table: with a reason, in some tens of milliseconds on one thread.
    Full,
    /// For a person who can wait some seconds.
    Study,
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
    /// The actions that it was chosen among, if the strategy weighs them. Their values may be left at 0.
    pub options: Vec<ActionValue>,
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
            options: Vec::new(),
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
