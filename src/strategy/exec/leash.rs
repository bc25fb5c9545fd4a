//! Ends a program that another thread is still waiting for.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

/// The longest that a stop is held up.
const PATIENCE: Duration = Duration::from_millis(400);

/// When dropped, it sets its flag and waits for every player that holds the flag to be gone.
#[derive(Debug, Default)]
pub struct Leash(Arc<AtomicBool>);

impl Leash {
    /// For [`StrategySpec::stopping_on`](crate::strategy::StrategySpec::stopping_on).
    pub fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.0)
    }
}

impl Drop for Leash {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
        let pulled = Instant::now();
        while Arc::strong_count(&self.0) > 1 && pulled.elapsed() < PATIENCE {
            thread::sleep(Duration::from_millis(5));
        }
    }
}
