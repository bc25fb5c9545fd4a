//! The solver for a flop, turn or river. It plays every hand on every card to come, or with
//! [`depth_limited`] only on the first street.

mod decision;
mod depth_limited;
mod inspect;
mod kernels;
mod lock;
mod pass;
mod plan;
mod program;
mod reached;
mod resume;
mod runout;
mod sample;
mod shift;
mod solver;
mod state;
mod suits;
mod tables;
mod weights;

pub(crate) use lock::is_by_frequency;
pub use plan::Plan;
pub use solver::{Ending, Goal, Progress, Solver};
pub(crate) use weights::Summary;
