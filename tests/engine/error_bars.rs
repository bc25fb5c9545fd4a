//! Over 200 seeds, the truth must lie within 1.96 stated errors about 95% of the time.

use railbird::equity::Budget;
use railbird::unstable::kernels::{Algorithm, Simd, run_by};

use crate::query;

fn check(players: &str, board: &str, algorithm: Algorithm, budget: Budget) {
    let query = query(players, board);
    let first = |algorithm, budget: Budget| {
        let report = run_by(algorithm, Simd::chosen(), &query, budget.threads(1));
        report.unwrap().unwrap().players[0]
    };
    let truth = first(Algorithm::Classes, Budget::auto()).equity;
    let misses = (0..200).map(|seed| {
        let first = first(algorithm, budget.seed(seed));
        (first.equity - truth) / first.std_error
    });
    let misses: Vec<f64> = misses.collect();
    let covered = misses.iter().filter(|miss| miss.abs() <= 1.96).count();
    let bias = misses.iter().sum::<f64>() / 200.0;
    println!("{players} on {board:?}: {covered} of 200 covered, mean miss {bias:.2} errors");
    assert!(
        (182..=198).contains(&covered) && bias.abs() < 0.3,
        "{players} on {board:?}: {covered}, {bias}"
    );
}

#[test]
fn deals_to_a_trial_count() {
    for (players, board, trials) in [
        ("AhKh|QsQd", "", 300),
        ("AhKh|random|random", "Qh7h2c", 5000),
        ("QQ+,AKs,AKo|22+,A2s+,KTs+,ATo+", "", 5000),
        ("AA|QQ:0.01,22", "", 5000),
        ("AsAh,3s3h|AsKs,7c7d", "2c4d8h9sJc", 2000),
        ("AsKs|TT+,AQs+|random", "Ts9s2d4h", 2000),
    ] {
        check(
            players,
            board,
            Algorithm::Deals,
            Budget::auto().trials(trials),
        );
    }
}

#[test]
fn deals_from_crowded_ranges() {
    for (players, board) in [
        ("AsAh,KsKh,7c6c:0.00001|AsKs,AhKh,QsQh:0.00002", "2c3c7s"),
        ("AsAh,KsKh|AsAh,KsKh:0.5", "2c3d7s"),
        ("JJ+,AK|QQ+,AK|QQ+,AK|QQ+,AK|QQ+,AK|QQ+,AK", "9h8h2c3d"),
        (
            "AA,76s:0.0001|AA,T9s:0.0002|AA,32s:0.0001|AA,KQs:0.001",
            "Th7h2c",
        ),
        (
            "AK,KQ,JJ,TT|AA,KK|AQ,QQ|AK,JJ:0.1|AJ,KJ|QJ,AA|KK,QQ,JJ|AJ,KQ",
            "Th7h2c3s4h",
        ),
    ] {
        check(
            players,
            board,
            Algorithm::Deals,
            Budget::auto().trials(4000),
        );
    }
}

#[test]
fn deals_to_a_precision() {
    for (players, board, precision) in [
        ("AhKh|QsQd", "", 2.0),
        ("KK+,AKs|99+,AQs+,AKo", "", 0.5),
        ("AsAd|Kh8c", "Ah7d8s", 0.05),
    ] {
        check(
            players,
            board,
            Algorithm::Deals,
            Budget::auto().precision(precision),
        );
    }
}

#[test]
fn ranks_and_then_flushes() {
    for (players, precision) in [
        ("QQ+,AKs|TT+,AQs+,KQs:0.3|JJ,T9s,AKo", 0.15),
        ("AhKh|99+,AJs+|99+,AJs+", 0.2),
    ] {
        check(
            players,
            "",
            Algorithm::ByRanks,
            Budget::auto().precision(precision),
        );
    }
}

#[test]
fn the_field() {
    for (players, board) in [
        ("AhKh|random|random", "Qh7h2c"),
        ("random|7d2c|random|random", "7h8h9hKs2d"),
    ] {
        check(
            players,
            board,
            Algorithm::VsRandom,
            Budget::auto().precision(0.02),
        );
    }
}

#[test]
#[ignore = "surveys every board 200 times; needs a release build"]
fn the_field_before_the_flop() {
    check(
        "AhKh|random|random",
        "",
        Algorithm::VsRandom,
        Budget::auto().precision(0.01),
    );
}
