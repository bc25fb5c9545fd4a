//! Amounts drawn for the purpose, and read with the sample profile.

use std::sync::{Arc, LazyLock};

use image::{Rgb, RgbImage};
use railbird::unstable::game::Chips;
use railbird::unstable::vision::{Field, Placement, Point, Profile, Reader, Rect};

use crate::frames::{covered, smudged};

const GREEN: [u8; 3] = [20, 90, 30];
const GREY: [u8; 3] = [110, 110, 110];
/// A digit's advance, and where a text usually starts.
const DIGIT: i32 = 9;
const START: i32 = 60;

fn written(text: &str, mut pen: i32, felt: [u8; 3]) -> RgbImage {
    let mut frame = RgbImage::from_pixel(200, 40, Rgb(felt));
    for letter in text.chars() {
        let (name, advance) = match letter {
            ' ' => {
                pen += 5;
                continue;
            }
            ',' => ("comma".to_owned(), 5),
            '.' => ("dot".to_owned(), 5),
            '\'' => ("apostrophe".to_owned(), 5),
            '$' => ("currency".to_owned(), DIGIT),
            digit => (digit.to_string(), DIGIT),
        };
        let mask = image::open(format!("templates/pokerth/bold13/{name}-0.png")).unwrap();
        for (x, y, level) in mask.into_luma8().enumerate_pixels() {
            if let Some(pixel) = frame.get_pixel_mut_checked((pen + x as i32) as u32, 10 + y) {
                pixel.0 = pixel.0.map(|under| {
                    under + (u16::from(255 - under) * u16::from(level[0]) / 255) as u8
                });
            }
        }
        pen += advance;
    }
    frame
}

fn pot(frame: &RgbImage) -> Field<Chips> {
    static PROFILE: LazyLock<Arc<Profile>> =
        LazyLock::new(|| Arc::new(Profile::load("tests/data/formats/profile-1.toml").unwrap()));
    let placement = Placement::exact(PROFILE.spec(), Point::new(0, 0));
    Reader::new(PROFILE.clone())
        .read(frame, &placement)
        .unwrap()
        .pot
}

#[test]
fn amounts_are_read_in_any_usual_locale_on_any_felt() {
    for (text, cents) in [
        ("$1,420", 142_000),
        ("$1.42", 142),
        ("4,52", 452),
        ("1.420", 142_000),
        ("$12.50", 1250),
        ("1 420,50 $", 142_050),
        ("$9'876'543.10", 987_654_310),
        ("0", 0),
    ] {
        for felt in [GREEN, GREY] {
            assert_eq!(
                pot(&written(text, 45, felt)),
                Field::Value(Chips(cents)),
                "{text}"
            );
        }
    }
    assert_eq!(pot(&written("", START, GREEN)), Field::Absent);
}

#[test]
fn a_digit_that_cannot_be_read_is_never_dropped() {
    let frame = written("867", START, GREEN);
    assert_eq!(pot(&frame), Field::Value(Chips(86_700)));
    for place in 0..3 {
        let digit = Rect::new(START + 1 + place * DIGIT, 8, DIGIT as u32, 22);
        for sigma in [1.5, 3.0, 8.0] {
            assert_eq!(
                pot(&smudged(&frame, digit, sigma)),
                Field::Unreadable,
                "{place} {sigma}"
            );
        }
        for colour in [GREY, [0; 3], [255; 3]] {
            assert_eq!(
                pot(&covered(&frame, digit, colour)),
                Field::Unreadable,
                "{place} {colour:?}"
            );
        }
    }
    let middle = Rect::new(START + 1 + DIGIT, 8, DIGIT as u32, 22);
    assert_eq!(pot(&covered(&frame, middle, GREEN)), Field::Unreadable);
}

#[test]
fn an_amount_that_leaves_its_region_is_whole_or_unreadable() {
    for (text, cents) in [("1,003", 100_300), ("$5 000", 500_000), ("1234", 123_400)] {
        for pen in (8..152).step_by(3) {
            let read = pot(&written(text, pen, GREEN));
            assert!(
                [Field::Value(Chips(cents)), Field::Unreadable].contains(&read),
                "{text} at {pen}: {read:?}"
            );
        }
        assert_eq!(pot(&written(text, 140, GREEN)), Field::Unreadable, "{text}");
    }
}
