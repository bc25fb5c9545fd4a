//! The desktop around the window: wallpaper, tears and pop-ups.

use image::RgbImage;

use super::canvas::{Canvas, WHITE, copy, outline, rgb, rounded};
use super::lettering::Lettering;
use super::painter::Painter;
use crate::practice::layout::WINDOW;
use crate::practice::theme::Theme;
use crate::practice::truth::Picture;
use crate::vision::{Point, Rect};

const WALLPAPER: u32 = 0x5C7A8C;

pub(in crate::practice) struct Screen {
    painter: Painter,
    composed: RgbImage,
    pop_up: Option<Canvas>,
}

impl Screen {
    pub fn new(theme: Theme) -> Screen {
        Screen {
            painter: Painter::new(theme),
            composed: RgbImage::default(),
            pop_up: None,
        }
    }

    /// What shows in `area`, which is given in the window's coordinates and may reach beyond it.
    pub fn capture(&mut self, picture: &Picture<'_>, area: Rect) -> &RgbImage {
        if area == WINDOW && picture.tear == 0 && picture.cover.is_none() {
            return self.painter.paint(picture.lower);
        }
        if area != WINDOW || self.composed.dimensions() != (area.width, area.height) {
            self.composed = RgbImage::from_pixel(area.width, area.height, rgb(WALLPAPER).into());
        }
        let tear = picture.tear as u32;
        let upper = Rect::new(0, 0, WINDOW.width, tear);
        let lower = Rect::new(0, picture.tear, WINDOW.width, WINDOW.height - tear);
        for (scene, rows) in [(picture.upper, upper), (picture.lower, lower)] {
            if let Some(part) = rows.intersection(area) {
                let to = Point::new(part.x - area.x, part.y - area.y);
                copy(self.painter.paint(scene), part, &mut self.composed, to);
            }
        }
        if let Some(cover) = picture.cover {
            let size = Rect::new(0, 0, cover.width, cover.height);
            self.pop_up.take_if(|drawn| drawn.area() != size);
            let at = Point::new(cover.x - area.x, cover.y - area.y);
            let whole = Rect::new(0, 0, area.width, area.height);
            let drawn = self.pop_up.get_or_insert_with(|| pop_up(size));
            drawn.stamp(&mut self.composed, at, whole);
        }
        &self.composed
    }
}

fn pop_up(area: Rect) -> Canvas {
    let mut canvas = Canvas::new(area);
    let (title, frame) = (Rect::new(0, 0, area.width, 26), rgb(0x3D6FB4));
    canvas.shade(area, |_, _| (rgb(0xE9E9EC), 1.0));
    canvas.shade(title, |_, _| (frame, 1.0));
    canvas.fill(outline(rounded(area, 0.0), 1.0), frame);
    let lettering = Lettering::new(dejavu::sans::bold(), 14.0);
    lettering.write(&mut canvas, title, "Updates", WHITE);
    let body = area.translated(0, 13);
    lettering.write(&mut canvas, body, "Restart in 15 min?", rgb(0x222222));
    canvas
}
