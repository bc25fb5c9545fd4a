//! The equilibrium's play at one real decision: from the charts, or solved with the real chips.

use super::cfr::{Game, Solved, Strategies};
use super::history::{ChartNode, History, total};
use super::matchups::{ByClass, CLASSES, COMBOS, dot};
use super::sizes::Sizes;
use super::terminal::Model;
use crate::cancel::Cancel;
use crate::game::{Action, Betting, Payoff, Seat};
use crate::solver::solution::{ByHand, Decision, Solution};

/// With prizes at stake and no more big blinds than this, a player goes all in or folds.
const PUSH_OR_FOLD_FOR_PRIZES: f32 = 15.0;

/// Where a chart limps with fewer combos than this, its answer is no answer to a player who limps.
const RARE_LIMPS: f32 = 130.0;
/// An action that is worth this many pots less than the best is no part of an equilibrium.
const BLUNDER: f64 = 0.08;

/// How much work a decision is worth.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Budget {
    /// The greatest ratio between a real size and a chart's at which the chart still answers.
    pub apart: f32,
    /// For a solve, the nodes times the passes.
    pub visits: usize,
    pub with_values: bool,
}

impl Budget {
    pub const QUICK: Budget = Budget {
        apart: 1.5,
        visits: 400,
        with_values: false,
    };

