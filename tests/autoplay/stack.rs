//! A stack that earlier readings contradict.

use railbird::unstable::game::ActionKind::{Call, Fold};
use railbird::unstable::game::{Action, Chips};
use railbird::unstable::vision::{ControlKind, Field, Reading};

use crate::script::{Script, control, numbered, table, turn};

const HOLES: [&str; 5] = ["7c2d", "AhKh", "9c3d", "JsJd", "5h4h"];

/// The hero's first turn of hand `number`, with `stack` behind and `bet` posted, facing 3,900.
fn facing_a_shove(number: usize, stack: i64, bet: u64) -> Reading {
    let seats = [(stack, bet), (980, 20), (990, 10), (100, 3900)];
    let reading = table(HOLES[number - 1], "", 3930 + bet, number as u8 % 4, &seats);
    Reading {
        big_blind: Field::Value(Chips(20)),
        ..numbered(turn(reading), number as u64)
    }
}

/// A bot that has folded hand 1 with 3,900 behind, and would call anything from now on.
fn after_a_fold() -> Script {
    let mut script = Script::new(Action::Fold);
    script.show(&facing_a_shove(1, 3900, 0), 100);
    script.answer = Action::Call;
    script
}

fn stacks_asked_about(script: &Script) -> Vec<u64> {
    let questions = script.questions.iter();
    questions.map(|asked| asked.spot.stack.0).collect()
}

#[test]
fn a_stack_that_contradicts_the_last_hands_never_yields_a_value() {
    for false_stack in [3, 390, 900, 39_000] {
        let mut script = after_a_fold();
        script.show(&facing_a_shove(2, false_stack, 0), 7500);
        script.show(&facing_a_shove(3, 3900, 0), 100);
        assert_eq!(script.clicks(), [Fold, Fold, Call].map(ControlKind::Act));
        assert_eq!(stacks_asked_about(&script), [3900, 3900]);
        let fallback = script.taken()[1];
        assert_eq!(fallback.reading.stack, Field::Unreadable);
        assert!(fallback.unreadable.as_ref().unwrap().contains("stack"));
        assert!(script.results().iter().all(|hand| hand.net == 0));
    }
}

#[test]
fn covered_digits_are_not_believed_for_lasting() {
    let mut script = after_a_fold();
    for (hand, blind) in [(2, 0), (3, 0), (4, 20), (5, 10)] {
        script.show(&facing_a_shove(hand, 3, blind), 7500);
    }
    assert_eq!(stacks_asked_about(&script), [3900]);
}

#[test]
fn a_stack_that_contradicts_the_same_hands_never_yields_a_value() {
    let flop = turn(table("AhKh", "Qh7h2c", 600, 1, &[(390, 0), (700, 200)]));
    let next = |stack| turn(table("AhKh", "Qh7h2c3s", 900, 1, &[(stack, 0), (600, 100)]));
    for (stack, believed) in [(190, true), (19, false), (90, false), (790, false)] {
        let mut script = Script::new(Action::Call);
        script.show(&flop, 100).show(&next(stack), 7500);
        let asked = stacks_asked_about(&script);
        assert_eq!(asked.contains(&(stack as u64)), believed, "{stack}");
    }
}

#[test]
fn a_stack_may_be_anything_after_a_rebuy_a_new_game_or_a_missed_hand() {
    let rebuy = Reading {
        controls: vec![control(ControlKind::Rebuy)],
        ..numbered(table("", "", 0, 1, &[(-1, 0), (2000, 0)]), 1)
    };
    let mut script = after_a_fold();
    script.show(
        &Reading {
            stack: Field::Absent,
            ..rebuy
        },
        100,
    );
    script.show(&facing_a_shove(2, 500, 0), 3500);
    assert_eq!(stacks_asked_about(&script), [3900, 500]);

    let in_game = |game, reading| Reading {
        game_number: Field::Value(game),
        ..reading
    };
    for (game, hand) in [(2, 2), (1, 3)] {
        let mut script = Script::new(Action::Fold);
        script.show(&in_game(1, facing_a_shove(1, 3900, 0)), 100);
        script.show(&in_game(game, facing_a_shove(hand, 500, 0)), 100);
        assert_eq!(stacks_asked_about(&script), [3900, 500]);
    }
}

#[test]
fn chips_that_are_shared_out_anew_are_believed_where_hands_have_no_numbers() {
    let first = Reading {
        hand_number: Field::Unreadable,
        ..facing_a_shove(1, 3900, 0)
    };
    for (stack, is_believed) in [(2475, true), (475, false)] {
        let seats = [(stack, 0), (2475, 0), (2465, 10), (2455, 20)];
        let mut script = Script::new(Action::Fold);
        script.show(&first, 100);
        script.show(&turn(table("AhKh", "", 30, 1, &seats)), 7500);
        let asked = stacks_asked_about(&script);
        assert_eq!(asked.contains(&(stack as u64)), is_believed, "{stack}");
    }
}

#[test]
fn a_stack_that_changed_unseen_is_believed_once_it_behaves_like_one() {
    let mut topped_up = after_a_fold();
    topped_up.show(&facing_a_shove(2, 5000, 0), 7500);
    topped_up.show(&facing_a_shove(3, 5000, 0), 100);
    assert_eq!(stacks_asked_about(&topped_up), [3900, 5000]);

    let mut lower = after_a_fold();
    lower.show(&facing_a_shove(2, 2000, 0), 7500);
    lower.show(&facing_a_shove(3, 2000, 0), 7500);
    lower.show(&facing_a_shove(4, 1980, 20), 100);
    assert_eq!(stacks_asked_about(&lower), [3900, 1980]);
}
