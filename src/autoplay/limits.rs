//! When to stop between hands.

use std::time::Duration;

use super::journal::Stopped;
use crate::game::Chips;

/// The first of these that is reached ends play, once the hand is over.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Limits {
    /// Hands dealt to the hero.
    pub hands: Option<u64>,
    /// Time on the table's clock.
    pub duration: Option<Duration>,
    /// Chips lost.
    pub stop_loss: Option<Chips>,
    /// Chips won.
    pub stop_win: Option<Chips>,
}

impl Limits {
    pub(super) fn time_is_up(&self, elapsed: Duration) -> bool {
        self.duration.is_some_and(|limit| elapsed >= limit)
    }

    pub(super) fn reached(&self, hands: u64, net: i64, elapsed: Duration) -> Option<Stopped> {
        let beyond =
            |limit: Option<Chips>, chips: i128| limit.is_some_and(|limit| chips >= limit.0.into());
        let limits = [
            (beyond(self.stop_loss, -i128::from(net)), Stopped::StopLoss),
            (beyond(self.stop_win, net.into()), Stopped::StopWin),
            (
                self.hands.is_some_and(|limit| hands >= limit),
                Stopped::Hands,
            ),
            (self.time_is_up(elapsed), Stopped::Duration),
        ];
        limits
            .into_iter()
            .find_map(|(reached, why)| reached.then_some(why))
    }
}
