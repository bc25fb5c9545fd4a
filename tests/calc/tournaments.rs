//! Tournaments' results, and what a hand is played for.

use railbird::unstable::game::{Chips, Payoff};
use railbird::unstable::history::{History, Payoffs, Sink, Tournament, read_lines};
use railbird::unstable::store::Lines;
use serde_json::{Value, json};

use crate::run::{Scratch, assert_near, piped};
use crate::sites::{BETCLIC, IGNITION, IPOKER, STARS, TOURNAMENT, edited};

const SUMMARIES: &str = include_str!("../data/sites/summaries.txt");

/// The place, buy-in, prize and bounties of each tournament.
fn results(stats: &Value) -> Value {
    let all = stats["tournaments"].as_array().unwrap().iter();
    let results = all.flat_map(|it| it["results"].as_array().unwrap());
    let figures = |it: &Value| json!([it["place"], it["buy_in"], it["prize"], it["bounties"]]);
    results.map(figures).collect()
}

#[track_caller]
fn results_of(text: &str) -> Value {
    let ran = piped("stats - --json", text);
    assert_eq!(ran.err, "");
    results(&ran.json())
}

#[test]
fn summaries_give_buy_ins_prizes_bounties_and_the_return() {
    let expected = json!([
        [59, 1130, 0, 0],
        [1, 110, 450, 0],
        [112, 3000, 2550, 0],
        [2, 1000, 22518, 4820],
        [2, 100, 0, 0]
    ]);
    assert_eq!(results_of(SUMMARIES), expected);
    assert_eq!(
        results_of(&[SUMMARIES, TOURNAMENT, SUMMARIES].concat()),
        expected
    );

    let dollars = &piped("stats - --json", SUMMARIES).json()["tournaments"][0];
    assert_eq!(
        (&dollars["currency"], &dollars["net"]),
        (&json!("USD"), &json!(-1240))
    );
    assert_eq!(
        (&dollars["played"], &dollars["in_the_money"]),
        (&json!(3), &json!(2))
    );
    assert_near(&dollars["roi"], -100.0 * 1240.0 / 4240.0, 1e-9);
    let text = piped("stats -", SUMMARIES).out;
    assert!(
        text.contains("-29.2%") && text.contains("Net of tournaments in USD"),
        "{text}"
    );
    let csv = piped(
        "stats - --by tournament --csv --since 2024-07-04 --site winamax",
        SUMMARIES,
    )
    .out;
    assert!(
        csv.ends_with("net\n2024-07-04,Winamax,33,EUR,2,400,10.00,225.18,48.20,263.38\n"),
        "{csv}"
    );
}

#[test]
fn a_tournament_with_no_known_result_is_counted_apart() {
    let in_points = edited(
        &SUMMARIES[..SUMMARIES.find("Tournament #31").unwrap()],
        &[("$1.00/$0.10 USD", "100 FPP")],
    );
    for text in [TOURNAMENT, &in_points] {
        let stats = piped("stats - --json", text).json();
        assert_eq!(
            (results(&stats), &stats["tournaments_without_result"]),
            (json!([]), &json!(1))
        );
    }
}

#[test]
fn the_hands_of_some_sites_give_the_result_alone() {
    let lines = "Hero wins $0.25 for eliminating Villain2 and their own bounty increases by $0.25 to $0.75\n\
                 Villain2 finished the tournament in 4th place and received $9.00.\n\
                 Hero finished the tournament in 3rd place and received $1.80.\n*** SUMMARY";
    let stars = edited(TOURNAMENT, &[("*** SUMMARY", lines)]);
    assert_eq!(results_of(&stars), json!([[3, 110, 180, 25]]));
    assert_eq!(
        results_of(&piped("convert -", stars).out),
        json!([[3, 110, 180, 25]])
    );

    let spin = edited(
        BETCLIC,
        &[
            ("€", ""),
            ("Cash Game", "Spin\nBuy In: 2.00€"),
            ("Rake: 0.70", "Rake: 0"),
            ("23.80", "24.50"),
        ],
    );
    assert_eq!(
        results_of(&format!("{spin}Hero finished 1st and wins 6.00 EUR")),
        json!([[1, 200, 600, 0]])
    );

    let facts = "</gametype><place>2</place><buyin>$5+$0.50</buyin><totalbuyin>$10.50</totalbuyin><win>$30</win>";
    let ipoker = edited(
        IPOKER,
        &[
            (" €0.50/€1</gametype>", facts),
            ("€", ""),
            ("23.80", "24.50"),
        ],
    );
    assert_eq!(results_of(&ipoker), json!([[2, 1050, 3000, 0]]));

    let finish = "Hand Result 14.50\nBig Blind [ME] : Ranking 1\nBig Blind [ME] : Prize Cash [€45]";
    let heading = ": HOLDEM Tournament #5 TBL#1, Turbo- Level 1 (0.50/1)";
    let edits = [
        (" TBL#7 HOLDEM No Limit", heading),
        ("Hand result $13.80", finish),
        ("$", ""),
        ("€", "$"),
    ];
    let scratch = Scratch::new();
    scratch.write(
        "HH1 - STT - Turbo - $10-$0.60 - HOLDEM.txt",
        edited(IGNITION, &edits),
    );
    assert_eq!(
        results(&scratch.run("stats . --json").json()),
        json!([[1, 1060, 4500, 0]])
    );
}

