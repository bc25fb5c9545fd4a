//! Finds the action buttons, and the colours in which they would respond and would not.

use std::iter::zip;

use itertools::{Itertools, chain};

use super::evidence::{Frame, is_same_state};
use super::lighting::{Lighting, MORE_OFTEN, count_alike};
use super::moves::{Play, caption_at};
use super::tracks::{best, score};
use crate::game::ActionKind::{self, AllIn, Bet, Call, Check, Fold, Raise};
use crate::game::Chips;
use crate::vision::Rect;
use crate::vision::profile::Area;
use crate::vision::profile::seek::Buttons;
use crate::vision::seek::amounts::is_same_height;
use crate::vision::seek::buttons::{Caption, captions};
use crate::vision::seek::colours::{Paint, SAME_STATE, remember};
use crate::vision::seek::words::Phrase;
use crate::vision::stats::median;

/// A frame has at most one button for each of these.
const KINDS: [&[ActionKind]; 5] = [&[Fold], &[Check], &[Call], &[Bet, Raise], &[AllIn]];

/// The place of the button that folds: where most turns have such a caption, beside one that checks or calls.
fn fold_button(turns: &[&Frame], clicked: &[Caption]) -> Option<Rect> {
    let of_frame = |it: &&'_ Frame| {
        let all = captions(&it.scene).collect_vec();
        let stays = all.iter().filter(|it| it.names(&[Check, Call]));
        let folds = all
            .iter()
            .filter(|it| it.names(&[Fold]))
            .map(|it| it.phrase.area);
        let is_paired = |fold: &Rect| (stays.clone()).any(|it| is_in_line(*fold, it.phrase.area));
        folds.filter(is_paired).collect_vec()
    };
    let all = turns.iter().flat_map(of_frame).collect_vec();
    let near = |a: Rect, b: Rect| a.distance(b) <= 3 * a.height;
    best(all.iter().copied(), |&place| {
        let presses = clicked
            .iter()
            .filter(|it| is_in_line(place, it.phrase.area));
        (all.iter().filter(|it| near(place, **it)).count() + 3 * presses.count()) as i64
    })
}

/// Whether the two could be captions of one row, column or block of buttons.
fn is_in_line(a: Rect, b: Rect) -> bool {
    let ([across, down], height) = (a.gaps(b), a.height);
    is_same_height(b.height, height)
        && (down <= height && across <= 60 * height || down <= 14 * height && across <= 20 * height)
}

/// The captions of the buttons in `frame`: for each action, the one that was `clicked` or is best in line
/// with the `fold` button.
fn members<'a>(frame: &'a Frame, fold: Rect, clicked: &[Caption]) -> Vec<Caption<'a>> {
    let all = captions(&frame.scene).collect_vec();
    let of_kind = |kinds: &[ActionKind]| {
        let pressed = clicked.iter().filter(|it| it.names(kinds));
        let cost = |it: &Caption| {
            let (area, [across, down]) = (it.phrase.area, it.phrase.area.gaps(fold));
            let from_click = pressed
                .clone()
                .map(|it| it.phrase.area.distance(area))
                .min();
            let is_aligned = across.min(down) <= fold.height;
            match from_click {
                Some(distance) => (distance <= 8 * area.height).then_some(distance),
                // `Bet: 20` is as a rule a label.
                None if it.phrase.text.contains(':') && down > 0 => None,
                None => is_in_line(fold, area)
                    .then_some(across + 4 * down + 500 * u32::from(!is_aligned)),
            }
        };
        let named = all.iter().filter(|it| it.names(kinds));
        let (nearest, _) = (named.filter_map(|it| Some((it, cost(it)?)))).min_by_key(|it| it.1)?;
        Some(nearest.clone())
    };
    KINDS.into_iter().filter_map(of_kind).collect()
}

/// Whether `caption` must respond on a turn where a call costs `price`, or must not, if the rules say.
fn must_respond(caption: &Caption, price: Option<Chips>) -> Option<bool> {
    let is_free = price? == Chips::ZERO;
    match caption.actions[..] {
        [Check] => Some(is_free),
        [Call] | [Fold] if !is_free => Some(true),
        // Some clients check by a call of nothing.
        [Call] | [Fold] => None,
        _ => caption.names(&[Check, Call]).then_some(true),
    }
}

/// Whether `frame` shows the `turn` that follows it, before the pointer lit a button.
fn is_before_hover(frame: &Frame, turn: &Frame) -> bool {
    let is_kept = |it: Caption| {
        let mut earlier = captions(&frame.scene).map(|it| it.phrase);
        earlier.any(|was| {
            was.area.distance(it.phrase.area) == 0 && was.paint.gap(it.phrase.paint) <= SAME_STATE
        })
    };
    let [kept, changed] = score(captions(&turn.scene).map(is_kept));
    turn.is_turn() && changed == 1 && kept > 0 && is_same_state(&frame.scene, &turn.scene)
}

