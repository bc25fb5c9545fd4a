//! What a frame is known to show: one line of a folder's `labels.jsonl`.
//!
//! A label has the keys that `railbird replay --json` prints. A key that is left out is not
//! checked, `null` expects the field to be unreadable, and an unknown key is kept but ignored.

mod file;
mod key;
mod label;

pub use file::{LABELS_FILE, Labels, LabelsError};
pub use key::Key;
pub use label::{Difference, Label};
