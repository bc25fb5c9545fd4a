//! Cutting one line of text into glyphs, before anything is known of its font.

use image::{GrayImage, Luma, Pixel, RgbImage, RgbaImage};

use crate::vision::ink::{FAINT, INKED, coverage, glyph_boxes, inked_span};
use crate::vision::profile::Colour;
use crate::vision::stats::percentile;
use crate::vision::{Rect, colour_gap, mask_level};

/// The least difference in brightness between text and its ground.
const CONTRAST: u8 = 40;
/// Inks nearer than this are one, seen on thicker and thinner strokes.
pub const SAME_INK: u8 = 56;
/// Lower text cannot be told apart.
const LEAST_HEIGHT: u32 = 5;

/// A glyph's coverage, and where its top is from the top of the digits.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Shape {
    pub mask: GrayImage,
    pub top: i32,
}

impl Shape {
    fn level(&self, x: i32, y: i32) -> f32 {
        let pixel = self.mask.get_pixel_checked(x as u32, (y - self.top) as u32);
        pixel.map_or(0.0, |pixel| pixel[0].into())
    }

    /// The share of their energy that the distance between the two leaves, at the best shift.
    pub fn likeness(&self, other: &Shape) -> f32 {
        let energy = |it: &Shape| it.mask.iter().map(|&level| f32::from(level).powi(2)).sum();
        let shared = |shift: i32| {
            let products = self.mask.enumerate_pixels().map(|(x, y, level)| {
                f32::from(level[0]) * other.level(x as i32 + shift, y as i32 + self.top)
            });
            products.sum::<f32>()
        };
        let (own, others): (f32, f32) = (energy(self), energy(other));
        let distance = own + others - 2.0 * [-1, 0, 1].map(shared).into_iter().fold(0.0, f32::max);
        1.0 - distance / own.min(others).max(1.0)
    }

    /// The mask on the rows `from..to`, counted from the top of the digits.
    pub fn on_rows(&self, from: i32, to: i32) -> GrayImage {
        GrayImage::from_fn(self.mask.width(), to.abs_diff(from), |x, y| {
            Luma([self.level(x as i32, y as i32 + from) as u8])
        })
    }
}

/// What a piece of a line is, going by its place alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A digit, a letter or a currency sign.
    Tall,
    /// A mark, by its glyph's name.
    Mark(&'static str),
}

/// One line of text, cut at its gaps.
#[derive(Debug, Clone)]
pub struct Line {
    coverage: GrayImage,
    /// The first row of the digits, and how many they fill.
    top: i32,
    pub height: u32,
    pub boxes: Vec<Rect>,
}

impl Line {
    /// The main line in `crop`; `window` is as for [`coverage`].
    pub fn find(crop: &RgbImage, ink: Colour, window: u32) -> Option<Line> {
        let mut coverage = coverage(crop, ink, window);
        keep_main_band(&mut coverage);
        let mut boxes = glyph_boxes(&coverage);
        boxes.retain(|glyph| glyph.x > 0 && glyph.right() < coverage.width() as i32);
        let tallest = boxes.iter().map(|glyph| glyph.height).max()?;
        let rows = |glyph: &Rect| (glyph.y, glyph.height);
        let tall: Vec<_> = boxes
            .iter()
            .map(rows)
            .filter(|(_, height)| height * 2 > tallest)
            .collect();
        // Digits outnumber signs, and are the shorter if there is one of each.
        let support =
            |own: &&(i32, u32)| (tall.iter().filter(|other| other == own).count(), !own.1);
        let &(top, height) = tall.iter().max_by_key(support)?;
        boxes.retain(|glyph| glyph.width > 2 || glyph.height < height + 2); // A text cursor.
        (height >= LEAST_HEIGHT).then_some(Line {
            coverage,
            top,
            height,
            boxes,
        })
    }

    pub fn kind(&self, glyph: Rect) -> Kind {
        let bottom = self.top + self.height as i32;
        match glyph {
            _ if glyph.height * 5 > self.height * 3 => Kind::Tall,
            _ if glyph.bottom() > bottom => Kind::Mark("comma"),
            _ if 2 * glyph.y > self.top + bottom => Kind::Mark("dot"),
            _ => Kind::Mark("apostrophe"),
        }
    }

    /// Whether `glyph` fills the digits' rows and no others.
    pub fn is_digit_high(&self, glyph: Rect) -> bool {
        glyph.y.abs_diff(self.top) <= 1
            && glyph.bottom().abs_diff(self.top + self.height as i32) <= 1
    }

    /// Parts digits that touch, each about `width` wide, where their ink is thinnest.
    pub fn split(&mut self, width: u32) {
        let ink = |x: i32| {
            (0..self.coverage.height())
                .map(|y| u32::from(self.level(x, y as i32)))
                .sum::<u32>()
        };
        let mut parted = Vec::new();
        for &glyph in &self.boxes {
            let count = ((glyph.width + width / 3) / width).max(1);
            let mut left = glyph.x;
            for part in 1..=count {
                let even = glyph.x + (glyph.width * part / count) as i32;
                let seam = [even, even - 1, even + 1]
                    .into_iter()
                    .min_by_key(|&x| ink(x - 1) + ink(x));
                let right = seam
                    .filter(|&x| part < count && x > left)
                    .unwrap_or(even.max(left + 1));
                let inked = |y: &i32| (left..right).any(|x| self.level(x, *y) >= INKED);
                let mut rows = (glyph.y..glyph.bottom()).filter(inked);
                if let Some(top) = rows.next() {
                    let height = rows.next_back().unwrap_or(top).abs_diff(top) + 1;
                    parted.push(Rect::new(left, top, right.abs_diff(left), height));
                }
                left = right;
            }
        }
        self.boxes = parted;
    }

