//! The review screen: a list of hands with what their decisions cost, and one hand step by step.

mod hand;
mod list;
mod screen;

pub use screen::ReviewScreen;
