//! The words and numbers in a part of a frame.

use std::ops::Range;

use image::RgbImage;

use super::blobs::{Blob, Paint, Polarity, blobs};
use super::lines::{Line, lines, usual_paint};
use super::recogniser::{Letter, recognise, spell};
use super::strip::Strip;
use crate::vision::Rect;
use crate::vision::matchers::amount;
use crate::vision::pixels::colour_gap;
use crate::vision::stats::median;

/// Letters further apart than this many heights are in different phrases.
const PHRASE_GAP: f32 = 1.9;

/// A line of lettering, as read.
#[derive(Debug, Clone, PartialEq)]
pub struct Phrase {
    /// Where and how it is drawn.
    pub line: Line,
    /// What it says.
    pub letters: Vec<Letter>,
}

/// One digit of a [`Number`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Digit {
    /// What the recogniser made of it.
    pub letter: Letter,
    /// Its outline, unless it touches a neighbour.
    pub blob: Option<Blob>,
}

/// A number in a phrase.
#[derive(Debug, Clone, PartialEq)]
pub struct Number {
    /// Its digits, with a `.` or a space for each mark between them.
    pub text: String,
    /// The digits again, in more detail.
    pub digits: Vec<Digit>,
    /// The powers of ten that a `k` or an `M` after it stands for.
    pub exponent: u8,
    /// Whether it is rounded, as `1.2k` and `12.5 BB` are.
    pub is_rounded: bool,
    /// The word before it, or `(`, or nothing.
    pub lead: String,
    /// Whether a currency sign stands beside it.
    pub has_sign: bool,
    /// Whether all the ink in it and right beside it is accounted for.
    pub is_whole: bool,
    /// The bounds of its digits.
    pub rect: Rect,
    /// The bounds of the line that it is in.
    pub line: Rect,
    /// Its colours.
    pub paint: Paint,
}

/// Reads each of `lines`.
pub fn read_lines(image: &RgbImage, lines: Vec<Line>) -> Vec<Phrase> {
    let strip = |Line { body, paint, .. }: &Line| {
        let within = body.grown(2, body.height as i32 / 2);
        Strip::cut(image, *body, *paint, within)
    };
    let letters = recognise(&lines.iter().map(strip).collect::<Vec<_>>());
    let pairs = lines.into_iter().zip(letters);
    pairs
        .map(|(line, letters)| Phrase { line, letters })
        .collect()
}

/// The phrases in `area` whose lines are `wanted`, of lettering about this `height`.
pub fn phrases(
    image: &RgbImage,
    area: Rect,
    polarities: &[Polarity],
    height: u32,
    wanted: impl Fn(&Line) -> bool,
) -> Vec<Phrase> {
    let heights = (height / 2).max(5)..=2 * height;
    let found =
        (polarities.iter()).flat_map(|&way| lines(&blobs(image, area, way, heights.clone())));
    read_lines(image, found.filter(wanted).collect())
}

/// Whether `read` is `word`, give or take a letter in four.
pub fn resembles(read: &str, word: &str) -> bool {
    strsim::levenshtein(read, word) <= word.len() / 4
}

impl Phrase {
    /// What it says.
    pub fn text(&self) -> String {
        spell(&self.letters)
    }

    /// The stretches of it that wide gaps divide, such as the captions of a row of buttons.
    pub fn parts(&self) -> Vec<Phrase> {
        let gap = PHRASE_GAP * self.line.body.height as f32;
        let mut parts: Vec<Vec<Letter>> = Vec::new();
        let mut last = f32::MIN;
        for &letter in &self.letters {
            match parts.last_mut() {
                Some(part) if letter.x - last <= gap => part.push(letter),
                _ if letter.class != ' ' => parts.push(vec![letter]),
                _ => {}
            }
            if letter.class != ' ' {
                last = letter.x;
            }
        }
        let part = |letters: Vec<Letter>| {
            let line = Line::of(self.blobs_of(&letters))?;
            Some(Phrase { line, letters })
        };
        parts.into_iter().filter_map(part).collect()
    }

    fn blobs_of(&self, letters: &[Letter]) -> Vec<Blob> {
        let ends = letters.first().zip(letters.last());
        let overlaps = |blob: &&Blob| {
            ends.is_some_and(|(first, last)| {
                blob.rect.right() as f32 >= first.x && blob.rect.x as f32 <= last.x
            })
        };
        self.line.blobs.iter().filter(overlaps).copied().collect()
    }

    /// Its numbers, from the left.
    pub fn numbers(&self) -> Vec<Number> {
        let class = |at: usize| self.letters.get(at).map_or('_', |letter| letter.class);
        let is_digit = |at: usize| class(at).is_ascii_digit();
        let (mut numbers, mut at, mut after_last) = (Vec::new(), 0, 0);
        while at < self.letters.len() {
            let from = at;
            while is_digit(at)
                || (at > from && class(at) == '.' && is_digit(at + 1))
                || (at > from && class(at) == ' ' && (1..=3).all(|by| is_digit(at + by)))
            {
                at += 1;
            }
            if at > from {
                numbers.extend(self.number(after_last, from..at));
                after_last = at;
            }
            at += 1;
        }
        numbers
    }

