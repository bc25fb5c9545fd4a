//! What strategies work out from a situation, with a sound stand-in for each field that is unknown.

use std::time::Duration;

use super::{Effort, Thinking};
use crate::cards::{CardSet, Range};
use crate::equity::{Budget, Query};
use crate::game::{Action, Chips, Seat, Situation};

/// Enough for a standard error of about 0.4 points.
const TRIALS: u64 = 15_000;

/// The big blind, or one that makes the hero's stack and the pot an ordinary depth.
pub(super) fn big_blind(situation: &Situation) -> Chips {
    let doubled = situation.small_blind.map(|small| small + small);
    let usual = Chips((situation.stack.0 + situation.pot.0) / 100);
    situation
        .big_blind
        .or(doubled)
        .unwrap_or(usual)
        .max(Chips(1))
}

/// The community cards.
pub(super) fn board(situation: &Situation) -> CardSet {
    situation.board.iter().collect()
}

/// The chips that the hero has put in on this street.
pub(super) fn own_bet(situation: &Situation) -> Option<Chips> {
    situation.seats.get(situation.hero.index())?.bet
}

/// The legal action nearest to calling and then adding `share` of the pot.
pub(super) fn raise_pot(situation: &Situation, share: f64) -> Action {
    let called = situation.pot + situation.to_call;
    situation.raise_by(situation.to_call + Chips((called.as_f64() * share).round() as u64))
}

/// The part of the pot that the hero can win: all but what others have bet beyond the hero's stack.
pub(super) fn winnable(situation: &Situation) -> Chips {
    let reach = own_bet(situation).unwrap_or_default() + situation.stack;
    let bets = situation.seats.iter().filter_map(|seat| seat.bet);
    let beyond = bets.map(|bet| bet.saturating_sub(reach)).sum();
    situation.pot.saturating_sub(beyond)
}

/// The equity at which a call breaks even, from 0 to 1.
pub(super) fn pot_odds(situation: &Situation) -> f64 {
    situation.to_call.as_f64() / (winnable(situation) + situation.to_call).as_f64().max(1.0)
}

/// The hero's equity against the others among `ranges`, in percent, unless there is no time or no such deal.
pub(super) fn equity(
    situation: &Situation,
    ranges: &[(Seat, Range)],
    thinking: &Thinking,
) -> Option<f64> {
    if thinking.cancel.is_cancelled() || thinking.time_limit == Some(Duration::ZERO) {
        return None;
    }
    let others = ranges.iter().filter(|(seat, _)| *seat != situation.hero);
    let players = [Range::from(situation.hole)]
        .into_iter()
        .chain(others.map(|(_, range)| range.clone()));
    let trials = if thinking.effort == Effort::Study {
        10 * TRIALS
    } else {
        TRIALS
    };
    let mut budget = Budget::auto().trials(trials).seed(thinking.seed).threads(1);
    if let Some(limit) = thinking.time_limit {
        budget = budget.time_limit(limit / 8);
    }
    let report = Query::new(players.collect())
        .board(board(situation))
        .run(&budget);
    Some(report.ok()?.players[0].equity)
}
