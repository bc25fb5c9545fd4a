//! How much of the pot a starting hand wins after the flop, and how large that pot becomes.
//!
//! This is a least-squares fit to the solver's own play in `samples`: by the hand's equity, its position,
//! its range's equity and a term of its own.

use std::array;
use std::sync::LazyLock;

use super::matchups::{ByClass, CLASSES, by_class, each};
use crate::cards::{HandClass, Rank};

/// The stacks behind, in pots, at which it is measured.
pub(super) const DEPTHS: [f32; 5] = [1.0, 2.5, 6.0, 16.0, 45.0];
/// How far a share is off, about, in pots: what a fit with twice the terms would change on flops that
/// neither was fitted to.
pub(super) const ERROR: f32 = 0.02;
const TERMS: usize = 10;
const TRAITS: usize = 10;
/// A hand's own term is held to what its traits say as much as by this many times its samples: between
/// two players, where every flop is played, and between more.
const DOUBTS: [f64; 2] = [0.1, 3.0];
/// No range of the samples leads or trails by more, so the fit says nothing beyond it.
const GREATEST_LEAD: f32 = 0.17;

/// The shipped table. `CONTRIBUTING.md` says how to build it again.
pub(super) static REALISATION: LazyLock<Realisation> =
    LazyLock::new(|| Realisation::read(include_bytes!("../../../tables/realisation.bin")));

/// For two players and for more, at each of the [`DEPTHS`].
#[derive(Debug)]
pub(crate) struct Realisation([[Fit; DEPTHS.len()]; 2]);

#[derive(Debug)]
struct Fit {
    factors: [f32; TERMS],
    own: ByClass,
    /// What is added to the pot on average, in pots.
    added: f32,
}

/// One player's hands on coming to the flop.
pub(super) struct Standing {
    /// Against all the others together, and the mean of those against each.
    pub equities: ByClass,
    pub against_each: ByClass,
    /// By how much the range's mean of the latter exceeds a half.
    pub lead: f32,
    pub players: usize,
    /// How many act before this one.
    pub place: usize,
}

/// One player's hands on one flop.
pub(super) struct Sample {
    /// Which of the [`DEPTHS`] it is at.
    pub depth: usize,
    pub standing: Standing,
    pub range: ByClass,
    /// The share of the pot that each hand wins, and how likely the flop is with that hand.
    pub won: ByClass,
    pub chances: ByClass,
    /// How many times as large the pot became, if that was measured.
    pub growth: Option<f32>,
}

impl Standing {
    /// What a term that does not grow with equity counts for. In a crowd all shares are smaller.
    #[inline(always)]
    fn scale(&self) -> f32 {
        3.0 / self.players.max(3) as f32
    }

    #[inline(always)]
    fn terms(&self, class: usize) -> [f32; TERMS] {
        let (equity, edge) = (self.equities[class], self.against_each[class] - 0.5);
        let position = 2.0 * self.place as f32 / (self.players - 1) as f32 - 1.0;
        let lead = self.lead.clamp(-GREATEST_LEAD, GREATEST_LEAD);
        [
            equity,
            equity * edge,
            equity * edge * edge,
            equity * edge * edge * edge,
            equity * position,
            equity * position * edge,
            equity * position * edge * edge,
            // The lead counts once. Its products with the other terms follow what the few ranges of
            // the samples happen to hold, and make a solve trap with its best hands.
            equity * lead,
            self.scale() * position,
            self.scale(),
        ]
    }
}

/// What hands that play alike have in common.
fn traits(class: HandClass) -> [f32; TRAITS] {
    let [high, low] = [class.high(), class.low()].map(|rank| rank.index() as f32 / 12.0);
    let [pair, suited, ace] = [
        class.is_pair(),
        class.is_suited(),
        class.high() == Rank::Ace,
    ]
    .map(f32::from);
    let connected = (1.0 - pair) * (1.0 - 2.4 * (high - low)).max(0.0);
    [
        pair,
        pair * low,
        pair * low * low,
        suited,
        suited * ace,
        ace,
        connected,
        connected * low,
        high,
        low,
    ]
}

/// Solves the equations whose rows end in their right sides. They are those of a least-squares fit, and so
/// need no pivoting.
fn eliminate(mut rows: Vec<Vec<f64>>) -> Vec<f32> {
    for at in 0..rows.len() {
        let pivot: Vec<f64> = rows[at].iter().map(|it| it / rows[at][at]).collect();
        for row in &mut rows {
            let factor = row[at];
            (row.iter_mut().zip(&pivot)).for_each(|(it, pivot)| *it -= factor * pivot);
        }
        rows[at] = pivot;
    }
    rows.iter().map(|row| row[rows.len()] as f32).collect()
}

