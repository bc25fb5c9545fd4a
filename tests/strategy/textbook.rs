//! The adviser on spots whose answers players agree on, and the sums that any answer must keep.

use serde_json::Value;

use crate::{json, run};

fn advise(flags: &str) -> Value {
    json(&run(&format!("advise {flags} --json")))
}

fn options(advice: &Value) -> &[Value] {
    advice["actions"].as_array().unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn every_textbook_spot_holds() {
    let rows: Vec<Vec<_>> = include_str!("../data/advice.tsv")
        .lines()
        .skip(1)
        .map(|row| row.split('\t').collect())
        .collect();
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/advice.tsv");
    let output = run(&format!("advise --seats 6 --json --batch \"{file}\""));
    let answers = String::from_utf8(output.stdout).unwrap();
    assert_eq!(answers.lines().count(), rows.len());
    for (row, answer) in rows.iter().zip(answers.lines()) {
        let advice: Value = serde_json::from_str(answer).unwrap();
        let action = advice["action"].as_str().unwrap();
        assert!(
            row[1].split(',').any(|right| right == action),
            "{row:?}: {action}"
        );
        if ["bet", "raise"].contains(&action) {
            let sizes = row[2].parse().unwrap()..=row[3].parse().unwrap();
            assert!(
                sizes.contains(&number(&advice["amount"])),
                "{row:?}: {}",
                advice["amount"]
            );
        }
        let often: f64 = options(&advice)
            .iter()
            .map(|it| number(&it["frequency"]))
            .sum();
        assert!((often - 100.0).abs() < 0.1, "{row:?}: {often}");
    }
}

#[test]
fn lines_get_the_answers_that_a_coach_gives() {
    for (hole, line, right) in [
        (
            "AKs",
            "utg r2.5 co r8 utg",
            &["call", "raise", "all_in"][..],
        ),
        ("KJo", "utg r2.5 hj r8 co", &["fold"]),
        ("AA", "utg r2.5 hj r8 utg r22 hj a utg", &["call"]),
        ("KK", "utg a", &["call"]),
        ("AJo", "utg a", &["fold"]),
        ("AQs", "utg c hj c btn", &["raise"]),
        ("93o", "utg c hj c btn", &["fold"]),
        ("QQ", "9max utg r3 hj c co c btn c bb", &["raise", "all_in"]),
        ("98s", "btn r2.5 bb", &["call", "raise"]),
        ("Q4o", "btn r10 bb", &["fold"]),
        ("A9o", "10bb btn a bb", &["call"]),
        ("7c2d", "btn r2.5 bb c; AhKhQs: x b75%", &["fold"]),
        ("9h8h", "btn r2.5 bb c; Th7h2c: x b33%", &["call", "raise"]),
        (
            "AsKs",
            "btn r2.5 bb c; Qs7s2c: x b33% c; 3s: x b75% c; 9d: x",
            &["bet", "all_in"],
        ),
    ] {
        let advice = advise(&format!("{hole} --line \"{line}\" --time-limit 3s"));
        assert!(
            right.contains(&advice["action"].as_str().unwrap()),
            "{hole}, {line}: {advice}"
        );
    }
}

#[test]
fn no_action_loses_more_than_it_adds() {
    for flags in [
        "4s5s --board Kh8d4c2sJh --pot 1800 --to-call 1200 --stack 1700",
        "3s5s --board Kh8d4c2sJh --pot 1800 --to-call 1200 --stack 1700 --opponents 3",
        "3s5s --board Kh8d4c2sJh --pot 1800 --to-call 1200 --stack 1700 --strategy exploit",
    ] {
        for option in options(&advise(flags)) {
            assert!(
                number(&option["ev"]) >= -number(&option["amount"]),
                "{flags}: {option}"
            );
        }
    }
}

#[test]
fn nothing_rests_on_folds_that_nobody_would_make() {
    let found = json(&run(
        "analyze 7s2h QQ+,AK --pot 710 --to-call 260 --stack 1780 --json",
    ));
    let advised = options(&found["odds"])
        .iter()
        .find(|it| it["advised"] == true);
    assert_eq!(advised.unwrap()["action"], "fold");
}

#[test]
fn a_call_against_a_given_range_is_worth_its_equity() {
    // Seven of the 44 rivers win, and the call is for the last chips.
    let advice = advise("AhKh --board Qh7h2c3s --pot 120 --to-call 40 --stack 40 --range QsQd");
    let call = number(&options(&advice)[1]["ev"]);
    assert!((call - (7.0 / 44.0 * 160.0 - 40.0)).abs() < 0.1, "{advice}");
    assert_eq!(
        (&advice["action"], &advice["solved"]),
        (&"fold".into(), &true.into())
    );
}

#[test]
fn the_size_that_was_really_bet_is_solved() {
    let folds = |size: &str| {
        let line = format!("btn r2.5 bb c; Kh7d2c: x x; 9s: x x; 4d: x b{size}");
        let advice = advise(&format!("Ac2h --line \"{line}\""));
        assert_eq!(advice["solved"], true);
        (
            number(&options(&advice)[1]["amount"]),
            number(&options(&advice)[1]["ev"]),
        )
    };
    let (small, large) = (folds("1.17"), folds("23.4"));
    assert_eq!((small.0, large.0), (117.0, 2340.0));
    assert!(small.1 > large.1 + 100.0, "{small:?} {large:?}");
}

#[test]
fn prizes_make_a_call_tighter_and_a_covering_push_wider() {
    let bubble = "--stacks 3,20,30,15 --line \"sb a\"";
    assert_eq!(advise(&format!("A9o {bubble}"))["action"], "call");
    let advice = advise(&format!("A9o {bubble} --payouts 50,30,20"));
    assert_eq!(
        (&advice["action"], &advice["ev_unit"]),
        (&"fold".into(), &"prizes".into())
    );
    let first_in = "83o --stacks 3,20,30,12 --position sb";
    assert_eq!(advise(first_in)["action"], "fold");
    assert_eq!(
        advise(&format!("{first_in} --payouts 50,30,20"))["action"],
        "all_in"
    );
}

#[test]
fn the_flags_give_the_answer_of_the_line_that_they_imply() {
    let line = advise(
        "AhKh --big-blind 20 --line \"hu btn r50 bb c; Qh7h2c: x x; 3s: x x; 9d: b50\" --seed 1",
    );
    let flags =
        advise("AhKh --board Qh7h2c3s9d --pot 150 --to-call 50 --stack 1950 --seats 2 --seed 1");
    assert_eq!(
        (&flags["line"], &flags["actions"]),
        (&line["line"], &line["actions"])
    );
    assert_eq!(
        (&flags["line_inferred"], &line["line_inferred"]),
        (&true.into(), &false.into())
    );
}

#[test]
fn with_no_time_to_solve_it_estimates() {
    let advice = advise("AhKh --board Qh7h2c3s --pot 120 --to-call 40 --time-limit 0.001ms");
    assert_eq!(advice["solved"], false);
    assert_eq!(number(&options(&advice)[0]["frequency"]), 0.0, "{advice}");
}
