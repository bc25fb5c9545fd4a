//! Solving on from strategies that are nearly right: those of a file, or from before a lock.
//!
//! The regrets are set so that the first iteration plays those strategies, as in Brown and Sandholm,
//! "Strategy-based warm starting for regret minimization in games" (2016). Their size decides how fast
//! a hand changes its play. Too small, and a line that nobody takes is answered so wildly that all is lost.

use std::ops::Range;

use rayon::prelude::*;

use super::plan::{Plan, is_held, of_opponents};
use super::program::Batch;
use super::runout::Runout;
use super::solver::Solver;
use super::state::{State, on};
use super::suits::SuitPermutation;
use super::tables::Tables;
use crate::cancel::Cancel;
use crate::simd::floats::{HalfRow, WIDTH};
use crate::simd::{Simd, kernel};
use crate::solver::schedule::Schedule;
use crate::solver::tree::{NodeId, Tree};

// These come from a coordinate search for the least exploitability after a lock, on six rivers, turns and flops.
/// A hand's regrets add up to this much of what they did, and a share of the pot.
const KEPT: f32 = 0.5;
/// That share falls with this power of how often opponents who play at random come to the decision.
const RARITY: f64 = 0.7;
/// The share at the start, and the iterations that the regrets count for: with earlier regrets, and with none.
const WITH_REGRETS: (f64, u32) = (0.3, 500);
const WITHOUT: (f64, u32) = (0.8, 30);

/// A hand's weights in the average add up to this until it has learned anything new.
const FAINT: f32 = 0.01;

impl Solver {
    /// A solver for `plan` that starts from the strategies of `earlier`, whose game may differ only
    /// in its locks. `earlier` may give up the memory that solving takes, but can still be read and
    /// continued from.
    ///
    /// # Panics
    ///
    /// If the games differ in anything else.
    pub fn continuing(plan: Plan, earlier: &mut Solver) -> Solver {
        let mut game = plan.game.clone();
        game.locks.clone_from(&earlier.game().locks);
        assert!(game == *earlier.game(), "only the locks may differ");
        let (old, parts) = (&earlier.state, plan.parts());
        let mut solver = Solver::with_parts(plan, old.workers.threads, parts, old.buckets.clone());
        let new = &mut solver.state;
        let (from, to) = ((&old.tables, &old.runout), (&mut new.tables, &new.runout));
        copy(&new.plan.root, from, to, SuitPermutation::IDENTITY);
        let (share, head_start) = if earlier.parts.regrets {
            WITH_REGRETS
        } else {
            WITHOUT
        };
        if old.buckets.is_some() {
            new.tables.next.clone_from(&old.tables.next);
            let [now, before] = [&new.plan, &old.plan]
                .map(|plan| plan.locks.iter().filter(|it| is_held(&game, it)));
            if now.eq(before) {
                (solver.schedule, solver.measured) = (earlier.schedule, earlier.measured);
                return solver;
            }
        } else {
            earlier.parts.regrets = false;
            drop_regrets(&mut earlier.state.tables);
        }
        (0..game.ranges.len()).for_each(|seat| new.restart(seat, share));
        solver.schedule = Schedule::with_head_start(head_start);
        // From this iteration on, the average keeps to the locks.
        solver.iterate(1, &Cancel::NEVER);
        solver
    }
}

impl State {
    /// Makes the regrets of `seat` play its average strategy.
    fn restart(&mut self, seat: usize, share: f64) {
        let (plan, tree) = (&self.plan, &self.plan.tree);
        let first = share * plan.scales[seat] * of_opponents(&plan.totals, seat);
        let (mut shares, mut sizes) = (vec![first; tree.len()], vec![0.0; tree.len()]);
        tree.walk(|id, betting, _| {
            let (children, is_others) = (tree[id].children.clone(), tree.chooser(id) != Some(seat));
            let after = shares[id] / (children.len() as f64).powf(f64::from(is_others) * RARITY);
            shares[children].fill(after);
            sizes[id] = (shares[id] * plan.game.payoff.pot_value(betting)) as f32;
            true
        });
        let restart = Restart {
            is_shared: self.workers.pool.is_some(),
            tree,
            seat,
            sizes,
        };
        let tables = std::slice::from_mut(&mut self.tables);
        on(&self.workers.pool, || restart.batch(&plan.root, tables));
    }
}

