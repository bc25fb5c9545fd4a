//! The state machine. `state` tells the story of a turn, and judges each click.

mod command;
mod dial;
mod machine;
mod plan;
mod seating;
mod settings;
mod slider;
mod state;

pub use command::{Command, Question};
pub use machine::Machine;
pub use settings::{Mode, Settings};
