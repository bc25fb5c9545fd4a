//! Text of any length, a line at a time, in bounded memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs::WINDOWS_1252;

use super::{StoreError, decoded};
use crate::text::path_excerpt;

/// A longer line is cut just past this length, so that its reader can tell.
pub const MAX_LINE_BYTES: usize = 1 << 20;
/// How much is read and decoded at once.
const CHUNK_BYTES: usize = 1 << 15;

/// A text file that the user named, or standard input.
pub struct Source {
    /// What to call it in messages.
    pub name: String,
    /// Its size in bytes, if it is a plain file.
    pub size: Option<u64>,
    pub lines: Lines<Box<dyn BufRead>>,
}

impl Source {
    /// Opens `path`, where `-` is standard input.
    pub fn open(path: &Path) -> Result<Source, StoreError> {
        let source = |name, size, bytes: Box<dyn Read>| {
            let input = BufReader::with_capacity(CHUNK_BYTES, decoded(bytes));
            let lines = Lines::new(Box::new(input) as Box<dyn BufRead>);
            Source { name, size, lines }
        };
        if path == Path::new("-") {
            return Ok(source("standard input".into(), None, Box::new(io::stdin())));
        }
        let opened = File::open(path).and_then(|file| Ok((file.metadata()?, file)));
        let (metadata, file) = opened.map_err(StoreError::reading(path))?;
        let size = metadata.is_file().then_some(metadata.len());
        Ok(source(path_excerpt(path), size, Box::new(file)))
    }
}

/// The lines of a text whose lines end in LF, CRLF or CR.
#[derive(Debug)]
pub struct Lines<R> {
    input: R,
    number: u64,
    bytes_read: u64,
    after_cr: bool,
    /// Whole lines with their ends. Those from `at` on are still to be returned.
    text: String,
    at: usize,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Lines<R> {
        Lines {
            input,
            number: 0,
            bytes_read: 0,
            after_cr: false,
            text: String::new(),
            at: 0,
        }
    }

    /// The number of the line last returned.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// How much of the text has been read, near enough to show progress by.
    pub fn bytes_read(&self) -> u64 {
        (self.bytes_read + self.at as u64).saturating_sub(self.text.len() as u64)
    }

    /// The next line, without its end. An overlong first line is an error: such input is not text,
    /// and may be endless.
    pub fn next_line(&mut self) -> io::Result<Option<String>> {
        Ok(self.next_borrowed()?.map(|(_, line)| line.to_owned()))
    }

    /// The same with its number, and without a copy.
    pub fn next_borrowed(&mut self) -> io::Result<Option<(u64, &str)>> {
        if self.at == self.text.len() {
            (self.text, self.at) = (decode(self.read()?), 0);
        }
        let (start, rest) = (self.at, &self.text.as_bytes()[self.at..]);
        let Some(end) = memchr::memchr2(b'\n', b'\r', rest) else {
            return Ok(None);
        };
        self.at += end + 1 + usize::from(rest[end..].starts_with(b"\r\n"));
        self.number += 1;
        Ok(Some((self.number, &self.text[start..start + end])))
    }

    /// Takes back the `lines` last returned, to return them again.
    pub fn put_back(&mut self, lines: Vec<String>) {
        self.number -= lines.len() as u64;
        let text: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
        self.text.replace_range(..self.at, &text);
        self.at = 0;
    }

    /// The next line, and any more that have come whole. It waits for no others.
    #[cold]
    fn read(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        loop {
            let buffer = self.input.fill_buf()?;
            let buffer = &buffer[..buffer.len().min(CHUNK_BYTES)];
            if buffer.is_empty() {
                bytes.extend((!bytes.is_empty()).then_some(b'\n'));
                return Ok(bytes);
            }
            if std::mem::take(&mut self.after_cr) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let first = memchr::memchr2(b'\n', b'\r', buffer).unwrap_or(buffer.len());
            let end = memchr::memrchr2(b'\n', b'\r', buffer).map_or(first, |last| last + 1);
            let room = MAX_LINE_BYTES + 1 - bytes.len();
            bytes.extend_from_slice(&buffer[..first.min(room)]);
            let is_endless = self.number == 0 && bytes.len() > MAX_LINE_BYTES;
            bytes.extend_from_slice(&buffer[first..end]);
            self.after_cr = buffer[end - 1] == b'\r';
            self.input.consume(end);
            self.bytes_read += end as u64;
            if is_endless {
                let cause = "the first line is over the limit of 1 MiB";
                return Err(io::Error::other(cause));
            } else if end > first {
                return Ok(bytes);
            }
        }
    }
}

/// Each line as UTF-8, or else as Windows-1252, in which Excel and older editors save text.
fn decode(lines: Vec<u8>) -> String {
    String::from_utf8(lines).unwrap_or_else(|error| {
        let lines = error.as_bytes().split_inclusive(|it| b"\n\r".contains(it));
        let legacy = |line| WINDOWS_1252.decode_without_bom_handling(line).0;
        (lines.map(|line| str::from_utf8(line).map_or_else(|_| legacy(line), Into::into))).collect()
    })
}
