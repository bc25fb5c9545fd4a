//! Learns the two rows of cards: their suits' places, their tilt, their templates and their empty looks.

use super::frame::{Frame, Index};
use super::slots::{FURTHEST, find_row, orders};
use super::templates::taught;
use crate::cards::Card;
use crate::vision::labels::Key;
use crate::vision::profile::seek::{Row, Slot, Tones};
use crate::vision::profile::{Area, Colour};
use crate::vision::seek::cards::{
    Deck, area_of, face_of, is_in_slot, offset, rank_blobs, read_row, spare_slots, suit_of, sway,
};
use crate::vision::seek::colours::{SAME_SURFACE, remember, tones};
use crate::vision::seek::shape::{Glyphs, Shape};
use crate::vision::stats::{best_of, median, thinned};
use crate::vision::text::blobs::Blob;
use crate::vision::{Point, Rect, colour_gap};

/// A row is followed this much further than it was seen to move.
const SPARE_REACH: [u16; 2] = [40, 6];
/// The steepest tilt that is tried, in degrees.
const STEEPEST: i8 = 30;

/// The cards as they were learned.
pub struct Cards {
    pub hole: Option<Row>,
    pub board: Option<Row>,
    pub deck: Deck,
    /// Whether the hero's cards look the same once they are folded.
    pub folded_stay: bool,
}

/// One labelled card in one frame.
struct Sighting<'a> {
    frame: &'a Frame,
    card: Card,
    /// Which layout of its row, and which slot of that.
    place: (usize, usize),
    shift: Point,
    rank: Blob,
    /// The blobs around the row.
    blobs: Vec<Blob>,
}

impl Sighting<'_> {
    /// Its suit, if that is where `model` has it.
    fn pip(&self, model: &Slot) -> Option<Blob> {
        let own = Slot {
            rank: Area(self.rank.rect),
            ..Slot::default()
        };
        suit_of(&like(&own, model), self.rank, &self.blobs)
    }
}

/// The labelled cards of `row`, in the order that the recogniser bears out best.
fn sightings<'a>(frame: &'a Frame, key: Key, row: &Row) -> Option<Vec<Sighting<'a>>> {
    let worth = |seen: &Sighting| {
        let (rank, reach) = (seen.rank.rect, seen.rank.rect.height as i32);
        let around = rank.grown(reach, 2 * reach);
        let near = |pip: &&Index| around.contains(pip.blob.rect.center());
        let mut pips = frame.indexes.iter().filter(near);
        2 * u8::from(frame.name_at(rank) == Some(seen.card.rank().to_char()))
            + u8::from(pips.any(|pip| pip.name == seen.card.suit().to_char()))
    };
    let each = orders(frame.cards(key)?).filter_map(|cards| in_order(frame, cards, row));
    each.max_by_key(|seen| seen.iter().map(worth).sum::<u8>())
}

/// The rank of each of `cards` in `row`, whether or not the recogniser knows it.
fn in_order<'a>(frame: &'a Frame, cards: Vec<Card>, row: &Row) -> Option<Vec<Sighting<'a>>> {
    let layout = row.layouts.iter().position(|it| it.len() == cards.len())?;
    let (slots, area) = (&row.layouts[layout], area_of(row).grown(60, 60));
    let mut blobs = frame.blobs[usize::from(row.light)].clone();
    blobs.retain(|blob| area.contains(blob.rect.center()));
    let ranks = rank_blobs(&blobs);
    let pick = |slot: &Slot, card: &Card, shift: Point| {
        let name = card.rank().to_char();
        let worth = |rank: &Blob| {
            let (read, off) = (frame.name_at(rank.rect), offset(slot, rank.rect));
            let is_suit = read.is_some_and(|read| read.is_ascii_lowercase());
            let apart = (off.x - shift.x).abs() + (off.y - shift.y).abs();
            let wide = if name == 'T' {
                3 * rank.rect.width as i32
            } else {
                0
            };
            (read == Some(name), !is_suit, wide - apart)
        };
        let there = ranks
            .iter()
            .filter(|rank| is_in_slot(slot, shift, rank.rect));
        there
            .max_by_key(|rank| worth(rank))
            .map(|&rank| (rank, worth(&rank).0))
    };
    let shifts = ranks.iter().map(|rank| offset(&slots[0], rank.rect));
    let near =
        shifts.filter(|off| off.x.unsigned_abs() <= sway(row) && off.y.unsigned_abs() <= FURTHEST);
    let rows = near.filter_map(|shift| {
        let picked = slots
            .iter()
            .zip(&cards)
            .map(|(slot, card)| pick(slot, card, shift));
        let picked: Vec<(Blob, bool)> = picked.collect::<Option<_>>()?;
        let known = picked.iter().filter(|(_, is_known)| *is_known).count();
        let is_still = shift.y.unsigned_abs() <= slots[0].rank.0.height / 2;
        (known > 0 || is_still).then_some(((known, -shift.x.abs() - shift.y.abs()), picked))
    });
    let (_, picked) = rows.max_by_key(|(worth, _)| *worth)?;
    let shift = offset(&slots[0], picked[0].0.rect);
    let each = picked.iter().zip(cards).enumerate();
    let sighting = |(at, (&(rank, _), card)): (usize, (&(Blob, bool), Card))| Sighting {
        frame,
        card,
        place: (layout, at),
        shift,
        rank,
        blobs: blobs.clone(),
    };
    Some(each.map(sighting).collect())
}

