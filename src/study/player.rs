//! One player of a deal, to be explained.

use super::Deal;
use crate::cancel::Cancel;
use crate::equity::{Budget, EquityError, Report};
use crate::game::SpotError;

/// The standard error, in points, of the many small equities behind a study, where they are sampled.
const PRECISION: f64 = 0.15;

#[derive(Debug, thiserror::Error)]
pub enum StudyError {
    #[error("interrupted")]
    Stopped,
    #[error("these amounts make no turn to advise on")]
    NoTurn,
    #[error("these ranges leave the player no hand to meet")]
    NoHand,
    #[error(transparent)]
    Spot(#[from] SpotError),
    #[error(transparent)]
    Equity(#[from] EquityError),
}

/// A player in a deal that has passed [`Deal::check`]. It always gives the same figures.
#[derive(Clone, Copy)]
pub struct Study<'a> {
    pub deal: &'a Deal,
    pub player: usize,
    /// Ends the work with [`StudyError::Stopped`].
    pub cancel: &'a Cancel,
}

impl<'a> Study<'a> {
    /// The seed of whatever is sampled.
    pub const SEED: u64 = 0;

    pub fn new(deal: &'a Deal, player: usize, cancel: &'a Cancel) -> Study<'a> {
        Study {
            deal,
            player,
            cancel,
        }
    }

    #[must_use]
    pub fn of(self, player: usize) -> Study<'a> {
        Study { player, ..self }
    }

    pub(super) fn carry_on(&self) -> Result<(), StudyError> {
        match self.cancel.is_cancelled() {
            true => Err(StudyError::Stopped),
            false => Ok(()),
        }
    }

    /// The equities in `deal`, which is this study's or a variation of it.
    pub(super) fn equities(&self, deal: &Deal) -> Result<Report, StudyError> {
        let budget = Budget::auto().precision(PRECISION);
        let budget = budget.seed(Self::SEED).threads(1);
        // The precision applies to the first player.
        let mut turned = deal.clone();
        turned.ranges.swap(0, self.player);
        let report = turned.query().run_with(&budget, |_| self.cancel.flow());
        self.carry_on()?;
        let mut report = report?;
        report.players.swap(0, self.player);
        Ok(report)
    }
}
