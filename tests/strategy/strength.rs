//! `default` against every opponent that we have.
//!
//! Each match must be won on its own, by more than its 95% interval. `RAILBIRD_SOAK_HANDS` makes
//! the matches against the zoo longer.

use railbird::unstable::game::Chips;
use railbird::unstable::strategy::arena::{Arena, Entrant};

use crate::zoo::{Foggy, ZOO};
use crate::{score, spec};

/// No parameter or prior was chosen on this seed's deals.
const SEED: u64 = 2_718;

/// Enough for the 95% interval of the closest match to be about half of its win rate.
const HANDS: u64 = 2_000;

/// Whether `hero` clearly wins more than `least` bb/100 from `others`. A match that is won by three
/// standard errors after a fifth of its hands ends there, since `default` solves most of its turns.
fn wins(arena: Arena, hero: &dyn Entrant, others: &dyn Entrant, seats: usize, least: f64) -> bool {
    let stages = [(arena.hands / 5, 3.0), (arena.hands, 1.96)];
    let is_soak = std::env::var("RAILBIRD_SOAK_HANDS").is_ok();
    stages[usize::from(is_soak)..]
        .iter()
        .any(|&(hands, errors)| {
            let stage = Arena {
                hands,
                ..arena.clone()
            };
            let score = score(&stage, hero, others, seats);
            println!("    {hands:>6} hands: {score:>16}");
            score.bb_per_100 - errors * score.std_error > least
        })
}

/// The opponents, with the size of the table, that `hero` does not clearly beat. Outside a soak, each
/// table has only one in `every` of them, and another share than the last.
fn unbeaten(
    hero: &dyn Entrant,
    hands: u64,
    stacks: [u64; 2],
    tables: &[usize],
    every: usize,
) -> Vec<(&'static str, usize)> {
    let (hands, every) = match std::env::var("RAILBIRD_SOAK_HANDS") {
        Ok(hands) => (hands.parse().expect("a number of hands"), 1),
        Err(_) => (hands, every),
    };
    let mut unbeaten = Vec::new();
    for (first, &seats) in tables.iter().enumerate() {
        for (seed, (name, habit)) in (SEED..).zip(&ZOO).skip(first % every).step_by(every) {
            let arena = Arena {
                stacks: Chips(stacks[0])..=Chips(stacks[1]),
                ..Arena::new(hands, seed)
            };
            println!("{seats} seats, stacks {stacks:?}: {name}");
            unbeaten.extend((!wins(arena, hero, habit, seats, 0.0)).then_some((*name, seats)));
        }
    }
    unbeaten
}

#[test]
#[ignore = "a long run"]
fn default_beats_the_zoo() {
    assert_eq!(
        unbeaten(&spec("default"), HANDS, [2_000, 2_000], &[2, 6], 3),
        []
    );
}

#[test]
#[ignore = "a long run"]
fn default_beats_the_zoo_half_blind_at_any_depth() {
    let foggy = Foggy {
        spec: spec("default"),
        loss: 10,
    };
    // Stacks of up to 500 big blinds make the results swing more.
    assert_eq!(unbeaten(&foggy, 4_500, [100, 10_000], &[3], 3), []);
}

#[test]
#[ignore = "a long run"]
fn a_player_who_beats_only_part_of_the_zoo_is_found_out() {
    let left = unbeaten(&spec("tight-aggressive"), HANDS, [2_000, 2_000], &[2], 1);
    assert!((1..ZOO.len()).contains(&left.len()), "{left:?}");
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
        let least = if name == tuned { 30.0 } else { 0.0 };
        let arena = Arena::new(hands, SEED);
        println!("{name}");
        assert!(wins(arena, &spec("default"), &spec(name), 2, least));
    }
}
