//! What the bot asks of a desktop, real or simulated.

use std::time::Duration;

use image::RgbImage;

use super::geometry::{Point, Rect};
use super::keys::Key;
use super::window::{Window, WindowId};

/// How often a screen that gives no sign of change is looked at.
const POLL: Duration = Duration::from_millis(25);

/// A program that has not answered for this long is frozen.
#[cfg(not(target_os = "macos"))]
pub(super) const ANSWER_LIMIT: Duration = Duration::from_millis(300);

/// What became of keys that were meant for one window.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[must_use]
pub enum Delivery {
    Sent,
    /// Some or all were kept back, as they would have gone elsewhere.
    Withheld,
}

/// What only one railbird process on a display may hold at a time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Lock {
    /// The pointer and the keyboard.
    Input,
    Table(WindowId),
}

impl Lock {
    /// Its name, which every release must spell alike.
    pub(super) fn name(self) -> String {
        match self {
            Lock::Input => "railbird-input".to_owned(),
            Lock::Table(id) => format!("railbird-table-{}", id.0),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum DesktopError {
    /// This call failed; the next may work.
    #[error("{0}")]
    Passing(String),
    /// The display is not there, or no longer.
    #[error("{0}")]
    Fatal(String),
}

/// All that the bot can see and touch. Coordinates are the screen's captured pixels.
pub trait Desktop {
    /// The time since the desktop was opened.
    fn now(&self) -> Duration;

    fn sleep(&mut self, duration: Duration);

    /// Lets time pass until the screen is worth another look, and for no longer than `at_most`.
    fn idle(&mut self, at_most: Duration) {
        self.sleep(at_most.min(POLL));
    }

    fn screen(&self) -> Rect;

    /// The windows on show, topmost first.
    fn windows(&mut self) -> Result<Vec<Window>, DesktopError>;

    /// If some of the user's windows are never among [`Desktop::windows`], which and what to do about it.
    fn blind_spot(&self) -> Option<&'static str> {
        None
    }

    /// A window as it is now; `None` if it is closed or minimised.
    fn window(&mut self, id: WindowId) -> Result<Option<Window>, DesktopError> {
        Ok(self.windows()?.into_iter().find(|window| window.id == id))
    }

    /// The window that a click at `point` would reach.
    fn window_at(&mut self, point: Point) -> Result<Option<WindowId>, DesktopError> {
        let mut windows = self.windows()?.into_iter();
        Ok(windows.find(|it| it.area.contains(point)).map(|it| it.id))
    }

    /// Where the windows above a window are, with their title bars and borders.
    fn windows_above(&mut self, id: WindowId) -> Result<Vec<Rect>, DesktopError> {
        let above = self.windows()?.into_iter().take_while(|it| it.id != id);
        Ok(above.map(|window| window.area).collect())
    }

    /// Whether a window's program has stopped taking input, as far as the platform can tell. Input
    /// that is sent meanwhile is not lost, but waits for it.
    fn is_frozen(&mut self, _id: WindowId) -> Result<bool, DesktopError> {
        Ok(false)
    }

    /// Brings a window to the front and wholly onto the screen, and gives it the focus, as far as
    /// the platform allows.
    fn present(&mut self, id: WindowId) -> Result<(), DesktopError>;

    /// Asks a window to close, as the button in its title bar does.
    fn close(&mut self, _id: WindowId) -> Result<(), DesktopError> {
        let why = "the table's window cannot be closed";
        Err(DesktopError::Passing(why.to_owned()))
    }

    /// What the screen shows in `area`, which lies within it, whichever windows are there.
    /// A picture that may be saved must come from a [`super::Capture`].
    fn capture(&mut self, area: Rect) -> Result<&RgbImage, DesktopError>;

    fn pointer(&mut self) -> Result<Point, DesktopError>;

    /// Puts the pointer at `point`, in one jump.
    fn move_pointer(&mut self, point: Point) -> Result<(), DesktopError>;

    /// Presses and releases the primary button where the pointer is.
    fn click(&mut self) -> Result<(), DesktopError>;

    /// Presses the primary button where the pointer is, and releases it after one jump to `point`.
    fn drag_to(&mut self, _point: Point) -> Result<(), DesktopError> {
        Err(DesktopError::Passing(
            "nothing here can be dragged".to_owned(),
        ))
    }

    /// Presses and releases each key in turn, but only while it would go to window `id`.
    fn send_keys(&mut self, id: WindowId, keys: &[Key]) -> Result<Delivery, DesktopError>;

    /// Takes a lock unless another process has it, and says whether this one has it now. A lock
    /// ends with its process.
    fn try_lock(&mut self, _lock: Lock) -> Result<bool, DesktopError> {
        Ok(true)
    }

    /// Gives up a lock, if this process has it.
    fn unlock(&mut self, _lock: Lock) -> Result<(), DesktopError> {
        Ok(())
    }

    /// Waits up to `patience` for [`Lock::Input`], which the caller must then unlock.
    fn take_input(&mut self, patience: Duration) -> Result<(), DesktopError> {
        let deadline = self.now() + patience;
        while !self.try_lock(Lock::Input)? {
            if self.now() >= deadline {
                let why = "another railbird is using the pointer and keyboard";
                return Err(DesktopError::Passing(why.to_owned()));
            }
            self.sleep(POLL);
        }
        Ok(())
    }
}
