//! `railbird analyze`.

use assert_cmd::cargo::cargo_bin_cmd;
use railbird::unstable::study::{Field, TypedSpot};
use serde_json::Value;

use crate::driver::Driver;

fn analyze(driver: &Driver, args: &str) -> assert_cmd::assert::Assert {
    let mut command = cargo_bin_cmd!("railbird");
    command
        .env("RAILBIRD_DATA_DIR", driver.data.path())
        .arg("analyze")
        .args(args.split(' '))
        .assert()
}

#[test]
fn json_has_the_figures_that_the_panel_shows() {
    let mut driver = Driver::with_spot("AhKh vs 99+,AQ vs 76s on Qh7h2c3s");
    driver.keys("p120\n40\n100\nsturn\n");
    let run = analyze(&driver, "--spot Turn --json").success();
    let json: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    let number = |pointer: &str| {
        json.pointer(pointer)
            .and_then(Value::as_f64)
            .expect(pointer)
    };

    driver.shows(&format!("{:.2}%", number("/players/1/equity")));
    driver.shows(&format!("{:+.2}", number("/odds/actions/2/ev")));
    driver
        .keys("<Left>")
        .shows(&format!("{:.0}%", number("/distributions/1/quarters/2")));
    driver
        .keys("<Left>")
        .shows(&format!("{} outs", number("/next_card/outs")));
    driver.shows(&format!("{:.1}", number("/next_card/cards/0/equity")));
    assert_eq!(json["odds"]["actions"][1]["amount"], 40);
    assert_eq!(json["hands"]["made"][0]["name"], "ace high");
    assert_eq!(json["heat_map"]["equity"].as_object().unwrap().len(), 169);
}

#[test]
fn text() {
    let run = analyze(
        &Driver::new(),
        "AhKh 99+,AQ --board Qh7h2c3s --pot 120 --to-call 40 --stack 900 --exact",
    )
    .success();
    let text = String::from_utf8_lossy(&run.get_output().stdout);
    let timeless: Vec<_> = text
        .lines()
        .filter(|line| !line.starts_with("Exact"))
        .map(crate::driver::without_solved_figures)
        .collect();
    insta::assert_snapshot!(timeless.join("\n"));
}

/// Whether `railbird` takes these arguments and then `line`.
fn takes(args: &str, line: &str) -> bool {
    let mut command = cargo_bin_cmd!("railbird");
    let output = command.args(args.split(' ')).arg(line).output().unwrap();
    output.status.success()
}

#[test]
fn a_line_that_one_command_or_screen_takes_all_take() {
    let advise = "advise AhKh --time-limit 1ms --line";
    let panel_takes = |line: &str| {
        let mut spot = TypedSpot::default();
        spot.set_text(Field::Line, line.to_owned());
        spot.check().mistakes.is_empty()
    };
    for (line, is_good) in [
        ("co r2.5 btn", true),
        ("CO raises to 2.5, BTN 3bets to 8, CO", true),
        ("20bb ante utg push", true),
        ("co r2.5 btn dances", false),
    ] {
        let taken = [
            takes(advise, line),
            takes("chart --line", line),
            panel_takes(line),
        ];
        assert_eq!(taken, [is_good; 3], "{line}");
    }
    let solve =
        "solve QQ,JJ KK,TT --board Qh7h2c3s9d --pot 5.5 --stack 97.5 --river-bets 50,100,a --node";
    for (river, is_good) in [
        ("x b50%", true),
        ("bb checks, btn bets pot", true),
        ("x push", true),
        ("x dances", false),
    ] {
        let line = format!("btn r2.5 bb c; Qh7h2c: x x; 3s: x x; 9d: {river}");
        let taken = [
            takes(advise, &line),
            panel_takes(&line),
            takes(solve, &line),
            takes(solve, river),
        ];
        assert_eq!(taken, [is_good; 4], "{line}");
    }
}

#[test]
fn bad_input_is_named() {
    for (args, cause) in [
        ("AhKh QQ --board Ah7c2d", "\"Ah\""),
        ("AA AA AA", "no legal deal"),
        ("AhKh QQ --player 3", "--player"),
        ("AhKh QQ --pot 10 --to-call 40", "less than the bet"),
        ("AhKh QQ --pot 1,5", "not an amount"),
        ("--spot none", "nothing is saved"),
    ] {
        let run = analyze(&Driver::new(), args).code(2);
        let error = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(error.contains(cause), "{args}: {error}");
    }
}
