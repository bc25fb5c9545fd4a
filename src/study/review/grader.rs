//! Asks the adviser about a decision, and again with more effort for as long as it looks wrong.

use std::sync::Arc;
use std::time::Duration;

use super::cache::Cache;
use super::grade::{Grade, Judgement};
use crate::adviser::{Advice, Adviser, Budget, Effort};
use crate::cancel::Cancel;
use crate::game::{Hand, Move, Payoff};

/// The time for a deep solve of what can be no more than an inaccuracy.
const SHORT_LOOK: Duration = Duration::from_secs(1);
/// A decision that puts in this share of the stack is large enough for unknown prizes to make it wrong.
const LARGE: f64 = 1.0 / 3.0;

/// How closely each decision is looked at. Whichever it is, nothing is called wrong before a deep solve.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scrutiny {
    /// Quickly at first, for many hands.
    Brisk,
    /// With full effort at first, for a hand that a person goes through.
    Close,
    /// As `advise` does.
    Deep,
}

/// The adviser, and the budgets of the questions to it.
pub struct Grader {
    adviser: Adviser,
    /// From the least up.
    budgets: Vec<Budget>,
    /// What earlier reviews were told, and where new answers are kept.
    pub cache: Arc<Cache>,
}

/// Each player but one wins the same prize, which is the most that a bubble can weigh.
fn bubble(hand: &Hand) -> Payoff {
    Payoff::for_places(&vec![1.0; hand.betting().dealt().len() - 1])
}

impl Grader {
    /// A grader that works until it is told to `cancel`.
    pub fn new(scrutiny: Scrutiny, cancel: &Cancel) -> Grader {
        let budget = |&effort: &Effort| Budget::new(1, effort).until(cancel);
        let efforts = &Effort::ALL[scrutiny as usize..];
        Grader {
            adviser: Adviser::default(),
            cache: Arc::default(),
            budgets: efforts.iter().map(budget).collect(),
        }
    }

    /// Its first advice for the player to act, who sees only their own cards. `None` once cancelled.
    pub fn advise(&mut self, hand: &Hand, payoff: &Payoff) -> Option<Advice> {
        let spot = hand.spot_for(payoff)?;
        let advice = self.adviser.advise(&spot, &self.budgets[0]);
        advice.filter(|_| !self.is_cancelled())
    }

    /// Grades what is `taken` at the turn at which `hand` stands. With no `payoff`, the hand is for prizes
    /// that are unknown. `None` once cancelled.
    pub fn grade(&mut self, hand: &Hand, payoff: Option<&Payoff>, taken: Move) -> Option<Grade> {
        let mut grade = self.grade_for(hand, payoff.unwrap_or(&Payoff::default()), taken)?;
        let is_large = taken.added.as_f64() >= LARGE * taken.before.stack(taken.seat).as_f64();
        let may_depend = payoff.is_none() && hand.betting().dealt().len() > 2;
        if may_depend && (grade.is_mistake() || is_large) {
            let on_a_bubble = self.grade_for(hand, &bubble(hand), taken)?;
            if on_a_bubble.is_mistake() != grade.is_mistake() {
                (grade.judgement, grade.cost) = (Judgement::DependsOnPrizes, 0.0);
            }
        }
        Some(grade)
    }

    fn grade_for(&mut self, hand: &Hand, payoff: &Payoff, taken: Move) -> Option<Grade> {
        let (spot, mut grade) = (hand.spot_for(payoff)?, None);
        for mut budget in self.budgets.iter().cloned() {
            if grade.as_ref().is_none_or(Grade::is_suspect) {
                if grade.as_ref().is_some_and(Grade::is_slight) {
                    budget.nominal_time = SHORT_LOOK;
                }
                let question = (&spot, taken.action(), budget.effort, budget.nominal_time);
                let advice = self.cache.advice(question, || {
                    let advice = self.adviser.advise_on(&spot, Some(taken.action()), &budget);
                    advice.filter(|_| !budget.cancel.is_cancelled())
                })?;
                grade = Some(Grade::new(&spot, &advice, taken));
            }
        }
        grade.filter(|_| !self.is_cancelled())
    }

    /// Whether its work is no longer wanted.
    pub fn is_cancelled(&self) -> bool {
        self.budgets[0].cancel.is_cancelled()
    }
}
