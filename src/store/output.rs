//! The files that a user tells a command to write. A command replaces only what it wrote itself.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crc32fast::Hasher;

use super::author::PNG_END;
use super::pending::{PendingFile, folder_of, target_of};
use super::{Author, Seal, StoreError};

/// A path that a command may write to. It is claimed before the work starts, and written afterwards.
#[derive(Debug, Clone)]
pub struct Output {
    path: PathBuf,
    author: Author,
    force: bool,
    /// The size and time of the file that was there at the claim.
    claimed: Option<(u64, SystemTime)>,
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let file = fs::metadata(path).ok()?;
    Some((file.len(), file.modified().ok()?))
}

/// Whether `path` is a pipe, a device or an open descriptor, which is written to and never replaced.
fn is_stream(path: &Path) -> bool {
    let descriptors = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
    descriptors.iter().any(|name| path.starts_with(name))
        || fs::metadata(path).is_ok_and(|file| !file.is_file() && !file.is_dir())
}

fn open_stream(path: &Path) -> io::Result<File> {
    // Opened afresh, a redirected output would have a second position, and be written over.
    #[cfg(unix)]
    if let Some(name @ ("/dev/stdout" | "/dev/stderr")) = path.to_str() {
        use std::os::fd::AsFd;
        let shared = match name {
            "/dev/stdout" => io::stdout().as_fd().try_clone_to_owned(),
            _ => io::stderr().as_fd().try_clone_to_owned(),
        };
        return shared.map(File::from);
    }
    File::options().append(true).open(path)
}

/// Fails as writing a file at `path` would, and leaves nothing behind.
fn check_writable(path: &Path) -> io::Result<()> {
    if path.is_dir() || (path.to_string_lossy()).ends_with(std::path::is_separator) {
        return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder"));
    }
    match fs::metadata(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let target = target_of(path);
    let nearest = folder_of(&target).ancestors().find(|it| it.exists());
    tempfile::tempfile_in(nearest.unwrap_or(Path::new("."))).map(drop)
}

impl Output {
    /// Refuses a `path` that cannot be written. Without `force` it also refuses a file that has content,
    /// unless `author` wrote it and it is unchanged.
    pub fn claim(path: &Path, author: Author, force: bool) -> Result<Output, StoreError> {
        let output = Output {
            path: path.to_owned(),
            author,
            force,
            claimed: stamp(path),
        };
        if !is_stream(path) {
            check_writable(path).map_err(StoreError::writing(path))?;
            output.check_author()?;
        }
        Ok(output)
    }

    fn check_author(&self) -> Result<(), StoreError> {
        match fs::metadata(&self.path) {
            Ok(file) if self.force || file.len() == 0 => Ok(()),
            Ok(file) if file.permissions().readonly() => Err(self.refusal("is read-only")),
            Ok(_) if !self.author.wrote(&self.path) => Err(self.refusal(&format!(
                "exists, and `railbird {}` did not write it, or it has been changed since",
                self.author.command
            ))),
            _ => Ok(()),
        }
    }

    fn refusal(&self, reason: &str) -> StoreError {
        let (path, reason) = (self.path.clone(), reason.to_owned());
        StoreError::Protected { path, reason }
    }

    /// Without `force`, refuses a file that is one of `inputs`, or in a folder that is. `-` is standard input.
    pub fn apart_from(
        self,
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Output, StoreError> {
        let is_at_risk = !self.force && !is_stream(&self.path);
        let Some(file) = self.path.canonicalize().ok().filter(|_| is_at_risk) else {
            return Ok(self);
        };
        let holds_it = |input: &Path| match input.to_str() {
            Some("-") => fs::canonicalize("/dev/stdin").is_ok_and(|input| file == input),
            _ => (input.canonicalize()).is_ok_and(|input| file.starts_with(input)),
        };
        match inputs.into_iter().any(|input| holds_it(input.as_ref())) {
            true => Err(self.refusal("is also an input")),
            false => Ok(self),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_stream(&self) -> bool {
        is_stream(&self.path)
    }

    /// Starts to write. Any file that is there stays until [`OutputFile::finish`].
    pub fn begin(&self) -> Result<OutputFile<'_>, StoreError> {
        let open = || match is_stream(&self.path) {
            true => Ok((open_stream(&self.path)?, None)),
            false => {
                PendingFile::begin(&self.path).and_then(|it| Ok((it.file().try_clone()?, Some(it))))
            }
        };
        let (file, pending) = open().map_err(StoreError::writing(&self.path))?;
        Ok(OutputFile {
            output: self,
            file: BufWriter::new(file),
            checksum: Hasher::new(),
            pending,
        })
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), StoreError> {
        let mut file = self.begin()?;
        // A PNG's seal comes before its last chunk, and so brings that along.
        let is_png = self.author.seal == Seal::Png && file.pending.is_some();
        let content = bytes.strip_suffix(PNG_END).filter(|_| is_png);
        let written = file.write_all(content.unwrap_or(bytes));
        written.map_err(StoreError::writing(&self.path))?;
        file.finish()
    }
}

/// An [`Output`] that is being written. If it is dropped unfinished, nothing of it is left.
#[derive(Debug)]
pub struct OutputFile<'a> {
    output: &'a Output,
    file: BufWriter<File>,
    checksum: Hasher,
    /// A stream has none, and gets no seal.
    pending: Option<PendingFile>,
}

impl OutputFile<'_> {
    /// Seals the file and puts it in place, unless another's file has come there since the claim.
    pub fn finish(mut self) -> Result<(), StoreError> {
        let unwritable = StoreError::writing(&self.output.path);
        let Some(pending) = self.pending else {
            return self.file.flush().map_err(unwritable);
        };
        let seal = self.output.author.ending(self.checksum.finalize());
        (self.file.write_all(&seal).and_then(|()| self.file.flush())).map_err(unwritable)?;
        drop(self.file);
        if stamp(&self.output.path) != self.output.claimed {
            self.output.check_author()?;
        }
        pending.commit().map_err(unwritable)
    }
}

impl Write for OutputFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file.write(bytes)?;
        self.checksum.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
