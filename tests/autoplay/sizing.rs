//! The size of a bet at clients with a slider, steppers or presets; and a button that is inferred.

use itertools::iproduct;
use railbird::unstable::autoplay::Command;
use railbird::unstable::game::{Action, ActionKind, Chips, Seat};
use railbird::unstable::vision::{Control, ControlKind, Field, Reading, Rect};

use crate::script::{Script, control, table, turn, typed};

const TRACK: Rect = Rect::new(100, 50, 200, 8);
const PRESETS: [u64; 3] = [80, 130, 400];

/// A raise of 40 to 1,000 in steps of 10, which `kinds` of control set, and which is now `size`.
fn offer(kinds: &[ControlKind], size: u64) -> Reading {
    let mut reading = turn(table("AhKh", "Qh7h2c", 120, 1, &[(1000, 0), (980, 20)]));
    reading.controls.pop();
    reading.controls.extend(kinds.iter().map(|&kind| Control {
        area: TRACK,
        amount: Field::Value(Chips(size)),
        ..control(kind)
    }));
    reading
}

fn dragged_to(x: i32) -> u64 {
    ((40 + (x - 110).max(0) as u64 * 16 / 3) / 10 * 10).min(1000)
}

/// Plays one turn, and gives the script with the size at which the button was clicked.
fn raise(kinds: &[ControlKind], wanted: u64) -> (Script, u64) {
    let (mut script, mut size) = (Script::new(Action::Raise(Chips(wanted))), 40);
    for _ in 0..800 {
        let before = script.inputs.len();
        script.show(&offer(kinds, size), 10);
        size = match script.inputs.get(before) {
            Some(Command::Drag(_, to)) => dragged_to(to.x),
            Some(Command::Click(clicked)) => match clicked.kind {
                ControlKind::More => size + 10,
                ControlKind::Less => size - 10,
                ControlKind::Preset(at) => PRESETS[usize::from(at)],
                _ => break,
            },
            _ => size,
        }
        .clamp(40, 1000);
    }
    assert_eq!(
        script.clicks().last(),
        Some(&ControlKind::Act(ActionKind::Raise))
    );
    script.machine.close_turn();
    script.show(&Reading::default(), 10);
    assert_eq!(script.taken()[0].decided.amount, Chips(size));
    (script, size)
}

#[test]
fn a_slider_or_steppers_reach_the_nearest_size() {
    use ControlKind::*;
    for kinds in [&[Slider][..], &[Less, More], &[Slider, Less, More]] {
        for (wanted, nearest) in [
            (40, 40),
            (43, 40),
            (60, 60),
            (87, 90),
            (333, 330),
            (998, 1000),
        ] {
            assert_eq!(raise(kinds, wanted).1, nearest, "{kinds:?}");
        }
    }
}

#[test]
fn the_strategy_chooses_again_among_the_sizes_that_presets_give() {
    let presets = [0, 1, 2].map(ControlKind::Preset);
    let (script, size) = raise(&presets, 150);
    assert_eq!(size, 130);
    let again = &script.questions[1].spot;
    assert_eq!(again.sizes, PRESETS.map(Chips));
    assert_eq!(again.raise_by(Chips(300)), Action::Raise(Chips(400)));
    assert_eq!(again.raise_by(Chips(25)), Action::Call);
}

#[test]
fn a_step_that_shows_late_is_not_taken_to_have_changed_nothing() {
    let steppers = [ControlKind::Less, ControlKind::More];
    let mut script = Script::new(Action::Raise(Chips(50)));
    script.show(&offer(&steppers, 40), 1200);
    assert_eq!(script.clicks(), [ControlKind::More]);
    script.show(&offer(&steppers, 50), 100);
    assert_eq!(script.clicks()[1..], [ControlKind::Act(ActionKind::Raise)]);
}

#[test]
fn the_size_that_is_bet_is_the_one_reported_however_late_a_slider_shows_it() {
    for (lag, wanted) in iproduct!([20, 60, 90, 150, 280], [43, 87, 333]) {
        let mut script = Script::new(Action::Raise(Chips(wanted)));
        // The slider has kept a size from the last hand.
        let mut sizes = vec![180; lag];
        while script.clicks().is_empty() {
            let before = script.inputs.len();
            script.show(&offer(&[ControlKind::Slider], sizes[sizes.len() - lag]), 10);
            sizes.push(match script.inputs.get(before) {
                Some(Command::Drag(_, to)) => dragged_to(to.x),
                _ => sizes[sizes.len() - 1],
            });
        }
        script.machine.close_turn();
        script.show(&Reading::default(), 10);
        let paid = match script.clicks()[0] {
            ControlKind::Act(ActionKind::Raise) => sizes[sizes.len() - 1],
            _ => 20,
        };
        let reported = script.taken()[0].decided.amount;
        assert_eq!(reported, Chips(paid), "{wanted} with {lag} frames of lag");
        // A slower client may leave no time to find the size.
        assert!(
            lag > 20 || paid.abs_diff(wanted) <= 10,
            "{paid} for {wanted}"
        );
    }
}

#[test]
fn a_size_that_a_slider_shows_on_its_way_is_not_taken() {
    let mut script = Script::new(Action::Raise(Chips(60)));
    for (size, ms) in [(200, 100), (60, 80), (40, 80)] {
        script.show(&offer(&[ControlKind::Slider], size), ms);
    }
    assert!(matches!(script.inputs[..], [Command::Drag(..)]));
}

