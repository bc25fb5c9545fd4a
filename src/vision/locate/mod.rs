//! Finding the table: one anchor anywhere at any scale, then the others for the window's size.

mod anchor;
mod coarse;
mod fit;
pub mod placement;
pub mod projection;
mod registration;
mod search;
mod tint;

pub use anchor::{AnchorTemplate, Anchors};
pub use registration::NotFound;
pub use search::locate;
