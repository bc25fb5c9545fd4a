//! The part of a live desktop that differs by platform.

use image::RgbImage;

use super::{DesktopError, Window, WindowId};
use crate::vision::{Point, Rect};

/// A platform's windows and pixels. The methods are those of [`super::Desktop`].
pub(super) trait Screen {
    fn bounds(&self) -> Rect;

    fn windows(&mut self) -> Result<Vec<Window>, DesktopError>;

    fn window_area(&mut self, id: WindowId) -> Result<Option<Rect>, DesktopError>;

    fn window_at(&mut self, point: Point) -> Result<Option<WindowId>, DesktopError>;

    fn present(&mut self, id: WindowId) -> Result<(), DesktopError>;

    /// Fills `image`, which has the size of `area`.
    fn capture(&mut self, area: Rect, image: &mut RgbImage) -> Result<(), DesktopError>;

    /// Captured pixels to one unit of pointer movement.
    fn pixels_per_point(&self) -> f64 {
        1.0
    }
}
