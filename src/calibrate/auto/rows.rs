//! Finds the rows of cards: the hero's two and the board.

use std::cmp::Reverse;

use itertools::Itertools;

use super::evidence::{Facts, Frame};
use crate::cards::Card;
use crate::vision::profile::seek::Row;
use crate::vision::profile::{Area, Colour};
use crate::vision::recognise::Face;
use crate::vision::seek::colours::{SAME_SURFACE, remember};
use crate::vision::seek::scene::TableCard;
use crate::vision::stats::{median, percentile};
use crate::vision::{Rect, colour_gap};

/// Cards that lie side by side in one frame.
type Run<'a> = (&'a Frame, Vec<&'a TableCard>);

fn name(card: &TableCard) -> Option<Card> {
    match card.face {
        Face::Up(card) => Some(card),
        _ => None,
    }
}

/// The groups of `cards`, which come from the left, that lie side by side.
pub fn side_by_side<'a>(cards: impl Iterator<Item = &'a TableCard>) -> Vec<Vec<&'a TableCard>> {
    let mut runs: Vec<Vec<&TableCard>> = Vec::new();
    for card in cards {
        let follows = |run: &&mut Vec<&TableCard>| {
            let (last, next) = (run[run.len() - 1].area, card.area);
            3 * last.y.abs_diff(next.y) <= next.height
                && 4 * last.height.abs_diff(next.height) <= next.height
                && 2 * last.gaps(next)[0] <= next.height
        };
        match runs.iter_mut().find(follows) {
            Some(run) => run.push(card),
            None => runs.push(vec![card]),
        }
    }
    runs
}

pub fn extent(cards: &[&TableCard]) -> Rect {
    Rect::around(cards.iter().map(|card| card.area)).unwrap_or_default()
}

/// The row that holds the `cards`, which are all live.
pub fn row_of(cards: &[&TableCard]) -> Row {
    let side = |of: fn(&&TableCard) -> u32| median(cards.iter().map(of)).unwrap_or(0).max(8) as u16;
    let height = side(|it| it.area.height);
    let mut papers: Vec<Colour> = Vec::new();
    for card in cards {
        if (papers.iter()).all(|it| colour_gap(&it.0, &card.paper) > SAME_SURFACE / 4) {
            papers.push(Colour(card.paper));
        }
    }
    // A box may have taken in a name plate too.
    let is_usual = |it: &&TableCard| 3 * it.area.height <= 4 * u32::from(height);
    Row {
        at: Area(extent(
            &cards.iter().copied().filter(is_usual).collect_vec(),
        )),
        // Of two cards that overlap, one shows whole.
        card: [side(|it| it.area.width).max(height / 2), height],
        reach: height / 3,
        papers,
        ..Row::default()
    }
}

/// Adds to `row` what its free places look like in `frames`.
pub fn learn_empty<'a>(row: &mut Row, frames: impl Iterator<Item = &'a Frame>) {
    for frame in frames {
        let taken = row
            .face_up(&frame.scene)
            .map(|card| card.area)
            .collect_vec();
        let tones = row.tones(&frame.scene, &taken).flatten();
        // A card that the recogniser has missed is no look of the empty table.
        let is_card = |tone: &Colour| (row.papers.iter()).any(|it| colour_gap(&it.0, &tone.0) <= 8);
        let tones = tones.filter(|it| !it.iter().any(is_card)).collect_vec();
        remember(&mut row.empty, tones);
    }
}

/// The row whose runs of so many cards bear out most of the `known` ones, or else vary the most. Of two that
/// are as good, it is the nearer to its `owner`.
fn find(
    frames: &[Frame],
    counts: &[usize],
    is_tried: fn(&Frame) -> bool,
    known: fn(&Facts) -> &Option<Vec<Card>>,
    owner: Option<Rect>,
) -> Option<Row> {
    let mut places: Vec<Vec<Run>> = Vec::new();
    for frame in frames.iter().filter(|it| is_tried(it)) {
        let faces = (frame.scene.cards.iter()).filter(|it| it.face != Face::Down);
        for run in side_by_side(faces).into_iter() {
            let is_there = |place: &&mut Vec<Run>| {
                let (first, area) = (extent(&place[0].1), extent(&run));
                first.intersection(area).is_some()
                    && 3 * first.height.abs_diff(area.height) <= area.height
            };
            match places.iter_mut().find(is_there) {
                _ if !counts.contains(&run.len()) => {}
                Some(place) => place.push((frame, run)),
                None => places.push(vec![(frame, run)]),
            }
        }
    }
    let agrees = |(frame, run): &Run| {
        let known = known(&frame.facts).as_ref()?;
        Some(
            run.iter()
                .filter_map(|it| name(it))
                .any(|it| known.contains(&it)),
        )
    };
    let worth = |place: &Vec<Run>| {
        let names = |(_, run): &Run| run.iter().map(|it| name(it)).collect_vec();
        let borne_out = place.iter().filter(|run| agrees(run) == Some(true)).count();
        (
            borne_out,
            place.iter().map(names).unique().count(),
            place.len(),
        )
    };
    let most = (places.iter().map(worth).max()).filter(|&it| it >= (0, 2, 0))?;
    // A client may show the same cards a second time, but only on the hero's turn.
    let is_as_good = |place: &Vec<Run>| {
        let (borne_out, variety, _) = worth(place);
        5 * borne_out >= 4 * most.0 && 5 * variety >= 4 * most.1
    };
    let presence = |place: &Vec<Run>| {
        let row = row_of(&place[0].1);
        let shown = frames.iter().flat_map(|it| row.cards(&it.scene));
        shown.filter_map(name).count()
    };
    places.retain(is_as_good);
    let longest = places.iter().map(presence).max()?;
    // A client may leave an opponent's cards face up.
    places.retain(|it| 3 * presence(it) >= 2 * longest);
    let distance = |it: &Vec<Run>| owner.map(|owner| extent(&it[0].1).distance(owner));
    let best = (places.into_iter()).max_by_key(|it| (Reverse(distance(it)), presence(it)))?;
    let live = best.into_iter().filter(|run| agrees(run) != Some(false));
    // A card that is on its way, or is turning over, cannot be named.
    let is_laid = |run: &Vec<&TableCard>| run.iter().all(|it| name(it).is_some());
    let cards = live.map(|it| it.1).filter(is_laid).flatten().collect_vec();
    let (row, names) = (row_of(&cards), cards.iter().map(|it| it.face).collect_vec());
    // The same cards may be drawn smaller while others act.
    let shown = frames.iter().flat_map(|it| row.cards(&it.scene));
    let heights = (shown.filter(|it| names.contains(&it.face))).map(|it| it.area.height);
    let least = percentile(heights, 10).into_iter();
    let least = least.fold(
        percentile(cards.iter().map(|it| it.area.height), 2)?,
        u32::min,
    );
    let blot = percentile(cards.iter().map(|it| it.blot), 98)?;
    Some(Row {
        least_height: (least * 7 / 8) as u16,
        blot: Some(blot + 8 + blot / 2),
        ..row
    })
}

