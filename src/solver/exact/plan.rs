//! A game that has been checked and laid out, so that its size is known before it takes any memory.

use super::kernels::Scratch;
use super::lock::Lock;
use super::pass::cards_in_a_task;
use super::program::{Batch, Source};
use super::runout::{Runout, Slot};
use super::suits::Symmetry;
use super::tables::{Parts, Tables};
use crate::cards::{CardSet, Combo};
use crate::game::Street;
use crate::simd::floats::{FloatRow, HalfRow, WIDTH};
use crate::solver::error::{SolverError, refuse};
use crate::solver::game::{Game, Side};
use crate::solver::line::{Line, Step};
use crate::solver::terminal::{Terminal, terminals};
use crate::solver::tree::{NodeId, Tree, TreeNode};
use crate::text::quote;

/// What the pot and a stack together count for in a pass, against the opponent's whole range. Half
/// floats end at 65,504, which leaves room for regrets to add up and 11 powers of ten below.
const FULL_SCALE: f64 = 4096.0;
/// About what the allocator adds to each of the many small blocks.
const OVERHEAD: u64 = 48;

/// The betting tree of a [`Game`], ready to be solved.
#[derive(Debug, Clone)]
pub struct Plan {
    pub(super) game: Game,
    pub(super) tree: Tree,
    pub(super) terminals: Vec<Terminal>,
    pub(super) root: Batch,
    pub(super) locks: Vec<Lock>,
    pub(super) symmetry: Symmetry,
    /// Each side's hands that the board leaves.
    pub(super) combos: [Vec<Combo>; 2],
    /// Each side's greatest weight, which is a reach of 1.
    pub(super) heaviest: [f64; 2],
    pub(super) scales: [f64; 2],
}

/// The boards of one street.
#[derive(Debug, Clone, Copy, Default)]
struct Boards {
    count: u64,
    /// The blocks of each side's hands, on all of them.
    blocks: [u64; 2],
}

impl Plan {
    /// Builds the betting tree, which is quick, or says what is wrong with `game`.
    pub fn new(game: &Game) -> Result<Plan, SolverError> {
        let tree = game.tree()?;
        let mut locks: Vec<Lock> = Vec::new();
        for (line, strategy) in &game.locks {
            let lock =
                Line::parse(&tree, game, line).and_then(|line| Lock::parse(&tree, &line, strategy));
            match lock {
                Err(error) => refuse!("the lock at {}: {error}", quote(line)),
                Ok(lock) if locks.iter().any(|other| other.steps == lock.steps) => {
                    refuse!("the node at {} is locked twice", quote(line))
                }
                Ok(lock) => locks.push(lock),
            }
        }
        Ok(Plan::with_locks(game.clone(), tree, locks))
    }

    pub(super) fn with_locks(game: Game, tree: Tree, locks: Vec<Lock>) -> Plan {
        let board: CardSet = game.board.iter().collect();
        let ranges = game
            .ranges
            .iter()
            .chain(locks.iter().flat_map(|lock| &lock.actions));
        let locked_cards = locks
            .iter()
            .flat_map(|lock| &lock.steps)
            .filter_map(|step| step.card());
        let symmetry =
            locked_cards.fold(Symmetry::new(board, ranges), |all, card| all.keeping(card));

        let live = |side: usize| {
            game.ranges[side]
                .iter()
                .filter(move |(combo, _)| !combo.set().intersects(board))
        };
        let heaviest = [0, 1].map(|side| live(side).map(|(_, weight)| weight).fold(0.0, f64::max));
        let reach = |side: usize| {
            live(side)
                .map(|(_, weight)| weight / heaviest[side])
                .sum::<f64>()
        };
        let stack = Side::BOTH.map(|side| game.root.stack(side.seat()));
        let most = (game.root.pot() + stack[0].min(stack[1])).as_f64();
        let scales = [1, 0].map(|opponent| FULL_SCALE / (most * reach(opponent)));
        let terminals = terminals(&tree, &game.payoff);
        Plan {
            root: Batch::new(
                Source {
                    tree: &tree,
                    terminals: &terminals,
                    scales,
                },
                vec![0],
            ),
            tree,
            terminals,
            locks,
            symmetry,
            combos: [0, 1].map(|side| live(side).map(|(combo, _)| combo).collect()),
            heaviest,
            scales,
            game,
        }
    }

    /// How many decisions the betting tree has, not multiplied by cards.
    pub fn decision_nodes(&self) -> usize {
        self.tree.decisions
    }

