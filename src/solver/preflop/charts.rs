//! The shipped equilibria: what the solver finds for each number of players, depth, and ante or rake.
//!
//! A chart starts with a player who is first in. One chart serves that position at every table, so the
//! button's is the same at three seats as at ten.

use std::io::{Read, Write};
use std::sync::OnceLock;

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use rayon::prelude::*;

use super::cfr::Work;
use super::matchups::{ByClass, CLASSES, ClassRange, MATCHUPS, by_class, each};
use super::realisation::REALISATION;
use super::sizes::{BIG_BLIND, Sizes, table};
use super::strategies::{Strategies, Values};
use super::terminal::{ByPlayer, Model};
use super::walk::Game;
use crate::cancel::Cancel;
use crate::game::{Chips, MAX_SEATS, Payoff, Rake};
use crate::solver::tree::NodeId;

const DEPTHS: [f32; 16] = [
    5.0, 6.0, 7.0, 8.0, 10.0, 12.0, 15.0, 20.0, 25.0, 30.0, 40.0, 50.0, 70.0, 100.0, 150.0, 200.0,
];
/// The rake of the raked charts, which are for the depths from the one at this place on.
const RAKE: Rake = Rake {
    percent: 5.0,
    cap: Some(Chips(3 * BIG_BLIND)),
};
const FIRST_RAKED: usize = 10;
/// The plain charts come first, then those with one big blind of antes, and then the raked ones.
pub(super) const CHARTS: usize = (3 * DEPTHS.len() - FIRST_RAKED) * MAX_SEATS;
const SIZES: Sizes = Sizes {
    push_or_fold: false,
    most_entrants: 3,
    most_in_pot: 3,
    whole: false,
};
const WORK: Work = Work {
    visits: 700_000,
    iterations: [200, 1000],
};
/// A stored share is a whole number out of this.
const ONE: f32 = 20.0;

/// Where each chart ends, and then each chart deflated: the shares of each action but a decision's first.
static STORED: &[u8] = include_bytes!("../../../tables/preflop.bin");

impl Model<'static> {
    pub fn shipped() -> Model<'static> {
        Model {
            matchups: &MATCHUPS,
            realisation: &REALISATION,
        }
    }
}

#[derive(Debug)]
pub(super) struct Chart {
    pub strategies: Strategies,
    /// In big blinds.
    pub depth: f32,
    pub payoff: Payoff,
    /// By node, once they have been asked for.
    values: Vec<OnceLock<Values>>,
}

impl Chart {
    /// Chart `number`, with nothing solved.
    fn blank(number: usize) -> Chart {
        let (players, kind) = (number % MAX_SEATS + 1, number / MAX_SEATS);
        let (terms, is_raked) = (kind / DEPTHS.len(), kind >= 2 * DEPTHS.len());
        let depth = DEPTHS[kind % DEPTHS.len() + if is_raked { FIRST_RAKED } else { 0 }];
        // No game has one player, so that place is for a table of two.
        let stacks = vec![depth.into(); players.max(2)];
        let root = table(&stacks, &[f64::from(terms == 1)], players == 1);
        let strategies = Strategies::new(root, SIZES).expect("the tree is small");
        Chart {
            values: vec![OnceLock::new(); strategies.tree.len()],
            payoff: Payoff {
                rake: if is_raked { RAKE } else { Rake::default() },
                prizes: Vec::new(),
            },
            strategies,
            depth,
        }
    }

    /// The same, solved for so long.
    pub fn solved(number: usize, model: Model, work: Work) -> Chart {
        let mut chart = Chart::blank(number);
        let players = chart.strategies.tree.root.dealt().len();
        let game = Game {
            model,
            ranges: &chart.dealt(&vec![[1.0; CLASSES]; players]),
            payoff: &chart.payoff,
        };
        chart.strategies.solve(game, None, work, &Cancel::NEVER);
        chart
    }

    /// The `ranges` as they are dealt to the chart's players, at a table of six.
    fn dealt(&self, ranges: &[ByClass]) -> ByPlayer<ByClass> {
        let root = &self.strategies.tree.root;
        let seats: usize = if root.is_heads_up() { 2 } else { 6 };
        after_folds(ranges, seats.saturating_sub(root.dealt().len()))
    }

    /// Those at decision `id`, to which these `ranges` come.
    pub fn values(&self, id: NodeId, ranges: &[ByClass]) -> &Values {
        let game = Game {
            model: Model::shipped(),
            ranges: &self.dealt(ranges),
            payoff: &self.payoff,
        };
        self.values[id].get_or_init(|| self.strategies.values(id, game))
    }
}

