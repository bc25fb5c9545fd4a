//! A game that has been checked and laid out, so that its size is known before it takes any memory.

use std::sync::{Arc, OnceLock};

use super::depth_limited::Buckets;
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
use crate::solver::game::{Detail, Game, MOST_PLAYERS};
use crate::solver::line::{Line, Step};
use crate::solver::terminal::Terminals;
use crate::solver::tree::{Tree, TreeNode};
use crate::text::quote;

/// What the most that a player can win counts for in a pass, against the opponents' whole ranges. Half
/// floats end at 65,504, which leaves room for regrets to add up and 11 powers of ten below.
const FULL_SCALE: f64 = 4096.0;
/// About what the allocator adds to each of the many small blocks.
const OVERHEAD: usize = 48;

/// The most clock cycles, about, that counting all deals may take for every player: to be done in
/// every iteration, in the last ones, and at all. The second and third limit only four or more players.
const MOST_CYCLES: [f64; 3] = [2e7, 5e8, 1e10];

/// When a solve keeps two opponents from holding the same card. In other passes each opponent's
/// hands are only kept apart from the hero's, which is far quicker.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Counting {
    Always,
    /// To measure, and to learn if the quicker passes cannot reach the goal.
    ToFinish,
    ToMeasure,
    Never,
}

/// The betting tree of a [`Game`], ready to be solved.
#[derive(Debug, Clone)]
pub struct Plan {
    pub(super) game: Game,
    pub(super) tree: Tree,
    pub(super) terminals: Arc<Terminals>,
    pub(super) root: Batch,
    pub(super) locks: Vec<Lock>,
    pub(super) symmetry: Symmetry,
    /// Each seat's hands that the board leaves.
    pub(super) combos: Vec<Vec<Combo>>,
    /// Each seat's greatest weight, which is a reach of 1.
    pub(super) heaviest: Vec<f64>,
    /// The reach of all of each seat's hands.
    pub(super) totals: Vec<f64>,
    pub(super) scales: [f64; MOST_PLAYERS],
    pub(super) counting: Counting,
    /// In a depth-limited game, every board to come, once a node has needed them for its equities.
    pub(super) every_board: OnceLock<Runout>,
}

/// The boards of one street.
#[derive(Debug, Clone, Copy, Default)]
struct Boards {
    count: usize,
    /// The blocks of each seat's hands, on all of them.
    blocks: [usize; MOST_PLAYERS],
}

impl Plan {
    /// Builds the betting tree, which is quick, or says what is wrong with `game`.
    pub fn new(game: &Game) -> Result<Plan, SolverError> {
        let tree = game.tree()?;
        let mut locks: Vec<Lock> = Vec::new();
        for (line, strategy) in &game.locks {
            let lock = lock_at(&tree, game, line, strategy)?;
            if locks.iter().any(|other| other.steps == lock.steps) {
                refuse!("the node at {} is locked twice", quote(line));
            } else if !lock.overall.is_empty() {
                refuse!("the lock at {} needs a solution to start from", quote(line));
            }
            locks.push(lock);
        }
        Ok(Plan::with_locks(game.clone(), tree, locks))
    }

    pub(super) fn with_locks(game: Game, tree: Tree, locks: Vec<Lock>) -> Plan {
        let (board, root) = (game.board.iter().collect::<CardSet>(), &game.root);
        let held = locks.iter().filter(|lock| is_held(&game, lock));
        let ranges = (game.ranges.iter()).chain(held.clone().flat_map(|lock| &lock.actions));
        let locked_cards = held.flat_map(Lock::cards).chain(game.dead.iter());
        let symmetry =
            locked_cards.fold(Symmetry::new(board, ranges), |all, card| all.keeping(card));

        let live = || game.ranges.iter().map(|range| range.without(board));
        let heaviest: Vec<_> = (live().map(|it| it.fold(0.0, |a, (_, b)| b.max(a)))).collect();
        let totals = (live().zip(&heaviest)).map(|(it, most)| it.map(|(_, w)| w / most).sum());
        let totals: Vec<f64> = totals.collect();

        let terminals = Terminals::new(&tree, &game.payoff, game.detail.is_none());
        let stacks = root.stacks().iter().map(|stack| stack.as_f64());
        let behind = stacks.clone().sum::<f64>() - stacks.fold(0.0, f64::max);
        let (pot, swings) = (game.payoff.pot_value(root), terminals.swings());
        let scales = std::array::from_fn(|hero| {
            let most = if terminals.for_chips {
                pot + behind
            } else {
                pot.max(swings[hero])
            };
            FULL_SCALE / (most * of_opponents(&totals, hero))
        });
        let source = Source {
            tree: &tree,
            terminals: &terminals,
            scales,
            has_buckets: game.detail.is_some(),
        };
        let mut plan = Plan {
            root: Batch::new(source, vec![0]),
            combos: (live().map(|it| it.map(|(combo, _)| combo).collect())).collect(),
            terminals: Arc::new(terminals),
            counting: Counting::Never,
            every_board: OnceLock::new(),
            tree,
            locks,
            symmetry,
            heaviest,
            totals,
            scales,
            game,
        };
        plan.counting = plan.choose_counting();
        plan
    }

