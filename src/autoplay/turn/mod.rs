//! The state machine. `state` takes a turn through its steps, and checks each click.

mod command;
mod machine;
mod plan;
mod seating;
mod settings;
mod sizer;
mod slider;
mod state;

pub use command::{Command, Question};
pub use machine::Machine;
pub use settings::{Mode, Settings};
pub use slider::SliderSearch;
