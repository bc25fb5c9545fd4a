//! What regions are marked on: screenshots, or a live window and the pointer over it.

use std::time::Duration;

use image::RgbImage;

use super::CalibrateError;
use super::capture::WindowCapture;
use crate::replay::FrameSet;
use crate::vision::stats::thinned;
use crate::vision::{Point, colour_gap, load_image};

/// How often a live window is captured afresh.
const REFRESH: Duration = Duration::from_millis(250);
/// An overlay is made of at most this many frames, to bound its memory.
const OVERLAID: usize = 40;

enum Origin {
    Frames {
        set: Box<FrameSet>,
        at: usize,
        overlay: bool,
    },
    Live {
        capture: Box<WindowCapture>,
        taken: Duration,
        pointer: Option<Point>,
        frozen: bool,
    },
}

/// The picture being marked, and where the next comes from.
pub struct ImageSource {
    origin: Origin,
    picture: RgbImage,
}

impl ImageSource {
    /// Screenshots, starting with the first.
    pub fn frames(set: FrameSet) -> Result<ImageSource, CalibrateError> {
        let none = || CalibrateError::NoFrames(set.folder.clone());
        let picture = load_image(&set.path(set.files.first().ok_or_else(none)?))?;
        Ok(ImageSource {
            origin: Origin::Frames {
                set: Box::new(set),
                at: 0,
                overlay: false,
            },
            picture,
        })
    }

    pub fn live(mut capture: WindowCapture) -> Result<ImageSource, CalibrateError> {
        let (picture, taken) = (capture.shoot()?, capture.now());
        Ok(ImageSource {
            origin: Origin::Live {
                capture: Box::new(capture),
                taken,
                pointer: None,
                frozen: false,
            },
            picture,
        })
    }

    pub fn picture(&self) -> &RgbImage {
        &self.picture
    }

    /// Whether it is a window, not screenshots.
    pub fn is_live(&self) -> bool {
        matches!(self.origin, Origin::Live { .. })
    }

    /// Whether the picture is many frames in one.
    pub fn is_overlay(&self) -> bool {
        matches!(self.origin, Origin::Frames { overlay: true, .. })
    }

    pub fn title(&self) -> String {
        match &self.origin {
            Origin::Frames { overlay: true, .. } => "all frames, overlaid".to_owned(),
            Origin::Frames { set, at, .. } => {
                format!("{} ({} of {})", set.files[*at], at + 1, set.files.len())
            }
            Origin::Live { frozen, .. } => if *frozen { "frozen" } else { "live" }.to_owned(),
        }
    }

    /// Goes `by` screenshots on, or back.
    pub fn turn(&mut self, by: isize) -> Result<(), CalibrateError> {
        if let Origin::Frames { set, at, overlay } = &mut self.origin {
            *at = (*at as isize + by).rem_euclid(set.files.len() as isize) as usize;
            self.picture = load_image(&set.path(&set.files[*at]))?;
            *overlay = false;
        }
        Ok(())
    }

    /// Freezes a live picture or overlays screenshots; the second time, undoes that.
    pub fn toggle(&mut self) -> Result<(), CalibrateError> {
        match &mut self.origin {
            Origin::Live { frozen, .. } => *frozen = !*frozen,
            Origin::Frames { overlay: true, .. } => self.turn(0)?,
            Origin::Frames { set, overlay, .. } => {
                let spread = thinned(&set.files, OVERLAID);
                let frames = spread.filter_map(|file| load_image(&set.path(file)).ok());
                let alike = frames.filter(|frame| frame.dimensions() == self.picture.dimensions());
                self.picture = overlaid(&self.picture, &alike.collect::<Vec<_>>());
                *overlay = true;
            }
        }
        Ok(())
    }

    /// Keeps up with a live window. Says whether the picture has changed, and where the pointer is
    /// if it has moved within the window.
    pub fn watch(&mut self) -> Result<(bool, Option<Point>), CalibrateError> {
        let Origin::Live {
            capture,
            taken,
            pointer,
            frozen,
        } = &mut self.origin
        else {
            return Ok((false, None));
        };
        let mut changed = false;
        if !*frozen && capture.now() >= *taken + REFRESH {
            *taken = capture.now();
            let picture = capture.shoot()?;
            changed = picture != self.picture;
            self.picture = picture;
        }
        let before = std::mem::replace(pointer, capture.pointer()?);
        Ok((changed, pointer.filter(|_| *pointer != before)))
    }
}

/// Each pixel at its most unusual, which shows every bet and every place of the dealer button.
fn overlaid(first: &RgbImage, frames: &[RgbImage]) -> RgbImage {
    let mut seen = Vec::new();
    RgbImage::from_fn(first.width(), first.height(), |x, y| {
        seen.clear();
        seen.extend(frames.iter().chain([first]).map(|it| *it.get_pixel(x, y)));
        let middle = seen.len() / 2;
        let usual = *seen.select_nth_unstable_by_key(middle, |pixel| pixel.0).1;
        let unusual = seen.iter().max_by_key(|it| colour_gap(&it.0, &usual.0));
        *unusual.unwrap_or(&usual)
    })
}
