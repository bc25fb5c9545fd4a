//! One decision, for a block of hands: regret matching, and the updates of discounted CFR.

use super::rows::span;
use crate::simd::floats::{FloatRow, Floats, Half, HalfRow};
use crate::solver::postflop::program::Split;
use crate::solver::postflop::tables::LockedCells;
use crate::solver::schedule::Rates;

/// The least weight of an action. It is less than any that a cell can hold, and so matters only where
/// all of a hand's are zero or below: the actions are then equally likely.
const LEAST_WEIGHT: f32 = 1e-9;

/// The dither that rounds to the nearest half float.
const TO_NEAREST: u32 = 1 << (Half::LOST_BITS - 1);

/// Does `$work` for each of `$steps`, which all have one number of actions. `$room` is at least that
/// number and a constant, so that loops unroll and each action's vector stays in a register.
macro_rules! for_steps {
    ($steps:expr, |$step:ident, $actions:ident, $room:ident| $work:expr) => {
        match $steps[0].actions as usize {
            2 => for_steps!(@ $steps, $step, $actions = 2, $room = 2, $work),
            3 => for_steps!(@ $steps, $step, $actions = 3, $room = 3, $work),
            4 => for_steps!(@ $steps, $step, $actions = 4, $room = 4, $work),
            5 => for_steps!(@ $steps, $step, $actions = 5, $room = 5, $work),
            many => for_steps!(@ $steps, $step, $actions = many, $room = MOST_ACTIONS, $work),
        }
    };
    (@ $steps:expr, $step:ident, $actions:ident = $count:expr, $room:ident = $size:expr, $work:expr) => {{
        const $room: usize = $size;
        let $actions = $count;
        for $step in $steps {
            $work
        }
    }};
}
pub(super) use for_steps;

/// Regret matching: each action's weight, which is its cell if that is above zero, and their sum.
#[inline(always)]
fn weigh<F: Floats, const ROOM: usize>(cells: &[HalfRow]) -> ([F; ROOM], F) {
    let least = F::splat(LEAST_WEIGHT);
    let mut weights = [F::widen(&cells[0]).max(least); ROOM];
    let mut total = weights[0];
    for action in 1..cells.len().min(ROOM) {
        weights[action] = F::widen(&cells[action]).max(least);
        total = total + weights[action];
    }
    (weights, total)
}

/// Splits a row of reach by the weights in `cells`, and returns each action's part.
#[inline(always)]
pub(super) fn split<F: Floats, const ROOM: usize>(
    step: &Split,
    cells: &[HalfRow],
    rows: &mut [FloatRow],
    least: f32,
) -> [F; ROOM] {
    let (mut parts, total) = weigh::<F, ROOM>(cells);
    let reach = F::load(&rows[step.reach as usize]);
    let per_weight = reach.max(F::splat(least)) / total;
    let rows = &mut rows[span(step.first, cells.len())];
    for action in 0..cells.len().min(ROOM) {
        parts[action] = parts[action] * per_weight;
        rows[action] = match action {
            0 => parts[0]
                .mul_add(F::splat(step.prize), reach * F::splat(step.cost))
                .row(),
            _ => parts[action].row(),
        };
    }
    parts
}

#[inline(always)]
pub(super) fn accumulate<F: Floats, const ROOM: usize>(
    average: &mut [HalfRow],
    parts: [F; ROOM],
    rates: Rates,
) {
    for action in 0..average.len().min(ROOM) {
        let kept = F::widen(&average[action]) * F::splat(rates.average_kept);
        average[action] = parts[action]
            .mul_add(F::splat(rates.average_added), kept)
            .narrow(rates.dither);
    }
}

/// The value of playing actions that are worth `values` in proportion to `cells`, and their weights.
#[inline(always)]
pub(super) fn mixed<F: Floats, const ROOM: usize>(
    cells: &[HalfRow],
    values: &[FloatRow],
) -> (F, [F; ROOM]) {
    let (weights, total) = weigh::<F, ROOM>(cells);
    let mut sum = weights[0] * F::load(&values[0]);
    for action in 1..cells.len().min(ROOM) {
        sum = weights[action].mul_add(F::load(&values[action]), sum);
    }
    (sum / total, weights)
}

/// Updates the regrets of actions that are worth `values`, and returns the value of the decision.
#[inline(always)]
pub(super) fn learn<F: Floats, const ROOM: usize>(
    regrets: &mut [HalfRow],
    values: &[FloatRow],
    rates: Rates,
) -> F {
    let (value, weights) = mixed::<F, ROOM>(regrets, values);
    let (any, more_above_zero) = (
        F::splat(rates.negative),
        F::splat(rates.positive - rates.negative),
    );
    for action in 0..regrets.len().min(ROOM) {
        let sum = F::widen(&regrets[action]).mul_add(any, F::load(&values[action]));
        regrets[action] =
            (weights[action].mul_add(more_above_zero, sum) - value).narrow(rates.dither);
    }
    value
}

/// The value of the best action.
#[inline(always)]
pub(super) fn respond<F: Floats>(values: &[FloatRow]) -> F {
    let mut best = F::load(&values[0]);
    for value in &values[1..] {
        best = best.max(F::load(value));
    }
    best
}

/// The value of a decision under its `lock`, if a free choice is worth `free`.
#[inline(always)]
pub(super) fn obey<F: Floats>(lock: &LockedCells, block: usize, values: &[FloatRow], free: F) -> F {
    let mut sum = free * F::load(&lock.freedom[block]);
    for (value, frequency) in values.iter().zip(lock.of_block(block)) {
        sum = F::load(value).mul_add(F::load(frequency), sum);
    }
    sum
}

/// Replaces a decision's `regrets` by how often each action is taken under its `lock`.
#[inline(always)]
pub(super) fn impose<F: Floats>(lock: &LockedCells, block: usize, regrets: &mut [HalfRow]) {
    let (least, frequencies) = (F::splat(LEAST_WEIGHT), lock.of_block(block));
    let regrets = &mut regrets[span(lock.cell, frequencies.len())];
    let mut total = F::splat(0.0);
    for regret in regrets.iter() {
        total = total + F::widen(regret).max(least);
    }
    let per_weight = F::load(&lock.freedom[block]) / total;
    for (regret, frequency) in regrets.iter_mut().zip(frequencies) {
        let share = F::widen(regret)
            .max(least)
            .mul_add(per_weight, F::load(frequency));
        *regret = share.narrow(TO_NEAREST);
    }
}
