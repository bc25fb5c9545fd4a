//! `railbird play` at the practice table, as a script would run it.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use railbird::unstable::autoplay::Recording;
use railbird::unstable::history::journal::{self, Entry, RECORDING_INDEX as INDEX, Stopped};
use serde_json::Value;
use tempfile::TempDir;

pub fn railbird(data: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_railbird"));
    command
        .args(args.split(' '))
        .current_dir(data)
        .env("RAILBIRD_DATA_DIR", data);
    command
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("XDG_SESSION_TYPE");
    command
}

pub fn lines(text: &[u8]) -> Vec<Value> {
    String::from_utf8_lossy(text)
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

pub fn error_of(output: &Output) -> (i32, String) {
    let stderr = String::from_utf8_lossy(&output.stderr);
    let errors: Vec<_> = stderr
        .lines()
        .filter(|line| line.starts_with("error: "))
        .collect();
    assert_eq!(errors.len(), 1, "{stderr}");
    (output.status.code().unwrap(), errors[0].to_owned())
}

fn play(args: &str) -> (TempDir, Vec<Value>) {
    let data = TempDir::new().unwrap();
    let output = railbird(data.path(), &format!("play --json {args}"))
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    (data, lines(&output.stdout))
}

fn named<'a>(events: &'a [Value], name: &'a str) -> impl Iterator<Item = &'a Value> {
    events.iter().filter(move |event| event["event"] == name)
}

fn journal_of(data: &Path) -> Vec<u8> {
    let files = fs::read_dir(data.join("journals")).unwrap();
    let paths = files.map(|file| file.unwrap().path());
    let journals: Vec<_> = paths
        .filter(|it| it.extension().unwrap() == "jsonl")
        .collect();
    assert_eq!(journals.len(), 1);
    fs::read(&journals[0]).unwrap()
}

#[test]
fn a_seed_repeats_the_game_and_the_journal_holds_it() {
    // On a busy machine, the usual limit could cut a decision short.
    const GAME: &str = "--hands 8 --seed 5 --time-limit 10m";
    let (data, events) = play(GAME);
    assert_eq!(events, play(GAME).1);
    assert_ne!(events[1..], play("--hands 8 --seed 6").1[1..]);
    assert_eq!(events, lines(&journal_of(data.path())));

    let summary = events.last().unwrap();
    let net: i64 = named(&events, "hand")
        .map(|hand| hand["net"].as_i64().unwrap())
        .sum();
    assert_eq!(
        *summary,
        serde_json::json!({"event": "summary", "hands": 8, "net": net, "stopped": "hands"})
    );
    let decision = named(&events, "decision").next().unwrap();
    for key in [
        "hand",
        "street",
        "hole",
        "board",
        "action",
        "amount",
        "equity",
        "reason",
        "latency_ms",
    ] {
        assert!(!decision[key].is_null(), "{key} in {decision}");
    }
}

#[test]
fn a_loss_or_a_win_ends_play_at_the_first_hand_that_reaches_it() {
    let (_, events) = play("--strategy caller --seats 3 --seed 1 --stop-loss 300 --stop-win 300");
    let mut totals = named(&events, "hand").scan(0, |total, hand| {
        *total += hand["net"].as_i64().unwrap();
        Some(*total)
    });
    let last = totals.find(|total| total.abs() >= 300).unwrap();
    assert_eq!(totals.next(), None);
    assert_eq!(
        events.last().unwrap()["stopped"],
        if last < 0 { "stop_loss" } else { "stop_win" }
    );
}

#[test]
fn a_duration_ends_play_between_hands() {
    let (_, events) = play("--strategy caller --seed 1 --duration 5s");
    let summary = events.last().unwrap();
    assert_eq!(summary["stopped"], "duration");
    assert_eq!(summary["hands"], named(&events, "hand").count());
}

#[test]
fn a_dry_run_puts_in_nothing_but_blinds() {
    let (_, events) = play("--strategy maniac --seats 2 --hands 4 --seed 2 --dry-run");
    assert!(named(&events, "decision").any(|decision| decision["amount"].as_u64() > Some(0)));
    assert!(named(&events, "decision").all(|decision| decision["dry_run"] == true));
    assert!(
        named(&events, "hand")
            .all(|hand| -hand["net"].as_i64().unwrap() <= hand["big_blind"].as_i64().unwrap())
    );
}

#[test]
fn a_journal_and_a_recording_say_at_their_start_whether_they_are_a_dry_run() {
    for (flag, dry_run) in [("", false), (" --dry-run", true)] {
        let (data, _) = play(&format!("--hands 1 --seed 2 --record frames{flag}"));
        let start = &lines(&journal_of(data.path()))[0];
        assert_eq!(start["dry_run"] == true, dry_run, "{start}");
        let recording = Recording::open(&data.path().join("frames")).unwrap();
        assert_eq!(recording.start.dry_run, dry_run);
    }
}

#[test]
fn a_recording_has_a_frame_for_each_decision_and_is_never_overwritten() {
    let (data, events) = play("--hands 3 --seed 3 --record frames");
    let recording = Recording::open(&data.path().join("frames")).unwrap();
    let files: Vec<_> = recording
        .moments
        .iter()
        .filter_map(|moment| moment.file.as_ref())
        .collect();
    assert_eq!(files.len(), named(&events, "decision").count());
    assert!(
        files
            .iter()
            .all(|file| data.path().join("frames").join(file).is_file())
    );
    let (status, error) = error_of(
        &railbird(data.path(), "play --hands 1 --record frames")
            .output()
            .unwrap(),
    );
    assert!(
        status == 2 && error.contains("holds a recording already"),
        "{error}"
    );
}

#[test]
fn a_recording_stops_at_its_cap_and_play_goes_on() {
    let (data, events) =
        play("--strategy caller --hands 12 --seed 3 --record frames --record-limit 1");
    let bytes: u64 = fs::read_dir(data.path().join("frames"))
        .unwrap()
        .map(|file| file.unwrap().metadata().unwrap().len())
        .sum();
    assert!(bytes <= 1_000_000, "{bytes}");
    assert!(
        named(&events, "notice")
            .any(|notice| notice["message"].as_str().unwrap().contains("size cap"))
    );
    assert_eq!(events.last().unwrap()["hands"], 12);
}

#[test]
fn bad_choices_are_named() {
    let data = TempDir::new().unwrap();
    for (args, cause) in [
        ("--profile nowhere", "nowhere"),
        ("--strategy nobody", "nobody"),
        ("--seats 11", "--seats"),
        ("--time-limit 8", "unit"),
        ("--time-limit 0s", "--time-limit"),
        ("--strategy rock --gap 5", "gap"),
        ("--window nothing", "the practice table has its own"),
    ] {
        let (status, error) = error_of(
            &railbird(data.path(), &format!("play --hands 1 {args}"))
                .output()
                .unwrap(),
        );
        assert!(
            status == 2 && error.contains(cause),
            "{args}: {status} {error}"
        );
    }
}

#[test]
fn the_samples_of_version_1_open() {
    let formats = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/formats");
    let text = fs::read_to_string(formats.join("journal-v1.jsonl")).unwrap();
    let entries: Vec<Entry> = text
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(
        matches!(&entries[0], Entry::Start(start) if start.version == 1 && start.version <= journal::VERSION)
    );
    assert!(
        matches!(entries.last(), Some(Entry::Summary(summary)) if summary.stopped == Stopped::Hands)
    );

    let recording = Recording::open(&formats.join("recording-v1")).unwrap();
    // What version 1 called `default` has another name now, and still plays its recordings.
    assert_eq!(recording.start.strategy, "exploit");
    let second = Recording::open(&formats.join("recording-v2")).unwrap();
    assert_eq!(
        (&second.start.strategy[..], &second.moments[..]),
        ("default", &recording.moments[..3])
    );
    let decided = recording
        .moments
        .iter()
        .find(|moment| moment.decision.is_some())
        .unwrap();
    assert_eq!(
        decided.reading.hole.value(),
        decided.decision.as_ref().unwrap().hole
    );

    let copy = TempDir::new().unwrap();
    let index = fs::read_to_string(formats.join("recording-v1").join(INDEX)).unwrap();
    fs::write(copy.path().join(INDEX), &index[..index.len() - 20]).unwrap();
    assert_eq!(
        Recording::open(copy.path()).unwrap().moments.len(),
        recording.moments.len() - 1
    );
    fs::write(
        copy.path().join(INDEX),
        index.replacen("\"version\":1", "\"version\":99", 1),
    )
    .unwrap();
    assert!(
        Recording::open(copy.path())
            .unwrap_err()
            .to_string()
            .contains("99")
    );
}

#[cfg(unix)]
mod signals {
    use std::io::{BufRead, BufReader, Read};
    use std::process::Stdio;

    use super::*;

    /// Sends `signal` to a run after its first `event`; gives its status and the rest of its output.
    fn signalled(data: &Path, args: &str, event: &str, signal: &str) -> (Option<i32>, String) {
        let mut bot = railbird(data, "play --json --strategy")
            .arg(args)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut stdout = BufReader::new(bot.stdout.take().unwrap());
        assert!(
            stdout
                .by_ref()
                .lines()
                .any(|line| line.unwrap().contains(event))
        );
        assert!(
            Command::new("kill")
                .args([signal, &bot.id().to_string()])
                .status()
                .unwrap()
                .success()
        );
        let mut rest = String::new();
        stdout.read_to_string(&mut rest).unwrap();
        (bot.wait().unwrap().code(), rest)
    }

    #[test]
    fn ctrl_c_and_sigterm_end_with_a_summary() {
        for (strategy, event, signal) in [
            ("caller", "decision", "-INT"),
            ("caller", "decision", "-TERM"),
            ("exec:sleep 5", "start", "-INT"),
        ] {
            let (status, rest) = signalled(TempDir::new().unwrap().path(), strategy, event, signal);
            assert_eq!(status, Some(130));
            assert_eq!(
                lines(rest.as_bytes()).last().unwrap()["stopped"],
                "interrupted"
            );
        }
    }

    #[test]
    fn the_journal_loads_after_a_kill() {
        let data = TempDir::new().unwrap();
        assert_eq!(
            signalled(data.path(), "caller", "\"event\":\"hand\"", "-KILL").0,
            None
        );
        let output = railbird(data.path(), "stats --json journals")
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        assert!(lines(&output.stdout)[0]["hands"].as_u64() >= Some(1));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_full_disk_is_a_clear_stop() {
        let data = TempDir::new().unwrap();
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        let (status, error) = error_of(
            &railbird(data.path(), "play --json")
                .stdout(full)
                .output()
                .unwrap(),
        );
        assert!(status == 1 && error.contains("the disk is full"), "{error}");
        assert_eq!(
            lines(&journal_of(data.path())).last().unwrap()["stopped"],
            "write_failed"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_summary_that_cannot_be_written_is_a_fault() {
    let data = TempDir::new().unwrap();
    let full = fs::File::create("/dev/full").unwrap();
    let output = railbird(data.path(), "play --hands 1")
        .stdout(full)
        .output();
    assert_eq!(error_of(&output.unwrap()).0, 1);
}

#[test]
fn every_hand_is_saved_for_review_with_its_all_ins() {
    let (data, events) = play("--hands 40 --seed 1 --strategy maniac");
    assert!(named(&events, "decision").any(|it| it["action"] == "all_in"));
    let mut convert = railbird(data.path(), "convert");
    let read = convert.arg(data.path().join("journals")).output().unwrap();
    let hands = String::from_utf8_lossy(&read.stdout)
        .matches("variant = ")
        .count() as u64;
    // Others may bet on for a side pot between two frames. Such a hand has no result, and is named.
    let messages = String::from_utf8_lossy(&read.stderr);
    let named = messages.matches("warning: ").count() as u64;
    assert!(hands + named == 40 && named <= 2, "{hands}: {messages}");
}
