//! Holds a hand against what the table shows on the hero's turn.

use crate::cards::Combo;
use crate::game::{Board, Chips, Hand, Legal, MAX_CHIPS, Next, Seat, Snapshot, Spot};

/// Larger amounts could overflow in the sums of a hand that is made up for them.
pub(super) const LARGEST: Chips = Chips(MAX_CHIPS.0 >> 10);

/// The least that has to be known of a turn to decide it. Its cards are a possible deal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HeroTurn {
    pub hole: Combo,
    /// The community cards: 0, 3, 4 or 5.
    pub board: Board,
    /// The pot, this street's bets included.
    pub pot: Chips,
    /// What a call costs, capped at the stack.
    pub to_call: Chips,
    /// The hero's chips behind.
    pub stack: Chips,
    pub opponents: u8,
}

impl HeroTurn {
    /// Whether `hand` has come to this turn of `hero`. The pot may be a little short, as after a rake,
    /// or hold antes and dead blinds that nobody saw posted.
    pub(super) fn follows(&self, hand: &Hand, hero: Seat) -> bool {
        let (pot, big_blind) = (self.pot.as_f64(), hand.setup().min_bet.as_f64());
        let surplus = pot - hand.pot().as_f64();
        hand.next() == Next::Act(hero)
            && *hand.board() == self.board
            && hand.live().len() > self.opponents.into()
            && hand.to_call(hero).0.abs_diff(self.to_call.0) <= self.to_call.0 / 100
            && (-0.06 * pot..=2.5 * big_blind + 0.03 * pot).contains(&surplus)
    }

    /// This turn in `hand`, which stands at it.
    pub(super) fn spot(&self, hand: Hand, table: &Snapshot, is_inferred: bool) -> Spot {
        let mut spot = Spot::new(hand, Some(self.hole)).expect("the hand stands at this turn");
        (spot.pot, spot.to_call, spot.stack) = (self.pot, self.to_call, self.stack);
        (spot.opponents, spot.is_inferred) = (self.opponents, is_inferred);
        let may_raise = spot.min_raise.is_some() && self.to_call < self.stack;
        let raise = may_raise.then(|| spot.hand().betting().aggression());
        spot.legal = Legal::new(self.to_call, self.stack, raise);
        spot.snapshot = Some(Box::new(table.clone()));
        spot
    }
}

/// `hand` with starting stacks that leave each player who is still in what they have `behind`, where
/// that is known.
pub(super) fn with_stacks(hand: Hand, behind: impl Fn(Seat) -> Option<Chips>) -> Hand {
    let mut setup = hand.setup().clone();
    for seat in hand.live().iter() {
        if let Some(stack) = behind(seat) {
            setup.stacks[seat.index()] = stack + hand.put_in(seat);
        }
    }
    match setup == *hand.setup() {
        true => hand,
        false => hand.replayed(setup).unwrap_or(hand),
    }
}

pub(super) fn with_pot(hand: Hand, pot: Chips) -> Hand {
    let (mut setup, surplus) = (hand.setup().clone(), pot.saturating_sub(hand.pot()));
    let (Next::Act(seat), Chips(1..)) = (hand.next(), surplus) else {
        return hand;
    };
    setup.stacks[seat.index()] += surplus;
    setup.antes[seat.index()] += surplus;
    setup.trim_antes = false;
    hand.replayed(setup).unwrap_or(hand)
}
