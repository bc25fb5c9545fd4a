//! Finds the histories and logs in a folder, in order, in memory that does not grow with their number.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::autoplay::recording;
use crate::vision::labels::LABELS_FILE;

const EXTENSIONS: [&str; 3] = ["phh", "phhs", "jsonl"];
/// The other files of JSON lines that railbird writes.
const NOT_LOGS: [&str; 2] = [recording::INDEX, LABELS_FILE];
/// A folder with more entries than this is listed again for each such batch of names.
const BATCH: usize = if cfg!(test) { 3 } else { 16_384 };

/// A name that sorts `hand-9` before `hand-10`, as winnings are graphed in the order of the files.
#[derive(Debug, PartialEq, Eq)]
struct Name(OsString);

impl Ord for Name {
    fn cmp(&self, other: &Name) -> Ordering {
        let (a, b) = (self.0.as_encoded_bytes(), other.0.as_encoded_bytes());
        let shared = a.iter().zip(b).take_while(|(x, y)| x == y).count();
        let digits = |name: &[u8]| {
            let rest = name[shared..].iter();
            rest.take_while(|byte| byte.is_ascii_digit()).count()
        };
        let (run_a, run_b) = (digits(a), digits(b));
        let in_number = a[..shared].last().is_some_and(u8::is_ascii_digit);
        if in_number || (run_a > 0 && run_b > 0) {
            run_a.cmp(&run_b).then_with(|| a.cmp(b))
        } else {
            a.cmp(b)
        }
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Name) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A folder being walked.
#[derive(Debug)]
struct Folder {
    path: PathBuf,
    /// Its path without links, to notice a link that leads back up.
    real: PathBuf,
    /// The names still to visit in this batch, last first.
    batch: Vec<Name>,
    /// Where the next batch starts, if there may be one.
    resume_after: Option<Name>,
}

impl Folder {
    fn list(&mut self) -> io::Result<()> {
        let after = self.resume_after.take();
        let mut first = BinaryHeap::from(std::mem::take(&mut self.batch));
        for entry in fs::read_dir(&self.path)? {
            let name = Name(entry?.file_name());
            if after.as_ref().is_some_and(|after| name <= *after) {
                continue;
            }
            if first.len() < BATCH {
                first.push(name);
            } else if let Some(mut last) = first.peek_mut().filter(|last| name < **last) {
                *last = name;
            }
        }
        let last = first.peek().filter(|_| first.len() == BATCH);
        self.resume_after = last.map(|last| Name(last.0.clone()));
        self.batch = first.into_vec();
        self.batch.sort_unstable_by(|a, b| b.cmp(a));
        Ok(())
    }
}

/// The `.phh`, `.phhs` and `.jsonl` files in a folder and below, hidden ones aside.
#[derive(Debug)]
pub struct Files {
    open: Vec<Folder>,
}

impl Files {
    /// Starts at `folder`.
    pub fn under(folder: &Path) -> io::Result<Files> {
        let mut files = Files { open: Vec::new() };
        files.enter(folder)?;
        Ok(files)
    }

    fn enter(&mut self, path: &Path) -> io::Result<()> {
        let mut folder = Folder {
            path: path.to_owned(),
            real: fs::canonicalize(path)?,
            batch: Vec::new(),
            resume_after: None,
        };
        if self.open.iter().all(|above| above.real != folder.real) {
            folder.list()?;
            self.open.push(folder);
        }
        Ok(())
    }
}

impl Iterator for Files {
    /// A file, or a folder that cannot be listed.
    type Item = Result<PathBuf, (PathBuf, io::Error)>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let folder = self.open.last_mut()?;
            let Some(Name(name)) = folder.batch.pop() else {
                if folder.resume_after.is_none() {
                    self.open.pop();
                } else if let Err(error) = folder.list() {
                    return Some(Err((folder.path.clone(), error)));
                }
                continue;
            };
            if name.as_encoded_bytes().starts_with(b".") || NOT_LOGS.iter().any(|own| name == *own)
            {
                continue;
            }
            let path = folder.path.join(name);
            let extension = path.extension().unwrap_or_default();
            if path.is_dir() {
                if let Err(error) = self.enter(&path) {
                    return Some(Err((path, error)));
                }
            } else if EXTENSIONS.iter().any(|e| extension.eq_ignore_ascii_case(e)) {
                return Some(Ok(path));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_come_once_each_in_counting_order() {
        let root = tempfile::tempdir().unwrap();
        let wanted = [
            "h1.phh",
            "h1b.phh",
            "h2.PHH",
            "h9.phhs",
            "h10.phh",
            "h19/a.jsonl",
            "h100.phh",
            "i.phh",
        ];
        fs::create_dir(root.path().join("h19")).unwrap();
        for name in wanted
            .iter()
            .chain(&["notes.txt", "labels.jsonl", "._h1.phh"])
        {
            fs::write(root.path().join(name), "").unwrap();
        }
        #[cfg(unix)]
        std::os::unix::fs::symlink(root.path(), root.path().join("h19/up")).unwrap();
        let found: Vec<_> = Files::under(root.path()).unwrap().flatten().collect();
        assert_eq!(found, wanted.map(|name| root.path().join(name)));
    }
}
