//! What a review's grades add up to.

use std::collections::BTreeMap;

use serde::Serialize;

use super::grade::{Grade, Judgement};

/// What the decisions of a hand cost together, in big blinds.
pub fn cost_of(grades: &[Grade]) -> f64 {
    grades.iter().fold(0.0, |sum, grade| sum + grade.cost)
}

/// The costliest of them, if any is a mistake.
pub fn worst_of(grades: &[Grade]) -> Option<&Grade> {
    let mistakes = grades.iter().filter(|grade| grade.is_mistake());
    mistakes.max_by(|a, b| a.cost.total_cmp(&b.cost))
}

/// One kind of mistake.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Leak {
    /// As [`Grade::kind`] words it.
    pub kind: String,
    pub times: u64,
    /// What it cost in all, in big blinds.
    pub cost: f64,
}

/// The sums of some hands' grades. Costs are in big blinds.
#[derive(Debug, Clone, Default)]
pub struct Summary {
    /// The hands, those with no decision included.
    pub hands: u64,
    pub decisions: u64,
    /// Those that are an inaccuracy or worse.
    pub mistakes: u64,
    /// Those that are right or wrong by the prizes, which are unknown.
    pub depend_on_prizes: u64,
    pub cost: f64,
    /// The part of the cost which is estimated.
    pub estimated_cost: f64,
    kinds: BTreeMap<String, (u64, f64)>,
}

impl Summary {
    pub fn add(&mut self, grades: &[Grade]) {
        self.hands += 1;
        grades.iter().for_each(|grade| self.add_decision(grade));
    }

    /// Adds one decision, of a hand that is counted apart.
    pub fn add_decision(&mut self, grade: &Grade) {
        self.decisions += 1;
        self.depend_on_prizes += u64::from(grade.judgement == Judgement::DependsOnPrizes);
        self.cost += grade.cost;
        self.estimated_cost += if grade.is_solved() { 0.0 } else { grade.cost };
        if grade.is_mistake() {
            let (times, cost) = self.kinds.entry(grade.kind()).or_default();
            (*times, *cost, self.mistakes) = (*times + 1, *cost + grade.cost, self.mistakes + 1);
        }
    }

    pub fn cost_per_100(&self) -> f64 {
        100.0 * self.cost / self.hands.max(1) as f64
    }

    /// The kinds of mistake, the costliest first.
    pub fn leaks(&self) -> Vec<Leak> {
        let leak = |(kind, &(times, cost)): (&String, _)| Leak {
            kind: kind.clone(),
            times,
            cost,
        };
        let mut leaks: Vec<Leak> = self.kinds.iter().map(leak).collect();
        leaks.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        leaks
    }
}
