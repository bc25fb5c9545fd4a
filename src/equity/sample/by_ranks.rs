//! Several ranges before the flop: their chances by [`Ranks`] alone, and then what [`Flushes`] change.
//!
//! Ranks make most of the variance, and are cheap to play through since they have few line-ups. Flushes
//! need real cards, but seldom matter. The work goes in rounds, each a sweep over the ranks and then
//! more flushes than the precision should need, so a second round is rare.

use std::ops::AddAssign;

use super::flushes::Flushes;
use super::moments::Moments;
use super::ranks::Ranks;
use super::seeds::unit_rng;
use crate::equity::Method;
use crate::equity::job::Job;
use crate::equity::problem::Problem;
use crate::equity::report::Outcome;
use crate::simd::LANES;

/// The share of the variance that is left to the ranks, which makes the two parts' costs least.
const RANKS_SHARE: f64 = 0.55;
/// A round has this many times the flushes that the precision should need.
const SPARE: f64 = 4.0;

/// The method, as far as is needed to tell its cost.
pub(crate) struct Plan<'a> {
    problem: &'a Problem,
    ranks: Ranks<'a>,
    flush_units: f64,
    pub cost: f64,
}

pub(crate) struct ByRanks<'a> {
    problem: &'a Problem,
    seed: u64,
    ranks: Ranks<'a>,
    flushes: Flushes<'a>,
    /// The units of a round.
    round: u128,
}

impl<'a> ByRanks<'a> {
    /// The least that any such run costs.
    pub const LEAST_COST: f64 = 1e6;

    /// The way to an error of `points`; `None` after the flop, if all players hold the same range, or if
    /// most cards are dead.
    pub fn plan(problem: &'a Problem, points: f64) -> Option<Plan<'a>> {
        let applies = problem.board.is_empty() && problem.groups.len() > 1;
        (applies && Flushes::has_room(problem)).then(|| {
            let variance = (points / 100.0).powi(2);
            let ranks = Ranks::plan(problem, RANKS_SHARE * variance);
            let (unit_cost, flush_units) = Flushes::cost(problem, (1.0 - RANKS_SHARE) * variance);
            Plan {
                cost: ByRanks::LEAST_COST + ranks.cost + unit_cost * flush_units,
                problem,
                ranks,
                flush_units,
            }
        })
    }
}

impl<'a> Plan<'a> {
    /// The cost of what must be done before there is any result.
    pub fn first_cost(&self) -> f64 {
        self.ranks.cost
    }

    pub fn start(self, seed: u64) -> ByRanks<'a> {
        let (flushes, rng) = (Flushes::new(self.problem), &mut unit_rng(seed, u64::MAX));
        let total = flushes.dealer.total_weight(self.problem, rng);
        let ranks = self.ranks.prepared(total, rng);
        ByRanks {
            round: ranks
                .units()
                .saturating_add((SPARE * self.flush_units) as u128 + 1),
            problem: self.problem,
            seed,
            ranks,
            flushes,
        }
    }
}

#[derive(Default)]
pub(crate) struct Parts {
    /// Of the sweeps that are complete, and of the one under way.
    swept: Moments,
    sweeping: Moments,
    ends_sweep: bool,
    flushes: Moments,
    trials: u64,
}

impl AddAssign for Parts {
    fn add_assign(&mut self, unit: Parts) {
        self.sweeping += unit.sweeping;
        if unit.ends_sweep {
            self.swept += std::mem::take(&mut self.sweeping);
        }
        self.flushes += unit.flushes;
        self.trials += unit.trials;
    }
}

impl Job for ByRanks<'_> {
    type Tally = Parts;
    const METHOD: Method = Method::MonteCarlo;

    fn units(&self) -> u128 {
        u64::MAX.into()
    }

    fn work(&self, unit: u64) -> Parts {
        let (in_round, rng) = (u128::from(unit) % self.round, unit_rng(self.seed, unit));
        let mut parts = Parts::default();
        if in_round < self.ranks.units() {
            let (moments, blocks) = self.ranks.work(in_round, rng);
            (parts.sweeping, parts.trials) = (moments, blocks * LANES as u64);
            parts.ends_sweep = in_round + 1 == self.ranks.units();
        } else {
            (parts.flushes, parts.trials) = self.flushes.work(rng);
        }
        parts
    }

    fn outcome(&self, parts: &Parts, _done: u64) -> Option<Outcome> {
        if parts.swept.mass <= 0.0 || parts.flushes.mass <= 0.0 {
            return None;
        }
        let mut outcome = Outcome::new(Method::MonteCarlo, parts.trials, self.problem.players);
        outcome.grain = 1.0 / parts.trials as f64;
        let figures = |pool: usize| {
            let [plain, change] = [&parts.swept, &parts.flushes].map(|part| part.chances(pool));
            let chances = [0, 1, 2].map(|at| (plain.0[at] + change.0[at]).max(0.0));
            (chances, plain.1 + change.1)
        };
        // Noise can take a hopeless hand below 0, and the others must then give that back.
        let pools = 0..self.problem.groups.len();
        let total: f64 = pools.map(|pool| figures(pool).0[0]).sum();
        for (pool, group) in self.problem.groups.iter().enumerate() {
            let (chances, variance) = figures(pool);
            let error = (variance + outcome.grain.powi(2)).sqrt();
            outcome.share(&group.players, chances.map(|it| it / total), error);
        }
        Some(outcome)
    }
}
