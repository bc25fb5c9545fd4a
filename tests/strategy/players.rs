//! How `default` plays, learns, and copes with what it cannot see.

use std::time::Duration;

use railbird::unstable::game::Position;
use railbird::unstable::game::{Action, ActionKind, Chips, Event, Hand, Seat, SeatView, Situation};
use railbird::unstable::strategy::arena::{Arena, Control, Entrant};
use railbird::unstable::strategy::{Effort, Scenario, Strategy, Thinking};

use crate::zoo::{Foggy, ZOO};
use crate::{LIVE, scenario, score, spec};

fn fresh() -> Box<dyn Strategy> {
    spec("default").build().unwrap()
}

/// A player that has watched `habit` for `hands`, in seat 1 of a table of two.
fn acquainted_with(habit: &str, hands: u64, keep: fn(&Event) -> bool) -> Box<dyn Strategy> {
    let mut player = fresh();
    let mut watch = |hand: &Hand, seating: &[usize]| {
        let events = hand
            .events()
            .iter()
            .filter(|event| seating[0] == 0 && keep(event));
        events.for_each(|event| player.observe(event));
        Ok(())
    };
    let entrants: [&dyn Entrant; 2] = [&spec("random"), &spec(habit)];
    Arena::new(2 * hands, 1)
        .run(&entrants, &Control::default(), Some(&mut watch))
        .unwrap();
    player
}

fn action(player: &mut dyn Strategy, scenario: &Scenario) -> Action {
    player.decide(&scenario.situation().unwrap(), &LIVE).action
}

#[test]
fn it_opens_more_hands_in_late_position() {
    let at = |position, opponents| Scenario {
        position,
        opponents,
        seats: Some(9),
        ..scenario("Kh9c", "", 30, 20)
    };
    assert_eq!(action(&mut *fresh(), &at(Position::Early, 8)), Action::Fold);
    assert_ne!(
        action(&mut *fresh(), &at(Position::Button, 2)),
        Action::Fold
    );
}

#[test]
fn it_pushes_a_short_stack() {
    let short = |hole| Scenario {
        stack: Some(Chips(150)),
        ..scenario(hole, "", 30, 10)
    };
    assert_eq!(action(&mut *fresh(), &short("Kh5c")), Action::AllIn);
    assert_eq!(action(&mut *fresh(), &short("7h2c")), Action::Fold);
}

#[test]
fn it_calls_a_maniac_down_and_believes_a_rock() {
    let second_pair = Scenario {
        stack: Some(Chips(400)),
        ..scenario("9h8h", "Kc9d4s2cQd", 800, 400)
    };
    assert_eq!(
        action(&mut *acquainted_with("maniac", 20, |_| true), &second_pair),
        Action::Call
    );
    assert_eq!(
        action(&mut *acquainted_with("rock", 150, |_| true), &second_pair),
        Action::Fold
    );
}

#[test]
fn it_bluffs_a_rock_but_not_a_caller_even_without_showdowns() {
    let no_showdowns = |event: &Event| !matches!(event, Event::Showed { .. } | Event::HandEnded);
    let air = scenario("6h5h", "Kc9d4s2cQd", 120, 0);
    assert_eq!(
        action(&mut *acquainted_with("caller", 30, no_showdowns), &air),
        Action::Check
    );
    assert_eq!(
        action(&mut *acquainted_with("rock", 300, no_showdowns), &air).kind(),
        ActionKind::Bet
    );
}

