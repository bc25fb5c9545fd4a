//! The reasons behind an equity: made hands and draws, next cards and outs, the equity of each
//! combo, and what each action is worth.
//!
//! A [`Spot`] is what a person typed. [`Spot::check`] turns it into a [`Deal`], and a [`Study`]
//! of one player in that deal gives the figures.

mod actions;
mod amount;
mod budget;
mod deal;
mod holding;
mod makeup;
mod next_card;
mod saved;
mod spelling;
mod spot;
mod strength;
mod study;

pub use actions::{Choice, Choices, Stakes};
pub use amount::Amount;
pub use deal::Deal;
pub use holding::{Draw, Holding, Made, Trait};
pub use makeup::{Makeup, Share};
pub use next_card::{NextCard, NextCards};
pub use saved::{Entry, Kind, Saved, Shelf, ShelfError};
pub use spot::{Checked, Field, Player, Remark, Spot};
pub use strength::{Distribution, Ranked, Strengths};
pub use study::{Study, StudyError};
