//! What kind of practice table to open.

use std::time::Duration;

use super::theme::{Theme, UnknownTheme};
use crate::game::MAX_SEATS;
use crate::strategy::StrategyError;
use crate::vision::Profile;

/// How the hero finds the table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Arrival {
    /// Already in a seat.
    #[default]
    Seated,
    /// Watching a table that has a free seat.
    Standing,
    /// Watching a full table, which somebody leaves after a few hands.
    Full,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Options {
    /// How many chairs, from 2 to 10.
    pub seats: usize,
    /// The source of the cards, the opponents and their choices.
    pub seed: u64,
    pub theme: Theme,
    /// How long an opponent thinks, on average, by the table's clock.
    pub pace: Duration,
    pub arrival: Arrival,
}

impl Options {
    /// The usual table with this `seed`, if `profile` is one that reads the practice table.
    pub fn for_profile(profile: &Profile, seed: u64) -> Result<Option<Options>, PracticeError> {
        let theme = profile.play.practice.as_deref().map(str::parse);
        Ok(theme.transpose()?.map(|theme| Options {
            theme,
            seed,
            ..Options::default()
        }))
    }
}

impl Default for Options {
    fn default() -> Options {
        Options {
            seats: 6,
            seed: 0,
            theme: Theme::default(),
            pace: Duration::ZERO,
            arrival: Arrival::default(),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum PracticeError {
    #[error("the practice table has 2 to {MAX_SEATS} seats, not {0}")]
    Seats(usize),
    #[error("play.practice in the profile: {0}")]
    Theme(#[from] UnknownTheme),
    #[error(transparent)]
    Opponent(#[from] StrategyError),
}
