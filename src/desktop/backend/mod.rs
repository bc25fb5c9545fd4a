//! The user's real desktop: a platform's screen and keyboard, enigo's pointer and the wall clock.

#[cfg(not(target_os = "linux"))]
mod native;
mod pointer;
#[cfg(target_os = "linux")]
mod x11;
#[cfg(any(feature = "xcap", not(target_os = "linux")))]
mod xcap;

use std::time::{Duration, Instant};

use image::RgbImage;

use crate::desktop::{Delivery, Desktop, DesktopError, Key, Lock, Point, Rect, Window, WindowId};
use pointer::Pointer;

#[cfg(not(target_os = "linux"))]
type Platform = native::Native;
#[cfg(target_os = "linux")]
type Platform = x11::X11;

/// The library that captures the screen in this build.
pub fn back_end_name() -> &'static str {
    if cfg!(any(feature = "xcap", not(target_os = "linux"))) {
        "xcap"
    } else {
        "x11rb"
    }
}

/// The desktop that the user sees.
pub struct LiveDesktop {
    platform: Platform,
    /// The X11 display, if it is not the user's own.
    display: Option<String>,
    /// Opened on first use, so that watching needs no permission to click.
    pointer: Option<Pointer>,
    frame: RgbImage,
    opened: Instant,
}

impl LiveDesktop {
    /// Connects to the display, or says why this platform cannot work.
    pub fn open() -> Result<LiveDesktop, DesktopError> {
        LiveDesktop::open_on(None)
    }

    pub(super) fn open_on(display: Option<String>) -> Result<LiveDesktop, DesktopError> {
        Ok(LiveDesktop {
            platform: Platform::open(display.as_deref())?,
            display,
            pointer: None,
            frame: RgbImage::default(),
            opened: Instant::now(),
        })
    }

    /// The desktop's scaling, where it states one: 1.5 for 150%.
    pub fn scaling(&self) -> Option<f64> {
        self.platform.scaling()
    }

    /// For each time that a mouse button has gone down or up since the last call, whether it went down.
    pub(super) fn button_changes(&mut self) -> Result<Vec<bool>, DesktopError> {
        self.platform.button_changes()
    }

    fn opened_pointer(&mut self) -> Result<&mut Pointer, DesktopError> {
        let pointer = match self.pointer.take() {
            Some(pointer) => pointer,
            None => Pointer::open(self.display.clone(), self.platform.pixels_per_point())?,
        };
        Ok(self.pointer.insert(pointer))
    }
}

impl Desktop for LiveDesktop {
    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn sleep(&mut self, duration: Duration) {
        std::thread::sleep(duration);
    }

    fn screen(&self) -> Rect {
        self.platform.bounds()
    }

    fn windows(&mut self) -> Result<Vec<Window>, DesktopError> {
        self.platform.windows()
    }

    fn blind_spot(&self) -> Option<&'static str> {
        self.platform.blind_spot()
    }

    fn window(&mut self, id: WindowId) -> Result<Option<Window>, DesktopError> {
        self.platform.window(id)
    }

    fn window_at(&mut self, point: Point) -> Result<Option<WindowId>, DesktopError> {
        self.platform.window_at(point)
    }

    fn windows_above(&mut self, id: WindowId) -> Result<Vec<Rect>, DesktopError> {
        self.platform.windows_above(id)
    }

    fn is_frozen(&mut self, id: WindowId) -> Result<bool, DesktopError> {
        self.platform.is_frozen(id)
    }

    fn present(&mut self, id: WindowId) -> Result<(), DesktopError> {
        self.platform.present(id)
    }

    fn close(&mut self, id: WindowId) -> Result<(), DesktopError> {
        self.platform.close(id)
    }

    fn capture(&mut self, area: Rect) -> Result<&RgbImage, DesktopError> {
        if !self.screen().encloses(area) {
            let why = "the area to capture is off the screen";
            return Err(DesktopError::Passing(why.to_owned()));
        }
        if self.frame.dimensions() != (area.width, area.height) {
            self.frame = RgbImage::new(area.width, area.height);
        }
        self.platform.capture(area, &mut self.frame)?;
        Ok(&self.frame)
    }

    fn pointer(&mut self) -> Result<Point, DesktopError> {
        self.opened_pointer()?.position()
    }

    fn move_pointer(&mut self, point: Point) -> Result<(), DesktopError> {
        self.opened_pointer()?.move_to(point)
    }

    fn click(&mut self) -> Result<(), DesktopError> {
        let button = self.platform.primary_button()?;
        self.opened_pointer()?.click(button)
    }

    fn drag_to(&mut self, point: Point) -> Result<(), DesktopError> {
        let button = self.platform.primary_button()?;
        self.opened_pointer()?.drag_to(button, point)
    }

    fn send_keys(&mut self, id: WindowId, keys: &[Key]) -> Result<Delivery, DesktopError> {
        self.platform.send_keys(id, keys)
    }

    fn try_lock(&mut self, lock: Lock) -> Result<bool, DesktopError> {
        self.platform.try_lock(lock)
    }

    fn unlock(&mut self, lock: Lock) -> Result<(), DesktopError> {
        self.platform.unlock(lock)
    }
}
