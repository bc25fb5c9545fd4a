//! `railbird advise`.

use crate::{assert_refused, json, run};

#[test]
fn a_call_for_the_last_chips_is_worth_its_share_of_the_pot() {
    let advice = json(&run(
        "advise AhKh --board QhJhTh2c2d --pot 900 --to-call 300 --stack 300 --json",
    ));
    assert_eq!(
        (&advice["action"], &advice["amount"], &advice["equity"]),
        (&"call".into(), &300.into(), &100.0.into())
    );
    let values: Vec<_> = advice["actions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|option| option["ev"].as_f64())
        .collect();
    assert_eq!(values, [Some(0.0), Some(900.0)]);
}

#[test]
fn a_fold_a_call_and_a_raise_are_valued_and_the_best_is_advised() {
    let advice = json(&run(
        "advise --hole 7c2d --board AsKsQh --pot 300 --to-call 200 --opponents 3 --position bb --effort quick --json",
    ));
    let options = advice["actions"].as_array().unwrap();
    let mut kinds: Vec<_> = options
        .iter()
        .map(|option| option["action"].as_str().unwrap())
        .collect();
    kinds.dedup();
    assert_eq!(kinds, ["fold", "call", "raise"]);
    assert!(
        options[1..]
            .iter()
            .all(|option| option["ev"].as_f64() < Some(0.0))
    );
    assert_eq!(advice["action"], "fold");
    assert!(
        advice["reason"]
            .as_str()
            .unwrap()
            .contains("short of the 40% that the pot odds ask")
    );
}

#[test]
fn an_impossible_spot_is_refused() {
    for (flags, cause) in [
        ("AhKhQh", "not two cards"),
        ("AhAh", "Ah"),
        ("AhKh --board Ah2c3d --pot 40", "\"Ah\" is already"),
        ("AhKh --board 2c3d --pot 40", "0, 3, 4 or 5"),
        ("AhKh --board 2c3d4s", "pot"),
        ("AhKh --board 2c3d4s --pot 40 --to-call 50", "at least 50"),
        ("AhKh --opponents 0", "1 to 9"),
        ("AhKh --opponents 5 --seats 3", "need 6 to 10"),
        ("AhKh --position bb --opponent-stack 0", "no decision"),
        ("AhKh --pot 35 --to-call 10 --ante 5", "at least 40"),
        ("AhKh --stack 0", "no chips"),
        ("AhKh --big-blind 0", "above 0"),
        ("AhKh --pot 18446744073709551615", "amounts go up to"),
        ("AhKh --strategy rock", "does not weigh"),
    ] {
        assert_refused(&run(&format!("advise {flags}")), cause);
    }
}

#[test]
fn pot_odds_leave_out_what_the_stack_cannot_win() {
    let advice = json(&run(
        "advise 4T,9D -b 12C,11C,4C,2T,3D --notation es --pot 1100 --to-call 1000 --stack 100 --json",
    ));
    assert!(
        advice["reason"].as_str().unwrap().contains("33%"),
        "{advice}"
    );
}

#[test]
fn a_bet_beyond_the_stack_is_not_there_to_be_won() {
    let advice = json(&run(
        "advise AhKh -b QhJhTh2c2d --pot 1100 --to-call 1000 --stack 100 --json",
    ));
    assert_eq!(advice["actions"][1]["ev"], 200.0, "{advice}");
}

#[test]
fn a_hand_that_cannot_lose_is_not_folded() {
    let advice = json(&run(
        "advise 2c3d -b AhKhQhJhTh --pot 1100 --to-call 1000 --stack 1000 --opponents 5 --effort quick --json",
    ));
    assert_eq!(advice["amount"], 1000, "{advice}");
}

#[test]
fn amounts_may_be_money() {
    let advise = |amounts| {
        json(&run(&format!(
            "advise AhKh --board Qh7h2c --effort quick --json {amounts}"
        )))
    };
    let mut cents = advise("--pot 550 --to-call 142 --stack 9700 --big-blind 100");
    cents["decimals"] = 2.into();
    let mut money = advise("--pot 5.5 --to-call $1.42 --stack 97 --big-blind 1");
    assert!(money["line"].take().as_str().unwrap().contains("bets 1.42"));
    cents["line"].take();
    assert_eq!(money, cents);
    let too_small = run("advise AhKh --board 2c3d4s --pot 0.4 --to-call 0.5");
    assert_refused(&too_small, "at least 0.5");
}
