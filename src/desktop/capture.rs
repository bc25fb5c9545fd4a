//! Pictures of one window, with nothing in them of any other.

use image::{Rgb, RgbImage};

use super::geometry::Rect;
use super::interface::{Desktop, DesktopError};
use super::window::WindowId;

/// What takes the place of another window. No felt or card has this colour, so it reads as nothing.
pub const BLANK: Rgb<u8> = Rgb([255, 0, 255]);

/// A part of the screen in which to look at a window, and what else shows there.
#[derive(Debug, Clone)]
pub struct Viewport {
    pub area: Rect,
    /// `None` while it is not known which window to look at.
    window: Option<WindowId>,
    /// Where other windows lie over it and take its clicks.
    covers: Vec<Rect>,
    /// What lies around it, and the windows over it that let clicks through, such as tooltips.
    others: Vec<Rect>,
}

impl Viewport {
    pub fn new(
        desktop: &mut dyn Desktop,
        window: Option<WindowId>,
        area: Rect,
    ) -> Result<Viewport, DesktopError> {
        let mut viewport = Viewport {
            area,
            window,
            covers: Vec::new(),
            others: vec![area],
        };
        let Some(own) = window.map(|id| desktop.window(id)).transpose()?.flatten() else {
            return Ok(viewport);
        };
        viewport.others = area.without(own.area).collect();
        let screen = desktop.screen();
        for above in desktop.windows_above(own.id)? {
            let Some(part) = (above.intersection(own.area)).and_then(|it| it.intersection(area))
            else {
                continue;
            };
            // A window over the whole screen that lets clicks through is a transparent overlay.
            if desktop.window_at(part.center())? != window {
                viewport.covers.push(part);
            } else if !above.encloses(screen) {
                viewport.others.push(part);
            }
        }
        Ok(viewport)
    }

    pub fn is_covered(&self) -> bool {
        !self.covers.is_empty()
    }
}

/// The latest frame of a window.
#[derive(Debug, Default)]
pub struct Capture {
    area: Rect,
    has_window: bool,
    screen: RgbImage,
    /// The screen with the covers blanked, if there are any.
    uncovered: Option<RgbImage>,
    /// The screen with all that is not the window's blanked, if there is any.
    own: Option<RgbImage>,
    /// Where covers are or have been. X11 leaves their pixels there until the client draws again.
    traces: Vec<Rect>,
}

impl Capture {
    /// Captures `area` of the viewport, and gives the picture to read.
    pub fn take(
        &mut self,
        desktop: &mut dyn Desktop,
        before: &Viewport,
        area: Rect,
    ) -> Result<&RgbImage, DesktopError> {
        let screen = desktop.capture(area)?;
        self.traces.retain(|trace| {
            let part = (trace.intersection(area)).and_then(|it| it.intersection(self.area));
            part.is_some_and(|it| rows(screen, area, it).eq(rows(&self.screen, self.area, it)))
        });
        self.screen.clone_from(screen);
        // Until it is known what came or moved during the capture, the frame must not be saved.
        (self.area, self.has_window) = (area, false);
        let after = Viewport::new(desktop, before.window, area)?;
        self.traces.retain(|trace| !after.covers.contains(trace));
        self.traces.extend(&after.covers);
        self.uncovered = self.blanked(&[&before.covers, &after.covers]);
        self.own = self.blanked(&[&before.covers, &self.traces, &before.others, &after.others]);
        self.has_window = before.window.is_some();
        Ok(self.uncovered.as_ref().unwrap_or(&self.screen))
    }

    /// The picture to save; `None` if it is not known which window it is of.
    pub fn own(&self) -> Option<&RgbImage> {
        (self.has_window).then(|| self.own.as_ref().unwrap_or(&self.screen))
    }

    fn blanked(&self, lists: &[&[Rect]]) -> Option<RgbImage> {
        let mut image = None;
        let parts = lists.iter().copied().flatten();
        for part in parts.filter_map(|it| it.intersection(self.area)) {
            let image = image.get_or_insert_with(|| self.screen.clone());
            let part = part.translated(-self.area.x, -self.area.y);
            for y in part.y..part.bottom() {
                (part.x..part.right()).for_each(|x| image.put_pixel(x as u32, y as u32, BLANK));
            }
        }
        image
    }
}

/// The bytes of each row of `part`, in an `image` of `area`.
fn rows(image: &RgbImage, area: Rect, part: Rect) -> impl Iterator<Item = &[u8]> {
    let part = part.translated(-area.x, -area.y);
    let rows = image.chunks_exact(3 * area.width as usize);
    (rows.skip(part.y as usize).take(part.height as usize))
        .map(move |row| &row[3 * part.x as usize..3 * part.right() as usize])
}
