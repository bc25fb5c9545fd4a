//! The factors of each iteration, and when to measure how far there is to go.
//!
//! The update is discounted CFR (Brown and Sandholm, "Solving imperfect-information games via
//! discounted regret minimization", 2019), with the players taking turns. The constants come from a
//! coordinate search for the least exploitability after 56 iterations, on seven rivers, turns and flops.

use crate::simd::floats::Half;

/// After `t` iterations a regret above zero keeps `x / (x + 1)` of itself, where `x` is `t` to this power.
const ALPHA: f64 = 1.45;
/// What a regret below zero keeps.
const NEGATIVE_KEPT: f32 = 0.5;
/// Iteration `t` counts in the average by `t` to this power, or after a head start to one less.
const GAMMA: i32 = 4;
/// The exploitability usually falls as fast as this power of the iterations, and seldom faster than the next.
const PACE: f64 = 1.8;
const FASTEST_PACE: f64 = 2.6;

/// The weight in the average of a hand that always comes and always takes the action.
const FULL_WEIGHT: f64 = 32768.0;
/// The first iteration after which the exploitability is measured.
pub(super) const FIRST_MEASUREMENT: u32 = 12;

/// The factors of one iteration.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Rates {
    /// What is kept of a regret above zero, and of one below.
    pub positive: f32,
    pub negative: f32,
    /// What is kept of the average, and what the current strategy adds to it.
    pub average_kept: f32,
    pub average_added: f32,
    pub dither: u32,
}

impl Rates {
    /// What is kept of `regret`. It never becomes subnormal, which some CPUs are slow at.
    #[inline(always)]
    pub fn discounted(self, regret: f32) -> f32 {
        let (above, below) = (regret * self.positive, regret * self.negative);
        (if regret > 0.0 { above } else { below }) + 1e-30
    }
}

/// Counts iterations, and what the average strategy has gathered.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Schedule {
    pub iterations: u32,
    gathered: f64,
    /// How many iterations the regrets that it began with count for.
    head_start: u32,
}

impl Schedule {
    /// For regrets that already play good strategies.
    pub fn with_head_start(head_start: u32) -> Schedule {
        Schedule {
            head_start,
            ..Schedule::default()
        }
    }

    /// The factors of the next iteration.
    pub fn advance(&mut self) -> Rates {
        let power = f64::from(self.iterations + self.head_start).powf(ALPHA);
        let positive = (power / (power + 1.0)) as f32;
        self.iterations += 1;
        let weight = self.weight();
        self.gathered += weight;
        let share = weight / self.gathered;
        Rates {
            positive,
            negative: NEGATIVE_KEPT.min(positive),
            average_kept: (1.0 - share) as f32,
            average_added: (share * FULL_WEIGHT) as f32,
            // Multiples of the golden ratio spread evenly, over any run of iterations.
            dither: self.iterations.wrapping_mul(0x9e37_79b9) >> (32 - Half::LOST_BITS),
        }
    }

    /// What the last iteration counts for in the average.
    pub fn weight(&self) -> f64 {
        f64::from(self.iterations).powi(GAMMA - i32::from(self.head_start > 0))
    }

    /// About how many iterations in all would bring the exploitability down by `factor`.
    pub fn expected(&self, factor: f64) -> f64 {
        f64::from(self.iterations) * factor.powf(1.0 / PACE)
    }

    /// After which iteration to measure again, when the exploitability is `factor` times the goal.
    /// A measurement costs half an iteration, so few are made until the goal is near.
    pub fn next_measurement(&self, factor: f64) -> u32 {
        let done = f64::from(self.iterations);
        let pace = if self.head_start > 0 {
            PACE
        } else {
            FASTEST_PACE
        };
        let next = done * factor.powf(1.0 / pace);
        (next.clamp(1.03 * done, 2.5 * done) as u32)
            .max(self.iterations + 2)
            .max(FIRST_MEASUREMENT)
    }
}
