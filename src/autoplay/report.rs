//! What the state machine says: commands to carry out, and reports of what happened.

use std::fmt;
use std::time::Duration;

use super::ledger::HandResult;
use crate::game::{ActionKind, Chips, Event, Situation};
use crate::vision::{Control, Reading};

/// Where the hero's hand stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[allow(missing_docs)]
pub enum Phase {
    /// For a table, a seat or cards.
    #[default]
    Waiting,
    Preflop,
    Flop,
    Turn,
    River,
    /// The hero has folded, or the hand has been paid.
    HandOver,
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["waiting", "preflop", "flop", "turn", "river", "hand over"][*self as usize])
    }
}

/// What to do about the reading just given. It is void once another frame has been taken.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Command {
    /// Look again after exactly this long, to see whether the table holds still.
    Settle(Duration),
    /// Look again when the screen may have changed.
    Idle,
    /// Have the strategy answer, pass that to [`super::Machine::decided`], and look again.
    Decide(Box<Question>),
    /// Click this, and call [`super::Machine::done`] if the click went out.
    Click(Control),
    /// Replace this field's text with the amount, and call [`super::Machine::done`] if the keys went out.
    Type(Control, Chips),
    /// Press the profile's keys that leave the game, and call [`super::Machine::done`].
    LeaveGame,
}

/// A turn that wants a decision.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Question {
    /// What the hero may know.
    pub situation: Situation,
    /// The hand's number in this run.
    pub hand: u64,
    /// How many actions the hero has taken in the hand.
    pub turn: u32,
    /// How long the answer may take.
    pub time_left: Duration,
}

/// An action that the table has accepted or, when only watching, that would have been taken.
#[derive(Debug, Clone, PartialEq)]
pub struct Taken {
    /// The hand's number in this run.
    pub hand: u64,
    /// The reading that it was decided on.
    pub reading: Reading,
    /// What was done. Whatever takes the whole stack is all-in.
    pub action: ActionKind,
    /// The chips added.
    pub amount: Chips,
    /// The equity behind it, in percent.
    pub equity: Option<f64>,
    /// Why.
    pub reason: String,
    /// From first seeing the turn to the first click on the button.
    pub latency: Duration,
    /// How many further clicks it took.
    pub retries: u32,
}

/// Something that the state machine has concluded.
#[derive(Debug, Clone, PartialEq)]
pub enum Report {
    /// The reading just given was steady and new, and has been taken in.
    Seen,
    /// A public event, for the strategy.
    Game(Event),
    /// The hero was dealt the hand with this number.
    HandStarted(u64),
    /// The hero's hand is over.
    HandEnded(HandResult),
    /// The hero acted.
    Acted(Box<Taken>),
    /// The hero's turn stayed unreadable until its deadline.
    Unreadable,
    /// Click after click has changed nothing.
    Stuck,
}
