//! Reading a card as a rank and a suit, so that 17 pictures cover a deck.

use image::buffer::ConvertBuffer;
use image::{Rgb, RgbImage, RgbaImage};

use crate::cards::{Card, Rank, Suit};
use crate::simd::pixels;
use crate::text::quote;
use crate::vision::pixels::{bounds, colour_gap, luma, mean_colour, pixel, rows};
use crate::vision::profile::{Colour, DeckSpec, Mistake, Source, cropped};
use crate::vision::stats::{Scored, best_of, has_margin};
use crate::vision::{Point, Rect};

/// The least correlation of a rank or suit with its picture.
const GOOD: f32 = 0.9;
/// A card this well matched is not bettered by another place or deck.
const FLAWLESS: f32 = 0.985;
/// Paper further than this from the deck's, in any channel, has been faded.
const FADED: u8 = 32;
/// How near paper must be to one of the colours that the profile gives folded cards.
const AS_FOLDED: u8 = 20;
/// A rank with less than this share of its picture's energy is not in plain view. Red ink where the
/// picture has black, and blurred too, keeps five times as much.
const WASHED_OUT: f32 = 0.04;
/// The length of a [`Shape`] as a vector: large for precision, small enough for `i16` and `i32`.
const UNIT: f32 = 16_384.0;

/// What has become of a card's colours.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shade {
    Plain,
    /// As the client shows a card that is out of play.
    Faded,
    /// Neither: something lies over it, so it may be in play or not.
    Veiled,
}

/// A card face seen in a slot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Face {
    /// Unknown if the rank is plain and the suit is not.
    pub card: Option<Card>,
    pub shade: Shade,
    /// The deck's place in the profile.
    pub deck: usize,
}

/// Pixels with their mean colour and their contrast taken out, so that neither fading nor dimming
/// changes their distance from a template. Ranks drop colour too: red and black share a shape.
#[derive(Debug, Clone, Default)]
struct Shape(Vec<i16>);

impl Shape {
    /// Takes the shape of `rect`, and gives the energy that it had.
    fn fill(&mut self, image: &RgbImage, rect: Rect, in_colour: bool) -> f32 {
        let values = &mut self.0;
        values.clear();
        for channel in 0..if in_colour { 3 } else { 1 } {
            let start = values.len();
            for row in rows(image, rect) {
                let row = row.as_chunks::<3>().0.iter();
                if in_colour {
                    values.extend(row.map(|rgb| i16::from(rgb[channel])));
                } else {
                    values.extend(row.map(|rgb| i16::from(luma(rgb))));
                }
            }
            let plane = &mut values[start..];
            let mean =
                plane.iter().map(|&value| i32::from(value)).sum::<i32>() / plane.len() as i32;
            plane.iter_mut().for_each(|value| *value -= mean as i16);
        }
        let energy = pixels::dot(values, values) as f32;
        // Noise on a flat region must not be stretched into a shape.
        let factor = if energy > 16.0 * values.len() as f32 {
            (256.0 * UNIT / energy.sqrt()) as i32
        } else {
            0
        };
        values
            .iter_mut()
            .for_each(|value| *value = ((i32::from(*value) * factor + 128) >> 8) as i16);
        energy
    }

    fn likeness(&self, other: &Shape) -> f32 {
        pixels::dot(&self.0, &other.0) as f32 / (UNIT * UNIT)
    }
}

#[derive(Debug, Clone)]
struct Glyph<T> {
    value: T,
    shape: Shape,
    energy: f32,
    /// Some pixels with no ink on them.
    paper: Vec<(usize, usize)>,
}

/// The ranks or the suits of a deck, and where a card shows them.
#[derive(Debug, Clone)]
struct Index<T> {
    rect: Rect,
    in_colour: bool,
    glyphs: Vec<Glyph<T>>,
}

/// The best glyph at one place.
struct Choice<'a, T> {
    glyph: &'a Glyph<T>,
    score: f32,
    runner_up: f32,
    /// That of the pixels that were seen.
    energy: f32,
}

impl<T> Choice<'_, T> {
    fn is_sure(&self) -> bool {
        self.score >= GOOD && has_margin(self.score, self.runner_up)
    }
}

