//! Colours as a profile keeps them, and when two count as the same.

use image::RgbImage;

use crate::vision::Rect;
use crate::vision::pixels::{clipped, colour_gap, mean_colour, median_colour, pixels_in};
use crate::vision::profile::Colour;
use crate::vision::profile::seek::Tones;

/// Colours this near are the same surface, under a glow or along a gradient.
pub const SAME_SURFACE: u8 = 22;
/// Paints this near are the same state of a button, and colours the same paper.
pub const SAME_STATE: u8 = 10;
/// A place is empty while it is this near to a look that it has had when empty.
pub const SAME_LOOK: u8 = 15;
/// The least cosine between the ways in which two inks of one colour differ from their grounds.
const SAME_HUE: f32 = 0.94;

/// The colours of some lettering.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Paint {
    pub ink: [u8; 3],
    pub ground: [u8; 3],
}

impl Paint {
    /// That of the lettering which fills `area`.
    pub fn of(image: &RgbImage, area: Rect) -> Paint {
        let margin = (area.height as i32 / 4).max(2);
        let ring = area.grown(margin, margin).without(area.grown(1, 1));
        let ground = median_colour(ring.flat_map(|it| pixels_in(image, clipped(image, it))));
        let mut pixels: Vec<&[u8]> = pixels_in(image, clipped(image, area)).collect();
        pixels.sort_by_cached_key(|rgb| u8::MAX - colour_gap(rgb, &ground));
        pixels.truncate(pixels.len() / 16 + 1);
        let ink = mean_colour(pixels.into_iter()).unwrap_or(ground);
        Paint { ink, ground }
    }

    /// How far the ink stands out.
    pub fn contrast(self) -> u8 {
        colour_gap(&self.ink, &self.ground)
    }

    /// How far it is from `other`. Thin strokes make the ink less sure than the ground.
    pub fn gap(self, other: Paint) -> u8 {
        colour_gap(&self.ground, &other.ground).max(colour_gap(&self.ink, &other.ink) / 2)
    }

    /// Its least gap to any of `known`.
    pub fn nearest(self, known: &[[Colour; 2]]) -> u8 {
        let gaps = known.iter().map(|&it| self.gap(it.into()));
        gaps.min().unwrap_or(u8::MAX)
    }

    /// Whether the inks are of one colour, though one may be faded or on another ground.
    pub fn has_ink_of(self, other: Paint) -> bool {
        let (own, its) = (self.off_ground(&self.ink), other.off_ground(&other.ink));
        dot(own, its) >= SAME_HUE * (dot(own, own) * dot(its, its)).sqrt()
            || colour_gap(&self.ink, &other.ink) <= SAME_SURFACE
    }

    /// How far `rgb` is from any blend of the ink and the ground.
    pub fn strangeness(self, rgb: &[u8]) -> u8 {
        let (seen, ink) = (self.off_ground(rgb), self.off_ground(&self.ink));
        let share = (dot(seen, ink) / dot(ink, ink).max(1.0)).clamp(0.0, 1.3);
        let gaps = [0, 1, 2].map(|at| (seen[at] - share * ink[at]).abs());
        gaps.into_iter().fold(0.0, f32::max) as u8
    }

    fn off_ground(self, rgb: &[u8]) -> [f32; 3] {
        [0, 1, 2].map(|at| f32::from(rgb[at]) - f32::from(self.ground[at]))
    }
}

fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

impl From<[Colour; 2]> for Paint {
    fn from([Colour(ink), Colour(ground)]: [Colour; 2]) -> Paint {
        Paint { ink, ground }
    }
}

impl From<Paint> for [Colour; 2] {
    fn from(paint: Paint) -> [Colour; 2] {
        [Colour(paint.ink), Colour(paint.ground)]
    }
}

/// How far `seen` is from the nearest of `known`.
pub fn least_gap(seen: Tones, known: &[Tones]) -> u8 {
    let gap = |tones: &Tones| [0, 1].map(|at| colour_gap(&tones[at].0, &seen[at].0));
    let gaps = known.iter().map(gap).map(|[a, b]| a.max(b));
    gaps.min().unwrap_or(u8::MAX)
}

/// Whether `seen` is within `tolerance` of one of `known`.
pub fn is_among(seen: Tones, known: &[Tones], tolerance: u8) -> bool {
    least_gap(seen, known) <= tolerance
}

/// Adds each of `seen` to `known`, unless something nearly the same is there.
pub fn remember(known: &mut Vec<[Colour; 2]>, seen: impl IntoIterator<Item = [Colour; 2]>) {
    for seen in seen {
        if !is_among(seen, known, SAME_SURFACE / 4) {
            known.push(seen);
        }
    }
}
