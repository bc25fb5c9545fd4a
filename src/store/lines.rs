//! Text of any length, a line at a time, in bounded memory.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use super::{StoreError, decoded};
use crate::text::path_excerpt;

/// A longer line is cut just past this length, so that its reader can tell.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// A text file that the user named, or standard input.
pub struct Source {
    /// What to call it in messages.
    pub name: String,
    /// Its size in bytes, if it is a plain file.
    pub size: Option<u64>,
    /// Its text.
    pub lines: Lines<Box<dyn BufRead>>,
}

impl Source {
    /// Opens `path`, where `-` is standard input.
    pub fn open(path: &Path) -> Result<Source, StoreError> {
        let source = |name, size, bytes: Box<dyn Read>| Source {
            name,
            size,
            lines: Lines::new(Box::new(BufReader::with_capacity(1 << 15, decoded(bytes)))),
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
    unread: VecDeque<String>,
}

impl<R: BufRead> Lines<R> {
    /// Starts at line 1 of `input`.
    pub fn new(input: R) -> Lines<R> {
        Lines {
            input,
            number: 0,
            bytes_read: 0,
            after_cr: false,
            unread: VecDeque::new(),
        }
    }

    /// The number of the line last returned.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// How much of the text has been read, near enough to show progress by.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    /// The next line, without its end. An overlong first line is an error: such input is not text,
    /// and may be endless.
    pub fn next_line(&mut self) -> io::Result<Option<String>> {
        let line = match self.unread.pop_front() {
            None => self.read()?,
            line => line,
        };
        self.number += u64::from(line.is_some());
        Ok(line)
    }

    /// Takes back the `lines` last returned, to return them again.
    pub fn put_back(&mut self, lines: Vec<String>) {
        self.number -= lines.len() as u64;
        for line in lines.into_iter().rev() {
            self.unread.push_front(line);
        }
    }

    fn read(&mut self) -> io::Result<Option<String>> {
        let mut line = Vec::new();
        loop {
            let buffer = self.input.fill_buf()?;
            if buffer.is_empty() {
                return Ok((!line.is_empty()).then(|| decode(line)));
            }
            if std::mem::take(&mut self.after_cr) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            let room = MAX_LINE_BYTES + 1 - line.len();
            line.extend_from_slice(&buffer[..length.min(room)]);
            self.after_cr = buffer.get(length) == Some(&b'\r');
            self.input.consume(length + usize::from(end.is_some()));
            self.bytes_read += length as u64 + 1;
            if self.number == 0 && line.len() > MAX_LINE_BYTES {
                return Err(io::Error::other(
                    "the first line is over the limit of 1 MiB",
                ));
            }
            if end.is_some() {
                return Ok(Some(decode(line)));
            }
        }
    }
}

/// UTF-8, or else Windows-1252, in which Excel and older editors save text.
fn decode(line: Vec<u8>) -> String {
    String::from_utf8(line).unwrap_or_else(|error| {
        let (text, _) = encoding_rs::WINDOWS_1252.decode_without_bom_handling(error.as_bytes());
        text.into_owned()
    })
}
