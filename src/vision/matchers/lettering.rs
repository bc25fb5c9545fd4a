//! A caption as a mask, which is known by its shape on any background, and then by its ink.

use image::{RgbImage, RgbaImage};

use crate::vision::pixels::{bounds, by_cell, luma, mask_level, mean_colour, rows};
use crate::vision::profile::Colour;
use crate::vision::{Point, Rect};

/// The least difference in brightness between a stroke and the ground beside it.
const LEAST_CONTRAST: u8 = 20;

#[derive(Debug, Clone)]
pub struct Lettering {
    frame: Rect,
    coverage: Vec<u8>,
    /// The sum of the coverage, and of its squares.
    sums: [f64; 2],
    /// Pairs of a pixel on a stroke and one off it.
    probes: Vec<[(usize, usize); 2]>,
    /// What each pixel's colour counts for in the colour of the ink.
    ink_weights: Vec<f32>,
}

impl Lettering {
    pub fn new(image: &RgbaImage) -> Result<Lettering, String> {
        let width = image.width() as usize;
        let coverage: Vec<u8> = image.pixels().map(|rgba| mask_level(&rgba.0)).collect();
        let points = |wanted: fn(u8) -> bool| -> Vec<(usize, usize)> {
            (0..coverage.len())
                .filter(|&i| wanted(coverage[i]))
                .map(|i| (i % width, i / width))
                .collect()
        };
        let (on, off) = (points(|level| level >= 160), points(|level| level < 16));
        let probes: Vec<_> = (by_cell(&on).into_iter())
            .filter_map(|cell| {
                let stroke = cell
                    .into_iter()
                    .max_by_key(|&(x, y)| coverage[y * width + x])?;
                // Three pixels away is off the stroke even when the frame is a little soft.
                let away = |&&(x, y): &&(usize, usize)| {
                    (x.abs_diff(stroke.0).pow(2) + y.abs_diff(stroke.1).pow(2)).abs_diff(9)
                };
                Some([stroke, *off.iter().min_by_key(away)?])
            })
            .collect();
        if probes.is_empty() {
            return Err(
                "with an ink, the picture must be a mask of white lettering on black".into(),
            );
        }
        let levels = || coverage.iter().map(|&level| f64::from(level));
        Ok(Lettering {
            frame: bounds(image),
            sums: [1, 2].map(|power| levels().map(|level| level.powi(power)).sum()),
            ink_weights: ink_weights(&coverage, width),
            coverage,
            probes,
        })
    }

