//! Tells a table at rest from one caught between two pictures.

use std::time::Duration;

use super::fields::{is_hero_turn, live_buttons};
use super::key::{PartialKey, TurnKey};
use crate::game::Legal;
use crate::vision::{Field, Reading, Rect};

/// How many frames must agree on a turn. Two that are torn alike can show one that never was.
const TURN_FRAMES: u32 = 3;

/// The part of a reading that has to hold still.
#[derive(Debug, Clone, PartialEq, Eq)]
enum Appearance {
    Turn(TurnKey),
    /// The hero's turn, with something else unreadable, which may flicker for good.
    UnclearTurn(Legal, PartialKey),
    BetweenTurns(Box<Reading>),
}

/// How long the table has looked the same.
#[derive(Debug, Default)]
pub struct Debounce {
    state: Option<Appearance>,
    since: Duration,
    frames: u32,
}

impl Debounce {
    /// Takes a reading, and says whether the table has changed.
    pub fn push(&mut self, now: Duration, reading: &Reading, key: Option<&TurnKey>) -> bool {
        let state = match key {
            Some(key) => Appearance::Turn(key.clone()),
            None if is_hero_turn(reading) => {
                Appearance::UnclearTurn(live_buttons(reading), PartialKey::of(reading))
            }
            None => {
                let mut reading = reading.clone();
                for control in &mut reading.controls {
                    (control.area, control.amount) = (Rect::default(), Field::Absent);
                }
                Appearance::BetweenTurns(Box::new(reading))
            }
        };
        let held = match (self.state.take(), &state) {
            (Some(Appearance::UnclearTurn(was, seen)), Appearance::UnclearTurn(is, more))
                if was == *is =>
            {
                seen.join(more)
                    .map(|seen| Appearance::UnclearTurn(was, seen))
            }
            (was, is) => was.filter(|was| was == is),
        };
        let changed = held.is_none();
        if changed {
            (self.since, self.frames) = (now, 0);
        }
        self.state = held.or(Some(state));
        self.frames = self.frames.saturating_add(1);
        changed
    }

    /// How long to wait for the next frame, until the table has held still for `settle`.
    pub fn still_to_wait(&self, now: Duration, settle: Duration) -> Option<Duration> {
        let needed = match self.state {
            Some(Appearance::Turn(_) | Appearance::UnclearTurn(..)) => TURN_FRAMES,
            Some(Appearance::BetweenTurns(_)) | None => 2,
        };
        let frames_left = needed.saturating_sub(self.frames);
        let time_left = (self.since + settle).saturating_sub(now);
        (frames_left > 0 || !time_left.is_zero()).then(|| time_left / frames_left.max(1))
    }

    /// When the table last changed.
    pub fn since(&self) -> Duration {
        self.since
    }
}
