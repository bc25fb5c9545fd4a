//! The panel, and the analysis that it shows.

mod analysis;
mod analyze;
mod calculator;
mod driver;
mod editor;
mod histories;
mod saved;
mod screens;
mod solver;
#[cfg(unix)]
mod terminal;
mod trainer;
#[path = "../practice/truth.rs"]
mod truth;
