//! Finds the stacks: the hero's pays for the user's calls, and the others only shrink within a hand.

use itertools::Itertools;

use super::evidence::{Click, Frame, pairs_in_hand};
use super::moves::{caption_at, paid};
use super::tracks::{Track, best, boxed, score};
use crate::game::{ActionKind, Chips};
use crate::vision::Rect;
use crate::vision::seek::amounts::{NO_STACKS, is_same_height};
use crate::vision::stats::median;

/// A stack that is there in so many hundredths of the frames may be of a player who went bust early.
const RARE: [i64; 2] = [4, 30];

/// The hero's stack is as a rule at least so many times its least payment.
const DEPTH: u64 = 5;

fn is_no_stack(track: &Track) -> bool {
    NO_STACKS.contains(&track.model.lead.as_str())
}

/// How often `track` falls within a hand, and how often it rises.
fn trend(pairs: &[(usize, usize)], track: &Track) -> [i64; 2] {
    let steps = pairs
        .iter()
        .filter_map(|&(a, b)| track.value(a).zip(track.value(b)));
    score(steps.filter(|(a, b)| a != b).map(|(a, b)| b < a))
}

/// In how many hundredths of the frames at rest `track` is there.
fn presence(frames: &[Frame], track: &Track) -> i64 {
    let known = frames.iter().positions(Frame::is_known);
    let [there, gone] = score(known.map(|at| track.value(at).is_some()));
    100 * there / (there + gone).max(1)
}

/// How well `track` does as the hero's stack by the labels and the clicks.
pub fn fit_as_hero(frames: &[Frame], clicks: &[Click], track: &Track) -> i64 {
    let labelled = (frames.iter().enumerate()).filter_map(|(at, it)| Some((at, it.facts.stack?)));
    let [right, _] = score(labelled.map(|(at, stack)| track.value(at) == Some(stack)));
    let of_click = |(place, &click): (usize, &Click)| {
        let (caption, paid) = (
            caption_at(frames, click)?,
            paid(frames, clicks, place, track)?,
        );
        let named = caption.number.and_then(|it| it.chips(track.decimals));
        Some(match (&caption.actions[..], paid > Chips::ZERO) {
            _ if paid > Chips::ZERO && named == Some(paid) => 3,
            ([ActionKind::Call], true) => 2,
            ([ActionKind::Call], false) if named != Some(Chips::ZERO) => -2,
            ([ActionKind::Check | ActionKind::Fold], true) => -3,
            ([ActionKind::Check | ActionKind::Fold], false) => 0,
            (_, has_paid) => i64::from(has_paid),
        })
    };
    let [_, rises] = trend(&pairs_in_hand(frames), track);
    5 * right + (clicks.iter().enumerate().filter_map(of_click)).sum::<i64>() - 2 * rises
}

/// The hero's stack. Of two that are alike, it is the one that is always there, and nearer to the `cards`.
pub fn hero<'a>(
    frames: &[Frame],
    clicks: &[Click],
    tracks: &'a [Track<'a>],
    cards: Rect,
    hint: Option<Rect>,
) -> Option<&'a Track<'a>> {
    if let Some(hint) = hint {
        return boxed(tracks, hint);
    }
    // The price of a call and the least raise also fall by just what is paid, but are not much more than that.
    let is_deep = |track: &Track| {
        let each = (0..clicks.len()).filter_map(|place| paid(frames, clicks, place, track));
        let least = each.filter(|&it| it > Chips::ZERO).min();
        median(track.values()) >= least.map(|it| Chips(DEPTH * it.0))
    };
    let others = tracks.iter().filter(|it| !is_no_stack(it) && is_deep(it));
    let usual = others.filter(|it| presence(frames, it) >= 50);
    let fitting = usual.map(|it| (it, fit_as_hero(frames, clicks, it)));
    let worth = |&(track, fit): &(&Track, i64)| {
        let seen = (100 * track.count() / frames.len()) as i64;
        100 * fit + 10 * seen - i64::from(track.area.distance(cards))
    };
    best(fitting.filter(|it| it.1 >= 4), worth).map(|it| it.0)
}

