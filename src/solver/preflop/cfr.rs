//! A strategy at each decision of a tree before the flop, and discounted CFR to find it.

use super::entry::Entry;
use super::matchups::{ByClass, CLASSES, ClassRange, each};
use super::sizes::Sizes;
use super::walk::{Game, Task, Walk};
use crate::cancel::Cancel;
use crate::game::{Action, Betting};
use crate::solver::error::SolverError;
use crate::solver::schedule::Schedule;
use crate::solver::tree::{NodeId, Tree};

/// How long a solve goes on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Work {
    /// It stops after so many visits to nodes, once it has done the least number of iterations.
    pub visits: usize,
    /// The least and the most.
    pub iterations: [u32; 2],
}

/// A tree with every player's strategy.
#[derive(Debug, Clone)]
pub(super) struct Strategies {
    pub tree: Tree,
    /// For each node, how often each hand takes the action that leads to it. At the root, that is the
    /// action of an [`Entry`].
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

    /// Finds the strategies in `game`, whose ranges are those at the root, or before the `entry`. After
    /// the least number of iterations, it stops on `cancel`.
    pub fn solve(&mut self, game: Game, mut entry: Option<Entry>, work: Work, cancel: &Cancel) {
        let leader = entry.as_ref().map(|it| it.seat).or(self.tree.actor(0));
        let (mut walk, mut schedule) = (Walk::new(self, 0, game), Schedule::default());
        walk.start_learning(leader);
        let [least, most] = work.iterations;
        while schedule.iterations < least
            || schedule.iterations < most && walk.visits < work.visits && !cancel.is_cancelled()
        {
            let (rates, weight) = (schedule.advance(), schedule.weight() as f32);
            for leaders in [false, true] {
                let task = Task::Learn {
                    iteration: schedule.iterations,
                    rates,
                    weight,
                    leaders,
                };
                let values = walk.run(task, entry.as_ref().map(|it| (it.seat, it.shares())));
                if let Some((entry, values)) = entry.as_mut().zip(values).filter(|_| leaders) {
                    entry.learn(&values, rates, weight);
                }
            }
        }
        let sums = walk.sums;
        for children in (0..self.tree.len()).map(|id| self.tree[id].children.clone()) {
            let all = each(|at| children.clone().map(|it| sums[it][at]).sum());
            for child in children {
                self.shares[child] = each(|at| sums[child][at] / all[at]);
            }
        }
        if let Some(entry) = entry {
            self.shares[0] = entry.average();
        }
    }

    /// The values at decision `id`, to which the ranges of `game` come.
    pub fn values(&self, id: NodeId, game: Game) -> Values {
        let mut walk = Walk::new(self, id, game);
        walk.run(Task::Respond, None);
        walk.found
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
