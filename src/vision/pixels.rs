//! Arithmetic on pixels that the matchers share.

use image::RgbImage;

use crate::vision::Rect;

/// Probes are spread over a grid of this many columns and rows.
const PROBE_GRID: (usize, usize) = (4, 3);

/// What one region of a frame was seen to hold, and how well that fits: 1 is a perfect match.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Scored<T> {
    pub value: T,
    pub score: f32,
}

/// Brightness, as JPEG keeps it at full resolution.
#[inline]
pub(super) fn luma(rgb: &[u8]) -> u8 {
    ((77 * u16::from(rgb[0]) + 150 * u16::from(rgb[1]) + 29 * u16::from(rgb[2]) + 128) >> 8) as u8
}

/// A mask's coverage of one pixel: its brightness, where it is not clear.
pub(super) fn mask_level(rgba: &[u8]) -> u8 {
    (u16::from(luma(rgba)) * u16::from(rgba[3]) / 255) as u8
}

/// The brightness of each pixel, row by row.
pub(super) fn lumas(image: &RgbImage) -> Vec<u8> {
    image
        .as_raw()
        .as_chunks::<3>()
        .0
        .iter()
        .map(|rgb| luma(rgb))
        .collect()
}

/// The largest difference in any channel.
#[inline]
pub(crate) fn colour_gap(a: &[u8], b: &[u8]) -> u8 {
    a[0].abs_diff(b[0])
        .max(a[1].abs_diff(b[1]))
        .max(a[2].abs_diff(b[2]))
}

#[inline]
pub(super) fn pixel(image: &RgbImage, x: usize, y: usize) -> &[u8] {
    &image.as_raw()[(y * image.width() as usize + x) * 3..][..3]
}

/// The bytes of each row of `rect`, which must lie in `image`.
#[inline]
pub(super) fn rows(image: &RgbImage, rect: Rect) -> impl Iterator<Item = &[u8]> {
    let stride = image.width() as usize * 3;
    (rect.y..rect.bottom()).map(move |y| {
        &image.as_raw()[y as usize * stride + rect.x as usize * 3..][..rect.width as usize * 3]
    })
}

pub(super) fn frame_of(image: &RgbImage) -> Rect {
    Rect::new(0, 0, image.width(), image.height())
}

pub(super) fn mean_colour<'a>(pixels: impl Iterator<Item = &'a [u8]>) -> Option<[u8; 3]> {
    let (mut sum, mut count) = ([0u64; 3], 0);
    for pixel in pixels {
        (0..3).for_each(|channel| sum[channel] += u64::from(pixel[channel]));
        count += 1;
    }
    (count > 0).then(|| sum.map(|sum| (sum / count) as u8))
}

/// The mean colour of `part` of `image`.
pub(super) fn mean_of(image: &RgbImage, part: Rect) -> [u8; 3] {
    mean_colour(rows(image, part).flat_map(|row| row.chunks_exact(3))).unwrap_or_default()
}

/// Whether the best score stands clear of the runner-up's: it leaves under half as much unexplained.
pub(super) fn has_margin(best: f32, runner_up: f32) -> bool {
    1.0 - runner_up >= 2.0 * (1.0 - best) + 0.005
}

/// `points` split by the cells of [`PROBE_GRID`] laid over them.
pub(super) fn by_cell(points: &[(usize, usize)]) -> Vec<Vec<(usize, usize)>> {
    let mut cells = vec![Vec::new(); PROBE_GRID.0 * PROBE_GRID.1];
    let span = |of: fn(&(usize, usize)) -> usize| {
        let least = points.iter().map(of).min().unwrap_or(0);
        (least, points.iter().map(of).max().unwrap_or(0) + 1 - least)
    };
    let ((left, width), (top, height)) = (span(|p| p.0), span(|p| p.1));
    for &(x, y) in points {
        cells[(y - top) * PROBE_GRID.1 / height * PROBE_GRID.0 + (x - left) * PROBE_GRID.0 / width]
            .push((x, y));
    }
    cells
}

/// Running sums for the correlation of two series.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Correlation {
    count: f64,
    sums: [f64; 2],
    squares: [f64; 2],
    products: f64,
}

impl Correlation {
    #[inline]
    pub fn add(&mut self, a: f32, b: f32) {
        let (a, b) = (f64::from(a), f64::from(b));
        self.count += 1.0;
        self.sums = [self.sums[0] + a, self.sums[1] + b];
        self.squares = [self.squares[0] + a * a, self.squares[1] + b * b];
        self.products += a * b;
    }

    /// From -1 to 1; 0 if either series is flat.
    pub fn value(&self) -> f32 {
        let spread = |i: usize| self.squares[i] - self.sums[i] * self.sums[i] / self.count;
        let covariance = self.products - self.sums[0] * self.sums[1] / self.count;
        if spread(0).min(spread(1)) > 0.25 * self.count {
            (covariance / (spread(0) * spread(1)).sqrt()) as f32
        } else {
            0.0
        }
    }
}
