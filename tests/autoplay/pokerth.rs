//! `railbird play` and `railbird doctor` on a real display, against the real PokerTH.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use railbird::unstable::desktop::back_end_name;
use serde_json::Value;
use tempfile::TempDir;

use crate::command::{error_of, lines, railbird};

/// Games run one at a time: a client that is starved of processor time lags beyond its profile.
static ONE_GAME: Mutex<()> = Mutex::new(());

fn script(name: &str) -> Command {
    Command::new(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/pokerth")
            .join(name),
    )
}

/// Plays with `check_play.py`, which fails on any difference from PokerTH's log; gives its figures.
fn check_play(args: &str) -> Value {
    let _alone = ONE_GAME.lock().unwrap_or_else(PoisonError::into_inner);
    let output = script("check_play.py")
        .arg(env!("CARGO_BIN_EXE_railbird"))
        .args(args.split(' '))
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
    lines(&output.stdout).remove(0)
}

/// An Xvfb of our own, and the clients started on it.
struct Screen {
    server: Child,
    name: String,
    /// The process id and home folder of each PokerTH.
    clients: Vec<(String, String)>,
    data: TempDir,
}

impl Screen {
    fn new() -> Screen {
        let args = "-displayfd 1 -screen 0 2100x700x24 -noreset -nolisten tcp";
        let mut server = Command::new("Xvfb")
            .args(args.split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap())
            .read_line(&mut number)
            .unwrap();
        Screen {
            server,
            name: format!(":{}", number.trim()),
            clients: Vec::new(),
            data: TempDir::new().unwrap(),
        }
    }

    /// Starts a game with its window at `x`, and gives the window's id.
    fn pokerth(&mut self, seats: &str, x: &str) -> String {
        let output = script("start_pokerth.sh")
            .arg(seats)
            .env("DISPLAY", &self.name)
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        let text = String::from_utf8(output.stdout).unwrap();
        let value = |key: &str| {
            text.lines()
                .find_map(|line| line.strip_prefix(key))
                .unwrap()
                .to_owned()
        };
        self.clients.push((value("PID="), value("HOME=")));
        self.xdotool(&["windowmove", "--sync", &value("WINDOW="), x, "7"]);
        value("WINDOW=")
    }

    fn xdotool(&self, args: &[&str]) {
        assert!(
            Command::new("xdotool")
                .args(args)
                .env("DISPLAY", &self.name)
                .status()
                .unwrap()
                .success()
        );
    }

    fn railbird(&self, args: &str) -> Command {
        let mut command = railbird(self.data.path(), args);
        command.env("DISPLAY", &self.name);
        command
    }

    /// Watches a table, does `meanwhile` once the bot has decided, and gives its status and summary.
    fn watch(&mut self, meanwhile: impl FnOnce(&mut Screen)) -> (Option<i32>, Value) {
        let mut bot = self
            .railbird("play --profile pokerth --json --dry-run")
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut stdout = BufReader::new(bot.stdout.take().unwrap());
        assert!(
            stdout
                .by_ref()
                .lines()
                .any(|line| line.unwrap().contains("decision"))
        );
        meanwhile(self);
        let mut rest = Vec::new();
        stdout.read_to_end(&mut rest).unwrap();
        (bot.wait().unwrap().code(), lines(&rest).pop().unwrap())
    }
}

fn terminate(pid: &str) {
    Command::new("kill")
        .arg(pid)
        .stderr(Stdio::null())
        .status()
        .unwrap();
}

impl Drop for Screen {
    fn drop(&mut self) {
        for (pid, home) in &self.clients {
            terminate(pid);
            let _ = std::fs::remove_dir_all(home);
        }
        terminate(&self.server.id().to_string());
        self.server.wait().unwrap();
    }
}

#[test]
#[ignore = "needs PokerTH, Xvfb, xdotool and Python"]
fn million_chip_games_agree_with_the_log() {
    let figures =
        check_play("--seats 4 --cash 1000000 --small-blind 2500 -- --hands 25 --strategy random");
    assert!(figures["bets_and_raises"].as_u64() > Some(0), "{figures}");
}

#[test]
#[ignore = "needs PokerTH, Xvfb, xdotool and Python"]
fn it_gets_into_the_next_game() {
    // The stock settings ask about each new game in a dialog, which takes no less than 1,000 chips.
    for game in [
        "--seats 2 --cash 60",
        "--seats 6 --cash 60",
        "--seats 10 --cash 1000 --small-blind 200 --stock",
    ] {
        let figures = check_play(&format!("{game} -- --hands 25 --strategy maniac"));
        assert!(figures["games"].as_u64() > Some(1), "{figures}");
    }
}

