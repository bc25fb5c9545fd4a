//! The arena's arithmetic, and its command.

use railbird::unstable::game::{Action, Chips, Hand, Seat};
use railbird::unstable::strategy::arena::{Arena, Control, Entrant};

use crate::zoo::{FOLDER, Habit, SHOVER};
use crate::{assert_refused, json, run, run_in, score, spec};

#[test]
fn always_folding_to_a_raiser_loses_75() {
    let score = score(&Arena::new(1_000, 1), &FOLDER, &spec("maniac"), 2);
    assert_eq!((score.bb_per_100, score.std_error), (-75.0, 0.0));
}

#[test]
fn duplicate_deals_cancel_the_cards_exactly() {
    for seats in [2, 6, 10] {
        let score = score(&Arena::new(600, 2), &SHOVER, &SHOVER, seats);
        assert_eq!((score.bb_per_100, score.std_error), (0.0, 0.0));
    }
}

#[test]
fn a_strategy_against_itself_scores_0_within_a_truthful_error() {
    let random = spec("random");
    let runs = (0..100).map(|seed| score(&Arena::new(601, seed), &random, &random, 3));
    let squares: f64 = runs
        .map(|score| (score.bb_per_100 / score.std_error).powi(2))
        .sum();
    // Chi-squared with 100 degrees of freedom.
    assert!((60.0..150.0).contains(&squares), "{squares}");
}

#[test]
fn an_all_in_is_paid_by_its_equity() {
    let aces = Habit(|turn| {
        if turn.top() == 0.0 {
            turn.shove()
        } else {
            Action::Fold
        }
    });
    let (mut played, mut expected) = (0.0, 0.0);
    let mut record = |hand: &Hand, seating: &[usize]| {
        let hero = Seat(u8::from(seating[0] != 0));
        played += 1.0;
        // Aces have 85.2% against a random hand.
        expected += if hand.board().is_empty() {
            hand.net(hero) as f64 / 20.0
        } else {
            70.4
        };
        Ok(())
    };
    let entrants: [&dyn Entrant; 2] = [&aces, &SHOVER];
    let report = Arena::new(40_000, 3)
        .run(&entrants, &Control::default(), Some(&mut record))
        .unwrap();
    let score = report.standings[0].score;
    assert!(
        (score.bb_per_100 - 100.0 * expected / played).abs() < 1.2,
        "{score}"
    );
    // Paid as dealt, the error would be 3.4.
    assert!(score.std_error < 2.7, "{score}");
}

#[test]
fn side_pots_keep_the_sum_at_0() {
    let specs = ["maniac", "caller", "random", "maniac", "rock"].map(spec);
    let entrants = specs.each_ref().map(|spec| spec as &dyn Entrant);
    let arena = Arena {
        stacks: Chips(20)..=Chips(10_000),
        ..Arena::new(3_001, 4)
    };
    let report = arena.run(&entrants, &Control::default(), None).unwrap();
    assert_eq!(report.hands, 3_001);
    assert!(
        report
            .standings
            .iter()
            .map(|standing| standing.score.bb_per_100)
            .sum::<f64>()
            .abs()
            < 1e-4
    );
}

#[test]
fn an_illegal_action_checks_or_folds_and_is_counted() {
    let cheat = Habit(|_| Action::Raise(Chips(1)));
    let report = Arena::new(100, 5)
        .run(&[&cheat, &spec("maniac")], &Control::default(), None)
        .unwrap();
    assert_eq!(
        (
            report.standings[0].faults,
            report.standings[0].score.bb_per_100
        ),
        (100, -75.0)
    );
}

#[test]
fn a_seed_gives_the_same_result_on_any_number_of_threads() {
    let play = |threads| {
        json(&run(&format!(
            "arena random rock --hands 12001 --seed 9 --json --threads {threads}"
        )))
    };
    let result = play(1);
    assert_eq!(result, play(3));
    assert_eq!(result["hands"], 12001);
    assert_eq!(result["players"][1]["strategy"], "rock");
    assert_eq!(result["players"][1]["faults"], 0);
    assert!(
        result["players"][1]["bb_per_100"].as_f64() > result["players"][1]["std_error"].as_f64()
    );
}

#[test]
fn the_history_reads_back() {
    let folder = tempfile::tempdir().unwrap();
    json(&run_in(
        folder.path(),
        "arena random random maniac --hands 200 --stack 5-50 --history a.phhs --json",
    ));
    let stats = json(&run_in(folder.path(), "stats a.phhs --json"));
    let players = stats["players"].as_array().unwrap();
    assert_eq!((stats["hands"].as_u64(), players.len()), (Some(200), 3));
    assert_eq!(
        players
            .iter()
            .map(|player| player["net"].as_i64().unwrap())
            .sum::<i64>(),
        0
    );
}

#[test]
fn bad_input_is_refused() {
    for (line, cause) in [
        ("arena rock", "2 to 10 seats"),
        (
            "arena rock rock rock rock rock rock rock rock rock rock rock",
            "not 11",
        ),
        ("arena rock granite", "\"granite\": unknown; use default"),
        ("arena rock missing.toml", "missing.toml"),
        ("arena rock exec:", "name a program"),
        ("arena rock exec:./no-such-program", "cannot start"),
        ("arena rock rock --hands 0", "--hands"),
        ("arena rock rock --stack 0.5", "--stack"),
        ("arena rock rock --stack NaN", "--stack"),
        (
            "arena rock rock --history no/such/folder.phhs",
            "cannot write",
        ),
    ] {
        assert_refused(&run(line), cause);
    }
}
