//! Permutations of the suits that change nothing in a game, so that one card can stand for several.

use crate::cards::{Card, CardSet, Combo, Range, Suit};

/// The suit that each suit becomes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct SuitPermutation([Suit; 4]);

impl SuitPermutation {
    pub const IDENTITY: SuitPermutation = SuitPermutation(Suit::ALL);

    fn all() -> impl Iterator<Item = SuitPermutation> {
        let suits = |code: usize| [6, 4, 2, 0].map(|shift| Suit::ALL[code >> shift & 3]);
        let complete = |suits: &[Suit; 4]| Suit::ALL.iter().all(|suit| suits.contains(suit));
        (0..256).map(suits).filter(complete).map(SuitPermutation)
    }

    pub fn card(self, card: Card) -> Card {
        Card::new(card.rank(), self.0[card.suit().index()])
    }

    pub fn combo(self, combo: Combo) -> Combo {
        let [high, low] = combo.cards().map(|card| self.card(card));
        Combo::new(high, low).expect("different cards stay different")
    }

    /// This permutation, followed by `next`.
    pub fn then(self, next: SuitPermutation) -> SuitPermutation {
        SuitPermutation(self.0.map(|suit| next.0[suit.index()]))
    }
}

/// The permutations that leave a game as it is, [`SuitPermutation::IDENTITY`] first.
#[derive(Debug, Clone)]
pub(super) struct Symmetry(pub Vec<SuitPermutation>);

impl Symmetry {
    /// The symmetry of a board and of the hands in `ranges` that it leaves.
    pub fn new<'a>(board: CardSet, ranges: impl Iterator<Item = &'a Range> + Clone) -> Symmetry {
        let keeps_range = |permutation: SuitPermutation, range: &Range| {
            let mut live = range
                .iter()
                .filter(|(combo, _)| !combo.set().intersects(board));
            live.all(|(combo, weight)| range.weight(permutation.combo(combo)) == weight)
        };
        let keeps_game = |&permutation: &SuitPermutation| {
            permutation == SuitPermutation::IDENTITY
                || board
                    .iter()
                    .all(|card| board.contains(permutation.card(card)))
                    && ranges.clone().all(|range| keeps_range(permutation, range))
        };
        Symmetry(SuitPermutation::all().filter(keeps_game).collect())
    }

    /// What is left once `card` is dealt.
    pub fn keeping(&self, card: Card) -> Symmetry {
        let keeps = |permutation: &SuitPermutation| permutation.card(card) == card;
        Symmetry(self.0.iter().copied().filter(keeps).collect())
    }

    /// The permutation that takes `card` to the lowest card like it, which stands for them all.
    pub fn lowering(&self, card: Card) -> SuitPermutation {
        let lowest = self
            .0
            .iter()
            .min_by_key(|permutation| permutation.card(card));
        *lowest.expect("a symmetry has at least one permutation")
    }

    /// The cards that are dealt after `board`, each with how many cards it stands for.
    pub fn deals(&self, board: CardSet) -> impl Iterator<Item = (Card, usize)> {
        Card::all()
            .filter(move |&card| !board.contains(card) && self.lowering(card).card(card) == card)
            .map(|card| (card, self.0.len() / self.keeping(card).0.len()))
    }
}
