//! The folders and files that are the user's alone.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::StoreError;
use super::error::DATA_DIR_VARIABLE;

/// `$RAILBIRD_DATA_DIR`, or the platform's place for a program's data, closed to other users.
pub fn data_dir() -> Result<PathBuf, StoreError> {
    let chosen = std::env::var_os(DATA_DIR_VARIABLE).filter(|folder| !folder.is_empty());
    let folder = match &chosen {
        Some(folder) => PathBuf::from(folder),
        None => directories::ProjectDirs::from("", "", "railbird")
            .map(|folders| folders.data_dir().to_owned())
            .ok_or(StoreError::NoDataDir)?,
    };
    // A folder that cannot be changed can still be read, and whatever writes to it reports the cause.
    #[cfg(unix)]
    let _ = unix::close_data_folder(&folder, chosen.is_some());
    Ok(folder)
}

/// A folder for lock files in which no other user can put, hold or remove one. It does not follow
/// `$RAILBIRD_DATA_DIR`, which two processes may have set differently.
pub fn lock_folder() -> io::Result<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "railbird");
    let folders =
        folders.ok_or_else(|| io::Error::other("there is no home folder for its lock"))?;
    let folder = folders.cache_dir().join("locks");
    fs::create_dir_all(&folder)?;
    #[cfg(unix)]
    unix::close(&folder)?;
    Ok(folder)
}

/// Whether it is sure that only this user can make files in `folder`.
pub(super) fn is_own_folder(_folder: &Path) -> io::Result<bool> {
    #[cfg(unix)]
    return unix::is_own(_folder);
    #[cfg(not(unix))]
    Ok(false)
}

/// Makes a new file that only this user can read, to be appended to.
pub(super) fn create_private(path: &Path) -> io::Result<File> {
    private().write(true).create_new(true).open(path)
}

/// Opens a file to add to, which is the user's alone if it is new.
pub fn append_private(path: &Path) -> io::Result<File> {
    private().append(true).create(true).open(path)
}

fn private() -> fs::OpenOptions {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// On Windows the data folder is in the user's profile, which is closed to others already.
#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::io;
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::path::Path;

    /// All that railbird keeps in the data folder.
    const FOLDERS: [&str; 9] = [
        "grades",
        "journals",
        "profiles",
        "progress",
        "reports",
        "saved",
        "solutions",
        "trainer",
        "unreadable",
    ];
    const STICKY: u32 = 0o1000;

    /// A folder that the user has chosen may serve others too, as `/tmp` or a home folder does. Its own
    /// permissions then stay, and the folders that railbird uses in it are closed instead.
    pub fn close_data_folder(folder: &Path, is_chosen: bool) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let mode = fs::metadata(folder)?.permissions().mode();
        if mode & 0o077 == 0 {
            return Ok(());
        }
        let is_foreign = |entry: fs::DirEntry| !FOLDERS.iter().any(|own| entry.file_name() == *own);
        let is_shared =
            is_chosen && (mode & STICKY != 0 || fs::read_dir(folder)?.flatten().any(is_foreign));
        if !is_shared && close(folder).is_ok() {
            return Ok(());
        }
        let closed = FOLDERS.map(|own| close(&folder.join(own)));
        closed.into_iter().collect()
    }

    pub fn is_own(folder: &Path) -> io::Result<bool> {
        let folder = fs::metadata(folder)?;
        // SAFETY: the call takes no argument, and cannot fail.
        Ok(folder.mode() & 0o022 == 0 && folder.uid() == unsafe { libc::geteuid() })
    }

    pub fn close(folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let mode = fs::metadata(folder)?.permissions().mode();
        fs::set_permissions(folder, Permissions::from_mode(mode & !0o077))
    }
}
