//! Reading the one number in a region, whole or not at all.

use std::cell::OnceCell;
use std::ops::Range;

use image::{GrayImage, RgbImage};

use super::background::{Background, Crop};
use super::font::{Font, Line, Symbol, Token};
use super::paper::Paper;
use super::{amount, ink};
use crate::vision::Rect;
use crate::vision::pixels::{bounds, colour_gap, luma, mean_of, rows};
use crate::vision::profile::Colour;
use crate::vision::profile::layout::NumberKind;
use crate::vision::stats::Scored;

/// How many rows are tried as the line's first.
const LINES_TRIED: usize = 4;
/// A reading this good is not bettered on another line or in another ink.
const FLAWLESS: f32 = 0.95;

/// With less contrast than this, a smudged digit would pass for bare table.
const HAZE_SHOWS: u8 = 130;

/// A region that should hold a number, with what is known of it.
pub struct NumberRegion<'a> {
    pub font: &'a Font,
    pub kind: NumberKind,
    pub decimals: u8,
    /// How far off the middle of the region the text may be, if it is centred.
    pub centred: Option<i32>,
    pub background: &'a Background,
    /// The region with its [`margin`].
    pub crop: Crop<'a>,
    /// The region itself, in the crop.
    pub region: Rect,
}

/// How far round a region to look, so as to see that a number ends inside it.
pub fn margin(font: &Font, slack: i32) -> (i32, i32) {
    (slack + font.digit_width as i32, slack)
}

/// One line of the crop, decoded.
struct Attempt<'a> {
    ink: Colour,
    coverage: &'a GrayImage,
    /// What is behind the text, if a backdrop says.
    ground: Option<&'a RgbImage>,
    top: i32,
    line: Line,
    tokens: Vec<Token<'a>>,
}

