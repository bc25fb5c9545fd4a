//! How much of its equity a starting hand turns into chips after the flop.
//!
//! The depth-limited solver plays every flop between typical ranges, at four ratios of stack to pot. What
//! each hand wins there is fitted by its equity, its position, its range's equity and a term of its own.

use std::array;
use std::sync::LazyLock;

use rayon::prelude::*;

use super::matchups::{ByClass, CLASSES, COMBOS, ClassRange, Matchups, by_class, each, to_range};
use crate::cancel::Cancel;
use crate::cards::{Card, CardSet, Combo, HandClass};
use crate::game::{Betting, Chips, Street};
use crate::solver::game::{Detail, Game, Side};
use crate::solver::postflop::{Plan, Solver};

/// The stacks behind, in pots, at which it is measured.
const DEPTHS: [f32; 4] = [1.5, 4.0, 15.0, 45.0];
const TERMS: usize = 7;
const ITERATIONS: u32 = 40;
/// How much of the fitted terms of a hand and of its range is believed. Buckets cannot tell the best
/// flush from a low one, and the ranges that are measured are weaker than an equilibrium's at the same
/// equity. In full, the terms open 54s before K9s and fold the big blind too often. These two were set
/// by comparing the charts with those that commercial solvers publish.
const HAND_TRUST: f32 = 0.7;
const RANGE_TRUST: f32 = 0.4;
/// The ranges of the player out of position and of the other, as spans of percents from the best hand.
const RANGE_PAIRS: [[[f32; 2]; 2]; 7] = [
    [[6.0, 50.0], [0.0, 20.0]],
    [[12.0, 65.0], [0.0, 45.0]],
    [[0.0, 22.0], [4.0, 18.0]],
    [[0.0, 12.0], [4.0, 26.0]],
    [[3.0, 14.0], [0.0, 9.0]],
    [[0.0, 42.0], [12.0, 70.0]],
    [[14.0, 80.0], [0.0, 85.0]],
];

/// The shipped table. `CONTRIBUTING.md` says how to build it again.
pub(crate) static REALISATION: LazyLock<Realisation> =
    LazyLock::new(|| Realisation::read(include_bytes!("../../../tables/realisation.bin")));

/// For each of the [`DEPTHS`], the factors of the [`terms`] and then each hand's own term.
#[derive(Debug)]
pub(crate) struct Realisation([[f32; TERMS + CLASSES]; DEPTHS.len()]);

/// `position` is 1 for the last to act and -1 for the first.
#[inline(always)]
fn terms(equity: f32, range_equity: f32, position: f32) -> [f32; TERMS] {
    let edge = equity - 0.5;
    let lead = range_equity - 0.5;
    [
        1.0,
        edge,
        edge * edge,
        edge * edge * edge,
        position,
        position * edge,
        lead,
    ]
}

/// The hands from `from` to `to` percent in the order in which players like them, and a trace of the rest.
fn span([from, to]: [f32; 2]) -> ByClass {
    let liking = |class: &HandClass| {
        let connected = class.high().index() - class.low().index() <= 2;
        class.top_share()
            * match (class.is_pair(), class.is_suited()) {
                (true, _) => 0.5,
                (_, true) if connected => 0.35,
                (_, true) => 0.7,
                _ => 1.2,
            }
    };
    let mut order: Vec<_> = HandClass::all().collect();
    order.sort_by(|a, b| liking(a).total_cmp(&liking(b)));
    let (mut weights, mut percent) = ([0.0; CLASSES], 0.0);
    for class in order {
        weights[class.index()] = match percent {
            _ if percent < from => 0.15,
            _ if percent < to => 1.0,
            _ => 0.002,
        };
        percent += 100.0 * COMBOS[class.index()] / Combo::COUNT as f32;
    }
    weights
}

/// One flop of each kind up to a renaming of suits, with how many it stands for.
fn flops() -> Vec<([Card; 3], f32)> {
    let mut kinds = std::collections::BTreeMap::new();
    for pair in Combo::all() {
        let [high, low] = pair.cards();
        for third in Card::all().filter(|&card| card < high.min(low)) {
            let cards: CardSet = [high, low, third].into_iter().collect();
            let mut suits = cards.suit_masks();
            suits.sort_unstable();
            let kind = kinds.entry((cards.rank_mask(), suits));
            kind.or_insert(([high, low, third], 0.0)).1 += 1.0;
        }
    }
    kinds.into_values().collect()
}

/// For each side and starting hand: the pots that it wins on `flop`, and the deals that this is over.
fn play(ranges: &[ByClass; 2], flop: &[Card], depth: f32) -> [[ByClass; 2]; 2] {
    const POT: f64 = 1000.0;
    let stacks = [Chips((POT * f64::from(depth)) as u64); 2];
    let root = Betting::on_street(Street::Flop, Chips(POT as u64), &stacks, Chips(1));
    let root = root.expect("these are amounts");
    let mut game = Game::at(&root, root.pot(), ranges.each_ref().map(to_range), flop)
        .expect("the ranges are wide");
    let plan = Plan::new(game.depth_limited(Detail::Coarse)).expect("the tree is small");
    let mut solver = Solver::new(plan, 1);
    solver.iterate(ITERATIONS, &Cancel::NEVER);
    let board: CardSet = flop.iter().collect();
    Side::BOTH.map(|side| {
        let live = game.ranges[side.other().index()].without(board);
        // A flop is likelier the more of the opponent's range it leaves.
        let chance = live.map(|(_, weight)| weight).sum::<f64>() as f32;
        let (mut won, mut deals) = ([0.0; CLASSES], [0.0; CLASSES]);
        for (combo, value) in Combo::all().iter().zip(solver.values(side)) {
            if !value.is_nan() {
                won[combo.class().index()] += chance * (value / POT) as f32;
                deals[combo.class().index()] += chance;
            }
        }
        [won, deals]
    })
}

