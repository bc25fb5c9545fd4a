//! Finds one number in a band, among words and other numbers, and matches its digits.

use image::RgbImage;

use super::colours::{SAME_SURFACE, is_among, is_same_ink, paint, polarities, tones};
use super::shape::{Glyphs, SURE, Shape};
use crate::vision::Rect;
use crate::vision::matchers::amount::MOST;
use crate::vision::pixels::{clipped, colour_gap, pixels_in};
use crate::vision::profile::Colour;
use crate::vision::profile::seek::Band;
use crate::vision::text::lines::Line;
use crate::vision::text::words::{Number, Phrase, phrases, resembles};

/// How far a number that a word names is followed up or down, beyond where it has been seen.
const FOLLOWED: i32 = 40;

/// Why a band with no number cannot be read: it has never been seen empty, or not like this.
pub const NO_NUMBER: [&str; 2] = [
    "no number of the usual size and colour is there",
    "it shows neither a number nor a known empty look",
];

/// A number as it was found.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Amount {
    /// In the table's smallest unit.
    pub chips: u64,
    /// Where its digits are.
    pub rect: Rect,
    /// The lowest score among them.
    pub score: f32,
}

/// What a band shows: a number, none, or why it cannot be read.
pub type Shown = Result<Option<Amount>, &'static str>;

/// Whether lettering of `height` is of the `usual` size.
pub fn is_same_height(height: u32, usual: u32) -> bool {
    height.abs_diff(usual) <= (usual / 7).max(1)
}

fn is_named(band: &Band) -> bool {
    !band.leads.is_empty() && band.leads.iter().all(|lead| lead.len() > 2)
}

/// Where some of the number must be.
fn home(band: &Band) -> Rect {
    let height = i32::from(band.height);
    band.at.0.grown(height, height / 3)
}

/// All that is looked at for `band`.
pub fn area_of(band: &Band) -> Rect {
    let height = i32::from(band.height);
    let down = if is_named(band) { FOLLOWED } else { 0 };
    band.at.0.grown(12 * height, 2 * height + down)
}

/// Whether the ground runs on plainly to the left of the number's line, and to the right. On the right,
/// a wide and spotless gap after the digits will do, whatever else the line has taken in.
pub fn clear_sides(image: &RgbImage, number: &Number) -> [bool; 2] {
    let (line, rect) = (number.line, number.rect);
    let is_plain = |x: i32, width: u32, percent: u32| {
        let side = clipped(image, Rect::new(x, rect.y, width, rect.height));
        let tolerance = (number.paint.contrast() / 4).max(SAME_SURFACE);
        let plain =
            pixels_in(image, side).filter(|rgb| colour_gap(rgb, &number.paint.ground) <= tolerance);
        100 * plain.count() as u32 >= percent * width * rect.height
    };
    let width = (rect.height / 2).max(3);
    [
        is_plain(line.x - 2 - width as i32, width, 75),
        is_plain(line.right() + 2, width, 75) || is_plain(rect.right() + 1, rect.height, 98),
    ]
}

/// The value of `number`, each of whose digits must be certain.
pub fn amount_of(
    image: &RgbImage,
    number: &Number,
    digits: &Glyphs,
    decimals: u8,
) -> Result<Amount, &'static str> {
    if !number.is_whole {
        return Err("something that is no digit touches the number");
    }
    let (mut names, mut least) = (Vec::new(), 1.0f32);
    for digit in &number.digits {
        let guess = (digit.letter.class, digit.letter.chance);
        let (name, score) = match digit.blob {
            Some(blob) => digits.read(&Shape::of(image, blob, 0), || Some(guess)),
            None => ((guess.1 >= SURE).then_some(guess.0), guess.1),
        };
        names.push(name.ok_or("a digit is like no known one")?);
        least = least.min(score);
    }
    let chips = number.value_with(names.into_iter(), decimals);
    Ok(Amount {
        chips: (chips.filter(|&chips| chips <= MOST))
            .ok_or("its marks fit no way of writing an amount")?,
        rect: number.rect,
        score: least,
    })
}

