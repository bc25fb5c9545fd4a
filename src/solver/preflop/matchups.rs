//! How each starting hand fares against each other, with all five cards to come.

use std::array;
use std::sync::LazyLock;

use crate::cards::{HandClass, Range};
use crate::equity::{Budget, Query};
use crate::simd::floats::{FloatRow, Floats, WIDTH};
use crate::simd::{Kernel, Lanes, Simd};

pub(crate) const CLASSES: usize = HandClass::COUNT;
const ROWS: usize = CLASSES.div_ceil(WIDTH);

/// A figure for each starting hand, by [`HandClass::index`].
pub(crate) type ByClass = [f32; CLASSES];

/// The percents of all hands that the two opponents hold when a hand's swing is measured.
const FIELDS: [f64; 2] = [8.0, 50.0];
/// A stored fraction is a whole number out of this.
const ONE: f32 = 65535.0;
/// A combo that is less than this part of a range is left out of a sum over it.
const NEGLIGIBLE: f32 = 1e-6;

/// The shipped table. `CONTRIBUTING.md` says how to build it again.
pub(crate) static MATCHUPS: LazyLock<Matchups> =
    LazyLock::new(|| Matchups::read(include_bytes!("../../../tables/matchups.bin")));

#[derive(Debug)]
pub(crate) struct Matchups {
    /// For each opposing class: each hand's equity against it, times the combos of it that the hand leaves.
    wins: Vec<[FloatRow; ROWS]>,
    /// The same for the chance of a tie.
    ties: Vec<[FloatRow; ROWS]>,
    /// For each of the [`FIELDS`], a hand's equity against one opponent from it, and its swing there:
    /// the correlation between beating one opponent and beating another.
    swings: [[ByClass; 2]; 2],
}

/// A range, and what it is to each hand that meets it.
#[derive(Debug, Clone)]
pub(crate) struct ClassRange {
    pub weights: ByClass,
    /// The weighted combos that the hand does not block.
    pub met: ByClass,
    /// The weighted combos in all.
    pub combos: f32,
}

/// The `figure` of each index. Unlike `array::from_fn`, this is sure to become vector code.
#[inline(always)]
pub(crate) fn each(figure: impl Fn(usize) -> f32) -> ByClass {
    let mut figures = [0.0; CLASSES];
    for (at, place) in figures.iter_mut().enumerate() {
        *place = figure(at);
    }
    figures
}

pub(crate) fn by_class(mut figure: impl FnMut(HandClass) -> f32) -> ByClass {
    let mut figures = [0.0; CLASSES];
    HandClass::all().for_each(|class| figures[class.index()] = figure(class));
    figures
}

/// How many combos each class has.
pub(crate) const COMBOS: ByClass = {
    let (mut combos, mut at) = ([0.0; CLASSES], 0);
    while at < CLASSES {
        let (row, column) = (at / 13, at % 13);
        combos[at] = if row == column {
            6.0
        } else if row < column {
            4.0
        } else {
            12.0
        };
        at += 1;
    }
    combos
};

/// The sum of the products, in lanes that the compiler can vectorise.
#[inline(always)]
pub(crate) fn dot(a: &ByClass, b: &ByClass) -> f32 {
    let mut lanes = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        (0..8).for_each(|lane| lanes[lane] += a[lane] * b[lane]);
    }
    lanes.iter().sum::<f32>() + a[CLASSES - 1] * b[CLASSES - 1]
}

/// The weights are rounded, so that 0.65 does not print with the noise of a 32-bit float.
pub(crate) fn to_range(weights: &ByClass) -> Range {
    Range::from_fn(|combo| (1e4 * f64::from(weights[combo.class().index()])).round() / 1e4)
}

impl ClassRange {
    #[inline(always)]
    pub fn new(weights: ByClass) -> ClassRange {
        // One card is in 3 combos of its pair, and in 1 suited and 3 offsuit ones with each other rank.
        let mut with_card = [0.0; 13];
        let shares = each(|at| weights[at] * COMBOS[at] / 4.0);
        for (rank, row) in shares.as_chunks::<13>().0.iter().enumerate() {
            (0..13).for_each(|other| with_card[other] += row[other] + shares[13 * other + rank]);
        }
        let combos = 2.0 * with_card.iter().sum::<f32>();
        let mut met = weights;
        for (row, own) in met.chunks_exact_mut(13).zip(with_card) {
            for (met, other) in row.iter_mut().zip(with_card) {
                *met = (*met + combos - own - other).max(1e-6 * combos + 1e-30);
            }
        }
        ClassRange {
            weights,
            met,
            combos,
        }
    }

    /// The mean of `figures` over the range.
    #[inline(always)]
    pub fn mean(&self, figures: &ByClass) -> f32 {
        let combos = each(|at| self.weights[at] * COMBOS[at]);
        dot(&combos, figures) / self.combos.max(1e-30)
    }
}

