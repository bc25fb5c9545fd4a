//! What the commands make of histories that are unusual, mixed or repeated.

use std::fs;
use std::io::BufReader;

use railbird::unstable::history::stats::Tally;
use railbird::unstable::history::{History, Outcome, Sink, read_files, read_lines};
use railbird::unstable::store::Lines;
use serde_json::Value;

use crate::run::{Ran, command, finish, piped};
use crate::sites::{OHH, SITES, STARS, TOURNAMENT, WINAMAX, edited};

pub fn case(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/histories");
    fs::read_to_string(format!("{folder}/{name}")).unwrap()
}

/// The JSON of a command that has nothing to warn of.
#[track_caller]
fn quiet(words: &str, hands: &str) -> Value {
    let ran = piped(&format!("{words} - --json"), hands);
    // A slow machine may show its progress.
    let mut messages = ran.err.lines().filter(|line| !line.contains("% done"));
    assert_eq!((ran.status, messages.next()), (Some(0), None), "{hands}");
    ran.json()
}

#[track_caller]
fn player(hands: &str, name: &str) -> Value {
    let players = quiet("stats", hands)["players"].as_array().unwrap().clone();
    players.into_iter().find(|it| it["name"] == name).unwrap()
}

fn in_folder(words: &str, files: &[(&str, &str)]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = command(words);
    command.arg(folder.path());
    finish(command, "")
}

fn english_then_unknown() -> String {
    case("english-then-spanish.txt").replace("Mano n.º", "Main n°")
}

fn utf16(text: &str) -> Vec<u8> {
    let units = "\u{feff}".encode_utf16().chain(text.encode_utf16());
    units.flat_map(u16::to_le_bytes).collect()
}

/// Checks a player's net, and that `convert` keeps every figure.
#[track_caller]
fn assert_net(hands: &str, name: &str, net: i64) {
    assert_eq!(player(hands, name)["net"], net, "{hands}");
    let converted = piped("convert -", hands).out;
    assert_eq!(quiet("stats", &converted), quiet("stats", hands));
}

#[test]
fn a_cash_out_is_what_the_player_is_paid() {
    let (loses, wins) = (
        case("party-cashout-loses.txt"),
        case("party-cashout-wins.txt"),
    );
    for (hands, other) in [(&loses, 725), (&wins, -800)] {
        assert_net(hands, "Hero", 136);
        assert_net(hands, "Player1", other);
        assert_net(
            &edited(hands, &[("Hero Cashout Amount is 9.36\n", "")]),
            "Hero",
            136,
        );
    }
    let uncalled = [
        ("calls (7.70)", "raises 11.70 to 11.70"),
        ("$4, lost $8", "$4, bet $12, collected $4, lost $8"),
    ];
    assert_net(&edited(&wins, &uncalled), "Player1", -800);
}

#[test]
fn a_site_and_a_number_make_a_hand() {
    let open = edited(
        OHH,
        &[("\"game_number\": \"1008\"", "\"game_number\": 1001")],
    );
    let at = |site: &str| {
        edited(
            &open,
            &[(
                "\"site_name\": \"Sample\"",
                &format!("\"site_name\": \"{site}\""),
            )],
        )
    };
    for (first, second, hands) in [
        (case("zone-cet.txt"), case("zone-et.txt"), 1),
        (case("same-hand-a.txt"), case("same-hand-b.txt"), 1),
        (
            piped("convert -", case("zone-cet.txt")).out,
            case("zone-et.txt"),
            1,
        ),
        (STARS.to_owned(), at("PokerStars.eu"), 1),
        (STARS.to_owned(), at("GGPoker"), 2),
        // A home game may begin at 1 every night.
        (
            case("ohh-bonus.ohh"),
            case("ohh-extra-blind-with-dead.ohh"),
            2,
        ),
    ] {
        let ran = in_folder("stats --json", &[("a.txt", &first), ("b.txt", &second)]);
        let found = (&ran.json()["hands"], ran.err.contains("duplicate"));
        assert_eq!(found, (&hands.into(), hands == 1), "{second}");
    }
}

