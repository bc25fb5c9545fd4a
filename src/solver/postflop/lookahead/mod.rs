//! A depth-limited solver for one street, which takes milliseconds.
//!
//! The first street is played with the real hands, in groups that differ only by idle suits. The later
//! ones are played out too, with bets and raises, but by twenty buckets of strength on sixteen kinds of card.
//!
//! A player may be bound to habits for a share of the time, as in a data-biased response (Johanson and
//! Bowling, 2009). The rest of their play stays free, and punishes an answer that leans too far.

mod buckets;
mod groups;
mod pass;
mod stage;
mod state;
#[cfg(test)]
mod tests;

use self::groups::Crowd;
use self::pass::{Buffers, Pass};
pub(crate) use self::state::Lookahead;
use super::game::Side;
use super::tree::{Kind, NodeId, Tree};
use crate::cancel::Cancel;
use crate::cards::Combo;
use crate::simd::Simd;
use crate::simd::floats::{FloatRow, Floats, Portable, WIDTH};

impl Lookahead {
    /// Binds the player at each decision of the first street to the habits that `of` gives, if any: for
    /// each action, how often each combo takes it whatever the solution. Their sum must be under 1.
    pub(super) fn bind(&mut self, of: impl Fn(&Tree, NodeId) -> Vec<[f32; Combo::COUNT]>) {
        let rows = self.first.rows;
        for step in self
            .first
            .steps
            .iter_mut()
            .filter(|it| it.children.len() > 1)
        {
            let actions = of(&self.tree, step.node);
            step.habits = vec![FloatRow::default(); actions.len() * rows];
            for (habits, chances) in step.habits.chunks_mut(rows).zip(&actions) {
                for (at, group) in self.groups.iter().enumerate() {
                    habits[at / WIDTH].0[at % WIDTH] = chances[group.hands[0].index()];
                }
            }
        }
    }

    /// Does `iterations` in all, or at least one before `cancel`.
    pub fn solve(&mut self, iterations: u32, cancel: &Cancel) {
        let buffers = &mut Buffers::new(self);
        while self.iterations() < iterations && !(self.iterations() > 0 && cancel.is_cancelled()) {
            let rates = self.schedule.advance();
            for hero in Side::BOTH {
                Simd::chosen().run(Pass {
                    lookahead: self,
                    buffers,
                    hero,
                    rates,
                });
            }
        }
    }

    pub fn iterations(&self) -> u32 {
        self.schedule.iterations
    }

    /// What `means` has for each group at node `id` of the first street.
    fn by_group(&self, means: &[FloatRow], id: NodeId) -> Vec<f32> {
        let step = self.first.steps.iter().position(|step| step.node == id);
        let span = self
            .first
            .span(step.expect("the node is on the first street"));
        means[span].iter().flat_map(|row| row.0).collect()
    }

    /// The `figure` of each combo's group, or the default where `side` cannot hold it.
    fn by_combo<T: Copy + Default>(&self, side: Side, figure: impl Fn(usize) -> T) -> Vec<T> {
        let mut figures = vec![T::default(); Combo::COUNT];
        for &group in &self.held[side.index()] {
            let (hands, figure) = (&self.groups[group].hands, figure(group));
            hands.iter().for_each(|hand| figures[hand.index()] = figure);
        }
        figures
    }

    /// For each action at node `id`, how often each combo takes it.
    pub(super) fn shares(&self, id: NodeId) -> Vec<Vec<f64>> {
        let Kind::Decision(side) = self.tree[id].kind else {
            return Vec::new();
        };
        let reach = |child| self.by_group(&self.mean_reach[side.index()], child);
        let reach: Vec<_> = self.tree[id].children.clone().map(reach).collect();
        let total = |group: usize| reach.iter().map(|it| f64::from(it[group])).sum::<f64>();
        let shares = |own: &Vec<f32>| {
            self.by_combo(side, |at| {
                f64::from(own[at]) / total(at).max(f64::MIN_POSITIVE)
            })
        };
        reach.iter().map(shares).collect()
    }

    /// The chips that each of `hero`'s combos gains from the root on, if the hand comes to node `id`.
    pub fn values(&self, hero: Side, id: NodeId) -> Vec<Option<f64>> {
        let theirs = self.by_group(&self.mean_reach[hero.other().index()], id);
        let values = self.by_group(&self.mean_values[hero.index()], id);
        let mut crowd = Crowd::new();
        for &at in &self.held[hero.other().index()] {
            crowd.add(&self.groups[at], Portable::splat(theirs[at]));
        }
        self.by_combo(hero, |at| {
            let met = crowd.met_by(&self.groups[at], Portable::splat(theirs[at]));
            let met = f64::from(met.row().0[0]);
            (met > 0.0).then(|| self.pot * f64::from(values[at]) / met)
        })
    }
}
