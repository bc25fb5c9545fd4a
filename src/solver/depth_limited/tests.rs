//! The depth-limited solver against the solver that plays every card.

use crate::cancel::Cancel;
use crate::cards::{Notation, parse_cards};
use crate::game::{Betting, Chips, Street};
use crate::solver::{Game, Goal, Plan, Side, Solver};

use super::DepthLimited;

#[test]
fn its_values_are_near_those_of_a_whole_solve() {
    let ranges = [
        "77-22,AJs-A8s,KTs+,QTs+,JTs,T9s,98s,87s,AJo",
        "88+,ATs+,A5s,KQs,QJs,76s,AQo+",
    ];
    for (board, stack) in [("Kh8d3h2c", 900), ("Js9s8d8c", 400), ("Th7h2h", 150)] {
        let board = parse_cards(board, Notation::English).unwrap();
        let street = Street::of_board(board.len()).unwrap();
        let root = Betting::on_street(street, Chips(100), &[Chips(stack); 2], Chips(1)).unwrap();
        let mut game = Game::at(
            &root,
            root.pot(),
            ranges.map(|range| range.parse().unwrap()),
            &board,
        )
        .unwrap();
        game.bets(street, &[Side::OutOfPosition], "33").unwrap();
        let mut whole = Solver::new(Plan::new(&game).unwrap(), 1);
        whole.solve(Goal::accuracy(0.5));
        let mut limited = DepthLimited::new(&game, true).unwrap();
        limited.solve(100, &Cancel::NEVER);
        for (side, player) in Side::BOTH.into_iter().zip(whole.node("").unwrap().players) {
            let values = limited.values(side, 0);
            let errors = player.hands.iter().map(|hand| {
                (
                    hand.chance / 100.0,
                    values[hand.combo.index()].unwrap() - hand.ev.unwrap(),
                )
            });
            let bias: f64 = errors.clone().map(|(chance, error)| chance * error).sum();
            let spread: f64 = errors.map(|(chance, error)| chance * error.abs()).sum();
            println!("{board:?} {side}: off by {bias:.1}% of the pot, and a hand by {spread:.1}%");
            assert!(bias.abs() < 3.0 && spread < 8.0);
        }
    }
}
