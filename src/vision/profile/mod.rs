//! How a client looks and behaves.

mod play;

pub use play::{Dialog, KeyName, PlaySettings, Shortcut};
