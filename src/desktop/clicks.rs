//! The user's own presses of the mouse's buttons, which calibration learns from. Keys are never watched.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::{Desktop, DesktopError, LiveDesktop, Point};

/// The pointer's place is asked for within this time of a press.
const POLL: Duration = Duration::from_millis(2);

/// A button that has gone down, or come up.
#[derive(Debug, Clone, Copy)]
pub struct MouseButton {
    pub when: Instant,
    pub is_down: bool,
    pub at: Point,
}

type Seen = Result<MouseButton, DesktopError>;

/// Watches the user's desktop from another thread, until it is dropped.
pub struct ClickWatch {
    seen: Receiver<Seen>,
    _wanted: Arc<()>,
}

fn watch(wanted: &Weak<()>, seen: &Sender<Seen>) -> Result<(), DesktopError> {
    let mut desktop = LiveDesktop::open()?;
    // The first question opens the pointer, which is slow.
    desktop.pointer()?;
    while wanted.strong_count() > 0 {
        for is_down in desktop.button_changes()? {
            let (when, at) = (Instant::now(), desktop.pointer()?);
            let _ = seen.send(Ok(MouseButton { when, is_down, at }));
        }
        thread::sleep(POLL);
    }
    Ok(())
}

impl ClickWatch {
    pub fn start() -> ClickWatch {
        let ((sender, seen), wanted) = (mpsc::channel(), Arc::new(()));
        let is_wanted = Arc::downgrade(&wanted);
        thread::spawn(move || watch(&is_wanted, &sender).map_err(|why| sender.send(Err(why))));
        ClickWatch {
            seen,
            _wanted: wanted,
        }
    }

    /// What has happened since the last call.
    pub fn take(&self) -> Result<Vec<MouseButton>, DesktopError> {
        self.seen.try_iter().collect()
    }
}
