//! The table's own account of what the hero did, to hold the bot against.

use std::time::Duration;

use railbird::unstable::game::{ActionKind, Chips};
use railbird::unstable::practice::{Cause, PreAction};
use railbird::unstable::vision::{ControlKind, Reading};

use crate::injector::Fault;

/// One line of the log.
#[derive(Debug, Clone, PartialEq)]
pub struct Record {
    /// When, by the table's clock.
    pub at: Duration,
    /// The table's number for the hand.
    pub hand: u64,
    /// What happened.
    pub incident: Incident,
}

/// Something that the table takes note of.
#[derive(Debug, Clone, PartialEq)]
pub enum Incident {
    /// The hero clicked.
    Click {
        /// What was under the pointer in truth, whatever the screen showed.
        hit: Hit,
        /// The effect of an earlier click was yet to be shown.
        doubled: bool,
        /// The table ignored it, as a fault.
        swallowed: bool,
    },
    /// An action of the hero's was played.
    Acted {
        /// What it was; whatever takes the whole stack is all-in.
        action: ActionKind,
        /// The chips added.
        added: Chips,
        /// What brought it about.
        cause: Cause,
        /// The true state of the turn before anything was typed, in the window's coordinates.
        before: Box<Reading>,
    },
    /// The hero's time ran out.
    TimedOut {
        /// For how much of the turn a pop-up was on the table.
        covered: Duration,
    },
    /// A fault was brought about.
    Fault(Fault),
}

/// What a click landed on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hit {
    /// A live control.
    Control(ControlKind),
    /// A pre-action button, so it was not the hero's turn.
    PreAction(PreAction),
    /// A pop-up.
    PopUp,
    /// Nothing that responds.
    Nothing,
}
