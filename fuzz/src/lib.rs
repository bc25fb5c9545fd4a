//! What the fuzz targets share.

use std::fmt::Display;
use std::path::PathBuf;
use std::{env, fs};

/// An error must be one short line that a terminal can show safely, whatever the input was.
pub fn check_message(error: impl Display) {
    let message = error.to_string();
    assert!(!message.chars().any(char::is_control), "{message:?}");
    assert!((1..=600).contains(&message.chars().count()), "{message:?}");
}

/// Writes `bytes` to a file called `name` in a folder of this process's own, for parsers that take a path.
pub fn as_file(name: &str, bytes: &[u8]) -> PathBuf {
    let folder = env::temp_dir().join(format!("railbird-fuzz-{}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    let path = folder.join(name);
    fs::write(&path, bytes).unwrap();
    path
}
