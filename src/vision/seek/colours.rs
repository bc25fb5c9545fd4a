//! Colours as a profile keeps them, and when two count as the same.

use image::RgbImage;

use crate::vision::Rect;
use crate::vision::pixels::{bounds, colour_gap, luma, rows};
use crate::vision::profile::Colour;
use crate::vision::profile::seek::Tones;
use crate::vision::text::blobs::{Paint, Polarity};

/// Colours this near are the same surface, under a glow or along a gradient.
pub const SAME_SURFACE: u8 = 22;
/// The least cosine between the ways in which two inks of one colour differ from their grounds.
const SAME_HUE: f32 = 0.94;

/// `paint` as it is written in a profile.
pub fn written(paint: Paint) -> [Colour; 2] {
    [Colour(paint.ink), Colour(paint.ground)]
}

/// The paint that a profile writes so.
pub fn paint(&[Colour(ink), Colour(ground)]: &[Colour; 2]) -> Paint {
    Paint { ink, ground }
}

/// The ways in which the inks of `paints` differ from their grounds.
pub fn polarities(paints: &[[Colour; 2]]) -> Vec<Polarity> {
    let is_used = |way: &Polarity| paints.iter().any(|it| paint(it).polarity() == *way);
    Polarity::ALL.into_iter().filter(is_used).collect()
}

/// `vector` at a length of 1.
pub fn direction(vector: [f32; 3]) -> [f32; 3] {
    let length = vector.iter().map(|part| part * part).sum::<f32>().sqrt();
    vector.map(|part| part / length.max(f32::MIN_POSITIVE))
}

/// Whether the inks are of one colour, though one may be faded or on another ground.
pub fn is_same_ink(a: Paint, b: Paint) -> bool {
    let hue = |paint: Paint| {
        direction([0, 1, 2].map(|at| f32::from(paint.ink[at]) - f32::from(paint.ground[at])))
    };
    let cosine: f32 = hue(a).iter().zip(hue(b)).map(|(a, b)| a * b).sum();
    a.polarity() == b.polarity()
        && (cosine >= SAME_HUE || colour_gap(&a.ink, &b.ink) <= SAME_SURFACE)
}

/// Whether both the inks and the grounds are alike, so that neither is dimmed.
pub fn is_same_paint(a: Paint, b: Paint) -> bool {
    colour_gap(&a.ink, &b.ink) <= 2 * SAME_SURFACE
        && colour_gap(&a.ground, &b.ground) <= SAME_SURFACE
}

/// The tones of `area`, if any of it is in `image`.
pub fn tones(image: &RgbImage, area: Rect) -> Option<Tones> {
    let area = area.intersection(bounds(image))?;
    let pixels = rows(image, area).step_by(2);
    let mut pixels: Vec<&[u8]> = pixels.flat_map(|row| row.chunks(6)).collect();
    pixels.sort_unstable_by_key(|rgb| luma(rgb));
    let at = |tenths: usize| pixels[pixels.len() * tenths / 10];
    Some([at(4), at(8)].map(|rgb| Colour([rgb[0], rgb[1], rgb[2]])))
}

/// Whether `seen` is within `tolerance` of one of `known`.
pub fn is_among(seen: Tones, known: &[Tones], tolerance: u8) -> bool {
    let is_near =
        |tones: &Tones| (0..2).all(|at| colour_gap(&tones[at].0, &seen[at].0) <= tolerance);
    known.iter().any(is_near)
}

/// Adds each of `seen` to `known`, unless something nearly the same is there.
pub fn remember(known: &mut Vec<[Colour; 2]>, seen: impl IntoIterator<Item = [Colour; 2]>) {
    for seen in seen {
        if !is_among(seen, known, SAME_SURFACE / 4) {
            known.push(seen);
        }
    }
}
