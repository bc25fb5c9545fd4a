//! How strong each hand is on each run-out.
//!
//! Hands that differ only by suits that can make no flush tie on every run-out, so they are ranked
//! as a group. A flop has about 300 groups.

use std::collections::BTreeMap;

use crate::cards::{Card, CardSet, Combo};
use crate::eval::{HandRank, evaluate_many};

/// A strength is the share of all the ranges that a hand beats, out of this many.
pub(super) const FULL: usize = 1024;
/// The strength of a hand that the board blocks.
pub(super) const BLOCKED: u16 = FULL as u16;

#[derive(Debug)]
pub(super) struct Group {
    pub hands: Vec<Combo>,
}

/// The groups of the hands that are `held` on `board`.
pub(super) fn groups(board: CardSet, held: impl Fn(Combo) -> bool) -> Vec<Group> {
    let on_board = board.suit_masks().map(|ranks| ranks.count_ones() as usize);
    let to_come = 5 - board.len();
    let can_flush = |suit: usize| on_board[suit] + to_come >= 3;
    let is_drawn_to = |suit: usize| can_flush(suit) && on_board[suit] > 1;
    // A card's class is its rank, and its suit if that is one of the two at most that can make a flush.
    let class = |card: Card| {
        let suit = card.suit().index();
        let number = (0..=suit).filter(|&suit| is_drawn_to(suit)).count();
        card.rank().index() + 13 * number * usize::from(is_drawn_to(suit))
    };
    let mut kinds: BTreeMap<_, Vec<Combo>> = BTreeMap::new();
    for &hand in Combo::all().iter().filter(|&&it| held(it)) {
        let mut classes = hand.cards().map(class);
        classes.sort_unstable();
        let [first, second] = hand.cards().map(|card| card.suit().index());
        let suit = (first == second && can_flush(first)).then_some(first);
        kinds.entry((classes, suit)).or_default().push(hand);
    }
    kinds.into_values().map(|hands| Group { hands }).collect()
}

impl Group {
    /// One of its hands that has none of `cards`.
    fn without(&self, cards: CardSet) -> Option<Combo> {
        let mut hands = self.hands.iter().copied();
        hands.find(|hand| !hand.set().intersects(cards))
    }

    /// The share of its hands that do not have `card`.
    fn share_without(&self, card: Card) -> f32 {
        let hands = self.hands.iter().filter(|hand| !hand.set().contains(card));
        hands.count() as f32 / self.hands.len() as f32
    }
}

/// Finds the strengths of one list of groups on any number of boards.
pub(super) struct Ranker<'a> {
    groups: &'a [Group],
    weights: &'a [f32],
    /// For each card, the share of each group that does not hold it.
    pub open: Vec<Vec<f32>>,
    sets: Vec<CardSet>,
    ranks: Vec<HandRank>,
    places: Vec<u16>,
}

impl<'a> Ranker<'a> {
    /// `weights` are those of all the ranges together.
    pub fn new(groups: &'a [Group], weights: &'a [f32]) -> Ranker<'a> {
        let open = |card| groups.iter().map(|it| it.share_without(card)).collect();
        Ranker {
            groups,
            weights,
            open: Card::all().map(open).collect(),
            sets: Vec::new(),
            ranks: Vec::new(),
            places: Vec::new(),
        }
    }

    /// The strengths once the `cards` have come. Many groups tie, so equal ranks are gathered in a hash
    /// table and only those are sorted.
    pub fn strengths(&mut self, board: CardSet, cards: &[Card]) -> Vec<u16> {
        const SLOTS: usize = 1024;
        let board = board | cards.iter().collect();
        let hand = |group: &Group| group.without(board).map_or(board, |it| it.set() | board);
        self.sets.clear();
        self.sets.extend(self.groups.iter().map(hand));
        self.ranks.clear();
        evaluate_many(&self.sets, &mut self.ranks);

        let (mut ranks, mut weights) = ([u32::MAX; SLOTS], [0.0; SLOTS]);
        let mut distinct = Vec::with_capacity(256);
        self.places.clear();
        for (group, (rank, &set)) in self.ranks.iter().zip(&self.sets).enumerate() {
            if set == board {
                self.places.push(SLOTS as u16);
                continue;
            }
            let mut slot = (rank.0.wrapping_mul(0x9e37_79b9) >> 22) as usize;
            while ranks[slot] != rank.0 {
                if ranks[slot] == u32::MAX {
                    ranks[slot] = rank.0;
                    distinct.push(u64::from(rank.0) << 16 | slot as u64);
                } else {
                    slot = (slot + 1) % SLOTS;
                }
            }
            let open = cards.iter().map(|card| self.open[card.index()][group]);
            weights[slot] += self.weights[group] * open.product::<f32>();
            self.places.push(slot as u16);
        }
        distinct.sort_unstable();
        let slots = || distinct.iter().map(|&key| usize::from(key as u16));
        let scale = (FULL - 1) as f32 / slots().map(|slot| weights[slot]).sum::<f32>();
        let (mut strengths, mut below) = ([BLOCKED; SLOTS + 1], 0.0);
        for slot in slots() {
            strengths[slot] = ((below + weights[slot] / 2.0) * scale) as u16;
            below += weights[slot];
        }
        let strength = |&place: &u16| strengths[usize::from(place)];
        self.places.iter().map(strength).collect()
    }
}