/// One hand in one pair of ranges.
struct Sample {
    class: usize,
    terms: [f32; TERMS],
    /// What it won beyond its equity, as a share of that.
    gain: f32,
    weight: f32,
}

/// Weighted least squares, one factor at a time.
fn fit(samples: &[Sample]) -> [f32; TERMS + CLASSES] {
    /// Holds a hand's own term near 0 as much as this share of its samples would.
    const DOUBT: f32 = 0.03;
    let mut factors = [0.0; TERMS + CLASSES];
    let mut errors: Vec<f32> = samples.iter().map(|sample| sample.gain).collect();
    for at in (0..factors.len()).cycle().take(1500 * factors.len()) {
        let term = |sample: &Sample| match sample.terms.get(at) {
            Some(&term) => term,
            None => f32::from(sample.class + TERMS == at),
        };
        let (mut pull, mut mass) = (0.0, 0.0);
        for (sample, error) in samples.iter().zip(&errors) {
            pull += sample.weight * term(sample) * error;
            mass += sample.weight * term(sample) * term(sample);
        }
        let doubt = if at < TERMS { 0.0 } else { DOUBT };
        let change = (pull / mass - doubt * factors[at]) / (1.0 + doubt);
        factors[at] += change;
        for (sample, error) in samples.iter().zip(&mut errors) {
            *error -= change * term(sample);
        }
    }
    factors
}

impl Realisation {
    pub fn read(bytes: &[u8]) -> Realisation {
        let mut numbers = bytes.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it));
        Realisation(DEPTHS.map(|_| array::from_fn(|_| numbers.next().expect("a whole table"))))
    }

    /// Works out the table, as [`Realisation::read`] takes it. The pairs of ranges take turns with the flops.
    pub fn measure(matchups: &Matchups) -> Vec<u8> {
        let flops = flops();
        let at_depth = |depth: f32| {
            let mut samples = Vec::new();
            for (first, pair) in RANGE_PAIRS.iter().enumerate() {
                let ranges = pair.map(span);
                let own = flops[first..].par_iter().step_by(RANGE_PAIRS.len());
                let results: Vec<_> = own
                    .map(|(flop, count)| (play(&ranges, flop, depth), count))
                    .collect();
                for (side, position) in [-1.0, 1.0].into_iter().enumerate() {
                    let sum = |part: usize| {
                        by_class(|class| {
                            let all = results.iter();
                            all.map(|(it, count)| it[side][part][class.index()] * **count)
                                .sum()
                        })
                    };
                    let (won, deals) = (sum(0), sum(1));
                    let equities = matchups.equities(&ClassRange::new(ranges[1 - side]));
                    let range_equity = ClassRange::new(ranges[side]).mean(&equities);
                    samples.extend((0..CLASSES).map(|class| Sample {
                        class,
                        terms: terms(equities[class], range_equity, position),
                        gain: won[class] / deals[class] / equities[class] - 1.0,
                        weight: COMBOS[class] * (0.3 + ranges[side][class]),
                    }));
                }
            }
            fit(&samples)
        };
        let factors = DEPTHS.map(at_depth);
        factors
            .as_flattened()
            .iter()
            .flat_map(|it| it.to_le_bytes())
            .collect()
    }

    /// The share of its equity that each hand realises, with `depth` pots behind.
    pub fn of(&self, depth: f32, position: f32, equities: &ByClass, range_equity: f32) -> ByClass {
        let upper = DEPTHS
            .partition_point(|&known| known < depth)
            .min(DEPTHS.len() - 1);
        let lower = upper.saturating_sub(1);
        let (of_lower, of_upper) = match upper {
            0 => (0.0, (depth / DEPTHS[0]).sqrt()),
            _ => {
                let way = (depth / DEPTHS[lower]).ln() / (DEPTHS[upper] / DEPTHS[lower]).ln();
                (1.0 - way.min(1.0), way.min(1.0))
            }
        };
        let factor = |at: usize| of_lower * self.0[lower][at] + of_upper * self.0[upper][at];
        let mut factors: [f32; TERMS] = array::from_fn(factor);
        factors[TERMS - 1] *= RANGE_TRUST;
        each(|class| {
            let terms = terms(equities[class], range_equity, position);
            let mut gain = 0.0;
            (0..TERMS).for_each(|at| gain += terms[at] * factors[at]);
            (1.0 + gain + HAND_TRUST * factor(TERMS + class)).max(0.1)
        })
    }
}
