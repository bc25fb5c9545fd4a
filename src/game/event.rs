//! What everyone at the table sees happen.

use super::{ActionKind, Board, Chips, Seat, Street};
use crate::cards::Combo;

/// One public step of a hand.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Event {
    HandStarted,
    /// A blind, straddle or ante went in.
    Posted {
        seat: Seat,
        amount: Chips,
    },
    Acted(Acted),
    /// The flop, turn or river came; this is the whole board so far.
    Dealt(Board),
    Showed {
        seat: Seat,
        hole: Combo,
    },
    HandEnded,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Acted {
    pub seat: Seat,
    pub street: Street,
    /// What it amounted to: never [`ActionKind::AllIn`], which is a call, a bet or a raise.
    pub kind: ActionKind,
    pub added: Chips,
    /// What a call would have cost, capped at the stack.
    pub to_call: Chips,
    /// Whether it left the player with no chips.
    pub all_in: bool,
}
