//! Discounted CFR on a part of the tree whose rows all mean the same: groups of hands, or buckets.
//!
//! Each node has a run of rows in one buffer. They hold the opponent's reach on the way forward, and
//! the hero's values on the way back. A value is what the hero gains from the root on.

use std::ops::Range;

use super::buckets::BUCKETS;
use crate::simd::floats::{FloatRow, Floats};
use crate::solver::game::Side;
use crate::solver::schedule::Rates;
use crate::solver::terminal::Terminal;
use crate::solver::tree::{Kind, NodeId, Tree};

/// Where no action has regret all are equally likely, and every hand comes everywhere now and then.
const LEAST_WEIGHT: f32 = 1e-12;
const LEAST_REACH: f32 = 1e-6;

#[derive(Debug, Clone)]
pub(super) struct Step {
    pub node: NodeId,
    pub kind: Kind,
    /// Empty where the stage ends.
    pub children: Range<usize>,
    /// What each side gains by taking the pot here, and by losing it.
    pub payoffs: [[f32; 2]; 2],
    /// For each action in turn, how often each row takes it out of habit. Empty if the choice is free.
    pub habits: Vec<FloatRow>,
}

#[derive(Debug)]
pub(super) struct Stage {
    /// Each before its children.
    pub steps: Vec<Step>,
    pub rows: usize,
    /// Those of the action that leads to each step.
    regrets: Vec<FloatRow>,
}

impl Step {
    /// How often the hands of `row` are free of habit, in a stage of that many `rows`.
    #[inline(always)]
    fn freedom<F: Floats>(&self, row: usize, rows: usize) -> F {
        let mut free = F::splat(1.0);
        for habit in self.habits.iter().skip(row).step_by(rows) {
            free = free - F::load(habit);
        }
        free
    }

    /// What `hero` gains if this is a fold.
    pub fn on_fold(&self, hero: Side) -> Option<f32> {
        let Kind::Fold(seat) = self.kind else {
            return None;
        };
        Some(self.payoffs[hero.index()][usize::from(seat == hero.seat())])
    }
}

impl Stage {
    /// The stage from node `root`: to the end of the hand, or only of the first street. Values are in pots.
    pub fn new(tree: &Tree, terminals: &[Terminal], pot: f64, root: NodeId, rows: usize) -> Stage {
        let (mut nodes, mut steps) = (vec![root], Vec::new());
        while let Some(&node) = nodes.get(steps.len()) {
            let first = nodes.len();
            if root != 0 || tree[node].kind != Kind::Deal {
                nodes.extend(tree[node].children.clone());
            }
            let Terminal { won, lost } = terminals[node];
            let in_pots = |chips: f64| chips as f32 / pot as f32;
            steps.push(Step {
                node,
                kind: tree[node].kind,
                children: first..nodes.len(),
                payoffs: [0, 1].map(|side| [1.0 + in_pots(won[side] - pot), in_pots(lost[side])]),
                habits: Vec::new(),
            });
        }
        Stage {
            regrets: vec![FloatRow::default(); steps.len() * rows],
            steps,
            rows,
        }
    }

    pub fn step_of(&self, node: NodeId) -> usize {
        let step = self.steps.iter().position(|step| step.node == node);
        step.expect("the node is in the stage")
    }

    pub fn span(&self, step: usize) -> Range<usize> {
        step * self.rows..(step + 1) * self.rows
    }

