//! Tells a file's format by its content, and reads its hands.

use std::io::{self, BufRead};

use super::model::{HandError, History};
use super::{journal, phh, sites};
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
    /// Anything else.
    Unknown,
}

impl Format {
    /// The format of `lines`, which are left as they were.
    pub fn of(lines: &mut Lines<impl BufRead>) -> io::Result<Format> {
        let (mut head, mut bytes, mut format) = (Vec::new(), 0, Format::Empty);
        let mut is_settled = false;
        while !is_settled && head.len() < MOST_LINES && bytes < MOST_BYTES {
            let Some(line) = lines.next_line()? else {
                break;
            };
            let text = line.trim();
            let is_json = text.trim_start_matches(['[', ' ']).starts_with('{');
            (format, is_settled) = match format {
                _ if text.is_empty() => (format, false),
                Format::Empty if journal::is_message(text) => (Format::Log, true),
                _ if text.contains("\"ohh\"") && (is_json || text.starts_with('"')) => {
                    (Format::Ohh, true)
                }
                Format::Empty if text.starts_with('{') => (Format::Log, text.len() > 1),
                _ if text.split('=').next().map(str::trim) == Some("variant") => {
                    (Format::Phh, true)
                }
                _ if sites::opens_a_hand(text) && !text.starts_with('#') => (Format::Site, true),
                _ if sites::opens_a_summary(text) => (Format::Summary, false),
                Format::Empty | Format::Unknown if looks_like_toml(text) => (Format::Phh, false),
                Format::Empty => (Format::Unknown, false),
                _ => (format, false),
            };
            bytes += line.len();
            head.push(line);
        }
        lines.put_back(head);
        Ok(format)
    }

    /// Why a file of this format gives no hands, if it gives none.
    pub fn refusal(self) -> Option<&'static str> {
        match self {
            Format::Phh | Format::Site | Format::Ohh => None,
            Format::Empty => Some("the file is empty"),
            Format::Log => Some(
                "an event log has only the bot's own actions; its hands are in the .phhs file beside the journal",
            ),
            Format::Summary => Some("a tournament summary has no hands"),
            Format::Unknown => Some(
                "not a hand history; railbird reads PHH, Open Hand History, and the English histories of \
                 PokerStars, GGPoker, Winamax, 888poker, partypoker and WPN",
            ),
        }
    }
}

fn looks_like_toml(line: &str) -> bool {
    let is_key =
        |key: &str| (key.trim().chars()).all(|c| c.is_alphanumeric() || "_-\"'".contains(c));
    line.starts_with('[') || line.split_once('=').is_some_and(|(key, _)| is_key(key))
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
            _ => Reader::refusing(format.refusal().unwrap_or_default().to_owned()),
        }
    }

    fn refusing(cause: String) -> Reader<'a> {
        Reader(Box::new(std::iter::once(Err(HandError {
            hand: None,
            line: 1,
            cause,
            is_harmless: false,
        }))))
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<History, HandError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}
