//! The hero's values at the ends of a hand of any number of players, by counting every deal.
//!
//! A vector has a lane for each end, so that one deal serves them all.

use std::collections::HashMap;

use super::rows::add;
use super::visit::{Scratch, Visit};
use crate::cards::{CardSet, Combo};
use crate::simd::floats::{FloatRow, WIDTH};
use crate::simd::kernel;
use crate::solver::game::MOST_PLAYERS;
use crate::solver::postflop::program::End;

/// A strength for each seat, or how many hands are below that seat's.
type Ranks = [u32; MOST_PLAYERS];

struct Count<'a> {
    visit: Visit<'a>,
    ends: Vec<&'a End>,
    /// How many rows have a lane for each end. Each of the lists below is in runs of so many.
    width: usize,
    /// By seat.
    cards: Vec<Vec<CardSet>>,
    /// By opponent and hand.
    reach: Vec<Vec<FloatRow>>,
    /// The hero's gains for each order of the hands so far, and where those are.
    gains: Vec<FloatRow>,
    orders: HashMap<u32, usize>,
    /// By the hero's hand.
    values: Vec<FloatRow>,
    /// The hero's hands that the opponents' leave, each with the place of its gains.
    deals: Vec<[usize; 2]>,
}

/// Adds the value of each end of the visit to the scratch's ends, from its sequences.
pub(in crate::solver::postflop) fn count_deals(visit: Visit, scratch: &mut Scratch) {
    let (opponents, hands) = (&visit.program.opponents, &visit.runout.hands);
    let reach = |end: &End, at| visit.reach(&scratch.stakes, &opponents[at], end.sequences[at]);
    let is_reached = |end: &&End| {
        let totals = (0..opponents.len()).map(|at| reach(end, at).sum::<f32>());
        totals.product::<f32>() > visit.pass.least_reach
    };
    let ends: Vec<&End> = visit.program.ends.iter().filter(is_reached).collect();
    let width = ends.len().div_ceil(WIDTH);
    let rows = |seat: usize| vec![FloatRow::default(); hands[seat].strengths.len() * width];
    let by_hand = |at: usize| {
        let mut rows = rows(opponents[at].seat);
        for (lane, end) in ends.iter().enumerate() {
            for (hand, reach) in reach(end, at).enumerate() {
                rows[hand * width + lane / WIDTH].0[lane % WIDTH] = reach;
            }
        }
        rows
    };
    let mut count = Count {
        visit,
        width,
        cards: (hands.iter().map(|it| it.combos().map(Combo::set).collect())).collect(),
        reach: (0..opponents.len()).map(by_hand).collect(),
        gains: Vec::new(),
        orders: HashMap::new(),
        values: rows(visit.pass.hero),
        deals: Vec::new(),
        ends,
    };
    let mut products = vec![FloatRow([visit.pass.scale; WIDTH]); (opponents.len() + 1) * width];
    if width > 0 {
        count.deal(0, CardSet::EMPTY, Ranks::default(), &mut products);
    }
    let own = &hands[visit.pass.hero];
    for (lane, end) in count.ends.iter().enumerate() {
        let sums = &mut scratch.ends[end.slot * own.blocks.len()..];
        for (place, values) in count.values.chunks_exact(width).enumerate() {
            sums[place / WIDTH].0[place % WIDTH] += values[lane / WIDTH].0[lane % WIDTH];
        }
    }
}

impl Count<'_> {
    /// Deals to the opponents from number `at` on. `products` start with the reach of those before.
    fn deal(&mut self, at: usize, used: CardSet, mut strengths: Ranks, products: &mut [FloatRow]) {
        let (visit, width) = (self.visit, self.width);
        let (before, later) = products.split_at_mut(width);
        let Some(opponent) = visit.program.opponents.get(at) else {
            return self.deal_the_hero(used, strengths, before);
        };
        for (hand, &strength) in visit.runout.hands[opponent.seat]
            .strengths
            .iter()
            .enumerate()
        {
            let cards = self.cards[opponent.seat][hand];
            if !cards.intersects(used) {
                let factors = before.iter().zip(&self.reach[at][hand * width..]);
                for (product, (a, b)) in later.iter_mut().zip(factors) {
                    product.0 = std::array::from_fn(|lane| a.0[lane] * b.0[lane]);
                }
                strengths[opponent.seat] = strength;
                self.deal(at + 1, used | cards, strengths, later);
            }
        }
    }

    fn deal_the_hero(&mut self, used: CardSet, mut strengths: Ranks, reach: &[FloatRow]) {
        let (hero, hands) = (self.visit.pass.hero, &self.visit.runout.hands);
        // The gains hold until the hero's strength comes to this.
        let (mut gains, mut until) = (0, 0);
        self.deals.clear();
        for (hand, &strength) in hands[hero].strengths.iter().enumerate() {
            if self.cards[hero][hand].intersects(used) {
                continue;
            } else if strength >= until {
                strengths[hero] = strength;
                let others = (0..hands.len())
                    .filter(|&it| it != hero)
                    .map(|it| strengths[it]);
                let next = others.filter(|&other| other >= strength).min();
                until = next.unwrap_or(u32::MAX).max(strength + 1);
                gains = self.gains_of(&strengths[..hands.len()]);
            }
            self.deals.push([hand * self.width, gains]);
        }
        weigh(self.visit.pass.simd, self, reach);
    }

    /// Where the gains are for hands of these `strengths`.
    fn gains_of(&mut self, strengths: &[u32]) -> usize {
        let rank = |own: &u32| strengths.iter().filter(|&other| other < own).count() as u32;
        let order = strengths.iter().fold(0, |code, own| 8 * code + rank(own));
        *self.orders.entry(order).or_insert_with(|| {
            let (pass, start) = (self.visit.pass, self.gains.len());
            let mut known = vec![None; pass.terminals.outcomes()];
            self.gains.resize(start + self.width, FloatRow::default());
            for (lane, end) in self.ends.iter().enumerate() {
                let gains = || pass.terminals.gains(end.outcome, |seat| strengths[seat]);
                let gain = known[end.outcome].get_or_insert_with(|| gains()[pass.hero] as f32);
                self.gains[start + lane / WIDTH].0[lane % WIDTH] = *gain;
            }
            start
        })
    }
}

kernel!(
    /// Adds the gains of a count's deals to its values, times this `reach`.
    fn weigh<F: Floats>(count: &mut Count<'_>, reach: &[FloatRow]) {
        for &[values, gains] in &count.deals {
            let rows = count.values[values..].iter_mut().zip(&count.gains[gains..]);
            for ((value, gain), reach) in rows.zip(reach) {
                add(value, F::load(gain) * F::load(reach));
            }
        }
    }
);
