//! A font's glyphs, and the row of them that best explains a line of ink.

use std::ops::Range;

use image::{GrayImage, RgbaImage};

use super::ink::{FAINT, inked_span};
use crate::simd::pixels;
use crate::text::quote;
use crate::vision::pixels::mask_level;
use crate::vision::profile::{Colour, FontSpec, Mistake, Source};

/// What a glyph stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    /// A digit, or a mark between digits.
    Numeral(char),
    Currency,
    AllIn,
    Word,
}

impl Symbol {
    fn named(name: &str) -> Symbol {
        match (name, name.parse::<char>()) {
            (_, Ok(digit @ '0'..='9')) => Symbol::Numeral(digit),
            ("comma", _) => Symbol::Numeral(','),
            ("dot", _) => Symbol::Numeral('.'),
            ("apostrophe", _) => Symbol::Numeral('\''),
            ("currency", _) => Symbol::Currency,
            ("all_in", _) => Symbol::AllIn,
            _ => Symbol::Word,
        }
    }

    pub fn is_digit(self) -> bool {
        matches!(self, Symbol::Numeral('0'..='9'))
    }
}

#[derive(Debug, Clone)]
struct Glyph {
    symbol: Symbol,
    width: usize,
    /// Column by column, like a [`Line`], so that comparing the two is one run through memory.
    levels: Vec<i16>,
    energy: i64,
}

impl Glyph {
    /// Whether ink at this squared `distance` from the glyph is too near it to be any other.
    fn is_exactly(&self, distance: i64) -> bool {
        distance * 128 < self.energy
    }
}

/// One font, loaded.
#[derive(Debug, Clone, Default)]
pub struct Font {
    pub inks: Vec<Colour>,
    pub needs_currency: bool,
    /// The rows of a line.
    pub height: usize,
    /// The rows of a line that digits fill.
    pub digit_rows: Range<usize>,
    /// The width of the widest digit.
    pub digit_width: usize,
    /// The mean of the digits' summed squared levels.
    pub digit_energy: i64,
    glyphs: Vec<Glyph>,
    others: Vec<Font>,
}

/// The coverage of one line of text, column by column.
pub struct Line {
    levels: Vec<i16>,
    /// Levels to a column.
    stride: usize,
    /// The summed squared levels of all columns before each.
    energy_before: Vec<i64>,
}

/// A glyph placed on a line.
#[derive(Debug, Clone)]
pub struct Token<'a> {
    pub symbol: Symbol,
    pub columns: Range<usize>,
    /// The glyph's coverage, column by column like a [`Line`].
    levels: &'a [i16],
    /// The share of the glyph's energy that its distance from the line leaves.
    pub score: f32,
    /// Whether it fits well, and clearly better than any other digit.
    pub sure: bool,
}

impl Token<'_> {
    /// The glyph's coverage of each row of the line's column `x`, if that is one of its own.
    pub fn column(&self, x: usize) -> Option<&[i16]> {
        let stride = self.levels.len() / self.columns.len();
        let start = x.checked_sub(self.columns.start)? * stride;
        self.levels.get(start..start + stride)
    }
}

impl Line {
    pub fn width(&self) -> usize {
        self.energy_before.len() - 1
    }

    pub fn column(&self, x: usize) -> &[i16] {
        &self.levels[x * self.stride..][..self.stride]
    }

    #[inline]
    fn energy(&self, columns: Range<usize>) -> i64 {
        self.energy_before[columns.end] - self.energy_before[columns.start]
    }

    /// By how much `glyph` at `x` lessens the squared distance from the line.
    #[inline]
    fn gain(&self, glyph: &Glyph, x: usize) -> Option<i64> {
        let under = self
            .levels
            .get(x * self.stride..(x + glyph.width) * self.stride)?;
        Some(2 * i64::from(pixels::dot(under, &glyph.levels)) - glyph.energy)
    }
}

