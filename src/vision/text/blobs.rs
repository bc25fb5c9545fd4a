//! Patches of ink that stand out from what is around them, whatever the two colours are.

use std::ops::RangeInclusive;

use image::RgbImage;

use crate::vision::Rect;
use crate::vision::pixels::{bounds, luma, mean_colour, pixel, pixels_in, rows};

/// Brightness is cut at every multiple of this.
const STEP: usize = 16;
/// Ink differs from its ground by at least this much brightness.
const LEAST_CONTRAST: u8 = 36;
/// A cut outlines a blob if it lies this far from the ground to the ink. The low cuts keep thin
/// strokes whole, and the high ones part glyphs that touch.
const CUTS: RangeInclusive<f32> = 0.28..=0.7;
/// This share of a blob's surroundings must be free of ink, which is not so in a texture.
const CLEAR_SHARE: f32 = 0.62;

/// Which way ink differs from its ground.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Polarity {
    /// It is brighter.
    Light,
    /// It is darker.
    Dark,
}

impl Polarity {
    /// Both.
    pub const ALL: [Polarity; 2] = [Polarity::Light, Polarity::Dark];

    /// The brightness of a pixel, turned so that ink is the higher.
    #[inline]
    pub fn level(self, rgb: &[u8]) -> u8 {
        match self {
            Polarity::Light => luma(rgb),
            Polarity::Dark => !luma(rgb),
        }
    }
}

/// The colours of some lettering.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Paint {
    /// Of its strokes.
    pub ink: [u8; 3],
    /// Of what it is written on.
    pub ground: [u8; 3],
}

impl Paint {
    /// Which of the two is the brighter.
    pub fn polarity(self) -> Polarity {
        if luma(&self.ink) > luma(&self.ground) {
            Polarity::Light
        } else {
            Polarity::Dark
        }
    }

    /// The difference in their brightness.
    pub fn contrast(self) -> u8 {
        luma(&self.ink).abs_diff(luma(&self.ground))
    }

    /// How much of the pixel `rgb` is ink, from 0 to 1.
    pub fn coverage(self) -> impl Fn(&[u8]) -> f32 {
        let ground = f32::from(luma(&self.ground));
        let span = f32::from(luma(&self.ink)) - ground;
        let scale = if span == 0.0 { 0.0 } else { span.recip() };
        move |rgb| ((f32::from(luma(rgb)) - ground) * scale).clamp(0.0, 1.0)
    }
}

/// A glyph, a part of one, or several that touch.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Blob {
    /// Its bounds.
    pub rect: Rect,
    /// Its colours.
    pub paint: Paint,
}

/// Pixels side by side that are all above a cut.
#[derive(Clone, Copy)]
struct Run {
    y: i32,
    from: i32,
    to: i32,
}

/// The blobs of these `heights` that lie wholly inside `area`, from the left. A glyph may be there
/// more than once, if different cuts give it different outlines.
pub fn blobs(
    image: &RgbImage,
    area: Rect,
    polarity: Polarity,
    heights: RangeInclusive<u32>,
) -> Vec<Blob> {
    let Some(area) = area.intersection(bounds(image)) else {
        return Vec::new();
    };
    let mut found: Vec<Blob> = Vec::new();
    for (cut, runs) in runs_by_cut(image, area, polarity).iter().enumerate() {
        let fitting = components(runs).into_iter().filter(|rect| {
            heights.contains(&rect.height)
                && rect.width <= 8 * rect.height
                && area.grown(-1, -1).encloses(*rect)
        });
        found.extend(fitting.filter_map(|rect| measure(image, rect, polarity, cut * STEP)));
    }
    // The sort is stable, so of outlines that are nearly the same, the lowest cut's is kept.
    found.sort_by_key(|blob| blob.rect.x);
    let mut kept: Vec<Blob> = Vec::new();
    for blob in found {
        let rect = blob.rect;
        let mut near = kept.iter().rev().take_while(|old| old.rect.x + 1 >= rect.x);
        let is_new = !near.any(|Blob { rect: old, .. }| {
            old.y.abs_diff(rect.y) <= 1
                && old.right().abs_diff(rect.right()) <= 1
                && old.bottom().abs_diff(rect.bottom()) <= 1
        });
        kept.extend(is_new.then_some(blob));
    }
    kept
}

