//! A player's winnings over time, in constant memory, and their graph.

/// Twice the dots across a graph, so that thinning by half leaves one point for each.
const MAX_POINTS: usize = 256;

/// The running total after every `stride` hands.
#[derive(Debug, Clone)]
pub struct Curve {
    points: Vec<f32>,
    stride: u64,
    hands: u64,
    total: f64,
}

impl Default for Curve {
    fn default() -> Curve {
        Curve {
            points: Vec::new(),
            stride: 1,
            hands: 0,
            total: 0.0,
        }
    }
}

impl Curve {
    /// Adds one hand's result.
    pub fn add(&mut self, won: f64) {
        self.hands += 1;
        self.total += won;
        if self.hands.is_multiple_of(self.stride) {
            self.points.push(self.total as f32);
        }
        if self.points.len() == MAX_POINTS {
            self.points = self.points.iter().copied().skip(1).step_by(2).collect();
            self.stride *= 2;
        }
    }

    /// How many hands it spans.
    pub fn hands(&self) -> u64 {
        self.hands
    }

    /// Whether the total ever left zero.
    pub fn moves(&self) -> bool {
        self.totals().iter().any(|&total| total != 0.0)
    }

    /// The running total, from before the first hand to after the last.
    pub fn totals(&self) -> Vec<f64> {
        let kept = self.points.iter().map(|&point| f64::from(point));
        let unkept = (!self.hands.is_multiple_of(self.stride)).then_some(self.total);
        [0.0].into_iter().chain(kept).chain(unkept).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_is_thinned_evenly() {
        let mut curve = Curve::default();
        (0..100_001).for_each(|_| curve.add(2.0));
        let totals = curve.totals();
        assert!((MAX_POINTS / 2..=MAX_POINTS + 1).contains(&totals.len()));
        assert_eq!(totals[3], 2.0 * 3.0 * curve.stride as f64);
        assert_eq!(totals.last(), Some(&200_002.0));
    }

    #[test]
    fn the_graph_rises_and_falls_with_the_total() {
        let mut curve = Curve::default();
        [10.0, -20.0].into_iter().for_each(|won| curve.add(won));
        let graph = curve.graph(8, 3, |amount| format!("{amount:+}"));
        assert!(graph[0].starts_with("+10 ┤") && graph[2].starts_with("-10 ┤"));
        let inked = |row: usize, column: usize| graph[row].chars().nth(5 + column) >= Some('⠁');
        assert!(inked(1, 0) && inked(0, 3) && inked(2, 7), "{graph:#?}");
        assert!(!inked(2, 3) && !inked(0, 7), "{graph:#?}");
    }
}