#[test]
fn real_money_is_never_taken_for_play_money() {
    let stars = |sign: &str| edited(STARS, &[(" USD", ""), ("$", sign)]);
    let coded = |code: &str| edited(&case("ohh-usdt.ohh"), &[("USDT", code)]);
    for (hands, currency) in [
        (case("coinpoker.txt"), "USDT"),
        (case("mixed-game.txt"), "USD"),
        (case("korean-won.txt"), "KRW"),
        (coded("USDT"), "USDT"),
        (coded("XPM"), "play"),
        (coded("PPC"), "play"),
        (stars("₴"), "₴"),
        (stars("HK$"), "HK$"),
        (stars("CHF "), "CHF"),
        (stars(""), "chips"),
        (edited(STARS, &[("USD", "CAD")]), "CAD"),
        (edited(STARS, &[("$0.50/$1.00 USD", "0.50/1.00")]), "USD"),
        (edited(STARS, &[("6-max", "6-max (Play Money)")]), "play"),
        (edited(WINAMAX, &[("real money", "play money")]), "play"),
    ] {
        for hands in [piped("convert -", hands.clone()).out, hands] {
            assert_eq!(
                quiet("stats", &hands)["players"][0]["currency"],
                currency,
                "{hands}"
            );
        }
    }
    assert_eq!(
        quiet("stats --currency usdt", &case("coinpoker.txt"))["hands"],
        1
    );
    let mixed = case("mixed-game.txt");
    assert_eq!(player(&mixed, "Hero")["by_day"][0]["name"], "2024-02-03");
    let limit = piped(
        "stats -",
        edited(&mixed, &[("Hold'em No Limit", "Hold'em Limit")]),
    );
    assert!(limit.err.contains("not no-limit"), "{}", limit.err);
}

#[test]
fn text_that_is_not_read_gets_a_warning_with_its_lines() {
    let warns = |bytes: Vec<u8>, warning: &str| {
        let ran = piped("stats - --json", bytes);
        assert!(ran.err.contains(warning), "{warning}: {}", ran.err);
        assert_eq!((ran.status, &ran.json()["hands"]), (Some(0), &1.into()));
    };
    let mixed = english_then_unknown();
    let unknown = &mixed[mixed.find("Main").unwrap()..];
    warns(
        mixed.clone().into(),
        "lines 34 to 46 were not read: \"Main n°",
    );
    for text in SITES {
        assert_eq!(quiet("stats", text)["hands"], 1);
        let next = text.lines().count() + 1;
        let lines = format!("lines {next} to {} were not read", next + 12);
        warns([text, unknown].concat().into(), &lines);
        warns(
            [unknown, text].concat().into(),
            "lines 1 to 13 were not read",
        );
        warns(
            [text.as_bytes(), &utf16(STARS)].concat(),
            "the encoding changes",
        );
        warns(
            [&utf16(text.trim_end())[..], STARS.as_bytes()].concat(),
            " not read",
        );
    }
    warns(
        [STARS, &unknown.repeat(3000)].concat().into(),
        "lines 34 to 39033 were",
    );
    let bonus = [(
        "*** SUMMARY",
        "Hero: receives a jackpot of $500\n*** SUMMARY",
    )];
    warns(
        edited(STARS, &bonus).into(),
        "line 27 was not read: \"Hero: receives",
    );
    let after_notes = format!("{}[_notes]\na = 1\n{STARS}", case("time-zone.phh"));
    assert!(
        piped("stats -", after_notes)
            .err
            .contains("line 15: not valid TOML")
    );
}

#[test]
fn files_that_are_joined_with_no_line_end_lose_no_hand() {
    for first in &SITES[..7] {
        for second in SITES[..7].iter().filter(|&second| second != first) {
            assert_eq!(
                quiet("stats", &[first.trim_end(), second].concat())["hands"],
                2
            );
        }
    }
}

