//! Finds the signs by which the client shows that a seat has folded.
//!
//! A true sign stays until the hand ends, and a seat that shows it pays no more.

use std::cmp::Reverse;
use std::iter::zip;

use itertools::{Itertools, chain, iproduct};

use super::evidence::{Frame, pairs_in_hand};
use super::indicators;
use super::places::Place;
use super::rows::{learn_empty, row_of};
use super::tracks::{best, first_best, is_sound, score};
use crate::vision::profile::seek::{Indicator, Row, SeatPlaces, Seek};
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

/// The middles of the widest gaps between `values`.
fn thresholds(values: impl Iterator<Item = u8>) -> Vec<Option<u8>> {
    let gaps = values.sorted().dedup().tuple_windows::<(u8, u8)>();
    let wide = gaps.filter(|(low, high)| high - low >= 12);
    let widest = wide
        .sorted_by_key(|(low, high)| Reverse(high - low))
        .take(3);
    let middles = widest.map(|(low, high)| Some(low.midpoint(high)));
    [None].into_iter().chain(middles).collect()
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

/// On how many turns `seats` give a count of opponents that the chips allow, and on how many not.
fn counts(frames: &[Frame], seats: &[SeatPlaces], decimals: u8) -> [i64; 2] {
    let trial = |frame: &Frame| {
        let known = &frame.facts.contenders;
        let [surely_in, out] = score(known.iter().flatten().copied());
        let each = (seats[1..].iter()).map(|it| it.is_in_hand(&frame.scene, decimals));
        let count: i64 = each.map(|it| it.map(i64::from)).sum::<Option<i64>>()?;
        // Nobody is asked to act alone.
        let least = surely_in.max(frame.is_turn().into());
        let is_allowed = (least..seats.len() as i64 - out).contains(&count);
        (!is_allowed || out > 0).then_some(is_allowed)
    };
    score(frames.iter().filter_map(trial))
}

/// Whether the hand of a frame has come to the hero. Until then, the signs of the last one may still show.
fn has_begun(frames: &[Frame], frame: usize) -> bool {
    let mut earlier = frames[..=frame].iter().rev();
    earlier.any(|it| it.hand == frames[frame].hand && it.is_turn())
}

/// How well `seats` tell who is in the hand, by the labels and by the rules.
fn worth(frames: &[Frame], places: &[Place], seats: &[SeatPlaces], decimals: u8) -> i64 {
    let is_in = |frame: &Frame| {
        let each = seats[1..]
            .iter()
            .map(|it| it.is_in_hand(&frame.scene, decimals));
        each.collect_vec()
    };
    let read = frames.iter().map(is_in).collect_vec();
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
    let [right, wrong] = counts(frames, &seek.seats, decimals);
    for (seat, place) in seek.seats.iter_mut().zip(places).skip(1) {
        if wrong > 1 && 12 * wrong > right {
            // Signs that miss folds would give a wrong count, which is worse than none.
            (seat.backs, seat.label, seat.faded_stack) = (None, None, None);
        }
        seat.bare = surroundings(frames, place.area);
    }
    learn_hero(frames, &labels[0], seek, decimals);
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
        let bare = frames.iter().filter(is_bare).collect_vec();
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

/// Finds what shows that the hero has folded: cards that go or fade, one of the `labels`, a faded stack, or
/// buttons that go.
fn learn_hero(frames: &[Frame], labels: &[Area], seek: &mut Seek, decimals: u8) {
    let Some(hole) = seek.hole.clone() else {
        return;
    };
    let holds = |it: &Frame| {
        (it.facts.hole.as_ref().map(|it| !it.is_empty())).or(it.is_turn().then_some(true))
    };
    let known = frames
        .iter()
        .filter_map(|it| Some((it, holds(it)?)))
        .collect_vec();
    let stack = seek.seats[0].stack.as_ref();
    let numbers = known
        .iter()
        .filter_map(|it| stack?.number(&it.0.scene).ok()?);
    let faded_stacks = thresholds(numbers.map(|it| it.paint.contrast()));
    let with = |(fade, faded_stack, label): (Option<u8>, Option<u8>, Option<Area>)| {
        let (mut row, mut seat) = (hole.clone(), seek.seats[0].clone());
        (row.fade, seat.faded_stack, seat.label) = (fade, faded_stack, label);
        let reads = |frame: &Frame| {
            let has_cards = row.face_up(&frame.scene).next().is_some();
            has_cards && seat.is_marked_out(&frame.scene, decimals) != Some(true)
        };
        let [held, folded] = [true, false].map(|state| {
            score((known.iter().filter(|it| it.1 == state)).map(|it| reads(it.0) == state))
        });
        (row, seat, held, folded)
    };
    let labels = chain([None], labels.iter().copied().map(Some));
    let tried = iproduct!([Some(SAME_SURFACE), None], faded_stacks, labels).map(with);
    if let Some((mut row, seat, _, folded)) = best(tried, |it| it.2[0] + it.3[0]) {
        let bare = frames
            .iter()
            .filter(|it| holds(it) != Some(true) && row.face_up(&it.scene).next().is_none());
        let bare = bare.collect_vec();
        learn_empty(&mut row, bare.into_iter());
        (seek.hole, seek.seats[0]) = (Some(row), seat);
        seek.folded_stay = 2 * folded[1] > folded[0];
    }
    if let Some(buttons) = seek.buttons.as_mut().filter(|_| seek.folded_stay) {
        let fit = |state: bool| {
            let frames = known.iter().filter(|it| it.1 == state);
            score(frames.filter_map(|it| Some(buttons.are_shown(&it.0.scene)? == state)))
        };
        // They must also have been seen while the hero waited.
        let is_waiting =
            |it: &Frame| it.facts.turn == Some(false) && buttons.are_shown(&it.scene) == Some(true);
        let ([_, lacking], [gone, kept]) = (fit(true), fit(false));
        buttons.mark_hand = lacking == 0 && 4 * kept < gone && frames.iter().any(is_waiting);
    }
    if seek.folded_stay && !seek.buttons.iter().any(|it| it.mark_hand) {
        seek.holding = holding(frames, hole.at.0);
    }
}

/// A square by the hero's `cards` that has one look after each fold, and never while the hero is in the hand.
fn holding(frames: &[Frame], cards: Rect) -> Option<Indicator> {
    let is_folded = |it: &&Frame| it.facts.hole.as_ref().is_some_and(Vec::is_empty);
    let folded = frames.iter().filter(is_folded).collect_vec();
    let has_begun = |at: &usize| has_begun(frames, *at);
    let held = pairs_in_hand(frames).into_iter().map(|it| it.1);
    let held = held.filter(has_begun).map(|at| &frames[at]).collect_vec();
    let fit = |it: &Indicator, frames: &[&Frame], says: bool| {
        let read = |frame: &&Frame| it.looks.read(&frame.scene.thumbnail, &it.at);
        score(frames.iter().map(|frame| read(frame) == Some(says)))
    };
    // Much else near a seat differs between the two as a rule, such as its bet.
    let is_sure = |it: &Indicator| {
        it.looks.square(&it.at).distance(cards) <= LABEL_REACH
            && fit(it, &held, false)[1] == 0
            && is_sound(fit(it, &folded, true))
    };
    let ranked = indicators::ranked(&folded, &held, cards).into_iter();
    let mut found = ranked.map(|it| it.1).find(is_sure)?;
    found.looks.negative = true;
    (!folded.iter().map(|it| it.hand).all_equal()).then_some(found)
}
