//! How much of a range is each made hand and each draw.

use std::collections::HashMap;

use serde::Serialize;

use super::{Study, StudyError};
use crate::cards::{Card, CardSet, Combo};
use crate::game::{Holding, Trait};

/// The part of a range that has one trait.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Share {
    pub name: Trait,
    /// Weighted combos; before the flop, their mean over all flops.
    pub combos: f64,
    /// Of the range's live combos.
    pub percent: f64,
}

/// What a hand or range makes on the board or, before the flop, on the average flop.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Makeup {
    /// Whether the flop is not yet complete, so that the figures are means over every flop.
    pub over_all_flops: bool,
    /// Weighted combos that the board, the dead cards and the others' known hands leave.
    pub combos: f64,
    /// The made hands that occur, strongest first. They add up to 100%.
    pub made: Vec<Share>,
    /// The draws that occur. They overlap.
    pub draws: Vec<Share>,
}

/// For each trait, by index, a number of combos.
type Counts = [f64; Trait::COUNT];

impl Study<'_> {
    pub fn makeup(&self) -> Result<Makeup, StudyError> {
        let board = self.deal.board_set();
        let seen = self.deal.seen_by(self.player);
        let (mut counts, mut combos): (Counts, f64) = ([0.; Trait::COUNT], 0.);
        let mut flopped: HashMap<_, Counts> = HashMap::new();
        for (combo, weight) in self.deal.live(self.player) {
            combos += weight;
            if board.len() < 3 {
                self.carry_on()?;
                // Combos that differ only by a swap of suits flop alike.
                let mut shape: [_; 4] = std::array::from_fn(|suit| {
                    [combo.set(), board, seen].map(|cards| cards.suit_masks()[suit])
                });
                shape.sort_unstable();
                let chances = flopped
                    .entry(shape)
                    .or_insert_with(|| on_every_flop(combo, board, seen));
                for (count, chance) in counts.iter_mut().zip(chances) {
                    *count += weight * *chance;
                }
            } else {
                Holding::new(combo, board)
                    .indices()
                    .for_each(|at| counts[at] += weight);
            }
        }
        let (made, draws) = Trait::all()
            .zip(counts)
            .filter(|&(_, count)| count > 0.)
            .map(|(name, count)| Share {
                name,
                combos: count,
                percent: 100. * count / combos,
            })
            .partition(|share| matches!(share.name, Trait::Made(_)));
        Ok(Makeup {
            over_all_flops: board.len() < 3,
            combos,
            made,
            draws,
        })
    }
}

/// The chance that `hole` flops each trait, with `seen` out of the deck.
fn on_every_flop(hole: Combo, board: CardSet, seen: CardSet) -> Counts {
    let deck: Vec<Card> = (CardSet::DECK - seen - hole.set()).iter().collect();
    let (mut counts, mut flops) = ([0u32; Trait::COUNT], 0u32);
    each_flop(board, &deck, &mut |flop| {
        Holding::new(hole, flop)
            .indices()
            .for_each(|at| counts[at] += 1);
        flops += 1;
    });
    counts.map(|count| f64::from(count) / f64::from(flops))
}

fn each_flop(board: CardSet, deck: &[Card], visit: &mut impl FnMut(CardSet)) {
    if board.len() == 3 {
        return visit(board);
    }
    for (at, &card) in deck.iter().enumerate() {
        each_flop(board.with(card), &deck[..at], visit);
    }
}
