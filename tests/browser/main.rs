//! A client that the bot has never seen: a page whose look and controls vary with a seed. It is
//! calibrated from a user's hands with no label, and then played.
//!
//! Seven seeds in a row have each kind of control. The usual three have steppers, presets, and a slider
//! with one button. `RAILBIRD_SOAK_SEEDS=0..40` tries more, and
//! `RAILBIRD_KEEP=DIR` keeps their files.
#![cfg(target_os = "linux")]

mod client;
mod game;
mod user;
#[path = "../autoplay/xvfb.rs"]
mod xvfb;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use rayon::prelude::*;
use serde_json::Value;

use client::Client;
use game::Game;

const LABELLED: usize = 20;
const HANDS: usize = 12;
/// A client mostly waits, so several run together.
const AT_ONCE: usize = 3;

fn command(client: &Client, folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_railbird"));
    command.args(line.split(' ')).current_dir(folder);
    command
        .env("DISPLAY", &client.display.name)
        .env("RAILBIRD_DATA_DIR", folder);
    command
}

/// Runs railbird on the client's display; gives whether it succeeded, and its output and messages.
fn railbird(client: &Client, folder: &Path, line: &str) -> (bool, String, String) {
    let output = command(client, folder, line).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.success(),
        text(output.stdout),
        text(output.stderr),
    )
}

/// Saves labelled frames: most of them the hero's turns, a hand that the hero has folded, and one that
/// everyone else has.
fn capture_labelled(client: &Client, folder: &Path) {
    let (mut labels, mut rng) = (Vec::new(), fastrand::Rng::with_seed(1));
    while labels.len() < LABELLED {
        let file = format!("{:03}.png", labels.len());
        let mut is_wanted = |game: &Game| match (labels.len(), game.label("")) {
            (0, label) => game.is_over() && label["hole"][0].is_null(),
            (1, label) => label["opponents"] == 0,
            (_, label) => rng.u8(..16) < if label["hero_turn"] == true { 9 } else { 1 },
        };
        let table = client.change(|table| {
            table.game.step();
            while !is_wanted(&table.game) {
                table.game.step();
            }
        });
        labels.push(format!("{}\n", table.game.label(&file)));
        drop(table);
        let line = "calibrate capture fresh --window Test --frames 1";
        let (is_done, _, messages) = railbird(client, folder, line);
        assert!(is_done, "{messages}");
    }
    fs::write(folder.join("fresh/labels.jsonl"), labels.concat()).unwrap();
}

/// Saves the frames and clicks of a user's hands.
fn capture_play(client: &Client, folder: &Path) {
    let line = "calibrate capture shots --window Test --frames 2000";
    let mut capture = command(client, folder, line)
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while !folder.join("shots/timeline.jsonl").exists() {
        assert!(
            capture.try_wait().unwrap().is_none(),
            "the capture has ended"
        );
        thread::sleep(Duration::from_millis(50));
    }
    user::play(client, &folder.join("shots"));
    Command::new("kill")
        .args(["-INT", &capture.id().to_string()])
        .status()
        .unwrap();
    capture.wait().unwrap();
}

fn calibrate_and_play(seed: u64, folder: &Path) -> Result<String, String> {
    let client = Client::open(seed);
    let (seats, control) = {
        let table = client.change(|_| {});
        (table.game.seats(), table.game.control)
    };
    let run = |line: &str| match railbird(&client, folder, line) {
        (true, output, _) => Ok(output),
        (false, _, messages) => Err(format!("{line}: {messages}")),
    };
    capture_play(&client, folder);
    capture_labelled(&client, folder);
    run(&format!(
        "calibrate auto shots --out mine --seats {seats} --window Test"
    ))?;

    let (_, output, messages) = railbird(&client, folder, "replay fresh --profile mine --json");
    let frames = output
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let faults: Vec<Vec<Value>> = frames
        .map(|it| it["differences"].as_array().cloned().unwrap_or_default())
        .collect();
    let right = faults.iter().filter(|it| it.is_empty()).count();
    if 10 * right < 9 * LABELLED || faults.concat().iter().any(|it| !it["read"].is_null()) {
        return Err(format!("fresh frames: {messages}"));
    }

    drop(client.change(|table| {
        table.game.deal();
        table.game.actions.clear();
        table.is_running = true;
    }));
    let events = run(&format!(
        "play --profile mine --strategy random --seed 1 --hands {HANDS} --json"
    ))?;
    let events = events
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let decisions: Vec<Value> = events.filter(|it| it["event"] == "decision").collect();
    let actions = client
        .change(|table| table.is_running = false)
        .game
        .actions
        .clone();
    let agrees = |(action, decision): (&Value, &Value)| {
        (action.as_object().unwrap().iter()).all(|(key, value)| decision[key] == *value)
    };
    let differing = actions.iter().zip(&decisions).find(|&pair| !agrees(pair));
    let raises = actions
        .iter()
        .filter(|it| it["amount"].as_u64() > it["to_call"].as_u64())
        .count();
    if actions.len() != decisions.len() || differing.is_some() || raises == 0 {
        let counts = (actions.len(), decisions.len());
        return Err(format!(
            "{counts:?} actions and decisions, {raises} raises; {differing:?}"
        ));
    }
    let turns = actions.len();
    Ok(format!(
        "{control}, {seats} seats: {right} of {LABELLED} fresh frames, {turns} turns, {raises} raises"
    ))
}

#[test]
#[ignore = "needs Chromium, Xvfb, xdotool and the Liberation fonts"]
fn a_new_client_is_calibrated_from_play_and_played() {
    let seeds = std::env::var("RAILBIRD_SOAK_SEEDS").unwrap_or("2..5".into());
    let (first, end) = seeds.split_once("..").expect("seeds such as 5..40");
    let temporary = tempfile::tempdir().unwrap();
    let kept = std::env::var_os("RAILBIRD_KEEP").map_or(temporary.path().into(), PathBuf::from);
    let fails = |&seed: &u64| {
        let folder = kept.join(format!("seed-{seed}"));
        fs::create_dir_all(&folder).unwrap();
        let outcome = calibrate_and_play(seed, &folder);
        println!(
            "seed {seed}: {}",
            outcome.as_ref().unwrap_or_else(|fault| fault)
        );
        outcome.is_err()
    };
    let seeds = first.parse::<u64>().unwrap()..end.parse().unwrap();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(AT_ONCE).build();
    let failed: Vec<u64> =
        (pool.unwrap()).install(|| seeds.into_par_iter().filter(fails).collect());
    assert_eq!(failed, [0u64; 0]);
}
