//! The shipped equilibria: a chart for each number of players, depth and ante.
//!
//! A chart starts with a player who is first in. One chart serves that position at every table, so the
//! button's is the same at three seats as at ten.

use std::io::{Read, Write};
use std::sync::OnceLock;

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use rayon::prelude::*;

use super::cfr::{Game, Strategies};
use super::matchups::{ByClass, CLASSES, ClassRange, MATCHUPS, by_class, each};
use super::realisation::REALISATION;
use super::sizes::{Sizes, table};
use super::terminal::Model;
use crate::cancel::Cancel;
use crate::game::{Betting, MAX_SEATS, Payoff};

const DEPTHS: [f32; 16] = [
    5.0, 6.0, 7.0, 8.0, 10.0, 12.0, 15.0, 20.0, 25.0, 30.0, 40.0, 50.0, 70.0, 100.0, 150.0, 200.0,
];
/// All of a table's antes together, in big blinds.
const ANTES: [f32; 2] = [0.0, 1.0];
const CHARTS: usize = DEPTHS.len() * ANTES.len() * MAX_SEATS;
const SIZES: Sizes = Sizes {
    push_or_fold: false,
    most_entrants: 3,
    whole: false,
};
/// The nodes times the iterations of a chart that is neither small nor large.
const VISITS: usize = 200_000;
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

/// The tree of chart `number`, with nothing solved.
fn blank(number: usize) -> Strategies {
    let (players, kind) = (number % MAX_SEATS + 1, number / MAX_SEATS);
    let (depth, antes) = (DEPTHS[kind / ANTES.len()], ANTES[kind % ANTES.len()]);
    // No game has one player, so that place is for a table of two.
    let stacks = vec![depth.into(); players.max(2)];
    Strategies::new(table(&stacks, &[antes.into()], players == 1), SIZES)
}

fn nearest(known: &[f32], distance: impl Fn(f32) -> f32) -> usize {
    let by = |a: &usize, b: &usize| distance(known[*a]).total_cmp(&distance(known[*b]));
    (0..known.len()).min_by(by).unwrap_or_default()
}

/// The chart nearest to a game between so many `players`, of whom the first is first in.
pub(super) fn chart(players: usize, heads_up: bool, depth: f32, antes: f32) -> &'static Strategies {
    static OPENED: [OnceLock<Strategies>; CHARTS] = [const { OnceLock::new() }; CHARTS];
    let depth = nearest(&DEPTHS, |known| (known / depth.max(1.0)).ln().abs());
    let kind = depth * ANTES.len() + nearest(&ANTES, |known| (known - antes).abs());
    let number = kind * MAX_SEATS + if heads_up { 0 } else { players - 1 };
    OPENED[number].get_or_init(|| open(number))
}

fn open(number: usize) -> Strategies {
    let (ends, charts) = STORED.split_at(4 * CHARTS);
    let end = |chart: usize| u32::from_le_bytes(ends.as_chunks().0[chart]) as usize;
    let mut bytes = Vec::new();
    ZlibDecoder::new(&charts[number.checked_sub(1).map_or(0, end)..end(number)])
        .read_to_end(&mut bytes)
        .expect("the shipped table is whole");
    let (mut chart, mut rows) = (blank(number), bytes.as_chunks::<CLASSES>().0.iter());
    for id in 0..chart.tree.len() {
        if let [first, others @ ..] = &mut chart.shares[chart.tree[id].children.clone()] {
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

/// How likely each hand is once those before the first at `root` have folded, at a table of six.
/// They fold low cards, and so leave more high ones.
fn after_folds(root: &Betting) -> ByClass {
    let folds = if root.is_heads_up() {
        0
    } else {
        6usize.saturating_sub(root.dealt().len())
    };
    let folded = ClassRange::new(by_class(|class| f32::from(class.top_share() > 0.25)));
    each(|class| (folded.met[class] / folded.met[0]).powi(folds as i32))
}

/// Solves every chart, and gives the table as it is stored.
pub fn write(model: Model) -> Vec<u8> {
    let solved = |number: usize| {
        let mut chart = blank(number);
        let (root, nodes) = (chart.tree.root, chart.tree.len());
        let game = Game {
            model,
            ranges: &vec![after_folds(&root); root.dealt().len()],
            payoff: &Payoff::default(),
        };
        chart.solve(
            game,
            (VISITS / nodes).clamp(120, 800) as u32,
            &Cancel::NEVER,
        );
        let mut deflated = ZlibEncoder::new(Vec::new(), Compression::best());
        for id in 0..nodes {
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
            let chart = open(number);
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
