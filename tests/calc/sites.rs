//! The readers of the sites' hand histories.

use std::io::{Cursor, Write};

use railbird::unstable::game::{Next, Seat};
use railbird::unstable::history::{HandError, History, read_hands};
use railbird::unstable::store::Lines;

use crate::run::{Scratch, piped};

pub const STARS: &str = include_str!("../data/sites/pokerstars.txt");
pub const SESSION: &str = include_str!("../data/sites/session.txt");
pub const TOURNAMENT: &str = include_str!("../data/sites/tournament.txt");
pub const WINAMAX: &str = include_str!("../data/sites/winamax.txt");
pub const GG: &str = include_str!("../data/sites/ggpoker.txt");
const EIGHT: &str = include_str!("../data/sites/888poker.txt");
pub const OHH: &str = include_str!("../data/sites/open.ohh");

/// One hand, as each site writes it.
pub const SITES: [&str; 8] = [
    STARS,
    GG,
    WINAMAX,
    EIGHT,
    include_str!("../data/sites/partypoker.txt"),
    include_str!("../data/sites/wpn.txt"),
    include_str!("../data/sites/wpn-older.txt"),
    OHH,
];
const UNIBET: &str = include_str!("../data/sites/unibet.txt");
pub const BETCLIC: &str = include_str!("../data/sites/betclic.txt");
pub const IPOKER: &str = include_str!("../data/sites/ipoker.xml");
const MORE_SITES: [&str; 7] = [
    UNIBET,
    BETCLIC,
    IPOKER,
    include_str!("../data/sites/pokerstars-spanish.txt"),
    include_str!("../data/sites/pokerstars-portuguese.txt"),
    include_str!("../data/sites/pokerstars-russian.txt"),
    include_str!("../data/sites/pokerstars-greek.txt"),
];
/// The same hand with no names, and with no rake.
pub const IGNITION: &str = include_str!("../data/sites/ignition.txt");
const POKERNOW: &str = include_str!("../data/sites/pokernow.csv");
/// Its nets, from the small blind to the button.
pub const NETS: [i64; 4] = [-50, 680, 0, -700];

pub fn read(text: &str) -> Vec<Result<History, HandError>> {
    read_hands(Lines::new(text.as_bytes())).collect()
}

#[track_caller]
pub fn nets(text: &str) -> Vec<i64> {
    let hand = read(text).remove(0).expect(text).hand;
    assert_eq!(hand.next(), Next::Over, "{text}");
    let seats = 0..hand.stacks().len() as u8;
    seats.map(|seat| hand.net(Seat(seat))).collect()
}

/// `text` with each of `edits` made wherever it fits, which must be somewhere.
#[track_caller]
pub fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(text.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "no {old:?} in\n{text}");
        text.replace(old, new)
    })
}

fn all_in() -> &'static str {
    &SESSION[SESSION.find("PokerStars Hand #2003").unwrap()..]
}

#[test]
fn every_site_tells_the_same_hand() {
    let first = read(STARS).remove(0).unwrap();
    for text in SITES.into_iter().chain(MORE_SITES) {
        assert_eq!(read(text).len(), 1, "{:?}", read(text).pop());
        assert_eq!(nets(text), NETS, "{text}");
        let history = read(text).remove(0).unwrap();
        assert_eq!(history.hand.events(), first.hand.events(), "{text}");
        assert_eq!(
            history.players,
            ["Villain2", "Hero", "Villain3", "Villain1"]
        );
        assert_eq!((history.hero, history.rake), (Some(Seat(1)), 70), "{text}");
        assert_eq!(history.hand.hole(Seat(1)), first.hand.hole(Seat(1)));
        assert_eq!(history.date().unwrap().to_string(), "2024-06-30", "{text}");
    }
}

