//! Why the rules refuse something.

use super::{Chips, Seat};
use crate::cards::Card;

/// A step that the rules do not allow. The hand is left as it was. Players count from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    #[error("{0}")]
    Setup(&'static str),
    #[error("player {} is not in the hand", .0.index() + 1)]
    NotInHand(Seat),
    #[error("it is player {}'s turn", .0.index() + 1)]
    TurnOf(Seat),
    #[error("the betting round is over, so it is nobody's turn")]
    NobodysTurn,
    #[error("the hand is over")]
    Over,
    #[error("cannot check: there is {0} to call")]
    CheckFacingBet(Chips),
    #[error("cannot call: there is no bet")]
    NothingToCall,
    #[error("cannot bet: there is a bet already, so raise it")]
    BetFacingBet,
    #[error("cannot raise: there is no bet")]
    NothingToRaise,
    #[error("cannot raise: the stack covers no more than the call")]
    OnlyCovers,
    #[error("cannot raise: a short all-in does not reopen the betting")]
    NotReopened,
    #[error("cannot raise: no other player has chips to call it with")]
    NobodyToCall,
    #[error("the smallest bet or raise is to {0}")]
    BelowMinimum(Chips),
    #[error("the stack allows a bet or raise to {0} at most")]
    AboveStack(Chips),
    #[error("{0} has been dealt already")]
    CardTwice(Card),
    #[error("player {} holds other cards", .0.index() + 1)]
    OtherCards(Seat),
    #[error("the board takes {wanted} more now, not {given}")]
    BoardCards { wanted: usize, given: usize },
    #[error("the betting is not over, so cards cannot be shown or mucked")]
    StillBetting,
    #[error("the board is not complete")]
    BoardIncomplete,
    #[error("nobody's cards are known at the showdown, so the pot has no winner")]
    NoCardsKnown,
}
