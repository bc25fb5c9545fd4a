//! Reads a journal, or the output of `play --json`.

use std::collections::BTreeMap;
use std::io::BufRead;

use serde::Deserialize;
use strum::VariantNames;

use super::events::{Entry, JournalLine, VERSION};
use crate::game::MAX_DECIMALS;
use crate::history::Outcome;
use crate::store::{Lines, json_cause};
use crate::text::quote;

/// How the lines begin that `2>&1` mixes into the events of `play`.
const MESSAGES: [&str; 5] = [
    "journal: ",
    "display: ",
    "to look at it: ",
    "warning: ",
    "error: ",
];

/// What every version of the format has.
#[derive(Deserialize)]
struct Heading {
    event: String,
    version: Option<u64>,
}

enum Skipped {
    CutShort,
    /// The name of an event that `play` does not have.
    Unknown(String),
    Damaged(String),
    /// The rest of the file cannot be read either.
    Fatal(String),
}

impl From<serde_json::Error> for Skipped {
    fn from(error: serde_json::Error) -> Skipped {
        match error.is_eof() {
            true => Skipped::CutShort,
            false => Skipped::Damaged(format!("not an event of play: {}", json_cause(&error))),
        }
    }
}

fn parse(text: &str) -> Result<JournalLine<Entry>, Skipped> {
    let Heading { event, version } = serde_json::from_str(text)?;
    if let Some(version) = version.filter(|&it| event == "start" && it > VERSION.into()) {
        return Err(Skipped::Fatal(format!(
            "the log is version {version}, and this railbird reads up to version {VERSION}; upgrade railbird"
        )));
    } else if !Entry::VARIANTS.contains(&&event[..]) {
        return Err(Skipped::Unknown(quote(&event)));
    }
    let line: JournalLine<Entry> = serde_json::from_str(text)?;
    if matches!(&line.entry, Entry::Start(start) if start.decimals > MAX_DECIMALS) {
        let cause = format!("amounts have at most {MAX_DECIMALS} decimals");
        return Err(Skipped::Fatal(cause));
    }
    Ok(line)
}

/// Gives `take` each event with its text. `notice` hears of each line.
pub fn read(
    mut lines: Lines<impl BufRead>,
    mut notice: impl FnMut(Outcome),
    mut take: impl FnMut(JournalLine<Entry>, &str),
) {
    let error_at = |number: u64, cause: &str| Outcome::Error(format!("line {number}: {cause}"));
    // For each unknown event: its first line, and how many it has.
    let mut unknown: BTreeMap<String, (u64, u64)> = BTreeMap::new();
    // A line that stops short is a fault only if another follows it.
    let mut cut_line = None;
    while let Ok(Some(text)) = (lines.next_line()).inspect_err(|it| notice(Outcome::error(it))) {
        // After a power cut, a file system may leave zeros where the end was.
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\0' || c == '\u{feff}');
        if text.is_empty() || MESSAGES.iter().any(|start| text.starts_with(start)) {
            continue;
        }
        if let Some(number) = cut_line.take() {
            notice(error_at(number, "the event is cut short"));
        }
        let number = lines.number();
        match parse(text) {
            Ok(line) => {
                take(line, text);
                notice(Outcome::Read);
            }
            Err(Skipped::CutShort) => cut_line = Some(number),
            Err(Skipped::Unknown(name)) => unknown.entry(name).or_insert((number, 0)).1 += 1,
            Err(Skipped::Damaged(cause)) => notice(error_at(number, &cause)),
            Err(Skipped::Fatal(cause)) => return notice(error_at(number, &cause)),
        }
    }
    for (name, (first, lines)) in unknown {
        notice(Outcome::Warning(format!(
            "line {first}: the event {name} is unknown, and is left out ({lines} in all)"
        )));
    }
    if let Some(number) = cut_line {
        notice(Outcome::Warning(format!(
            "line {number}, the last, is cut short; those before it count"
        )));
    }
}
