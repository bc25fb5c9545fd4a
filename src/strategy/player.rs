//! What every strategy is asked, and what it answers.

use std::borrow::Cow;

use crate::adviser::{ActionValue, Advice, Budget};
use crate::game::{Action, Hand, Seat, Spot};
use crate::opponent::OpponentStats;

/// A way to play one seat.
pub trait Strategy: Send {
    /// Takes note of a hand that has ended. It holds no hole cards but those that were shown.
    fn learn(&mut self, _hand: &Hand) {}

    /// Drops what it has learned of `seat`, which may have a new player.
    fn forget(&mut self, _seat: Seat) {}

    /// Chooses an action that `spot` allows. A turn may be asked about again, and the action may never
    /// be taken.
    fn decide(&mut self, spot: &Spot, budget: &Budget) -> Decision;

    /// The actions with their frequencies and expected values, if the strategy weighs actions that way.
    fn advise(&mut self, _spot: &Spot, _budget: &Budget) -> Option<Advice> {
        None
    }

    /// What it has seen of the player in `seat`, if it keeps track and has seen a hand.
    fn opponent(&self, _seat: Seat) -> Option<OpponentStats> {
        None
    }
}

/// An action and why.
#[derive(Debug, Clone, PartialEq)]
pub struct Decision {
    pub action: Action,
    /// The equity that it rests on, in percent.
    pub equity: Option<f64>,
    /// A sentence or two.
    pub reason: Cow<'static, str>,
    /// The actions that it was chosen among, if the strategy weighs them. Their values may be left at 0.
    pub options: Vec<ActionValue>,
    /// What went wrong, if the action only stands in for a late, missing or illegal answer.
    pub fault: Option<String>,
}

impl From<Advice> for Decision {
    fn from(advice: Advice) -> Decision {
        Decision {
            equity: advice.equity,
            options: advice.options,
            ..Decision::new(advice.action, advice.reason)
        }
    }
}

impl Decision {
    pub fn new(action: Action, reason: impl Into<Cow<'static, str>>) -> Decision {
        Decision {
            action,
            equity: None,
            reason: reason.into(),
            options: Vec::new(),
            fault: None,
        }
    }

    /// The check or fold that stands in for a decision that went wrong.
    pub fn stand_in(spot: &Spot, fault: String) -> Decision {
        Decision {
            fault: Some(fault),
            ..Decision::new(spot.check_or_fold(), "The strategy gave no legal answer.")
        }
    }
}
