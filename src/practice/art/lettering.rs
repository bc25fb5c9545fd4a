//! Text, set on whole pixels with no kerning, so that a glyph looks the same wherever it stands.

use ab_glyph::{Font, FontRef, PxScale, ScaleFont};
use image::RgbImage;

use super::canvas::{BLACK, Canvas, Colour, WHITE};
use crate::vision::Rect;

/// A typeface at one size.
#[derive(Debug, Clone)]
pub struct Lettering {
    font: FontRef<'static>,
    scale: PxScale,
    /// The height of a capital, in pixels.
    capital: i32,
}

impl Lettering {
    /// One of the DejaVu faces, with an em of `size` pixels.
    pub(super) fn new(face: &'static [u8], size: f32) -> Lettering {
        let font = FontRef::try_from_slice(face).expect("the DejaVu fonts are sound");
        let em = font.units_per_em().unwrap_or(2048.0);
        Lettering {
            scale: PxScale::from(size * font.height_unscaled() / em),
            capital: (size * 0.73).round() as i32,
            font,
        }
    }

    pub(super) fn advance(&self, letter: char) -> u32 {
        let id = self.font.glyph_id(letter);
        self.font.as_scaled(self.scale).h_advance(id).ceil() as u32
    }

    pub(super) fn width(&self, text: &str) -> u32 {
        text.chars().map(|letter| self.advance(letter)).sum()
    }

    pub(super) fn write(&self, canvas: &mut Canvas, area: Rect, text: &str, colour: Colour) {
        let mut pen = area.x + (area.width as i32 - self.width(text) as i32) / 2;
        let baseline = area.y + (area.height as i32 + self.capital) / 2;
        for letter in text.chars() {
            let glyph = self.font.glyph_id(letter).with_scale(self.scale);
            if let Some(outline) = self.font.outline_glyph(glyph) {
                let corner = outline.px_bounds().min;
                let (left, top) = (pen + corner.x as i32, baseline + corner.y as i32);
                outline.draw(|x, y, ink| canvas.tint(left + x as i32, top + y as i32, colour, ink));
            }
            pen += self.advance(letter) as i32;
        }
    }

    /// One letter, as wide as its advance, on a line of this `height`.
    pub(super) fn glyph(&self, letter: char, height: u32, colour: Colour) -> Canvas {
        let area = Rect::new(0, 0, self.advance(letter), height);
        let mut canvas = Canvas::new(area);
        self.write(&mut canvas, area, &letter.to_string(), colour);
        canvas
    }

    /// One letter, white on black, on a line of this `height`: a template for a profile.
    pub fn mask(&self, letter: char, height: u32) -> RgbImage {
        self.glyph(letter, height, WHITE).flatten(BLACK)
    }
}
