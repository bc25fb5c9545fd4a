//! What the solver has learned: a regret and an average weight for each hand, action and board.

use rayon::prelude::*;

use super::program::Batch;
use super::runout::{Hands, Runout};
use crate::cards::Combo;
use crate::game::Street;
use crate::simd::floats::{FloatRow, HalfRow, WIDTH};
use crate::solver::game::MOST_PLAYERS;

/// The cells of one batch on one board, by seat: for each block of hands, one for each action.
#[derive(Debug, Clone, Default)]
pub(super) struct Tables {
    /// Empty in a solution that was read from a file.
    pub regrets: [Vec<HalfRow>; MOST_PLAYERS],
    /// The average strategy plays each action in proportion to its weight here.
    pub average: [Vec<HalfRow>; MOST_PLAYERS],
    pub locks: Vec<LockedCells>,
    /// By next batch and then by next board. Empty where the next street was left out of a file.
    pub next: Vec<Vec<Tables>>,
    /// By hero: the values of the ways into the next street, to stand in for it in a file.
    pub exit_values: Vec<Vec<FloatRow>>,
}

/// A node at which some hands must play as they are told, always or for a share of the time.
#[derive(Debug, Clone)]
pub(super) struct LockedCells {
    pub seat: usize,
    pub cell: u32,
    /// For each block, how often its hands are free to choose.
    pub freedom: Vec<FloatRow>,
    /// For each block and action, how often its hands must take it.
    pub frequencies: Vec<FloatRow>,
}

/// Which parts of the tables to make.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Parts {
    pub regrets: bool,
    /// The last street that has tables for the real hands.
    pub last: Street,
}

impl Tables {
    /// Tables in which nothing has been learned, so that every action is as likely.
    pub fn new(batch: &Batch, runout: &Runout, parts: Parts) -> Tables {
        let blocks = |seat: usize| runout.hands.get(seat).map_or(0, |it| it.blocks.len());
        let mut tables = Tables::of_one_board(batch, blocks, parts.regrets);
        if runout.cards.len() < parts.last.board_len() {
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

    /// The same for one board, on which each seat has so many `blocks`.
    pub fn of_one_board(batch: &Batch, blocks: impl Fn(usize) -> usize, regrets: bool) -> Tables {
        let cells = |seat: usize| vec![HalfRow::default(); batch.widths[seat] * blocks(seat)];
        Tables {
            average: std::array::from_fn(cells),
            regrets: std::array::from_fn(|seat| if regrets { cells(seat) } else { vec![] }),
            ..Tables::default()
        }
    }

    /// The weights in the average strategy of the hand at `place`, from a decision's first `cell` on.
    pub fn weights(
        &self,
        batch: &Batch,
        seat: usize,
        place: usize,
        cell: u32,
    ) -> impl Iterator<Item = f32> + Clone {
        let cells = &self.average[seat][place / WIDTH * batch.widths[seat] + cell as usize..];
        cells.iter().map(move |cell| cell.0[place % WIDTH].get())
    }
}

impl LockedCells {
    /// For the `hands` of `seat`, at a decision whose first cell is `cell`. `frequency` says how
    /// often a combo must take each of the `actions`.
    pub fn new(
        seat: usize,
        cell: u32,
        hands: &Hands,
        actions: usize,
        frequency: impl Fn(Combo, usize) -> f32,
    ) -> LockedCells {
        let mut freedom = vec![FloatRow([1.0; WIDTH]); hands.blocks.len()];
        let mut frequencies = vec![FloatRow::default(); hands.blocks.len() * actions];
        for (place, combo) in hands.combos().enumerate() {
            let (block, lane) = (place / WIDTH, place % WIDTH);
            for action in 0..actions {
                let bound = frequency(combo, action);
                frequencies[block * actions + action].0[lane] = bound;
                freedom[block].0[lane] = (freedom[block].0[lane] - bound).max(0.0);
            }
        }
        LockedCells {
            seat,
            cell,
            freedom,
            frequencies,
        }
    }

    /// The frequencies of one block.
    pub fn of_block(&self, block: usize) -> &[FloatRow] {
        let actions = self.frequencies.len() / self.freedom.len();
        &self.frequencies[block * actions..][..actions]
    }
}
