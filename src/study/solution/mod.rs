//! What the command and the panel share around the solver: its set-up, the memory limit, files, locks,
//! and a node's figures by kind of hand.

mod export;
mod file;
mod header;
#[cfg(target_os = "linux")]
mod limits;
mod locked;
mod memory;
mod mix;
mod setup;
mod start;
mod strategy;
mod terms;

pub use export::{
    add_json, branch_name, chips, ev_unit, model_of, money, names, range_of, rounded, solved_again,
    write_csv,
};
pub use file::{check, claim, open, save};
pub use header::fingerprint;
pub use locked::{Gains, Locked};
pub use memory::{
    bytes, limit_after, memory_limit, own_memory, plan_under, plan_within, threads_or_cores,
};
pub use mix::{Mix, by_class, by_trait};
pub use setup::{Setup, Sizing, deal_of, solvable, spot_at};
pub use start::Start;
pub(super) use start::line_from;
pub use strategy::{claim_export, export};
pub use terms::{Amounts, Terms, percent};
