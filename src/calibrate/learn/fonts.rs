//! Digits, marks and currency signs, learned from regions whose value a label gives.
//!
//! Fonts that turn out to have the same shapes pool their glyphs, so one labelled amount a frame
//! can teach a whole client.

use image::GrayImage;
use itertools::Itertools;

use super::lettering::{Kind, Line, SAME_INK, Shape, is_digit, strongest_ink};
use super::samples::{Number, Samples};
use super::taught::{LEARNED, Taught};
use super::variants::{Bars, Named, choose};
use crate::vision::profile::{Colour, Spec};
use crate::vision::stats::{percentile, thinned};
use crate::vision::{Rect, colour_gap};

const BARS: Bars = Bars {
    same: 0.97,
    related: 0.6,
};
/// From here up, two shapes are the same character of the same font.
const SAME_GLYPH: f32 = 0.9;
/// From here up, a second picture of a glyph adds nothing.
const IDENTICAL: f32 = 0.995;
/// The most glyphs that may follow a number, as in `12 BB`.
const LONGEST_SUFFIX: usize = 3;
/// How many glyphs are compared with each other to judge a way of reading the lines.
const JUDGED: usize = 120;

/// A font as learned.
pub struct Font {
    pub name: String,
    /// Whether there is anything new; if not, the source's files stand.
    pub changed: bool,
    pub glyphs: Vec<(String, GrayImage)>,
    pub inks: Vec<Colour>,
    pub taught: Taught,
}

/// A region with text in it.
struct Written<'a> {
    file: &'a str,
    number: &'a Number,
    ink: Colour,
    line: Line,
}

/// One font's lines, and what their labels teach.
struct Study<'a> {
    lines: Vec<Written<'a>>,
    glyphs: Vec<(String, Shape)>,
}

/// Every font of `spec`, in its order. `carried` are the glyphs that each has already.
pub fn learn(
    spec: &mut Spec,
    frames: &[Samples],
    carried: Vec<Vec<(String, Shape)>>,
    warnings: &mut Vec<String>,
) -> Vec<Font> {
    let numbers = |font: &str| -> Vec<(&str, &Number)> {
        let all = frames
            .iter()
            .flat_map(|frame| frame.numbers.iter().map(|n| (frame.file.as_str(), n)));
        all.filter(|(_, number)| number.font == font).collect()
    };
    let studies: Vec<Study> = (spec.fonts.iter())
        .map(|(name, font)| {
            let lines = lines(&numbers(name), &font.ink);
            let shapes = named_shapes(&lines, spec.decimals);
            let glyphs = choose(shapes, Shape::likeness, BARS, warnings);
            Study { lines, glyphs }
        })
        .collect();

    if spec.decimals > 0 {
        let lines = studies.iter().flat_map(|study| &study.lines);
        let marks = lines.filter_map(decimal_mark);
        let (commas, dots): (Vec<_>, Vec<_>) = marks.partition(|&mark| mark == "comma");
        if commas.len() != dots.len() {
            spec.decimal_comma = commas.len() > dots.len();
        }
    }

    let mut fonts = Vec::new();
    for (((name, font), study), carried) in spec.fonts.iter().zip(&studies).zip(carried) {
        let (mut glyphs, mut origins) = (study.glyphs.clone(), Vec::new());
        origins.extend((!glyphs.is_empty()).then(|| "learned".to_owned()));
        // What an earlier run shared out may have come from a label that has since been corrected.
        let is_authored = font
            .glyphs
            .as_ref()
            .is_some_and(|folder| !folder.starts_with(LEARNED));
        let is_complete = is_authored && lacking(&carried).is_empty();
        let mut teachers = vec![name];
        for (other_name, other) in spec.fonts.keys().zip(&studies).filter(|_| !is_complete) {
            let is_alike =
                is_same_font(&study.glyphs, &other.glyphs) || study.is_written_in(&other.glyphs);
            if is_alike && other_name != name {
                teachers.push(other_name);
                origins.extend(
                    fill(&mut glyphs, &other.glyphs).then(|| format!("shared with {other_name}")),
                );
            }
        }
        let changed = !glyphs.is_empty();
        if carry_over(&mut glyphs, carried) {
            let rest = if changed { "the rest " } else { "" };
            origins.push(format!("{rest}carried over"));
        }

        let mut inks = font.ink.clone();
        for written in &study.lines {
            let is_read = 2 * known(written, &glyphs).len() > written.line.boxes.len();
            inks.extend(Some(written.ink).filter(|ink| is_read && !inks.contains(ink)));
        }
        let regions = teachers.into_iter().flat_map(|font| numbers(font));
        let keys = regions.filter_map(|(_, n)| Some(n.key?.name()));
        let keys = keys.sorted().dedup().collect_vec();
        let taught = Taught {
            name: format!("font {name}"),
            origin: if origins.is_empty() {
                "nothing learned".to_owned()
            } else {
                origins.join(", ")
            },
            lacks: lacking(&glyphs),
            remedy: match keys[..] {
                [] => "no label gives its value, so it must look like another font".to_owned(),
                _ => format!("label {} in frames that show them", keys.join(" or ")),
            },
        };
        fonts.push(Font {
            name: name.clone(),
            changed: changed && !inks.is_empty(),
            glyphs: on_common_rows(&glyphs),
            inks,
            taught,
        });
    }
    fonts
}

