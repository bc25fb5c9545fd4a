//! Working through a file of spots, each of which is printed as soon as it is known.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::support::{self, Status};
use crate::cancel::Cancel;

/// A bad spot is reported, and the others go on. Ctrl-C ends a wait for input at once.
pub struct Batch {
    waiting: Arc<AtomicBool>,
    pub interrupted: Cancel,
    /// The spots so far, and those of them that were bad.
    pub count: u64,
    bad: u64,
}

impl Batch {
    pub fn start() -> io::Result<Batch> {
        Ok(Batch {
            waiting: support::end_while_waiting()?,
            interrupted: support::catch_interrupts()?,
            count: 0,
            bad: 0,
        })
    }

    /// Prints the line that `work` makes of the next spot and its number, or its error with its `place`.
    pub fn spot(
        &mut self,
        place: impl Display,
        work: impl FnOnce(u64, &mut Vec<u8>) -> anyhow::Result<()>,
    ) -> io::Result<()> {
        self.waiting.store(false, Ordering::SeqCst);
        self.count += 1;
        let mut line = Vec::new();
        if let Err(error) = work(self.count, &mut line) {
            self.bad += 1;
            support::report(format_args!("{place}: {error:#}"));
        }
        io::stdout().write_all(&line)?;
        self.waiting.store(true, Ordering::SeqCst);
        Ok(())
    }

    pub fn finish(self) -> Status {
        if let (bad @ 1.., all) = (self.bad, self.count) {
            support::note(format_args!(
                "{bad} of {all} spots had the errors above; the others are done"
            ));
        }
        Status::of_errors(self.bad)
    }
}
