//! Finds the cards of a row by their ranks, wherever the row has moved to, and matches each.

use image::RgbImage;

use super::colours::{SAME_SURFACE, is_among, tones};
use super::shape::{Glyphs, SURE, Shape};
use crate::cards::{Card, Rank, Suit};
use crate::vision::pixels::colour_gap;
use crate::vision::profile::seek::{Row, Slot};
use crate::vision::text::blobs::{Blob, Polarity, blobs};
use crate::vision::text::recogniser::{index_of, lone_strip, recognise};
use crate::vision::{Point, Rect};

/// The least height of a suit, or of the tip of one.
pub const SMALLEST_PIP: u32 = 4;

/// A client's ranks and suits.
#[derive(Debug, Clone)]
pub struct Deck {
    /// The ranks.
    pub ranks: Glyphs,
    /// The suits.
    pub suits: Glyphs,
}

/// A card as it was found.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Found {
    /// What it is.
    pub card: Card,
    /// Where its rank is.
    pub rank: Rect,
    /// The lower of the scores of its rank and its suit.
    pub score: f32,
}

/// The blobs that could be a rank. The two digits of a ten are joined.
pub fn rank_blobs(blobs: &[Blob]) -> Vec<Blob> {
    let mut ranks = Vec::new();
    for (at, right) in blobs.iter().enumerate() {
        let (b, height) = (right.rect, right.rect.height as i32);
        let is_one = |left: &&Blob| {
            let a = left.rect;
            (-height / 4..=height * 2 / 5).contains(&(b.x - a.right()))
                && a.x < b.x
                && 7 * a.width <= 6 * a.height
                && 5 * a.height.abs_diff(b.height) <= b.height
                && 4 * a.y.abs_diff(b.y) <= b.height
        };
        let near = blobs[..at].iter().rev();
        let one = near
            .take_while(|left| left.rect.x >= b.x - 2 * height)
            .find(is_one);
        let ten = one.and_then(|one| Rect::around([one.rect, b]));
        ranks.extend(ten.map(|rect| Blob { rect, ..*right }));
        ranks.push(*right);
    }
    ranks.retain(|Blob { rect, .. }| rect.height >= 6 && rect.width <= 2 * rect.height);
    ranks
}

/// The rank or suit that the recogniser takes `blob` for. Many decks write a ten as a bare stroke and a
/// narrow nought, of which it sees only the nought; those are among `blobs`.
fn guess(image: &RgbImage, blob: Blob, blobs: &[Blob]) -> Option<(char, f32)> {
    let read = |it: &Blob| recognise(&[lone_strip(image, it.rect, it.paint)]).remove(0);
    let whole = blob.rect;
    let ten = || {
        let parts = || {
            blobs.iter().filter(|it| {
                whole.contains(it.rect.center()) && 6 * it.rect.height >= 5 * whole.height
            })
        };
        let stroke =
            parts().find(|it| it.rect.x == whole.x && 4 * it.rect.width <= whole.height)?;
        let nought = parts().find(|it| it.rect.x >= stroke.rect.right())?;
        let is_round = |it: &Blob| read(it).last().is_some_and(|it| "0o".contains(it.class));
        (is_round(&blob) || is_round(nought)).then_some(('T', SURE))
    };
    ten().or_else(|| index_of(&read(&blob)))
}

/// How far `rank` is from where `slot` has it. The top counts, since some ranks have a tail.
pub fn offset(slot: &Slot, rank: Rect) -> Point {
    let usual = slot.rank.0;
    Point::new(rank.center().x - usual.center().x, rank.y - usual.y)
}

/// Whether `rank` has the size of the slot's, and is in its place once the row is moved by `shift`.
pub fn is_in_slot(slot: &Slot, shift: Point, rank: Rect) -> bool {
    let (off, height) = (offset(slot, rank), slot.rank.0.height);
    (height * 4 / 5..=height * 7 / 5 + 1).contains(&rank.height)
        && off.x.abs_diff(shift.x) <= height.max(8)
        && off.y.abs_diff(shift.y) <= height.max(10) * 3 / 4
}

/// The suit that goes with `rank` in `slot`.
pub fn suit_of(slot: &Slot, rank: Blob, blobs: &[Blob]) -> Option<Blob> {
    let (usual, off) = (slot.rank.0, offset(slot, rank.rect));
    let is_beside = slot.suit.0.center().y < usual.bottom();
    let across = match is_beside && slot.suit.0.x > usual.x {
        true => rank.rect.right() - usual.right(),
        false => off.x,
    };
    let rect = slot.suit.0.translated(across, off.y);
    if slot.clipped {
        return Some(Blob { rect, ..rank });
    }
    let apart = |blob: &Blob| {
        let (a, b) = (blob.rect.center(), rect.center());
        a.x.abs_diff(b.x).max(a.y.abs_diff(b.y))
    };
    let fits = |blob: &&Blob| {
        apart(blob) <= usual.height.max(rect.height) / 2
            // A court card's suit may be drawn smaller.
            && (rect.height / 2..=rect.height * 5 / 4 + 1).contains(&blob.rect.height)
            && blob.rect.width <= rect.width * 3 / 2 + 1
            && !rank.rect.contains(blob.rect.center())
    };
    let largest = |blob: &&Blob| blob.rect.width * blob.rect.height;
    blobs.iter().filter(fits).max_by_key(largest).copied()
}

