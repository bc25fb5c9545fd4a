//! Cuts a site's file into hands, so that memory stays flat and one bad hand spoils no other.

use std::io::BufRead;

use super::draft::Draft;
use super::{eight, ggpoker, partypoker, pokerstars, winamax, wpn};
use crate::history::model::{HandError, History};
use crate::store::{Lines, MAX_LINE_BYTES};

/// Takes in one line of a hand. The first is the one that told the site.
type Read = for<'a> fn(&mut Draft<'a>, &'a str);

type Opens = fn(&str) -> bool;

/// Where in `line` a hand begins, and how its lines are read.
fn opening(line: &str) -> Option<(usize, Read)> {
    if !(line.contains('#') || line.starts_with(['*', 'G'])) || line.contains(" said, \"") {
        return None;
    }
    let sites: [(Opens, Read); 6] = [
        (ggpoker::opens, ggpoker::read),
        (winamax::opens, winamax::read),
        (partypoker::opens, partypoker::read),
        (eight::opens, eight::read),
        (wpn::opens, wpn::read),
        (wpn::opens_older, wpn::read_older),
    ];
    let found = sites.into_iter().find(|(opens, _)| opens(line));
    let found = found.map(|(_, read)| (0, read));
    found.or_else(|| Some((pokerstars::opening(line)?, pokerstars::read)))
}

/// Whether a site's hand begins with `line`.
pub fn opens_a_hand(line: &str) -> bool {
    opening(line).is_some()
}

/// Whether a tournament's summary begins with `line`.
pub fn opens_a_summary(line: &str) -> bool {
    line.starts_with("PokerStars Tournament #")
        || line.to_lowercase().contains("tournament summary")
}

/// The hands of a file, which may be from several sites.
pub struct Texts<R> {
    lines: Lines<R>,
    /// The lines of the hand being read, and for each its number and where it ends.
    text: String,
    ends: Vec<(u64, usize)>,
    read: Option<Read>,
    /// Whether the hand has named its button. A second one belongs to a hand whose first line is damaged.
    has_button: bool,
    is_over: bool,
}

impl<R: BufRead> Texts<R> {
    pub fn new(lines: Lines<R>) -> Texts<R> {
        Texts {
            lines,
            text: String::new(),
            ends: Vec::new(),
            read: None,
            has_button: false,
            is_over: false,
        }
    }

    fn push(&mut self, line: &str) {
        if self.text.len() <= MAX_LINE_BYTES && !line.is_empty() {
            self.text.push_str(line);
            self.ends.push((self.lines.number(), self.text.len()));
        }
    }

    /// What the lines so far come to, unless they are only the heading of the file.
    fn take(&mut self) -> Option<Result<History, HandError>> {
        let line = self.ends.first().map_or(1, |&(line, _)| line);
        let hand = match self.read.take() {
            None if !self.has_button => None,
            None => Some(Err(error(
                line,
                "a hand is here, but its first line is missing or damaged",
            ))),
            Some(_) if self.text.len() > MAX_LINE_BYTES => {
                Some(Err(error(line, "the hand is over the limit of 1 MiB")))
            }
            Some(read) => {
                let (mut draft, mut start) = (Draft::new(line), 0);
                for &(line, end) in &self.ends {
                    draft.line = line;
                    read(&mut draft, &self.text[start..end]);
                    start = end;
                }
                Some(draft.finish())
            }
        };
        self.text.clear();
        self.ends.clear();
        self.has_button = false;
        hand
    }
}

pub fn error(line: u64, cause: impl ToString) -> HandError {
    HandError {
        hand: None,
        line,
        cause: cause.to_string(),
        is_harmless: false,
    }
}

impl<R: BufRead> Iterator for Texts<R> {
    type Item = Result<History, HandError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.is_over {
            let line = match self.lines.next_line() {
                Ok(Some(line)) => line,
                Ok(None) => break,
                Err(cause) => {
                    (self.is_over, self.read, self.has_button) = (true, None, false);
                    return Some(Err(error(self.lines.number() + 1, cause)));
                }
            };
            // Files joined end to end keep their byte-order marks, and partypoker ends a hand with a zero.
            let line =
                line.trim_matches(|c: char| c.is_whitespace() || c == '\0' || c == '\u{feff}');
            let names_button = line.ends_with(" is the button") && !line.contains(": ")
                || line.starts_with("Table: '");
            let (start, read) = opening(line).unzip();
            let ended = (start.is_some() || names_button && self.has_button).then(|| self.take());
            self.read = read.or(self.read);
            self.has_button |= names_button;
            self.push(&line[start.unwrap_or(0)..]);
            if let Some(Some(hand)) = ended {
                return Some(hand);
            }
        }
        self.is_over = true;
        self.take()
    }
}
