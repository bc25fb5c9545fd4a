//! Screenshots to calibrate from, taken of a window while a person plays.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use image::RgbImage;

use super::timeline::{Entry, Happening};
use super::{CalibrateError, write_png};
use crate::autoplay::TableWindow;
use crate::desktop::{Capture, ClickWatch, Desktop, LiveDesktop, MouseButton, Viewport};
use crate::store::Lock;
use crate::vision::Point;

/// Two captures this far apart must agree, so that no frame is caught in mid-animation.
const LOOK: Duration = Duration::from_millis(120);
/// A change in fewer pixels than this is a caret or a clock, not a new state of the table.
const NOISE_PIXELS: usize = 60;
const TILE: u32 = 16;

/// One window of a desktop.
pub struct WindowCapture {
    desktop: Box<dyn Desktop>,
    window: TableWindow,
    capture: Capture,
    restless: Restless,
    /// Whether the mouse's button went down in the window, and has yet to come up.
    is_pressed: bool,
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
            is_pressed: false,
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

    /// The window as it is now, with whatever covers it blanked.
    pub fn shoot(&mut self) -> Result<RgbImage, CalibrateError> {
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

    /// The presses and releases among `clicks` that were in the window, with their places in its picture.
    fn own_clicks(
        &mut self,
        clicks: &ClickWatch,
    ) -> Result<Vec<(Instant, Happening)>, CalibrateError> {
        let (area, mut own) = (self.viewport()?.area, Vec::new());
        for MouseButton { when, is_down, at } in clicks.take()? {
            let place = [at.x - area.x, at.y - area.y];
            if is_down {
                self.is_pressed = self.desktop.window_at(at)? == self.window.id();
                own.extend(self.is_pressed.then_some((when, Happening::Press(place))));
            } else if std::mem::take(&mut self.is_pressed) {
                own.push((when, Happening::Release(place)));
            }
        }
        Ok(own)
    }

    /// Adds each new look of the window to `folder`, with the user's clicks in it, and shows the frame with
    /// its name to `saved`, until that returns false. It is called with nothing while the window stays the same.
    pub fn record(
        mut self,
        folder: &Path,
        mut saved: impl FnMut(Option<(&RgbImage, String)>) -> bool,
    ) -> Result<(), CalibrateError> {
        let (clicks, began) = (ClickWatch::start(), Instant::now());
        let (mut frames, mut last) = (FrameFolder::new(folder), None::<RgbImage>);
        let note = |when: Instant, what| {
            let ms = when.saturating_duration_since(began).as_millis() as u64;
            Entry::new(ms, what).append(folder)
        };
        let (mut seen, mut seen_at) = (self.shoot()?, began);
        loop {
            // Saving a frame takes time, and the frame of a click must not be an old one.
            (self.desktop).sleep(LOOK.saturating_sub(seen_at.elapsed()).max(LOOK / 4));
            let (next, next_at) = (self.shoot()?, Instant::now());
            self.restless.note(&seen, &next);
            // Whatever these did came after the earlier look.
            let happened = self.own_clicks(&clicks)?;
            let is_pressed = happened
                .iter()
                .any(|it| matches!(it.1, Happening::Press(_)));
            let is_new = match &last {
                Some(last) if is_pressed => *last != seen,
                Some(last) => {
                    !self.restless.alike(last, &seen) && self.restless.alike(&seen, &next)
                }
                None => is_pressed || self.restless.alike(&seen, &next),
            };
            let name = is_new.then(|| frames.add(&seen)).transpose()?;
            let frame = name.clone().map(|it| (seen_at, Happening::Frame(it)));
            (frame.into_iter().chain(happened)).try_for_each(|(when, what)| note(when, what))?;
            if !saved(name.map(|name| (&seen, name))) {
                return Ok(());
            }
            let earlier = std::mem::replace(&mut seen, next);
            (last, seen_at) = (is_new.then_some(earlier).or(last), next_at);
        }
    }
}

/// For each tile of the picture, a bit for each of the last eight looks in which it changed. A glow
/// or a spinner never holds still, and so cannot be waited for.
#[derive(Debug, Default)]
struct Restless(HashMap<[u32; 2], u8>);

/// The tile of each pixel that differs.
fn changes<'a>(a: &'a RgbImage, b: &'a RgbImage) -> impl Iterator<Item = [u32; 2]> {
    let rows = |it: &'a RgbImage| it.as_raw().chunks_exact(3 * it.width().max(1) as usize);
    let changed = rows(a).zip(rows(b)).zip(0..).filter(|((a, b), _)| a != b);
    changed.flat_map(|((a, b), y)| {
        let pixels = a.chunks_exact(3).zip(b.chunks_exact(3)).zip(0..);
        pixels.filter_map(move |((a, b), x)| (a != b).then_some([x / TILE, y / TILE]))
    })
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
