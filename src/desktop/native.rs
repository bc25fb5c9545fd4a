//! Windows on the primary monitor of Windows and macOS, through xcap.

use image::RgbImage;
use xcap::XCapError;

use super::screen::Screen;
use super::xcap::Camera;
use super::{DesktopError, Window, WindowId};
use crate::vision::{Point, Rect};

/// Programs whose transparent windows lie over the whole of a macOS screen.
const OVERLAYS: [&str; 3] = ["Dock", "Window Server", "Notification Center"];

pub(super) struct Native {
    camera: Camera,
    bounds: Rect,
}

impl Native {
    pub fn open() -> Result<Native, DesktopError> {
        system::prepare()?;
        let camera = Camera::open()?;
        let (width, height) = camera.monitor.capture_image()?.dimensions();
        Ok(Native {
            camera,
            bounds: Rect::new(0, 0, width, height),
        })
    }

    pub fn scaling(&self) -> Option<f64> {
        self.camera.monitor.scale_factor().ok().map(f64::from)
    }

    fn describe(&self, window: &xcap::Window) -> Result<Option<Window>, XCapError> {
        if window.is_minimized()? || OVERLAYS.contains(&window.app_name()?.as_str()) {
            return Ok(None);
        }
        let pixels = |units: f64| (units * self.camera.scale).round();
        let area = Rect::new(
            pixels(window.x()?.into()) as i32,
            pixels(window.y()?.into()) as i32,
            pixels(window.width()?.into()) as u32,
            pixels(window.height()?.into()) as u32,
        );
        Ok(Some(Window {
            id: WindowId(window.id()?.into()),
            title: window.title()?,
            area,
        }))
    }
}

fn find(id: WindowId) -> Result<Option<xcap::Window>, XCapError> {
    let has_id = |window: &xcap::Window| window.id().is_ok_and(|found| u64::from(found) == id.0);
    Ok(xcap::Window::all()?.into_iter().find(has_id))
}

impl Screen for Native {
    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn windows(&mut self) -> Result<Vec<Window>, DesktopError> {
        // A window that closes while it is described is left out.
        Ok(xcap::Window::all()?
            .iter()
            .filter_map(|window| self.describe(window).ok()?)
            .collect())
    }

    fn window_area(&mut self, id: WindowId) -> Result<Option<Rect>, DesktopError> {
        Ok(find(id)?.and_then(|window| Some(self.describe(&window).ok()??.area)))
    }

    fn window_at(&mut self, point: Point) -> Result<Option<WindowId>, DesktopError> {
        Ok(self
            .windows()?
            .iter()
            .find(|window| window.area.contains(point))
            .map(|window| window.id))
    }

    fn present(&mut self, id: WindowId) -> Result<(), DesktopError> {
        find(id)?.map_or(Ok(()), |window| system::raise(&window))
    }

    fn capture(&mut self, area: Rect, image: &mut RgbImage) -> Result<(), DesktopError> {
        self.camera.capture(area, image)
    }

    fn pixels_per_point(&self) -> f64 {
        self.camera.scale
    }
}

#[cfg(windows)]
mod system {
    use super::DesktopError;

    #[link(name = "user32")]
    unsafe extern "system" {
        fn SetForegroundWindow(window: isize) -> i32;
    }

    pub fn prepare() -> Result<(), DesktopError> {
        // This fails only if awareness is set already; without it, clicks miss on a scaled display.
        let _ = enigo::set_dpi_awareness();
        Ok(())
    }

    pub fn raise(window: &xcap::Window) -> Result<(), DesktopError> {
        let handle = window.id()? as isize;
        // SAFETY: the call takes a handle by value, and only fails if the window has closed.
        unsafe { SetForegroundWindow(handle) };
        Ok(())
    }
}

#[cfg(target_os = "macos")]
mod system {
    use std::process::Command;

    use super::DesktopError;

    #[link(name = "CoreGraphics", kind = "framework")]
    unsafe extern "C" {
        fn CGPreflightScreenCaptureAccess() -> bool;
    }

    pub fn prepare() -> Result<(), DesktopError> {
        // SAFETY: the call takes no argument and only reads this process's permission.
        if unsafe { CGPreflightScreenCaptureAccess() } {
            return Ok(());
        }
        Err(DesktopError::Fatal(
            "no permission to capture the screen, which would show only wallpaper; allow this terminal under Privacy & Security, Screen Recording".to_owned(),
        ))
    }

    pub fn raise(window: &xcap::Window) -> Result<(), DesktopError> {
        let script = format!(
            "tell application \"System Events\" to set frontmost of (first process whose unix id is {}) to true",
            window.pid()?
        );
        let ran = Command::new("osascript").args(["-e", &script]).output();
        ran.map(drop)
            .map_err(|error| DesktopError::Passing(format!("cannot raise the window: {error}")))
    }
}
