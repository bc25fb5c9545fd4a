//! A table's events, on their way to its files and to its observer.

use image::RgbImage;

use super::failure::Halt;
use super::observer::Audience;
use crate::autoplay::record::Recorder;
use crate::autoplay::track::ActionTaken;
use crate::game::Event;
use crate::history::journal::{Entry, Line, Stopped, Summary};
use crate::vision::Reading;

pub struct Output<'a> {
    pub recorder: Recorder,
    pub audience: Audience<'a>,
}

impl Output<'_> {
    pub fn emit(&mut self, entry: Entry) -> Result<(), Halt> {
        let table = self.audience.table;
        let kept = self.recorder.entry(&Line {
            entry: &entry,
            table,
        });
        if matches!(entry, Entry::Decision(_) | Entry::Hand(_)) {
            self.audience.tell().hand(&|| self.recorder.hands.so_far());
        }
        Ok(self.audience.tell().entry(&entry).and(kept)?)
    }

    /// Notes a public event, for the history of the hand.
    pub fn observe(&mut self, event: &Event) {
        self.recorder.hands.observe(event);
        self.audience.tell().hand(&|| self.recorder.hands.so_far());
    }

    /// Gives a notice, if there is a `message`.
    pub fn notice(&mut self, message: Option<String>) -> Result<(), Halt> {
        message.map_or(Ok(()), |message| self.emit(Entry::Notice { message }))
    }

    pub fn seen(&mut self, reading: &Reading) -> Result<(), Halt> {
        let full = self.recorder.record(reading, None)?;
        self.notice(full)
    }

    pub fn acted(&mut self, taken: &ActionTaken, dry_run: bool) -> Result<(), Halt> {
        let decided = taken.decided(dry_run);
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
