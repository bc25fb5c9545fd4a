//! Picks parts of the table that never change, by which it is found in a larger or scaled picture.

use image::RgbImage;
use image::imageops::grayscale;

use super::evidence::Frame;
use crate::vision::seek::classifier::{BLOCK, CELLS, Thumbnail, distance};
use crate::vision::stats::thinned;
use crate::vision::{Point, Rect, colour_gap, cut};

/// An anchor is two such squares, side by side.
const SQUARE: i32 = 48;
/// The most that a square of an anchor may differ between frames.
const STEADY: f32 = 0.3;
/// The least that an anchor's colours must change over a few pixels, both across and down.
const LEAST_DETAIL: u32 = 3;

/// The least by which its brightness must vary, since the search goes by that.
const LEAST_CONTRAST: u8 = 40;

/// The steady parts of `frames` with the most detail in the first one's `image`: up to two, far apart.
pub fn find(frames: &[&Frame], image: &RgbImage) -> Vec<Rect> {
    let coarse = |it: &&Frame| it.scene.thumbnail.coarsened((SQUARE / CELLS / BLOCK) as u8);
    let thumbnails: Vec<Thumbnail> = thinned(frames, 24).map(coarse).collect();
    let is_steady = |at: Point| {
        let mut looks = thumbnails.iter().map(|it| it.look(at));
        let first = looks.next().flatten();
        looks.all(|look| {
            first
                .zip(look)
                .is_some_and(|(a, b)| distance(&a, &b) <= STEADY)
        })
    };
    let detail = |area: Rect| {
        let at = |x: i32, y: i32| image.get_pixel(x as u32, y as u32).0;
        let (mut sums, mut count) = ([0; 2], 0);
        for Point { x, y } in area.grown(-2, -2).translated(-2, -2).grid(3) {
            sums[0] += u32::from(colour_gap(&at(x, y), &at(x + 4, y)));
            sums[1] += u32::from(colour_gap(&at(x, y), &at(x, y + 4)));
            count += 1;
        }
        sums[0].min(sums[1]) / count
    };
    let mut found = Vec::new();
    for y in (0..image.height() as i32 - SQUARE).step_by(16) {
        for x in (0..image.width() as i32 - 2 * SQUARE).step_by(16) {
            if is_steady(Point::new(x, y)) && is_steady(Point::new(x + SQUARE, y)) {
                let area = Rect::new(x, y, 2 * SQUARE as u32, SQUARE as u32);
                found.push((detail(area), area));
            }
        }
    }
    let contrast = |area: Rect| {
        let picture = grayscale(&cut(image, area));
        let levels = || picture.iter().copied();
        levels().max().unwrap_or(0) - levels().min().unwrap_or(0)
    };
    found.retain(|&(detail, area)| detail >= LEAST_DETAIL && contrast(area) >= LEAST_CONTRAST);
    found.sort_by_key(|&(detail, _)| std::cmp::Reverse(detail));
    let mut areas = found.into_iter().map(|(_, area)| area);
    let Some(first) = areas.next() else {
        return Vec::new();
    };
    let is_far = |it: &Rect| first.x.abs_diff(it.x) + first.y.abs_diff(it.y) > image.height() / 2;
    [first].into_iter().chain(areas.find(is_far)).collect()
}
