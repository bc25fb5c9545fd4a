//! The panel, and the analysis that it shows.

mod analysis;
mod analyze;
mod calculator;
mod driver;
mod editor;
mod saved;
mod screens;
#[cfg(unix)]
mod terminal;
