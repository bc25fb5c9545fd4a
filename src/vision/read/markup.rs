//! A frame with what was read drawn on it.

use ab_glyph::{Font, FontRef, ScaleFont};
use image::{Pixel, Rgb, RgbImage};

use crate::vision::pixels::{bounds, clipped};
use crate::vision::{Inspection, NotFound, Rect};

const READ: Rgb<u8> = Rgb([0, 255, 170]);
const UNREADABLE: Rgb<u8> = Rgb([255, 70, 70]);
const QUIET: Rgb<u8> = Rgb([150, 150, 150]);
const TEXT_HEIGHT: f32 = 11.0;

/// `image` with each region boxed and captioned with its reading and score: green if it was read,
/// red if it could not be, and grey with no caption if it is empty or was not needed.
pub fn markup(image: &RgbImage, inspection: &Inspection) -> RgbImage {
    let mut marked = image.clone();
    let mut captions = Vec::new();
    for region in &inspection.regions {
        let colour = match region.text.as_str() {
            _ if !region.is_readable() => UNREADABLE,
            "" | "empty" => QUIET,
            _ => READ,
        };
        outline(&mut marked, region.area, colour);
        if colour != QUIET {
            let text = format!("{} {:.2}", region.text, region.score);
            captions.push((region.area, text, colour));
        }
    }
    let mut taken: Vec<Rect> = captions.iter().map(|(area, ..)| *area).collect();
    if let Some(deck) = &inspection.deck {
        captions.push((Rect::default(), format!("deck {deck}"), READ));
    }
    for (area, text, colour) in captions {
        caption(&mut marked, area, &text, colour, &mut taken);
    }
    marked
}

/// `image` with the place that came nearest to being an anchor boxed, and its score.
pub fn markup_not_found(image: &RgbImage, miss: &NotFound) -> RgbImage {
    let mut marked = image.clone();
    let area = miss.area.unwrap_or(bounds(image));
    outline(&mut marked, area, UNREADABLE);
    let text = miss.to_string();
    caption(&mut marked, area, &text, UNREADABLE, &mut Vec::new());
    marked
}

fn fill(image: &mut RgbImage, rect: Rect, colour: Rgb<u8>, opacity: f32) {
    for at in clipped(image, rect).grid(1) {
        let pixel = image.get_pixel_mut(at.x as u32, at.y as u32);
        pixel.apply2(&colour, |under, over| {
            (f32::from(under) * (1.0 - opacity) + f32::from(over) * opacity).round() as u8
        });
    }
}

fn outline(image: &mut RgbImage, rect: Rect, colour: Rgb<u8>) {
    for side in rect.without(rect.grown(-1, -1)) {
        fill(image, side, colour, 1.0);
    }
}

/// Writes `text` beside `area`, clear of the regions and captions in `taken` if there is room.
fn caption(image: &mut RgbImage, area: Rect, text: &str, colour: Rgb<u8>, taken: &mut Vec<Rect>) {
    let font =
        FontRef::try_from_slice(dejavu::sans::regular()).expect("the embedded font is valid");
    let font = font.as_scaled(TEXT_HEIGHT);
    let advance = |letter| font.h_advance(font.glyph_id(letter));
    let width = text.chars().map(advance).sum::<f32>() as i32 + 3;
    let height = TEXT_HEIGHT as i32;
    let plate = |(x, y): (i32, i32)| {
        let x = x.min(image.width() as i32 - width).max(0);
        let y = y.min(image.height() as i32 - height).max(0);
        Rect::new(x, y, width as u32, height as u32)
    };
    let places = [
        (area.x, area.y - height),
        (area.x, area.bottom()),
        (area.right(), area.y),
        (area.x - width, area.y),
        (area.x, area.y),
    ];
    let places = places.map(plate);
    let is_clear = |place: &&Rect| taken.iter().all(|it| it.intersection(**place).is_none());
    let place = *places.iter().find(is_clear).unwrap_or(&places[0]);
    taken.push(place);
    fill(image, place, Rgb([0; 3]), 0.8);
    let mut pen = place.x as f32 + 1.0;
    for letter in text.chars() {
        let mut glyph = font.scaled_glyph(letter);
        glyph.position = (pen, place.y as f32 + font.ascent().round()).into();
        if let Some(shape) = font.outline_glyph(glyph) {
            let corner = shape.px_bounds().min;
            shape.draw(|x, y, covered| {
                let dot = Rect::new(corner.x as i32 + x as i32, corner.y as i32 + y as i32, 1, 1);
                fill(image, dot, colour, covered.min(1.0));
            });
        }
        pen += advance(letter);
    }
}
