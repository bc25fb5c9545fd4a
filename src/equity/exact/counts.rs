//! What an enumeration adds up.

use std::ops::AddAssign;

use crate::equity::problem::Problem;
use crate::equity::report::Outcome;
use crate::equity::showdown::Showdown;
use crate::equity::{Method, Query};
use crate::eval::vector::Strength;
use crate::simd::Lanes;

/// For each of a spot's groups, the weight of the pots it takes, of its wins and of its ties.
#[derive(Default)]
pub(in crate::equity) struct Counts(pub [[f64; 3]; Query::MAX_PLAYERS]);

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Counts) {
        for (group, counts) in other.0.into_iter().enumerate() {
            self.add(group, counts);
        }
    }
}

impl Counts {
    pub fn add(&mut self, group: usize, counts: [f64; 3]) {
        (0..3).for_each(|at| self.0[group][at] += counts[at]);
    }

    pub fn add_heads_up(&mut self, groups: [usize; 2], wins: [f64; 2], ties: f64) {
        for (group, wins) in groups.into_iter().zip(wins) {
            let [pots, won, tied] = &mut self.0[group];
            (*pots, *won, *tied) = (*pots + wins + ties / 2.0, *won + wins, *tied + ties);
        }
    }

    pub fn outcome(&self, problem: &Problem) -> Outcome {
        let deals: f64 = self.0.iter().map(|[pots, ..]| pots).sum();
        let trials = (deals.round() as u64).max(1);
        let mut outcome = Outcome::new(Method::Exact, trials, problem.players);
        for (group, counts) in problem.groups.iter().zip(self.0) {
            outcome.share(&group.players, counts.map(|count| count / deals), 0.0);
        }
        outcome
    }
}

/// For each of up to `MOST` seats: the parts of pots that it takes, the boards on which it is best, and
/// those of them on which it ties.
pub(in crate::equity) struct Tallies<V: Lanes, const MOST: usize>([(V::Sums, V, V); MOST]);

impl<V: Lanes, const MOST: usize> Tallies<V, MOST> {
    /// It must be emptied after this many blocks, whose classes have up to 1,024 boards each.
    pub const MOST_BLOCKS: usize = 24;

    #[inline(always)]
    pub fn new() -> Self {
        Tallies([(V::zero().dot(V::zero()), V::zero(), V::zero()); MOST])
    }

    /// Counts the showdown of `hands` in each lane, for as many `boards` as that stands for.
    #[inline(always)]
    pub fn add(&mut self, hands: &[Strength<V>], boards: V) {
        let showdown = Showdown::of(hands);
        let (share, split) = (showdown.share(), showdown.split());
        for (seat, &hand) in hands.iter().enumerate() {
            let (pots, best, tied) = self.0[seat];
            let won = boards.when(showdown.won_by(hand));
            let pots = V::add_sums(pots, won.dot(share));
            self.0[seat] = (pots, best + won, tied + won.when(split));
        }
    }

    /// Moves each seat's parts of pots, wins and ties to its `sums`, times `weight`.
    #[inline(always)]
    pub fn empty_into(&mut self, sums: &mut [[f64; 3]], weight: f64) {
        for (seat, sums) in sums.iter_mut().enumerate() {
            let (pots, best, tied) =
                std::mem::replace(&mut self.0[seat], Tallies::<V, 1>::new().0[0]);
            let counts = [V::total(pots), (best - tied).sum(), tied.sum()];
            for at in 0..3 {
                sums[at] += weight * f64::from(counts[at]);
            }
        }
    }
}
