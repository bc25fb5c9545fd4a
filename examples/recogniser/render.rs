//! Draws a phrase in some font, size, weight and tilt, on a ground that is not always clean.

use std::path::Path;

use ab_glyph::{Font, FontVec, Outline, OutlineCurve, OutlinedGlyph, Point, PxScaleFactor, point};
use anyhow::ensure;
use fastrand::Rng;
use image::{Rgb, RgbImage};
use railbird::unstable::vision::Rect;
use railbird::unstable::vision::text::blobs::Paint;
use railbird::unstable::vision::text::lines::body;
use railbird::unstable::vision::text::network::CLASSES;
use railbird::unstable::vision::text::strip::Strip;

use crate::phrases::phrase;

/// Parts of the names of fonts that no table is lettered in, or that have symbols for letters.
const UNFIT: [&str; 7] = [
    "thin",
    "hairline",
    "extralight",
    "d050000l",
    "standardsymbols",
    "z003",
    "math",
];

/// Fonts by family, so that a family with many weights counts no more than another.
pub struct Fonts(Vec<Vec<FontVec>>);

fn between(rng: &mut Rng, least: f32, most: f32) -> f32 {
    least + rng.f32() * (most - least)
}

fn class_of(character: char) -> usize {
    let class = match character {
        ',' => '.',
        '€' | '£' => '$',
        other => other.to_ascii_lowercase(),
    };
    CLASSES.iter().position(|&c| c == class).unwrap_or(1)
}

/// The outline of `character` after `place`, which gives pixels with y upwards.
fn outlined(
    font: &FontVec,
    character: char,
    place: impl Fn(Point) -> Point,
) -> Option<OutlinedGlyph> {
    let id = font.glyph_id(character);
    let (mut least, mut most) = (point(f32::MAX, f32::MAX), point(f32::MIN, f32::MIN));
    let mut moved = |from: Point| {
        let to = place(from);
        least = point(least.x.min(to.x), least.y.min(to.y));
        most = point(most.x.max(to.x), most.y.max(to.y));
        to
    };
    let curves = font
        .outline(id)?
        .curves
        .into_iter()
        .map(|curve| match curve {
            OutlineCurve::Line(a, b) => OutlineCurve::Line(moved(a), moved(b)),
            OutlineCurve::Quad(a, b, c) => OutlineCurve::Quad(moved(a), moved(b), moved(c)),
            OutlineCurve::Cubic(a, b, c, d) => {
                OutlineCurve::Cubic(moved(a), moved(b), moved(c), moved(d))
            }
        });
    let curves = curves.collect();
    let bounds = ab_glyph::Rect {
        min: point(least.x - 0.5, most.y + 0.5),
        max: point(most.x + 0.5, least.y - 0.5),
    };
    let unscaled = PxScaleFactor {
        horizontal: 1.0,
        vertical: 1.0,
    };
    let outline = Outline { bounds, curves };
    Some(OutlinedGlyph::new(id.with_scale(1.0), outline, unscaled))
}