/// The hero's cards, by the hero's `stack` if that has been found.
pub fn hole(frames: &[Frame], stack: Option<Rect>) -> Option<Row> {
    find(frames, &[2], Frame::is_known, |facts| &facts.hole, stack)
}

pub fn board(frames: &[Frame]) -> Option<Row> {
    let mut row = find(frames, &[3, 4, 5], |_| true, |facts| &facts.board, None)?;
    let named = |it| row.face_up(it).filter(|card| name(card).is_some());
    let runs = frames.iter().flat_map(|it| side_by_side(named(&it.scene)));
    let counts = runs.map(|it| it.len());
    // A river may not have been seen.
    let lacking = 5_usize.saturating_sub(counts.max().unwrap_or(5));
    let pitch = row.at.0.width / (5 - lacking.min(2)) as u32;
    row.at = Area(row.at.0.grown((pitch * lacking as u32) as i32, 0));
    let is_read = |it: &&Frame| {
        let count = row.face_up(&it.scene).count();
        (it.facts.board.as_ref()).map_or(!matches!(count, 1 | 2), |known| known.len() == count)
    };
    let read = frames.iter().filter(is_read).collect_vec();
    learn_empty(&mut row, read.into_iter());
    Some(row)
}

/// Gives each frame the number of its hand, which changes with the hero's cards, and its street.
pub fn number_hands(frames: &mut [Frame], hole: &Row, board: Option<&Row>) {
    let (mut hand, mut held, mut street) = (0, Vec::new(), 0);
    for frame in frames {
        let clear = hole
            .cards(&frame.scene)
            .filter(|it| !hole.may_be_covered(it));
        let named = clear.filter_map(name).collect_vec();
        let cards = (frame.facts.hole.clone().filter(|it| it.len() == 2)).unwrap_or(named);
        let shown = board.map_or(0, |row| row.face_up(&frame.scene).count());
        held = held.iter().chain(&cards).copied().unique().collect_vec();
        if held.len() > 2 || hand == 0 && !held.is_empty() {
            (hand, held, street) = (hand + 1, cards, 0);
        }
        // A menu may hide the board.
        street = street.max(shown);
        (frame.hand, frame.street) = (hand, street);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    #[test]
    fn the_hole_cards_are_those_that_stay_between_turns() {
        // On a turn, a panel shows them a second time.
        let frame = |hole: [&str; 2], is_turn: bool| {
            let card = |at: usize| TableCard {
                area: Rect::new([100, 142, 400, 442][at], 50, 40, 60),
                face: Face::Up(hole[at % 2].parse().unwrap()),
                confidence: 1.0,
                paper: [255; 3],
                blot: 0,
            };
            let mut frame = Frame::default();
            frame.facts.turn = Some(is_turn);
            let count = if is_turn { 4 } else { 2 };
            Arc::make_mut(&mut frame.scene).cards = (0..count).map(card).collect();
            frame
        };
        let hands = [["Ah", "Kd"], ["7c", "2s"]].into_iter();
        let frames = hands.flat_map(|it| [frame(it, false), frame(it, true)]);
        let stack = Some(Rect::new(400, 120, 40, 10));
        assert_eq!(hole(&frames.collect_vec(), stack).unwrap().at.0.x, 100);

        // With both pairs always on show, they are those by the stack.
        let open = [["Ah", "Kd"], ["7c", "2s"]].map(|it| frame(it, true));
        for x in [100, 400] {
            let stack = Some(Rect::new(x, 120, 40, 10));
            assert_eq!(hole(&open, stack).unwrap().at.0.x, x);
        }
    }
}
