//! A tournament's prizes after the flop, where they can be counted exactly: a call that ends the betting.

use super::story::Story;
use super::verdict::{Ask, Verdict};
use crate::game::{Action, Seat};
use crate::solver::after_hand;
use crate::strategy::table;

/// If the hero can only fold or call one opponent for the last chips, values both in prizes.
pub fn weigh_a_last_call(verdict: &mut Verdict, story: &Story, ask: &Ask) -> Option<()> {
    let (situation, payouts) = (ask.situation, &ask.assumptions.payouts);
    let is_last = !payouts.is_empty() && !verdict.in_prizes && story.live.len() == 2;
    let [fold, call] = &mut verdict.options[..] else {
        return None;
    };
    let hero = Some(situation.hero).filter(|_| is_last && fold.action == Action::Fold)?;
    let opponent = story.live.iter().find(|&seat| seat != hero)?;
    let equity = table::equity(situation, &verdict.ranges, ask.thinking)? / 100.0;

    let place = |seat: Seat| story.order.iter().position(|&other| other == seat);
    let (own, theirs) = (place(hero)?, place(opponent)?);
    let stacks: Vec<f64> = story
        .order
        .iter()
        .map(|it| story.stacks[it.index()].as_f64())
        .collect();
    let before: Vec<f64> = story
        .preflop
        .start
        .players
        .iter()
        .map(|it| it.chips().into())
        .collect();
    let after = |gain: f64| {
        let mut stacks = stacks.clone();
        stacks[own] = (stacks[own] + gain).max(0.0);
        stacks[theirs] = (stacks[theirs] + situation.pot.as_f64() - gain).max(0.0);
        after_hand(&before, &stacks, payouts)[own]
    };
    let (won, lost) = (
        table::winnable(situation).as_f64(),
        -situation.to_call.as_f64(),
    );
    call.value = equity * after(won) + (1.0 - equity) * after(lost) - after(0.0);
    (call.frequency, fold.frequency) = (f64::from(call.value > 0.0), f64::from(call.value <= 0.0));
    verdict.in_prizes = true;
    Some(())
}