/// `slot` with its suit at `suit` of a card whose rank is at `rank`.
fn with_suit(slot: &Slot, rank: Rect, suit: Rect, clipped: bool) -> Slot {
    let (usual, off) = (slot.rank.0, offset(slot, rank));
    let is_beside = suit.center().y < rank.bottom() && suit.x > rank.x;
    let across = if is_beside {
        rank.right() - usual.right()
    } else {
        off.x
    };
    Slot {
        suit: Area(suit.translated(-across, -off.y)),
        clipped,
        ..slot.clone()
    }
}

/// `slot` with its suit where `model` has it.
fn like(slot: &Slot, model: &Slot) -> Slot {
    with_suit(slot, model.rank.0, model.suit.0, model.clipped)
}

/// How well the suits of `seen` are told apart if they are where `model` has them: 1 for each card
/// that is nearest to another of its suit, and less for a narrow margin.
fn suit_worth(model: &Slot, seen: &[&Sighting]) -> f32 {
    let pips: Vec<(&Sighting, Blob, Shape)> = (seen.iter())
        .filter_map(|&seen| {
            let pip = seen.pip(model)?;
            Some((seen, pip, Shape::of(&seen.frame.image, pip, 0)))
        })
        .collect();
    let worth = |(own, pip, shape): &(&Sighting, Blob, Shape)| {
        let apart = |same: bool| {
            let others = pips.iter().filter(|(other, ..)| {
                other.card != own.card && (other.card.suit() == own.card.suit()) == same
            });
            others
                .map(|(.., other)| 1.0 - shape.score(other, true))
                .reduce(f32::min)
        };
        let margin = match (apart(true), apart(false)) {
            (Some(same), Some(other)) => (other - same) / (other + same + 0.02),
            _ => 0.3,
        };
        let is_named = own.frame.name_at(pip.rect) == Some(own.card.suit().to_char());
        margin + if is_named { 0.5 } else { 0.0 } + if model.clipped { 0.0 } else { 0.1 }
    };
    pips.iter().map(worth).sum()
}

/// A slot whose suit is placed as those of `seen` are.
fn find_suit(seen: &[&Sighting]) -> Option<Slot> {
    let mut models = Vec::new();
    for seen in thinned(seen, 5) {
        let (rank, height) = (seen.rank.rect, seen.rank.rect.height as i32);
        let model = |suit, clipped| Slot {
            rank: Area(rank),
            suit: Area(suit),
            tilt: 0,
            clipped,
        };
        let near = seen.blobs.iter().map(|blob| blob.rect).filter(|pip| {
            rank.grown(3 * height, 3 * height).contains(pip.center())
                && !pip.contains(rank.center())
                && !rank.contains(pip.center())
                && pip.height <= 4 * rank.height
        });
        let mut near: Vec<Rect> = near.collect();
        near.sort_by_key(|pip| {
            pip.center().x.abs_diff(rank.center().x) + pip.center().y.abs_diff(rank.center().y)
        });
        models.extend(near.into_iter().take(6).map(|pip| model(pip, false)));
        for tenths in [3, 5, 7, 10] {
            let left = rank.center().x - height * 2 / 5;
            let tall = (height * tenths / 10).max(2);
            let below = Rect::new(left, rank.bottom() + 2, height as u32 * 4 / 5, tall as u32);
            models.push(model(below, true));
        }
    }
    let few: Vec<&Sighting> = thinned(seen, 40).copied().collect();
    let model = best_of(models.into_iter().rev(), |model| suit_worth(model, &few))?.value;
    if model.clipped {
        return Some(model);
    }
    // The usual place and size of the suits that this finds.
    let pip = |seen: &&Sighting| {
        let pip = seen.pip(&model)?;
        Some(with_suit(&model, seen.rank.rect, pip.rect, false))
    };
    let pips: Vec<Rect> = seen.iter().filter_map(pip).map(|it| it.suit.0).collect();
    let usual = |of: fn(&Rect) -> i32| median(pips.iter().map(of));
    let width = usual(|pip| pip.width as i32)?;
    let height = usual(|pip| pip.height as i32)?;
    let (x, y) = (usual(|pip| pip.center().x)?, usual(|pip| pip.center().y)?);
    let suit = Area::new(x - width / 2, y - height / 2, width as u32, height as u32);
    Some(Slot { suit, ..model })
}

