//! The stats screen: a player's results and style, as `railbird stats` gives them.

mod report;
mod screen;

pub use screen::StatsScreen;
