//! The one place where what is on a table becomes a [`Hand`](super::Hand).
//!
//! A [`Tracker`] follows a hand through snapshots, and `showdown` ends it. Where it has lost the thread, or there is only one
//! look at the table, `likely` supplies the likeliest line. A [`BareSpot`] is such a look, as a person
//! describes it.

mod bare;
mod likely;
mod showdown;
mod tracker;
mod turn;

pub use bare::{BareSpot, BareSpotError};
pub use tracker::Tracker;
pub use turn::HeroTurn;