fn lacking(glyphs: &[(String, Shape)]) -> Vec<String> {
    let digits = (0..10).map(|digit| digit.to_string());
    digits
        .filter(|digit| glyphs.iter().all(|(name, _)| name != digit))
        .collect()
}

/// Adds those of `more` whose names `glyphs` lacks, and says whether there were any.
fn fill(glyphs: &mut Vec<(String, Shape)>, more: &[(String, Shape)]) -> bool {
    let had = glyphs.len();
    for glyph in more {
        if glyphs[..had].iter().all(|(name, _)| *name != glyph.0) {
            glyphs.push(glyph.clone());
        }
    }
    glyphs.len() > had
}

/// Adds those of the source's glyphs that the labels do not contradict. If it is still the same
/// font, that includes other looks of the digits that were learned: a client may draw one at
/// several fractions of a pixel, not all of which a few frames show.
fn carry_over(glyphs: &mut Vec<(String, Shape)>, mut carried: Vec<(String, Shape)>) -> bool {
    let same_font = is_same_font(glyphs, &carried);
    carried.retain(|(name, shape)| {
        let is_learned = |(own, glyph): &(String, Shape)| {
            let same_kind = own == name || is_digit(own) && is_digit(name);
            same_kind && glyph.likeness(shape) >= IDENTICAL
        };
        !glyphs.iter().any(is_learned) && (same_font || glyphs.iter().all(|(own, _)| own != name))
    });
    let any = !carried.is_empty();
    glyphs.extend(carried);
    any
}

/// Whether most of the digits that both have look alike.
fn is_same_font(own: &[(String, Shape)], other: &[(String, Shape)]) -> bool {
    let votes = own
        .iter()
        .filter(|(name, _)| is_digit(name))
        .filter_map(|(name, shape)| {
            let namesakes = other.iter().filter(|(other, _)| other == name);
            let nearest = namesakes
                .map(|(_, other)| other.likeness(shape))
                .reduce(f32::max)?;
            Some(if nearest >= SAME_GLYPH { 1 } else { -1 })
        });
    votes.sum::<i32>() > 0
}

/// The last mark in a labelled amount.
fn decimal_mark(written: &Written) -> Option<&'static str> {
    written.number.value?;
    let mut glyphs = written.line.boxes.iter().rev();
    glyphs.find_map(|&glyph| match written.line.kind(glyph) {
        Kind::Mark(name) => Some(name),
        Kind::Tall => None,
    })
}

fn on_common_rows(glyphs: &[(String, Shape)]) -> Vec<(String, GrayImage)> {
    let top = glyphs.iter().map(|(_, shape)| shape.top).min().unwrap_or(0);
    let bottoms = (glyphs.iter()).map(|(_, shape)| shape.top + shape.mask.height() as i32);
    let bottom = bottoms.max().unwrap_or(0);
    let on_rows = |(name, shape): &(String, Shape)| (name.clone(), shape.on_rows(top, bottom));
    glyphs.iter().map(on_rows).collect()
}

/// The names of those pieces of a line that are among `glyphs`.
fn known<'a>(written: &Written, glyphs: &'a [(String, Shape)]) -> Vec<&'a str> {
    let name = |index| {
        let shape = written.line.shape(index, index);
        glyphs
            .iter()
            .find(|(_, glyph)| glyph.likeness(&shape) >= SAME_GLYPH)
            .map(|(name, _)| name.as_str())
    };
    (0..written.line.boxes.len()).filter_map(name).collect()
}

impl Study<'_> {
    /// Whether a good part of this font's text is made of `glyphs`. Some of it may be covered, or be
    /// digits that they lack.
    fn is_written_in(&self, glyphs: &[(String, Shape)]) -> bool {
        let spread = thinned(&self.lines, 40);
        let names: Vec<&str> = spread.clone().flat_map(|it| known(it, glyphs)).collect();
        let pieces: usize = spread.map(|written| written.line.boxes.len()).sum();
        3 * names.len() > pieces && names.into_iter().any(is_digit)
    }
}

