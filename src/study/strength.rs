//! The equity of every combo in one seat: the heat map and the equity distribution.

use std::hint::select_unpredictable;

use serde::Serialize;

use super::deal::deal_hands;
use super::{Study, StudyError};
use crate::cards::{Card, Combo, HandClass, Range};
use crate::equity::combos::combo_equities;
use crate::eval::{evaluate, evaluate_many};
use crate::simd::Simd;

/// Boards to sweep heads-up: all that can follow a flop, and before it enough for 0.2 points.
const BOARDS: usize = 20_000;

/// Deals to sample with more players. A combo meets about two in three of them, which gives an error near 0.4 points.
const DEALS: usize = 24_000;

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    /// Pots won, weighted like `met`.
    won: f64,
    /// The weight of the deals to the others that leave room for the combo.
    met: f64,
}

/// What each of the 1,326 combos would be worth in one player's seat.
#[derive(Clone, Debug)]
pub struct Strengths {
    tallies: Vec<Tally>,
    /// Whether every deal was counted.
    pub exact: bool,
}

/// A range's combos in order of equity.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Distribution {
    /// Strongest first.
    pub combos: Vec<Ranked>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Ranked {
    pub hand: [Card; 2],
    /// In percent.
    pub equity: f64,
    /// How often the player holds it, in percent, given its weight and the others' ranges.
    pub percent: f64,
}

impl Strengths {
    /// The equity of `combo`, in percent; `None` if it cannot be dealt.
    pub fn combo(&self, combo: Combo) -> Option<f64> {
        self.weighted([(combo, 1.)])
    }

    /// The equity of a starting hand, in percent; `None` if it cannot be dealt.
    pub fn class(&self, class: HandClass) -> Option<f64> {
        self.weighted(class.combos().map(|combo| (combo, 1.)))
    }

    /// The combos of `range` that can be dealt, in order.
    pub fn distribution(&self, range: &Range) -> Distribution {
        let often = |combo: Combo, weight: f64| weight * self.tallies[combo.index()].met;
        let total: f64 = range.iter().map(|it| often(it.0, it.1)).sum();
        let rank = |(combo, weight): (Combo, f64)| {
            let percent = 100. * often(combo, weight) / total;
            Some(Ranked {
                hand: combo.cards(),
                equity: self.combo(combo)?,
                percent,
            })
        };
        let mut combos: Vec<Ranked> = range.iter().filter_map(rank).collect();
        combos.sort_by(|a, b| b.equity.total_cmp(&a.equity).then(b.hand.cmp(&a.hand)));
        Distribution { combos }
    }

    /// The equity of some weighted combos, in percent; `None` if none can be dealt.
    pub fn weighted(&self, combos: impl IntoIterator<Item = (Combo, f64)>) -> Option<f64> {
        let (mut won, mut met) = (0., 0.);
        for (combo, weight) in combos {
            won += weight * self.tallies[combo.index()].won;
            met += weight * self.tallies[combo.index()].met;
        }
        (met > 0.).then(|| 100. * won / met)
    }
}

impl Distribution {
    /// The equity of the combo that the strongest `percent` of the range ends with.
    pub fn at(&self, percent: f64) -> Option<f64> {
        let mut passed = 0.;
        let reached = self.combos.iter().find(|combo| {
            passed += combo.percent;
            passed >= percent
        });
        reached.or(self.combos.last()).map(|combo| combo.equity)
    }

    /// How much of the range, in percent, has under 25, 25 to 50, 50 to 75, and over 75% equity.
    pub fn quarters(&self) -> [f64; 4] {
        let mut quarters = [0.; 4];
        for combo in &self.combos {
            quarters[((combo.equity / 25.) as usize).min(3)] += combo.percent;
        }
        quarters
    }
}

impl Study<'_> {
    /// The equity of every combo in the player's seat, whether or not the player's range has it.
    pub fn strengths(&self) -> Result<Strengths, StudyError> {
        let (board, dead) = (self.deal.board_set(), self.deal.dead_set());
        if self.deal.ranges.len() > 2 {
            return self.sampled_strengths();
        }
        self.carry_on()?;
        let rival = &self.deal.ranges[1 - self.player];
        let mut tallies = vec![Tally::default(); Combo::COUNT];
        let ranges = [&Range::random(), rival];
        for found in combo_equities(Simd::chosen(), ranges, board, dead, BOARDS) {
            tallies[found.combo.index()] = Tally {
                won: found.weight * found.equity / 100.,
                met: found.weight,
            };
        }
        Ok(Strengths {
            tallies,
            exact: board.len() >= 3,
        })
    }

    /// Deals the others and the board, then shows down every combo that is left against them.
    fn sampled_strengths(&self) -> Result<Strengths, StudyError> {
        let mut random = fastrand::Rng::with_seed(Self::SEED);
        // The player's own hand must not narrow the others' ranges: it is what varies.
        let mut open = self.deal.clone();
        open.ranges[self.player] = Range::random();
        let others = open.hands_of(open.others(self.player));

        let mut tallies = vec![Tally::default(); Combo::COUNT];
        let combos = Combo::all().map(Combo::set);
        let (mut hands, mut own_ranks) = (combos, Vec::new());
        for _ in 0..DEALS {
            self.carry_on()?;
            let mut board = self.deal.board_set();
            let mut used = board | self.deal.dead_set();
            let Some((holes, weight)) = deal_hands(&others, &mut used, &mut random) else {
                continue;
            };
            while board.len() < 5 {
                let card = Card::from_index(random.usize(..52)).expect("below 52");
                if used.insert(card) {
                    board.insert(card);
                }
            }
            let ranks: Vec<_> = holes.iter().map(|&hole| evaluate(hole | board)).collect();
            let best = ranks.iter().max().expect("a deal has two players");
            let split = weight / (1 + ranks.iter().filter(|&rank| rank == best).count()) as f64;
            // A blocked combo is ranked as another hand and given no weight: selecting, unlike
            // skipping, leaves these loops without branches to mispredict.
            let (best, stand_in) = (*best, holes[0]);
            for (hand, &hole) in hands.iter_mut().zip(&combos) {
                *hand = board | select_unpredictable(hole.intersects(used), stand_in, hole);
            }
            own_ranks.clear();
            evaluate_many(&hands, &mut own_ranks);
            let worth = [(0., 0.), (0., weight), (split, weight), (weight, weight)];
            for ((tally, hole), &rank) in tallies.iter_mut().zip(&combos).zip(&own_ranks) {
                let outcome = 1 + usize::from(rank >= best) + usize::from(rank > best);
                let (won, met) = worth[outcome * usize::from(!hole.intersects(used))];
                tally.won += won;
                tally.met += met;
            }
        }
        Ok(Strengths {
            tallies,
            exact: false,
        })
    }
}
