//! The equilibrium's play of every starting hand at one decision before the flop.

use std::cell::RefCell;

use super::advice::Basis;
use crate::cancel::Cancel;
use crate::cards::{HandClass, Range};
use crate::game::{ActionKind, Chips, Hand};
use crate::solver::preflop::{Answer, Betting, Care, Move, Played, to_range};

/// How many solved charts are kept. The panel reads a range's name again at every keystroke.
const KEPT: usize = 16;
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

fn answer(betting: &Betting, payouts: &[f64]) -> Option<Answer> {
    thread_local!(static KNOWN: RefCell<Vec<(Betting, Vec<f64>, Answer)>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| {
        if let Some((.., answer)) = known.iter().find(|it| it.0 == *betting && it.1 == payouts) {
            return Some(answer.clone());
        }
        let care = Care {
            with_values: false,
            visits: CHART_VISITS,
            ..Care::study(payouts)
        };
        let answer = betting.answer(None, payouts, care, &Cancel::NEVER)?;
        known.truncate(KEPT - 1);
        known.insert(0, (betting.clone(), payouts.to_vec(), answer.clone()));
        Some(answer)
    })
}

impl Chart {
    /// The chart for the turn at which `hand` stands, if that is before the flop.
    pub fn at(hand: &Hand, payouts: &[f64]) -> Option<Chart> {
        let seat = (hand.betting().turn().ok()).filter(|_| hand.board().is_empty())?;
        let played = Played::new(hand.setup(), &hand.rounds()[0]);
        let place = played.turn_of(seat)?;
        let answer = answer(&played.betting, payouts)?;
        let (bet, to_call) = (hand.bet(seat), hand.to_call(seat));
        // A solve leaves a trace of hands that the line rules out, and of moves that it has given up.
        let tidy = |weights: [f32; HandClass::COUNT]| {
            to_range(&weights.map(|it| (20.0 * it).round() / 20.0))
        };
        let actions = answer.choices.iter().map(|choice| {
            let (kind, total) = match choice.chosen {
                Move::Fold => (ActionKind::Fold, bet),
                Move::Call if to_call == Chips::ZERO => (ActionKind::Check, bet),
                Move::Call => (ActionKind::Call, bet + to_call),
                Move::Raise(total) => match played.chips(total) {
                    total if total < bet + hand.stack(seat) => (ActionKind::Raise, total),
                    _ => (ActionKind::AllIn, bet + hand.stack(seat)),
                },
            };
            ChartAction {
                kind,
                total,
                shares: tidy(choice.shares),
            }
        });
        Some(Chart {
            actions: actions.collect(),
            reach: tidy(played.betting.ranges()[place]),
            basis: answer
                .page_depth
                .map_or(Basis::Preflop, |depth| Basis::Chart { depth }),
            big_blind: played.unit,
            players: played.order.len(),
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
