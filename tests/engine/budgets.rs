//! Limits, seeds, threads, progress and cancelling.

use std::ops::ControlFlow;
use std::time::Duration;

use railbird::equity::{Budget, Method, Report};

use crate::{many, query};

const SIX_WIDE: &str =
    "22+,A2+,K2+|22+,A2+,K5+,Q8+|33+,A2+,K9+,J8+|22+,A5+,T7+,98|22+,K2+,Q2+|55+,A2+,J2+";

#[test]
fn the_result_is_the_same_on_any_number_of_threads() {
    let field = format!("AhKh|{}", many(4, "random"));
    for (players, board, budget) in [
        ("QQ+,AK|22+,A2s+|random", "", Budget::auto().trials(700_001)),
        ("QQ+,AK|22+,A2s+|random", "", Budget::auto().precision(0.06)),
        (&field, "Qh7h2c", Budget::auto().precision(0.005)),
        ("KK+:0.3,AKs|99+,AQs+:0.7,AKo", "", Budget::exact()),
        (
            "22+:0.3,A2+,K2+,Q2+,J2+,T2+|random",
            "Qh7h2c",
            Budget::exact(),
        ),
    ] {
        let run = |threads| {
            let report = query(players, board)
                .run(&budget.seed(9).threads(threads))
                .unwrap();
            (report.method, report.trials, report.players)
        };
        let alone = run(1);
        for threads in [0, 2, 3, usize::MAX] {
            assert_eq!(run(threads), alone, "{players} on {threads} threads");
        }
    }
}

#[test]
fn the_first_limit_reached_ends_the_run() {
    let run = |budget: Budget| query(SIX_WIDE, "").run(&budget.seed(1)).unwrap();
    for trials in [1, 31, 33, 1024, 1025, 3072, 50_001] {
        assert_eq!(
            run(Budget::auto().trials(trials).precision(0.001)).trials,
            trials
        );
    }
    let error = run(Budget::auto().trials(u64::MAX).precision(0.5)).players[0].std_error;
    assert!((0.3..=0.5).contains(&error), "{error}");
    assert!(run(Budget::auto().precision(1e-9).time_limit(Duration::ZERO)).trials > 0);
}

#[test]
fn seeds_differ() {
    let run = |budget: Budget| {
        query("AA|KK|random", "")
            .run(&budget.trials(10_000))
            .unwrap()
            .players
    };
    assert_ne!(run(Budget::auto().seed(1)), run(Budget::auto().seed(2)));
    assert_ne!(run(Budget::auto()), run(Budget::auto()));
}

fn assert_honest(report: &Report, truth: &Report) {
    assert_eq!(report.method, Method::MonteCarlo);
    for (player, truth) in report.players.iter().zip(&truth.players) {
        let close =
            (player.equity - truth.equity).abs() < 4.5 * player.std_error.hypot(truth.std_error);
        assert!(player.std_error > 0.0 && close, "{player:?}, not {truth:?}");
    }
}

#[test]
fn a_huge_enumeration_shows_progress_and_ends_with_an_estimate() {
    let (query, exact) = (query(SIX_WIDE, ""), Budget::exact().seed(1));
    let truth = query.run(&Budget::auto().trials(300_000).seed(2)).unwrap();
    let mut fractions = Vec::new();
    let cancelled = query.run_with(&exact, |progress| {
        assert_eq!(progress.method, Method::Exact);
        assert!(progress.remaining().unwrap() > Duration::from_secs(60));
        assert_honest(&progress.estimate, &truth);
        fractions.push(progress.fraction);
        if fractions.len() < 3 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    assert!(
        fractions.len() == 3 && fractions[0] < fractions[2],
        "{fractions:?}"
    );
    assert_honest(&cancelled.unwrap(), &truth);
    for limit in [0, 30] {
        assert_honest(
            &query
                .run(&exact.time_limit(Duration::from_millis(limit)))
                .unwrap(),
            &truth,
        );
    }
}

#[test]
fn sampling_can_be_cancelled() {
    let mut seen = 0;
    let report = query(SIX_WIDE, "").run_with(&Budget::auto().trials(u64::MAX), |progress| {
        assert!(
            progress.method == Method::MonteCarlo
                && progress.fraction > 0.0
                && progress.fraction < 0.01
        );
        seen = progress.estimate.trials;
        ControlFlow::Break(())
    });
    assert!(seen > 0 && report.unwrap().trials >= seen);
}

#[test]
fn an_observer_that_panics_leaves_no_thread_running() {
    let run =
        || query(SIX_WIDE, "").run_with(&Budget::exact().threads(2), |_| panic!("in the observer"));
    assert!(std::panic::catch_unwind(run).is_err());
}
