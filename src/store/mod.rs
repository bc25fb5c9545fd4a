//! Files: versioned ones in the user's data folder, and text as the user's own programs save it.
//!
//! A reader never sees half a file, a file from a newer release is neither read nor replaced, and a
//! damaged file is reported and kept.

mod file;
mod lines;
mod sheet;
mod versioned;

use std::io;
use std::path::PathBuf;

pub use file::{decoded, read_text, write_atomic};
pub use lines::{Lines, MAX_LINE_BYTES, Source};
pub use sheet::{Cells, Row, Sheet};
pub use versioned::{Versioned, check_version, load, parse, save};

use crate::text::path_excerpt;

/// The variable that moves the data folder.
const DATA_DIR_VARIABLE: &str = "RAILBIRD_DATA_DIR";

/// Why a file could not be read or written. Each message is one line and names the file.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// The system names no home folder.
    #[error("cannot find a data folder; set {DATA_DIR_VARIABLE} to one")]
    NoDataDir,
    /// The system refused to read.
    #[error("cannot read {}: {cause}", path_excerpt(path))]
    Read {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// The system refused to write; any earlier file is as it was.
    #[error("cannot write {}: {cause}", path_excerpt(path))]
    Write {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// The content is not what it should be.
    #[error("{}: {cause}", path_excerpt(path))]
    Damaged {
        /// The file, which is left as it is.
        path: PathBuf,
        /// What is wrong, and on which line.
        cause: String,
    },
    /// A later release wrote the file.
    #[error(
        "{} is version {found}, and this railbird reads up to version {known}; upgrade railbird",
        path_excerpt(path)
    )]
    Newer {
        /// The file, which is left as it is.
        path: PathBuf,
        /// Its version.
        found: u64,
        /// The newest version that this release knows.
        known: u32,
    },
}

/// `$RAILBIRD_DATA_DIR`, or the platform's place for a program's data. It may not exist yet.
pub fn data_dir() -> Result<PathBuf, StoreError> {
    match std::env::var_os(DATA_DIR_VARIABLE) {
        Some(folder) if !folder.is_empty() => Ok(folder.into()),
        _ => directories::ProjectDirs::from("", "", "railbird")
            .map(|folders| folders.data_dir().to_owned())
            .ok_or(StoreError::NoDataDir),
    }
}