fn runs_by_cut(image: &RgbImage, area: Rect, polarity: Polarity) -> Vec<Vec<Run>> {
    let mut runs = vec![Vec::new(); 256 / STEP];
    let mut starts = [0; 256 / STEP];
    for (y, row) in (area.y..).zip(rows(image, area)) {
        let (pixels, mut open) = (row.as_chunks::<3>().0, 0);
        for at in 0..=pixels.len() {
            let reached = match pixels.get(at) {
                Some(rgb) => usize::from(polarity.level(rgb)) / STEP,
                None => 0,
            };
            let x = area.x + at as i32;
            while open < reached {
                open += 1;
                starts[open] = x;
            }
            while open > reached {
                let from = starts[open];
                runs[open].push(Run { y, from, to: x });
                open -= 1;
            }
        }
    }
    runs
}

/// The root of `at` in a forest of disjoint sets.
pub(super) fn root(parents: &mut [usize], mut at: usize) -> usize {
    while parents[at] != at {
        parents[at] = parents[parents[at]];
        at = parents[at];
    }
    at
}

/// The bounds of each group of `runs` that touch, if only at a corner.
fn components(runs: &[Run]) -> Vec<Rect> {
    let mut parents: Vec<usize> = (0..runs.len()).collect();
    let mut edges: Vec<[i32; 4]> = (runs.iter())
        .map(|run| [run.from, run.y, run.to, run.y + 1])
        .collect();
    let mut first = 0;
    for (at, run) in runs.iter().enumerate() {
        while runs[first].y < run.y - 1 || (runs[first].y < run.y && runs[first].to < run.from) {
            first += 1;
        }
        let mut above = first;
        while runs[above].y < run.y && runs[above].from <= run.to {
            let (kept, gone) = (root(&mut parents, above), root(&mut parents, at));
            let ([a, b, c, d], [e, f, g, h]) = (edges[kept], edges[gone]);
            edges[kept] = [a.min(e), b.min(f), c.max(g), d.max(h)];
            parents[gone] = kept;
            above += 1;
        }
    }
    let roots = (0..runs.len()).filter(|&at| parents[at] == at);
    let rect = |[x, y, right, bottom]: [i32; 4]| Rect::between([x, right], [y, bottom]);
    roots.map(|at| rect(edges[at])).collect()
}

/// The blob in `rect`, if `cut` lies about halfway between its ink and a clear ground.
fn measure(image: &RgbImage, rect: Rect, polarity: Polarity, cut: usize) -> Option<Blob> {
    let inside = || pixels_in(image, rect);
    let peak = inside().map(|rgb| polarity.level(rgb)).max()?;
    if f32::from(peak) - (cut as f32) < (1.0 - CUTS.end()) * f32::from(LEAST_CONTRAST) {
        return None;
    }
    let ring = rect.grown(2, 2).intersection(bounds(image))?;
    let across = (ring.x..ring.right()).flat_map(|x| [(x, ring.y), (x, ring.bottom() - 1)]);
    let down = (ring.y..ring.bottom()).flat_map(|y| [(ring.x, y), (ring.right() - 1, y)]);
    let mut around: Vec<(u8, &[u8])> = (across.chain(down))
        .map(|(x, y)| pixel(image, x as usize, y as usize))
        .map(|rgb| (polarity.level(rgb), rgb))
        .collect();
    let middle = around.len() / 2;
    let (floor, ground) = *around.select_nth_unstable_by_key(middle, |seen| seen.0).1;
    let contrast = peak.checked_sub(floor).filter(|&c| c >= LEAST_CONTRAST)?;
    let share = |level: f32| (level - f32::from(floor)) / f32::from(contrast);
    let clear = around.iter().filter(|seen| share(seen.0.into()) < 0.25);
    if !CUTS.contains(&share(cut as f32))
        || (clear.count() as f32) < CLEAR_SHARE * around.len() as f32
    {
        return None;
    }
    let core = inside().filter(|rgb| polarity.level(rgb) >= peak - contrast / 5);
    let paint = Paint {
        ink: mean_colour(core)?,
        ground: [ground[0], ground[1], ground[2]],
    };
    Some(Blob { rect, paint })
}
