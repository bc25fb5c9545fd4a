//! Deals hands for a person to play, grades each decision, and saves the hands as histories.

mod drill;
mod table;

pub use drill::Drill;
pub use table::{Exercise, FOLDER, Prompt, Trainer};
