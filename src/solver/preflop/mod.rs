//! Equilibria before the flop, over the 169 starting hands. `docs/methods.md` describes the method.

mod answer;
mod cfr;
mod charts;
mod history;
mod matchups;
mod push_fold;
mod realisation;
mod rebuild;
mod sizes;
mod terminal;

pub use push_fold::PushFold;
pub use rebuild::{Table, rebuild};
pub(crate) use {
    answer::{Answer, Budget},
    history::History,
    matchups::{ByClass, by_class, to_range},
};
