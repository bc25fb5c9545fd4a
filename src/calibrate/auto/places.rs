//! Finds the seats, by their stacks and by the backs of their cards.

use std::cmp::Reverse;
use std::iter::zip;

use itertools::{Itertools, iproduct};

use super::evidence::Frame;
use super::rows::{extent, row_of, side_by_side};
use super::tracks::Track;
use crate::vision::Rect;
use crate::vision::recognise::Face;
use crate::vision::seek::scene::TableCard;

/// Where a seat is.
#[derive(Debug, Clone)]
pub struct Place<'a> {
    pub area: Rect,
    pub stack: Option<&'a Track<'a>>,
    /// An opponent's cards, as they have been seen face down.
    pub backs: Vec<&'a TableCard>,
}

/// The places where pairs of cards lie face down, the commonest first.
pub fn backs<'a>(frames: &'a [Frame], taken: &[Rect]) -> Vec<Vec<&'a TableCard>> {
    let mut places: Vec<Vec<&TableCard>> = Vec::new();
    for frame in (frames.iter().filter(|it| it.is_known())).sorted_by_key(|it| it.street) {
        let is_back = |it: &&TableCard| {
            it.face == Face::Down && !taken.iter().any(|row| row.contains(it.area.center()))
        };
        for run in side_by_side(frame.scene.cards.iter().filter(is_back)) {
            let is_there = |it: &&mut Vec<&TableCard>| {
                (extent(&it[..it.len().min(2)]).intersection(extent(&run))).is_some()
            };
            match places.iter_mut().find(is_there) {
                _ if run.len() > 2 => {}
                Some(place) => place.extend(run),
                // Cards that first show after the flop are the deck, or were burnt.
                None if frame.street > 0 => {}
                None => places.push(run),
            }
        }
    }
    places.sort_by_key(|it| Reverse(it.len()));
    let usual = places.first().map_or(0, |it| it[0].area.height);
    places.retain(|it| 3 * it[0].area.height.abs_diff(usual) <= usual);
    places
}

/// Where the word before `stack` is written too, with no amount, on most turns.
fn name_plates(frames: &[Frame], stack: &Track) -> Vec<Rect> {
    let turns = frames.iter().filter(|it| it.is_turn());
    let names = (turns.clone().flat_map(|it| &it.scene.phrases)).filter(|it| {
        it.numbers.is_empty() && matches!(&it.words[..], [word] if *word == stack.model.lead)
    });
    let areas = names.map(|it| it.area).collect_vec();
    let is_usual = |area: &Rect| {
        2 * areas.iter().filter(|it| it.distance(*area) == 0).count() > turns.clone().count()
    };
    let mut plates: Vec<Rect> = Vec::new();
    for area in areas.iter().copied().filter(is_usual) {
        if plates.iter().all(|it| it.distance(area) > 0) {
            plates.push(area);
        }
    }
    plates
}

/// How far a seat's stack or name may be from its cards of this `height`.
fn reach(height: u32) -> u32 {
    2 * height + 60
}

/// Moves the stacks that stand in a list to where their players' names are, beside the `cards` of a seat.
fn seat_listed_stacks(frames: &[Frame], places: &mut [Place], cards: &[Rect], height: u32) {
    let is_at_seat =
        |name: &Rect| (cards.iter()).any(|it| it.distance(*name) <= reach(it.height.min(height)));
    for place in places {
        let names = (place.stack.into_iter()).flat_map(|it| name_plates(frames, it));
        if let Ok(name) = names.filter(is_at_seat).exactly_one() {
            place.area = name;
        }
    }
}

/// Gives each opponent the nearest of `backs`, which is then left empty.
fn deal_backs<'a>(places: &mut [Place<'a>], backs: &mut [Vec<&'a TableCard>]) {
    let pairs = iproduct!(1..places.len(), 0..backs.len());
    let apart = |&(seat, at): &(usize, usize)| places[seat].area.distance(extent(&backs[at]));
    let pairs = pairs.filter(|pair| apart(pair) <= reach(backs[pair.1][0].area.height));
    for (seat, at) in pairs.sorted_by_key(apart).collect_vec() {
        if places[seat].backs.is_empty() {
            places[seat].backs = std::mem::take(&mut backs[at]);
        }
    }
}

/// Where most stacks have cards beside them, a number with none gives way to like `backs` with no stack.
fn drop_strays(places: &mut Vec<Place>, backs: &[Vec<&TableCard>], seats: usize) {
    let seated = places.iter().filter(|it| !it.backs.is_empty());
    let sizes = seated.map(|it| row_of(&it.backs).card).collect_vec();
    let is_like = |cards: &&Vec<&TableCard>| {
        let own = row_of(cards).card;
        let fits = |size: &[u16; 2]| zip(own, size).all(|(a, &b)| 5 * a.abs_diff(b) <= b);
        let is_apart = |it: &Place| it.area.distance(extent(cards)) > own[1].into();
        !cards.is_empty() && sizes.iter().any(fits) && places.iter().all(is_apart)
    };
    let surplus = (places.len() + backs.iter().filter(is_like).count()).saturating_sub(seats);
    if 2 * sizes.len() > places.len() {
        let strays = places.extract_if(1.., |it| it.backs.is_empty());
        strays.take(surplus).for_each(drop);
    }
}

