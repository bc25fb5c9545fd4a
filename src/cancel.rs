//! Calling off work that is no longer wanted.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A signal that work should end as soon as it can, with what it has so far. Its clones share it.
#[derive(Debug, Clone)]
pub struct Cancel {
    flag: Option<Arc<AtomicBool>>,
    deadline: Option<Instant>,
}

impl Cancel {
    /// For work that is always waited for.
    pub const NEVER: Cancel = Cancel {
        flag: None,
        deadline: None,
    };

    /// A clone that also counts as cancelled once `limit` has passed, if there is one.
    #[must_use]
    pub fn within(&self, limit: Option<Duration>) -> Cancel {
        let deadline = limit.and_then(|limit| Instant::now().checked_add(limit));
        Cancel {
            flag: self.flag.clone(),
            deadline: deadline.into_iter().chain(self.deadline).min(),
        }
    }

    /// Asks the work to end.
    pub fn cancel(&self) {
        if let Some(flag) = &self.flag {
            flag.store(true, Ordering::SeqCst);
        }
    }

    /// Whether that has been asked, or the time is up.
    pub fn is_cancelled(&self) -> bool {
        (self.flag.as_ref()).is_some_and(|flag| flag.load(Ordering::SeqCst))
            || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// The same, as the library's observers of progress answer it.
    pub fn flow(&self) -> ControlFlow<()> {
        match self.is_cancelled() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}

impl Default for Cancel {
    fn default() -> Cancel {
        Arc::<AtomicBool>::default().into()
    }
}

/// For a flag that a signal handler sets.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Cancel {
        Cancel {
            flag: Some(flag),
            deadline: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_limit_holds_for_the_clone_alone_and_the_signal_for_both() {
        let cancel = Cancel::default();
        let expired = cancel.within(Some(Duration::ZERO));
        let patient = cancel.within(Some(Duration::MAX));
        assert!(expired.is_cancelled() && expired.within(None).is_cancelled());
        assert!(!cancel.is_cancelled() && !patient.is_cancelled());
        cancel.cancel();
        assert!(patient.is_cancelled());
    }
}