/// Reads `band` of `image`.
pub fn read_band(image: &RgbImage, band: &Band, digits: &Glyphs, decimals: u8) -> Shown {
    let height = u32::from(band.height);
    let is_inked = |seen| band.paints.iter().any(|it| is_same_ink(seen, paint(it)));
    let polarities = polarities(&band.paints);
    let reach = home(band).grown(0, if is_named(band) { FOLLOWED } else { 0 });
    let wanted = |line: &Line| {
        line.body.intersection(reach).is_some()
            && line.blobs.iter().any(|blob| is_inked(blob.paint))
            && (height * 2 / 3..=height * 3 / 2).contains(&line.body.height)
    };
    let phrases = phrases(image, area_of(band), &polarities, height, wanted);

    let is_in = |rect: Rect, area: Rect| {
        rect.intersection(area).is_some() && (area.y..area.bottom()).contains(&rect.center().y)
    };
    let mut numbers: Vec<Number> = phrases.iter().flat_map(Phrase::numbers).collect();
    numbers.retain(|number| {
        is_in(number.rect, reach)
            && is_inked(number.paint)
            && is_same_height(number.rect.height, height)
            && (band.leads.is_empty()
                || band.leads.iter().any(|lead| resembles(&number.lead, lead)))
    });
    for area in [home(band), band.at.0] {
        if numbers.iter().any(|number| is_in(number.rect, area)) {
            numbers.retain(|number| is_in(number.rect, area));
        }
    }
    let mut at_home = phrases.iter().filter(|phrase| {
        is_in(phrase.line.body, band.at.0) && is_same_height(phrase.line.body.height, height)
    });
    match &numbers[..] {
        [number] if band.sign && !number.has_sign => Err("the number has lost its currency sign"),
        [number] => {
            let sides = clear_sides(image, number);
            if (0..2).any(|side| band.clear[side] && !sides[side]) {
                return Err("something may cover an end of the number");
            }
            amount_of(image, number, digits, decimals).map(Some)
        }
        [] if band.empty.is_empty() => Err(NO_NUMBER[0]),
        // What is left of a number may have been misread as a word.
        [] if at_home.any(|phrase| could_be_amount(phrase, band)) => {
            Err("its lettering cannot be read")
        }
        [] => match tones(image, band.at.0) {
            Some(seen) if is_among(seen, &band.empty, SAME_SURFACE) => Ok(None),
            _ => Err(NO_NUMBER[1]),
        },
        _ => Err("two numbers are where one should be"),
    }
}

/// Whether `band` shows the grounds that its number has been written on, and no ink.
pub fn is_bare(image: &RgbImage, band: &Band) -> bool {
    let is_ground = |tone: &Colour| {
        let mut grounds = band.paints.iter();
        grounds.any(|[_, ground]| colour_gap(&ground.0, &tone.0) <= SAME_SURFACE)
    };
    tones(image, band.at.0).is_some_and(|seen| seen.iter().all(is_ground))
}

/// Whether `phrase`, in which no fitting number was read, might be meant as one.
fn could_be_amount(phrase: &Phrase, band: &Band) -> bool {
    let text = phrase.text();
    let mut words = text.split(|c: char| !c.is_ascii_lowercase());
    if is_named(band) {
        return words.any(|word| band.leads.iter().any(|lead| resembles(word, lead)));
    }
    // Where amounts have a sign, a lone mark such as a bullet or a chip is not one.
    let Rect { width, height, .. } = phrase.line.body;
    if band.sign
        && 2 * width <= 3 * height
        && !text.contains(|c: char| c == '$' || c.is_ascii_digit())
    {
        return false;
    }
    let letters = phrase.letters.iter();
    let sure = letters.filter(|l| l.class.is_ascii_lowercase() && l.chance >= 0.5);
    sure.count() < 3 || text.contains('$')
}
