//! `railbird solve`.

use serde_json::{Value, json};

use crate::run::{assert_near, railbird};

pub const RIVER: &str =
    "solve AA,76o QQ --board Kd8s3h3c2d --pot 100 --stack 100 --river-bets a/none";
const THREE: &str = "solve AA QQ 99 --board Kd8s3h3c2d --pot 100";
const WIDE: &str = "solve random random --board Ks8d3c --pot 100 --stack 2000";

#[test]
fn json_has_the_promised_keys_and_each_combo() {
    let ran = railbird(&format!("{RIVER} --accuracy 0.02 --json"));
    assert_eq!(ran.status, Some(0));
    assert!(
        ran.err.starts_with("solving 3 decision nodes in "),
        "{}",
        ran.err
    );
    let report = ran.json();
    assert!(
        report["exploitability"].as_f64().unwrap() <= 0.02
            && report["iterations"].as_u64().unwrap() > 0
    );
    assert_eq!(
        (&report["decision_nodes"], &report["stopped"]),
        (&json!(3), &json!("accuracy"))
    );
    assert_near(&report["players"][0]["ev"], 50.0, 0.05);
    assert_near(&report["players"][1]["equity"], 200.0 / 3.0, 0.001);
    let actions = &report["actions"];
    assert_eq!(
        (&actions[0]["action"], &actions[0]["amount"]),
        (&json!("check"), &json!(0))
    );
    assert_eq!(
        (&actions[1]["action"], &actions[1]["amount"]),
        (&json!("all_in"), &json!(100))
    );
    assert_near(&actions[1]["frequency"], 50.0, 0.5);

    let aces = &report["players"][0]["combos"][0];
    assert_eq!(
        (&aces["combo"], &aces["equity"]),
        (&json!("AsAh"), &json!(100.0))
    );
    assert_near(&aces["frequencies"][1], 100.0, 0.1);
    assert_near(&aces["evs"][0], 100.0, 0.01);
    assert_near(&aces["evs"][1], 150.0, 0.5);

    let bets = railbird(&format!("range --json {}", actions[1]["range"]));
    assert_eq!(bets.err, "");
    assert_near(&bets.json()["combos"], 9.0, 0.1);
}

#[test]
fn amounts_with_decimals_are_cents_in_json_and_as_typed_in_lines() {
    let ran = railbird(
        "solve AA,76o QQ --board Kd8s3h3c2d --pot 5.5 --stack '$97.50' --river-bets 33 --node b1.82 --json",
    );
    let report = ran.json();
    assert_eq!(
        (&report["pot"], &report["decimals"]),
        (&json!(732), &json!(2))
    );
    assert_eq!(
        (
            &report["actions"][1]["action"],
            &report["actions"][1]["amount"]
        ),
        (&json!("call"), &json!(182))
    );
}

#[test]
fn csv_has_a_row_for_each_combo_of_both_players() {
    let ran = railbird(&format!("{RIVER} --accuracy 0.02 --node a --csv"));
    let rows: Vec<Vec<_>> = ran
        .out
        .lines()
        .map(|row| row.split(',').collect())
        .collect();
    assert_eq!(
        rows[0].join(","),
        "player,combo,hand,weight,equity,ev,fold frequency,call 100 frequency,fold ev,call 100 ev"
    );
    assert_eq!(rows.len(), 1 + 18 + 6);
    assert_eq!(rows[19][..4], ["IP", "QsQh", "pocket below top", "1"]);
    assert_near(&rows[19][7].parse::<Value>().unwrap(), 50.0, 1.0);
    assert_eq!(rows[19][8], "0");
}

#[test]
fn the_table_shows_players_actions_and_kinds_of_hand() {
    let ran = railbird(&format!("{RIVER} --accuracy 0.01 --list"));
    let lines: Vec<_> = ran
        .out
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    for line in [
        "river: bets a/none; raises 3,a",
        "OOP 100 18.0 33.3% 50.0",
        "all in 100 100% a 50.0%",
        "overpair 33.3% 100.0% 150.0 0% 100%",
    ] {
        assert!(
            lines.iter().any(|shown| shown == line),
            "no {line:?} in\n{}",
            ran.out
        );
    }
    assert!(ran.out.contains("all in 100:\nAA,76o:0.25"), "{}", ran.out);
}

