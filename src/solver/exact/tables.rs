//! What the solver has learned: a regret and an average weight for each hand, action and board.

use rayon::prelude::*;

use super::program::Batch;
use super::runout::Runout;
use crate::simd::floats::{FloatRow, Half, HalfRow, WIDTH};
use crate::solver::game::Side;

/// The cells of one batch on one board, by side: for each block of hands, one for each action.
#[derive(Debug, Clone, Default)]
pub(super) struct Tables {
    /// Empty in a solution that was read from a file.
    pub regrets: [Vec<HalfRow>; 2],
    /// The average strategy plays each action in proportion to its weight here.
    pub average: [Vec<HalfRow>; 2],
    pub locks: Vec<LockedCells>,
    /// By next batch and then by next board. Empty where the rivers were left out of a file.
    pub next: Vec<Vec<Tables>>,
    /// On a turn, by hero: the values of the ways into the river, to stand in for those rivers.
    pub river_values: [Vec<FloatRow>; 2],
}

/// A node at which some hands must play as they are told.
#[derive(Debug, Clone)]
pub(super) struct LockedCells {
    pub side: Side,
    pub cell: u32,
    /// For each block, 1 in the lanes of the hands that are locked.
    pub mask: Vec<FloatRow>,
    /// For each block and action, how often those hands take it.
    pub frequencies: Vec<FloatRow>,
}

/// Which parts of the tables to make.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Parts {
    pub regrets: bool,
    pub rivers: bool,
}

impl Tables {
    /// Tables in which nothing has been learned, so that every action is as likely.
    pub fn new(batch: &Batch, runout: &Runout, parts: Parts) -> Tables {
        let cells = |side: usize| {
            vec![HalfRow::default(); batch.widths[side] * runout.hands[side].blocks.len()]
        };
        let mut tables = Tables {
            average: [0, 1].map(cells),
            ..Tables::default()
        };
        if parts.regrets {
            tables.regrets = [0, 1].map(cells);
        }
        if parts.rivers || runout.cards.len() < 4 {
            let boards = |batch| {
                let boards = runout.next.par_iter();
                boards
                    .map(|runout| Tables::new(batch, runout, parts))
                    .collect()
            };
            tables.next = batch.next.iter().map(boards).collect();
        }
        tables
    }

    /// Gives the locked hands of `side` regrets in proportion to the frequencies that they must keep.
    pub fn impose_locks(&mut self, side: Side, width: usize) {
        for lock in self.locks.iter().filter(|lock| lock.side == side) {
            let actions = lock.frequencies.len() / lock.mask.len().max(1);
            for (at, frequencies) in lock.frequencies.iter().enumerate() {
                let (block, action) = (at / actions, at % actions);
                let cell =
                    &mut self.regrets[side.index()][block * width + lock.cell as usize + action];
                for lane in (0..WIDTH).filter(|&lane| lock.mask[block].0[lane] > 0.0) {
                    cell.0[lane] = Half::new(frequencies.0[lane]);
                }
            }
        }
    }
}

impl Parts {
    pub const ALL: Parts = Parts {
        regrets: true,
        rivers: true,
    };
}