#[test]
fn a_summary_says_which_game_or_line_is_not_read() {
    let levels =
        "Levels : Levels : [10-20:0:360:omaha-pot-limit,15-30:0:360:omaha-pot-limit]\nPrizepool";
    let ran = piped(
        "stats - --json",
        edited(
            SUMMARIES,
            &[("Prizepool", levels), ("Add-On: $2", "Bonus: 7")],
        ),
    );
    assert!(
        ran.err.contains("but pot-limit Omaha") && ran.err.contains("not read: \"Bonus: 7"),
        "{}",
        ran.err
    );
    assert_eq!(results(&ran.json()).as_array().unwrap().len(), 4);
    assert_eq!(
        results_of(&SUMMARIES.replace(' ', "\u{a0}")),
        results_of(SUMMARIES)
    );
}

#[test]
fn a_summary_beside_a_named_file_is_read_with_it() {
    let scratch = Scratch::new();
    scratch.write("HH1 T30.txt", TOURNAMENT);
    scratch.write(
        "TS1 T30.txt",
        &SUMMARIES[..SUMMARIES.find("Tournament #31").unwrap()],
    );
    assert_eq!(
        results(&scratch.run("stats 'HH1 T30.txt' --json").json()),
        json!([[1, 110, 450, 0]])
    );
}

/// The payoff of the first hand in `text`.
fn payoff(text: &str) -> Payoff {
    #[derive(Default)]
    struct Hands(Payoffs, Option<History>);
    impl Sink for Hands {
        fn hand(&mut self, _: &str, history: History) {
            self.0.note_hand(&history);
            self.1.get_or_insert(history);
        }
        fn summary(&mut self, summary: Tournament) {
            self.0.summary(summary);
        }
    }
    let mut hands = Hands::default();
    read_lines("hands", Lines::new(text.as_bytes()), &mut hands, drop);
    hands.0.of(&hands.1.unwrap())
}

#[test]
fn prizes_are_known_once_a_summary_has_them_all_and_the_field_is_at_one_table() {
    let both = [TOURNAMENT, SUMMARIES].concat();
    assert_eq!(payoff(&both).places().0, [4.5, 2.7, 1.8]);
    assert!(payoff(TOURNAMENT).is_for_chips());
    assert!(payoff(&edited(&both, &[("9 players", "18 players")])).is_for_chips());
    assert!(payoff(&edited(&both, &[("$4.50 (50%)", "still playing")])).is_for_chips());

    let knockout = edited(TOURNAMENT, &[("+$0.10", "+$0.50+$0.10")]);
    assert_eq!(
        payoff(&knockout).bounties().unwrap()[..4],
        [0.5, 0.5, 0.5, 0.0]
    );
    let progressive = edited(
        &knockout,
        &[("3,020 in chips", "3,020 in chips, $3 bounty")],
    );
    assert_eq!(payoff(&progressive).bounties().unwrap()[1], 1.5);
}

#[test]
fn the_rake_has_the_rate_and_the_cap_that_the_hands_show() {
    let paying = |number: &str, bet: u32, rake: f64| {
        let pot = 6.5 + 2.0 * f64::from(bet);
        let totals = format!("pot ${pot:.2} | Rake ${rake:.2}");
        let (bet, won) = (format!("${bet}\n"), format!("{:.2}", pot - rake));
        edited(
            STARS,
            &[
                ("1001", number),
                ("$4\n", &bet),
                ("pot $14.50 | Rake $0.70", &totals),
                ("13.80", &won),
            ],
        )
    };
    let small = [paying("1", 2, 0.42), paying("2", 9, 0.98)].concat();
    let rake = payoff(&small).rake;
    assert!(
        (rake.percent - 4.0).abs() < 1e-9 && rake.cap.is_none(),
        "{rake:?}"
    );
    let rake = payoff(&[small, paying("3", 40, 2.0), paying("4", 60, 2.0)].concat()).rake;
    assert!(
        (rake.percent - 4.0).abs() < 1e-9 && rake.cap == Some(Chips(200)),
        "{rake:?}"
    );
}
