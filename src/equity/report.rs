//! What a query found.

use std::fmt;
use std::time::Duration;

use arrayvec::ArrayVec;

use super::Query;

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
    /// The deals sampled, or those enumerated, each counted by its weight (this saturates).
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

/// A [`Report`] as far as a kernel can tell it.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Outcome {
    method: Method,
    trials: u64,
    players: ArrayVec<PlayerEquity, { Query::MAX_PLAYERS }>,
    /// How far one more sample could move an equity, as a fraction of 1.
    pub grain: f64,
}

impl Outcome {
    pub fn new(method: Method, trials: u64, players: usize) -> Outcome {
        let players = std::iter::repeat_n(PlayerEquity::default(), players).collect();
        Outcome {
            method,
            trials,
            players,
            grain: 0.0,
        }
    }

    /// Gives each of `players` an equal part of their joint chances, which are fractions of 1.
    pub fn share(&mut self, players: &[usize], [equity, win, tie]: [f64; 3], std_error: f64) {
        let part = |joint: f64| (100.0 * joint / players.len() as f64).clamp(0.0, 100.0) + 0.0;
        // Rounding and sampling noise must not make the three figures contradict each other.
        let (equity, win) = (part(equity), part(win.min(equity)));
        let tie = part(tie).max(equity - win).min(100.0 - win);
        for &player in players {
            self.players[player] = PlayerEquity {
                equity,
                win,
                tie,
                std_error: part(std_error).min(50.0),
            };
        }
    }

    /// What a precision is held against: the first player's standard error, or more if that rests
    /// on so few upsets that stopping would favour the runs that happened to miss them.
    pub fn error(&self) -> f64 {
        self.players[0].std_error.max(4.0 * 100.0 * self.grain)
    }

    pub fn after(self, elapsed: Duration) -> Report {
        Report {
            method: self.method,
            trials: self.trials,
            elapsed,
            players: self.players.to_vec(),
        }
    }
}
