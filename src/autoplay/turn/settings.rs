//! How the state machine behaves, and the times that follow from that.

use std::time::Duration;

use crate::game::Chips;
use crate::vision::profile::PlaySettings;

/// Added to a client's longest lag, for the effect to be drawn and to hold still.
const LAG_MARGIN: Duration = Duration::from_millis(150);
/// So many retries in a row with no effect mean that the client is not taking any clicks.
pub const MOST_RETRIES: u32 = 12;

/// What the state machine may touch.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Play,
    /// Seats and rebuys, but no action: decisions are only reported.
    SitAndWatch,
    /// Nothing: decisions are only reported.
    Watch,
}

impl Mode {
    /// The mode of a run. In a dry run the bot still takes a seat at a table that is its `own`.
    pub fn new(dry_run: bool, own: bool) -> Mode {
        match (dry_run, own) {
            (false, _) => Mode::Play,
            (true, true) => Mode::SitAndWatch,
            (true, false) => Mode::Watch,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Settings {
    pub play: PlaySettings,
    /// From first seeing a turn to acting on it.
    pub time_limit: Duration,
    pub mode: Mode,
    /// Leave and sit down afresh whenever the stack has grown by this much.
    pub bank_at: Option<Chips>,
}

impl Settings {
    /// The longest that a click's effect can take to be seen.
    pub(super) fn lag_limit(&self) -> Duration {
        self.play.max_lag + self.play.settle + LAG_MARGIN
    }

    /// The part of the time limit that is kept for getting the action to the table.
    pub(super) fn reserve(&self) -> Duration {
        (self.time_limit / 4).min(Duration::from_secs(1))
    }
}
