//! Numbers among words, as the recogniser reads them.

use ab_glyph::{Font, FontRef, ScaleFont, point};
use image::RgbImage;
use railbird::unstable::vision::Rect;
use railbird::unstable::vision::seek::scanner::Scanner;

const WHITE: [u8; 3] = [255; 3];

/// The values of the whole numbers in a line of `parts`, each with its ink.
fn values(parts: &[(&str, [u8; 3])], decimals: u8) -> Vec<u64> {
    values_on(RgbImage::new(300, 50), parts, decimals)
}

fn values_on(mut image: RgbImage, parts: &[(&str, [u8; 3])], decimals: u8) -> Vec<u64> {
    let font = FontRef::try_from_slice(dejavu::sans::regular()).unwrap();
    let (font, mut x) = (font.as_scaled(22.0), 20.0);
    for (text, ink) in parts {
        for letter in text.chars() {
            let mut glyph = font.scaled_glyph(letter);
            glyph.position = point(x, 32.0);
            x += font.h_advance(glyph.id);
            if let Some(outline) = font.outline_glyph(glyph) {
                let corner = outline.px_bounds().min;
                outline.draw(|across, down, share| {
                    let pixel =
                        image.get_pixel_mut(corner.x as u32 + across, corner.y as u32 + down);
                    for (level, &ink) in pixel.0.iter_mut().zip(ink) {
                        *level += (f32::from(ink - *level) * share) as u8;
                    }
                });
            }
        }
    }
    let whole = vec![Rect::new(0, 0, 300, 50)];
    let mut scanner = Scanner::new(whole, Vec::new());
    let numbers = scanner.scan(&image).numbers();
    numbers
        .filter_map(|it| Some(it.chips(decimals)?.0))
        .collect()
}

#[test]
fn numbers_are_read_beside_words_and_each_other() {
    assert_eq!(values(&[("Bet: $30 (70)", WHITE)], 0), [30, 70]);
    assert_eq!(values(&[("Pot 1,420", WHITE)], 0), [1420]);
}

#[test]
fn no_digit_is_dropped() {
    for amount in [3284, 5087, 1111, 1000, 7, 118_811] {
        assert_eq!(values(&[(&format!("${amount}"), WHITE)], 0), [amount]);
    }
}

#[test]
fn a_rounded_amount_has_its_rounded_value() {
    assert_eq!(values(&[("1.2k", WHITE)], 0), [1200]);
    assert_eq!(values(&[("3.5M", WHITE)], 0), [3_500_000]);
    assert_eq!(values(&[("12.5 BB", WHITE)], 2), [1250]);
}

#[test]
fn a_mark_of_another_colour_is_no_unit() {
    assert_eq!(values(&[("610 ", WHITE), ("m", [120, 150, 255])], 0), [610]);
}

#[test]
fn a_number_that_runs_onto_another_ground_is_whole() {
    for edge in (60..130).step_by(5) {
        let ground = |x: u32, _| if x < edge { [30, 28, 28] } else { [130, 0, 0] }.into();
        let image = RgbImage::from_fn(300, 50, ground);
        assert_eq!(
            values_on(image, &[("Bet: 3604", WHITE)], 0),
            [3604],
            "{edge}"
        );
    }
}