/// The `ranges` once so many have folded first in. They fold low cards, and so leave more high ones.
pub(super) fn after_folds(ranges: &[ByClass], folds: usize) -> ByPlayer<ByClass> {
    let folded = ClassRange::new(by_class(|class| f32::from(class.top_share() > 0.25)));
    let chances = each(|at| (folded.met[at] / folded.met[0]).powi(folds as i32));
    let dealt = |range: &ByClass| each(|at| range[at] * chances[at]);
    ranges.iter().map(dealt).collect()
}

/// The chart nearest to a game between so many `players`, of whom the first is first in. The amounts are
/// in big blinds, and `rake` is that of a pot of 20.
pub(super) fn chart(
    players: usize,
    heads_up: bool,
    depth: f32,
    antes: f32,
    rake: f32,
) -> &'static Chart {
    static OPENED: [OnceLock<Chart>; CHARTS] = [const { OnceLock::new() }; CHARTS];
    let distance = |at: &usize| (DEPTHS[*at] / depth.max(1.0)).ln().abs();
    let nearest = (0..DEPTHS.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let kind = match nearest.unwrap_or_default() {
        depth if antes > 0.5 => DEPTHS.len() + depth,
        depth @ FIRST_RAKED.. if rake > 0.5 => 2 * DEPTHS.len() + depth - FIRST_RAKED,
        depth => depth,
    };
    let number = kind * MAX_SEATS + if heads_up { 0 } else { players - 1 };
    OPENED[number].get_or_init(|| open(number))
}

fn open(number: usize) -> Chart {
    let (ends, charts) = STORED.split_at(4 * CHARTS);
    let end = |chart: usize| u32::from_le_bytes(ends.as_chunks().0[chart]) as usize;
    let mut bytes = Vec::new();
    ZlibDecoder::new(&charts[number.checked_sub(1).map_or(0, end)..end(number)])
        .read_to_end(&mut bytes)
        .expect("the shipped table is whole");
    let (mut chart, mut rows) = (Chart::blank(number), bytes.as_chunks::<CLASSES>().0.iter());
    let Strategies { tree, shares, .. } = &mut chart.strategies;
    for id in 0..tree.len() {
        if let [first, others @ ..] = &mut shares[tree[id].children.clone()] {
            *first = [1.0; CLASSES];
            for shares in others {
                let row = rows.next().expect("the table was built for this tree");
                *shares = row.map(|share| f32::from(share) / ONE);
                let rest = first.iter_mut().zip(&*shares);
                rest.for_each(|(rest, share)| *rest = ((*rest - share) * ONE).round() / ONE);
            }
        }
    }
    assert!(rows.next().is_none(), "the table was built for this tree");
    chart
}

/// Solves every chart, and gives the table as it is stored.
pub fn write(model: Model) -> Vec<u8> {
    let solved = |number: usize| {
        let chart = Chart::solved(number, model, WORK).strategies;
        let mut deflated = ZlibEncoder::new(Vec::new(), Compression::best());
        for id in 0..chart.tree.len() {
            let [first, others @ ..] = &chart.shares[chart.tree[id].children.clone()] else {
                continue;
            };
            // Rounding the running sum keeps a decision's shares adding up to one.
            let mut sums = *first;
            for shares in others {
                let row: [u8; CLASSES] = std::array::from_fn(|class| {
                    let before = (sums[class] * ONE).round();
                    sums[class] += shares[class];
                    ((sums[class] * ONE).round() - before) as u8
                });
                deflated.write_all(&row).expect("a vector takes any write");
            }
        }
        deflated.finish().expect("a vector takes any write")
    };
    let charts: Vec<Vec<u8>> = (0..CHARTS)
        .into_par_iter()
        .with_max_len(1)
        .map(solved)
        .collect();
    let ends = charts.iter().scan(0, |end, chart| {
        *end += chart.len() as u32;
        Some(end.to_le_bytes())
    });
    ends.flatten().chain(charts.concat()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_chart_is_solved_and_fits_its_tree() {
        assert!(STORED.len() < 5_900_000);
        for number in 0..CHARTS {
            let chart = open(number).strategies;
            let folds = &chart.shares[1];
            // Aces come first, and the last column but one of the last row is 32o.
            assert_eq!(folds[0], 0.0, "chart {number}");
            assert!(
                folds[CLASSES - 2] > 0.9 || chart.tree.root.dealt().len() == 2,
                "chart {number}"
            );
        }
    }
}
