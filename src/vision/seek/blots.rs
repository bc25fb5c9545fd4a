//! Measures what should not be on a number or a card, such as the edge of a window over it. Calibration
//! finds how much of that is usual for each part.

use image::RgbImage;

use super::colours::{Paint, SAME_SURFACE};
use crate::vision::Rect;
use crate::vision::pixels::{clipped, colour_gap, pixels_in};
use crate::vision::stats::percentile;

/// How far the colours stray from `paint` to the left of `phrase`, to its right, and on its `number`.
pub fn of_number(image: &RgbImage, phrase: Rect, number: Rect, paint: Paint) -> [u8; 3] {
    let (skip, width) = (phrase.height as i32 / 5, (phrase.height / 3).max(2));
    let [left, right] = [phrase.x - skip - width as i32, phrase.right() + skip].map(|x| {
        let stray = |top: i32, bottom: i32| {
            let side = clipped(image, Rect::between([x, x + width as i32], [top, bottom]));
            let gaps = pixels_in(image, side).map(|rgb| colour_gap(rgb, &paint.ground));
            percentile(gaps, 66)
        };
        // A comma that was not read shows at the foot, and the digits beyond it may be hidden.
        let foot = stray(phrase.bottom() - skip, phrase.bottom() + 1);
        stray(phrase.y, phrase.bottom()).max(foot)
    });
    let near = number
        .grown(number.height as i32, 0)
        .intersection(phrase.grown(skip, 0));
    let near = near.unwrap_or(number);
    let on = pixels_in(image, clipped(image, near.grown(0, 2)));
    let within = percentile(on.map(|rgb| paint.strangeness(rgb)), 92);
    // A bar in the ink's own colour shows by running on above and below.
    let [above, below] = [near.y - 3, near.bottom() + 2].map(|y| {
        let line = pixels_in(image, clipped(image, Rect::new(near.x, y, near.width, 1)));
        percentile(line.map(|rgb| colour_gap(rgb, &paint.ground)), 92)
    });
    [left, right, within.max(above.min(below))].map(|it| it.unwrap_or(0))
}

/// In percent, how much of the top or the left margin of `card` is not of its `paper`. Whatever hides a
/// part of its index from outside must cross one of them.
pub fn of_card(image: &RgbImage, card: Rect, paper: [u8; 3]) -> u8 {
    let share = |line: Rect| {
        let is_blot = |rgb: &&[u8]| colour_gap(rgb, &paper) > SAME_SURFACE;
        let line = clipped(image, line);
        let blots = pixels_in(image, line).filter(is_blot).count() as u32;
        (100 * blots).checked_div(line.width * line.height)
    };
    let corner = card.height / 10;
    let (across, down) = (card.width.saturating_sub(2 * corner), card.height / 2);
    let top = |inset: i32| Rect::new(card.x + corner as i32, card.y + inset, across, 1);
    let left = |inset: i32| Rect::new(card.x + inset, card.y + corner as i32, 1, down);
    // The box is a pixel or two off, so the cleanest line near each edge counts.
    let cleanest =
        |line: &dyn Fn(i32) -> Rect| (-3..=corner as i32).map(line).filter_map(share).min();
    cleanest(&top).max(cleanest(&left)).unwrap_or(0) as u8
}

#[cfg(test)]
mod tests {
    use image::Rgb;

    use super::*;

    #[test]
    fn a_comma_that_was_not_read_is_a_blot_beside_its_number() {
        let (mut image, digit) = (RgbImage::new(60, 40), Rect::new(20, 10, 8, 15));
        let paint = Paint {
            ink: [255; 3],
            ground: [0; 3],
        };
        assert_eq!(of_number(&image, digit, digit, paint), [0; 3]);
        for at in Rect::new(31, 22, 3, 6).grid(1) {
            image[(at.x as u32, at.y as u32)] = Rgb(paint.ink);
        }
        assert_eq!(of_number(&image, digit, digit, paint), [0, 255, 0]);
    }
}
