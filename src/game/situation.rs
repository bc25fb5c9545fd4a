//! What one seat may know when it is their turn.

use arrayvec::ArrayVec;

use super::{Action, ActionKind, Board, Chips, Legal, MAX_SEATS, Seat, SeatState, Street};
use crate::cards::Combo;

/// What can be seen of a seat. `None` is unknown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct SeatView {
    /// Its part in the hand.
    pub state: Option<SeatState>,
    /// The chips behind.
    pub stack: Option<Chips>,
    /// The chips put in on this street.
    pub bet: Option<Chips>,
}

/// All that the player to act may know. It has no room for another player's cards.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Situation {
    /// The seat to act.
    pub hero: Seat,
    /// The hero's cards.
    pub hole: Combo,
    /// The community cards: 0, 3, 4 or 5.
    pub board: Board,
    /// The pot, this street's bets included.
    pub pot: Chips,
    /// What a call costs, capped at the stack.
    pub to_call: Chips,
    /// The hero's chips behind.
    pub stack: Chips,
    /// How many others are still in the hand.
    pub opponents: u8,
    /// The kinds of action open.
    pub legal: Legal,
    /// The fewest chips that a bet or raise adds.
    pub min_raise: Option<Chips>,
    /// The only amounts that a bet or raise can add, at a client that offers just a few. Otherwise empty.
    pub sizes: Vec<Chips>,
    /// The small blind.
    pub small_blind: Option<Chips>,
    /// The big blind.
    pub big_blind: Option<Chips>,
    /// The dealer button.
    pub button: Option<Seat>,
    /// Every seat, the hero's too, by [`Seat::index`]. Empty if the screen shows none.
    pub seats: ArrayVec<SeatView, MAX_SEATS>,
}

impl Situation {
    /// The betting round.
    pub fn street(&self) -> Street {
        Street::of_board(self.board.len()).unwrap_or(Street::Preflop)
    }

    /// The chips that `action` adds.
    pub fn added(&self, action: Action) -> Chips {
        match action {
            Action::Fold | Action::Check => Chips::ZERO,
            Action::Call => self.to_call,
            Action::Bet(added) | Action::Raise(added) => added,
            Action::AllIn => self.stack,
        }
    }

    /// Whether `action` is open, with an amount between the minimum raise and the stack.
    pub fn allows(&self, action: Action) -> bool {
        let sized = match action {
            Action::Bet(added) | Action::Raise(added) => {
                added > self.to_call
                    && added >= self.min_raise.unwrap_or_default()
                    && added <= self.stack
            }
            _ => true,
        };
        sized && self.legal.allows(action.kind())
    }

    /// The action that adds nothing: a check if it is free, else a fold.
    pub fn check_or_fold(&self) -> Action {
        if self.legal.allows(ActionKind::Check) {
            Action::Check
        } else {
            Action::Fold
        }
    }

    /// The action that stays in at the least cost.
    pub fn check_or_call(&self) -> Action {
        [Action::Check, Action::Call, Action::AllIn]
            .into_iter()
            .find(|&action| self.allows(action))
            .unwrap_or(Action::Fold)
    }

    /// The legal bet, raise or all-in nearest to adding `wanted`. It is a check or call if none is open,
    /// or if the nearest of a few [`Situation::sizes`] is over three times too large.
    pub fn raise_by(&self, wanted: Chips) -> Action {
        let least = self
            .min_raise
            .unwrap_or(self.to_call + self.to_call.max(self.big_blind.unwrap_or(Chips(1))));
        let mut added = wanted.max(least);
        if !self.sizes.is_empty() {
            let all_in = self.allows(Action::AllIn).then_some(self.stack);
            let sizes = self.sizes.iter().copied().chain(all_in);
            added = sizes
                .min_by_key(|size| size.0.abs_diff(wanted.0))
                .unwrap_or(added);
            if added.0 / 3 > wanted.0 {
                return self.check_or_call();
            }
        }
        let sized = [Action::Bet(added), Action::Raise(added)]
            .into_iter()
            .filter(|_| added < self.stack);
        let shove = [
            Action::AllIn,
            Action::Bet(self.stack),
            Action::Raise(self.stack),
        ]
        .into_iter()
        .filter(|_| added >= self.stack && self.stack > self.to_call);
        sized
            .chain(shove)
            .find(|&action| self.allows(action))
            .unwrap_or_else(|| self.check_or_call())
    }
}
