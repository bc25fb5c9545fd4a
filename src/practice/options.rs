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

/// What kind of practice table to open.
#[derive(Debug, Clone, PartialEq)]
pub struct Options {
    /// How many chairs, from 2 to 10.
    pub seats: usize,
    /// The source of the cards, the opponents and their choices.
    pub seed: u64,
    /// The look.
    pub theme: Theme,
    /// How long an opponent thinks, on average, by the table's clock.
    pub pace: Duration,
    /// How the hero finds the table.
    pub arrival: Arrival,
}

impl Options {
    /// The usual table with this `seed`, if `profile` is one that reads the practice table.
    pub fn for_profile(profile: &Profile, seed: u64) -> Result<Option<Options>, PracticeError> {
        let theme = profile
            .play
            .practice
            .as_deref()
            .map(str::parse)
            .transpose()?;
        Ok(theme.map(|theme| Options {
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

/// Why a practice table cannot be opened.
#[derive(Debug, thiserror::Error)]
pub enum PracticeError {
    /// Too few chairs, or too many.
    #[error("the practice table has 2 to {MAX_SEATS} seats, not {0}")]
    Seats(usize),
    /// A profile names a theme that there is not.
    #[error("play.practice in the profile: {0}")]
    Theme(#[from] UnknownTheme),
    /// An opponent could not be seated.
    #[error(transparent)]
    Opponent(#[from] StrategyError),
}
