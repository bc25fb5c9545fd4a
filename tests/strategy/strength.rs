//! `default` against every opponent that we have.
//!
//! `RAILBIRD_SOAK_HANDS` sets the length of each match, and then each must be won on its own.
//! Without it the matches are too short for that, and their mean at each table size must be.

use railbird::unstable::arena::{Arena, Entrant, Score};
use railbird::unstable::game::Chips;

use crate::zoo::{Foggy, ZOO};
use crate::{score, spec};

/// No parameter or prior was chosen on this seed's deals.
const SEED: u64 = 2_718;

fn sweep(hero: &dyn Entrant, stacks: [u64; 2], tables: &[usize]) {
    let soak = std::env::var("RAILBIRD_SOAK_HANDS")
        .ok()
        .map(|hands| hands.parse().expect("a number of hands"));
    let mut lost = Vec::new();
    for &seats in tables {
        let mut scores = Vec::new();
        for (seed, (name, habit)) in (SEED..).zip(&ZOO) {
            let arena = Arena {
                stacks: Chips(stacks[0])..=Chips(stacks[1]),
                ..Arena::new(soak.unwrap_or(900), seed)
            };
            let score = score(&arena, hero, habit, seats);
            println!("{seats} seats, stacks {stacks:?}: {name:14} {score:>16}");
            lost.extend((soak.is_some() && !score.is_winning()).then_some((name, seats)));
            scores.push(score);
        }
        assert!(
            Score::mean(&scores).is_winning(),
            "{seats} seats: {}",
            Score::mean(&scores)
        );
    }
    assert_eq!(lost, []);
}

#[test]
#[ignore = "a long run"]
fn default_beats_the_zoo() {
    sweep(&spec("default"), [2_000, 2_000], &[2, 6]);
}

#[test]
#[ignore = "a long run"]
fn default_beats_the_zoo_half_blind_at_any_depth() {
    sweep(
        &Foggy {
            spec: spec("default"),
            loss: 10,
        },
        [100, 10_000],
        &[3],
    );
}

#[test]
#[ignore = "a long run"]
fn default_beats_the_built_in_players_and_a_tuned_threshold() {
    let tuned = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/data/threshold-tuned.toml"
    );
    for (name, hands) in [
        ("caller", 500),
        ("maniac", 500),
        ("random", 500),
        ("threshold", 5_000),
        ("tight-aggressive", 10_000),
        ("rock", 10_000),
        (tuned, 10_000),
    ] {
        let score = score(&Arena::new(hands, SEED), &spec("default"), &spec(name), 2);
        let least = if name == tuned { 30.0 } else { 0.0 };
        assert!(score.bb_per_100 - score.margin() > least, "{name}: {score}");
    }
}
