//! Whole files: read as editors save them, written all or nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::StoreError;

/// `bytes` without a byte-order mark, and as UTF-8 if the mark said UTF-16. Other bytes pass unchanged.
pub fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes)
}

/// The text of a file of at most `max_bytes`, in UTF-8 or marked UTF-16.
pub fn read_text(path: &Path, max_bytes: u64) -> Result<String, StoreError> {
    let damaged = |cause: String| StoreError::Damaged {
        path: path.to_owned(),
        cause,
    };
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| decoded(file).take(max_bytes + 1).read_to_end(&mut bytes))
        .map_err(|cause| StoreError::Read {
            path: path.to_owned(),
            cause,
        })?;
    if bytes.len() as u64 > max_bytes {
        let limit = max_bytes / 1024;
        return Err(damaged(format!(
            "the file is over the limit of {limit} KiB"
        )));
    }
    String::from_utf8(bytes).map_err(|error| {
        let good = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = good.split(|&byte| byte == b'\n').count();
        damaged(format!("line {line} is not UTF-8 text; save it as UTF-8"))
    })
}

/// Replaces the file at `path`, making its folder if need be. A crash leaves the old file or the new.
pub fn write_atomic(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    replace(path, bytes).map_err(|cause| StoreError::Write {
        path: path.to_owned(),
        cause,
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // Renaming over a pipe or a device such as /dev/stdout would remove it.
    if existing.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    // A symbolic link stays, and its target gets the content.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    let folder = folder.unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Unlike a plain temporary file, this one gets the permissions of any new file.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(old) = existing {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path).map(drop).map_err(|error| error.error)
}
