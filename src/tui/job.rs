//! Work off the drawing thread, cancelled as soon as nobody wants its result.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use crate::cancel::Cancel;

/// A thread that sends updates of type `T`. Dropping or replacing the job cancels it.
pub struct Job<T> {
    updates: Option<Receiver<T>>,
    cancel: Cancel,
}

/// The working end of a [`Job`].
pub struct Worker<T> {
    updates: Sender<T>,
    cancel: Cancel,
}

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self {
            updates: None,
            cancel: Cancel::NEVER,
        }
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&Worker<T>) + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let cancel = Cancel::default();
        let worker = Worker {
            updates: sender,
            cancel: cancel.clone(),
        };
        thread::spawn(move || work(&worker));
        Self {
            updates: Some(receiver),
            cancel,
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
        self.cancel.cancel();
    }
}

impl<T> Worker<T> {
    pub fn send(&self, update: T) {
        // Failure means that the job was dropped, which `is_cancelled` will tell.
        let _ = self.updates.send(update);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// The same signal, for work that takes its own.
    pub fn cancel(&self) -> Cancel {
        self.cancel.clone()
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
