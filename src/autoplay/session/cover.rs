//! When to raise a table that another window covers.

use std::time::Duration;

/// A cover gets this long to go by itself.
const RAISE_DELAY: Duration = Duration::from_secs(1);
/// The time for a raised window to come to the front.
const RAISING: Duration = Duration::from_millis(300);
/// Raising takes the focus, so it is not repeated sooner than this.
const RAISE_GAP: Duration = Duration::from_secs(5);

/// Whether a table is covered, and what has been done about it.
#[derive(Debug, Default)]
pub struct Cover {
    since: Option<Duration>,
    raised: Option<Duration>,
}

impl Cover {
    pub fn update(&mut self, now: Duration, is_covered: bool) {
        self.since = is_covered.then(|| self.since.unwrap_or(now));
    }

    pub fn is_there(&self) -> bool {
        self.since.is_some()
    }

    /// Whether it is about to go, unless it is a window that stays on top or keeps coming back.
    pub fn may_lift(&self, now: Duration) -> bool {
        self.since.is_some_and(|since| {
            let came_back = (self.raised).is_some_and(|at| (at..at + RAISE_GAP).contains(&since));
            !came_back && now < since + RAISE_DELAY + RAISING
        })
    }

    /// Says whether to raise the table now, and takes that as done.
    pub fn raise(&mut self, now: Duration) -> bool {
        let is_due = self.since.is_some_and(|since| now >= since + RAISE_DELAY)
            && self.raised.is_none_or(|at| now >= at + RAISE_GAP);
        self.raised = is_due.then_some(now).or(self.raised);
        is_due
    }
}
