//! The `equilibrium` kind: the adviser's play, left for the exploiter's as far as the evidence allows.

use fastrand::Rng;

use super::exploit::Exploiter;
use super::parameters::parameters;
use super::{Decision, Strategy};
use crate::adviser::{Advice, Adviser, Budget, Reads};
use crate::cards::Combo;
use crate::game::{Hand, MAX_SEATS, Seat, Spot};
use crate::opponent::{Evidence, OpponentStats};

parameters! {
    /// The numbers of the `equilibrium` kind.
    Settings: f32 {
        adaptation: 0.0..=1.0,
        tolerance: 0.0..=0.5,
        reliance: 0.0..=0.95,
    }
}

pub(super) struct Adaptive {
    settings: Settings,
    adviser: Adviser,
    exploiter: Exploiter,
    evidence: [Evidence; MAX_SEATS],
    /// From 0 to 1, drawn once a hand, so that one hand is played in one way.
    draw: Option<(Combo, f32)>,
}

impl Adaptive {
    pub fn new(values: &[f64], exploiter: Exploiter) -> Adaptive {
        Adaptive {
            adviser: Adviser::default(),
            evidence: Default::default(),
            draw: None,
            settings: Settings::new(values),
            exploiter,
        }
    }

    /// The share of hands in which the opponents of this turn are exploited.
    fn exploitation(&self, spot: &Spot) -> f32 {
        let tolerance = self.settings.tolerance;
        let is_convinced = |it: &Evidence| it.conviction(tolerance) > 0.0;
        if !self.evidence.iter().any(is_convinced) {
            return 0.0;
        }
        // Those who have put most in are the likeliest to stay, and count the most.
        let (mut sum, mut weights) = (0.0, f32::MIN_POSITIVE);
        for seat in spot.others() {
            let bet = spot.hand().bet(seat).min(spot.bet() + spot.to_call);
            let weight = spot.hand().betting().in_blinds(bet) as f32 + 0.5;
            sum += weight * self.evidence[seat.index()].conviction(tolerance);
            weights += weight;
        }
        self.settings.adaptation * sum / weights
    }
}

impl Strategy for Adaptive {
    fn learn(&mut self, hand: &Hand) {
        self.draw = None;
        if self.settings.adaptation > 0.0 {
            Evidence::gather(&mut self.evidence, hand);
            self.exploiter.learn(hand);
        }
    }

    fn forget(&mut self, seat: Seat) {
        self.evidence[seat.index()] = Evidence::default();
        self.exploiter.forget(seat);
    }

    fn decide(&mut self, spot: &Spot, budget: &Budget) -> Decision {
        // A hand that was not followed to its end is told from the next by its cards.
        self.draw.take_if(|(hole, _)| *hole != spot.hole);
        let fresh = || (spot.hole, Rng::with_seed(!budget.seed).f32());
        let (_, draw) = *self.draw.get_or_insert_with(fresh);
        if draw < self.exploitation(spot) {
            return self.exploiter.decide(spot, budget);
        }
        let reads = (self.settings.adaptation > 0.0).then(|| Reads {
            models: self.exploiter.see(spot),
            reliance: self.settings.adaptation * self.settings.reliance,
        });
        let no_deal = || Decision::stand_in(spot, "the ranges leave no deal".into());
        (self.adviser.play(spot, reads, budget)).map_or_else(no_deal, Decision::from)
    }

    fn advise(&mut self, spot: &Spot, budget: &Budget) -> Option<Advice> {
        self.adviser.advise(spot, budget)
    }

    fn opponent(&self, seat: Seat) -> Option<OpponentStats> {
        self.exploiter.opponent(seat)
    }
}
