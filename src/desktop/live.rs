//! The user's real desktop: a platform's screen, enigo's input and the wall clock.

use std::time::{Duration, Instant};

use image::RgbImage;

use super::input::Input;
use super::screen::Screen;
use super::{Desktop, DesktopError, Key, Window, WindowId};
use crate::vision::{Point, Rect};

#[cfg(not(target_os = "linux"))]
type Platform = super::native::Native;
#[cfg(target_os = "linux")]
type Platform = super::x11::X11;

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
    screen: Platform,
    /// Opened on first use, so that watching needs no permission to click.
    input: Option<Input>,
    frame: RgbImage,
    opened: Instant,
}

impl LiveDesktop {
    /// Connects to the display, or says why this platform cannot work.
    pub fn open() -> Result<LiveDesktop, DesktopError> {
        Ok(LiveDesktop {
            screen: Platform::open()?,
            input: None,
            frame: RgbImage::default(),
            opened: Instant::now(),
        })
    }

    /// The desktop's scaling, where it states one: 1.5 for 150%.
    pub fn scaling(&self) -> Option<f64> {
        self.screen.scaling()
    }

    fn input(&mut self) -> Result<&mut Input, DesktopError> {
        let input = match self.input.take() {
            Some(input) => input,
            None => Input::open(self.screen.pixels_per_point())?,
        };
        Ok(self.input.insert(input))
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
        self.screen.bounds()
    }

    fn windows(&mut self) -> Result<Vec<Window>, DesktopError> {
        self.screen.windows()
    }

    fn window_area(&mut self, id: WindowId) -> Result<Option<Rect>, DesktopError> {
        self.screen.window_area(id)
    }

    fn window_at(&mut self, point: Point) -> Result<Option<WindowId>, DesktopError> {
        self.screen.window_at(point)
    }

    fn present(&mut self, id: WindowId) -> Result<(), DesktopError> {
        self.screen.present(id)
    }

    fn capture(&mut self, area: Rect) -> Result<&RgbImage, DesktopError> {
        if self.screen().intersection(area) != Some(area) {
            return Err(DesktopError::Passing(
                "the area to capture is off the screen".to_owned(),
            ));
        }
        if self.frame.dimensions() != (area.width, area.height) {
            self.frame = RgbImage::new(area.width, area.height);
        }
        self.screen.capture(area, &mut self.frame)?;
        Ok(&self.frame)
    }

    fn pointer(&mut self) -> Result<Point, DesktopError> {
        self.input()?.pointer()
    }

    fn move_pointer(&mut self, point: Point) -> Result<(), DesktopError> {
        self.input()?.move_pointer(point)
    }

    fn click(&mut self) -> Result<(), DesktopError> {
        self.input()?.click()
    }

    fn press(&mut self, key: Key) -> Result<(), DesktopError> {
        self.input()?.press(key)
    }
}
