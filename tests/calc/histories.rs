use std::path::Path;
use std::process::Command;
use std::{env, fs};

use fastrand::Rng;
use railbird::unstable::game::{Chips, Next, Seat};
use railbird::unstable::history::phh::{Reader, Writer};
use railbird::unstable::history::{HandError, History};
use railbird::unstable::store::Lines;

use crate::dealer::{self, NAMES};

const SAMPLE: &str = include_str!("../data/formats/history-1.phhs");

fn read(text: &str) -> Vec<Result<History, HandError>> {
    Reader::new(Lines::new(text.as_bytes())).collect()
}

fn nets(history: &Result<History, HandError>) -> Vec<i64> {
    let hand = &history.as_ref().unwrap().hand;
    let seats = 0..hand.stacks().len() as u8;
    seats.map(|seat| hand.net(Seat(seat))).collect()
}

fn three_handed(blinds: &str, stacks: &str, actions: &str) -> Result<History, HandError> {
    let actions = actions.replace(", ", "', '");
    let text = format!(
        "variant = 'NT'\nantes = [0, 0, 0]\nblinds_or_straddles = [{blinds}]\nmin_bet = 1\n\
         starting_stacks = [{stacks}]\nactions = ['{actions}']"
    );
    read(&text).remove(0)
}

#[test]
fn the_sample_replays_and_is_written_back_as_it_was() {
    let histories = read(SAMPLE);
    assert_eq!(nets(&histories[0]), [100, 0, -100]);
    assert_eq!(nets(&histories[1]), [6, -6]);
    let mut writer = Writer::new(Vec::new());
    for history in histories.iter().flatten() {
        writer.write(&history.hand, &history.players).unwrap();
    }
    assert_eq!(String::from_utf8(writer.finish().unwrap()).unwrap(), SAMPLE);
}

#[test]
fn written_hands_replay_to_the_same_result() {
    let mut rng = Rng::with_seed(1);
    let mut names = NAMES;
    names[1] = "it's \"b\" \\ 名";
    for _ in 0..1000 {
        let setup = dealer::setup(&mut rng, 1);
        let hand = dealer::play(&mut rng, setup);
        let mut writer = Writer::new(Vec::new());
        writer.write(&hand, &names).unwrap();
        let text = String::from_utf8(writer.finish().unwrap()).unwrap();
        let history = read(&text).remove(0).expect(&text);
        for (stack, name) in history.hand.stacks().iter().zip(&history.players) {
            let seat = names.iter().position(|known| known == name).unwrap();
            assert_eq!(*stack, hand.stacks()[seat], "{text}");
        }
    }
}

#[test]
fn a_bad_hand_is_named_and_spoils_no_other() {
    for (from, to, expected) in [
        (
            "'p1 cc', 'p2 cc', 'p3 sm",
            "'p2 cc', 'p3 sm",
            "line 8: action 5, \"p2 cc\": it is player 1's turn",
        ),
        ("cbr 200", "cbr 3", "the smallest bet or raise is to 4"),
        ("cbr 200", "cbr 201", "200 at most"),
        ("cbr 200", "cbr 1e300", "over the limit"),
        ("cbr 200", "cbr -5", "not a number"),
        ("p3 cbr", "p4 cbr", "player 4 is not in the hand"),
        ("p3 cbr", "p0 cbr", "p1 to p10"),
        ("db 3s", "db Ac", "Ac has been dealt already"),
        ("p1 AcAd", "p1 AcAd2c2d", "two cards"),
        ("p1 sm AcAd", "p1 sm AhAs", "holds other cards"),
        ("'NT'", "'PO'", "line 2: variant \"PO\""),
        ("min_bet = 2\n", "", "min_bet is missing"),
        (
            "[0, 0, 0]",
            "[0, 0]",
            "line 4: antes: 2 entries for 3 players",
        ),
        ("[50, 100, 200]", "[50, 0, 200]", "no chips"),
        ("[50, 100, 200]", "[50, nan, 200]", "finite"),
        ("[1, 2, 3]", "[1, 2, 3", "not valid TOML"),
    ] {
        let histories = read(&SAMPLE.replacen(from, to, 1));
        let message = histories[0].as_ref().unwrap_err().to_string();
        assert!(
            message.starts_with("hand 1, ") && message.contains(expected),
            "{message}"
        );
        assert_eq!(nets(&histories[1]), [6, -6]);
    }
}

