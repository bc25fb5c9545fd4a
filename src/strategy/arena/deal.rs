//! The cards and stacks of a deal, which depend on nothing but the seed and the deal's number.

use std::array;

use arrayvec::ArrayVec;
use fastrand::Rng;

use super::{Arena, BIG_BLIND};
use crate::cards::Card;
use crate::game::{Chips, Hand, MAX_SEATS, Seat, Setup};

/// An unrelated seed for each `number` under `seed` (the SplitMix64 finaliser, applied twice).
pub fn derive_seed(seed: u64, number: u64) -> u64 {
    let mix = |mut x: u64| {
        x = x.wrapping_add(0x9e37_79b9_7f4a_7c15);
        x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        x ^ x >> 31
    };
    mix(mix(seed) ^ number)
}

pub struct Shuffle {
    pub seed: u64,
    seats: usize,
    /// The hole cards seat by seat, the board, and then the rest in no random order.
    deck: [Card; 52],
}

impl Shuffle {
    pub fn new(arena: &Arena, seats: usize, number: u64) -> (Shuffle, Setup) {
        let seed = derive_seed(arena.seed, number);
        let mut rng = Rng::with_seed(seed);
        let mut deck = array::from_fn(|index| Card::from_index(index).expect("below 52"));
        for next in 0..2 * seats + 5 {
            // A `usize` would be drawn differently on a 32-bit machine.
            deck.swap(next, rng.u32(next as u32..52) as usize);
        }
        let (least, most) = (*arena.stacks.start(), *arena.stacks.end());
        let stack = |_| match least < most {
            true => Chips(
                (least.as_f64() * (most.as_f64() / least.as_f64()).powf(rng.f64())).round() as u64,
            ),
            false => least,
        };
        let stacks: ArrayVec<_, MAX_SEATS> = (0..seats).map(stack).collect();
        let button = Seat((number % seats as u64) as u8);
        let setup = Setup::new(&stacks, button, Chips(BIG_BLIND.0 / 2), BIG_BLIND);
        (Shuffle { seed, seats, deck }, setup)
    }

    pub fn hole(&self, seat: usize) -> [Card; 2] {
        [self.deck[2 * seat], self.deck[2 * seat + 1]]
    }

    /// Makes the cards of `seats` known to `hand`.
    pub fn deal_holes(&self, hand: &mut Hand, seats: impl Iterator<Item = Seat>) {
        for seat in seats {
            (hand.deal_hole(seat, self.hole(seat.index()))).expect("the deck holds each card once");
        }
    }

    /// The cards that nobody holds and that follow the first `board_len` of the board.
    pub fn stub(&self, board_len: usize) -> &[Card] {
        &self.deck[2 * self.seats + board_len..]
    }
}
