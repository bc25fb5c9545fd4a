//! The solver for two players that plays every hand on every card to come.

mod inspect;
mod kernels;
mod lock;
mod pass;
mod plan;
mod program;
mod runout;
mod solver;
mod state;
mod suits;
mod tables;
mod weights;

pub use plan::Plan;
pub use solver::{Ending, Goal, Progress, Solver};
pub(crate) use weights::Summary;