impl Fonts {
    pub fn load(folder: &Path) -> anyhow::Result<Fonts> {
        let mut families = std::collections::BTreeMap::<String, Vec<FontVec>>::new();
        for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().to_lowercase();
            let is_font = name.ends_with(".ttf") || name.ends_with(".otf");
            if !is_font || UNFIT.iter().any(|part| name.contains(part)) {
                continue;
            }
            let font = FontVec::try_from_vec(std::fs::read(entry.path())?)?;
            if "0aZ$".chars().all(|c| font.glyph_id(c).0 != 0) {
                let family = families.entry(name.chars().take(12).collect::<String>());
                family.or_default().push(font);
            }
        }
        ensure!(!families.is_empty(), "{} has no fonts", folder.display());
        Ok(Fonts(families.into_values().collect()))
    }

    /// Some font that has `character`.
    fn with(&self, character: char, rng: &mut Rng) -> Option<&FontVec> {
        (0..100).find_map(|_| {
            let family = &self.0[rng.usize(..self.0.len())];
            let font = &family[rng.usize(..family.len())];
            let is_slanted = font.italic_angle() != 0.0;
            (font.glyph_id(character).0 != 0 && (!is_slanted || rng.u8(..8) == 0)).then_some(font)
        })
    }

    /// A strip, with the class and the middle of each of its characters.
    pub fn sample(&self, rng: &mut Rng) -> Option<(Strip, Vec<(usize, f32)>)> {
        let (phrase, usual) = (phrase(rng), self.with('0', rng)?);
        let height = 7.0 * between(rng, 0.0, 1.15).exp();
        let (narrowest, steepest) = match phrase.is_index {
            true => (0.55, 0.33 * rng.f32()),
            false => (0.68, 0.0),
        };
        let widened = match rng.bool() {
            true => between(rng, narrowest, 1.2),
            false => 1.0,
        };
        let (sin, cos) = between(rng, -steepest, steepest).sin_cos();
        let spacing = height * between(rng, -0.09, 0.2) * f32::from(rng.u8(..3) == 0);
        let size = [
            (height * (phrase.text.chars().count() as f32 * 1.6 + 3.0)) as usize,
            (height * 3.5) as usize,
        ];
        let start = point(height + rng.f32(), (2.2 * height).round());
        let lift = rng.f32() * f32::from(phrase.is_index);
        let weight = between(rng, -0.5, 0.4).exp();

        let mut ink = vec![0.0f32; size[0] * size[1]];
        let (mut pen, mut characters, mut boxes) = (0.0, Vec::new(), Vec::new());
        for character in phrase.text.chars() {
            let font = match usual.glyph_id(character).0 {
                0 => self.with(character, rng)?,
                _ => usual,
            };
            let capital = font.outline(font.glyph_id('H'))?.bounds.height().abs();
            let scale = height / capital;
            let advance = font.h_advance_unscaled(font.glyph_id(character)) * scale * widened;
            let glyph = outlined(font, character, |at| {
                let (x, y) = (pen + at.x * scale * widened, at.y * scale);
                point(
                    start.x + x * cos - y * sin,
                    x * sin + y * cos - start.y + lift,
                )
            });
            let mut inked = Vec::new();
            if let Some(glyph) = glyph {
                let corner = glyph.px_bounds().min;
                glyph.draw(|x, y, coverage| {
                    let (x, y) = (corner.x as i32 + x as i32, corner.y as i32 + y as i32);
                    let is_inside = (x as usize) < size[0] && (y as usize) < size[1];
                    if is_inside && coverage > 0.02 {
                        let pixel = &mut ink[y as usize * size[0] + x as usize];
                        *pixel = (*pixel + coverage.powf(weight)).min(1.0);
                        inked.extend((*pixel > 0.3).then_some(Rect::new(x, y, 1, 1)));
                    }
                });
            }
            let bounds = Rect::around(inked);
            let middle = bounds.map_or(start.x + pen + advance / 2.0, |bounds| {
                bounds.x as f32 + bounds.width as f32 / 2.0
            });
            characters.push((class_of(character), middle));
            boxes.extend(bounds.filter(|bounds| bounds.height as f32 > 0.55 * height));
            pen += advance + spacing;
        }

        let mut body = body(&boxes)?;
        let mut slip =
            || (between(rng, -0.1, 0.1) * height + between(rng, -0.4, 0.4)).round() as i32;
        let (top, bottom) = (body.y + slip(), body.bottom() + slip());
        (body.y, body.height) = (top, (bottom - top).max(5) as u32);
        let image = photograph(ink, size, body, rng);
        let brightest = image.pixels().map(|pixel| pixel[0]).max()?;
        let paint = Paint {
            ink: [(f32::from(brightest) * between(rng, 0.75, 1.0)) as u8; 3],
            ground: [0; 3],
        };
        let within = match phrase.is_index {
            true => Rect::around(boxes)?.grown(1, 1),
            false => body.grown(2, height as i32 / 2),
        };
        let seen = within.x as f32..within.right() as f32;
        characters.retain(|(_, middle)| seen.contains(middle));
        Some((Strip::cut(&image, body, paint, within), characters))
    }
}

/// `ink` as a screen might show it: blurred, on a gradient or a texture, or beside an edge.
fn photograph(
    mut ink: Vec<f32>,
    [width, height]: [usize; 2],
    body: Rect,
    rng: &mut Rng,
) -> RgbImage {
    for (step, odds) in [(1, 2), (width, 4)] {
        if rng.u8(..odds) == 0 {
            let (sharp, blur) = (ink.clone(), between(rng, 0.05, 0.3));
            for at in step..ink.len() - step {
                ink[at] += blur * (sharp[at - step] + sharp[at + step] - 2.0 * sharp[at]);
            }
        }
    }
    let mut sometimes = |odds: u8, most: f32| f32::from(rng.u8(..odds) == 0) * rng.f32() * most;
    let (grain, haze, edge) = (sometimes(4, 0.2), sometimes(5, 0.3), sometimes(6, 0.9));
    let clearance = rng.i32(2..=2 + body.height as i32 / 4);
    let beyond = match rng.bool() {
        true => i32::MIN..body.y - clearance,
        false => body.bottom() + clearance..i32::MAX,
    };
    let (wave, phase) = (between(rng, 0.02, 0.3), rng.f32() * 6.0);
    let slope: Vec<f32> = (0..width)
        .map(|x| haze * (x as f32 * wave + phase).sin().max(0.0))
        .collect();
    RgbImage::from_fn(width as u32, height as u32, |x, y| {
        let mut ground = slope[x as usize] + grain * (rng.f32() - 0.4);
        ground += edge * f32::from(beyond.contains(&(y as i32)));
        let ink = ink[y as usize * width + x as usize];
        Rgb([(255.0 * (ink + (1.0 - ink) * ground.min(0.9))) as u8; 3])
    })
}
