//! The words and numbers in a line of text.

use image::RgbImage;
use itertools::Itertools;

use super::blots;
use super::colours::Paint;
use crate::game::Chips;
use crate::vision::Rect;
use crate::vision::matchers::amount::{self, MOST};
use crate::vision::pixels::{clipped, colour_gap, pixels_in};
use crate::vision::recognise::{Character, SURE, TextLine, UNREADABLE};

/// Characters that are this many heights of a capital apart are of different phrases.
const PHRASE_GAP: f32 = 2.3;
/// Words that are this far apart are too, if an edge of this contrast parts them, as it does two buttons.
const WORD_GAP: f32 = 1.6;
const EDGE: u8 = 40;
/// A space that is no wider than this, in digits, may part the thousands of a number.
const THIN_SPACE: f32 = 0.7;
const CURRENCIES: &str = "$€£¥";
/// The lead of a number with a plus sign: a gain on its way to a stack, or an offer to raise by so much.
pub const PLUS: &str = "+";

/// A stretch of text with no wide gap in it.
#[derive(Debug, Clone, PartialEq)]
pub struct Phrase {
    /// The whole line that it was read in.
    pub(super) line: Rect,
    /// From its first character to its last, and from the top of its capitals to its baseline.
    pub area: Rect,
    pub text: String,
    /// Its words, in lower case. Single letters are left out, as they are icons or keys to press.
    pub words: Vec<String>,
    /// Its numbers, from the left.
    pub numbers: Vec<Number>,
    pub paint: Paint,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Number {
    /// Its digits.
    pub area: Rect,
    /// Those with their marks, unless one is in doubt.
    digits: Option<String>,
    /// The zeros that a `k` or an `M` stands for.
    zeros: u8,
    /// The word before it, if there is one.
    pub lead: String,
    /// How many numbers stand between that word and it; none if there is no word.
    pub ordinal: u8,
    pub has_sign: bool,
    /// `BB` is joined to it. Apart from it, that may as well be the badge of the big blind.
    pub is_blinds: bool,
    /// That of its least sure character.
    pub confidence: f32,
    pub paint: Paint,
    /// How far the colours stray before its phrase, after that, and on it.
    pub blots: [u8; 3],
}

/// Whether `read` is `word`, but for a slip in every fourth letter.
pub fn resembles(read: &str, word: &str) -> bool {
    let slips = word.len().saturating_sub(2) / 4;
    // An `i` and an `l` look alike in many fonts.
    let plain = |it: &str| it.replace('i', "l");
    // One of them that is set wide may be read twice.
    let is_doubled =
        || read.len() == word.len() + 1 && plain(read).replacen("ll", "l", 1) == plain(word);
    read.len().abs_diff(word.len()) <= slips
        && strsim::levenshtein(&plain(read), &plain(word)) <= slips
        || is_doubled()
}

fn words_of(characters: &[Character]) -> Vec<String> {
    let plain = |it: &Character| match it.symbol.to_lowercase().next() {
        Some('ä') => 'a',
        Some('ö') => 'o',
        Some('ü') => 'u',
        other => other.unwrap_or(' '),
    };
    let text: String = characters.iter().map(plain).collect();
    let words = text.split(|c: char| !c.is_alphabetic());
    (words.filter(|it| it.len() > 1).map(str::to_owned)).collect()
}

/// The box of `characters`, which are on `body`.
fn extent(characters: &[Character], body: Rect) -> Rect {
    let half = 0.42 * body.height as f32;
    let ends = [
        characters[0].x - half,
        characters[characters.len() - 1].x + half,
    ];
    Rect::between(ends.map(|x| x.round() as i32), [body.y, body.bottom()])
}

/// Whether an edge runs up and down between two `columns` of the line that fills `body`.
fn has_edge_between(image: &RgbImage, body: Rect, columns: [f32; 2]) -> bool {
    let clear = (body.height as i32 / 4).max(2);
    [body.y - clear, body.bottom() + clear]
        .into_iter()
        .all(|y| {
            let row = clipped(image, Rect::between(columns.map(|x| x as i32), [y, y + 1]));
            (pixels_in(image, row).tuple_windows()).any(|(a, _, b)| colour_gap(a, b) >= EDGE)
        })
}

impl Phrase {
    /// The phrases of a `line` of `image`.
    pub(super) fn all_in_line(image: &RgbImage, line: &TextLine) -> Vec<Phrase> {
        let body = (line.area).grown(0, -(line.area.height as f32 / 7.0).round() as i32);
        let mut inked: Vec<usize> = (0..line.characters.len()).collect();
        inked.retain(|&at| line.characters[at].symbol != ' ');
        let is_near = |&a: &usize, &b: &usize| {
            let [left, right] = [a, b].map(|at| line.characters[at]);
            let gap = (right.x - left.x) / body.height as f32;
            let is_new_word = gap > WORD_GAP && right.symbol.is_alphabetic();
            gap <= PHRASE_GAP && !(is_new_word && has_edge_between(image, body, [left.x, right.x]))
        };
        let phrase = |part: &[usize]| {
            let characters = &line.characters[part[0]..=part[part.len() - 1]];
            let area = extent(characters, body);
            Phrase {
                line: line.area,
                area,
                text: characters.iter().map(|it| it.symbol).collect(),
                words: words_of(characters),
                numbers: numbers_of(image, characters, area),
                paint: Paint::of(image, area),
            }
        };
        inked.chunk_by(is_near).map(phrase).collect()
    }
}

/// How many of `characters`, which start with a digit of this `height`, are of one number.
fn number_length(characters: &[Character], height: f32) -> usize {
    let is_digit = |at: usize| (characters.get(at)).is_some_and(|it| it.symbol.is_ascii_digit());
    let parts_thousands = |at: usize| {
        let x = |at: usize| characters[at].x;
        (1..=3).all(|next| is_digit(at + next))
            && !is_digit(at + 4)
            && (2..=4).any(|back| !is_digit(at.wrapping_sub(back)))
            && x(at + 1) - x(at - 1) <= (1.0 + THIN_SPACE) * (x(at + 3) - x(at + 1)) / 2.0
    };
    // Digits are evenly spaced, so a wider step is a space or a digit that was missed.
    let step = |at: usize| {
        let before = at
            .checked_sub(1)
            .filter(|&it| is_digit(it) && is_digit(at))?;
        Some(characters[at].x - characters[before].x)
    };
    let stands_apart = |at: usize| {
        let others = [at.wrapping_sub(1), at + 1].into_iter().filter_map(step);
        let usual = others.reduce(f32::max).unwrap_or(height).max(0.7 * height);
        step(at).is_some_and(|own| own > 1.6 * usual)
    };
    let goes_on = |&at: &usize| match characters[at].symbol {
        ',' | '.' | '\'' => is_digit(at + 1),
        ' ' => parts_thousands(at),
        _ => is_digit(at) && !stands_apart(at),
    };
    (0..characters.len()).take_while(goes_on).count()
}

/// The numbers among the `characters` of the phrase that fills `whole`.
fn numbers_of(image: &RgbImage, characters: &[Character], whole: Rect) -> Vec<Number> {
    let symbol = |at: usize| characters.get(at).map_or(' ', |it| it.symbol);
    let (mut numbers, mut done) = (Vec::<Number>::new(), 0);
    while let Some(start) = (done..characters.len()).find(|&at| symbol(at).is_ascii_digit()) {
        let end = start + number_length(&characters[start..], whole.height as f32);
        let since_last = &characters[std::mem::replace(&mut done, end)..start];
        let before = [1, 2].map(|back| symbol(start.wrapping_sub(back)));
        let unit = (end..).map(symbol).take_while(|it| it.is_alphabetic());
        let unit: String = unit.collect();
        let zeros = match unit.as_str() {
            // This is part of a name, or a share.
            _ if symbol(end) == '%' => continue,
            _ if before[0].is_alphabetic() && before[1].is_alphabetic() => continue,
            "" | "BB" | "bb" => 0,
            "k" | "K" => 3,
            "M" => 6,
            _ => continue,
        };
        let touching = &characters[start.saturating_sub(1)..characters.len().min(end + 1)];
        let confidence = (touching.iter().map(|it| it.confidence)).fold(1.0, f32::min);
        // A mark at either end leads on to digits that were not read.
        let is_cut = touching.iter().any(|it| it.symbol == UNREADABLE)
            || ".,'|".contains(before[0])
            || ".,'".contains(symbol(end)) && symbol(end + 1) != ' ';
        let (lead, ordinal) = match (words_of(since_last).pop(), numbers.last()) {
            _ if before.contains(&'+') => (PLUS.to_owned(), 0),
            (Some(word), _) => (word, 0),
            (None, Some(last)) if !last.lead.is_empty() => {
                (last.lead.clone(), last.ordinal.saturating_add(1))
            }
            (None, _) => (String::new(), 0),
        };
        let area = extent(&characters[start..end], whole);
        let paint = Paint::of(image, area);
        let beside = [before[0], before[1], symbol(end), symbol(end + 1)];
        numbers.push(Number {
            area,
            digits: (confidence >= SURE && !is_cut).then(|| (start..end).map(symbol).collect()),
            zeros,
            lead,
            ordinal,
            has_sign: beside.iter().any(|&it| CURRENCIES.contains(it)),
            is_blinds: unit.eq_ignore_ascii_case("bb"),
            confidence,
            paint,
            blots: blots::of_number(image, whole, area, paint),
        });
    }
    numbers
}

impl Number {
    /// Its value, at a table whose amounts have so many `decimals`.
    pub fn chips(&self, decimals: u8) -> Option<Chips> {
        let digits = self.digits.as_deref()?;
        let is_padded = digits.starts_with('0') && digits[1..].starts_with(char::is_numeric);
        let chips = amount::parse(digits, decimals + self.zeros, true);
        chips.filter(|&it| it <= MOST && !is_padded).map(Chips)
    }
}

#[cfg(test)]
mod tests {
    use crate::game::Chips;
    use crate::vision::seek::scene::Scene;

    #[test]
    fn a_number_whose_mark_leads_on_to_something_unread_is_in_doubt() {
        for (text, read) in [
            ("$3,\u{fffd}23", None),
            ("$3,l23", None),
            ("wins $3.", Some(3)),
        ] {
            let scene = Scene::of_lines(&[(text, [5, 5])]);
            assert_eq!(scene.numbers().next().unwrap().chips(0), read.map(Chips));
        }
    }
}