#[test]
fn the_graph_is_in_the_order_of_time() {
    let newest_first = case("newest-first.txt");
    let graph = |ran: Ran| ran.out.split_once("Winnings of").unwrap().1.to_owned();
    let one_file = graph(piped("stats -", newest_first.clone()));
    assert!(
        one_file.contains("+16.70") && one_file.contains("-20.00"),
        "{one_file}"
    );

    // By the clocks as they are printed, the loss is last.
    let hands: Vec<_> = newest_first.split_inclusive("\n\n\n").collect();
    let in_zone = |at: usize, time: &str, zoned: &str| edited(hands[at], &[(time, zoned)]);
    let files = [
        ("a.txt", &in_zone(0, "10:20:00", "06:20:00 ET")[..]),
        ("b.txt", &in_zone(1, "10:10:00", "10:10:00 UTC")),
        ("c.txt", &in_zone(2, "10:00:00", "12:00:00 CET")),
    ];
    assert_eq!(graph(in_folder("stats", &files)), one_file);
}

#[test]
fn money_that_the_site_adds_is_in_the_pot() {
    let drop = case("cash-drop.txt");
    for hands in [piped("convert -", drop.clone()).out, drop] {
        let call = &quiet("review", &hands)["reviewed"][0]["decisions"][0];
        assert_eq!(call["verdict"], "good", "{call}");
        assert!(piped("review -", hands).out.contains("pot 50.5"));
    }
    let escape = [
        ("*** ANTE", "Escape to Pot: total 10€\n*** ANTE"),
        ("23.80", "33.80"),
    ];
    let escape = edited(WINAMAX, &escape);
    assert_eq!(player(&escape, "Hero")["net"], 1680);
    assert!(piped("review -", escape).out.contains("2c, pot 16.5"));
}

#[test]
fn no_decision_is_invented() {
    let away = |line: &str| {
        let folds = format!("{line}Hero: folds\nUncalled bet (4,000) returned to Villain2");
        let call = "Hero: calls 2,800 and is all-in\nUncalled bet (2,000) returned to Villain2";
        let showdown = "Hero: shows [Kc Kd] (a pair of Kings)\n";
        let pots = "7,060 Main pot 3,060. Side pot 4,000.";
        let side = "Hero collected 4,000 from side pot\n";
        edited(
            TOURNAMENT,
            &[
                (call, &folds),
                (showdown, ""),
                (side, ""),
                (pots, "2,260"),
                ("3,060", "2,260"),
            ],
        )
    };
    let sits_out = |hand: &str| {
        edited(
            hand,
            &[("(3,020 in chips)", "(3,020 in chips) is sitting out")],
        )
    };
    for (hands, streets) in [
        (case("bomb-pot.txt"), vec!["flop", "flop"]),
        (sits_out(&away("")), vec![]),
        (away("Hero has timed out\n"), vec![]),
        (sits_out(&away("Hero has returned\n")), vec!["preflop"]),
    ] {
        for hands in [piped("convert -", hands.clone()).out, hands] {
            let review = quiet("review", &hands);
            let decisions = review["reviewed"][0]["decisions"].as_array().unwrap();
            let graded: Vec<_> = decisions
                .iter()
                .map(|it| it["street"].as_str().unwrap())
                .collect();
            assert_eq!(graded, streets, "{hands}");
            let (hero, had_chance) = (player(&hands, "Hero"), streets == ["preflop"]);
            assert_eq!(hero["vpip"].is_null(), !had_chance);
            assert_eq!(hero["style"]["three_bet"]["chances"], u8::from(had_chance));
        }
    }
}

#[test]
fn a_big_blind_who_is_all_in_on_the_ante_leaves_a_full_blind_to_call() {
    for (name, net) in [("Hero", 790), ("Cy", -675), ("Ann", -75), ("Bo", -40)] {
        assert_net(&case("big-blind-all-in-on-ante.txt"), name, net);
    }
}

#[test]
fn a_small_blind_out_of_turn_is_live_or_dead_as_the_pot_says() {
    let live = case("winamax-posted-small-blind-raises.txt");
    assert_net(&live, "hero", 15);
    assert_net(&edited(&live, &[("0.45", "0.50")]), "hero", 15);
}

