//! `railbird solve` and `railbird flops`.

mod args;
mod boards;
pub mod flops;
mod played;
mod run;
mod show;

pub use run::{Args, run};
