//! The depth-limited solver against the solver that plays every card.

use railbird::solver::{Detail, Goal};

use crate::multiway::NARROW;
use crate::{assert_close, evs, game, multiway, solved};

#[test]
fn its_values_are_near_those_of_a_whole_solve() {
    let ranges = [
        "77-22,AJs-A8s,KTs+,QTs+,JTs,T9s,98s,87s,AJo",
        "88+,ATs+,A5s,KQs,QJs,76s,AQo+",
    ];
    for (board, stack) in [("Kh8d3h2c", 900), ("Js9s8d8c", 400), ("Th7h2h", 150)] {
        let mut game = game(ranges, board, 100, stack, &[["60", "a"]; 3]);
        let whole = solved(&game, Goal::accuracy(0.5)).node("").unwrap();
        let mut limited = solved(game.depth_limited(Detail::Medium), Goal::accuracy(0.5));
        assert!(!limited.is_exact());
        for (whole, limited) in whole.players.iter().zip(limited.node("").unwrap().players) {
            let hands = whole.hands.iter().zip(&limited.hands);
            let errors =
                hands.map(|(a, b)| a.chance / 100.0 * (a.ev.unwrap() - b.ev.unwrap()).abs());
            let (bias, spread) = (limited.ev.unwrap() - whole.ev.unwrap(), errors.sum::<f64>());
            println!("{board}: off by {bias:.1}% of the pot, and a hand by {spread:.1}%");
            assert!(bias.abs() < 3.0 && spread < 8.0);
        }
    }
}

#[test]
fn each_later_street_is_solved_again_with_the_ranges_and_the_side_pots_that_reach_it() {
    let mut flop = multiway(
        &NARROW[..3],
        "Qh9h4c",
        100,
        &[400, 30, 300],
        &[["50", "none"]; 3],
    );
    let mut solver = solved(flop.depth_limited(Detail::Coarse), Goal::accuracy(1.0));
    for (before, card, pot) in [("b c c", "2d", 230), ("b c c 2d x x", "Ts", 230)] {
        let (before, line) = (solver.node(before).unwrap(), format!("{before} {card}"));
        let after = solver.node(&line).unwrap();
        assert!(after.solved_again && after.pot == pot && after.players[1].stack == 0);
        assert_close(
            evs(&mut solver, &line).iter().sum::<f64>(),
            pot as f64,
            1e-2,
        );
        for hand in &after.players[0].hands {
            let known = before.players[0]
                .hands
                .iter()
                .find(|it| it.combo == hand.combo);
            assert_close(hand.weight, known.unwrap().weight, 1e-9);
        }
        // The short stack can win only the main pot.
        assert_close(
            after.players[1].ev.unwrap() / 190.0,
            after.players[1].equity.unwrap() / 100.0,
            0.2,
        );
    }
}
