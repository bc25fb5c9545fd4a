//! The sums from which a sampler tells each pool's chances, and their error.

use std::ops::AddAssign;

use crate::equity::Query;

/// Sums over independent samples. A sample's `mass` is its weight, and its `take` that weight times the
/// share of the pots that went to a pool of players.
#[derive(Default)]
pub(crate) struct Moments {
    pub(super) mass: f64,
    pub(super) mass_squared: f64,
    /// By pool: take, wins, ties, take squared, and take times mass.
    pub(super) pools: [[f64; 5]; Query::MAX_PLAYERS],
}

/// A mass, and each pool's take, wins and ties.
#[derive(Default, Clone, Copy)]
pub(super) struct Sample {
    pub mass: f64,
    pub pools: [[f64; 3]; Query::MAX_PLAYERS],
}

impl Moments {
    /// Adds `sample` for the first `pools`. `noise` varies as much as it does, and may be the same.
    #[inline]
    pub(super) fn add(&mut self, pools: usize, sample: &Sample, noise: &Sample) {
        self.mass += sample.mass;
        self.mass_squared += noise.mass * noise.mass;
        for (pool, sums) in self.pools[..pools].iter_mut().enumerate() {
            let ([take, wins, ties], spread) = (sample.pools[pool], noise.pools[pool][0]);
            let parts = [take, wins, ties, spread * spread, spread * noise.mass];
            (0..5).for_each(|at| sums[at] += parts[at]);
        }
    }

    /// A pool's equity, wins and ties as fractions of 1, and the variance of that equity.
    pub(super) fn chances(&self, pool: usize) -> ([f64; 3], f64) {
        let [take, wins, ties, squared, crossed] = self.pools[pool].map(|sum| sum / self.mass);
        let spread = squared - 2.0 * take * crossed + take * take * self.mass_squared / self.mass;
        ([take, wins, ties], spread.max(0.0) / self.mass)
    }
}

impl AddAssign for Moments {
    fn add_assign(&mut self, other: Moments) {
        self.mass += other.mass;
        self.mass_squared += other.mass_squared;
        let sums = self.pools.as_flattened_mut().iter_mut();
        sums.zip(other.pools.as_flattened())
            .for_each(|(sum, part)| *sum += part);
    }
}