#[test]
#[ignore = "needs PokerTH, Xvfb, xdotool, openbox, xlogo and Python"]
fn stock_settings_and_a_window_that_is_moved_and_covered() {
    let figures = check_play("--stock --disturb -- --duration 20s --strategy caller");
    assert!(
        figures["retried"].as_u64() > Some(0),
        "the call blocker swallowed nothing: {figures}"
    );
}

#[test]
#[ignore = "needs PokerTH, Xvfb and xdotool"]
fn a_missing_display_or_client_is_named() {
    let screen = Screen::new();
    let args = "play --profile pokerth";
    for (mut command, cause) in [
        (railbird(screen.data.path(), args), "DISPLAY is not set"),
        (screen.railbird(args), "no table window"),
    ] {
        let (status, error) = error_of(&command.output().unwrap());
        assert!(status == 1 && error.contains(cause), "{error}");
    }
    let (_, error) = error_of(
        &railbird(screen.data.path(), args)
            .env("WAYLAND_DISPLAY", "wayland-0")
            .output()
            .unwrap(),
    );
    assert!(error.contains("Wayland"), "{error}");
    assert_eq!(
        railbird(screen.data.path(), "doctor")
            .output()
            .unwrap()
            .status
            .code(),
        Some(1)
    );
}

#[test]
#[ignore = "needs PokerTH, Xvfb and xdotool"]
fn the_doctor_captures_the_table() {
    let _alone = ONE_GAME.lock().unwrap_or_else(PoisonError::into_inner);
    let mut screen = Screen::new();
    screen.pokerth("3", "33");
    // CI runs this a second time with a binary that has the xcap feature.
    let (binary, back_end) = match std::env::var("RAILBIRD_XCAP_BINARY") {
        Ok(binary) => (binary, "xcap"),
        Err(_) => (env!("CARGO_BIN_EXE_railbird").to_owned(), back_end_name()),
    };
    let mut doctor = Command::new(binary);
    doctor
        .args(["doctor", "--json"])
        .env("DISPLAY", &screen.name)
        .env("RAILBIRD_DATA_DIR", screen.data.path());
    let report = lines(&doctor.output().unwrap().stdout).remove(0);
    let detail = |name: &str| {
        report["checks"]
            .as_array()
            .unwrap()
            .iter()
            .find(|check| check["name"] == name)
            .unwrap()["detail"]
            .as_str()
            .unwrap()
    };
    assert_eq!(report["ok"], true, "{report}");
    assert_eq!(detail("table"), "1024×600 at 33,7");
    assert!(detail("capture").ends_with(back_end), "{report}");
}

#[test]
#[ignore = "needs PokerTH, Xvfb and xdotool"]
fn one_of_two_tables_has_to_be_picked() {
    let _alone = ONE_GAME.lock().unwrap_or_else(PoisonError::into_inner);
    let mut screen = Screen::new();
    let second = [screen.pokerth("9", "1050"), screen.pokerth("2", "5")][1].clone();
    let (status, error) = error_of(&screen.railbird("play --profile pokerth").output().unwrap());
    assert!(status == 2 && error.contains("--window"), "{error}");
    let events = lines(
        &screen
            .railbird(&format!(
                "play --profile pokerth --json --hands 2 --window {second}"
            ))
            .output()
            .unwrap()
            .stdout,
    );
    assert_eq!(events[1]["opponents"], 1, "{events:?}");
}

#[test]
#[ignore = "needs PokerTH, Xvfb and xdotool"]
fn a_screen_corner_or_a_dead_display_stops_it() {
    let _alone = ONE_GAME.lock().unwrap_or_else(PoisonError::into_inner);
    let mut screen = Screen::new();
    screen.pokerth("2", "33");
    let (status, summary) = screen.watch(|screen| screen.xdotool(&["mousemove", "2099", "699"]));
    assert_eq!(
        (status, summary["stopped"].as_str()),
        (Some(130), Some("corner"))
    );
    let (status, summary) = screen.watch(|screen| terminate(&screen.server.id().to_string()));
    assert_eq!(
        (status, summary["stopped"].as_str()),
        (Some(1), Some("display_lost"))
    );
}
