//! Equities from independent calculators, and those that other calculators have got wrong.

use railbird::equity::{Budget, Method, Query};

use crate::{many, query};

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

fn spots() -> Vec<(String, Query, Vec<f64>)> {
    let spot = |row: Vec<&str>| {
        let equities = row[3]
            .split('|')
            .map(|equity| equity.parse().unwrap())
            .collect();
        (
            row.join(" "),
            query(row[0], row[1]).dead(row[2].parse().unwrap()),
            equities,
        )
    };
    rows(include_str!("../data/equities.tsv"))
        .map(spot)
        .collect()
}

#[test]
fn reference_spots_are_exact_by_default() {
    let spots = spots();
    assert_eq!(spots.len(), 50);
    for (row, query, equities) in spots {
        let report = query.run(&Budget::auto()).unwrap();
        assert_eq!(
            (report.method, report.players.len()),
            (Method::Exact, equities.len()),
            "{row}"
        );
        for (player, equity) in report.players.iter().zip(equities) {
            assert!(
                (player.equity - equity).abs() < 1e-6 && player.std_error == 0.0,
                "{row}: {player:?}"
            );
        }
    }
}

#[test]
fn reference_spots_are_met_by_sampling() {
    for (row, query, equities) in spots() {
        let report = query.run(&Budget::auto().trials(50_000).seed(1)).unwrap();
        assert_eq!((report.method, report.trials), (Method::MonteCarlo, 50_000));
        for (player, equity) in report.players.iter().zip(equities) {
            assert!(
                (player.equity - equity).abs() <= 4.0 * player.std_error + 1e-6,
                "{row}: {player:?}"
            );
        }
    }
}

fn against_random(every: usize) {
    let rows: Vec<_> = rows(include_str!("../data/preflop_vs_random.tsv")).collect();
    assert_eq!(rows.len(), 169);
    for row in rows.iter().step_by(every) {
        let report = query(&format!("{}|random", row[0]), "")
            .run(&Budget::exact())
            .unwrap();
        assert!(
            (report.players[0].equity - row[1].parse::<f64>().unwrap()).abs() < 1e-6,
            "{row:?}: {report:?}"
        );
    }
}

#[test]
fn some_starting_hands_against_random() {
    against_random(14);
}

#[test]
#[ignore = "enumerates 169 spots; needs a release build"]
fn all_starting_hands_against_random() {
    against_random(1);
}

#[test]
fn wins_ties_and_deals_are_counted() {
    let report = query("AhKh|QsQd", "").run(&Budget::exact()).unwrap();
    assert_eq!(report.trials, 1_712_304);
    assert!(
        (report.players[0].win - 46.018).abs() < 1e-3
            && (report.players[0].tie - 0.393).abs() < 1e-3
    );
}

#[test]
fn only_the_best_five_count_and_the_wheel_is_the_lowest_straight() {
    for (players, board, equity) in [
        ("Ah2c|Kc3d", "5c6d7h8s9c", 50.0),
        ("Ah2c|KcKd", "3d4s5hJc9d", 100.0),
        ("Ah2c|6c2d", "3d4s5hJc9d", 0.0),
    ] {
        for budget in [Budget::exact(), Budget::auto().trials(10)] {
            assert_eq!(
                query(players, board).run(&budget).unwrap().players[0].equity,
                equity
            );
        }
    }
}

#[test]
fn a_clash_of_hands_favours_neither_player() {
    for (players, aces) in [("AsAh,3s3h|AsKs,7c7d", 0), ("AsKs,7c7d|AsAh,3s3h", 1)] {
        let report = query(players, "2c4d8h9sJc")
            .run(&Budget::auto().trials(400_000).seed(1))
            .unwrap();
        assert!(
            (report.players[aces].equity - 200.0 / 3.0).abs() < 0.3,
            "{report:?}"
        );
    }
}

#[test]
fn long_and_crowded_runs_overflow_nothing() {
    let report = query(&format!("AhKh|{}", many(5, "random")), "")
        .run(&Budget::auto().trials(200_000_000).seed(1))
        .unwrap();
    assert!(
        report.trials == 200_000_000 && (report.players[0].equity - 31.07).abs() < 0.03,
        "{report:?}"
    );

    let report = query(&many(10, "random"), "AsKsQsJsTs")
        .run(&Budget::auto().trials(1_000_000))
        .unwrap();
    assert!(
        report
            .players
            .iter()
            .all(|player| (player.equity - 10.0).abs() < 1e-9 && player.tie > 99.999),
        "{report:?}"
    );
}

#[test]
fn tiny_weights_still_decide_when_nothing_else_can_be_dealt() {
    let expected = query("AsAh|KsKh,7d2c", "Kd8c3s")
        .run(&Budget::exact())
        .unwrap()
        .players[0]
        .equity;
    let mut villain: railbird::cards::Range = "AsKs,AhKh".parse().unwrap();
    for (combo, _) in "KsKh,7d2c"
        .parse::<railbird::cards::Range>()
        .unwrap()
        .iter()
    {
        villain.set(combo, 1e-200);
    }
    let query =
        Query::new(vec!["AsAh,KdKc".parse().unwrap(), villain]).board("Kd8c3s".parse().unwrap());
    for budget in [Budget::exact(), Budget::auto().trials(20_000).seed(1)] {
        let hero = query.run(&budget).unwrap().players[0];
        assert!(
            (hero.equity - expected).abs() < 4.0 * hero.std_error + 1e-6,
            "{hero:?}, not {expected}"
        );
    }
}
