//! Files: versioned ones in the user's data folder, and text as the user's own programs save it.
//!
//! A reader never sees half a file, writers take turns, a file from a newer release is neither read
//! nor replaced, and a damaged file is reported and kept.

mod error;
mod file;
mod lines;
mod lock;
mod sheet;
mod versioned;

use std::path::PathBuf;

pub use error::StoreError;
pub use file::{check_writable, decoded, fresh_name, read_text, write_atomic, write_atomic_with};
pub use lines::{Lines, MAX_LINE_BYTES, Source};
pub use lock::{Lock, update};
pub use sheet::{Cells, Row, Sheet};
pub use versioned::{Versioned, check_version, load, parse, save};

use error::DATA_DIR_VARIABLE;

/// The name of the file that labels a folder's frames.
pub const LABELS_FILE: &str = "labels.jsonl";

/// `$RAILBIRD_DATA_DIR`, or the platform's place for a program's data. It may not exist yet.
pub fn data_dir() -> Result<PathBuf, StoreError> {
    match std::env::var_os(DATA_DIR_VARIABLE) {
        Some(folder) if !folder.is_empty() => Ok(folder.into()),
        _ => directories::ProjectDirs::from("", "", "railbird")
            .map(|folders| folders.data_dir().to_owned())
            .ok_or(StoreError::NoDataDir),
    }
}
