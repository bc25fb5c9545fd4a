//! Takes the luck of the board, and of a player's own dice, out of a hand's result.
//!
//! This is AIVAT (Burch and others, 2018), without its imaginary observations. Whenever chance chooses,
//! a baseline says how much better than expected that was for each seat, and that much is taken off.
//! The corrections are 0 on average whatever the baseline, so the win rate has no bias. The baseline is
//! each seat's equity in the pots, which makes the payment of an all-in exact.

use arrayvec::ArrayVec;
use fastrand::Rng;

use super::deal::Shuffle;
use crate::adviser::ActionValue;
use crate::cards::{Card, CardSet};
use crate::eval::{HandRank, evaluate_many};
use crate::game::{Action, Betting, BySeat, Hand, MAX_SEATS, Seat, SeatSet};

/// With one card to come, an equity is over every river. With more it is from an unbiased sample, since
/// enumerating would take longer than the hand did.
const LEAST_RUN_OUTS: usize = 128;

/// One hand's luck so far. Its memory is kept from hand to hand.
#[derive(Default)]
pub struct Luck {
    sums: BySeat,
    /// The seats that were live when the run-outs were ranked, and the length of the board then.
    ranked: Option<(SeatSet, usize)>,
    hands: Vec<CardSet>,
    /// By run-out, and then by those seats.
    ranks: Vec<HandRank>,
    /// What those ranks give in a pot between each set of seats that has been asked about.
    equities: Vec<(SeatSet, BySeat)>,
}

impl Luck {
    /// Ranks the hands of the `live` seats on ways to end a board of `board_len` cards.
    fn rank(&mut self, deal: &Shuffle, live: SeatSet, board_len: usize) -> SeatSet {
        if let Some((seats, _)) = self.ranked.filter(|it| it.1 == board_len) {
            return seats;
        }
        let board = CardSet::from_iter(&deal.stub(0)[..board_len]);
        let known = |seat: Seat| board | CardSet::from_iter(deal.hole(seat.index()));
        let known: ArrayVec<CardSet, MAX_SEATS> = live.iter().map(known).collect();
        let mut stub: ArrayVec<Card, 52> = deal.stub(board_len).iter().copied().collect();
        let (mut rng, to_come) = (Rng::with_seed(!deal.seed ^ board_len as u64), 5 - board_len);
        let least = if to_come == 1 { 1 } else { LEAST_RUN_OUTS };
        self.hands.clear();
        self.hands.extend(known.iter().filter(|_| to_come == 0));
        while to_come > 0 && self.hands.len() < least * known.len() {
            rng.shuffle(&mut stub);
            for run_out in stub.chunks_exact(to_come).map(CardSet::from_iter) {
                self.hands
                    .extend(known.iter().map(|&known| known | run_out));
            }
        }
        self.ranks.clear();
        self.equities.clear();
        evaluate_many(&self.hands, &mut self.ranks);
        self.ranked = Some((live, board_len));
        live
    }

    /// Each seat's share of a pot between the `eligible`, where these `seats` have been ranked.
    fn equities(&mut self, eligible: SeatSet, seats: SeatSet) -> BySeat {
        if let Some(&(_, known)) = self.equities.iter().find(|it| it.0 == eligible) {
            return known;
        }
        let places = seats.iter().enumerate();
        let places: ArrayVec<_, MAX_SEATS> = places.filter(|it| eligible.contains(it.1)).collect();
        let run_outs = self.ranks.chunks_exact(seats.len());
        let (chance, mut equities) = (1.0 / run_outs.len() as f64, BySeat::default());
        for ranks in run_outs {
            let best = places.iter().map(|it| ranks[it.0]).max();
            let wins = |at: usize| u8::from(Some(ranks[at]) == best);
            let share = chance / f64::from(places.iter().map(|it| wins(it.0)).sum::<u8>());
            for &(at, seat) in &places {
                equities[seat.index()] += share * f64::from(wins(at));
            }
        }
        self.equities.push((eligible, equities));
        equities
    }

    /// Each seat's chips to expect if `betting` goes no further.
    fn baseline(&mut self, betting: &Betting, seats: SeatSet) -> BySeat {
        let mut chips = betting.stacks().map(|stack| stack.as_f64());
        for pot in betting.pots() {
            for (chips, equity) in chips.iter_mut().zip(self.equities(pot.eligible, seats)) {
                *chips += equity * pot.amount.as_f64();
            }
        }
        chips
    }

    /// Adds so many times the baseline to the luck.
    fn add(&mut self, betting: &Betting, seats: SeatSet, factor: f64) {
        let chips = self.baseline(betting, seats);
        (self.sums.iter_mut().zip(chips)).for_each(|(sum, chips)| *sum += factor * chips);
    }

    /// Counts the next `cards` of the board, which are about to be dealt in `hand`.
    pub fn deal(&mut self, hand: &Hand, deal: &Shuffle, cards: usize) {
        let dealt = hand.board().len();
        for (board_len, sign) in [(dealt, -1.0), (dealt + cards, 1.0)] {
            let seats = self.rank(deal, hand.live(), board_len);
            self.add(hand.betting(), seats, sign);
        }
    }

    /// Counts an action that is about to be `taken` in `hand`, and was drawn from these `options`.
    pub fn draw(&mut self, hand: &Hand, deal: &Shuffle, options: &[ActionValue], taken: Action) {
        let mix = || options.iter().filter(|it| it.frequency > 0.0);
        if mix().count() < 2 || mix().all(|it| it.action != taken) {
            return;
        }
        let seats = self.rank(deal, hand.live(), hand.board().len());
        for option in mix() {
            // Each of the others then calls if that pays with the cards face up.
            let mut betting = hand.betting().after(option.action);
            while let Ok(seat) = betting.turn() {
                let called = betting.after(Action::Call);
                let pays =
                    self.baseline(&called, seats)[seat.index()] >= betting.stack(seat).as_f64();
                betting = if pays {
                    called
                } else {
                    betting.after(Action::Fold)
                };
            }
            let surprise = f64::from(option.action == taken) - option.frequency / 100.0;
            self.add(&betting, seats, surprise);
        }
    }

    /// Each seat's gain in `hand`, which is over, less its luck.
    pub fn nets(&mut self, hand: &Hand) -> BySeat {
        let mut nets = std::mem::take(&mut self.sums).map(|luck| -luck);
        for seat in hand.betting().dealt().iter() {
            nets[seat.index()] += hand.net(seat) as f64;
        }
        self.ranked = None;
        nets
    }
}
