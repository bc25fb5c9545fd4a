//! Enumeration: by classes of boards and kinds of hands for any spot, or by a sweep heads-up.

mod classes;
mod counts;
mod kinds;
mod lineups;
mod sweep;

pub(super) use classes::Classes;
pub(super) use counts::Tallies;
pub(super) use kinds::Kind;
pub(super) use lineups::{Lineup, Lineups, Seating};
pub(super) use sweep::{HeadsUp, Sweep};
