//! The lines of some hands or summaries, which are read together. Text that belongs to no hand is reported.

use std::collections::VecDeque;
use std::ops::Range;

use super::draft::Draft;
use super::known::why_unread;
use super::lines::is_filler;
use super::site::Site;
use super::summary;
use crate::history::{Currency, HandError, Record, Severity};
use crate::store::MAX_LINE_BYTES;

/// No site writes a longer line. Text in another encoding may have no line ends, and so become part of one.
const LONGEST_LINE: usize = 500;

type Records = VecDeque<Result<Record, HandError>>;

#[derive(Default)]
pub struct Batch {
    text: String,
    /// Each line's number, and where in `text` it is.
    lines: Vec<(u64, Range<usize>)>,
    closed: Vec<Block>,
    pub open: Block,
    /// What has been read and not yet taken.
    pub records: Records,
}

/// The lines from one hand's opening to the next.
#[derive(Default)]
pub struct Block {
    /// Unless the lines are a summary, the heading of the file, or a hand whose opening is damaged.
    site: Option<&'static Site>,
    /// It takes no more once they are past [`MAX_LINE_BYTES`].
    lines: Range<usize>,
    bytes: usize,
    /// The number of the last line that is no filler.
    last: u64,
    /// Whether a line names the button. A second one belongs to a hand whose opening is damaged.
    pub has_button: bool,
}

impl Batch {
    pub fn begin_block(&mut self, site: Option<&'static Site>) {
        let block = Block {
            site,
            lines: self.lines.len()..self.lines.len(),
            ..Block::default()
        };
        let ended = std::mem::replace(&mut self.open, block);
        self.closed.extend((ended.bytes > 0).then_some(ended));
    }

    pub fn push(&mut self, number: u64, line: &str) {
        if !is_filler(line) {
            self.append(number, line);
        }
    }

    #[inline]
    pub fn append(&mut self, number: u64, line: &str) {
        self.open.last = number;
        if self.open.bytes <= MAX_LINE_BYTES {
            let start = self.text.len();
            self.text.push_str(line);
            self.lines.push((number, start..self.text.len()));
            self.open.lines.end += 1;
            self.open.bytes += line.len();
        }
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    /// Turns the lines into records. Their memory is kept for the next lines.
    pub fn read(&mut self) {
        self.begin_block(None);
        for block in self.closed.drain(..) {
            let lines = self.lines[block.lines.clone()].iter();
            let lines = lines.map(|(number, at)| (*number, &self.text[at.clone()]));
            block.read(lines, &mut self.records);
        }
        self.text.clear();
        self.lines.clear();
        self.open = Block::default();
    }
}

impl Block {
    /// Reads the lines into `draft` until the hand is over, and gives warnings of those that were not read.
    fn fill<'a>(
        &self,
        lines: impl Iterator<Item = (u64, &'a str)>,
        draft: &mut Draft<'a>,
        site: &Site,
    ) -> Vec<HandError> {
        let mut unread = Vec::new();
        (draft.venue, draft.verbs, draft.separator) = (site.name, site.verbs, site.separator);
        for (at, (number, line)) in lines.enumerate() {
            draft.line = number;
            if at == 0 {
                (site.heading)(draft, line);
                continue;
            }
            let is_understood = draft.currency == Currency::Tournament && draft.prize_line(line)
                || (site.read)(draft, line)
                || draft.is_remark(line);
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

    /// Adds the hand or the summary to `records`, and what to say of the other text.
    fn read<'a>(&self, lines: impl Iterator<Item = (u64, &'a str)> + Clone, records: &mut Records) {
        let Some((first, text)) = lines.clone().next() else {
            return;
        };
        let Some(site) = self.site else {
            let damaged = "a hand is here, but its first line is missing or damaged";
            return match summary::opening(text) {
                Some(site) => records.extend(summary::read(site, lines)),
                None if self.has_button => {
                    let cause = why_unread(text).unwrap_or(damaged.into());
                    records.push_back(Err(HandError::at(first, cause)))
                }
                None => records.push_back(Err(HandError::unread(first, self.last, text))),
            };
        };
        let mut unread = Vec::new();
        let hand = Draft::finish_either(first, |it| unread = self.fill(lines.clone(), it, site));
        if hand.as_ref().is_err_and(HandError::is_fault) {
            unread.retain(|it| it.severity == Severity::Unread(self.last));
        }
        records.push_back(hand.map(Record::Hand));
        unread.into_iter().for_each(|it| records.push_back(Err(it)));
    }
}