impl Font {
    pub fn load(source: &Source, key: &str, spec: &FontSpec) -> Result<Font, Mistake> {
        let load = |name: &str, folder: Option<&String>| {
            let masks = folder.map_or(Ok(Vec::new()), |folder| source.pictures(folder));
            if spec.ink.is_empty() && masks.as_ref().is_ok_and(|masks| !masks.is_empty()) {
                return Err(Mistake::new(
                    format!("{key}.ink"),
                    "list the text's colours, such as ink = [\"#FFFFFF\"]",
                ));
            }
            masks
                .and_then(|masks| Font::new(&masks, spec))
                .map_err(|problem| Mistake::new(format!("{key}.{name}"), problem))
        };
        let others = (spec.other_glyphs.iter()).map(|folder| load("other_glyphs", Some(folder)));
        Ok(Font {
            others: others.collect::<Result<_, _>>()?,
            ..load("glyphs", spec.glyphs.as_ref())?
        })
    }

    /// This font, and then its sizes or faces on other systems.
    pub fn variants(&self) -> impl Iterator<Item = &Font> {
        std::iter::once(self).chain(&self.others)
    }

    fn new(masks: &[(String, RgbaImage)], spec: &FontSpec) -> Result<Font, String> {
        let mut font = Font {
            inks: spec.ink.clone(),
            needs_currency: spec.currency,
            ..Font::default()
        };
        let full_height = masks.first().map_or(0, |(_, mask)| mask.height());
        if let Some((name, _)) = masks.iter().find(|(_, mask)| {
            mask.height() != full_height || mask.height() > 80 || mask.width() > 400
        }) {
            return Err(format!(
                "{}: all glyphs must be equally high, and at most 400x80",
                quote(name)
            ));
        }
        let level = |mask: &RgbaImage, x, y| mask_level(&mask.get_pixel(x, y).0);
        let rows_over = |least: u8, digits_only: bool| {
            let wanted = masks
                .iter()
                .filter(|it| !digits_only || Symbol::named(&it.0).is_digit());
            let has_ink =
                |mask: &RgbaImage, y| (0..mask.width()).any(|x| level(mask, x, y) > least);
            inked_span(full_height, |&y| wanted.clone().any(|it| has_ink(&it.1, y)))
        };
        let (rows, digit_rows) = (rows_over(FAINT, false), rows_over(128, true));
        font.height = rows.len();
        font.digit_rows = digit_rows.start.saturating_sub(rows.start) as usize
            ..digit_rows.end.saturating_sub(rows.start) as usize;
        for (name, mask) in masks {
            let columns = inked_span(mask.width(), |&x| {
                rows.clone().any(|y| level(mask, x, y) > FAINT)
            });
            if columns.is_empty() {
                return Err(format!(
                    "{}: it is blank; a glyph is white on black",
                    quote(name)
                ));
            }
            let mut levels = vec![0; columns.len() * font.stride()];
            for (x, column) in columns.clone().zip(levels.chunks_exact_mut(font.stride())) {
                rows.clone()
                    .zip(column)
                    .for_each(|(y, into)| *into = level(mask, x, y).into());
            }
            let energy = pixels::dot(&levels, &levels).into();
            font.glyphs.push(Glyph {
                symbol: Symbol::named(name),
                width: columns.len(),
                levels,
                energy,
            });
        }
        let digits = font.glyphs.iter().filter(|glyph| glyph.symbol.is_digit());
        font.digit_width = digits.clone().map(|digit| digit.width).max().unwrap_or(0);
        font.digit_energy =
            digits.clone().map(|digit| digit.energy).sum::<i64>() / digits.count().max(1) as i64;
        Ok(font)
    }

    fn stride(&self) -> usize {
        self.height.next_multiple_of(8)
    }

