//! Games whose answers are known, and the options that shape a tree.

use railbird::cards::{Notation, parse_cards};
use railbird::equity::{Budget, Query};
use railbird::solver::{Ending, Game, Goal, Next, Plan, Side, Solver, Street};

use crate::{assert_close, game, solved};

const OOP: &[Side] = &[Side::OutOfPosition];
const IP: &[Side] = &[Side::InPosition];
const EXACT: f64 = 0.01;

/// Six combos of the nuts and twelve of nothing, against a hand that beats only a bluff.
fn polarised(bet: &str) -> Game {
    let mut game = game(["AA,76o", "QQ"], "Kd8s3h3c2d", 100, 1000, &[[bet, "none"]]);
    game.bets(Street::River, IP, "none").unwrap();
    game
}

/// How often the hands of a class such as `AA` take `action` at the node.
fn frequency(solver: &mut Solver, line: &str, class: &str, action: usize) -> f64 {
    let node = solver.node(line).unwrap();
    let Next::Action(side) = node.next else {
        panic!("nobody acts")
    };
    let hands = node.players[side.index()]
        .hands
        .iter()
        .filter(|hand| hand.combo.class().to_string() == class);
    let frequencies: Vec<_> = hands.map(|hand| hand.frequencies[action]).collect();
    frequencies.iter().sum::<f64>() / frequencies.len() as f64
}

