//! Players: things that watch a hand and choose an action.

mod adaptive;
mod advice;
mod adviser;
pub mod arena;
mod blind;
mod chart;
mod evidence;
mod exec;
mod exploit;
mod file;
mod parameters;
mod player;
mod rules;
mod scenario;
mod spec;
mod table;
mod threshold;

pub use advice::{ActionValue, Advice, Assumptions, Basis};
pub use chart::{Chart, ChartAction};
pub use file::StrategyFile;
pub use parameters::Parameter;
pub use player::{Decision, Effort, OpponentStats, Strategy, Thinking};
pub use scenario::{Scenario, ScenarioError};
pub use spec::{StrategyError, StrategySpec};
