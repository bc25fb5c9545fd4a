//! Renamings of the suits that change nothing in a game, so that one card can stand for several.

use crate::cards::{Card, CardSet, Combo, Range, Suit};

/// The suit that each suit becomes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Renaming([Suit; 4]);

impl Renaming {
    pub const NONE: Renaming = Renaming(Suit::ALL);

    fn all() -> impl Iterator<Item = Renaming> {
        let suits = |code: usize| [6, 4, 2, 0].map(|shift| Suit::ALL[code >> shift & 3]);
        let complete = |suits: &[Suit; 4]| Suit::ALL.iter().all(|suit| suits.contains(suit));
        (0..256).map(suits).filter(complete).map(Renaming)
    }

    pub fn card(self, card: Card) -> Card {
        Card::new(card.rank(), self.0[card.suit().index()])
    }

    pub fn combo(self, combo: Combo) -> Combo {
        let [high, low] = combo.cards().map(|card| self.card(card));
        Combo::new(high, low).expect("different cards stay different")
    }

    /// This renaming, followed by `next`.
    pub fn then(self, next: Renaming) -> Renaming {
        Renaming(self.0.map(|suit| next.0[suit.index()]))
    }
}

/// The renamings that leave a game as it is, [`Renaming::NONE`] first.
#[derive(Debug, Clone)]
pub(super) struct Symmetry(pub Vec<Renaming>);

impl Symmetry {
    /// The symmetry of a board and of the hands in `ranges` that it leaves.
    pub fn new<'a>(board: CardSet, ranges: impl Iterator<Item = &'a Range> + Clone) -> Symmetry {
        let keeps_range = |renaming: Renaming, range: &Range| {
            let mut live = range
                .iter()
                .filter(|(combo, _)| !combo.set().intersects(board));
            live.all(|(combo, weight)| range.weight(renaming.combo(combo)) == weight)
        };
        let keeps_game = |&renaming: &Renaming| {
            renaming == Renaming::NONE
                || board.iter().all(|card| board.contains(renaming.card(card)))
                    && ranges.clone().all(|range| keeps_range(renaming, range))
        };
        Symmetry(Renaming::all().filter(keeps_game).collect())
    }

    /// What is left once `card` is dealt.
    pub fn keeping(&self, card: Card) -> Symmetry {
        let keeps = |renaming: &Renaming| renaming.card(card) == card;
        Symmetry(self.0.iter().copied().filter(keeps).collect())
    }

    /// The renaming that takes `card` to the lowest card like it, which stands for them all.
    pub fn lowering(&self, card: Card) -> Renaming {
        let lowest = self.0.iter().min_by_key(|renaming| renaming.card(card));
        *lowest.expect("a symmetry has at least one renaming")
    }

    /// The cards that are dealt after `board`, each with how many cards it stands for.
    pub fn deals(&self, board: CardSet) -> impl Iterator<Item = (Card, usize)> {
        Card::all()
            .filter(move |&card| !board.contains(card) && self.lowering(card).card(card) == card)
            .map(|card| (card, self.0.len() / self.keeping(card).0.len()))
    }
}
