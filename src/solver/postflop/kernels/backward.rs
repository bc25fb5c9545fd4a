//! The hero's half of a visit.

use super::decisions::merge_block;
use super::rows::{Ahead, add, add_into, block_of, clear, each_lane, fetch_board};
use super::visit::{Mode, Scratch, Visit};
use crate::simd::floats::{FloatRow, WIDTH};
use crate::simd::kernel;
use crate::solver::postflop::program::ENTRIES;
use crate::solver::postflop::tables::Tables;

kernel!(
    /// Carries the hero's values from the payoffs, ends and exits to the entries. They are added to
    /// `entry_values` times `chance`, by group of entries and in the order of the street before.
    pub(in crate::solver::postflop) fn backward<F: Floats>(
        visit: Visit<'_>,
        tables: &mut Tables,
        scratch: &mut Scratch,
        entry_values: &mut [FloatRow],
        chance: f32,
    ) {
        let (pass, program) = (visit.pass, visit.program);
        let hands = &visit.runout.hands[pass.hero];
        let entry_rows = entry_values.len() / program.entries.div_ceil(WIDTH);
        if let Some((board, _)) = visit.upcoming {
            fetch_board::<F>(board);
        }
        // Nothing is ever written to the row of a fold of the hero's.
        clear(&mut scratch.values, program.value_rows);
        let values = &mut scratch.values[..];
        let mut ahead = match (visit.upcoming, pass.mode) {
            (Some((_, tables)), Mode::Learn(_)) => {
                Ahead(&tables.regrets[program.opponents[0].seat])
            }
            _ => Ahead::default(),
        };

        for (block, slots) in hands.blocks.iter().enumerate().rev() {
            // 1. The values of the payoffs or ends, and of the next street.
            for (slot, &row) in program.end_rows.iter().enumerate() {
                values[row as usize] =
                    F::load(&scratch.ends[slot * hands.blocks.len() + block]).row();
            }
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
            merge_block::<F>(pass, program, tables, block, values, &mut ahead);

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
);
