//! The vector code of a pass over one batch on one board: forward, the showdowns, and back.
//!
//! Decisions have a lane for each hand. Payoffs have a lane for each payoff, since a hand's depends
//! on the hands before it. The rounds that pass from one street to the next have a lane each too,
//! so that putting hands in a new board's order moves whole vectors. Transposes join these up.

mod backward;
mod forward;
mod regret;
mod rows;
mod showdown;
mod visit;

pub(super) use backward::Backward;
pub(super) use forward::Forward;
pub(super) use visit::{Mode, Scratch, Visit};
