//! Checking that a number is written on one unbroken surface.
//!
//! A window over a digit, or over a part of one, leaves no stray ink and may leave a well-formed
//! number. It shows in the pixels that the glyphs leave blank: beside them, between and inside them.

use std::ops::Range;

use image::RgbImage;

use super::background::Crop;
use super::font::Token;
use crate::vision::pixels::pixel;
use crate::vision::profile::Colour;
use crate::vision::stats::percentile;

/// A pixel that a glyph covers less than this, out of 255, is blank.
const BLANK: i16 = 24;
/// How many levels a blank pixel may be off an even surface, in an exact capture.
const TOLERANCE: f32 = 12.0;
/// How many blank pixels may be further off, besides one in fifty.
const STRAYS: usize = 1;
/// About how many blank pixels the surface's colour and grain are taken from.
const SAMPLE: usize = 32;

/// The surface under one decoded line.
pub struct Paper<'a> {
    pub crop: &'a Crop<'a>,
    /// Its pattern, if a backdrop gives that.
    pub ground: Option<&'a RgbImage>,
    pub ink: Colour,
    /// The crop's row at which the line starts.
    pub top: i32,
    /// The line's rows that digits fill.
    pub rows: Range<usize>,
    /// The number with its signs, from left to right.
    pub glyphs: &'a [&'a Token<'a>],
}

/// A pixel that no glyph covers.
struct Blank {
    x: usize,
    row: usize,
    seen: [i16; 3],
    /// What is seen, less the surface's pattern.
    plain: [i16; 3],
}

impl Paper<'_> {
    /// Whether the blank pixels of these `columns` are all of one colour, grain and ink aside.
    pub fn is_unbroken(&self, columns: Range<usize>) -> bool {
        let blanks = self.blanks(columns);
        // The surface is the one that shows through the glyphs: what lies beside them is in question.
        let (first, last) = (self.glyphs[0], self.glyphs[self.glyphs.len() - 1]);
        let inner = &blanks[blanks.partition_point(|at| at.x < first.columns.start)
            ..blanks.partition_point(|at| at.x < last.columns.end)];
        // An odd step visits every row.
        let sample = || inner.iter().step_by((inner.len() / SAMPLE) | 1);
        let usual = [0, 1, 2].map(|c| percentile(sample().map(|at| at.plain[c]), 50).unwrap_or(0));
        let offsets = |at: &Blank| [0, 1, 2].map(|channel| at.plain[channel] - usual[channel]);
        let distance = |at: &Blank| offsets(at).into_iter().fold(0, |far, by| far.max(by.abs()));
        // Under a half, so that a window over half of the pixels is not taken for grain.
        let grain = percentile(sample().map(distance), 40).unwrap_or(0);
        let tolerance = TOLERANCE + 3.0 * f32::from(grain);

        let blur = self.crop.blur;
        let is_stray = |at: &&Blank| {
            let offsets = offsets(at).map(f32::from);
            let to_ink =
                [0, 1, 2].map(|c| f32::from(i16::from(self.ink.0[c]) - at.seen[c]) + offsets[c]);
            let contrast = to_ink.iter().fold(0.0, |most: f32, by| most.max(by.abs()));
            // Beside a stroke, ink bleeds by blur, by hinting, or by smoothing each channel apart.
            // Sharpening overshoots the other way.
            let near = f32::from(self.coverage_near(at)) / 255.0;
            let (bleed, overshoot) = (near * (0.5 + 2.0 * blur), -near * blur);
            let leeway = tolerance + 0.6 * blur * contrast;
            offsets.iter().zip(to_ink).any(|(&offset, to_ink)| {
                let (inked, rung) = (bleed * to_ink, overshoot * to_ink);
                offset < inked.min(rung) - leeway || offset > inked.max(rung) + leeway
            })
        };
        let off = (blanks.iter()).filter(|at| f32::from(distance(at)) > tolerance);
        off.filter(is_stray).count() <= STRAYS + blanks.len() / 50
    }

    fn blanks(&self, columns: Range<usize>) -> Vec<Blank> {
        let mut blanks = Vec::with_capacity(columns.len() * self.rows.len());
        let height = self.crop.pixels.height() as i32;
        for x in columns {
            let covered = self.column(x);
            for row in self.rows.clone() {
                let y = self.top + row as i32;
                if covered.is_some_and(|levels| levels[row] >= BLANK) || !(0..height).contains(&y) {
                    continue;
                }
                let colour = |image| {
                    let rgb = pixel(image, x, y as usize);
                    [rgb[0], rgb[1], rgb[2]].map(i16::from)
                };
                let (seen, pattern) =
                    (colour(self.crop.pixels), self.ground.map_or([0; 3], colour));
                let plain = [0, 1, 2].map(|channel| seen[channel] - pattern[channel]);
                blanks.push(Blank {
                    x,
                    row,
                    seen,
                    plain,
                });
            }
        }
        blanks
    }

    fn column(&self, x: usize) -> Option<&[i16]> {
        self.glyphs.iter().find_map(|glyph| glyph.column(x))
    }

    /// The most that a glyph covers of any pixel next to `at`.
    fn coverage_near(&self, at: &Blank) -> i16 {
        let columns = (at.x.saturating_sub(1)..=at.x + 1).filter_map(|x| self.column(x));
        let above = at.row.saturating_sub(1);
        let levels = columns.flat_map(|levels| levels.iter().take(at.row + 2).skip(above));
        levels.copied().max().unwrap_or(0)
    }
}