#[test]
fn other_programs_hands_in_the_words_of_pokerstars_are_read() {
    for name in [
        "converter-header-word-order.txt",
        "converter-players-named-seat.txt",
        "converter-winner-only-in-summary.txt",
        "coinpoker-nlh.txt",
    ] {
        assert_net(&case(name), "Hero", 340);
    }
    let all_in = [
        (
            "Hero: bets ₮2\nAnn: calls ₮2",
            "Hero: ALLIN ₮48.50\nAnn: folds\nHero: RETURN ₮48.50",
        ),
        ("6.90", "2.90"),
        ("7.25", "3.25"),
    ];
    assert_net(&edited(&case("coinpoker-nlh.txt"), &all_in), "Hero", 140);
}

#[test]
fn a_board_may_be_only_in_the_summary() {
    assert_net(&case("all-in-or-fold-board-in-summary.txt"), "Hero", 405);
}

#[test]
fn open_hand_history_is_read_by_its_specification() {
    assert_net(&case("ohh-number-as-string.ohh"), "Hero", 50);
    assert_eq!(
        player(&case("ohh-number-as-string.ohh"), "Hero")["hero"],
        true
    );
    assert_net(
        &edited(&case("ohh-number-as-string.ohh"), &[("0.5,", "\"0.5\",")]),
        "Hero",
        50,
    );
    assert_net(&case("ohh-added-chips.ohh"), "P1", 10);
    assert_net(&case("ohh-extra-blind-with-dead.ohh"), "P3", -15);
}

#[test]
fn a_bonus_in_open_hand_history_counts() {
    assert_net(&case("ohh-bonus.ohh"), "P1", 2010);
}

#[test]
fn a_review_is_headed_with_the_hero_of_most_hands() {
    let hands = [
        case("same-hand-b.txt"),
        case("zone-et.txt"),
        TOURNAMENT.to_owned(),
    ]
    .concat();
    assert_eq!(quiet("review", &hands)["player"], "Hero");
    assert!(piped("review -", hands).out.starts_with("Hero: 3 hands"));
}

#[test]
fn each_seat_of_a_full_table_has_its_own_name() {
    for (players, early) in [
        (7, "UTG LJ"),
        (9, "UTG UTG+1 UTG+2 LJ"),
        (10, "UTG UTG+1 UTG+2 UTG+3 LJ"),
    ] {
        let folds: Vec<_> = (3..=players)
            .chain([1])
            .map(|at| format!("p{at} f"))
            .collect();
        let (mut blinds, zeros) = (vec![0; players], vec![0; players]);
        (blinds[0], blinds[1]) = (1, 2);
        let hand = format!(
            "variant = 'NT'\nantes = {zeros:?}\nblinds_or_straddles = {blinds:?}\nmin_bet = 2\n\
             starting_stacks = {:?}\nactions = ['d dh p4 7c2d', '{}']",
            vec![200; players],
            folds.join("', '")
        );
        let text = piped("review -", hand.clone()).out;
        let folding = text
            .lines()
            .map(|line| line.split_whitespace().filter(|it| *it != ">"));
        let names: Vec<_> = (folding.filter_map(|mut words| words.next().zip(words.next())))
            .filter(|(name, verb)| verb.starts_with("fold") && name.starts_with(char::is_uppercase))
            .map(|(name, _)| name)
            .collect();
        assert_eq!(names.join(" "), format!("{early} HJ CO BTN SB"));
        let name = names[1];
        let stats = quiet(&format!("stats --position {name} --player p4"), &hand);
        assert_eq!(stats["players"][0]["by_position"][0]["name"], name);
    }
}

#[test]
fn a_file_in_a_folder_is_read_or_passed_over_for_its_real_cause() {
    let mixed = english_then_unknown();
    let unknown = &mixed[mixed.find("Main").unwrap()..];
    let files = [("a.txt", unknown), ("b.txt", &case("time-zone.phh"))];
    let ran = in_folder("stats --json", &files);
    assert!(
        ran.err
            .contains("a.txt: these hands from PokerStars are in a language that is not read"),
        "{}",
        ran.err
    );
    assert_eq!((ran.status, &ran.json()["hands"]), (Some(0), &1.into()));
}

