//! Finds where a row's ranks are: at the one place where every frame spells its labelled cards.

use super::frame::{Frame, Index};
use crate::cards::Card;
use crate::vision::Rect;
use crate::vision::labels::Key;
use crate::vision::profile::Area;
use crate::vision::profile::seek::{Row, Slot};
use crate::vision::stats::{Scored, best_of, median};
use crate::vision::text::blobs::{Blob, Polarity};

/// How far up or down a row is taken to move between frames.
pub const FURTHEST: u32 = 72;
/// At most so many spellings of one frame's cards are weighed.
const MOST_SPELLINGS: usize = 60;

/// Ranks from left to right that spell a frame's cards.
struct Spelling {
    ranks: Vec<Blob>,
    /// 1, and up to as much again for the suits that are beside them.
    weight: f32,
}

impl Spelling {
    fn first(&self) -> Rect {
        self.ranks[0].rect
    }

    fn height(&self) -> u32 {
        let heights = self.ranks.iter().map(|rank| rank.rect.height);
        heights.min().unwrap_or(0)
    }

    fn pitch(&self) -> i32 {
        self.ranks[1].rect.center().x - self.first().center().x
    }

    /// How well `other`, of another frame, bears out that the row is here.
    fn support(&self, other: &Spelling) -> Option<f32> {
        let (height, a, b) = (self.height(), self.first(), other.first());
        // A centred row starts half a card further left for each card more.
        let longer = self.ranks.len().abs_diff(other.ranks.len()) as u32;
        let across = height * 3 / 2 + longer * self.pitch().unsigned_abs() * 3 / 5;
        let fits = height.abs_diff(other.height()) <= height / 4 + 1
            && self.pitch().abs_diff(other.pitch()) <= height
            && a.center().x.abs_diff(b.center().x) <= across
            && a.y.abs_diff(b.y) <= FURTHEST
            && self.ranks[0].paint.polarity() == other.ranks[0].paint.polarity();
        fits.then(|| other.weight - a.y.abs_diff(b.y) as f32 / 500.0)
    }
}

fn spellings(frame: &Frame, cards: &[Card]) -> Vec<Spelling> {
    let named = |name: char| frame.indexes.iter().filter(move |index| index.name == name);
    let mut rows = vec![Vec::<Blob>::new()];
    for card in cards {
        let follows = |row: &[Blob], next: &Blob| {
            let Some(last) = row.last() else {
                return true;
            };
            let (a, b) = (last.rect, next.rect);
            let (step, height) = (b.center().x - a.center().x, a.height.min(b.height) as i32);
            let before = (row.iter().nth_back(1)).map(|r| a.center().x - r.rect.center().x);
            last.paint.polarity() == next.paint.polarity()
                && a.height.max(b.height) as i32 <= height * 7 / 5 + 1
                && (height..=16 * height).contains(&step)
                && a.y.abs_diff(b.y) as i32 <= if cards.len() == 2 { 2 * height } else { height }
                && before.is_none_or(|before| (before * 2 / 3..=before * 3 / 2).contains(&step))
        };
        let longer = rows.iter().flat_map(|row| {
            let next = named(card.rank().to_char()).filter(|next| follows(row, &next.blob));
            next.map(|next| [&row[..], &[next.blob]].concat())
        });
        rows = longer.take(50 * MOST_SPELLINGS).collect();
    }
    let weighed = |ranks: Vec<Blob>| {
        let has_suit = |(rank, card): &(&Blob, &Card)| {
            let reach = 2 * rank.rect.height as i32;
            let around = rank.rect.grown(reach, reach);
            named(card.suit().to_char()).any(|pip: &Index| around.contains(pip.blob.rect.center()))
        };
        let suited = ranks.iter().zip(cards).filter(has_suit).count();
        let weight = 1.0 + suited as f32 / cards.len() as f32;
        Spelling { ranks, weight }
    };
    let mut spellings: Vec<Spelling> = rows.into_iter().map(weighed).collect();
    spellings.sort_by(|a, b| (b.weight.total_cmp(&a.weight)).then(b.height().cmp(&a.height())));
    spellings.truncate(MOST_SPELLINGS);
    spellings
}

