//! Discounted CFR, which finds the strategies before the flop.

use super::entry::Entry;
use super::matchups::each;
use super::strategies::{Strategies, Values};
use super::walk::{Game, Task, Walk};
use crate::cancel::Cancel;
use crate::solver::schedule::Schedule;
use crate::solver::tree::NodeId;

/// How long a solve goes on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Work {
    /// It stops after so many visits to nodes, once it has done the least number of iterations.
    pub visits: usize,
    /// The least and the most.
    pub iterations: [u32; 2],
}

impl Strategies {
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
}
