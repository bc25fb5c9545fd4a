//! Locks by kind of hand and by frequency, and solving on from a solution.

use railbird::solver::{Detail, Goal, Node, Plan, Solver};

use crate::run::{Scratch, assert_near};
use crate::{assert_close, evs, game, solved};

const RANGES: [&str; 2] = ["TT-77,KQs,AJs,65s", "JJ+,AKs,76s,54s"];

fn play(node: &Node, combo: &str) -> Vec<f64> {
    let hands = node.players.iter().flat_map(|it| &it.hands);
    let mut hands = hands.filter(|it| it.combo.to_string() == combo && !it.frequencies.is_empty());
    hands
        .next()
        .unwrap()
        .frequencies
        .iter()
        .map(|it| it.round())
        .collect()
}

fn solved_on(solver: &mut Solver, line: &str, strategy: &str, goal: Goal) -> Solver {
    let mut next = Solver::continuing(solver.locked(line, strategy).unwrap(), solver);
    next.solve(goal);
    next
}

#[test]
fn a_hands_own_name_comes_first_and_then_each_kind_in_order() {
    let mut river = game(RANGES, "Ks8d3h2h9c", 100, 300, &[["50", "a"]]);
    river.lock("x b", "a=Sets+; call=second pair+,AJs:0.25,9s9h; fold=rest");
    let node = solved(&river, Goal::accuracy(0.0).iterations(2))
        .node("x b")
        .unwrap();
    assert!(node.is_locked);
    for (combo, expected) in [
        ("8s8h", [0.0, 0.0, 100.0]),
        ("9s9h", [0.0, 100.0, 0.0]),
        ("KhQh", [0.0, 100.0, 0.0]),
        ("TsTh", [0.0, 100.0, 0.0]),
        ("7s7h", [100.0, 0.0, 0.0]),
        ("AsJs", [75.0, 25.0, 0.0]),
    ] {
        assert_eq!(play(&node, combo), expected, "{combo}");
    }
}

#[test]
fn an_overall_frequency_moves_the_hands_that_lose_least_and_holds() {
    let mut solver = solved(
        &game(RANGES, "Ks8d3h2h9c", 100, 300, &[["50", "a"]]),
        Goal::accuracy(0.1),
    );
    let before = evs(&mut solver, "");
    let mut locked = solved_on(&mut solver, "x b", "fold=70% overall", Goal::accuracy(0.1));
    let node = locked.node("x b").unwrap();
    assert_close(node.actions[0].frequency, 70.0, 2.0);
    assert_eq!(
        (play(&node, "8s8h")[0], play(&node, "6s5s")[0]),
        (0.0, 100.0)
    );
    assert!(evs(&mut locked, "")[1] > before[1] + 1.0 && evs(&mut solver, "") == before);
    for (strategy, cause) in [
        ("fold=70% overall; call=40% overall", "over 100%"),
        ("fold=99% overall; call=pair+", "no way to take f 99%"),
        ("fold=many overall", "such as 60% overall"),
        ("fold=top pear", "top pair+"),
    ] {
        let error = solver.locked("x b", strategy).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn solving_on_comes_to_the_values_of_solving_afresh_even_if_the_lock_tells_suits_apart() {
    let turn = game(
        RANGES,
        "Kh8h3h2h",
        100,
        200,
        &[["50", "none"], ["a", "none"]],
    );
    let (goal, mut solver) = (Goal::accuracy(0.3), solved(&turn, Goal::accuracy(0.3)));
    let lock = ("x x 5c a", "call=rest");
    let plan = solver.locked(lock.0, lock.1).unwrap();
    let mut locked = Solver::continuing(plan, &mut solver);
    // It starts as good as it was, on the rivers too that were one and are now three.
    assert!(locked.exploitability() < 0.6, "{}", locked.exploitability());
    assert_close(
        locked.node(lock.0).unwrap().actions[1].frequency,
        100.0,
        0.01,
    );

    let mut locked = solved_on(&mut locked, "x b", "fold=77-99; call=rest", goal);
    let mut both = turn.clone();
    both.lock(lock.0, lock.1)
        .lock("x b", "fold=77-99; call=rest");
    let mut afresh = Solver::new(Plan::new(&both).unwrap(), 0);
    afresh.solve(goal);
    assert_close(evs(&mut locked, "")[0], evs(&mut afresh, "")[0], 0.6);
}

#[test]
fn with_buckets_a_lock_on_a_later_street_changes_only_that_street() {
    let mut turn = game(
        RANGES,
        "Ks8d3h2h",
        100,
        200,
        &[["50", "none"], ["50", "none"]],
    );
    let goal = Goal::accuracy(0.0).iterations(10);
    let mut solver = solved(turn.depth_limited(Detail::Coarse), goal);
    let mut locked = solved_on(&mut solver, "x x 9c b", "fold=rest", goal);
    assert_eq!(
        locked.node("x").unwrap().actions,
        solver.node("x").unwrap().actions
    );
    assert_close(
        locked.node("x x 9c b").unwrap().actions[0].frequency,
        100.0,
        0.01,
    );
}

#[test]
fn an_opened_solution_is_locked_and_solved_further() {
    let scratch = Scratch::new();
    scratch.succeeds("solve AA,76o QQ --board Kd8s3h3c2d --pot 100 --stack 100 --river-bets a/none --accuracy 0.3 --save a");
    let further = scratch.run("solve --open a --accuracy 0.01 --json").json();
    assert!(further["exploitability"].as_f64().unwrap() <= 0.01);
    // Against a player who folds too much, every hand bets and the pot is nearly always won.
    let lock = "solve --open a --lock a 'fold=80% overall' --accuracy 0.01";
    let locked = scratch.run(&format!("{lock} --save b --json")).json();
    assert_near(&locked["actions"][1]["frequency"], 100.0, 0.5);
    assert_near(&locked["before"]["actions"][1]["frequency"], 50.0, 3.0);
    assert_near(&locked["gains"]["evs"][0], 80.0 - 50.0, 0.5);
    assert!(
        scratch
            .run(lock)
            .out
            .contains("From the start: OOP gains 30.")
    );
    let again = scratch.run("solve --open b --node a --json").json();
    assert_near(&again["actions"][0]["frequency"], 80.0, 0.1);
    assert_eq!(again["locked"], true);
}
