//! The bot's life at the table: finding a seat, rebuying, banking, and keeping count.

use assert_cmd::cargo::cargo_bin_cmd;
use railbird::unstable::game::Chips;
use railbird::unstable::practice::{Arrival, Options, Theme};
use railbird::unstable::vision::{ControlKind, Field};

use crate::audit::{Hit, Incident};
use crate::harness::{Game, Level, Played};
use crate::injector::Faults;

fn clicks(played: &Played) -> impl Iterator<Item = ControlKind> {
    played
        .log
        .iter()
        .filter_map(|record| match record.incident {
            Incident::Click {
                hit: Hit::Control(kind),
                swallowed: false,
                ..
            } => Some(kind),
            _ => None,
        })
}

fn assert_books_agree(played: &Played) {
    assert_eq!(played.offences(), [""; 0]);
    assert_eq!(played.summary.net, played.table.hero_net());
    // The bot learns that its last hand is over from the next deal.
    assert!(played.table.hero_hands() - played.summary.hands <= 1);
}

#[test]
fn the_bot_takes_a_free_seat_and_reads_from_it() {
    let mut taken = Vec::new();
    for seed in 0..6 {
        let table = Options {
            seats: [10, 6, 2][seed as usize % 3],
            seed,
            theme: Theme::ALL[seed as usize / 3],
            arrival: [Arrival::Standing, Arrival::Full][seed as usize % 2],
            ..Options::default()
        };
        let played = Game::new(table, Level::Pixels, 5).play();
        assert_books_agree(&played);
        let Some(ControlKind::Sit(seat)) = clicks(&played).next() else {
            panic!("seed {seed}: the first click was not on a seat");
        };
        assert!(
            played
                .taken
                .iter()
                .all(|action| action.reading.hero == Field::Value(seat))
        );
        taken.push(seat);
    }
    assert!(taken.iter().any(|&seat| seat != taken[0]));
}

#[test]
fn the_bot_rebuys_and_banks_without_losing_count() {
    let game = Game {
        strategy: "maniac",
        bank_at: Some(Chips(500)),
        ..Game::new(Options::default(), Level::Pixels, 60)
    };
    let played = game.play();
    assert_books_agree(&played);
    for wanted in [ControlKind::Rebuy, ControlKind::Leave] {
        assert!(clicks(&played).any(|kind| kind == wanted), "no {wanted:?}");
    }
}

#[test]
fn a_seed_gives_the_same_game_on_readings_and_through_pixels() {
    let log = |seed, level| {
        let table = Options {
            seed,
            ..Options::default()
        };
        Game::new(table, level, 20).play().log
    };
    assert!(log(7, Level::Readings) == log(7, Level::Pixels));
    assert!(log(7, Level::Readings) != log(8, Level::Readings));
}

#[test]
fn a_seed_gives_the_same_faults() {
    let game = Game {
        faults: Faults::ALL,
        ..Game::new(Options::default(), Level::Readings, 100)
    };
    assert!(game.play().log == game.play().log);
}

#[test]
fn play_needs_no_display_and_repeats_from_a_seed() {
    let data = tempfile::tempdir().unwrap();
    let events = || {
        let mut command = cargo_bin_cmd!("railbird");
        command
            .env("RAILBIRD_DATA_DIR", data.path())
            .env_remove("DISPLAY");
        let run = command
            .args(["play", "--hands", "10", "--seed", "3", "--json"])
            .assert();
        String::from_utf8(run.success().get_output().stdout.clone()).unwrap()
    };
    let first = events();
    assert!(
        first
            .lines()
            .last()
            .unwrap()
            .contains(r#""event":"summary","hands":10"#)
    );
    assert_eq!(first, events());
}
