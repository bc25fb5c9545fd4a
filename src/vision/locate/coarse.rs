//! The rough search: an anchor's light and shade, sought in a shrunken image.

use std::cell::{Cell, OnceCell};

use image::RgbImage;
use itertools::iproduct;

use super::AnchorTemplate;
use crate::vision::Rect;
use crate::vision::pixels::lumas;
use crate::vision::stats::Scored;

/// Cells of the anchor that are compared at each place.
const PROBES: usize = 56;
/// Places that are passed on to be fitted.
const PEAKS: usize = 3;

/// The most places that one search compares, which take about a second. It takes a small anchor
/// and a huge image to need so many.
const MOST_PLACES: usize = 40_000_000;

/// Brightness at every `step`th pixel, each the mean of a square twice that wide. The overlap keeps
/// an anchor recognisable when it falls between cells.
struct Level {
    width: usize,
    height: usize,
    cells: Vec<f32>,
}

/// An image's brightness at steps of 1, 2, 4 and 8 pixels, each made when first needed.
pub struct Pyramid<'a> {
    pub image: &'a RgbImage,
    halves: [OnceCell<(usize, Vec<u8>)>; 4],
    levels: [OnceCell<Level>; 4],
    places_left: Cell<usize>,
}

impl<'a> Pyramid<'a> {
    pub fn new(image: &'a RgbImage) -> Pyramid<'a> {
        Pyramid {
            image,
            halves: Default::default(),
            levels: Default::default(),
            places_left: Cell::new(MOST_PLACES),
        }
    }

    /// The width and the brightness of the image halved `times`.
    pub fn halved(&self, times: usize) -> &(usize, Vec<u8>) {
        self.halves[times].get_or_init(|| {
            let Some((width, finer)) = times.checked_sub(1).map(|times| self.halved(times)) else {
                return (self.image.width() as usize, lumas(self.image));
            };
            let mut cells = Vec::with_capacity(finer.len() / 4);
            for pair in finer.chunks_exact(2 * width.max(&1)) {
                let (upper, lower) = pair.split_at(*width);
                let blocks = upper.chunks_exact(2).zip(lower.chunks_exact(2));
                cells.extend(blocks.map(|(a, b)| {
                    ((u16::from(a[0]) + u16::from(a[1]) + u16::from(b[0]) + u16::from(b[1]) + 2)
                        / 4) as u8
                }));
            }
            (width / 2, cells)
        })
    }

    fn level(&self, times: usize) -> &Level {
        self.levels[times].get_or_init(|| {
            let (width, halved) = self.halved(times);
            let lines = || halved.chunks_exact(*width.max(&1));
            let mut cells = Vec::with_capacity(halved.len());
            for (upper, lower) in lines().zip(lines().skip(1)) {
                let blocks = upper
                    .iter()
                    .zip(&upper[1..])
                    .zip(lower.iter().zip(&lower[1..]));
                // Centred on zero, so that sums of squares keep their precision.
                cells.extend(blocks.map(|((&a, &b), (&c, &d))| {
                    f32::from(u16::from(a) + u16::from(b) + u16::from(c) + u16::from(d)) / 4.0
                        - 128.0
                }));
            }
            Level {
                width: width.saturating_sub(1),
                height: lines().count().saturating_sub(1),
                cells,
            }
        })
    }

    /// The likeliest places, best first, for the top left of `template` at `scale`, within `corners`.
    /// There are none once the search has compared [`MOST_PLACES`].
    pub fn peaks(
        &self,
        template: &AnchorTemplate,
        scale: f32,
        corners: Rect,
    ) -> Vec<Scored<[f32; 2]>> {
        let times = halvings(template, scale);
        let (level, step) = (self.level(times), 1 << times);
        let cells = |side: u32| ((side as f32 * scale) as usize / step).saturating_sub(1);
        let (columns, rows) = (cells(template.rect.width), cells(template.rect.height));
        let probes = probes(template, step as f32 / scale, columns, rows);
        let range = |from: i32, to: i32, room: usize, size: usize| {
            from.max(0) as usize / step
                ..(to.max(0) as usize / step + 2).min((room + 1).saturating_sub(size))
        };
        let across = range(corners.x, corners.right(), level.width, columns);
        let mut peaks: Vec<Scored<[f32; 2]>> = Vec::new();
        if across.is_empty() || probes.is_empty() {
            return peaks;
        }
        let mut sums = vec![0.0f32; across.len() * 3];
        let count = probes.len() as f32;
        for y in range(corners.y, corners.bottom(), level.height, rows) {
            let Some(left) = self.places_left.get().checked_sub(across.len()) else {
                break;
            };
            self.places_left.set(left);
            sums.fill(0.0);
            let (levels, rest) = sums.split_at_mut(across.len());
            let (squares, products) = rest.split_at_mut(across.len());
            for &(dx, dy, weight) in &probes {
                let line =
                    &level.cells[(y + dy) * level.width + across.start + dx..][..across.len()];
                for (((seen, level), square), product) in line
                    .iter()
                    .zip(&mut *levels)
                    .zip(&mut *squares)
                    .zip(&mut *products)
                {
                    *level += seen;
                    *square += seen * seen;
                    *product += seen * weight;
                }
            }
            for (i, x) in across.clone().enumerate() {
                let spread = (squares[i] - levels[i] * levels[i] / count).max(4.0 * count);
                // Lettering may be darker or lighter than its ground.
                let product = if template.picture.lettering().is_some() {
                    products[i].abs()
                } else {
                    products[i]
                };
                let least = peaks.get(PEAKS - 1).map_or(0.0, |peak| peak.score);
                if product > 0.0 && product * product > least * least * spread {
                    let value = [(x * step) as f32, (y * step) as f32];
                    let peak = Scored::new(value, product / spread.sqrt());
                    keep(&mut peaks, peak, 2.5 * step as f32);
                }
            }
        }
        peaks
    }
}

/// How often the image can be halved with `template` still a pattern of some 14x14 cells.
pub fn halvings(template: &AnchorTemplate, scale: f32) -> usize {
    let sides = [template.rect.width, template.rect.height];
    let [width, height] = sides.map(|side| side as f32 * scale);
    let step = ((width * height).sqrt() / 14.0).min(width.min(height) / 5.0);
    (step.max(1.0).log2() as usize).min(3)
}

/// Cells spread over the anchor, by turns the lightest and the darkest of their neighbourhood, with
/// weights that have no mean and a length of one.
fn probes(
    template: &AnchorTemplate,
    step: f32,
    columns: usize,
    rows: usize,
) -> Vec<(usize, usize, f32)> {
    let side = ((columns * rows) as f32 / PROBES as f32).sqrt().max(1.0);
    let [across, down] = [columns, rows].map(|cells| (cells as f32 / side).ceil() as usize);
    let part = |at: usize, cells: usize, parts: usize| at * cells / parts..(at + 1) * cells / parts;
    let mean = |x: usize, y: usize| template.mean([x as f32 * step, y as f32 * step], 2.0 * step);
    let mut probes = Vec::new();
    for (j, i) in iproduct!(0..down, 0..across) {
        let block = iproduct!(part(j, rows, down), part(i, columns, across));
        let block = block.map(|(y, x)| (x, y, mean(x, y)));
        let sign = if (i + j) % 2 == 0 { 1.0 } else { -1.0 };
        probes.extend(block.max_by(|a, b| (sign * a.2).total_cmp(&(sign * b.2))));
    }
    let mean = probes.iter().map(|probe| probe.2).sum::<f32>() / probes.len() as f32;
    probes.iter_mut().for_each(|probe| probe.2 -= mean);
    let energy: f32 = probes.iter().map(|probe| probe.2.powi(2)).sum();
    let length = energy.sqrt().max(1.0);
    probes.iter_mut().for_each(|probe| probe.2 /= length);
    probes
}

/// Adds `peak` to the best few, of which no two are within `apart`.
fn keep(peaks: &mut Vec<Scored<[f32; 2]>>, peak: Scored<[f32; 2]>, apart: f32) {
    let is_near = |other: &Scored<[f32; 2]>| {
        (0..2).all(|axis| (other.value[axis] - peak.value[axis]).abs() < apart)
    };
    let is_better = |other: &Scored<[f32; 2]>| other.score >= peak.score;
    if !peaks.iter().any(|other| is_near(other) && is_better(other)) {
        peaks.retain(|other| !is_near(other));
        peaks.insert(peaks.partition_point(is_better), peak);
        peaks.truncate(PEAKS);
    }
}
