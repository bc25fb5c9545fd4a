//! Describing a spot: typed lines, hand histories, batches and the names of ranges.

use std::fs;

use railbird::cards::Range;
use railbird::unstable::adviser::Chart;
use railbird::unstable::game::notation::{TypedTable, written};
use railbird::unstable::game::{Action, Chips, Next, Unit};

use crate::{assert_refused, json, run, run_in, stderr};

fn line(text: &str) -> String {
    let typed = TypedTable::default()
        .play(text, Chart::usual_raise)
        .unwrap();
    written(&typed.hand, typed.unit)
}

#[test]
fn one_hand_may_be_typed_in_many_ways() {
    let expected = "CO raises to 2.5, BB calls; Kh7d2c: BB checks, CO bets 2.75";
    for text in [
        expected,
        "f f r2.5 f f c / Kh7d2c x b2.75",
        "CO opens to 2.5bb. BB calls. Flop Kh 7d 2c: CO bets 50%",
        "6-max 100bb co r2.5x, bb call | K♥7♦2♣ | check - bet 2.75",
        "co r2.5 bb c Kh7d2c check-bet 2.75",
        "co r2.5 bb c Kh7d2c oop x ip b50%",
    ] {
        assert_eq!(line(text), expected, "{text}");
    }
    assert_eq!(
        line("utg r2 hj 3-bets 3x"),
        "UTG raises to 2, HJ raises to 6"
    );
}

#[test]
fn an_ante_is_no_part_of_a_written_raise() {
    let advice = json(&run("advise AA --line \"co r2.5 btn\" --ante 0.25 --json"));
    assert_eq!(advice["line"], "CO raises to 2.5, BTN");
}

#[test]
fn a_written_line_reads_back_as_the_same_hand() {
    let mut rng = fastrand::Rng::with_seed(3);
    let deck = railbird::cards::parse_cards("Kh7d2c9s4d", Default::default()).unwrap();
    let mut turns = 0;
    for seats in (2..=10).cycle().take(200) {
        let table = TypedTable {
            seats: Some(seats),
            ..TypedTable::default()
        };
        let mut hand = table.play("", Chart::usual_raise).unwrap().hand;
        loop {
            match hand.next() {
                Next::Deal(due) => hand.deal_board(&deck[hand.board().len()..][..due]).unwrap(),
                Next::Act(seat) => {
                    let name = railbird::unstable::game::place_name(seat.index(), seats);
                    let text = format!("{} {name}", written(&hand, Unit(2)));
                    assert_eq!(
                        table
                            .play(&text, Chart::usual_raise)
                            .expect(&text)
                            .hand
                            .events(),
                        hand.events(),
                        "{text}"
                    );
                    turns += 1;
                    let total = hand.bet(seat) + hand.to_call(seat) + Chips(rng.u64(100..3000));
                    let done = match rng.u8(..10) {
                        ..3 if hand.to_call(seat) > Chips::ZERO => hand.act(Action::Fold),
                        8.. => hand.raise_to(seat, total),
                        _ => hand.check_or_call(seat),
                    };
                    done.or_else(|_| hand.check_or_call(seat)).unwrap();
                }
                _ => break,
            }
        }
    }
    assert!(turns > 1000, "{turns}");
}

#[test]
fn a_line_that_cannot_be_is_refused_by_its_cause() {
    for (flags, cause) in [
        ("--line \"co r1.5\"", "smallest bet or raise is to 2"),
        ("--line \"co r250\"", "has 100 in all"),
        ("--line \"co r2.5 btn x\"", "BTN cannot check"),
        ("--line \"co r2.5 utg c\"", "UTG has folded"),
        ("--line \"co r2.5 bb c\"", "cards come next"),
        ("--line \"co r2.5 bb r9 Kh7d2c\"", "CO is still to act"),
        ("--line \"co r2.5 bb c Ah7d2c\"", "Ah has been dealt"),
        ("--line \"co r2.5 bb c Kd7d2c b\"", "give its size"),
        ("--line \"co wobbles\"", "\"wobbles\""),
        ("--line co --seats 3", "no such seat"),
        ("--line \"f f f f f\"", "nobody is to act"),
        (
            "--line \"co r2.5 bb c\" --board Kd7d2c9s",
            "stops on the flop",
        ),
        ("--stacks 5000,3000", "give the big blind"),
        ("--line \"co r2.5\" --range sb=ZZ", "\"ZZ\""),
        ("--line \"co r2.5\" --range utg=AA", "name hero or CO"),
        ("--stacks 10,10 --payouts 50,30,20", "3 places are paid"),
    ] {
        assert_refused(&run(&format!("advise AhKh {flags}")), cause);
    }
}

