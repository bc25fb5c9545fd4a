//! When the state machine clicks, and when it must not.

use std::time::Duration;

use railbird::unstable::autoplay::{Command, Mode, Phase, Report, Settings};
use railbird::unstable::game::ActionKind::{AllIn, Bet, Call, Check, Fold};
use railbird::unstable::game::{Action, Chips, Seat};
use railbird::unstable::vision::ControlKind::{self, Act};
use railbird::unstable::vision::{Field, Reading};

use crate::script::{Script, control, table, turn, typed};

fn free() -> Reading {
    turn(table("AhKh", "Qh7h2c", 80, 1, &[(960, 0), (960, 0)]))
}

fn facing(bet: u64) -> Reading {
    turn(table(
        "AhKh",
        "Qh7h2c",
        80 + bet,
        1,
        &[(960, 0), (960 - bet as i64, bet)],
    ))
}

fn called() -> Reading {
    table("AhKh", "Qh7h2c", 160, 1, &[(920, 40), (920, 40)])
}

fn next_hand() -> Reading {
    table("2c2d", "", 30, 0, &[(910, 10), (1060, 20)])
}

#[test]
fn it_joins_in_mid_hand_and_acts_once() {
    let mut script = Script::new(Action::Call);
    script.show(&facing(40), 200).show(&called(), 200);
    assert_eq!(script.clicks(), [Act(Call)]);
    assert_eq!(script.machine.phase(), Phase::Flop);
    let [taken] = script.taken()[..] else {
        panic!("{:?}", script.reports)
    };
    assert_eq!(
        (
            taken.decided.hand,
            taken.decided.action,
            taken.decided.amount
        ),
        (1, Call, Chips(40))
    );
}

#[test]
fn a_reading_that_does_not_hold_still_is_not_acted_on() {
    let mut script = Script::new(Action::Call);
    for _ in 0..50 {
        script.show(&facing(40), 20).show(&facing(400), 20);
    }
    assert_eq!((script.questions.len(), script.inputs.len()), (0, 0));
}

#[test]
fn an_impossible_table_gets_no_decision() {
    let twice = turn(table("AhKh", "Ah7h2c", 80, 1, &[(960, 0), (960, 0)]));
    let short = turn(table("AhKh", "7h2c", 80, 1, &[(960, 0), (960, 0)]));
    let odd = Reading {
        to_call: Field::Value(Chips(40)),
        ..free()
    };
    for reading in [twice, short, odd] {
        let mut script = Script::new(Action::AllIn);
        script.show(&reading, 6000);
        assert_eq!((script.questions.len(), script.inputs.len()), (0, 0));
    }
}

#[test]
fn buttons_that_stay_up_for_three_seconds_get_one_click() {
    let mut script = Script::new(Action::Call);
    script.show(&facing(40), 3050).show(&next_hand(), 500);
    assert_eq!(script.clicks(), [Act(Call)]);
    assert_eq!(script.taken().len(), 1);
}

#[test]
fn a_swallowed_click_is_retried_after_the_lag_and_reported_once() {
    let mut script = Script::new(Action::Call);
    script.show(&facing(40), 3500).show(&called(), 200);
    assert_eq!(script.clicks(), [Act(Call), Act(Call)]);
    assert_eq!(script.questions.len(), 1);
    assert_eq!(
        script
            .taken()
            .iter()
            .map(|taken| taken.decided.retries)
            .collect::<Vec<_>>(),
        [1]
    );
}

#[test]
fn a_client_that_takes_no_clicks_is_reported() {
    let mut script = Script::new(Action::Call);
    script.show(&facing(40), 60_000);
    assert!(script.reports.contains(&Report::Stuck));
    assert!(script.taken().is_empty());
}

#[test]
fn a_stale_frame_of_a_finished_turn_is_not_a_new_turn() {
    let mut script = Script::new(Action::Call);
    script
        .show(&facing(40), 200)
        .show(&called(), 5000)
        .show(&facing(40), 500);
    script.show(&next_hand(), 200).show(&facing(40), 500);
    assert_eq!(script.clicks(), [Act(Call)]);
}

