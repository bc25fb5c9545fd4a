//! Estimates the value of an action that the adviser has not weighed, from those that it has.
//!
//! The equilibria have few sizes, and no limp but the small blind's. These rules are rough, so a grade
//! that rests on them is marked as estimated.

use crate::adviser::{ActionValue, Advice};
use crate::cards::{CardSet, Range};
use crate::equity::combo_equities;
use crate::game::{Chips, Spot};

/// A hand that gains when it is called can still get its chips in later. It keeps this share of its value
/// by calling in place of a raise, and this by raising less.
const KEPT: [f64; 2] = [0.75, 0.95];
/// Against any size, a player goes on with at least this share of their range: of all hands, QQ+ and AK.
const LEAST_CALLING: f64 = 0.025;
const BOARDS: usize = 600;

/// The value in chips of adding `added`.
pub fn value(spot: &Spot, advice: &Advice, added: Chips) -> Option<f64> {
    let mut raises = advice.options.iter().filter(|it| it.added > spot.to_call);
    match raises.clone().next() {
        Some(least) if added < least.added => {
            // A small raise is also something between a call and that one.
            let call = advice.options.iter().rfind(|it| it.added == spot.to_call);
            let between = call.filter(|call| added > call.added).map(|call| {
                let share = (added - call.added).as_f64() / (least.added - call.added).as_f64();
                call.value + share * (least.value - call.value)
            });
            Some(smaller(spot, least, added).max(between.unwrap_or(f64::MIN)))
        }
        _ => {
            let most = raises.next_back().or(advice.options.last())?;
            Some(larger(spot, advice, added)?.min(most.value))
        }
    }
}

/// A call, or a raise that is smaller than the `least` one: fewer fold to it, and it risks less.
fn smaller(spot: &Spot, least: &ActionValue, added: Chips) -> f64 {
    let (pot, folds) = (spot.pot.as_f64(), (least.folds / 100.0).min(0.99));
    let if_called = (least.value - folds * pot) / (1.0 - folds);
    let (is_raise, share) = (added > spot.to_call, added.as_f64() / least.added.as_f64());
    if if_called > 0.0 {
        return least.value * KEPT[usize::from(is_raise)];
    }
    let folds = folds * if is_raise { share.powf(0.25) } else { 0.0 };
    folds * pot + (1.0 - folds) * if_called * share
}

/// A bet that is larger than any weighed. The opponents call with the best of their ranges, just often
/// enough between them that a bluff gains nothing, and the hand is then shown down.
fn larger(spot: &Spot, advice: &Advice, added: Chips) -> Option<f64> {
    let (pot, own) = (spot.pot.as_f64(), spot.bet());
    let risked = added.min(spot.effective_stack()).as_f64();
    let ranges = advice.ranges.iter();
    let others: Vec<_> = ranges.filter(|(seat, _)| *seat != spot.hero).collect();
    let share = 1.0 - (risked / (pot + risked)).powf(1.0 / others.len() as f64);
    let share = share.max(LEAST_CALLING);
    let (board, hole): (CardSet, _) = (spot.board().iter().collect(), spot.hole);
    let mut if_called = 0.0;
    for (seat, range) in &others {
        let mut ranked = combo_equities(range, &Range::random(), board, CardSet::EMPTY, BOARDS);
        ranked.sort_by(|a, b| b.equity.total_cmp(&a.equity));
        let mut left = share * ranked.iter().map(|it| it.weight).sum::<f64>();
        let mut callers = Range::empty();
        for it in ranked {
            if (left > 0.0 || callers.is_empty()) && !it.combo.set().intersects(hole.set()) {
                callers.set(it.combo, range.weight(it.combo));
            }
            left -= it.weight;
        }
        let equities = combo_equities(&Range::from(hole), &callers, board, CardSet::EMPTY, BOARDS);
        let equity = equities.first()?.equity;
        let their_bet = spot.hand().bet(*seat).as_f64();
        let called = pot + risked + (own.as_f64() + risked - their_bet).max(0.0);
        if_called += (equity / 100.0 * called - risked) / others.len() as f64;
    }
    let folds = (1.0 - share).powi(others.len() as i32);
    Some(folds * pot + (1.0 - folds) * if_called)
}
