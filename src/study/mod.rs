//! The reasons behind an equity: made hands and draws, next cards and outs, the equity of each
//! combo, and the value of each action.
//!
//! A [`TypedSpot`] is what a person typed. [`TypedSpot::check`] turns it into a [`Deal`], and a [`Study`]
//! of one player in that deal gives the figures.

pub mod boards;
mod budget;
mod deal;
mod makeup;
mod named;
mod next_card;
mod odds;
mod player;
pub mod review;
mod saved;
pub mod solution;
mod spelling;
mod starting_hands;
mod strength;
pub mod trainer;
mod typed;

pub use budget::{parse_precision, parse_trials};
pub use deal::Deal;
pub use makeup::{Makeup, Share};
pub use named::{Named, assume_range, parse_range};
pub use next_card::{NextCard, NextCards};
pub use odds::Odds;
pub use player::{Study, StudyError};
pub use saved::{Entry, Kind, Library, Saved};
pub use spelling::{relative, rounded};
pub use starting_hands::{StartingHand, starting_hands};
pub use strength::{Distribution, Ranked, Strengths};
pub use typed::{Checked, Field, Player, Remark, Stakes, Turn, TypedSpot};
