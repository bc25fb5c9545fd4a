//! Makes a profile from frames and what their labels say, with no coordinates.

mod amounts;
mod anchors;
mod buttons;
mod calibration;
mod cards;
mod detection;
mod frame;
mod prompts;
mod question;
mod sizing;
mod slots;
mod states;
mod templates;
mod tracks;
mod training_set;
mod verdict;

pub use calibration::{Calibration, MOST_FRAMES};
pub use question::{Choice, Question};
pub use training_set::{TAUGHT, TrainingSet};
pub use verdict::Verdict;
