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

use self::groups::ReachSums;
use self::pass::{Buffers, Pass};
pub(crate) use self::state::DepthLimited;
use crate::cancel::Cancel;
use crate::cards::Combo;
use crate::game::{Action, Betting};
use crate::simd::Simd;
use crate::simd::floats::{FloatRow, Floats, Portable, WIDTH};
use crate::solver::game::Side;
use crate::solver::solution::{ByHand, Solution};
use crate::solver::tree::{Kind, NodeId, Tree};

impl DepthLimited {
    /// Binds the player at each decision of the first street to the habits that `of` gives, if any, for
    /// the betting there, the line to it and its actions: how often each combo takes each action whatever
    /// the solution. Their sum must be under 1.
    pub fn bind(
        &mut self,
        of: impl Fn(&Betting, &[Action], &[Action]) -> Vec<[f32; Combo::COUNT]>,
    ) {
        let (tree, rows) = (&self.tree, self.first.rows);
        tree.walk(|id, betting, line| {
            if tree.chooser(id).is_some() {
                let actions = tree[id].children.clone().map(|child| tree[child].action);
                let chances = of(betting, line, &actions.collect::<Vec<_>>());
                let mut habits = vec![FloatRow::default(); chances.len() * rows];
                for (habits, chances) in habits.chunks_mut(rows).zip(&chances) {
                    for (at, group) in self.groups.iter().enumerate() {
                        habits[at / WIDTH].0[at % WIDTH] = chances[group.hands[0].index()];
                    }
                }
                let step = self.first.step_of(id);
                self.first.steps[step].habits = habits;
            }
            tree[id].kind != Kind::Deal
        });
    }

    /// Does `iterations` in all, or at least one before `cancel`.
    pub fn solve(&mut self, iterations: u32, cancel: &Cancel) {
        let buffers = &mut Buffers::new(self);
        while self.iterations() < iterations && !(self.iterations() > 0 && cancel.is_cancelled()) {
            let rates = self.schedule.advance();
            for hero in Side::BOTH {
                Simd::chosen().run(Pass {
                    game: self,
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
        let span = self.first.span(self.first.step_of(id));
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

    /// The chips that each of `hero`'s combos gains from the start of the street on, if the hand comes to node `id`.
    pub fn values(&self, hero: Side, id: NodeId) -> Vec<Option<f64>> {
        let theirs = self.by_group(&self.mean_reach[hero.other().index()], id);
        let values = self.by_group(&self.mean_values[hero.index()], id);
        let mut sums = ReachSums::new();
        for &at in &self.held[hero.other().index()] {
            sums.add(&self.groups[at], Portable::splat(theirs[at]));
        }
        self.by_combo(hero, |at| {
            let met = sums.met_by(&self.groups[at], Portable::splat(theirs[at]));
            let met = f64::from(met.row().0[0]);
            (met > 0.0).then(|| self.pot * f64::from(values[at]) / met)
        })
    }
}

impl Solution for DepthLimited {
    fn tree(&self) -> &Tree {
        &self.tree
    }

    fn frequencies(&mut self, id: NodeId) -> Vec<ByHand> {
        let side = Side::of(self.tree.actor(id).expect("it is a decision"));
        let reach = |child| self.by_group(&self.mean_reach[side.index()], child);
        let reach: Vec<_> = self.tree[id].children.clone().map(reach).collect();
        let total = |group: usize| reach.iter().map(|it| f64::from(it[group])).sum::<f64>();
        let shares = |own: &Vec<f32>| {
            self.by_combo(side, |at| {
                f64::from(own[at]) / total(at).max(f64::MIN_POSITIVE)
            })
        };
        reach.iter().map(shares).map(ByHand::Combos).collect()
    }

    fn evs(&mut self, id: NodeId, line: &[Action]) -> Vec<ByHand> {
        let (_, betting) = self.tree.find(line).expect("the line leads to the node");
        let seat = betting.turn().expect("it is a decision");
        let spent = betting.bet(seat).as_f64();
        let evs = |child| {
            let values = self.values(Side::of(seat), child).into_iter();
            ByHand::Combos(
                values
                    .map(|it| it.map_or(f64::NAN, |it| it + spent))
                    .collect(),
            )
        };
        self.tree[id].children.clone().map(evs).collect()
    }
}
