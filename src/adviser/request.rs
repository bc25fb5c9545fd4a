//! What each part of the adviser is asked.

use super::budget::{Budget, Effort};
use super::habits::Reads;
use crate::cancel::Cancel;
use crate::cards::{CardSet, Combo};
use crate::game::{Action, BettingRound, Chips, Hand, Payoff, Seat};

pub struct Request<'a> {
    pub hand: &'a Hand,
    /// The hand's betting, street by street.
    pub rounds: &'a [BettingRound],
    /// The player who asks, with their cards.
    pub hero: Option<(Seat, Combo)>,
    /// The pot on show, which has the last word.
    pub pot: Chips,
    pub payoff: &'a Payoff,
    pub dead: CardSet,
    /// What the hero did next, if that is to be weighed too.
    pub taken: Option<Action>,
    pub reads: Reads<'a>,
    pub budget: &'a Budget,
    /// The budget's, as far as there is time for it.
    pub effort: Effort,
    /// Ends the solving, in time to read the solution.
    pub cancel: Cancel,
    /// A player needs only the frequencies.
    pub with_values: bool,
}
