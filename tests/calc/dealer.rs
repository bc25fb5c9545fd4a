//! Deals random legal hands, with the uneven stacks that make side pots.

use fastrand::Rng;
use railbird::cards::Card;
use railbird::unstable::game::{Action, Chips, Hand, Next, Seat, Setup};

pub const NAMES: [&str; 10] = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j"];

/// Two to ten players at blinds of 5 and 10, at times with antes, a straddle or an empty seat.
pub fn setup(rng: &mut Rng, shortest_stack: u64) -> Setup {
    let seats = rng.usize(2..=10);
    let button = Seat(rng.u8(..seats as u8));
    let mut stack = |_| {
        let deepest = [60, 300, 2000][rng.usize(..3)];
        Chips(rng.u64(shortest_stack..deepest))
    };
    let mut stacks: Vec<Chips> = (0..seats).map(&mut stack).collect();
    if seats > 2 && rng.u8(..4) == 0 {
        stacks[(button.index() + rng.usize(1..seats)) % seats] = Chips::ZERO;
    }
    let mut setup = Setup::new(&stacks, button, Chips(5), Chips(10));
    let order: Vec<Seat> = setup.posting_order().collect();
    match rng.u8(..6) {
        0 => order
            .iter()
            .for_each(|seat| setup.antes[seat.index()] = Chips(2)),
        1 => (setup.antes[order[1].index()], setup.trim_antes) = (Chips(10), false),
        2 if order.len() > 2 => setup.blinds[order[2].index()] = Chips(20),
        _ => {}
    }
    setup
}

/// Plays `setup` to the end.
pub fn play(rng: &mut Rng, setup: Setup) -> Hand {
    let mut deck: Vec<Card> = Card::all().collect();
    rng.shuffle(&mut deck);
    let mut draw = |count| deck.split_off(deck.len() - count);
    let mut hand = Hand::new(setup).unwrap();
    for seat in hand.live().iter() {
        hand.deal_hole(seat, draw(2).try_into().unwrap()).unwrap();
    }
    loop {
        let step = match hand.next() {
            Next::Act(seat) => {
                let free = hand.to_call(seat) == Chips::ZERO;
                match (rng.u8(..10), hand.min_raise(seat)) {
                    (0..3, _) if !free => hand.act(Action::Fold),
                    (7, Ok(_)) => hand.act(Action::AllIn),
                    (8.., Ok(least)) => {
                        let added = Chips(rng.u64(least.0..=2 * least.0)).min(hand.stack(seat));
                        hand.raise_to(seat, hand.bet(seat) + added)
                    }
                    _ => hand.check_or_call(seat),
                }
            }
            Next::Deal(count) => hand.deal_board(&draw(count)),
            Next::Showdown => hand.showdown(),
            Next::Over => return hand,
        };
        step.unwrap();
    }
}
