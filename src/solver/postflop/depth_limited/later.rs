//! The part of a pass that is played by buckets.
//!
//! Between streets, a list of rows has a run for each way into the street, with a row for each bucket.

use std::sync::Mutex;

use rayon::prelude::*;

use super::buckets::{Buckets, Class, Kinds};
use crate::simd::floats::{FloatRow, WIDTH};
use crate::simd::kernel;
use crate::solver::postflop::kernels::{
    Ahead, CardSums, Layout, Pass, Scratch, Visit, add, add_into, block_of, clear, each_lane,
    merge_block, products, reserve, split_block,
};
use crate::solver::postflop::program::{Batch, ENTRIES, Program};
use crate::solver::postflop::tables::Tables;

type Rows = Vec<FloatRow>;

fn rows(count: usize) -> Rows {
    vec![FloatRow::default(); count]
}

pub(in crate::solver::postflop) struct Later<'a> {
    pass: Pass<'a>,
    buckets: &'a Buckets,
    spare: &'a Mutex<Vec<Scratch>>,
}

impl<'a> Later<'a> {
    pub fn new(pass: &Pass<'a>, buckets: &'a Buckets, spare: &'a Mutex<Vec<Scratch>>) -> Later<'a> {
        // A bucket holds many hands, so here an opponent's whole range has a reach of 1.
        let all: f32 = buckets.totals.iter().product::<f32>() / buckets.totals[pass.hero];
        let pass = Pass {
            scale: pass.scale * all,
            least_reach: pass.least_reach / all,
            ..*pass
        };
        Later {
            pass,
            buckets,
            spare,
        }
    }

    /// Does `work` on each of `items`, on the threads of the solver's pool if it has one.
    fn each<T: Send, R: Send>(
        &self,
        items: &mut [T],
        work: impl Fn(usize, &mut T) -> R + Sync,
    ) -> Vec<R> {
        let work = |(at, item): (usize, &mut T)| work(at, item);
        match self.pass.is_shared {
            true => (items.par_iter_mut().enumerate().with_max_len(1).map(work)).collect(),
            false => items.iter_mut().enumerate().map(work).collect(),
        }
    }

    /// Turns the reach at the exits of a visit to the `root` batch into their values.
    pub fn play(
        &self,
        visit: Visit,
        root: &Batch,
        tables: &mut [Vec<Tables>],
        first: &mut Scratch,
    ) {
        let (buckets, simd, hands) = (self.buckets, self.pass.simd, &visit.runout.hands);
        let seats = || visit.program.opponents.iter().map(|it| it.seat);
        let found = self.each(tables, |at, tables| {
            if !visit.program.exits[at].is_used {
                return Vec::new();
            }
            let reach = |seat: usize| &first.exit_reach[seat][at * hands[seat].rows()..];
            let parts = self.each(tables, |vector, tables| {
                let (batch, kinds) = (&root.next[at], &buckets.kinds[vector]);
                let landed = |seat| land(simd, buckets, kinds, seat, batch, reach(seat));
                let reach: Vec<Rows> = seats().map(landed).collect();
                let values = self.visit(batch, tables, buckets.counts()[0], &reach, &kinds.classes);
                lift(simd, buckets, kinds, self.pass.hero, &values)
            });
            let reach: Vec<_> = seats().map(reach).collect();
            leave(simd, buckets, visit, &reach, &total(simd, &parts))
        });
        let exits = first.exit_values.chunks_mut(hands[self.pass.hero].rows());
        for (values, found) in exits.zip(found) {
            values[..found.len()].copy_from_slice(&found);
        }
    }

    /// The hero's values at the entries of `batch`, from each opponent's `reach` there.
    fn visit(
        &self,
        batch: &Batch,
        tables: &mut Tables,
        count: usize,
        reach: &[Rows],
        classes: &[Class],
    ) -> Rows {
        let (pass, program) = (&self.pass, &batch.programs[self.pass.hero]);
        let spare = || self.spare.lock().expect("no thread panics with the lock");
        let mut own = spare().pop().unwrap_or_default();
        let (scratch, simd) = (&mut own, pass.simd);
        forward(simd, pass, program, count, tables, scratch, reach);
        clear(&mut scratch.ends, program.end_rows.len() * count);
        products(simd, pass, program, Layout::of_buckets(count), scratch);

        let (bands, exit_reach) = (self.buckets.counts()[1], &scratch.exit_reach);
        let found = self.each(&mut tables.next, |at, tables| {
            let (next, before) = (&batch.next[at], batch.next[..at].iter());
            let first = count * before.map(|it| it.entries.len()).sum::<usize>();
            let len = next.entries.len() * count;
            let parts = self.each(tables, |class, tables| {
                let Class { chances, odds } = &classes[class];
                let reach = program.opponents.iter().map(|it| {
                    let (from, chances) = (&exit_reach[it.seat][first..][..len], &chances[it.seat]);
                    carry(simd, from, chances, [count, bands], [bands, 1], odds)
                });
                let from = &self.visit(next, tables, bands, &reach.collect::<Vec<_>>(), &[]);
                let (chances, odds) = (&chances[pass.hero], &FloatRow([1.0; WIDTH]));
                carry(simd, from, chances, [bands, count], [1, bands], odds)
            });
            total(simd, &parts)
        });
        scratch.exit_values = found.concat();
        let values = backward(simd, pass, program, count, tables, scratch);
        spare().push(own);
        values
    }
}

kernel!(
    /// Puts the reach of a seat's hands at sixteen exits into its buckets.
    fn land<F: Floats>(
        buckets: &Buckets,
        kinds: &Kinds,
        seat: usize,
        batch: &Batch,
        reach: &[FloatRow],
    ) -> Rows {
        let (landings, count, entries) =
            (&kinds.landings, buckets.counts()[0], batch.entries.len());
        let (mut by_group, mut by_cell) = (rows(landings.len()), rows(count * WIDTH));
        for (&group, reach) in buckets.groups[seat].iter().zip(reach) {
            add(&mut by_group[group], F::load(reach));
        }
        for &group in &buckets.held[seat] {
            let reach = F::load(&by_group[group]);
            for landing in &landings[group] {
                let cell = &mut by_cell[usize::from(landing.cell)];
                *cell = (reach.mul_add(F::splat(landing.cards), F::load(cell))).row();
            }
        }
        let scale = F::load(&kinds.per_card) / F::splat(buckets.totals[seat]);
        let mut reach = rows(entries * count);
        for (bucket, cells) in by_cell.as_chunks::<WIDTH>().0.iter().enumerate() {
            let by_entry = F::transpose(each_lane!(|lane| F::load(&cells[lane])));
            for entry in 0..entries {
                reach[entry * count + bucket] = (by_entry[entry] * scale).row();
            }
        }
        reach
    }
);

kernel!(
    /// Takes the values of a seat's buckets back to its groups, with a lane for each exit.
    fn lift<F: Floats>(buckets: &Buckets, kinds: &Kinds, seat: usize, values: &[FloatRow]) -> Rows {
        let (landings, count) = (&kinds.landings, buckets.counts()[0]);
        let (mut by_group, mut by_cell) = (rows(landings.len()), rows(count * WIDTH));
        let last = values.len() / count - 1;
        for bucket in 0..count {
            let by_entry = each_lane!(|lane| F::load(&values[lane.min(last) * count + bucket]));
            let by_kind = F::transpose(by_entry);
            let cells = block_of(&mut by_cell, bucket * WIDTH);
            each_lane!(|lane| cells[lane] = by_kind[lane].row());
        }
        for &group in &buckets.held[seat] {
            // Two sums take turns, so that neither waits for its last step.
            let mut sums = [F::splat(0.0); 2];
            for landing in &landings[group] {
                let cell = F::load(&by_cell[usize::from(landing.cell)]);
                sums = [sums[1], cell.mul_add(F::splat(landing.cards), sums[0])];
            }
            by_group[group] = (sums[0] + sums[1]).row();
        }
        by_group
    }
);

kernel!(
    /// Gives each of the hero's hands its group's values, for the share of each opponent's reach that it meets.
    fn leave<F: Floats>(
        buckets: &Buckets,
        visit: Visit<'_>,
        reach: &[&[FloatRow]],
        by_group: &[FloatRow],
    ) -> Rows {
        let (hero, hands) = (visit.pass.hero, &visit.runout.hands);
        let groups = &buckets.groups[hero];
        let mut values = rows(groups.len());
        for (value, &group) in values.iter_mut().zip(groups) {
            *value = (F::load(&by_group[group]) * F::splat(buckets.per_card)).row();
        }
        for (opponent, reach) in visit.program.opponents.iter().zip(reach) {
            let (theirs, mut sums) = (&hands[opponent.seat], CardSums::<F>::new());
            for (&hand, reach) in theirs.slots().iter().zip(&reach[..theirs.strengths.len()]) {
                sums.add(hand, reach);
            }
            let per_reach = F::splat(1.0) / sums.total.max(F::splat(f32::MIN_POSITIVE));
            let twins = &hands[hero].twins[opponent.seat];
            let own = hands[hero].slots().iter().zip(twins);
            for (value, (&hand, &twin)) in values.iter_mut().zip(own) {
                let met = sums.met_by(hand) + F::load(&reach[usize::from(twin)]);
                *value = (F::load(value) * (met * per_reach)).row();
            }
        }
        values
    }
);

kernel!(
    /// Adds up lists of one length.
    fn total<F: Floats>(parts: &[Rows]) -> Rows {
        let mut sums = parts[0].clone();
        for part in &parts[1..] {
            for (sum, row) in sums.iter_mut().zip(part) {
                add(sum, F::load(row));
            }
        }
        sums
    }
);

kernel!(
    /// Takes rows from the buckets of one street to those of another. `counts` are how many each has,
    /// and `strides` are their steps among the `chances`.
    fn carry<F: Floats>(
        from: &[FloatRow],
        chances: &[FloatRow],
        counts: [usize; 2],
        strides: [usize; 2],
        odds: &FloatRow,
    ) -> Rows {
        let ([before, after], [step, next]) = (counts, strides);
        let mut carried = rows(from.len() / before * after);
        for first in (0..after).step_by(4) {
            for (from, to) in from.chunks(before).zip(carried.chunks_mut(after)) {
                let mut sums = [F::splat(0.0); 4];
                for (bucket, row) in from.iter().enumerate() {
                    let chances = &chances[bucket * step + first * next..][..3 * next + 1];
                    for at in 0..4 {
                        let chance = F::load(&chances[at * next]);
                        sums[at] = F::load(row).mul_add(chance, sums[at]);
                    }
                }
                for at in 0..4 {
                    to[first + at] = (sums[at] * F::load(odds)).row();
                }
            }
        }
        carried
    }
);

kernel!(
    /// Carries each opponent's reach from the entries to the sums of their sequences, and to the exits,
    /// on a board of `count` buckets.
    fn forward<F: Floats>(
        pass: &Pass<'_>,
        program: &Program,
        count: usize,
        tables: &mut Tables,
        scratch: &mut Scratch,
        entries: &[Rows],
    ) {
        let stride = Layout::of_buckets(count).stride;
        reserve(&mut scratch.sums, program.sequences * stride);
        scratch.totals.resize(program.sequences, 0.0);
        for (opponent, entries) in program.opponents.iter().zip(entries) {
            let (seat, sequences) = (opponent.seat, &opponent.sequences);
            reserve(&mut scratch.reach, opponent.rows);
            let exit_reach = &mut scratch.exit_reach[seat];
            reserve(exit_reach, program.exits.len() * WIDTH * count);
            let (reach, exit_reach) = (&mut scratch.reach[..], &mut exit_reach[..]);
            let sums =
                &mut scratch.sums[opponent.first_sequence * stride..][..sequences.len() * stride];
            for sums in sums.chunks_exact_mut(stride) {
                sums[0] = F::splat(0.0).row();
            }
            let (regrets, average) = (&tables.regrets[seat], &mut tables.average[seat]);
            for bucket in 0..count {
                for (row, entry) in (ENTRIES as usize..).zip(entries.chunks_exact(count)) {
                    reach[row] = F::load(&entry[bucket]).row();
                }
                let cells = (&regrets[..], &mut average[..], &[][..]);
                split_block::<F>(pass.mode, opponent, cells, bucket, reach, &mut Vec::new());
                for (sums, &row) in sums.chunks_exact_mut(stride).zip(sequences) {
                    let sum = F::load(&sums[bucket]) + F::load(&reach[row as usize]);
                    sums[bucket + 1] = sum.row();
                }
                let mut at = bucket;
                for (rows, exits) in opponent.exits.iter().zip(&program.exits) {
                    for &row in &rows[..exits.count] {
                        exit_reach[at] = F::load(&reach[row as usize]).row();
                        at += count;
                    }
                }
            }
            let totals = scratch.totals[opponent.first_sequence..].iter_mut();
            for (total, sums) in totals.zip(sums.chunks_exact(stride)) {
                *total = sums[count].0.iter().sum::<f32>() / WIDTH as f32;
            }
        }
    }
);

kernel!(
    /// Carries the hero's values from the ends and exits to the entries.
    fn backward<F: Floats>(
        pass: &Pass<'_>,
        program: &Program,
        count: usize,
        tables: &mut Tables,
        scratch: &mut Scratch,
    ) -> Rows {
        clear(&mut scratch.values, program.value_rows);
        let (values, mut entries) = (&mut scratch.values[..], rows(program.entries * count));
        for bucket in 0..count {
            for (&row, ends) in program.end_rows.iter().zip(scratch.ends.chunks(count)) {
                values[row as usize] = F::load(&ends[bucket]).row();
            }
            let mut at = bucket;
            for exits in &program.exits {
                for &sum in &exits.sums[..exits.count] {
                    add_into(values, sum, F::load(&scratch.exit_values[at]));
                    at += count;
                }
            }
            merge_block::<F>(pass, program, tables, bucket, values, &mut Ahead::default());
            for (entry, row) in entries.chunks_mut(count).zip(&values[ENTRIES as usize..]) {
                entry[bucket] = F::load(row).row();
            }
        }
        entries
    }
);
