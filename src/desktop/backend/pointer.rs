//! The pointer, through enigo. Every call leaves all buttons up.

use std::thread;
use std::time::Duration;

use enigo::{Button, Coordinate, Direction, Enigo, InputError, Mouse, NewConError, Settings};

use crate::desktop::{DesktopError, Point};

impl From<InputError> for DesktopError {
    fn from(error: InputError) -> DesktopError {
        DesktopError::Passing(format!("input failed: {error}"))
    }
}

/// macOS moves the pointer only after the call has returned. A move gets this many pauses to arrive.
const ARRIVAL_PAUSES: u32 = if cfg!(target_os = "macos") { 25 } else { 0 };
const PAUSE: Duration = Duration::from_millis(2);
/// A browser takes in the pointer once a frame, and would miss the move of a quicker drag.
const DRAG_PAUSE: Duration = Duration::from_millis(25);

/// On X11, `display` names one that is not the user's own.
pub(super) fn open_enigo(display: Option<String>) -> Result<Enigo, DesktopError> {
    // The default delay of 12 ms on each of press and release would widen the gap between the
    // confirming capture and the click.
    let settings = Settings {
        linux_delay: 1,
        x11_display: display,
        ..Settings::default()
    };
    Enigo::new(&settings).map_err(|error| {
        DesktopError::Fatal(match error {
            NewConError::NoPermission => "no permission to move the pointer; allow this terminal under Privacy & Security, Accessibility".to_owned(),
            error => format!("cannot work the pointer and keyboard: {error}"),
        })
    })
}

pub(super) struct Pointer {
    enigo: Enigo,
    pixels_per_point: f64,
}

impl Pointer {
    pub fn open(display: Option<String>, pixels_per_point: f64) -> Result<Pointer, DesktopError> {
        Ok(Pointer {
            enigo: open_enigo(display)?,
            pixels_per_point,
        })
    }

    pub fn position(&self) -> Result<Point, DesktopError> {
        let (x, y) = self.enigo.location()?;
        let pixels = |points: i32| (f64::from(points) * self.pixels_per_point).round() as i32;
        Ok(Point::new(pixels(x), pixels(y)))
    }

    pub fn move_to(&mut self, to: Point) -> Result<(), DesktopError> {
        let points = |pixels: i32| (f64::from(pixels) / self.pixels_per_point).round() as i32;
        let (x, y) = (points(to.x), points(to.y));
        self.enigo.move_mouse(x, y, Coordinate::Abs)?;
        let mut pauses = ARRIVAL_PAUSES;
        while pauses > 0 && self.enigo.location()? != (x, y) {
            thread::sleep(PAUSE);
            pauses -= 1;
        }
        Ok(())
    }

    pub fn drag_to(&mut self, button: Button, to: Point) -> Result<(), DesktopError> {
        let pressed = self.enigo.button(button, Direction::Press);
        thread::sleep(DRAG_PAUSE);
        let moved = self.move_to(to);
        thread::sleep(DRAG_PAUSE);
        pressed.and(self.enigo.button(button, Direction::Release))?;
        moved
    }

    pub fn click(&mut self, button: Button) -> Result<(), DesktopError> {
        let clicked = self.enigo.button(button, Direction::Click);
        if clicked.is_err() {
            // The press may have gone through, and enigo never releases a button by itself.
            let _ = self.enigo.button(button, Direction::Release);
        }
        Ok(clicked?)
    }
}
