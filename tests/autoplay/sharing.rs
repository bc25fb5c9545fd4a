//! The bot at the real PokerTH, on a desktop that is not its own: other windows, other bots, other
//! people, and the user's language and mouse.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::{PoisonError, mpsc};
use std::time::Duration;
use std::{env, fs, thread};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use serde_json::Value;
use tempfile::TempDir;

use crate::command::{error_of, lines};
use crate::screen::{ONE_GAME, Screen, check, check_play, check_tables, script};
use crate::titles::FIRST_PLAY;

const NETWORK_TITLE: &str = "Friday - PokerTH 1.1.2 - The Open-Source Texas Holdem Engine";

/// How long to play: `usual`, unless `RAILBIRD_SOAK` gives a time such as `5m`.
fn duration(usual: &str) -> String {
    env::var("RAILBIRD_SOAK").unwrap_or_else(|_| usual.to_owned())
}

fn count(figures: &Value, key: &str) -> u64 {
    figures[key].as_u64().unwrap()
}

/// Plays, with every run checked against the log, until the cards give the first table one of `key`.
/// Starting PokerTH takes as long as ten hands, so a run should be long enough to succeed more often than not.
fn play_until(key: &str, args: &str) -> Value {
    let mut runs = (0..10).map(|_| check_tables(args).remove(0));
    let found = runs.find(|figures| count(figures, key) > 0);
    found.unwrap_or_else(|| panic!("no {key} in ten runs of {args}"))
}

fn play_beside_a_focus_thief(desktop: &str) {
    // Short stacks, so that the keys between games are tried too.
    let play = format!("--duration {} --strategy random", duration("6s"));
    let figures = check_play(&format!("{desktop} --seats 3 --cash 300 -- {play}"));
    assert_eq!(count(&figures, "stray_keys"), 0);
    assert!(count(&figures, "thefts") > 0, "{figures}");
    assert!(count(&figures, "decisions") > 0, "{figures}");
}

#[test]
#[ignore = "needs PokerTH, Xvfb, xdotool, xev and Python"]
fn a_focus_thief_gets_no_key_without_a_window_manager() {
    play_beside_a_focus_thief("--thief");
}

#[test]
#[ignore = "needs PokerTH, Xvfb, xdotool, xev, openbox and Python"]
fn a_focus_thief_gets_no_key_under_openbox() {
    play_beside_a_focus_thief("--thief --openbox");
}

#[test]
#[ignore = "needs PokerTH, Xvfb, xdotool, xev and Python"]
fn withheld_keys_get_a_notice() {
    let game = "--thief --seats 6 --cash 60";
    let figures = play_until(
        "games_lost",
        &format!("{game} -- --hands 15 --strategy maniac"),
    );
    let notices = figures["notices"].to_string();
    assert!(notices.contains("keys were withheld"), "{figures}");
}

#[test]
#[ignore = "needs PokerTH, Xvfb, xdotool, xlogo and Python"]
fn a_cover_or_a_frozen_client_costs_no_hand() {
    // Each outlasts the time limit, and the wait before a second click.
    let hindrances =
        "--cover middle --kinds top --covered-for 3 --freeze typing clicking --frozen-for 3";
    let figures = check(
        "check_hindrances.py",
        &format!("{hindrances} -- --time-limit 2500ms"),
    );
    assert_eq!(count(&figures[0], "hindrances"), 3);
}

#[test]
#[ignore = "needs PokerTH, Xvfb, xdotool and Python"]
fn two_bots_keep_to_their_own_tables() {
    let play = format!("--duration {} --strategy random", duration("20s"));
    play_until("games_lost", &format!("--seats 6 --cash 60 5000 -- {play}"));
}

#[test]
#[ignore = "needs PokerTH, Xvfb, xdotool and Python"]
fn german_pokerth_is_played_on_after_a_bust() {
    let game = "--language de --seats 10 --cash 1000 --small-blind 200 --stock";
    play_until(
        "games_lost",
        &format!("{game} -- --hands 3 --strategy maniac"),
    );
}

