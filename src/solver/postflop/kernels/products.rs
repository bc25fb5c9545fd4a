//! The hero's values at the ends of the hand, if the opponents' hands are independent of each other.

use arrayvec::ArrayVec;

use super::rows::add;
use super::visit::{Pass, Scratch};
use crate::simd::floats::{FloatRow, Floats};
use crate::simd::kernel;
use crate::solver::postflop::program::Program;
use crate::solver::terminal::{MOST_OPPONENTS, Stakes};

/// Where a sequence's sums lie among its rows. Each kind has a row for each of the hero's blocks,
/// and the reach that those hands beat comes first.
#[derive(Debug, Clone, Copy)]
pub(in crate::solver::postflop) struct Layout {
    blocks: usize,
    /// How many rows a sequence has.
    pub stride: usize,
    /// The first row of the reach that does not beat the hand, and of all that it meets.
    pub not_above: usize,
    pub all: usize,
    /// 1, or 0 if every block meets the same.
    all_step: usize,
}

impl Layout {
    pub fn of_hands(blocks: usize) -> Layout {
        Layout {
            blocks,
            stride: 3 * blocks,
            not_above: blocks,
            all: 2 * blocks,
            all_step: 1,
        }
    }

    /// Buckets block no cards, so one running sum serves for all three kinds.
    pub fn of_buckets(blocks: usize) -> Layout {
        Layout {
            blocks,
            stride: blocks + 1,
            not_above: 1,
            all: blocks,
            all_step: 0,
        }
    }
}

/// The sums of the opponents at one end. Those who show down come first.
struct Factors<'a> {
    sums: ArrayVec<&'a [FloatRow], MOST_OPPONENTS>,
    layout: Layout,
    scale: f32,
}

kernel!(
    /// Adds the value of each end of `program` to the scratch's ends, from its sums.
    pub(in crate::solver::postflop) fn products<F: Floats>(
        pass: &Pass<'_>,
        program: &Program,
        layout: Layout,
        scratch: &mut Scratch,
    ) {
        let (opponents, sums, totals) = (&program.opponents, &scratch.sums, &scratch.totals);
        for end in &program.ends {
            let sequence = |at: usize| opponents[at].first_sequence + end.sequences[at] as usize;
            let reach = (0..opponents.len()).map(|at| totals[sequence(at)]);
            if reach.product::<f32>() < pass.least_reach {
                continue;
            }
            let stakes = pass.terminals.stakes(end.outcome, pass.hero);
            let others = (0..opponents.len()).filter(|at| !stakes.rivals.contains(at));
            let order = stakes.rivals.iter().copied().chain(others);
            let rows = |at: usize| &sums[sequence(at) * layout.stride..][..layout.stride];
            let factors = Factors {
                sums: order.map(rows).collect(),
                layout,
                scale: pass.scale,
            };
            let values = &mut scratch.ends[end.slot * layout.blocks..][..layout.blocks];
            match stakes.terms[..] {
                [0.0] => {}
                [gain] => factors.certain::<F>(gain, values),
                ref terms => match stakes.rivals.len() {
                    1 => factors.showdown::<F, 1, 1>(terms, values),
                    2 => factors.showdown::<F, 2, 3>(terms, values),
                    3 => factors.showdown::<F, 3, 9>(terms, values),
                    4 => factors.showdown::<F, 4, 27>(terms, values),
                    _ => factors.showdown::<F, 5, 81>(terms, values),
                },
            }
            if !stakes.if_best.is_empty() {
                factors.winners::<F>(stakes, values);
            }
        }
    }
);

impl Factors<'_> {
    #[inline(always)]
    fn all<F: Floats>(&self, opponent: usize, block: usize) -> F {
        F::load(&self.sums[opponent][self.layout.all + block * self.layout.all_step])
    }

    /// `gain` on a pass's scale, times the reach that a block meets of the opponents from `first` on.
    #[inline(always)]
    fn weighted<F: Floats>(&self, gain: F, first: usize, block: usize) -> F {
        let mut value = gain * F::splat(self.scale);
        for opponent in first..self.sums.len() {
            value = value * self.all::<F>(opponent, block);
        }
        value
    }

    #[inline(always)]
    fn certain<F: Floats>(&self, gain: f32, values: &mut [FloatRow]) {
        for (block, value) in values.iter_mut().enumerate() {
            add(value, self.weighted(F::splat(gain), 0, block));
        }
    }

    /// Sums the `terms` by Horner's rule, a rival at a time. `PARTS` is a third of their number.
    #[inline(always)]
    fn showdown<F: Floats, const RIVALS: usize, const PARTS: usize>(
        &self,
        terms: &[f32],
        values: &mut [FloatRow],
    ) {
        let terms = &terms.as_chunks::<3>().0[..PARTS];
        let mut parts = [F::splat(0.0); PARTS];
        for (block, value) in values.iter_mut().enumerate() {
            let mut count = PARTS;
            for rival in 0..RIVALS {
                let (sums, all) = (self.sums[rival], self.all::<F>(rival, block));
                let beaten = F::load(&sums[block]);
                let not_above = F::load(&sums[self.layout.not_above + block]);
                for part in 0..count {
                    let [a, b, c] = match rival {
                        0 => [
                            F::splat(terms[part][0]),
                            F::splat(terms[part][1]),
                            F::splat(terms[part][2]),
                        ],
                        _ => [parts[3 * part], parts[3 * part + 1], parts[3 * part + 2]],
                    };
                    parts[part] = beaten.mul_add(c, not_above.mul_add(b, all * a));
                }
                count /= 3;
            }
            add(value, self.weighted(parts[0], RIVALS, block));
        }
    }

    /// Adds [`Stakes::if_best`]. From block to block a lane's hands grow stronger, so they mark the
    /// steps of an integral over the strength of the best rival.
    #[inline(always)]
    fn winners<F: Floats>(&self, stakes: &Stakes, values: &mut [FloatRow]) {
        let (zero, one, rivals) = (F::splat(0.0), F::splat(1.0), stakes.rivals.len());
        let (mut above, mut sum) = ([one; MOST_OPPONENTS], zero);
        let has_folded = stakes.terms.len() == 1;
        for block in (0..values.len()).rev().map(Some).chain([None]) {
            // The share of each rival's reach that does not beat this block.
            let mut shares = [zero; MOST_OPPONENTS];
            if let Some(block) = block {
                for (rival, share) in shares[..rivals].iter_mut().enumerate() {
                    let all = self.all::<F>(rival, block).max(F::splat(f32::MIN_POSITIVE));
                    let not_above = F::load(&self.sums[rival][self.layout.not_above + block]);
                    *share = one - (one - not_above.max(zero) / all).max(zero);
                }
            }
            for (best, &gain) in stakes.if_best.iter().enumerate() {
                let mut term = F::splat(gain) * (above[best] - shares[best]);
                for other in (0..rivals).filter(|&other| other != best) {
                    term = term * (above[other] + shares[other]) * F::splat(0.5);
                }
                sum = sum + term;
            }
            above = shares;
            if let (Some(block), false) = (block, has_folded) {
                add(&mut values[block], self.weighted(sum, 0, block));
            }
        }
        for (block, value) in values.iter_mut().enumerate().filter(|_| has_folded) {
            add(value, self.weighted(sum, 0, block));
        }
    }
}
