//! Why a file could not be read or written.

use std::io;
use std::path::{Path, PathBuf};

use crate::text::path_excerpt;

/// The variable that moves the data folder.
pub(super) const DATA_DIR_VARIABLE: &str = "RAILBIRD_DATA_DIR";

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
    /// The file is not the command's to replace.
    #[error("{} {reason}; choose another name, or add --force", path_excerpt(path))]
    Protected {
        /// The file, which is left as it is.
        path: PathBuf,
        /// Why not, as in `is read-only`.
        reason: String,
    },
    /// Another writer has the file's lock.
    #[error(
        "another railbird is writing {}; let it finish, or stop it",
        path_excerpt(path)
    )]
    Busy {
        /// The file.
        path: PathBuf,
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

impl StoreError {
    /// Makes the system's reason for not reading `path` into an error.
    pub fn reading(path: &Path) -> impl Fn(io::Error) -> StoreError + Copy {
        move |cause| StoreError::Read {
            path: path.to_owned(),
            cause,
        }
    }

    /// Makes the system's reason for not writing `path` into an error.
    pub fn writing(path: &Path) -> impl Fn(io::Error) -> StoreError + Copy {
        move |cause| StoreError::Write {
            path: path.to_owned(),
            cause,
        }
    }

    /// The file at `path` has this wrong with it.
    pub fn damaged(path: &Path, cause: impl ToString) -> StoreError {
        let (path, cause) = (path.to_owned(), cause.to_string());
        StoreError::Damaged { path, cause }
    }
}

/// Keeps the system's kind of error, beside the message that names the file.
impl From<StoreError> for io::Error {
    fn from(error: StoreError) -> io::Error {
        match &error {
            StoreError::Read { cause, .. } | StoreError::Write { cause, .. } => {
                io::Error::new(cause.kind(), error)
            }
            _ => io::Error::other(error),
        }
    }
}
