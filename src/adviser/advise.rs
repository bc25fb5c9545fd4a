//! From a spot to advice.

use std::cell::RefCell;

use super::advice::Advice;
use super::basis::Basis;
use super::budget::{Budget, Effort};
use super::habits::Reads;
use super::postflop::Postflop;
use super::preflop;
use super::request::Request;
use crate::cancel::Cancel;
use crate::cards::{CardSet, Range};
use crate::game::{Action, Hand, Payoff, Seat, Spot, Street};
use crate::opponent::{Opponents, tiers};

/// The share of a time limit after which solving stops, which leaves time to read the solution.
const SOLVING_SHARE: f64 = 0.75;

thread_local! {
    /// Between strangers one solution serves every seat, so the players of an arena's table share theirs.
    static SHARED: RefCell<Postflop> = RefCell::default();
}

/// Answers with the equilibrium's play. It keeps its latest solutions, and learns nothing.
#[derive(Default)]
pub struct Adviser {
    strangers: Opponents,
    postflop: Postflop,
}

impl Adviser {
    /// Each action's frequency and value, and the one that is played most. `None` if the ranges that are
    /// given leave no possible deal.
    pub fn advise(&mut self, spot: &Spot, budget: &Budget) -> Option<Advice> {
        self.advise_on(spot, None, budget)
    }

    /// The same, with the action that was `taken` among those that are weighed.
    pub fn advise_on(
        &mut self,
        spot: &Spot,
        taken: Option<Action>,
        budget: &Budget,
    ) -> Option<Advice> {
        let mut advice = self.weigh(spot, taken, None, budget, true)?;
        advice.action = advice.most_frequent(spot)?;
        advice.explain(spot, &Budget::new(budget.seed, budget.effort));
        advice.equity.map(|_| advice)
    }

    /// The same for a player: the action is drawn by the frequencies, and the values may be left at 0.
    /// With no `reads`, the opponents are strangers.
    pub fn play(&mut self, spot: &Spot, reads: Option<Reads>, budget: &Budget) -> Option<Advice> {
        let mut advice = self.weigh(spot, None, reads, budget, false)?;
        advice.action = advice.draw(spot, budget.seed);
        if budget.with_reason {
            advice.explain(spot, budget);
        }
        Some(advice)
    }

    fn weigh(
        &mut self,
        spot: &Spot,
        taken: Option<Action>,
        reads: Option<Reads>,
        budget: &Budget,
        with_values: bool,
    ) -> Option<Advice> {
        let (hand, rounds) = (spot.hand(), &spot.hand().rounds());
        let is_preflop = spot.street() == Street::Preflop;
        self.strangers.see(hand.board(), rounds);
        let request = &Request {
            hero: Some((spot.hero, spot.hole)),
            pot: spot.pot,
            payoff: &spot.payoff,
            dead: spot.dead,
            reads: reads.unwrap_or(Reads::of_strangers(&self.strangers)),
            effort: budget.timely_effort(!is_preflop && hand.live().len() > 2),
            cancel: budget.cancel_after(SOLVING_SHARE),
            hand,
            rounds,
            taken,
            budget,
            with_values,
        };
        let is_shared = budget.effort == Effort::Quick && !request.reads.adapts();
        let swap = |own: &mut Postflop| SHARED.with_borrow_mut(|it| std::mem::swap(own, it));
        if is_shared {
            swap(&mut self.postflop);
        }
        let advice = match is_preflop {
            true => preflop::advice(spot, request),
            false => self.postflop.advice(spot, request),
        };
        let is_cut_short = request.cancel.is_cancelled();
        // What was solved in haste is not to be used again.
        if is_cut_short {
            self.postflop = Postflop::default();
        }
        if is_shared {
            swap(&mut self.postflop);
        }
        let mut advice = advice?;
        if is_cut_short && !matches!(advice.basis, Basis::Chart { .. }) {
            advice.basis = Basis::CutShort;
        }
        Some(advice)
    }
}

/// The range of each player who is still in `hand`, by the equilibrium for this `payoff`. Until
/// someone acts on the flop, it is the one from before the flop, whatever the board.
pub fn ranges(hand: &Hand, payoff: &Payoff, cancel: &Cancel) -> Vec<(Seat, Range)> {
    let (rounds, mut strangers) = (&hand.rounds(), Opponents::default());
    strangers.see(hand.board(), rounds);
    let request = Request {
        hero: None,
        pot: hand.pot(),
        dead: CardSet::EMPTY,
        taken: None,
        reads: Reads::of_strangers(&strangers),
        budget: &Budget::new(0, Effort::Full).until(cancel),
        effort: Effort::Full,
        cancel: cancel.clone(),
        with_values: false,
        hand,
        rounds,
        payoff,
    };
    let rounds = if rounds.iter().skip(1).all(|it| it.moves.is_empty()) {
        0
    } else {
        rounds.len()
    };
    let ranges = Postflop::default().ranges(&request, rounds).into_iter();
    let live = ranges.filter(|it| hand.live().contains(it.0));
    live.map(|(seat, it)| (seat, tiers::to_range(&it, 0.0)))
        .collect()
}
