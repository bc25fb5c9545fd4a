//! Writing a file all or nothing.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::private::create_private;
use super::{StoreError, Unfinished};

/// As many symbolic links as Linux follows in one path.
const MOST_LINKS: usize = 40;

/// The next content of a file, hidden beside it until it is whole. If dropped, it is removed.
#[derive(Debug)]
pub(super) struct PendingFile {
    file: NamedTempFile<(File, Unfinished)>,
    target: PathBuf,
}

/// Where the symbolic links at `path` lead, even if no file is there yet.
pub(super) fn target_of(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), follow);
    chain.take(MOST_LINKS).last().unwrap_or_default()
}

pub(super) fn folder_of(path: &Path) -> &Path {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    folder.unwrap_or(Path::new("."))
}

impl PendingFile {
    /// Makes the folder of `path` if need be. A symbolic link stays, and its target gets the content.
    pub fn begin(path: &Path) -> io::Result<PendingFile> {
        // Unlike a plain temporary file, this one gets the permissions of any new file.
        PendingFile::made_by(path, |path| File::create_new(path))
    }

    fn made_by(path: &Path, create: fn(&Path) -> io::Result<File>) -> io::Result<PendingFile> {
        let target = target_of(path);
        let folder = folder_of(&target);
        fs::create_dir_all(folder)?;
        let make = |path: &Path| Unfinished::make(path, || create(path));
        let file = tempfile::Builder::new().make_in(folder, make)?;
        let pending = PendingFile { file, target };
        if let Ok(old) = fs::metadata(path) {
            pending.file().set_permissions(old.permissions())?;
        }
        Ok(pending)
    }

    pub fn file(&self) -> &File {
        &self.file.as_file().0
    }

    fn holding(self, bytes: &[u8]) -> io::Result<PendingFile> {
        self.file().write_all(bytes).map(|()| self)
    }

    /// Puts the content in place, once it is on the disk.
    pub fn commit(self) -> io::Result<()> {
        self.file().sync_all()?;
        self.rename()
    }

    fn rename(self) -> io::Result<()> {
        // Windows refuses to replace a file while anyone has it open, if only for a moment to read it.
        let (mut file, mut tries) = (self.file, if cfg!(windows) { 200 } else { 0 });
        while let Err(refusal) = file.persist(&self.target) {
            if tries == 0 || refusal.error.kind() != io::ErrorKind::PermissionDenied {
                return Err(refusal.error);
            }
            (file, tries) = (refusal.file, tries - 1);
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        Ok(())
    }
}

/// Replaces the file at `path`, making its folder if need be. A crash leaves the old file or the new.
/// A file that the user names is written through an [`Output`](super::Output) instead.
pub fn write_atomic(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    let written = PendingFile::begin(path).and_then(|it| it.holding(bytes)?.commit());
    written.map_err(StoreError::writing(path))
}

/// Writes a new file that only this user can read, whole or not at all, without waiting for the disk.
pub fn write_private(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    let pending = PendingFile::made_by(path, create_private);
    (pending.and_then(|it| it.holding(bytes)?.rename())).map_err(StoreError::writing(path))
}
