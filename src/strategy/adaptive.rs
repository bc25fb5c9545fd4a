//! The `equilibrium` kind: the adviser's play, left for the exploiter's as far as the evidence allows.

use fastrand::Rng;

use super::adviser::{Adviser, Reads, Restraint, Story};
use super::evidence::Evidence;
use super::exploit::Exploiter;
use super::parameters::parameters;
use super::{Advice, Assumptions, Decision, OpponentStats, Strategy, Thinking};
use crate::game::{Event, MAX_SEATS, Seat, Situation};

parameters! {
    /// The numbers of the `equilibrium` kind.
    Settings: f32 {
        adaptation: 0.0..=1.0,
        tolerance: 0.0..=0.5,
        reliance: 0.0..=0.95,
        caution: 0.0..=0.8,
        bet_margin: 0.0..=0.3,
        lead_margin: 0.0..=0.6,
        call_margin: 0.0..=0.3,
    }
}

pub(super) struct Adaptive {
    settings: Settings,
    adviser: Adviser,
    exploiter: Exploiter,
    evidence: [Evidence; MAX_SEATS],
    /// From 0 to 1, drawn once a hand, so that one hand is played in one way.
    draw: Option<f32>,
}

impl Adaptive {
    pub fn new(values: &[f64], exploiter: Exploiter) -> Adaptive {
        let settings = Settings::new(values);
        Adaptive {
            adviser: Adviser::new(Restraint {
                caution: settings.caution,
                bet_margin: settings.bet_margin,
                lead_margin: settings.lead_margin,
                call_margin: settings.call_margin,
            }),
            evidence: Default::default(),
            draw: None,
            settings,
            exploiter,
        }
    }

    /// The share of hands in which the opponents of this turn are exploited.
    fn exploitation(&mut self, situation: &Situation) -> f32 {
        // At a larger table evidence comes slowly, and nobody sees enough hands to set a trap.
        let tolerance = self.settings.tolerance / if situation.seats.len() > 3 { 3.0 } else { 1.0 };
        let is_convinced = |it: &Evidence| it.conviction(tolerance) > 0.0;
        if !self.evidence.iter().any(is_convinced) {
            return 0.0;
        }
        let survey = self.exploiter.survey(situation);
        let opponents = survey.iter().flat_map(|survey| &survey.opponents);
        // Those who have put most in are the likeliest to stay, and count the most.
        let (mut sum, mut weights) = (0.0, f32::MIN_POSITIVE);
        for opponent in opponents {
            let conviction = self.evidence[opponent.seat.index()].conviction(tolerance);
            sum += (opponent.bet + 0.5) * conviction;
            weights += opponent.bet + 0.5;
        }
        self.settings.adaptation * sum / weights
    }
}

impl Strategy for Adaptive {
    fn observe(&mut self, event: &Event) {
        if matches!(event, Event::HandStarted { .. }) {
            self.draw = None;
            if self.settings.adaptation > 0.0
                && let Some(story) = Story::new(&self.adviser.events, None)
            {
                Evidence::gather(&mut self.evidence, &story);
            }
        }
        self.adviser.observe(event);
        if self.settings.adaptation > 0.0 {
            self.exploiter.observe(event);
        }
    }

    fn decide(&mut self, situation: &Situation, thinking: &Thinking) -> Decision {
        let draw = *self
            .draw
            .get_or_insert_with(|| Rng::with_seed(!thinking.seed).f32());
        if self.settings.adaptation > 0.0 {
            self.exploiter.survey(situation);
        }
        if draw < self.exploitation(situation) {
            return self.exploiter.decide(situation, thinking);
        }
        let reads = (self.settings.adaptation > 0.0).then_some(Reads {
            models: &self.exploiter,
            reliance: self.settings.adaptation * self.settings.reliance,
        });
        self.adviser.play(situation, reads, thinking)
    }

    fn advise(
        &mut self,
        situation: &Situation,
        assumptions: &Assumptions,
        thinking: &Thinking,
    ) -> Option<Advice> {
        self.adviser.advise(situation, assumptions, thinking)
    }

    fn opponent(&self, seat: Seat) -> Option<OpponentStats> {
        self.exploiter.opponent(seat)
    }
}
