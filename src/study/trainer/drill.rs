//! The kinds of practice, and how each sets its table.

use std::fmt;

use fastrand::Rng;

use crate::game::{Chips, Position, Seat, Setup};

/// The trainer's big blind, so that amounts with two decimals are in big blinds.
pub const BIG_BLIND: Chips = Chips(100);
/// The stacks of a drill of push or fold, in big blinds. The equilibrium makes no smaller raise with them.
const SHORT: std::ops::RangeInclusive<u64> = 4..=10;

/// What is practised.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Drill {
    /// Every decision of every hand, with the button going round.
    Table,
    /// The first decision when all before have folded, in one position or in any.
    FirstIn(Option<Position>),
    /// The big blind's answer to one raise.
    BigBlind,
    /// A decision before the flop with short stacks.
    PushOrFold,
    /// The river between two players.
    River,
}

impl Drill {
    /// Each, with first in from any position.
    pub const ALL: [Drill; 5] = [
        Drill::Table,
        Drill::FirstIn(None),
        Drill::BigBlind,
        Drill::PushOrFold,
        Drill::River,
    ];

    /// The table for hand `number`, at which the person has seat 0. `None` if it has no such position.
    pub(super) fn setup(
        self,
        seats: usize,
        stack: u64,
        number: u64,
        rng: &mut Rng,
    ) -> Option<Setup> {
        let stack = match self {
            Drill::PushOrFold => rng.u64(SHORT),
            _ => stack,
        };
        let stacks = vec![Chips(stack * BIG_BLIND.0); seats];
        let at = |button: u64| {
            let button = Seat((button % seats as u64) as u8);
            Setup::new(&stacks, button, Chips(BIG_BLIND.0 / 2), BIG_BLIND)
        };
        let fits = |setup: &Setup| match (self, setup.positions()[0]) {
            (Drill::FirstIn(_), Position::BigBlind) => false,
            (Drill::FirstIn(Some(wanted)), position) => position == wanted,
            (Drill::BigBlind, position) => position == Position::BigBlind,
            _ => true,
        };
        let mut tables: Vec<Setup> = (0..seats as u64).map(at).filter(fits).collect();
        match self {
            Drill::Table => Some(at(number)),
            _ => (!tables.is_empty()).then(|| tables.swap_remove(rng.usize(..tables.len()))),
        }
    }
}

impl fmt::Display for Drill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Drill::Table => "whole hands",
            Drill::FirstIn(_) => "first in",
            Drill::BigBlind => "big blind",
            Drill::PushOrFold => "push or fold",
            Drill::River => "rivers",
        })
    }
}
