//! Monte Carlo: whole deals for any spot, and far sharper estimates for one hand against random ones
//! and for ranges before the flop.

mod by_ranks;
mod dealer;
mod deals;
mod deck;
mod flushes;
mod importance;
mod moments;
mod ranks;
mod seeds;
mod vs_random;

pub(super) use by_ranks::ByRanks;
pub(super) use deals::Deals;
pub(super) use vs_random::VsRandom;
