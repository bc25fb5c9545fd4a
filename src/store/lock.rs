//! One writer at a time for a file that is read, changed and written back.

use std::fs::{self, File, TryLockError};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use super::pending::{folder_of, target_of};
use super::private::{is_own_folder, lock_folder};
use super::{StoreError, Unfinished};

/// How long a writer waits for another. A change takes milliseconds, so a longer wait means that
/// the other has been suspended.
const PATIENCE: Duration = Duration::from_secs(30);
const RETRY: Duration = Duration::from_millis(2);

/// The sole right to change a file, among all threads and processes, until it is dropped or the
/// process ends. Readers need none, since they never see half a file.
///
/// A write replaces the file, so what is locked is a marker.
#[derive(Debug)]
pub struct Lock {
    path: PathBuf,
    marker: PathBuf,
    _held: (File, Unfinished),
}

impl Lock {
    /// Locks the file at `path`, which need not exist, waiting up to 30 seconds for another writer.
    pub fn wait(path: &Path) -> Result<Lock, StoreError> {
        let started = Instant::now();
        loop {
            match Lock::take(path) {
                Err(StoreError::Busy { .. }) if started.elapsed() < PATIENCE => {
                    thread::sleep(RETRY);
                }
                taken => return taken,
            }
        }
    }

    /// Locks the file at `path`, or fails at once if another writer has it.
    pub fn take(path: &Path) -> Result<Lock, StoreError> {
        let marker = marker_of(path).map_err(StoreError::writing(path))?;
        let path = path.to_owned();
        match Unfinished::make(&marker, || hold(&marker)) {
            Ok(_held) => Ok(Lock {
                path,
                marker,
                _held,
            }),
            Err(TryLockError::WouldBlock) => Err(StoreError::Busy { path }),
            Err(TryLockError::Error(cause)) => Err(StoreError::Write { path, cause }),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// A hidden `.NAME.lock` beside the file. Where another user could put a link or a lock of their own under
/// that name, it is in the user's own folder of locks instead.
fn marker_of(path: &Path) -> io::Result<PathBuf> {
    // A symbolic link and its target share one lock.
    let target = target_of(path);
    fs::create_dir_all(folder_of(&target))?;
    let folder = folder_of(&target).canonicalize()?;
    let name = target.file_name().unwrap_or_default().display();
    if is_own_folder(&folder)? {
        return Ok(folder.join(format!(".{name}.lock")));
    }
    let place = crc32fast::hash(folder.as_os_str().as_encoded_bytes());
    Ok(lock_folder()?.join(format!("{place:08x}-{name}")))
}

fn hold(marker: &Path) -> Result<File, TryLockError> {
    loop {
        let file = File::create(marker).map_err(TryLockError::Error)?;
        file.try_lock()?;
        // The last holder may have removed the marker between the opening and the locking.
        #[cfg(unix)]
        if file.metadata().map_err(TryLockError::Error)?.nlink() == 0 {
            continue;
        }
        return Ok(file);
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Only on Unix can the next writer tell that its marker has been removed.
        if cfg!(unix) {
            let _ = fs::remove_file(&self.marker);
        }
    }
}
