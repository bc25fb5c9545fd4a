//! Telling an empty region from a covered one. Nothing is absent unless the table is seen there.

use image::{RgbImage, RgbaImage};

use super::pixels::{colour_gap, luma, mean_colour, rows};
use super::profile::{Colour, Files, Mistake, Spec};
use super::{Point, Rect};

/// How far any channel of a 2x2 block may be from what the empty table has there.
const TOLERANCE: u8 = 30;

/// What the table looks like where there is nothing on it.
#[derive(Debug, Clone)]
pub(super) struct Bare {
    felt: Vec<Colour>,
    backdrops: Vec<(Point, RgbaImage)>,
}

impl Bare {
    pub fn load(files: &Files, spec: &Spec) -> Result<Bare, Mistake> {
        let backdrops = spec.backdrops.iter().enumerate().map(|(index, backdrop)| {
            let picture = files.picture(&backdrop.file, None);
            let picture = picture
                .map_err(|problem| Mistake::new(format!("backdrops[{index}].file"), problem))?;
            Ok((Point::new(backdrop.at[0], backdrop.at[1]), picture))
        });
        Ok(Bare {
            felt: spec.felt.clone(),
            backdrops: backdrops.collect::<Result<_, _>>()?,
        })
    }

    /// Whether `part` of `crop`, whose top left is `corner` on the table, has nothing on it.
    pub fn is_empty(&self, crop: &RgbImage, corner: Point, part: Rect) -> bool {
        if self.felt.is_empty() && self.backdrops.is_empty() {
            let mean = mean_colour(rows(crop, part).flat_map(|row| row.chunks_exact(3)));
            return mean.is_some_and(|mean| {
                all_blocks(crop, part, |_, _, seen| {
                    colour_gap(&seen, &mean) <= TOLERANCE
                })
            });
        }
        self.is_table(crop, corner, part)
    }

    /// The brightness of the backdrop behind each pixel of `crop`, if most of the crop shows one.
    pub fn ground(&self, crop: &RgbImage, corner: Point) -> Option<Vec<u8>> {
        self.backdrops.iter().find_map(|(at, picture)| {
            let (mut ground, mut alike) = (Vec::new(), 0);
            for (x, y, seen) in crop.enumerate_pixels() {
                let behind =
                    backdrop_pixel(picture, *at, corner.x + x as i32, corner.y + y as i32)?;
                alike += usize::from(colour_gap(&seen.0, behind) <= TOLERANCE / 2);
                ground.push(luma(behind));
            }
            (alike * 2 > ground.len()).then_some(ground)
        })
    }

    /// Whether `part` is like the felt or a backdrop; never so if the profile has neither.
    pub fn is_table(&self, crop: &RgbImage, corner: Point, part: Rect) -> bool {
        let mut latest = 0;
        let mut is_felt = |seen: [u8; 3]| {
            let near = |felt: &Colour| colour_gap(&seen, &felt.0) <= TOLERANCE;
            self.felt.get(latest).is_some_and(near)
                || self
                    .felt
                    .iter()
                    .position(near)
                    .inspect(|&at| latest = at)
                    .is_some()
        };
        all_blocks(crop, part, |_, _, seen| is_felt(seen))
            || self.backdrops.iter().any(|(at, picture)| {
                all_blocks(crop, part, |x, y, seen| {
                    match backdrop_block(picture, *at, corner.x + x, corner.y + y) {
                        Some(wanted) => colour_gap(&seen, &wanted) <= TOLERANCE,
                        None => is_felt(seen),
                    }
                })
            })
    }
}

#[inline(always)]
fn block_mean([a, b, c, d]: [&[u8]; 4]) -> [u8; 3] {
    let mean = |i: usize| {
        ((u16::from(a[i]) + u16::from(b[i]) + u16::from(c[i]) + u16::from(d[i])) / 4) as u8
    };
    [mean(0), mean(1), mean(2)]
}

/// What a backdrop whose top left is `at` has at a pixel of the table, unless it is clear there.
#[inline]
fn backdrop_pixel(picture: &RgbaImage, at: Point, x: i32, y: i32) -> Option<&[u8]> {
    let pixel =
        picture.get_pixel_checked(x.checked_sub(at.x)? as u32, y.checked_sub(at.y)? as u32)?;
    (pixel[3] >= 250).then_some(&pixel.0[..])
}

#[inline]
fn backdrop_block(picture: &RgbaImage, at: Point, x: i32, y: i32) -> Option<[u8; 3]> {
    let pixel = |dx, dy| backdrop_pixel(picture, at, x + dx, y + dy);
    Some(block_mean([
        pixel(0, 0)?,
        pixel(1, 0)?,
        pixel(0, 1)?,
        pixel(1, 1)?,
    ]))
}

/// Whether all but a stray few of the 2x2 blocks of `part` pass; averaging quiets a noisy felt.
fn all_blocks(
    crop: &RgbImage,
    part: Rect,
    mut passes: impl FnMut(i32, i32, [u8; 3]) -> bool,
) -> bool {
    let mut allowed = (part.width * part.height / 4 / 100).min(6);
    let mut lines = rows(crop, part);
    let mut y = part.y;
    while let (Some(upper), Some(lower)) = (lines.next(), lines.next()) {
        for ((upper, lower), x) in upper
            .chunks_exact(6)
            .zip(lower.chunks_exact(6))
            .zip((part.x..).step_by(2))
        {
            if !passes(
                x,
                y,
                block_mean([&upper[..3], &upper[3..], &lower[..3], &lower[3..]]),
            ) {
                let Some(fewer) = allowed.checked_sub(1) else {
                    return false;
                };
                allowed = fewer;
            }
        }
        y += 2;
    }
    y > part.y && part.width > 1
}
