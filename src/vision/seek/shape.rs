//! A glyph with its size, tilt and perspective undone, and the templates that it is matched with.

use image::{RgbImage, Rgba, RgbaImage};

use super::colours::direction;
use crate::vision::Rect;
use crate::vision::pixels::{bounds, pixels_in};
use crate::vision::stats::has_margin;
use crate::vision::text::blobs::Blob;

/// The side of a template.
const SIDE: usize = 16;
/// A template reaches this many standard deviations of the ink from its middle.
const EXTENT: f32 = 2.4;
/// With this score a glyph is its template drawn again, whatever the recogniser says.
const SAME: f32 = 0.985;
/// With this score and a margin it is its template, unless the recogniser is sure that it is not.
const CLOSE: f32 = 0.955;
/// With this score it is its template if the recogniser agrees, or if no name lacks a template.
const LIKE: f32 = 0.88;
/// The recogniser is believed, where no template speaks, from this chance.
pub const SURE: f32 = 0.9;

/// The ink of one glyph.
#[derive(Debug, Clone, PartialEq)]
pub struct Shape {
    /// Coverage by rows, less its mean, at a length of 1.
    ink: Vec<f32>,
    /// The way in which its colour differs from its ground's.
    hue: [f32; 3],
}

impl Shape {
    /// The shape of `blob`, which is turned clockwise by `tilt` degrees.
    ///
    /// After the tilt, the ink's own moments give its place, width, height and slant. Over so small
    /// an area, that is all that perspective changes.
    pub fn of(image: &RgbImage, blob: Blob, tilt: i8) -> Shape {
        let area = blob.rect.grown(1, 1).intersection(bounds(image));
        let area = area.unwrap_or(Rect::new(0, 0, 1, 1));
        let (width, coverage) = (area.width as usize, blob.paint.coverage());
        let (mut cover, mut hue) = (Vec::new(), [0.0; 3]);
        for rgb in pixels_in(image, area) {
            let inked = (coverage(rgb) - 0.1).max(0.0);
            cover.push(inked);
            for at in (0..3).filter(|_| inked > 0.0) {
                hue[at] += f32::from(rgb[at]) - f32::from(blob.paint.ground[at]);
            }
        }

        let (sin, cos) = f32::from(tilt).to_radians().sin_cos();
        let mut sums = [0.0f32; 6];
        for (at, &inked) in cover.iter().enumerate() {
            let (x, y) = ((at % width) as f32, (at / width) as f32);
            let (u, v) = (x * cos + y * sin, y * cos - x * sin);
            for (sum, term) in sums.iter_mut().zip([1.0, u, v, u * u, u * v, v * v]) {
                *sum += inked * term;
            }
        }
        let [_, u, v, uu, uv, vv] = sums.map(|sum| sum / sums[0].max(1e-3));
        let tall = (vv - v * v).max(0.3);
        let slant = ((uv - u * v) / tall).clamp(-0.35, 0.35);
        let wide = (uu - u * u - slant * slant * tall).max(0.1 * tall);

        let inked = |x: i32, y: i32| match (x as usize) < width && (y as u32) < area.height {
            true => cover[y as usize * width + x as usize],
            false => 0.0,
        };
        let mut ink = vec![0.0; SIDE * SIDE];
        let offset = |at: usize| ((at as f32 + 0.5) / SIDE as f32 - 1.0) * EXTENT;
        for row in 0..2 * SIDE {
            let down = offset(row) * tall.sqrt();
            for column in 0..2 * SIDE {
                let (u, v) = (u + offset(column) * wide.sqrt() + slant * down, v + down);
                let (x, y) = (u * cos - v * sin + 64.0, u * sin + v * cos + 64.0);
                let (left, top) = (x as i32, y as i32);
                let (right, below) = (x - left as f32, y - top as f32);
                let along = |y| (1.0 - right) * inked(left - 64, y) + right * inked(left - 63, y);
                ink[row / 2 * SIDE + column / 2] +=
                    (1.0 - below) * along(top - 64) + below * along(top - 63);
            }
        }
        for step in [1, SIDE] {
            let sharp = ink.clone();
            for at in step..sharp.len() - step {
                ink[at] += 0.2 * (sharp[at - step] + sharp[at + step] - 2.0 * sharp[at]);
            }
        }
        Shape::new(ink, hue)
    }

    fn new(mut ink: Vec<f32>, hue: [f32; 3]) -> Shape {
        let mean = ink.iter().sum::<f32>() / ink.len() as f32;
        let length = ink.iter().map(|v| (v - mean).powi(2)).sum::<f32>().sqrt();
        ink.iter_mut()
            .for_each(|v| *v = (*v - mean) / length.max(1e-6));
        let hue = direction(hue);
        Shape { ink, hue }
    }

    /// 1 less half the squared distance to `other`, in shape and perhaps in colour too.
    pub fn score(&self, other: &Shape, by_colour: bool) -> f32 {
        let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
        let recoloured = f32::from(by_colour) * (1.0 - dot(&self.hue, &other.hue));
        dot(&self.ink, &other.ink) - recoloured
    }
}

