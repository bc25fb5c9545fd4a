//! Hands and actions, from readings taken now and then.

mod blinds;
pub(super) mod debounce;
pub mod fields;
mod hand_boundary;
mod hands;
pub mod key;
mod report;
mod stack;

pub use hand_boundary::Relation;
pub use hands::Hands;
pub use report::{ActionTaken, Phase, Report};
