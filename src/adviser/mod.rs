//! The one adviser: what equilibrium play does in a [`Spot`](crate::game::Spot), and what each action is worth.
//!
//! `preflop` and `postflop` put the hand to the solvers, for as long as `budget` allows.

mod advice;
mod advise;
mod basis;
mod budget;
mod chart;
mod habits;
mod postflop;
mod preflop;
mod reason;
mod request;
mod street;

pub use advice::{ActionValue, Advice, ComboPlay};
pub use advise::{Adviser, ranges};
pub use basis::Basis;
pub use budget::{Budget, Effort};
pub use chart::{Chart, ChartAction};
pub use habits::Reads;
pub use reason::equity;
