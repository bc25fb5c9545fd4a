//! Reads the decisions of the first street. That may use the solver's working memory, but never changes it.

use super::solver::Solver;
use crate::game::{Action, Seat};
use crate::solver::line::Step;
use crate::solver::solution::{ByHand, Choice, Decision};
use crate::solver::tree::{NodeId, Tree};

impl Solver {
    pub(crate) fn tree(&self) -> &Tree {
        &self.state.plan.tree
    }

    fn frequencies(&mut self, id: NodeId) -> Vec<ByHand> {
        self.state
            .shares(id)
            .into_iter()
            .map(ByHand::Combos)
            .collect()
    }

    fn evs(&mut self, id: NodeId, line: &[Action]) -> Vec<ByHand> {
        let steps: Vec<_> = line.iter().copied().map(Step::Act).collect();
        let seat = self.tree().actor(id).expect("it is a decision");
        let evs = self.state.evs(&steps, seat.index());
        evs.into_iter().map(ByHand::Combos).collect()
    }

    /// The decision after the actions of `line`, if there is one.
    pub(crate) fn decision(&mut self, line: &[Action], with_evs: bool) -> Option<Decision> {
        let (id, _) = self.tree().find(line)?;
        let seat = self.tree().actor(id)?;
        let mut evs = with_evs.then(|| self.evs(id, line)).into_iter().flatten();
        let frequencies = self.frequencies(id).into_iter();
        let choices = self.tree()[id].children.clone().zip(frequencies);
        let choices = choices.map(|(child, frequencies)| Choice {
            action: self.tree()[child].action,
            frequencies,
            evs: evs.next(),
        });
        Some(Decision {
            seat,
            choices: choices.collect(),
        })
    }

    /// For each action of `line`, who took it and how often each hand does.
    pub(crate) fn along(&mut self, line: &[Action]) -> Option<Vec<(Seat, ByHand)>> {
        let (mut id, mut betting, mut steps) = (0, self.tree().root, Vec::new());
        for &action in line {
            let tree = self.tree();
            let (seat, child) = (tree.actor(id)?, tree.child(id, &betting, action)?);
            let place = child - tree[id].children.start;
            betting = tree.step(&betting, child);
            steps.push((seat, self.frequencies(id).swap_remove(place)));
            id = child;
        }
        Some(steps)
    }
}
