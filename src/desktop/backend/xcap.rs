//! Pixels of the primary monitor, through xcap.

use image::{RgbImage, RgbaImage};
use xcap::{Monitor, XCapError};

use crate::desktop::{DesktopError, Rect};

impl From<XCapError> for DesktopError {
    fn from(error: XCapError) -> DesktopError {
        DesktopError::Passing(format!("capture failed: {error}"))
    }
}

pub(super) struct FrameGrabber {
    pub monitor: Monitor,
    /// Captured pixels to one unit of xcap's geometry: 2 on a Retina display or at `Xft.dpi` 192.
    pub scale: f64,
}

impl FrameGrabber {
    pub fn open() -> Result<FrameGrabber, DesktopError> {
        let open = || -> Result<Option<FrameGrabber>, XCapError> {
            let mut monitors = Monitor::all()?;
            monitors.sort_by_key(|monitor| !monitor.is_primary().unwrap_or(false));
            let Some(monitor) = monitors.into_iter().next() else {
                return Ok(None);
            };
            let scale =
                f64::from(monitor.capture_image()?.width()) / f64::from(monitor.width()?.max(1));
            Ok(Some(FrameGrabber { monitor, scale }))
        };
        open()
            .map_err(|error| DesktopError::Fatal(format!("cannot capture the screen: {error}")))?
            .ok_or_else(|| DesktopError::Fatal("no display: no monitor is connected".to_owned()))
    }

    /// Fills `image` from `area`, which lies on the screen.
    pub fn capture(&mut self, area: Rect, image: &mut RgbImage) -> Result<(), DesktopError> {
        let (x, y) = (area.x as u32, area.y as u32);
        // xcap checks a region against its scaled geometry, so with scaling only whole frames work.
        if self.scale == 1.0 {
            copy(
                &self.monitor.capture_region(x, y, area.width, area.height)?,
                (0, 0),
                image,
            )
        } else {
            copy(&self.monitor.capture_image()?, (x, y), image)
        }
    }
}

fn copy(
    source: &RgbaImage,
    (left, top): (u32, u32),
    image: &mut RgbImage,
) -> Result<(), DesktopError> {
    if left + image.width() > source.width() || top + image.height() > source.height() {
        return Err(DesktopError::Passing(
            "the table is not wholly on the primary monitor".to_owned(),
        ));
    }
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        let [r, g, b, _] = source.get_pixel(left + x, top + y).0;
        pixel.0 = [r, g, b];
    }
    Ok(())
}