impl Fit {
    fn to(samples: &[&Sample], doubt: f64) -> Fit {
        const SHARED: usize = TERMS + TRAITS;
        let mut rows = vec![vec![0.0; SHARED + CLASSES + 1]; SHARED + CLASSES];
        for (sample, class) in samples
            .iter()
            .flat_map(|it| HandClass::all().map(move |class| (it, class)))
        {
            let (standing, at) = (&sample.standing, class.index());
            let terms = standing
                .terms(at)
                .into_iter()
                .chain(traits(class).map(|it| it * standing.scale()));
            let gain = sample.won[at] - standing.equities[at];
            let own = [(SHARED + at, standing.scale()), (SHARED + CLASSES, gain)];
            let figures: Vec<(usize, f32)> = terms.enumerate().chain(own).collect();
            // A hand outside the range counts too, as a solve has to know whether to bring it in.
            let weight = f64::from(sample.chances[at] * (0.3 + sample.range[at]));
            for &(row, a) in &figures[..=SHARED] {
                for &(column, b) in &figures {
                    rows[row][column] += weight * f64::from(a) * f64::from(b);
                }
            }
        }
        (SHARED..rows.len()).for_each(|at| rows[at][at] *= 1.0 + doubt);
        let (factors, growths) = (eliminate(rows), samples.iter().flat_map(|it| it.growth));
        let own = |class: HandClass| {
            let of_traits = traits(class)
                .into_iter()
                .zip(&factors[TERMS..])
                .map(|(a, b)| a * b);
            of_traits.sum::<f32>() + factors[SHARED + class.index()]
        };
        Fit {
            factors: array::from_fn(|at| factors[at]),
            own: by_class(own),
            added: growths.clone().sum::<f32>() / growths.count() as f32 - 1.0,
        }
    }
}

impl Realisation {
    pub fn read(bytes: &[u8]) -> Realisation {
        let mut numbers = bytes.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it));
        let mut next = |_| numbers.next().expect("a whole table");
        let mut fit = |_| Fit {
            factors: array::from_fn(&mut next),
            own: array::from_fn(&mut next),
            added: next(0),
        };
        Realisation(array::from_fn(|_| array::from_fn(&mut fit)))
    }

    /// The table that fits `samples`, as [`Realisation::read`] takes it.
    pub(super) fn fit(samples: &[Sample]) -> Vec<u8> {
        let mut numbers = Vec::new();
        for (is_multiway, doubt) in [false, true].into_iter().zip(DOUBTS) {
            for depth in 0..DEPTHS.len() {
                let is_alike =
                    |it: &&Sample| (it.standing.players > 2, it.depth) == (is_multiway, depth);
                let fit = Fit::to(&samples.iter().filter(is_alike).collect::<Vec<_>>(), doubt);
                numbers.extend(fit.factors.into_iter().chain(fit.own).chain([fit.added]));
            }
        }
        numbers.into_iter().flat_map(f32::to_le_bytes).collect()
    }

    /// The fits on either side of `depth`, each with its weight. With nothing behind, a hand has its equity.
    fn around(&self, depth: f32, players: usize) -> [(&Fit, f32); 2] {
        let fits = &self.0[usize::from(players > 2)];
        let upper = DEPTHS
            .partition_point(|&known| known < depth)
            .min(DEPTHS.len() - 1);
        let Some(lower) = upper.checked_sub(1) else {
            return [(&fits[0], 0.0), (&fits[0], (depth / DEPTHS[0]).sqrt())];
        };
        let way = ((depth / DEPTHS[lower]).ln() / (DEPTHS[upper] / DEPTHS[lower]).ln()).min(1.0);
        [(&fits[lower], 1.0 - way), (&fits[upper], way)]
    }

    /// How many times as large a pot between so many `players` becomes, with `depth` pots behind.
    pub(super) fn growth(&self, depth: f32, players: usize) -> f32 {
        let added = self
            .around(depth, players)
            .map(|(fit, weight)| weight * fit.added);
        1.0 + added[0] + added[1]
    }

    /// The share of the pot that each hand wins, with `depth` pots behind. A hand can always give up.
    #[inline(always)]
    pub(super) fn shares(&self, depth: f32, standing: &Standing) -> ByClass {
        let [(lower, of_lower), (upper, of_upper)] = self.around(depth, standing.players);
        let factors: [f32; TERMS] =
            array::from_fn(|at| of_lower * lower.factors[at] + of_upper * upper.factors[at]);
        let mut shares = [0.0; CLASSES];
        for (class, share) in shares.iter_mut().enumerate() {
            let own = of_lower * lower.own[class] + of_upper * upper.own[class];
            *share = standing.equities[class] + standing.scale() * own;
            for (term, factor) in standing.terms(class).into_iter().zip(factors) {
                *share += term * factor;
            }
        }
        each(|class| shares[class].max(1e-3))
    }
}
