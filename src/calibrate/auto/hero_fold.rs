//! Finds the signs by which the client shows that the hero has folded.

use itertools::{Itertools, chain, iproduct};

use super::evidence::{Frame, has_begun, pairs_in_hand};
use super::indicators;
use super::rows::learn_empty;
use super::tracks::{best, is_sound, score, thresholds};
use crate::vision::Rect;
use crate::vision::profile::Area;
use crate::vision::profile::seek::{Indicator, Seek};
use crate::vision::seek::colours::SAME_SURFACE;
use crate::vision::seek::seats::fold_labels;

/// A square that shows the fold is at most so many pixels from the cards.
const REACH: u32 = 100;

/// Gives `seek` the sign that does best: cards that go or fade, one of the `labels`, a faded stack, buttons
/// that go, or else any square that changes.
pub fn learn(frames: &[Frame], labels: &[Area], seek: &mut Seek, decimals: u8) {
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
    // Cards may fade only a while after the word has come, so a word that does as well is used too.
    let says_so = |frame: &Frame, area: Area| {
        fold_labels(&frame.scene).any(|it| area.0.contains(it.center()))
    };
    let is_sure = |&area: &Area| {
        let mut hands = known
            .iter()
            .filter(|it| !it.1 && says_so(it.0, area))
            .map(|it| it.0.hand);
        let mut held = pairs_in_hand(frames).into_iter().map(|it| &frames[it.0]);
        !hands.all_equal() && !held.any(|it| says_so(it, area))
    };
    let (sure, others): (Vec<_>, Vec<_>) = labels.iter().copied().partition(is_sure);
    let labels = chain!(
        sure.into_iter().map(Some),
        [None],
        others.into_iter().map(Some)
    );
    let tried = iproduct!([Some(SAME_SURFACE), None], faded_stacks, labels).map(with);
    // A sign that shows on the hero's turns is something else, such as the button that folds.
    let tried = tried.filter(|(.., [right, wrong], _)| 6 * wrong <= *right);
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
        it.looks.square(&it.at).distance(cards) <= REACH
            && fit(it, &held, false)[1] == 0
            && is_sound(fit(it, &folded, true))
    };
    let ranked = indicators::ranked(&folded, &held, cards).into_iter();
    let mut found = ranked.map(|it| it.1).find(is_sure)?;
    found.looks.negative = true;
    (!folded.iter().map(|it| it.hand).all_equal()).then_some(found)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::super::rows::row_of;
    use super::*;
    use crate::vision::profile::seek::SeatPlaces;
    use crate::vision::recognise::Face;
    use crate::vision::seek::scene::TableCard;

    #[test]
    fn a_word_that_shows_on_the_heros_turns_is_no_sign_of_a_fold() {
        let card = TableCard {
            area: Rect::new(100, 100, 40, 60),
            face: Face::Up("Ah".parse().unwrap()),
            confidence: 1.0,
            paper: [255; 3],
            blot: 0,
        };
        for (on_turn, is_sign) in [("", true), ("Fold", false)] {
            let mut frames = [on_turn, "Fold", "Fold"].map(|it| Frame::of_amounts(0, &[it]));
            for (at, frame) in frames.iter_mut().enumerate() {
                Arc::make_mut(&mut frame.scene).cards = vec![card];
                frame.facts.turn = Some(at == 0);
                frame.facts.hole = (at > 0).then(Vec::new);
            }
            let mut seek = Seek {
                hole: Some(row_of(&[&card])),
                seats: vec![SeatPlaces::default()],
                ..Seek::default()
            };
            learn(&frames, &[Area(Rect::new(0, 0, 80, 40))], &mut seek, 0);
            assert_eq!(seek.seats[0].label.is_some(), is_sign);
        }
    }
}
