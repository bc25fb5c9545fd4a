//! Players that follow rules of thumb: `tight-aggressive` and `rock`.

use super::parameters::parameters;
use super::{Decision, Strategy, Thinking, holding, table};
use crate::game::{Chips, Situation, Street};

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
    fn preflop(&self, situation: &Situation) -> Decision {
        let top = f64::from(holding::top_share(situation.hole.class())) * 100.0;
        let level = situation.to_call + table::own_bet(situation).unwrap_or_default();
        let blinds = level.as_f64() / table::big_blind(situation).as_f64();
        let (raise, call) = if blinds <= 1.0 {
            let late = situation.opponents <= 3;
            (if late { self.open_late } else { self.open }, 0.0)
        } else if blinds <= ORDINARY_RAISE {
            (self.reraise, self.call_raise)
        } else if blinds <= 3.0 * ORDINARY_RAISE {
            (self.stack_off, self.reraise)
        } else {
            (self.stack_off, 0.0)
        };
        if top < raise {
            Decision::new(
                table::raise_pot(situation, 1.0),
                "A starting hand worth a raise.",
            )
        } else if top < call {
            Decision::new(situation.check_or_call(), "A starting hand worth a call.")
        } else {
            Decision::new(situation.check_or_fold(), "Too weak a starting hand.")
        }
    }

    fn postflop(&self, situation: &Situation, seed: u64) -> Decision {
        let grade = f64::from(holding::grade(situation.hole, table::board(situation)));
        let bet = || table::raise_pot(situation, self.bet_size);
        let free = situation.to_call == Chips::ZERO;
        // The pot holds the bet, so this is a bet of more than the pot before it.
        let big = situation.to_call.0 * 2 > situation.pot.0;
        if grade
            >= if free {
                self.bet_grade
            } else {
                self.raise_grade
            }
        {
            Decision::new(bet(), "Strong enough to build the pot.")
        } else if free
            && situation.opponents <= 2
            && fastrand::Rng::with_seed(seed).f64() * 100.0 < self.bluff
        {
            Decision::new(bet(), "A bluff at a pot that nobody has bet.")
        } else if grade
            >= if big {
                self.big_call_grade
            } else {
                self.call_grade
            }
        {
            Decision::new(situation.check_or_call(), "Good enough to stay in.")
        } else {
            Decision::new(situation.check_or_fold(), "Too weak to pay.")
        }
    }
}

impl Strategy for Rules {
    fn decide(&mut self, situation: &Situation, thinking: &Thinking) -> Decision {
        match situation.street() {
            Street::Preflop => self.preflop(situation),
            _ => self.postflop(situation, thinking.seed),
        }
    }
}
