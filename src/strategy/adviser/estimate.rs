//! Advice where no solver reaches: the planner's values, with one ordinary size and some restraint.
//!
//! The planner finds the best answer to a fixed model, which would bet at any sign of weakness and
//! size its bets by its hand. One size gives nothing away, and the margins stand for what a bet
//! costs the rest of the range.

use super::postflop::{Ranges, to_range};
use super::story::Story;
use super::verdict::{Ask, Verdict};
use crate::game::{Action, Street};
use crate::strategy::Basis;
use crate::strategy::exploit::Exploiter;

/// Values that differ by this share of the pot are played in the ratio of `e` to 1.
const MIXING: f64 = 0.012;
/// All in is an ordinary bet with up to this many pots behind.
const SHOVING_DEPTH: f64 = 1.3;

/// In the strategy file's terms, which explains each.
#[derive(Debug, Clone, Copy)]
pub struct Restraint {
    pub caution: f32,
    pub bet_margin: f32,
    pub lead_margin: f32,
    pub call_margin: f32,
}

pub fn verdict(
    planner: &mut Exploiter,
    story: Option<&Story>,
    mut ranges: Ranges,
    restraint: Restraint,
    ask: &Ask,
) -> Option<Verdict> {
    let situation = ask.situation;
    ranges.extend(ask.assumptions.weights());
    let size = match situation.street() {
        _ if situation.to_call.0 > 0 => 0.7,
        Street::Flop => 0.45,
        _ => 0.7,
    };
    let analysis = planner.weigh(situation, &ranges, Some(size), ask.thinking)?;
    let mut options = analysis.values(situation);

    let later = story.and_then(|story| Some((story, story.later.last()?)));
    let would_lead = later.is_some_and(|(story, later)| {
        let is_to_act =
            |seat| story.live.contains(seat) && later.actions.iter().all(|it| it.0 != seat);
        situation.to_call.0 == 0
            && later
                .last_bettor
                .is_some_and(|it| it != situation.hero && is_to_act(it))
    });
    let margin = if would_lead {
        restraint.lead_margin
    } else {
        restraint.bet_margin
    };
    let pot = (situation.pot + situation.to_call).as_f64().max(1.0);
    let has_size = options
        .iter()
        .any(|it| matches!(it.action, Action::Bet(_) | Action::Raise(_)));
    let is_deep =
        has_size && analysis.effective_stack - situation.to_call.as_f64() > SHOVING_DEPTH * pot;
    let goes_on =
        situation.board.len() < 5 && analysis.effective_stack > situation.to_call.as_f64();
    let to_stay = if goes_on && situation.to_call.0 > 0 {
        restraint.call_margin
    } else {
        0.0
    };
    for option in options.iter_mut().filter(|it| it.added.0 > 0) {
        let margin = to_stay
            + if option.added > situation.to_call {
                margin
            } else {
                0.0
            };
        option.value = (option.value - f64::from(margin) * pot).max(-option.added.as_f64());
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

    let own = ranges.iter().find(|(seat, _)| *seat == situation.hero);
    let all = own
        .into_iter()
        .chain(&analysis.ranges)
        .filter(|_| ask.with_ranges());
    Some(Verdict {
        ranges: all
            .map(|(seat, weights)| (*seat, to_range(weights)))
            .collect(),
        options,
        basis: Basis::Estimate,
        in_prizes: false,
    })
}
