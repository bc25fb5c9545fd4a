//! Players that never look at their cards: `caller`, `maniac` and `random`.

use super::parameters::parameters;
use super::{Decision, Strategy};
use crate::adviser::Budget;
use crate::game::Spot;

parameters! {
    /// Chooses by fixed odds.
    Blind: f64 {
        raise: 0.0..=100.0,
        fold: 0.0..=100.0,
        smallest_bet: 0.0..=10.0,
        largest_bet: 0.0..=10.0,
    }
}

impl Strategy for Blind {
    fn decide(&mut self, spot: &Spot, budget: &Budget) -> Decision {
        let mut rng = fastrand::Rng::with_seed(budget.seed);
        let roll = rng.f64() * 100.0;
        let action = if roll < self.raise {
            let share = self.smallest_bet + rng.f64() * (self.largest_bet - self.smallest_bet);
            spot.raise_pot(share)
        } else if roll < self.raise + self.fold {
            spot.check_or_fold()
        } else {
            spot.check_or_call()
        };
        Decision::new(action, "Chosen by fixed odds, whatever the cards.")
    }
}
