//! Over 200 seeds, the truth must lie within 1.96 stated errors about 95% of the time.

use super::{finish, query};
use crate::equity::Report;
use crate::equity::exact::Classes;
use crate::equity::problem::Problem;
use crate::equity::sample::{ByRanks, Deals, VsRandom};
use crate::simd::Simd;

fn check(players: &str, board: &str, sample: impl Fn(&Problem, u64) -> Report) {
    let problem = Problem::new(&query(players, board), Simd::chosen()).unwrap();
    let truth = finish(&Classes::within(&problem, f64::INFINITY).unwrap(), None).players[0].equity;
    let misses = (0..200).map(|seed| {
        let first = sample(&problem, seed).players[0];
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
        check(players, board, |problem, seed| {
            finish(&Deals::new(problem, seed, Some(trials)), None)
        });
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
        check(players, board, |problem, seed| {
            finish(&Deals::new(problem, seed, Some(4000)), None)
        });
    }
}

#[test]
fn deals_to_a_precision() {
    for (players, board, precision) in [
        ("AhKh|QsQd", "", 2.0),
        ("KK+,AKs|99+,AQs+,AKo", "", 0.5),
        ("AsAd|Kh8c", "Ah7d8s", 0.05),
    ] {
        check(players, board, |problem, seed| {
            finish(&Deals::new(problem, seed, None), Some(precision))
        });
    }
}

#[test]
fn ranks_and_then_flushes() {
    for (players, precision) in [
        ("QQ+,AKs|TT+,AQs+,KQs:0.3|JJ,T9s,AKo", 0.15),
        ("AhKh|99+,AJs+|99+,AJs+", 0.2),
    ] {
        check(players, "", |problem, seed| {
            let plan = ByRanks::plan(problem, precision).unwrap();
            finish(&plan.start(seed), Some(precision))
        });
    }
}

#[test]
fn the_field() {
    for (players, board) in [
        ("AhKh|random|random", "Qh7h2c"),
        ("random|7d2c|random|random", "7h8h9hKs2d"),
    ] {
        check(players, board, |problem, seed| {
            finish(&VsRandom::new(problem, seed, None).unwrap(), Some(0.02))
        });
    }
}

#[test]
#[ignore = "surveys every board 200 times; needs a release build"]
fn the_field_before_the_flop() {
    check("AhKh|random|random", "", |problem, seed| {
        finish(&VsRandom::new(problem, seed, None).unwrap(), Some(0.01))
    });
}
