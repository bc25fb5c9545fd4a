//! Files that grow by whole records, such as hands or lines of JSON.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::StoreError;
use super::pending::folder_of;
use super::private::create_private;

/// A new file that only this user can read. Each `write` is a record: a full disk leaves none of it, and
/// a later record follows the last whole one. A file that never got a record is removed.
#[derive(Debug)]
pub struct RecordFile {
    file: File,
    path: PathBuf,
    length: u64,
}

impl RecordFile {
    /// Makes the file and its folder. A file that exists is an error.
    pub fn create(path: PathBuf) -> Result<RecordFile, StoreError> {
        let file = fs::create_dir_all(folder_of(&path)).and_then(|()| create_private(&path));
        Ok(RecordFile {
            file: file.map_err(StoreError::writing(&path))?,
            path,
            length: 0,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Adds `value` as a line of JSON, and gives the bytes written.
    pub fn append_json(&mut self, value: &impl serde::Serialize) -> io::Result<u64> {
        let mut line = serde_json::to_vec(value)?;
        line.push(b'\n');
        self.write_all(&line).map(|()| line.len() as u64)
    }
}

impl Write for RecordFile {
    fn write(&mut self, record: &[u8]) -> io::Result<usize> {
        if let Err(cause) = self.file.write_all(record) {
            let _ = self.file.set_len(self.length);
            let _ = self.file.seek(SeekFrom::Start(self.length));
            return Err(StoreError::writing(&self.path)(cause).into());
        }
        self.length += record.len() as u64;
        Ok(record.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for RecordFile {
    fn drop(&mut self) {
        if self.length == 0 {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// A name for a new file in `folder`, which sorts by time and which no other run can choose.
pub fn fresh_name(folder: &Path, extension: &str) -> String {
    let time = (std::time::SystemTime::UNIX_EPOCH.elapsed()).map_or(0, |since| since.as_secs());
    let mut names = (1..).map(|n: u32| format!("{time}-{}-{n}.{extension}", std::process::id()));
    let name = names.find(|name| !folder.join(name).exists());
    name.unwrap_or_default()
}
