//! Makes a profile from frames and what their labels say, with no coordinates.

mod amounts;
mod anchors;
mod buttons;
mod cards;
mod course;
mod frame;
mod lesson;
mod prompts;
mod question;
mod sizing;
mod slots;
mod states;
mod survey;
mod templates;
mod tracks;
mod verdict;

pub use course::{Course, MOST_FRAMES};
pub use lesson::{Lesson, TAUGHT};
pub use question::{Choice, Question};
pub use verdict::Verdict;
