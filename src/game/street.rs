//! The betting rounds, and the board that tells them apart.

use std::fmt;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::cards::Card;

/// The community cards, in the order dealt.
pub type Board = ArrayVec<Card, 5>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Street {
    Preflop,
    Flop,
    Turn,
    River,
}

impl Street {
    pub const ALL: [Street; 4] = [Street::Preflop, Street::Flop, Street::Turn, Street::River];

    /// The street on which the board has `cards` cards, if there is one.
    pub fn of_board(cards: usize) -> Option<Street> {
        Street::ALL
            .into_iter()
            .find(|street| street.board_len() == cards)
    }

    pub const fn board_len(self) -> usize {
        [0, 3, 4, 5][self as usize]
    }
}

impl fmt::Display for Street {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["preflop", "flop", "turn", "river"][*self as usize])
    }
}
