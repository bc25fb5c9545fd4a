//! A strategy at each decision of a tree before the flop.

use super::matchups::{ByClass, CLASSES, ClassRange};
use super::sizes::Sizes;
use crate::game::{Action, Betting};
use crate::solver::error::SolverError;
use crate::solver::tree::{NodeId, Tree};

/// A tree with every player's strategy.
#[derive(Debug, Clone)]
pub(super) struct Strategies {
    pub tree: Tree,
    /// For each node, how often each hand takes the action that leads to it. At the root, that is the
    /// action of an entry.
    pub shares: Vec<ByClass>,
    pub sizes: Sizes,
}

/// What the strategies are worth at one decision, in big blinds or in prizes.
#[derive(Debug, Clone)]
pub(super) struct Values {
    /// For each action, each hand's value if it plays as well as it can from then on.
    pub of_actions: Vec<ByClass>,
    /// What all the players together would gain from here on, each by a best response.
    pub gap: f32,
}

impl Strategies {
    /// The game from `root`, in which all actions are equally likely.
    pub fn new(root: Betting, sizes: Sizes) -> Result<Strategies, SolverError> {
        Ok(Strategies::of(Tree::new(root, &sizes)?, sizes))
    }

    /// The same for a `tree` that has these `sizes`.
    pub fn of(tree: Tree, sizes: Sizes) -> Strategies {
        let mut shares = vec![[1.0; CLASSES]; tree.len()];
        for children in (0..tree.len()).map(|id| tree[id].children.clone()) {
            shares[children.clone()].fill([1.0 / children.len() as f32; CLASSES]);
        }
        Strategies {
            tree,
            shares,
            sizes,
        }
    }

    /// How often everyone else folds once the play has come to node `id`, with `ranges` there.
    pub fn folds(&self, mut id: NodeId, ranges: &[ByClass]) -> f32 {
        let mut chance = 1.0;
        while let Some(actor) = self.tree.actor(id) {
            id = self.tree[id].children.start;
            let folds = ClassRange::new(ranges[actor.index()]).mean(&self.shares[id]);
            chance *= folds * f32::from(self.tree[id].action == Action::Fold);
        }
        chance
    }
}
