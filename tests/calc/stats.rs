use std::fs;

use serde_json::Value;

use crate::run::{Ran, assert_near, command, finish, piped};

const HISTORY: &str = include_str!("../data/formats/history-1.phhs");
const LOG: &str = r#"{"event":"start","version":1,"profile":"practice","strategy":"rock","seed":1}
{"event":"decision","hand":1,"street":"preflop","action":"all_in","amount":40,"to_call":40}
{"event":"hand","hand":1,"net":60,"big_blind":20,"showdown":true}
{"event":"hand","hand":2,"net":10,"big_blind":20,"showdown":false}
{"event":"notice","message":"table moved"}
{"event":"decision","hand":3,"street":"preflop","action":"raise","amount":60,"to_call":20}
{"event":"decision","hand":3,"street":"flop","action":"bet","amount":30,"to_call":0}
{"event":"decision","hand":3,"street":"flop","action":"call","amount":10,"to_call":10}
{"event":"hand","hand":3,"net":-100,"big_blind":20,"showdown":false}
{"event":"summary","hands":4,"net":-30,"stopped":"interrupted"}
"#;
const STATS: &str = "stats - --json";

fn assert_figures(stats: &Value, name: &str, figures: &[(&str, f64)]) {
    let mut players = stats["players"].as_array().unwrap().iter();
    let player = players.find(|player| player["name"] == name).expect(name);
    for &(key, expected) in figures {
        assert_near(&player[key], expected, 1e-6);
    }
}

#[test]
fn a_spare_comma_among_sites_admits_no_hand_without_one() {
    let hands = HISTORY.replacen("variant", "venue = \"GGPoker\"\nvariant", 1);
    let stats = piped("stats - --json --site GGPoker,", hands).json();
    assert_eq!(stats["hands"], 1);
}

#[test]
fn figures_come_from_the_actions() {
    let stats = piped(STATS, HISTORY.replace("[156, 94]", "[0, 250]")).json();
    assert_eq!(stats["hands"], 2);
    // Results of 50 and 3 big blinds; the big blind's free check is no voluntary play.
    let rock = [
        ("hands", 2.0),
        ("net", 106.0),
        ("bb_per_100", 2650.0),
        ("std_error", 2350.0),
        ("vpip", 50.0),
        ("pfr", 0.0),
        ("showdowns", 1.0),
        ("showdowns_won", 1.0),
        ("went_to_showdown", 50.0),
    ];
    assert_figures(&stats, "rock", &rock);
    assert_near(
        &stats["players"][0]["interval"][1],
        2650.0 + 12.706 * 2350.0,
        1e-6,
    );
    assert_figures(
        &stats,
        "caller",
        &[("net", -6.0), ("vpip", 100.0), ("aggression", 0.0)],
    );
    assert_figures(
        &stats,
        "maniac",
        &[("net", -100.0), ("pfr", 100.0), ("showdowns_won", 0.0)],
    );
}

#[test]
fn hands_with_and_without_cents_add_up() {
    let stats = piped(STATS, HISTORY.replace("cbr 4'", "cbr 4.25'")).json();
    assert_eq!(stats["decimals"], 2);
    assert_figures(&stats, "rock", &[("net", 10_625.0)]);
    let table = piped(
        "stats - --player ROCK",
        HISTORY.replace("cbr 4'", "cbr 4.25'"),
    )
    .out;
    assert!(
        table.contains("+106.25")
            && table.contains("Winnings of rock")
            && !table.contains("caller")
    );
}

#[test]
fn a_folder_counts_its_good_hands_and_names_the_bad() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("june")).unwrap();
    for (name, text) in [
        ("june/a.phhs", HISTORY.to_owned()),
        (
            "omaha.phhs",
            HISTORY.replacen("NT", "PO", 1).replace("rock", "other"),
        ),
        ("run.jsonl", LOG.to_owned()),
        ("notes.txt", "not a history".to_owned()),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut stats = command("stats --json");
    stats.arg(folder.path());
    let ran = finish(stats, "");
    assert_eq!((ran.status, ran.err.lines().count()), (Some(2), 2));
    assert!(
        ran.err.contains("notes.txt: not a hand history"),
        "{}",
        ran.err
    );
    assert!(
        ran.err.contains("omaha.phhs: hand 1, line 2: variant"),
        "{}",
        ran.err
    );
    assert_eq!(ran.json()["hands"], 2 + 1 + 4);
}