impl NumberRegion<'_> {
    /// The number, and the score of its worst digit.
    pub fn read(&self) -> Scored<Option<u64>> {
        let mut best = Scored::new(None, 0.0);
        if self.font.digit_rows.is_empty() {
            return best;
        }
        let (pixels, backdrop) = (self.crop.pixels, OnceCell::new());
        // Fine detail behind the text looks like ink, unless a backdrop shows it for what it is.
        let known =
            std::iter::once_with(|| backdrop.get_or_init(|| self.background.ground(&self.crop)));
        let grounds = std::iter::once(None).chain(known.flatten().map(Some));
        let inks = |ground| self.font.inks.iter().map(move |&ink| (ink, ground));
        for (ink, ground) in grounds.flat_map(inks) {
            let coverage = match ground {
                Some(ground) => ink::coverage_on(pixels, ink, ground),
                None => ink::coverage(pixels, ink, self.font.digit_width as u32),
            };
            for top in self.likely_tops(&coverage) {
                let line = match self.kind {
                    NumberKind::Typed => self.font.line(&self.without_rules(&coverage, top), top),
                    _ => self.font.line(&coverage, top),
                };
                let tokens = self.font.decode(&line);
                let found = self.interpret(&Attempt {
                    ink,
                    coverage: &coverage,
                    ground,
                    top,
                    line,
                    tokens,
                });
                if (found.value.is_some(), found.score) > (best.value.is_some(), best.score) {
                    best = found;
                }
                if best.value.is_some() && best.score >= FLAWLESS {
                    return best;
                }
            }
        }
        best
    }

    /// Where the line's first row may be: where most ink falls on the digits' rows, and least next to them.
    fn likely_tops(&self, coverage: &GrayImage) -> Vec<i32> {
        let columns = self.region.x as usize..self.region.right() as usize;
        let ink: Vec<i32> = (coverage.as_raw().chunks_exact(coverage.width() as usize))
            .map(|row| {
                row[columns.clone()]
                    .iter()
                    .map(|&level| i32::from(level.saturating_sub(64)))
                    .sum()
            })
            .collect();
        let tall = self.font.digit_rows.len();
        let mut tops: Vec<(i32, i32)> = (ink.windows(tall).enumerate())
            .map(|(y, band)| {
                let beside =
                    [y.wrapping_sub(1), y + tall].map(|y| ink.get(y).copied().unwrap_or(0));
                let floor = band.iter().copied().min().unwrap_or(0);
                (
                    band.iter().sum::<i32>() + 2 * floor - beside[0] - beside[1],
                    y as i32 - self.font.digit_rows.start as i32,
                )
            })
            .filter(|&(fit, _)| fit > 0)
            .collect();
        tops.sort_unstable_by(|a, b| b.cmp(a));
        tops.into_iter()
            .take(LINES_TRIED)
            .map(|(_, top)| top)
            .collect()
    }

    /// `coverage` without the upright lines that overshoot the digits: a text cursor, a field's border.
    fn without_rules(&self, coverage: &GrayImage, top: i32) -> GrayImage {
        let mut cleaned = coverage.clone();
        let digits = &self.font.digit_rows;
        let span = (top + digits.start as i32 - 1).max(0) as u32
            ..((top + digits.end as i32 + 1) as u32).min(coverage.height());
        for x in 0..coverage.width() {
            let rule = span
                .clone()
                .map(|y| coverage.get_pixel(x, y)[0])
                .min()
                .unwrap_or(0);
            if rule >= 24 {
                for y in 0..coverage.height() {
                    let level = &mut cleaned.get_pixel_mut(x, y)[0];
                    *level = level.saturating_sub(rule.saturating_add(rule / 8));
                }
            }
        }
        cleaned
    }

    fn interpret(&self, attempt: &Attempt) -> Scored<Option<u64>> {
        let tokens = &attempt.tokens;
        let is_inside = |token: &Token| {
            let middle = (token.columns.start + token.columns.end) as i32 / 2;
            (self.region.x..self.region.right()).contains(&middle)
        };
        let is_digit = |token: &Token| token.symbol.is_digit() && token.sure && is_inside(token);
        let Some(seed) = tokens.iter().position(is_digit) else {
            let word = tokens
                .iter()
                .find(|token| token.symbol == Symbol::AllIn && token.sure);
            let nearest = tokens
                .iter()
                .filter(|token| token.symbol.is_digit())
                .map(|token| token.score);
            let score = word.map_or(nearest.fold(0.0, f32::max), |word| word.score);
            return Scored::new(word.map(|_| 0), score);
        };
        // The number runs on through every numeral that is close by, however badly it fits.
        let is_numeral = |token: &Token| matches!(token.symbol, Symbol::Numeral(_));
        let joins = |pair: &&[Token]| {
            pair.iter().all(is_numeral) && self.spacing(&pair[0], &pair[1]).is_some()
        };
        let first = seed - tokens[..=seed].windows(2).rev().take_while(joins).count();
        let last = seed + tokens[seed..].windows(2).take_while(joins).count();
        let run = &tokens[first..=last];
        let digits = run.iter().filter(|token| token.symbol.is_digit());
        let score = digits.map(|token| token.score).fold(1.0, f32::min).max(0.0);
        let is_sound = run.iter().all(|token| token.sure)
            && !tokens[last + 1..].iter().any(is_digit)
            && self.is_whole(attempt, first..last + 1);
        Scored::new(is_sound.then(|| self.value(run)).flatten(), score)
    }

    /// Whether a space parts two neighbours; `None` if a digit would fit between them.
    fn spacing(&self, left: &Token, right: &Token) -> Option<bool> {
        let digit = self.font.digit_width as f32;
        if left.symbol.is_digit() && right.symbol.is_digit() {
            // By their middles, because a 1 is narrow but is often given a full digit's room.
            let middle = |token: &Token| (token.columns.start + token.columns.end) as f32 / 2.0;
            let excess = middle(right) - middle(left) - digit;
            (excess < 0.9 * digit + 0.25).then_some(excess >= 0.3 * digit + 1.0)
        } else {
            let gap = (right.columns.start - left.columns.end) as f32;
            (gap < digit).then_some(false)
        }
    }

    fn value(&self, run: &[Token]) -> Option<u64> {
        let mut text = String::new();
        for (index, token) in run.iter().enumerate() {
            if index > 0 && self.spacing(&run[index - 1], token)? {
                text.push(' ');
            }
            if let Symbol::Numeral(numeral) = token.symbol {
                text.push(numeral);
            }
        }
        let decimals = if self.kind == NumberKind::Count {
            0
        } else {
            self.decimals
        };
        amount::parse(&text, decimals, self.kind == NumberKind::Typed)
    }

    /// Whether nothing of the number in `run` is clipped, covered or smudged.
    fn is_whole(&self, attempt: &Attempt, run: Range<usize>) -> bool {
        let tokens = &attempt.tokens;
        let (first, last) = (&tokens[run.start], &tokens[run.end - 1]);
        let closes = |token: &&Token| token.sure && !matches!(token.symbol, Symbol::Numeral(_));
        let before = tokens[..run.start]
            .last()
            .filter(closes)
            .filter(|word| self.spacing(word, first).is_some());
        let after = tokens
            .get(run.end)
            .filter(closes)
            .filter(|word| self.spacing(last, word).is_some());
        let is_signed = [before, after]
            .iter()
            .flatten()
            .any(|token| token.symbol == Symbol::Currency);
        if self.font.needs_currency && self.kind == NumberKind::Amount && !is_signed {
            return false;
        }
        // A sign that follows closely on a numeral is itself a digit, misread.
        if let (Some(sign), [.., numeral, _]) = (before, &tokens[..run.start])
            && matches!(numeral.symbol, Symbol::Numeral(_))
            && numeral.sure
            && 3 * (sign.columns.start - numeral.columns.end) < self.font.digit_width
        {
            return false;
        }
        let text = before.unwrap_or(first).columns.start..after.unwrap_or(last).columns.end;
        let off_centre = (text.start + text.end) as i32 - (self.region.x + self.region.right());
        if self
            .centred
            .is_some_and(|allowed| off_centre.abs() > 2 * allowed)
        {
            return false;
        }
        // An end with no sign or word at it could have lost a digit, so it must be seen to be clear.
        let reach = self.font.digit_width;
        let (Some(left), right) = (
            text.start
                .checked_sub(if before.is_some() { 0 } else { reach }),
            text.end + if after.is_some() { 0 } else { reach },
        ) else {
            return false;
        };
        if right > attempt.line.width() {
            return false;
        }
        let placed: Vec<&Token> = before
            .into_iter()
            .chain(&tokens[run])
            .chain(after)
            .collect();
        let unexplained =
            (left..right).filter(|x| !placed.iter().any(|token| token.columns.contains(x)));
        let stray: i64 = (unexplained.flat_map(|x| attempt.line.column(x)))
            .map(|&level| i64::from((level - 80).max(0)).pow(2))
            .sum();
        let flanks = [left..text.start, text.end..right];
        let paper = Paper {
            crop: &self.crop,
            ground: attempt.ground,
            ink: attempt.ink,
            top: attempt.top,
            rows: self.font.digit_rows.clone(),
            glyphs: &placed,
        };
        stray * 25 <= self.font.digit_energy
            && self.has_right_colours(attempt, text.clone(), flanks.clone())
            && match self.kind {
                // A selection and a cursor end at the text's edges, and the field lies beyond them.
                NumberKind::Typed => {
                    paper.is_unbroken(text.start + 1..text.end - 1)
                        && self.is_field_on_both_sides(attempt, flanks)
                }
                _ => paper.is_unbroken(left..right),
            }
    }

    /// Whether one colour fills the right flank of a typed amount and shows in the left one too,
    /// where the field's border may be near.
    fn is_field_on_both_sides(&self, attempt: &Attempt, flanks: [Range<usize>; 2]) -> bool {
        /// The columns beside the text that a cursor or the rest of a selection may take.
        const CURSOR: usize = 3;
        let [left, right] = flanks;
        let colour = |x: usize| Some(mean_of(self.crop.pixels, self.band(attempt, &(x..x + 1))?));
        let Some(field) = colour(right.end - 1) else {
            return false;
        };
        let tolerance = 14.0 + self.crop.blur * f32::from(colour_gap(&field, &attempt.ink.0));
        let is_field =
            |x: &usize| colour(*x).is_some_and(|seen| colour_gap(&seen, &field) <= tolerance as u8);
        right.skip(CURSOR).all(|x| is_field(&x)) && left.rev().skip(1).filter(is_field).count() >= 2
    }

    /// The digits' rows of these `columns` of the crop.
    fn band(&self, attempt: &Attempt, columns: &Range<usize>) -> Option<Rect> {
        let rows = &self.font.digit_rows;
        let (left, top) = (columns.start as i32, attempt.top + rows.start as i32);
        Rect::new(left, top, columns.len() as u32, rows.len() as u32)
            .intersection(bounds(self.crop.pixels))
    }

    /// Whether the text is in the font's ink, and its `flanks` are what it is written on: a flat
    /// patch over a digit leaves no stray ink, but it does not have the background's colour.
    fn has_right_colours(
        &self,
        attempt: &Attempt,
        text: Range<usize>,
        flanks: [Range<usize>; 2],
    ) -> bool {
        let band = |columns: &Range<usize>| self.band(attempt, columns);
        let coverage = attempt.coverage.as_raw();
        let mean = |rect: Rect, levels: Range<u16>| {
            let covered = (coverage
                .chunks_exact(self.crop.pixels.width() as usize)
                .skip(rect.y as usize))
            .map(|row| &row[rect.x as usize..]);
            let (mut sums, mut count) = ([0u32; 3], 0);
            for (seen, covered) in rows(self.crop.pixels, rect).zip(covered) {
                for (rgb, &level) in seen.as_chunks::<3>().0.iter().zip(covered) {
                    let chosen = u32::from(levels.contains(&level.into()));
                    (0..3).for_each(|channel| sums[channel] += chosen * u32::from(rgb[channel]));
                    count += chosen;
                }
            }
            (count > 0).then(|| sums.map(|sum| (sum / count) as u8))
        };
        let Some(text) = band(&text) else {
            return false;
        };
        let (Some(strokes), Some(ground)) = (mean(text, 176..256), mean(text, 0..32)) else {
            return false;
        };
        let contrast = colour_gap(&attempt.ink.0, &ground);
        // JPEG blurs colour far more than brightness, so this only catches another ink altogether.
        if u16::from(colour_gap(&strokes, &attempt.ink.0)) > u16::from(contrast) * 3 / 4 {
            return false;
        }
        let brightness = |colour: &[u8; 3]| i32::from(luma(colour)) - i32::from(luma(&ground));
        let full = brightness(&attempt.ink.0);
        let blurred = (full.abs() as f32 * self.crop.blur / 3.0) as i32;
        let is_clear = |flank: Rect| {
            let is_alike = mean(flank, 0..256)
                .is_some_and(|seen| colour_gap(&seen, &ground) <= (contrast / 5).max(12));
            // A digit smudged flat leaves only a haze of its ink.
            let middle = flank.grown(-(flank.width as i32 / 4), 0);
            let haze = mean(middle, 0..256).map_or(0, |seen| brightness(&seen) * full.signum());
            (is_alike && haze <= (full.abs() / 24).max(5) + blurred)
                || (contrast >= HAZE_SHOWS && self.background.is_table(&self.crop, flank))
        };
        self.kind == NumberKind::Typed || flanks.iter().filter_map(band).all(is_clear)
    }
}
