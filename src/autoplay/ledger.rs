//! Counts the hero's hands and winnings from the stack on the screen.

use serde::{Deserialize, Serialize};

use crate::game::Chips;

/// How one hand went for the hero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct HandResult {
    /// The hand's number in this run, from 1.
    pub hand: u64,
    /// Chips won, or lost if negative. A hand that passed between two frames has 0, and its
    /// blinds are in the hand before it.
    pub net: i64,
    /// The big blind, if it is known.
    pub big_blind: Option<Chips>,
    /// Whether the hero and an opponent both stayed in to the end.
    pub showdown: bool,
}

#[derive(Debug, Default)]
pub(super) struct Ledger {
    dealt: u64,
    /// The hero's chips before the hand that is open; `None` after a break such as a rebuy.
    before: Option<Chips>,
}

impl Ledger {
    /// How many hands the hero has been dealt, which is also the number of the latest.
    pub fn dealt(&self) -> u64 {
        self.dealt
    }

    /// Opens the next hand, before which the hero has `chips`.
    pub fn open(&mut self, chips: Option<Chips>) -> u64 {
        self.before = self.before.or(chips);
        self.dealt += 1;
        self.dealt
    }

    /// Closes the open hand and gives its net. With `chips` unknown, the next hand takes it on.
    pub fn close(&mut self, chips: Option<Chips>) -> i64 {
        let net = chips
            .zip(self.before)
            .map_or(0, |(after, before)| after.net_of(before));
        self.before = chips.or(self.before);
        net
    }

    /// The next stack has nothing to do with the last: it starts from `buy_in`, if that is known.
    pub fn break_off(&mut self, buy_in: Option<Chips>) {
        self.before = buy_in;
    }
}
