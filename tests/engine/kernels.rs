//! Every kernel, on every instruction set that the CPU has, against one plain brute force. The spots
//! are seeded, and kept small enough for it by killing cards.

use std::time::Duration;

use fastrand::Rng;
use railbird::cards::{Card, CardSet, Combo, HandClass, Range};
use railbird::equity::{Budget, EquityError, Report};
use railbird::unstable::kernels::{Algorithm, Simd, combo_equities, run_by};

use crate::brute::{Spot, brute_force, without};

fn choose(n: usize, k: usize) -> u64 {
    (0..k as u64).fold(1, |ways, taken| ways * (n as u64 - taken) / (taken + 1))
}

/// `RAILBIRD_SOAK_SPOTS` raises the number of spots that each test tries.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("RAILBIRD_SOAK_SPOTS").map_or(usual, |spots| spots.parse().unwrap())
}

/// Cards that lean towards a few suits or ranks, to make flushes, ties and clashes common.
fn live_cards(rng: &mut Rng, count: usize) -> Vec<Card> {
    let mut cards: Vec<Card> = Card::all().collect();
    rng.shuffle(&mut cards);
    let (lean, turn) = (rng.usize(..4), rng.usize(..13));
    cards.sort_by_cached_key(|card| match lean {
        0 => card.suit().index() * 2 + rng.usize(..5),
        1 => (card.rank().index() + turn) % 13,
        _ => 0,
    });
    cards.truncate(count);
    rng.shuffle(&mut cards);
    cards
}

