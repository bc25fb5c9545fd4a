//! A profile and an image in; a [`Reading`] out.

mod geometry;
pub mod labels;
pub mod profile;
mod reading;

pub use geometry::{Point, Rect};
pub use reading::{Control, ControlKind, Field, Reading, SeatReading};
