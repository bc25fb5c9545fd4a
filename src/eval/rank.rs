//! How strong a hand is, and what it is called.

use std::fmt;

use super::strength::{FLUSH, FULL_HOUSE, QUADS, STRAIGHT, STRAIGHT_FLUSH, TRIPS, TWO_PAIR};
use super::table;
use crate::cards::CardSet;

/// Ranks the best five of `cards`.
///
/// # Panics
/// Unless there are five to seven cards.
#[inline(always)]
pub fn evaluate(cards: CardSet) -> HandRank {
    assert!((5..=7).contains(&cards.len()), "a hand has 5 to 7 cards");
    HandRank(table::strength(cards.bits()))
}

/// The kind of a hand, weakest first. It prints in lower case, as in `full house`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Category {
    HighCard,
    Pair,
    TwoPair,
    ThreeOfAKind,
    Straight,
    Flush,
    FullHouse,
    FourOfAKind,
    /// The royal flush is the best of these.
    StraightFlush,
}

impl Category {
    /// Every category, weakest first.
    pub const ALL: [Category; 9] = {
        use Category::*;
        [
            HighCard,
            Pair,
            TwoPair,
            ThreeOfAKind,
            Straight,
            Flush,
            FullHouse,
            FourOfAKind,
            StraightFlush,
        ]
    };
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Category::HighCard => "high card",
            Category::Pair => "pair",
            Category::TwoPair => "two pair",
            Category::ThreeOfAKind => "three of a kind",
            Category::Straight => "straight",
            Category::Flush => "flush",
            Category::FullHouse => "full house",
            Category::FourOfAKind => "four of a kind",
            Category::StraightFlush => "straight flush",
        })
    }
}

/// The strength of a hand's best five cards. The greater rank wins, and equal ranks split the pot.
///
/// It prints as a dealer would announce it, without kickers: `full house, kings full of twos`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HandRank(pub(crate) u32);

impl HandRank {
    /// The kind of hand.
    pub const fn category(self) -> Category {
        self.parts().0
    }

    /// The category, and the mask of the ranks that make it.
    const fn parts(self) -> (Category, u16) {
        let major = (self.0 >> 16) as u16;
        let (category, base) = match major {
            0 => (Category::HighCard, 0),
            _ if major <= TWO_PAIR => (Category::Pair, 0),
            _ if major <= TRIPS => (Category::TwoPair, TWO_PAIR),
            _ if major <= STRAIGHT => (Category::ThreeOfAKind, TRIPS),
            _ if major < FLUSH => (Category::Straight, STRAIGHT),
            FLUSH => (Category::Flush, FLUSH),
            _ if major <= QUADS => (Category::FullHouse, FULL_HOUSE),
            _ if major <= STRAIGHT_FLUSH => (Category::FourOfAKind, QUADS),
            _ => (Category::StraightFlush, STRAIGHT_FLUSH),
        };
        (category, major - base)
    }

    /// The index of each of the five cards' ranks, in the order in which they are compared.
    pub(super) fn ranks(self) -> [usize; 5] {
        let (category, made) = self.parts();
        let (copies, kicker_copies) = match category {
            Category::Straight | Category::StraightFlush => {
                let top = made.ilog2() as usize + 3;
                return [0, 1, 2, 3, 4].map(|below| (top + 13 - below) % 13);
            }
            Category::HighCard | Category::Flush => (0, 1),
            Category::Pair | Category::TwoPair => (2, 1),
            Category::ThreeOfAKind => (3, 1),
            Category::FullHouse => (3, 2),
            Category::FourOfAKind => (4, 1),
        };
        let spread = |mask: u16, copies: usize| {
            let held = (0..13).rev().filter(move |rank| mask >> rank & 1 == 1);
            held.flat_map(move |rank| std::iter::repeat_n(rank, copies))
        };
        let mut ranks = spread(made, copies).chain(spread(self.0 as u16, kicker_copies));
        std::array::from_fn(|_| ranks.next().expect("a strength stands for five cards"))
    }
}

impl fmt::Display for HandRank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMES: [&str; 13] = [
            "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack",
            "queen", "king", "ace",
        ];
        let names = self.ranks().map(|rank| NAMES[rank]);
        let many = |at: usize| match names[at] {
            "six" => "sixes".to_owned(),
            name => format!("{name}s"),
        };
        let category = self.category();
        f.pad(&match category {
            Category::StraightFlush if names[0] == "ace" => "royal flush".to_owned(),
            Category::StraightFlush | Category::Flush | Category::Straight => {
                format!("{category}, {} high", names[0])
            }
            Category::HighCard => format!("{category}, {}", names[0]),
            Category::Pair => format!("pair of {}", many(0)),
            Category::TwoPair => format!("{category}, {} and {}", many(0), many(2)),
            Category::ThreeOfAKind | Category::FourOfAKind => format!("{category}, {}", many(0)),
            Category::FullHouse => format!("{category}, {} full of {}", many(0), many(3)),
        })
    }
}

impl fmt::Debug for HandRank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ranks = self
            .ranks()
            .map(|rank| crate::cards::Rank::ALL[rank].to_char());
        write!(f, "{:?}({})", self.category(), String::from_iter(ranks))
    }
}
