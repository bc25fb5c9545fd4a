//! Forms: a few typed fields, each chosen from its options or typed in.

#[macro_use]
mod field;
mod dialog;
mod launcher;
mod path;

pub use dialog::Form;
pub use field::{AnyField, Field, Fields};
pub use launcher::Launcher;
