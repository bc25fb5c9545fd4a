//! The equilibrium's play at one real decision: from the book, or solved with the real chips.

use super::betting::{Betting, Bookmark};
use super::ending::Model;
use super::matchups::{ByClass, CLASSES, COMBOS, dot};
use super::round::{CLOSE, Menu, Move, Round};
use super::tree::{NodeId, Stakes, Tree};
use crate::cancel::Cancel;

/// With prizes at stake and no more big blinds than this, a player goes all in or folds.
const PUSH_OR_FOLD_FOR_PRIZES: f32 = 15.0;

/// Where the book limps with fewer combos than this, its answer is no answer to a player who limps.
const RARE_LIMPS: f32 = 130.0;
/// A move that is worth this many pots less than the best is no part of an equilibrium.
const BLUNDER: f32 = 0.08;

/// How much work a decision is worth.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Care {
    /// The greatest ratio between a real size and the book's at which the book still answers.
    pub apart: f32,
    /// For a solve, the nodes times the passes.
    pub visits: usize,
    pub with_values: bool,
}

impl Care {
    pub const QUICK: Care = Care {
        apart: 1.5,
        visits: 400,
        with_values: false,
    };

    /// As much as some tens of milliseconds allow, or with prizes at stake some hundreds.
    pub fn study(payouts: &[f64]) -> Care {
        Care {
            apart: 1.12,
            visits: if payouts.is_empty() { 3000 } else { 20_000 },
            with_values: true,
        }
    }
}

/// One move of the player to act.
#[derive(Debug, Clone)]
pub(crate) struct Choice {
    pub chosen: Move,
    pub shares: ByClass,
    /// Its gain over folding, in big blinds or in prizes. All 0 unless values were asked for.
    pub values: ByClass,
    /// How often everyone else folds.
    pub folds: f32,
}

#[derive(Debug, Clone)]
pub(crate) struct Answer {
    pub choices: Vec<Choice>,
    /// The depth of the book's page, if the answer is from there.
    pub page_depth: Option<f32>,
    pub was_cut_short: bool,
}

fn choices(
    tree: &Tree,
    id: NodeId,
    round: &Round,
    stakes: Stakes,
    with_values: bool,
) -> Vec<Choice> {
    let children = tree.nodes[id].children.clone();
    let mut values = vec![[0.0; CLASSES]; children.len()];
    if with_values {
        values = tree.values(id, stakes);
        let bet = round.next.map_or(0.0, |actor| round.players[actor].bet);
        let base = if stakes.payouts.is_empty() {
            [-bet; CLASSES]
        } else {
            values[0]
        };
        for values in &mut values {
            (values.iter_mut().zip(base)).for_each(|(value, base)| *value -= base);
        }
    }
    let choice = |(child, values): (NodeId, ByClass)| {
        let chosen = tree.nodes[child].last;
        let is_raise = matches!(chosen, Move::Raise(_));
        Choice {
            shares: *tree.nodes[child].shares,
            folds: if with_values && is_raise {
                tree.folds(child, stakes.ranges)
            } else {
                0.0
            },
            chosen,
            values,
        }
    };
    children.zip(values).map(choice).collect()
}

/// Whether the book's game is near enough to the real `round`.
fn fits(mark: &Bookmark, round: &Round, actor: usize, care: Care) -> bool {
    let page_depth = mark.tree.root.players[0].chips();
    let is_alike = |it: usize| {
        let depth = round.players[it].chips().min(round.depth(actor));
        depth.max(page_depth) < 1.25 * depth.min(page_depth) || depth.min(page_depth) > 45.0
    };
    let mut entrants = round.live().filter(|&it| round.players[it].entered);
    let blinds = round
        .players
        .iter()
        .filter(|it| !it.entered)
        .map(|it| it.bet);
    let known_blinds = mark
        .round
        .players
        .iter()
        .filter(|it| !it.entered)
        .map(|it| it.bet);
    let dead = round.antes + blinds.sum::<f32>() - mark.round.antes - known_blinds.sum::<f32>();
    // The price of an all-in is all that matters, and is quick to solve for.
    let is_shoved_at = round.raises > 0 && round.depth(actor) < round.level + CLOSE;
    let first_move = mark.way.get(1).map(|&node| &mark.tree.nodes[node]);
    let is_odd_limp = first_move
        .is_some_and(|node| node.last == Move::Call && dot(&node.shares, &COMBOS) < RARE_LIMPS);
    mark.apart <= care.apart
        && !is_odd_limp
        && !is_shoved_at
        && is_alike(actor)
        && entrants.all(|it| is_alike(it) && round.players[it].can_bet())
        && (dead.abs() < 0.3 || round.entrants() == 0 && round.live().count() > 3)
}

