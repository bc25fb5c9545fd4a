//! One template, and its RGB distance from a part of a frame.

use std::cell::OnceCell;
use std::ops::Range;

use image::{RgbImage, RgbaImage};

use super::lettering::Lettering;
use crate::simd::pixels;
use crate::vision::Point;
use crate::vision::pixels::{Correlation, by_cell, lumas, mean_colour};
use crate::vision::stats::Scored;

/// A match this good is not bettered elsewhere in a region.
pub const FLAWLESS: f32 = 0.985;
/// A search does not finish working out a score below this.
const HOPELESS: f32 = 0.3;
const PROBE_MISSES_ALLOWED: usize = 3;
/// The noise, in levels of a channel, that even a flat picture is granted.
const NOISE_FLOOR: f32 = 14.0;

/// A template: a picture in colour, or the mask of some lettering.
#[derive(Debug, Clone)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    kind: Kind,
}

#[derive(Debug, Clone)]
enum Kind {
    Colours(Colours),
    Lettering(Lettering),
}

#[derive(Debug, Clone)]
struct Colours {
    /// The bytes in a row.
    stride: usize,
    rgb: Vec<u8>,
    mean: [u8; 3],
    /// 255 for each byte of an opaque pixel, else 0.
    opaque: Vec<u8>,
    /// Each row that has opaque pixels, and the bytes of it that hold them.
    spans: Vec<(usize, Range<usize>)>,
    /// The squared distance at which nothing of the picture is left.
    energy: f32,
    probes: Vec<Probe>,
    /// Three light bytes and three dark ones, each a row and a place in it.
    extremes: [[(usize, usize); 3]; 2],
    /// How much lighter the light ones must be, between them, for a place to be looked at.
    least_contrast: i32,
}

/// A telling pixel. A few of them rule most places out before the whole picture is compared.
#[derive(Debug, Clone, Copy)]
struct Probe {
    at: (usize, usize),
    colour: [u8; 3],
    tolerance: u32,
}

#[inline]
fn taxicab(a: &[u8], b: &[u8]) -> u32 {
    u32::from(a[0].abs_diff(b[0])) + u32::from(a[1].abs_diff(b[1])) + u32::from(a[2].abs_diff(b[2]))
}

impl Colours {
    fn new(image: &RgbaImage) -> Result<Colours, String> {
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
            Some(Probe {
                at: point,
                colour,
                tolerance: (taxicab(&colour, &mean) * 2 / 3).max(60),
            })
        });
        let rows = points.chunk_by(|a, b| a.1 == b.1);
        let level = |(y, byte): (usize, usize)| i32::from(at((byte / 3, y))[byte % 3]);
        let range = |channel: usize| {
            let levels = points.iter().map(|&point| at(point)[channel]);
            levels.clone().max().unwrap_or(0) - levels.min().unwrap_or(0)
        };
        // Green, unless it is flat: compression and blur spare it most.
        let channel = (0..3)
            .max_by_key(|&channel| u32::from(range(channel)) * [2, 3, 1][channel])
            .unwrap_or(1);
        let extremes = [1, -1].map(|sign| {
            [0, 1, 2].map(|third| {
                let part = points
                    .iter()
                    .skip(third * points.len() / 3)
                    .take(points.len() / 3 + 1);
                part.map(|&(x, y)| (y, x * 3 + channel))
                    .max_by_key(|&byte| sign * level(byte))
                    .unwrap_or_default()
            })
        });
        let [light, dark] = extremes.map(|bytes| bytes.into_iter().map(level).sum::<i32>());
        Ok(Colours {
            mean,
            extremes,
            least_contrast: (light - dark) * 2 / 5 - 40,
            stride: image.width() as usize * 3,
            rgb: image.pixels().flat_map(|p| [p[0], p[1], p[2]]).collect(),
            opaque: image
                .pixels()
                .flat_map(|p| [if solid(&p.0) { 255 } else { 0 }; 3])
                .collect(),
            spans: rows
                .map(|row| (row[0].1, row[0].0 * 3..(row[row.len() - 1].0 + 1) * 3))
                .collect(),
            energy: points.iter().flat_map(|&point| spread(point)).sum(),
            probes: probes.collect(),
        })
    }

    /// The score against `bytes`, which have `stride` to a row; 0 if it is under `least`.
    fn score(&self, bytes: &[u8], stride: usize, least: f32) -> f32 {
        let (mut distance, limit) = (0u64, ((1.0 - least) * self.energy) as u64);
        for (y, span) in &self.spans {
            let (seen, own) = (
                &bytes[y * stride..][span.clone()],
                y * self.stride + span.start,
            );
            distance += u64::from(pixels::distance(
                seen,
                &self.rgb[own..],
                &self.opaque[own..],
            ));
            if distance > limit {
                return 0.0;
            }
        }
        1.0 - distance as f32 / self.energy
    }

    /// Adds to `plausible` those of the first `columns` places in `bytes` that the probes allow.
    fn sift(&self, bytes: &[u8], stride: usize, columns: usize, plausible: &mut Vec<usize>) {
        let run = |(y, byte): (usize, usize)| &bytes[y * stride + byte..][..columns * 3 - 2];
        let [[a, b, c], [d, e, f]] = self.extremes;
        let (a, b, c, d, e, f) = (run(a), run(b), run(c), run(d), run(e), run(f));
        for x in 0..columns {
            let sum = |p: &[u8], q: &[u8], r: &[u8]| {
                i32::from(p[x * 3]) + i32::from(q[x * 3]) + i32::from(r[x * 3])
            };
            if sum(a, b, c) - sum(d, e, f) >= self.least_contrast
                && self.is_plausible(&bytes[x * 3..], stride)
            {
                plausible.push(x);
            }
        }
    }

    #[inline]
    fn is_plausible(&self, bytes: &[u8], stride: usize) -> bool {
        let mut misses = 0;
        for probe in &self.probes {
            let seen = &bytes[probe.at.1 * stride + probe.at.0 * 3..][..3];
            misses += usize::from(taxicab(seen, &probe.colour) > probe.tolerance);
            if misses > PROBE_MISSES_ALLOWED {
                return false;
            }
        }
        true
    }
}

