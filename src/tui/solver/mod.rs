//! The solver's screen: a form for the tree, and then a walk through the solution while it sharpens.

mod keys;
mod mixes;
mod panes;
mod screen;
mod setup;
mod view;
mod walk;
mod worker;

pub use screen::SolverScreen;