    /// Carries the opponent's reach from the first rows of `buffer` to every step.
    #[inline(always)]
    pub fn forward<F: Floats>(
        &self,
        hero: Side,
        rivers: &[[FloatRow; BUCKETS]],
        buffer: &mut [FloatRow],
    ) {
        let (rows, least) = (self.rows, F::splat(LEAST_WEIGHT));
        for (at, step) in self.steps.iter().enumerate() {
            if step.children.is_empty() {
                continue;
            }
            let below = step.children.start * rows..step.children.end * rows;
            let (before, children) = buffer[..below.end].split_at_mut(below.start);
            let (reach, regrets) = (&before[self.span(at)], &self.regrets[below]);
            match step.kind {
                Kind::Decision(seat) if seat == hero.seat() => {
                    for child in children.chunks_exact_mut(rows) {
                        child.copy_from_slice(reach);
                    }
                }
                Kind::Decision(_) => {
                    for (row, reach) in reach.iter().enumerate() {
                        let mut total = F::splat(0.0);
                        for action in 0..step.children.len() {
                            total = total + F::load(&regrets[action * rows + row]).max(least);
                        }
                        let share = F::load(reach).max(F::splat(LEAST_REACH)) / total;
                        for action in 0..step.children.len() {
                            let weight = F::load(&regrets[action * rows + row]).max(least);
                            children[action * rows + row] = (weight * share).row();
                        }
                    }
                    for row in (0..rows).filter(|_| !step.habits.is_empty()) {
                        let free = step.freedom::<F>(row, rows);
                        for at in (row..children.len()).step_by(rows) {
                            let bound = F::load(&step.habits[at]) * F::load(&reach[row]);
                            children[at] = F::load(&children[at]).mul_add(free, bound).row();
                        }
                    }
                }
                _ => {
                    let mut sums = [F::splat(0.0); BUCKETS];
                    for (reach, chances) in reach.iter().zip(rivers) {
                        for to in 0..BUCKETS {
                            sums[to] = F::load(reach).mul_add(F::load(&chances[to]), sums[to]);
                        }
                    }
                    for to in 0..BUCKETS {
                        children[to] = sums[to].row();
                    }
                }
            }
        }
    }

    /// Turns the reach at each end of a stage of buckets into values.
    #[inline(always)]
    pub fn settle<F: Floats>(&self, hero: Side, buffer: &mut [FloatRow]) {
        for (step, rows) in self.steps.iter().zip(buffer.as_chunks_mut::<BUCKETS>().0) {
            if !step.children.is_empty() {
                continue;
            }
            let mut total = F::splat(0.0);
            for row in rows.iter() {
                total = total + F::load(row);
            }
            if let Some(gain) = step.on_fold(hero) {
                rows.fill((total * F::splat(gain)).row());
                continue;
            }
            let [won, lost] = step.payoffs[hero.index()];
            let (mut value, half) = (total * F::splat(lost), F::splat((won - lost) / 2.0));
            for row in rows {
                let tied = F::load(row) * half;
                *row = (value + tied).row();
                value = value + tied + tied;
            }
        }
    }

    /// Carries the values at the ends back to the first rows, and updates the hero's regrets.
    #[inline(always)]
    pub fn backward<F: Floats>(
        &mut self,
        hero: Side,
        rates: Rates,
        rivers: &[[FloatRow; BUCKETS]],
        buffer: &mut [FloatRow],
    ) {
        let (rows, least) = (self.rows, F::splat(LEAST_WEIGHT));
        let (kept, more_above_zero) = (
            F::splat(rates.negative),
            F::splat(rates.positive - rates.negative),
        );
        for (at, step) in self.steps.iter().enumerate().rev() {
            if step.children.is_empty() {
                continue;
            }
            let below = step.children.start * rows..step.children.end * rows;
            let (before, children) = buffer[..below.end].split_at_mut(below.start);
            let (values, regrets) = (&mut before[at * rows..][..rows], &mut self.regrets[below]);
            for (row, value) in values.iter_mut().enumerate() {
                let mut sum = F::splat(0.0);
                match step.kind {
                    Kind::Decision(seat) if seat == hero.seat() => {
                        let mut total = F::splat(0.0);
                        for action in 0..step.children.len() {
                            let weight = F::load(&regrets[action * rows + row]).max(least);
                            sum = weight.mul_add(F::load(&children[action * rows + row]), sum);
                            total = total + weight;
                        }
                        sum = sum / total;
                        for action in 0..step.children.len() {
                            let cell = action * rows + row;
                            let old = F::load(&regrets[cell]);
                            let new = old.mul_add(kept, F::load(&children[cell]) - sum);
                            regrets[cell] = old.max(least).mul_add(more_above_zero, new).row();
                        }
                        if !step.habits.is_empty() {
                            sum = sum * step.freedom(row, rows);
                            for at in (row..children.len()).step_by(rows) {
                                sum =
                                    F::load(&step.habits[at]).mul_add(F::load(&children[at]), sum);
                            }
                        }
                    }
                    Kind::Decision(_) => {
                        for action in 0..step.children.len() {
                            sum = sum + F::load(&children[action * rows + row]);
                        }
                    }
                    _ => {
                        for (chance, child) in rivers[row].iter().zip(&*children) {
                            sum = F::load(chance).mul_add(F::load(child), sum);
                        }
                    }
                }
                *value = sum.row();
            }
        }
    }
}
