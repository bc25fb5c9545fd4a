//! What everyone at the table sees happen.

use super::{ActionKind, Board, Chips, Seat, Street};
use crate::cards::Combo;

/// One public step of a hand.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Event {
    /// Cards were dealt.
    HandStarted,
    /// A blind, straddle or ante went in.
    Posted {
        /// Who paid.
        seat: Seat,
        /// How much.
        amount: Chips,
    },
    /// A player acted.
    Acted {
        /// Who acted.
        seat: Seat,
        /// On which street.
        street: Street,
        /// What it amounted to: never [`ActionKind::AllIn`], which is a call, a bet or a raise.
        kind: ActionKind,
        /// The chips added.
        added: Chips,
        /// What a call would have cost, capped at the stack.
        to_call: Chips,
        /// The pot just before, this street's bets included.
        pot: Chips,
        /// Whether it left the player with no chips.
        all_in: bool,
    },
    /// The flop, turn or river came; this is the whole board so far.
    Dealt(Board),
    /// A player showed their cards.
    Showed {
        /// Who showed.
        seat: Seat,
        /// The cards.
        hole: Combo,
    },
    /// The hand is over.
    HandEnded,
}
