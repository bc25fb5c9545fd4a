//! What any solver says about the decisions of its first street.

use super::tree::{NodeId, Tree};
use crate::cards::Combo;
use crate::game::{Action, Seat};

/// A figure for each hand. It is NaN where a hand has none.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum ByHand {
    /// By [`HandClass::index`](crate::cards::HandClass::index).
    Classes(Vec<f64>),
    /// By [`Combo::index`].
    Combos(Vec<f64>),
}

/// One action of a [`Decision`].
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Choice {
    pub action: Action,
    /// How often each hand takes it, from 0 to 1.
    pub frequencies: ByHand,
    /// Its gain over folding, in chips or in prizes, if that was asked for.
    pub evs: Option<ByHand>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Decision {
    /// Who acts, as the solver's tree numbers the seats.
    pub seat: Seat,
    /// The cheapest first.
    pub choices: Vec<Choice>,
}

impl ByHand {
    pub fn of(&self, hand: Combo) -> f64 {
        match self {
            ByHand::Classes(figures) => figures[hand.class().index()],
            ByHand::Combos(figures) => figures[hand.index()],
        }
    }
}

impl Choice {
    /// Its EV for `hand`, if that was worked out and the hand can meet one of the opponent's.
    pub fn ev(&self, hand: Combo) -> Option<f64> {
        Some(self.evs.as_ref()?.of(hand)).filter(|ev| !ev.is_nan())
    }
}

/// Solved strategies. Reading them may use the solver's working memory, but never changes them.
pub(crate) trait Solution {
    fn tree(&self) -> &Tree;

    /// [`Choice::frequencies`] for each action of decision `id`.
    fn frequencies(&mut self, id: NodeId) -> Vec<ByHand>;

    /// [`Choice::evs`] for each action of decision `id`, to which `line` leads.
    fn evs(&mut self, id: NodeId, line: &[Action]) -> Vec<ByHand>;

    /// Whether the tree has the actions of `line`.
    fn has(&self, line: &[Action]) -> bool {
        self.tree().find(line).is_some()
    }

    /// The decision after the actions of `line`, if there is one.
    fn decision(&mut self, line: &[Action], with_evs: bool) -> Option<Decision> {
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
    fn along(&mut self, line: &[Action]) -> Option<Vec<(Seat, ByHand)>> {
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
