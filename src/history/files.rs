//! Finds the histories and logs in a folder, in order.

use std::cmp::Ordering;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::journal::RECORDING_INDEX;
use crate::store::LABELS_FILE;

/// Those of the files that are read in a folder, and with `true` those that need not be histories.
pub const EXTENSIONS: [(&str, bool); 9] = [
    ("txt", true),
    ("xml", true),
    ("csv", true),
    ("json", true),
    ("zip", false),
    ("phh", false),
    ("phhs", false),
    ("ohh", false),
    ("jsonl", false),
];

/// The row of [`EXTENSIONS`] that `path` has.
pub fn extension(path: &Path) -> Option<(&'static str, bool)> {
    let own = path.extension()?;
    (EXTENSIONS.into_iter()).find(|it| own.eq_ignore_ascii_case(it.0))
}

/// Whether a file or folder of this `name` is passed over: hidden ones, labels and the indexes of recordings.
pub fn is_hidden(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    name.starts_with('.') || [LABELS_FILE, RECORDING_INDEX].contains(&&*name)
}

/// The names under which sites save the summary of the tournament whose hands are at `path`.
pub fn summaries_beside(path: &Path) -> impl Iterator<Item = PathBuf> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let names = [
        format!("{stem}_summary.txt"),
        format!("{stem} - Summary.txt"),
        format!("TS{}.txt", stem.trim_start_matches("HH")),
    ];
    let paths = names.map(|name| path.with_file_name(name));
    paths.into_iter().filter(|it| it.is_file())
}

/// The files in `folder` and below, aside from hidden ones.
pub fn files_under(folder: &Path) -> impl Iterator<Item = walkdir::Result<PathBuf>> {
    let is_wanted = |entry: &DirEntry| entry.depth() == 0 || !is_hidden(entry.file_name());
    let walk = WalkDir::new(folder)
        .follow_links(true)
        .sort_by(|a, b| counting_order(a.path(), b.path()));
    let entries = walk.into_iter().filter_entry(is_wanted);
    entries.filter_map(|entry| match entry {
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) => Some(Ok(entry.into_path())),
        // A link that leads back up has nothing new behind it.
        Err(error) if error.loop_ancestor().is_some() => None,
        Err(error) => match error.path() {
            Some(link) if !link.exists() => Some(Ok(link.to_owned())),
            _ => Some(Err(error)),
        },
    })
}

/// Puts `hand-9` before `hand-10`, as hands with no date are graphed in the order of the files.
pub fn counting_order(a: &Path, b: &Path) -> Ordering {
    let [a, b] = [a, b].map(|path| path.as_os_str().as_encoded_bytes());
    let shared = a.iter().zip(b).take_while(|(x, y)| x == y).count();
    let digits = |rest: &[u8]| rest.iter().take_while(|c| c.is_ascii_digit()).count();
    let (run_a, run_b) = (digits(&a[shared..]), digits(&b[shared..]));
    let in_number = a[..shared].last().is_some_and(u8::is_ascii_digit);
    if in_number || (run_a > 0 && run_b > 0) {
        run_a.cmp(&run_b).then_with(|| a.cmp(b))
    } else {
        a.cmp(b)
    }
}
