//! Picks parts of the table that never change, by which it is found in a larger or scaled picture.

use image::imageops::grayscale;

use super::frame::Frame;
use crate::calibrate::cut;
use crate::vision::seek::looks::distance;
use crate::vision::{Point, Rect, colour_gap};

/// An anchor is two squares of the largest mosaic, side by side.
const SQUARE: i32 = 48;
/// The most that a square of an anchor may differ between frames.
const STEADY: f32 = 0.3;
/// The least that an anchor's colours must change over a few pixels, both across and down.
const LEAST_DETAIL: u32 = 3;

/// The least by which its brightness must vary, since the search goes by that.
const LEAST_CONTRAST: u8 = 40;

/// The steady parts of `frames` with the most detail: up to two, far apart.
pub fn find(frames: &[&Frame]) -> Vec<Rect> {
    let image = &frames[0].image;
    let is_steady = |at: Point| {
        let mut looks = frames.iter().map(|frame| frame.mosaics[2].look(at));
        let first = looks.next().flatten();
        looks.all(|look| {
            first
                .zip(look)
                .is_some_and(|(a, b)| distance(&a, &b) <= STEADY)
        })
    };
    let detail = |area: Rect| {
        let rows = (area.y..area.bottom() - 4).step_by(3);
        let points = rows.flat_map(|y| {
            (area.x..area.right() - 4)
                .step_by(3)
                .map(move |x| (x as u32, y as u32))
        });
        let (mut sums, mut count) = ([0; 2], 0);
        for (x, y) in points {
            for (sum, (right, below)) in sums.iter_mut().zip([(x + 4, y), (x, y + 4)]) {
                *sum += u32::from(colour_gap(
                    &image.get_pixel(x, y).0,
                    &image.get_pixel(right, below).0,
                ));
            }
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
    let first = areas.next();
    let is_far = |area: &Rect| {
        first.is_some_and(|first| {
            first.x.abs_diff(area.x) + first.y.abs_diff(area.y) > image.height() / 2
        })
    };
    first.into_iter().chain(areas.find(is_far)).collect()
}
