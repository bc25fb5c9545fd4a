//! A thread for slow work, so that it cannot delay a stop.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::task::Poll;
use std::thread;
use std::time::Duration;

type Job<T> = Box<dyn FnOnce() -> T + Send>;

/// Runs jobs in order, and unparks the thread that made it as each one ends. Dropping it does not
/// wait for a job.
pub struct Worker<T> {
    jobs: Sender<Job<T>>,
    results: Receiver<T>,
}

impl<T: Send + 'static> Worker<T> {
    pub fn new(name: &str) -> Worker<T> {
        let (jobs, inbox) = mpsc::channel::<Job<T>>();
        let (outbox, results) = mpsc::channel();
        let owner = thread::current();
        // A thread that cannot start drops its channel, which `poll` reports as a crash.
        let _ = thread::Builder::new().name(name.to_owned()).spawn(move || {
            for job in inbox {
                let _ = outbox.send(job());
                owner.unpark();
            }
        });
        Worker { jobs, results }
    }

    pub fn start(&self, job: impl FnOnce() -> T + Send + 'static) {
        let _ = self.jobs.send(Box::new(job));
    }

    /// Waits up to `limit` for the next result.
    pub fn wait(&self, limit: Duration) -> Option<T> {
        self.results.recv_timeout(limit).ok()
    }

    /// The next result, once there is one; `None` if the thread has crashed.
    pub fn poll(&self) -> Poll<Option<T>> {
        match self.results.try_recv() {
            Err(TryRecvError::Empty) => Poll::Pending,
            result => Poll::Ready(result.ok()),
        }
    }
}
