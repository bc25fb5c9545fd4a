//! Whether the players' ranges can be dealt at once.
//!
//! A few greedy tries settle nearly every query. Backtracking could take years over the rest (ten
//! players who share nineteen cards), so algebra decides them, in milliseconds whatever the ranges.
//!
//! Give each card `c` a random vector `v[c]` of length 2n, each combo a random factor, and each of
//! the n players the skew matrix `M = Σ factor · (v[a] v[b]ᵀ − v[b] v[a]ᵀ)` over their combos `ab`.
//! The part of the Pfaffian of `Σ M` that takes one combo from every player is a sum over deals of
//! the determinant of the dealt cards' vectors, which is 0 just when a card repeats. Inclusion and
//! exclusion over subsets of the players isolates that part. Modulo a 61-bit prime, the chance that
//! it vanishes by accident is below 10⁻¹⁶.

use std::array::from_fn;

use super::EquityError;
use crate::cards::{CardSet, Combo};

type Combos<'a> = &'a [(Combo, f64)];
type Matrix = [[u64; 20]; 20];

const PRIME: u64 = (1 << 61) - 1;

/// Fails, naming a least set of players who clash, unless some deal gives everyone a hand.
pub(crate) fn check(mut ranges: Vec<(usize, Combos)>) -> Result<(), EquityError> {
    ranges.sort_by_key(|(_, combos)| combos.len());
    if dealable(&ranges) {
        return Ok(());
    }
    for at in (0..ranges.len()).rev() {
        let spared = ranges.remove(at);
        if dealable(&ranges) {
            ranges.insert(at, spared);
        }
    }
    let mut players: Vec<usize> = ranges.iter().map(|&(player, _)| player).collect();
    players.sort_unstable();
    Err(EquityError::NoDeal(players))
}

fn dealable(ranges: &[(usize, Combos)]) -> bool {
    let mut rng = fastrand::Rng::with_seed(0);
    (0..32).any(|_| greedy(ranges, &mut rng)) || by_algebra(ranges, &mut rng)
}

fn greedy(ranges: &[(usize, Combos)], rng: &mut fastrand::Rng) -> bool {
    let deal = ranges.iter().try_fold(CardSet::EMPTY, |used, (_, combos)| {
        let (before, after) = combos.split_at(rng.usize(..combos.len()));
        let mut hands = after.iter().chain(before).map(|(combo, _)| combo.set());
        Some(used | hands.find(|hand| !hand.intersects(used))?)
    });
    deal.is_some()
}

fn by_algebra(ranges: &[(usize, Combos)], rng: &mut fastrand::Rng) -> bool {
    let size = 2 * ranges.len();
    let vectors: [[u64; 20]; 52] = from_fn(|_| from_fn(|_| rng.u64(..PRIME)));
    let matrices: Vec<Matrix> = ranges
        .iter()
        .map(|(_, combos)| skew_matrix(combos, &vectors, rng))
        .collect();
    let mut total = 0;
    for subset in 1..1u32 << ranges.len() {
        let mut sum = Matrix::default();
        for at in (0..ranges.len()).filter(|at| subset >> at & 1 == 1) {
            let cells = sum
                .as_flattened_mut()
                .iter_mut()
                .zip(matrices[at].as_flattened());
            cells.for_each(|(cell, &term)| *cell = add(*cell, term));
        }
        let term = pfaffian(sum, size);
        let sign = [add, sub][subset.count_ones() as usize % 2];
        total = sign(total, term);
    }
    total != 0
}

fn skew_matrix(combos: Combos, vectors: &[[u64; 20]; 52], rng: &mut fastrand::Rng) -> Matrix {
    // For each higher card, the sum of its partners' vectors, each times its combo's factor.
    let mut partners = [[0; 20]; 52];
    for (combo, _) in combos {
        let ([high, low], factor) = (combo.cards(), rng.u64(..PRIME));
        for (sum, &entry) in partners[high.index()].iter_mut().zip(&vectors[low.index()]) {
            *sum = add(*sum, mul(factor, entry));
        }
    }
    let cell = |i: usize, j: usize| {
        let terms = vectors.iter().zip(&partners);
        terms.fold(0, |sum, (a, b)| {
            add(sum, sub(mul(a[i], b[j]), mul(b[i], a[j])))
        })
    };
    from_fn(|i| from_fn(|j| cell(i, j)))
}

/// The Pfaffian of the top left `size` rows and columns, by elimination.
fn pfaffian(mut matrix: Matrix, size: usize) -> u64 {
    let mut product = 1;
    for k in (0..size).step_by(2) {
        let Some(pivot) = (k + 1..size).find(|&column| matrix[k][column] != 0) else {
            return 0;
        };
        if pivot != k + 1 {
            matrix.swap(pivot, k + 1);
            matrix.iter_mut().for_each(|row| row.swap(pivot, k + 1));
            product = sub(0, product);
        }
        product = mul(product, matrix[k][k + 1]);
        let scale = inverse(matrix[k][k + 1]);
        let (upper, lower) = (matrix[k].map(|cell| mul(cell, scale)), matrix[k + 1]);
        for i in k + 2..size {
            for j in i + 1..size {
                let change = sub(mul(lower[i], upper[j]), mul(upper[i], lower[j]));
                let cell = add(matrix[i][j], change);
                (matrix[i][j], matrix[j][i]) = (cell, sub(0, cell));
            }
        }
    }
    product
}

fn add(a: u64, b: u64) -> u64 {
    (a + b).min((a + b).wrapping_sub(PRIME))
}

fn sub(a: u64, b: u64) -> u64 {
    add(a, PRIME - b)
}

fn mul(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    add(product as u64 & PRIME, (product >> 61) as u64)
}

/// By Fermat's little theorem.
fn inverse(a: u64) -> u64 {
    (0..61).rev().fold(1, |power, bit| {
        let factor = if (PRIME - 2) >> bit & 1 == 1 { a } else { 1 };
        mul(mul(power, power), factor)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_search(ranges: &[(usize, Combos)], used: CardSet) -> bool {
        let Some(((_, combos), rest)) = ranges.split_first() else {
            return true;
        };
        let mut hands = combos.iter().map(|(combo, _)| combo.set());
        hands.any(|hand| !hand.intersects(used) && by_search(rest, used | hand))
    }

    #[test]
    fn algebra_agrees_with_search() {
        let mut rng = fastrand::Rng::with_seed(5);
        let mut outcomes = [0; 2];
        for _ in 0..300 {
            let players = rng.usize(1..=7);
            let cards = 2 * players + rng.usize(..3);
            let pool = &Combo::all()[..cards * (cards - 1) / 2];
            let lists: Vec<Vec<_>> = (0..players)
                .map(|_| {
                    (0..rng.usize(1..=6))
                        .map(|_| (pool[rng.usize(..pool.len())], 1.0))
                        .collect()
                })
                .collect();
            let ranges: Vec<_> = lists.iter().map(Vec::as_slice).enumerate().collect();
            let expected = by_search(&ranges, CardSet::EMPTY);
            assert_eq!(by_algebra(&ranges, &mut rng), expected, "{lists:?}");
            outcomes[usize::from(expected)] += 1;
        }
        assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
    }
}
