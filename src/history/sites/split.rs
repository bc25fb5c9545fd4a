//! Cuts a site's file into hands and summaries, so that memory stays flat and one bad hand spoils no other, and has
//! other threads read them.

use std::collections::VecDeque;
use std::io::BufRead;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::{mem, panic, vec};

use super::batch::{Batch, Records};
use super::language::Language;
use super::site::Site;
use super::summary;
use super::words::plain;
use crate::history::model::{HandError, Record};
use crate::store::Lines;

/// About a hundred hands, which are worth starting a thread for.
const BATCH_BYTES: usize = 96 << 10;
/// How many batches are read at once. More would only wait for the one thread that takes their hands.
const MOST_AHEAD: usize = 3;

/// The hands of a file, which may be from several sites.
pub struct Texts<R> {
    lines: Lines<R>,
    splitter: Splitter,
    ready: vec::IntoIter<Result<Record, HandError>>,
    is_over: bool,
    failure: Option<HandError>,
}

#[derive(Default)]
struct Splitter {
    reads_ahead: bool,
    /// That of the hand being read, unless it is English.
    language: Option<&'static Language>,
    batch: Batch,
    /// The batches before it, each with the thread that reads it, if it has one.
    full: VecDeque<(Arc<Batch>, Option<JoinHandle<Records>>)>,
}

/// Files joined end to end keep their byte-order marks, and partypoker ends a hand with a zero.
fn trimmed(line: &str) -> &str {
    line.trim_matches(|c: char| c <= ' ' || c == '\u{feff}')
}

impl Splitter {
    fn begin_block(&mut self, site: Option<&'static Site>) {
        if !self.reads_ahead || self.batch.bytes() >= BATCH_BYTES {
            self.close_batch(self.reads_ahead);
        }
        self.batch.begin_block(site);
    }

    fn close_batch(&mut self, gets_a_thread: bool) {
        let batch = Arc::new(mem::take(&mut self.batch));
        let shared = Arc::clone(&batch);
        let thread = gets_a_thread.then(|| thread::Builder::new().spawn(move || shared.read()));
        self.full.push_back((batch, thread.and_then(Result::ok)));
    }

    fn take(&mut self, number: u64, line: &str) {
        // Most lines are ASCII, and have none of the marks that every opening has.
        let is_mark = |byte| matches!(byte, b'#' | b'/' | b'-' | b'*' | 0x80..);
        let is_marked = line.bytes().fold(false, |any, byte| any | is_mark(byte));
        let line = if is_marked { plain(line) } else { line.into() };
        let line = trimmed(&line);
        let may_open = is_marked
            && (memchr::memchr3(b'#', b'/', b'-', line.as_bytes()).is_some()
                || line.ends_with("HEADER ***")
                || line.contains("*****"));
        let language = may_open.then(|| Language::of(line)).flatten();
        let english = language.or(self.language).map(|it| it.translate(line));
        let line = english.as_deref().unwrap_or(line);
        let names_button = line.ends_with(" is the button") && !line.contains(": ")
            || line.starts_with("Table: '");
        let (start, site) = may_open.then(|| Site::opening(line)).flatten().unzip();
        let (before, line) = line.split_at(start.unwrap_or(0));
        if !before.is_empty() {
            self.batch.push(number, trimmed(before));
        }
        if site.is_some() || may_open && summary::opening(line).is_some() {
            self.begin_block(site);
            self.language = language;
        } else if names_button && self.batch.open.has_button {
            self.begin_block(None);
        }
        self.batch.open.has_button |= names_button;
        self.batch.push(number, line);
    }
}

impl<R: BufRead> Texts<R> {
    /// Unless it `reads_ahead`, it gives each hand as soon as the next begins.
    pub fn new(lines: Lines<R>, reads_ahead: bool) -> Texts<R> {
        Texts {
            lines,
            splitter: Splitter {
                reads_ahead,
                ..Splitter::default()
            },
            ready: Default::default(),
            is_over: false,
            failure: None,
        }
    }

    fn next_batch(&mut self) -> Option<Records> {
        let splitter = &mut self.splitter;
        let ahead = if splitter.reads_ahead { MOST_AHEAD } else { 0 };
        while splitter.full.len() <= ahead && !self.is_over {
            match self.lines.next_borrowed() {
                Ok(Some((number, line))) => splitter.take(number, line),
                end => {
                    let cause = end.err();
                    self.failure = cause.map(|it| HandError::at(self.lines.number() + 1, it));
                    self.is_over = true;
                    splitter.close_batch(false);
                }
            }
        }
        Some(match splitter.full.pop_front()? {
            (_, Some(thread)) => thread.join().unwrap_or_else(|it| panic::resume_unwind(it)),
            (batch, None) => batch.read(),
        })
    }
}

impl<R: BufRead> Iterator for Texts<R> {
    type Item = Result<Record, HandError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.len() == 0
            && let Some(records) = self.next_batch()
        {
            self.ready = records.into_iter();
        }
        self.ready.next().or_else(|| self.failure.take().map(Err))
    }
}
