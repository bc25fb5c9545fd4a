//! Deals spots for a person to play, grades each decision, and keeps the hands and the progress.

mod dealer;
mod drill;
mod mistakes;
mod own;
mod progress;
mod solved;
mod table;

pub use drill::{Drill, Exercise, Pot};
pub use progress::Sitting;
pub use table::{FOLDER, Prompt, Trainer};
