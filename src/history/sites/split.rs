//! Cuts a site's file into hands and summaries, so that memory stays flat and one bad hand spoils no other, and has
//! another thread read them.

use std::io::BufRead;
use std::sync::mpsc::{self, Receiver, Sender};
use std::{mem, thread};

use super::batch::Batch;
use super::language::Language;
use super::site::Site;
use super::summary;
use super::words::{after, plain};
use crate::history::{HandError, Record};
use crate::store::Lines;

/// Some fifty hands, which are worth waking a thread for.
const BATCH_BYTES: usize = 64 << 10;
/// So many batches keep both threads busy.
const MOST_AHEAD: usize = 3;

/// The kinds of byte in a line: a mark that most openings have, one that draws a rule, no ASCII, and a letter.
const MARK: u8 = 1;
const RULE: u8 = 2;
const WIDE: u8 = 4;
const LETTER: u8 = 8;
const KINDS: [u8; 256] = {
    let (mut kinds, mut byte) = ([WIDE; 256], 0u8);
    while byte.is_ascii() {
        kinds[byte as usize] = match byte {
            b'#' | b'/' | b'-' => MARK,
            b'*' | b'=' => RULE,
            b'a'..=b'z' | b'A'..=b'Z' => LETTER,
            _ => 0,
        };
        byte += 1;
    }
    kinds
};

/// The hands of a file, which may be from several sites.
pub struct Texts<R> {
    lines: Lines<R>,
    splitter: Splitter,
    worker: Option<Worker>,
    ready: Batch,
    is_over: bool,
    failure: Option<HandError>,
}

#[derive(Default)]
struct Splitter {
    reads_ahead: bool,
    /// That of the hand being read, unless it is English.
    language: Option<&'static Language>,
    batch: Batch,
    /// An empty batch to go on with, or once it `is_full`, the batch before.
    other: Batch,
    is_full: bool,
}

/// A thread that reads batches. Its work about equals the splitting and the counting, so a second would only wait.
struct Worker {
    unread: Sender<Batch>,
    read: Receiver<Batch>,
    pending: usize,
}

impl Worker {
    fn start() -> Option<Worker> {
        let ((unread, batches), (done, read)) = (mpsc::channel::<Batch>(), mpsc::channel());
        let work = move || {
            batches.into_iter().try_for_each(|mut batch| {
                batch.read();
                done.send(batch).ok()
            })
        };
        thread::Builder::new().spawn(work).ok()?;
        Some(Worker {
            unread,
            read,
            pending: 0,
        })
    }
}

/// Files joined end to end keep their byte-order marks, and partypoker ends a hand with a zero.
#[inline]
fn trimmed(line: &str) -> &str {
    match line.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] => line,
        _ => line.trim_matches(|c: char| c <= ' ' || c == '\u{feff}'),
    }
}

#[inline]
fn names_button(line: &str) -> bool {
    line.ends_with(" is the button") && !line.contains(": ") || line.starts_with("Table: '")
}

impl Splitter {
    fn begin_block(&mut self, site: Option<&'static Site>) {
        if !self.reads_ahead || self.batch.bytes() >= BATCH_BYTES {
            mem::swap(&mut self.batch, &mut self.other);
            self.is_full = true;
        }
        self.batch.begin_block(site);
    }

    fn take(&mut self, number: u64, line: &str) {
        let kinds = line.bytes().fold(0, |all, it| all | KINDS[usize::from(it)]);
        // Most lines have only words and amounts, and can neither open a hand nor stand between two.
        if kinds == LETTER
            && self.language.is_none()
            && let line = trimmed(line)
            && !names_button(line)
        {
            return self.batch.append(number, line);
        }
        let line = match kinds & WIDE {
            0 => line.into(),
            _ => plain(line),
        };
        let line = trimmed(&line);
        let may_open = kinds & MARK != 0
            || kinds & RULE != 0
                && (line.ends_with("HEADER ***") || after(line, "*****").is_some());
        let language = may_open.then(|| Language::of(line)).flatten();
        let english = language.or(self.language).map(|it| it.translate(line));
        let line = english.as_deref().unwrap_or(line);
        let names_button = names_button(line);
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
            worker: None,
            ready: Batch::default(),
            is_over: false,
            failure: None,
        }
    }

    /// The lines of the next hands. It goes on in the memory of the batch that was `ready`.
    fn split(&mut self) -> Batch {
        let splitter = &mut self.splitter;
        splitter.other = mem::take(&mut self.ready);
        while !mem::take(&mut splitter.is_full) {
            match self.lines.next_borrowed() {
                Ok(Some((number, line))) => splitter.take(number, line),
                end => {
                    let cause = end.err();
                    self.failure = cause.map(|it| HandError::at(self.lines.number() + 1, it));
                    self.is_over = true;
                    return mem::take(&mut splitter.batch);
                }
            }
        }
        mem::take(&mut splitter.other)
    }

    fn next_read(&mut self) -> Option<Batch> {
        while !self.is_over && (self.worker.as_ref()).is_none_or(|it| it.pending < MOST_AHEAD) {
            let mut batch = self.split();
            if self.splitter.reads_ahead && !self.is_over {
                self.worker = self.worker.take().or_else(Worker::start);
            }
            let Some(worker) = &mut self.worker else {
                batch.read();
                return Some(batch);
            };
            worker.unread.send(batch).expect("reading does not panic");
            worker.pending += 1;
        }
        let worker = self.worker.as_mut()?;
        worker.pending = worker.pending.checked_sub(1)?;
        Some(worker.read.recv().expect("reading does not panic"))
    }
}

impl<R: BufRead> Iterator for Texts<R> {
    type Item = Result<Record, HandError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.records.is_empty() {
            match self.next_read() {
                Some(batch) => self.ready = batch,
                None => return self.failure.take().map(Err),
            }
        }
        self.ready.records.pop_front()
    }
}