struct Restart<'a> {
    tree: &'a Tree,
    seat: usize,
    /// By node, what is added to each hand's regrets.
    sizes: Vec<f32>,
    is_shared: bool,
}

impl Restart<'_> {
    /// Restarts `batch` and all after it, on each of `boards`.
    fn batch(&self, batch: &Batch, boards: &mut [Tables]) {
        let (tree, seat) = (self.tree, self.seat);
        let own = (batch.cells.iter()).filter(|it| tree.chooser(*it.0) == Some(seat));
        let decision = |(&id, &cell): (&NodeId, &u32)| {
            (
                cell as usize..cell as usize + tree[id].children.len(),
                self.sizes[id],
            )
        };
        let decisions: Vec<_> = own.map(decision).collect();
        let work = |tables: &mut Tables| {
            let (regrets, average) = (&mut tables.regrets[seat], &mut tables.average[seat]);
            play_average(
                Simd::chosen(),
                regrets,
                average,
                &decisions,
                batch.widths[seat].max(1),
            );
            (batch.next.iter().zip(&mut tables.next))
                .for_each(|(next, boards)| self.batch(next, boards));
        };
        match self.is_shared {
            true => boards.par_iter_mut().for_each(work),
            false => boards.iter_mut().for_each(work),
        }
    }
}

kernel!(
    /// Restarts the `decisions` on one board, in blocks of so many cells as `width`.
    fn play_average<F: Floats>(
        regrets: &mut [HalfRow],
        average: &mut [HalfRow],
        decisions: &[(Range<usize>, f32)],
        width: usize,
    ) {
        for (regrets, average) in regrets.chunks_mut(width).zip(average.chunks_mut(width)) {
            for (cells, added) in decisions {
                let (mut total, mut size) = (F::splat(f32::MIN_POSITIVE), F::splat(*added));
                for cell in cells.clone() {
                    total = total + F::widen(&average[cell]);
                    size =
                        (F::widen(&regrets[cell]).max(F::splat(0.0))).mul_add(F::splat(KEPT), size);
                }
                for cell in cells.clone() {
                    let share = F::widen(&average[cell]) / total;
                    regrets[cell] = (share * size).narrow(0);
                    average[cell] = (share * F::splat(FAINT)).narrow(0);
                }
            }
        }
    }
);

fn drop_regrets(tables: &mut Tables) {
    tables.regrets = Default::default();
    tables.next.iter_mut().flatten().for_each(drop_regrets);
}

/// Copies what the real hands have learned. A lock may tell suits apart that were alike, so `permutation`
/// takes those of the new board to those of the old.
fn copy(
    batch: &Batch,
    (old, old_board): (&Tables, &Runout),
    (new, board): (&mut Tables, &Runout),
    permutation: SuitPermutation,
) {
    for (seat, hands) in board.hands.iter().enumerate() {
        let (average, regrets) = (&mut new.average[seat], &mut new.regrets[seat]);
        for (from, to) in [(&old.average[seat], average), (&old.regrets[seat], regrets)] {
            if permutation == SuitPermutation::IDENTITY || from.is_empty() {
                to[..from.len()].copy_from_slice(from);
                continue;
            }
            let (places, width) = (old_board.hands[seat].places(), batch.widths[seat]);
            for (at, combo) in hands.combos().enumerate() {
                let was = usize::from(places[permutation.combo(combo).index()]);
                for cell in 0..width {
                    to[at / WIDTH * width + cell].0[at % WIDTH] =
                        from[was / WIDTH * width + cell].0[was % WIDTH];
                }
            }
        }
    }
    for ((batch, old), new) in batch.next.iter().zip(&old.next).zip(&mut new.next) {
        for (new, next) in new.iter_mut().zip(&board.next) {
            let card = (next.cards - board.cards)
                .iter()
                .next()
                .expect("one card is new");
            let permutation = permutation.then(old_board.symmetry.lowering(permutation.card(card)));
            let at = old_board.place_of(permutation.card(card));
            copy(
                batch,
                (&old[at], &old_board.next[at]),
                (new, next),
                permutation,
            );
        }
    }
}
