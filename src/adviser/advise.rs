//! From a spot to advice.

use super::advice::Advice;
use super::budget::{Budget, Effort};
use super::estimate::{self, Margins};
use super::habits::Reads;
use super::postflop::Postflop;
use super::preflop::Preflop;
use super::prizes;
use super::request::Request;
use crate::game::{Spot, Street};
use crate::opponent::Opponents;
use crate::solver::preflop::History;

/// The share of a time limit after which solving stops, which leaves time to read the solution.
const SOLVING_SHARE: f64 = 0.75;

/// Answers with the equilibrium's play. It keeps its latest solutions, and learns nothing.
pub struct Adviser {
    margins: Margins,
    strangers: Opponents,
    preflop: Preflop,
    postflop: Postflop,
}

impl Adviser {
    /// An adviser whose estimates allow these `margins`.
    pub fn new(margins: Margins) -> Adviser {
        Adviser {
            margins,
            strangers: Opponents::default(),
            preflop: Preflop::default(),
            postflop: Postflop::default(),
        }
    }

    /// Each action's frequency and value, and the one that is played most. `None` if the ranges that are
    /// given leave no possible deal.
    pub fn advise(&mut self, spot: &Spot, budget: &Budget) -> Option<Advice> {
        let mut advice = self.weigh(spot, None, budget, true);
        advice.action = advice.most_frequent(spot)?;
        advice.explain(spot, &Budget::new(budget.seed, budget.effort));
        advice.equity.map(|_| advice)
    }

    /// The same for a player: the action is drawn by the frequencies, and the values may be left at 0.
    /// With no `reads`, the opponents are strangers.
    pub fn play(&mut self, spot: &Spot, reads: Option<Reads>, budget: &Budget) -> Advice {
        let mut advice = self.weigh(spot, reads, budget, false);
        advice.action = advice.draw(spot, budget.seed);
        if budget.effort != Effort::Quick {
            advice.explain(spot, budget);
        }
        advice
    }

    fn weigh(
        &mut self,
        spot: &Spot,
        reads: Option<Reads>,
        budget: &Budget,
        with_values: bool,
    ) -> Advice {
        let (hand, rounds) = (spot.hand(), &spot.hand().rounds());
        self.strangers.see(hand.board(), rounds);
        let request = &Request {
            preflop: History::new(hand),
            reads: reads.unwrap_or(Reads::of_strangers(&self.strangers)),
            cancel: budget.cancel_after(SOLVING_SHARE),
            spot,
            rounds,
            budget,
            with_values,
        };
        let (ranges, solved) = match spot.street() {
            Street::Preflop => (Vec::new(), self.preflop.advice(request)),
            _ => self.postflop.advice(request),
        };
        if request.cancel.is_cancelled() {
            // What was solved in haste is not to be used again.
            self.postflop = Postflop::default();
        }
        let mut advice = solved
            .unwrap_or_else(|| estimate::advice(&self.strangers, ranges, self.margins, request));
        prizes::weigh_a_last_call(&mut advice, request);
        advice.tidy(budget.effort);
        advice
    }
}