    fn choose_counting(&self) -> Counting {
        let players = self.combos.len();
        if self.game.detail.is_some() {
            return Counting::Never;
        } else if players == 2 {
            return Counting::Always;
        }
        let hands = self.combos.iter().map(|it| it.len() as f64);
        let (deals, mut cycles) = (hands.clone().product::<f64>(), 0.0);
        // The ways in which so many hands can rank, ties included.
        let orders = deals.min([13.0, 75.0, 541.0, 4683.0][players - 3]);
        for (batches, boards) in self.batches().zip(self.boards()) {
            for program in batches.iter().flat_map(|batch| &batch.programs) {
                let ends = program.ends.len() as f64;
                let outcomes = ends.min(self.terminals.outcomes() as f64);
                cycles += boards.count as f64
                    * match players {
                        3 => ends * (2000.0 + 50.0 * hands.clone().sum::<f64>()),
                        _ => deals * (10.0 + ends / 8.0) + 500.0 * orders * outcomes,
                    };
            }
        }
        match MOST_CYCLES.partition_point(|&most| most < cycles) {
            0 => Counting::Always,
            _ if players == 3 => Counting::ToFinish,
            1 => Counting::ToFinish,
            2 => Counting::ToMeasure,
            _ => Counting::Never,
        }
    }

    /// The same, with no deal counted between four or more players unless that is quick.
    pub(crate) fn in_haste(mut self) -> Plan {
        if self.combos.len() > 3 && self.counting != Counting::Always {
            self.counting = Counting::Never;
        }
        self
    }

    /// How many decisions the betting tree has, not multiplied by cards.
    pub fn decision_nodes(&self) -> usize {
        self.tree.decisions
    }

