//! What a player can do on their turn.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Chips;

/// A player's move. Amounts are chips added, never a total to raise to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Action {
    Fold,
    Check,
    Call,
    Bet(Chips),
    /// Add more than the call. Preflop the blinds count as a bet.
    Raise(Chips),
    AllIn,
}

impl Action {
    /// The action of this `kind`. Only a bet or raise keeps what it `added`.
    pub const fn of(kind: ActionKind, added: Chips) -> Action {
        match kind {
            ActionKind::Fold => Action::Fold,
            ActionKind::Check => Action::Check,
            ActionKind::Call => Action::Call,
            ActionKind::Bet => Action::Bet(added),
            ActionKind::Raise => Action::Raise(added),
            ActionKind::AllIn => Action::AllIn,
        }
    }

    /// What a bet or raise adds. Any other action has no amount of its own.
    pub const fn amount(self) -> Chips {
        match self {
            Action::Bet(added) | Action::Raise(added) => added,
            _ => Chips::ZERO,
        }
    }

    pub const fn is_aggressive(self) -> bool {
        matches!(self, Action::Bet(_) | Action::Raise(_) | Action::AllIn)
    }

    pub const fn kind(self) -> ActionKind {
        match self {
            Action::Fold => ActionKind::Fold,
            Action::Check => ActionKind::Check,
            Action::Call => ActionKind::Call,
            Action::Bet(_) => ActionKind::Bet,
            Action::Raise(_) => ActionKind::Raise,
            Action::AllIn => ActionKind::AllIn,
        }
    }
}

/// An [`Action`] without its amount.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ActionKind {
    Fold,
    Check,
    Call,
    Bet,
    Raise,
    AllIn,
}

impl ActionKind {
    /// Every kind, from the meekest to the boldest.
    pub const ALL: [ActionKind; 6] = {
        use ActionKind::*;
        [Fold, Check, Call, Bet, Raise, AllIn]
    };
}

impl fmt::Display for ActionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["fold", "check", "call", "bet", "raise", "all in"][*self as usize])
    }
}

/// The kinds of action open to a player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Legal(u8);

impl Legal {
    /// What a player with a `stack` behind may do. `raise` is a bet or a raise, if one is allowed.
    pub fn new(to_call: Chips, stack: Chips, raise: Option<ActionKind>) -> Legal {
        let stay = match to_call {
            Chips::ZERO => ActionKind::Check,
            _ => ActionKind::Call,
        };
        let all_in = (raise.is_some() || to_call == stack).then_some(ActionKind::AllIn);
        let others = raise.into_iter().chain(all_in);
        [ActionKind::Fold, stay].into_iter().chain(others).collect()
    }

    #[must_use]
    pub const fn with(self, kind: ActionKind) -> Legal {
        Legal(self.0 | 1 << kind as u8)
    }

    pub const fn allows(self, kind: ActionKind) -> bool {
        self.0 >> kind as u8 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = ActionKind> {
        ActionKind::ALL
            .into_iter()
            .filter(move |&kind| self.allows(kind))
    }
}

impl FromIterator<ActionKind> for Legal {
    fn from_iter<I: IntoIterator<Item = ActionKind>>(kinds: I) -> Legal {
        kinds.into_iter().fold(Legal::default(), Legal::with)
    }
}
