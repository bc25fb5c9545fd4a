//! Reads a zip as if it were a folder.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::files::{counting_order, is_hidden};

/// The most that a zip may unpack to, which is some three million hands.
const MOST_GIB: u64 = 4;

/// A zip that is known to be within the limit.
pub struct Archive {
    zip: ZipArchive<BufReader<File>>,
    /// The path within it, the index and the stated size of each file that is not hidden, in order.
    pub files: Vec<(PathBuf, usize, u64)>,
}

impl Archive {
    pub fn open(path: &Path) -> io::Result<Archive> {
        let mut zip = ZipArchive::new(BufReader::new(File::open(path)?))?;
        let (mut files, mut total) = (Vec::new(), 0u64);
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index)?;
            let inner = file.mangled_name()?;
            if !file.is_dir() && !inner.iter().any(is_hidden) {
                total = total.saturating_add(file.size());
                files.push((inner, index, file.size()));
            }
        }
        if total > MOST_GIB << 30 {
            let cause = format!("it unpacks to over the limit of {MOST_GIB} GiB; unpack it first");
            return Err(io::Error::other(cause));
        }
        files.sort_by(|a, b| counting_order(&a.0, &b.0));
        Ok(Archive { zip, files })
    }

    /// The bytes of a file. The one past its stated `size` is asked for so that its checksum is tested.
    pub fn read(&mut self, index: usize, size: u64) -> io::Result<impl Read> {
        Ok(self.zip.by_index(index)?.take(size + 1))
    }
}