#[test]
fn a_log_agrees_with_its_summary() {
    let stats = piped(STATS, LOG.repeat(2)).json();
    let figures = [
        ("hands", 8.0),
        ("net", -60.0),
        ("bb_per_100", -50.0),
        ("vpip", 50.0),
        ("pfr", 25.0),
        ("aggression", 1.0),
        ("showdowns_won", 2.0),
    ];
    assert_figures(&stats, "rock at practice", &figures);

    let bare = LOG
        .lines()
        .filter(|line| line.contains("decision") || line.contains("summary"));
    let stats = piped(STATS, bare.collect::<Vec<_>>().join("\n")).json();
    assert_figures(
        &stats,
        "hero",
        &[("hands", 4.0), ("net", -30.0), ("vpip", 50.0)],
    );
}

#[test]
fn a_log_cut_anywhere_keeps_its_complete_lines() {
    let complete = LOG.find(r#"{"event":"hand","hand":3"#).unwrap();
    for kept in [0, 1, 12, 33, 62] {
        let ran = piped(STATS, &LOG[..complete + kept]);
        assert_eq!(ran.status, Some(0), "{}", ran.err);
        assert_eq!(ran.err.contains("line 9, the last, is cut short"), kept > 0);
        assert_figures(
            &ran.json(),
            "rock at practice",
            &[("hands", 3.0), ("net", 70.0)],
        );
    }
}

#[test]
fn what_cannot_be_counted_is_an_error() {
    for (text, expected) in [
        (LOG.replace("\"version\":1", "\"version\":2"), "version 2"),
        (
            LOG.replace("\"table moved\"}", "\"tab"),
            "line 5: the event is cut short",
        ),
        (
            LOG.replace("\"net\":10,", "\"net\":\"x\","),
            "line 4: not an event",
        ),
        ("{\"file\": \"1.png\"}".into(), "not a hand history"),
        ("Dear player,".into(), "not a hand history"),
        ("variant = NT".into(), "line 1: not valid TOML"),
        (String::new(), "found no hands"),
    ] {
        let ran = piped(STATS, text);
        assert_eq!(ran.status, Some(2));
        assert!(ran.err.contains(expected), "{}", ran.err);
    }
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let table = piped("stats -", HISTORY.replace("rock", "\\u001b[2Jrock")).out;
    assert!(table.contains("[2Jrock") && !table.contains('\u{1b}'));
}

#[test]
fn a_log_in_cents_may_have_messages_mixed_in() {
    let log = LOG.replace(r#""seed""#, r#""decimals":2,"seed""#);
    let ran = piped(
        STATS,
        format!("journal: somewhere\n{log}warning: something\n"),
    );
    assert_eq!((ran.status, &ran.json()["decimals"]), (Some(0), &2.into()));
    assert_figures(&ran.json(), "rock at practice", &[("net", -30.0)]);
}

/// Runs `stats` on files with these texts.
fn stats_of(texts: &[&str]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let mut stats = command("stats --json");
    for (number, text) in texts.iter().enumerate() {
        let path = folder.path().join(number.to_string());
        fs::write(&path, text).unwrap();
        stats.arg(path);
    }
    let ran = finish(stats, "");
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    ran
}

#[test]
fn a_hand_counts_once_and_one_that_looks_like_it_counts_too() {
    let (_, second) = HISTORY.split_once("[2]\n").unwrap();
    let respelt = second.replace("', '", "',\r\n '").replace("7c2d", "2d7c") + "author = 'x'";
    let numbered = |number: u32| format!("{second}hand = {number}\n");
    let (walk, _) = second.split_once("'p2 cc'").unwrap();
    let walk = format!("{walk}'p2 f']\n");
    let walks = format!("[1]\n{walk}[2]\n{walk}");
    for (texts, hands, repeats) in [
        ([HISTORY, HISTORY], 2, true),
        ([second, HISTORY], 2, true),
        ([HISTORY, &respelt], 2, true),
        ([&numbered(1), &numbered(1)], 1, true),
        ([&numbered(1), &numbered(2)], 2, false),
        ([&walk, &walk], 1, true),
        ([&walks, &walks], 2, true),
        ([&walk, &walks], 2, true),
        ([&walks, &walk], 2, true),
        ([&walks, &format!("[3]\n{walk}")], 3, false),
    ] {
        let ran = stats_of(&texts);
        let found = (&ran.json()["hands"], ran.err.contains("duplicate"));
        assert_eq!(found, (&hands.into(), repeats), "{texts:?}");
    }
}

#[test]
fn a_journal_counts_once_even_if_it_was_copied_during_play() {
    let whole = stats_of(&[LOG]).json();
    for (end, _) in LOG.match_indices('\n').skip(1) {
        for texts in [[LOG, &LOG[..end]], [&LOG[..end], LOG]] {
            let ran = stats_of(&texts);
            assert!(ran.err.contains("duplicate"), "{texts:?}");
            for key in ["hands", "net"] {
                assert_eq!(ran.json()["players"][0][key], whole["players"][0][key]);
            }
        }
    }
    let begins_alike = LOG.replace("\"amount\":30", "\"amount\":35");
    assert_eq!(stats_of(&[LOG, &begins_alike]).json()["hands"], 8);
}

#[test]
fn what_is_left_out_gets_a_warning() {
    let whole = stats_of(&[LOG]).json();
    for (text, warning) in [
        (
            LOG.replace("\"seed\"", "\"dry_run\":true,\"seed\""),
            "dry run",
        ),
        (LOG.replace("\"amount\":10", "\"dry_run\":true"), "dry run"),
        ("{\"event\":\"Hand\"}\n".repeat(2), "\"Hand\" is unknown"),
        (
            HISTORY.replace(", 'd db 4h'", "").replace(", 'p2 f'", ""),
            "no result",
        ),
    ] {
        let ran = stats_of(&[LOG, &text]);
        assert!(ran.err.contains(warning), "{}", ran.err);
        assert_eq!(ran.json(), whole);
    }
}

#[test]
fn an_unconfirmed_action_counts_with_a_warning() {
    let ran = stats_of(&[&LOG.replace("\"amount\":60", "\"unconfirmed\":true")]);
    assert!(ran.err.contains("unconfirmed"), "{}", ran.err);
    assert_eq!(ran.json(), stats_of(&[LOG]).json());
}

#[test]
fn a_style_counts_each_chance_and_what_came_of_it() {
    let hand = |number: u32, actions: &str| {
        let actions: Vec<_> = actions
            .split(", ")
            .map(|action| format!("'{action}'"))
            .collect();
        format!(
            "[{number}]\nvariant = 'NT'\nantes = [0, 0, 0, 0]\nblinds_or_straddles = [1, 2, 0, 0]\nmin_bet = 2\n\
             starting_stacks = [200, 200, 200, 200]\nactions = [{}]\n",
            actions.join(", ")
        )
    };
    let hands = [
        hand(1, "p3 cbr 6, p4 cbr 18, p1 f, p2 f, p3 f"),
        hand(
            2,
            "p3 f, p4 cbr 5, p1 f, p2 cc, d db 2h7s9h, p2 cc, p4 cbr 4, p2 f",
        ),
        hand(
            3,
            "p3 cc, p4 cbr 8, p1 f, p2 cc, p3 f, d db 2h7s9h, p2 cbr 9, p4 f",
        ),
    ];
    let stats = piped(STATS, hands.concat()).json();
    for (name, habit, times, chances) in [
        ("p3", "first_in_co", 1, 3),
        ("p3", "limp", 1, 3),
        ("p3", "fold_after_limp", 1, 1),
        ("p3", "fold_to_three_bet", 1, 1),
        ("p4", "first_in_btn", 1, 1),
        ("p4", "three_bet", 1, 1),
        ("p4", "continuation_bet", 1, 1),
        ("p4", "fold_to_lead", 1, 1),
        ("p2", "fold_to_open", 0, 2),
        ("p2", "lead", 1, 2),
        ("p2", "fold_to_continuation_bet", 1, 1),
    ] {
        let mut players = stats["players"].as_array().unwrap().iter();
        let rate = &players.find(|player| player["name"] == name).unwrap()["style"][habit];
        assert_eq!(
            [&rate["times"], &rate["chances"]],
            [times, chances],
            "{name} {habit}"
        );
    }
}