/// The orders in which labelled `cards` may lie. People name two hole cards with the higher first.
pub fn orders(cards: Vec<Card>) -> impl Iterator<Item = Vec<Card>> {
    let swapped = (cards.len() == 2).then(|| vec![cards[1], cards[0]]);
    swapped.into_iter().chain([cards])
}

/// The row of `key`, with the places of its ranks and nothing else.
pub fn find_row(frames: &[&Frame], key: Key) -> Option<Row> {
    let spelt: Vec<Vec<Spelling>> = (frames.iter())
        .filter_map(|frame| Some((frame, frame.cards(key).filter(|cards| cards.len() > 1)?)))
        .map(|(frame, cards)| {
            orders(cards)
                .flat_map(|cards| spellings(frame, &cards))
                .collect()
        })
        .collect();
    let backers = |seed: &Spelling| -> Vec<Scored<&Spelling>> {
        let support = |other: &&Spelling| seed.support(other).unwrap_or(0.0);
        let best = spelt.iter().filter_map(|own| best_of(own, support));
        best.filter(|it| it.score > 0.0).collect()
    };
    let total = |backers: &Vec<Scored<&Spelling>>| {
        let each = (backers.iter()).map(|it| it.score + it.value.height() as f32 / 1000.0);
        each.sum::<f32>()
    };
    let best = best_of(spelt.iter().flatten().rev().map(backers), total)?;
    let seen: Vec<&Spelling> = best.value.iter().map(|it| it.value).collect();
    if 4 * seen.len() < spelt.len() {
        return None;
    }
    let lengths = if key == Key::Hole { 2..=2 } else { 3..=5 };
    Some(Row {
        layouts: lengths
            .map(|length| layout(&seen, length))
            .collect::<Option<_>>()?,
        reach: FURTHEST as u16,
        light: seen[0].ranks[0].paint.polarity() == Polarity::Light,
        ..Row::default()
    })
}

/// The places of `length` cards. Those that no frame has are worked out from the rest.
fn layout(seen: &[&Spelling], length: usize) -> Option<Vec<Slot>> {
    let steps = seen.iter().flat_map(|row| row.ranks.windows(2));
    let pitch = median(steps.map(|pair| pair[1].rect.center().x - pair[0].rect.center().x))?;
    // How far left a row starts for each card more: nothing, or half a card if it is centred.
    let scatter = |shift: i32| {
        let start = |row: &&Spelling| row.first().center().x + shift * row.ranks.len() as i32;
        let usual = median(seen.iter().map(start)).unwrap_or(0);
        seen.iter().map(|it| start(it).abs_diff(usual)).sum::<u32>()
    };
    let shift = if scatter(pitch / 2) < scatter(0) {
        pitch / 2
    } else {
        0
    };
    let top = median(seen.iter().map(|row| row.first().y))?;
    let longest = seen.iter().map(|row| row.ranks.len()).max()?;
    let slot = |at: usize| {
        let known = at.min(longest - 1);
        let rects = || {
            seen.iter().filter_map(move |row| {
                let more = row.ranks.len() as i32 - length as i32;
                let across = shift * more + pitch * (at - known) as i32;
                let rank = row.ranks.get(known)?.rect;
                Some(rank.translated(across, top - row.first().y))
            })
        };
        // Queens and jacks may have a tail, so a low height is the usual one.
        let mut heights: Vec<u32> = rects().map(|rect| rect.height).collect();
        if heights.len() < 4 {
            heights.extend(seen.iter().map(|row| row.height()));
        }
        heights.sort_unstable();
        let width = median(rects().map(|rect| rect.width))?;
        let rank = Area::new(
            median(rects().map(|rect| rect.center().x))? - width as i32 / 2,
            median(rects().map(|rect| rect.y))?,
            width,
            heights[heights.len() / 3],
        );
        Some(Slot {
            rank,
            suit: rank,
            ..Slot::default()
        })
    };
    (0..length).map(slot).collect()
}
