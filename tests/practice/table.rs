//! The practice table as a player meets it.

use std::time::Duration;

use railbird::unstable::desktop::{Desktop, Key};
use railbird::unstable::game::{ActionKind, Chips, SeatState};
use railbird::unstable::practice::layout::Slot;
use railbird::unstable::practice::{
    Arrival, Cause, Options, PracticeTable, PreAction, TURN_LIMIT, Theme,
};
use railbird::unstable::vision::{ControlKind, Field, Reading, Rect};

use crate::audit::{Hit, Incident};
use crate::faulty::FaultyTable;
use crate::injector::{Fault, Faults};
use crate::truth::truth;

const RAISE: ControlKind = ControlKind::Act(ActionKind::Raise);

pub fn open(options: Options) -> FaultyTable {
    FaultyTable::new(options, Faults::default()).unwrap()
}

fn click(table: &mut FaultyTable, area: Rect) {
    table.move_pointer(area.center()).unwrap();
    table.click().unwrap();
}

pub fn press(table: &mut FaultyTable, kind: ControlKind) {
    click(table, table.truth().control(kind).unwrap().area);
}

/// Checks or calls if it is the hero's turn, rebuys if need be, and else waits for a change.
pub fn carry_on(table: &mut FaultyTable) {
    let wanted = [ActionKind::Check, ActionKind::Call].map(ControlKind::Act);
    let truth = table.truth();
    let mut wanted = wanted.into_iter().chain([ControlKind::Rebuy]);
    match wanted.find(|&kind| truth.control(kind).is_some()) {
        Some(kind) => press(table, kind),
        None => table.idle(TURN_LIMIT),
    }
}

pub fn play_until(table: &mut FaultyTable, test: impl Fn(&Reading) -> bool) -> Reading {
    for _ in 0..10_000 {
        if test(&table.truth()) {
            table.take_log();
            return table.truth();
        }
        carry_on(table);
    }
    panic!("it never came");
}

fn incidents(table: &mut FaultyTable) -> Vec<Incident> {
    table.take_log().into_iter().map(|r| r.incident).collect()
}

fn actions(table: &mut FaultyTable) -> Vec<(ActionKind, Chips, Cause)> {
    let acted = |incident| match incident {
        Incident::Acted {
            action,
            added,
            cause,
            ..
        } => Some((action, added, cause)),
        _ => None,
    };
    incidents(table).into_iter().filter_map(acted).collect()
}

#[test]
fn each_size_of_table_seats_that_many() {
    for seats in 0..12 {
        let table = PracticeTable::new(Options {
            seats,
            ..Options::default()
        });
        let seated = table.ok().map(|table| {
            let states = truth(&table).seats.into_iter().map(|seat| seat.state);
            states
                .filter(|&s| s != Field::Value(SeatState::Empty))
                .count()
        });
        assert_eq!(seated, (2..=10).contains(&seats).then_some(seats));
    }
}

#[test]
fn the_clock_folds_the_hero_after_16_seconds() {
    let mut table = open(Options::default());
    play_until(&mut table, |t| t.hero_turn == Field::Value(true));
    table.sleep(TURN_LIMIT - Duration::from_millis(1));
    assert_eq!(actions(&mut table), []);
    table.sleep(Duration::from_millis(1));
    assert_eq!(
        actions(&mut table),
        [(ActionKind::Fold, Chips(0), Cause::Clock)]
    );
}

#[test]
fn a_pre_action_button_acts_when_the_turn_comes() {
    let mut table = open(Options::default());
    assert_eq!(table.truth().hero_turn, Field::Value(false));
    let window = table.area();
    click(&mut table, Slot::Fold.area().translated(window.x, window.y));
    let hit = Hit::PreAction(PreAction::CheckFold);
    assert!(matches!(incidents(&mut table)[..], [Incident::Click { hit: h, .. }] if h == hit));
    table.sleep(Duration::from_millis(100));
    assert_eq!(
        actions(&mut table),
        [(ActionKind::Fold, Chips(0), Cause::PreAction)]
    );
}

#[test]
fn a_typed_amount_is_raised_within_the_rules() {
    for (theme, typed, wanted) in [
        (Theme::Midnight, "4.52", 452),
        (Theme::Midnight, "0,01", 1),
        (Theme::Classic, "452", 452),
        (Theme::Classic, "99999999999999", u64::MAX),
    ] {
        let mut table = open(Options {
            theme,
            ..Options::default()
        });
        let blind = |t: &Reading| t.seats[0].bet == Field::Value(Chips(20));
        let turn = play_until(&mut table, |t| t.control(RAISE).is_some() && blind(t));
        press(&mut table, ControlKind::Amount);
        for key in [Key::SelectAll]
            .into_iter()
            .chain(typed.chars().map(Key::Char))
        {
            table.press(key).unwrap();
        }
        press(&mut table, RAISE);
        let added = Chips(wanted - if theme.raises_to() { 20 } else { 0 });
        let added = added.clamp(turn.min_raise.value().unwrap(), turn.stack.value().unwrap());
        assert_eq!(actions(&mut table)[0].1, added, "{typed}");
    }
}