/// Whether `a` shows what `b` does, as a list of the players or an all-in button may.
fn repeats(frames: &[Frame], a: &Track, b: &Track) -> bool {
    let turns = frames.iter().positions(Frame::is_turn);
    let both = turns.filter_map(|at| a.value(at).zip(b.value(at)));
    let (same, other): (Vec<_>, Vec<_>) = both.partition(|(a, b)| a == b);
    a.shares_numbers_with(b) || 4 * other.len() < same.len() && same.iter().unique().count() > 2
}

/// The stacks of up to `count` opponents.
pub fn others<'a>(
    frames: &[Frame],
    tracks: &'a [Track<'a>],
    hero: &Track,
    count: usize,
) -> Vec<&'a Track<'a>> {
    let (pairs, most) = (
        pairs_in_hand(frames),
        hero.values().max().unwrap_or_default(),
    );
    let worth = |track: &Track| {
        let ([falls, rises], presence) = (trend(&pairs, track), presence(frames, track));
        let pots = (frames.iter().enumerate()).filter_map(|(at, it)| Some((at, it.facts.pot?)));
        let [as_pot, not] = score(pots.map(|(at, pot)| track.value(at) == Some(pot)));
        let large = track.values().filter(|it| 10 * it.0 >= most.0).count();
        if is_no_stack(track)
            || presence < RARE[0]
            || 3 * rises > falls + 3
            || as_pot > not
            || 3 * large < track.count()
        {
            return 0;
        }
        let is_alike = is_same_height(track.model.area.height, hero.model.area.height);
        let variety = track.values().unique().count().min(6) as i64;
        let seen = (100 * track.count() / frames.len()) as i64;
        presence + seen + 20 * variety + 15 * falls.min(4) - 30 * rises
            + 40 * i64::from(is_alike)
            + 40 * i64::from(track.model.has_sign == hero.model.has_sign)
    };
    let ranked = (tracks.iter().map(|it| (worth(it), it))).filter(|it| it.0 > 0);
    let ranked = ranked.sorted_by_key(|it| -it.0).collect_vec();
    // The opponents' stacks are written alike, so each of the best is tried as their model.
    let is_usual = |it: &Track| presence(frames, it) >= RARE[1];
    let like = |model: &Track| {
        let mut chosen: Vec<(i64, &Track)> = Vec::new();
        let alike =
            (ranked.iter()).map(|&(worth, it)| (worth + 100 * i64::from(it.looks_like(model)), it));
        for (worth, track) in alike.sorted_by_key(|it| -it.0) {
            if is_same_height(track.model.area.height, model.model.area.height)
                && track.model.has_sign == model.model.has_sign
                && (is_usual(track) || is_usual(model) && track.looks_like(model))
                && !repeats(frames, track, hero)
                && !chosen.iter().any(|it| repeats(frames, track, it.1))
                && chosen.len() < count
            {
                chosen.push((worth, track));
            }
        }
        chosen
    };
    let sets = ranked.iter().take(2 * count + 2).map(|it| like(it.1));
    let chosen = best(sets, |set| set.iter().map(|it| it.0).sum());
    chosen.into_iter().flatten().map(|it| it.1).collect()
}

#[cfg(test)]
mod tests {
    use super::super::tracks::tracks;
    use super::*;

    #[test]
    fn the_number_on_a_call_button_is_not_the_heros_stack() {
        for (text, is_stack) in [("Chips 10", true), ("Call 10", false)] {
            let mut frames = [Frame::of_amounts(0, &[text])];
            frames[0].facts.stack = Some(Chips(10));
            let tracks = tracks(&frames, 0);
            let found = hero(&frames, &[], &tracks, Rect::default(), None);
            assert_eq!(found.is_some(), is_stack);
        }
    }

    #[test]
    fn a_stack_that_soon_went_is_a_seat_if_it_is_written_like_the_others() {
        for (sign, seats) in [("", 2), ("$", 1)] {
            let frame = |at: usize| {
                let rare = (at < 4).then(|| format!("{sign}{}", 900 - 300 * at));
                Frame::of_amounts(0, &["1000", "700", &rare.unwrap_or_default()])
            };
            let frames = (0..20).map(frame).collect_vec();
            let tracks = tracks(&frames, 0);
            assert_eq!(others(&frames, &tracks, &tracks[0], 2).len(), seats);
        }
    }
}
