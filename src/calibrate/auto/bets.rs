//! Finds each seat's bet: a number beside it that gains what its stack loses, and starts afresh on each street.

use std::iter::zip;

use itertools::Itertools;

use super::evidence::{Frame, first_turns, pairs_in_hand};
use super::places::Place;
use super::tracks::{Track, is_sound, score};
use crate::game::Chips;

/// So many numbers near a seat are tried as its bet.
const TRIED: usize = 6;

/// A bet for each seat, where one has been found.
pub type Bets<'a> = Vec<Option<&'a Track<'a>>>;

/// How often `bet` follows `stack` as a bet would, and how often not.
fn follows(frames: &[Frame], pairs: &[(usize, usize)], stack: &Track, bet: &Track) -> [i64; 2] {
    let trial = |&(a, b): &(usize, usize)| {
        let lost = stack.value(a)?.net_of(stack.value(b)?);
        let (before, after) = (bet.chips(a)?, bet.chips(b)?);
        match frames[a].street == frames[b].street {
            // A fold or the end of a street takes a bet away.
            _ if after == Chips::ZERO || lost == 0 && after == before => None,
            true => Some(after.net_of(before) == lost),
            false if after.net_of(Chips::ZERO) < lost => None,
            false => Some(after.net_of(Chips::ZERO) == lost),
        }
    };
    score(pairs.iter().filter_map(trial))
}

/// Whether `stack` has paid nothing since a turn on an earlier street of the hand of the frame at `at`.
fn has_rested(frames: &[Frame], at: usize, stack: &Track) -> bool {
    let in_hand = (0..at)
        .rev()
        .take_while(|&it| frames[it].hand == frames[at].hand);
    let mut turns =
        in_hand.filter(|&it| frames[it].is_turn() && frames[it].street < frames[at].street);
    (turns.next().and_then(|it| stack.value(it))).is_some_and(|it| stack.value(at) == Some(it))
}

/// How often `bets` give the price that a call is known to have had, and how often not.
fn prices(frames: &[Frame], bets: &Bets, places: &[Place]) -> [i64; 2] {
    let hero = places[0].stack;
    let trial = |(at, frame): (usize, &Frame)| {
        let price = frame.facts.to_call?;
        // Some clients leave the last bet of a player who has folded on show.
        let is_live = |place: &Place| !place.stack.is_some_and(|it| has_rested(frames, at, it));
        let live = zip(bets, places).map(|(bet, place)| bet.filter(|_| is_live(place)));
        let each = live.map(|it| it.map_or(Some(Chips::ZERO), |it| it.chips(at)));
        let each: Vec<Chips> = each.collect::<Option<_>>()?;
        let owed = *each.iter().max()? - each[0];
        let owed = (hero.and_then(|it| it.value(at))).map_or(owed, |stack| owed.min(stack));
        (each.into_iter().sum::<Chips>() + price > Chips::ZERO).then_some(owed == price)
    };
    score(frames.iter().enumerate().filter_map(trial))
}

/// Whether `bet` is written like no other of the `bets`.
fn is_odd(bet: &Track, bets: &Bets) -> bool {
    let alike = bets.iter().flatten().filter(|it| bet.looks_like(it));
    alike.count() < 2
}

