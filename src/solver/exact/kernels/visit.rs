//! What the kernels are told, and the memory that they work in.

use crate::simd::floats::FloatRow;
use crate::solver::exact::program::Program;
use crate::solver::exact::runout::Runout;
use crate::solver::exact::tables::Tables;
use crate::solver::game::Side;
use crate::solver::schedule::Rates;

/// What a pass does at the hero's decisions.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::solver::exact) enum Mode {
    /// Plays the current strategies, and updates the hero's regrets and the opponent's average.
    Learn(Rates),
    /// Takes the best action against the opponent's average strategy.
    Respond,
    /// Plays both average strategies.
    Evaluate,
}

/// One batch on one board, for one hero.
#[derive(Debug, Clone, Copy)]
pub(in crate::solver::exact) struct Visit<'a> {
    pub hero: Side,
    pub mode: Mode,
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
pub(in crate::solver::exact) struct Scratch {
    /// The rows of one block.
    pub reach: Vec<FloatRow>,
    pub values: Vec<FloatRow>,
    /// By group of payoffs: what each of the opponent's hands loses in a showdown.
    pub stakes: Vec<FloatRow>,
    /// By group of payoffs: what each of the hero's hands gets.
    pub payoffs: Vec<FloatRow>,
    /// For each group of payoffs, what the hands with each card have paid; and all hands.
    pub sums: Vec<FloatRow>,
    /// By group of exits.
    pub exit_reach: Vec<FloatRow>,
    pub exit_values: Vec<FloatRow>,
}

impl Scratch {
    /// The bytes that `program` needs, given the rows of the longer list of hands.
    pub fn bytes(program: &Program, rows: usize) -> usize {
        let groups = 2 * (program.payoffs.len() + program.exits.len());
        let block = program.reach_rows + program.value_rows + SUMS * program.payoffs.len();
        (groups * rows + block) * size_of::<FloatRow>()
    }
}