impl<T: Copy + PartialEq> Index<T> {
    /// Adds a picture of `value`, and gives the colour of its paper.
    fn add(&mut self, value: T, picture: RgbaImage) -> Result<[u8; 3], String> {
        let (width, height) = (self.rect.width, self.rect.height);
        if picture.dimensions() != (width, height) {
            return Err(format!(
                "it must be {width}x{height}, like that part of a card"
            ));
        }
        let picture: RgbImage = picture.convert();
        let tone = |rgb: &Rgb<u8>| usize::from(luma(&rgb.0) / 8);
        let mut counts = [0u32; 32];
        picture.pixels().for_each(|rgb| counts[tone(rgb)] += 1);
        let commonest = (0..32).max_by_key(|&level| counts[level]).unwrap_or(0);
        let blank = (picture.enumerate_pixels()).filter(|(_, _, rgb)| tone(rgb) == commonest);
        let paper: Vec<_> = blank
            .map(|(x, y, _)| (x as usize, y as usize))
            .step_by(counts[commonest] as usize / 32 + 1)
            .collect();
        let colour =
            mean_colour(paper.iter().map(|&(x, y)| pixel(&picture, x, y))).unwrap_or_default();
        let mut shape = Shape::default();
        let energy = shape.fill(&picture, bounds(&picture), self.in_colour);
        let mut namesakes = self.glyphs.iter().filter(|known| known.value == value);
        if !namesakes.any(|known| known.shape.likeness(&shape) > 0.997) {
            self.glyphs.push(Glyph {
                value,
                shape,
                energy,
                paper,
            });
        }
        Ok(colour)
    }

    /// The best glyph for a card whose top left is `corner`.
    fn choose(&self, image: &RgbImage, corner: Point, seen: &mut Shape) -> Option<Choice<'_, T>> {
        let rect = self.rect.translated(corner.x, corner.y);
        let energy = seen.fill(image, rect, self.in_colour);
        let mut best = Choice {
            glyph: self.glyphs.first()?,
            score: 0.0,
            runner_up: 0.0,
            energy,
        };
        for glyph in &self.glyphs {
            let score = glyph.shape.likeness(seen);
            let is_rival = glyph.value != best.glyph.value;
            if score > best.score {
                best = Choice {
                    glyph,
                    score,
                    runner_up: if is_rival { best.score } else { best.runner_up },
                    energy,
                };
            } else if is_rival {
                best.runner_up = best.runner_up.max(score);
            }
        }
        Some(best)
    }
}

/// One deck's templates.
#[derive(Debug, Clone)]
pub struct Deck {
    pub name: String,
    ranks: Index<Rank>,
    suits: Index<Suit>,
    papers: Vec<[u8; 3]>,
    faded_papers: Option<Vec<Colour>>,
}

impl Deck {
    pub fn load(source: &Source, key: &str, spec: &DeckSpec) -> Result<Deck, Mistake> {
        let mistake = |name: &str, problem: String| Mistake::new(format!("{key}.{name}"), problem);
        for (name, part) in [("rank", spec.rank.0), ("suit", spec.suit.0)] {
            if part.x < 0
                || part.y < 0
                || part.right().max(part.bottom()) > 512
                || part.width * part.height > 10_000
            {
                return Err(mistake(
                    name,
                    "it must be a part of a card, of at most 10000 pixels".into(),
                ));
            }
        }
        let is_order =
            |order: &String| order.len() == 4 && "cdhs".chars().all(|suit| order.contains(suit));
        if !spec.suit_order.as_ref().is_none_or(is_order) {
            return Err(mistake(
                "suit_order",
                "write each of c, d, h and s once".into(),
            ));
        }
        let mut deck = Deck {
            name: spec.name.clone(),
            ranks: Index {
                rect: spec.rank.0,
                in_colour: false,
                glyphs: Vec::new(),
            },
            suits: Index {
                rect: spec.suit.0,
                in_colour: true,
                glyphs: Vec::new(),
            },
            papers: Vec::new(),
            faded_papers: spec.faded.clone(),
        };
        deck.add_faces(source, spec)
            .map_err(|problem| mistake("faces", problem))?;
        if let Some(folder) = &spec.glyphs {
            deck.add_glyphs(source, folder)
                .map_err(|problem| mistake("glyphs", problem))?;
        }
        deck.papers.sort_unstable();
        deck.papers.dedup();
        Ok(deck)
    }

    fn add_faces(&mut self, source: &Source, spec: &DeckSpec) -> Result<(), String> {
        for card in Card::all() {
            let Some(file) = spec.face_file(card) else {
                continue;
            };
            let face = source.picture(&file, None)?;
            self.papers
                .push(self.ranks.add(card.rank(), cropped(&face, spec.rank)?)?);
            self.suits.add(card.suit(), cropped(&face, spec.suit)?)?;
        }
        Ok(())
    }

