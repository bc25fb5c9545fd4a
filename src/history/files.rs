//! Finds the histories and logs in a folder, in order.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::journal::RECORDING_INDEX;
use crate::store::LABELS_FILE;

const EXTENSIONS: [&str; 6] = ["phh", "phhs", "jsonl", "ohh", "txt", "json"];

/// A file in a folder.
#[derive(Debug, PartialEq, Eq)]
pub enum Listed {
    /// One whose extension is that of a history or a log.
    Hands(PathBuf),
    /// Any other.
    Other(PathBuf),
}

/// The files in `folder` and below, aside from hidden ones, labels and the indexes of recordings.
pub fn files_under(folder: &Path) -> impl Iterator<Item = walkdir::Result<Listed>> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_own = [LABELS_FILE, RECORDING_INDEX].contains(&&*name);
        entry.depth() == 0 || !(name.starts_with('.') || is_own)
    };
    let walk = WalkDir::new(folder)
        .follow_links(true)
        .sort_by(counting_order);
    let entries = walk.into_iter().filter_entry(is_wanted);
    entries.filter_map(|entry| match entry {
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) => Some(Ok(classify(entry.into_path()))),
        // A link that leads back up has nothing new behind it.
        Err(error) if error.loop_ancestor().is_some() => None,
        Err(error) => match error.path() {
            Some(link) if !link.exists() => Some(Ok(classify(link.to_owned()))),
            _ => Some(Err(error)),
        },
    })
}

fn classify(path: PathBuf) -> Listed {
    let extension = path.extension().unwrap_or_default();
    match EXTENSIONS.iter().any(|e| extension.eq_ignore_ascii_case(e)) {
        true => Listed::Hands(path),
        false => Listed::Other(path),
    }
}

/// Puts `hand-9` before `hand-10`, as hands with no date are graphed in the order of the files.
fn counting_order(a: &DirEntry, b: &DirEntry) -> Ordering {
    let [a, b] = [a, b].map(|entry| entry.path().as_os_str().as_encoded_bytes());
    let shared = a.iter().zip(b).take_while(|(x, y)| x == y).count();
    let digits = |name: &[u8]| {
        name[shared..]
            .iter()
            .take_while(|c| c.is_ascii_digit())
            .count()
    };
    let (run_a, run_b) = (digits(a), digits(b));
    let in_number = a[..shared].last().is_some_and(u8::is_ascii_digit);
    if in_number || (run_a > 0 && run_b > 0) {
        run_a.cmp(&run_b).then_with(|| a.cmp(b))
    } else {
        a.cmp(b)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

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
            .chain(&["notes.pdf", "labels.jsonl", "._h1.phh"])
        {
            fs::write(root.path().join(name), "").unwrap();
        }
        #[cfg(unix)]
        std::os::unix::fs::symlink(root.path(), root.path().join("h19/up")).unwrap();
        let found: Vec<_> = files_under(root.path()).flatten().collect();
        let (other, found) = found.split_last().unwrap();
        assert_eq!(
            found,
            wanted.map(|name| Listed::Hands(root.path().join(name)))
        );
        assert_eq!(*other, Listed::Other(root.path().join("notes.pdf")));
    }
}
