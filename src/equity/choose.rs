//! Picks the kernel that will meet a budget soonest, and sees it through.
//!
//! Kernels foretell their own cost, in nanoseconds of one AVX-512 thread. The choice rests on that
//! and never on a clock or on the number of threads, so that a seed fixes the result.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::exact::{Classes, HeadsUp};
use super::job::{Job, Sum};
use super::problem::Problem;
use super::sample::{ByRanks, Deals, VsRandom};
use super::survey::{Sides, Survey};
use super::{Budget, EquityError, Progress, Query, Report};
use crate::simd::Simd;

type Observer<'a> = &'a mut dyn FnMut(&Progress) -> ControlFlow<()>;

/// With no limit given: the cost up to which we enumerate, and otherwise how we sample.
const QUICK: f64 = 3e8;
const DEFAULT_PRECISION: f64 = 0.01;
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(1);

/// The time between calls of the observer.
const TICK: Duration = Duration::from_millis(25);

impl Query {
    /// Works out each player's chances.
    ///
    /// # Errors
    /// If no deal fits the query, or the budget makes no sense.
    pub fn run(&self, budget: &Budget) -> Result<Report, EquityError> {
        run(self, budget, None)
    }

    /// Like [`Query::run`], but calls `observer` on this thread about 40 times a second. If it
    /// breaks, the run ends at once with the estimate so far. A quick run may never call it.
    ///
    /// ```
    /// use railbird::cards::Range;
    /// use railbird::equity::{Budget, Method, Query};
    /// use std::ops::ControlFlow;
    ///
    /// let query = Query::new(vec![Range::random(); 6]);
    /// let report = query.run_with(&Budget::exact(), |progress| {
    ///     eprintln!("{:.0}% done", 100.0 * progress.fraction);
    ///     ControlFlow::Break(())
    /// })?;
    /// assert_eq!(report.method, Method::MonteCarlo);
    /// assert!(report.players[0].std_error > 0.0);
    /// # Ok::<(), railbird::equity::EquityError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Query::run`].
    pub fn run_with(
        &self,
        budget: &Budget,
        mut observer: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Report, EquityError> {
        run(self, budget, Some(&mut observer))
    }
}

/// The ways to answer a query, each of which suits some spots.
#[derive(Debug, Clone, Copy)]
#[allow(missing_docs)]
pub enum Algorithm {
    Classes,
    Sweep,
    Survey,
    Deals,
    VsRandom,
    ByRanks,
}

/// Answers by one `algorithm`, so that each can be checked; `None` if it does not suit the spot.
pub fn run_by(
    algorithm: Algorithm,
    simd: Simd,
    query: &Query,
    budget: Budget,
) -> Result<Option<Report>, EquityError> {
    let (problem, seed) = (&Problem::new(query, simd)?, budget.seed.unwrap_or(0));
    let run = Run {
        problem,
        budget,
        seed,
        start: Instant::now(),
        observer: None,
    };
    let points = budget.precision.unwrap_or(DEFAULT_PRECISION);
    let report = match algorithm {
        Algorithm::Classes => Classes::within(problem, f64::INFINITY).map(|it| run.finish(&it)),
        Algorithm::Sweep => (problem.players == 2).then(|| run.finish(&HeadsUp::new(problem))),
        Algorithm::Survey => Sides::new(problem).map(|it| run.finish(&Survey::new(problem, it))),
        Algorithm::Deals => Some(run.finish(&Deals::new(problem, seed, budget.trials))),
        Algorithm::VsRandom => {
            VsRandom::new(problem, seed, budget.trials).map(|it| run.finish(&it))
        }
        Algorithm::ByRanks => ByRanks::plan(problem, points).map(|it| run.finish(&it.start(seed))),
    };
    report.transpose()
}

fn run(query: &Query, budget: &Budget, observer: Option<Observer>) -> Result<Report, EquityError> {
    let problem = &Problem::new(query, Simd::chosen())?;
    let start = Instant::now();
    let mut budget = *budget;
    if budget.exact {
        (budget.trials, budget.precision) = (None, None);
    }
    if budget.trials == Some(0) {
        return Err(EquityError::NoTrials);
    }
    if let Some(points) = budget.precision.filter(|it| it.is_nan() || *it <= 0.0) {
        return Err(EquityError::Precision(points));
    }
    let seed = budget.seed.unwrap_or_else(|| fastrand::u64(..));
    let unlimited =
        budget.trials.is_none() && budget.precision.is_none() && budget.time_limit.is_none();

    // Work that is no use until it is complete must fit well within the time limit.
    let in_time = |budget: &Budget| match budget.time_limit {
        Some(limit) => limit.as_secs_f64() * 1e9 / (3.0 * problem.simd.slowdown()),
        None => f64::INFINITY,
    };
    let by_deals = |budget: &Budget| Deals::cost(problem, budget.trials, budget.precision);
    let by_vs_random = |budget: &Budget| {
        VsRandom::cost(problem, budget.trials, budget.precision)
            .filter(|_| Survey::cost(problem) <= in_time(budget))
    };

    let by_ranks = |budget: &Budget| {
        let is_worth_a_plan = budget.trials.is_none() && by_deals(budget) > ByRanks::LEAST_COST;
        let points = budget.precision.unwrap_or(DEFAULT_PRECISION);
        let plan = is_worth_a_plan.then(|| ByRanks::plan(problem, points))??;
        let plain = Deals::cost(problem, None, Some(points));
        let is_quickest = plan.cost < plain && by_vs_random(budget).is_none();
        (is_quickest && plan.first_cost() <= in_time(budget)).then_some(plan)
    };

    let allowance = if budget.exact {
        Some(f64::INFINITY)
    } else if unlimited {
        Some(QUICK)
    } else if budget.trials.is_none() {
        // An exact answer is worth a little more time than an estimate.
        let sampling = by_deals(&budget).min(by_vs_random(&budget).unwrap_or(f64::INFINITY));
        let plan = budget.precision.and_then(|_| by_ranks(&budget));
        Some(in_time(&budget).min(1.5 * plan.map_or(sampling, |plan| plan.cost)))
    } else {
        None
    };
    let mut run = Run {
        problem,
        budget,
        seed,
        start,
        observer,
    };
    if let Some(allowance) = allowance {
        if let Some(sides) = Sides::new(problem)
            .filter(|_| problem.players == 2 && Survey::cost(problem) <= allowance)
        {
            return run.finish(&Survey::new(problem, sides));
        }
        let sweep = HeadsUp::cost(problem).filter(|&cost| cost <= allowance);
        if let Some(classes) = Classes::within(problem, sweep.unwrap_or(allowance)) {
            return run.finish(&classes);
        }
        if sweep.is_some() {
            return run.finish(&HeadsUp::new(problem));
        }
    }

    if unlimited {
        run.budget.precision = Some(DEFAULT_PRECISION);
        run.budget.time_limit = Some(DEFAULT_TIME_LIMIT);
    }
    if by_vs_random(&run.budget).is_some_and(|cost| cost <= by_deals(&run.budget))
        && let Some(sampler) = VsRandom::new(problem, seed, budget.trials)
    {
        return run.finish(&sampler);
    }
    if let Some(plan) = by_ranks(&run.budget) {
        return run.finish(&plan.start(seed));
    }
    run.finish(&Deals::new(problem, seed, budget.trials))
}

struct Run<'a, 'o> {
    problem: &'a Problem,
    budget: Budget,
    seed: u64,
    start: Instant,
    observer: Option<Observer<'o>>,
}

impl Run<'_, '_> {
    fn finish<J: Job>(mut self, job: &J) -> Result<Report, EquityError> {
        // Part of an enumeration says nothing honest about the whole, so while a job has no outcome
        // we sample a little on the side.
        let side_job = std::cell::OnceCell::new();
        let mut side = None;
        let mut estimate = || {
            let deals = side_job.get_or_init(|| Deals::new(self.problem, self.seed, None));
            let side = side.get_or_insert_with(|| Sum::new(deals, None));
            side.step();
            side.outcome()
        };

        let mut sum = Sum::new(job, self.budget.precision);
        let watched = self.observer.is_some() || self.budget.time_limit.is_some();
        let mut next_tick = TICK;
        sum.run(self.budget.threads, |sum| {
            let elapsed = match watched {
                true => self.start.elapsed(),
                false => Duration::ZERO,
            };
            let limit = self.budget.time_limit;
            let by_time = limit.map_or(0.0, |limit| elapsed.div_duration_f64(limit));
            if by_time >= 1.0 || by_time.is_nan() {
                return ControlFlow::Break(());
            }
            if elapsed < next_tick {
                return ControlFlow::Continue(());
            }
            next_tick = elapsed + TICK;
            match (sum.outcome().or_else(&mut estimate), &mut self.observer) {
                (Some(outcome), Some(observer)) => observer(&Progress {
                    estimate: outcome.after(elapsed),
                    fraction: sum.fraction().max(by_time).min(1.0),
                    method: J::METHOD,
                }),
                _ => ControlFlow::Continue(()),
            }
        });
        let outcome = sum.outcome().or_else(|| (0..8).find_map(|_| estimate()));
        let outcome = outcome.ok_or(EquityError::NoEstimate)?;
        Ok(outcome.after(self.start.elapsed()))
    }
}
