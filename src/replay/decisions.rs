//! A recording's decisions, made again.

use std::fmt;

use serde::Serialize;

use crate::autoplay::{Recording, Rerun};
use crate::game::ActionKind;
use crate::history::journal::Decided;
use crate::strategy::Strategy;
use crate::vision::Reading;
use crate::vision::profile::PlaySettings;

/// One turn, as it was played and as it would be played now.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Turn {
    pub recorded: Decided,
    /// What would be done now; `None` if the state machine would not act on the frame.
    pub now: Option<Decided>,
}

impl Turn {
    /// Whether the action or its amount has changed.
    pub fn differs(&self) -> bool {
        let done = |decided: &Decided| (decided.action, decided.amount);
        self.now.as_ref().map(done) != Some(done(&self.recorded))
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let done = |decided: &Decided| match decided.action {
            ActionKind::Fold | ActionKind::Check => decided.action.to_string(),
            action => format!("{action} {}", decided.amount),
        };
        let (hand, was) = (self.recorded.hand, done(&self.recorded));
        write!(f, "hand {hand}: was {was}, ")?;
        match &self.now {
            Some(now) => write!(f, "now {} ({})", done(now), now.reason),
            None => write!(f, "now the bot would not act"),
        }
    }
}

/// Walks a recording in step with its frames' fresh readings.
pub struct Decisions<'a> {
    recording: &'a Recording,
    rerun: Rerun,
    next: usize,
}

impl<'a> Decisions<'a> {
    pub fn new(recording: &'a Recording, play: PlaySettings, strategy: Box<dyn Strategy>) -> Self {
        Decisions {
            recording,
            rerun: Rerun::new(&recording.start, play, strategy),
            next: 0,
        }
    }

    /// Plays on to the frame `file`, which now reads as `reading`, and gives its turn if it has one.
    /// Frames must come in the order in which they were recorded.
    pub fn reach(&mut self, file: &str, reading: Option<&Reading>) -> Option<Turn> {
        let at = *self.recording.frames.get(file)?;
        let (moment, between) = self.recording.moments.get(self.next..=at)?.split_last()?;
        self.next = at + 1;
        for moment in between {
            self.rerun.feed(moment, &moment.reading);
        }
        // With no table found there is no decision now, but later turns still need the history.
        let now = self.rerun.feed(moment, reading.unwrap_or(&moment.reading));
        Some(Turn {
            recorded: moment.decision.clone()?,
            now: now.filter(|_| reading.is_some()),
        })
    }
}
