//! Finds the signs by which the client shows that an opponent has folded.
//!
//! A true sign stays until the hand ends, and a seat that shows it pays no more.

use std::cmp::Reverse;
use std::iter::zip;

use itertools::{Itertools, chain, iproduct};

use super::evidence::{Frame, has_begun, pairs_in_hand};
use super::hero_fold;
use super::places::Place;
use super::rows::{learn_empty, row_of};
use super::tracks::{first_best, score, thresholds};
use crate::vision::profile::seek::{Row, SeatPlaces, Seek};
use crate::vision::profile::{Area, Colour};
use crate::vision::recognise::Face;
use crate::vision::seek::colours::{SAME_STATE, SAME_SURFACE, is_among, remember};
use crate::vision::seek::seats::{BARE, fold_labels};
use crate::vision::stats::thinned;
use crate::vision::{Point, Rect, colour_gap};

/// The table under a seat is taken to look as it does within so many pixels.
const AROUND: i32 = 110;
/// A seat's label is at most so many pixels from it.
const LABEL_REACH: u32 = 100;

/// For each seat, the places near it where one has been labelled as out of the hand, apart from the
/// `buttons`. The likeliest comes first.
fn labels(frames: &[Frame], places: &[Place], buttons: Option<Rect>) -> Vec<Vec<Area>> {
    let mut seen: Vec<(Rect, usize)> = Vec::new();
    let found = frames.iter().flat_map(|it| fold_labels(&it.scene));
    for label in found.filter(|it| !buttons.is_some_and(|row| row.contains(it.center()))) {
        match seen.iter_mut().find(|it| it.0.distance(label) == 0) {
            Some((_, count)) => *count += 1,
            None => seen.push((label, 1)),
        }
    }
    seen.sort_by_key(|it| Reverse(it.1));
    let of_seat = |place: &Place| {
        let near = seen
            .iter()
            .map(|it| it.0)
            .filter(|it| place.area.distance(*it) <= LABEL_REACH);
        let is_own = |it: &Rect| {
            places
                .iter()
                .all(|other| place.area.distance(*it) <= other.area.distance(*it))
        };
        let (own, others): (Vec<_>, Vec<_>) = near.partition(is_own);
        let grown = |all: Vec<Rect>| all.into_iter().take(3).map(|it| it.grown(24, 12));
        // A seat that has never folded is taken to say so beside its stack.
        chain!(grown(own), [place.area.grown(20, 30)], grown(others))
            .map(Area)
            .collect()
    };
    places.iter().map(of_seat).collect()
}

/// The commonest colours of the opponents' backs, one of which is that of a live card.
fn back_colours(places: &[Place]) -> Vec<[u8; 3]> {
    let mut all = (places.iter().flat_map(|it| &it.backs))
        .map(|it| it.paper)
        .collect_vec();
    let mut commonest = Vec::new();
    while commonest.len() < 2 {
        let like = |a: &[u8; 3]| all.iter().filter(|b| colour_gap(a, *b) <= 6).count();
        let Some(&colour) = all.iter().max_by_key(|it| like(it)) else {
            break;
        };
        all.retain(|it| colour_gap(it, &colour) > 12);
        commonest.push(colour);
    }
    commonest
}

/// Whether each opponent of `seats` is in the hand in `frame`.
fn are_in(frame: &Frame, seats: &[SeatPlaces], decimals: u8) -> Vec<Option<bool>> {
    let each = seats[1..]
        .iter()
        .map(|it| it.is_in_hand(&frame.scene, decimals));
    each.collect()
}

/// In how many hands the rules bear out the folds that `seats` show, and in how many they refute them. One
/// slip in reading may spoil every turn of its hand.
fn trials(frames: &[Frame], seats: &[SeatPlaces], decimals: u8) -> [i64; 2] {
    let played = frames.iter().filter(|it| it.is_turn() && it.is_in_order());
    let turns = played
        .map(|it| (it, are_in(it, seats, decimals)))
        .collect_vec();
    let trial = |(at, (frame, read)): (usize, &(&Frame, Vec<Option<bool>>))| {
        let count = read
            .iter()
            .map(|it| it.map(i64::from))
            .sum::<Option<i64>>()?;
        let known = &frame.facts.contenders;
        let [_, out] = score(known.iter().flatten().copied());
        // Nobody is asked to act alone, and nobody comes back into a hand.
        let next = turns.get(at + 1).filter(|it| it.0.hand == frame.hand);
        let mut later = chain([known], next.map(|it| &it.1)).flat_map(|it| zip(read, it));
        let comes_back = later.any(|it| it == (&Some(false), &Some(true)));
        let is_allowed = !comes_back && (1..seats.len() as i64 - out).contains(&count);
        (!is_allowed || out > 0).then_some((frame.hand, is_allowed))
    };
    let hands = turns
        .iter()
        .enumerate()
        .filter_map(trial)
        .into_grouping_map();
    score(hands.min().into_values())
}