#[test]
fn ignition_names_players_by_position_and_words_a_short_post_as_all_in() {
    let history = read(IGNITION).remove(0).unwrap();
    assert_eq!(history.players, ["Small Blind", "Hero", "UTG", "Dealer"]);
    assert_eq!((history.hero, history.rake), (Some(Seat(1)), 70));
    assert_eq!(
        history.hand.events(),
        read(STARS)[0].as_ref().unwrap().hand.events()
    );
    assert_eq!(nets(IGNITION), NETS);
    let bet = "Dealer : Bets $4\n";
    assert_eq!(nets(&edited(IGNITION, &[(bet, &bet.repeat(3))])), NETS);

    let short = [
        ("Blind ($80", "Blind ($0.30"),
        ("Small Blind $0.50", "All-in $0.30"),
        ("Small Blind : Folds\n", ""),
        (
            "Big Blind  [ME] : Hand result $13.80",
            "Big Blind  [ME] : Hand result-Side pot $12.70\nSmall Blind : Hand result $0.90",
        ),
        ("14.50", "14.30"),
    ];
    assert_eq!(nets(&edited(IGNITION, &short)), [60, 570, 0, -700]);
}

#[test]
fn a_pokernow_log_is_read_in_either_order_and_its_owner_is_who_shows_their_cards() {
    let (heading, rows) = POKERNOW.split_once('\n').unwrap();
    let oldest_first: Vec<_> = [heading].into_iter().chain(rows.lines().rev()).collect();
    let semicolons = edited(
        POKERNOW,
        &[
            ("\",2024", "\";2024"),
            ("Z,", "Z;"),
            ("entry,at,", "entry;at;"),
        ],
    );
    for text in [POKERNOW, &oldest_first.join("\n"), &semicolons] {
        let [Ok(history)] = &read(text)[..] else {
            panic!("{:?}", read(text));
        };
        assert_eq!(
            history.players,
            ["Villain2", "Hero", "Villain3", "Villain1"]
        );
        assert_eq!(
            (history.hero, nets(text)),
            (Some(Seat(1)), vec![-50, 750, 0, -700])
        );
    }
    let unshown = read(&edited(POKERNOW, &[("shows a K♥", "shows a 4♥")]));
    assert!(
        unshown[0]
            .as_ref()
            .unwrap_err()
            .cause
            .contains("who you are")
    );
    assert_eq!(unshown[1].as_ref().unwrap().hero, None);

    // Every game has a hand 1.
    let games = Scratch::new();
    games.write("a.csv", POKERNOW);
    games.write("b.csv", POKERNOW.replace("06-30", "07-01"));
    games.write("c.csv", POKERNOW);
    assert_eq!(games.run("stats . --json").json()["hands"], 2);
}

#[test]
fn ipoker_pays_an_uncalled_bet_as_its_client_does_and_a_damaged_game_spoils_no_other() {
    // With a bet as small as the rake, only the client's version tells whether the winnings have it.
    let small = |win, more: &str| {
        let edits = [
            ("sum=\"€10", "sum=\"€1"),
            ("€23.80", win),
            ("<mode>", &format!("{more}<mode>")),
        ];
        nets(&edited(IPOKER, &edits))
    };
    assert_eq!(small("€14.80", ""), NETS);
    assert_eq!(
        small("€13.80", "<client_version>22.9</client_version>"),
        NETS
    );

    let game = &IPOKER[IPOKER.find("<game ").unwrap()..IPOKER.find("</session>").unwrap()];
    let damaged = edited(game, &[("type=\"Turn\"", "type=Turn")]);
    let results = read(&edited(
        IPOKER,
        &[(game, &format!("{damaged}stray\n{game}"))],
    ));
    let [Err(invalid), Err(unread), Ok(history)] = &results[..] else {
        panic!("{results:?}");
    };
    assert!(
        invalid
            .to_string()
            .starts_with("line 34: the hand is not valid XML"),
        "{invalid}"
    );
    assert!(
        unread.to_string().ends_with("not read: \"stray\""),
        "{unread}"
    );
    assert_eq!(history.line, 43);
}

