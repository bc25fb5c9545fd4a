//! When to stop between hands.

use std::cell::Cell;
use std::time::Duration;

use crate::game::{Amount, Chips};
use crate::history::journal::Stopped;

/// The first of these that is reached ends play, once the hand is over.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Limits {
    /// Hands dealt to the hero.
    pub hands: Option<u64>,
    /// Time on the table's clock.
    pub duration: Option<Duration>,
    pub stop_loss: Option<Chips>,
    pub stop_win: Option<Chips>,
}

/// What the limits apply to: the sums over all tables of a session.
#[derive(Debug, Default)]
pub(super) struct SessionTotals {
    pub began: Cell<Option<Duration>>,
    pub hands: Cell<u64>,
    pub net: Cell<i64>,
    pub reached: Cell<Option<Stopped>>,
}

impl Limits {
    /// An amount to stop at, as typed for a table with these `decimals`.
    pub fn amount(text: &str, decimals: u32) -> Result<Chips, String> {
        match Amount::at_table(text, decimals) {
            Ok(Chips::ZERO) => Err("it must be more than 0".to_owned()),
            read => read.map_err(|error| error.to_string()),
        }
    }

    pub(super) fn time_is_up(&self, totals: &SessionTotals, now: Duration) -> bool {
        let elapsed = now.saturating_sub(totals.began.get().unwrap_or(now));
        self.duration.is_some_and(|limit| elapsed >= limit)
    }

    /// The limit that has been reached, now or at any earlier call.
    pub(super) fn reached(&self, totals: &SessionTotals, now: Duration) -> Option<Stopped> {
        let (hands, net) = (totals.hands.get(), totals.net.get());
        let beyond =
            |limit: Option<Chips>, chips: i128| limit.is_some_and(|limit| chips >= limit.0.into());
        let limits = [
            (beyond(self.stop_loss, -i128::from(net)), Stopped::StopLoss),
            (beyond(self.stop_win, net.into()), Stopped::StopWin),
            (self.hands.is_some_and(|it| hands >= it), Stopped::Hands),
            (self.time_is_up(totals, now), Stopped::Duration),
        ];
        let first = (limits.into_iter()).find_map(|(reached, why)| reached.then_some(why));
        totals.reached.update(|earlier| earlier.or(first));
        totals.reached.get()
    }
}
