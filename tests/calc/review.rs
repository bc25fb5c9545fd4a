//! `railbird review`.

use serde_json::Value;

use crate::run::{assert_near, piped};
use crate::sites::SESSION;

fn review(words: &str, hands: &str) -> Value {
    let ran = piped(&format!("review - --json {words}"), hands);
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    ran.json()
}

#[test]
fn the_costliest_hand_and_kind_of_mistake_come_first() {
    let review = review("", SESSION);
    assert_eq!([&review["hands"], &review["decisions"]], [3, 9]);
    let worst = &review["reviewed"][0];
    let call = &worst["decisions"][4];
    assert_eq!(
        [&worst["hand"], &call["verdict"], &call["advised"]["action"]],
        ["2002", "blunder", "fold"]
    );
    // Six high beats nothing, so the call of 20 big blinds loses nearly all of them.
    assert_near(&call["cost"], 17.0, 3.1);
    assert_eq!(
        review["kinds"][0]["kind"],
        "river, facing a bet: call instead of fold"
    );
}

#[test]
fn an_action_in_the_mix_costs_nothing() {
    let review = review("", SESSION);
    let hands = review["reviewed"].as_array().unwrap().iter();
    let mut in_the_mix = 0;
    for decision in hands.flat_map(|hand| hand["decisions"].as_array().unwrap()) {
        let is_taken =
            |it: &&Value| it["action"] == decision["action"] && it["amount"] == decision["amount"];
        let taken = decision["actions"]
            .as_array()
            .unwrap()
            .iter()
            .find(is_taken);
        if taken.is_some_and(|it| it["frequency"].as_f64() > Some(0.0)) {
            assert_eq!(
                (&decision["cost"], &decision["verdict"]),
                (&0.0.into(), &"good".into())
            );
            in_the_mix += 1;
        }
    }
    assert!(in_the_mix >= 3, "{review}");
}

#[test]
fn a_grade_rests_only_on_what_the_hero_knew() {
    let decisions = |words, hands: &str| review(words, hands)["reviewed"][0]["decisions"].clone();
    let other_cards = SESSION.replace("[Jc Tc]", "[4c 3c]");
    assert_eq!(
        decisions("--hand 2002", &other_cards),
        decisions("--hand 2002", SESSION)
    );
}

#[test]
fn folding_aces_costs_and_so_does_a_size_that_no_chart_has() {
    let first =
        |hands: String| review("--hand 2001", &hands)["reviewed"][0]["decisions"][0].clone();
    let fold = first(SESSION.replace("[7c 2d]", "[Ac Ad]"));
    assert!(
        fold["cost"].as_f64() > Some(2.0) && fold["solved"] == true,
        "{fold}"
    );
    let shove = "Hero: raises $99 to $100 and is all-in\nVillain1: folds\nVillain2: folds\n\
                 Uncalled bet ($99) returned to Hero\nHero collected $2.50 from pot\nTotal pot $2.50 | Rake $0\n";
    let shove = first(SESSION.split("Hero: folds").next().unwrap().to_owned() + shove);
    assert!(
        shove["cost"].as_f64() > Some(0.5)
            && shove["solved"] == true
            && shove["actions"][2]["amount"] == 10_000,
        "{shove}"
    );
}

#[test]
fn the_text_ranks_hands_and_goes_through_one() {
    let summary = piped("review -", SESSION).out;
    assert!(summary.contains("river: call 20, not fold"), "{summary}");
    let hand = piped("review - --hand 2002", SESSION).out;
    assert!(
        hand.contains("> BB  call 20") && hand.contains("BTN shows JcTc"),
        "{hand}"
    );
}

#[test]
fn a_review_with_nothing_to_grade_says_why() {
    for (words, cause) in [
        (
            "--player Villain2",
            "no hand shows the cards of \"Villain2\"",
        ),
        ("--hand 9", "no hand \"9\""),
        ("--since 2030", "no hand passes the filters"),
    ] {
        let ran = piped(&format!("review - {words}"), SESSION);
        assert!(
            ran.status == Some(2) && ran.err.contains(cause),
            "{}",
            ran.err
        );
    }
}

#[test]
fn a_limp_costs_no_more_than_its_chips_and_the_hands_worth() {
    let limp = "Hero: calls $1\nVillain1: folds\nVillain2: raises $9 to $10\nHero: folds\n\
                Uncalled bet ($9) returned to Villain2\nVillain2 collected $2.50 from pot\nTotal pot $2.50 | Rake $0\n";
    let hand = SESSION.split("Hero: folds").next().unwrap().to_owned() + limp;
    let cost = review("", &hand)["reviewed"][0]["decisions"][0]["cost"].as_f64();
    assert!(cost > Some(0.05) && cost <= Some(1.0), "{cost:?}");
}

fn case(name: &str, words: &str) -> Value {
    let path = format!("{}/tests/data/histories/{name}", env!("CARGO_MANIFEST_DIR"));
    review(words, &std::fs::read_to_string(path).unwrap())
}

#[test]
fn a_fold_on_a_bubble_is_graded_by_the_prizes_or_depends_on_them() {
    let verdict = |review: &Value| review["reviewed"][0]["decisions"][0]["verdict"].clone();
    let unknown = case("bubble.txt", "");
    assert_eq!(verdict(&unknown), "depends on prizes");
    assert_eq!(
        [&unknown["mistakes"], &unknown["tournament"]["hands"]],
        [0, 1]
    );
    assert_eq!(unknown["cost"], 0.0);
    assert_eq!(verdict(&case("bubble.txt", "--payouts 1,1,1,1,1")), "good");
    assert_eq!(verdict(&case("bubble.txt", "--payouts 100")), "blunder");
}

#[test]
fn a_huge_shove_into_several_players_costs_more_than_a_check() {
    let review = case("shove-or-check.phhs", "--hand 1 --hand 2");
    let [worse, better] = [0, 1].map(|at| &review["reviewed"][at]);
    let last = worse["decisions"].as_array().unwrap().last().unwrap();
    assert_eq!(last["action"], "all_in");
    assert!(worse["cost"].as_f64().unwrap() > 1.0 + better["cost"].as_f64().unwrap());
}

#[test]
fn the_rake_comes_from_the_history_or_from_the_flags() {
    let open = |words: &str, hands: &str| {
        let review = review(&format!("--hand 2002 {words}"), hands);
        review["reviewed"][0]["decisions"][0]["actions"][1]["ev_bb"]
            .as_f64()
            .unwrap()
    };
    assert!(open("--rake 0", SESSION) > open("", SESSION));
    assert!(open("", SESSION) > open("--rake 20", SESSION));
    let refused = piped("review - --payouts 50,30", SESSION);
    assert!(refused.status == Some(2) && refused.err.contains("other kind"));
}