#[test]
fn notes_and_other_layouts_change_nothing() {
    for (from, to) in [
        ("\n", "\r\n"),
        (
            "[1]\n",
            "# two hands\nsource = 'home game'\n\n  [ \"first\" ] # one\n",
        ),
        ("[1]\n", ""),
        ("seats", "_note = '''\n[7]\n'''\nseats"),
        ("\n[2]", "[1._extra]\nvariant = 'PO'\n[2]"),
        ("', '", "',\n  '',  # a comment\n  '  "),
        ("p1 cc", "p1  cc # at last"),
        ("sm AcAd", "sm -"),
        ("'p2 cc', 'p1 cc', 'd db", "'p2 cc', 'd db"),
        ("dh p1 AcAd", "dh p1 Ac', 'd dh p1 Ad"),
        ("2h7s9h', 'd db 3s", "2h', 'd db 7s9h3s"),
        ("dh p1 AcAd", "dh p1 ??Ad"),
        ("[50, 100, 200]", "[50.0, 1e2, 2_00]"),
        ("[150, 100, 100]", "[0, 0, 350]"),
    ] {
        let results: Vec<_> = read(&SAMPLE.replace(from, to)).iter().map(nets).collect();
        assert_eq!(results, [vec![100, 0, -100], vec![6, -6]], "{to}");
    }
}

#[test]
fn cents_unknown_stacks_posts_and_mucks_are_understood() {
    let cents = three_handed(
        "0.5, 1, 0",
        "100, 99.9, inf",
        "p3 cbr 2.3000000000000003, p1 f, p2 f",
    );
    assert_eq!(nets(&cents), [-50, -100, 150]);
    let cents = cents.unwrap();
    assert_eq!((cents.decimals, cents.big_blind), (2, Chips(100)));
    assert_eq!(cents.players, ["p1", "p2", "p3"]);

    let posted = three_handed("1, 2, -2", "9, 9, 9", "p3 cbr 6, p1 f, p2 f");
    assert_eq!(nets(&posted), [-1, -2, 3]);

    let all_in = "d dh p2 AcAd, p3 cbr 9, p1 f, p2 cc, d db 2h7s9h, d db 3s, d db 4h";
    let mucked = three_handed(
        "1, 2, 0",
        "9, 9, 9",
        &format!("{all_in}, p3 sm KcKd, p2 sm"),
    );
    assert_eq!(nets(&mucked), [-1, -9, 10]);
}

#[test]
fn a_short_big_blind_is_read_by_the_rule_that_fits() {
    let written = include_str!("../data/short-big-blind.phh");
    let history = read(written).remove(0).unwrap();
    assert_eq!(history.hand.stacks(), [490, 38, 486].map(Chips));
    assert_eq!((history.big_blind, history.warnings), (Chips(20), vec![]));

    let called = written.replace(
        "'p3 cbr 34', 'p1 f', 'p3 sm KcQd', 'p2 sm AsAh'",
        "'p3 cc', 'p1 cc'",
    );
    let called = called.replace("Kd']", "Kd', 'p3 sm -']");
    for (recorded, expected, warnings) in [
        ("finishing_stacks = [486, 42, 486]", [-14, 28, -14], 0),
        ("finishing_stacks = [480, 42, 492]", [-20, 28, -8], 0),
        ("", [-14, 28, -14], 1),
    ] {
        let text = called.replace("finishing_stacks = [490, 38, 486]", recorded);
        let history = read(&text).remove(0);
        assert_eq!(nets(&history), expected);
        assert_eq!(history.unwrap().warnings.len(), warnings);
    }
}

#[test]
fn other_house_rules_are_followed_with_a_warning() {
    let board = "d db 2h7s9h, d db 3s, d db 4h, p1 sm AcAd";
    for (stacks, actions, expected) in [
        (
            "99, 99, 99",
            "p3 cbr 10, p1 cbr 12, p2 f, p3 f",
            [12, -2, -10],
        ),
        (
            "12, 99, 99",
            "p3 cbr 10, p1 cbr 12, p2 cc, p3 cbr 40, p2 f",
            [24, -12, -12],
        ),
        ("12, 99, 99", "p3 f, p1 cbr 12, p2 cbr 99", [12, -12, 0]),
        ("8, 99, 99", "p3 cbr 10, p1 cbr 8, p2 f", [10, -2, -8]),
    ] {
        let actions = match actions.ends_with("p3 f") {
            true => actions.to_owned(),
            false => format!("{actions}, {board}"),
        };
        let history = three_handed("1, 2, 0", stacks, &actions);
        assert_eq!(nets(&history), expected, "{actions}");
        assert!(history.unwrap().warnings[0].cause.contains("house rule"));
    }
}

