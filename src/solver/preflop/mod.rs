//! Equilibria before the flop, over the 169 starting hands. `docs/methods.md` describes the method.

mod answer;
mod cfr;
mod chart_node;
mod charts;
mod entry;
mod history;
mod matchups;
mod push_fold;
mod realisation;
mod rebuild;
mod samples;
mod sizes;
mod strategies;
mod terminal;
mod walk;

pub use push_fold::PushFold;
pub use rebuild::{Table, rebuild};
pub(crate) use {
    answer::{Answer, Sequel},
    cfr::Work,
    history::History,
    matchups::{ByClass, by_class, to_range},
};
