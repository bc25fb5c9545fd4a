//! How a command knows the files that it wrote, wherever they have been moved since.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use crc32fast::Hasher;

/// The chunk that ends every PNG.
pub(super) const PNG_END: &[u8] = b"\0\0\0\0IEND\xae\x42\x60\x82";
const SEAL_WORDS: &str = "Written by railbird";

/// A command, as the writer of one kind of file.
#[derive(Debug, Clone, Copy)]
pub struct Author {
    /// The command, as in `solve --save`.
    pub command: &'static str,
    pub seal: Seal,
    /// Whether the command wrote this file, which has no seal: the format tells, or an earlier release wrote it.
    pub recognises: fn(&Path) -> bool,
}

/// The end of a file, which names its command and has a checksum of all that comes before. So a file
/// that was edited, added to or joined to another no longer counts as the command's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Seal {
    /// The format has no room for one.
    None,
    /// A comment, in TOML or PHH.
    Comment,
    Png,
}

impl Author {
    /// A command that knows its files by their seal alone.
    pub const fn new(command: &'static str, seal: Seal) -> Author {
        Author {
            command,
            seal,
            recognises: |_| false,
        }
    }

    /// What follows content with this checksum. Its length does not vary.
    pub(super) fn ending(&self, checksum: u32) -> Vec<u8> {
        let words = format!("{SEAL_WORDS} {}; checksum {checksum:08x}", self.command);
        match self.seal {
            Seal::None => Vec::new(),
            Seal::Comment => format!("# {words}\n").into_bytes(),
            Seal::Png => {
                let chunk = format!("tEXtComment\0{words}").into_bytes();
                let length = (chunk.len() - "tEXt".len()) as u32;
                let sum = crc32fast::hash(&chunk).to_be_bytes();
                [&length.to_be_bytes(), &chunk[..], &sum, PNG_END].concat()
            }
        }
    }

    /// Whether the file at `path` is as this command left it.
    pub(super) fn wrote(&self, path: &Path) -> bool {
        self.seal != Seal::None && self.has_sealed(path).unwrap_or(false) || (self.recognises)(path)
    }

    fn has_sealed(&self, path: &Path) -> io::Result<bool> {
        let (mut file, mut ending) = (File::open(path)?, self.ending(0));
        let length = file.seek(SeekFrom::End(-(ending.len() as i64)))?;
        file.read_exact(&mut ending)?;
        // Another's file, however large, is told without reading it through.
        if !String::from_utf8_lossy(&ending).contains(SEAL_WORDS) {
            return Ok(false);
        }
        file.rewind()?;
        let (mut content, mut checksum) = (BufReader::new(file.take(length)), Hasher::new());
        while let block @ [_, ..] = content.fill_buf()? {
            checksum.update(block);
            let read = block.len();
            content.consume(read);
        }
        Ok(ending == self.ending(checksum.finalize()))
    }
}

/// `text` without the comment that seals it.
pub fn unsealed(text: &str) -> String {
    let seal = format!("# {SEAL_WORDS} ");
    let lines = text.split_inclusive('\n');
    lines.filter(|line| !line.starts_with(&seal)).collect()
}
