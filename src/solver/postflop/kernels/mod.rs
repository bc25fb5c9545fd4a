//! The vector code of a pass over one batch on one board: forward, the ends of the hand, and back.
//!
//! Decisions have a lane for each hand. Payoffs have a lane for each payoff, since a hand's depends
//! on the hands before it. The rounds that pass from one street to the next have a lane each too,
//! so that putting hands in a new board's order moves whole vectors. Transposes join these up.
//!
//! A linear game is settled by `showdown`, and any other by `sweep` and `products`. Those let two
//! opponents hold the same card. `three_way` and `deals` do not, and take far longer.

mod backward;
mod deals;
mod decisions;
mod forward;
mod products;
mod regret;
mod rows;
mod showdown;
mod sweep;
mod three_way;
mod visit;

pub(super) use backward::backward;
pub(super) use deals::count_deals;
pub(super) use decisions::{merge_block, split_block};
pub(super) use forward::forward;
pub(super) use products::{Layout, products};
pub(super) use rows::{Ahead, add, add_into, block_of, clear, each_lane, reserve};
pub(super) use sweep::{CardSums, sweep};
pub(super) use three_way::three_way;
pub(super) use visit::{Mode, Pass, Scratch, Visit};
