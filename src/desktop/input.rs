//! The pointer and the keyboard, through enigo. Every call leaves all keys and buttons up.

use enigo::{
    Button, Coordinate, Direction, Enigo, InputError, Keyboard, Mouse, NewConError, Settings,
};

use super::{DesktopError, Key};
use crate::vision::Point;
use crate::vision::profile::{KeyName, Shortcut};

const COMMAND: enigo::Key = if cfg!(target_os = "macos") {
    enigo::Key::Meta
} else {
    enigo::Key::Control
};

pub(super) struct Input {
    enigo: Enigo,
    pixels_per_point: f64,
}

impl Input {
    pub fn open(pixels_per_point: f64) -> Result<Input, DesktopError> {
        // The default delay of 12 ms on each of press and release would widen the gap between the
        // confirming capture and the click.
        let settings = Settings {
            linux_delay: 1,
            ..Settings::default()
        };
        let enigo = Enigo::new(&settings).map_err(|error| {
            DesktopError::Fatal(match error {
                NewConError::NoPermission => "no permission to move the pointer; allow this terminal under Privacy & Security, Accessibility".to_owned(),
                error => format!("cannot work the pointer and keyboard: {error}"),
            })
        })?;
        Ok(Input {
            enigo,
            pixels_per_point,
        })
    }

    pub fn pointer(&self) -> Result<Point, DesktopError> {
        let (x, y) = self.enigo.location().map_err(failed)?;
        let pixels = |points: i32| (f64::from(points) * self.pixels_per_point).round() as i32;
        Ok(Point::new(pixels(x), pixels(y)))
    }

    pub fn move_pointer(&mut self, to: Point) -> Result<(), DesktopError> {
        let points = |pixels: i32| (f64::from(pixels) / self.pixels_per_point).round() as i32;
        let (x, y) = (points(to.x), points(to.y));
        self.enigo.move_mouse(x, y, Coordinate::Abs).map_err(failed)
    }

    pub fn click(&mut self) -> Result<(), DesktopError> {
        self.enigo
            .button(Button::Left, Direction::Click)
            .map_err(|error| {
                // The press may have gone through, and enigo never releases a button by itself.
                let _ = self.enigo.button(Button::Left, Direction::Release);
                failed(error)
            })
    }

    pub fn press(&mut self, key: Key) -> Result<(), DesktopError> {
        let Shortcut { ctrl, alt, key } = match key {
            Key::Char(c) => Shortcut {
                ctrl: false,
                alt: false,
                key: KeyName::Char(c),
            },
            Key::SelectAll => Shortcut {
                ctrl: true,
                alt: false,
                key: KeyName::Char('a'),
            },
            Key::Shortcut(shortcut) => shortcut,
        };
        let key = match key {
            KeyName::Char(c) => enigo::Key::Unicode(c),
            KeyName::Enter => enigo::Key::Return,
            KeyName::Escape => enigo::Key::Escape,
            KeyName::Tab => enigo::Key::Tab,
            KeyName::Up => enigo::Key::UpArrow,
            KeyName::Down => enigo::Key::DownArrow,
        };
        let held = [(ctrl, COMMAND), (alt, enigo::Key::Alt)]
            .into_iter()
            .filter_map(|(held, modifier)| held.then_some(modifier));
        let mut outcome = held
            .clone()
            .try_for_each(|modifier| self.enigo.key(modifier, Direction::Press))
            .and_then(|()| self.enigo.key(key, Direction::Click));
        for modifier in held {
            outcome = outcome.and(self.enigo.key(modifier, Direction::Release));
        }
        outcome.map_err(failed)
    }
}

fn failed(error: InputError) -> DesktopError {
    DesktopError::Passing(format!("input failed: {error}"))
}
