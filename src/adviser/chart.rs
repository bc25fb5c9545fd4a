//! The equilibrium's play of every starting hand at one decision before the flop.

use super::basis::Basis;
use super::budget::{Budget, Effort};
use super::preflop::Preflop;
use crate::cards::{Combo, Range};
use crate::game::{Action, ActionKind, Chips, Hand, Payoff};
use crate::solver::preflop::{ByClass, History};

/// One action of a [`Chart`].
#[derive(Debug, Clone, PartialEq)]
pub struct ChartAction {
    /// What it is.
    pub kind: ActionKind,
    /// The player's total with it.
    pub total: Chips,
    /// How often each hand takes it, as that hand's weight.
    pub shares: Range,
}

/// What the player to act does with each hand.
#[derive(Debug, Clone, PartialEq)]
pub struct Chart {
    /// The hands with which the player comes here.
    pub reach: Range,
    /// The cheapest first.
    pub actions: Vec<ChartAction>,
    /// Where it comes from.
    pub basis: Basis,
    /// The big blind, in chips.
    pub big_blind: Chips,
    /// With deep effort, what the players together would gain from here on by best responses, in big
    /// blinds or in prizes.
    pub gap: Option<f64>,
    /// Which of the two.
    pub in_prizes: bool,
}

/// Nobody can mix more finely than in twentieths.
fn twentieths(weights: &ByClass) -> Range {
    Range::from_fn(|combo: Combo| f64::from((20.0 * weights[combo.class().index()]).round()) / 20.0)
}

impl Chart {
    /// The chart for the turn at which `hand` stands, if that is before the flop.
    pub fn at(hand: &Hand, payoff: &Payoff, effort: Effort) -> Option<Chart> {
        let seat = (hand.betting().turn().ok()).filter(|_| hand.board().is_empty())?;
        let (history, budget) = (History::new(hand, payoff), &Budget::new(0, effort));
        let solver = Preflop {
            cancel: &budget.cancel,
            effort,
            budget,
        };
        let answer = solver.answer(&history, effort == Effort::Deep)?;
        let action = |(&action, shares): (&Action, &ByClass)| ChartAction {
            kind: action.kind(),
            total: hand.bet(seat) + hand.betting().added(seat, action),
            shares: twentieths(shares),
        };
        // The solver counts in the largest blind, which may be a straddle.
        let blinds = hand.betting().in_blinds(history.betting().min_bet());
        let unit = if payoff.is_for_chips() { blinds } else { 1.0 };
        let reach = answer.ranges[history.betting().turn().ok()?.index()];
        let most = reach.iter().fold(f32::MIN_POSITIVE, |a, &b| a.max(b));
        Some(Chart {
            actions: answer
                .actions
                .iter()
                .zip(&answer.shares)
                .map(action)
                .collect(),
            reach: twentieths(&reach.map(|weight| weight / most)),
            basis: answer.basis(),
            big_blind: hand.setup().min_bet,
            in_prizes: !payoff.is_for_chips(),
            gap: answer.worth.map(|worth| unit * f64::from(worth.gap)),
        })
    }

    /// The total of the solver's smallest raise at the turn at which `hand` stands.
    pub fn usual_raise(hand: &Hand) -> Option<Chips> {
        History::new(hand, &Payoff::default())
            .usual_raise()
            .filter(|_| hand.board().is_empty())
    }

    /// The hands that come here and take an action of one of these `kinds`.
    pub fn range(&self, kinds: &[ActionKind]) -> Range {
        let actions = || {
            self.actions
                .iter()
                .filter(|action| kinds.contains(&action.kind))
        };
        Range::from_fn(|combo| {
            let share: f64 = actions().map(|action| action.shares.weight(combo)).sum();
            (100.0 * share.min(1.0) * self.reach.weight(combo)).round() / 100.0
        })
    }

    /// How often the hands that come here take `action`, in percent.
    pub fn frequency(&self, action: &ChartAction) -> f64 {
        let taken = self
            .reach
            .iter()
            .map(|(combo, weight)| weight * action.shares.weight(combo));
        100.0 * taken.sum::<f64>() / self.reach.combos().max(f64::MIN_POSITIVE)
    }

    /// `fold`, or `raise to 2.5` in big blinds.
    pub fn label(&self, action: &ChartAction) -> String {
        let total = (100.0 * action.total.as_f64() / self.big_blind.as_f64()).round() / 100.0;
        match action.kind {
            ActionKind::Raise => format!("raise to {total}"),
            kind => kind.to_string(),
        }
    }
}
