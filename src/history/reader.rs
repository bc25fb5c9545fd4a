//! Tells a file's format by its content, and reads its hands.

use std::io::{self, BufRead};
use std::iter;

use super::model::{HandError, History, Record};
use super::phh;
use super::sites::{self, ipoker, pokernow};
use crate::store::Lines;

/// How far into a file its first hand is looked for, past the heading of an e-mail or an export.
const MOST_LINES: usize = 500;
const MOST_BYTES: usize = 1 << 20;
/// The largest XML or CSV file, which is read whole. Each holds one session at one table.
const MOST_MIB: usize = 256;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Format {
    /// Nothing but blank lines.
    Empty,
    Phh,
    /// Hands or tournament summaries, in lines as a poker site writes them.
    Site,
    IPoker,
    PokerNow,
    Ohh,
    /// The events of `play`.
    Log,
    /// Hands that are not read, and why not.
    Foreign(String),
    Unknown,
}

impl Format {
    /// The format of `lines`, which are left as they were.
    pub fn of(lines: &mut Lines<impl BufRead>) -> io::Result<Format> {
        let (mut head, mut bytes, mut format) = (Vec::new(), 0, Format::Empty);
        while head.len() < MOST_LINES
            && bytes < MOST_BYTES
            && matches!(format, Format::Empty | Format::Unknown | Format::Foreign(_))
            && let Some(line) = lines.next_line()?
        {
            let plain = sites::plain(&line);
            let text = plain.trim();
            let is_json = text.trim_start_matches(['[', ' ']).starts_with(['{', '"']);
            let key = text.split_once('=').map(|(key, _)| key.trim());
            format = match format {
                _ if text.is_empty() => format,
                _ if is_json && text.contains("\"ohh\"") => Format::Ohh,
                _ if text.starts_with('{') && text.contains("\"event\"") => Format::Log,
                _ if matches!(key, Some("variant" | "starting_stacks")) => Format::Phh,
                _ if sites::opens_a_record(text) && !text.starts_with('#') => Format::Site,
                _ if ipoker::is_sign(text) => Format::IPoker,
                _ if pokernow::layout(text).is_some() => Format::PokerNow,
                Format::Foreign(_) => format,
                Format::Empty if text.starts_with("PK\x03\x04") => Format::Foreign(
                    "a zip is read only from a file named .zip, in no other zip".into(),
                ),
                _ => sites::why_unread(text).map_or(Format::Unknown, Format::Foreign),
            };
            bytes += line.len();
            head.push(line);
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
            Format::Foreign(cause) => cause,
            _ => format!(
                "not a hand history that railbird knows; it reads PHH, Open Hand History, and the \
                 histories of {}",
                sites::names()
            ),
        }
    }

    /// The hands and summaries of `lines`, which are in this format. If it `reads_ahead` it is quicker,
    /// but may wait for the text of later hands.
    pub(super) fn records<'a>(
        self,
        lines: Lines<impl BufRead + 'a>,
        reads_ahead: bool,
    ) -> Records<'a> {
        match self {
            Format::Phh => Box::new(phh::Reader::new(lines).map(|it| it.map(Record::Hand))),
            Format::Ohh => Box::new(sites::Objects::new(lines).map(|it| it.map(Record::Hand))),
            Format::Site => Box::new(sites::Texts::new(lines, reads_ahead)),
            Format::IPoker | Format::PokerNow => match whole(lines) {
                Ok(text) if self == Format::IPoker => Box::new(ipoker::hands(text)),
                Ok(text) => Box::new(pokernow::hands(&text)),
                Err(error) => refusing(error),
            },
            _ => refusing(self.refusal()),
        }
    }
}

type Records<'a> = Box<dyn Iterator<Item = Result<Record, HandError>> + 'a>;

fn refusing<'a>(cause: impl ToString) -> Records<'a> {
    Box::new(iter::once(Err(HandError::at(1, cause))))
}

fn whole(mut lines: Lines<impl BufRead>) -> io::Result<String> {
    let mut text = String::new();
    while let Some((_, line)) = lines.next_borrowed()? {
        text.extend([sites::plain(line).trim_start_matches('\u{feff}'), "\n"]);
        if text.len() > MOST_MIB << 20 {
            let cause = format!("the file is over the limit of {MOST_MIB} MiB");
            return Err(io::Error::other(cause));
        }
    }
    Ok(text)
}

/// Whether a text whose `first` line is this one is meant as a hand history. Unlike [`Format::of`], it
/// waits for no further line.
pub fn begins_a_history(first: &str) -> bool {
    let first = first.trim();
    first.starts_with(['[', '{', '*', '<'])
        || first.starts_with("Game #")
        || sites::opens_a_record(first)
        || pokernow::layout(first).is_some()
        || first.split_whitespace().nth(1) == Some("=")
}

/// The hands of `lines`, one at a time, whatever their format.
pub fn read_hands<'a>(
    mut lines: Lines<impl BufRead + 'a>,
) -> impl Iterator<Item = Result<History, HandError>> + 'a {
    let records = Format::of(&mut lines).map_or_else(refusing, |it| it.records(lines, false));
    records.map(|record| match record? {
        Record::Hand(history) => Ok(history),
        Record::Summary(_) => Err(HandError::at(1, "a tournament summary has no hands")),
    })
}
