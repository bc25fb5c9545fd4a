//! How much work a decision gets.

use std::time::Duration;

use crate::cancel::Cancel;

/// The seconds that full and deep effort need: with two players after the flop, and with more.
const NEEDS: [[f64; 2]; 2] = [[0.5, 2.5], [2.5, 6.0]];

/// How much work a decision gets.
#[derive(Debug, Clone)]
pub struct Budget {
    /// The source of all randomness in this decision.
    pub seed: u64,
    /// How many iterations and samples to take.
    pub effort: Effort,
    /// Whether anyone will read the reason and the equity, which take time too.
    pub with_reason: bool,
    /// Cuts the work short; a decision that finishes sooner does not depend on it.
    pub time_limit: Option<Duration>,
    /// With no time limit, deep effort does the work that should take about this long.
    pub nominal_time: Duration,
    /// Says when the decision is no longer wanted.
    pub cancel: Cancel,
}

impl Budget {
    /// With no time limit, and never cancelled. A quick decision has no reason.
    pub const fn new(seed: u64, effort: Effort) -> Budget {
        Budget {
            seed,
            effort,
            with_reason: !matches!(effort, Effort::Quick),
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
    pub fn cancel_after(&self, share: f64) -> Cancel {
        (self.cancel).within(self.time_limit.map(|limit| limit.mul_f64(share)))
    }

    /// The time by which work with this `effort` is sized, if it is.
    pub(super) fn time_for(&self, effort: Effort) -> Option<Duration> {
        (effort == Effort::Deep).then(|| self.time_limit.unwrap_or(self.nominal_time))
    }

    /// Its effort, or a lower one if that would not end in time.
    pub(super) fn timely_effort(&self, is_multiway: bool) -> Effort {
        let needs = NEEDS[usize::from(is_multiway)];
        let limit = self.time_limit.map_or(f64::MAX, |it| it.as_secs_f64());
        self.effort
            .min(Effort::ALL[needs.partition_point(|&it| it <= limit)])
    }
}

/// The sizes of a [`Budget`]. All use the same solvers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Effort {
    /// For the arena: some milliseconds.
    Quick,
    /// For a table: up to a third of a second on one thread, or two seconds with several opponents.
    Full,
    /// For a person who can wait some seconds.
    Deep,
}

impl Effort {
    /// From the least up.
    pub const ALL: [Effort; 3] = [Effort::Quick, Effort::Full, Effort::Deep];

    /// `quick`, `full` or `deep`.
    pub const fn name(self) -> &'static str {
        ["quick", "full", "deep"][self as usize]
    }

    /// What the actions that lead to a decision get.
    pub(super) fn for_the_past(self) -> Effort {
        self.min(Effort::Full)
    }
}
