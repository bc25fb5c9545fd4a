//! What each part of the adviser is asked.

use super::budget::{Budget, Effort};
use super::habits::Reads;
use crate::cancel::Cancel;
use crate::game::{BettingRound, Spot};
use crate::solver::preflop::History;

pub struct Request<'a> {
    pub spot: &'a Spot,
    /// The hand's betting, street by street, and the first of those as the solver has it.
    pub rounds: &'a [BettingRound],
    pub preflop: History,
    pub reads: Reads<'a>,
    pub budget: &'a Budget,
    /// Ends the solving, in time to read the solution.
    pub cancel: Cancel,
    /// A player needs only the frequencies.
    pub with_values: bool,
}

impl Request<'_> {
    /// Whether anyone will look at the ranges, or at the equity against them.
    pub fn with_ranges(&self) -> bool {
        self.with_values || self.budget.effort != Effort::Quick
    }
}
