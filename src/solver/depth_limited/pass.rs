//! One walk of the depth-limited game, for one player.

use super::buckets::BUCKETS;
use super::groups::ReachSums;
use super::state::DepthLimited;
use crate::simd::floats::{FloatRow, Floats, WIDTH};
use crate::simd::{Kernel, Lanes};
use crate::solver::game::Side;
use crate::solver::schedule::Rates;

/// Working memory.
pub(super) struct Buffers {
    first: Vec<FloatRow>,
    later: Vec<FloatRow>,
    /// These two have a lane for each of sixteen ends.
    by_group: [Vec<FloatRow>; 2],
    by_cell: Vec<FloatRow>,
}

impl Buffers {
    pub fn new(game: &DepthLimited) -> Buffers {
        let rows = |count: usize| vec![FloatRow::default(); count];
        let longest = game.later.iter().map(|stage| stage.steps.len()).max();
        Buffers {
            first: rows(game.mean_reach[0].len()),
            later: rows(longest.unwrap_or(0) * BUCKETS),
            by_group: [0, 1].map(|_| rows(game.first.rows * WIDTH)),
            by_cell: rows(BUCKETS * WIDTH),
        }
    }
}

pub(super) struct Pass<'a> {
    pub game: &'a mut DepthLimited,
    pub buffers: &'a mut Buffers,
    pub hero: Side,
    pub rates: Rates,
}

impl Kernel for Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(mut self) {
        let (hero, opponent) = (self.hero, self.hero.other().index());
        let (game, first) = (&mut *self.game, &mut self.buffers.first);
        first[..game.first.rows].copy_from_slice(&game.weights[opponent]);
        game.first.forward::<V::Floats>(hero, &[], first);
        average::<V::Floats>(&mut game.mean_reach[opponent], first, self.rates);
        for group in 0..game.ends.len().div_ceil(WIDTH) {
            self.settle::<V::Floats>(group * WIDTH);
        }
        let (game, first) = (self.game, &mut self.buffers.first);
        (game.first).backward::<V::Floats>(hero, self.rates, &[], first);
        average::<V::Floats>(&mut game.mean_values[hero.index()], first, self.rates);
    }
}

#[inline(always)]
fn average<F: Floats>(means: &mut [FloatRow], rows: &[FloatRow], rates: Rates) {
    for (mean, row) in means.iter_mut().zip(rows) {
        let kept = F::load(mean) * F::splat(rates.average_kept);
        *mean = F::load(row)
            .mul_add(F::splat(rates.average_added), kept)
            .row();
    }
}

#[inline(always)]
fn transposed<F: Floats>(rows: &[FloatRow], at: [usize; WIDTH]) -> [F; WIDTH] {
    let mut vectors = [F::splat(0.0); WIDTH];
    for lane in 0..WIDTH {
        vectors[lane] = F::load(&rows[at[lane]]);
    }
    F::transpose(vectors)
}

impl Pass<'_> {
    /// Turns the reach into values at sixteen ends of the first stage, from number `from` on.
    #[inline(always)]
    fn settle<F: Floats>(&mut self, from: usize) {
        let (game, hero, zero) = (&mut *self.game, self.hero, F::splat(0.0));
        let Buffers {
            first,
            later,
            by_group: [reach, values],
            by_cell,
        } = &mut *self.buffers;
        let (ends, rows) = (
            &game.ends[from..game.ends.len().min(from + WIDTH)],
            game.first.rows,
        );
        let stages = game.later.len().saturating_sub(from).min(WIDTH);

        // 1. The opponent's reach, with a lane for each end, summed by class of card and by cell.
        for row in 0..rows {
            let at = std::array::from_fn(|lane| ends[lane % ends.len()] * rows + row);
            let by_group = transposed::<F>(first, at);
            for lane in 0..WIDTH {
                reach[row * WIDTH + lane] = by_group[lane].row();
            }
        }
        let mut theirs = ReachSums::<F>::new();
        by_cell.fill(FloatRow::default());
        for &group in &game.held[hero.other().index()] {
            let reach = F::load(&reach[group]);
            theirs.add(&game.groups[group], reach);
            if stages > 0 {
                for landing in &game.buckets.landings[group] {
                    let cell = &mut by_cell[usize::from(landing.cell)];
                    *cell = reach.mul_add(F::splat(landing.cards), F::load(cell)).row();
                }
            }
        }

        // 2. The later streets, from each end that deals a card.
        let per_card = F::load(&FloatRow(game.buckets.per_card));
        for (end, stage) in game.later.iter_mut().skip(from).take(WIDTH).enumerate() {
            for (bucket, cells) in by_cell.as_chunks::<WIDTH>().0.iter().enumerate() {
                let reach = FloatRow(std::array::from_fn(|lane| cells[lane].0[end]));
                later[bucket] = (F::load(&reach) * per_card).row();
            }
            stage.forward::<F>(hero, &game.buckets.rivers, later);
            stage.settle::<F>(hero, later);
            stage.backward::<F>(hero, self.rates, &game.buckets.rivers, later);
            for (at, cell) in by_cell.iter_mut().enumerate() {
                cell.0[end] = later[at / WIDTH].0[at % WIDTH];
            }
        }

        // 3. Terminal values, corrected for card removal. At a showdown, those of a loss.
        let [mut sure, mut dealt, mut prize] = [FloatRow::default(); 3];
        for (lane, &end) in ends.iter().enumerate() {
            let step = &game.first.steps[end];
            let [won, lost] = step.payoffs[hero.index()];
            match step.on_fold(hero) {
                Some(gain) => sure.0[lane] = gain,
                None if game.later.is_empty() => (sure.0[lane], prize.0[lane]) = (lost, won - lost),
                None => dealt.0[lane] = 1.0,
            }
        }
        let per_reach = F::load(&dealt) / theirs.total.max(F::splat(1e-30));
        values.fill(FloatRow::default());
        for &group in &game.held[hero.index()] {
            let mut sums = [zero; 2];
            if stages > 0 {
                let (pairs, rest) = game.buckets.landings[group].as_chunks::<2>();
                for pair in pairs {
                    for at in 0..2 {
                        let cell = F::load(&by_cell[usize::from(pair[at].cell)]);
                        sums[at] = cell.mul_add(F::splat(pair[at].cards), sums[at]);
                    }
                }
                for last in rest {
                    let cell = F::load(&by_cell[usize::from(last.cell)]);
                    sums[0] = cell.mul_add(F::splat(last.cards), sums[0]);
                }
            }
            let met = theirs.met_by(&game.groups[group], F::load(&reach[group]));
            let value = (sums[0] + sums[1]).mul_add(per_reach, F::load(&sure));
            values[group] = (value * met).row();
        }

        // 4. On the river it also wins half the prize from those below it, and half from those not above.
        let (mut beaten, half) = (ReachSums::<F>::new(), F::load(&prize) * F::splat(0.5));
        for tie in &game.ties {
            for group in tie.clone() {
                let below = beaten.met_by(&game.groups[group], zero);
                values[group] = below.mul_add(half, F::load(&values[group])).row();
            }
            for group in tie.clone() {
                beaten.add(&game.groups[group], F::load(&reach[group]));
            }
            for group in tie.clone() {
                let not_above = beaten.met_by(&game.groups[group], F::load(&reach[group]));
                values[group] = not_above.mul_add(half, F::load(&values[group])).row();
            }
        }
        for row in 0..rows {
            let by_end = transposed::<F>(values, std::array::from_fn(|lane| row * WIDTH + lane));
            for (lane, &end) in ends.iter().enumerate() {
                first[end * rows + row] = by_end[lane].row();
            }
        }
    }
}
