//! The bot on a desktop that lets it down in every way that it knows.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use railbird::unstable::practice::{Options, Theme};

use crate::audit::Incident;
use crate::harness::{Game, Level, soak_hands};
use crate::injector::{Fault, Faults};

/// At most one action in this many may be reported as unconfirmed.
const ACTIONS_PER_UNCONFIRMED: usize = 500;

/// The game with this `seed`. Seeds go round the table sizes, themes, paces and strategies.
fn game(seed: u64, level: Level, hands: u64) -> Game {
    let turn = seed as usize;
    let table = Options {
        seats: [6, 2, 10, 3, 6][turn % 5],
        seed,
        theme: Theme::ALL[turn % 2],
        pace: Duration::from_millis([0, 40, 300][turn % 3]),
        ..Options::default()
    };
    Game {
        faults: Faults::ALL,
        strategy: ["tight-aggressive", "random", "caller", "maniac"][turn / 2 % 4],
        ..Game::new(table, level, hands)
    }
}

fn simulate(level: Level, seeds: Range<u64>, hands: u64) {
    let games = seeds.end - seeds.start;
    let (mut offences, mut struck) = (Vec::new(), BTreeMap::new());
    let (mut actions, mut unconfirmed, mut timeouts) = (0, 0, 0);
    for seed in seeds {
        let played = game(seed, level, hands / games).play();
        offences.extend(
            played
                .offences()
                .iter()
                .map(|o| format!("seed {seed}, {o}")),
        );
        for (fault, count) in played.faults() {
            *struck.entry(fault).or_insert(0) += count;
        }
        println!("seed {seed}: {} offences so far", offences.len());
        let disbelieved = played.taken.iter().filter_map(|t| t.unreadable.as_ref());
        let disbelieved = disbelieved.filter(|fields| fields.contains("contradicts"));
        offences.extend(disbelieved.map(|fields| format!("seed {seed}, doubted a true {fields}")));
        actions += played.taken.len();
        unconfirmed += played
            .taken
            .iter()
            .filter(|taken| taken.decided.unconfirmed)
            .count();
        timeouts += played.count(|incident| matches!(incident, Incident::TimedOut { .. }));
    }
    println!(
        "{hands} hands, {actions} actions, {unconfirmed} unconfirmed, {timeouts} turns timed out, faults {struck:?}"
    );
    assert!(offences.is_empty(), "{}", offences.join("\n"));
    assert!(
        unconfirmed <= actions.div_ceil(ACTIONS_PER_UNCONFIRMED),
        "{unconfirmed} of {actions} actions are unconfirmed"
    );
    assert!(struck.keys().eq(&Fault::ALL), "only {struck:?} struck");
}

#[test]
fn faults_cause_no_wrong_click() {
    simulate(Level::Readings, 0..10, 2000);
}

#[test]
fn faults_cause_no_wrong_click_through_pixels() {
    simulate(Level::Pixels, 3..5, 60);
}

#[test]
#[ignore = "a long run"]
fn faults_cause_no_wrong_click_through_pixels_in_a_long_run() {
    simulate(Level::Pixels, 0..10, soak_hands(500));
}

#[test]
#[ignore = "a long run"]
fn faults_cause_no_wrong_click_in_a_long_run() {
    simulate(Level::Readings, 0..40, soak_hands(100_000));
}