#[test]
#[ignore = "needs PokerTH, Xvfb, xdotool and Python"]
fn spanish_pokerth_is_found_and_played_on_after_a_win() {
    play_until(
        "games_won",
        "--language es --cash 60 -- --hands 10 --strategy maniac",
    );
}

#[test]
#[ignore = "needs PokerTH, Xvfb, xdotool, xmodmap and Python"]
fn swapped_mouse_buttons_play() {
    let figures = check_play("--swap-buttons -- --hands 3 --strategy caller");
    assert!(count(&figures, "decisions") > 0, "{figures}");
}

#[test]
#[ignore = "needs PokerTH, Xvfb, xdotool and Python"]
fn a_first_release_profile_with_its_own_keys_still_leaves_by_the_menu() {
    let shipped = include_str!("../../calibration/pokerth.toml");
    let (head, rest) = shipped.split_once("[play]").unwrap();
    let tail = &rest[rest.find("[groups]").unwrap()..];
    let play = FIRST_PLAY.replace("Start Local Game", "Start Local");
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("mine.toml");
    fs::write(&file, [head, &play, tail].concat()).unwrap();
    let game = format!("--profile {} --seats 10 --cash 60", file.display());
    play_until(
        "games_lost",
        &format!("{game} -- --hands 10 --strategy maniac"),
    );
}

#[test]
#[ignore = "needs PokerTH, Xvfb and xdotool"]
fn a_second_bot_is_refused_until_the_first_is_killed() {
    let _alone = ONE_GAME.lock().unwrap_or_else(PoisonError::into_inner);
    let mut screen = Screen::new();
    screen.pokerth("2", "33");
    let mut first = screen.railbird("play --profile pokerth --json --dry-run");
    let mut first = first.stdout(Stdio::piped()).spawn().unwrap();
    let mut events = BufReader::new(first.stdout.take().unwrap());
    events.read_line(&mut String::new()).unwrap();

    let elsewhere = TempDir::new().unwrap();
    let mut second = screen.railbird("play --profile pokerth --hands 1");
    second.envs(["HOME", "TMPDIR", "RAILBIRD_DATA_DIR"].map(|name| (name, elsewhere.path())));
    let refusal = second.output().unwrap();
    first.kill().unwrap();
    first.wait().unwrap();
    let (status, error) = error_of(&refusal);
    assert!(status == 1 && error.contains("another railbird"), "{error}");
    assert!(second.output().unwrap().status.success());
}

/// What the panel shows once the `pokerth` profile has been started from it.
fn panel_after_start(screen: &Screen, awaited: &str) -> String {
    let size = PtySize {
        cols: 240,
        ..PtySize::default()
    };
    let pty = native_pty_system().openpty(size).unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_railbird"));
    command.env("DISPLAY", &screen.name);
    command.env("RAILBIRD_DATA_DIR", screen.data.path());
    let mut panel = pty.slave.spawn_command(command).unwrap();
    let (mut reader, (sender, output)) = (pty.master.try_clone_reader().unwrap(), mpsc::channel());
    thread::spawn(move || {
        let mut bytes = [0; 8192];
        while let Ok(count @ 1..) = reader.read(&mut bytes) {
            let _ = sender.send(bytes[..count].to_vec());
        }
    });
    let mut terminal = vt100::Parser::new(24.try_into().unwrap(), 240.try_into().unwrap(), 0);
    let mut keyboard = pty.master.take_writer().unwrap();
    for (text, keys) in [
        ("Range editor", "2"),
        ("Strategy", "pokerth\r"),
        (awaited, ""),
    ] {
        while !terminal.screen().contents().contains(text) {
            match output.recv_timeout(Duration::from_secs(30)) {
                Ok(bytes) => terminal.process(&bytes),
                Err(_) => break,
            }
        }
        keyboard.write_all(keys.as_bytes()).unwrap();
    }
    panel.kill().unwrap();
    terminal.screen().contents()
}