/// The part of a card that tells whether one is in `slot`.
pub fn face_of(slot: &Slot, shift: Point) -> Rect {
    let index = Rect::around([slot.rank.0, slot.suit.0]).unwrap_or_default();
    index.grown(2, 2).translated(shift.x, shift.y)
}

/// How far a row may have moved sideways, which must be well short of the next card.
pub fn sway(row: &Row) -> u32 {
    let pairs = row.layouts.iter().flat_map(|slots| slots.windows(2));
    let pitch = pairs.map(|pair| pair[0].rank.0.x.abs_diff(pair[1].rank.0.x));
    pitch.min().unwrap_or(0) * 3 / 10
}

/// The slots that must be empty if `layout` is all the cards of `row`.
pub fn spare_slots<'a>(row: &'a Row, layout: &[Slot]) -> Vec<&'a Slot> {
    let is_in = |slot: &Slot, slots: &[Slot]| {
        let mut offsets = slots.iter().map(|other| offset(slot, other.rank.0));
        offsets.any(|off| off.x.unsigned_abs() <= sway(row))
    };
    // In a centred row, three cards lie where the middle ones of five do, and four lie between.
    let longer = row
        .layouts
        .iter()
        .filter(|other| other.len() > layout.len());
    let longest = longer
        .filter(|other| layout.iter().all(|slot| is_in(slot, other)))
        .max_by_key(|other| other.len());
    let slots = longest.into_iter().flatten();
    slots.filter(|slot| !is_in(slot, layout)).collect()
}

/// The faces of all the slots of `row`.
pub fn faces_of(row: &Row) -> Rect {
    Rect::around(row.slots().map(|slot| face_of(slot, Point::default()))).unwrap_or_default()
}

/// All that is looked at for `row`.
pub fn area_of(row: &Row) -> Rect {
    let margin = row.slots().map(|it| it.rank.0.height).max().unwrap_or(0) as i32 + 4;
    faces_of(row).grown(sway(row) as i32 + margin, i32::from(row.reach) + margin)
}

/// The blobs in and around `row` that could be ranks or suits.
pub fn blobs_of(image: &RgbImage, row: &Row) -> Vec<Blob> {
    let tallest = row.slots().map(|it| it.rank.0.height.max(it.suit.0.height));
    let heights = SMALLEST_PIP..=tallest.max().unwrap_or(0) * 3 / 2 + 2;
    let polarity = [Polarity::Dark, Polarity::Light][usize::from(row.light)];
    blobs(image, area_of(row), polarity, heights)
}

/// One frame's row, with each card read at most once.
struct Search<'a> {
    image: &'a RgbImage,
    row: &'a Row,
    deck: &'a Deck,
    blobs: Vec<Blob>,
    ranks: Vec<Blob>,
    read: Vec<(Rect, Slot, Result<Found, &'static str>)>,
}

