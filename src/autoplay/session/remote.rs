//! Stops, pauses and steps a running session from another thread or a signal handler.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::cancel::Cancel;

/// A remote control for a session. Clones share it.
#[derive(Debug, Clone, Default)]
pub struct Remote {
    stopped: Cancel,
    paused: Arc<AtomicBool>,
    stepping: Arc<AtomicBool>,
}

impl Remote {
    /// A remote that also stops on `cancel`.
    pub fn stopping_on(cancel: Cancel) -> Remote {
        Remote {
            stopped: cancel,
            ..Remote::default()
        }
    }

    /// Ends the session within a second.
    pub fn stop(&self) {
        self.stopped.cancel();
    }

    /// Keeps the bot looking, but not acting.
    pub fn pause(&self) {
        self.paused.store(true, Relaxed);
        self.stepping.store(false, Relaxed);
    }

    pub fn resume(&self) {
        self.paused.store(false, Relaxed);
    }

    /// Lets it take one action, and then pauses it.
    pub fn step(&self) {
        self.stepping.store(true, Relaxed);
        self.paused.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.is_cancelled()
    }

    /// Whether it is paused, with no step under way.
    pub fn is_paused(&self) -> bool {
        self.paused.load(Relaxed) && !self.stepping.load(Relaxed)
    }

    pub(super) fn acted(&self) {
        self.stepping.store(false, Relaxed);
    }
}
