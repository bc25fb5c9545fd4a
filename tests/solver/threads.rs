//! The solver inside a program that has threads of its own.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use railbird::solver::Goal;
use rayon::prelude::*;

use crate::{game, solved};

#[test]
fn a_callers_pool_has_no_more_solves_under_way_than_threads() {
    let turn = game(["AA,76s", "QQ"], "Kd8s5h3c", 100, 100, &[["a", "none"]]);
    let (under_way, most) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build();
    pool.unwrap().install(|| {
        (0..64).into_par_iter().for_each(|_| {
            most.fetch_max(under_way.fetch_add(1, SeqCst) + 1, SeqCst);
            solved(&turn, Goal::accuracy(1.0));
            under_way.fetch_sub(1, SeqCst);
        })
    });
    assert!(most.into_inner() <= 2);
}
