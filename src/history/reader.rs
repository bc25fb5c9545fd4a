//! Tells a file's format by its content, and reads its hands.

use std::io::{self, BufRead};

use super::model::{HandError, History, Severity};
use super::{phh, sites};
use crate::store::Lines;

/// How far into a file its first hand is looked for, past the heading of an e-mail or an export.
const MOST_LINES: usize = 500;
const MOST_BYTES: usize = 1 << 20;

/// What a file holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// Nothing but blank lines.
    Empty,
    /// Hands in PHH.
    Phh,
    /// Hands as a poker site writes them.
    Site,
    /// Hands in Open Hand History JSON.
    Ohh,
    /// The events of `play`.
    Log,
    /// A tournament's places and prizes, with no hands.
    Summary,
    /// A site's hands in another language than English.
    Translated,
    /// Anything else.
    Unknown,
}

impl Format {
    /// The format of `lines`, which are left as they were.
    pub fn of(lines: &mut Lines<impl BufRead>) -> io::Result<Format> {
        let (mut head, mut bytes, mut format) = (Vec::new(), 0, Format::Empty);
        while head.len() < MOST_LINES && bytes < MOST_BYTES {
            let Some(line) = lines.next_line()? else {
                break;
            };
            let text = line.trim();
            let is_json = text.trim_start_matches(['[', ' ']).starts_with(['{', '"']);
            let key = text.split_once('=').map(|(key, _)| key.trim());
            format = match format {
                _ if text.is_empty() => format,
                _ if is_json && text.contains("\"ohh\"") => Format::Ohh,
                _ if text.starts_with('{') && text.contains("\"event\"") => Format::Log,
                _ if matches!(key, Some("variant" | "starting_stacks")) => Format::Phh,
                _ if sites::opens_a_hand(text) && !text.starts_with('#') => Format::Site,
                _ if sites::opens_a_summary(text) => Format::Summary,
                Format::Empty | Format::Unknown if sites::is_translated(text) => Format::Translated,
                Format::Empty => Format::Unknown,
                _ => format,
            };
            bytes += line.len();
            head.push(line);
            if matches!(
                format,
                Format::Ohh | Format::Log | Format::Phh | Format::Site
            ) {
                break;
            }
        }
        lines.put_back(head);
        Ok(format)
    }

    /// Why a file of this format gives no hands, if it gives none.
    pub(super) fn refusal(self) -> String {
        match self {
            Format::Empty => "the file is empty".into(),
            Format::Log => {
                "an event log has only the bot's own actions; its hands are in the .phhs file \
                beside the journal"
                    .into()
            }
            Format::Summary => "a tournament summary has no hands".into(),
            Format::Translated => {
                "the hands are not in English, the only language that is read; set the \
                client to write its hand histories in English"
                    .into()
            }
            _ => format!(
                "not a hand history that railbird knows; it reads PHH, Open Hand History, and the English \
                 histories of {}",
                sites::names()
            ),
        }
    }
}

/// Whether a text whose `first` line is this one is meant as a hand history. Unlike [`Format::of`], it
/// waits for no further line.
pub fn begins_a_history(first: &str) -> bool {
    let first = first.trim();
    first.starts_with(['[', '{', '*'])
        || first.starts_with("Game #")
        || sites::opens_a_hand(first)
        || first.split_whitespace().nth(1) == Some("=")
}

/// The hands of a file, one at a time.
pub struct Reader<'a>(Box<dyn Iterator<Item = Result<History, HandError>> + 'a>);

impl<'a> Reader<'a> {
    /// Reads `lines`, whatever their format.
    pub fn new(mut lines: Lines<impl BufRead + 'a>) -> Reader<'a> {
        match Format::of(&mut lines) {
            Ok(format) => Reader::of(format, lines),
            Err(error) => Reader::refusing(error.to_string()),
        }
    }

    /// Reads `lines` that are known to be in `format`.
    pub fn of(format: Format, lines: Lines<impl BufRead + 'a>) -> Reader<'a> {
        match format {
            Format::Phh => Reader(Box::new(phh::Reader::new(lines))),
            Format::Site => Reader(Box::new(sites::Texts::new(lines))),
            Format::Ohh => Reader(Box::new(sites::Objects::new(lines))),
            _ => Reader::refusing(format.refusal()),
        }
    }

    /// The hands alone. `warn` hears of text between them that is not read.
    pub fn hands(self, mut warn: impl FnMut(&HandError) + 'a) -> Reader<'a> {
        Reader(Box::new(self.filter(move |item| match item {
            Err(
                unread @ HandError {
                    severity: Severity::Unread(_),
                    ..
                },
            ) => {
                warn(unread);
                false
            }
            _ => true,
        })))
    }

    fn refusing(cause: String) -> Reader<'a> {
        Reader(Box::new(std::iter::once(Err(HandError::at(1, cause)))))
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<History, HandError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}
