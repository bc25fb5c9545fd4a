//! The filters that ask how a hand went, the figures of style, and anonymous opponents.

use serde_json::{Value, json};

use crate::run::piped;
use crate::sites::{IGNITION, SITES, edited};

/// Six-handed hands, in which `p1` is the small blind: the hero's seat, cards and stack, and the actions.
#[rustfmt::skip]
const HANDS: [(u8, &str, u32, &str); 6] = [
    (2, "AhKh", 200, "p3 f,p4 f,p5 f,p6 cbr 5,p1 f,p2 cbr 20,p6 cc,d db Qs7d2c,p2 cc,p6 cbr 14,p2 f"),
    (6, "9c9d", 60, "p3 f,p4 f,p5 cbr 5,p6 cbr 15,p1 f,p2 f,p5 cc,d db KsKd4s,p5 cc,p6 cbr 10,p5 cc,d db 2h,p5 cc,p6 cbr 35,p5 f"),
    (2, "8s7s", 200, "p3 cc,p4 f,p5 f,p6 cc,p1 f,p2 cc,d db 9h6h5h,p2 cc,p3 cbr 4,p6 cc,p2 cbr 20,p3 f,p6 f"),
    (1, "AsAd", 400, "p3 f,p4 f,p5 cbr 5,p6 cc,p1 cbr 25,p2 f,p5 cbr 60,p6 f,p1 f"),
    (6, "JcTc", 200, "p3 f,p4 f,p5 f,p6 cbr 5,p1 f,p2 cc,d db Ad8c3h,p2 cc,p6 cbr 4,p2 cc,d db 4d,p2 cc,p6 cbr 12,p2 cc,d db Kh,p2 cc,p6 cbr 30,p2 cbr 90,p6 f"),
    (3, "7d2h", 200, "p3 f,p4 f,p5 f,p6 f,p1 cbr 6,p2 f"),
];

fn hands() -> String {
    let hand = |(number, (hero, hole, stack, actions)): (usize, (u8, &str, u32, &str))| {
        let mut players = ["a", "b", "c", "d", "e", "f"];
        let mut stacks = [200; 6];
        (
            players[usize::from(hero) - 1],
            stacks[usize::from(hero) - 1],
        ) = ("Hero", stack);
        format!(
            "[{number}]\nvariant = 'NT'\nantes = [0, 0, 0, 0, 0, 0]\nblinds_or_straddles = [1, 2, 0, 0, 0, 0]\n\
             min_bet = 2\nstarting_stacks = {stacks:?}\nplayers = {players:?}\nhand = {number}\n\
             actions = ['d dh p{hero} {hole}', '{}']\n_railbird = {{ version = 1, hero = {} }}\n",
            actions.replace(',', "', '"),
            hero - 1
        )
    };
    HANDS.into_iter().enumerate().map(hand).collect()
}

#[test]
fn each_question_finds_its_hands() {
    for (filters, expected) in [
        (
            "--pot 3bet --position oop --line 'check-fold the flop'",
            "0",
        ),
        ("--pot 3-bet", "01"),
        ("--pot limped,srp", "24"),
        ("--position ip", "14"),
        ("--position bb,oop --against btn", "02"),
        ("--against co", "13"),
        ("--flop-players 3+", "2"),
        ("--depth 20-39", "1"),
        ("--depth 100", "02345"),
        ("--hole 99+,AK", "013"),
        ("--board paired,monotone", "12"),
        ("--board 'A-high rainbow'", "4"),
        ("--board KK --board 2c", "01"),
        ("--board connected", "2"),
        ("--line 3bet", "013"),
        ("--line 'squeeze, f'", "3"),
        ("--line 'villain 4bet'", "3"),
        ("--line 'flop: x/r'", "2"),
        ("--line 'flop: x'", "02"),
        ("--line 'flop: cbet; b; b, f'", "4"),
        ("--line 'r / b / all-in'", "1"),
        ("--line 'flop: b33%' --line f", "145"),
        ("--line 'flop: b75%' --line 'river: villain r'", "4"),
        (
            "--line 'btn r2.5bb, bb 3bet, btn c; Qs7d2c: oop x, ip b, oop f'",
            "0",
        ),
        ("--line 'sb r, bb f' --line 'flop: villain b, r'", "23"),
    ] {
        let ran = piped(&format!("convert - {filters}"), hands());
        let found: String = ran
            .out
            .lines()
            .filter_map(|it| it.strip_prefix("hand = "))
            .collect();
        assert_eq!(found, expected, "{filters}: {}", ran.err);
        let stats = piped(&format!("stats - --json {filters}"), hands()).json();
        assert_eq!(stats["players"][0]["hands"], expected.len(), "{filters}");
    }
}

