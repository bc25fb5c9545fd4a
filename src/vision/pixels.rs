//! Arithmetic on pixels that the matchers share.

use image::{ImageBuffer, Pixel, RgbImage};

use super::stats::percentile;
use crate::vision::Rect;

/// Probes are spread over a grid of this many columns and rows.
const PROBE_GRID: (usize, usize) = (4, 3);

/// Brightness, as JPEG keeps it at full resolution.
#[inline]
pub(super) fn luma(rgb: &[u8]) -> u8 {
    ((77 * u16::from(rgb[0]) + 150 * u16::from(rgb[1]) + 29 * u16::from(rgb[2]) + 128) >> 8) as u8
}

/// A mask's coverage of one pixel: its brightness, where it is not clear.
pub(crate) fn mask_level(rgba: &[u8]) -> u8 {
    (u16::from(luma(rgba)) * u16::from(rgba[3]) / 255) as u8
}

/// The brightness of each pixel, row by row.
pub(super) fn lumas(image: &RgbImage) -> Vec<u8> {
    let (pixels, _) = image.as_raw().as_chunks::<3>();
    pixels.iter().map(|rgb| luma(rgb)).collect()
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

/// The pixels of `rect`, which must lie in `image`.
#[inline]
pub(super) fn pixels_in(image: &RgbImage, rect: Rect) -> impl Iterator<Item = &[u8]> {
    rows(image, rect).flat_map(|row| row.chunks_exact(3))
}

/// All of `image`.
pub fn bounds<P: Pixel>(image: &ImageBuffer<P, Vec<P::Subpixel>>) -> Rect {
    Rect::new(0, 0, image.width(), image.height())
}

/// As much of `area` as is in `image`.
pub(super) fn clipped(image: &RgbImage, area: Rect) -> Rect {
    area.intersection(bounds(image)).unwrap_or_default()
}

/// A copy of as much of `area` as is in `image`.
pub(crate) fn cut(image: &RgbImage, area: Rect) -> RgbImage {
    let area = clipped(image, area);
    let mut bytes = Vec::with_capacity(area.width as usize * area.height as usize * 3);
    rows(image, area).for_each(|row| bytes.extend_from_slice(row));
    RgbImage::from_raw(area.width, area.height, bytes).expect("each row was copied")
}

pub(super) fn mean_colour<'a>(pixels: impl Iterator<Item = &'a [u8]>) -> Option<[u8; 3]> {
    let (mut sum, mut count) = ([0u64; 3], 0);
    for pixel in pixels {
        (0..3).for_each(|channel| sum[channel] += u64::from(pixel[channel]));
        count += 1;
    }
    (count > 0).then(|| sum.map(|sum| (sum / count) as u8))
}

/// The median of each channel.
pub(super) fn median_colour<'a>(pixels: impl Iterator<Item = &'a [u8]>) -> [u8; 3] {
    let pixels: Vec<&[u8]> = pixels.collect();
    [0, 1, 2].map(|at| percentile(pixels.iter().map(|rgb| rgb[at]), 50).unwrap_or(0))
}

/// The mean colour of `part` of `image`.
pub(crate) fn mean_of(image: &RgbImage, part: Rect) -> [u8; 3] {
    mean_colour(pixels_in(image, part)).unwrap_or_default()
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
