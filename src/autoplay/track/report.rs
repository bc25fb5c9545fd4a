//! What the bot concludes from its readings.

use std::fmt;
use std::time::Duration;

use crate::adviser::ActionValue;
use crate::game::infer::Tracker;
use crate::game::{ActionKind, Chips, Seat, Street};
use crate::history::Weighed;
use crate::history::journal::{Decided, HandResult};
use crate::strategy::Strategy;
use crate::vision::Reading;

/// Something that the state machine has concluded.
#[derive(Debug, Clone, PartialEq)]
pub enum Report {
    /// The reading just given was steady and new, and has been taken in.
    Seen,
    /// The hero's hand has gained an action or a card.
    Advanced,
    /// Whoever sits here now may not be the player of the hands before.
    Vacated(Seat),
    /// The hero was dealt the hand with this number.
    HandStarted(u64),
    /// The hero's hand is over. One that passed between two frames has no tracker.
    HandEnded(HandResult, Option<Box<Tracker>>),
    /// The hero acted.
    Acted(Box<ActionTaken>),
    /// The hero's turn stayed unreadable until its deadline.
    Unreadable,
    /// Click after click has changed nothing.
    Stuck,
}

impl Report {
    /// Tells `strategy` what this says of its opponents.
    pub(in crate::autoplay) fn teach(&self, strategy: &mut dyn Strategy) {
        match self {
            Report::Vacated(seat) => strategy.forget(*seat),
            Report::HandEnded(_, Some(tracker)) if let Some(hand) = tracker.hand() => {
                strategy.learn(hand)
            }
            _ => {}
        }
    }
}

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

/// An action that the table has accepted, or may have, or that a dry run would have taken.
#[derive(Debug, Clone, PartialEq)]
pub struct ActionTaken {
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
    /// The actions that it was chosen among.
    pub options: Vec<ActionValue>,
    /// From first seeing the turn to the first click on the button.
    pub latency: Duration,
    /// How many further clicks it took.
    pub retries: u32,
    /// Whether the screen never showed if the client took the click.
    pub unconfirmed: bool,
    /// For a fallback check or fold, the fields that could not be read.
    pub unreadable: Option<String>,
}

impl ActionTaken {
    /// Its entry in a journal.
    pub fn decided(&self, dry_run: bool) -> Decided {
        let weighed = |option: &ActionValue| Weighed {
            action: option.action.kind(),
            amount: option.added,
            frequency: (10.0 * option.frequency).round() / 10.0,
        };
        let reading = &self.reading;
        let board = reading.board.clone().known();
        Decided {
            hand: self.hand,
            street: (board.as_ref()).and_then(|board| Street::of_board(board.len())),
            hole: reading.hole.value(),
            board,
            action: self.action,
            amount: self.amount,
            equity: self.equity.map(|equity| (equity * 100.0).round() / 100.0),
            reason: self.reason.clone(),
            options: self.options.iter().map(weighed).collect(),
            latency_ms: self.latency.as_millis() as u64,
            pot: reading.pot.value(),
            to_call: reading.to_call.known(),
            stack: reading.stack.value(),
            opponents: reading.opponents.value(),
            retries: self.retries,
            dry_run,
            unconfirmed: self.unconfirmed,
        }
    }
}
