//! Saved frames through the same vision and state machine as live ones, compared with their labels.

mod case;
mod check;
mod decisions;
mod frames;

pub use case::Labeller;
pub use check::{Checked, Frame, Tally};
pub use decisions::{Decisions, Turn};
pub use frames::{FrameSet, FramesError};