#[test]
fn an_intended_check_never_becomes_a_call() {
    let mut script = Script::new(Action::Check);
    while script.questions.is_empty() {
        script.show(&free(), 10);
    }
    script.answer = Action::Fold;
    script.show(&facing(40), 200);
    assert_eq!(script.clicks(), [Act(Fold)]);
}

#[test]
fn a_raise_on_the_same_street_is_a_new_turn() {
    let mut script = Script::new(Action::Call);
    let raised = turn(table(
        "AhKh",
        "Qh7h2c",
        360,
        1,
        &[(920, 40), (920, 40), (760, 200)],
    ));
    script
        .show(
            &turn(table(
                "AhKh",
                "Qh7h2c",
                120,
                1,
                &[(960, 0), (920, 40), (960, 0)],
            )),
            100,
        )
        .show(&raised, 100);
    assert_eq!(script.clicks(), [Act(Call), Act(Call)]);
    assert_eq!(script.questions[1].turn, 1);
    assert_eq!(script.questions[1].spot.to_call, Chips(160));
}

#[test]
fn a_typed_amount_is_read_back_before_the_click() {
    let mut script = Script::new(Action::Bet(Chips(65)));
    script.show(&free(), 100).show(&typed(free(), 6), 300);
    assert!(
        matches!(script.inputs[..], [Command::Type(_, Chips(65))]),
        "{:?}",
        script.inputs
    );
    script.show(&typed(free(), 65), 100);
    assert_eq!(script.clicks(), [Act(Bet)]);
}

#[test]
fn a_client_that_shows_totals_is_given_a_total() {
    let mut settings = Script::settings();
    settings.play.raise_to = true;
    let mut script = Script::with(settings, Action::Raise(Chips(50)));
    script.show(&turn(next_hand()), 100);
    assert!(
        matches!(script.inputs[..], [Command::Type(_, Chips(60))]),
        "{:?}",
        script.inputs
    );
}

#[test]
fn an_amount_that_never_appears_ends_in_a_check() {
    let mut script = Script::new(Action::Bet(Chips(65)));
    script.show(&free(), 7990);
    assert_eq!(script.clicks(), [Act(Check)]);
}

#[test]
fn a_raise_that_cannot_be_sized_becomes_a_call() {
    let mut script = Script::new(Action::Raise(Chips(165)));
    script.show(&facing(40), 7990).show(&called(), 100);
    assert_eq!(script.clicks(), [Act(Call)]);
    assert_eq!(script.taken()[0].decided.amount, Chips(40));
}

#[test]
fn a_raise_that_cannot_be_sized_gives_way_to_the_next_best_action() {
    for (call, all_in, best) in [(5.0, -9.0, Call), (5.0, 9.0, AllIn), (-5.0, -9.0, Fold)] {
        let mut script = Script::new(Action::Raise(Chips(165)));
        script.values = vec![
            (Action::Fold, 0.0),
            (Action::Call, call),
            (Action::Raise(Chips(165)), 20.0),
            (Action::AllIn, all_in),
        ];
        script.show(&facing(40), 7990);
        assert_eq!(script.clicks(), [Act(best)]);
    }
}

#[test]
fn time_that_is_excused_does_not_count_against_the_turn() {
    let smudged = Reading {
        pot: Field::Unreadable,
        ..facing(40)
    };
    let mut script = Script::new(Action::Call);
    script
        .show(&smudged, 3000)
        .freeze(20_000)
        .show(&smudged, 3900);
    assert!(script.inputs.is_empty());
    script.show(&smudged, 200);
    assert_eq!(script.clicks(), [Act(Fold)]);
}