#[test]
fn a_question_that_cannot_be_read_says_why() {
    for (filter, cause) in [
        ("--pot huge", "--pot: \"huge\" is not limped, raised"),
        ("--depth 40-20", "--depth: \"40-20\" is not a span"),
        ("--hole AKx9", "--hole: "),
        ("--hole=", "--hole: its value is empty"),
        ("--board soggy", "--board: \"soggy\" is not"),
        (
            "--line 'flop: x b f'",
            "at \"b\": an action with no name is your own",
        ),
        ("--line 'flop x turn f'", "semicolon"),
        ("--line 'river: x; f'", "no street comes after the river"),
        ("--line 'flop: dance'", "at \"dance\""),
        ("--line flop", "name an action"),
    ] {
        let ran = piped(&format!("stats - {filter}"), hands());
        assert!(
            ran.status == Some(2) && ran.err.contains(cause),
            "{filter}: {}",
            ran.err
        );
    }
}

#[test]
fn each_figure_of_style_counts_its_chances() {
    let stats = piped("stats - --json", hands()).json();
    let players = stats["players"].as_array().unwrap();
    let sum = |players: &[Value], key: &str| {
        let figures = || players.iter().map(|it| &it["style"][key]);
        ["times", "chances"].map(|part| figures().map(|it| it[part].as_u64().unwrap()).sum::<u64>())
    };
    for (key, hero, all) in [
        ("steal", [1, 1], [5, 9]),
        ("fold_to_steal", [0, 1], [3, 5]),
        ("three_bet_steal", [1, 1], [1, 5]),
        ("squeeze", [1, 1], [1, 1]),
        ("fold_to_squeeze", [0, 0], [0, 1]),
        ("four_bet", [0, 0], [1, 3]),
        ("fold_to_four_bet", [1, 1], [1, 1]),
        ("check_raise_flop", [1, 2], [1, 4]),
        ("check_raise_turn", [0, 0], [0, 1]),
        ("check_raise_river", [0, 0], [1, 1]),
        ("fold_to_check_raise", [1, 1], [2, 2]),
        ("continuation_bet", [2, 3], [2, 3]),
        ("continuation_bet_turn", [2, 2], [2, 2]),
        ("fold_to_continuation_bet_turn", [0, 0], [1, 2]),
        ("bet_turn", [2, 2], [2, 4]),
        ("continuation_bet_river", [1, 1], [1, 1]),
        ("fold_to_bet_river", [0, 0], [0, 1]),
    ] {
        assert_eq!(
            (sum(&players[..1], key), sum(players, key)),
            (hero, all),
            "{key}"
        );
    }
    let depths = players[0]["by_depth"].as_array().unwrap().iter();
    let depths: Value = depths.map(|it| json!([it["name"], it["hands"]])).collect();
    assert_eq!(depths, json!([["30-49", 1], ["80-119", 5]]));
}

#[test]
fn anonymous_opponents_are_one_pool_at_each_site() {
    let renamed = edited(SITES[1], &[("1002", "1003"), ("Villain", "f00d")]);
    let hands = [SITES[1], &renamed, IGNITION].concat();
    let players = |flags: &str| -> Value {
        let stats = piped(&format!("stats - --json {flags}"), hands.clone()).json();
        let players = stats["players"].as_array().unwrap().iter();
        players
            .map(|it| json!([it["name"], it["hands"], it["net"]]))
            .collect()
    };
    let expected = json!([
        ["Hero", 3, 2040],
        ["Anonymous (GGPoker)", 6, -1500],
        ["Anonymous (Ignition)", 3, -750]
    ]);
    assert_eq!(players(""), expected);
    assert_eq!(players("--player f00d1"), json!([["f00d1", 1, -700]]));
}
