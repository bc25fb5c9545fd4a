//! A player's winnings over time.

/// Twice the dots across a graph.
const MAX_POINTS: usize = 256;

/// One hand's result in whole units of money. It is small, as one is kept for each player of each hand.
#[derive(Debug, Clone, Copy)]
pub(super) struct TimedResult {
    /// In seconds since 1970.
    pub time: u32,
    pub net: f32,
    pub luck: f32,
    pub showdown: bool,
}

/// A part of a player's winnings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Winnings {
    All,
    WithoutLuck,
    Showdown,
    NoShowdown,
}

/// A running total, at even steps of one or more hands.
#[derive(Debug, Clone)]
pub struct Curve {
    totals: Vec<f64>,
    hands: u64,
}

impl Curve {
    pub(super) fn new(results: &[TimedResult], part: Winnings) -> Curve {
        let mut results = results.to_vec();
        results.sort_by_key(|result| result.time);
        let won = |result: &TimedResult| match (part, result.showdown) {
            (Winnings::WithoutLuck, _) => f64::from(result.net - result.luck),
            (Winnings::Showdown, false) | (Winnings::NoShowdown, true) => 0.0,
            _ => f64::from(result.net),
        };
        let mut totals = vec![0.0];
        for step in results.chunks(results.len().div_ceil(MAX_POINTS).max(1)) {
            totals.push(totals[totals.len() - 1] + step.iter().map(won).sum::<f64>());
        }
        Curve {
            totals,
            hands: results.len() as u64,
        }
    }

    /// How many hands it spans.
    pub fn hands(&self) -> u64 {
        self.hands
    }

    /// The running total, from before the first hand to after the last.
    pub fn totals(&self) -> &[f64] {
        &self.totals
    }
}
