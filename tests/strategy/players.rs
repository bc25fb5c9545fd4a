//! How `default` plays, learns, and copes with what it cannot see.

use std::time::Duration;

use railbird::unstable::adviser::{Budget, Effort};
use railbird::unstable::game::infer::{BareSpot, HeroTurn, Tracker};
use railbird::unstable::game::{
    Action, ActionKind, Chips, Hand, Position, Seat, SeatSet, Snapshot, Spot,
};
use railbird::unstable::strategy::Strategy;
use railbird::unstable::strategy::arena::{Arena, Control, Entrant};

use crate::zoo::{Foggy, ZOO};
use crate::{LIVE, chips, facing, holding, score, spec};

fn fresh() -> Box<dyn Strategy> {
    spec("default").build().unwrap()
}

/// A player that has watched `habit` for `hands`, in seat 1 of a table of two.
fn acquainted_with(habit: &str, hands: u64, sees_showdowns: bool) -> Box<dyn Strategy> {
    let mut player = fresh();
    let mut watch = |hand: &Hand, seating: &[usize]| {
        let mut public = hand.clone();
        if !sees_showdowns {
            let (before, _) = (hand.moments().into_iter())
                .rfind(|(before, _)| !before.betting_over())
                .unwrap();
            let last = hand.rounds().into_iter().flat_map(|it| it.moves).last();
            public = before;
            public.act(last.unwrap().action()).unwrap();
        }
        public.forget_hidden_cards();
        if seating[0] == 0 {
            player.learn(&public);
        }
        Ok(())
    };
    let entrants: [&dyn Entrant; 2] = [&spec("random"), &spec(habit)];
    Arena::new(2 * hands, 1)
        .run(&entrants, &Control::default(), Some(&mut watch))
        .unwrap();
    player
}

fn action(player: &mut dyn Strategy, spot: &Spot) -> Action {
    player.decide(spot, &LIVE).action
}

#[test]
fn it_opens_more_hands_in_late_position() {
    let at = |position, opponents| {
        holding(
            "Kh9c",
            BareSpot {
                position: Some(position),
                opponents: Some(opponents),
                seats: Some(9),
                ..facing("", 30, 20)
            },
        )
    };
    assert_eq!(action(&mut *fresh(), &at(Position::Early, 8)), Action::Fold);
    assert_ne!(
        action(&mut *fresh(), &at(Position::Button, 2)),
        Action::Fold
    );
}

#[test]
fn it_pushes_a_short_stack() {
    let short = |hole| {
        holding(
            hole,
            BareSpot {
                stack: chips(150),
                ..facing("", 30, 10)
            },
        )
    };
    assert_eq!(action(&mut *fresh(), &short("Kh5c")), Action::AllIn);
    assert_eq!(action(&mut *fresh(), &short("7h2c")), Action::Fold);
}

#[test]
fn it_calls_a_maniac_down_and_believes_a_rock() {
    let second_pair = holding(
        "9h8h",
        BareSpot {
            stack: chips(400),
            ..facing("Kc9d4s2cQd", 800, 400)
        },
    );
    assert_eq!(
        action(&mut *acquainted_with("maniac", 20, true), &second_pair),
        Action::Call
    );
    assert_eq!(
        action(&mut *acquainted_with("rock", 150, true), &second_pair),
        Action::Fold
    );
}

#[test]
fn it_bluffs_a_rock_but_not_a_caller_even_without_showdowns() {
    let air = holding("6h5h", facing("Kc9d4s2cQd", 120, 0));
    assert_eq!(
        action(&mut *acquainted_with("caller", 30, false), &air),
        Action::Check
    );
    assert_eq!(
        action(&mut *acquainted_with("rock", 300, false), &air).kind(),
        ActionKind::Bet
    );
}

#[test]
fn it_counts_each_seats_habits() {
    let stats = acquainted_with("caller", 50, true)
        .opponent(Seat(1))
        .unwrap();
    assert_eq!((stats.aggression, stats.folding), (Some(0.0), Some(0.0)));
    assert!(
        stats.hands >= 25 && stats.looseness > Some(60.0),
        "{stats:?}"
    );
    assert_eq!(fresh().opponent(Seat(1)), None);
}

#[test]
fn a_new_player_in_a_seat_is_a_stranger() {
    let mut player = acquainted_with("caller", 30, false);
    let air = holding("6h5h", facing("Kc9d4s2cQd", 120, 0));
    let at_first_sight = fresh().decide(&air, &LIVE);
    assert_ne!(player.decide(&air, &LIVE), at_first_sight);
    // It has only watched, so it has learned the player in its own seat too.
    player.forget(Seat(0));
    assert_ne!(player.decide(&air, &LIVE), at_first_sight);
    player.forget(Seat(1));
    assert_eq!(player.decide(&air, &LIVE), at_first_sight);
    assert_eq!(player.opponent(Seat(1)), None);
}