#[test]
fn bad_input_is_refused_by_name_before_any_solving() {
    let river = "--board Kd8s3h3c2d --pot 100 --stack 100";
    for (words, why) in [
        (format!("solve AA:0 QQ {river}"), "OOP's range"),
        (
            format!("solve AA KdKs {river}"),
            "every hand in IP's range uses a card of the board",
        ),
        (format!("solve AsAh AsQs,AhQh {river}"), "the ranges clash"),
        (format!("solve AA XY {river}"), "IP's range"),
        (
            "solve AA QQ --board Kd8s --pot 1 --stack 1".into(),
            "the board has 2 cards",
        ),
        ("solve AA QQ --board Kd8sKd --pot 1 --stack 1".into(), "Kd"),
        (
            "solve AA QQ --board Kd8s2c --pot 0 --stack 1".into(),
            "the pot must be above zero",
        ),
        (
            format!("{WIDE} --turn-bets half"),
            "turn bets: \"half\" is not a bet size",
        ),
        (format!("{WIDE} --flop-bets 0.5"), "half the pot is 50"),
        (format!("{WIDE} --flop-bets -5"), "flop bets"),
        (format!("{WIDE} --flop-bets nan"), "is not a bet size"),
        (
            format!("{WIDE} --flop-bets 33,none"),
            "none cannot stand beside",
        ),
        (
            format!("{WIDE} --river-raises 1"),
            "river raises: a raise of \"1\" is no more than the bet",
        ),
        (
            format!("{WIDE} --flop-bets 1 --flop-raises 1.001"),
            "the tree is endless",
        ),
        (
            format!("{WIDE} --flop-bets 1,2,3 --flop-raises 2,2.1,2.2,2.3"),
            "the tree is endless",
        ),
        (
            format!("{WIDE} --memory 100MB"),
            "over the memory limit of 100.0 MB; try one size of flop bet (",
        ),
        (
            format!("{WIDE} --memory 100MB"),
            "or a depth-limited solve (",
        ),
        (format!("solve AA {river}"), "2 to 6 ranges, not 1"),
        (
            format!("solve 22 33 44 55 66 77 99 {river}"),
            "2 to 6 ranges, not 7",
        ),
        (
            format!("solve AA 99 AA AKs {river}"),
            "P1 and P3 and P4 need the same cards",
        ),
        (
            format!("{THREE} --stacks 5,6"),
            "a stack for each of the 3 ranges, not 2",
        ),
        (
            format!("{THREE} --stacks 5,0,0"),
            "above zero for two players",
        ),
        (
            format!("{THREE} --stacks 5,6,7 --stack 5"),
            "cannot be used with",
        ),
        (
            format!("{THREE} --stack 5 --river-bets 50/none"),
            "one for each of the 3 players",
        ),
        (
            format!("{THREE} --stack 5 --payouts 4,3,2,1"),
            "4 places are paid but 3",
        ),
        (format!("{THREE} --stack 5 --others 9"), "--payouts"),
        (
            format!("{THREE} --stack 5 --payouts 1 --others 0x9"),
            "such as 40x25",
        ),
        (
            format!("{THREE} --stack 5 --payouts 1 --others 2000x9"),
            "at most 1000",
        ),
        (
            format!("{THREE} --stack 5 --payouts 1 --bounties 1,2"),
            "a bounty for each",
        ),
        (
            format!("{THREE} --stack 5 --depth-limited"),
            "a river has no later streets",
        ),
        (format!("{THREE} --stack 5 --export Cargo.toml"), "--force"),
        (
            format!("{WIDE} --depth-limited --lock 'x x 2d' 'x=rest'"),
            "lock a node there",
        ),
        (format!("{WIDE} --memory 8"), "such as 500MB"),
        (format!("{WIDE} --accuracy 0"), "never reached"),
        (format!("{WIDE} --rake 100"), "rake of 100%"),
        (
            format!("{WIDE} --node 'x b7'"),
            "is not one of IP's actions: x, b33, b75",
        ),
        (format!("{WIDE} --lock x 'fold=AA'"), "the lock at \"x\""),
        (
            format!("{WIDE} --lock x 'check=AA; b33=AA:0.5'"),
            "add up to 1.50",
        ),
        (
            format!("{WIDE} --lock x 'check=AA:0.5'"),
            "add up to only 0.50",
        ),
        (format!("{WIDE} --save Cargo.toml/flop"), "cannot write"),
        (format!("{WIDE} --save src"), "cannot write"),
    ] {
        let ran = railbird(&words);
        assert_eq!(ran.status, Some(2), "{words}: {}", ran.err);
        assert!(
            ran.err.contains(why) && !ran.err.contains("solving"),
            "{words}: {}",
            ran.err
        );
    }
}

#[test]
fn a_limit_gives_the_solution_so_far_with_its_true_exploitability() {
    let turn = "solve 22+,A2s+ 55+,KJs+ --board Kd8s3h3c --pot 100 --stack 300 --accuracy 0 --json";
    let cut = railbird(&format!("{turn} --time-limit 100ms"));
    assert!(
        cut.status == Some(0) && cut.err.contains("the limit was reached"),
        "{}",
        cut.err
    );
    let cut = cut.json();
    let again = railbird(&format!("{turn} --iterations {}", cut["iterations"])).json();
    assert_eq!(
        (&cut["exploitability"], &cut["players"]),
        (&again["exploitability"], &again["players"])
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_and_saves_the_solution_so_far() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("turn.solution").display().to_string();
    let turn =
        "solve random random --board Kd8s3h2c --pot 100 --stack 900 --accuracy 0.0001 --json";
    let mut command = crate::run::command(&format!("{turn} --save {file}"));
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap);
    assert!(notes.any(|note| note.contains("exploitability") && note.ends_with("left")));
    assert!(
        Command::new("kill")
            .args(["-INT", &child.id().to_string()])
            .status()
            .unwrap()
            .success()
    );

    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["stopped"], "interrupted");
    assert_eq!(
        railbird(&format!("solve --open {file} --json")).json()["players"],
        report["players"]
    );
}
