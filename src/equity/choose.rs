//! Picks the kernel that will meet a budget soonest, and sees it through.
//!
//! Kernels foretell their own cost, in nanoseconds of one AVX-512 thread. The choice rests on that
//! and never on a clock or on the number of threads, so that a seed fixes the result.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::exact::{Classes, HeadsUp};
use super::job::{Job, Sum};
use super::sample::{Deals, Field};
use super::spot::Spot;
use super::survey::{Sides, Survey};
use super::{Budget, EquityError, Method, Progress, Report};

pub(super) type Observer<'a> = &'a mut dyn FnMut(&Progress) -> ControlFlow<()>;

/// With no limit given: the cost up to which we enumerate, and otherwise how we sample.
const QUICK: f64 = 3e8;
const DEFAULT_PRECISION: f64 = 0.01;
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(1);

/// The time between calls of the observer.
const TICK: Duration = Duration::from_millis(25);

pub(super) fn run(
    spot: &Spot,
    budget: &Budget,
    observer: Option<Observer>,
) -> Result<Report, EquityError> {
    let start = Instant::now();
    let mut budget = *budget;
    if budget.exact {
        (budget.trials, budget.precision) = (None, None);
    }
    if budget.trials == Some(0) {
        return Err(EquityError::NoTrials);
    }
    if let Some(points) = budget
        .precision
        .filter(|points| points.is_nan() || *points <= 0.0)
    {
        return Err(EquityError::Precision(points));
    }
    let seed = budget.seed.unwrap_or_else(|| fastrand::u64(..));
    let unlimited =
        budget.trials.is_none() && budget.precision.is_none() && budget.time_limit.is_none();

    // Work that is no use until it is complete must fit well within the time limit.
    let in_time = |budget: &Budget| match budget.time_limit {
        Some(limit) => limit.as_secs_f64() * 1e9 / (3.0 * spot.simd.slowdown()),
        None => f64::INFINITY,
    };
    let by_deals = |budget: &Budget| Deals::cost(spot, budget.trials, budget.precision);
    let by_field = |budget: &Budget| {
        Field::cost(spot, budget.trials, budget.precision)
            .filter(|_| Survey::cost(spot) <= in_time(budget))
    };

    let allowance = if budget.exact {
        Some(f64::INFINITY)
    } else if unlimited {
        Some(QUICK)
    } else if budget.trials.is_none() {
        // An exact answer is worth a little more time than an estimate.
        let sampling = by_deals(&budget).min(by_field(&budget).unwrap_or(f64::INFINITY));
        Some(in_time(&budget).min(1.5 * sampling))
    } else {
        None
    };
    let mut run = Run {
        spot,
        budget,
        seed,
        start,
        observer,
    };
    if let Some(allowance) = allowance {
        if let Some(sides) =
            Sides::new(spot).filter(|_| spot.players == 2 && Survey::cost(spot) <= allowance)
        {
            return run.finish(&Survey::new(spot, sides), Method::Exact);
        }
        let sweep = HeadsUp::cost(spot).filter(|&cost| cost <= allowance);
        if let Some(classes) = Classes::within(spot, sweep.unwrap_or(allowance)) {
            return run.finish(&classes, Method::Exact);
        }
        if sweep.is_some() {
            return run.finish(&HeadsUp::new(spot), Method::Exact);
        }
    }

    if unlimited {
        run.budget = budget
            .precision(DEFAULT_PRECISION)
            .time_limit(DEFAULT_TIME_LIMIT);
    }
    if by_field(&run.budget).is_some_and(|cost| cost <= by_deals(&run.budget))
        && let Some(field) = Field::new(spot, seed, budget.trials)
    {
        return run.finish(&field, Method::MonteCarlo);
    }
    run.finish(&Deals::new(spot, seed, budget.trials), Method::MonteCarlo)
}

struct Run<'a, 'o> {
    spot: &'a Spot,
    budget: Budget,
    seed: u64,
    start: Instant,
    observer: Option<Observer<'o>>,
}

impl Run<'_, '_> {
    fn finish<J: Job>(mut self, job: &J, method: Method) -> Result<Report, EquityError> {
        // Part of an enumeration says nothing honest about the whole, so while a job has no outcome
        // we sample a little on the side.
        let side_job = std::cell::OnceCell::new();
        let mut side = None;
        let mut estimate = || {
            let deals = side_job.get_or_init(|| Deals::new(self.spot, self.seed, None));
            let side = side.get_or_insert_with(|| Sum::new(deals, None));
            side.step();
            side.outcome()
        };

        let mut sum = Sum::new(job, self.budget.precision);
        let watched = self.observer.is_some() || self.budget.time_limit.is_some();
        let mut next_tick = TICK;
        sum.run(self.budget.threads, |sum| {
            let elapsed = if watched {
                self.start.elapsed()
            } else {
                Duration::ZERO
            };
            let by_time = self
                .budget
                .time_limit
                .map_or(0.0, |limit| elapsed.div_duration_f64(limit));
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
                    method,
                }),
                _ => ControlFlow::Continue(()),
            }
        });
        let outcome = sum.outcome().or_else(|| (0..8).find_map(|_| estimate()));
        Ok(outcome
            .ok_or(EquityError::NoEstimate)?
            .after(self.start.elapsed()))
    }
}
