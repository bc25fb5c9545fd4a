//! Ranks hands of five to seven cards.
//!
//! ```
//! use railbird::cards::{Card, CardSet};
//! use railbird::eval::{Category, best_five, evaluate};
//!
//! let hand = |text: &str| text.split(' ').map(str::parse::<Card>).collect::<Result<CardSet, _>>();
//! let wheel = hand("Ah 2c 3d 4s 5h Jc 9d")?;
//! let kings = hand("Kc Kd 3d 4s 5h Jc 9d")?;
//!
//! assert!(evaluate(wheel) > evaluate(kings));
//! assert_eq!(evaluate(kings).category(), Category::Pair);
//! assert_eq!(evaluate(wheel).to_string(), "straight, five high");
//! assert_eq!(best_five(wheel).map(|card| card.to_string()), ["5h", "4s", "3d", "2c", "Ah"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod rank;
mod strength;
pub(crate) mod table;
pub(crate) mod vector;

pub use rank::{Category, HandRank, evaluate};

use crate::cards::{Card, CardSet, Rank, Suit};
use crate::simd::Simd;

/// Appends the rank of each of `hands` to `ranks`, as [`evaluate`] would, but on the CPU's vector
/// unit where it has one.
///
/// # Panics
/// Unless every hand has five to seven cards.
pub fn evaluate_many(hands: &[CardSet], ranks: &mut Vec<HandRank>) {
    vector::evaluate_on(Simd::chosen(), hands, ranks);
}

/// The five cards that play, in the order in which they are compared: `Kd Kc Ah 9s 4d`.
///
/// # Panics
/// Unless there are five to seven cards.
pub fn best_five(cards: CardSet) -> [Card; 5] {
    let rank = evaluate(cards);
    let suited = matches!(rank.category(), Category::Flush | Category::StraightFlush);
    let in_flush = |card: &Card| cards.suit_masks()[card.suit().index()].count_ones() >= 5;
    let mut left: CardSet = cards.iter().filter(|it| !suited || in_flush(it)).collect();
    rank.ranks().map(|rank| {
        let of_rank = Suit::ALL.map(|suit| Card::new(Rank::ALL[rank], suit));
        let card = of_rank.into_iter().rfind(|&card| left.contains(card));
        let card = card.expect("the rank came from these cards");
        left = left - card.into();
        card
    })
}
