//! Win rates and their errors.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::BIG_BLIND;
use super::rotation::{BadAnswers, RotationResult};
use crate::game::MAX_SEATS;

/// A win rate. It prints with its 95% interval, as `+41.2 ± 12.3`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// Big blinds won in 100 hands.
    pub bb_per_100: f64,
    /// Its standard error; infinite with fewer than two deals.
    pub std_error: f64,
}

impl Score {
    /// Half the width of the 95% interval.
    pub fn margin(self) -> f64 {
        1.96 * self.std_error
    }

    /// Whether the whole 95% interval is above 0.
    pub fn is_winning(self) -> bool {
        self.bb_per_100 > self.margin()
    }

    /// The mean of independent scores.
    pub fn mean(scores: &[Score]) -> Score {
        let count = scores.len() as f64;
        let variance: f64 = scores.iter().map(|score| score.std_error.powi(2)).sum();
        Score {
            bb_per_100: scores.iter().map(|score| score.bb_per_100).sum::<f64>() / count,
            std_error: variance.sqrt() / count,
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:+.1} ± {:.1}", self.bb_per_100, self.margin()))
    }
}

/// How one entrant did.
#[derive(Debug, Clone, PartialEq)]
pub struct Standing {
    pub score: Score,
    /// The late, missing or illegal answers.
    pub faults: u64,
    /// What was wrong with the first of them.
    pub first_fault: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Report {
    pub hands: u64,
    /// In the order of the entrants.
    pub standings: Vec<Standing>,
}

/// One entrant's sums over deals, of `x`, their gain in big blinds in a deal's `n` rotations.
#[derive(Debug, Clone, Default)]
struct Sums {
    x: f64,
    xx: f64,
    xn: f64,
    faults: BadAnswers,
}

/// Running totals. The unit is the deal, because its rotations are not independent.
#[derive(Default)]
pub(super) struct Totals {
    deals: u64,
    hands: u64,
    nn: f64,
    entrants: Vec<Sums>,
}

impl Totals {
    pub fn new(entrants: usize) -> Totals {
        Totals {
            entrants: vec![Sums::default(); entrants],
            ..Totals::default()
        }
    }

    /// Adds the tables that played the same deals.
    pub fn add(&mut self, sitting: &[RotationResult]) {
        let deals = sitting.iter().map(|table| table.nets.len()).max();
        for deal in 0..deals.unwrap_or(0) {
            let (mut chips, mut rotations) = ([0.0; MAX_SEATS], 0_u32);
            for table in sitting.iter().filter(|table| deal < table.nets.len()) {
                rotations += 1;
                for (&entrant, net) in table.seating.iter().zip(table.nets[deal]) {
                    chips[entrant] += net;
                }
            }
            let n = f64::from(rotations);
            self.deals += 1;
            self.hands += u64::from(rotations);
            self.nn += n * n;
            for (sums, chips) in self.entrants.iter_mut().zip(chips) {
                let x = chips / BIG_BLIND.as_f64();
                sums.x += x;
                sums.xx += x * x;
                sums.xn += x * n;
            }
        }
        for table in sitting {
            for (&entrant, faults) in table.seating.iter().zip(&table.faults) {
                let all = &mut self.entrants[entrant].faults;
                all.count += faults.count;
                all.first = all.first.take().or_else(|| faults.first.clone());
            }
        }
    }

    pub fn report(self) -> Report {
        let (deals, hands) = (self.deals as f64, self.hands.max(1) as f64);
        let standing = |sums: Sums| {
            let mean = sums.x / hands;
            let residuals = (sums.xx - 2.0 * mean * sums.xn + mean * mean * self.nn).max(0.0);
            let std_error = match self.deals {
                0 | 1 => f64::INFINITY,
                _ => (residuals * deals / (deals - 1.0)).sqrt() / hands,
            };
            // Rounding drops the dust that adding shares of pots leaves on an exact 0.
            let per_100 = |rate: f64| (rate * 1e8).round() / 1e6 + 0.0;
            Standing {
                score: Score {
                    bb_per_100: per_100(mean),
                    std_error: per_100(std_error),
                },
                faults: sums.faults.count,
                first_fault: sums.faults.first,
            }
        };
        Report {
            hands: self.hands,
            standings: self.entrants.into_iter().map(standing).collect(),
        }
    }
}
