//! Telling an empty region from a covered one. Nothing is absent unless the table is seen there.

use image::{DynamicImage, RgbImage};

use crate::vision::pixels::{bounds, colour_gap, luma, mean_of, pixel, rows};
use crate::vision::profile::{Colour, Mistake, Source};
use crate::vision::{Point, Rect};

/// How far any channel of a 2x2 block may be from what the empty table has there.
const TOLERANCE: u8 = 30;
/// How far all but a sixteenth of the blocks may be, in an exact capture. A window of nearly the
/// table's colour is within [`TOLERANCE`], but not within this.
const CLOSE: u8 = 12;
/// How much darker and lighter than a listed colour the felt may be, where it is shaded.
const SHADING: [f32; 2] = [0.8, 1.25];

/// A part of a frame, brought back to how the client drew it.
#[derive(Clone, Copy)]
pub struct Crop<'a> {
    pub pixels: &'a RgbImage,
    /// Where its top left is on the table.
    pub corner: Point,
    /// The share of a contrast that scaling or compression may have smeared.
    pub blur: f32,
}

/// What the table looks like where there is nothing on it.
#[derive(Debug, Clone)]
pub struct Background {
    felt: Vec<Colour>,
    backdrops: Vec<Backdrop>,
}

/// A picture of the empty table, or of a part of it.
#[derive(Debug, Clone)]
struct Backdrop {
    /// Where its top left is on the table.
    at: Point,
    picture: RgbImage,
    /// Whether each pixel is clear; empty if none is.
    clear: Vec<bool>,
}

impl Backdrop {
    /// What it has at a pixel of the table, unless it is clear there.
    #[inline]
    fn pixel(&self, x: i32, y: i32) -> Option<&[u8]> {
        let at = Point::new(x - self.at.x, y - self.at.y);
        let (x, y) = bounds(&self.picture)
            .contains(at)
            .then_some((at.x as usize, at.y as usize))?;
        let is_clear = self.clear.get(y * self.picture.width() as usize + x) == Some(&true);
        (!is_clear).then(|| pixel(&self.picture, x, y))
    }

    #[inline]
    fn block(&self, x: i32, y: i32) -> Option<[u8; 3]> {
        let pixel = |dx, dy| self.pixel(x + dx, y + dy);
        Some(block_mean([
            pixel(0, 0)?,
            pixel(1, 0)?,
            pixel(0, 1)?,
            pixel(1, 1)?,
        ]))
    }

    /// Whether `part` of `crop` is this very picture, which is quick to tell and usual.
    fn is_exactly(&self, crop: &Crop, part: Rect) -> bool {
        let own = part.translated(crop.corner.x - self.at.x, crop.corner.y - self.at.y);
        self.clear.is_empty()
            && bounds(&self.picture).encloses(own)
            && rows(crop.pixels, part).eq(rows(&self.picture, own))
    }
}

impl Background {
    pub fn load(source: &Source) -> Result<Background, Mistake> {
        let spec = &source.spec;
        let backdrops = spec.backdrops.iter().enumerate().map(|(index, backdrop)| {
            let picture = source.picture(&backdrop.file, None);
            let picture = picture
                .map_err(|problem| Mistake::new(format!("backdrops[{index}].file"), problem))?;
            let clear: Vec<bool> = picture.pixels().map(|rgba| rgba[3] < 250).collect();
            Ok(Backdrop {
                at: Point::new(backdrop.at[0], backdrop.at[1]),
                clear: if clear.contains(&true) {
                    clear
                } else {
                    Vec::new()
                },
                picture: DynamicImage::from(picture).into_rgb8(),
            })
        });
        Ok(Background {
            felt: spec.felt.clone(),
            backdrops: backdrops.collect::<Result<_, _>>()?,
        })
    }

    /// Whether `part` of `crop` has nothing on it.
    pub fn is_empty(&self, crop: &Crop, part: Rect) -> bool {
        if self.felt.is_empty() && self.backdrops.is_empty() {
            let flat = [Colour(mean_of(crop.pixels, part))];
            return all_blocks(crop, part, |_, _, seen| felt_gaps(&flat, seen));
        }
        self.is_table(crop, part)
    }