    fn pixels<'a>(&self, image: &'a RgbImage, at: Point) -> impl Iterator<Item = &'a [[u8; 3]]> {
        rows(image, self.frame.translated(at.x, at.y)).map(|row| row.as_chunks().0)
    }

    /// The squared correlation of the mask with the brightness `at`.
    pub fn score_at(&self, image: &RgbImage, at: Point) -> f32 {
        let (mut sum, mut squares, mut products) = (0u64, 0u64, 0u64);
        for (seen, coverage) in self
            .pixels(image, at)
            .zip(self.coverage.chunks_exact(self.frame.width as usize))
        {
            for (seen, &level) in seen.iter().zip(coverage) {
                let seen = u64::from(luma(seen));
                (sum, squares, products) = (
                    sum + seen,
                    squares + seen * seen,
                    products + seen * u64::from(level),
                );
            }
        }
        let (count, sum) = (self.coverage.len() as f64, sum as f64);
        let seen_spread = (squares as f64 - sum * sum / count).max(count);
        let own_spread = self.sums[1] - self.sums[0] * self.sums[0] / count;
        ((products as f64 - sum * self.sums[0] / count).powi(2) / (seen_spread * own_spread)) as f32
    }

    /// Adds to `plausible` those of the first `columns` places in `lumas` where nearly all strokes
    /// are lighter, or nearly all darker, than the ground.
    pub fn sift(&self, lumas: &[u8], stride: usize, columns: usize, plausible: &mut Vec<usize>) {
        const LANES: usize = 16;
        let needed = (self.probes.len() - self.probes.len() / 8) as u8;
        for start in (0..columns).step_by(LANES) {
            let run = |(x, y): (usize, usize)| {
                let rest = &lumas[y * stride + x + start..];
                rest.first_chunk::<LANES>().copied().unwrap_or_else(|| {
                    std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(0))
                })
            };
            let (mut lighter, mut darker) = ([0u8; LANES], [0u8; LANES]);
            for &[on, off] in &self.probes {
                let (on, off) = (run(on), run(off));
                for lane in 0..LANES {
                    lighter[lane] += u8::from(on[lane].saturating_sub(off[lane]) >= LEAST_CONTRAST);
                    darker[lane] += u8::from(off[lane].saturating_sub(on[lane]) >= LEAST_CONTRAST);
                }
            }
            plausible.extend(
                (start..columns.min(start + LANES))
                    .filter(|x| lighter[x - start].max(darker[x - start]) >= needed),
            );
        }
    }

    /// The colour of what the lettering `at` is written on.
    pub fn ground_at(&self, image: &RgbImage, at: Point) -> [u8; 3] {
        let pixels = self.pixels(image, at).flatten().zip(&self.coverage);
        let blank = pixels.filter(|(_, level)| **level == 0);
        mean_colour(blank.map(|(rgb, _)| &rgb[..])).unwrap_or_default()
    }

    /// The colour of the lettering `at`, however blurred or compressed.
    pub fn ink_at(&self, image: &RgbImage, at: Point) -> [f32; 3] {
        let mut ink = [0.0; 3];
        for (seen, weights) in self
            .pixels(image, at)
            .zip(self.ink_weights.chunks_exact(self.frame.width as usize))
        {
            for (seen, weight) in seen.iter().zip(weights) {
                (0..3).for_each(|channel| ink[channel] += weight * f32::from(seen[channel]));
            }
        }
        ink
    }
}

/// Weights that extend the line from the ground's colour through the lettering's to full coverage.
/// A pixel is weighed by the strokes around it rather than on it, so ink that has bled still counts.
fn ink_weights(coverage: &[u8], width: usize) -> Vec<f32> {
    let height = coverage.len() / width;
    let (mut slopes, mut means) = (Vec::new(), Vec::new());
    for y in 0..height {
        let around = |x: usize| {
            let near = (y.saturating_sub(1)..height.min(y + 2))
                .flat_map(|y| &coverage[y * width..][x.saturating_sub(2)..width.min(x + 3)]);
            near.map(|&level| f32::from(level)).sum::<f32>()
        };
        // Row by row, since buttons are shaded from top to bottom.
        let mean = (0..width).map(around).sum::<f32>() / width as f32;
        slopes.extend((0..width).map(|x| around(x) - mean));
        means.extend(std::iter::repeat_n(mean, width));
    }
    let covered = |weights: &[f32]| {
        weights
            .iter()
            .zip(coverage)
            .map(|(weight, &level)| weight * f32::from(level) / 255.0)
            .sum::<f32>()
    };
    let total: f32 = means.iter().sum();
    let rest = (1.0 - covered(&means) / total) / covered(&slopes).max(1.0);
    means
        .iter()
        .zip(&slopes)
        .map(|(mean, slope)| mean / total + slope * rest)
        .collect()
}

/// The RGB distance from `seen` to the nearest of `inks`.
pub fn ink_distance(seen: [f32; 3], inks: &[Colour]) -> f32 {
    let distance = |ink: &Colour| {
        (0..3)
            .map(|c| (seen[c] - f32::from(ink.0[c])).powi(2))
            .sum::<f32>()
            .sqrt()
    };
    inks.iter().map(distance).fold(f32::INFINITY, f32::min)
}
