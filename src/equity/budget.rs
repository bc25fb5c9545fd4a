//! How much work a query is worth.

use std::time::Duration;

/// When to stop, and on how many threads to work. Of several limits, the first reached ends the run.
///
/// ```
/// use railbird::equity::Budget;
/// use std::time::Duration;
///
/// let budget = Budget::auto().precision(0.1).time_limit(Duration::from_millis(50)).seed(1);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Default)]
#[must_use]
pub struct Budget {
    pub(super) exact: bool,
    pub(super) trials: Option<u64>,
    pub(super) precision: Option<f64>,
    pub(super) time_limit: Option<Duration>,
    pub(super) seed: Option<u64>,
    pub(super) threads: usize,
}

impl Budget {
    /// Enumerates where that is quick, and otherwise samples. With no limit added, sampling ends
    /// at a standard error of 0.01 points or after one second.
    pub fn auto() -> Budget {
        Budget::default()
    }

    /// Enumerates every deal, however long it takes. Trials and precision are ignored; a run that
    /// a time limit or the caller cuts short reports a sampled estimate instead.
    pub fn exact() -> Budget {
        Budget {
            exact: true,
            ..Budget::default()
        }
    }

    /// Samples this many deals, and never enumerates.
    pub fn trials(self, trials: u64) -> Budget {
        Budget {
            trials: Some(trials),
            ..self
        }
    }

    /// Stops when the first player's standard error is at most this many points.
    pub fn precision(self, points: f64) -> Budget {
        Budget {
            precision: Some(points),
            ..self
        }
    }

    /// Stops after this long.
    pub fn time_limit(self, limit: Duration) -> Budget {
        Budget {
            time_limit: Some(limit),
            ..self
        }
    }

    /// Makes the result repeatable within a release, on any CPU and any number of threads, unless
    /// the time limit ends the run.
    pub fn seed(self, seed: u64) -> Budget {
        Budget {
            seed: Some(seed),
            ..self
        }
    }

    /// Works on at most this many threads: the caller's, and a rayon pool for the others, which
    /// starts only if the run is long enough to gain by it. The default, 0, is one for each core.
    pub fn threads(self, threads: usize) -> Budget {
        Budget { threads, ..self }
    }
}
