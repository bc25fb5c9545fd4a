//! The trainer screen: a seat at a table, with each decision graded at once.

mod screen;
mod sitting;
mod view;

pub use screen::TrainerScreen;
