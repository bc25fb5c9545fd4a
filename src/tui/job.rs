//! Work off the drawing thread, cancelled as soon as nobody wants its result.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use super::screen::Reply;
use crate::cancel::Cancel;

/// A thread that sends updates of type `T`. Dropping or replacing the job cancels it.
pub struct Job<T> {
    updates: Option<Receiver<T>>,
    cancel: Cancel,
}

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

    pub fn take_all(&mut self) -> Vec<T> {
        std::iter::from_fn(|| self.take()).collect()
    }

    /// Waits for the work to end, for at most `limit`, and drops what it still sends.
    pub fn wait(&mut self, limit: Duration) {
        let deadline = Instant::now() + limit;
        let left = || deadline.saturating_duration_since(Instant::now());
        if let Some(updates) = self.updates.take() {
            while updates.recv_timeout(left()).is_ok() {}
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

    /// The same signal, to pass on to the work.
    pub fn cancel(&self) -> Cancel {
        self.cancel.clone()
    }
}

/// What a worker has the drawing thread do to some state `S`.
pub type Change<S> = Box<dyn FnOnce(&mut S) -> Reply + Send>;
/// A job whose updates are changes, which [`apply`] makes.
pub type Task<S> = Job<Change<S>>;

impl<S: 'static> Task<S> {
    /// Starts `work`. If that fails, the screen closes with its error.
    pub fn run(
        work: impl FnOnce(&Worker<Change<S>>) -> anyhow::Result<()> + Send + 'static,
    ) -> Self {
        Job::start(|worker| {
            if let Err(error) = work(worker) {
                worker.change(move |_| Reply::fail(error));
            }
        })
    }
}

impl<S> Worker<Change<S>> {
    pub fn change<R: Into<Reply>>(&self, change: impl FnOnce(&mut S) -> R + Send + 'static) {
        self.send(Box::new(|state| change(state).into()));
    }
}

/// Makes `changes` to `state`, until one has something to ask.
pub fn apply<S>(changes: Vec<Change<S>>, state: &mut S) -> Reply {
    let quiet = (!changes.is_empty()).then_some(Reply::Redraw).into();
    let mut replies = changes.into_iter().map(|change| change(state));
    (replies.find(|reply| !matches!(reply, Reply::Stay))).unwrap_or(quiet)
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
