//! `railbird solve`.

mod args;
mod run;
mod show;

pub use run::{Args, run};
