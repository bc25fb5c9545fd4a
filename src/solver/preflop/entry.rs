//! The choice of which hands take an action that was really played.
//!
//! The game after the action is solved by itself. Before it, each hand may take what its other actions
//! were worth instead, so the answer leaves no hand a gain by the action, however odd it is (Brown and
//! Sandholm, "Safe and nested subgame solving", 2017). An equilibrium may never take the action, but
//! this player did. So it gets a bonus until a part of the range takes it: the hands that lose least.

use super::matchups::{ByClass, CLASSES, ClassRange, each};
use crate::game::Seat;
use crate::solver::schedule::Rates;

/// A hand leaves its usual share altogether for a gain or loss of this part of the pot. Without some
/// such pull, any of the many hands that are nearly indifferent would do.
const PULL: f32 = 0.03;

#[derive(Debug, Clone)]
pub(super) struct Entry {
    pub seat: Seat,
    /// The player's range before the action.
    range: ClassRange,
    /// How often each hand takes the action that is most like it, and what the best other one is worth.
    usual: ByClass,
    otherwise: ByClass,
    /// The part of the range that the bonus is for. The bonus is at most the pot.
    least: f32,
    pot: f32,
    /// For declining the action, and for taking it.
    regrets: [ByClass; 2],
    sums: ByClass,
    weight: f32,
}

impl Entry {
    pub fn new(
        seat: Seat,
        range: ClassRange,
        [usual, otherwise]: [ByClass; 2],
        least: f32,
        pot: f32,
    ) -> Entry {
        let start = each(|at| 1e-6 * pot * (usual[at] + least));
        Entry {
            regrets: [each(|at| 1e-6 * pot * (1.001 - usual[at])), start],
            sums: [0.0; CLASSES],
            weight: 0.0,
            seat,
            range,
            usual,
            otherwise,
            least,
            pot,
        }
    }

    /// How often each hand takes the action in this iteration.
    pub fn shares(&self) -> ByClass {
        let [declines, takes] = self.regrets.map(|it| each(|at| it[at].max(1e-20)));
        each(|at| takes[at] / (declines[at] + takes[at]))
    }

    /// Learns from an iteration in which the action had these `values`.
    pub fn learn(&mut self, values: &ByClass, rates: Rates, weight: f32) {
        let shares = self.shares();
        let bonus = (1.0 - self.range.mean(&shares) / self.least).max(0.0);
        for at in 0..CLASSES {
            let pull = PULL * (self.usual[at] - shares[at]);
            let gain = values[at] - self.otherwise[at] + self.pot * (bonus + pull);
            for (regrets, change) in self.regrets.iter_mut().zip([-shares[at], 1.0 - shares[at]]) {
                regrets[at] = rates.discounted(regrets[at] + change * gain);
            }
            self.sums[at] += weight * shares[at];
        }
        self.weight += weight;
    }

    pub fn average(&self) -> ByClass {
        each(|at| self.sums[at] / self.weight)
    }
}
