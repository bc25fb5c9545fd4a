//! The 169 starting hands.

use std::fmt;

use super::{Card, Combo, Rank, Suit};

/// A starting hand with its suits left open: a pair (`QQ`), suited (`AKs`) or offsuit (`AKo`).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HandClass(u8);

impl HandClass {
    /// How many starting hands there are.
    pub const COUNT: usize = 169;

    /// The class of two ranks in either order. For a pair, `suited` makes no difference.
    #[inline]
    pub const fn new(a: Rank, b: Rank, suited: bool) -> HandClass {
        let (a, b) = (12 - a as u8, 12 - b as u8);
        let (row, column) = if (a < b) == suited { (a, b) } else { (b, a) };
        HandClass(row * 13 + column)
    }

    /// Every class, in order of [`HandClass::index`].
    pub fn all() -> impl DoubleEndedIterator<Item = HandClass> + ExactSizeIterator + Clone {
        (0..HandClass::COUNT as u8).map(HandClass)
    }

    /// The place in the usual 13×13 grid, row by row: `AA` first, suited hands above the diagonal.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The higher rank.
    pub fn high(self) -> Rank {
        Rank::ALL[12 - (self.index() / 13).min(self.index() % 13)]
    }

    /// The lower rank.
    pub fn low(self) -> Rank {
        Rank::ALL[12 - (self.index() / 13).max(self.index() % 13)]
    }

    /// Whether both cards have one rank.
    pub const fn is_pair(self) -> bool {
        self.0 / 13 == self.0 % 13
    }

    /// Whether both cards have one suit.
    pub const fn is_suited(self) -> bool {
        self.0 / 13 < self.0 % 13
    }

    /// How many combos it has: 6, 4 or 12.
    pub const fn combo_count(self) -> usize {
        match (self.is_pair(), self.is_suited()) {
            (true, _) => 6,
            (_, true) => 4,
            _ => 12,
        }
    }

    /// Its 6, 4 or 12 combos.
    pub fn combos(self) -> impl Iterator<Item = Combo> + Clone {
        let suits = (0..16).map(|suits| (Suit::ALL[3 - suits / 4], Suit::ALL[3 - suits % 4]));
        let suits = suits.filter(move |(a, b)| match self.is_pair() {
            true => a > b,
            false => (a == b) == self.is_suited(),
        });
        suits.filter_map(move |(a, b)| {
            Combo::new(Card::new(self.high(), a), Card::new(self.low(), b))
        })
    }
}

impl Combo {
    /// The starting hand that this combo is one of, such as `AKs`.
    #[inline]
    pub fn class(self) -> HandClass {
        let [high, low] = self.cards();
        HandClass::new(high.rank(), low.rank(), high.suit() == low.suit())
    }
}

impl fmt::Display for HandClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suiting = match (self.is_pair(), self.is_suited()) {
            (true, _) => "",
            (_, true) => "s",
            _ => "o",
        };
        f.pad(&format!("{}{}{suiting}", self.high(), self.low()))
    }
}

impl fmt::Debug for HandClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