/// The places of up to `seats` seats, clockwise from the hero's.
pub fn places<'a>(
    frames: &'a [Frame],
    stacks: &[&'a Track<'a>],
    [hole, board]: [Rect; 2],
    seats: usize,
) -> Vec<Place<'a>> {
    let place = |&stack: &&'a Track<'a>| Place {
        area: stack.area,
        stack: Some(stack),
        backs: Vec::new(),
    };
    let mut places = stacks.iter().map(place).collect_vec();
    let mut backs = backs(frames, &[hole, board]);
    backs.truncate(seats);
    let cards = (backs.iter().map(|it| extent(it)).chain([hole])).collect_vec();
    seat_listed_stacks(frames, &mut places, &cards, hole.height);
    deal_backs(&mut places, &mut backs);
    drop_strays(&mut places, &backs, seats);
    let unclaimed = backs.into_iter().filter(|it| !it.is_empty());
    places.extend(unclaimed.map(|backs| Place {
        area: extent(&backs),
        stack: None,
        backs,
    }));
    places.truncate(seats);
    places[0].area = places[0].area.union(hole);
    for place in places.iter_mut().filter(|it| !it.backs.is_empty()) {
        place.area = place.area.union(extent(&place.backs));
    }
    let all = Rect::around(places.iter().map(|it| it.area)).unwrap_or(hole);
    let angle = |it: &Place| {
        let (at, middle) = (it.area.center(), all.center());
        f64::from(at.y - middle.y).atan2(f64::from(at.x - middle.x))
    };
    let first = angle(&places[0]);
    let turned = |it: &Place| (angle(it) - first).rem_euclid(std::f64::consts::TAU);
    places[1..].sort_by(|a, b| turned(a).total_cmp(&turned(b)));
    places
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::super::tracks::tracks;
    use super::*;
    use crate::vision::seek::scene::Scene;

    /// A turn with so many cards on the board, and a back at each of these `columns`.
    fn turn(street: usize, columns: &[i32]) -> Frame {
        let back = |&x: &i32| TableCard {
            area: Rect::new(x, 50, 40, 60),
            face: Face::Down,
            confidence: 1.0,
            paper: [0; 3],
            blot: 0,
        };
        let mut frame = Frame::default();
        (frame.street, frame.facts.turn) = (street, Some(true));
        Arc::make_mut(&mut frame.scene).cards = columns.iter().map(back).collect();
        frame
    }

    #[test]
    fn a_deck_that_first_shows_after_the_flop_is_no_seat() {
        for (street, seats) in [(3, 1), (0, 2)] {
            let frames = [turn(0, &[100, 142]), turn(street, &[100, 142, 400])];
            assert_eq!(backs(&frames, &[]).len(), seats);
        }
    }

    /// Where the stack and the cards of each opponent start, at a table with these `lines` and `backs`.
    fn opponents(lines: &[(&str, [i32; 2])], backs: &[i32]) -> Vec<[Option<i32>; 2]> {
        let mut frames = [turn(0, backs)];
        Arc::make_mut(&mut frames[0].scene).phrases = Scene::of_lines(lines).phrases;
        let tracks = tracks(&frames, 0);
        let rows = [Rect::new(300, 600, 80, 60), Rect::default()];
        let found = places(&frames, &tracks.iter().collect_vec(), rows, 1 + backs.len());
        let starts = |it: &Place| {
            let stack = it.stack.map(|it| it.area.x / 100);
            [stack, it.backs.first().map(|it| it.area.x / 100)]
        };
        found[1..].iter().map(starts).sorted().collect()
    }

    #[test]
    fn stacks_in_a_list_belong_to_the_cards_by_their_names() {
        let listed = [
            ("You 10", [0, 900]),
            ("West 20", [100, 900]),
            ("East 30", [200, 900]),
        ];
        let names = [("East", [400, 120]), ("West", [800, 120])];
        let found = opponents(&[&listed[..], &names].concat(), &[400, 800]);
        assert_eq!(found, [[Some(1), Some(8)], [Some(2), Some(4)]]);
    }

    #[test]
    fn a_number_with_no_cards_gives_way_to_cards_with_no_stack() {
        let seated = [[300, 670], [100, 120], [400, 120], [700, 120]].map(|at| ("50", at));
        let lines = [&seated[..], &[("60", [0, 900])]].concat();
        let found = opponents(&lines, &[100, 400, 700, 1000]);
        assert_eq!(found[0], [None, Some(10)]);
    }
}