#[test]
fn input_that_a_frozen_client_has_yet_to_take_is_not_sent_again() {
    let mut script = Script::new(Action::Bet(Chips(65)));
    script.show(&free(), 100).freeze(20_000).show(&free(), 300);
    script.show(&typed(free(), 65), 100).freeze(20_000);
    script.show(&typed(free(), 65), 2000);
    assert!(
        matches!(script.inputs[..], [Command::Type(..), Command::Click(it)] if it.kind == Act(Bet)),
        "{:?}",
        script.inputs
    );
}

#[test]
fn whatever_takes_the_stack_is_all_in() {
    let mut script = Script::new(Action::Call);
    script.show(&facing(960), 100).show(
        &table("AhKh", "Qh7h2c", 2000, 1, &[(0, 960), (0, 960)]),
        100,
    );
    assert_eq!(script.clicks(), [Act(Call)]);
    assert_eq!(
        (
            script.taken()[0].decided.action,
            script.taken()[0].decided.amount
        ),
        (AllIn, Chips(960))
    );
}

#[test]
fn an_unreadable_turn_checks_or_folds_just_before_the_deadline() {
    for (reading, button) in [(free(), Check), (facing(40), Fold)] {
        let smudged = Reading {
            hole: Field::Unreadable,
            ..reading
        };
        let mut script = Script::new(Action::AllIn);
        script.show(&smudged, 6900);
        assert!(script.inputs.is_empty());
        script.show(&smudged, 1000);
        assert_eq!(script.clicks(), [Act(button)]);
        assert!(script.reports.contains(&Report::Unreadable));
    }
}

#[test]
fn an_uncertain_turn_is_left_alone() {
    let mut script = Script::new(Action::Call);
    script.show(
        &Reading {
            hero_turn: Field::Unreadable,
            ..facing(40)
        },
        20_000,
    );
    assert!(script.inputs.is_empty());
}

#[test]
fn watching_reports_each_turn_once_and_touches_nothing() {
    let mut script = Script::with(
        Settings {
            mode: Mode::Watch,
            ..Script::settings()
        },
        Action::Call,
    );
    let over = Reading {
        controls: vec![control(ControlKind::NewGame)],
        ..called()
    };
    script.show(&facing(40), 10_000).show(&over, 10_000);
    assert_eq!((script.taken().len(), script.inputs.len()), (1, 0));
}

#[test]
fn it_keeps_trying_for_a_seat() {
    let full = Reading {
        hero: Field::Absent,
        ..table("", "", 30, 1, &[(990, 10), (980, 20)])
    };
    let free_seat = Reading {
        controls: vec![control(ControlKind::Sit(Seat(1)))],
        ..full.clone()
    };
    let mut script = Script::new(Action::Call);
    script.show(&full, 60_000).show(&free_seat, 1000);
    assert_eq!(script.clicks(), [ControlKind::Sit(Seat(1))]);
    assert_eq!(script.machine.phase(), Phase::Waiting);
}

#[test]
fn a_busted_hero_leaves_a_game_that_goes_on() {
    let mut settings = Script::settings();
    settings.play.leave_game = vec!["ctrl+x".to_owned().try_into().unwrap()];
    let mut script = Script::with(settings, Action::Call);
    script.show(
        &table("AhKh", "Qh7h2c", 2000, 1, &[(0, 960), (0, 960)]),
        10_000,
    );
    assert!(script.inputs.is_empty(), "all-in is not busted");
    let mut busted = table("", "", 30, 1, &[(-1, 0), (990, 10), (980, 20)]);
    (busted.stack, busted.seats[0].stack) = (Field::Absent, Field::Absent);
    script.show(&busted, 2000);
    assert_eq!(script.inputs, [Command::LeaveGame]);
}

fn uncounted(reading: Reading) -> Reading {
    Reading {
        opponents: Field::Unreadable,
        ..reading
    }
}

