//! What the end of a hand is worth, with side pots, rake, prizes and bounties.

use railbird::solver::icm;
use railbird::unstable::game::{Action, Betting, Chips, Payoff, Prize, Rake, Seat, Setup, Street};

use crate::assert_close;

fn played(mut betting: Betting, actions: &[Action]) -> Betting {
    actions.iter().for_each(|&it| betting.act(it).unwrap());
    betting
}

/// A main pot of 100 + 3 × 50, a side pot of 2 × 150, and 200 that nobody calls.
fn three_all_in() -> Betting {
    let stacks = [400, 50, 200].map(Chips);
    let start = Betting::on_street(Street::River, Chips(100), &stacks, Chips(1)).unwrap();
    played(start, &[Action::AllIn; 3])
}

#[track_caller]
fn assert_values(payoff: &Payoff, betting: &Betting, ranks: [u8; 3], expected: &[f64]) {
    let values = payoff.values(betting, |seat| ranks[seat.index()]);
    for (&value, &expected) in values.iter().zip(expected) {
        assert_close(value, expected, 1e-6);
    }
}

#[test]
fn each_pot_goes_to_its_best_hands_less_its_part_of_the_rake() {
    let (chips, betting) = (Payoff::default(), &three_all_in());
    assert_values(&chips, betting, [0, 2, 1], &[200.0, 250.0, 300.0]);
    assert_values(&chips, betting, [1, 1, 0], &[625.0, 125.0, 0.0]);
    let raked = |cap| Payoff {
        rake: Rake { percent: 10.0, cap },
        prizes: Vec::new(),
    };
    assert_values(&raked(None), betting, [0, 2, 1], &[200.0, 225.0, 270.0]);
    let capped = raked(Some(Chips(11)));
    assert_values(&capped, betting, [0, 2, 1], &[200.0, 245.0, 294.0]);

    let blinds = Setup::new(&[Chips(100); 3], Seat(0), Chips(5), Chips(10));
    let walk = played(Betting::new(&blinds).unwrap(), &[Action::Fold; 2]);
    assert_values(&raked(None), &walk, [0; 3], &[100.0, 95.0, 105.0]);
}

#[test]
fn a_split_is_valued_by_its_own_stacks() {
    let payouts = [50.0, 30.0, 20.0];
    let expected = icm(&[625.0, 125.0, 0.0], &payouts).unwrap();
    assert_values(
        &Payoff::for_places(&payouts),
        &three_all_in(),
        [1, 1, 0],
        &expected,
    );
}

#[test]
fn of_two_who_go_out_the_one_who_began_with_more_finishes_higher() {
    let places = Payoff::for_places(&[50.0, 30.0, 20.0]);
    assert_values(&places, &three_all_in(), [1, 0, 0], &[50.0, 20.0, 30.0]);

    // The big blind has less than the small blind only once it has anted for the table.
    let mut setup = Setup::new(&[500, 100, 105].map(Chips), Seat(0), Chips(5), Chips(10));
    (setup.antes[2], setup.trim_antes) = (Chips(10), false);
    let betting = played(Betting::new(&setup).unwrap(), &[Action::AllIn; 3]);
    assert_values(&places, &betting, [1, 0, 0], &[50.0, 20.0, 30.0]);
}

#[test]
fn a_table_among_others_has_its_part_of_the_whole_fields_equities() {
    let others: Vec<u64> = (0..300).map(|at| 5 + at * at % 997).collect();
    for places in [1, 40, 301, 303] {
        let payouts: Vec<f64> = (1..=places).map(|place| 900.0 / f64::from(place)).collect();
        let field = others.iter().map(|&stack| stack as f64);
        let stacks: Vec<f64> = [625.0, 125.0, 0.0].into_iter().chain(field).collect();
        let expected = icm(&stacks, &payouts).unwrap();
        let others = others.iter().copied().map(Chips).collect();
        let payoff = Payoff {
            prizes: vec![Prize::Places { payouts, others }],
            ..Payoff::default()
        };
        assert_values(&payoff, &three_all_in(), [1, 1, 0], &expected[..3]);
    }
}

#[test]
fn a_bounty_is_shared_by_the_winners_of_the_players_last_pot() {
    let mut bounties = [0.0; 10];
    bounties[..3].copy_from_slice(&[7.0, 4.0, 10.0]);
    let payoff = Payoff {
        prizes: vec![Prize::Bounties(bounties)],
        ..Payoff::default()
    };
    assert_values(&payoff, &three_all_in(), [1, 0, 1], &[2.0, 0.0, 2.0]);
    assert_values(&payoff, &three_all_in(), [1, 2, 0], &[10.0, 0.0, 0.0]);
    assert_values(&payoff, &three_all_in(), [0, 2, 1], &[0.0; 3]);
}