const HAND: &str = "variant = 'NT'\nantes = [0, 0, 0]\nblinds_or_straddles = [10, 20, 0]\nmin_bet = 20\n\
    starting_stacks = [2000, 2000, 2000]\n\
    actions = ['d dh p1 ????', 'd dh p2 OTHER', 'd dh p3 AhKh', 'p3 cbr 50', 'p1 f', 'p2 cbr 220'REST]\n";

#[test]
fn a_history_is_advised_with_only_the_players_own_cards_in_view() {
    let folder = tempfile::tempdir().unwrap();
    let advise = |other: &str, rest: &str, flag: &str| {
        fs::write(
            folder.path().join("a.phh"),
            HAND.replace("OTHER", other).replace("REST", rest),
        )
        .unwrap();
        run_in(folder.path(), &format!("advise {flag} a.phh --json"))
    };
    let hidden = json(&advise("????", "", "--hand"));
    assert_eq!(hidden, json(&advise("AsAd", "", "--hand")));
    assert_eq!(
        hidden["actions"],
        json(&advise("????", "", "--batch"))["actions"]
    );
    assert_eq!(hidden["line"], "BTN raises to 50, BB raises to 220, BTN");
    assert_refused(
        &advise("????", ", 'p3 f'", "--hand"),
        "does not stop at a player's turn",
    );
    assert_refused(
        &advise("????", ", 'p3 cbr 500'", "--hand"),
        "p2's turn, whose cards are unknown",
    );
}

#[test]
fn a_bad_row_of_a_batch_costs_only_that_row() {
    let folder = tempfile::tempdir().unwrap();
    let rows = "\u{feff}# spots\r\nAA --line utg\r\n\r\nAA --frobnicate\r\n72o --line 'co r3'\r\n";
    fs::write(folder.path().join("spots.txt"), rows).unwrap();
    let output = run_in(folder.path(), "advise --batch spots.txt");
    assert_refused(&output, "line 4: unexpected argument");
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(
        printed.contains("raise 2.25 (100%)") && printed.contains("fold (100%)"),
        "{printed}{}",
        stderr(&output)
    );
}

fn named(text: &str) -> Range {
    let found = json(&run(&format!("range {text} --json")));
    found["range"].as_str().unwrap().parse().unwrap()
}

#[test]
fn the_best_hands_raise_a_limper() {
    let raises = named("btn-iso-hj");
    let share = |hand: &str| raises.weight(hand.parse::<Range>().unwrap().iter().next().unwrap().0);
    for hand in ["AhAd", "QhQd", "JhJd", "ThTd", "AhKd"] {
        assert!(share(hand) > 0.6, "{hand}");
    }
    assert_eq!(share("Jh2h"), 0.0);
}

#[test]
fn a_name_stands_for_a_range() {
    let percent = |name: &str| named(name).combos() / 13.26;
    let opens = [
        "utg-open-9max",
        "utg-open",
        "hj-open",
        "co-open",
        "btn-open",
        "btn-open-hu",
    ]
    .map(percent);
    assert!(
        opens.is_sorted() && opens[0] > 8.0 && opens[5] < 92.0,
        "{opens:?}"
    );
    assert!(percent("co-open-ante") > percent("co-open") + 3.0);
    let defended = |seat| percent(&format!("bb-call-{seat}")) + percent(&format!("bb-3bet-{seat}"));
    assert!(defended("btn") > defended("utg") + 10.0);
    assert!((percent("btn-open:0.5") - opens[4] / 2.0).abs() < 0.01);
    assert!(percent("utg-open,72o") > opens[1] + 0.9);
    let chart = json(&run("chart bb-3bet-btn --json"));
    assert_eq!(
        chart["range"].as_str().unwrap().parse::<Range>().unwrap(),
        named("bb-3bet-btn")
    );
    let equities = json(&run("equity utg-open bb-call-utg --json"));
    assert!(equities["players"][0]["equity"].as_f64() > Some(55.0));
    for (name, cause) in [
        ("btn-wobble", "is no range's name"),
        ("bb-call", "wrong number of players"),
        ("utg-call-btn", "UTG has folded"),
        ("utg-limp", "never does that"),
    ] {
        assert_refused(&run(&format!("range {name}")), cause);
    }
}