    /// As much as some tens of milliseconds allow, or with prizes at stake some hundreds.
    pub fn study(payoff: &Payoff) -> Budget {
        Budget {
            apart: 1.12,
            visits: if payoff.is_for_chips() { 3000 } else { 20_000 },
            with_values: true,
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Answer {
    /// Its actions are in the real chips.
    pub decision: Decision,
    /// For each of them, how often everyone else folds. All 0 unless values were worked out.
    pub folds: Vec<f32>,
    /// The depth of the chart, if the answer is from one.
    pub chart_depth: Option<f32>,
    pub was_cut_short: bool,
}

impl Answer {
    /// The answer of `strategies` after `line`, to which the ranges of `game` come.
    fn new(
        strategies: &Strategies,
        line: &[Action],
        game: Game,
        with_values: bool,
    ) -> Option<Answer> {
        let (tree, (id, _)) = (&strategies.tree, strategies.tree.find(line)?);
        let folds = |child| match with_values && tree[child].action.is_aggressive() {
            true => strategies.folds(child, game.ranges),
            false => 0.0,
        };
        Some(Answer {
            decision: Solved { strategies, game }.decision(line, with_values)?,
            folds: tree[id].children.clone().map(folds).collect(),
            chart_depth: None,
            was_cut_short: false,
        })
    }
}

/// The chips in the pot that nobody put in by choice, in big blinds.
fn dead_money(betting: &Betting) -> f32 {
    betting.blinds(betting.pot() - betting.entered().iter().map(|it| betting.bet(it)).sum())
}

impl ChartNode {
    fn depth(&self) -> f32 {
        self.betting
            .blinds(self.chart.tree.root.all_in_total(Seat(0)))
    }

    /// Whether the chart's game is near enough to the `real` one.
    fn fits(&self, real: &Betting, actor: Seat, budget: Budget) -> bool {
        let is_alike = |it: Seat| {
            let (depth, known) = (
                real.blinds(real.all_in_total(it)).min(real.depth(actor)),
                self.depth(),
            );
            depth.max(known) < 1.25 * depth.min(known) || depth.min(known) > 45.0
        };
        let mut entrants = real.live().iter().filter(|&it| real.entered().contains(it));
        let dead = dead_money(real) - dead_money(&self.betting);
        // The price of an all-in is all that matters, and is quick to solve for.
        let is_shoved_at = real.raises() > 0 && real.effective_stack(actor) <= real.level();
        let is_odd_limp = self.line.first() == Some(&Action::Call)
            && dot(&self.chart.shares[self.way[1]], &COMBOS) < RARE_LIMPS;
        self.apart <= budget.apart
            && !is_odd_limp
            && !is_shoved_at
            && is_alike(actor)
            && entrants.all(|it| is_alike(it) && real.active().contains(it))
            && (dead.abs() < 0.3 || real.entered().is_empty() && real.live().len() > 3)
    }

    /// The chart's answer, with its raises scaled to the `real` bet.
    fn answer(&self, real: &Betting, actor: Seat, with_values: bool) -> Option<Answer> {
        let game = Game {
            model: Model::shipped(),
            ranges: &if with_values {
                self.ranges()
            } else {
                Vec::new()
            },
            payoff: &Payoff::default(),
        };
        let mut answer = Answer::new(self.chart, &self.line, game, with_values)?;
        let [level, known] = [real, &self.betting].map(|it| it.blinds(it.level()));
        let least = real.min_raise(actor).ok();
        for choice in &mut answer.decision.choices {
            choice.action = match (choice.action, least) {
                (Action::Fold, _) => Action::Fold,
                (Action::Raise(_), Some(least)) => {
                    let total = real.quarters(total(&self.betting, choice.action) * level / known);
                    real.adding(actor, total.saturating_sub(real.bet(actor)).max(least))
                }
                (Action::AllIn, Some(_)) => Action::AllIn,
                _ => real.check_or_call(actor),
            };
            if let Some(ByHand::Classes(evs)) = &mut choice.evs {
                let scale = real.min_bet().as_f64() / self.betting.min_bet().as_f64();
                evs.iter_mut().for_each(|ev| *ev *= scale);
            }
        }
        (answer.decision.seat, answer.chart_depth) = (actor, Some(self.depth()));
        Some(answer)
    }
}

impl History {
    /// The play of the next to act. Players have the ranges that the actions imply, unless `ranges` are given.
    pub fn answer(
        &self,
        ranges: Option<&[ByClass]>,
        payoff: &Payoff,
        budget: Budget,
        cancel: &Cancel,
    ) -> Option<Answer> {
        let bettings = self.bettings();
        let real = bettings.last()?;
        let actor = real.turn().ok()?;
        if ranges.is_none()
            && *payoff == Payoff::default()
            && let Some(node) = self.chart_node(&bettings)
            && node.fits(real, actor, budget)
            && node.chart.tree[node.id()].children.len() > 1
        {
            return node.answer(real, actor, budget.with_values);
        }

        let implied = self.ranges();
        let game = Game {
            model: Model::shipped(),
            ranges: ranges.unwrap_or(&implied),
            payoff,
        };
        let for_prizes = !payoff.is_for_chips();
        let entrants = real.entered().len() + usize::from(!real.entered().contains(actor));
        let with_entrants = |most_entrants| {
            let sizes = Sizes {
                push_or_fold: for_prizes && real.depth(actor) <= PUSH_OR_FOLD_FOR_PRIZES,
                most_entrants,
                whole: for_prizes,
            };
            Strategies::new(*real, sizes)
        };
        let wider = (entrants == 1 && real.live().len() > 2).then(|| with_entrants(3));
        let wider = wider.filter(|wider| wider.tree.len() * 60 < budget.visits);
        let mut strategies = wider.unwrap_or_else(|| with_entrants(entrants + 1));
        let least = (budget.visits / 100).clamp(8, 60);
        let iterations = (budget.visits / 2 / strategies.tree.len()).clamp(least, 200);
        strategies.solve(game, iterations as u32, cancel);
        let mut answer = Answer::new(&strategies, &[], game, true)?;
        if !for_prizes {
            drop_blunders(&mut answer.decision, BLUNDER * real.pot().as_f64());
        }
        answer.was_cut_short = cancel.is_cancelled();
        Some(answer)
    }
}

/// A large tree gets few iterations, which leave a trace of actions that lose more than `loss`. This gives
/// their share to the best action.
fn drop_blunders(decision: &mut Decision, loss: f64) {
    let choices = decision.choices.iter_mut().filter_map(|choice| {
        match (&mut choice.frequencies, &choice.evs) {
            (ByHand::Classes(shares), Some(ByHand::Classes(evs))) => Some((shares, evs)),
            _ => None,
        }
    });
    let mut choices: Vec<_> = choices.collect();
    for class in 0..CLASSES {
        let best = choices
            .iter()
            .map(|(_, evs)| evs[class])
            .fold(f64::MIN, f64::max);
        let blunders = choices
            .iter_mut()
            .filter(|(_, evs)| evs[class] < best - loss);
        let freed: f64 = blunders
            .map(|(shares, _)| std::mem::take(&mut shares[class]))
            .sum();
        if let Some((shares, _)) = choices.iter_mut().find(|(_, evs)| evs[class] == best) {
            shares[class] += freed;
        }
    }
}
