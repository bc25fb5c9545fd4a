//! `convert`.

use std::fs;

use crate::importer::case;
use crate::run::{command, finish, piped};
use crate::sites::{GG, NETS, SESSION, SITES, STARS, TOURNAMENT, WINAMAX, edited, nets, read};

#[test]
fn converted_hands_give_the_same_figures() {
    let hands = [SESSION, TOURNAMENT, GG, WINAMAX].concat();
    let phh = piped("convert -", hands.clone());
    assert_eq!(phh.status, Some(0), "{}", phh.err);
    assert_eq!(
        piped("stats - --json", phh.out).json(),
        piped("stats - --json", hands).json()
    );
    let sample = include_str!("../data/formats/history-extras-1.phhs");
    let zone = "time_zone = \"America/New_York\"\ntime_zone_abbreviation = \"ET\"\n";
    assert_eq!(
        edited(&piped("convert -", STARS).out, &[(zone, "")]),
        sample
    );
    assert_eq!(nets(sample), NETS);
    let later = piped("stats -", edited(sample, &[("version = 1", "version = 2")]));
    assert!(later.err.contains("upgrade railbird"), "{}", later.err);
}

#[test]
fn convert_replaces_an_edited_file_only_when_told_to() {
    let folder = tempfile::tempdir().unwrap();
    let convert = |words: &str, input: &str| {
        let mut command = command(words);
        command.current_dir(folder.path());
        finish(command, input).status
    };
    let saved = || fs::read_to_string(folder.path().join("a.phhs")).unwrap();
    assert_eq!(convert("convert - --out a.phhs", STARS), Some(0));
    fs::write(folder.path().join("a.phhs"), saved() + "# mine\n").unwrap();
    assert_eq!(convert("convert - --out a.phhs", SESSION), Some(2));
    assert_eq!(
        convert("convert - --out a.phhs --force", "no hands"),
        Some(2)
    );
    assert_eq!(read(&saved()).len(), 1);
    assert_eq!(convert("convert - --out a.phhs --force", SESSION), Some(0));
    assert_eq!(read(&saved()).len(), 3);
}

#[test]
fn convert_writes_what_other_programs_can_replay_or_warns() {
    let uncallable = [
        (
            "Hero: calls $3.5 and is all-in",
            "Hero: raises $5 to $9 and is all-in\nUncalled bet ($5) returned to Hero",
        ),
        ("Hero ($4 in", "Hero ($9 in"),
        ("Hero: shows [Kh Kd]\n", ""),
        ("showed [Kh Kd] and ", ""),
    ];
    let ran = piped(
        "convert -",
        edited(&case("all-in-or-fold-board-in-summary.txt"), &uncallable),
    );
    assert!(
        ran.out.contains("'p2 cc'") && ran.out.contains("'p2 sm KhKd'"),
        "{}",
        ran.out
    );
    assert_eq!(ran.err, "");
    for (name, cause) in [
        ("party-cashout-wins.txt", "cash-out"),
        ("cash-drop.txt", "that the site added"),
        ("big-blind-all-in-on-ante.txt", "pokerkit"),
    ] {
        let ran = piped("convert -", case(name));
        assert!(
            ran.status == Some(0) && ran.err.contains(cause),
            "{}",
            ran.err
        );
    }
}

#[test]
fn convert_keeps_the_time_zone() {
    let custom = edited(&case("zone-cet.txt"), &[("2:15:00 CET", "3:15:00 CUST")]);
    let offset = edited(&case("ohh-bonus.ohh"), &[("20:15:00Z", "22:15:00.5+02:00")]);
    for (hands, fields) in [
        (
            case("time-zone.phh"),
            "time_zone = \"America/Toronto\"\ntime_zone_abbreviation = \"ET\"",
        ),
        (
            STARS.to_owned(),
            "time = 20:15:00\ntime_zone = \"America/New_York\"",
        ),
        (
            case("zone-cet.txt"),
            "time = 02:15:00\ntime_zone = \"Europe/Paris\"",
        ),
        (custom, "time_zone = \"Etc/GMT-3\""),
        (WINAMAX.to_owned(), "time_zone = \"UTC\""),
        (SITES[4].to_owned(), "time_zone_abbreviation = \"EDT\""),
        (offset, "time = 20:15:00\ntime_zone = \"UTC\""),
    ] {
        let out = piped("convert -", hands).out;
        assert!(out.contains(fields), "{out}");
    }
}