/// How well `seats` tell who is in the hand, by the labels and by the rules.
fn worth(frames: &[Frame], places: &[Place], seats: &[SeatPlaces], decimals: u8) -> i64 {
    let read = frames
        .iter()
        .map(|it| are_in(it, seats, decimals))
        .collect_vec();
    let mut worth = 0;
    for (frame, read) in frames.iter().zip(&read) {
        let both = zip(read, &frame.facts.contenders).filter_map(|(read, known)| read.zip(*known));
        worth -= 20 * score(both.map(|(read, known)| read == known))[1];
        let count: Option<u8> = read.iter().map(|it| it.map(u8::from)).sum();
        worth += match (count, frame.facts.opponents) {
            (Some(count), Some(known)) if count == known => 50,
            (Some(_), Some(_)) => -100,
            (Some(0), _) if frame.is_turn() => -100,
            (None, _) if frame.is_turn() => -10,
            _ => 0,
        };
    }
    for ((a, b), seat) in iproduct!(pairs_in_hand(frames), 1..places.len()) {
        let stack = places[seat]
            .stack
            .and_then(|it| it.value(a).zip(it.value(b)));
        worth += match (read[a][seat - 1], read[b][seat - 1]) {
            _ if !has_begun(frames, a) => 0,
            (Some(false), Some(true)) => -15,
            (Some(false), _) if stack.is_some_and(|(was, is)| is < was) => -15,
            (_, Some(false)) => 1 + i64::from(frames[b].is_turn()),
            _ => 0,
        };
    }
    worth
}

/// Gives the seats of `seek`, which are at `places`, the signs of a fold that do best.
pub fn learn(frames: &[Frame], places: &[Place], seek: &mut Seek, decimals: u8) {
    let faces = [&seek.hole, &seek.board].into_iter().flatten();
    let faces = faces.flat_map(|row| row.papers.clone()).collect_vec();
    let labels = labels(frames, places, seek.buttons.as_ref().map(|it| it.area()));
    let known = || frames.iter().positions(Frame::is_known);
    let stacks = places[1..].iter().filter_map(|it| it.stack);
    let contrasts = stacks.flat_map(|it| known().filter_map(|at| it.numbers[at]));
    let faded_stacks = thresholds(contrasts.map(|it| it.paint.contrast()));
    let mut backs = vec![rows(frames, places, |row| row), vec![None; places.len()]];
    for colour in back_colours(places) {
        let gaps = places.iter().flat_map(|it| &it.backs);
        for limit in thresholds(gaps.map(|it| colour_gap(&it.paper, &colour))) {
            backs.push(rows(frames, places, |row| Row {
                papers: [&[Colour(colour)], &faces[..]].concat(),
                fade: limit.or(Some(2 * SAME_SURFACE)),
                ..row
            }));
        }
    }
    let with = |(faded_stack, backs, has_label): (Option<u8>, &Vec<Option<Row>>, bool)| {
        let mut seats = seek.seats.clone();
        for (at, seat) in seats.iter_mut().enumerate().take(places.len()).skip(1) {
            (seat.faded_stack, seat.label) = (faded_stack, has_label.then_some(labels[at][0]));
            seat.backs = backs[at].clone();
        }
        (worth(frames, places, &seats, decimals), seats)
    };
    backs.sort_by_cached_key(|it| Reverse(with((None, it, false)).0));
    let alone = with((None, &backs[0], false));
    // Of signs that do equally well, more are safer, since one may be missed.
    let tried = iproduct!(faded_stacks.into_iter().rev(), &backs, [true, false]).map(with);
    if let Some((worth, mut seats)) = first_best(tried, |it| it.0) {
        for (seat, own) in zip(&mut seats, &alone.1) {
            let is_as_good = 10 * alone.0 >= 9 * worth && worth > 0;
            seat.backs_suffice = is_as_good && seat.backs.is_some() && seat.backs == own.backs;
        }
        seek.seats = seats;
    }
    // A label may be nearer to a neighbour, or be of something else.
    for (at, own) in labels
        .iter()
        .enumerate()
        .skip(1)
        .filter(|it| it.1.len() > 2)
    {
        let with = |label: Option<Area>| {
            let mut seats = seek.seats.clone();
            seats[at].label = label;
            seats
        };
        let is_free = |it: &Area| seek.seats.iter().all(|seat| seat.label != Some(*it));
        let free = own.iter().copied().filter(is_free);
        let tried = chain([seek.seats[at].label], free.map(Some)).map(with);
        if let Some(seats) = first_best(tried, |it| worth(frames, places, it, decimals)) {
            seek.seats = seats;
        }
    }
    // A faded stack may only have made up for a label that has since been found.
    let mut unfaded = seek.seats.clone();
    unfaded.iter_mut().for_each(|it| it.faded_stack = None);
    if worth(frames, places, &unfaded, decimals) > worth(frames, places, &seek.seats, decimals) {
        seek.seats = unfaded;
    }
    let [right, wrong] = trials(frames, &seek.seats, decimals);
    for (seat, place) in seek.seats.iter_mut().zip(places).skip(1) {
        if wrong > 1 && 5 * wrong > right {
            // Signs that miss folds, or outlast their hand, would give a wrong count, which is worse than none.
            (seat.backs, seat.label, seat.faded_stack) = (None, None, None);
        }
        seat.bare = surroundings(frames, place.area);
    }
    hero_fold::learn(frames, &labels[0], seek, decimals);
}

