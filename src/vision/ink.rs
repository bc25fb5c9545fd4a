//! Separating lettering from whatever it is written on.

use image::{GrayImage, RgbImage};

use super::Rect;
use super::pixels::{luma, lumas};
use super::profile::Colour;

/// Ink this close to its background in brightness cannot be told from it.
const LEAST_CONTRAST: i32 = 24;

/// How much of each pixel of `crop` is covered by `ink`, from 0 to 255.
///
/// The background is what remains when everything narrower than `window` is wiped away, so it may
/// be shaded, patterned or a selection. A digit's width is a good `window`.
pub fn coverage(crop: &RgbImage, ink: Colour, window: u32) -> GrayImage {
    let (width, height) = crop.dimensions();
    let mut levels = lumas(crop);
    if levels.is_empty() {
        return GrayImage::new(width, height);
    }
    let mut ink = luma(&ink.0);
    if ink < median(&levels) {
        ink = !ink;
        levels.iter_mut().for_each(|level| *level = !*level);
    }
    let (stride, reach) = (width as usize, window as usize / 2);
    let darkest = spread(&levels, stride, reach, u8::min);
    let background = spread(&darkest, stride, reach, u8::max);
    // That is the background's darkest grain; its usual level is a little higher.
    let above: Vec<u8> = levels
        .iter()
        .zip(&background)
        .map(|(level, floor)| level - floor)
        .collect();
    let grain = i32::from(median(&above)).min(16);
    let stretch: [i32; 256] =
        std::array::from_fn(|floor| match i32::from(ink) - floor as i32 - grain {
            contrast @ LEAST_CONTRAST.. => (255 << 8) / contrast,
            _ => 0,
        });
    let covered = above.iter().zip(&background).map(|(&above, &floor)| {
        (((i32::from(above) - grain) * stretch[usize::from(floor)]) >> 8).clamp(0, 255) as u8
    });
    GrayImage::from_raw(width, height, covered.collect()).expect("a level was made for each pixel")
}

fn median(levels: &[u8]) -> u8 {
    let mut counts = [0usize; 256];
    // Every third pixel is plenty.
    levels
        .iter()
        .step_by(3)
        .for_each(|&level| counts[usize::from(level)] += 1);
    let mut seen = 0;
    counts
        .iter()
        .position(|count| {
            seen += count;
            seen * 6 >= levels.len()
        })
        .unwrap_or(0) as u8
}

/// Each level replaced by the `pick` of all within `reach` of it.
fn spread(levels: &[u8], stride: usize, reach: usize, pick: impl Fn(u8, u8) -> u8) -> Vec<u8> {
    let merge = |into: &mut [u8], from: &[u8], by: usize| {
        let by = by.min(from.len());
        into.iter_mut()
            .zip(&from[by..])
            .for_each(|(a, &b)| *a = pick(*a, b));
        into[by..]
            .iter_mut()
            .zip(from)
            .for_each(|(a, &b)| *a = pick(*a, b));
    };
    let mut down = levels.to_vec();
    (1..=reach).for_each(|step| merge(&mut down, levels, step * stride));
    let mut across = down.clone();
    for (into, from) in across
        .chunks_exact_mut(stride)
        .zip(down.chunks_exact(stride))
    {
        (1..=reach).for_each(|step| merge(into, from, step));
    }
    across
}

/// The box round each run of inked columns, left to right. Glyphs that touch share a box.
pub fn glyph_boxes(coverage: &GrayImage) -> Vec<Rect> {
    let mut boxes: Vec<Rect> = Vec::new();
    for x in 0..coverage.width() {
        let mut inked = (0..coverage.height())
            .filter(|&y| coverage.get_pixel(x, y)[0] >= 96)
            .map(|y| y as i32);
        let Some(top) = inked.next() else { continue };
        let bottom = inked.next_back().unwrap_or(top) + 1;
        match boxes.last_mut() {
            Some(last) if last.right() == x as i32 => {
                let (top, bottom) = (top.min(last.y), bottom.max(last.bottom()));
                *last = Rect::new(last.x, top, last.width + 1, bottom.abs_diff(top));
            }
            _ => boxes.push(Rect::new(x as i32, top, 1, bottom.abs_diff(top))),
        }
    }
    boxes
}
