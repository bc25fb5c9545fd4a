//! A table's events, on their way to its files and to its observer.

use std::io;

use image::RgbImage;

use super::failure::Halt;
use super::observer::Audience;
use super::options::PlayOptions;
use crate::autoplay::record::{Journal, Recorder, history};
use crate::autoplay::track::ActionTaken;
use crate::game::infer::Tracker;
use crate::history::History;
use crate::history::journal::{
    Decided, Entry, HandResult, JournalLine, Start, Stopped, Summary, table_name,
};
use crate::vision::Reading;

pub struct EventSink<'a> {
    pub journal: Option<Journal>,
    pub recorder: Recorder,
    pub audience: Audience<'a>,
    start: Start,
    /// The bot's decisions in the open hand.
    decisions: Vec<Decided>,
}

impl<'a> EventSink<'a> {
    pub fn new(options: &PlayOptions, audience: Audience<'a>) -> io::Result<EventSink<'a>> {
        Ok(EventSink {
            journal: None,
            recorder: options.recorder()?,
            audience,
            start: options.start(),
            decisions: Vec::new(),
        })
    }

    pub fn emit(&mut self, entry: Entry) -> Result<(), Halt> {
        self.emit_after(None, entry)
    }

    /// Writes `entry` after the `hand` that it ends.
    fn emit_after(&mut self, hand: Option<&History>, entry: Entry) -> Result<(), Halt> {
        let line = JournalLine {
            entry: &entry,
            table: self.audience.table,
        };
        let kept = (self.journal.as_ref()).map_or(Ok(()), |journal| journal.add(&line, hand));
        Ok(self.audience.tell().entry(&entry).and(kept)?)
    }

    fn history(&self, tracker: &Tracker, number: u64) -> Option<History> {
        let mut history = history(tracker, &self.decisions, &self.start)?;
        let table = table_name(&self.start.profile, self.audience.table);
        history.played_now(number, &table);
        Some(history)
    }

    /// Shows the open hand, once the bot has made a decision in it.
    pub fn hand_advanced(&self, tracker: Option<&Tracker>) {
        let so_far = || self.history(tracker?, self.decisions.first()?.hand);
        self.audience.tell().hand(&so_far);
    }

    pub fn hand_ended(
        &mut self,
        result: HandResult,
        tracker: Option<&Tracker>,
    ) -> Result<(), Halt> {
        let hand = tracker.and_then(|tracker| self.history(tracker, result.hand));
        self.decisions.clear();
        self.audience.tell().hand(&|| hand.clone());
        self.emit_after(hand.as_ref(), Entry::Hand(result))
    }

    pub fn notice(&mut self, message: Option<String>) -> Result<(), Halt> {
        message.map_or(Ok(()), |message| self.emit(Entry::Notice { message }))
    }

    pub fn seen(&mut self, reading: &Reading) -> Result<(), Halt> {
        let full = self.recorder.record(reading, None)?;
        self.notice(full)
    }

    pub fn acted(&mut self, taken: &ActionTaken) -> Result<(), Halt> {
        let mut decided = taken.decided.clone();
        decided.dry_run = self.start.dry_run;
        self.decisions.push(decided.clone());
        self.audience.tell().acted(taken);
        self.emit(Entry::Decision(decided.clone()))?;
        let full = self.recorder.record(&taken.reading, Some(&decided))?;
        self.notice(full)
    }

    /// Passes on what an outage has come to, with the last `frame` saved if it ends play.
    pub fn outage(
        &mut self,
        outage: Result<Option<String>, String>,
        frame: Option<&RgbImage>,
    ) -> Result<(), Halt> {
        let notice = outage.or_else(|why| {
            let saved = self.recorder.save_unreadable(frame)?;
            Err(Halt(Stopped::TableLost, Some(why + &saved)))
        })?;
        self.notice(notice)
    }

    /// Ends the events. Where writing is what fails, the caller still has the summary to show.
    pub fn sum_up(&mut self, hands: u64, net: i64, halt: Halt) -> Summary {
        let summary = |Halt(stopped, message)| Summary {
            hands,
            net,
            stopped,
            message,
        };
        let ended = summary(halt);
        match self.emit(Entry::Summary(ended.clone())) {
            Err(halt) if !ended.stopped.is_fault() => summary(halt),
            _ => ended,
        }
    }
}
