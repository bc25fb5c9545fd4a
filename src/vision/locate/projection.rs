//! Undoing display scaling, so that every matcher sees the table as the client drew it.

use image::RgbImage;

use crate::vision::Rect;
use crate::vision::pixels::{bounds, cut};

/// How table pixels map to those of an image, and what was done to them on the way.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Projection {
    /// Where the table's top left corner is in the image.
    pub origin: [f32; 2],
    /// Image pixels to a table pixel, across and down.
    pub scale: [f32; 2],
    pub filter: Filter,
}

/// How to get table pixels back.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Filter {
    /// Pixels were repeated, so picking one of each gives them back exactly.
    Nearest,
    /// Pixels were blended: interpolate, then sharpen by this much to undo the softening.
    Smooth(f32),
}

/// Cubic interpolation spans 4 pixels, and sharpening a table pixel more each way: 3 at 300%.
const MAX_TAPS: usize = 12;

struct Taps {
    first: i32,
    count: usize,
    weights: [f32; MAX_TAPS],
}

impl Projection {
    pub const fn at(origin: [f32; 2], scale: f32) -> Projection {
        Projection {
            origin,
            scale: [scale; 2],
            filter: Filter::Nearest,
        }
    }

    /// Where the table's coordinate `at` is in the image, along `axis` (0 is x).
    pub fn project(&self, axis: usize, at: f32) -> f32 {
        self.origin[axis] + at * self.scale[axis]
    }

    /// The image pixels that show `rect` of the table.
    pub fn area(&self, rect: Rect) -> Rect {
        let edge = |axis, at: i32| self.project(axis, at as f32).round() as i32;
        let across = [edge(0, rect.x), edge(0, rect.right())];
        Rect::between(across, [edge(1, rect.y), edge(1, rect.bottom())])
    }

    /// Every image pixel that [`Projection::sample`] may read for `rect`.
    pub fn footprint(&self, rect: Rect) -> Rect {
        let reach = if self.is_unscaled() {
            0
        } else {
            MAX_TAPS as i32 / 2
        };
        self.area(rect).grown(reach, reach)
    }

    /// Whether table pixels are image pixels.
    pub fn is_unscaled(&self) -> bool {
        self.scale == [1.0; 2] && self.filter == Filter::Nearest
    }

    pub fn with(self, filter: Filter) -> Projection {
        Projection { filter, ..self }
    }

    /// The same view, moved by image pixels.
    pub fn moved(self, by: [f32; 2]) -> Projection {
        let origin = [self.origin[0] + by[0], self.origin[1] + by[1]];
        Projection { origin, ..self }
    }

    /// The same view, moved by a fraction of a table pixel.
    pub fn nudged(self, by: [f32; 2]) -> Projection {
        self.moved([by[0] * self.scale[0], by[1] * self.scale[1]])
    }

    /// `rect` of the table at its own scale. Beyond the image, its edge repeats.
    pub fn sample(&self, image: &RgbImage, rect: Rect) -> RgbImage {
        let area = self.area(rect);
        if self.is_unscaled() && bounds(image).encloses(area) {
            return cut(image, area);
        }
        let mut bytes = Vec::with_capacity(rect.width as usize * rect.height as usize * 3);
        match self.filter {
            _ if image.is_empty() => return RgbImage::new(rect.width, rect.height),
            Filter::Nearest => self.pick(image, rect, &mut bytes),
            Filter::Smooth(sharpen) => self.blend(image, rect, sharpen, &mut bytes),
        }
        RgbImage::from_raw(rect.width, rect.height, bytes)
            .expect("a pixel was made for each of rect")
    }

    fn pick(&self, image: &RgbImage, rect: Rect, bytes: &mut Vec<u8>) {
        let nearest =
            |axis, at: i32, size: u32| (self.project(axis, at as f32 + 0.5) as u32).min(size - 1);
        let columns: Vec<u32> = (rect.x..rect.right())
            .map(|x| nearest(0, x, image.width()))
            .collect();
        for y in rect.y..rect.bottom() {
            let y = nearest(1, y, image.height());
            bytes.extend(columns.iter().flat_map(|&x| image.get_pixel(x, y).0));
        }
    }

    fn blend(&self, image: &RgbImage, rect: Rect, sharpen: f32, bytes: &mut Vec<u8>) {
        let columns: Vec<Taps> = (rect.x..rect.right())
            .map(|x| self.taps(0, x, sharpen))
            .collect();
        let (Some(left), Some(right)) = (columns.first(), columns.last()) else {
            return;
        };
        let (start, end) = (left.first, right.first + MAX_TAPS as i32);
        let (width, height) = (image.width() as i32, image.height() as i32);
        let (inner_start, inner_end) = (start.clamp(0, width - 1), end.clamp(1, width));
        let mut line = vec![0.0f32; (inner_end - inner_start) as usize * 3];
        for y in rect.y..rect.bottom() {
            let down = self.taps(1, y, sharpen);
            line.fill(0.0);
            for (row, weight) in (down.first..).zip(&down.weights[..down.count]) {
                let from =
                    (row.clamp(0, height - 1) as usize * width as usize + inner_start as usize) * 3;
                for (sum, &byte) in line.iter_mut().zip(&image.as_raw()[from..]) {
                    *sum += weight * f32::from(byte);
                }
            }
            for across in &columns {
                let mut sum = [0.5f32; 3];
                for (column, weight) in (across.first..).zip(&across.weights[..across.count]) {
                    let at = (column.clamp(inner_start, inner_end - 1) - inner_start) as usize * 3;
                    (0..3).for_each(|channel| sum[channel] += weight * line[at + channel]);
                }
                bytes.extend(sum.map(|sum| sum as u8));
            }
        }
    }

    fn taps(&self, axis: usize, at: i32, sharpen: f32) -> Taps {
        let centre = self.project(axis, at as f32 + 0.5) - 0.5;
        let reach = if sharpen > 0.0 { self.scale[axis] } else { 0.0 };
        let first = (centre - reach).floor() as i32 - 1;
        let count = (((centre + reach).floor() as i32 + 3 - first) as usize).min(MAX_TAPS);
        let weights = std::array::from_fn(|tap| {
            let distance = (first + tap as i32) as f32 - centre;
            (1.0 + 2.0 * sharpen) * cubic(distance)
                - sharpen * (cubic(distance - reach) + cubic(distance + reach))
        });
        Taps {
            first,
            count,
            weights,
        }
    }
}

/// The Catmull-Rom kernel.
fn cubic(distance: f32) -> f32 {
    let d = distance.abs();
    match d {
        ..1.0 => (1.5 * d - 2.5) * d * d + 1.0,
        ..2.0 => ((-0.5 * d + 2.5) * d - 4.0) * d + 2.0,
        _ => 0.0,
    }
}
