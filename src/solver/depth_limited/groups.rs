//! The hands of a game, in groups that differ only by suits that can make no flush.
//!
//! The hands of a group tie on every run-out, so one strategy serves them all. A flop has about 300 groups.

use std::collections::BTreeMap;

use crate::cards::{Card, CardSet, Combo};
use crate::simd::floats::Floats;

/// A card's class is its rank, and its suit if that is one of the two at most that can make a flush.
const CLASSES: usize = 3 * 13;

#[derive(Debug)]
pub(super) struct Group {
    pub hands: Vec<Combo>,
    /// Its two cards' classes, each with one over the number of cards in that class.
    classes: [(usize, f32); 2],
    /// One over the number of hands of its kind.
    per_hand: f32,
}

/// The groups of the hands that `board` leaves and that are `held`.
pub(super) fn groups(board: CardSet, held: impl Fn(Combo) -> bool) -> Vec<Group> {
    let on_board = board.suit_masks().map(|ranks| ranks.count_ones() as usize);
    let to_come = 5 - board.len();
    let can_flush = |suit: usize| on_board[suit] + to_come >= 3;
    let is_drawn_to = |suit: usize| can_flush(suit) && on_board[suit] > 1;
    let class = |card: Card| {
        let suit = card.suit().index();
        let number = (0..=suit).filter(|&suit| is_drawn_to(suit)).count();
        card.rank().index() + 13 * number * usize::from(is_drawn_to(suit))
    };
    let mut sizes = [0.0; CLASSES];
    for card in (CardSet::DECK - board).iter() {
        sizes[class(card)] += 1.0;
    }
    let mut kinds: BTreeMap<_, Vec<Combo>> = BTreeMap::new();
    for &hand in Combo::all().iter().filter(|it| !it.set().intersects(board)) {
        let mut classes = hand.cards().map(class);
        classes.sort_unstable();
        let [first, second] = hand.cards().map(|card| card.suit().index());
        let suit = (first == second && can_flush(first)).then_some(first);
        kinds.entry((classes, suit)).or_default().push(hand);
    }
    let group = |((classes, _), mut hands): (([usize; 2], _), Vec<Combo>)| {
        let per_hand = 1.0 / hands.len() as f32;
        hands.retain(|&hand| held(hand));
        (!hands.is_empty()).then(|| Group {
            classes: classes.map(|class| (class, 1.0 / sizes[class])),
            per_hand,
            hands,
        })
    };
    kinds.into_iter().filter_map(group).collect()
}

impl Group {
    /// One of its hands that has none of `cards`.
    pub fn without(&self, cards: CardSet) -> Option<Combo> {
        let mut hands = self.hands.iter().copied();
        hands.find(|hand| !hand.set().intersects(cards))
    }

    /// The share of its hands that do not have `card`.
    pub fn share_without(&self, card: Card) -> f32 {
        let hands = self.hands.iter().filter(|hand| !hand.set().contains(card));
        hands.count() as f32 / self.hands.len() as f32
    }
}

/// The opponent's reach in some groups, summed so that card removal is quick.
pub(super) struct ReachSums<F> {
    pub total: F,
    by_class: [F; CLASSES],
}

impl<F: Floats> ReachSums<F> {
    #[inline(always)]
    pub fn new() -> ReachSums<F> {
        ReachSums {
            total: F::splat(0.0),
            by_class: [F::splat(0.0); CLASSES],
        }
    }

    #[inline(always)]
    pub fn add(&mut self, group: &Group, reach: F) {
        self.total = self.total + reach;
        for (class, _) in group.classes {
            self.by_class[class] = self.by_class[class] + reach;
        }
    }

    /// The part of the reach that a hand of `group` can meet. `own` is that group's reach in it.
    #[inline(always)]
    pub fn met_by(&self, group: &Group, own: F) -> F {
        let mut met = own.mul_add(F::splat(group.per_hand), self.total);
        for (class, per_card) in group.classes {
            met = self.by_class[class].mul_add(F::splat(-per_card), met);
        }
        met.max(F::splat(0.0))
    }
}
