//! The reasons behind an equity: made hands and draws, next cards and outs, the equity of each
//! combo, and what each action is worth.
//!
//! A [`Spot`] is what a person typed. [`Spot::check`] turns it into a [`Deal`], and a [`Study`]
//! of one player in that deal gives the figures.

mod actions;
mod budget;
mod deal;
mod makeup;
mod named;
mod next_card;
mod player;
pub mod review;
mod saved;
pub mod solution;
mod spelling;
mod spot;
mod strength;
pub mod trainer;

pub use actions::{Choice, Choices};
pub use deal::Deal;
pub use makeup::{Makeup, Share};
pub use named::{NameError, Named, assume_range, parse_range};
pub use next_card::{NextCard, NextCards};
pub use player::{Study, StudyError};
pub use saved::{Entry, Kind, Library, LibraryError, Saved};
pub use spot::{Checked, Field, Player, Remark, Spot, Stakes, Turn};
pub use strength::{Distribution, Ranked, Strengths};
