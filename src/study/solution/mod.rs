//! What the command and the panel share around the solver: typed sizes, the memory limit, files,
//! and a node's figures by kind of hand.

mod export;
mod file;
mod header;
#[cfg(target_os = "linux")]
mod limits;
mod memory;
mod mix;
mod setup;
mod strategy;
mod terms;

pub use export::{
    branch_name, chips, exported, model_of, money, range_of, solved_again, write_csv,
};
pub use file::{claim, open, save};
pub use memory::{bytes, memory_limit, own_memory, plan_within};
pub use mix::{Mix, by_class, by_trait};
pub use setup::{Sizing, game_of, solvable, spot_at};
pub use strategy::{claim_export, export};
pub use terms::{Amounts, Terms, percent};
