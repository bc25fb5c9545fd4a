//! Strategies against each other, with as much of the luck taken out as can be.
//!
//! Each deal is played once for each rotation of the seats, so every player holds every hand
//! (duplicate), and `luck` corrects for the rest. Each rotation is a table of its own with its
//! own players, so nobody can recognise a deal.

mod deal;
mod history;
mod luck;
mod report;
mod rotation;
mod terms;
pub mod tune;
pub mod tuning_files;

use rayon::prelude::*;

pub use self::history::HistoryFile;
use self::report::Totals;
pub use self::report::{Report, Score, Standing};
use self::rotation::Rotation;
pub use self::terms::{Arena, BIG_BLIND, Control, Entrant};
use crate::game::{Hand, MAX_SEATS};
use crate::strategy::StrategyError;

/// The deals after which a table breaks up, and its players forget what they have learned.
/// A fixed length makes a seed's result the same on any number of cores.
const SITTING: u64 = 2_500;

#[derive(Debug, thiserror::Error)]
pub enum ArenaError {
    #[error("a table has 2 to {MAX_SEATS} seats, not {0}; name one strategy for each")]
    Seats(usize),
    #[error(transparent)]
    Strategy(#[from] StrategyError),
    #[error("cannot write the history: {0}")]
    History(std::io::Error),
}

/// Takes each finished hand in order, with the index of the entrant in each seat.
pub type HandSink<'a> = &'a mut dyn FnMut(&Hand, &[usize]) -> std::io::Result<()>;

impl Arena {
    /// Plays the match on rayon's threads, with one entrant a seat.
    pub fn run(
        &self,
        entrants: &[&dyn Entrant],
        control: &Control,
        mut recorder: Option<HandSink>,
    ) -> Result<Report, ArenaError> {
        let seats = entrants.len();
        if !(2..=MAX_SEATS).contains(&seats) {
            return Err(ArenaError::Seats(seats));
        }
        let sittings = self.hands.div_ceil(SITTING * seats as u64);
        let keep_hands = recorder.is_some();
        // Enough tables at a time to keep every core busy, and few enough to bound the memory.
        let wave = (if keep_hands { 2 } else { 16 } * rayon::current_num_threads()).div_ceil(seats);
        let mut totals = Totals::new(seats);
        for first in (0..sittings).step_by(wave) {
            let tables = (sittings - first).min(wave as u64) as usize * seats;
            let play = |table: usize| {
                let start = (first + (table / seats) as u64) * SITTING;
                let rotation = table % seats;
                // The last deal may be played in only some of its rotations.
                let end = (self.hands.saturating_sub(rotation as u64)).div_ceil(seats as u64);
                let deals = start..end.min(start + SITTING);
                Rotation::play(self, entrants, rotation, deals, keep_hands, control)
            };
            let tables = (0..tables).into_par_iter().with_max_len(1);
            let records: Result<Vec<_>, _> = tables.map(play).collect();
            for sitting in records?.chunks(seats) {
                totals.add(sitting);
                let Some(recorder) = &mut recorder else {
                    continue;
                };
                for record in sitting {
                    for hand in &record.hands {
                        recorder(hand, &record.seating).map_err(ArenaError::History)?;
                    }
                }
            }
            if control.is_stopped() {
                break;
            }
        }
        Ok(totals.report())
    }
}