#[test]
#[ignore = "needs PokerTH, Xvfb and xdotool"]
fn a_network_game_is_played_only_as_a_private_game() {
    let _alone = ONE_GAME.lock().unwrap_or_else(PoisonError::into_inner);
    let mut screen = Screen::new();
    let window = screen.pokerth("2", "33");
    let retitle = |screen: &mut Screen| {
        screen.xdotool(&["set_window", "--name", NETWORK_TITLE, &window]);
    };
    let (status, summary) = screen.watch(retitle);
    assert_eq!(
        (status, summary["stopped"].as_str()),
        (Some(1), Some("network_game"))
    );

    for flags in ["--hands 1", "--dry-run", &format!("--window {window}")] {
        let mut bot = screen.railbird(&format!("play --profile pokerth {flags}"));
        let (status, error) = error_of(&bot.output().unwrap());
        assert!(status == 2 && error.contains("--private-game"), "{error}");
    }
    let panel = panel_after_start(&screen, "--private-game");
    assert!(panel.contains("is a network game"), "{panel}");

    let mut bot = screen.railbird("play --profile pokerth --private-game --json --hands 1");
    let events = lines(&bot.output().unwrap().stdout);
    assert_eq!(events[1]["event"], "decision", "{events:?}");
    assert_eq!(events.last().unwrap()["stopped"], "hands", "{events:?}");

    let help = screen.railbird("play --help").output().unwrap().stdout;
    assert!(String::from_utf8_lossy(&help).contains("all players must agree"));
}

#[test]
#[ignore = "needs PokerTH, Xvfb and xdotool"]
fn a_click_at_a_frozen_client_is_journalled_as_unconfirmed() {
    let alone = ONE_GAME.lock().unwrap_or_else(PoisonError::into_inner);
    let mut screen = Screen::new();
    screen.pokerth("2", "33");
    let (pid, home) = screen.clients[0].clone();
    // The strategy stops the client, so that the click surely finds it frozen.
    let answer = r#"{"action": "all_in"}"#;
    let freezer = format!("while read -r turn; do kill -STOP {pid}; echo '{answer}'; done");
    fs::write(screen.data.path().join("freezer"), freezer).unwrap();
    let mut bot = screen.railbird("play --profile pokerth --json --strategy");
    let bot = bot.arg("exec:sh freezer").stdout(Stdio::piped());
    let bot = bot.stderr(Stdio::null()).spawn().unwrap();
    // A frozen client needs no processor time, so other games can go ahead.
    drop(alone);
    let output = bot.wait_with_output().unwrap();
    Command::new("kill").args(["-CONT", &pid]).status().unwrap();

    let journals = fs::read_dir(screen.data.path().join("journals")).unwrap();
    let journal = lines(&fs::read(journals.last().unwrap().unwrap().path()).unwrap());
    let decisions: Vec<_> = (journal.iter())
        .filter(|event| event["event"] == "decision")
        .map(|event| (event["action"].as_str(), event["unconfirmed"].as_bool()))
        .collect();
    assert_eq!(decisions, [(Some("all_in"), Some(true))], "{journal:?}");
    assert_eq!(output.status.code(), Some(1));
    // Once it runs again, the client does play the click.
    let logs = fs::read_dir(format!("{home}/.pokerth/log-files")).unwrap();
    let log = logs.map(|entry| entry.unwrap().path()).min().unwrap();
    let played = (0..100).any(|_| {
        thread::sleep(Duration::from_millis(100));
        let hands = lines(&script("pokerth_log.py").arg(&log).output().unwrap().stdout);
        let mut actions =
            (hands.iter()).flat_map(|hand| hand["actions"]["preflop"].as_array().unwrap());
        actions.any(|action| action["seat"] == 1 && action["action"] == "all_in")
    });
    assert!(played);
}