/// The templates of a client's own ranks, suits or digits.
#[derive(Debug, Clone)]
pub struct Glyphs {
    templates: Vec<(char, Shape)>,
    /// How many names there are to learn.
    names: usize,
}

impl Glyphs {
    /// The number of ranks.
    pub const RANKS: usize = 13;
    /// The number of suits, which alone are told apart by colour too.
    pub const SUITS: usize = 4;
    /// The number of digits.
    pub const DIGITS: usize = 10;

    /// Room for so many `names`, with no templates yet.
    pub fn new(names: usize) -> Glyphs {
        let templates = Vec::new();
        Glyphs { templates, names }
    }

    /// Adds a template, unless the same one is there.
    pub fn learn(&mut self, name: char, shape: Shape) {
        if !matches!(self.ranked(&shape)[..], [(best, 0.996..), ..] if best == name) {
            self.templates.push((name, shape));
        }
    }

    /// Each name with its best score, the best first.
    pub fn ranked(&self, shape: &Shape) -> Vec<(char, f32)> {
        let mut best: Vec<(char, f32)> = Vec::new();
        for (name, template) in &self.templates {
            let score = template.score(shape, self.names == Glyphs::SUITS);
            match best.iter_mut().find(|(known, _)| known == name) {
                Some((_, most)) => *most = most.max(score),
                None => best.push((*name, score)),
            }
        }
        best.sort_by(|a, b| b.1.total_cmp(&a.1));
        best
    }

    /// The name of `shape`, if it is certain, and its score. The templates decide where they can.
    /// Otherwise `recognise` is asked for a name and its chance.
    pub fn read(
        &self,
        shape: &Shape,
        recognise: impl FnOnce() -> Option<(char, f32)>,
    ) -> (Option<char>, f32) {
        let ranked = self.ranked(shape);
        let (name, score) = ranked.first().copied().unwrap_or((' ', 0.0));
        let is_clear = has_margin(score, ranked.get(1).map_or(0.0, |next| next.1));
        let is_complete = ranked.len() == self.names;
        if is_clear && score >= if is_complete { SAME } else { 0.995 } {
            return (Some(name), score);
        }
        let (guess, chance) = recognise().unwrap_or(('?', 0.0));
        let is_sure = chance >= SURE;
        let found = if guess == name {
            (is_sure || (is_clear && score >= LIKE)).then_some(name)
        } else if is_sure {
            // What the recogniser names may never have been seen, or only in another font.
            let own = ranked.iter().find(|(known, _)| *known == guess);
            let stands = match own {
                Some(&(_, own)) => {
                    score < CLOSE && !has_margin(score, own) && self.names == Glyphs::DIGITS
                }
                None => score < SAME,
            };
            stands.then_some(guess)
        } else {
            let least = if is_complete { LIKE } else { SAME };
            (is_clear && score >= least).then_some(name)
        };
        let by_recogniser = found.is_some_and(|found| found != name);
        (found, if by_recogniser { chance } else { score })
    }

    /// The names of its templates, and their picture: the hue as colour, the ink as opacity.
    pub fn sheet(&self) -> (String, RgbaImage) {
        let mut sheet = RgbaImage::new((self.templates.len() * SIDE) as u32, SIDE as u32);
        for (tile, (_, shape)) in self.templates.iter().enumerate() {
            let [r, g, b] = shape.hue.map(|part| (128.0 + 127.0 * part).round() as u8);
            let least = shape.ink.iter().copied().fold(0.0, f32::min);
            let span = shape.ink.iter().copied().fold(1e-6, f32::max) - least;
            for (at, ink) in shape.ink.iter().enumerate() {
                let opacity = (255.0 * (ink - least) / span).round() as u8;
                let (x, y) = (tile * SIDE + at % SIDE, at / SIDE);
                sheet.put_pixel(x as u32, y as u32, Rgba([r, g, b, opacity]));
            }
        }
        (self.templates.iter().map(|(name, _)| name).collect(), sheet)
    }

    /// Takes the templates that [`Glyphs::sheet`] gave; `None` if the picture does not fit.
    pub fn with_sheet(mut self, names: &str, sheet: &RgbaImage) -> Option<Glyphs> {
        if sheet.dimensions() != ((names.chars().count() * SIDE) as u32, SIDE as u32) {
            return None;
        }
        for (tile, name) in names.chars().enumerate() {
            let pixel =
                |at: usize| sheet.get_pixel((tile * SIDE + at % SIDE) as u32, (at / SIDE) as u32);
            let ink = (0..SIDE * SIDE).map(|at| pixel(at)[3].into()).collect();
            let hue = [0, 1, 2].map(|channel| f32::from(pixel(0)[channel]) - 128.0);
            self.templates.push((name, Shape::new(ink, hue)));
        }
        Some(self)
    }
}
