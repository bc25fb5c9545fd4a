//! Random rivers, against `judge.py`: a count of every deal that shares no code with the solver.

use std::env;
use std::process::Command;

use fastrand::Rng;
use railbird::cards::{Card, Combo};
use serde_json::Value;

use crate::run::{assert_near, railbird};

fn list(count: usize, mut item: impl FnMut() -> String) -> String {
    (0..count).map(|_| item()).collect::<Vec<_>>().join(",")
}

/// The arguments of a game of so many `players`, and those of what it is played for.
fn random_river(rng: &mut Rng, players: usize) -> (String, String) {
    // A short deck makes ties and clashes common.
    let mut deck: Vec<Card> = Card::all().skip(4 * rng.usize(..7)).collect();
    rng.shuffle(&mut deck);
    let board: String = deck[..5].iter().map(Card::to_string).collect();
    let range = |_| {
        let count = rng.usize(3..[150, 90, 24][players - 2]);
        list(count, || {
            rng.shuffle(&mut deck[5..]);
            format!(
                "{}:0.{}",
                Combo::new(deck[5], deck[6]).unwrap(),
                rng.u32(1..10)
            )
        })
    };
    let ranges: Vec<_> = (0..players).map(range).collect();
    let stacks = list(players, || rng.u32(15..500).to_string());
    let trees = [
        ["50", "a"],
        ["75", "none"],
        ["40,a", "2.5"],
        ["33,100", "3,a"],
    ];
    let [bets, raises] = trees[rng.usize(..if players < 4 { 4 } else { 2 })];
    let game = format!(
        "{} --board {board} --pot 100 --stacks {stacks} --river-bets {bets} --river-raises {raises}",
        ranges.join(" ")
    );
    let mut payoff = String::new();
    if rng.bool() {
        payoff += &format!("--rake {} --rake-cap {} ", rng.u32(1..10), rng.u32(3..40));
    }
    if rng.u32(..3) > 0 {
        let others = list(rng.usize(1..3), || rng.u32(10..600).to_string());
        let payouts = ["50,30,20", "65,35", "30,30,30"][rng.usize(..3)];
        payoff += &format!("--payouts {payouts} --others {others}");
        if rng.bool() {
            payoff += &format!(
                " --bounties {}",
                list(players, || rng.u32(..12).to_string())
            );
        }
    }
    (game, payoff)
}

/// `RAILBIRD_JUDGE_SEEDS=100..160` tries others, or more.
#[test]
#[ignore = "needs Python with numpy, as RAILBIRD_PYTHON or python3"]
fn values_and_exploitability_are_those_of_the_judge() {
    let seeds = env::var("RAILBIRD_JUDGE_SEEDS").unwrap_or("0..9".into());
    let (first, end) = seeds.split_once("..").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let export = folder.path().join("river.jsonl");
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let players = 2 + seed as usize % 3;
        let (game, payoff) = random_river(&mut Rng::with_seed(seed), players);
        let ran = railbird(&format!(
            "solve {game} {payoff} --json --export {}",
            export.display()
        ));
        assert_eq!(ran.status, Some(0), "{seed}: {}", ran.err);
        let judged = Command::new(env::var_os("RAILBIRD_PYTHON").unwrap_or("python3".into()))
            .arg("tests/solver/judge.py")
            .arg(&export)
            .args(payoff.split_whitespace())
            .output()
            .unwrap();
        assert!(
            judged.status.success(),
            "{}",
            String::from_utf8_lossy(&judged.stderr)
        );
        let (stated, judged) = (
            ran.json(),
            serde_json::from_slice::<Value>(&judged.stdout).unwrap(),
        );
        let gap = judged["exploitability"].as_f64().unwrap();
        let (claim, time) = (&stated["exploitability"], &stated["elapsed_ms"]);
        println!("{seed}: {players} players, {gap:.5} against {claim} in {time} ms; {payoff}");

        assert!(stated["exact"] == true && (players > 3 || gap <= 0.502));
        assert_eq!(stated["decision_nodes"], judged["decision_nodes"]);
        assert_near(claim, gap, 0.002);
        let pot = stated["pot_in_prizes"].as_f64().unwrap_or(100.0);
        for (player, ev) in judged["evs"].as_array().unwrap().iter().enumerate() {
            assert_near(
                &stated["players"][player]["ev"],
                ev.as_f64().unwrap(),
                2e-5 * pot,
            );
        }
    }
}