#[test]
fn recorded_stacks_give_the_rake_and_the_winner_among_unknown_cards() {
    let hand = |other: &str, stacks: &str| {
        format!(
            "variant = 'NT'\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\nmin_bet = 2\nstarting_stacks = [50, 50]\n\
             actions = ['d dh p1 7c2d', 'd dh p2 {other}', 'p2 cbr 50', 'p1 cc', 'd db KsQs9h4d3c']\n\
             finishing_stacks = [{stacks}]"
        )
    };
    assert_net(&hand("????", "0, 100"), "p2", 50);
    assert_net(&hand("AsAd", "0, 97.5"), "p2", 4750);
    assert_net(&hand("????", "0, 97"), "p1", -50);
    for stacks in ["0, 101", "0, inf", "49.5, 50.5"] {
        let ran = piped("stats - --json", hand("????", stacks));
        assert!(ran.err.contains("it has no result"), "{}", ran.err);
        assert_eq!(ran.json()["hands"], 0);
    }
    let impossible = piped("stats -", hand("AsAd", "100, 0"));
    assert!(
        impossible
            .err
            .contains("cannot give these finishing_stacks")
    );
}

#[test]
fn one_name_at_two_sites_is_two_players_unless_it_is_the_heros() {
    let hands = [STARS, &edited(STARS, &[("PokerStars Hand", "Poker Hand")])].concat();
    let names = |words: &str| {
        let players = quiet(words, &hands)["players"].as_array().unwrap().clone();
        let rows = players
            .iter()
            .map(|it| format!("{} {}", it["name"], it["hands"]));
        rows.collect::<Vec<_>>().join(", ").replace('"', "")
    };
    assert_eq!(names("stats --player hero"), "Hero 2");
    let both = "Villain1 (GGPoker) 1, Villain1 (PokerStars) 1";
    assert_eq!(names("stats --player Villain1"), both);
    assert_eq!(
        names("stats --player 'Villain1 (GGPoker)'"),
        "Villain1 (GGPoker) 1"
    );
}

#[test]
fn the_files_of_a_folder_come_once_each_in_counting_order() {
    let root = tempfile::tempdir().unwrap();
    let wanted = "h1.phh h1b.phh h2.PHH h9.phhs h10.phh h19/a.jsonl h100.phh i.phh notes.pdf";
    fs::create_dir(root.path().join("h19")).unwrap();
    for name in wanted.split(' ').chain(["labels.jsonl", "._h1.phh"]) {
        fs::write(root.path().join(name), "").unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(root.path(), root.path().join("h19/up")).unwrap();
    let mut warnings = Vec::new();
    read_files(&[root.path().into()], &mut Tally::default(), |it| {
        warnings.push(it)
    });
    assert_eq!(warnings.len(), wanted.split(' ').count(), "{warnings:?}");
    for (warning, path) in warnings.iter().zip(wanted.split(' ')) {
        let name = path.trim_start_matches("h19/");
        assert!(
            matches!(warning, Outcome::Warning(it) if it.contains(name)),
            "{warnings:?}"
        );
    }
}

#[test]
fn hands_that_are_read_ahead_come_in_order_with_their_lines() {
    struct Hands(Vec<(Option<String>, u64)>);
    impl Sink for Hands {
        fn hand(&mut self, _: &str, history: History) {
            self.0.push((history.name, history.line));
        }
    }
    let hand = |number: u64| edited(STARS, &[("#1001", &format!("#{number}"))]);
    let (text, length): (String, _) = ((0..900).map(hand).collect(), STARS.lines().count() as u64);
    let wanted: Vec<_> = (0..900u64)
        .map(|it| (Some(it.to_string()), 1 + it * length))
        .collect();
    // A small buffer ends now and then between a line's two end marks.
    for (end, buffer) in [("\n", 1 << 20), ("\r\n", 7), ("\r", 1000)] {
        let (text, mut hands) = (text.replace('\n', end), Hands(Vec::new()));
        let lines = Lines::new(BufReader::with_capacity(buffer, text.as_bytes()));
        read_lines("hands", lines, &mut hands, |it| {
            assert_eq!(it, Outcome::Read)
        });
        assert!(hands.0 == wanted, "{end:?}");
    }
}
