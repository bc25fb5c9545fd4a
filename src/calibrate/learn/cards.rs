//! Ranks and suits, learned apart so that 13 ranks and 4 suits teach all 52 cards.

use std::collections::BTreeMap;

use image::RgbImage;
use itertools::{Itertools, chain};

use super::samples::{CARD_MARGIN, Face, Samples, Slot};
use super::taught::Taught;
use super::variants::{Bars, Named, choose, spoken};
use crate::cards::{CardSet, Rank, Suit};
use crate::vision::picture::find;
use crate::vision::profile::{Area, DeckSpec, Spec};
use crate::vision::{Point, colour_gap, cut};

const BARS: Bars = Bars {
    same: 0.985,
    related: 0.6,
};
/// The least correlation of one glyph in two slots.
const ALIGNED: f32 = 0.93;
/// How many matches settle where a slot is.
const VOTES: usize = 9;

/// A deck as learned.
pub struct Deck {
    pub spec: DeckSpec,
    pub glyphs: Vec<(String, RgbImage)>,
    pub taught: Taught,
}

/// One deck for each of the source's that the frames show. Art that the source cannot read goes
/// with its likeliest deck. Slots that turn out to be marked a little off are put right.
pub fn learn(spec: &mut Spec, frames: &[Samples], warnings: &mut Vec<String>) -> Vec<Deck> {
    let is_of = |frame: &Samples, deck: &DeckSpec| frame.deck.as_ref() == Some(&deck.name);
    let shown = |deck: &&DeckSpec| frames.iter().filter(|it| is_of(it, deck)).count();
    let likeliest = spec.decks.iter().rev().max_by_key(shown);
    let Some(likeliest) = likeliest.map(|deck| deck.name.clone()) else {
        return Vec::new();
    };
    let (mut decks, mut moves) = (Vec::new(), BTreeMap::new());
    for deck in &spec.decks {
        let own = frames
            .iter()
            .filter(|frame| *frame.deck.as_ref().unwrap_or(&likeliest) == deck.name);
        let faces: Vec<(&str, &Face)> = own
            .flat_map(|frame| frame.faces.iter().map(|face| (frame.file.as_str(), face)))
            .collect();
        if !faces.is_empty() {
            let offsets = offsets(deck, &faces);
            decks.push(learn_deck(deck, &faces, &offsets, warnings));
            if deck.name == likeliest {
                moves = offsets;
            }
        }
    }
    let table = spec.bounds();
    for (slot, by) in moves {
        let Area(area) = match slot {
            Slot::Board(index) => &mut spec.table.board[index],
            Slot::Hole(seat, index) => &mut spec.seats[seat].hole.get_or_insert_default()[index],
        };
        let moved = area.translated(by.x, by.y);
        *area = moved.intersection(table).unwrap_or(*area);
    }
    decks
}

/// The report on a deck of which no card is labelled.
pub fn untaught(deck: &DeckSpec) -> Taught {
    match deck.glyphs.is_none() && deck.faces.is_none() {
        true => report(deck, "no card is labelled", lacking(&[])),
        false => report(deck, "carried over, as no card is labelled", Vec::new()),
    }
}

fn report(deck: &DeckSpec, origin: &str, lacks: Vec<String>) -> Taught {
    Taught {
        name: format!("deck {}", deck.name),
        origin: origin.to_owned(),
        lacks,
        remedy: "label hole or board in frames that show them".to_owned(),
    }
}

fn rank_name(rank: Rank) -> String {
    format!("rank_{}", rank.to_char())
}

fn suit_name(suit: Suit) -> String {
    format!("suit_{}", suit.to_char())
}

fn lacking(glyphs: &[(String, RgbImage)]) -> Vec<String> {
    let all = chain!(Rank::ALL.map(rank_name), Suit::ALL.map(suit_name));
    all.filter(|name| glyphs.iter().all(|(known, _)| known != name))
        .map(|name| spoken(&name))
        .collect()
}

/// `part` of a card that lies `by` off its slot.
fn part_of(face: &Face, Area(part): Area, by: Point) -> RgbImage {
    let area = part.translated(CARD_MARGIN + by.x, CARD_MARGIN + by.y);
    cut(&face.crop, area)
}

