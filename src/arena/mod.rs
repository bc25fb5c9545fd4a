//! Strategies against each other, with as much of the luck taken out as can be.
//!
//! Each deal is played once for each rotation of the seats, so every player holds every hand
//! (duplicate), and an all-in is paid by its equity. Each rotation is a table of its own with its
//! own players, so nobody can recognise a deal.

mod deal;
mod luck;
mod report;
mod table;
pub mod tune;

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use rayon::prelude::*;

use self::report::Tally;
pub use self::report::{Report, Score, Standing};
use self::table::Table;
use crate::game::{Chips, Hand, MAX_SEATS};
use crate::strategy::{Strategy, StrategyError, StrategySpec};

/// The big blind at every table. The small blind is half of it.
pub const BIG_BLIND: Chips = Chips(20);

/// The deals after which a table breaks up, and its players forget what they have learned.
/// A fixed length makes a seed's result the same on any number of cores.
const SITTING: u64 = 2_500;

/// Something that players can be made from, as many as there are tables.
pub trait Entrant: Sync {
    /// A fresh player.
    fn seat(&self) -> Result<Box<dyn Strategy>, StrategyError>;
}

impl Entrant for StrategySpec {
    fn seat(&self) -> Result<Box<dyn Strategy>, StrategyError> {
        self.build()
    }
}

/// Why a match could not be played.
#[derive(Debug, thiserror::Error)]
pub enum ArenaError {
    /// Too few or too many players.
    #[error("a table has 2 to {MAX_SEATS} seats, not {0}; name one strategy for each")]
    Seats(usize),
    /// A player could not be made.
    #[error(transparent)]
    Strategy(#[from] StrategyError),
    /// A hand could not be recorded.
    #[error("cannot write the history: {0}")]
    History(std::io::Error),
}

/// Lets another thread follow a run, and end it early.
#[derive(Debug, Default)]
pub struct Control {
    /// The hands played so far.
    pub played: AtomicU64,
    /// Once set, the run reports on the hands played so far.
    pub stop: Arc<AtomicBool>,
    /// In tuning, the first late, missing or illegal answer of an opponent, in words.
    pub first_fault: OnceLock<String>,
}

/// Takes each finished hand in order, with the index of the entrant in each seat.
pub type Recorder<'a> = &'a mut dyn FnMut(&Hand, &[usize]) -> std::io::Result<()>;

/// The terms of a match.
#[derive(Debug, Clone, PartialEq)]
pub struct Arena {
    /// How many hands to play, counting each rotation of a deal.
    pub hands: u64,
    /// Decides the cards, the stacks and each player's dice.
    pub seed: u64,
    /// Each seat's stack is drawn afresh for each deal from these, evenly on a log scale.
    pub stacks: RangeInclusive<Chips>,
    /// For each decision.
    pub time_limit: Option<Duration>,
}

impl Arena {
    /// A match at 100 big blinds.
    pub fn new(hands: u64, seed: u64) -> Arena {
        let stack = Chips(100 * BIG_BLIND.0);
        Arena {
            hands,
            seed,
            stacks: stack..=stack,
            time_limit: None,
        }
    }

    /// Plays the match on rayon's threads, with one entrant a seat.
    pub fn run(
        &self,
        entrants: &[&dyn Entrant],
        control: &Control,
        mut recorder: Option<Recorder>,
    ) -> Result<Report, ArenaError> {
        let seats = entrants.len();
        if !(2..=MAX_SEATS).contains(&seats) {
            return Err(ArenaError::Seats(seats));
        }
        let sittings = self.hands.div_ceil(SITTING * seats as u64);
        let keep_hands = recorder.is_some();
        // Enough tables at a time to keep every core busy, and few enough to bound the memory.
        let wave = (if keep_hands { 2 } else { 16 } * rayon::current_num_threads()).div_ceil(seats);
        let mut tally = Tally::new(seats);
        for first in (0..sittings).step_by(wave) {
            let tables = (sittings - first).min(wave as u64) as usize * seats;
            let play = |table: usize| {
                let start = (first + (table / seats) as u64) * SITTING;
                let rotation = table % seats;
                // The last deal may be played in only some of its rotations.
                let end = self
                    .hands
                    .saturating_sub(rotation as u64)
                    .div_ceil(seats as u64);
                Table::play(
                    self,
                    entrants,
                    rotation,
                    start..end.min(start + SITTING),
                    keep_hands,
                    control,
                )
            };
            let records: Result<Vec<_>, _> = (0..tables)
                .into_par_iter()
                .with_max_len(1)
                .map(play)
                .collect();
            for sitting in records?.chunks(seats) {
                tally.add(sitting);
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
        Ok(tally.report())
    }
}

impl Control {
    /// Whether the run has been told to stop.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}
