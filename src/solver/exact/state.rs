//! A plan with its boards and tables in memory, and passes from its root.

use std::panic::resume_unwind;
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::kernels::Mode;
use super::pass::{Entries, Pass, Place, Workspace};
use super::plan::{Plan, thread_count};
use super::runout::Runout;
use super::tables::{Parts, Tables};
use crate::cards::Combo;
use crate::simd::Simd;
use crate::simd::floats::FloatRow;
use crate::solver::game::Side;
use crate::solver::line::Step;
use crate::solver::schedule::Rates;

#[derive(Debug)]
pub(super) struct State {
    pub plan: Plan,
    pub runout: Runout,
    pub tables: Tables,
    pub workers: Workers,
    /// Each side's reach at the root, in the first lane.
    reach: [Vec<FloatRow>; 2],
    values: Vec<FloatRow>,
    /// The reach of all pairs of hands that can meet.
    meetings: f64,
}

/// What passes run on.
#[derive(Debug)]
pub(super) struct Workers {
    pub simd: Simd,
    /// A river has no cards to share out, and so no threads.
    pub pool: Option<ThreadPool>,
    pub workspace: Workspace,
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

/// For each combo, the reach of the combos that share no card with it.
pub(super) fn met(reach: &[f64]) -> Vec<f64> {
    let mut by_card = [0.0; 52];
    for combo in Combo::all() {
        combo
            .cards()
            .iter()
            .for_each(|card| by_card[card.index()] += reach[combo.index()]);
    }
    let total: f64 = reach.iter().sum();
    let met = |combo: &Combo| {
        let blocked: f64 = combo.cards().iter().map(|card| by_card[card.index()]).sum();
        (total - blocked + reach[combo.index()]).max(0.0)
    };
    Combo::all().iter().map(met).collect()
}

impl State {
    pub fn new(plan: Plan, threads: usize, parts: Parts) -> State {
        let pool = (plan.game.board.len() < 5).then(|| {
            ThreadPoolBuilder::new()
                .num_threads(thread_count(threads))
                .build()
        });
        let pool = pool.and_then(Result::ok);
        let (runout, mut tables) = on(&pool, || {
            let runout = Runout::new(plan.board(), plan.symmetry.clone(), &plan.combos);
            let tables = Tables::new(&plan.root, &runout, parts);
            (runout, tables)
        });
        // A solution from a file is never iterated or measured again, and so needs no locks.
        for lock in plan.locks.iter().filter(|_| parts.regrets) {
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
            let cells = lock.cells(
                place.runout.hands(lock.side),
                place.batch.cells[&line.end()],
            );
            place.tables.locks.push(cells);
            place
                .tables
                .impose_locks(lock.side, place.batch.widths[lock.side.index()]);
        }
        let first = Side::BOTH.map(|side| plan.first_reach(side));
        let reach = [0, 1].map(|side| {
            let mut rows = vec![FloatRow::default(); runout.hands[side].rows()];
            for (row, combo) in rows.iter_mut().zip(runout.hands[side].combos()) {
                row.0[0] = first[side][combo.index()] as f32;
            }
            rows
        });
        State {
            meetings: first[0]
                .iter()
                .zip(met(&first[1]))
                .map(|(own, met)| own * met)
                .sum(),
            workers: Workers {
                simd: Simd::chosen(),
                pool,
                workspace: Workspace::default(),
            },
            values: Vec::new(),
            plan,
            runout,
            tables,
            reach,
        }
    }

    /// One iteration: a pass for each player in turn.
    pub fn learn(&mut self, rates: Rates) {
        for hero in Side::BOTH {
            self.pass(hero, Mode::Learn(rates), false);
        }
    }

    /// The hero's share of the starting pot, net of later bets.
    pub fn value(&mut self, hero: Side, mode: Mode) -> f64 {
        self.pass(hero, mode, false);
        let hands = self.values.iter().zip(&self.reach[hero.index()]);
        let sum: f64 = hands
            .map(|(value, reach)| f64::from(value.0[0]) * f64::from(reach.0[0]))
            .sum();
        sum / self.meetings / self.plan.scales[hero.index()]
    }

    pub fn pass(&mut self, hero: Side, mode: Mode, keep_river_values: bool) {
        let Workers {
            simd,
            pool,
            workspace,
        } = &mut self.workers;
        self.values.clear();
        self.values
            .resize(self.runout.hands(hero).rows(), FloatRow::default());
        let batch = &self.plan.root;
        let place = Place {
            batch,
            runout: &self.runout,
            tables: &mut self.tables,
        };
        let entries = Entries {
            reach: &self.reach[hero.other().index()],
            values: &mut self.values,
        };
        let pass = Pass {
            simd: *simd,
            hero,
            mode,
            keep_river_values,
        };
        on(pool, || {
            pass.run(place, &batch.programs[hero.index()], entries, workspace)
        });
    }
}