#[test]
fn a_rebuy_and_leaving_keep_the_true_net() {
    let mut table = open(Options::default());
    play_until(&mut table, |t| t.control(ControlKind::Rebuy).is_some());
    assert_eq!(table.hero_net(), -2000);
    press(&mut table, ControlKind::Rebuy);
    assert_eq!(table.truth().stack, Field::Value(Chips(2000)));
    press(&mut table, ControlKind::Leave);
    assert_eq!(
        (table.truth().hero, table.hero_net()),
        (Field::Absent, -2000)
    );
}

#[test]
fn a_full_table_frees_a_seat_later() {
    let mut table = open(Options {
        arrival: Arrival::Full,
        ..Options::default()
    });
    let free = play_until(&mut table, |t| !t.controls.is_empty());
    assert_eq!(free.hand_number, Field::Value(4));
    press(&mut table, free.controls[0].kind);
    let dealt = play_until(&mut table, |t| t.hole.value().is_some());
    assert_eq!(
        dealt.hero.value().map(ControlKind::Sit),
        Some(free.controls[0].kind)
    );
}

#[test]
fn a_second_click_during_lag_is_logged_as_doubled() {
    let faults = Faults::default().with(Fault::Lag, 1.0);
    let mut table = FaultyTable::new(Options::default(), faults).unwrap();
    let turn = play_until(&mut table, |t| t.hero_turn == Field::Value(true));
    press(&mut table, ControlKind::Act(ActionKind::Fold));
    assert_eq!(table.perfect_look(table.area()), Ok(Some(turn)));
    table.click().unwrap();
    let last = incidents(&mut table).pop();
    assert!(matches!(last, Some(Incident::Click { doubled: true, .. })));
}

#[test]
fn a_late_bet_puts_call_where_check_was() {
    let faults = Faults::default().with(Fault::LateBet, 1.0);
    let mut table = FaultyTable::new(Options::default(), faults).unwrap();
    let checked = |t: &Reading| {
        t.seats
            .iter()
            .any(|s| s.last_action == Field::Value(ActionKind::Check))
    };
    let before = play_until(&mut table, |t| {
        t.to_call == Field::Value(Chips(0)) && checked(t)
    });
    let after = table.perfect_look(table.area()).unwrap().unwrap();
    let place = |t: &Reading, kind| t.control(ControlKind::Act(kind)).unwrap().area;
    assert_eq!(
        place(&before, ActionKind::Check),
        place(&after, ActionKind::Call)
    );
}

#[test]
fn painting_only_the_changes_gives_the_same_picture() {
    let picture = |looks_every_time: bool| {
        let mut table = open(Options {
            pace: Duration::from_millis(500),
            ..Options::default()
        });
        for _ in 0..300 {
            carry_on(&mut table);
            if looks_every_time {
                table.capture(table.area()).unwrap();
            }
        }
        table.capture(table.area()).unwrap().clone()
    };
    assert!(picture(true) == picture(false));
}

#[test]
fn money_is_written_in_each_locale() {
    assert_eq!(Theme::Classic.money(Chips(1_001_420)), "$1,001,420");
    assert_eq!(Theme::Midnight.money(Chips(452)), "4,52 €");
    assert_eq!(Theme::Midnight.money(Chips(101_405)), "1.014,05 €");
}

#[test]
fn typed_amounts_are_in_the_unit_shown() {
    let cases = [("4", 400), ("4,5", 450), ("4,52", 452), (",05", 5)];
    for (typed, chips) in cases {
        assert_eq!(Theme::Midnight.parse(typed), Some(Chips(chips)));
    }
    for typed in ["", "4,521", "4,5,"] {
        assert_eq!(Theme::Midnight.parse(typed), None, "{typed}");
    }
    assert_eq!(Theme::Classic.parse("1420"), Some(Chips(1420)));
}

#[test]
fn the_plain_table_plays_and_shows_what_the_logged_one_does() {
    let options = Options {
        pace: Duration::from_millis(300),
        ..Options::default()
    };
    let (mut logged, mut plain) = (open(options.clone()), PracticeTable::new(options).unwrap());
    let [check, call] = [ActionKind::Check, ActionKind::Call].map(ControlKind::Act);
    let kinds = [check, call, ControlKind::Rebuy];
    for step in 0..200 {
        let now = logged.truth();
        assert_eq!(truth(&plain), now);
        let area = [plain.area(), plain.screen()][usize::from(step % 50 == 0)];
        assert!(plain.capture(area) == logged.capture(area));
        let desktops: [&mut dyn Desktop; 2] = [&mut plain, &mut logged];
        for desktop in desktops {
            if let Some(control) = kinds.iter().find_map(|&kind| now.control(kind)) {
                desktop.move_pointer(control.area.center()).unwrap();
                desktop.click().unwrap();
            }
            desktop.sleep(Duration::from_millis(450));
            desktop.idle(Duration::from_millis(100));
        }
    }
    assert!(logged.hero_hands() > 2);
}
