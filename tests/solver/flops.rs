//! `railbird flops`, and the report on the next card.

use serde_json::{Value, json};

use crate::run::{Scratch, assert_near, railbird};

const GAME: &str = "TT-77,KQs,AJs JJ+,AKs,76s --pot 100 --stack 150 --flop-bets 50 --flop-raises none \
    --turn-bets none --river-bets a --depth-limited=coarse --iterations 12";

fn numbers(rows: &Value, pointer: &str) -> Vec<f64> {
    let number = |row: &Value| row.pointer(pointer).unwrap().as_f64().unwrap();
    rows.as_array().unwrap().iter().map(number).collect()
}

#[test]
fn a_row_has_the_figures_of_solve_and_a_stopped_report_goes_on() {
    let scratch = Scratch::new();
    let flops = format!("flops {GAME} --node x --boards Ks8d3c,Th6h5h");
    let first = scratch
        .run(&format!("{flops} --only rainbow --json"))
        .json();
    let solved = railbird(&format!("solve {GAME} --node x --board Ks8d3c --json")).json();
    let row = &first["flops"][0];
    assert_eq!(
        (&row["board"], &row["weight"]),
        (&json!(["Ks", "8d", "3c"]), &json!(24))
    );
    for (list, key) in [
        ("players", "/ev"),
        ("players", "/equity"),
        ("actions", "/frequency"),
        ("actions", "/amount"),
    ] {
        assert_eq!(numbers(&row[list], key), numbers(&solved[list], key));
    }

    let both = scratch.run(&format!("{flops} --sort ev --group-by suits --json"));
    assert!(both.err.starts_with("1 flop solved before"), "{}", both.err);
    let both = both.json();
    let (evs, weights) = (
        numbers(&both["flops"], "/players/1/ev"),
        numbers(&both["flops"], "/weight"),
    );
    assert!(evs[0] > evs[1] && weights == [24.0, 4.0] && both["flops"][0] == *row);
    assert_eq!(numbers(&both["groups"], "/players/1/ev"), evs);
    assert_near(
        &both["mean"]["players"][1]["ev"],
        (6.0 * evs[0] + evs[1]) / 7.0,
        (evs[0] - evs[1]) / 10.0,
    );

    let csv = scratch.run(&format!("{flops} --csv")).out;
    assert!(csv.starts_with(
        "board,high,pairing,suits,connectedness,weight,reached,check frequency,bet 50 frequency,\
         OOP ev,IP ev,OOP equity,IP equity,note\nKs8d3c,K-high,unpaired,rainbow,disconnected,24,"
    ));
    assert!(scratch.run(&flops).out.contains("· check   █ bet 50"));
    // Another game shares nothing with it.
    let raked = scratch.run(&format!("{flops} --rake 5 --time-limit 1ns --json"));
    assert!(raked.err.contains("stopped after 0 of 2") && raked.json()["flops"] == json!([]));

    // A kept flop of this version opens, and one that is damaged is solved again.
    let kept = scratch
        .files()
        .into_keys()
        .find(|it| it.ends_with("Ks8d3c.toml"))
        .unwrap();
    std::fs::copy("tests/data/formats/flop-1.toml", &kept).unwrap();
    assert_eq!(
        scratch.run(&format!("{flops} --json")).json()["flops"][0]["players"][0]["ev"],
        40.0
    );
    std::fs::write(&kept, "version = 1\nnodes = [").unwrap();
    assert_eq!(
        scratch.run(&format!("{flops} --json")).json()["flops"][0],
        *row
    );
}

#[test]
fn a_flop_that_cannot_come_or_a_node_that_is_not_reached_is_marked() {
    let scratch = Scratch::new();
    let game = GAME.replace("TT-77,KQs,AJs", "AA");
    let ran = scratch.run(&format!(
        "flops {game} --boards AsAhAd,Ks8d3c --lock '' x=rest --node b --json"
    ));
    let rows = &ran.json()["flops"];
    assert!(
        rows[0]["note"]
            .as_str()
            .unwrap()
            .contains("uses a card of the board")
    );
    assert!(rows[0]["players"][0]["ev"].is_null() && ran.status == Some(0));
    assert!(
        rows[1]["note"].as_str().unwrap().contains("reached"),
        "{rows}"
    );
}

#[test]
fn bad_input_is_refused_before_any_flop_is_solved() {
    let scratch = Scratch::new();
    for (flags, cause) in [
        ("--boards Ks8d", "Ks8d is not a flop"),
        ("--boards Ks8d3c2h", "is not a flop"),
        ("--boards KsKs3c", "Ks"),
        ("--boards Ks8d3c,3cKs8d", "named twice"),
        ("--count 0", "1..=1755"),
        ("--node 'x b7'", "is not one of IP's actions"),
        ("--sort luck", "ev-ip"),
        ("--only wet", "two-tone"),
        ("--boards Ks8d3c --only paired", "none of the boards"),
        ("--lock 'x x 2c 2d' x=rest", "the lock at"),
    ] {
        scratch.refuses(&format!("flops {GAME} {flags}"), cause);
    }
    scratch.refuses("flops AhKh QQ --pot 5 --stack 9", "name the flops");
    scratch.refuses(
        "flops --line 'btn r2.5 bb c; Ks8d3c'",
        "leave out the cards",
    );
    scratch.refuses(
        "flops --line 'btn r2.5 bb f'",
        "must end at a turn on the flop",
    );
}

#[test]
fn a_line_names_the_spot() {
    let report = Scratch::new()
        .run("flops --line '40bb co r2 bb c; x' --time-limit 1ns --json")
        .json();
    assert_eq!(
        (&report["names"], &report["pot"]),
        (&json!(["BB", "CO"]), &json!(450))
    );
    assert_eq!(
        (&report["line"], &report["player"]),
        (&json!("x"), &json!(1))
    );
}

#[test]
fn each_next_card_has_the_figures_of_its_node() {
    let turn = "solve TT-77,KQs JJ+,76s --board Ks8d3h2h --pot 100 --stack 100 --turn-bets 50 \
        --river-bets a --iterations 20 --json";
    for (line, queen) in [("x b", "x b c Qh"), ("x x 5c x", "x x Qh x")] {
        let report = railbird(&format!("{turn} --node '{line}' --next-card")).json();
        let (cards, node) = (
            report["cards"].as_array().unwrap(),
            railbird(&format!("{turn} --node '{queen}'")).json(),
        );
        let row = cards.iter().find(|it| it["board"][4] == "Qh").unwrap();
        assert_eq!(
            (cards.len(), &row["texture"]["suits"]),
            (48, &json!("three-flush"))
        );
        assert_eq!(
            numbers(&row["players"], "/ev"),
            numbers(&node["players"], "/ev")
        );
        assert_eq!(
            numbers(&row["actions"], "/frequency"),
            numbers(&node["actions"], "/frequency")
        );
    }
    assert!(
        railbird(&format!("{turn} --node 'b f' --next-card"))
            .err
            .contains("no card comes")
    );
}
