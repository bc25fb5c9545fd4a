//! The lookahead against the solver that plays every card.

use crate::cancel::Cancel;
use crate::cards::{Notation, parse_cards};
use crate::solver::postflop::{Game, Goal, Plan, Side, Solver};

use super::Lookahead;

#[test]
fn its_values_are_near_those_of_a_whole_solve() {
    let ranges = [
        "77-22,AJs-A8s,KTs+,QTs+,JTs,T9s,98s,87s,AJo",
        "88+,ATs+,A5s,KQs,QJs,76s,AQo+",
    ];
    for (board, stack) in [("Kh8d3h2c", 900), ("Js9s8d8c", 400), ("Th7h2h", 150)] {
        let board = parse_cards(board, Notation::English).unwrap();
        let [oop, ip] = ranges.map(|range| range.parse().unwrap());
        let mut game = Game::new(oop, ip, &board, 100, stack).unwrap();
        game.plain_sizes(Some(Side::InPosition));
        let mut whole = Solver::new(Plan::new(&game).unwrap(), 1);
        whole.solve(Goal::accuracy(0.5));
        let mut lookahead = Lookahead::new(&game, true).unwrap();
        lookahead.solve(100, &Cancel::NEVER);
        for (side, player) in Side::BOTH.into_iter().zip(whole.node("").unwrap().players) {
            let values = lookahead.values(side, 0);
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