fn learn_deck(
    deck: &DeckSpec,
    faces: &[(&str, &Face)],
    offsets: &BTreeMap<Slot, Point>,
    warnings: &mut Vec<String>,
) -> Deck {
    let samples = |part: Area, name: fn(&Face) -> String| {
        let named = faces.iter().filter_map(|&(file, face)| {
            let picture = part_of(face, part, *offsets.get(&face.slot)?);
            let first = picture.pixels().next()?.0;
            let has_ink = picture.pixels().any(|it| colour_gap(&it.0, &first) > 32);
            has_ink.then(|| Named {
                name: name(face),
                picture,
                file,
            })
        });
        named.collect::<Vec<_>>()
    };
    let by_shape = |a: &RgbImage, b: &RgbImage| find(a, b).1;
    // Two suits may differ in colour alone, and so may one suit that is lit and faded.
    let in_colour = |a: &RgbImage, b: &RgbImage| {
        let pairs = a.pixels().zip(b.pixels());
        let worst = pairs.map(|(a, b)| colour_gap(&a.0, &b.0)).max();
        by_shape(a, b).min(if worst > Some(96) { ALIGNED } else { 1.0 })
    };
    let ranks = samples(deck.rank, |face| rank_name(face.card.rank()));
    let suits = samples(deck.suit, |face| suit_name(face.card.suit()));
    let mut glyphs = choose(ranks, by_shape, BARS, warnings);
    glyphs.extend(choose(suits, in_colour, BARS, warnings));

    let cards: CardSet = faces.iter().map(|(_, face)| face.card).collect();
    let origin = format!("learned from {} different cards", cards.len());
    let taught = report(deck, &origin, lacking(&glyphs));
    Deck {
        spec: deck.clone(),
        glyphs,
        taught,
    }
}

/// How far each slot's cards lie from where the profile has them, taking the first slot as right:
/// that is where the rank and suit were marked. It is found from glyphs that two slots share.
fn offsets(deck: &DeckSpec, faces: &[(&str, &Face)]) -> BTreeMap<Slot, Point> {
    let mut open: Vec<Slot> = faces.iter().map(|it| it.1.slot).sorted().dedup().collect();
    let mut known = BTreeMap::from([(open.remove(0), Point::default())]);
    while let Some((index, by)) = open
        .iter()
        .enumerate()
        .find_map(|(index, &slot)| Some((index, offset(deck, faces, slot, &known)?)))
    {
        known.insert(open.remove(index), by);
    }
    known.extend(open.into_iter().map(|slot| (slot, Point::default())));
    known
}

fn offset(
    deck: &DeckSpec,
    faces: &[(&str, &Face)],
    slot: Slot,
    known: &BTreeMap<Slot, Point>,
) -> Option<Point> {
    let placed = || (faces.iter()).filter_map(|(_, face)| Some((*face, *known.get(&face.slot)?)));
    let vote = |face: &Face| {
        let by_rank = placed().find(|(other, _)| other.card.rank() == face.card.rank());
        let by_suit = || placed().find(|(other, _)| other.card.suit() == face.card.suit());
        let (part, (other, by)) = by_rank
            .map(|twin| (deck.rank, twin))
            .or_else(|| Some((deck.suit, by_suit()?)))?;
        let around = part
            .0
            .translated(CARD_MARGIN, CARD_MARGIN)
            .grown(CARD_MARGIN, CARD_MARGIN);
        let (at, score) = find(&cut(&face.crop, around), &part_of(other, part, by));
        (score >= ALIGNED).then(|| Point::new(at.x - CARD_MARGIN, at.y - CARD_MARGIN))
    };
    let own = faces.iter().filter(|(_, face)| face.slot == slot);
    let votes: Vec<Point> = own.filter_map(|(_, face)| vote(face)).take(VOTES).collect();
    let support = |by: &Point| votes.iter().filter(|&other| other == by).count();
    (votes.iter().copied()).max_by_key(|by| (support(by), *by == Point::default()))
}
