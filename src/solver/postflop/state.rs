//! A plan with its boards and tables in memory, and passes from its root.

use std::collections::HashMap;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::depth_limited::Buckets;
use super::kernels::{Mode, Pass};
use super::pass::{Entries, Place, Workspace};
use super::plan::{Plan, is_held, of_opponents, thread_count};
use super::program::Source;
use super::runout::{Dealing, Runout};
use super::tables::{Parts, Tables};
use crate::game::BySeat;
use crate::simd::Simd;
use crate::simd::floats::FloatRow;
use crate::solver::line::Step;
use crate::solver::tree::NodeId;

/// An end is left out if the opponents come to it with less than this part of their reach at the
/// start of a pass. It would change no regret that a half float can hold.
const NEGLIGIBLE: f64 = 1e-9;

#[derive(Debug)]
pub(super) struct State {
    pub plan: Plan,
    pub runout: Runout,
    pub tables: Tables,
    pub buckets: Option<Arc<Buckets>>,
    pub workers: Workers,
    /// In a file that is not exact and has only the first street: by each node that deals a card,
    /// what the seats gain from there on average.
    pub exit_gains: HashMap<NodeId, BySeat>,
    /// Each seat's reach at the root, in the first lane.
    reach: Vec<Vec<FloatRow>>,
    values: Vec<FloatRow>,
}

/// What passes run on.
#[derive(Debug)]
pub(super) struct Workers {
    pub threads: usize,
    /// A river has no cards to share out, and so no pool. Nor have buckets on one thread.
    pub pool: Option<ThreadPool>,
    pub workspace: Workspace,
}

pub(super) fn pool(threads: usize) -> Option<ThreadPool> {
    let builder = ThreadPoolBuilder::new().num_threads(thread_count(threads));
    builder.build().ok()
}

/// Does `work` on `pool`, if there is one.
pub(super) fn on<T: Send>(pool: &Option<ThreadPool>, work: impl FnOnce() -> T + Send) -> T {
    let Some(pool) = pool else {
        return work();
    };
    if pool.current_thread_index().is_some() || rayon::current_thread_index().is_none() {
        return pool.install(work);
    }
    // A thread of another pool takes on more of its own jobs while it waits for this one. If those
    // are solves too, they would nest until its stack ran out.
    let joined = thread::scope(|scope| scope.spawn(|| pool.install(work)).join());
    joined.unwrap_or_else(|panic| resume_unwind(panic))
}

impl Workers {
    /// A pass for `hero` in the game of `source`, where each seat's reach starts at its total.
    pub fn pass<'a>(
        &self,
        source: Source<'a>,
        hero: usize,
        totals: &[f64],
        mode: Mode,
        counts_deals: bool,
    ) -> Pass<'a> {
        Pass {
            simd: Simd::chosen(),
            hero,
            mode,
            terminals: source.terminals,
            scale: source.scales[hero] as f32,
            least_reach: (NEGLIGIBLE * of_opponents(totals, hero)) as f32,
            counts_deals,
            is_shared: self.pool.is_some(),
            keeps_exits: None,
        }
    }
}

impl State {
    /// It makes the buckets that `plan` needs, unless they are `known`.
    pub fn new(plan: Plan, threads: usize, parts: Parts, known: Option<Arc<Buckets>>) -> State {
        let (board, first) = (plan.board(), plan.first_reach());
        let is_alone = board.len() == 5 || threads == 1 && plan.detail().is_some();
        let pool = if is_alone { None } else { pool(threads) };
        let dealing = Dealing {
            is_linear: plan.terminals.is_linear,
            goes_on: plan.detail().is_none(),
            dead: plan.game.dead,
        };
        let (runout, mut tables) = on(&pool, || {
            let runout = Runout::new(board, plan.symmetry.clone(), &plan.combos, dealing);
            let tables = Tables::new(&plan.root, &runout, parts);
            (runout, tables)
        });
        // A solution from a file is only read, and so needs no buckets or locks.
        let detail = plan.detail().filter(|_| parts.regrets);
        let make = |detail| {
            Arc::new(Buckets::new(
                board,
                plan.game.dead,
                &plan.combos,
                &first,
                detail,
            ))
        };
        let buckets = known.or_else(|| detail.map(make));
        if let Some(buckets) = &buckets {
            tables.next = buckets.tables(&plan.root);
        }
        for lock in plan
            .locks
            .iter()
            .filter(|it| parts.regrets && is_held(&plan.game, it))
        {
            let mut place = Place {
                batch: &plan.root,
                runout: &runout,
                tables: &mut tables,
            };
            let line = plan.line(&lock.steps);
            for (&step, &node) in line.steps.iter().zip(&line.nodes[1..]) {
                if let Step::Deal(card) = step {
                    place = place.dealt(node, card);
                }
            }
            let (hands, cell) = (
                &place.runout.hands[lock.seat],
                place.batch.cells[&line.end()],
            );
            place.tables.locks.push(lock.cells(hands, cell));
        }
        let reach = runout.hands.iter().zip(&first).map(|(hands, first)| {
            let mut rows = vec![FloatRow::default(); hands.rows()];
            for (row, combo) in rows.iter_mut().zip(hands.combos()) {
                row.0[0] = first[combo.index()] as f32;
            }
            rows
        });
        State {
            reach: reach.collect(),
            workers: Workers {
                threads,
                pool,
                workspace: Workspace::default(),
            },
            exit_gains: HashMap::new(),
            values: Vec::new(),
            plan,
            runout,
            tables,
            buckets,
        }
    }

    /// The sum of the hero's values at the root, each times the reach of its hand.
    pub fn value(&mut self, hero: usize, mode: Mode, counts_deals: bool) -> f64 {
        self.pass(hero, mode, counts_deals, None);
        let hands = self.values.iter().zip(&self.reach[hero]);
        let sum = hands.map(|(value, reach)| f64::from(value.0[0]) * f64::from(reach.0[0]));
        sum.sum::<f64>() / self.plan.scales[hero]
    }

    /// The last two arguments are those of [`Pass`].
    pub fn pass(
        &mut self,
        hero: usize,
        mode: Mode,
        counts_deals: bool,
        keeps_exits: Option<usize>,
    ) {
        let (plan, buckets) = (&self.plan, self.buckets.as_deref());
        let pass = Pass {
            keeps_exits,
            ..(self.workers).pass(plan.source(), hero, &plan.totals, mode, counts_deals)
        };
        self.values.clear();
        (self.values).resize(self.runout.hands[hero].rows(), FloatRow::default());
        let place = Place {
            batch: &plan.root,
            runout: &self.runout,
            tables: &mut self.tables,
        };
        let entries = Entries::new(&self.reach, &mut self.values);
        let (program, workspace) = (&plan.root.programs[hero], &mut self.workers.workspace);
        on(&self.workers.pool, || {
            pass.run(place, program, entries, buckets, workspace)
        });
    }
}