fn fractions(bytes: &[u8]) -> impl Iterator<Item = f32> {
    let pairs = bytes.as_chunks().0.iter();
    pairs.map(|&pair| f32::from(u16::from_le_bytes(pair)) / ONE)
}

impl Matchups {
    pub fn read(bytes: &[u8]) -> Matchups {
        let mut numbers = fractions(bytes);
        let mut row = || -> ByClass { array::from_fn(|_| numbers.next().expect("a whole table")) };
        let mut square = || {
            let against = |class| {
                let (figures, mut rows) = (row(), [FloatRow::default(); ROWS]);
                let alone = ClassRange::new(each(|at| f32::from(at == class)));
                for at in 0..CLASSES {
                    rows[at / WIDTH].0[at % WIDTH] = figures[at] * alone.met[at];
                }
                rows
            };
            (0..CLASSES).map(against).collect()
        };
        Matchups {
            wins: square(),
            ties: square(),
            swings: FIELDS.map(|_| [row(), row()]),
        }
    }

    /// Works out the table, as [`Matchups::read`] takes it: the equities exactly, the swings from a sample.
    pub fn measure() -> Vec<u8> {
        let chances = |class: HandClass, others: &[&Range], budget: Budget| {
            // By the symmetry of suits, one combo stands for its class.
            let hand = Range::from(class.combos().next().expect("a class has combos"));
            let players = [&hand].into_iter().chain(others.iter().copied()).cloned();
            let report = Query::new(players.collect()).run(&budget.seed(0));
            let own = &report.expect("these hands can meet").players[0];
            [own.equity, own.tie].map(|percent| percent as f32 / 100.0)
        };
        let equity = |class, others: &[&Range], budget| chances(class, others, budget)[0];
        let (mut rows, mut ties) = (vec![[0.0; CLASSES]; CLASSES], vec![[0.0; CLASSES]; CLASSES]);
        for opposing in HandClass::all() {
            let range = Range::from_fn(|combo| f64::from(combo.class() == opposing));
            for class in HandClass::all().filter(|it| it.index() >= opposing.index()) {
                let [equity, tie] = chances(class, &[&range], Budget::exact().threads(1));
                let (own, other) = (class.index(), opposing.index());
                (rows[own][other], ties[own][other]) = (1.0 - equity, tie);
                (rows[other][own], ties[other][own]) = (equity, tie);
            }
        }
        rows.extend(ties);
        for field in FIELDS.map(Range::top) {
            let one = by_class(|class| equity(class, &[&field], Budget::exact()));
            let swings = by_class(|class| {
                let both = equity(class, &[&field, &field], Budget::auto().precision(0.03));
                let one = one[class.index()];
                (both - one * one) / (one * (1.0 - one))
            });
            rows.extend([one, swings]);
        }
        let stored = rows.as_flattened().iter().map(|x| (x * ONE).round() as u16);
        stored.flat_map(u16::to_le_bytes).collect()
    }

    /// Each hand's equity against `range`, from 0 to 1.
    pub fn equities(&self, range: &ClassRange) -> ByClass {
        let equities = against(&self.wins, range);
        each(|at| equities[at].clamp(0.01, 0.99))
    }

    /// How often each hand ties with `range`.
    pub fn ties(&self, range: &ClassRange) -> ByClass {
        against(&self.ties, range)
    }

    /// Each hand's swing against opponents whom it beats, one at a time, as often as `equities` say.
    pub fn swings(&self, equities: &ByClass) -> ByClass {
        let [[low, at_low], [high, at_high]] = &self.swings;
        each(|at| {
            let way = (equities[at] - low[at]) / (high[at] - low[at]).max(0.02);
            (at_low[at] + way.clamp(0.0, 1.0) * (at_high[at] - at_low[at])).max(0.0)
        })
    }
}

/// Each hand's mean figure in `table`, over the hands of `range` that it can meet.
fn against(table: &[[FloatRow; ROWS]], range: &ClassRange) -> ByClass {
    let sums = Simd::chosen().run(Product(table, &range.weights, NEGLIGIBLE * range.combos));
    let sums = sums.map(|row| row.0);
    let sums = &sums.as_flattened()[..CLASSES];
    each(|at| sums[at] / range.met[at])
}

/// The sum of the rows whose weight is above a least one, each times its weight.
struct Product<'a>(&'a [[FloatRow; ROWS]], &'a ByClass, f32);

impl Kernel for Product<'_> {
    type Output = [FloatRow; ROWS];

    #[inline(always)]
    fn run<V: Lanes>(self) -> Self::Output {
        let mut sums = [V::Floats::splat(0.0); ROWS];
        for (row, &weight) in self.0.iter().zip(self.1).filter(|it| *it.1 > self.2) {
            for at in 0..ROWS {
                sums[at] = sums[at] + V::Floats::load(&row[at]) * V::Floats::splat(weight);
            }
        }
        let mut rows = [FloatRow::default(); ROWS];
        for at in 0..ROWS {
            rows[at] = sums[at].row();
        }
        rows
    }
}
