//! One template, and its RGB distance from a part of a frame.

use image::{RgbImage, RgbaImage};

use super::pixels::{Correlation, Scored, luma, lumas, mean_colour, pixel, rows};
use super::profile::Colour;
use super::{Point, Rect};

/// A match this good is not bettered elsewhere in a region.
const FLAWLESS: f32 = 0.985;
/// Probes are spread over a grid of this many columns and rows.
const PROBE_GRID: (usize, usize) = (4, 3);
const PROBE_MISSES_ALLOWED: usize = 3;
/// The noise, in levels of a channel, that even a flat picture is granted.
const NOISE_FLOOR: f32 = 14.0;

/// A template: a picture in colour, or the mask of some lettering.
#[derive(Debug, Clone)]
pub(super) struct Picture {
    pub width: usize,
    pub height: usize,
    look: Look,
}

#[derive(Debug, Clone)]
enum Look {
    Colours {
        rgb: Vec<u8>,
        /// 255 for each byte of an opaque pixel, else 0.
        opaque: Vec<u8>,
        /// The squared distance at which nothing of the picture is left.
        energy: f32,
        probes: Vec<ColourProbe>,
    },
    Lettering {
        coverage: Vec<u8>,
        /// Pairs of a pixel on a stroke and one off it.
        probes: Vec<[(usize, usize); 2]>,
    },
}

/// A telling pixel. A few of them rule most places out before the whole picture is compared.
#[derive(Debug, Clone, Copy)]
struct ColourProbe {
    at: (usize, usize),
    colour: [u8; 3],
    tolerance: u32,
}

fn taxicab(a: &[u8], b: &[u8]) -> u32 {
    (0..3)
        .map(|channel| u32::from(a[channel].abs_diff(b[channel])))
        .sum()
}

