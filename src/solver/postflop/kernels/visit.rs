//! What the kernels are told, and the memory that they work in.

use crate::simd::Simd;
use crate::simd::floats::{FloatRow, HalfRow, WIDTH};
use crate::solver::game::MOST_PLAYERS;
use crate::solver::postflop::program::{Opponent, Program};
use crate::solver::postflop::runout::Runout;
use crate::solver::postflop::tables::Tables;
use crate::solver::schedule::Rates;
use crate::solver::terminal::Terminals;

/// What a pass does at the hero's decisions.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::solver::postflop) enum Mode {
    /// Plays the current strategies, and updates the hero's regrets and one opponent's average.
    Learn(Rates),
    /// Takes the best action against the opponents' average strategies.
    Respond,
    /// Plays all the average strategies.
    Evaluate,
}

/// What stays the same through one walk of the game, for one hero.
#[derive(Debug, Clone, Copy)]
pub(in crate::solver::postflop) struct Pass<'a> {
    pub simd: Simd,
    pub hero: usize,
    pub mode: Mode,
    pub terminals: &'a Terminals,
    /// What a gain counts for.
    pub scale: f32,
    /// An end is left out if the product of the opponents' reach is below this.
    pub least_reach: f32,
    /// Whether two opponents are kept from holding the same card.
    pub counts_deals: bool,
    /// Whether it runs in a pool of the solver's own.
    pub is_shared: bool,
    /// Boards of this many cards keep the values of their ways into the next street.
    pub keeps_exits: Option<usize>,
}

/// One batch on one board.
#[derive(Debug, Clone, Copy)]
pub(in crate::solver::postflop) struct Visit<'a> {
    pub pass: &'a Pass<'a>,
    pub program: &'a Program,
    pub runout: &'a Runout,
    /// The board and the tables of the next visit, if they are known.
    pub upcoming: Option<(&'a Runout, &'a Tables)>,
}

/// The rows of a group's sums: one for each card index, and one for all hands.
pub(super) const SUMS: usize = 64;
pub(super) const TOTAL: usize = 52;

/// Working memory for one street. "By group" means a run of rows for each group of 16 lanes,
/// with a row for each place in a list of hands.
#[derive(Debug, Clone, Default)]
pub(in crate::solver::postflop) struct Scratch {
    /// The rows of one block.
    pub reach: Vec<FloatRow>,
    pub values: Vec<FloatRow>,
    /// A block's regrets, once its locks have had their say.
    pub locked: Vec<HalfRow>,
    /// By seat and by group. Of payoffs: what each hand loses in a showdown. Of sequences: its reach.
    pub stakes: [Vec<FloatRow>; MOST_PLAYERS],
    /// By group of payoffs, or for one group of sequences: what each of the hero's hands gets.
    pub payoffs: Vec<FloatRow>,
    /// For each group of payoffs, what the hands with each card have paid; and all hands. Or for
    /// each sequence, the reach that each of the hero's hands meets, in some [`Layout`](super::Layout).
    pub sums: Vec<FloatRow>,
    /// The whole reach of each sequence.
    pub totals: Vec<f32>,
    /// For each of a program's end rows, the values of each block.
    pub ends: Vec<FloatRow>,
    /// By group of exits, and for the reach first by seat.
    pub exit_reach: [Vec<FloatRow>; MOST_PLAYERS],
    pub exit_values: Vec<FloatRow>,
}

impl Scratch {
    /// The bytes that `program` needs, given the rows of the longest list of hands.
    pub fn bytes(program: &Program, rows: usize) -> usize {
        let exits = (program.opponents.len() + 1) * program.exits.len();
        let ends = (4 * program.sequences + program.end_rows.len()).div_ceil(WIDTH);
        let groups = 2 * program.payoffs.len() + exits + ends;
        let reach = program.opponents.iter().map(|it| it.rows).max();
        let block = reach.unwrap_or(0) + program.value_rows + SUMS * program.payoffs.len();
        (groups * rows + block) * size_of::<FloatRow>()
    }
}

impl Visit<'_> {
    /// The reach of each real hand of an `opponent`'s in one of their sequences.
    pub(super) fn reach<'a>(
        &self,
        stakes: &'a [Vec<FloatRow>],
        opponent: &Opponent,
        sequence: u32,
    ) -> impl Iterator<Item = f32> + use<'a> {
        let (hands, sequence) = (&self.runout.hands[opponent.seat], sequence as usize);
        let rows = &stakes[opponent.seat][sequence / WIDTH * hands.rows()..];
        let rows = rows[..hands.strengths.len()].iter();
        rows.map(move |row| row.0[sequence % WIDTH])
    }
}
