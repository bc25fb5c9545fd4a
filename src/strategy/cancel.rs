//! Calling off a decision from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A signal that a decision is no longer wanted. Its clones share it.
#[derive(Debug, Clone)]
pub struct Cancel(Option<Arc<AtomicBool>>);

impl Cancel {
    /// For a decision that is always waited for.
    pub const NEVER: Cancel = Cancel(None);

    /// Asks the strategy to return as soon as it can. What it then returns is legal, but may be poor.
    pub fn cancel(&self) {
        if let Some(flag) = &self.0 {
            flag.store(true, Ordering::Relaxed);
        }
    }

    /// Whether that has been asked.
    pub fn is_cancelled(&self) -> bool {
        (self.0.as_ref()).is_some_and(|flag| flag.load(Ordering::Relaxed))
    }
}

impl Default for Cancel {
    fn default() -> Cancel {
        Cancel(Some(Arc::default()))
    }
}

impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Cancel {
        Cancel(Some(flag))
    }
}
