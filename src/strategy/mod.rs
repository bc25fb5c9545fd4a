//! Players: things that watch a hand and choose an action.

mod adaptive;
pub mod arena;
mod blind;
mod exec;
mod exploit;
mod file;
mod parameters;
mod player;
mod response;
mod rules;
mod spec;
mod threshold;

pub use file::StrategyFile;
pub use parameters::Parameter;
pub use player::{Decision, Strategy};
pub use rules::grade;
pub use spec::{StrategyError, StrategySpec};
