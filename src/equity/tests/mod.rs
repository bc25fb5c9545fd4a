//! Every kernel, on every instruction set that the CPU has, against one plain brute force.

mod brute;
mod error_bars;
mod kernels;

use super::job::{Job, Sum};
use super::{Query, Report};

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

/// Runs a job on this thread, to its end or to the precision.
fn finish(job: &impl Job, precision: Option<f64>) -> Report {
    let mut sum = Sum::new(job, precision);
    sum.run(1, |_| std::ops::ControlFlow::Continue(()));
    sum.outcome().unwrap().after(std::time::Duration::ZERO)
}
