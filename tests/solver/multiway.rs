//! Games of more than two players.

use railbird::cards::{Notation, parse_cards};
use railbird::equity::{Budget, Query};
use railbird::solver::{Detail, Ending, Goal, Next, Plan, Solver};

use crate::run::railbird;
use crate::{assert_close, evs, game, multiway, solved};

pub const NARROW: [&str; 4] = [
    "JJ+,AQs,76s",
    "99,KQs,JTs,AKs:0.5",
    "AJs,KJs,55,QQ",
    "88,A5s,KQs",
];
const WIDE: &str = "22+,A2s+,K9s+,QTs+,JTs,T9s,98s,ATo+,KJo+";

fn equities(ranges: &[&str], board: &str) -> Vec<f64> {
    let board = parse_cards(board, Notation::English).unwrap();
    let query = Query::new(ranges.iter().map(|range| range.parse().unwrap()).collect());
    let report = query
        .board(board.iter().collect())
        .run(&Budget::auto().precision(0.02));
    report.unwrap().players.iter().map(|it| it.equity).collect()
}

#[test]
fn with_no_betting_the_values_are_the_equities() {
    for (ranges, board, is_exact) in [
        (&NARROW[..3], "Qh9h4h", true),
        (&NARROW[..], "Qh9h4c4d", true),
        (&[WIDE; 5][..], "Qh9h4c4d", false),
    ] {
        let game = multiway(
            ranges,
            board,
            100,
            &vec![50; ranges.len()],
            &[["none"; 2]; 3],
        );
        let mut solver = solved(&game, Goal::accuracy(0.0).iterations(1));
        assert_eq!(solver.is_exact(), is_exact);
        for (player, equity) in solver
            .node("")
            .unwrap()
            .players
            .iter()
            .zip(equities(ranges, board))
        {
            let slack = if is_exact { 0.08 } else { 0.3 };
            assert_close(player.ev, equity, slack);
            assert_close(player.equity, equity, slack);
        }
    }
}

/// The third player has no chips, and a hand that never wins and that holds no card of the others'.
#[test]
fn a_third_player_who_cannot_matter_leaves_the_game_of_two() {
    let (ranges, sizes) = (["AA,KQs,JTs", "QQ,AQs,99"], [["60,a", "a"]]);
    let two = game(ranges, "AsKd9h7c2s", 100, 200, &sizes);
    let three = multiway(
        &[ranges[0], "4h3d", ranges[1]],
        "AsKd9h7c2s",
        100,
        &[200, 0, 350],
        &sizes,
    );
    let [two, three] = [two, three].map(|it| evs(&mut solved(&it, Goal::accuracy(0.02)), ""));
    assert_close(three[0], two[0], 0.1);
    assert_close(three[1], 0.0, 1e-3);
}

#[test]
fn the_values_add_up_to_the_pot_less_rake_where_deals_are_sampled() {
    let mut game = multiway(
        &[WIDE; 6],
        "Kd8s3h3c2d",
        100,
        &[80, 30, 200, 50, 80, 10],
        &[["50", "none"]],
    );
    let mut solver = solved(game.rake(10.0, Some(4)), Goal::accuracy(0.0).iterations(3));
    assert!(!solver.is_exact());
    assert_close(evs(&mut solver, "").iter().sum::<f64>(), 96.0, 1e-6);
    let after = evs(&mut solver, "b f c");
    assert_close(after.iter().sum::<f64>(), 196.0, 1e-6);
    assert_eq!(after[1], 0.0);
}

/// These ranges share their best hands, so the model alone is far out.
#[test]
fn a_solve_that_starts_in_the_model_ends_within_the_real_accuracy() {
    let game = multiway(&[WIDE; 3], "AdKhQsJc7d", 100, &[150; 3], &[["50,a", "a"]]);
    let mut solver = Solver::new(Plan::new(&game).unwrap(), 0);
    assert_eq!(solver.solve(Goal::accuracy(0.15)), Ending::Accurate);
    assert_close(evs(&mut solver, "").iter().sum::<f64>(), 100.0, 1e-3);
}

#[test]
fn two_locked_folders_are_always_bluffed() {
    let mut game = multiway(
        &["AA,76o", "QQ", "JJ"],
        "Kd8s3h3c2d",
        100,
        &[100; 3],
        &[["a", "none"]],
    );
    let mut solver = solved(
        game.lock("a", "f=rest").lock("a f", "f=rest"),
        Goal::accuracy(0.05),
    );
    assert_close(evs(&mut solver, "")[0], 100.0, 0.2);
}

#[test]
fn a_line_may_name_the_players_or_tell_the_whole_hand() {
    let game = multiway(&NARROW[..3], "Qh9h4c4d2s", 100, &[300; 3], &[["50", "3"]]);
    let mut solver = solved(&game, Goal::accuracy(0.0).iterations(1));
    for line in [
        "x x b f",
        "ip bets 50%, oop folds",
        "bb x, co x, btn b, bb f",
        "co r btn c bb c; Qh9h4c: x x x; 4d: x x x; 2s: btn b50, bb f",
    ] {
        let node = solver.node(line).unwrap();
        assert_eq!(
            (node.line.join(" "), node.next),
            ("x x b50 f".into(), Next::Action(game.sides()[1]))
        );
    }
    for (line, why) in [
        ("co b", "name all the players"),
        ("b ip f", "it is P2's turn, not P3's"),
    ] {
        let error = solver.node(line).unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
}

#[test]
fn the_result_does_not_depend_on_the_number_of_threads() {
    let exact = multiway(
        &NARROW[..3],
        "Qh9h4c2d",
        100,
        &[300, 90, 200],
        &[["50", "none"]; 2],
    );
    let mut limited = multiway(
        &NARROW[..3],
        "Qh9h4c",
        100,
        &[300, 90, 200],
        &[["50", "none"]; 3],
    );
    limited.depth_limited(Detail::Coarse);
    for game in [exact, limited] {
        let [one, three] = [1, 3].map(|threads| {
            let mut solver = Solver::new(Plan::new(&game).unwrap(), threads);
            solver.solve(Goal::accuracy(0.0).iterations(3));
            (solver.exploitability(), solver.node("b").unwrap())
        });
        assert!(one == three);
    }
}

#[test]
fn a_game_that_does_not_fit_turns_to_buckets_and_says_so() {
    let turn =
        format!("solve {WIDE} {WIDE} {WIDE} --board Kd8s3h2c --pot 100 --stack 300 --iterations 2");
    let ran = railbird(&format!("{turn} --memory 20MB --turn-bets 50/none/50"));
    assert!(
        ran.err.contains("with buckets on the later streets"),
        "{}",
        ran.err
    );
    assert!(
        ran.out.contains("in a model with buckets") && ran.out.contains("P1 to act"),
        "{}",
        ran.out
    );
}
