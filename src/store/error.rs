//! Why a file could not be read or written.

use std::io;
use std::path::{Path, PathBuf};

use crate::text::path_excerpt;

pub(super) const DATA_DIR_VARIABLE: &str = "RAILBIRD_DATA_DIR";

/// Why a file could not be read or written. Each message is one line and names the file.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("cannot find a data folder; set {DATA_DIR_VARIABLE} to one")]
    NoDataDir,
    #[error("cannot read {}: {cause}", path_excerpt(path))]
    Read { path: PathBuf, cause: io::Error },
    /// Any earlier file is as it was.
    #[error("cannot write {}: {cause}", path_excerpt(path))]
    Write { path: PathBuf, cause: io::Error },
    #[error("{} {reason}; choose another name, or add --force", path_excerpt(path))]
    Protected { path: PathBuf, reason: String },
    #[error(
        "another railbird is writing {}; let it finish, or stop it",
        path_excerpt(path)
    )]
    Busy { path: PathBuf },
    #[error("{}: {cause}", path_excerpt(path))]
    Damaged { path: PathBuf, cause: String },
    #[error(
        "{} is version {found}, and this railbird reads up to version {known}; upgrade railbird",
        path_excerpt(path)
    )]
    Newer {
        path: PathBuf,
        found: u64,
        known: u32,
    },
}

impl StoreError {
    pub fn reading(path: &Path) -> impl Fn(io::Error) -> StoreError + Copy {
        move |cause| StoreError::Read {
            path: path.to_owned(),
            cause,
        }
    }

    pub fn writing(path: &Path) -> impl Fn(io::Error) -> StoreError + Copy {
        move |cause| StoreError::Write {
            path: path.to_owned(),
            cause,
        }
    }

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