impl Betting {
    /// The play of the next to act. Players have the ranges that the moves imply, unless `ranges` are given.
    pub fn answer(
        &self,
        ranges: Option<&[ByClass]>,
        payouts: &[f64],
        care: Care,
        cancel: &Cancel,
    ) -> Option<Answer> {
        let (rounds, model) = (self.rounds(), Model::shipped());
        let round = rounds.last()?;
        let actor = round.next?;
        let is_ordinary = ranges.is_none() && payouts.is_empty();
        if let Some(mark) = self
            .bookmark(&rounds)
            .filter(|it| is_ordinary && fits(it, round, actor, care))
        {
            let ranges = &if care.with_values {
                mark.ranges()
            } else {
                Vec::new()
            };
            let stakes = Stakes {
                model,
                ranges,
                payouts,
            };
            let mut choices = choices(
                mark.tree,
                mark.node(),
                &mark.round,
                stakes,
                care.with_values,
            );
            let page_depth = mark.tree.root.players[0].chips();
            for choice in &mut choices {
                if let Move::Raise(total) = &mut choice.chosen {
                    *total = match *total < page_depth - CLOSE {
                        true => (4.0 * *total * round.level / mark.round.level).round() / 4.0,
                        false => round.players[actor].chips(),
                    };
                }
            }
            if choices.len() > 1 {
                return Some(Answer {
                    choices,
                    page_depth: Some(page_depth),
                    was_cut_short: false,
                });
            }
        }

        let implied = self.ranges();
        let stakes = Stakes {
            model,
            ranges: ranges.unwrap_or(&implied),
            payouts,
        };
        let entrants = round.entrants() + usize::from(!round.players[actor].entered);
        let tree_of = |most_entrants| {
            let push_or_fold = !payouts.is_empty() && round.depth(actor) <= PUSH_OR_FOLD_FOR_PRIZES;
            Tree::new(
                round.clone(),
                Menu {
                    push_or_fold,
                    most_entrants,
                },
                !payouts.is_empty(),
            )
        };
        let mut tree = tree_of(entrants + 1);
        let wider = (entrants == 1 && round.live().count() > 2).then(|| tree_of(3));
        if let Some(wider) = wider.filter(|wider| wider.nodes.len() * 60 < care.visits) {
            tree = wider;
        }
        let least = (care.visits / 100).clamp(8, 60);
        let iterations = (care.visits / 2 / tree.nodes.len()).clamp(least, 200);
        tree.solve(stakes, iterations as u32, cancel);
        let mut choices = choices(&tree, 0, round, stakes, true);
        if payouts.is_empty() {
            drop_blunders(&mut choices, BLUNDER * round.pot());
        }
        Some(Answer {
            was_cut_short: cancel.is_cancelled(),
            page_depth: None,
            choices,
        })
    }
}

/// A large tree gets few iterations, which leave a trace of moves that lose more than `loss`. This gives
/// their share to the best move.
fn drop_blunders(choices: &mut [Choice], loss: f32) {
    for class in 0..CLASSES {
        let value = |choice: &Choice| choice.values[class];
        let best = choices.iter().map(value).fold(f32::MIN, f32::max);
        let blunders = choices.iter_mut().filter(|it| value(it) < best - loss);
        let freed: f32 = blunders
            .map(|it| std::mem::take(&mut it.shares[class]))
            .sum();
        if let Some(choice) = choices.iter_mut().find(|it| value(it) == best) {
            choice.shares[class] += freed;
        }
    }
}
