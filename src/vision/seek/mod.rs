//! Reads a table whose parts move, by seeking each near where calibration saw it.

pub mod amounts;
pub mod buttons;
pub mod cards;
pub mod classifier;
pub mod colours;
pub mod overview;
mod parts;
pub mod shape;
pub mod table;

pub use parts::{Cache, Seeker};
