//! All that the recognisers see in a frame.

use image::RgbImage;

use super::blots;
use super::classifier::Thumbnail;
use super::colours::{SAME_STATE, SAME_SURFACE};
use super::words::{Number, PLUS, Phrase};
use crate::vision::Rect;
use crate::vision::pixels::{clipped, colour_gap, median_colour, pixels_in};
use crate::vision::recognise::{Face, read_card};

/// A card as it lies on the table.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TableCard {
    /// The part of it that is not covered.
    pub area: Rect,
    /// What it shows. It is unknown if the recogniser is not sure.
    pub face: Face,
    pub confidence: f32,
    /// The usual colour of its face or its back.
    pub paper: [u8; 3],
    /// How much of its margins has another colour, in percent.
    pub blot: u8,
}

impl TableCard {
    /// Whether it is only a piece of the `others`: a corner, a picture, or a second box around one card.
    pub(super) fn is_part_of(&self, others: &[TableCard]) -> bool {
        let size = |area: Rect| area.width * area.height;
        let shared = |other: &TableCard| self.area.intersection(other.area).map_or(0, size);
        let holds = |other: &TableCard| match self.face {
            _ if size(self.area) >= size(other.area) => false,
            Face::Up(_) if self.face == other.face => shared(other) > 0,
            face if face == other.face => 5 * shared(other) >= 3 * size(self.area),
            _ => {
                5 * shared(other) >= 4 * size(self.area)
                    && 4 * self.area.height < 3 * other.area.height
            }
        };
        let sure = others.iter().filter(|other| other.face != Face::Unknown);
        let is_spare = 5 * sure.map(shared).sum::<u32>() >= 3 * size(self.area);
        others.iter().any(holds) || self.face == Face::Unknown && is_spare
    }

    /// Whether `phrase` is only its rank or its pips.
    pub(super) fn bears(&self, phrase: &Phrase) -> bool {
        matches!(self.face, Face::Up(_))
            && self.area.contains(phrase.area.center())
            && colour_gap(&phrase.paint.ground, &self.paper) <= SAME_SURFACE
            && phrase.words.iter().all(|word| word.len() < 3)
    }

    /// The one that fills `area`, if that is a card.
    pub(super) fn read(image: &RgbImage, area: Rect) -> Option<TableCard> {
        let (face, confidence) = read_card(image, area)?;
        let area = clipped(image, area);
        let inset =
            |parts: i32| area.grown(-(area.width as i32) / parts, -(area.height as i32) / parts);
        let middle = median_colour(pixels_in(image, inset(10)).step_by(3));
        // A court card's picture fills its middle.
        let margins = inset(25).without(inset(8));
        let margin = median_colour(margins.flat_map(|it| pixels_in(image, it)).step_by(3));
        let share = |colour: [u8; 3]| {
            let pixels = pixels_in(image, inset(25)).step_by(7);
            pixels
                .filter(|it| colour_gap(it, &colour) <= SAME_STATE)
                .count()
        };
        let is_picture = face != Face::Down && share(margin) > share(middle);
        let paper = if is_picture { margin } else { middle };
        Some(TableCard {
            area,
            face,
            confidence,
            paper,
            blot: blots::of_card(image, area, paper),
        })
    }
}

/// What one frame shows, with no meaning given to it.
#[derive(Debug, Clone, Default)]
pub struct Scene {
    pub phrases: Vec<Phrase>,
    /// Its cards, from left to right.
    pub cards: Vec<TableCard>,
    pub thumbnail: Thumbnail,
    /// The areas whose amounts were left out, since nothing shows how far they have shifted.
    pub adrift: Vec<Rect>,
}

impl Scene {
    pub fn is_adrift(&self, area: Rect) -> bool {
        self.adrift.iter().any(|it| it.contains(area.center()))
    }

    /// Those that may be amounts on the table.
    pub fn numbers(&self) -> impl Iterator<Item = &Number> + Clone {
        let all = self.phrases.iter().flat_map(|phrase| &phrase.numbers);
        all.filter(|it| it.lead != PLUS)
    }
}

#[cfg(test)]
impl Scene {
    /// One on a black table, with each text at its top left.
    pub fn of_lines(lines: &[(&str, [i32; 2])]) -> Scene {
        use crate::vision::recognise::{Character, TextLine};
        let image = RgbImage::new(320, 240);
        let phrases = |&(text, [x, y]): &(&str, [i32; 2])| {
            let character = |(symbol, at): (char, u8)| Character {
                symbol,
                x: x as f32 + 4.0 + 7.0 * f32::from(at),
                confidence: 1.0,
            };
            let line = TextLine {
                area: Rect::new(x, y - 2, 7 * text.len() as u32, 14),
                characters: text.chars().zip(0..).map(character).collect(),
            };
            Phrase::all_in_line(&image, &line)
        };
        Scene {
            phrases: lines.iter().flat_map(phrases).collect(),
            thumbnail: Thumbnail::new(&image),
            ..Scene::default()
        }
    }
}
