//! Strategies, the arena, and the commands `arena`, `advise` and `tune`.

mod advise;
mod arena;
#[cfg(unix)]
mod exec;
mod files;
mod infer;
mod lines;
mod players;
mod pluribus;
mod preflop;
mod simple;
mod strength;
mod textbook;
mod tune;
mod zoo;

use std::path::Path;
use std::process::{Command, Output};

use railbird::cards::{Combo, Notation, parse_cards};
use railbird::unstable::adviser::{Budget, Effort};
use railbird::unstable::game::infer::BareSpot;
use railbird::unstable::game::{Amount, Chips, Spot};
use railbird::unstable::strategy::StrategySpec;
use railbird::unstable::strategy::arena::{Arena, Control, Entrant, Score};
use serde_json::Value;

const LIVE: Budget = Budget::new(1, Effort::Full);

fn spec(name: &str) -> StrategySpec {
    name.parse().unwrap()
}

fn chips(chips: u64) -> Option<Amount> {
    Some(Amount::of_chips(Chips(chips), 0))
}

/// The button of a table of two with 100 big blinds of 20, facing `to_call` in a `pot`.
fn facing(board: &str, pot: u64, to_call: u64) -> BareSpot {
    BareSpot {
        board: parse_cards(board, Notation::English).unwrap(),
        pot: chips(pot),
        to_call: chips(to_call),
        seats: Some(2),
        ..BareSpot::default()
    }
}

fn holding(hole: &str, bare: BareSpot) -> Spot {
    let hole = parse_cards(hole, Notation::English).unwrap();
    bare.spot(Combo::new(hole[0], hole[1]).unwrap()).unwrap()
}

/// How `hero` does with `others` in every other seat. Nobody may make an illegal move.
fn score(arena: &Arena, hero: &dyn Entrant, others: &dyn Entrant, seats: usize) -> Score {
    let mut entrants = vec![others; seats];
    entrants[0] = hero;
    let report = arena.run(&entrants, &Control::default(), None).unwrap();
    for standing in &report.standings {
        assert_eq!(standing.first_fault, None);
    }
    report.standings[0].score
}

fn command(folder: &Path, line: &str) -> Command {
    // Spaces part the words, except between double quotes.
    let words = line
        .split('"')
        .enumerate()
        .flat_map(|(at, part)| match at % 2 {
            0 => part.split_whitespace().collect(),
            _ => vec![part],
        });
    let mut command = Command::new(env!("CARGO_BIN_EXE_railbird"));
    command
        .args(words)
        .current_dir(folder)
        .env("RAILBIRD_DATA_DIR", folder);
    command
}

fn run_in(folder: &Path, line: &str) -> Output {
    command(folder, line).output().unwrap()
}

fn run(line: &str) -> Output {
    run_in(tempfile::tempdir().unwrap().path(), line)
}

fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

fn json(output: &Output) -> Value {
    assert!(output.status.success(), "{}", stderr(output));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[track_caller]
fn assert_refused(output: &Output, cause: &str) {
    assert_eq!(output.status.code(), Some(2), "{}", stderr(output));
    assert!(
        stderr(output).lines().next().unwrap().contains(cause),
        "{}",
        stderr(output)
    );
}