/// The colours that the table always has around the seat that fills `area`.
fn surroundings(frames: &[Frame], area: Rect) -> Vec<Colour> {
    let known = frames.iter().filter(|it| it.is_known()).collect_vec();
    let steady = |at: Point| {
        let square = Rect::new(at.x, at.y, 12, 12);
        let tones = thinned(&known, 6).map(|it| it.scene.thumbnail.tones(square));
        let tones = tones.collect::<Option<Vec<_>>>()?;
        let first = *tones.first()?;
        (tones.iter().all(|&it| is_among(it, &[first], BARE))).then_some(first)
    };
    let around = area
        .grown(AROUND, AROUND)
        .grid(12)
        .filter(|&at| !area.grown(24, 24).contains(at));
    let mut colours: Vec<Colour> = Vec::new();
    for colour in around.filter_map(steady).flatten() {
        if (colours.iter()).all(|it| colour_gap(&it.0, &colour.0) > BARE / 2) {
            colours.push(colour);
        }
    }
    colours
}

/// The row of each seat's backs, as `adjusted` makes it. A seat that has never been seen without live ones
/// takes the looks of the others.
fn rows(frames: &[Frame], places: &[Place], adjusted: impl Fn(Row) -> Row) -> Vec<Option<Row>> {
    let row = |place: &Place| {
        let mut row = (!place.backs.is_empty()).then(|| adjusted(row_of(&place.backs)))?;
        let has_backs = |it: &&Frame| {
            let backs = row.live(&it.scene).filter(|it| it.face == Face::Down);
            it.is_known() && backs.count() > 1
        };
        let held = frames.iter().filter(has_backs);
        let full = held.flat_map(|it| row.tones(&it.scene, &[]).flatten());
        let mut looks = Vec::new();
        remember(&mut looks, full);
        // Where the recogniser has missed the backs, every place has a look that it has with them.
        let is_bare = |it: &&Frame| {
            let mut cards = row.live(&it.scene).chain(row.face_up(&it.scene));
            let mut tones = row.tones(&it.scene, &[]).flatten();
            cards.next().is_none() && !tones.all(|it| is_among(it, &looks, SAME_STATE / 2))
        };
        // Backs that are there before and after have only been covered, as by a speech bubble.
        let is_covered = |at: usize| {
            let in_hand = |it: &&Frame| it.hand == frames[at].hand && it.is_in_order();
            let mut later = frames[at..].iter().take_while(in_hand);
            has_begun(frames, at) && later.any(|it| has_backs(&it))
        };
        let bare = (frames.iter().enumerate()).filter(|(at, it)| is_bare(it) && !is_covered(*at));
        let bare = bare.map(|it| it.1).collect_vec();
        learn_empty(&mut row, bare.into_iter());
        Some(Row { full: looks, ..row })
    };
    let mut rows = places.iter().map(row).collect_vec();
    let all = rows
        .iter()
        .flatten()
        .flat_map(|it| it.empty.clone())
        .collect_vec();
    for row in rows.iter_mut().flatten().filter(|it| it.empty.is_empty()) {
        row.empty.extend(all.iter().unique());
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::super::tracks::tracks;
    use super::*;

    #[test]
    fn a_sign_is_refuted_by_a_seat_that_comes_back_though_another_goes() {
        let turn = |[first, second]: [&str; 2]| Frame::of_amounts(0, &["70", first, "90", second]);
        for (later, wrong) in [(["Folded", ""], 0), (["", "Folded"], 1)] {
            let frames = [turn(["Folded", ""]), turn(later)];
            let tracks = tracks(&frames, 0);
            let seat = |at: usize| SeatPlaces {
                stack: Some(tracks[at].band(&frames, |_| false)),
                label: Some(Area(tracks[at].area.translated(0, 50).grown(40, 4))),
                ..SeatPlaces::default()
            };
            let seats = [SeatPlaces::default(), seat(0), seat(1)];
            assert_eq!(trials(&frames, &seats, 0)[1], wrong);
        }
    }
}
