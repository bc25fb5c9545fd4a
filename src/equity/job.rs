//! Work in numbered units, and the threads that do it.
//!
//! A unit's tally depends on its number alone, and tallies are added in order. So neither the
//! result nor the point at which it is precise enough depends on how many threads there are.

use std::collections::BTreeMap;
use std::ops::{AddAssign, ControlFlow};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{OnceLock, mpsc};
use std::time::{Duration, Instant};

use super::report::{Method, Outcome};

/// A way to answer a query. A unit should take a millisecond at most, to keep to time limits.
pub(super) trait Job: Sync {
    type Tally: Default + AddAssign + Send;
    const METHOD: Method;

    /// How many units there are; sampling without a trial count has more than can be done.
    fn units(&self) -> u128;
    fn work(&self, unit: u64) -> Self::Tally;
    /// What the sum of the first `done` units says, if it says anything yet.
    fn outcome(&self, tally: &Self::Tally, done: u64) -> Option<Outcome>;
}

/// The sum of a job's first units.
pub(super) struct Sum<'a, J: Job> {
    job: &'a J,
    tally: J::Tally,
    done: u64,
    /// The first player's standard error at which no more units are wanted.
    precision: Option<f64>,
    finished: bool,
}

impl<'a, J: Job> Sum<'a, J> {
    pub fn new(job: &'a J, precision: Option<f64>) -> Self {
        Sum {
            job,
            tally: J::Tally::default(),
            done: 0,
            precision,
            finished: false,
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.job.outcome(&self.tally, self.done)
    }

    /// How far the sum is on its way to the last unit or to the precision.
    pub fn fraction(&self) -> f64 {
        let by_error = |target: f64| Some((target / self.outcome()?.error()).powi(2));
        (self.done as f64 / self.job.units() as f64)
            .max(self.precision.and_then(by_error).unwrap_or(0.0))
    }

    /// Does the next unit on this thread.
    pub fn step(&mut self) {
        self.add(self.job.work(self.done));
    }

    fn add(&mut self, tally: J::Tally) {
        if self.finished {
            return;
        }
        self.tally += tally;
        self.done += 1;
        let precise = |target| self.outcome().is_some_and(|it| it.error() <= target);
        let is_last = u128::from(self.done) == self.job.units();
        self.finished = is_last || self.precision.is_some_and(precise);
    }

    /// Works until the sum is finished, or `watch` breaks. It is called on this thread between units.
    pub fn run(&mut self, threads: usize, mut watch: impl FnMut(&Self) -> ControlFlow<()>) {
        /// Starting threads would only slow down a run that is shorter than this.
        const ALONE: Duration = Duration::from_micros(500);

        let start = Instant::now();
        let mut may_share = threads != 1;
        loop {
            self.step();
            if self.finished || watch(self).is_break() {
                return;
            }
            if may_share && start.elapsed() > ALONE {
                match pool(threads) {
                    Some(pool) => return self.run_on(&pool, watch),
                    None => may_share = false,
                }
            }
        }
    }

    fn run_on(
        &mut self,
        pool: &rayon::ThreadPool,
        mut watch: impl FnMut(&Self) -> ControlFlow<()>,
    ) {
        /// Stops the other threads even if the caller's observer panics.
        struct StopOnDrop<'a>(&'a AtomicBool);
        impl Drop for StopOnDrop<'_> {
            fn drop(&mut self) {
                self.0.store(true, Relaxed);
            }
        }

        let (job, next, stop) = (self.job, AtomicU64::new(self.done), AtomicBool::new(false));
        let take = || {
            let unit = (!stop.load(Relaxed)).then(|| next.fetch_add(1, Relaxed))?;
            (u128::from(unit) < job.units()).then(|| (unit, job.work(unit)))
        };
        let (sender, receiver) = mpsc::channel();
        let mut early = BTreeMap::new();
        let mut gather = |sum: &mut Self, own: Option<(u64, J::Tally)>| {
            early.extend(own.into_iter().chain(receiver.try_iter()));
            while let Some(tally) = early.remove(&sum.done) {
                sum.add(tally);
            }
        };
        pool.in_place_scope(|scope| {
            let _stop = StopOnDrop(&stop);
            scope.spawn_broadcast(
                |_, _| while take().is_some_and(|unit| sender.send(unit).is_ok()) {},
            );
            while let Some(unit) = take() {
                gather(self, Some(unit));
                if self.finished || watch(self).is_break() {
                    break;
                }
            }
        });
        gather(self, None);
    }
}

/// Threads to work beside the caller's. Each run has its own, because on a shared pool it could not
/// end until other runs had made room for its tasks.
fn pool(threads: usize) -> Option<rayon::ThreadPool> {
    static CORES: OnceLock<usize> = OnceLock::new();
    let cores = *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from));
    let helpers = match threads {
        0 => cores - 1,
        _ => threads.min(4 * cores) - 1,
    };
    let builder = rayon::ThreadPoolBuilder::new().num_threads(helpers);
    (helpers > 0).then(|| builder.build().ok())?
}
