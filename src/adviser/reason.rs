//! The equity behind a piece of advice, and its reason in words.

use std::time::Duration;

use super::advice::Advice;
use super::budget::{Budget, Effort};
use crate::cards::Range;
use crate::equity::{self, Query};
use crate::game::{Action, Seat, Spot};

/// Enough for a standard error of about 0.4 points.
const TRIALS: u64 = 15_000;

/// The hero's equity against the others among `ranges`, in percent, unless there is no time or no such deal.
pub fn equity(spot: &Spot, ranges: &[(Seat, Range)], budget: &Budget) -> Option<f64> {
    if budget.cancel.is_cancelled() || budget.time_limit == Some(Duration::ZERO) {
        return None;
    }
    let others = ranges.iter().filter(|(seat, _)| *seat != spot.hero);
    let players = [Range::from(spot.hole)]
        .into_iter()
        .chain(others.map(|(_, range)| range.clone()));
    let trials = if budget.effort == Effort::Deep {
        10 * TRIALS
    } else {
        TRIALS
    };
    let mut limits = equity::Budget::auto()
        .trials(trials)
        .seed(budget.seed)
        .threads(1);
    if let Some(limit) = budget.time_limit {
        limits = limits.time_limit(limit / 8);
    }
    let query = Query::new(players.collect()).board(spot.board().iter().collect());
    Some(query.dead(spot.dead).run(&limits).ok()?.players[0].equity)
}

impl Advice {
    /// Works out the equity and the reason, if `budget` leaves time.
    pub(super) fn explain(&mut self, spot: &Spot, budget: &Budget) {
        self.equity = equity(spot, &self.ranges, budget);
        self.reason = (self.equity.map(|equity| self.reason(spot, equity))).unwrap_or_default();
    }

    fn reason(&self, spot: &Spot, equity: f64) -> String {
        let action = self.action;
        let whose = match self.ranges.len() {
            ..=2 => "the opponent's range",
            _ => "the opponents' ranges",
        };
        let is_raise = |added| added > spot.to_call;
        let raises = is_raise(spot.added(action));
        let alike =
            (self.options.iter()).filter(|it| it.action == action || raises && is_raise(it.added));
        let how_often = match alike.map(|it| it.frequency).sum::<f64>() {
            99.5.. => "always".to_owned(),
            often => format!("{often:.0}% of the time"),
        };
        let verb = match action {
            Action::Fold => "folds",
            Action::Check => "checks",
            _ if !raises => "calls",
            Action::Bet(_) => "bets",
            Action::AllIn if spot.to_call.0 == 0 && !spot.board().is_empty() => "bets",
            _ => "raises",
        };
        let needed = 100.0 * spot.pot_odds();
        let is_first_in = spot.board().is_empty() && spot.to_call <= spot.big_blind();
        let chosen = self.options.iter().find(|option| option.action == action);
        let price = match action {
            _ if raises => match chosen.map_or(0.0, |option| option.folds) {
                0.0 => String::new(),
                folds => format!(", and {folds:.0}% to win at once"),
            },
            _ if action == Action::Check || is_first_in => String::new(),
            Action::Fold if equity < needed => {
                format!(", short of the {needed:.0}% that the pot odds ask")
            }
            Action::Fold if self.in_prizes => {
                format!(", where the pot odds ask {needed:.0}% and the prizes more")
            }
            Action::Fold => format!(
                ", over the pot odds of {needed:.0}%, but too little for the betting to come"
            ),
            _ if equity < needed => {
                format!(", short of the pot odds of {needed:.0}%, but with more to win later")
            }
            _ => format!(", which meets the pot odds of {needed:.0}%"),
        };
        let play = match &how_often[..] {
            "always" => format!("The equilibrium always {verb} here"),
            _ => format!("The equilibrium {verb} here {how_often}"),
        };
        format!("{equity:.0}% equity against {whose}{price}. {play}.")
    }
}