#[test]
fn the_nearest_offer_is_taken_from_a_menu_that_hides_the_table() {
    let mut script = Script::new(Action::Raise(Chips(150)));
    script.show(&offer(&[ControlKind::Menu], 40), 300);
    // The buttons go a moment before the menu comes.
    script.show(
        &table("AhKh", "Qh7h2c", 120, 1, &[(1000, 0), (980, 20)]),
        10,
    );
    let offers = PRESETS.map(|size| Control {
        amount: Field::Value(Chips(size)),
        ..control(ControlKind::Act(ActionKind::Raise))
    });
    let menu = Reading {
        hero_turn: Field::Value(true),
        armed: Some(ActionKind::Raise),
        controls: offers.into(),
        ..Reading::default()
    };
    script.show(&menu, 300);
    assert!(matches!(script.inputs[..], [_, Command::Click(it)] if it == offers[1]));
}

#[test]
fn a_menu_whose_slider_does_not_reach_the_size_is_confirmed_at_a_smaller_one() {
    let mut script = Script::new(Action::Raise(Chips(150)));
    script.show(&offer(&[ControlKind::Menu], 40), 300);
    let mut controls = offer(&[ControlKind::Slider], 40).controls;
    controls.retain(|it| it.kind == ControlKind::Slider);
    controls.push(control(ControlKind::Act(ActionKind::Raise)));
    let menu = Reading {
        hero_turn: Field::Value(true),
        armed: Some(ActionKind::Raise),
        controls,
        ..Reading::default()
    };
    script.show(&menu, 8000);
    assert_eq!(script.clicks()[1..], [ControlKind::Act(ActionKind::Raise)]);
}

#[test]
fn a_button_of_several_meanings_is_not_clicked_while_it_says_another() {
    let raising = Reading {
        armed: Some(ActionKind::Raise),
        ..offer(&[ControlKind::Slider], 200)
    };
    let mut script = Script::new(Action::Call);
    script.show(&raising, 300);
    assert!(matches!(script.inputs[..], [Command::Drag(from, to)] if to.x < from.x));
    let calling = Reading {
        armed: Some(ActionKind::Call),
        ..offer(&[ControlKind::Slider], 20)
    };
    script.show(&calling, 300);
    assert_eq!(script.clicks(), [ControlKind::Act(ActionKind::Call)]);
}

#[test]
fn no_raise_is_open_against_players_who_are_all_in() {
    for (behind, is_open) in [(0, false), (500, true)] {
        let mut script = Script::new(Action::Call);
        let seats = [(1000, 0), (0, 20), (behind, 20)];
        script.show(&turn(table("AhKh", "Qh7h2c", 140, 1, &seats)), 300);
        let spot = &script.questions[0].spot;
        assert!(spot.allows(Action::Call));
        assert_eq!(spot.allows(Action::Raise(Chips(100))), is_open);
        assert_eq!(spot.allows(Action::AllIn), is_open);
    }
}

#[test]
fn a_raise_that_nobody_could_match_explains_the_stack_on_the_next_turn() {
    let mut script = Script::new(Action::Raise(Chips(200)));
    let first = turn(table("AhKh", "Qh7h2c", 120, 1, &[(1000, 0), (30, 20)]));
    script.show(&typed(first, 200), 300);
    let later = turn(table("AhKh", "Qh7h2c3d", 350, 1, &[(800, 0), (0, 0)]));
    script.show(&later, 300);
    assert_eq!(script.questions[1].spot.stack, Chips(800));
}

#[test]
fn the_button_and_the_blinds_are_inferred_from_the_bets() {
    let mut settings = Script::settings();
    settings.play.infer_button = true;
    let mut script = Script::with(settings, Action::Call);
    for (hole, pot, seats, button) in [
        ("AhKh", 30, [(1000, 0), (1000, 0), (990, 10), (980, 20)], 1),
        ("2c2d", 90, [(980, 20), (940, 60), (-1000, 0), (990, 10)], 2),
        ("9c8d", 180, [(990, 10), (980, 20), (925, 75), (925, 75)], 3),
    ] {
        let reading = Reading {
            button: Field::Unreadable,
            ..turn(table(hole, "", pot, 0, &seats))
        };
        let seen = &script.show(&reading, 200).questions.last().unwrap().spot;
        assert_eq!(
            (Some(seen.hand().setup().button), Some(seen.big_blind())),
            (Some(Seat(button)), Some(Chips(20)))
        );
    }
}

#[test]
fn a_slider_that_keeps_its_last_size_does_not_show_the_least_raise() {
    let least = |shown: u64| {
        let reading = Reading {
            big_blind: Field::Value(Chips(20)),
            min_raise: Field::Value(Chips(shown)),
            ..offer(&[ControlKind::Slider], shown)
        };
        Script::new(Action::Call).show(&reading, 200).questions[0]
            .spot
            .min_raise
    };
    assert_eq!([least(40), least(360)], [Some(Chips(40)), None]);
}

#[test]
fn a_total_counts_the_heros_blind_though_no_bet_can_be_read() {
    let unshown = |mut reading: Reading| {
        reading
            .seats
            .iter_mut()
            .for_each(|seat| seat.bet = Field::Unreadable);
        reading
    };
    let mut settings = Script::settings();
    settings.play.raise_to = true;
    let mut script = Script::with(settings, Action::Raise(Chips(160)));
    let waiting = table("7c2d", "", 30, 0, &[(1000, 0), (990, 10), (980, 20)]);
    script.show(&unshown(waiting), 200);
    let raised = turn(table("AhKh", "", 90, 1, &[(980, 20), (940, 60), (990, 10)]));
    script.show(&unshown(raised), 200);
    assert!(
        matches!(script.inputs[0], Command::Type(_, Chips(180))),
        "{:?}",
        script.inputs
    );
}
