//! What starting hands win after the flop, by the depth-limited solver.
//!
//! The ranges are those that the charts bring to a flop. Each flop is played between others, so that
//! the same work covers many of them.

use fastrand::Rng;
use rayon::prelude::*;

use super::cfr::Work;
use super::charts::Chart;
use super::matchups::{ByClass, CLASSES, ClassRange, Matchups, each, to_range};
use super::realisation::{DEPTHS, Sample};
use super::terminal::{Model, depth, standing};
use crate::cancel::Cancel;
use crate::cards::{Card, CardSet, Combo, all_flops};
use crate::game::{Action, Betting, Chips, MAX_SEATS, Payoff, Street};
use crate::solver::game::{Detail, Game};
use crate::solver::in_play::Breadth;
use crate::solver::postflop::{Plan, Solver};

/// For two, three and four players at each of the [`DEPTHS`]: one flop in so many is played, or none.
const SPACINGS: [[usize; DEPTHS.len()]; 3] = [[1, 1, 1, 1, 2], [5, 5, 5, 3, 7], [0, 0, 23, 17, 0]];
const ITERATIONS: u32 = 60;
/// One flop in so many is played again with this percent of rake, which shows how far the pot grows.
const RAKED: (usize, f64) = (16, 5.0);
/// The weight of a hand that is not in a range, so that it has a value too.
const TRACE: f32 = 0.002;
const WORK: Work = Work {
    visits: 100_000,
    iterations: [100, 300],
};
const POT: f64 = 1000.0;

/// Ranges that come to a flop, in the order of play there.
struct Meeting {
    ranges: Vec<ByClass>,
    /// The stacks, in pots.
    depth: f32,
    chance: f32,
}

/// Those of the charts for two to six players, at 20 big blinds and more.
fn meetings(model: Model) -> Vec<Meeting> {
    let kinds = [7, 10, 13, 15, 23, 26, 29];
    let numbers = kinds
        .iter()
        .flat_map(|kind| (0..6).map(move |it| kind * MAX_SEATS + it));
    let of_chart = |number: usize| {
        let chart = Chart::solved(number, model, WORK).strategies;
        let (tree, mut found) = (&chart.tree, Vec::new());
        let mut ranges = vec![vec![[1.0; CLASSES]; tree.root.dealt().len()]; tree.len()];
        tree.walk(|id, betting, line| {
            let (here, live) = (std::mem::take(&mut ranges[id]), betting.live());
            if let Some(seat) = tree.actor(id).map(|it| it.index()) {
                for child in tree[id].children.clone() {
                    ranges[child].clone_from(&here);
                    ranges[child][seat] = each(|at| here[seat][at] * chart.shares[child][at]);
                }
            } else if live.len() > 1 && betting.active() == live && line != [Action::Fold] {
                let chance = |range: &ByClass| ClassRange::new(*range).combos / Combo::COUNT as f32;
                let traced = |range: ByClass| {
                    let most = range.iter().fold(f32::MIN_POSITIVE, |a, &b| a.max(b));
                    range.map(|weight| (weight / most).max(TRACE))
                };
                found.push(Meeting {
                    ranges: live
                        .after(betting.button())
                        .map(|it| traced(here[it.index()]))
                        .collect(),
                    depth: depth(betting),
                    chance: here.iter().map(chance).product(),
                });
            }
            true
        });
        found
    };
    let numbers: Vec<usize> = numbers.collect();
    numbers.into_par_iter().flat_map_iter(of_chart).collect()
}

/// The ranges of so many `players` at about this `depth`. Rare meetings count for more than their
/// chance, since a solve must value them too.
fn draw(meetings: &[Meeting], players: usize, depth: f32, rng: &mut Rng) -> Vec<ByClass> {
    let weight = |it: &Meeting| {
        let nearness = (-2.0 * (it.depth / depth).ln().powi(2)).exp();
        it.chance.sqrt() * nearness * f32::from(it.ranges.len() == players.min(3))
    };
    let mut one = || {
        let mut left = rng.f32() * meetings.iter().map(weight).sum::<f32>();
        let found = meetings.iter().find(|it| {
            left -= weight(it);
            left < 0.0
        });
        found.map_or(vec![[1.0; CLASSES]; 3], |it| it.ranges.clone())
    };
    // A chart's pots have three players at most, so a fourth comes from another.
    let mut ranges = one();
    ranges.extend([one()[0]]);
    ranges.truncate(players);
    ranges.rotate_right(usize::from(players > 3));
    ranges
}

