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
    let damaged = |cause: String| StoreError::damaged(path, cause);
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| decoded(file).take(max_bytes + 1).read_to_end(&mut bytes))
        .map_err(StoreError::reading(path))?;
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
    write_atomic_with(path, |file| file.write_all(bytes))
}

/// As [`write_atomic`], for content that is too large to hold twice.
pub fn write_atomic_with(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<(), StoreError> {
    replace(path, write).map_err(StoreError::writing(path))
}

/// Fails as writing to `path` would, but leaves any file there as it is. It spares long work whose
/// result could not be kept.
pub fn check_writable(path: &Path) -> Result<(), StoreError> {
    // Opening a pipe would wait for its reader.
    if path.exists() && !path.is_file() && !path.is_dir() {
        return Ok(());
    }
    let mut reached = false;
    let trial = write_atomic_with(path, |_| {
        reached = true;
        Err(io::ErrorKind::Interrupted.into())
    });
    if reached { Ok(()) } else { trial }
}

fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // Renaming over a pipe or a device such as /dev/stdout would remove it.
    if existing.as_ref().is_some_and(|old| !old.is_file()) {
        return write(&mut File::create(path)?);
    }
    // A symbolic link stays, and its target gets the content.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    let folder = folder.unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Unlike a plain temporary file, this one gets the permissions of any new file.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    write(draft.as_file_mut())?;
    if let Some(old) = existing {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    // Windows refuses to replace a file while anyone has it open, if only for a moment to read it.
    let mut tries = if cfg!(windows) { 200 } else { 0 };
    while let Err(refusal) = draft.persist(&path) {
        if tries == 0 || refusal.error.kind() != io::ErrorKind::PermissionDenied {
            return Err(refusal.error);
        }
        (draft, tries) = (refusal.file, tries - 1);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    Ok(())
}

/// A name for a new file in `folder`, which sorts by time and which no other run can choose.
pub fn fresh_name(folder: &Path, extension: &str) -> String {
    let time = (std::time::SystemTime::UNIX_EPOCH.elapsed()).map_or(0, |since| since.as_secs());
    let mut names = (1..).map(|n: u32| format!("{time}-{}-{n}.{extension}", std::process::id()));
    let name = names.find(|name| !folder.join(name).exists());
    name.unwrap_or_default()
}
