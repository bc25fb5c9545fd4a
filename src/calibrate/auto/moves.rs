//! What each of the user's clicks did, by what it was on and what it cost.

use std::ops::Range;

use super::evidence::{Click, Frame, is_same_state};
use super::tracks::Track;
use crate::game::{ActionKind, Chips};
use crate::vision::seek::buttons::{Caption, captions, is_preset};
use crate::vision::seek::colours::SAME_SURFACE;
use crate::vision::seek::words::Phrase;
use crate::vision::{Rect, colour_gap};

/// One of the hero's actions.
#[derive(Debug, Clone)]
pub struct Move {
    /// A fold, a check, a call or a raise.
    pub kind: ActionKind,
    pub click: Click,
    /// The clicks that led up to it in its turn.
    pub gestures: Vec<Click>,
    /// What left the hero's stack, if that was seen.
    pub paid: Option<Chips>,
}

impl Move {
    /// The frame that shows its turn before anything was clicked.
    pub fn turn(&self) -> usize {
        self.gestures.first().unwrap_or(&self.click).frame
    }

    /// Whether its button was on show from the start, and was pressed just once. Any caption that was
    /// pressed before it is then only the name of a slider or a field.
    pub fn is_direct(&self, frames: &[Frame]) -> bool {
        let Some(last) = caption_at(frames, self.click) else {
            return false;
        };
        let is_same = |it: Caption| {
            it.actions == last.actions && it.phrase.area.distance(last.phrase.area) == 0
        };
        let mut pressed = self
            .gestures
            .iter()
            .filter_map(|&it| caption_at(frames, it));
        captions(&frames[self.turn()].scene).any(is_same) && !pressed.any(is_same)
    }
}

/// The hands as the user played them.
#[derive(Debug, Clone, Default)]
pub struct Play {
    pub moves: Vec<Move>,
    /// The clicks that made the game go on, as to the next hand.
    pub deals: Vec<Click>,
}

/// The phrase on whatever `click` pressed.
pub fn phrase_at(frames: &[Frame], click: Click) -> Option<&Phrase> {
    let scene = &frames[click.frame].scene;
    let pressed = scene.thumbnail.tones(click.area().grown(4, 4))?;
    let is_on = |it: &&Phrase| {
        let ([across, down], height) = (it.area.gaps(click.area()), it.area.height);
        let has_ground =
            (pressed.iter()).any(|tone| colour_gap(&tone.0, &it.paint.ground) <= 2 * SAME_SURFACE);
        across.max(down) <= height / 2 || has_ground && across <= 6 * height && down <= 2 * height
    };
    let near = scene.phrases.iter().filter(is_on);
    near.min_by_key(|it| it.area.distance(click.area()))
}

/// The caption of the action's button that `click` pressed, if it pressed one.
pub fn caption_at(frames: &[Frame], click: Click) -> Option<Caption<'_>> {
    let phrase = phrase_at(frames, click).filter(|_| !is_drag(click))?;
    let is_own = |area: Rect| phrase.area.contains(area.center());
    let mut all = captions(&frames[click.frame].scene);
    all.find(|it| is_own(it.phrase.area) || it.number.is_some_and(|it| is_own(it.area)))
}

pub fn is_drag(click: Click) -> bool {
    click.at.x.abs_diff(click.released.x) > 8
}

/// The frames that follow the click at `place` among `clicks`, up to that of the next.
fn aftermath(frames: &[Frame], clicks: &[Click], place: usize) -> Range<usize> {
    let end = (clicks.get(place + 1)).map_or(frames.len(), |next| next.frame + 1);
    clicks[place].frame + 1..end
}

/// What the click at `place` took from `stack` within its hand; `None` if that cannot be told.
pub fn paid(frames: &[Frame], clicks: &[Click], place: usize, stack: &Track) -> Option<Chips> {
    let frame = clicks[place].frame;
    let in_hand = |at: &usize| frames[*at].hand == frames[frame].hand;
    // A menu may hide the stack.
    let before = ((0..=frame).rev().take_while(in_hand)).find_map(|at| stack.value(at))?;
    let later = aftermath(frames, clicks, place).take_while(in_hand);
    let mut later = later.filter_map(|at| stack.value(at)).peekable();
    later.peek()?;
    let after = later.find(|&it| it != before).unwrap_or(before);
    (after <= before).then(|| before - after)
}

/// Whether the click at `place` was lost: nothing changed, and the user pressed an action's button again.
fn is_lost(frames: &[Frame], clicks: &[Click], place: usize) -> bool {
    let (click, scene) = (clicks[place], &frames[clicks[place].frame].scene);
    let is_plain = |it: Caption| !it.names(&[ActionKind::Bet, ActionKind::Raise]);
    caption_at(frames, click).is_some_and(is_plain)
        && (clicks.get(place + 1)).is_some_and(|&next| caption_at(frames, next).is_some())
        && aftermath(frames, clicks, place).all(|at| is_same_state(scene, &frames[at].scene))
}

/// How often `frame` says that somebody has checked, which moves no chips.
fn checks(frame: &Frame) -> usize {
    let words = frame.scene.phrases.iter().flat_map(|it| &it.words);
    words
        .filter(|it| ["checks", "checked"].contains(&it.as_str()))
        .count()
}

