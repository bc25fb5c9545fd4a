use std::io;

use serde_json::json;

use crate::run::{assert_near, command, finish, railbird};

#[test]
fn equity_has_the_promised_json() {
    let ran = railbird("equity 'kh ah' QsQd --board Qh7h2c --dead 3h4h5h --exact --json");
    assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""));
    let result = ran.json();
    assert_eq!(result["method"], "exact");
    assert_eq!(result["trials"], 42 * 41 / 2);
    assert!(result["elapsed_ms"].is_f64());
    let first = &result["players"][0];
    assert_eq!(first["range"], "AhKh");
    for (key, value) in [
        ("equity", 17.886179),
        ("win", 17.886179),
        ("tie", 0.0),
        ("std_error", 0.0),
    ] {
        assert_near(&first[key], value, 1e-4);
    }
}

#[test]
fn a_seed_repeats_a_sampled_run_in_either_notation() {
    let run = |spot| {
        railbird(&format!(
            "equity {spot} --opponents 2 --trials 2e4 --seed 7 --json"
        ))
        .json()
    };
    let english = run("AsKh --board 2c3dTh");
    assert_eq!(english["method"], "monte-carlo");
    assert_eq!(english["players"][2]["range"], "random");
    let spanish = run("1p,13C --board 2T,3D,10C --notation es");
    assert_eq!(english["players"], spanish["players"]);
}

#[test]
fn bad_input_gets_one_line_that_names_it() {
    let long = format!("equity {} QQ", "Z".repeat(5000));
    for (words, expected) in [
        ("equity 7h7h 3sAd", "player 1: \"7h7h\" has 7h twice"),
        (
            "equity AhKh QQ --board Ah7c2d",
            "board: \"Ah\" is already in player 1's hand",
        ),
        ("equity AhKh AA,ZZ", "player 2: \"ZZ\""),
        ("equity AA AA AA", "no legal deal"),
        (
            "equity AA KK --dead 2c2c",
            "dead cards: \"2c\" is there twice",
        ),
        ("equity AA KK --board 2c3c4c5c6c7c", "at most 5"),
        ("equity 1P,13C QQ", "--notation es"),
        ("equity AhKh", "--opponents N"),
        ("equity AhKh --opponents 10", "not 11"),
        ("equity AhKh --opponents 18446744073709551615", "2 to 10"),
        ("equity --batch no-such.csv", "cannot read no-such.csv"),
        (&long, "ZZZ…\""),
        ("range ''", "empty"),
        ("eval AhKhQh", "5 to 7 cards, not 3"),
        ("eval AhKhQhJhAh", "\"Ah\" is there twice"),
    ] {
        let ran = railbird(words);
        assert_eq!((ran.status, ran.out.as_str()), (Some(2), ""), "{words}");
        assert!(ran.err.contains(expected), "{}", ran.err);
        assert!(
            ran.err.lines().count() == 1 && ran.err.len() < 250,
            "{}",
            ran.err
        );
    }
}

#[test]
fn a_budget_that_makes_no_sense_is_refused() {
    for budget in [
        "--trials 0",
        "--trials 1.000",
        "--precision nan",
        "--precision -1",
        "--time-limit 5",
        "--threads 0",
        "--exact --trials 5",
    ] {
        let ran = railbird(&format!("equity AA KK {budget}"));
        assert_eq!(ran.status, Some(2), "{budget}");
    }
}

#[test]
fn likely_slips_are_warned_of() {
    let ran = railbird("equity QQ+, T9s+ 22 --trials 10");
    assert_eq!(ran.status, Some(0));
    assert!(ran.err.contains("\"QQ+,\" ends in a comma"), "{}", ran.err);
    assert!(ran.err.contains("player 2: \"T9s+\""), "{}", ran.err);
}

