//! The top-level windows of a desktop.

use std::fmt;

use super::geometry::Rect;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct WindowId(pub u64);

impl fmt::Display for WindowId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#x}", self.0)
    }
}

/// A top-level window that is on show.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Window {
    pub id: WindowId,
    pub title: String,
    /// Its contents' place on the screen.
    pub area: Rect,
    /// A number that it shares with the other windows of the same running program, and no others.
    pub program: u64,
    /// The window that it is a dialog of, where the platform says.
    pub parent: Option<WindowId>,
}