/// For each player, each combo's share of the pot on `flop`. It is NaN where the flop has one of its cards.
fn play(ranges: &[ByClass], flop: &[Card], depth: f32, rake: f64, detail: Detail) -> Vec<Vec<f64>> {
    let stacks = vec![Chips((POT * f64::from(depth)) as u64); ranges.len()];
    let root = Betting::on_street(Street::Flop, Chips(POT as u64), &stacks, Chips(1));
    let (root, ranges) = (
        root.expect("these are amounts"),
        ranges.iter().map(to_range),
    );
    let (cards, payoff) = ((flop, CardSet::EMPTY), Payoff::default());
    let game = Game::at(root, ranges.collect(), cards, payoff, Breadth::Wide);
    let mut game = game.expect("the ranges have every hand");
    let plan = Plan::new(game.rake(rake, None).depth_limited(detail));
    let mut solver = Solver::new(plan.expect("the tree is small"), 1);
    solver.iterate(ITERATIONS, &Cancel::NEVER);
    let in_pots = |values: Vec<f64>| values.into_iter().map(|it| it / POT).collect();
    game.sides()
        .into_iter()
        .map(|it| in_pots(solver.values(it)))
        .collect()
}

/// Each player's sample of a `flop` that stands for `count`.
fn sample(
    matchups: &Matchups,
    ranges: &[ByClass],
    (flop, count): ([Card; 3], u32),
    depth: usize,
    is_raked: bool,
) -> Vec<Sample> {
    let detail = [Detail::Medium, Detail::Coarse][usize::from(ranges.len() > 2 || depth < 2)];
    let values = play(ranges, &flop, DEPTHS[depth], 0.0, detail);
    // The part of a player's range that the flop leaves, and its mean value.
    let mean = |values: &[f64], range: &ByClass| {
        let known = Combo::all().iter().zip(values).filter(|it| !it.1.is_nan());
        let terms = known.map(|(combo, &value)| (range[combo.class().index()], value as f32));
        let (left, sum) = terms.fold((0.0, 0.0), |a, (weight, it)| {
            (a.0 + weight, a.1 + weight * it)
        });
        (left / ClassRange::new(*range).combos, sum / left)
    };
    let total = |values: &[Vec<f64>]| -> f32 {
        values.iter().zip(ranges).map(|it| mean(it.0, it.1).1).sum()
    };
    let growth = is_raked.then(|| {
        let raked = play(ranges, &flop, DEPTHS[depth], RAKED.1, detail);
        (1.0 - total(&raked) / total(&values)) * 100.0 / RAKED.1 as f32
    });
    let classes: Vec<_> = ranges.iter().map(|it| ClassRange::new(*it)).collect();
    let equities: Vec<_> = classes.iter().map(|it| matchups.equities(it)).collect();
    let players: Vec<_> = classes.iter().zip(&equities).collect();
    let of_place = |place: usize| {
        // A flop is likelier the more of the opponents' ranges it leaves.
        let others = (0..ranges.len()).filter(|&it| it != place);
        let chance = count as f32
            * others
                .map(|it| mean(&values[it], &ranges[it]).0)
                .product::<f32>();
        let (mut won, mut combos) = ([0.0; CLASSES], [1e-9; CLASSES]);
        for (combo, value) in Combo::all()
            .iter()
            .zip(&values[place])
            .filter(|it| !it.1.is_nan())
        {
            won[combo.class().index()] += *value as f32;
            combos[combo.class().index()] += 1.0;
        }
        Sample {
            standing: standing(matchups, &players, place),
            range: ranges[place],
            won: each(|at| won[at] / combos[at]),
            chances: each(|at| chance * combos[at]),
            depth,
            growth,
        }
    };
    (0..ranges.len()).map(of_place).collect()
}

/// Plays the flops between the ranges that `model` leads to.
pub(super) fn samples(model: Model) -> Vec<Sample> {
    let (meetings, flops, mut games) = (meetings(model), all_flops(), Vec::new());
    for (players, spacings) in (2..).zip(SPACINGS) {
        for (depth, spacing) in spacings.into_iter().enumerate().filter(|it| it.1 > 0) {
            let flops = flops[depth % spacing..].iter().step_by(spacing);
            games.extend(flops.map(|&flop| (players, depth, flop)));
        }
    }
    let play = |(number, (players, depth, flop)): (usize, (usize, usize, _))| {
        let ranges = draw(
            &meetings,
            players,
            DEPTHS[depth],
            &mut Rng::with_seed(number as u64),
        );
        sample(model.matchups, &ranges, flop, depth, number % RAKED.0 == 0)
    };
    let games = games.into_par_iter().enumerate().with_max_len(8);
    games.flat_map_iter(play).collect()
}
