//! All that the recognisers see in a frame, kept up to date where its pixels change.

use image::RgbImage;
use itertools::iproduct;

use super::blots;
use super::classifier::Thumbnail;
use super::colours::{SAME_STATE, SAME_SURFACE};
use super::words::{Number, Phrase};
use crate::vision::Rect;
use crate::vision::pixels::{bounds, clipped, colour_gap, median_colour, pixels_in, rows};
use crate::vision::recognise::{Face, FoundCard, find_cards, find_text};

/// The side of the squares in which frames are compared.
const TILE: usize = 16;
/// A pixel within this RGB distance of the one that was recognised is the same.
const SAME_PIXEL: u8 = 6;

/// A card as it lies on the table.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TableCard {
    /// The part of it that is not covered.
    pub area: Rect,
    /// What it shows. It is unknown if the recogniser is not sure.
    pub face: Face,
    /// How sure the recogniser is.
    pub confidence: f32,
    /// The usual colour of its face or its back.
    pub paper: [u8; 3],
    /// How much of its margins has another colour, in percent.
    pub blot: u8,
}

impl TableCard {
    /// The least confidence at which a face or a back is believed.
    const SURE: f32 = 0.75;

    /// Whether it is only a piece of the `others`: a corner, a picture, or a second box around one card.
    fn is_part_of(&self, others: &[TableCard]) -> bool {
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
    fn bears(&self, phrase: &Phrase) -> bool {
        matches!(self.face, Face::Up(_))
            && self.area.contains(phrase.area.center())
            && colour_gap(&phrase.paint.ground, &self.paper) <= SAME_SURFACE
            && phrase.words.iter().all(|word| word.len() < 3)
    }

    fn new(image: &RgbImage, found: FoundCard) -> TableCard {
        let area = clipped(image, found.area);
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
        let is_picture = found.face != Face::Down && share(margin) > share(middle);
        let paper = if is_picture { margin } else { middle };
        TableCard {
            area,
            face: match found.face {
                _ if found.confidence < TableCard::SURE => Face::Unknown,
                face => face,
            },
            confidence: found.confidence,
            paper,
            blot: blots::of_card(image, area, paper),
        }
    }
}

/// What one frame shows, with no meaning given to it.
#[derive(Debug, Clone, Default)]
pub struct Scene {
    /// Its lettering.
    pub phrases: Vec<Phrase>,
    /// Its cards, from left to right.
    pub cards: Vec<TableCard>,
    /// Its colours.
    pub thumbnail: Thumbnail,
}

impl Scene {
    /// The numbers of all its phrases.
    pub fn numbers(&self) -> impl Iterator<Item = &Number> + Clone {
        self.phrases.iter().flat_map(|phrase| &phrase.numbers)
    }
}

/// Follows the frames of one window, and runs the recognisers only on what has changed.
#[derive(Debug, Clone, Default)]
pub struct Scanner {
    /// Where lettering is sought, and where cards are.
    areas: [Vec<Rect>; 2],
    /// The pixels that `scene` was recognised from.
    pixels: RgbImage,
    scene: Scene,
}

impl Scanner {
    /// One that looks for lettering and for cards in these areas alone.
    pub fn new(text: Vec<Rect>, cards: Vec<Rect>) -> Scanner {
        Scanner {
            areas: [text, cards],
            ..Scanner::default()
        }
    }

    /// What `image` shows.
    pub fn scan(&mut self, image: &RgbImage) -> &Scene {
        let changed = self.changes(image);
        if changed.is_empty() {
            return &self.scene;
        }
        let Scene { phrases, cards, .. } = &mut self.scene;
        // A longer or shorter line may have its middle a little way from what has changed.
        let known = phrases.iter().map(|phrase| phrase.line);
        for area in stale(&changed, &self.areas[0], known, [24, 4]) {
            phrases.retain(|phrase| !area.contains(phrase.line.center()));
            let lines = find_text(image, area);
            phrases.extend(
                lines
                    .iter()
                    .flat_map(|line| Phrase::all_in_line(image, line)),
            );
        }
        let known = cards.iter().map(|card| card.area);
        for area in stale(&changed, &self.areas[1], known, [16, 16]) {
            cards.retain(|card| !area.contains(card.area.center()));
            let found = find_cards(image, area).into_iter();
            cards.extend(found.map(|found| TableCard::new(image, found)));
        }
        let all = cards.clone();
        cards.retain(|card| !card.is_part_of(&all));
        cards.sort_by_key(|card| card.area.x);
        phrases.retain(|phrase| !cards.iter().any(|card| card.bears(phrase)));
        &self.scene
    }

    /// The tiles in which `image` has other pixels than those that were recognised. It takes their place.
    fn changes(&mut self, image: &RgbImage) -> Vec<Rect> {
        if self.pixels.dimensions() != image.dimensions() {
            (self.pixels, self.scene) = (image.clone(), Scene::default());
            self.scene.thumbnail = Thumbnail::new(image);
            return vec![bounds(image)];
        }
        let differ = |(a, b): (&[u8], &[u8])| {
            let gaps = a.iter().zip(b).map(|(a, b)| a.abs_diff(*b));
            gaps.fold(0, u8::max) > SAME_PIXEL
        };
        let mut tiles = Vec::new();
        for y in (0..image.height() as i32).step_by(TILE) {
            let band = clipped(image, Rect::new(0, y, image.width(), TILE as u32));
            if rows(image, band).eq(rows(&self.pixels, band)) {
                continue;
            }
            let row = (0..image.width() as i32).step_by(TILE);
            let row = row.map(|x| clipped(image, Rect::new(x, y, TILE as u32, TILE as u32)));
            let has_changed = |&it: &Rect| rows(image, it).zip(rows(&self.pixels, it)).any(differ);
            tiles.extend(row.filter(has_changed));
        }
        let bytes: &mut [u8] = &mut self.pixels;
        for &tile in &tiles {
            for (row, y) in rows(image, tile).zip(tile.y..) {
                let first = 3 * (y as usize * image.width() as usize + tile.x as usize);
                bytes[first..][..row.len()].copy_from_slice(row);
            }
            self.scene.thumbnail.refresh(image, tile);
        }
        tiles
    }
}

/// The parts of `wanted` to go over again: what has `changed` and its `margin`, with all of each `known`
/// thing that it touches.
fn stale(
    changed: &[Rect],
    wanted: &[Rect],
    known: impl Iterator<Item = Rect>,
    [across, down]: [i32; 2],
) -> Vec<Rect> {
    let is_touched = |it: &Rect| {
        let around = it.grown(8, 2);
        (changed.iter()).any(|tile| tile.intersection(around).is_some())
    };
    let near = changed.iter().map(|tile| tile.grown(across, down));
    let parts = iproduct!(near, wanted).filter_map(|(tile, area)| tile.intersection(*area));
    let mut areas: Vec<Rect> = Vec::new();
    for mut part in parts.chain(known.filter(is_touched)) {
        while let Some(at) = (areas.iter()).position(|it| it.intersection(part).is_some()) {
            part = part.union(areas.swap_remove(at));
        }
        areas.push(part);
    }
    areas
}