#[test]
fn it_counts_each_seats_habits() {
    let stats = acquainted_with("caller", 50, |_| true)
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
fn a_bet_that_no_event_reported_still_narrows_the_range() {
    let equity = |player: &str, pot, to_call| {
        let seen = scenario("9h8h", "Kc9d4s", pot, to_call)
            .situation()
            .unwrap();
        let bare = Situation {
            seats: Default::default(),
            button: None,
            ..seen.clone()
        };
        [seen, bare].map(|situation| {
            spec(player)
                .build()
                .unwrap()
                .decide(&situation, &LIVE)
                .equity
                .unwrap()
        })
    };
    // The equilibrium's large bets hold bluffs, so they cost a middling pair less.
    assert!(equity("default", 360, 240)[0] < equity("default", 120, 0)[0] - 10.0);
    let (checked, bet) = (equity("exploit", 120, 0), equity("exploit", 360, 240));
    assert!(
        bet[0] < checked[0] - 15.0 && bet[1] < checked[1] - 10.0,
        "{checked:?} {bet:?}"
    );
}

#[test]
fn asking_again_changes_nothing_and_no_time_still_gives_an_answer() {
    let (mut player, situation) = (
        fresh(),
        scenario("AhKh", "Qh7h2c", 180, 60).situation().unwrap(),
    );
    assert_eq!(
        player.decide(&situation, &LIVE),
        player.decide(&situation, &LIVE)
    );
    let rushed = player.decide(
        &situation,
        &Thinking {
            time_limit: Some(Duration::ZERO),
            ..LIVE
        },
    );
    assert!(situation.allows(rushed.action) && rushed.action != Action::Fold);
}

#[test]
fn a_cancelled_decision_is_cut_as_short_as_one_with_no_time() {
    let situation = scenario("AhKh", "Qh7h2c", 180, 60).situation().unwrap();
    let (mut cancelled, mut rushed) = (LIVE, LIVE);
    (cancelled.cancel, rushed.time_limit) = (Default::default(), Some(Duration::ZERO));
    cancelled.cancel.cancel();
    let decide = |thinking| fresh().decide(&situation, thinking);
    assert_eq!(decide(&cancelled), decide(&rushed));
    assert_ne!(decide(&cancelled), fresh().decide(&situation, &LIVE));
}

#[test]
fn it_stays_legal_at_any_depth_with_any_share_of_the_table_unseen() {
    for (seed, (seats, loss)) in (0..).zip([(2, 0), (3, 30), (6, 60), (10, 10), (4, 100)]) {
        let arena = Arena {
            stacks: Chips(5)..=Chips(20_000),
            ..Arena::new(150, seed)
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
fn misread_amounts_never_give_an_illegal_action_or_a_value_that_is_no_number() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut player = acquainted_with("random", 10, |_| true);
    for round in 0..300 {
        let board = ["", "Kc9d4s", "Kc9d4s2c", "Kc9d4s2cQd"][round % 4];
        let asked = Scenario {
            opponents: rng.usize(1..10),
            ..scenario("9h8h", board, 400, 60)
        };
        let mut situation = asked.situation().unwrap();
        let mut amount = || Chips(rng.u64(..) >> rng.u32(24..64));
        (situation.pot, situation.big_blind) = (amount(), Some(amount()));
        for seat in &mut situation.seats {
            *seat = SeatView {
                stack: Some(amount()),
                bet: Some(amount()),
                ..*seat
            };
        }
        let advice = player
            .advise(
                &situation,
                &Default::default(),
                &Thinking {
                    time_limit: Some(Duration::ZERO),
                    ..LIVE
                },
            )
            .unwrap();
        for option in advice.options {
            assert!(
                situation.allows(option.action) && option.value.is_finite(),
                "{option:?} in {situation:?}"
            );
        }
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
    assert_eq!(
        rate("default", "caller", 4),
        rate("equilibrium", "caller", 4)
    );
    assert!(rate("default", "caller", 600) > 2.0 * rate("equilibrium", "caller", 600));
}

#[test]
fn at_full_effort_it_stays_legal_at_any_depth_and_size() {
    for (seed, (seats, loss)) in (0..).zip([(2, 0), (3, 0), (6, 20)]) {
        let arena = Arena {
            stacks: Chips(5)..=Chips(20_000),
            effort: Effort::Full,
            ..Arena::new(60, seed)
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