/// The regions that have text, each in the ink of its font that it is nearest to.
fn lines<'a>(numbers: &[(&'a str, &'a Number)], declared: &[Colour]) -> Vec<Written<'a>> {
    let seen: Vec<_> = numbers
        .iter()
        .filter_map(|&(file, n)| Some((file, n, strongest_ink(&n.region(), declared)?)))
        .collect();
    // Thin strokes never reach their ink's full strength, so the strongest sighting stands for it.
    let mut found: Vec<(Colour, u8)> = seen.iter().map(|(_, _, ink)| *ink).collect();
    found.sort_by_key(|(_, contrast)| !contrast);
    let mut inks = declared.to_vec();
    inks.extend(found.into_iter().map(|(ink, _)| ink));
    let cut = |window: Option<u32>| -> Vec<Written<'a>> {
        let written = |&(file, number, (own, _)): &(&'a str, &'a Number, (Colour, u8))| {
            let ink = *inks
                .iter()
                .find(|ink| colour_gap(&ink.0, &own.0) <= SAME_INK)?;
            let window = window.unwrap_or(number.region().height() * 2 / 3);
            let line = Line::find(&number.crop, ink, window)?;
            Some(Written {
                file,
                number,
                ink,
                line,
            })
        };
        seen.iter().filter_map(written).collect()
    };
    // The reader's window is a digit's width, which only a first cut can tell.
    let Some(width) = digit_width(&cut(None)) else {
        return Vec::new();
    };
    let mut lines = cut(Some(width));
    lines
        .iter_mut()
        .for_each(|written| written.line.split(width));
    lines
}

/// The width of most digits. A box much wider than it is high holds two.
fn digit_width(lines: &[Written]) -> Option<u32> {
    let widths = lines.iter().flat_map(|Written { line, .. }| {
        let is_single = |b: &&Rect| line.is_digit_high(**b) && b.width * 5 <= line.height * 6;
        line.boxes.iter().filter(is_single).map(|glyph| glyph.width)
    });
    percentile(widths, 75)
}

/// The glyphs of all labelled lines. How many glyphs follow the digits is not known, so each
/// count is tried, and the one under which equal digits look most alike is taken.
fn named_shapes<'a>(lines: &[Written<'a>], decimals: u8) -> Vec<Named<'a, Shape>> {
    let with_suffix = |suffix: usize| {
        let spelled = |it| spell(it, decimals, if it.number.bare { 0 } else { suffix });
        lines.iter().filter_map(spelled).flatten().collect_vec()
    };
    let agreement = |shapes: &Vec<Named<Shape>>| {
        let judged = &shapes[..shapes.len().min(JUDGED)];
        let vote = |(index, own): (usize, &Named<Shape>)| {
            let twin = judged[..index]
                .iter()
                .find(|other| other.picture.likeness(&own.picture) >= SAME_GLYPH);
            twin.map_or(0, |twin| if twin.name == own.name { 1 } else { -3 })
        };
        let votes: i32 = judged.iter().enumerate().map(vote).sum();
        (votes, !shapes.is_empty())
    };
    (0..=LONGEST_SUFFIX)
        .rev()
        .map(with_suffix)
        .max_by_key(agreement)
        .unwrap_or_default()
}

/// Names each piece of a line, if its label fits with `suffix` tall glyphs after the digits.
fn spell<'a>(written: &Written<'a>, decimals: u8, suffix: usize) -> Option<Vec<Named<'a, Shape>>> {
    let (line, decimals) = (&written.line, usize::from(decimals));
    let digits = format!("{:0>width$}", written.number.value?, width = decimals + 1);
    let tall: Vec<usize> = (0..line.boxes.len())
        .filter(|&i| line.kind(line.boxes[i]) == Kind::Tall)
        .collect();
    let end = tall.len().checked_sub(suffix)?;
    let (first, last) = (tall[end.checked_sub(digits.len())?], tall[end - 1]);

    let mut pieces: Vec<(String, usize, usize)> = Vec::new();
    let (mut left, mut has_decimal_mark) = (digits.as_str(), false);
    for index in first..=last {
        let glyph = line.boxes[index];
        let name = match line.kind(glyph) {
            Kind::Tall if line.is_digit_high(glyph) => {
                let digit;
                (digit, left) = left.split_at(1);
                digit
            }
            Kind::Mark(name) if left.len().checked_sub(decimals)? % 3 == 0 => {
                has_decimal_mark |= left.len() == decimals;
                name
            }
            _ => return None,
        };
        pieces.push((name.to_owned(), index, index));
    }
    if decimals > 0 && !has_decimal_mark {
        return None;
    }

    // A glyph that stands apart from any word, beside the digits, is a currency sign.
    let gap = |index: usize| line.boxes[index].x - line.boxes[index - 1].right();
    let mut words = first;
    if first == 1 || first > 1 && gap(first - 1) > gap(first) + 1 {
        words -= 1;
        pieces.push(("currency".to_owned(), words, words));
    }
    pieces.extend(words.checked_sub(1).map(|end| ("word".to_owned(), 0, end)));
    match line.boxes.len() - 1 - last {
        0 => {}
        1 => pieces.push(("currency".to_owned(), last + 1, last + 1)),
        count => pieces.push(("unit".to_owned(), last + 1, last + count)),
    }
    let named = |(name, first, last)| Named {
        name,
        picture: line.shape(first, last),
        file: written.file,
    };
    Some(pieces.into_iter().map(named).collect())
}
