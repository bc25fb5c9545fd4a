//! The Independent Chip Model, and push or fold.

use railbird::cards::Range;
use railbird::solver::{PushFold, icm};

use crate::run::{assert_near, railbird};

/// Malmuth and Harville's sum over every order of finishing.
fn by_every_order(stacks: &[f64], payouts: &[f64]) -> Vec<f64> {
    let mut equities = vec![0.0; stacks.len()];
    let Some((prize, later)) = payouts.split_first() else {
        return equities;
    };
    for winner in (0..stacks.len()).filter(|&player| stacks[player] > 0.0) {
        let (chance, mut rest) = (stacks[winner] / stacks.iter().sum::<f64>(), stacks.to_vec());
        rest[winner] = 0.0;
        equities[winner] += chance * prize;
        for (sum, equity) in equities.iter_mut().zip(by_every_order(&rest, later)) {
            *sum += chance * equity;
        }
    }
    equities
}

#[test]
fn equities_are_the_sum_over_every_order() {
    let mut rng = fastrand::Rng::with_seed(9);
    for players in (2..=7).cycle().take(60) {
        let stacks: Vec<f64> = (0..players).map(|_| 10f64.powf(7.0 * rng.f64())).collect();
        let payouts: Vec<f64> = (1..=rng.u32(1..=players))
            .map(|place| 1000.0 / f64::from(place))
            .collect();
        for (found, exact) in icm(&stacks, &payouts)
            .unwrap()
            .iter()
            .zip(by_every_order(&stacks, &payouts))
        {
            assert!((found - exact).abs() < 1e-7, "{stacks:?}: {found} {exact}");
        }
    }
    let payouts: Vec<f64> = (1..=150).rev().map(f64::from).collect();
    for equity in icm(&[7.0; 300], &payouts).unwrap() {
        assert!((equity - 150.0 * 151.0 / 600.0).abs() < 1e-6, "{equity}");
    }
    let busted = icm(&[0.0, 10.0, 0.0], &[50.0, 30.0, 20.0]).unwrap();
    assert_eq!(
        busted.iter().map(|it| it.round()).collect::<Vec<_>>(),
        [25.0, 50.0, 25.0]
    );
}

#[test]
fn the_command_gives_the_reference_figures() {
    for (flags, equities) in [
        (
            "--stacks 50,30,20 --payouts 70,30",
            [45.1786, 32.25, 22.5714],
        ),
        (
            "--stacks 5000,3000,2000 --payouts 50%,30%,20%",
            [38.3929, 32.75, 28.8571],
        ),
    ] {
        let found = railbird(&format!("icm {flags} --json")).json();
        for (player, equity) in equities.into_iter().enumerate() {
            assert_near(&found["players"][player]["equity"], equity, 1e-4);
        }
    }
    for (flags, cause) in [
        ("--stacks 50 --payouts 1", "2 to 1000 players"),
        ("--stacks 0,0 --payouts 1", "no player has any chips"),
        ("--stacks 5,000,3,000 --payouts 1", "thousands mark"),
        ("--stacks 5,3 --payouts 30,70", "place 2 pays more"),
        ("--stacks 5,3 --payouts 5,3,2", "3 places are paid"),
        ("--stacks 5,x --payouts 1", "\"x\" is not an amount"),
    ] {
        let ran = railbird(&format!("icm {flags}"));
        assert!(
            ran.status == Some(2) && ran.err.contains(cause),
            "{flags}: {}",
            ran.err
        );
    }
}

fn percent(solved: &PushFold, player: usize, already: &[usize]) -> f64 {
    solved.range(player, already).unwrap().combos() / 13.26
}

#[test]
fn push_or_fold_matches_the_published_heads_up_equilibrium() {
    let solve = |depth: f64| PushFold::solve(&[depth; 2], &[], &[]).unwrap();
    let ten = solve(10.0);
    assert!(
        (percent(&ten, 0, &[]) - 58.3).abs() < 0.5 && (percent(&ten, 1, &[0]) - 37.4).abs() < 0.5
    );
    assert!(percent(&solve(1.5), 1, &[0]) > 99.99);
    assert!(percent(&solve(20.0), 0, &[]) < 43.0);
}

#[test]
fn three_players_match_a_solve_that_deals_real_cards() {
    let solved = PushFold::solve(&[10.0; 3], &[], &[]).unwrap();
    for (player, already, expected) in [
        (0, &[][..], 32.8),
        (1, &[0], 18.1),
        (2, &[0], 24.1),
        (2, &[0, 1], 13.2),
        (1, &[], 56.3),
        (2, &[1], 36.2),
    ] {
        let found = percent(&solved, player, already);
        assert!(
            (found - expected).abs() <= 1.5,
            "{player} after {already:?}: {found}"
        );
    }
    assert!(!solved.range(0, &[]).unwrap().to_string().contains("000"));
    assert!(solved.range(2, &[]).is_none() && solved.range(0, &[1]).is_none());
}

#[test]
fn any_number_may_call() {
    let solved = PushFold::solve(&[3.0; 5], &[], &[]).unwrap();
    let calls = solved.range(4, &[0, 1, 2, 3]).unwrap();
    let aces: Range = "AA".parse().unwrap();
    assert!(aces.iter().all(|(combo, _)| calls.weight(combo) == 1.0));
    assert!((5.0..95.0).contains(&percent(&solved, 3, &[0, 1, 2])));
}

#[test]
fn push_or_fold_takes_rake_other_tables_and_bounties() {
    let calls = |flags: &str| {
        let ran = railbird(&format!("chart --push-fold 12,10 --json {flags}"));
        ran.json()["call"]["percent"].as_f64().unwrap()
    };
    let (chips, bubble) = (calls(""), "--payouts 40,30,30 --others 2x5");
    assert!(calls("--rake 10") < chips - 2.0);
    assert!(calls(bubble) < chips - 5.0);
    assert!(calls("--payouts 100 --others 200x20 --bounties 0,0") > chips - 1.0);
    let ran = railbird("chart --push-fold 10,12 --json --payouts 100 --bounties 50,0");
    assert!(ran.json()["call"]["percent"].as_f64().unwrap() > chips + 10.0);
    // Equity against random hands knows no rake.
    assert_eq!(railbird("chart --rake 5").status, Some(2));
}

#[test]
fn one_prize_is_chips_and_a_bubble_is_not() {
    let stacks = [4.0, 25.0, 12.0, 12.0];
    let [chips, winner, bubble] = [&[][..], &[100.0], &[50.0, 30.0, 20.0]]
        .map(|payouts| PushFold::solve(&stacks, &[0.1; 4], payouts).unwrap());
    assert!((percent(&chips, 3, &[1]) - percent(&winner, 3, &[1])).abs() < 1.0);
    assert!(percent(&bubble, 3, &[1]) < percent(&chips, 3, &[1]) - 8.0);
    assert!(percent(&bubble, 1, &[]) > percent(&chips, 1, &[]) + 15.0);
}
