//! Advice where no solver reaches: the planner's values, with one ordinary size and margins for error.
//!
//! The planner finds the best answer to a fixed model, which would bet at any sign of weakness and
//! size its bets by its hand. One size gives nothing away, and the margins stand for what a bet
//! costs the rest of the range.

use super::advice::{Advice, Basis};
use super::planner::Planner;
use super::postflop::{Ranges, to_range};
use super::request::Request;
use crate::game::{Action, Chips, Street};
use crate::opponent::{Opponents, tiers};

/// Values that differ by this share of the pot are played in the ratio of `e` to 1.
const MIXING: f64 = 0.012;
/// How much of the estimated gain from later streets is believed: before the flop, on it and on the turn.
const FORESIGHT: [f32; 3] = [0.6, 0.7, 0.8];
/// All in is an ordinary bet with up to this many pots behind.
const SHOVING_DEPTH: f64 = 1.3;

/// What an estimate allows for error, in the strategy file's terms, which explains each.
#[derive(Debug, Clone, Copy)]
#[allow(missing_docs)]
pub struct Margins {
    pub caution: f32,
    pub bet_margin: f32,
    pub lead_margin: f32,
    pub call_margin: f32,
}

pub fn advice(
    strangers: &Opponents,
    ranges: Ranges,
    margins: Margins,
    request: &Request,
) -> Advice {
    let (spot, betting) = (request.spot, request.spot.hand().betting());
    let size = match spot.street() {
        _ if spot.to_call.0 > 0 => 0.7,
        Street::Flop => 0.45,
        _ => 0.7,
    };
    let planner = Planner {
        sizes: &[size],
        foresight: FORESIGHT,
        preflop_margin: 0.0,
        caution: margins.caution,
        stranger_caution: 0.0,
        call_trust: 1.0,
    };
    let plan = planner.weigh(spot, strangers, &ranges, request.budget);
    let (mut options, effective_stack) = (plan.options, spot.effective_stack().as_f64());

    let aggressor = request.rounds.last().and_then(|round| round.last_aggressor);
    let is_to_act = |seat| betting.live().contains(seat) && !betting.acted().contains(seat);
    let would_lead =
        spot.to_call == Chips::ZERO && aggressor.is_some_and(|it| it != spot.hero && is_to_act(it));
    let margin = if would_lead {
        margins.lead_margin
    } else {
        margins.bet_margin
    };
    let pot = (spot.pot + spot.to_call).as_f64().max(1.0);
    let has_size = options
        .iter()
        .any(|it| matches!(it.action, Action::Bet(_) | Action::Raise(_)));
    let is_deep = has_size && effective_stack - spot.to_call.as_f64() > SHOVING_DEPTH * pot;
    let goes_on = spot.board().len() < 5 && effective_stack > spot.to_call.as_f64();
    let to_stay = if goes_on && spot.to_call.0 > 0 {
        margins.call_margin
    } else {
        0.0
    };
    for option in options.iter_mut().filter(|it| it.added.0 > 0) {
        let margin = to_stay
            + if option.added > spot.to_call {
                margin
            } else {
                0.0
            };
        option.dock(f64::from(margin) * pot);
    }
    let is_played = |action| action != Action::AllIn || !is_deep;
    let played = options.iter().filter(|option| is_played(option.action));
    let best = played.map(|option| option.value).fold(f64::MIN, f64::max);
    for option in &mut options {
        // The model would pay off an outsized all-in, which no sound player does.
        if !is_played(option.action) {
            option.value = option
                .value
                .min(best - 0.1 * pot)
                .max(-option.added.as_f64());
            continue;
        }
        option.frequency = ((option.value - best) / (MIXING * pot)).exp();
    }
    // A call that gains is never mixed with a fold.
    if options.len() > 1 && options[1].value > 0.0 && options[0].action == Action::Fold {
        options[0].frequency = 0.0;
    }

    let implied = ranges.iter().find(|it| it.0 == spot.hero).map(|it| it.1);
    let own = spot.range(spot.hero).map(tiers::weights).or(implied);
    let all = (own.map(|it| (spot.hero, it)).into_iter()).chain(plan.ranges);
    let ranges = all.filter(|_| request.with_ranges());
    let ranges = ranges.map(|(seat, weights)| (seat, to_range(&weights)));
    Advice::new(options, ranges.collect(), Basis::Estimate)
}