    /// The line whose first row is `top` of `coverage`.
    pub fn line(&self, coverage: &GrayImage, top: i32) -> Line {
        let (width, stride) = (coverage.width() as usize, self.stride());
        let mut levels = vec![0; width * stride];
        for (y, row) in (-top..).zip(coverage.as_raw().chunks_exact(width)) {
            if (0..self.height as i32).contains(&y) {
                levels[y as usize..]
                    .iter_mut()
                    .step_by(stride)
                    .zip(row)
                    .for_each(|(into, &level)| *into = level.into());
            }
        }
        let mut energy_before = Vec::with_capacity(width + 1);
        energy_before.push(0);
        for column in levels.chunks_exact(stride) {
            energy_before.push(
                energy_before[energy_before.len() - 1] + i64::from(pixels::dot(column, column)),
            );
        }
        Line {
            levels,
            stride,
            energy_before,
        }
    }

    /// The glyphs, left to right, that together are nearest to `line`. Choosing them all at once
    /// needs no gaps between them, and leaves no ink out that a glyph could explain.
    pub fn decode(&self, line: &Line) -> Vec<Token<'_>> {
        let width = line.width();
        // The most gained on the columns before each, and the glyph that ends there.
        let mut best: Vec<(i64, Option<&Glyph>)> = vec![(0, None); width + 1];
        for x in 0..width {
            let before = best[x].0;
            if before >= best[x + 1].0 {
                best[x + 1] = (before, None);
            }
            // No glyph starts on a blank column, or inside one that has been found to fit much better.
            let unexplained = |end: usize| line.energy(0..end) - best[end].0;
            let is_inside = (x + 1..=width.min(x + self.digit_width + 1))
                .any(|end| unexplained(end) + self.digit_energy / 40 < unexplained(x));
            if line.energy(x..x + 1) < i64::from(FAINT / 2).pow(2) || is_inside {
                continue;
            }
            let mut is_settled = false;
            for glyph in &self.glyphs {
                let end = x + glyph.width;
                if end > width || (is_settled && glyph.symbol != Symbol::Word) {
                    continue;
                }
                // No glyph gains more than the energy under it, or anything from a quarter of its own.
                let under = line.energy(x..end);
                if under * 4 > glyph.energy && before + under > best[end].0 {
                    let gain = line.gain(glyph, x).unwrap_or(0);
                    if before + gain > best[end].0.max(before) {
                        best[end] = (before + gain, Some(glyph));
                    }
                    is_settled |=
                        glyph.width + 1 >= self.digit_width && glyph.is_exactly(under - gain);
                }
            }
        }
        let (mut tokens, mut end) = (Vec::new(), width);
        while end > 0 {
            let glyph = best[end].1;
            end -= glyph.map_or(1, |glyph| glyph.width);
            tokens.extend(glyph.map(|glyph| self.judge(line, glyph, end)));
        }
        tokens.reverse();
        tokens
    }

    fn judge<'a>(&self, line: &Line, glyph: &'a Glyph, x: usize) -> Token<'a> {
        let columns = x..x + glyph.width;
        let gain = line.gain(glyph, x).unwrap_or(0);
        let distance = (line.energy(columns.clone()) - gain) as f32;
        let score = 1.0 - distance / glyph.energy as f32;
        let sure = match glyph.symbol {
            _ if glyph.is_exactly(distance as i64) => true,
            // A blurred 5 must not pass for a dollar sign, or the digits before it would be dropped.
            digit @ (Symbol::Numeral('0'..='9') | Symbol::Currency) => {
                let rivals = self
                    .glyphs
                    .iter()
                    .filter(|other| other.symbol != digit && other.symbol.is_digit());
                let gains = rivals.flat_map(|rival| {
                    let centred = (2 * x + glyph.width).saturating_sub(rival.width) / 2;
                    (centred.saturating_sub(1)..=centred + 1).filter_map(|x| line.gain(rival, x))
                });
                let lead = (gain - gains.max().unwrap_or(0)) as f32;
                let least = if digit.is_digit() { 0.88 } else { 0.8 };
                score >= least && lead >= (0.8 * distance).max(0.02 * glyph.energy as f32)
            }
            // A mark has so few pixels that noise weighs more; where it may stand is checked too.
            Symbol::Numeral(_) => score >= 0.5,
            _ => score >= 0.8,
        };
        Token {
            symbol: glyph.symbol,
            columns,
            levels: &glyph.levels,
            score,
            sure,
        }
    }
}
