//! Files that exist only while work is under way, and must not outlast an interrupted process.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};

static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
/// Held for reading by each group of writes that an exit must wait for.
static GROUPS: RwLock<()> = RwLock::new(());

fn paths() -> MutexGuard<'static, Vec<PathBuf>> {
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// While this lives, [`exit`] removes a file or folder. At any other end, that is for its owner to do.
#[derive(Debug)]
pub struct Unfinished(PathBuf);

impl Unfinished {
    /// Calls `make` to make `path`, at a moment when the process cannot exit.
    pub fn make<T, E>(
        path: &Path,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<(T, Unfinished), E> {
        let mut paths = paths();
        let made = make()?;
        paths.push(path.to_owned());
        Ok((made, Unfinished(path.to_owned())))
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        let mut paths = paths();
        if let Some(at) = paths.iter().position(|path| *path == self.0) {
            paths.swap_remove(at);
        }
    }
}

/// Makes [`exit`] wait until the result is dropped, for files that are of use only together.
#[must_use]
pub fn delay_exit() -> impl Sized {
    GROUPS.read().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the process, without the files that any of its threads has left [`Unfinished`].
pub fn exit(status: i32) -> ! {
    let _no_groups = GROUPS.write();
    let paths = paths();
    for path in paths.iter() {
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
    }
    std::process::exit(status)
}
