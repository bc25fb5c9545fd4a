//! The one adviser: what equilibrium play does in a [`Spot`](crate::game::Spot), and what each action is worth.
//!
//! `preflop` and `postflop` answer from the solvers. Where they cannot, `estimate` asks the `planner`
//! with sound ranges.

mod advice;
mod advise;
mod budget;
mod chart;
mod estimate;
mod habits;
pub mod planner;
mod postflop;
mod preflop;
mod prizes;
mod reason;
mod request;

pub use advice::{ActionValue, Advice, Basis};
pub use advise::Adviser;
pub use budget::{Budget, Effort};
pub use chart::{Chart, ChartAction};
pub use estimate::Margins;
pub use habits::Reads;
pub use reason::equity;