#[test]
fn a_splash_at_coinpoker_goes_to_the_winner() {
    let coin = [
        ("PokerStars Hand #", "CoinPoker Hand #"),
        (
            "Villain2: posts small",
            "SPLASH dropped $2\nVillain2: posts small",
        ),
        ("pot $14.50", "pot $16.50"),
    ];
    assert_eq!(nets(&edited(STARS, &coin)), [-50, 880, 0, -700]);
}

#[test]
fn a_site_or_a_game_that_is_not_read_is_named() {
    let omaha = edited(STARS, &[("Hold'em No Limit", "Omaha Pot Limit")]);
    for (text, cause) in [
        (
            omaha.repeat(3),
            "line 1: the game is not no-limit Texas hold'em, but pot-limit Omaha, here and in 2 more hands",
        ),
        (
            edited(IPOKER, &[("Holdem NL", "Holdem L")]),
            "fixed-limit hold'em",
        ),
        (
            edited(BETCLIC, &[("NL Texas Hold'em", "PL Omaha")]),
            "pot-limit Omaha",
        ),
        (
            edited(STARS, &[("PokerStars Hand", "Full Tilt Poker Game")]),
            "this is from Full Tilt",
        ),
        (
            edited(EIGHT, &[("888poker", "Betfair Poker")]),
            "this is from Betfair",
        ),
    ] {
        let ran = piped("stats -", text);
        assert!(
            ran.err.contains(cause) && ran.err.lines().count() == 1,
            "{}",
            ran.err
        );
        assert_eq!(ran.status, Some(2));
    }
}

