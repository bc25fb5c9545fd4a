//! Cuts a file into the TOML of each hand, so that memory stays flat and one bad hand spoils no other.

use std::io::{self, BufRead};

use toml::de::DeTable;

use super::fields::FieldError;
use super::hand;
use crate::history::{HandError, History};
use crate::store::{Lines, MAX_LINE_BYTES};

/// A hand of a thousand actions takes a fiftieth of this.
const MAX_HAND_BYTES: usize = MAX_LINE_BYTES;

/// The text of one hand.
#[derive(Debug, Default)]
struct Section {
    /// The name in its `[header]`; the one hand of a `.phh` file has none.
    name: Option<String>,
    /// How many lines of the file come before `text`.
    lines_before: u64,
    /// Its fields, cut short once past [`MAX_HAND_BYTES`].
    text: String,
}

/// The hands of a `.phh` or `.phhs` file, one at a time.
#[derive(Debug)]
pub struct Reader<R> {
    lines: Lines<R>,
    /// The section whose header was read last; `None` at the end of the file.
    upcoming: Option<Section>,
}

impl<R: BufRead> Reader<R> {
    pub fn new(lines: Lines<R>) -> Reader<R> {
        let upcoming = Some(Section {
            lines_before: lines.number(),
            ..Section::default()
        });
        Reader { lines, upcoming }
    }

    /// The next hand's text. Nothing follows an error.
    fn next_section(&mut self) -> io::Result<Option<Section>> {
        let Some(mut section) = self.upcoming.take() else {
            return Ok(None);
        };
        let mut open_string = None;
        while let Some((number, line)) = self.lines.next_borrowed()? {
            // Files joined end to end keep their byte-order marks.
            let line = line.trim_start_matches('\u{feff}');
            match header(line).filter(|_| open_string.is_none()) {
                // Under a name of its own, it is still checked as TOML and can clash with nothing.
                Some(name) if section.owns_table(name) => {
                    section.push(&format!("[_table_{number}]"));
                }
                Some(name) => {
                    let next = Section {
                        name: Some(name.trim_matches(['"', '\'']).to_owned()),
                        lines_before: number,
                        text: String::new(),
                    };
                    if section.name.is_some() || section.looks_like_a_hand() {
                        self.upcoming = Some(next);
                        break;
                    }
                    section = next;
                }
                None => {
                    open_string = string_left_open(line, open_string);
                    section.push(line);
                }
            }
        }
        Ok(Some(section))
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<History, HandError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self.next_section() {
            Ok(section) => read(section?),
            Err(error) => Err(HandError::at(self.lines.number() + 1, error)),
        })
    }
}

fn read(section: Section) -> Result<History, HandError> {
    let text = &section.text;
    let locate = |FieldError { at, cause }| {
        let before = at.and_then(|at| text.as_bytes().get(..at));
        let lines = before.map_or(0, |before| before.split(|&byte| byte == b'\n').count());
        HandError {
            hand: section.name.clone(),
            ..HandError::at((section.lines_before + lines as u64).max(1), cause)
        }
    };
    if text.len() > MAX_HAND_BYTES {
        let cause = "the hand is over the limit of 1 MiB";
        return Err(locate(FieldError::general(cause)));
    }
    let (history, warnings) = hand::read(text).map_err(locate)?;
    Ok(History {
        warnings: warnings.into_iter().map(locate).collect(),
        line: section.lines_before + 1,
        name: section.name,
        ..history
    })
}

impl Section {
    fn push(&mut self, line: &str) {
        if self.text.len() <= MAX_HAND_BYTES {
            self.text.extend([line, "\n"]);
        }
    }

    /// Whether the table `name` holds user-defined fields of this hand, which mean nothing to us.
    fn owns_table(&self, name: &str) -> bool {
        let inner = self.name.as_ref().and_then(|own| name.strip_prefix(own));
        name.starts_with('_') || inner.is_some_and(|inner| inner.starts_with("._"))
    }

    /// Whether the text above the first header is more than comments and notes.
    fn looks_like_a_hand(&self) -> bool {
        let keys = [
            "variant",
            "actions",
            "starting_stacks",
            "players",
            "finishing_stacks",
        ];
        DeTable::parse(&self.text).map_or(true, |notes| {
            keys.iter().any(|&key| notes.get_ref().contains_key(key))
        })
    }
}

/// The name in a line such as `[12]`.
fn header(line: &str) -> Option<&str> {
    let (name, rest) = line.trim_start().strip_prefix('[')?.split_once(']')?;
    let rest = rest.trim_start_matches(']').trim_start();
    let ends_there = rest.is_empty() || rest.starts_with('#');
    (ends_there && !name.contains(',')).then(|| name.trim_start_matches('[').trim())
}

/// The quotes of the multi-line string that is open after `line`, in which nothing is a header.
fn string_left_open(line: &str, open: Option<&'static str>) -> Option<&'static str> {
    if let Some(quotes) = open {
        return open.filter(|_| !line.contains(quotes));
    }
    let (key, value) = line.split_once('=')?;
    ["\"\"\"", "'''"].into_iter().find(|quotes| {
        let inside = value.trim_start().strip_prefix(quotes);
        inside.is_some_and(|inside| !inside.contains(quotes)) && !key.contains('#')
    })
}