fn words(game: &Game, line: &str) -> String {
    let node = solved(game, Goal::accuracy(0.0).iterations(1))
        .node(line)
        .unwrap();
    node.actions
        .iter()
        .map(|branch| branch.word.as_str())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn a_polarised_river_bluffs_and_calls_at_the_textbook_rates() {
    for size in [0.5, 1.0, 2.0] {
        let mut solver = solved(
            &polarised(&(100.0 * size).to_string()),
            Goal::accuracy(EXACT),
        );
        let bluffs_per_value = size / (1.0 + size);
        assert_close(frequency(&mut solver, "", "AA", 1), 100.0, 0.2);
        assert_close(
            frequency(&mut solver, "", "76o", 1),
            100.0 * bluffs_per_value / 2.0,
            0.3,
        );
        assert_close(
            frequency(&mut solver, "b", "QQ", 1),
            100.0 / (1.0 + size),
            0.3,
        );
        assert_close(
            solver.node("").unwrap().players[0].ev,
            100.0 * (1.0 + bluffs_per_value) / 3.0,
            0.03,
        );
    }
}

#[test]
fn kuhn_poker_is_worth_an_eighteenth_of_an_ante_to_the_second_player() {
    // Three hands that block only themselves stand for the three cards.
    let hands = "AsAh,KsKh,QsQh";
    let mut solver = solved(
        &game([hands; 2], "9d8c3h3c2d", 200, 100, &[["50", "none"]]),
        Goal::accuracy(EXACT),
    );
    assert_close(
        solver.node("").unwrap().players[1].ev,
        100.0 + 100.0 / 18.0,
        0.05,
    );
    assert_close(frequency(&mut solver, "x", "QQ", 1), 100.0 / 3.0, 0.5);
    assert_close(frequency(&mut solver, "b", "KK", 1), 100.0 / 3.0, 0.5);
}

#[test]
fn a_locked_caller_is_never_bluffed_and_a_locked_folder_always() {
    for (strategy, bluffs, ev) in [
        ("call=rest", 0.0, 200.0 / 3.0),
        ("call=QQ:0.25; fold=rest", 100.0, 75.0),
    ] {
        let mut solver = solved(polarised("100").lock("b", strategy), Goal::accuracy(EXACT));
        assert_close(frequency(&mut solver, "", "76o", 1), bluffs, 0.2);
        assert_close(solver.node("").unwrap().players[0].ev, ev, 0.05);
    }
}

#[test]
fn hands_that_a_lock_does_not_name_are_solved() {
    // With half of the aces checking, half as many bluffs are right.
    let mut solver = solved(
        polarised("100").lock("", "b=AA:0.5; x=AA:0.5"),
        Goal::accuracy(EXACT),
    );
    assert_close(frequency(&mut solver, "", "AA", 1), 50.0, 0.1);
    assert_close(frequency(&mut solver, "", "76o", 1), 12.5, 0.3);
}

#[test]
fn a_lock_on_one_card_leaves_its_twins_in_other_suits_alone() {
    let mut game = game(
        ["AA,76o", "QQ"],
        "Ks8s3s2s",
        100,
        100,
        &[["none"; 2], ["a", "none"]],
    );
    let mut solver = solved(game.lock("x x 3h a", "fold=rest"), Goal::accuracy(0.1));
    assert_close(frequency(&mut solver, "x x 3h a", "QQ", 0), 100.0, 0.01);
    assert!(frequency(&mut solver, "x x 3d a", "QQ", 0) < 80.0);
}

#[test]
fn rake_is_capped_and_spares_a_bet_that_is_not_called() {
    let mut solver = solved(polarised("100").rake(5.0, Some(10)), Goal::accuracy(0.1));
    let total = |solver: &mut Solver, line| {
        solver
            .node(line)
            .unwrap()
            .players
            .iter()
            .map(|p| p.ev.unwrap())
            .sum::<f64>()
    };
    assert_close(total(&mut solver, "x x"), 95.0, 0.01);
    assert_close(total(&mut solver, "b f"), 195.0, 0.01);
    assert_close(total(&mut solver, "b c"), 290.0, 0.01);
}

#[test]
fn with_no_betting_the_value_is_the_exact_equity() {
    let (ranges, board) = (["TT+,AQs+,A5s:0.3", "99-66,KQs,JTs:0.5"], "Qh9h4h");
    let mut solver = solved(
        &game(ranges, board, 100, 100, &[["none"; 2]; 3]),
        Goal::accuracy(1.0),
    );
    for (line, cards) in [("", ""), ("x x As", "As"), ("x x 4d x x Kc", "4dKc")] {
        let board = parse_cards(&format!("{board}{cards}"), Notation::English).unwrap();
        let query = Query::new(ranges.map(|range| range.parse().unwrap()).to_vec())
            .board(board.iter().collect());
        let equity = query.run(&Budget::exact()).unwrap().players[0].equity;
        let player = &solver.node(line).unwrap().players[0];
        assert_close(player.equity, equity, 1e-3);
        assert_close(player.ev, equity, 1e-3);
    }
}

#[test]
fn sizes_round_half_up_rise_to_the_least_legal_and_merge() {
    let river = |pot, stack, sizes| game(["AA", "KK"], "Qd8s3h3c2d", pot, stack, &[sizes]);
    assert_eq!(
        words(&river(550, 1000, ["33,33.05,35,200,a", "none"]), ""),
        "x b182 b193 a"
    );
    assert_eq!(words(&river(10, 1000, ["1", "none"]), ""), "x b1");
    let raises = river(100, 1000, ["25", "1.5,2.5,41"]);
    assert_eq!(words(&raises, "b"), "f c r50 r63 a");
    assert_eq!(words(&raises, "b r63"), "f c r101 r158 a");
    assert_eq!(words(&raises, "b a"), "f c");
}

#[test]
fn thresholds_add_and_force_all_in() {
    let river = || game(["AA", "KK"], "Qd8s3h3c2d", 100, 200, &[["50,150", "none"]]);
    assert_eq!(words(river().add_all_in(199.0), ""), "x b50 b150");
    assert_eq!(words(river().add_all_in(200.0), ""), "x b50 b150 a");
    assert_eq!(words(river().add_all_in(75.0), "b50"), "f c a");
    assert_eq!(words(river().force_all_in(12.0), ""), "x b50 b150");
    assert_eq!(words(river().force_all_in(12.5), ""), "x b50 a");
}

#[test]
fn no_leads_binds_only_the_player_who_called() {
    let mut turn = game(["AA", "KK"], "Qd8s3h3c", 100, 1000, &[["50", "3"]; 2]);
    turn.no_leads(false);
    assert_eq!(words(&turn, ""), "x b50");
    assert_eq!(words(&turn, "x b c 2d"), "x");
    assert_eq!(words(&turn, "b r c 2d"), "x");
    assert_eq!(words(&turn, "b c 2d"), "x b100");
    assert_eq!(words(&turn, "x b r c 2d"), "x b200");
    assert_eq!(words(&turn, "x x 2d"), "x b50");
    assert_eq!(words(turn.no_leads(true), ""), "x");
    assert_eq!(
        words(turn.raises(Street::Turn, OOP, "none").unwrap(), "x b"),
        "f c"
    );
}

#[test]
fn a_line_may_be_typed_in_many_ways() {
    let mut turn = game(["AA", "KK"], "Qd8s3h3c", 100, 1000, &[["33,75", "3,a"]; 2]);
    let mut solver = solved(turn.no_leads(false), Goal::accuracy(0.0).iterations(1));
    for line in [
        "x b33 r99 r297 c 2d x b521",
        "Check, bet 33%, raise 3x, raise to 297, call, 2D, check, bet 75%",
        "x/b33/r3x/r297/c/2d/b521",
        "hj opens, btn calls, hj checks, btn checks, btn b33 r99 r297 c 2d b521",
        "btn cbets 33%, bb raises 3x, btn 3-bets to 297, bb flats; river [2d]: ip bets 521",
        "9max co r2.5, bb c; Qd8s3h: x x; 3c: co b33 r99 r297 c; 2d: co b75%",
        "f f f f r3 c / 8s 3h Qd x b50% c / 3c bb b33 sb r99 r297 c 2d bb b521",
    ] {
        assert_eq!(
            solver.node(line).unwrap().line.join(" "),
            "x b33 r99 r297 c 2d x b521"
        );
    }
    assert_eq!(solver.node("b33 all in").unwrap().line, ["b33", "a"]);
    for (line, why) in [
        ("b", "is not one of OOP's actions: x, b33, b75"),
        ("x x x", "a card comes next"),
        ("x x Qd", "Qd is already on the board"),
        ("b33 f c", "the hand is over"),
        ("b33 oop c", "it is IP's turn"),
        ("co b33", "name both players"),
        (
            "co r bb c; Qd8s4h: x x; 3c",
            "does not come to the game's board",
        ),
        (
            "co r bb c; Qd8s3h: x x; 3c: btn x",
            "not one of the game's 2",
        ),
        (
            "co r btn c bb c; Qd8s3h: x x x; 3c: bb x",
            "the line has more",
        ),
    ] {
        let error = solver.node(line).unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
}

#[test]
fn a_list_of_sizes_takes_those_of_a_line() {
    let river = game(
        ["AA", "KK"],
        "Qd8s3h3c2d",
        100,
        1000,
        &[["pot,50%", "3x,pot"]],
    );
    assert_eq!(words(&river, ""), "x b50 b100");
    assert_eq!(words(&river, "bet pot"), "f c r300 r400");
    assert_eq!(words(&river, "b50% raise pot"), "f c r750 r850");
}

#[test]
fn an_accuracy_that_cannot_be_reached_ends_as_stalled() {
    let game = game(
        ["22+,AJs+", "55+,KQs,76s"],
        "Kd8s3h3c2d",
        100,
        1000,
        &[["50", "3"]],
    );
    let mut solver = Solver::new(Plan::new(&game).unwrap(), 0);
    assert_eq!(solver.solve(Goal::accuracy(1e-9)), Ending::Stalled);
    assert!(solver.exploitability() < 0.01);
}
