//! All of one player's decisions, for a block of hands or a bucket.

use super::regret::{accumulate, for_steps, impose, learn, mixed, obey, respond, split};
use super::rows::{Ahead, add_into, span};
use super::visit::{Mode, Pass};
use crate::simd::floats::{FloatRow, Floats, HalfRow};
use crate::solver::postflop::program::{Opponent, Program};
use crate::solver::postflop::tables::{LockedCells, Tables};
use crate::solver::tree::MOST_ACTIONS;

/// While learning, every hand comes to every decision at least this often. So all players have
/// sound strategies on lines that nobody takes.
const LEAST_REACH: f32 = 1e-6;
/// In other passes this only keeps products from becoming subnormal, which some CPUs are slow at.
const NO_REACH: f32 = 1e-18;

/// Carries an opponent's `reach` from the rows of the entries to those of all their actions.
/// `locked` is working memory.
#[inline(always)]
pub(in crate::solver::postflop) fn split_block<F: Floats>(
    mode: Mode,
    opponent: &Opponent,
    (regrets, average, locks): (&[HalfRow], &mut [HalfRow], &[LockedCells]),
    block: usize,
    reach: &mut [FloatRow],
    locked: &mut Vec<HalfRow>,
) {
    let cells = block * opponent.width..(block + 1) * opponent.width;
    let average = &mut average[cells.clone()];
    let (weights, least) = match mode {
        Mode::Learn(rates) => {
            let mut regrets = &regrets[cells];
            if !locks.is_empty() && !regrets.is_empty() {
                regrets.clone_into(locked);
                for lock in locks.iter().filter(|lock| lock.seat == opponent.seat) {
                    impose::<F>(lock, block, locked);
                }
                regrets = locked;
            }
            if opponent.is_averaged {
                for steps in &opponent.splits {
                    for_steps!(steps, |step, actions, ROOM| {
                        let regrets = &regrets[span(step.cell, actions)];
                        let parts = split::<F, ROOM>(step, regrets, reach, LEAST_REACH);
                        accumulate(&mut average[span(step.cell, actions)], parts, rates);
                    });
                }
                return;
            }
            (regrets, LEAST_REACH)
        }
        _ => (&*average, NO_REACH),
    };
    for steps in &opponent.splits {
        for_steps!(steps, |step, actions, ROOM| {
            split::<F, ROOM>(step, &weights[span(step.cell, actions)], reach, least);
        });
    }
}

/// Carries the hero's `values` from the rows of their actions to those of the entries.
#[inline(always)]
pub(in crate::solver::postflop) fn merge_block<F: Floats>(
    &Pass { hero, mode, .. }: &Pass,
    program: &Program,
    tables: &mut Tables,
    block: usize,
    values: &mut [FloatRow],
    ahead: &mut Ahead,
) {
    let (cells, locks) = (
        block * program.width..(block + 1) * program.width,
        &tables.locks[..],
    );
    let lock_at = |cell: u32| locks.iter().find(|it| (it.seat, it.cell) == (hero, cell));
    match mode {
        Mode::Learn(rates) => {
            let regrets = &mut tables.regrets[hero][cells];
            for steps in &program.merges {
                for_steps!(steps, |step, actions, ROOM| {
                    let regrets = &mut regrets[span(step.cell, actions)];
                    let of_actions = &values[span(step.first, actions)];
                    let mut value = learn::<F, ROOM>(regrets, of_actions, rates);
                    if let Some(lock) = lock_at(step.cell) {
                        value = obey(lock, block, of_actions, value);
                    }
                    add_into(values, step.sum, value);
                    ahead.fetch::<F>();
                });
            }
        }
        Mode::Respond => {
            for step in program.merges.iter().flatten() {
                let of_actions = &values[span(step.first, step.actions as usize)];
                let mut value = respond::<F>(of_actions);
                if let Some(lock) = lock_at(step.cell) {
                    value = obey(lock, block, of_actions, value);
                }
                add_into(values, step.sum, value);
            }
        }
        Mode::Evaluate => {
            let average = &tables.average[hero][cells];
            for steps in &program.merges {
                for_steps!(steps, |step, actions, ROOM| {
                    let cells = &average[span(step.cell, actions)];
                    let (value, _) = mixed::<F, ROOM>(cells, &values[span(step.first, actions)]);
                    add_into(values, step.sum, value);
                });
            }
        }
    }
}