    /// The number in `span` of the letters, whose lead may start at `first`.
    fn number(&self, first: usize, span: Range<usize>) -> Option<Number> {
        let own = &self.letters[span.clone()];
        let before = spell(&self.letters[first..span.start]);
        let after = spell(&self.letters[span.end..]);
        let mut words = before.split(|c: char| !c.is_ascii_lowercase());
        let lead = match words.rfind(|word| word.len() > 1) {
            Some(word) => word,
            None if before.contains('(') => "(",
            None => "",
        };
        let unit = after.trim_start().split(|c: char| !c.is_ascii_lowercase());
        let unit = unit.into_iter().next().unwrap_or_default();
        let blobs = self.blobs_of(own);
        let paint = usual_paint(blobs.iter().map(|blob| blob.paint));
        // A picture of chips beside the number may pass for a letter, but not in the digits' ink.
        let is_lettered = |letter: &Letter| {
            let is_alike =
                |blob: &Blob| colour_gap(&blob.paint.ink, &paint.ink) <= paint.contrast() / 4;
            letter.chance >= 0.8 && self.blobs_of(&[*letter]).iter().all(is_alike)
        };
        let next = self.letters[span.end..].iter().find(|it| it.class != ' ');
        let is_unit = matches!(unit, "k" | "m" | "bb") && next.is_some_and(is_lettered);
        let height = median(blobs.iter().map(|blob| blob.rect.height))?;
        let holds = |blob: &Blob, letter: &Letter| {
            letter.class != ' '
                && (blob.rect.x - 1..=blob.rect.right()).contains(&(letter.x as i32))
        };
        let held = |blob: &Blob| self.letters.iter().filter(|l| holds(blob, l)).count();
        let is_tall = |blob: &Blob| 5 * blob.rect.height >= 4 * height;
        let digit = |&letter: &Letter| {
            let outlines = blobs
                .iter()
                .filter(|blob| is_tall(blob) && holds(blob, &letter));
            let alone = outlines.filter(|blob| held(blob) == 1);
            Digit {
                letter,
                blob: alone.max_by_key(|blob| blob.rect.width).copied(),
            }
        };
        let digits = own.iter().filter(|letter| letter.class.is_ascii_digit());
        let across = Rect::around(blobs.iter().map(|blob| blob.rect))?;
        let baseline = median(blobs.iter().map(|blob| blob.rect.bottom()))?;
        let rect = Rect::new(across.x, baseline - height as i32, across.width, height);

        // A digit that was missed leaves a blob with no letter. One that was misread leaves a
        // letter that touches the number.
        let reach = rect.grown(height as i32 / 2, 0);
        let is_missed = |blob: &Blob| {
            let is_part = |other: &Blob| held(other) > 0 && other.rect.encloses(blob.rect);
            is_tall(blob)
                && blob.rect.intersection(reach).is_some()
                && !self.line.blobs.iter().any(is_part)
        };
        let is_stuck = |c: char| c.is_ascii_lowercase() || c == '?';
        // What is no letter, such as a slider's filled track, may be read with no space before it.
        let is_apart = |letter: &Letter| {
            let first = self.blobs_of(&[*letter]).iter().map(|it| it.rect.x).min();
            first.is_some_and(|x| 4 * (x - rect.right()) >= 3 * height as i32)
        };
        let is_touched = before.ends_with(is_stuck)
            || (before.ends_with('.') && lead.is_empty())
            || (!is_unit && after.starts_with(is_stuck) && !next.is_some_and(is_apart));
        let marks_are_sure = own.iter().all(|l| l.class != '.' || l.chance > 0.6);
        Some(Number {
            text: spell(own),
            digits: digits.map(digit).collect(),
            exponent: [("k", 3), ("m", 6)]
                .iter()
                .find_map(|&(name, exponent)| (is_unit && name == unit).then_some(exponent))
                .unwrap_or(0),
            is_rounded: is_unit,
            lead: lead.to_owned(),
            has_sign: before.trim_end().ends_with('$') || after.trim_start().starts_with('$'),
            is_whole: marks_are_sure && !is_touched && !self.line.blobs.iter().any(is_missed),
            rect,
            line: self.line.body,
            paint,
        })
    }
}

impl Number {
    /// Its value as the recogniser read it, in units of the last of `decimals` places.
    pub fn value(&self, decimals: u8) -> Option<u64> {
        self.value_with(self.digits.iter().map(|digit| digit.letter.class), decimals)
    }

    /// Its value if these are its `digits`.
    pub fn value_with(&self, mut digits: impl Iterator<Item = char>, decimals: u8) -> Option<u64> {
        // A comma and a dot read alike, so a last mark with under three digits after it is the
        // decimal one, and the others divide thousands.
        let places = decimals + self.exponent;
        let point = (self.text.rfind('.'))
            .filter(|at| self.text.len() - at <= 3 || (self.is_rounded && places >= 3));
        let spelt = self.text.char_indices().map(|(at, class)| match class {
            '.' if Some(at) != point => Some(','),
            '.' | ' ' => Some(class),
            _ => digits.next(),
        });
        let mut text: String = spelt.collect::<Option<_>>()?;
        if let (Some(at), true) = (point, self.is_rounded) {
            let missing = usize::from(places).checked_sub(text.len() - at - 1)?;
            text += &"0".repeat(missing);
        }
        // `$20.00` is whole chips too, at a table that has no others.
        let text = text
            .strip_suffix(".00")
            .filter(|_| places == 0)
            .unwrap_or(&text);
        amount::parse(text, places, false)
    }
}
