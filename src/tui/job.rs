//! Work off the drawing thread, cancelled as soon as nobody wants its result.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use crate::strategy::Cancel;

/// A thread that sends updates of type `T`. Dropping or replacing the job cancels it.
pub struct Job<T> {
    updates: Option<Receiver<T>>,
    cancelled: Arc<AtomicBool>,
}

/// The working end of a [`Job`].
pub struct Worker<T> {
    updates: Sender<T>,
    cancelled: Arc<AtomicBool>,
}

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self {
            updates: None,
            cancelled: Arc::default(),
        }
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&Worker<T>) + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let cancelled = Arc::<AtomicBool>::default();
        let worker = Worker {
            updates: sender,
            cancelled: Arc::clone(&cancelled),
        };
        thread::spawn(move || work(&worker));
        Self {
            updates: Some(receiver),
            cancelled,
        }
    }

    /// The oldest update not yet taken.
    pub fn take(&mut self) -> Option<T> {
        let update = self.updates.as_ref()?.try_recv();
        if let Err(TryRecvError::Disconnected) = update {
            self.updates = None;
        }
        update.ok()
    }

    /// Waits for the work to end, for at most `patience`, and drops what it still sends.
    pub fn wait(&mut self, patience: Duration) {
        let deadline = Instant::now() + patience;
        if let Some(updates) = self.updates.take() {
            while updates
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
                .is_ok()
            {}
        }
    }

    /// Whether more updates may come.
    pub fn is_running(&self) -> bool {
        self.updates.is_some()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

impl<T> Worker<T> {
    pub fn send(&self, update: T) {
        // Failure means that the job was dropped, which `is_cancelled` will tell.
        let _ = self.updates.send(update);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// The same signal, for work that takes its own.
    pub fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.cancelled)
    }

    pub fn cancel(&self) -> Cancel {
        self.flag().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dropping_a_job_stops_its_work() {
        let (stopped, told) = mpsc::channel();
        drop(Job::<()>::start(move |worker| {
            while !worker.is_cancelled() {
                thread::yield_now();
            }
            stopped.send(()).unwrap();
        }));
        assert!(told.recv_timeout(Duration::from_secs(60)).is_ok());
    }
}
