//! Equilibria before the flop, over the 169 starting hands. `docs/methods.md` describes the method.

mod answer;
mod betting;
mod book;
mod ending;
mod matchups;
mod played;
mod push_fold;
mod realisation;
mod rebuild;
mod round;
mod tree;

pub use push_fold::PushFold;
pub use rebuild::{Table, rebuild};
pub(crate) use {
    answer::{Answer, Care},
    betting::Betting,
    matchups::{ByClass, Held, by_class, to_range},
    played::Played,
    round::Move,
};
