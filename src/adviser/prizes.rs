//! A tournament's prizes after the flop, where they can be counted exactly: a call that ends the betting.

use super::advice::Advice;
use super::reason::equity;
use super::request::Request;
use crate::game::{Action, Seat};
use crate::solver::after_hand;

/// If the hero can only fold or call one opponent for the last chips, values both in prizes.
pub fn weigh_a_last_call(advice: &mut Advice, request: &Request) -> Option<()> {
    let (spot, payouts) = (request.spot, &request.spot.payouts);
    let (hand, played) = (spot.hand(), &request.preflop);
    let is_last = !payouts.is_empty() && !advice.in_prizes && hand.live().len() == 2;
    let [fold, call] = &mut advice.options[..] else {
        return None;
    };
    let hero = Some(spot.hero).filter(|_| is_last && fold.action == Action::Fold)?;
    let opponent = spot.others().next()?;
    let equity = equity(spot, &advice.ranges, request.budget)? / 100.0;

    let place = |seat: Seat| played.order.iter().position(|&other| other == seat);
    let (own, theirs) = (place(hero)?, place(opponent)?);
    let stacks: Vec<f64> = played
        .order
        .iter()
        .map(|it| hand.stack(*it).as_f64())
        .collect();
    let before: Vec<f64> = played
        .betting
        .start
        .players
        .iter()
        .map(|it| it.chips().into())
        .collect();
    let after = |gain: f64| {
        let mut stacks = stacks.clone();
        stacks[own] = (stacks[own] + gain).max(0.0);
        stacks[theirs] = (stacks[theirs] + spot.pot.as_f64() - gain).max(0.0);
        after_hand(&before, &stacks, payouts)[own]
    };
    let (won, lost) = (spot.winnable().as_f64(), -spot.to_call.as_f64());
    call.value = equity * after(won) + (1.0 - equity) * after(lost) - after(0.0);
    (call.frequency, fold.frequency) = (f64::from(call.value > 0.0), f64::from(call.value <= 0.0));
    advice.in_prizes = true;
    Some(())
}