    /// The bytes that solving on `threads` threads will take; 0 is one thread for each core.
    pub fn memory(&self, threads: usize) -> u64 {
        self.memory_of(Parts::ALL, threads)
    }

    pub(super) fn memory_of(&self, parts: Parts, threads: usize) -> u64 {
        let mut streets = vec![Boards::default(); 6 - self.game.board.len()];
        self.count_boards(self.board(), &self.symmetry, &mut streets);
        let rows = self
            .combos
            .iter()
            .map(|combos| combos.len().next_multiple_of(WIDTH) + 1)
            .max()
            .unwrap_or(0);
        let mut bytes = (self.tree.len() * 3 * size_of::<(TreeNode, Terminal)>()) as u64;
        let mut batches = vec![&self.root];
        for (street, boards) in streets.iter().enumerate() {
            let [first, second] = boards.blocks;
            bytes += (first + second) * (size_of::<[Slot; WIDTH]>() + WIDTH) as u64;
            bytes += boards.count * (size_of::<Runout>() as u64 + 12 * OVERHEAD);
            if parts.rivers || street + 1 < streets.len() {
                let copies = 1 + u64::from(parts.regrets);
                for batch in &batches {
                    let cells = batch.widths[0] as u64 * first + batch.widths[1] as u64 * second;
                    bytes += copies * cells * size_of::<HalfRow>() as u64;
                    bytes += boards.count * (size_of::<Tables>() as u64 + 2 * copies * OVERHEAD);
                }
            }
            let programs = batches.iter().flat_map(|batch| &batch.programs);
            let scratch = programs
                .map(|program| Scratch::bytes(program, rows))
                .max()
                .unwrap_or(0);
            bytes += (scratch
                * if street == 0 {
                    1
                } else {
                    thread_count(threads)
                }) as u64;
            if street == 1 {
                let groups = batches
                    .iter()
                    .map(|batch| batch.entry_groups())
                    .max()
                    .unwrap_or(0);
                let tasks =
                    (boards.count as usize).div_ceil(cards_in_a_task(self.game.board.len()));
                bytes += (tasks * groups * rows * size_of::<FloatRow>()) as u64;
            }
            batches = batches.iter().flat_map(|batch| &batch.next).collect();
        }
        bytes
    }

    fn count_boards(&self, board: CardSet, symmetry: &Symmetry, streets: &mut [Boards]) {
        let Some((boards, later)) = streets.split_first_mut() else {
            return;
        };
        boards.count += 1;
        for (blocks, combos) in boards.blocks.iter_mut().zip(&self.combos) {
            let live = combos.iter().filter(|combo| !combo.set().intersects(board));
            *blocks += live.count().div_ceil(WIDTH) as u64;
        }
        if !later.is_empty() {
            for (card, _) in symmetry.deals(board) {
                self.count_boards(board.with(card), &symmetry.keeping(card), later);
            }
        }
    }

    /// Says what is wrong with `line`, if [`Solver::node`](super::Solver::node) would refuse it.
    pub fn check_line(&self, line: &str) -> Result<(), SolverError> {
        self.parse(line).map(drop)
    }

    pub(super) fn parse(&self, line: &str) -> Result<Line<'_>, SolverError> {
        Line::parse(&self.tree, &self.game, line)
    }

    pub(super) fn line(&self, steps: &[Step]) -> Line<'_> {
        Line::new(&self.tree, &self.game, steps)
    }

    /// Whether node `id` is a decision on a river that is dealt within the game.
    pub(super) fn is_later_river(&self, id: NodeId) -> bool {
        let is_river = self.tree[id].street == Street::River && self.game.street() != Street::River;
        is_river && self.tree.actor(id).is_some()
    }

    pub(super) fn board(&self) -> CardSet {
        self.game.board.iter().collect()
    }

    pub(super) fn source(&self) -> Source<'_> {
        Source {
            tree: &self.tree,
            terminals: &self.terminals,
            scales: self.scales,
        }
    }

    /// Each combo's reach at the root, by its index.
    pub(super) fn first_reach(&self, side: Side) -> Vec<f64> {
        let mut reach = vec![0.0; Combo::COUNT];
        for &combo in &self.combos[side.index()] {
            reach[combo.index()] =
                self.game.ranges[side.index()].weight(combo) / self.heaviest[side.index()];
        }
        reach
    }
}

/// How many threads are started when `threads` are asked for: no more than there can be tasks.
pub(super) fn thread_count(threads: usize) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    if threads == 0 { cores() } else { threads }.min(49)
}
