//! What the vision reads on the table's pixels is the table's true state.

use std::sync::Arc;
use std::time::Duration;

use railbird::unstable::desktop::{Desktop, Key};
use railbird::unstable::game::ActionKind;
use railbird::unstable::practice::layout::Slot;
use railbird::unstable::practice::{Arrival, Options, Theme};
use railbird::unstable::vision::{ControlKind, Profile, Reader, Reading};
use serde_json::Value;

use crate::audit::Incident;
use crate::faulty::FaultyTable;
use crate::harness::{Game, Level, soak_hands};
use crate::table::{open, press};

/// Each field in which `read` differs from `truth`, whose areas are in the window's coordinates.
fn differences(read: &Reading, truth: &Reading) -> Vec<String> {
    fn walk(path: String, read: &Value, truth: &Value, found: &mut Vec<String>) {
        match (read, truth) {
            _ if read == truth => {}
            (Value::Object(a), Value::Object(b)) if a.keys().eq(b.keys()) => {
                a.iter()
                    .for_each(|(key, a)| walk(format!("{path}.{key}"), a, &b[key], found));
            }
            (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
                (0..a.len()).for_each(|at| walk(format!("{path}[{at}]"), &a[at], &b[at], found));
            }
            _ => found.push(format!("{path}: read {read}, truly {truth}")),
        }
    }
    let mut found = Vec::new();
    if read != truth {
        let [read, truth] = [read, truth].map(|reading| serde_json::to_value(reading).unwrap());
        walk(String::new(), &read, &truth, &mut found);
    }
    found
}

fn in_window(mut reading: Reading, table: &FaultyTable) -> Reading {
    let window = table.area();
    for control in &mut reading.controls {
        control.area = control.area.translated(-window.x, -window.y);
    }
    reading
}

/// Does something that a person might: presses any control, types, ticks a pre-action, or waits.
fn fidget(table: &mut FaultyTable, dice: &mut fastrand::Rng) {
    let control = dice.choice(table.truth().controls);
    match control.map(|control| control.kind) {
        Some(ControlKind::Amount) => {
            press(table, ControlKind::Amount);
            table.press(Key::SelectAll).unwrap();
            for digit in dice.u32(1..3000).to_string().chars() {
                table.press(Key::Char(digit)).unwrap();
            }
        }
        Some(ControlKind::Leave | ControlKind::Act(ActionKind::AllIn)) if dice.u8(..8) > 0 => {
            table.idle(Duration::from_secs(1));
        }
        Some(kind) => press(table, kind),
        None if dice.u8(..20) == 0 => {
            let (window, slot) = (table.area(), [Slot::Fold, Slot::Call][dice.usize(..2)]);
            let button = slot.area().translated(window.x, window.y);
            table.move_pointer(button.center()).unwrap();
            table.click().unwrap();
        }
        None => table.idle(Duration::from_secs(1)),
    }
}

fn tables() -> impl Iterator<Item = Options> {
    let sizes = Theme::ALL
        .into_iter()
        .flat_map(|theme| [2, 6, 10].map(|seats| (theme, seats)));
    (0..).zip(sizes).map(|(seed, (theme, seats))| Options {
        seats,
        seed,
        theme,
        ..Options::default()
    })
}

#[test]
fn every_frame_reads_as_the_true_state() {
    let mut wrong = Vec::new();
    for options in tables() {
        let (theme, seed) = (options.theme, options.seed);
        let mut table = open(Options {
            pace: Duration::from_millis(300),
            arrival: Arrival::Full,
            ..options
        });
        let mut reader = Reader::new(Arc::new(Profile::load(theme.profile_name()).unwrap()));
        let (window, mut dice) = (table.area(), fastrand::Rng::with_seed(seed));
        let placement = reader.locate(table.capture(window).unwrap()).unwrap();
        for frame in 0..500 {
            let read = reader
                .read(table.capture(window).unwrap(), &placement)
                .unwrap();
            let found = differences(&read, &in_window(table.truth(), &table));
            wrong.extend(
                found
                    .iter()
                    .map(|d| format!("{theme}, seed {seed}, frame {frame}: {d}")),
            );
            fidget(&mut table, &mut dice);
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn check_readings_acted_on(hands: u64) {
    let mut checked = 0;
    for options in tables() {
        let name = format!("{}, {} seats", options.theme, options.seats);
        let game = Game {
            strategy: "threshold",
            ..Game::new(options, Level::Pixels, hands.div_ceil(6))
        };
        let played = game.play();
        assert_eq!(played.offences(), [""; 0], "{name}");
        let truths = played
            .log
            .iter()
            .filter_map(|record| match &record.incident {
                Incident::Acted { before, .. } => Some(before),
                _ => None,
            });
        for (taken, truth) in played.taken.iter().zip(truths) {
            let read = in_window(taken.reading.clone(), &played.table);
            assert_eq!(
                differences(&read, truth),
                [""; 0],
                "{name}, hand {}",
                taken.decided.hand
            );
            checked += 1;
        }
        println!("{name}: {} hands agree", played.summary.hands);
    }
    println!("{hands} hands, {checked} readings acted on, each equal to the true state");
}

#[test]
fn every_reading_acted_on_is_the_true_state() {
    check_readings_acted_on(120);
}

#[test]
#[ignore = "a long run"]
fn every_reading_acted_on_in_a_long_run_is_the_true_state() {
    check_readings_acted_on(soak_hands(1200));
}
