//! Knows a table by its colours as a whole, so that it needs no logo.

use image::{RgbImage, Rgba, RgbaImage};

use crate::vision::pixels::{colour_gap, mean_colour, pixel};

/// The columns and rows of an overview.
const GRID: [u32; 2] = [32, 20];
/// A spot is unchanged while its colour stays this near.
const STEADY: u8 = 14;
/// The share of the steady spots that must be unchanged.
pub const LEAST_SHARE: f32 = 0.7;

/// The mean of some pixels around one spot of the grid.
fn spot(image: &RgbImage, column: u32, row: u32) -> [u8; 3] {
    let along = |at: u32, part: u32, cells: u32, side: u32| {
        ((8 * at + 2 * part + 1) * side / (8 * cells)) as usize
    };
    let pixels = (0..16).map(|at| {
        let x = along(column, at % 4, GRID[0], image.width());
        pixel(image, x, along(row, at / 4, GRID[1], image.height()))
    });
    mean_colour(pixels).unwrap_or_default()
}

/// The colour of each spot of `image`, which has pixels.
pub fn spots(image: &RgbImage) -> RgbImage {
    RgbImage::from_fn(GRID[0], GRID[1], |column, row| {
        spot(image, column, row).into()
    })
}

/// The usual colour of each of the [`spots`] of some frames, or a clear pixel if it often has another.
pub fn overview(frames: &[&RgbImage]) -> RgbaImage {
    RgbaImage::from_fn(GRID[0], GRID[1], |column, row| {
        let seen: Vec<[u8; 3]> = frames.iter().map(|it| it[(column, row)].0).collect();
        let alike = |colour: &[u8; 3]| {
            let near = seen
                .iter()
                .filter(|other| colour_gap(*other, colour) <= STEADY / 2);
            near.count()
        };
        match seen.iter().max_by_key(|colour| alike(colour)) {
            Some(usual @ &[r, g, b]) if 5 * alike(usual) >= 4 * seen.len() => Rgba([r, g, b, 255]),
            _ => Rgba([0; 4]),
        }
    })
}

/// The share of the steady spots of `overview` that `image` has as they were.
pub fn likeness(overview: &RgbaImage, image: &RgbImage) -> f32 {
    if overview.dimensions() != GRID.into() || image.is_empty() {
        return 0.0;
    }
    let steady = || {
        overview
            .enumerate_pixels()
            .filter(|(.., usual)| usual[3] > 0)
    };
    let same = steady().filter(|&(x, y, usual)| colour_gap(&spot(image, x, y), &usual.0) <= STEADY);
    same.count() as f32 / steady().count().max(1) as f32
}
