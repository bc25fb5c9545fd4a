//! How much work a decision gets.

use std::time::Duration;

use crate::cancel::Cancel;

/// How much work a decision gets.
#[derive(Debug, Clone)]
pub struct Budget {
    /// The source of all randomness in this decision.
    pub seed: u64,
    /// How many iterations and samples to take.
    pub effort: Effort,
    /// Cuts the work short; a decision that finishes sooner does not depend on it.
    pub time_limit: Option<Duration>,
    /// With no time limit, a solve is sized to take about this long, and is done however long it takes.
    pub nominal_time: Duration,
    /// Says when the decision is no longer wanted.
    pub cancel: Cancel,
}

impl Budget {
    /// With no time limit, and never cancelled.
    pub const fn new(seed: u64, effort: Effort) -> Budget {
        Budget {
            seed,
            effort,
            time_limit: None,
            nominal_time: Duration::from_secs(8),
            cancel: Cancel::NEVER,
        }
    }

    /// The same, until it is told to `cancel`.
    #[must_use]
    pub fn until(mut self, cancel: &Cancel) -> Budget {
        self.cancel = cancel.clone();
        self
    }

    /// Cancels once `share` of the time limit has passed, if not sooner.
    pub(super) fn cancel_after(&self, share: f64) -> Cancel {
        (self.cancel).within(self.time_limit.map(|limit| limit.mul_f64(share)))
    }
}

/// The sizes of a [`Budget`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Coarse, with no solving after the flop; the reason may be left empty.
    Quick,
    /// For a table: with a reason, in some tens of milliseconds on one thread.
    Full,
    /// For a person who can wait some seconds.
    Deep,
}
