//! Tells a table at rest from one caught between two pictures.

use std::time::Duration;

use super::spot::{Clues, Spot, is_hero_turn, live_buttons};
use crate::game::Legal;
use crate::vision::{Field, Reading, Rect};

/// How many frames must agree on a turn. Two that are torn alike can show one that never was.
const TURN_LOOKS: u32 = 3;

/// The part of a reading that has to hold still.
#[derive(Debug, Clone, PartialEq, Eq)]
enum Essence {
    Turn(Spot),
    /// The hero's turn, with something else unreadable, which may flicker for good.
    UnclearTurn(Legal, Clues),
    Between(Box<Reading>),
}

impl Essence {
    /// What has held, if `next` is the same look.
    fn held_in(&self, next: &Essence) -> Option<Essence> {
        match (self, next) {
            (Essence::UnclearTurn(was, clues), Essence::UnclearTurn(is, more)) if was == is => {
                Some(Essence::UnclearTurn(*is, clues.join(more)?))
            }
            _ => (self == next).then(|| next.clone()),
        }
    }
}

/// How long the table has looked the same.
#[derive(Debug, Default)]
pub(super) struct Steady {
    essence: Option<Essence>,
    since: Duration,
    looks: u32,
}

impl Steady {
    /// Takes a reading, and gives the time for which it has held; `None` if it has just changed.
    pub fn push(
        &mut self,
        now: Duration,
        reading: &Reading,
        spot: Option<&Spot>,
    ) -> Option<Duration> {
        let essence = match spot {
            Some(spot) => Essence::Turn(spot.clone()),
            None if is_hero_turn(reading) => {
                Essence::UnclearTurn(live_buttons(reading), Clues::of(reading))
            }
            None => {
                let mut reading = reading.clone();
                for control in &mut reading.controls {
                    (control.area, control.amount) = (Rect::default(), Field::Absent);
                }
                Essence::Between(Box::new(reading))
            }
        };
        if let Some(held) = self.essence.as_ref().and_then(|was| was.held_in(&essence)) {
            self.essence = Some(held);
            self.looks = self.looks.saturating_add(1);
            return Some(now.saturating_sub(self.since));
        }
        *self = Steady {
            essence: Some(essence),
            since: now,
            looks: 1,
        };
        None
    }

    /// How many more frames must look the same before a turn is believed.
    pub fn looks_left(&self) -> u32 {
        match self.essence {
            Some(Essence::Turn(_) | Essence::UnclearTurn(..)) => {
                TURN_LOOKS.saturating_sub(self.looks)
            }
            Some(Essence::Between(_)) | None => 0,
        }
    }

    pub fn is_unclear_turn(&self) -> bool {
        matches!(self.essence, Some(Essence::UnclearTurn(..)))
    }

    /// When the present look was first seen.
    pub fn since(&self) -> Duration {
        self.since
    }
}