    fn level(&self, x: i32, y: i32) -> u8 {
        self.coverage
            .get_pixel_checked(x as u32, y as u32)
            .map_or(0, |pixel| pixel[0])
    }

    /// The ink of the boxes `first` to `last`.
    pub fn shape(&self, first: usize, last: usize) -> Shape {
        let own = &self.boxes[first..=last];
        let top = own.iter().map(|glyph| glyph.y).min().unwrap_or(0) - 1;
        let bottom = own.iter().map(|glyph| glyph.bottom()).max().unwrap_or(0) + 1;
        let fringe = |x: i32, beyond: i32| {
            let holds = |it: &Rect, x| (it.x..it.right()).contains(&x);
            let claimed = (self.boxes.iter()).any(|it| holds(it, x) || holds(it, beyond));
            i32::from(!claimed && (top..bottom).any(|y| self.level(x, y) > FAINT))
        };
        let (left, right) = (self.boxes[first].x, self.boxes[last].right());
        let left = left - fringe(left - 1, left - 2);
        let right = right + fringe(right, right + 1);
        let mask = GrayImage::from_fn(right.abs_diff(left), bottom.abs_diff(top), |x, y| {
            Luma([self.level(left + x as i32, top + y as i32)])
        });
        Shape {
            mask,
            top: top - self.top,
        }
    }
}

/// Wipes out borders, and any line of text but the one with the most ink.
fn keep_main_band(coverage: &mut GrayImage) {
    let (width, height) = coverage.dimensions();
    for x in 0..width {
        let inked = (0..height).filter(|&y| coverage.get_pixel(x, y)[0] >= INKED);
        if inked.count() as u32 * 5 > height * 4 + 5 {
            (0..height).for_each(|y| coverage.put_pixel(x, y, Luma([0])));
        }
    }
    let inked: Vec<(usize, usize)> = coverage
        .rows()
        .map(|row| row.filter(|level| level[0] >= INKED).count())
        .enumerate()
        .collect();
    let bands = inked.split(|&(_, count)| count == 0 || count * 10 > width as usize * 9);
    let bands = bands.filter(|band| band.len() >= LEAST_HEIGHT as usize);
    let main = bands.max_by_key(|band| band.iter().map(|(_, count)| count).sum::<usize>());
    let kept = main.map_or(0..0, |band| band[0].0..band[0].0 + band.len());
    for (_, y, level) in coverage.enumerate_pixels_mut() {
        let y = y as usize;
        let is_fringe = level[0] < INKED && (kept.contains(&(y + 1)) || y == kept.end);
        if !kept.contains(&y) && !is_fringe {
            level[0] = 0;
        }
    }
}

/// The colour in `crop` that stands out most from its ground, and by how much; none if it is blank.
/// One of the `declared` inks goes before any other, which may be that of a neighbouring word.
pub fn strongest_ink(crop: &RgbImage, declared: &[Colour]) -> Option<(Colour, u8)> {
    let ground = percentile(crop.pixels().map(|pixel| pixel.to_luma()[0]), 50)?;
    let inks = crop
        .pixels()
        .map(|pixel| (Colour(pixel.0), pixel.to_luma()[0].abs_diff(ground)));
    let is_declared =
        |seen: &Colour| (declared.iter()).any(|it| colour_gap(&it.0, &seen.0) <= SAME_INK);
    inks.filter(|(_, contrast)| *contrast >= CONTRAST)
        .max_by_key(|(ink, contrast)| (is_declared(ink), *contrast))
}

/// Whether a glyph of this name is a digit.
pub fn is_digit(name: &str) -> bool {
    matches!(name.as_bytes(), [b'0'..=b'9'])
}

/// A stored glyph's coverage, which is its brightness where it is not clear, without blank columns.
fn mask_of(glyph: &RgbaImage) -> GrayImage {
    let level = |x, y| mask_level(&glyph.get_pixel(x, y).0);
    let is_inked = |x: &u32| (0..glyph.height()).any(|y| level(*x, y) > FAINT);
    let columns = inked_span(glyph.width(), is_inked);
    GrayImage::from_fn(columns.len() as u32, glyph.height(), |x, y| {
        Luma([level(columns.start + x, y)])
    })
}

/// Stored glyphs, which are all cut from the same rows, as shapes.
pub fn shapes_of(glyphs: Vec<(String, RgbaImage)>) -> Vec<(String, Shape)> {
    let masks = glyphs.into_iter().map(|(name, it)| (name, mask_of(&it)));
    let digits = masks.clone().filter(|(name, _)| is_digit(name));
    let tops = digits.filter_map(|(_, mask)| glyph_boxes(&mask).iter().map(|b| b.y).min());
    let top = -percentile(tops, 50).unwrap_or(0);
    masks
        .map(|(name, mask)| (name, Shape { mask, top }))
        .collect()
}
