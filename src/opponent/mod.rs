//! The model of an opponent, which decides nothing.
//!
//! `observed` puts a hand's actions in the model's terms. Each seat's `model` says how likely each of the
//! `tiers` of hands was to take them, from which `inference` works out ranges and learns tendencies.
//! `evidence` measures how far a player is from the equilibrium.

mod belief;
mod evidence;
mod inference;
mod model;
mod observed;
mod priors;
pub mod tiers;

pub use belief::Learning;
pub use evidence::Evidence;
pub use inference::Opponents;
pub use model::{ActionHistory, Choice, Facing, Model, OpponentStats, SIZE_BOUNDS};
