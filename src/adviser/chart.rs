//! The equilibrium's play of every starting hand at one decision before the flop.

use std::cell::RefCell;

use super::advice::Basis;
use super::preflop::Preflop;
use crate::cancel::Cancel;
use crate::cards::{Combo, Range};
use crate::game::{ActionKind, Chips, Hand, Payoff};
use crate::solver::preflop::{Answer, Budget, History};

/// A chart shows every hand at once, so it is solved for longer than one decision is.
const CHART_VISITS: usize = 20_000;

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
    /// How many were dealt in.
    pub players: usize,
}

fn answer(history: &History, payouts: &[f64]) -> Option<Answer> {
    // The panel reads a range's name again at every keystroke.
    thread_local!(static KNOWN: RefCell<Preflop> = RefCell::default());
    let payoff = Payoff::for_places(payouts);
    let budget = Budget {
        with_values: false,
        visits: CHART_VISITS,
        ..Budget::study(&payoff)
    };
    KNOWN.with_borrow_mut(|known| known.answer(history, None, payoff, budget, &Cancel::NEVER))
}

/// A solve leaves a trace of hands that the line rules out, and of actions that it has given up.
fn tidy(weight: impl Fn(Combo) -> f32) -> Range {
    Range::from_fn(|combo| f64::from((20.0 * weight(combo)).round()) / 20.0)
}

impl Chart {
    /// The chart for the turn at which `hand` stands, if that is before the flop.
    pub fn at(hand: &Hand, payouts: &[f64]) -> Option<Chart> {
        let seat = (hand.betting().turn().ok()).filter(|_| hand.board().is_empty())?;
        let history = History::new(hand);
        let reach = history.ranges()[history.turn_of(seat)?];
        let answer = answer(&history, payouts)?;
        let actions = answer.decision.choices.iter().map(|choice| ChartAction {
            kind: choice.action.kind(),
            total: hand.bet(seat) + hand.betting().added(seat, choice.action),
            shares: tidy(|combo| choice.frequencies.of(combo) as f32),
        });
        Some(Chart {
            actions: actions.collect(),
            reach: tidy(|combo| reach[combo.class().index()]),
            basis: (answer.chart_depth).map_or(Basis::Preflop, |depth| Basis::Chart { depth }),
            big_blind: history.big_blind(),
            players: history.seats().len(),
        })
    }

    /// The total of the chart's smallest raise at the turn at which `hand` stands.
    pub fn usual_raise(hand: &Hand) -> Option<Chips> {
        let mut actions = Chart::at(hand, &[])?.actions.into_iter();
        let raise = actions.find(|it| matches!(it.kind, ActionKind::Raise | ActionKind::AllIn));
        Some(raise?.total)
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
