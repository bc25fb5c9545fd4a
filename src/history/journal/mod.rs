//! The journal: a run's events, one JSON object a line.

mod events;
mod read;

pub use events::{
    Decided, Entry, HandResult, JournalLine, Start, Stopped, Summary, VERSION, table_name,
};
pub(super) use read::read;

/// The folder, within the data folder, that holds the journals and the hands beside them.
pub const FOLDER: &str = "journals";

/// The index of a recording, which is JSON lines too but no journal.
pub const RECORDING_INDEX: &str = "recording.jsonl";
