//! The expected value of each action against modelled ranges.
//!
//! `outlook` plays each opponent's range out to the river, and `round` and `future` value each action
//! against the answers that the models expect.

mod future;
mod outlook;
mod plan;
mod round;

pub use plan::{Plan, Planner};