#[test]
fn an_unreadable_turn_of_the_next_hand_is_not_the_same_turn() {
    let first = turn(table(
        "9cTc",
        "",
        50,
        0,
        &[(960, 0), (950, 10), (940, 20), (940, 20)],
    ));
    let second = Reading {
        hole: table("7c5s", "", 0, 0, &[(1, 0)]).hole,
        ..first.clone()
    };
    let mut script = Script::new(Action::Call);
    script
        .show(&uncounted(first), 7500)
        .show(&uncounted(second.clone()), 5000);
    assert_eq!(
        (script.clicks(), script.taken().len()),
        (vec![Act(Fold)], 1)
    );
    script.show(&second, 100);
    assert_eq!(script.clicks(), [Act(Fold), Act(Call)]);
}

#[test]
fn a_grown_pot_shows_that_a_check_was_played() {
    let hidden = Reading {
        to_call: Field::Unreadable,
        stack: Field::Unreadable,
        ..facing(40)
    };
    let mut script = Script::new(Action::Check);
    script.show(&free(), 100).show(&hidden, 100);
    assert_eq!(script.taken().len(), 1);
}

#[test]
fn a_torn_picture_of_a_lagging_turn_gets_no_second_click() {
    let torn = Reading {
        opponents: Field::Value(2),
        ..facing(40)
    };
    let mut script = Script::new(Action::Call);
    script
        .show(&facing(40), 100)
        .show(&torn, 100)
        .show(&facing(40), 2000);
    assert_eq!(script.clicks(), [Act(Call)]);
}

fn unconfirmed(script: &Script) -> Vec<bool> {
    let taken = script.taken();
    taken
        .iter()
        .map(|taken| taken.decided.unconfirmed)
        .collect()
}

#[test]
fn a_click_is_unconfirmed_if_the_table_is_hidden_until_the_next_hand() {
    for (hidden_ms, expected) in [(100, false), (20_000, true)] {
        let mut script = Script::new(Action::Call);
        script.show(&facing(40), 100);
        script.now += Duration::from_millis(hidden_ms);
        script.show(&next_hand(), 100);
        assert_eq!(unconfirmed(&script), [expected]);
    }
}

#[test]
fn chips_paid_confirm_a_click_however_late_they_are_seen() {
    let mut script = Script::new(Action::Call);
    script.show(&facing(40), 100);
    script.now += Duration::from_secs(20);
    script.show(&called(), 100);
    assert_eq!(unconfirmed(&script), [false]);
}

#[test]
fn a_check_is_unconfirmed_while_the_board_is_covered() {
    let covered = Reading {
        board: Field::Unreadable,
        ..free()
    };
    for before in [free(), covered.clone()] {
        let mut script = Script::new(Action::Check);
        while script.inputs.is_empty() {
            script.show(&before, 10);
        }
        script.show(&covered, 7500).show(&next_hand(), 100);
        assert!(unconfirmed(&script)[0]);
    }
}

#[test]
fn a_doubtful_click_is_not_reported_if_its_turn_proves_to_be_still_open() {
    let covered = Reading {
        stack: Field::Unreadable,
        hero_turn: Field::Value(true),
        controls: Vec::new(),
        ..facing(40)
    };
    let mut script = Script::new(Action::Call);
    script.show(&facing(40), 100).show(&covered, 10_000);
    script.show(&facing(40), 100).show(&called(), 100);
    assert_eq!(script.clicks(), [Act(Call), Act(Call)]);
    assert_eq!(unconfirmed(&script), [false]);
}

#[test]
fn a_call_may_exceed_the_pot_when_the_big_blind_is_all_in_for_less() {
    let short_blind = |big_blind_behind| Reading {
        to_call: Field::Value(Chips(20)),
        ..turn(table(
            "AhKh",
            "",
            11,
            0,
            &[(960, 0), (950, 10), (big_blind_behind, 1)],
        ))
    };
    for (behind, clicks) in [(0, vec![Act(Call)]), (500, vec![])] {
        let mut script = Script::new(Action::Call);
        script.show(&short_blind(behind), 100);
        assert_eq!(script.clicks(), clicks);
    }
}
