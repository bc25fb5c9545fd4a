//! What a solver says about one decision.

use crate::cards::Combo;
use crate::game::{Action, Seat};

/// A figure for each hand. It is NaN where a hand has none.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum ByHand {
    /// By [`HandClass::index`](crate::cards::HandClass::index).
    Classes(Vec<f64>),
    /// By [`Combo::index`].
    Combos(Vec<f64>),
}

/// One action of a [`Decision`].
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Choice {
    pub action: Action,
    /// How often each hand takes it, from 0 to 1.
    pub frequencies: ByHand,
    /// Its gain over folding, in chips or in prizes, if that was asked for.
    pub evs: Option<ByHand>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Decision {
    /// Who acts, as the solver's tree numbers the seats.
    pub seat: Seat,
    /// The cheapest first.
    pub choices: Vec<Choice>,
}

impl ByHand {
    pub fn of(&self, hand: Combo) -> f64 {
        match self {
            ByHand::Classes(figures) => figures[hand.class().index()],
            ByHand::Combos(figures) => figures[hand.index()],
        }
    }
}

impl Choice {
    /// Its EV for `hand`, if that was worked out and the hand can meet one of the opponent's.
    pub fn ev(&self, hand: Combo) -> Option<f64> {
        Some(self.evs.as_ref()?.of(hand)).filter(|ev| !ev.is_nan())
    }
}
