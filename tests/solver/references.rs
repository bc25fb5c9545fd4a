//! Spots whose values another solver has bounded.

use railbird::solver::{Ending, Game, Goal, Plan, Solver};

use crate::{assert_close, evs, game};

struct Reference {
    name: &'static str,
    game: Game,
    pot: f64,
    decision_nodes: usize,
    bounds: [f64; 2],
}

fn references() -> impl Iterator<Item = Reference> {
    include_str!("../data/solver-spots.tsv")
        .lines()
        .skip(1)
        .map(|row| {
            let cells: Vec<_> = row.split('\t').collect();
            let [pot, stack] = [2, 3].map(|at| cells[at].parse().unwrap());
            Reference {
                name: cells[0],
                game: game(
                    [cells[10], cells[11]],
                    cells[1],
                    pot,
                    stack,
                    cells[4..10].as_chunks().0,
                ),
                pot: pot as f64,
                decision_nodes: cells[12].parse().unwrap(),
                bounds: [13, 14].map(|at| cells[at].parse().unwrap()),
            }
        })
}

fn check_value(spot: &Reference, accuracy: f64) {
    let mut solver = Solver::new(Plan::new(&spot.game).unwrap(), 0);
    assert_eq!(solver.solve(Goal::accuracy(accuracy)), Ending::Accurate);
    let [first, second] = evs(&mut solver, "").try_into().unwrap();
    let ([low, high], slack) = (spot.bounds, 2.0 * accuracy / 100.0 * spot.pot);
    assert!(
        (low - slack..=high + slack).contains(&first),
        "{}: {first}",
        spot.name
    );
    assert_close(first + second, spot.pot, 1e-4 * spot.pot);
}

#[test]
fn every_tree_has_the_references_decision_nodes() {
    assert_eq!(references().count(), 8);
    for spot in references() {
        assert_eq!(
            Plan::new(&spot.game).unwrap().decision_nodes(),
            spot.decision_nodes,
            "{}",
            spot.name
        );
    }
}

#[test]
fn rivers_and_turns_have_the_references_values() {
    for spot in references().filter(|spot| !spot.name.starts_with('F')) {
        check_value(&spot, 0.1);
    }
}

#[test]
#[ignore = "takes half a minute and 200 MB; `cargo bench --bench solver` checks every flop to 0.1%"]
fn a_flop_of_one_suit_has_the_references_value() {
    check_value(&references().find(|spot| spot.name == "F3").unwrap(), 0.5);
}

#[test]
fn the_result_does_not_depend_on_the_number_of_threads() {
    let flop = game(
        ["TT+,AQs+", "99-77,KQs,65s"],
        "Qh9h4c",
        100,
        300,
        &[["50", "a"], ["none"; 2], ["a", "none"]],
    );
    let turn = references().find(|spot| spot.name == "T2").unwrap().game;
    for game in [flop, turn] {
        let [one, two, five] = [1, 2, 5].map(|threads| {
            let mut solver = Solver::new(Plan::new(&game).unwrap(), threads);
            solver.solve(Goal::accuracy(0.0).iterations(6));
            (
                solver.exploitability(),
                solver.node("").unwrap(),
                solver.node("x x 2d").unwrap(),
            )
        });
        assert!(one == two && one == five);
    }
}
