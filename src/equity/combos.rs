//! The equity of each combo in a range, against one other range.

use super::exact::Sweep;
use crate::cards::{CardSet, Combo, Range};
use crate::simd::Simd;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ComboEquity {
    pub combo: Combo,
    /// In percent.
    pub equity: f64,
    /// The combo's own weight times that of the villain's combos that it does not block.
    pub weight: f64,
}

/// The equity of each combo of the first range that can meet the second, in the range's order.
///
/// It is exact if the board can run out in at most `max_boards` ways, and otherwise rests on that
/// many boards, evenly spread and always the same. A board takes 3 to 8 µs.
pub fn combo_equities(
    simd: Simd,
    ranges: [&Range; 2],
    board: CardSet,
    dead: CardSet,
    max_boards: usize,
) -> Vec<ComboEquity> {
    let (gone, deck) = (board | dead, CardSet::DECK - board - dead);
    if board.len() > 5 || deck.len() + board.len() < 9 {
        return Vec::new();
    }
    let [hero, villain] = ranges.map(|range| Vec::from_iter(range.without(gone)));
    let sweep = Sweep::new(&hero, &villain, board, deck, simd);
    let (all, mut rng) = (sweep.boards(), fastrand::Rng::with_seed(0));
    let boards = all.min(max_boards.max(1) as u64);
    let sums =
        sweep.run((0..boards).map(|nth| rng.u64(nth * all / boards..(nth + 1) * all / boards)));

    // The share of boards that leave any two hands alone.
    let unblocked: f64 = (0..5 - board.len())
        .map(|dealt| 1.0 - 4.0 / (deck.len() - dealt) as f64)
        .product();
    let met = hero
        .into_iter()
        .zip(sums)
        .filter(|(_, [.., met])| *met > 0.0);
    met.map(|((combo, weight), [beaten, not_lost, met])| ComboEquity {
        combo,
        equity: 50.0 * (beaten + not_lost) / met,
        weight: weight * met / (unblocked * boards as f64),
    })
    .collect()
}