impl Search<'_> {
    fn card(&mut self, slot: &Slot, rank: Blob) -> Result<Found, &'static str> {
        let mut known = self.read.iter();
        if let Some((.., read)) = known.find(|(at, of, _)| *at == rank.rect && of == slot) {
            return *read;
        }
        let (image, deck) = (self.image, self.deck);
        let name = |templates: &Glyphs, blob: Blob, is_whole: bool, names: &str| {
            templates.read(&Shape::of(image, blob, slot.tilt), || {
                let guessed = is_whole.then(|| guess(image, blob, &self.blobs)).flatten();
                guessed.filter(|(name, _)| names.contains(*name))
            })
        };
        let read = || {
            let pip = suit_of(slot, rank, &self.blobs).ok_or("a suit is hidden")?;
            let (ranked, rank_score) = name(&deck.ranks, rank, true, "23456789TJQKA");
            let ranked = ranked.and_then(Rank::from_char);
            let ranked = ranked.ok_or("a rank is like no known one")?;
            let (suit, suit_score) = name(&deck.suits, pip, !slot.clipped, "cdhs");
            let suit = suit.and_then(Suit::from_char);
            Ok(Found {
                card: Card::new(ranked, suit.ok_or("a suit is like no known one")?),
                rank: rank.rect,
                score: rank_score.min(suit_score),
            })
        };
        let read = read();
        self.read.push((rank.rect, slot.clone(), read));
        read
    }

    fn ranks_in(&self, slot: &Slot, shift: Point) -> Vec<Blob> {
        let there = |rank: &&Blob| is_in_slot(slot, shift, rank.rect);
        self.ranks.iter().filter(there).copied().collect()
    }

    /// The one card in `slot`. A whole ten outranks either of its digits.
    fn card_in(&mut self, slot: &Slot, shift: Point) -> Result<Found, &'static str> {
        let ranks = self.ranks_in(slot, shift);
        let read: Vec<_> = ranks.iter().map(|&rank| self.card(slot, rank)).collect();
        let cards = || read.iter().flatten();
        let Some(&best) = cards().max_by_key(|found| found.rank.width) else {
            return read.first().copied().unwrap_or(Err("a card is hidden"));
        };
        let is_part = |other: &Found| {
            best.card.rank().to_char() == 'T' && best.rank.contains(other.rank.center())
        };
        match cards().all(|other| other.card == best.card || is_part(other)) {
            true => Ok(best),
            false => Err("one place seems to hold two cards"),
        }
    }

    /// The shifts of the row that would put some rank in `slot`, the smallest first.
    fn shifts(&self, slot: &Slot) -> Vec<Point> {
        let reach = [sway(self.row), self.row.reach.into()];
        let mut shifts = vec![Point::default()];
        for rank in &self.ranks {
            let off = offset(slot, rank.rect);
            let is_near = off.x.unsigned_abs() <= reach[0] && off.y.unsigned_abs() <= reach[1];
            shifts.extend((is_near && is_in_slot(slot, off, rank.rect)).then_some(off));
        }
        shifts[1..].sort_by_key(|shift| shift.x.abs() + shift.y.abs());
        shifts.rotate_left(1);
        shifts
    }

    /// Whether `slot` has something like a rank with something like a suit, though its tones may be
    /// those of a blank card.
    fn shows_index(&self, slot: &Slot, shift: Point) -> bool {
        self.ranks_in(slot, shift).into_iter().any(|rank| {
            let shape = Shape::of(self.image, rank, slot.tilt);
            let is_like = matches!(self.deck.ranks.ranked(&shape)[..], [(_, 0.85..), ..]);
            is_like && suit_of(slot, rank, &self.blobs).is_some()
        })
    }

    /// Whether every place but those of `layout` is seen to be empty.
    fn has_only(&self, layout: &[Slot], shift: Point) -> bool {
        spare_slots(self.row, layout).iter().all(|slot| {
            let seen = tones(self.image, face_of(slot, shift));
            seen.is_some_and(|seen| is_among(seen, &self.row.empty, SAME_SURFACE))
                && !self.shows_index(slot, shift)
        })
    }
}

/// The cards of `row`, from the left, or why they cannot be read.
pub fn read_row(image: &RgbImage, row: &Row, deck: &Deck) -> Result<Vec<Found>, &'static str> {
    let blobs = blobs_of(image, row);
    let mut ranks = rank_blobs(&blobs);
    ranks.retain(|rank| {
        let mut papers = row.papers.iter();
        row.papers.is_empty()
            || papers.any(|it| colour_gap(&it.0, &rank.paint.ground) <= SAME_SURFACE)
    });
    let mut search = Search {
        image,
        row,
        deck,
        blobs,
        ranks,
        read: Vec::new(),
    };
    let mut why = "it shows neither cards nor a known empty look";
    for layout in row.layouts.iter().rev() {
        for shift in layout
            .first()
            .map_or(Vec::new(), |slot| search.shifts(slot))
        {
            if (layout.iter()).any(|slot| search.ranks_in(slot, shift).is_empty()) {
                continue;
            }
            let cards = layout.iter().map(|slot| search.card_in(slot, shift));
            match cards.collect::<Result<Vec<_>, _>>() {
                Ok(cards) if search.has_only(layout, shift) => return Ok(cards),
                Ok(_) => return Err("a place after the last card is neither a card nor empty"),
                Err(fault) => why = fault,
            }
        }
    }
    for slot in row.slots() {
        for shift in search.shifts(slot) {
            if search.card_in(slot, shift).is_ok() {
                return Err(why);
            }
        }
    }
    match search.has_only(&[], Point::default()) {
        true => Ok(Vec::new()),
        false => Err(why),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_stroke_and_a_narrow_nought_are_a_ten() {
        let image = RgbImage::from_fn(60, 50, |x, y| {
            let (across, down) = (
                (x as f32 - 30.0).abs(),
                ((y as f32 - 25.0).abs() - 6.0).max(0.0),
            );
            let is_nought = (2.6..=4.9).contains(&across.hypot(down));
            let is_stroke = (20..23).contains(&x) && (15..36).contains(&y);
            [if is_nought || is_stroke { 0 } else { 255 }; 3].into()
        });
        let blobs = blobs(&image, Rect::new(0, 0, 60, 50), Polarity::Dark, 4..=40);
        let whole = rank_blobs(&blobs)
            .into_iter()
            .max_by_key(|it| it.rect.width)
            .unwrap();
        assert_eq!(guess(&image, whole, &blobs), Some(('T', SURE)));
    }
}