    /// The backdrop behind `crop`, if most of the crop shows one.
    pub fn ground(&self, crop: &Crop) -> Option<RgbImage> {
        self.backdrops.iter().find_map(|backdrop| {
            let (mut ground, mut alike) = (Vec::new(), 0);
            for (x, y, seen) in crop.pixels.enumerate_pixels() {
                let (x, y) = (crop.corner.x + x as i32, crop.corner.y + y as i32);
                let behind = backdrop.pixel(x, y)?;
                alike += usize::from(colour_gap(&seen.0, behind) <= TOLERANCE / 2);
                ground.extend_from_slice(behind);
            }
            let (width, height) = crop.pixels.dimensions();
            RgbImage::from_raw(width, height, ground)
                .filter(|_| alike * 2 > (width * height) as usize)
        })
    }

    /// Whether `part` is like the felt or a backdrop; never so if the profile has neither.
    pub fn is_table(&self, crop: &Crop, part: Rect) -> bool {
        self.backdrops
            .iter()
            .any(|backdrop| backdrop.is_exactly(crop, part))
            || all_blocks(crop, part, |_, _, seen| felt_gaps(&self.felt, seen))
            || self.backdrops.iter().any(|backdrop| {
                all_blocks(crop, part, |x, y, seen| {
                    match backdrop.block(crop.corner.x + x, crop.corner.y + y) {
                        // A client may lay a faint tone over it, such as a card's holder.
                        Some(wanted) => {
                            let gap = colour_gap(&seen, &wanted);
                            [gap, gap.saturating_sub(luma(&wanted) / 16)]
                        }
                        None => felt_gaps(&self.felt, seen),
                    }
                })
            })
    }
}

/// How far `seen` is from the nearest of `felt`: as listed, and shaded to its own brightness.
#[inline]
fn felt_gaps(felt: &[Colour], seen: [u8; 3]) -> [u8; 2] {
    let mut least = [u8::MAX; 2];
    for Colour(colour) in felt {
        let gap = colour_gap(&seen, colour);
        if gap <= CLOSE {
            return [gap; 2];
        } else if gap <= TOLERANCE {
            let shade = f32::from(luma(&seen)) / f32::from(luma(colour).max(1));
            let shade = shade.clamp(SHADING[0], SHADING[1]);
            let shaded = colour.map(|level| (f32::from(level) * shade) as u8);
            least = [least[0].min(gap), least[1].min(colour_gap(&seen, &shaded))];
        }
    }
    least
}

#[inline(always)]
fn block_mean([a, b, c, d]: [&[u8]; 4]) -> [u8; 3] {
    let mean = |i: usize| {
        ((u16::from(a[i]) + u16::from(b[i]) + u16::from(c[i]) + u16::from(d[i])) / 4) as u8
    };
    [mean(0), mean(1), mean(2)]
}

/// Whether the 2x2 blocks of `part` have their `gaps` within [`TOLERANCE`] and [`CLOSE`], a stray
/// few aside. Averaging quiets a noisy felt.
fn all_blocks(crop: &Crop, part: Rect, gaps: impl Fn(i32, i32, [u8; 3]) -> [u8; 2]) -> bool {
    let blocks = part.width * part.height / 4;
    let (mut far, mut off, close) = (0, 0, CLOSE + (60.0 * crop.blur) as u8);
    let mut lines = rows(crop.pixels, part);
    let mut y = part.y;
    while let (Some(upper), Some(lower)) = (lines.next(), lines.next()) {
        for ((upper, lower), x) in upper
            .chunks_exact(6)
            .zip(lower.chunks_exact(6))
            .zip((part.x..).step_by(2))
        {
            let seen = block_mean([&upper[..3], &upper[3..], &lower[..3], &lower[3..]]);
            let [gap, shaded_gap] = gaps(x, y, seen);
            far += u32::from(gap > TOLERANCE);
            off += u32::from(shaded_gap > close);
            if far > (blocks / 100).min(6) || off > blocks / 16 {
                return false;
            }
        }
        y += 2;
    }
    y > part.y && part.width > 1
}
