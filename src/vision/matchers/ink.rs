//! Separating lettering from whatever it is written on.

use std::ops::Range;

use image::{GrayImage, RgbImage};

use crate::vision::Rect;
use crate::vision::pixels::{luma, lumas};
use crate::vision::profile::Colour;
use crate::vision::stats::percentile;

/// A pixel with this much coverage is inked.
pub const INKED: u8 = 96;
/// A glyph's edge column or row with nothing above this level is left off.
pub const FAINT: u8 = 56;

/// What stretches each contrast to 255, in 256ths. Ink with less than 24 cannot be told from its ground.
const STRETCH: [u16; 256] = {
    let (mut factors, mut contrast) = ([0; 256], 24);
    while contrast < 256 {
        factors[contrast] = ((255 << 8) / contrast) as u16;
        contrast += 1;
    }
    factors
};

/// How much of each pixel of `crop` is covered by `ink`, from 0 to 255.
///
/// The background is what remains when everything narrower than `window` is wiped away, so it may
/// be shaded, patterned or a selection. A digit's width is a good `window`.
pub fn coverage(crop: &RgbImage, ink: Colour, window: u32) -> GrayImage {
    coverage_over(crop, ink, |levels, _| {
        let (stride, reach) = (crop.width() as usize, window as usize / 2);
        let darkest = spread(levels, stride, reach, u8::min, u8::MAX);
        spread(&darkest, stride, reach, u8::max, 0)
    })
}

/// Like [`coverage`], on a background that is known.
pub fn coverage_on(crop: &RgbImage, ink: Colour, ground: &RgbImage) -> GrayImage {
    coverage_over(crop, ink, |_, flip| {
        lumas(ground).iter().map(|level| level ^ flip).collect()
    })
}

/// `ground` gives the background of brightness whose bits are flipped, if need be, to make the ink light.
fn coverage_over(
    crop: &RgbImage,
    ink: Colour,
    ground: impl FnOnce(&[u8], u8) -> Vec<u8>,
) -> GrayImage {
    let (width, height) = crop.dimensions();
    let mut levels = lumas(crop);
    if levels.is_empty() {
        return GrayImage::new(width, height);
    }
    let is_dark = luma(&ink.0) < median(&levels);
    let flip = if is_dark { u8::MAX } else { 0 };
    levels.iter_mut().for_each(|level| *level ^= flip);
    let ground = ground(&levels, flip);
    levels
        .iter_mut()
        .zip(&ground)
        .for_each(|(level, floor)| *level = level.saturating_sub(*floor));
    // That is the background's darkest grain; its usual level is a little higher.
    let grain = median(&levels).min(16);
    let full = (luma(&ink.0) ^ flip).saturating_sub(grain);
    for (level, &floor) in levels.iter_mut().zip(&ground) {
        let stretch = STRETCH[usize::from(full.saturating_sub(floor))];
        *level =
            ((u32::from(level.saturating_sub(grain)) * u32::from(stretch)) >> 8).min(255) as u8;
    }
    GrayImage::from_raw(width, height, levels).expect("a level was made for each pixel")
}

fn median(levels: &[u8]) -> u8 {
    // A few hundred pixels are plenty; a prime step keeps them out of any one column.
    let step = if levels.len() < 600 { 1 } else { 11 };
    percentile(levels.iter().step_by(step).copied(), 50).unwrap_or(0)
}

/// Each level replaced by the `pick` of all within `reach` of it, which never picks `neutral`.
fn spread(
    levels: &[u8],
    stride: usize,
    reach: usize,
    pick: impl Fn(u8, u8) -> u8,
    neutral: u8,
) -> Vec<u8> {
    // With gaps between the rows, each step is one long run that the compiler can vectorise.
    let padded = stride + reach;
    let mut spread = vec![neutral; levels.len() / stride * padded];
    for (into, row) in spread
        .chunks_exact_mut(padded)
        .zip(levels.chunks_exact(stride))
    {
        into[..stride].copy_from_slice(row);
    }
    for unit in [padded, 1] {
        let from = spread.clone();
        for by in (1..=reach).map(|step| (step * unit).min(from.len())) {
            spread
                .iter_mut()
                .zip(&from[by..])
                .for_each(|(a, &b)| *a = pick(*a, b));
            spread[by..]
                .iter_mut()
                .zip(&from)
                .for_each(|(a, &b)| *a = pick(*a, b));
        }
    }
    let mut trimmed = Vec::with_capacity(levels.len());
    spread
        .chunks_exact(padded)
        .for_each(|row| trimmed.extend_from_slice(&row[..stride]));
    trimmed
}

/// From the first to the last of `0..count` that is `inked`.
pub fn inked_span(count: u32, inked: impl Fn(&u32) -> bool) -> Range<u32> {
    let first = (0..count).find(&inked).unwrap_or(0);
    first..(0..count).rfind(&inked).map_or(0, |last| last + 1)
}

/// The box round each run of inked columns, left to right. Glyphs that touch share a box.
pub fn glyph_boxes(coverage: &GrayImage) -> Vec<Rect> {
    let mut boxes: Vec<Rect> = Vec::new();
    for x in 0..coverage.width() {
        let rows = inked_span(coverage.height(), |&y| coverage.get_pixel(x, y)[0] >= INKED);
        let column = Rect::new(x as i32, rows.start as i32, 1, rows.len() as u32);
        match boxes.last_mut() {
            _ if rows.is_empty() => {}
            Some(last) if last.right() == column.x => {
                *last = Rect::around([*last, column]).unwrap_or(column)
            }
            _ => boxes.push(column),
        }
    }
    boxes
}
