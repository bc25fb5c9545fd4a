//! The style of the `equilibrium` strategy against itself, to hold a player's beside.
//!
//! Each table is the output of `stats --csv` on an arena's hands; `CONTRIBUTING.md` has the command.

const TABLES: [(usize, &str); 4] = [
    (2, include_str!("equilibrium/2.csv")),
    (3, include_str!("equilibrium/3.csv")),
    (6, include_str!("equilibrium/6.csv")),
    (9, include_str!("equilibrium/9.csv")),
];

/// A figure that rests on fewer chances than this says nothing of the equilibrium.
const LEAST_CHANCES: f64 = 200.0;

/// The size of table, of those measured, that is nearest in play to one of so many `players`.
pub fn nearest_seats(players: f64) -> usize {
    let distance = |seats: &usize| (*seats as f64 / players).ln().abs();
    let sizes = TABLES.iter().map(|(seats, _)| *seats);
    sizes
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        .unwrap_or_default()
}

/// The figure with this `key` at a table of `seats`, over all of its players.
pub fn percent(seats: usize, key: &str) -> Option<f64> {
    let (_, table) = TABLES.iter().find(|(size, _)| *size == seats)?;
    let mut rows = table.lines().map(|row| row.split(','));
    let column = rows.next()?.position(|heading| heading == key)?;
    let (mut sum, mut chances) = (0.0, 0.0);
    for row in rows {
        // Each figure is followed by its chances.
        let mut cells = row.skip(column).map(|cell| cell.parse().unwrap_or(0.0));
        let (percent, count): (f64, f64) = (cells.next()?, cells.next()?);
        (sum, chances) = (sum + percent * count, chances + count);
    }
    (chances >= LEAST_CHANCES).then(|| sum / chances)
}
