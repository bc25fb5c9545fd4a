//! `railbird play` and `railbird doctor` on a real display, against the real PokerTH.

use std::path::Path;
use std::process::Command;
use std::sync::PoisonError;

use railbird::unstable::desktop::back_end_name;

use crate::command::{error_of, lines, railbird};
use crate::screen::{ONE_GAME, Screen, check_play};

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
#[ignore = "needs PokerTH 2 in RAILBIRD_POKERTH2, Xvfb, xdotool and Python"]
fn pokerth_2_is_played_with_its_pot_buttons_shown_or_hidden() {
    let root = std::env::var("RAILBIRD_POKERTH2").unwrap();
    for game in [
        "--seats 2 --cash 300 --set ShowPotPercentButtons=0 -- --hands 20",
        "--seats 6 --cash 1000 --small-blind 20 --stock -- --hands 10",
    ] {
        let figures = check_play(&format!("--root {root} {game} --strategy maniac"));
        assert_eq!(figures["fallbacks"], 0, "{figures}");
        assert!(figures["bets_and_raises"].as_u64() > Some(0), "{figures}");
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
    let mut doctor = Command::new(env!("CARGO_BIN_EXE_railbird"));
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
    assert!(detail("capture").ends_with(back_end_name()), "{report}");
}

#[test]
#[ignore = "needs PokerTH 2 in RAILBIRD_POKERTH2, Xvfb and xdotool"]
fn the_doctor_fails_a_table_that_it_cannot_read() {
    let _alone = ONE_GAME.lock().unwrap_or_else(PoisonError::into_inner);
    let root = std::env::var("RAILBIRD_POKERTH2").unwrap();
    let check = |settings: &[(&str, &str)]| {
        let mut screen = Screen::new();
        screen.pokerth_with("3", "33", &[&[("PTH_ROOT", &root[..])], settings].concat());
        let output = screen.railbird("doctor --json").output().unwrap();
        let report = lines(&output.stdout).remove(0);
        let mut checks = report["checks"].as_array().unwrap().iter();
        let table = checks.find(|check| check["name"] == "table").unwrap();
        let detail = table["detail"].as_str().unwrap().to_owned();
        (output.status.code().unwrap(), detail)
    };
    // PokerTH 2 shifts its parts with the game, so they tell its window only within the profile's slack.
    let (status, detail) = check(&[]);
    let figures = detail.split(|it: char| !it.is_ascii_digit());
    let figures: Vec<u32> = figures.filter_map(|it| it.parse().ok()).collect();
    let mut pairs = figures.iter().zip([1024, 621, 33, 7]);
    assert!(status == 0 && figures.len() == 4, "{detail}");
    assert!(pairs.all(|(a, b)| a.abs_diff(b) <= 2), "{detail}");

    // A deck whose cards all show its back.
    let deck = tempfile::tempdir().unwrap();
    let stock = Path::new(&root).join("usr/share/games/pokerth/gfx/cards/default_800x480");
    for file in std::fs::read_dir(&stock).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        let is_card = name.starts_with(|it: char| it.is_ascii_digit());
        let source = if is_card { "flipside.png" } else { &name };
        std::fs::copy(stock.join(source), deck.path().join(&name)).unwrap();
    }
    let style = deck.path().join("defaultdeckstyle_800x480.xml");
    let setting = format!("CurrentCardDeckStyle={}", style.display());
    let (status, detail) = check(&[("PTH_EXTRA", &setting)]);
    assert!(status == 1 && detail.contains("hole cards"), "{detail}");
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
    let (status, summary) = screen.watch(|screen| screen.server.stop());
    assert_eq!(
        (status, summary["stopped"].as_str()),
        (Some(1), Some("display_lost"))
    );
}
