//! How a session gets its readings.

use image::RgbImage;

use crate::desktop::{Desktop, DesktopError};
use crate::game::Seat;
use crate::vision::{Reading, Rect};

/// What one look gave.
#[derive(Debug, Clone, PartialEq)]
pub enum Sight {
    /// The table, with its controls in screen coordinates, and the part of the screen that it fills.
    Table(Box<Reading>, Rect),
    /// No table, and why not.
    Lost(String),
}

/// Turns a desktop into readings. The bot's own eyes read pixels; a simulation can skip them.
pub trait Eyes<D: Desktop + ?Sized> {
    /// Looks for the table within `area` of the screen.
    fn look(&mut self, desktop: &mut D, area: Rect) -> Result<Sight, DesktopError>;

    /// The frame behind the last sight, if that was of the hero's turn or of no table.
    fn frame(&self) -> Option<&RgbImage> {
        None
    }

    /// The hero has asked for this seat.
    fn sit_at(&mut self, _seat: Seat) {}
}
