//! Files: versioned ones in the user's data folder, and text as the user's own programs save it.
//!
//! A reader never sees half a file, writers take turns, a file from a newer release is neither read
//! nor replaced, and a damaged file is reported and kept. A command replaces only a file that it wrote.

mod author;
mod error;
mod file;
mod lines;
mod lock;
mod output;
mod pending;
mod private;
mod records;
mod sheet;
mod unfinished;
mod versioned;

pub use author::{Author, Seal, unsealed};
pub use error::StoreError;
pub use file::{decoded, json_cause, read_text};
pub use lines::{Lines, MAX_LINE_BYTES, Source};
pub use lock::Lock;
pub use output::{Output, OutputFile};
pub use pending::{write_atomic, write_private};
pub use private::{append_private, data_dir, lock_folder};
pub use records::{RecordFile, fresh_name};
pub use sheet::{Cells, Row, Sheet};
pub use unfinished::{Unfinished, delay_exit, exit};
pub use versioned::{Versioned, check_version, load, parse, save};

/// The name of the file that labels a folder's frames.
pub const LABELS_FILE: &str = "labels.jsonl";
