//! From what is on a table to a hand.

use fastrand::Rng;
use railbird::cards::{Card, Combo};
use railbird::unstable::adviser::{Budget, Effort};
use railbird::unstable::game::infer::{BareSpot, HeroTurn, Tracker};
use railbird::unstable::game::{
    Action, Chips, Hand, Next, Position, Seat, SeatSet, SeatState, SeatView, Setup, Snapshot, Spot,
};

use crate::{chips, facing, holding, spec};

fn turn_of(spot: &Spot) -> HeroTurn {
    HeroTurn {
        hole: spot.hole,
        board: spot.board().clone(),
        pot: spot.pot,
        to_call: spot.to_call,
        stack: spot.stack,
        opponents: spot.opponents,
    }
}

#[test]
fn the_heros_turns_alone_give_the_very_hand_that_was_played() {
    let (mut rng, hero, mut turns) = (Rng::with_seed(4), Seat(0), 0);
    let mut deck: Vec<Card> = Card::all().collect();
    let mut player = spec("random").build().unwrap();
    for seats in (2..=10).cycle().take(3000) {
        let stacks: Vec<_> = (0..seats).map(|_| Chips(rng.u64(5..3000))).collect();
        let setup = Setup::new(&stacks, Seat(rng.u8(..seats)), Chips(10), Chips(20));
        let (mut hand, mut tracker) = (Hand::new(setup).unwrap(), None);
        rng.shuffle(&mut deck);
        loop {
            match hand.next() {
                Next::Deal(due) => hand
                    .deal_board(&deck[2 + hand.board().len()..][..due])
                    .unwrap(),
                Next::Act(seat) => {
                    let spot = Spot::new(hand.clone(), Combo::new(deck[0], deck[1])).unwrap();
                    let action = player
                        .decide(&spot, &Budget::new(rng.u64(..), Effort::Quick))
                        .action;
                    if seat == hero {
                        let table = Snapshot::of(&hand, hero);
                        let start = || Tracker::start(&table, hand.betting().dealt());
                        let tracker = tracker.get_or_insert_with(start);
                        tracker.see(&table);
                        assert_eq!(tracker.spot(&table, &turn_of(&spot)).hand(), &hand);
                        tracker.hero_acted((action != Action::Fold).then(|| spot.added(action)));
                        turns += 1;
                    }
                    hand.act(action).unwrap();
                }
                _ => break,
            }
        }
    }
    assert!(turns > 3000, "{turns}");
}

#[test]
fn any_misread_table_gives_a_hand_at_the_heros_turn_and_legal_advice() {
    let mut rng = Rng::with_seed(5);
    let mut player = spec("default").build().unwrap();
    let states = [
        SeatState::Empty,
        SeatState::Folded,
        SeatState::Active,
        SeatState::AllIn,
    ];
    for round in 0..20_000 {
        let board = ["", "Kc9d4s", "Kc9d4s2c", "Kc9d4s2cQd"][round % 4];
        let scale = [4, 24, 52, 56][rng.usize(..4)];
        let amount = |rng: &mut Rng| Chips(rng.u64(..) >> rng.u32(scale..64));
        let seen = |rng: &mut Rng| (rng.u8(..4) > 0).then(|| amount(rng));
        let view = |rng: &mut Rng| SeatView {
            state: states.get(rng.usize(..5)).copied(),
            stack: seen(rng),
            bet: seen(rng),
        };
        let table = Snapshot {
            hero: Seat(rng.u8(..10)),
            button: rng.bool().then(|| Seat(rng.u8(..10))),
            blinds: seen(&mut rng).map(|big| [Chips(big.0 / 2), big]),
            seats: (0..rng.usize(..=10)).map(|_| view(&mut rng)).collect(),
            ..Snapshot::default()
        };
        let stack = amount(&mut rng).max(Chips(1));
        let to_call = seen(&mut rng).unwrap_or_default().min(stack);
        let turn = HeroTurn {
            pot: amount(&mut rng).max(to_call),
            opponents: rng.u8(1..10),
            stack,
            to_call,
            ..turn_of(&holding("9h8h", facing(board, 400, 60)))
        };
        let spot = Tracker::start(&table, SeatSet::EMPTY).spot(&table, &turn);
        assert_eq!(
            (spot.hand().next(), spot.board()),
            (Next::Act(table.hero), &turn.board)
        );
        assert_eq!(
            spot.to_call == Chips::ZERO,
            spot.allows(Action::Check),
            "{spot:?}"
        );
        if round < 200 {
            let advice = player.advise(&spot, &Budget::new(0, Effort::Quick));
            let advice = advice.unwrap_or_else(|| panic!("no advice in {}", spot.line()));
            for option in advice.options {
                assert!(
                    spot.allows(option.action) && option.value.is_finite(),
                    "{option:?} in {spot:?}"
                );
            }
        }
    }
}

#[test]
fn a_bare_spot_is_a_hand_with_its_price_and_stack() {
    for board in ["", "Kc9d4s", "Kc9d4s2cQd"] {
        for position in Position::ALL {
            for (opponents, to_call) in [(1, 60), (2, 45), (5, 333)] {
                let bare = BareSpot {
                    position: Some(position),
                    opponents: Some(opponents),
                    seats: Some(6),
                    stack: chips(1234),
                    ..facing(board, 501, to_call)
                };
                let spot = holding("9h8h", bare);
                let (hand, line) = (spot.hand(), spot.line());
                assert_eq!(hand.to_call(spot.hero), Chips(to_call), "{line}");
                assert_eq!(hand.stack(spot.hero), Chips(1234), "{line}");
                assert!(line.ends_with(position.name()), "{line}");
            }
        }
    }
}

#[test]
fn a_spot_holds_no_cards_but_the_heros_and_the_boards() {
    let setup = Setup::new(&[Chips(100); 2], Seat(0), Chips(1), Chips(2));
    let cards: Vec<Card> = Card::all().collect();
    let [first, second] = [2, 4].map(|other| {
        let mut hand = Hand::new(setup.clone()).unwrap();
        hand.deal_hole(Seat(0), [cards[0], cards[1]]).unwrap();
        hand.deal_hole(Seat(1), [cards[other], cards[other + 1]])
            .unwrap();
        hand.spot().unwrap()
    });
    assert_eq!((first.hand().hole(Seat(1)), &first), (None, &second));
}
