//! Players: things that watch a hand and choose an action.

use std::borrow::Cow;
use std::time::Duration;

use crate::game::{Action, Event, Situation};

/// A way to play one seat.
pub trait Strategy: Send {
    /// Takes note of a public event, the strategy's own actions included. Some may be missing.
    fn observe(&mut self, _event: &Event) {}

    /// Chooses an action that `situation` allows.
    ///
    /// A turn may be asked about again, and the action may never be taken: only
    /// [`Strategy::observe`] says what happened.
    fn decide(&mut self, situation: &Situation, thinking: &Thinking) -> Decision;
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
