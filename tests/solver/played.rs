//! Games that come from a line or a played hand, and the sizes of raises and leads.

use serde_json::{Value, json};

use crate::run::{Scratch, assert_near, railbird};

fn words(node: &Value) -> String {
    let words = node["actions"].as_array().unwrap().iter();
    words
        .map(|it| it["word"].as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn raises_may_be_shares_of_the_pot_and_leads_have_their_own_sizes() {
    let turn = "solve AA,76s QQ --board Kd8s3h3c --pot 100 --stack 900 --iterations 1 --json --turn-bets 50 --river-bets 100";
    let at = |flags: &str, line: &str| {
        words(&railbird(&format!("{turn} {flags} --node '{line}'")).json())
    };
    assert_eq!(at("--turn-raises 50%,4", "b"), "f c r150 r200");
    assert_eq!(at("--river-leads 25", "x b c 2d"), "x b50");
    assert_eq!(at("--river-leads 25", "b c 2d"), "x b200");
    assert_eq!(at("--river-leads 25", "x x 2d"), "x b100");
    assert_eq!(at("--turn-leads 10", ""), "x b10");
    assert_eq!(at("--turn-leads 10", "x"), "x b50");
}

#[test]
fn a_line_gives_the_chips_and_its_sizes_on_every_street_and_a_file_keeps_them() {
    let scratch = Scratch::new();
    let line = "--line '40bb btn r2.5 bb c; Ks8d3c: x b2 c; 7h: x b4.1 c; 2d: b3.3 r11'";
    let flags = "--street turn --depth-limited=coarse --iterations 2 --river-leads 10 --json";
    let solved = scratch
        .run(&format!("solve TT-77,KQs JJ+,76s {line} {flags} --save a"))
        .json();
    assert_eq!(
        (&solved["line"], &solved["pot"]),
        (&json!("x b4.1 c 2d b3.3 r11"), &json!(3200))
    );
    assert_eq!(solved["players"][0]["stack"], 2810);
    let opened = scratch.run("solve --open a --node 'x b4.1 c 2d'").out;
    assert!(
        opened.contains("BB to act") && opened.contains("b1.77") && opened.contains("b3.3"),
        "{opened}"
    );
}

#[test]
fn a_player_who_is_all_in_for_less_wins_only_the_main_pot() {
    let scratch = Scratch::new();
    let line =
        "--line 'btn a sb r30 bb c; Ks8d3c: x x; 7h: x x; 2d:' --stacks 10,100,100 --seats 3";
    let flags = "--river-bets none --iterations 2 --json";
    let solved = scratch.run(&format!("solve QQ JJ AA {line} {flags} --save a"));
    for node in [solved.json(), scratch.run("solve --open a --json").json()] {
        let pot = node["pot"].as_f64().unwrap();
        for (at, share) in [40.0 / 70.0, 0.0, 30.0 / 70.0].into_iter().enumerate() {
            assert_near(&node["players"][at]["ev"], share * pot, 0.001 * pot);
        }
    }
}

#[test]
fn a_played_hand_opens_at_its_heros_last_decision() {
    let scratch = Scratch::new();
    scratch.write(
        "hand.phh",
        "variant = 'NT'\nantes = [0, 0, 0]\nblinds_or_straddles = [50, 100, 0]\nmin_bet = 100\n\
         starting_stacks = [900, 2000, 1500]\nactions = ['d dh p1 ????', 'd dh p2 7c2d', 'd dh p3 ????', 'p3 cbr 200', \
         'p1 f', 'p2 cc', 'd db Ks8d3c', 'p2 cc', 'p3 cbr 190', 'p2 f']\n",
    );
    let solve = "solve --hand hand.phh --depth-limited=coarse --iterations 1 --turn-bets none --river-bets none";
    let node = scratch
        .run(&format!("{solve} --payouts 50,30,20 --json"))
        .json();
    assert_eq!(
        (&node["line"], &node["pot"]),
        (&json!("x b190"), &json!(640))
    );
    assert_eq!(
        (&node["players"][0]["stack"], &node["players"][1]["stack"]),
        (&json!(1800), &json!(1110))
    );
    // The small blind's chips count for the prizes, and the hero's hand is in a range that would not have it.
    assert_near(&node["pot_in_prizes"], 640.0 / 4400.0 * 100.0, 1e-9);
    let combos = node["players"][0]["combos"].as_array().unwrap();
    assert!(combos.iter().any(|it| it["combo"] == "7c2d") && combos.len() < 1100);
    scratch.refuses(
        "solve --hand hand.phh --street river",
        "no betting on the river",
    );
    scratch.refuses("solve --hand hand.phh --number 7", "no readable hand");
    scratch.refuses(
        "solve --line 'btn r2.5 bb'",
        "the solver starts on the flop",
    );
}