/// The buttons, which may prove not to mark the hero's turn. Those with `dim` paints do not respond.
pub fn learn(frames: &[Frame], play: &Play, dim: &[Paint]) -> Option<Buttons> {
    let turns = frames.iter().filter(|it| it.is_turn()).collect_vec();
    // A raise is confirmed by its last click, but begun by its first on a caption.
    let pressed = play.moves.iter().filter_map(|made| {
        let openers = made.gestures.iter().filter(|_| !made.is_direct(frames));
        let mut clicks = openers.chain([&made.click]);
        clicks.find_map(|&it| caption_at(frames, it))
    });
    let clicked = pressed.collect_vec();
    // Buttons may stand too far apart to be known as a row.
    let pressed_fold = clicked.iter().find(|it| it.names(&[Fold]));
    let fold = fold_button(&turns, &clicked).or(pressed_fold.map(|it| it.phrase.area))?;

    let (mut live, mut idle, mut unsure) = (Vec::new(), Vec::new(), Vec::new());
    live.extend(clicked.iter().map(|it| it.phrase));
    let before = frames
        .iter()
        .tuple_windows()
        .filter(|(it, turn)| is_before_hover(it, turn));
    for (frame, turn) in chain(zip(turns.iter().copied(), turns.iter().copied()), before) {
        let all = members(frame, fold, &clicked);
        let has_check = all.iter().any(|it| it.actions == [Check]);
        for caption in all {
            match must_respond(&caption, turn.facts.to_call) {
                Some(true) => live.push(caption.phrase),
                Some(false) => idle.push(caption.phrase),
                // At an unknown price, this may as well be a badge that names the hero's last action.
                None if caption.actions == [Call] && has_check => {
                    idle.extend(turn.facts.to_call.map(|_| caption.phrase));
                }
                None => unsure.push(caption.phrase),
            }
        }
    }
    idle.extend(live.extract_if(.., |it| count_alike(dim.iter().copied(), it.paint) > 0));
    let shown = || live.iter().chain(&unsure).map(|it| it.area);
    let mut buttons = Buttons {
        at: Area(Rect::around(shown())?),
        height: median(shown().map(|it| it.height))? as u16,
        mark_turn: true,
        ..Buttons::default()
    };
    let lighting = Lighting::of(frames, buttons.area());
    let waiting = lighting
        .dim_waits(frames)
        .flat_map(|it| buttons.shown(&it.scene));
    let waiting = waiting.map(|it| it.phrase).collect_vec();
    remember(&mut buttons.paints, live.iter().map(|it| it.paint.into()));
    // A button's look that turns have more often than waits is live, unless the rules say otherwise.
    let count = |among: &[&Phrase], paint| count_alike(among.iter().map(|it| it.paint), paint);
    let is_idle = |paint| {
        let is_lit = count(&unsure, paint) > 0 && lighting.is_of_turns(paint, MORE_OFTEN);
        count(&idle, paint) > 0 || count(&waiting, paint) > 0 && !is_lit
    };
    let others = chain!(&idle, &waiting, &unsure).map(|it| it.paint);
    let others = others
        .filter(|it| it.nearest(&buttons.paints) > SAME_STATE)
        .collect_vec();
    let (unlit, lit): (Vec<_>, Vec<_>) = others.into_iter().partition(|&it| is_idle(it));
    remember(&mut buttons.idle, unlit.into_iter().map(Into::into));
    remember(&mut buttons.paints, lit.into_iter().map(Into::into));

    let [alone, _] = score(turns.iter().map(|it| buttons.live(&it.scene).len() == 1));
    buttons.checks_alone = alone > 1;
    let offers = |frame: &Frame, kinds: &[ActionKind]| {
        buttons.live(&frame.scene).iter().any(|it| it.names(kinds))
    };
    let is_usual = |kinds: &&[ActionKind]| {
        4 * turns.iter().filter(|it| offers(it, kinds)).count() > turns.len()
    };
    buttons.usual = KINDS.into_iter().filter(is_usual).map(|it| it[0]).collect();
    let others = frames.iter().filter(|it| !it.is_turn());
    let bare = others.filter(|it| buttons.live(&it.scene).is_empty());
    let tones = bare.filter_map(|it| it.scene.thumbnail.tones(buttons.at.0.grown(4, 4)));
    let tones = tones.collect_vec();
    remember(&mut buttons.empty, tones);
    Some(buttons)
}
