//! Draws, and the rest of a hand among some of its players.

use railbird::cards::Combo;
use railbird::unstable::game::{Action, Betting, Chips, Draws, Seat, Setup, Trait};

fn combo(text: &str) -> Combo {
    Combo::new(text[..2].parse().unwrap(), text[2..].parse().unwrap()).unwrap()
}

#[test]
fn outs_are_the_holders_own() {
    for (hole, board, expected) in [
        ("9h8h", "7h6h2c", 15),
        ("9c8d", "7h6h2c", 8),
        ("Ac2d", "3h4sKc", 4),
        ("AcKd", "QhJs2c", 4),
        ("2c2d", "9h8h7h6h", 0),
        ("9c8d", "7h6h5c", 0),
    ] {
        assert_eq!(
            Draws::on(board.parse().unwrap()).outs(combo(hole)),
            expected,
            "{hole} on {board}"
        );
    }
}

#[test]
fn traits_are_listed_in_the_order_of_their_index() {
    assert!(
        Trait::all()
            .enumerate()
            .all(|(at, kind)| kind.index() == at)
    );
}

#[test]
fn a_folded_players_chips_stay_in_the_pots_that_they_were_in() {
    let stacks = [1000, 1000, 1000, 30].map(Chips);
    let mut betting = Betting::new(&Setup::new(&stacks, Seat(0), Chips(5), Chips(10))).unwrap();
    let raise = Action::Raise(Chips(100));
    for action in [Action::AllIn, raise, Action::Call, Action::Call] {
        betting.act(action).unwrap();
    }
    betting.deal().unwrap();
    for action in [Action::Bet(Chips(50)), Action::Fold] {
        betting.act(action).unwrap();
    }
    let own = betting.among(&[1, 3, 0].map(Seat), betting.pot());
    let amounts = |it: &Betting| it.pots().iter().map(|pot| pot.amount.0).collect::<Vec<_>>();
    assert_eq!((own.turn(), own.to_call(Seat(2))), (Ok(Seat(2)), Chips(50)));
    assert_eq!(amounts(&own.after(Action::Call)), [120, 310]);
    assert_eq!(amounts(&betting.after(Action::Call)), [120, 310]);
}
