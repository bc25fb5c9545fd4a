//! Cuts a site's file into hands and summaries, so that memory stays flat and one bad hand spoils no other. Text that
//! belongs to no hand is reported.

use std::collections::VecDeque;
use std::io::BufRead;

use super::draft::Draft;
use super::known::why_unread;
use super::language::Language;
use super::lines::is_filler;
use super::site::Site;
use super::summary;
use super::words::plain;
use crate::history::model::{HandError, Record, Severity};
use crate::store::{Lines, MAX_LINE_BYTES};

/// No site writes a longer line. Text in another encoding may have no line ends, and so become part of one.
const LONGEST_LINE: usize = 500;

/// The hands of a file, which may be from several sites.
pub struct Texts<R> {
    lines: Lines<R>,
    block: Block,
    /// That of the hand being read, unless it is English.
    language: Option<&'static Language>,
    ready: VecDeque<Result<Record, HandError>>,
    is_over: bool,
}

/// The lines from one hand's opening to the next.
#[derive(Default)]
pub struct Block {
    /// Unless the lines are a summary, the heading of the file, or a hand whose opening is damaged.
    site: Option<&'static Site>,
    /// It stops growing once it is past [`MAX_LINE_BYTES`].
    text: String,
    /// Each line's number, and where in `text` it ends.
    ends: Vec<(u64, usize)>,
    /// The number of the last line that is no filler.
    last: u64,
    /// Whether a line names the button. A second one belongs to a hand whose opening is damaged.
    has_button: bool,
}

/// Files joined end to end keep their byte-order marks, and partypoker ends a hand with a zero.
fn trimmed(line: &str) -> &str {
    line.trim_matches(|c: char| c <= ' ' || c == '\u{feff}')
}

impl Block {
    pub fn of(site: &'static Site) -> Block {
        Block {
            site: Some(site),
            ..Block::default()
        }
    }

    pub fn push(&mut self, number: u64, line: &str) {
        if is_filler(line) {
            return;
        }
        self.last = number;
        if self.text.len() <= MAX_LINE_BYTES {
            self.text.push_str(line);
            self.ends.push((number, self.text.len()));
        }
    }

    fn lines(&self) -> impl Iterator<Item = (u64, &str)> {
        let starts = [0].into_iter().chain(self.ends.iter().map(|&(_, end)| end));
        (self.ends.iter().zip(starts))
            .map(|(&(number, end), start)| (number, &self.text[start..end]))
    }

    /// Reads the lines into `draft` until the hand is over, and gives warnings of those that were not read.
    fn fill<'a>(&'a self, draft: &mut Draft<'a>, site: &Site) -> Vec<HandError> {
        let mut unread = Vec::new();
        (draft.venue, draft.verbs, draft.separator) = (site.name, site.verbs, site.separator);
        for (at, (number, line)) in self.lines().enumerate() {
            draft.line = number;
            if at == 0 {
                (site.heading)(draft, line);
                continue;
            }
            let is_understood =
                draft.prize_line(line) || (site.read)(draft, line) || draft.is_remark(line);
            if !is_understood && draft.is_whole {
                unread.push(HandError::unread(number, self.last, line));
                return unread;
            } else if !is_understood || line.len() > LONGEST_LINE {
                unread.push(HandError::unread(number, number, line));
            }
        }
        if draft.line < self.last {
            draft.line = draft.first_line;
            draft.refuse("the hand is over the limit of 1 MiB");
            draft.is_whole = true;
        } else if !draft.is_whole {
            // The line at which a hand is cut off needs no warning of its own.
            unread.truncate(usize::from(
                unread.first().is_some_and(|it| it.line < self.last),
            ));
            (unread.iter_mut()).for_each(|it| it.severity = Severity::Unread(self.last));
        }
        unread
    }

    /// The hand or the summary, and what to say of the other text.
    pub fn read(&self) -> Vec<Result<Record, HandError>> {
        let Some((first, text)) = self.lines().next() else {
            return Vec::new();
        };
        let Some(site) = self.site else {
            let damaged = "a hand is here, but its first line is missing or damaged";
            return match summary::opening(text) {
                Some(site) => summary::read(site, self.lines()),
                None if self.has_button => {
                    let cause = why_unread(text).unwrap_or(damaged.into());
                    vec![Err(HandError::at(first, cause))]
                }
                None => vec![Err(HandError::unread(first, self.last, text))],
            };
        };
        let mut unread = Vec::new();
        let hand = Draft::finish_either(first, |draft| unread = self.fill(draft, site));
        if hand.as_ref().is_err_and(HandError::is_fault) {
            unread.retain(|it| it.severity == Severity::Unread(self.last));
        }
        [hand.map(Record::Hand)]
            .into_iter()
            .chain(unread.into_iter().map(Err))
            .collect()
    }
}

impl<R: BufRead> Texts<R> {
    pub fn new(lines: Lines<R>) -> Texts<R> {
        Texts {
            lines,
            block: Block::default(),
            language: None,
            ready: VecDeque::new(),
            is_over: false,
        }
    }

    fn begin_block(&mut self, site: Option<&'static Site>) {
        let block = &mut self.block;
        self.ready.extend(block.read());
        block.text.clear();
        block.ends.clear();
        (block.site, block.has_button) = (site, false);
    }

    fn take(&mut self, line: &str) {
        let (number, line) = (self.lines.number(), trimmed(line));
        // Most lines have none of the marks that every opening has.
        let may_open = memchr::memchr3(b'#', b'/', b'-', line.as_bytes()).is_some()
            || line.ends_with("HEADER ***")
            || line.contains('*') && line.contains("*****");
        let language = may_open.then(|| Language::of(line)).flatten();
        let english = language.or(self.language).map(|it| it.translate(line));
        let line = english.as_deref().unwrap_or(line);
        let names_button = line.ends_with(" is the button") && !line.contains(": ")
            || line.starts_with("Table: '");
        let (start, site) = may_open.then(|| Site::opening(line)).flatten().unzip();
        let (before, line) = line.split_at(start.unwrap_or(0));
        if !before.is_empty() {
            self.block.push(number, trimmed(before));
        }
        if site.is_some() || may_open && summary::opening(line).is_some() {
            self.begin_block(site);
            self.language = language;
        } else if names_button && self.block.has_button {
            self.begin_block(None);
        }
        self.block.has_button |= names_button;
        self.block.push(number, line);
    }
}

impl<R: BufRead> Iterator for Texts<R> {
    type Item = Result<Record, HandError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.is_over {
            match self.lines.next_line() {
                Ok(Some(line)) => self.take(&plain(line)),
                end => {
                    self.begin_block(None);
                    let failure = end
                        .err()
                        .map(|cause| HandError::at(self.lines.number() + 1, cause));
                    self.ready.extend(failure.map(Err));
                    self.is_over = true;
                }
            }
        }
        self.ready.pop_front()
    }
}
