//! Screenshots to calibrate from, taken of a window while a person plays.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use image::RgbImage;

use super::{CalibrateError, write_png};
use crate::autoplay::TableWindow;
use crate::desktop::{Capture, Desktop, LiveDesktop, Viewport};
use crate::store::Lock;
use crate::vision::Point;

/// Two captures this far apart must agree, so that no frame is caught in mid-animation.
const SETTLE: Duration = Duration::from_millis(250);
/// A change in fewer pixels than this is a caret or a clock, not a new state of the table.
const NOISE_PIXELS: usize = 150;
const TILE: u32 = 16;

/// One window of a desktop.
pub struct WindowCapture {
    desktop: Box<dyn Desktop>,
    window: TableWindow,
    capture: Capture,
    restless: Restless,
}

impl WindowCapture {
    /// Aims at the window of the user's desktop with this id or part of a title.
    pub fn open(window: &str) -> Result<WindowCapture, CalibrateError> {
        WindowCapture::new(Box::new(LiveDesktop::open()?), window)
    }

    /// The same on any desktop.
    pub fn new(
        mut desktop: Box<dyn Desktop>,
        window: &str,
    ) -> Result<WindowCapture, CalibrateError> {
        let window = TableWindow::named(&mut *desktop, window)?;
        Ok(WindowCapture {
            desktop,
            window,
            capture: Capture::default(),
            restless: Restless::default(),
        })
    }

    pub(super) fn title(&mut self) -> Option<String> {
        Some(self.desktop.window(self.window.id()?).ok()??.title)
    }

    pub(super) fn now(&self) -> Duration {
        self.desktop.now()
    }

    fn viewport(&mut self) -> Result<Viewport, CalibrateError> {
        let viewport = self.window.viewport(&mut *self.desktop)?;
        viewport.ok_or(CalibrateError::WindowGone)
    }

    pub(super) fn shoot(&mut self) -> Result<RgbImage, CalibrateError> {
        let viewport = self.viewport()?;
        (self.capture).take(&mut *self.desktop, &viewport, viewport.area)?;
        let picture = self.capture.own().cloned();
        picture.ok_or(CalibrateError::WindowGone)
    }

    /// The pointer's place in the picture, if it is over the window.
    pub(super) fn pointer(&mut self) -> Result<Option<Point>, CalibrateError> {
        let (area, at) = (self.viewport()?.area, self.desktop.pointer()?);
        Ok(area
            .contains(at)
            .then(|| Point::new(at.x - area.x, at.y - area.y)))
    }

    /// Waits a moment, and gives the picture if it has held still and is not like `last`.
    pub fn fresh(&mut self, last: Option<&RgbImage>) -> Result<Option<RgbImage>, CalibrateError> {
        let before = self.shoot()?;
        self.desktop.sleep(SETTLE);
        let after = self.shoot()?;
        self.restless.note(&before, &after);
        let alike = |a, b| self.restless.alike(a, b);
        let new = alike(&before, &after) && !last.is_some_and(|last| alike(last, &after));
        Ok(new.then_some(after))
    }

    /// Adds each new look of the window to `folder`, and shows it with its name to `saved`, until
    /// that returns false. It is called with nothing while the window stays the same.
    pub fn record(
        mut self,
        folder: &Path,
        mut saved: impl FnMut(Option<(&RgbImage, String)>) -> bool,
    ) -> Result<(), CalibrateError> {
        let (mut folder, mut last) = (FrameFolder::new(folder), None);
        loop {
            let frame = self.fresh(last.as_ref())?;
            let name = frame.as_ref().map(|frame| folder.add(frame)).transpose()?;
            if !saved(frame.as_ref().zip(name)) {
                return Ok(());
            }
            last = frame.or(last);
        }
    }
}

/// For each tile of the picture, a bit for each of the last eight looks in which it changed. A glow
/// or a spinner never holds still, and so cannot be waited for.
#[derive(Debug, Default)]
struct Restless(HashMap<[u32; 2], u8>);

/// The tile of each pixel that differs.
fn changes(a: &RgbImage, b: &RgbImage) -> impl Iterator<Item = [u32; 2]> {
    let pairs = a.enumerate_pixels().zip(b.pixels());
    pairs.filter_map(|((x, y, a), b)| (a != b).then_some([x / TILE, y / TILE]))
}

impl Restless {
    fn note(&mut self, before: &RgbImage, after: &RgbImage) {
        self.0.values_mut().for_each(|looks| *looks <<= 1);
        changes(before, after).for_each(|tile| *self.0.entry(tile).or_default() |= 1);
    }

    fn alike(&self, a: &RgbImage, b: &RgbImage) -> bool {
        let is_calm = |tile: &_| self.0.get(tile).is_none_or(|looks| looks.count_ones() < 4);
        a.dimensions() == b.dimensions()
            && changes(a, b).filter(is_calm).nth(NOISE_PIXELS).is_none()
    }
}

/// A folder that frames are added to, under names that are not taken.
#[derive(Debug)]
pub struct FrameFolder {
    folder: PathBuf,
    next: usize,
}

impl FrameFolder {
    /// Adds to `folder`, which need not exist.
    pub fn new(folder: &Path) -> FrameFolder {
        FrameFolder {
            folder: folder.to_owned(),
            next: 0,
        }
    }

    /// Saves `frame`, and gives its name.
    pub fn add(&mut self, frame: &RgbImage) -> Result<String, CalibrateError> {
        loop {
            let name = format!("{:03}.png", self.next);
            self.next += 1;
            let path = self.folder.join(&name);
            let _lock = Lock::wait(&path)?;
            if !path.exists() {
                write_png(&path, frame)?;
                return Ok(name);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glow_that_never_stops_is_not_waited_for() {
        let picture = |glow: u8, card: u8| {
            RgbImage::from_fn(64, 16, |x, _| [if x < 16 { glow } else { card }; 3].into())
        };
        let mut restless = Restless::default();
        assert!(!restless.alike(&picture(0, 0), &picture(1, 0)));
        (0..4).for_each(|glow| restless.note(&picture(glow, 0), &picture(glow + 1, 0)));
        assert!(restless.alike(&picture(0, 0), &picture(9, 0)));
        assert!(!restless.alike(&picture(0, 0), &picture(9, 1)));
    }
}
