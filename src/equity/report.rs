//! What a query found.

use std::fmt;
use std::time::Duration;

/// How a result was reached. It prints as `exact` or `monte-carlo`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Every deal was counted.
    Exact,
    /// Deals were sampled.
    MonteCarlo,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Method::Exact => "exact",
            Method::MonteCarlo => "monte-carlo",
        })
    }
}

/// One player's chances, in percent.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
#[non_exhaustive]
pub struct PlayerEquity {
    /// The share of the pot won on average.
    pub equity: f64,
    /// How often the player wins the whole pot.
    pub win: f64,
    /// How often the player shares the pot.
    pub tie: f64,
    /// The standard error of `equity`; 0 if it is exact.
    pub std_error: f64,
}

/// The answer to a [`Query`](super::Query).
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// How the answer was reached. An enumeration that was cut short is never [`Method::Exact`].
    pub method: Method,
    /// The deals sampled, or those enumerated (which saturates).
    pub trials: u64,
    /// The time taken, by the clock.
    pub elapsed: Duration,
    /// Each player's chances, in the order of the query.
    pub players: Vec<PlayerEquity>,
}

/// The state of a run that is under way.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The estimate so far. It is sampled even while the run enumerates.
    pub estimate: Report,
    /// How much of the work is done, from 0 to 1.
    pub fraction: f64,
    /// The method that the run will report if it is left to finish.
    pub method: Method,
}

impl Progress {
    /// How much longer the run will take at its pace so far, once that can be told.
    pub fn remaining(&self) -> Option<Duration> {
        let seconds = self.estimate.elapsed.as_secs_f64() * (1.0 - self.fraction) / self.fraction;
        (self.fraction > 0.0).then(|| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
    }
}
