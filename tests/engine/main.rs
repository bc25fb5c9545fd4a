//! The evaluator and each kernel of the equity engine, and the API as a user of the library sees it.

mod brute;
mod budgets;
mod error_bars;
mod evaluator;
mod kernels;
mod references;
mod refusals;
mod vectors;

use railbird::equity::Query;

/// `"AhKh|QQ+,AK"` on `board`.
fn query(players: &str, board: &str) -> Query {
    Query::new(
        players
            .split('|')
            .map(|range| range.parse().unwrap())
            .collect(),
    )
    .board(board.parse().unwrap())
}

/// `count` players with this range.
fn many(count: usize, range: &str) -> String {
    vec![range; count].join("|")
}
