//! A player's winnings over time.

/// Twice the dots across a graph.
const MAX_POINTS: usize = 256;

/// One hand's result in whole units of money. It is small, as one is kept for each player of each hand.
#[derive(Debug, Clone, Copy)]
pub(super) struct HandResult {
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
    pub(super) fn new(results: &[HandResult], part: Winnings) -> Curve {
        let mut results = results.to_vec();
        results.sort_by_key(|result| result.time);
        let won = |result: &HandResult| match (part, result.showdown) {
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

    /// The curve in Braille dots, `columns` wide and `rows` high, with axes. `label` writes an amount.
    pub fn graph(&self, columns: usize, rows: usize, label: impl Fn(f64) -> String) -> Vec<String> {
        const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
        let totals = self.totals();
        let top = totals.iter().copied().fold(0.0, f64::max);
        let bottom = totals.iter().copied().fold(0.0, f64::min);
        let (width, height) = (2 * columns, 4 * rows);
        let depth = |total: f64| {
            let from_top = (top - total) / (top - bottom).max(f64::MIN_POSITIVE);
            (from_top * (height - 1) as f64).round() as usize
        };

        let mut cells = vec![vec![0; columns]; rows];
        let mut previous = depth(0.0);
        for x in 0..width {
            let at = (x * (totals.len() - 1)) as f64 / (width - 1) as f64;
            let (before, after) = (totals[at.floor() as usize], totals[at.ceil() as usize]);
            let here = depth(before + (after - before) * at.fract());
            for y in previous.min(here)..=previous.max(here) {
                cells[y / 4][x / 2] |= DOTS[y % 4][x % 2];
            }
            previous = here;
        }

        let zero_row = depth(0.0) / 4;
        let mut labels = vec![String::new(); rows];
        labels[zero_row] = "0".into();
        for (row, extreme) in [(0, top), (rows - 1, bottom)] {
            if extreme != 0.0 && row != zero_row {
                labels[row] = label(extreme);
            }
        }
        let margin = labels.iter().map(String::len).max().unwrap_or(0);
        let mut lines = Vec::new();
        for (row, (cells, label)) in cells.iter().zip(&labels).enumerate() {
            let blank = if row == zero_row { '·' } else { ' ' };
            let dots = |&dots: &u32| char::from_u32(0x2800 + dots).filter(|_| dots != 0);
            let plot: String = cells.iter().map(|c| dots(c).unwrap_or(blank)).collect();
            let axis = if label.is_empty() { '│' } else { '┤' };
            lines.push(format!("{label:>margin$} {axis}{}", plot.trim_end()));
        }
        lines.push(format!("{:margin$} └{}", "", "─".repeat(columns)));
        let last = format!("hand {}", self.hands);
        lines.push(format!("{:margin$}  {last:>columns$}", ""));
        lines
    }
}