impl Picture {
    /// `image` as a template; as a mask if `lettering`.
    pub fn new(image: &RgbaImage, lettering: bool) -> Result<Picture, String> {
        let (width, height) = (image.width() as usize, image.height() as usize);
        if width.max(height) > 2048 {
            return Err(
                "the picture is too large for a template; crop it to at most 2048 pixels a side"
                    .into(),
            );
        }
        let kind = if lettering {
            Kind::Lettering(Lettering::new(image)?)
        } else {
            Kind::Colours(Colours::new(image)?)
        };
        Ok(Picture {
            width,
            height,
            kind,
        })
    }

    pub fn lettering(&self) -> Option<&Lettering> {
        match &self.kind {
            Kind::Lettering(lettering) => Some(lettering),
            Kind::Colours(_) => None,
        }
    }

    /// Its mean colour, unless it is a mask.
    pub fn mean(&self) -> Option<[u8; 3]> {
        match &self.kind {
            Kind::Colours(colours) => Some(colours.mean),
            Kind::Lettering(_) => None,
        }
    }

    /// How well the picture fits `crop`, which is of its size: the share of its contrast that the
    /// squared RGB distance leaves. Lettering is compared by shape alone, as its ground is unknown.
    pub fn score(&self, crop: &RgbImage) -> f32 {
        match &self.kind {
            Kind::Colours(colours) => colours.score(crop, colours.stride, 0.0),
            Kind::Lettering(lettering) => lettering.score_at(crop, Point::default()),
        }
    }

    /// The best place in `image`, unless every one is hopeless. `brightness` keeps that of the
    /// image for the next search.
    pub(in crate::vision) fn search(
        &self,
        image: &RgbImage,
        brightness: &OnceCell<Vec<u8>>,
    ) -> Option<Scored<Point>> {
        let width = image.width() as usize;
        let columns = width.checked_sub(self.width)? + 1;
        let lines = (image.height() as usize).checked_sub(self.height)? + 1;
        let mut best = Scored::new(Point::default(), HOPELESS);
        // The middle is the likeliest place, and a flawless match there ends the search.
        let order = (lines / 2..lines).chain(0..lines / 2);
        let mut plausible = Vec::new();
        for y in order {
            plausible.clear();
            let (bytes, stride) = (&image.as_raw()[y * width * 3..], width * 3);
            match &self.kind {
                Kind::Colours(colours) => colours.sift(bytes, stride, columns, &mut plausible),
                Kind::Lettering(lettering) => {
                    let lumas = brightness.get_or_init(|| lumas(image));
                    lettering.sift(&lumas[y * width..], width, columns, &mut plausible);
                }
            }
            plausible.sort_unstable_by_key(|x| x.abs_diff(columns / 2));
            for &x in &plausible {
                let value = Point::new(x as i32, y as i32);
                let score = match &self.kind {
                    Kind::Colours(colours) => colours.score(&bytes[x * 3..], stride, best.score),
                    Kind::Lettering(lettering) => lettering.score_at(image, value),
                };
                if score > best.score {
                    best = Scored { value, score };
                }
                if score >= FLAWLESS {
                    return Some(best);
                }
            }
        }
        (best.score > HOPELESS).then_some(best)
    }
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