    fn add_glyphs(&mut self, source: &Source, folder: &str) -> Result<(), String> {
        for (name, picture) in source.pictures(folder)? {
            let letter = |prefix| name.strip_prefix(prefix)?.parse::<char>().ok();
            let added = match (
                letter("rank_").and_then(Rank::from_char),
                letter("suit_").and_then(Suit::from_char),
            ) {
                (Some(rank), _) => self.ranks.add(rank, picture),
                (_, Some(suit)) => self.suits.add(suit, picture),
                _ => Err("its name must be like rank_T or suit_h".to_owned()),
            };
            self.papers
                .push(added.map_err(|problem| format!("{}: {problem}", quote(&name)))?);
        }
        Ok(())
    }

    /// The part of a card, from its top left, that holds the rank and the suit.
    pub fn extent(&self) -> [u32; 2] {
        let (rank, suit) = (self.ranks.rect, self.suits.rect);
        [
            rank.right().max(suit.right()) as u32,
            rank.bottom().max(suit.bottom()) as u32,
        ]
    }

    /// The shade of a card with this `paper`, whose rank has this share of its usual `energy`.
    fn shade(&self, paper: [u8; 3], energy: f32) -> Shade {
        let is_near = |known: &[u8; 3], reach| colour_gap(known, &paper) <= reach;
        let is_listed =
            |faded: &Vec<Colour>| faded.iter().any(|known| is_near(&known.0, AS_FOLDED));
        match self.papers.iter().any(|known| is_near(known, FADED)) {
            true if energy >= WASHED_OUT => Shade::Plain,
            false if self.faded_papers.as_ref().is_none_or(is_listed) => Shade::Faded,
            _ => Shade::Veiled,
        }
    }

    fn read_at(
        &self,
        deck: usize,
        image: &RgbImage,
        corner: Point,
        seen: &mut Shape,
    ) -> Scored<Option<Face>> {
        let rank = match self.ranks.choose(image, corner, seen) {
            Some(rank) if rank.is_sure() => rank,
            other => return Scored::new(None, other.map_or(0.0, |it| it.score.min(GOOD) / 2.0)),
        };
        let origin = self.ranks.rect.translated(corner.x, corner.y);
        let blank = rank
            .glyph
            .paper
            .iter()
            .map(|&(x, y)| pixel(image, origin.x as usize + x, origin.y as usize + y));
        let paper = mean_colour(blank).unwrap_or_default();
        let shade = self.shade(paper, rank.energy / rank.glyph.energy);
        // A suit need not sit in quite the same place on every card.
        let mut suit: Option<Choice<'_, Suit>> = None;
        for (dx, dy) in outwards(SUIT_SLACK) {
            let at = Point::new(corner.x + dx, corner.y + dy);
            let here = self.suits.choose(image, at, seen);
            suit = best_of(here.into_iter().chain(suit), |it| it.score).map(|best| best.value);
            if suit.as_ref().is_none_or(|suit| suit.score >= FLAWLESS) {
                break;
            }
        }
        let score = rank
            .score
            .min(suit.as_ref().map_or(0.0, |suit| suit.score))
            .max(GOOD / 2.0 + 0.01);
        let card = suit
            .filter(Choice::is_sure)
            .map(|suit| Card::new(rank.glyph.value, suit.glyph.value));
        Scored::new(Some(Face { card, shade, deck }), score)
    }
}

/// How far a suit may be from where the rank puts it.
pub const SUIT_SLACK: i32 = 2;

/// Every offset within `reach`, the nearest first.
fn outwards(reach: i32) -> impl Iterator<Item = (i32, i32)> {
    (0..=reach).flat_map(|ring| {
        let square = (-ring..=ring).flat_map(move |dy| (-ring..=ring).map(move |dx| (dx, dy)));
        square.filter(move |(dx, dy)| dx.abs().max(dy.abs()) == ring)
    })
}

/// Where the latest card in a slot was, from the slot's corner, and its deck. It is tried first.
pub type Hint = ((i32, i32), usize);

/// The face whose top left is within `slack` of `corner`, in whichever deck it is from.
pub fn read_face(
    decks: &[Deck],
    image: &RgbImage,
    corner: Point,
    slack: i32,
    hint: &mut Hint,
) -> Scored<Option<Face>> {
    let mut best = Scored::new(None, 0.0);
    let mut seen = Shape::default();
    let everywhere = outwards(slack).flat_map(|at| (0..decks.len()).map(move |deck| (at, deck)));
    for (offset, number) in std::iter::once(*hint).chain(everywhere) {
        let Some(deck) = decks.get(number) else {
            continue;
        };
        let at = Point::new(corner.x + offset.0, corner.y + offset.1);
        let here = deck.read_at(number, image, at, &mut seen);
        if here.score > best.score {
            best = here;
        }
        if best.score >= FLAWLESS {
            *hint = (offset, number);
            break;
        }
    }
    best
}
