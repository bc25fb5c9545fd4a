//! The hero's half of a visit.

use super::regret::{for_steps, learn, mixed, respond};
use super::rows::{Ahead, add, add_into, block_of, clear, each_lane, fetch_board, span};
use super::visit::{Mode, Scratch, Visit};
use crate::simd::floats::{FloatRow, Floats, WIDTH};
use crate::simd::{Kernel, Lanes};
use crate::solver::exact::program::ENTRIES;
use crate::solver::exact::tables::{LockedCells, Tables};
use crate::solver::tree::MOST_ACTIONS;

/// Carries the hero's values from the payoffs and exits to the entries.
pub(in crate::solver::exact) struct Backward<'a> {
    pub visit: Visit<'a>,
    pub tables: &'a mut Tables,
    pub scratch: &'a mut Scratch,
    /// By group of entries, in the order of the street before. The values are added, times `chance`.
    pub values: &'a mut [FloatRow],
    pub chance: f32,
}

impl Kernel for Backward<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        backward::<V::Floats>(
            self.visit,
            self.tables,
            self.scratch,
            self.values,
            self.chance,
        );
    }
}

#[inline(always)]
fn backward<F: Floats>(
    visit: Visit,
    tables: &mut Tables,
    scratch: &mut Scratch,
    entry_values: &mut [FloatRow],
    chance: f32,
) {
    let Visit {
        hero,
        mode,
        program,
        runout,
        ..
    } = visit;
    let (hands, width) = (runout.hands(hero), program.widths[hero.index()]);
    let entry_rows = entry_values.len() / program.entries.div_ceil(WIDTH);
    if let Some((board, _)) = visit.upcoming {
        fetch_board::<F>(board);
    }
    // Nothing is ever written to the row of a fold of the hero's.
    clear(&mut scratch.values, program.value_rows);
    let values = &mut scratch.values[..];
    let mut ahead = match (visit.upcoming, mode) {
        (Some((_, tables)), Mode::Learn(_)) => Ahead(&tables.regrets[hero.other().index()]),
        _ => Ahead::default(),
    };

    for (block, slots) in hands.blocks.iter().enumerate().rev() {
        // 1. The values of the payoffs and of the next street.
        for (group, lanes) in program.payoffs.iter().enumerate() {
            let rows = block_of(&mut scratch.payoffs, group * hands.rows() + block * WIDTH);
            let by_payoff = F::transpose(each_lane!(|lane| F::load(&rows[lane])));
            each_lane!(|lane| values[lanes.values[lane] as usize] = by_payoff[lane].row());
            for _ in 0..4 {
                ahead.fetch::<F>();
            }
        }
        for (group, exits) in program.exits.iter().enumerate() {
            let rows = block_of(
                &mut scratch.exit_values,
                group * hands.rows() + block * WIDTH,
            );
            let by_exit = F::transpose(each_lane!(|lane| F::load(&rows[lane])));
            each_lane!(|lane| add_into(values, exits.sums[lane], by_exit[lane]));
        }

        // 2. The hero's decisions.
        let cells = block * width..(block + 1) * width;
        match mode {
            Mode::Learn(rates) => {
                let regrets = &mut tables.regrets[hero.index()][cells];
                for steps in &program.merges {
                    for_steps!(steps, |step, actions, ROOM| {
                        let value = learn::<F, ROOM>(
                            &mut regrets[span(step.cell, actions)],
                            &values[span(step.first, actions)],
                            rates,
                        );
                        add_into(values, step.sum, value);
                        ahead.fetch::<F>();
                    });
                }
            }
            Mode::Respond => {
                for step in program.merges.iter().flatten() {
                    let locked = |lock: &&LockedCells| (lock.side, lock.cell) == (hero, step.cell);
                    let lock = tables.locks.iter().find(locked);
                    respond::<F>(step, values, lock, block);
                }
            }
            Mode::Evaluate => {
                let average = &tables.average[hero.index()][cells];
                for steps in &program.merges {
                    for_steps!(steps, |step, actions, ROOM| {
                        let cells = &average[span(step.cell, actions)];
                        let (value, _) =
                            mixed::<F, ROOM>(cells, &values[span(step.first, actions)]);
                        add_into(values, step.sum, value);
                    });
                }
            }
        }

        // 3. Each entry's value, in the order of the street before.
        for (group, entry_values) in entry_values.chunks_exact_mut(entry_rows).enumerate() {
            let rows = block_of(values, ENTRIES as usize + group * WIDTH);
            let by_hand = F::transpose(each_lane!(|lane| F::load(&rows[lane])));
            let chance = F::splat(chance);
            each_lane!(|lane| add(
                &mut entry_values[usize::from(slots[lane].parent)],
                by_hand[lane] * chance
            ));
        }
    }
}