fn range(rng: &mut Rng, cards: &[Card]) -> Range {
    let (style, weighted) = (rng.usize(..4), rng.bool());
    let mut range = Range::empty();
    for _ in 0..[1, 3, 6, 40][style] {
        let [a, b] = [(); 2].map(|()| cards[rng.usize(..cards.len())]);
        let weight = if weighted {
            [1.0, 0.01, 1e-5, rng.f64()][rng.usize(..4)]
        } else {
            1.0
        };
        match Combo::new(a, b) {
            Some(combo) if style == 1 => {
                HandClass::combos(combo.class()).for_each(|combo| range.set(combo, weight))
            }
            Some(combo) => range.set(combo, weight),
            None => {}
        }
    }
    if range.is_empty() {
        Range::random()
    } else {
        range
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Spots {
    Any,
    /// One hand against random ones.
    Field,
    Preflop,
}

fn any_spot(rng: &mut Rng, players: usize, kind: Spots) -> Spot {
    let field = kind == Spots::Field;
    loop {
        let spare = [rng.usize(..4), rng.usize(..16), 52][rng.usize(..3)];
        let spare = if kind == Spots::Preflop {
            rng.usize(6..14)
        } else {
            spare
        };
        let mut cards = live_cards(rng, 2 * players + 5 + spare);
        let dead = CardSet::DECK - cards.iter().collect();
        let shown = if kind == Spots::Preflop {
            0
        } else {
            rng.usize(..=5)
        };
        let board: CardSet = cards.drain(..shown).collect();
        let mut ranges: Vec<Range> = Vec::new();
        for player in 0..players {
            ranges.push(match rng.usize(..6) {
                _ if field && player > 0 => Range::random(),
                0 if !field => Range::random(),
                1 if player > 0 => ranges[player - 1].clone(),
                style if field || style == 2 || player > 3 && style > 3 => {
                    Combo::new(cards.remove(0), cards.remove(0)).unwrap().into()
                }
                _ => range(rng, &cards),
            });
        }
        rng.shuffle(&mut ranges);
        let live = |range: &Range| without(range, dead | board).count() as f64;
        let boards = choose(52 - dead.len() - board.len() - 2 * players, 5 - board.len());
        if ranges.iter().map(live).product::<f64>() * boards as f64 <= if field { 2e6 } else { 2e5 }
        {
            return Spot {
                players: ranges,
                board,
                dead,
            };
        }
    }
}

/// Hands `check` the report on each possible spot, and holds each refusal to the brute force too. Gives
/// the number of reports, since an algorithm need not suit every spot.
fn for_each_spot(
    spots: u64,
    kind: Spots,
    players: impl Fn(&mut Rng) -> usize,
    (algorithm, budget): (Algorithm, Budget),
    check: impl Fn(&Report, &[[f64; 3]], u64),
) -> u64 {
    let (mut possible, mut played) = (0, 0);
    for seed in seeds(spots) {
        let mut rng = Rng::with_seed(seed);
        let players = players(&mut rng);
        let spot = any_spot(&mut rng, players, kind);
        let (query, truth) = (spot.query(), brute_force(&spot));
        let mut reports = Vec::new();
        for simd in Simd::available() {
            match (
                run_by(algorithm, simd, &query, budget.seed(seed).threads(1)),
                &truth,
            ) {
                (Ok(Some(mut report)), Some((truth, _))) => {
                    check(&report, truth, seed);
                    report.elapsed = Duration::ZERO;
                    reports.push(report);
                }
                (Ok(None), Some(_)) if kind == Spots::Preflop => {}
                (
                    Err(
                        EquityError::RepeatedCard { .. }
                        | EquityError::BlockedRange { .. }
                        | EquityError::NoDeal(_),
                    ),
                    None,
                ) => {}
                (answer, _) => {
                    panic!("seed {seed}: {answer:?}, but the brute force gives {truth:?}")
                }
            }
        }
        assert!(
            reports.iter().all(|report| *report == reports[0]),
            "seed {seed}: {reports:?}"
        );
        possible += u64::from(truth.is_some());
        played += reports.len() as u64;
    }
    assert!(possible > spots / 2, "only {possible} spots were possible");
    played
}

/// `slack` is allowed on wins and ties, and `errors` standard errors on equity.
fn agrees(report: &Report, truth: &[[f64; 3]], seed: u64, errors: f64, slack: f64) {
    for (player, [equity, win, tie]) in report.players.iter().zip(truth) {
        let close = (player.equity - equity).abs() <= 1e-7 + errors * player.std_error
            && (player.win - win).abs() <= slack
            && (player.tie - tie).abs() <= slack;
        assert!(
            close,
            "seed {seed}: {report:?}, but the brute force gives {truth:?}"
        );
    }
}

/// An enumeration gives the very figures of the brute force.
fn is_exact(report: &Report, truth: &[[f64; 3]], seed: u64) {
    agrees(report, truth, seed, 0.0, 1e-7);
}

fn two(_: &mut Rng) -> usize {
    2
}

fn any_count(rng: &mut Rng) -> usize {
    [2, 3, 4, rng.usize(5..=10)][rng.usize(..4)]
}

#[test]
fn classes_agree_with_brute_force() {
    for_each_spot(
        250,
        Spots::Any,
        any_count,
        (Algorithm::Classes, Budget::auto()),
        is_exact,
    );
}

#[test]
fn the_sweep_agrees_with_brute_force() {
    for_each_spot(
        60,
        Spots::Any,
        two,
        (Algorithm::Sweep, Budget::auto()),
        is_exact,
    );
}

#[test]
fn the_survey_agrees_with_brute_force() {
    for_each_spot(
        25,
        Spots::Field,
        two,
        (Algorithm::Survey, Budget::auto()),
        is_exact,
    );
}

#[test]
fn sampled_deals_agree_with_brute_force() {
    let way = (Algorithm::Deals, Budget::auto().trials(30_001));
    for_each_spot(80, Spots::Any, any_count, way, |report, truth, seed| {
        assert!(
            report.trials == 30_001 && report.players[0].std_error < 2.0,
            "seed {seed}: {report:?}"
        );
        agrees(report, truth, seed, 5.0, 4.0);
    });
}

#[test]
fn ranks_and_then_flushes_agree_with_brute_force() {
    let players = |rng: &mut Rng| rng.usize(2..=5);
    let way = (Algorithm::ByRanks, Budget::auto().precision(0.3));
    let played = for_each_spot(60, Spots::Preflop, players, way, |report, truth, seed| {
        // The precision binds only the first player, so the others' wins may be as far off as their equities.
        let error = report
            .players
            .iter()
            .map(|it| it.std_error)
            .fold(0.0, f64::max);
        agrees(report, truth, seed, 5.0, 1.0 + 5.0 * error);
    });
    assert!(played >= 15, "only {played} spots had room for it");
}

#[test]
fn the_field_sampler_agrees_with_brute_force() {
    let players = |rng: &mut Rng| rng.usize(3..=4);
    let way = (Algorithm::VsRandom, Budget::auto().precision(0.05));
    for_each_spot(20, Spots::Field, players, way, |report, truth, seed| {
        agrees(report, truth, seed, 5.0, 3.0)
    });
}

#[test]
fn each_combo_agrees_with_brute_force() {
    let mut checked = 0;
    for seed in seeds(40) {
        let query = any_spot(&mut Rng::with_seed(seed), 2, Spots::Any);
        let (hero, villain, gone) = (
            &query.players[0],
            &query.players[1],
            query.board | query.dead,
        );
        let boards = choose(48 - gone.len(), 5 - query.board.len()) as f64;
        let alone = |(combo, weight): (Combo, f64)| {
            let players = vec![combo.into(), villain.clone()];
            let (chances, deals) = brute_force(&Spot {
                players,
                ..query.clone()
            })?;
            Some((combo, chances[0][0], weight * deals / boards))
        };
        let truth: Vec<_> = hero.iter().filter_map(alone).collect();
        for simd in Simd::available() {
            let found = combo_equities(simd, [hero, villain], query.board, query.dead, usize::MAX);
            assert_eq!(found.len(), truth.len(), "seed {seed}");
            for (found, &(combo, equity, weight)) in found.iter().zip(&truth) {
                let close =
                    (found.equity - equity).abs() < 1e-7 && (found.weight - weight).abs() < 1e-7;
                assert!(
                    found.combo == combo && close,
                    "seed {seed}: {found:?}, not {equity} at {weight}"
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 200);
}

#[test]
fn a_sample_of_boards_is_close_to_all_of_them() {
    let (random, none) = (Range::random(), CardSet::EMPTY);
    let found = combo_equities(
        Simd::chosen(),
        [&"AA".parse().unwrap(), &random],
        none,
        none,
        2000,
    );
    assert_eq!(found.len(), 6);
    assert!(
        found.iter().all(|aces| (aces.equity - 85.2).abs() < 1.0),
        "{found:?}"
    );
}
