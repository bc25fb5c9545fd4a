//! Players that follow rules of thumb: `tight-aggressive` and `rock`.

use super::parameters::parameters;
use super::{Decision, Strategy};
use crate::adviser::Budget;
use crate::cards::{CardSet, Combo};
use crate::game::{Chips, Draws, Spot, Street, has_straight};

parameters! {
    /// Plays its best starting hands, then bets, calls or folds by what it has made.
    Rules: f64 {
        open: 0.0..=100.0,
        open_late: 0.0..=100.0,
        call_raise: 0.0..=100.0,
        reraise: 0.0..=100.0,
        stack_off: 0.0..=100.0,
        bet_grade: 0.0..=100.0,
        call_grade: 0.0..=100.0,
        big_call_grade: 0.0..=100.0,
        raise_grade: 0.0..=100.0,
        bluff: 0.0..=100.0,
        bet_size: 0.1..=3.0,
    }
}

/// Before the flop, a price beyond this many big blinds is more than an ordinary raise.
const ORDINARY_RAISE: f64 = 6.0;

impl Rules {
    fn preflop(&self, spot: &Spot) -> Decision {
        let top = f64::from(spot.hole.class().top_share()) * 100.0;
        let level = spot.to_call + spot.bet();
        let blinds = level.as_f64() / spot.big_blind().as_f64();
        let (raise, call) = if blinds <= 1.0 {
            let late = spot.opponents <= 3;
            (if late { self.open_late } else { self.open }, 0.0)
        } else if blinds <= ORDINARY_RAISE {
            (self.reraise, self.call_raise)
        } else if blinds <= 3.0 * ORDINARY_RAISE {
            (self.stack_off, self.reraise)
        } else {
            (self.stack_off, 0.0)
        };
        if top < raise {
            Decision::new(spot.raise_pot(1.0), "A starting hand worth a raise.")
        } else if top < call {
            Decision::new(spot.check_or_call(), "A starting hand worth a call.")
        } else {
            Decision::new(spot.check_or_fold(), "Too weak a starting hand.")
        }
    }

    fn postflop(&self, spot: &Spot, seed: u64) -> Decision {
        let grade = f64::from(grade(spot.hole, spot.board().iter().collect()));
        let bet = || spot.raise_pot(self.bet_size);
        let free = spot.to_call == Chips::ZERO;
        // The pot holds the bet, so this is a bet of more than the pot before it.
        let big = spot.to_call.0 * 2 > spot.pot.0;
        let to_bet = match free {
            true => self.bet_grade,
            false => self.raise_grade,
        };
        let to_call = match big {
            true => self.big_call_grade,
            false => self.call_grade,
        };
        if grade >= to_bet {
            Decision::new(bet(), "Strong enough to build the pot.")
        } else if free
            && spot.opponents <= 2
            && fastrand::Rng::with_seed(seed).f64() * 100.0 < self.bluff
        {
            Decision::new(bet(), "A bluff at a pot that nobody has bet.")
        } else if grade >= to_call {
            Decision::new(spot.check_or_call(), "Good enough to stay in.")
        } else {
            Decision::new(spot.check_or_fold(), "Too weak to pay.")
        }
    }
}

impl Strategy for Rules {
    fn decide(&mut self, spot: &Spot, budget: &Budget) -> Decision {
        match spot.street() {
            Street::Preflop => self.preflop(spot),
            _ => self.postflop(spot, budget.seed),
        }
    }
}

/// A hand's worth after the flop from 0 to 100, on the scale in `strategies/tight-aggressive.toml`.
pub fn grade(hole: Combo, board: CardSet) -> u32 {
    let all = hole.set() | board;
    let count =
        |cards: CardSet, rank: usize| (cards.bits() >> rank & 0x1_0001_0001_0001).count_ones();
    let [high, low] = hole.cards().map(|card| card.rank().index());
    let (high, low) = (high.max(low), high.min(low));
    let most = count(all, high).max(count(all, low));
    let pairs = (0..13).filter(|&rank| count(all, rank) >= 2).count();
    let flush = (all.suit_masks().into_iter().zip(hole.set().suit_masks()))
        .any(|(held, own)| held.count_ones() >= 5 && own != 0);

    let made = if most == 4 || (most == 3 && pairs >= 2) {
        100
    } else if flush || (has_straight(all.rank_mask()) && !has_straight(board.rank_mask())) {
        90
    } else if most == 3 {
        85
    } else if high != low && count(all, high) == 2 && count(all, low) == 2 {
        80
    } else if most == 2 {
        let is_high = count(all, high) == 2;
        let (pair, kicker) = if is_high { (high, low) } else { (low, high) };
        match (board.rank_mask() >> (pair + 1)).count_ones() {
            0 if high == low => 75,
            0 => 60 + kicker as u32,
            1 => 50,
            _ => 35,
        }
    } else {
        high as u32
    };
    let draw = match Draws::on(board).outs(hole) {
        _ if board.len() == 5 => 0,
        12.. => 60,
        8.. => 45,
        4.. => 20,
        _ => 0,
    };
    made.max(draw)
}
