//! Pays an all-in by its equity instead of by the cards that happen to come.

use arrayvec::ArrayVec;
use fastrand::Rng;

use super::deal::Shuffle;
use crate::cards::{Card, CardSet};
use crate::eval::{HandRank, evaluate_many};
use crate::game::{Hand, MAX_SEATS, Seat};

/// With one card to come this covers every river. With more it is an unbiased sample, which
/// removes over 97% of the run-out's variance; enumerating would take longer than the hand did.
const LEAST_RUN_OUTS: usize = 32;

/// Each seat's gain so far, in chips.
pub fn nets(hand: &Hand) -> [f64; MAX_SEATS] {
    let mut nets = [0.0; MAX_SEATS];
    for (seat, net) in (0..hand.stacks().len() as u8).zip(&mut nets) {
        *net = hand.net(Seat(seat)) as f64;
    }
    nets
}

/// Working memory that is kept from hand to hand.
#[derive(Default)]
pub struct AllIn {
    hands: Vec<CardSet>,
    ranks: Vec<HandRank>,
}

impl AllIn {
    /// Each seat's expected gain in chips, in a hand whose betting ended before the river.
    pub fn expected_nets(&mut self, hand: &Hand, deal: &Shuffle) -> [f64; MAX_SEATS] {
        let live: ArrayVec<Seat, MAX_SEATS> = hand.live().iter().collect();
        let board: CardSet = hand.board().iter().collect();
        let known = |seat: &Seat| board | CardSet::from_iter(deal.hole(seat.index()));
        let known: ArrayVec<CardSet, MAX_SEATS> = live.iter().map(known).collect();
        let mut stub: ArrayVec<Card, 52> = deal.stub(board.len()).iter().copied().collect();
        let mut rng = Rng::with_seed(!deal.seed);
        let to_come = 5 - board.len();
        self.hands.clear();
        while self.hands.len() < LEAST_RUN_OUTS * live.len() {
            rng.shuffle(&mut stub);
            for run_out in stub.chunks_exact(to_come).map(CardSet::from_iter) {
                self.hands
                    .extend(known.iter().map(|&known| known | run_out));
            }
        }
        self.ranks.clear();
        evaluate_many(&self.hands, &mut self.ranks);

        let mut nets = nets(hand);
        let run_outs = (self.ranks.len() / live.len()) as f64;
        for pot in hand.pots() {
            let eligible = (0..live.len()).filter(|&at| pot.eligible.contains(live[at]));
            let eligible: ArrayVec<usize, MAX_SEATS> = eligible.collect();
            let stake = pot.amount.as_f64() / run_outs;
            for ranks in self.ranks.chunks_exact(live.len()) {
                let best = eligible.iter().map(|&at| ranks[at]).max();
                let wins = |at: usize| u8::from(Some(ranks[at]) == best);
                let share = stake / f64::from(eligible.iter().map(|&at| wins(at)).sum::<u8>());
                for &at in &eligible {
                    nets[live[at].index()] += share * f64::from(wins(at));
                }
            }
        }
        nets
    }
}
