//! Locking a node of a solution, which can also say which hands make up an overall frequency.

use super::lock::{Lock, SLACK};
use super::plan::Plan;
use super::solver::Solver;
use crate::cards::Range;
use crate::solver::error::{SolverError, refuse};
use crate::solver::node::{Node, SolvedHand};
use crate::text::{joined, quote};

/// An action that a hand takes less often than this is only left over from early iterations.
const LEFT_OVER: f64 = 0.01;
/// A hand is `e` times less ready to take up an action for each such part of the pot that it loses by it.
const RELUCTANCE: f64 = 0.01;

impl Solver {
    /// The plan of this game with one more lock, as [`Game::lock`](crate::solver::Game::lock) takes it,
    /// in place of any at that node. [`Solver::continuing`] solves it.
    ///
    /// A part may also be a frequency for the whole range, as in `fold=60% overall`. The hands that
    /// lose least by it then change their play, and the player keeps to their earlier play on that street.
    pub fn locked(&mut self, line: &str, strategy: &str) -> Result<Plan, SolverError> {
        let (lock, plan) = (self.state.plan.lock(line, strategy)?, &self.state.plan);
        let (mut game, way) = (plan.game.clone(), plan.line(&lock.steps));
        let (words, mut new) = (way.words, Vec::new());
        if lock.overall.is_empty() {
            new.push((words.len(), strategy.to_owned()));
        } else {
            let street = plan.tree[way.nodes[words.len()]].depth;
            let is_own = |&at: &usize| plan.tree.chooser(way.nodes[at]) == Some(lock.seat);
            let earlier: Vec<_> = (words.len() - street..words.len()).filter(is_own).collect();
            for at in earlier {
                let node = self.node(&words[..at].join(" "))?;
                let hands = node.players[lock.seat].hands.iter();
                let shares =
                    hands.map(|hand| hand.frequencies.iter().map(|it| it / 100.0).collect());
                new.push((at, written(&node, lock.seat, &shares.collect::<Vec<_>>())));
            }
            let node = self.node(line)?;
            let shares = shifted(&lock, &node)
                .map_err(|why| SolverError(format!("the lock at {}: {why}", quote(line))))?;
            new.push((words.len(), written(&node, lock.seat, &shares)));
        }
        let mut old = self.state.plan.locks.iter();
        let is_kept = |old: &Lock| new.iter().all(|it| old.steps != lock.steps[..it.0]);
        game.locks.retain(|_| old.next().is_some_and(is_kept));
        (game.locks).extend(new.into_iter().map(|it| (words[..it.0].join(" "), it.1)));
        Plan::new(&game)
    }
}

/// The lock by which each of the hands of `seat` plays by its `shares`.
fn written(node: &Node, seat: usize, shares: &[Vec<f64>]) -> String {
    let parts = node.actions.iter().enumerate().filter_map(|(at, branch)| {
        let mut range = Range::empty();
        for (hand, shares) in node.players[seat].hands.iter().zip(shares) {
            range.set(hand.combo, (1e4 * shares[at]).round() / 1e4);
        }
        (!range.is_empty()).then(|| format!("{}={range}", branch.word))
    });
    joined(parts, "; ")
}

/// How often each hand takes each action, once the overall frequencies of `lock` hold at `node`.
///
/// This is iterative proportional fitting: an action's odds are scaled alike for all free hands.
fn shifted(lock: &Lock, node: &Node) -> Result<Vec<Vec<f64>>, SolverError> {
    let (hands, count) = (&node.players[lock.seat].hands, node.actions.len());
    if node.actions[0].frequency.is_none() {
        refuse!("no hand comes there, so it has no frequencies");
    }
    let pot = node.pot_in_prizes.unwrap_or(node.pot as f64);
    let log_odds = |hand: &SolvedHand| {
        let is_locked = (0..count).any(|at| lock.frequency(hand.combo, at) > 0.0);
        let best = hand.action_evs.iter().copied().fold(f64::MIN, f64::max);
        let of = |at: usize| match hand.frequencies[at] / 100.0 {
            _ if is_locked => lock.frequency(hand.combo, at).ln(),
            _ if lock.rest.is_some_and(|it| it != at)
                && lock.overall.iter().all(|it| it.0 != at) =>
            {
                f64::NEG_INFINITY
            }
            share @ LEFT_OVER.. => share.ln(),
            _ => {
                LEFT_OVER.ln()
                    + (hand.action_evs.get(at)).map_or(0.0, |ev| ev - best) / (RELUCTANCE * pot)
            }
        };
        (is_locked, (0..count).map(of).collect::<Vec<_>>())
    };
    let odds: Vec<_> = hands.iter().map(log_odds).collect();
    let shares = |scales: &[f64]| -> Vec<Vec<f64>> {
        let of_hand = |(is_locked, odds): &(bool, Vec<f64>)| {
            let scaled = (0..count).map(|at| odds[at] + f64::from(!is_locked) * scales[at]);
            let top = scaled.clone().fold(f64::MIN, f64::max);
            let weights = scaled.map(|it| (it - top).exp());
            let total: f64 = weights.clone().sum();
            weights.map(|it| it / total).collect()
        };
        odds.iter().map(of_hand).collect()
    };
    let overall = |scales: &[f64], at: usize| -> f64 {
        let each = hands.iter().zip(shares(scales));
        each.map(|(hand, shares)| hand.chance / 100.0 * shares[at])
            .sum()
    };

    let mut scales = vec![0.0; count];
    for _ in 0..200 {
        for &(at, wanted) in &lock.overall {
            let (mut low, mut high) = (-1e7, 1e7);
            while high - low > 1e-3 {
                scales[at] = (low + high) / 2.0;
                match overall(&scales, at) < wanted.min(1.0 - 1e-6) {
                    true => low = scales[at],
                    false => high = scales[at],
                }
            }
        }
        let is_met = |it: &(usize, f64)| (overall(&scales, it.0) - it.1).abs() < SLACK / 10.0;
        if lock.overall.len() == 1 || lock.overall.iter().all(is_met) {
            break;
        }
    }
    for &(at, wanted) in &lock.overall {
        if (overall(&scales, at) - wanted).abs() > SLACK {
            let (word, wanted) = (&node.actions[at].word, 100.0 * wanted);
            refuse!("the other parts leave no way to take {word} {wanted:.0}% of the time");
        }
    }
    Ok(shares(&scales))
}
