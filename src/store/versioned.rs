//! TOML files that begin with `version = N`.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::{Lock, StoreError, read_text, write_atomic};
use crate::text::printable;

const MAX_BYTES: u64 = 16 << 20;

/// The content of a stored file. The `version` key is written and checked here, so the type has no field for it.
pub trait Versioned: Serialize + DeserializeOwned {
    /// The version written, and the newest read. The first is 1.
    const VERSION: u32;
}

/// Refuses a file of any format whose version is beyond `known`.
pub fn check_version(path: &Path, found: u64, known: u32) -> Result<(), StoreError> {
    if found <= u64::from(known) {
        return Ok(());
    }
    let path = path.to_owned();
    Err(StoreError::Newer { path, found, known })
}

/// Reads `text`, which came from `path`. The version is checked before any other key.
pub fn parse<T: Versioned>(text: &str, path: &Path) -> Result<T, StoreError> {
    let damaged = |cause: String| StoreError::damaged(path, cause);
    let located = |error: toml::de::Error| {
        // The message may repeat a value of any length.
        let message: String = printable(error.message()).chars().take(240).collect();
        damaged(match error.span().and_then(|span| text.get(..span.start)) {
            Some(before) => format!("line {}: {message}", before.split('\n').count()),
            None => message,
        })
    };
    let mut table = DeTable::parse(text).map_err(located)?;
    let version = match table.get_mut().remove("version").map(|v| v.into_inner()) {
        Some(DeValue::Integer(number)) => u64::from_str_radix(number.as_str(), number.radix()).ok(),
        _ => None,
    };
    let version = version
        .filter(|&version| version > 0)
        .ok_or_else(|| damaged(format!("it needs a first line `version = {}`", T::VERSION)))?;
    check_version(path, version, T::VERSION)?;
    T::deserialize(Deserializer::from(table)).map_err(located)
}

/// Reads the file at `path`; `None` if there is none.
pub fn load<T: Versioned>(path: &Path) -> Result<Option<T>, StoreError> {
    match read_text(path, MAX_BYTES) {
        Err(StoreError::Read { cause, .. }) if cause.kind() == ErrorKind::NotFound => Ok(None),
        text => parse(&text?, path).map(Some),
    }
}

/// Writes `value` to the locked file. A damaged one is first copied to `NAME.damaged`, and that
/// path is returned to be reported. A newer or unreadable file is an error, and stays.
pub fn save<T: Versioned>(lock: &Lock, value: &T) -> Result<Option<PathBuf>, StoreError> {
    let path = lock.path();
    let unwritable = StoreError::writing(path);
    let body = toml::to_string(value).map_err(|error| unwritable(io::Error::other(error)))?;
    let kept = match path.is_file().then(|| load::<T>(path)) {
        None | Some(Ok(_)) => None,
        Some(Err(StoreError::Damaged { .. })) => Some(keep_copy(path).map_err(unwritable)?),
        Some(Err(error)) => return Err(error),
    };
    let text = format!("version = {}\n\n{body}", T::VERSION);
    write_atomic(path, text.as_bytes())?;
    Ok(kept)
}

fn keep_copy(path: &Path) -> io::Result<PathBuf> {
    let mut copy = path.with_added_extension("damaged");
    let mut number = 1;
    while copy.exists() {
        number += 1;
        copy = path.with_added_extension(format!("damaged-{number}"));
    }
    fs::copy(path, &copy).map(|_| copy)
}