#[test]
fn a_zip_is_read_like_a_folder_up_to_its_limit() {
    let files = [
        ("a/1.txt", STARS),
        ("2.xml", IPOKER),
        ("__MACOSX/._1.txt", "junk"),
        ("3.pdf", ""),
    ];
    let (scratch, mut zip) = (Scratch::new(), zip::ZipWriter::new(Cursor::new(Vec::new())));
    for (name, text) in files {
        scratch.write(&format!("plain/{name}"), text);
        zip.start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    let bytes = zip.finish().unwrap().into_inner();
    scratch.write("zipped/hands.zip", &bytes);
    let (plain, zipped) = (
        scratch.run("stats plain --json"),
        scratch.run("stats zipped --json"),
    );
    assert_eq!(
        (plain.json(), plain.json()["hands"].as_u64()),
        (zipped.json(), Some(2))
    );
    assert_eq!(plain.err.replace("plain", "zipped/hands.zip"), zipped.err);

    scratch.write("cut.zip", &bytes[..bytes.len() / 2]);
    scratch.refuses("stats cut.zip", "cannot read cut.zip");
    // The list of files at the end has each one's checksum at byte 16, and its size at byte 24.
    let changed = |offset: usize, value: u32| {
        let mut bytes = bytes.clone();
        for at in 0..bytes.len() - 28 {
            if bytes[at..].starts_with(b"PK\x01\x02") {
                bytes[at + offset..][..4].copy_from_slice(&value.to_le_bytes());
            }
        }
        bytes
    };
    scratch.write("large.zip", changed(24, 3 << 30));
    scratch.refuses("stats large.zip", "over the limit of 4 GiB");
    for damage in [changed(16, 1), changed(24, STARS.len() as u32 - 40)] {
        scratch.write("damaged.zip", damage);
        assert_eq!(scratch.run("stats damaged.zip").status, Some(2));
    }
}

#[test]
fn a_file_is_read_however_it_was_saved() {
    let utf16 = |text: &str| -> Vec<u8> {
        let units = "\u{feff}".encode_utf16().chain(text.encode_utf16());
        units.flat_map(u16::to_le_bytes).collect()
    };
    let clean = piped("stats - --json", WINAMAX).json();
    for bytes in [
        utf16(&WINAMAX.replace('\n', "\r\n")),
        encoding_rs::WINDOWS_1252.encode(WINAMAX).0.into_owned(),
        format!(
            "\u{feff}Your hands, as requested\n\n{}",
            WINAMAX.replace('\n', " \n\n")
        )
        .into(),
    ] {
        assert_eq!(piped("stats - --json", bytes).json(), clean);
    }
}

#[test]
fn a_name_may_look_like_anything() {
    for name in [
        "a: folds",
        "x (9) [Ah Kd]",
        "Hero calls",
        "Seat 9: me",
        "é 名",
        "=1+1",
    ] {
        for text in SITES.into_iter().chain(MORE_SITES) {
            assert_eq!(nets(&text.replace("Villain1", name)), NETS, "{name}");
        }
    }
    let chat = "Villain2 said, \"Hero: bets $50\"\nVillain3: folds";
    assert_eq!(nets(&edited(STARS, &[("Villain3: folds", chat)])), NETS);
}

#[test]
fn amounts_are_read_as_each_country_writes_them() {
    let commas = [
        ("0.50", "0,50"),
        ("50.25", "1\u{a0}050,25"),
        ("13.80", "13,80"),
    ];
    assert_eq!(nets(&edited(EIGHT, &commas)), NETS);
    assert_eq!(nets(TOURNAMENT), [2040, 980, -3020]);
    assert_eq!(nets(&TOURNAMENT.replace(",0", "'0")), [2040, 980, -3020]);
}

#[test]
fn a_cash_out_or_a_second_run_pays_what_the_site_paid() {
    let won = "Villain1 collected $40 from pot";
    let cashed = format!("{won}\nHero cashed out the hand for $35.10 | Cash Out Fee $0.35");
    assert_eq!(nets(&edited(all_in(), &[(won, &cashed)])), [2000, 1510]);
    let unawarded = "Villain1 cashed out the hand for $4.50 | Cash Out Fee $0.05";
    assert_eq!(nets(&edited(all_in(), &[(won, unawarded)])), [-1550, -2000]);

    let gg = edited(all_in(), &[("PokerStars Hand #", "Poker Hand #HD")]);
    let risk = format!("Villain1: Pays Cashout Risk ($35.50)\n{won}");
    assert_eq!(nets(&edited(&gg, &[(won, &risk)])), [-1550, -2000]);

    let twice = [
        ("*** RIVER", "*** FIRST RIVER"),
        (
            "*** SHOW DOWN",
            "*** SECOND RIVER *** [Kd 8s 2c 3h] [4d]\n*** FIRST SHOW DOWN",
        ),
        (
            won,
            "Villain1 collected $20 from pot\n*** SECOND SHOW DOWN ***\nHero collected $20 from pot",
        ),
    ];
    assert_eq!(nets(&edited(all_in(), &twice)), [0, 0]);
    // A second board that changes no payout is lost all the same.
    for runs in [&twice[..], &twice[..twice.len() - 1]] {
        let warning = piped("convert -", edited(all_in(), runs)).err;
        assert!(
            warning.contains("only its first board is kept"),
            "{warning}"
        );
    }
}

#[test]
fn dead_posts_straddles_and_players_who_sit_out() {
    let away = (
        "Seat 5: Villain3 ($",
        "Seat 4: Villain4 ($9 in chips) is sitting out\nSeat 5: Villain3 ($",
    );
    assert_eq!(nets(&edited(STARS, &[away])), NETS);
    let dead = [
        (
            "*** HOLE",
            "Villain3: posts small & big blinds $1.50\n*** HOLE",
        ),
        ("Villain3: folds", "Villain3: checks"),
        ("Hero: calls $2\n", "Hero: calls $2\nVillain3: folds\n"),
        ("$13.80", "$15.30"),
        ("$14.50", "$16"),
    ];
    assert_eq!(nets(&edited(STARS, &dead)), [-50, 830, -150, -700]);
    let straddle = [
        ("*** HOLE", "Villain3: straddle $2\n*** HOLE"),
        (
            "Villain3: folds\nVillain1: raises $2 to $3",
            "Villain1: raises $2 to $4",
        ),
        ("Hero: calls $2\n", "Hero: calls $3\nVillain3: folds\n"),
        ("$13.80", "$17.80"),
        ("$14.5 ", "$18.5 "),
    ];
    assert_eq!(nets(&edited(GG, &straddle)), [-50, 980, -200, -800]);
}

#[test]
fn a_bad_hand_is_named_with_its_line_and_the_rest_count() {
    for (edit, message) in [
        (
            ("Rake $0.70", "Rake $0.60"),
            "line 28: the money does not add up",
        ),
        (
            ("pot $14.50", "pot $15.50"),
            "line 28: the money does not add up",
        ),
        (
            ("calls $4", "calls $3"),
            "line 18: a call costs 4 here, not 3",
        ),
        (("bets $4", "bets $x"), "line 17: \"$x\" is not an amount"),
        (("[9h]", "[Ah]"), "line 19: "),
        (
            ("Hold'em No Limit", "Omaha Pot Limit"),
            "line 1: the game is not no-limit",
        ),
        (("No Limit", "Limit"), "line 1: the game is not no-limit"),
    ] {
        let ran = piped("stats - --json", edited(STARS, &[edit]) + SESSION);
        assert!(
            ran.err.contains(&format!("hand 1001, {message}")),
            "{}",
            ran.err
        );
        assert_eq!((ran.status, &ran.json()["hands"]), (Some(2), &3.into()));
    }
    let ran = piped(
        "stats - --json",
        edited(OHH, &[("\"seat\": 2,", "\"seat\": ,")]) + OHH,
    );
    assert!(
        ran.err.contains("line 8: not an Open Hand History"),
        "{}",
        ran.err
    );
    assert_eq!(ran.json()["hands"], 1);
}

#[test]
fn a_cancelled_hand_is_left_out_with_a_warning() {
    let (seats, _) = STARS.split_once("Hero: posts").unwrap();
    let ran = piped(
        "stats - --json",
        format!("{seats}Hand cancelled\n*** SUMMARY ***\n{SESSION}"),
    );
    assert!(ran.err.contains("cancelled"), "{}", ran.err);
    assert_eq!((ran.status, &ran.json()["hands"]), (Some(0), &3.into()));
}

#[test]
fn a_hand_that_is_cut_anywhere_has_its_result_or_none() {
    for text in SITES {
        for (end, _) in text.char_indices() {
            for history in read(&text[..end]).into_iter().flatten() {
                if history.warnings.is_empty() {
                    assert_eq!(nets(&text[..end]), NETS, "{}", &text[..end]);
                }
            }
        }
    }
}

#[test]
fn a_hand_that_stops_at_a_turn_can_be_advised_on() {
    let (before, _) = STARS.split_once("Hero: calls $2").unwrap();
    for words in ["advise --hand - --json", "advise --batch - --json"] {
        let ran = piped(words, before);
        assert_eq!(ran.status, Some(0), "{}", ran.err);
        assert_ne!(ran.json()["action"], "fold");
    }
}

#[test]
fn only_a_jackpot_table_may_drop_money_that_is_not_written() {
    let less = [
        ("Pot: 13.80", "Pot: 13.55"),
        ("13.80. Wins: 6.80", "13.55. Wins: 6.55"),
    ];
    let short = edited(SITES[6], &less);
    assert!(read(&short)[0].is_err());
    let jackpot = edited(&short, &[("Sample", "Sample (JP)")]);
    assert_eq!(nets(&jackpot), [-50, 655, 0, -700]);
}

#[test]
fn an_open_history_with_an_unknown_action_is_refused() {
    assert_eq!(nets(&edited(OHH, &[("\"Fold\"", "\" Fold \"")])), NETS);
    let unknown = read(&edited(OHH, &[("\"Fold\"", "\"Pass\"")])).remove(0);
    assert!(unknown.unwrap_err().to_string().contains("\"pass\""));
}
