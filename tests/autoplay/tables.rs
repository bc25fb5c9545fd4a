//! Several tables in one process, and displays other than the user's own X11.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::PoisonError;

use serde_json::Value;

use crate::command::{error_of, lines, railbird};
use crate::screen::{ONE_GAME, Screen, check_play, check_tables, terminate};

#[test]
#[ignore = "needs PokerTH, Xvfb, xdotool and Python"]
fn two_tables_in_one_process_agree_with_their_logs() {
    let tables =
        check_tables("--together --seats 3 --cash 200 2000 -- --hands 40 --strategy random");
    assert!(tables.len() == 2 && tables.iter().all(|it| it["decisions"].as_u64() > Some(3)));
}

#[test]
#[ignore = "needs PokerTH, Xvfb, xdotool, weston, Xwayland and Python"]
fn it_plays_under_rootless_xwayland() {
    let figures = check_play("--xwayland --seats 3 --cash 200 -- --hands 15 --strategy random");
    assert!(figures["bets_and_raises"].as_u64() > Some(0), "{figures}");
}

#[test]
#[ignore = "needs PokerTH, Xvfb, Xephyr and Python"]
fn it_launches_its_client_shown_or_hidden() {
    for how in ["shown", "hidden"] {
        check_play(&format!(
            "--launch {how} --seats 3 -- --hands 8 --strategy random"
        ));
    }
}

#[test]
#[ignore = "needs PokerTH and Xvfb"]
fn a_client_that_cannot_be_launched_is_named() {
    let data = tempfile::tempdir().unwrap();
    for (client, cause) in [
        ("no-such-client", "cannot start \"no-such-client\""),
        ("sh -c 'echo no luck >&2; exit 3'", "no luck"),
    ] {
        let mut play = railbird(data.path(), "play --profile pokerth --hidden --launch");
        let (status, error) = error_of(&play.arg(client).output().unwrap());
        assert!(status == 1 && error.contains(cause), "{error}");
    }
}

#[test]
#[ignore = "needs PokerTH, Xvfb and xdotool"]
fn a_table_that_opens_is_joined_and_one_journal_counts_both() {
    let _alone = ONE_GAME.lock().unwrap_or_else(PoisonError::into_inner);
    let mut screen = Screen::new();
    let first = screen.pokerth("2", "1060");
    let twice = format!("play --profile pokerth --window {first} --window {first}");
    let (status, error) = error_of(&screen.railbird(&twice).output().unwrap());
    assert!(status == 2 && error.contains("only one seat"), "{error}");

    let mut bot = screen.railbird("play --profile pokerth --all-tables --strategy rock --json");
    let mut bot = bot
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let read = BufReader::new(bot.stdout.take().unwrap()).lines();
    let mut events = read.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    let mut hand_at = |table: u32| events.any(|it| it["event"] == "hand" && it["table"] == table);
    assert!(hand_at(1));
    // The second client is started with the pointer, which the bot must leave alone meanwhile.
    let signal = |name: &str| {
        Command::new("kill")
            .args([name, &bot.id().to_string()])
            .status()
    };
    assert!(signal("-STOP").unwrap().success());
    screen.pokerth("3", "5");
    assert!(signal("-CONT").unwrap().success());
    assert!(hand_at(2));
    terminate(&bot.id().to_string());
    let summaries: Vec<Value> = events.filter(|it| it["event"] == "summary").collect();
    assert_eq!(
        (summaries.len(), bot.wait().unwrap().code()),
        (2, Some(130))
    );

    let stats = lines(
        &screen
            .railbird("stats journals --json")
            .output()
            .unwrap()
            .stdout,
    );
    let players = stats[0]["players"].as_array().unwrap();
    let own = players
        .iter()
        .find(|it| it["name"] == "rock at pokerth")
        .unwrap();
    for key in ["hands", "net"] {
        let sum: i64 = summaries.iter().map(|it| it[key].as_i64().unwrap()).sum();
        assert_eq!(own[key], sum, "{key}");
    }
}