/// Marks the frames on which the user folded, checked or called as the hero's turns.
pub fn mark_turns(frames: &mut [Frame], clicks: &[Click]) {
    use ActionKind::{Call, Check, Fold};
    for &click in clicks {
        if caption_at(frames, click).is_some_and(|it| it.names(&[Fold, Check, Call])) {
            frames[click.frame].facts.turn.get_or_insert(true);
        }
    }
}

impl Play {
    /// What `clicks` did, where `stack` is the hero's.
    pub fn of(frames: &[Frame], clicks: &[Click], stack: &Track) -> Play {
        use ActionKind::{Call, Check, Fold, Raise};
        let (mut play, mut gestures) = (Play::default(), Vec::<Click>::new());
        let pressed = clicks.iter().filter_map(|&it| caption_at(frames, it));
        let plain: Vec<Caption> = pressed
            .filter(|it| it.names(&[Fold, Check, Call]))
            .collect();
        let buttons = Rect::around(plain.iter().map(|it| it.phrase.area)).unwrap_or_default();
        let has_check = plain.iter().any(|it| it.actions == [Check]);
        for (place, &click) in clicks.iter().enumerate() {
            if is_lost(frames, clicks, place) {
                continue;
            }
            let (frame, paid) = (&frames[click.frame], paid(frames, clicks, place, stack));
            let caption = caption_at(frames, click);
            let names = |kind| caption.as_ref().is_some_and(|it| it.names(&[kind]));
            let has_paid = paid > Some(Chips::ZERO);
            let ends_hand = |place: usize| {
                aftermath(frames, clicks, place).any(|at| frames[at].hand > frame.hand)
            };
            let deals = ends_hand(place);
            let is_number = phrase_at(frames, click)
                .is_some_and(|it| it.words.is_empty() && !it.numbers.is_empty());
            gestures.retain(|it| {
                (frames[it.frame].hand, frames[it.frame].street) == (frame.hand, frame.street)
            });
            let may_raise = caption.is_some() || is_number || !gestures.is_empty();
            let is_asked = captions(&frame.scene).any(|it| it.phrase.area.distance(buttons) == 0);
            let is_worded =
                phrase_at(frames, click).is_some_and(|it| !it.words.is_empty() && !is_preset(it));
            // A raise that wins at once shows no payment, only the end of the hand.
            let has_won = paid.is_none()
                && !gestures.is_empty()
                && (clicks.get(place + 1))
                    .is_some_and(|&it| caption_at(frames, it).is_none() && ends_hand(place + 1));
            let kind = match () {
                // Some clients wait for a click after each card and each action.
                _ if !is_asked && caption.is_none() && gestures.is_empty() => {
                    play.deals.extend((deals || is_worded).then_some(click));
                    continue;
                }
                _ if names(Fold) => Fold,
                _ if names(Check) && !(names(Call) && has_paid) => Check,
                _ if names(Call) && !has_check && paid == Some(Chips::ZERO) && !deals => Check,
                _ if names(Call) => Call,
                _ if has_paid && (may_raise || !deals) => Raise,
                _ if (deals || has_won) && caption.is_some() => Raise,
                _ if deals => {
                    play.deals.push(click);
                    continue;
                }
                _ => {
                    gestures.push(click);
                    continue;
                }
            };
            play.moves.push(Move {
                kind,
                click,
                gestures: std::mem::take(&mut gestures),
                paid: paid.filter(|_| has_paid),
            });
        }
        play
    }

    /// Where the captions are that the moves pressed.
    pub fn clicked_row(&self, frames: &[Frame]) -> Rect {
        let clicked = (self.moves.iter()).filter_map(|it| caption_at(frames, it.click));
        Rect::around(clicked.map(|it| it.phrase.area)).unwrap_or_default()
    }

    /// Writes into `frames` what the moves prove, with the `stacks` that are known so far.
    pub fn prove(&self, frames: &mut [Frame], stacks: &[&Track]) {
        let both = |a, b| (stacks.iter()).filter_map(move |it| it.value(a).zip(it.value(b)));
        for (at, made) in self.moves.iter().enumerate() {
            let facts = &mut frames[made.turn()].facts;
            facts.turn.get_or_insert(true);
            facts.has_raised = made.kind == ActionKind::Raise;
            facts.to_call = facts.to_call.or(match made.kind {
                ActionKind::Check => Some(Chips::ZERO),
                ActionKind::Call => made.paid,
                _ => None,
            });
            for frame in &mut frames[made.turn() + 1..made.click.frame + 1] {
                frame.facts.is_sizing = true;
            }
            // The game went on from these without the user, so it was not waiting for them.
            let Some(next) = self.moves.get(at + 1).map(Move::turn) else {
                continue;
            };
            for between in made.click.frame + 1..next {
                let place = |at: usize| (frames[at].hand, frames[at].street);
                let differs = |other| {
                    both(between, other).any(|(a, b)| a != b)
                        || place(between) != place(other)
                        || checks(&frames[between]) != checks(&frames[other])
                };
                if differs(made.click.frame) && differs(next) {
                    // Once the pot is paid, a client may clear its signs of a fold.
                    let is_out = made.kind == ActionKind::Fold
                        && !stacks.is_empty()
                        && frames[between].hand == frames[made.click.frame].hand
                        && both(made.click.frame, between).all(|(was, is)| is <= was);
                    let facts = &mut frames[between].facts;
                    facts.turn.get_or_insert(false);
                    facts.hole = facts.hole.take().or(is_out.then(Vec::new));
                }
            }
        }
    }
}
