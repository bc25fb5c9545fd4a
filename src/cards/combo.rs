//! Two hole cards.

use std::fmt;

use super::{Card, CardSet};

/// Two different cards, in no order: one of the 1,326 hands that a player can hold.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Combo {
    high: Card,
    low: Card,
}

static COMBOS: [Combo; Combo::COUNT] = {
    let first = Card::from_index(0).unwrap();
    let mut combos = [Combo {
        high: first,
        low: first,
    }; Combo::COUNT];
    let mut pair = 0;
    while pair < 52 * 52 {
        if let Some(combo) = Combo::new(
            Card::from_index(pair / 52).unwrap(),
            Card::from_index(pair % 52).unwrap(),
        ) {
            combos[combo.index()] = combo;
        }
        pair += 1;
    }
    combos
};

impl Combo {
    /// How many combos there are.
    pub const COUNT: usize = 1326;

    /// The combo of two cards, unless they are the same card.
    #[inline]
    pub const fn new(a: Card, b: Card) -> Option<Combo> {
        if a.index() > b.index() {
            Some(Combo { high: a, low: b })
        } else if a.index() < b.index() {
            Some(Combo { high: b, low: a })
        } else {
            None
        }
    }

    /// Every combo, in order of [`Combo::index`].
    #[inline]
    pub fn all() -> &'static [Combo; Combo::COUNT] {
        &COMBOS
    }

    /// The combos that have none of `cards`.
    #[inline]
    pub(crate) fn without(cards: CardSet) -> impl Iterator<Item = Combo> + Clone {
        (Combo::all().iter().copied()).filter(move |it| !it.set().intersects(cards))
    }

    /// A number below [`Combo::COUNT`].
    #[inline]
    pub const fn index(self) -> usize {
        self.high.index() * (self.high.index() - 1) / 2 + self.low.index()
    }

    /// Both cards, the higher first.
    #[inline]
    pub const fn cards(self) -> [Card; 2] {
        [self.high, self.low]
    }

    /// Both cards as a set.
    #[inline]
    pub const fn set(self) -> CardSet {
        CardSet::EMPTY.with(self.high).with(self.low)
    }
}

impl fmt::Display for Combo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.high, self.low)
    }
}

impl fmt::Debug for Combo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