    /// Whether the exploitability will be that of the real game. Otherwise it holds in a model: one
    /// with buckets on the later streets, or in which two of three or more opponents may hold the same card.
    pub fn is_exact(&self) -> bool {
        self.counting != Counting::Never
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// That of the buckets, if the game is depth-limited.
    pub fn detail(&self) -> Option<Detail> {
        self.game.detail
    }

    /// The bytes that solving on `threads` threads will take; 0 is one thread for each core.
    pub fn memory(&self, threads: usize) -> u64 {
        self.memory_of(self.parts(), threads)
    }

    /// The tables that solving takes.
    pub(super) fn parts(&self) -> Parts {
        Parts {
            regrets: true,
            last: (self.game.detail).map_or(Street::River, |_| self.game.street()),
        }
    }

    pub(super) fn memory_of(&self, parts: Parts, threads: usize) -> u64 {
        let (players, mut streets) = (self.combos.len(), self.boards());
        let longest = self.combos.iter().map(Vec::len).max().unwrap_or(0);
        let mut rows = vec![longest.next_multiple_of(WIDTH) + 1; streets.len()];
        let mut bytes = self.tree.len() * (1 + players) * 2 * size_of::<TreeNode>();
        bytes += self.terminals.memory();
        // Even a depth-limited solution deals every board for its equities.
        let per_place = size_of::<Slot>() + if players == 2 { 1 } else { 4 + 2 * players };
        for boards in &streets {
            bytes += boards.blocks.iter().sum::<usize>() * WIDTH * per_place;
            bytes += boards.count * (size_of::<Runout>() + 6 * players * OVERHEAD);
        }
        let mut kept = parts.last.board_len() + 1 - self.game.board.len();
        if let Some(detail) = self.game.detail.filter(|_| parts.regrets) {
            for (count, buckets) in Buckets::streets(self.board(), detail) {
                let blocks = [count * buckets; MOST_PLAYERS];
                (streets[kept], rows[kept]) = (Boards { count, blocks }, buckets * WIDTH / 2);
                bytes += count * players * buckets * buckets * size_of::<FloatRow>();
                kept += 1;
            }
        }
        let copies = 1 + usize::from(parts.regrets);
        for (street, (batches, boards)) in self.batches().zip(&streets).take(kept).enumerate() {
            for batch in &batches {
                let cells = batch.widths.iter().zip(boards.blocks).map(|(a, b)| a * b);
                bytes += copies * cells.sum::<usize>() * size_of::<HalfRow>();
                bytes += boards.count * (size_of::<Tables>() + players * copies * OVERHEAD);
            }
            let programs = batches.iter().flat_map(|batch| &batch.programs);
            let scratch = programs.map(|it| Scratch::bytes(it, rows[street])).max();
            bytes += scratch.unwrap_or(0)
                * if street == 0 {
                    1
                } else {
                    thread_count(threads)
                };
            if street == 1 {
                let groups = batches.iter().map(|batch| batch.entry_groups()).max();
                let tasks = boards
                    .count
                    .div_ceil(cards_in_a_task(self.game.board.len()));
                bytes += tasks * groups.unwrap_or(0) * rows[0] * size_of::<FloatRow>();
            }
        }
        bytes as u64
    }

    /// Those of each street.
    pub(super) fn batches(&self) -> impl Iterator<Item = Vec<&Batch>> {
        std::iter::successors(Some(vec![&self.root]), |batches| {
            let next: Vec<_> = batches.iter().flat_map(|&batch| &batch.next).collect();
            Some(next).filter(|next| !next.is_empty())
        })
    }

    /// Those of each street.
    fn boards(&self) -> Vec<Boards> {
        let mut streets = vec![Boards::default(); 6 - self.game.board.len()];
        self.count_boards(self.board(), &self.symmetry, &mut streets);
        streets
    }

    fn count_boards(&self, board: CardSet, symmetry: &Symmetry, streets: &mut [Boards]) {
        let Some((boards, later)) = streets.split_first_mut() else {
            return;
        };
        boards.count += 1;
        for (blocks, combos) in boards.blocks.iter_mut().zip(&self.combos) {
            let live = combos.iter().filter(|combo| !combo.set().intersects(board));
            *blocks += live.count().div_ceil(WIDTH);
        }
        if !later.is_empty() {
            for (card, _) in symmetry.deals(board | self.game.dead) {
                self.count_boards(board.with(card), &symmetry.keeping(card), later);
            }
        }
    }

    /// Says what is wrong with `line`, if [`Solver::node`](super::Solver::node) would refuse it.
    pub fn check_line(&self, line: &str) -> Result<(), SolverError> {
        self.parse(line).map(drop)
    }

    /// Says what is wrong with a lock, or else whether it holds while the game is solved. With buckets, one on
    /// a later street holds only when that street is solved again.
    pub(crate) fn check_lock(&self, line: &str, strategy: &str) -> Result<bool, SolverError> {
        Ok(is_held(&self.game, &self.lock(line, strategy)?))
    }

    pub(super) fn lock(&self, line: &str, strategy: &str) -> Result<Lock, SolverError> {
        lock_at(&self.tree, &self.game, line, strategy)
    }

    pub(super) fn parse(&self, line: &str) -> Result<Line<'_>, SolverError> {
        Line::parse(&self.tree, &self.game, line)
    }

    pub(super) fn line(&self, steps: &[Step]) -> Line<'_> {
        Line::new(&self.tree, &self.game, steps)
    }

    pub(super) fn board(&self) -> CardSet {
        self.game.board.iter().collect()
    }

    pub(super) fn source(&self) -> Source<'_> {
        Source {
            tree: &self.tree,
            terminals: &self.terminals,
            scales: self.scales,
            has_buckets: self.game.detail.is_some(),
        }
    }

    /// For each seat, each combo's reach at the root, by its index.
    pub(super) fn first_reach(&self) -> Vec<Vec<f64>> {
        let mut reach = vec![vec![0.0; Combo::COUNT]; self.combos.len()];
        for (seat, range) in self.game.ranges.iter().enumerate() {
            for (combo, weight) in range.without(self.board()) {
                reach[seat][combo.index()] = weight / self.heaviest[seat];
            }
        }
        reach
    }
}

fn lock_at(tree: &Tree, game: &Game, line: &str, strategy: &str) -> Result<Lock, SolverError> {
    let lock = Line::parse(tree, game, line).and_then(|line| Lock::parse(tree, &line, strategy));
    lock.map_err(|error| SolverError(format!("the lock at {}: {error}", quote(line))))
}

/// Whether `lock` is on a street that `game` plays with real hands.
pub(super) fn is_held(game: &Game, lock: &Lock) -> bool {
    game.detail.is_none() || lock.cards().next().is_none()
}

/// The product of each seat's figure but the hero's.
pub(super) fn of_opponents(figures: &[f64], hero: usize) -> f64 {
    let others = figures.iter().enumerate().filter(|it| it.0 != hero);
    others.map(|(_, figure)| figure).product()
}

/// How many threads are started when `threads` are asked for: no more than there can be tasks.
pub(super) fn thread_count(threads: usize) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    if threads == 0 { cores() } else { threads }.min(49)
}
