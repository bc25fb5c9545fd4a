//! The solver: against reference values, textbook games and a plain best response; and its command.

mod best_response;
mod command;
mod depth_limited;
mod files;
mod flops;
mod judge;
mod locks;
mod multiway;
mod payoff;
mod played;
mod references;
#[path = "../calc/run.rs"]
#[allow(dead_code)]
mod run;
mod textbook;
mod threads;
mod tournaments;

use railbird::cards::{Notation, parse_cards};
use railbird::solver::{Game, Goal, Plan, Solver, Street};

/// A game whose `sizes` are the bets and raises of its last streets, for both players.
fn game(ranges: [&str; 2], board: &str, pot: u64, stack: u64, sizes: &[[&str; 2]]) -> Game {
    multiway(&ranges, board, pot, &[stack; 2], sizes)
}

/// The same for any number of players.
fn multiway(ranges: &[&str], board: &str, pot: u64, stacks: &[u64], sizes: &[[&str; 2]]) -> Game {
    let ranges = ranges.iter().map(|range| range.parse().unwrap()).collect();
    let board = parse_cards(board, Notation::English).unwrap();
    let mut game = Game::multiway(ranges, &board, pot, stacks).unwrap();
    for (&street, [bets, raises]) in Street::ALL.iter().rev().zip(sizes.iter().rev()) {
        game.bets(street, &game.sides(), bets).unwrap();
        game.raises(street, &game.sides(), raises).unwrap();
    }
    game
}

/// Each player's EV at the node.
fn evs(solver: &mut Solver, line: &str) -> Vec<f64> {
    let players = solver.node(line).unwrap().players;
    players.iter().map(|player| player.ev.unwrap()).collect()
}

fn solved(game: &Game, goal: Goal) -> Solver {
    let mut solver = Solver::new(Plan::new(game).unwrap(), 0);
    solver.solve(goal);
    solver
}

#[track_caller]
fn assert_close(found: impl Into<Option<f64>>, expected: f64, slack: f64) {
    let found = found.into().expect("a figure");
    assert!(
        (found - expected).abs() <= slack,
        "{found} is not {expected}"
    );
}