/// The bets of the seats at `places` among the `free` tracks. `gain` is what else speaks for a set of them.
pub fn find<'a>(
    frames: &[Frame],
    places: &[Place<'a>],
    free: &[&'a Track<'a>],
    gain: impl Fn(&Bets<'a>) -> i64,
) -> Bets<'a> {
    let pairs = pairs_in_hand(frames);
    let is_fleeting = |it: &&&Track| {
        let mut known = frames.iter().positions(Frame::is_known);
        known.any(|at| it.chips(at) == Some(Chips::ZERO)) && it.values().any(|it| it > Chips::ZERO)
    };
    // A label of the last action shows no blind, and nor does a bet that the buttons hide.
    let shows_blinds = |it: &&&Track| first_turns(frames).any(|at| it.numbers[at].is_some());
    let fleeting = free.iter().filter(is_fleeting).filter(shows_blinds);
    let fleeting = fleeting.collect_vec();
    let candidates = |place: &Place<'a>| {
        let distance = |it: &Track, place: &Place| it.area.distance(place.area) + 20;
        let is_own = |it: &Track| {
            (places.iter()).all(|other| distance(it, place) <= 3 * distance(it, other))
        };
        let fit = |it: &Track| {
            place
                .stack
                .map_or([0; 2], |stack| follows(frames, &pairs, stack, it))
        };
        let near = fleeting
            .iter()
            .filter(|it| is_own(it))
            .map(|&&it| (it, fit(it)));
        let cost = |(it, [right, wrong]): &(&Track, [i64; 2])| {
            i64::from(distance(it, place)) + 40 * (2 * wrong - right)
                - 3 * it.count().min(30) as i64
        };
        near.sorted_by_key(cost).take(TRIED).collect_vec()
    };
    let candidates = places.iter().map(candidates).collect_vec();
    let bets = |chosen: &[usize]| -> Bets<'a> {
        let each = candidates.iter().zip(chosen);
        each.map(|(all, &at)| Some(all.get(at)?.0)).collect()
    };
    let worth = |chosen: &[usize]| {
        let (bets, fits) = (bets(chosen), candidates.iter().zip(chosen));
        let followed = fits
            .filter_map(|(all, &at)| all.get(at))
            .map(|(_, it)| it[0] - 2 * it[1]);
        let [right, wrong] = prices(frames, &bets, places);
        let pairs = bets.iter().flatten().tuple_combinations();
        let shared = pairs.filter(|(a, b)| a.shares_numbers_with(b)).count() as i64;
        // The hero's may have a look of its own.
        let others = bets[1..].iter().flatten();
        let odd = others.filter(|it| is_odd(it, &bets)).count() as i64;
        followed.sum::<i64>() + 2 * (right - wrong) + gain(&bets) - 100 * shared - 3 * odd
    };
    // Each seat in turn takes the best of its candidates, until none changes.
    let mut chosen = vec![0; places.len()];
    loop {
        let before = chosen.clone();
        for (seat, candidate) in itertools::iproduct!(0..places.len(), 0..=TRIED) {
            let mut other = chosen.clone();
            other[seat] = candidate;
            if worth(&other) > worth(&chosen) {
                chosen = other;
            }
        }
        if chosen == before {
            break;
        }
    }
    let mut found = bets(&chosen);
    // A seat that has not bet may have taken some other number, which its stack never bore out.
    for (seat, (all, &at)) in zip(&candidates, &chosen).enumerate().skip(1) {
        let is_stray = |&(bet, fit): &(&Track, [i64; 2])| !is_sound(fit) && is_odd(bet, &found);
        if places.len() > 2 && all.get(at).is_some_and(is_stray) {
            found[seat] = None;
        }
    }
    if !is_sound(prices(frames, &found, places)) && gain(&found) <= 0 {
        // Bets that give wrong prices are of no use, but the hero's own says what a total adds.
        let is_own = candidates[0]
            .get(chosen[0])
            .is_some_and(|it| is_sound(it.1));
        (found.iter_mut().skip(usize::from(is_own))).for_each(|bet| *bet = None);
    }
    found
}

#[cfg(test)]
mod tests {
    use super::super::tracks::tracks;
    use super::*;

    #[test]
    fn a_bet_that_is_left_over_from_an_earlier_street_sets_no_price() {
        for (stack, score) in [("95", [0, 0]), ("90", [0, 1])] {
            let mut frames =
                [(0, "95"), (3, stack)].map(|it| Frame::of_amounts(it.0, &["80", it.1, "5"]));
            frames[1].facts.to_call = Some(Chips::ZERO);
            let tracks = tracks(&frames, 0);
            let places = [&tracks[0], &tracks[1]].map(|stack| Place {
                area: stack.area,
                stack: Some(stack),
                backs: Vec::new(),
            });
            assert_eq!(
                prices(&frames, &vec![None, Some(&tracks[2])], &places),
                score
            );
        }
    }
}
