//! The adviser on spots whose answers players agree on, and the sums that any answer must keep.

use railbird::cards::Combo;
use railbird::unstable::adviser::{Adviser, Budget, Effort};
use railbird::unstable::game::{Chips, Hand, Seat, Setup, Spot};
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
    let output = run(&format!(
        "advise --seats 6 --json --effort full --time-limit 1h --batch \"{file}\""
    ));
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

/// The lines of `lines.tsv` for which the solver has another answer than the file, by little or for a
/// reason that `docs/performance.md` gives.
const DISPUTED: [&str; 6] = [
    "Ks5s",
    "7c6c",
    "TsTd --line 'utg r2.5 hj c",
    "Ts9s",
    "5s4s --line 'sb'",
    "KsJd --line 'btn r2 bb c",
];

#[test]
#[ignore = "a long run"]
fn every_line_gets_an_answer_that_good_players_accept_and_a_mix_that_agrees_with_its_values() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/lines.tsv");
    let output = run(&format!(
        "advise --json --effort full --time-limit 1h --batch \"{file}\""
    ));
    let answers = String::from_utf8(output.stdout).unwrap();
    let rows: Vec<_> = include_str!("../data/lines.tsv").lines().skip(1).collect();
    assert_eq!(answers.lines().count(), rows.len());
    let mut wrong = Vec::new();
    for (row, answer) in rows.into_iter().zip(answers.lines()) {
        let advice: Value = serde_json::from_str(answer).unwrap();
        let (arguments, right) = row.split_once('\t').unwrap();
        let kind = match advice["action"].as_str().unwrap() {
            "all_in" if options(&advice)[0]["action"] == "check" && row.contains(':') => "bet",
            "all_in" => "raise",
            kind => kind,
        };
        let is_disputed = DISPUTED.iter().any(|it| arguments.starts_with(it));
        if !right.contains(kind) {
            println!("{row}: {} within {}", advice["actions"], advice["error"]);
            wrong.extend((!is_disputed).then_some(row));
        }
        let best = options(&advice)
            .iter()
            .map(|it| number(&it["ev"]))
            .fold(0.0, f64::max);
        for option in options(&advice)
            .iter()
            .filter(|it| number(&it["frequency"]) > 0.0)
        {
            assert!(
                best - number(&option["ev"]) <= number(&advice["error"]),
                "{row}"
            );
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_whole_range_has_each_hands_own_advice_and_loses_no_hand() {
    let line = "--line \"btn r2.5 bb c; Kh7d2c: x b33% c; 9s: x x; 4d: b75%\" --effort full";
    let advice = advise(&format!("AsAd {line} --whole-range"));
    let combos = advice["combos"].as_array().unwrap();
    assert_eq!(combos.len(), 47 * 46 / 2);
    let other = advise(&format!("Th9h {line}"));
    let row = combos.iter().find(|it| it["combo"] == "Th9h").unwrap();
    for (at, option) in options(&other).iter().enumerate() {
        assert!((number(&row["frequencies"][at]) - number(&option["frequency"])).abs() < 0.01);
        assert!((number(&row["evs"][at]) - number(&option["ev"])).abs() < 0.01);
    }
    for range in advice["ranges"].as_array().unwrap() {
        let range: railbird::cards::Range = range["range"].as_str().unwrap().parse().unwrap();
        assert_eq!(range.len(), combos.len());
    }
}

#[test]
fn rake_prizes_and_side_pots_count_after_the_flop() {
    // The hero cannot lose, and nobody has chips left to bet.
    let call = |flags: &str| {
        let line = "--line \"co r2 btn c bb c; QhJhTh: x x x; 2c: x x x; 3d: a c\"";
        let advice = advise(&format!(
            "AhKh {line} --stacks 50,50,20,20,50,10 --effort quick {flags}"
        ));
        number(&options(&advice)[1]["ev"])
    };
    let (plain, raked) = (call(""), call("--rake 10 --rake-cap 2"));
    assert!(
        (plain - 2250.0).abs() < 1.0 && (raked - 2050.0).abs() < 1.0,
        "{plain} {raked}"
    );
    let prizes = "--payouts 50,30,20 --others 4x30";
    let bounty = call(&format!("{prizes} --bounties 1,1,1,1,1,7")) - call(prizes);
    assert!((bounty - 7.0).abs() < 0.05, "{bounty}");
}

#[test]
fn any_table_gets_an_answer() {
    let everyone = "9max utg c c c c c c c c x; Kh7d2c: x x b50% c c";
    for (line, method) in [
        (everyone, "six of the players"),
        // A straddle is the big blind of a game that is half as deep.
        ("straddle co r5 btn c bb", "From the chart for 50"),
        ("straddle co r9 btn c bb", "Solved up to the flop"),
        ("utg r2.5 hj r8 co c btn", "Solved up to the flop"),
        ("5000bb btn r3 bb r2500 btn", "Solved up to the flop"),
    ] {
        let advice = advise(&format!("KsKd --effort quick --line \"{line}\""));
        assert!(
            advice["method"].as_str().unwrap().contains(method),
            "{advice}"
        );
        assert!(
            advice["action"] != "fold" || line.starts_with("5000"),
            "{advice}"
        );
    }
}

#[test]
fn a_fold_where_a_check_was_free_still_leaves_an_answer() {
    let setup = Setup::new(&[Chips(400); 3], Seat(0), Chips(2), Chips(2));
    let mut hand = Hand::new(setup).unwrap();
    hand.check_or_call(Seat(0)).unwrap();
    hand.fold(Seat(1)).unwrap();
    let spot = Spot::new(hand, Some(Combo::all()[0])).unwrap();
    let budget = Budget::new(0, Effort::Quick);
    assert!(Adviser::default().advise(&spot, &budget).is_some());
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
        let advice = advise(&format!("{hole} --line \"{line}\" --effort full"));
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
        "3s5s --board Kh8d4c2sJh --pot 1800 --to-call 1200 --stack 1700 --opponents 3 --effort quick",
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
    let answer = |size: &str| {
        let line = format!("btn r2.5 bb c; Kh7d2c: x x; 9s: x x; 4d: x b{size}");
        let advice = advise(&format!(
            "Ac2h --line \"{line}\" --effort full --whole-range"
        ));
        let combos = advice["combos"].as_array().unwrap().iter();
        let weights = combos.map(|it| (number(&it["weight"]), number(&it["frequencies"][0])));
        let (all, folds) = weights.fold((0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.0 * b.1));
        assert_eq!(advice["solved"], true);
        (number(&options(&advice)[1]["amount"]), folds / all)
    };
    // A bluff gains nothing at 17.5% and at 81% of folds.
    let (small, large) = (answer("1.17"), answer("23.4"));
    assert_eq!((small.0, large.0), (117.0, 2340.0));
    assert!(
        small.1 < 40.0 && (70.0..90.0).contains(&large.1),
        "{small:?} {large:?}"
    );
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
    let advice = advise(&format!("{first_in} --payouts 50,30,20"));
    assert!(advice["action"] == "raise" || advice["action"] == "all_in");
}

#[test]
fn the_flags_give_the_answer_of_the_line_that_they_imply() {
    let line = advise(
        "AhKh --big-blind 20 --line \"hu btn r50 bb c; Qh7h2c: x x; 3s: x x; 9d: b50\" --seed 1 --effort quick",
    );
    let flags = advise(
        "AhKh --board Qh7h2c3s9d --pot 150 --to-call 50 --stack 1950 --seats 2 --seed 1 --effort quick",
    );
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
