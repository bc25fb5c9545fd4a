//! Generates the hand evaluator's tables. `src/eval/table.rs` explains how they are read.

use std::path::PathBuf;
use std::{env, fs, io};

#[path = "src/eval/strength.rs"]
mod strength;

use strength::*;

/// Ranks below this go into the low half of a key, the others into the high half.
const LOW_RANKS: usize = 7;

/// How many cards of each rank in one half a hand holds.
struct Pattern {
    cards: usize,
    key: usize,
    /// The ranks held at least once, twice, three times and four times.
    held: [u16; 4],
}

/// The `n` highest ranks of `mask`.
fn top(mut mask: u16, n: u32) -> u16 {
    while mask.count_ones() > n {
        mask &= mask - 1;
    }
    mask
}

/// One bit for the best straight in `mask`: the lowest for the wheel, the tenth for Broadway.
fn straight(mask: u16) -> Option<u16> {
    let with_low_ace = mask << 1 | mask >> 12;
    (0..10)
        .rev()
        .find(|low| with_low_ace >> low & 0b11111 == 0b11111)
        .map(|low| 1 << low)
}

fn pack(major: u16, kickers: u16) -> u32 {
    u32::from(major) << 16 | u32::from(kickers)
}

/// The strength of a hand without regard to suits.
fn unsuited([any, pairs, trips, quads]: [u16; 4]) -> u32 {
    let made = |base: u16, ranks: u16, pool: u16, kickers: u32| {
        pack(base + ranks, top(pool & !ranks, kickers))
    };
    if quads != 0 {
        made(QUADS, quads, any, 1)
    } else if trips != 0 && pairs.count_ones() > 1 {
        made(FULL_HOUSE, top(trips, 1), pairs, 1)
    } else if let Some(run) = straight(any) {
        pack(STRAIGHT + run, 0)
    } else if trips != 0 {
        made(TRIPS, trips, any, 2)
    } else if pairs.count_ones() > 1 {
        made(TWO_PAIR, top(pairs, 2), any, 1)
    } else if pairs != 0 {
        made(0, pairs, any, 3)
    } else {
        made(0, 0, any, 5)
    }
}

/// The strength of one suit's cards, or 0 if they are no flush.
fn suited(mask: u16) -> u32 {
    match straight(mask) {
        Some(run) => pack(STRAIGHT_FLUSH + run, 0),
        None if mask.count_ones() >= 5 => pack(FLUSH, top(mask, 5)),
        None => 0,
    }
}

/// Every way to hold up to seven cards of ranks that have these keys, fewest cards first.
fn patterns(keys: &[usize]) -> Vec<Pattern> {
    let mut all = vec![Pattern {
        cards: 0,
        key: 0,
        held: [0; 4],
    }];
    for (rank, key) in keys.iter().enumerate() {
        for at in 0..all.len() {
            let mut held = all[at].held;
            for copies in 1..=4.min(7 - all[at].cards) {
                held[copies - 1] |= 1 << rank;
                all.push(Pattern {
                    cards: all[at].cards + copies,
                    key: all[at].key + copies * key,
                    held,
                });
            }
        }
    }
    all.sort_by_key(|pattern| pattern.cards);
    all
}

/// The least keys, chosen one by one, under which no two patterns have the same sum.
fn rank_keys() -> Vec<usize> {
    let mut keys = vec![1];
    // The candidate that last reached each sum, so that nothing needs clearing between candidates.
    let mut reached_by = vec![0; 1 << 16];
    while keys.len() < LOW_RANKS {
        let so_far = patterns(&keys);
        let key = (keys[keys.len() - 1] + 1..).find(|&candidate| {
            so_far.iter().all(|pattern| {
                (0..=4.min(7 - pattern.cards)).all(|copies| {
                    let sum = pattern.key + copies * candidate;
                    std::mem::replace(&mut reached_by[sum], candidate) != candidate
                })
            })
        });
        keys.extend(key);
    }
    keys
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    // The shipped profiles are embedded by a macro, which cannot tell Cargo what it reads.
    println!("cargo::rerun-if-changed=calibration");
    println!("cargo::rerun-if-changed=templates");
    println!("cargo::rerun-if-changed=src/eval/strength.rs");

    let keys = rank_keys();
    let (low, high) = (patterns(&keys), patterns(&keys[..13 - LOW_RANKS]));
    let span = |patterns: &[Pattern]| patterns.iter().map(|p| p.key + 1).max().unwrap_or(0);

    let mut columns = vec![0; span(&low)];
    for (column, pattern) in low.iter().enumerate() {
        columns[pattern.key] = column as u16;
    }

    let mut rows = vec![0; span(&high)];
    let mut strengths = Vec::new();
    for upper in &high {
        let first = low.partition_point(|lower| upper.cards + lower.cards < 5);
        let end = low.partition_point(|lower| upper.cards + lower.cards <= 7);
        rows[upper.key] = (strengths.len() as u32).wrapping_sub(first as u32);
        strengths.extend(low[first..end].iter().map(|lower| {
            unsuited([0, 1, 2, 3].map(|n| upper.held[n] << LOW_RANKS | lower.held[n]))
        }));
    }

    let suit_key = |mask: u16| {
        let ranks = (0..13).filter(|rank| mask >> rank & 1 == 1);
        let key: usize = ranks
            .map(|rank| keys[rank % LOW_RANKS] << (rank / LOW_RANKS * 16))
            .sum();
        key as u32 | if suited(mask) != 0 { FLUSH_FLAG } else { 0 }
    };

    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let write = |name: &str, words: Vec<u32>| {
        let bytes: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
        fs::write(out.join(name), bytes)
    };
    write("suit_keys.bin", (0..1 << 13).map(suit_key).collect())?;
    write("flushes.bin", (0..1 << 13).map(suited).collect())?;
    write("rows.bin", rows)?;
    write("strengths.bin", strengths)?;
    let columns: Vec<u8> = columns.into_iter().flat_map(u16::to_le_bytes).collect();
    fs::write(out.join("columns.bin"), columns)
}
