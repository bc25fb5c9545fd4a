//! Parts that are found within their reach, wherever a version of the client puts them.

use std::sync::Arc;

use image::{GrayImage, Rgb, RgbImage, imageops};
use railbird::unstable::game::Chips;
use railbird::unstable::vision::{Field, Profile, Reader, Rect};

use crate::frames::{Client, covered, cut, pasted, read, wrong_values};

const FELT: [u8; 3] = [0x14, 0x54, 0x00];

fn mask(name: &str) -> GrayImage {
    let path = format!("templates/pokerth/{name}.png");
    image::open(path).unwrap().into_luma8()
}

fn write(frame: &mut RgbImage, mask: &GrayImage, x: i32, y: i32) {
    for (dx, dy, level) in mask.enumerate_pixels() {
        let pixel = frame.get_pixel_mut(x as u32 + dx, y as u32 + dy);
        pixel.0 =
            (pixel.0).map(|old| old + (u16::from(255 - old) * u16::from(level[0]) / 255) as u8);
    }
}

/// The sample profile's table, with a pot of 245 that is off its usual place.
fn table(dx: i32, dy: i32, size: i32) -> RgbImage {
    let mut frame = RgbImage::from_pixel(200, 140, Rgb(FELT));
    write(&mut frame, &mask("captions/game_hand"), 10, 10);
    let caption = imageops::crop_imm(&mask("captions/total_bets"), 0, 0, 40, 12).to_image();
    write(&mut frame, &caption, 20 + dx, 80 + dy);
    for (place, digit) in (0..).zip("245".chars()) {
        let x = 80 + dx + place * (size * 7 + 5) / 10;
        write(
            &mut frame,
            &mask(&format!("bold{size}/{digit}-0")),
            x,
            91 - size + dy,
        );
    }
    frame
}

fn sample() -> Arc<Profile> {
    Arc::new(Profile::load("tests/data/formats/profile-3.toml").unwrap())
}

#[test]
fn a_part_is_read_anywhere_in_its_reach_and_in_either_size() {
    for (dx, dy, size) in [(0, 0, 10), (-8, 24, 10), (5, -17, 10), (3, 11, 14)] {
        let reading = read(&sample(), &table(dx, dy, size)).unwrap();
        assert_eq!(reading.pot, Field::Value(Chips(245)), "{dx},{dy} in {size}");
    }
}

#[test]
fn a_part_that_moves_makes_the_table_be_sought_again() {
    let mut reader = Reader::new(sample());
    let placement = reader.locate(&table(0, 0, 10)).unwrap();
    assert!(reader.read(&table(0, 0, 10), &placement).is_some());
    assert_eq!(reader.read(&table(0, 12, 10), &placement), None);
}

#[test]
fn a_reach_needs_an_anchor() {
    let folder = tempfile::tempdir().unwrap();
    let text = include_str!("../data/formats/profile-3.toml");
    let text = text.replace("group = \"pot\", confirms", "confirms");
    std::fs::write(folder.path().join("profile.toml"), text).unwrap();
    let error = Profile::load(folder.path()).unwrap_err().to_string();
    assert!(error.contains("key groups.pot.reach"), "{error}");
}

/// Each of PokerTH's parts that has a reach, in a 1024x600 window, with how far it is moved down at most.
/// They are in the order in which they can be moved without running into each other.
const PARTS: [(Rect, i32); 7] = [
    (Rect::new(0, 405, 266, 195), 36),
    (Rect::new(426, 547, 172, 43), 36),
    (Rect::new(426, 503, 172, 43), 30),
    (Rect::new(426, 459, 172, 43), 24),
    (Rect::new(424, 415, 176, 28), 16),
    (Rect::new(240, 215, 148, 18), -16),
    (Rect::new(240, 236, 148, 18), -18),
];

#[test]
#[ignore = "needs ../shared and PokerTH"]
fn pokerth_is_read_in_layouts_that_no_version_has() {
    let Client { profile, frames } = Client::pokerth();
    let frames = frames
        .iter()
        .filter(|frame| frame.dimensions() == (1024, 600));
    let mut checked = 0;
    for (frame, sixths) in frames.step_by(2).zip((1..=6).cycle()) {
        let mut moved = pasted(&RgbImage::from_pixel(1024, 640, Rgb(FELT)), frame, 0, 0);
        for (part, most) in PARTS {
            let bare = covered(&moved, part, frame.get_pixel(380, part.y as u32).0);
            moved = pasted(&bare, &cut(frame, part), part.x, part.y + most * sixths / 6);
        }
        let [clean, seen] = [frame, &moved].map(|frame| read(&profile, frame).unwrap());
        for (read, truly) in [(&seen, &clean), (&clean, &seen)] {
            assert_eq!(wrong_values(read, truly), [""; 0], "frame {checked}");
        }
        checked += 1;
    }
    assert!(checked >= 12, "{checked}");
}