#[test]
fn a_bet_that_no_event_reported_still_narrows_the_range() {
    let equity = |player: &str, board, pot, to_call| {
        let seen = holding("9h8h", facing(board, pot, to_call));
        let turn = HeroTurn {
            hole: seen.hole,
            board: seen.board().clone(),
            pot: seen.pot,
            to_call: seen.to_call,
            stack: seen.stack,
            opponents: 1,
        };
        let table = Snapshot {
            blinds: Some([Chips(10), Chips(20)]),
            ..Snapshot::default()
        };
        let bare = Tracker::start(&table, SeatSet::EMPTY).spot(&table, &turn);
        [seen, bare].map(|spot| {
            spec(player)
                .build()
                .unwrap()
                .decide(&spot, &LIVE)
                .equity
                .unwrap()
        })
    };
    // Most of the equilibrium's large bets on a flop are bluffs, but on a river only two in five are.
    let river = |pot, to_call| equity("default", "Kc9d4s2c7h", pot, to_call);
    let (checked, bet) = (river(120, 0), river(360, 240));
    assert!(
        bet[0] < checked[0] - 10.0 && bet[1] < checked[1] - 10.0,
        "{checked:?} {bet:?}"
    );
    let flop = |pot, to_call| equity("exploit", "Kc9d4s", pot, to_call);
    let (checked, bet) = (flop(120, 0), flop(360, 240));
    assert!(
        bet[0] < checked[0] - 15.0 && bet[1] < checked[1] - 10.0,
        "{checked:?} {bet:?}"
    );
}

#[test]
fn asking_again_changes_nothing_and_no_time_still_gives_an_answer() {
    let (mut player, spot) = (fresh(), holding("AhKh", facing("Qh7h2c", 180, 60)));
    assert_eq!(player.decide(&spot, &LIVE), player.decide(&spot, &LIVE));
    let rushed = player.decide(
        &spot,
        &Budget {
            time_limit: Some(Duration::ZERO),
            ..LIVE
        },
    );
    assert!(spot.allows(rushed.action) && rushed.action != Action::Fold);
}

#[test]
fn a_cancelled_decision_is_cut_short_and_spoils_no_later_one() {
    let spot = holding("AhKh", facing("Qh7h2c", 180, 60));
    let (mut player, mut cancelled) = (fresh(), LIVE);
    cancelled.cancel = Default::default();
    cancelled.cancel.cancel();
    let whole = fresh().decide(&spot, &LIVE);
    assert_ne!(player.decide(&spot, &cancelled).options, whole.options);
    assert_eq!(player.decide(&spot, &LIVE), whole);
}

#[test]
fn it_stays_legal_at_any_depth_with_any_share_of_the_table_unseen() {
    for (seed, (seats, loss)) in (0..).zip([(2, 0), (3, 30), (6, 60), (10, 10), (4, 100)]) {
        let arena = Arena {
            stacks: Chips(5)..=Chips(20_000),
            ..Arena::new(60, seed)
        };
        let score = score(
            &arena,
            &Foggy {
                spec: spec("default"),
                loss,
            },
            &spec("random"),
            seats,
        );
        assert!(score.bb_per_100.is_finite());
    }
}

#[test]
fn it_wins_within_a_few_hundred_hands() {
    let bluffer = ZOO.iter().find(|(name, _)| *name == "bluffer").unwrap().1;
    for opponent in [&spec("caller") as &dyn Entrant, &spec("maniac"), &bluffer] {
        let score = score(&Arena::new(500, 6), &spec("default"), opponent, 2);
        assert!(score.is_winning(), "{score}");
    }
}

#[test]
fn it_starts_as_the_equilibrium_which_never_adapts() {
    let rate = |hero: &str, opponent: &str, hands| {
        score(&Arena::new(hands, 8), &spec(hero), &spec(opponent), 2).bb_per_100
    };
    assert!((rate("default", "caller", 2) - rate("equilibrium", "caller", 2)).abs() < 1e-3);
    assert!(rate("default", "caller", 300) > 2.0 * rate("equilibrium", "caller", 300));
}

#[test]
fn at_full_effort_it_stays_legal_at_any_depth_and_size() {
    for (seed, (seats, loss)) in (0..).zip([(2, 0), (3, 0), (6, 20)]) {
        let arena = Arena {
            stacks: Chips(5)..=Chips(20_000),
            effort: Effort::Full,
            ..Arena::new(6, seed)
        };
        let hero = Foggy {
            spec: spec("equilibrium"),
            loss,
        };
        assert!(
            score(&arena, &hero, &spec("random"), seats)
                .bb_per_100
                .is_finite()
        );
    }
}
