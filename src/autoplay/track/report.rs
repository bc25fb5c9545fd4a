//! What the bot concludes from its readings.

use crate::game::Seat;
use crate::game::infer::Tracker;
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
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, strum::Display)]
#[strum(serialize_all = "lowercase")]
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
    #[strum(to_string = "hand over")]
    HandOver,
}

/// An action that the table has accepted, or may have, or that a dry run would have taken.
#[derive(Debug, Clone, PartialEq)]
pub struct ActionTaken {
    /// Its entry in the journal.
    pub decided: Decided,
    /// The reading that it was decided on.
    pub reading: Reading,
    /// For a fallback check or fold, the fields that could not be read.
    pub unreadable: Option<String>,
}
