//! A screen to capture, a pointer and keyboard to work, and a clock.

mod input;
mod live;
#[cfg(not(target_os = "linux"))]
mod native;
mod screen;
#[cfg(target_os = "linux")]
mod x11;
#[cfg(any(feature = "xcap", not(target_os = "linux")))]
mod xcap;

use std::time::Duration;

use image::RgbImage;

use crate::vision::profile::Shortcut;
use crate::vision::{Point, Rect};

pub use live::{LiveDesktop, back_end_name};

/// How often a screen that gives no sign of change is looked at.
const POLL: Duration = Duration::from_millis(25);

/// A top-level window's identity.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct WindowId(pub u64);

/// A top-level window that is on show.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Window {
    /// Its identity.
    pub id: WindowId,
    /// Its title.
    pub title: String,
    /// Its contents' place on the screen.
    pub area: Rect,
}

/// A key press.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    /// A digit or a decimal mark.
    Char(char),
    /// The platform's shortcut that selects all the text of a field.
    SelectAll,
    /// A key of a client's menus and dialogs.
    Shortcut(Shortcut),
}

/// Why a desktop could not do something.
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

    /// Lets time pass.
    fn sleep(&mut self, duration: Duration);

    /// Lets time pass until the screen is worth another look, and for no longer than `at_most`.
    fn idle(&mut self, at_most: Duration) {
        self.sleep(at_most.min(POLL));
    }

    /// The whole screen.
    fn screen(&self) -> Rect;

    /// The windows on show, topmost first.
    fn windows(&mut self) -> Result<Vec<Window>, DesktopError>;

    /// Where a window's contents are now; `None` if it is closed or minimised.
    fn window_area(&mut self, id: WindowId) -> Result<Option<Rect>, DesktopError> {
        Ok(self
            .windows()?
            .iter()
            .find(|window| window.id == id)
            .map(|window| window.area))
    }

    /// The window that a click at `point` would reach.
    fn window_at(&mut self, point: Point) -> Result<Option<WindowId>, DesktopError> {
        Ok(self
            .windows()?
            .iter()
            .find(|window| window.area.contains(point))
            .map(|window| window.id))
    }

    /// Brings a window to the front and wholly onto the screen, as far as the platform allows.
    fn present(&mut self, id: WindowId) -> Result<(), DesktopError>;

    /// What the screen shows in `area`, which lies within it, whichever windows are there.
    fn capture(&mut self, area: Rect) -> Result<&RgbImage, DesktopError>;

    /// Where the pointer is.
    fn pointer(&mut self) -> Result<Point, DesktopError>;

    /// Puts the pointer at `point`, in one jump.
    fn move_pointer(&mut self, point: Point) -> Result<(), DesktopError>;

    /// Presses and releases the left button where the pointer is.
    fn click(&mut self) -> Result<(), DesktopError>;

    /// Presses and releases a key.
    fn press(&mut self, key: Key) -> Result<(), DesktopError>;
}
