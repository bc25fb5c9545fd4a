//! Displays and PokerTH games of the tests' own.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};

use serde_json::Value;
use tempfile::TempDir;

use crate::command::{lines, railbird};
use crate::xvfb::Xvfb;

/// Games run one at a time: a client that is starved of processor time lags beyond its profile.
pub static ONE_GAME: Mutex<()> = Mutex::new(());

pub fn script(name: &str) -> Command {
    Command::new(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/pokerth")
            .join(name),
    )
}

/// Plays with `check_play.py`, which fails on any difference from PokerTH's log; gives its figures.
pub fn check_play(args: &str) -> Value {
    check_tables(args).remove(0)
}

/// The same with the figures of each table.
pub fn check_tables(args: &str) -> Vec<Value> {
    check("check_play.py", args)
}

/// Runs a script that checks the bot's play, and gives its figures.
pub fn check(name: &str, args: &str) -> Vec<Value> {
    let _alone = ONE_GAME.lock().unwrap_or_else(PoisonError::into_inner);
    let output = script(name)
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
    println!("{}", String::from_utf8_lossy(&output.stdout));
    lines(&output.stdout)
}

/// An Xvfb of our own, and the clients started on it.
pub struct Screen {
    pub server: Xvfb,
    pub name: String,
    /// The process id and home folder of each PokerTH.
    pub clients: Vec<(String, String)>,
    pub data: TempDir,
}

impl Screen {
    pub fn new() -> Screen {
        let server = Xvfb::start(2100, 700);
        Screen {
            name: server.name.clone(),
            server,
            clients: Vec::new(),
            data: TempDir::new().unwrap(),
        }
    }

    /// Starts a game with its window at `x`, and gives the window's id.
    pub fn pokerth(&mut self, seats: &str, x: &str) -> String {
        self.pokerth_with(seats, x, &[])
    }

    /// The same with some of the variables that `start_pokerth.sh` reads.
    pub fn pokerth_with(&mut self, seats: &str, x: &str, settings: &[(&str, &str)]) -> String {
        let output = script("start_pokerth.sh")
            .arg(seats)
            .envs(settings.iter().copied())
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

    pub fn xdotool(&self, args: &[&str]) {
        assert!(
            Command::new("xdotool")
                .args(args)
                .env("DISPLAY", &self.name)
                .status()
                .unwrap()
                .success()
        );
    }

    pub fn railbird(&self, args: &str) -> Command {
        let mut command = railbird(self.data.path(), args);
        command.env("DISPLAY", &self.name);
        command
    }

    /// Watches a table, does `meanwhile` once the bot has decided, and gives its status and summary.
    pub fn watch(&mut self, meanwhile: impl FnOnce(&mut Screen)) -> (Option<i32>, Value) {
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

pub fn terminate(pid: &str) {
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
    }
}