#[test]
fn a_hand_may_stop_early() {
    for (actions, cause) in [
        ("", "player 3's turn"),
        ("p3 cc, p1 f, d db 2h7s9h, p3 cbr 2", "player 2's turn"),
        ("p3 cbr 9, p1 f, p2 cc, d db 2h7s9h", "not complete"),
        ("p3 cbr 9, p1 f, p2 cc, d db ??????", "unknown"),
        ("p3 cbr 9, p1 f, p2 cc, d db 2h7s9h3s4h", "nobody's cards"),
    ] {
        let history = three_handed("1, 2, 0", "9, 9, 9", actions).unwrap();
        assert_ne!(history.hand.next(), Next::Over);
        assert!(history.warnings[0].cause.contains(cause), "{actions}");
    }
}

#[test]
fn the_remains_of_a_hand_above_the_first_are_reported() {
    for remains in ["players = ['a', 'b']\n", "1 f', 'p2 f']\n"] {
        let histories = read(&format!("{remains}{SAMPLE}"));
        assert_eq!((histories.len(), histories[0].is_err()), (3, true));
    }
}

#[test]
#[ignore = "needs the real hands in ../shared/phh and ../shared/pluribus"]
fn real_hands_replay_to_their_finishing_stacks() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/phh");
    let paths = fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths
        .filter(|path| path.extension() == Some("phh".as_ref()))
        .collect();
    assert!(paths.len() >= 40);
    let mut texts: Vec<_> = paths
        .iter()
        .map(|p| fs::read_to_string(p).unwrap())
        .collect();
    let pluribus = fs::read_to_string(folder.join("../pluribus/hands.phhs")).unwrap();
    texts.extend(
        pluribus
            .split_terminator("\n\n")
            .map(|hand| hand.split_once('\n').unwrap().1.to_owned()),
    );
    assert_eq!(texts.len(), paths.len() + 10_000);
    for text in texts {
        let history = read(&text).remove(0).unwrap();
        assert_eq!(history.warnings, []);
        let recorded = recorded_stacks(&text);
        assert_eq!(history.hand.stacks().len(), recorded.len());
        for (ours, recorded) in history.hand.stacks().iter().zip(recorded) {
            // Only where the record splits a chip in two may we differ, and only by that half.
            assert_eq!((ours.as_f64() - recorded).abs(), recorded.fract(), "{text}");
        }
    }
}

fn recorded_stacks(text: &str) -> Vec<f64> {
    let fields: toml::Table = text.parse().unwrap();
    fields["finishing_stacks"].clone().try_into().unwrap()
}

/// What the script beside these tests prints.
pub fn pokerkit(arguments: &[&str]) -> String {
    let python = env::var_os("RAILBIRD_PYTHON").unwrap_or("python3".into());
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/calc/pokerkit_replay.py");
    let output = Command::new(python)
        .arg(script)
        .args(arguments)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs Python with pokerkit 0.7.7, as RAILBIRD_PYTHON or python3"]
fn hands_that_pokerkit_plays_replay_to_its_stacks() {
    let count = env::var("RAILBIRD_SOAK_HANDS").unwrap_or("600".into());
    let written = pokerkit(&["--play", &count]);
    let texts: Vec<_> = written.trim().split("\n\n").collect();
    assert_eq!(texts.len().to_string(), count);
    for text in texts {
        let (without_result, _) = text.split_once("finishing_stacks").unwrap();
        for given in [text, without_result] {
            let hand = read(given).remove(0).expect(text).hand;
            let stacks: Vec<_> = hand.stacks().iter().map(|chips| chips.as_f64()).collect();
            assert_eq!(stacks, recorded_stacks(text), "{given}");
        }
    }
}

#[test]
#[ignore = "needs Python with pokerkit 0.7.7, as RAILBIRD_PYTHON or python3"]
fn pokerkit_replays_generated_hands_to_the_same_stacks() {
    const HANDS: usize = 2000;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("generated.phhs");
    let mut writer = Writer::new(fs::File::create(&path).unwrap());
    let mut rng = Rng::with_seed(2);
    let mut with_side_pots = 0;
    for _ in 0..HANDS {
        // Every stack covers its forced bets, as pokerkit lets a short blind lower the amount to call.
        let setup = dealer::setup(&mut rng, 21);
        let hand = dealer::play(&mut rng, setup);
        let paid = hand.live().iter().map(|seat| hand.won(seat));
        let paid: Vec<Chips> = paid.filter(|&won| won > Chips::ZERO).collect();
        with_side_pots += usize::from(paid.iter().any(|won| won.0.abs_diff(paid[0].0) > 9));
        writer.write(&hand, &NAMES).unwrap();
    }
    assert!(with_side_pots > HANDS / 10, "{with_side_pots}");
    writer.finish().unwrap();

    let report = pokerkit(&[path.to_str().unwrap()]);
    println!("{with_side_pots} hands paid unequal pots to several players\n{report}");
    assert!(report.contains(&format!("{HANDS} of {HANDS} hands agree")));
}
