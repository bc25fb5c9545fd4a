//! The primary monitor of Windows and macOS. `system` has what each does in its own way.

mod keyboard;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::time::{Duration, Instant};

use enigo::{Button, Enigo};
use image::RgbImage;

#[cfg(target_os = "macos")]
use self::macos as system;
#[cfg(windows)]
use self::windows as system;
use super::pointer::open_enigo;
use super::xcap::FrameGrabber;
use crate::desktop::{Delivery, DesktopError, Key, Lock, Point, Rect, Window, WindowId};
use crate::store::lock_folder;

/// A list of the windows serves until the next capture or input, and for no longer than this.
const LIST_LIFE: Duration = Duration::from_millis(100);

pub(super) struct Native {
    grabber: FrameGrabber,
    bounds: Rect,
    keyboard: Option<Enigo>,
    listed: Option<(Instant, Vec<Window>)>,
    /// Each is a locked file, which the system unlocks when it is closed or the process ends.
    locks: HashMap<Lock, File>,
    was_button_down: bool,
}

impl Native {
    pub fn open(_display: Option<&str>) -> Result<Native, DesktopError> {
        system::prepare()?;
        let grabber = FrameGrabber::open()?;
        let (width, height) = grabber.monitor.capture_image()?.dimensions();
        Ok(Native {
            grabber,
            bounds: Rect::new(0, 0, width, height),
            keyboard: None,
            listed: None,
            locks: HashMap::new(),
            was_button_down: false,
        })
    }

    pub fn scaling(&self) -> Option<f64> {
        self.grabber.monitor.scale_factor().ok().map(f64::from)
    }
}

/// What `LiveDesktop` asks of every platform.
impl Native {
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn blind_spot(&self) -> Option<&'static str> {
        None
    }

    pub fn windows(&mut self) -> Result<Vec<Window>, DesktopError> {
        let listed = match self.listed.take() {
            Some(listed) if listed.0.elapsed() < LIST_LIFE => listed,
            _ => (Instant::now(), system::windows(self.grabber.scale)?),
        };
        Ok(self.listed.insert(listed).1.clone())
    }

    pub fn window(&mut self, id: WindowId) -> Result<Option<Window>, DesktopError> {
        Ok(self.windows()?.into_iter().find(|window| window.id == id))
    }

    pub fn window_at(&mut self, point: Point) -> Result<Option<WindowId>, DesktopError> {
        Ok(system::window_at(point, &self.windows()?))
    }

    pub fn windows_above(&mut self, id: WindowId) -> Result<Vec<Rect>, DesktopError> {
        let above = self.windows()?.into_iter().take_while(|it| it.id != id);
        Ok(above.map(|window| system::outline(&window)).collect())
    }

    pub fn is_frozen(&mut self, id: WindowId) -> Result<bool, DesktopError> {
        Ok(system::is_frozen(id))
    }

    pub fn present(&mut self, id: WindowId) -> Result<(), DesktopError> {
        self.window(id)?.as_ref().map_or(Ok(()), system::raise)
    }

    pub fn close(&mut self, id: WindowId) -> Result<(), DesktopError> {
        self.window(id)?.as_ref().map_or(Ok(()), system::close)
    }

    pub fn send_keys(&mut self, id: WindowId, keys: &[Key]) -> Result<Delivery, DesktopError> {
        let enigo = self.keyboard.take().map_or_else(|| open_enigo(None), Ok)?;
        let enigo = self.keyboard.insert(enigo);
        for key in keys {
            if system::focused()? != Some(id) {
                return Ok(Delivery::Withheld);
            }
            keyboard::press(enigo, *key)?;
        }
        Ok(Delivery::Sent)
    }

    pub fn try_lock(&mut self, lock: Lock) -> Result<bool, DesktopError> {
        // All input begins here, and is checked against where the windows are now.
        self.listed = None;
        if self.locks.contains_key(&lock) {
            return Ok(true);
        }
        let failed = |error| DesktopError::Passing(format!("cannot take a lock: {error}"));
        let path = lock_folder().map_err(failed)?.join(lock.name());
        let file = File::create(path).map_err(failed)?;
        match file.try_lock() {
            Ok(()) => Ok(self.locks.insert(lock, file).is_none()),
            Err(TryLockError::WouldBlock) => Ok(false),
            Err(TryLockError::Error(error)) => Err(failed(error)),
        }
    }

    pub fn unlock(&mut self, lock: Lock) -> Result<(), DesktopError> {
        self.locks.remove(&lock);
        Ok(())
    }

    pub fn button_changes(&mut self) -> Result<Vec<bool>, DesktopError> {
        let is_down = system::is_button_down();
        let has_changed = std::mem::replace(&mut self.was_button_down, is_down) != is_down;
        Ok(Vec::from_iter(has_changed.then_some(is_down)))
    }

    pub fn primary_button(&mut self) -> Result<Button, DesktopError> {
        Ok(system::primary_button())
    }

    pub fn capture(&mut self, area: Rect, image: &mut RgbImage) -> Result<(), DesktopError> {
        self.listed = None;
        self.grabber.capture(area, image)
    }

    pub fn pixels_per_point(&self) -> f64 {
        self.grabber.scale
    }
}
