//! A tournament's prizes after the flop, where they can be counted exactly: a call that ends the betting.

use super::advice::Advice;
use super::reason::equity;
use super::request::Request;
use crate::game::{Action, Payoff, Seat};

/// If the hero can only fold or call one opponent for the last chips, values both in prizes.
pub fn weigh_a_last_call(advice: &mut Advice, request: &Request) -> Option<()> {
    let (spot, payouts) = (request.spot, &request.spot.payouts);
    let (hand, payoff) = (spot.hand(), Payoff::for_places(payouts));
    let is_last = !payouts.is_empty() && !advice.in_prizes && hand.live().len() == 2;
    let [fold, call] = &mut advice.options[..] else {
        return None;
    };
    let hero = Some(spot.hero).filter(|_| is_last && fold.action == Action::Fold)?;
    let opponent = spot.others().next()?;
    let equity = equity(spot, &advice.ranges, request.budget)? / 100.0;

    let value = |action: Action, winner: Seat| {
        let mut outcome = payoff.outcome(&hand.betting().after(action), |seat| seat == winner);
        // The pot on show has the last word.
        let stack = &mut outcome.after[winner.index()];
        *stack = (*stack + spot.pot.net_of(hand.pot()) as f64).max(0.0);
        payoff.values_of(&outcome)[hero.index()]
    };
    let (won, lost) = (value(Action::Call, hero), value(Action::Call, opponent));
    call.value = equity * won + (1.0 - equity) * lost - value(Action::Fold, opponent);
    (call.frequency, fold.frequency) = (f64::from(call.value > 0.0), f64::from(call.value <= 0.0));
    advice.in_prizes = true;
    Some(())
}
