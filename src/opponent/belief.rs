//! A quantity that depends linearly on a spot's features, learned one observation at a time.

use std::array;

pub const FEATURES: usize = 12;

/// What sets one spot apart from another, as numbers of about unit size.
pub type Features = [f32; FEATURES];

/// The mean and the standard deviation of each feature's coefficient, before any evidence.
pub type Prior = [(f32, f32); FEATURES];

/// A Gaussian belief about the coefficients.
///
/// An observation bears only on the quantity in one spot, so its exact posterior is found by
/// quadrature in that one dimension, and the nearest Gaussian is kept (assumed density filtering).
/// The covariance carries the lesson to similar spots, and leaves unlike ones uncertain.
#[derive(Clone)]
pub struct Belief {
    prior: &'static Prior,
    mean: Features,
    /// The mean as acted on: drawn back toward the prior's by as much as evidence is distrusted.
    trusted: Features,
    covariance: [Features; FEATURES],
}

/// How evidence is taken.
#[derive(Debug, Clone, Copy)]
pub struct Learning {
    /// From 0, which acts on the prior alone, to 1, which acts on the evidence in full.
    pub trust: f32,
    /// The share of certainty lost with each observation, so that a change of style is followed.
    pub forgetting: f32,
}

#[inline]
fn dot(a: &Features, b: &Features) -> f32 {
    let lanes: [f32; 4] =
        array::from_fn(|i| a[i] * b[i] + a[i + 4] * b[i + 4] + a[i + 8] * b[i + 8]);
    (lanes[0] + lanes[2]) + (lanes[1] + lanes[3])
}

impl Belief {
    pub fn new(prior: &'static Prior) -> Belief {
        let mean = prior.map(|(mean, _)| mean);
        let row = |i: usize| array::from_fn(|j| if i == j { prior[i].1.powi(2) } else { 0.0 });
        Belief {
            prior,
            mean,
            trusted: mean,
            covariance: array::from_fn(row),
        }
    }

    /// The quantity's expected value in `spot`, on the evidence.
    pub fn mean(&self, facing: &Features) -> f32 {
        dot(&self.mean, facing)
    }

    /// The value to act on in `spot`.
    pub fn trusted(&self, facing: &Features) -> f32 {
        dot(&self.trusted, facing)
    }

    pub fn variance(&self, facing: &Features) -> f32 {
        dot(&self.gain(facing), facing).max(1e-4)
    }

    /// The covariance of each coefficient with the quantity in `spot`.
    #[inline]
    fn gain(&self, facing: &Features) -> Features {
        let mut gain = [0.0; FEATURES];
        for (row, feature) in self.covariance.iter().zip(facing) {
            for (gain, entry) in gain.iter_mut().zip(row) {
                *gain += entry * feature;
            }
        }
        gain
    }

    /// Takes in an observation in `spot`, whose probability is `likelihood` of the quantity.
    pub fn update(
        &mut self,
        facing: &Features,
        learning: Learning,
        likelihood: impl Fn(f32) -> f32,
    ) {
        // Gauss-Hermite nodes and weights for the standard normal.
        const NODES: [(f32, f32); 7] = [
            (-3.750_44, 0.000_548_269),
            (-2.366_759, 0.030_757_12),
            (-1.154_405, 0.240_123_2),
            (0.0, 0.457_142_9),
            (1.154_405, 0.240_123_2),
            (2.366_759, 0.030_757_12),
            (3.750_44, 0.000_548_269),
        ];
        let (mean, variance, gain) = (self.mean(facing), self.variance(facing), self.gain(facing));
        let deviation = variance.sqrt();
        let (mut evidence, mut first, mut second) = (0.0, 0.0, 0.0);
        for (node, weight) in NODES {
            let weight = weight * likelihood(mean + node * deviation).max(1e-9);
            evidence += weight;
            first += weight * node;
            second += weight * node * node;
        }
        let shift = first / evidence;
        // A surprise may widen the belief, but only so far; nor may one observation settle it.
        let shrink = 1.0 - (second / evidence - shift * shift).clamp(0.3, 1.1);
        for (i, &(prior_mean, prior_deviation)) in self.prior.iter().enumerate() {
            self.mean[i] += gain[i] * shift / deviation;
            self.trusted[i] = prior_mean + learning.trust * (self.mean[i] - prior_mean);
            let scale = gain[i] * shrink / variance;
            for (entry, other) in self.covariance[i].iter_mut().zip(&gain) {
                *entry = (*entry - scale * other) * (1.0 - learning.forgetting);
            }
            self.covariance[i][i] += learning.forgetting * prior_deviation.powi(2);
        }
    }
}