#[cfg(unix)]
#[test]
fn a_huge_enumeration_shows_progress_and_stops_with_an_estimate() {
    use std::io::BufRead;
    use std::process::{Command, Stdio};

    let mut child = command("equity 60% 60% 60% 50% 50% 50% --exact --json")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut progress = io::BufReader::new(child.stderr.take().unwrap()).lines();
    let first = progress.next().unwrap().unwrap();
    let pid = child.id().to_string();
    Command::new("kill").args(["-INT", &pid]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(
        first.contains("% done") && first.contains(" left"),
        "{first}"
    );
    assert_eq!(output.status.code(), Some(130));
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(result["method"], "monte-carlo");
    assert_near(&result["players"][0]["equity"], 16.0, 5.0);
}

#[test]
fn range_gives_its_combos_and_a_grid() {
    let result = railbird("range aa KK:.25, AK@50 --json").json();
    assert_eq!(
        result,
        json!({"combos": 15.5, "range": "AA,KK:0.25,AK:0.5"})
    );
    assert_eq!(railbird("range AK:0.1 --json").json()["combos"], 1.6);

    let text = railbird("range AA,AKs,KQo:0.5").out;
    let row = |rank: &str| {
        let line = text.lines().find(|line| line.starts_with(rank)).unwrap();
        line.split_whitespace().skip(1).collect::<Vec<_>>()
    };
    assert_eq!(row("A ")[..3], ["AA", "AKs", "."]);
    assert_eq!(row("Q ")[..3], [".", "50%", "."]);
    assert_eq!(row("2 ").len(), 13);
}

#[test]
fn colour_is_for_those_who_want_it() {
    let coloured = |variables: &[(&str, &str)]| {
        let mut range = command("range 15%");
        range.envs(variables.iter().copied());
        finish(range, "").out.contains('\u{1b}')
    };
    assert!(!coloured(&[]));
    assert!(coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn eval_names_the_hand_and_its_best_five() {
    let text = railbird("eval Ah2c 3d4s5hJc9d").out;
    assert!(
        text.starts_with("straight") && text.ends_with("5h 4s 3d 2c Ah\n"),
        "{text}"
    );
    let result = railbird("eval KsKd 9h9c 5d 5s Ah --json").json();
    assert_eq!(result["category"], "two pair");
    assert_eq!(result["best_five"][4], "Ah");
}

#[test]
fn the_chart_marks_hands_above_a_fair_share() {
    let csv = railbird("chart --opponents 2 --trials 4000 --seed 1 --gap 5 --csv").out;
    let rows: Vec<Vec<&str>> = csv
        .lines()
        .skip(1)
        .map(|l| l.split(',').collect())
        .collect();
    assert_eq!((rows.len(), rows[0][0]), (169, "AA"));
    assert!((rows[0][1].parse::<f64>().unwrap() - 73.4).abs() < 3.0);
    for row in &rows {
        let equity: f64 = row[1].parse().unwrap();
        assert_eq!(row[3] == "true", equity > 100.0 / 3.0 + 5.0, "{row:?}");
    }
    let grid = railbird("chart --opponents 2 --trials 4000 --seed 1 --gap 5").out;
    assert_eq!(grid.matches('*').count() - 1, csv.matches("true").count());
}

#[test]
fn the_push_fold_chart_has_the_published_shares() {
    let chart = railbird("chart --push-fold 10 --json").json();
    assert_near(&chart["push"]["percent"], 58.3, 1.5);
    assert_near(&chart["call"]["percent"], 37.4, 1.5);
    assert_eq!(railbird("chart --push-fold 10 --exact").status, Some(2));
}

#[test]
fn completions_and_the_manual_know_every_command() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = railbird(&format!("completions {shell}")).out;
        assert!(
            script.contains("equity") && script.contains("time-limit"),
            "{shell}"
        );
    }
    let page = railbird("manual").out;
    for expected in [
        ".TH railbird 1",
        ".SS \"railbird equity\"",
        "time\\-limit",
        "EXIT STATUS",
    ] {
        assert!(page.contains(expected), "{expected}");
    }
}

#[test]
fn a_closed_pipe_ends_each_command_quietly() {
    for words in [
        "equity AA KK --trials 10",
        "equity AA KK --trials 10 --json",
        "equity --batch tests/data/spots.csv --trials 10",
        "range 15%",
        "eval AhKhQhJhTh",
        "chart --trials 10",
        "stats tests/data/formats/history-1.phhs",
        "completions bash",
        "manual",
    ] {
        let (_, closed) = io::pipe().unwrap();
        let output = command(words).stdout(closed).output().unwrap();
        assert_eq!(output.status.code(), Some(0), "{words}");
        assert!(output.stderr.is_empty(), "{words}");
    }
}

#[test]
fn an_unknown_instruction_set_gets_a_warning() {
    for (cap, warnings) in [("AVX2", 0), ("sse", 1)] {
        let mut command = command("equity AA KK");
        command.env("RAILBIRD_SIMD", cap);
        let ran = finish(command, "");
        assert_eq!((ran.status, ran.err.lines().count()), (Some(0), warnings));
    }
}
