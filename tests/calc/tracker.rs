//! `stats` as a tracker of a player's own hands.

use serde_json::Value;

use crate::run::{assert_near, piped};
use crate::sites::{SESSION, STARS, TOURNAMENT, WINAMAX};

fn hero(filters: &str) -> Value {
    let ran = piped(&format!("stats - --json {filters}"), SESSION);
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    let players = ran.json()["players"].as_array().unwrap().clone();
    players
        .into_iter()
        .find(|player| player["name"] == "Hero")
        .unwrap()
}

#[test]
fn each_filter_keeps_its_hands() {
    for (filters, hands, net) in [
        ("", 3, -4250),
        ("--since 2024-07", 1, -2000),
        ("--until 2024-06-29", 2, -2250),
        ("--stakes 0.50/1", 2, -2250),
        ("--stakes NL200", 1, -2000),
        ("--position bb,btn", 2, -2250),
        ("--position sb", 1, -2000),
        ("--seats 6", 2, -2250),
        ("--dealt 2", 1, -2000),
        ("--currency usd --since 2024 --position btn", 1, 0),
    ] {
        let hero = hero(filters);
        assert_eq!([&hero["hands"], &hero["net"]], [hands, net], "{filters}");
    }
    for filters in [
        "--since 2024-02-30",
        "--position x",
        "--seats 11",
        "--since 2025 --until 2024",
    ] {
        let ran = piped(&format!("stats - {filters}"), SESSION);
        let flag = filters.split(' ').next().unwrap();
        assert!(
            ran.status == Some(2) && ran.err.contains(flag),
            "{}",
            ran.err
        );
    }
}

#[test]
fn winnings_are_split_by_luck_showdown_position_and_hand() {
    // Aces lose a pot of $40 to 5 of the 44 rivers: two kings and three queens.
    assert_near(
        &hero("--dealt 2")["adjusted_net"],
        4000.0 * 39.0 / 44.0 - 2000.0,
        1.0,
    );
    let stats = piped("stats - --json", [SESSION, STARS].concat()).json();
    let hero = &stats["players"][0];
    assert_eq!(
        [&hero["showdown_net"], &hero["no_showdown_net"]],
        [-4250, 680]
    );
    let groups = |key: &str| {
        let group = |it: &Value| {
            format!(
                "{} {} {}",
                it["name"].as_str().unwrap(),
                it["hands"],
                it["net"]
            )
        };
        hero[key]
            .as_array()
            .unwrap()
            .iter()
            .map(group)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        groups("by_position"),
        ["BTN 1 0", "SB 1 -2000", "BB 2 -1570"]
    );
    assert_eq!(
        groups("by_hand"),
        ["AKs 1 680", "72o 1 0", "AA 1 -2000", "65s 1 -2250"]
    );
}

#[test]
fn currencies_and_tournament_chips_are_kept_apart() {
    let stats = piped(
        "stats - --json --player Hero",
        [STARS, WINAMAX, TOURNAMENT].concat(),
    )
    .json();
    let ledger = |it: &Value| format!("{} {}", it["currency"].as_str().unwrap(), it["net"]);
    let mut ledgers: Vec<_> = stats["players"]
        .as_array()
        .unwrap()
        .iter()
        .map(ledger)
        .collect();
    ledgers.sort();
    assert_eq!(ledgers, ["EUR 680", "USD 680", "tournament 980"]);
}

#[test]
fn a_style_stands_beside_the_equilibrium() {
    let equilibrium = &hero("")["equilibrium"];
    assert_eq!(equilibrium["seats"], 3);
    assert_near(&equilibrium["first_in_btn"], 45.0, 15.0);
    let table = piped("stats -", SESSION).out;
    assert!(table.contains("Chances  Equilibrium, 3 seats"), "{table}");
}

#[test]
fn a_name_stays_text_in_a_terminal_and_in_a_spreadsheet() {
    let hands = SESSION.replace("Hero", "=a,\"b\"\u{1b}[2J");
    for words in [
        "stats -",
        "stats - --csv",
        "stats - --csv --by hand",
        "review -",
        "convert -",
    ] {
        let out = piped(words, hands.clone()).out;
        assert!(out.contains("[2J") && !out.contains('\u{1b}'), "{out}");
        if words.contains("csv") {
            let mut rows = csv::Reader::from_reader(out.as_bytes());
            let rows: Vec<_> = rows.records().map(Result::unwrap).collect();
            assert_eq!((&rows[0][0], rows.len()), ("'=a,\"b\"\u{fffd}[2J", 3));
        }
    }
}
