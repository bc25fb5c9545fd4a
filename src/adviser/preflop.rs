//! Advice before the flop, from the charts or from a solve with the real chips.

use std::hash::{Hash, Hasher};
use std::num::NonZeroUsize;

use lru::LruCache;

use super::advice::{ActionValue, Advice, Basis};
use super::budget::Effort;
use super::request::Request;
use crate::cancel::Cancel;
use crate::game::{Action, Betting, Payoff, Seat};
use crate::solver::Choice;
use crate::solver::preflop::{Answer, Budget, ByClass, History, by_class, to_range};

/// How many answers are kept. Opponents repeat their sizes, and each new one takes a solve.
const KEPT: NonZeroUsize = NonZeroUsize::new(256).unwrap();

#[derive(PartialEq)]
struct Question {
    history: (Betting, Vec<Action>),
    ranges: Option<Vec<ByClass>>,
    payoff: Payoff,
    budget: Budget,
}

/// None of its figures is NaN.
impl Eq for Question {}

impl Hash for Question {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.history.hash(state);
    }
}

/// The answers that took a solve.
pub struct Preflop(LruCache<Question, Answer>);

impl Default for Preflop {
    fn default() -> Preflop {
        Preflop(LruCache::sparse(KEPT))
    }
}

impl Preflop {
    /// [`History::answer`], unless it is known already.
    pub fn answer(
        &mut self,
        history: &History,
        ranges: Option<Vec<ByClass>>,
        payoff: Payoff,
        budget: Budget,
        cancel: &Cancel,
    ) -> Option<Answer> {
        let question = Question {
            history: history.key(),
            ranges,
            payoff,
            budget,
        };
        if let Some(known) = self.0.get(&question) {
            return Some(known.clone());
        }
        let answer =
            history.answer(question.ranges.as_deref(), &question.payoff, budget, cancel)?;
        if answer.chart_depth.is_none() && !answer.was_cut_short {
            self.0.put(question, answer.clone());
        }
        Some(answer)
    }

    pub fn advice(&mut self, request: &Request) -> Option<Advice> {
        let (spot, history) = (request.spot, &request.preflop);
        // A likely line may hold calls that the pot on show has no room for.
        if spot.hand().pot().as_f64() > 1.06 * spot.pot.as_f64() {
            return None;
        }
        history.turn_of(spot.hero)?;
        let payoff = Payoff::for_places(&spot.payouts);
        let budget = Budget {
            with_values: request.with_values,
            ..match request.budget.effort {
                Effort::Quick => Budget::QUICK,
                _ => Budget::study(&payoff),
            }
        };
        let ranges = || -> Vec<ByClass> {
            let own = |(&seat, implied): (&Seat, ByClass)| match spot.range(seat) {
                Some(range) => by_class(|class| range.share(class) as f32),
                None => implied,
            };
            history
                .seats()
                .iter()
                .zip(history.ranges())
                .map(own)
                .collect()
        };
        let (given, in_prizes) = (
            (!spot.ranges.is_empty()).then(ranges),
            !payoff.is_for_chips(),
        );
        let answer = self.answer(history, given, payoff, budget, &request.cancel)?;

        let row = |(choice, &folds): (&Choice, &f32)| ActionValue {
            folds: 100.0 * f64::from(folds),
            ..ActionValue::of_choice(spot, choice)
        };
        let options = answer.decision.choices.iter().zip(&answer.folds).map(row);
        // Once somebody has entered, those who are yet to act are no part of the equity.
        let (live, entered) = (spot.hand().live(), spot.hand().betting().entered());
        let is_contested = spot.others().any(|seat| entered.contains(seat));
        let matters = |seat| seat == spot.hero || entered.contains(seat) || !is_contested;
        let ranges = request.with_ranges().then(ranges).unwrap_or_default();
        let live = (history.seats().iter().zip(&ranges))
            .filter(|&(&seat, _)| live.contains(seat) && matters(seat))
            .map(|(&seat, range)| (seat, to_range(range)));
        let basis = match answer.chart_depth {
            _ if !spot.dead.is_empty() => Basis::WholeDeck,
            Some(depth) => Basis::Chart { depth },
            None if answer.was_cut_short => Basis::CutShort,
            None => Basis::Preflop,
        };
        Some(Advice {
            in_prizes,
            ..Advice::new(options.collect(), live.collect(), basis)
        })
    }
}
