//! Hands and actions, from readings taken now and then.

mod blinds;
pub(super) mod debounce;
pub mod fields;
mod game;
mod hand_boundary;
pub mod key;
mod report;
mod stack;

pub use game::GameTracker;
pub use hand_boundary::Relation;
pub use report::{ActionTaken, Phase, Report};