/// The tilt at which the ranks of `seen` are most like the upright `ranks`.
fn find_tilt(seen: &[&Sighting], ranks: &Glyphs) -> i8 {
    let misfit = |tilt: i8| {
        let each = seen.iter().filter_map(|seen| {
            let ranked = ranks.ranked(&Shape::of(&seen.frame.image, seen.rank, tilt));
            let own = ranked
                .iter()
                .find(|(name, _)| *name == seen.card.rank().to_char())?;
            Some(1.0 - own.1)
        });
        each.sum::<f32>() * if tilt == 0 { 0.85 } else { 1.0 }
    };
    let tilts = (0..=STEEPEST).step_by(3).flat_map(|tilt| [tilt, -tilt]);
    best_of(tilts, |&tilt| -misfit(tilt)).map_or(0, |best| best.value)
}

/// Finds both rows in `frames`, and learns them.
pub fn learn(frames: &[&Frame]) -> Cards {
    let (mut ranks, mut suits) = (Vec::new(), Vec::new());
    let mut rows = [Key::Board, Key::Hole].map(|key| {
        let mut row = find_row(frames, key)?;
        let seen = frames
            .iter()
            .filter_map(|frame| sightings(frame, key, &row));
        let seen: Vec<Sighting> = seen.flatten().collect();
        // The board's cards are all alike, and each of the hero's may lie in its own way.
        let upright = taught(Glyphs::RANKS, &ranks);
        let groups = if key == Key::Hole {
            vec![Some(0), Some(1)]
        } else {
            vec![None]
        };
        for group in groups {
            let is_in = |at: usize| group.is_none_or(|only| only == at);
            let own: Vec<&Sighting> = seen.iter().filter(|seen| is_in(seen.place.1)).collect();
            let (model, tilt) = (find_suit(&own)?, find_tilt(&own, &upright));
            let slots = row.layouts.iter_mut().flat_map(|it| (0..).zip(it));
            for (_, slot) in slots.filter(|(at, _)| is_in(*at)) {
                *slot = like(slot, &model);
                slot.tilt = tilt;
            }
        }
        for seen in &seen {
            let (slot, image) = (&row.layouts[seen.place.0][seen.place.1], &seen.frame.image);
            let Some(pip) = suit_of(slot, seen.rank, &seen.blobs) else {
                continue;
            };
            let shape = |blob| Shape::of(image, blob, slot.tilt);
            ranks.push((seen.card.rank().to_char(), shape(seen.rank)));
            suits.push((seen.card.suit().to_char(), shape(pip)));
            let paper = seen.rank.paint.ground;
            let is_new = |known: &Colour| colour_gap(&known.0, &paper) > SAME_SURFACE / 3;
            if key == Key::Hole && row.papers.iter().all(is_new) {
                row.papers.push(Colour(paper));
            }
        }
        for seen in seen.iter().filter(|seen| seen.place.1 == 0) {
            let looks = spare_tones(seen.frame, &row, &row.layouts[seen.place.0], seen.shift);
            remember(&mut row.empty, looks);
        }
        let shifts = seen.iter().map(|seen| seen.shift.y.unsigned_abs() as u16);
        row.reach = shifts.max()?;
        Some(row)
    });
    let deck = Deck {
        ranks: taught(Glyphs::RANKS, &ranks),
        suits: taught(Glyphs::SUITS, &suits),
    };
    let mut folded_stay = false;
    for (row, key) in rows.iter_mut().zip([Key::Board, Key::Hole]) {
        if let Some(row) = row {
            folded_stay = learn_empty(frames, key, row, &deck) && key == Key::Hole;
        }
    }
    let [board, hole] = rows;
    Cards {
        hole,
        board,
        deck,
        folded_stay,
    }
}

/// The tones of the places of `row` that `layout` leaves empty.
fn spare_tones(frame: &Frame, row: &Row, layout: &[Slot], shift: Point) -> Vec<Tones> {
    let slots = spare_slots(row, layout).into_iter();
    (slots.filter_map(|slot| tones(&frame.image, face_of(slot, shift)))).collect()
}

/// Learns how `row` looks with no live cards, and how far it can be followed without coming upon
/// other cards. Says whether cards are still read where the label has none.
fn learn_empty(frames: &[&Frame], key: Key, row: &mut Row, deck: &Deck) -> bool {
    let is_bare = |frame: &&&Frame| frame.cards(key).is_some_and(|cards| cards.is_empty());
    let (seen, mut cards_stay) = (row.reach, false);
    row.reach = seen + SPARE_REACH[1];
    for frame in frames.iter().filter(is_bare) {
        if read_row(&frame.image, row, deck).is_ok_and(|cards| !cards.is_empty()) {
            cards_stay = true;
            continue;
        }
        let looks = spare_tones(frame, row, &[], Point::default());
        remember(&mut row.empty, looks);
    }
    let empties = |row: &Row| {
        let is_empty = |frame: &&&Frame| read_row(&frame.image, row, deck) == Ok(Vec::new());
        frames.iter().filter(is_bare).filter(is_empty).count()
    };
    let wide = Row {
        reach: seen + SPARE_REACH[0],
        ..row.clone()
    };
    if empties(&wide) >= empties(row) {
        *row = wide;
    }
    cards_stay
}
