//! Tells a table at rest from one caught between two pictures.

use std::time::Duration;

use super::spot::{Spot, is_hero_turn, live_buttons};
use crate::game::Legal;
use crate::vision::{Field, Reading, Rect};

/// The part of a reading that has to hold still.
#[derive(Debug, Clone, PartialEq, Eq)]
enum Essence {
    Turn(Spot),
    /// The hero's turn, with something else unreadable, which may flicker for good.
    UnclearTurn(Legal),
    Between(Box<Reading>),
}

/// How long the table has looked the same.
#[derive(Debug, Default)]
pub(super) struct Steady {
    essence: Option<Essence>,
    since: Duration,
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
            None if is_hero_turn(reading) => Essence::UnclearTurn(live_buttons(reading)),
            None => {
                let mut reading = reading.clone();
                for control in &mut reading.controls {
                    (control.area, control.amount) = (Rect::default(), Field::Absent);
                }
                Essence::Between(Box::new(reading))
            }
        };
        if self.essence.as_ref() == Some(&essence) {
            return Some(now.saturating_sub(self.since));
        }
        *self = Steady {
            essence: Some(essence),
            since: now,
        };
        None
    }

    pub fn is_unclear_turn(&self) -> bool {
        matches!(self.essence, Some(Essence::UnclearTurn(_)))
    }

    /// When the present look was first seen.
    pub fn since(&self) -> Duration {
        self.since
    }
}