/// `points` split by the cells of [`PROBE_GRID`] laid over them.
fn by_cell(points: &[(usize, usize)]) -> Vec<Vec<(usize, usize)>> {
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

/// A mask's coverage of one pixel: its brightness, where it is not clear.
pub(super) fn mask_level(rgba: &[u8]) -> u8 {
    (u16::from(luma(rgba)) * u16::from(rgba[3]) / 255) as u8
}

impl Picture {
    /// `image` as a template; as a mask if `lettering`.
    pub fn new(image: &RgbaImage, lettering: bool) -> Result<Picture, String> {
        let (width, height) = (image.width() as usize, image.height() as usize);
        if width * height > 1 << 20 {
            return Err(
                "the picture is too large for a template; crop it to under a million pixels".into(),
            );
        }
        let look = if lettering {
            Picture::lettering(image)
        } else {
            Picture::colours(image)
        };
        Ok(Picture {
            width,
            height,
            look: look?,
        })
    }

    fn colours(image: &RgbaImage) -> Result<Look, String> {
        let at = |(x, y): (usize, usize)| &image.get_pixel(x as u32, y as u32).0[..];
        let solid = |rgba: &[u8]| rgba[3] >= 250;
        let points: Vec<_> = (image
            .enumerate_pixels()
            .filter(|(_, _, rgba)| solid(&rgba.0)))
        .map(|(x, y, _)| (x as usize, y as usize))
        .collect();
        let mean = mean_colour(points.iter().map(|&point| at(point)))
            .ok_or("the picture has no opaque pixel")?;
        let spread = |point| {
            (0..3).map(move |c| {
                f32::from(at(point)[c].abs_diff(mean[c])).powi(2) + NOISE_FLOOR.powi(2)
            })
        };
        let probes = by_cell(&points).into_iter().filter_map(|cell| {
            let point = cell
                .into_iter()
                .max_by_key(|&point| taxicab(at(point), &mean))?;
            let colour = [0, 1, 2].map(|channel| at(point)[channel]);
            Some(ColourProbe {
                at: point,
                colour,
                tolerance: (taxicab(&colour, &mean) * 2 / 3).max(60),
            })
        });
        Ok(Look::Colours {
            rgb: image.pixels().flat_map(|p| [p[0], p[1], p[2]]).collect(),
            opaque: image
                .pixels()
                .flat_map(|p| [if solid(&p.0) { 255 } else { 0 }; 3])
                .collect(),
            energy: points.iter().flat_map(|&point| spread(point)).sum(),
            probes: probes.collect(),
        })
    }

    fn lettering(image: &RgbaImage) -> Result<Look, String> {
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
        Ok(Look::Lettering { coverage, probes })
    }

    pub fn is_lettering(&self) -> bool {
        matches!(self.look, Look::Lettering { .. })
    }

    fn rect_at(&self, at: Point) -> Rect {
        Rect::new(at.x, at.y, self.width as u32, self.height as u32)
    }

    /// How well the picture fits with its top left `at`: the share of its contrast that the squared
    /// RGB distance leaves. Lettering is compared by shape alone, as its background is unknown.
    pub fn score_at(&self, image: &RgbImage, at: Point) -> f32 {
        let seen = rows(image, self.rect_at(at));
        match &self.look {
            Look::Colours {
                rgb,
                opaque,
                energy,
                ..
            } => {
                let wanted = rgb
                    .chunks_exact(self.width * 3)
                    .zip(opaque.chunks_exact(self.width * 3));
                let distance = seen.zip(wanted).map(|(seen, (rgb, opaque))| {
                    let gaps = seen
                        .iter()
                        .zip(rgb)
                        .zip(opaque)
                        .map(|((a, b), keep)| u16::from(a.abs_diff(*b) & keep));
                    u64::from(gaps.map(|gap| u32::from(gap * gap)).sum::<u32>())
                });
                (1.0 - distance.sum::<u64>() as f32 / energy).max(0.0)
            }
            Look::Lettering { coverage, .. } => {
                let mut fit = Correlation::default();
                for (seen, &level) in seen.flat_map(|row| row.chunks_exact(3)).zip(coverage) {
                    fit.add(luma(seen).into(), level.into());
                }
                fit.value().powi(2)
            }
        }
    }

    fn is_plausible(&self, image: &RgbImage, x: usize, y: usize) -> bool {
        let seen = |at: (usize, usize)| pixel(image, x + at.0, y + at.1);
        match &self.look {
            Look::Colours { probes, .. } => {
                let mut misses = probes
                    .iter()
                    .filter(|probe| taxicab(seen(probe.at), &probe.colour) > probe.tolerance);
                misses.nth(PROBE_MISSES_ALLOWED).is_none()
            }
            Look::Lettering { probes, .. } => {
                let (mut not_light, mut not_dark) = (0, 0);
                probes.iter().all(|&[on, off]| {
                    let contrast = i16::from(luma(seen(on))) - i16::from(luma(seen(off)));
                    not_light += usize::from(contrast < 20);
                    not_dark += usize::from(contrast > -20);
                    not_light.min(not_dark) <= probes.len() / 8
                })
            }
        }
    }

    /// The best place in `image`, unless its probes rule out every one.
    pub fn search(&self, image: &RgbImage) -> Option<Scored<Point>> {
        let columns = (image.width() as usize).checked_sub(self.width)?;
        let lines = (image.height() as usize).checked_sub(self.height)?;
        let all = (0..=lines).flat_map(|y| (0..=columns).map(move |x| (x, y)));
        let mut best: Option<Scored<Point>> = None;
        for (x, y) in std::iter::once((columns / 2, lines / 2)).chain(all) {
            if self.is_plausible(image, x, y) {
                let value = Point::new(x as i32, y as i32);
                let score = self.score_at(image, value);
                if best.is_none_or(|best| score > best.score) {
                    best = Some(Scored { value, score });
                }
                if score >= FLAWLESS {
                    break;
                }
            }
        }
        best
    }

    /// The colour of the lettering `at`, however blurred or compressed. Each pixel is weighed by
    /// the strokes around it rather than on it, so ink that has bled still counts.
    pub fn ink_at(&self, image: &RgbImage, at: Point) -> Option<[f32; 3]> {
        let Look::Lettering { coverage, .. } = &self.look else {
            return None;
        };
        let (width, height) = (self.width, self.height);
        let (mut slope, mut spread) = ([0.0f32; 3], 0.0);
        let (mut colour, mut covered, mut weight) = ([0.0f32; 3], 0.0, 0.0);
        for (y, seen) in rows(image, self.rect_at(at)).enumerate() {
            let around: Vec<f32> = (0..width)
                .map(|x| {
                    let near = (y.saturating_sub(1)..height.min(y + 2)).flat_map(|y| {
                        &coverage[y * width..][x.saturating_sub(2)..width.min(x + 3)]
                    });
                    near.map(|&level| u32::from(level)).sum::<u32>() as f32
                })
                .collect();
            // Row by row, since buttons are shaded from top to bottom.
            let mean = around.iter().sum::<f32>() / width as f32;
            for (x, seen) in seen.chunks_exact(3).enumerate() {
                let level = f32::from(coverage[y * width + x]) / 255.0;
                spread += (around[x] - mean) * level;
                (covered, weight) = (covered + mean * level, weight + mean);
                for channel in 0..3 {
                    slope[channel] += (around[x] - mean) * f32::from(seen[channel]);
                    colour[channel] += mean * f32::from(seen[channel]);
                }
            }
        }
        (spread > 0.0).then(|| {
            [0, 1, 2].map(|c| colour[c] / weight + slope[c] / spread * (1.0 - covered / weight))
        })
    }
}

/// The RGB distance from `seen` to the nearest of `inks`.
pub(super) fn ink_distance(seen: [f32; 3], inks: &[Colour]) -> f32 {
    let distance = |ink: &Colour| {
        (0..3)
            .map(|c| (seen[c] - f32::from(ink.0[c])).powi(2))
            .sum::<f32>()
            .sqrt()
    };
    inks.iter().map(distance).fold(f32::INFINITY, f32::min)
}

/// Where `needle` is most like a part of `haystack` by shape alone, and the correlation there.
pub fn find(haystack: &RgbImage, needle: &RgbImage) -> (Point, f32) {
    let (field, wanted) = (lumas(haystack), lumas(needle));
    let (stride, width) = (haystack.width() as usize, needle.width().max(1) as usize);
    let mut best = (Point::default(), -1.0);
    for y in 0..(haystack.height() + 1).saturating_sub(needle.height()) as usize {
        for x in 0..(stride + 1).saturating_sub(width) {
            let mut fit = Correlation::default();
            for (line, wanted) in wanted.chunks_exact(width).enumerate() {
                for (&a, &b) in field[(y + line) * stride + x..].iter().zip(wanted) {
                    fit.add(a.into(), b.into());
                }
            }
            if fit.value() > best.1 {
                best = (Point::new(x as i32, y as i32), fit.value());
            }
        }
    }
    best
}
