//! A picture with transparency, and smooth shapes to put on it.

use image::{RgbImage, RgbaImage};

use crate::vision::{Point, Rect};

/// Red, green and blue.
pub type Colour = [u8; 3];

pub(super) const WHITE: Colour = [255; 3];
pub(super) const BLACK: Colour = [0; 3];

/// The colour written `0xRRGGBB`.
pub(super) const fn rgb(hex: u32) -> Colour {
    [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]
}

/// The colour that lies `share` of the way from `from` to `to`.
pub(super) fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    let share = share.clamp(0.0, 1.0);
    [0, 1, 2].map(|c| (f32::from(from[c]) * (1.0 - share) + f32::from(to[c]) * share).round() as u8)
}

/// A shape, as the distance from a point to its edge: negative inside.
pub(super) trait Shape: Fn(f32, f32) -> f32 + Copy {}

impl<F: Fn(f32, f32) -> f32 + Copy> Shape for F {}

fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}

pub(super) fn disc(cx: f32, cy: f32, radius: f32) -> impl Shape {
    move |x, y| length(x - cx, y - cy) - radius
}

pub(super) fn rounded(area: Rect, radius: f32) -> impl Shape {
    let (half_width, half_height) = (area.width as f32 / 2.0, area.height as f32 / 2.0);
    move |x: f32, y: f32| {
        let dx = (x - area.x as f32 - half_width).abs() - half_width + radius;
        let dy = (y - area.y as f32 - half_height).abs() - half_height + radius;
        length(dx.max(0.0), dy.max(0.0)) + dx.max(dy).min(0.0) - radius
    }
}

/// A rectangle whose short sides are half circles.
pub(super) fn pill(area: Rect) -> impl Shape {
    rounded(area, area.height as f32 / 2.0)
}

/// A triangle whose corners are given clockwise.
pub(super) fn triangle(corners: [(f32, f32); 3]) -> impl Shape {
    move |x: f32, y: f32| {
        let beyond = |side: usize| {
            let ((ax, ay), (bx, by)) = (corners[side], corners[(side + 1) % 3]);
            ((x - ax) * (by - ay) - (y - ay) * (bx - ax)) / length(bx - ax, by - ay)
        };
        beyond(0).max(beyond(1)).max(beyond(2))
    }
}

/// `shape` with its edge moved inwards.
pub(super) fn inset(shape: impl Shape, by: f32) -> impl Shape {
    move |x, y| shape(x, y) + by
}

/// The band of this `width` just inside the edge of `shape`.
pub(super) fn outline(shape: impl Shape, width: f32) -> impl Shape {
    move |x, y| (shape(x, y) + width / 2.0).abs() - width / 2.0
}

/// Colours are stored multiplied by their opacity.
#[derive(Debug, Clone)]
pub(super) struct Canvas(RgbaImage);

impl Canvas {
    pub fn new(area: Rect) -> Canvas {
        Canvas(RgbaImage::new(area.width, area.height))
    }

    pub fn area(&self) -> Rect {
        Rect::new(0, 0, self.0.width(), self.0.height())
    }

    /// Lays `colour` over one pixel, if the canvas has it.
    pub fn tint(&mut self, x: i32, y: i32, [r, g, b]: Colour, opacity: f32) {
        if opacity > 0.0 && self.area().contains(Point::new(x, y)) {
            let opacity = opacity.min(1.0);
            let pixel = self.0.get_pixel_mut(x as u32, y as u32);
            for (under, over) in pixel.0.iter_mut().zip([r, g, b, 255]) {
                *under =
                    (f32::from(*under) * (1.0 - opacity) + f32::from(over) * opacity + 0.5) as u8;
            }
        }
    }

    /// Gives each pixel of `area` the colour and opacity that `paint` has for its middle.
    pub fn shade(&mut self, area: Rect, paint: impl Fn(f32, f32) -> (Colour, f32)) {
        for y in area.y..area.bottom() {
            for x in area.x..area.right() {
                let (colour, opacity) = paint(x as f32 + 0.5, y as f32 + 0.5);
                self.tint(x, y, colour, opacity);
            }
        }
    }

    pub fn fill(&mut self, shape: impl Shape, colour: Colour) {
        self.shade(self.area(), |x, y| (colour, 0.5 - shape(x, y)));
    }

    /// Lays the canvas, with its top left at `at`, over the part of `target` within `clip`.
    pub fn stamp(&self, target: &mut RgbImage, at: Point, clip: Rect) {
        let Some(area) = self.area().translated(at.x, at.y).intersection(clip) else {
            return;
        };
        let (width, stride) = (area.width as usize, target.width() as usize);
        let (source, target): (&[u8], &mut [u8]) = (&self.0, target);
        for y in area.y..area.bottom() {
            let from = (y - at.y) as usize * self.0.width() as usize + (area.x - at.x) as usize;
            let to = y as usize * stride + area.x as usize;
            let over = source[from * 4..][..width * 4].as_chunks::<4>().0;
            let under = target[to * 3..][..width * 3].as_chunks_mut::<3>().0;
            for (under, over @ &[r, g, b, opacity]) in under.iter_mut().zip(over) {
                let through = |under: u8| (u16::from(under) * u16::from(!opacity) / 255) as u8;
                *under = match opacity {
                    0 => continue,
                    255 => [r, g, b],
                    _ => std::array::from_fn(|c| over[c].saturating_add(through(under[c]))),
                };
            }
        }
    }

    /// The canvas on a plain `ground`.
    pub fn flatten(&self, ground: Colour) -> RgbImage {
        let mut image = RgbImage::from_pixel(self.0.width(), self.0.height(), ground.into());
        self.stamp(&mut image, Point::default(), self.area());
        image
    }
}

/// Copies `area` of `source` so that its top left lands on `to`. Both must hold all of it.
pub fn copy(source: &RgbImage, area: Rect, target: &mut RgbImage, to: Point) {
    let start = |width: u32, x: i32, y: i32| (y as usize * width as usize + x as usize) * 3;
    let (bytes, target_width) = (area.width as usize * 3, target.width());
    let target: &mut [u8] = target;
    for row in 0..area.height as i32 {
        let line = &source.as_raw()[start(source.width(), area.x, area.y + row)..][..bytes];
        target[start(target_width, to.x, to.y + row)..][..bytes].copy_from_slice(line);
    }
}
