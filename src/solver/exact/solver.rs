//! Iterating until the strategies are good enough.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::kernels::Mode;
use super::plan::Plan;
use super::state::State;
use super::tables::Parts;
use crate::cancel::Cancel;
use crate::cards::Combo;
use crate::game::Action;
use crate::solver::error::SolverError;
use crate::solver::game::Side;
use crate::solver::line::Step;
use crate::solver::node::Node;
use crate::solver::schedule::{FIRST_MEASUREMENT, Schedule};
use crate::solver::solution::{ByHand, Solution};
use crate::solver::tree::{NodeId, Tree};

/// Iterating ends as stalled when this many times the iterations have not brought the
/// exploitability down by a tenth.
const STALLED_AFTER: u32 = 3;
/// No stall is suspected before this many iterations.
const STALL_ITERATIONS: u32 = 3000;

/// When to stop. Of several limits, the first reached ends the run.
#[derive(Debug, Clone, Copy, PartialEq)]
#[must_use]
pub struct Goal {
    accuracy: f64,
    iterations: u32,
    time_limit: Duration,
}

impl Goal {
    /// Stops at an exploitability of `percent` of the pot.
    pub fn accuracy(percent: f64) -> Goal {
        Goal {
            accuracy: percent,
            iterations: u32::MAX,
            time_limit: Duration::MAX,
        }
    }

    /// Stops after this many iterations in all.
    pub fn iterations(self, iterations: u32) -> Goal {
        Goal { iterations, ..self }
    }

    /// Stops in time to measure the exploitability within `limit`.
    pub fn time_limit(self, limit: Duration) -> Goal {
        Goal {
            time_limit: limit,
            ..self
        }
    }
}

/// How far a run has come.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The iterations so far, those of earlier runs included.
    pub iterations: u32,
    /// In percent of the pot, when it was last measured.
    pub exploitability: Option<f64>,
    /// A rough guess.
    pub time_left: Option<Duration>,
}

/// Why a run ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The strategies are as good as was asked.
    Accurate,
    /// The time or the iterations ran out.
    Limit,
    /// The caller stopped it.
    Stopped,
    /// More iterations no longer help: the accuracy asked is finer than the tables can hold.
    Stalled,
}

/// Both players' strategies in a game, and the means to improve them.
#[derive(Debug)]
pub struct Solver {
    pub(super) state: State,
    pub(super) schedule: Schedule,
    /// The exploitability of the strategies as they are now, if it has been measured.
    pub(super) measured: Option<f64>,
    /// The last measurement that was a tenth better than the one before, with its iteration.
    best: (u32, f64),
    pub(super) parts: Parts,
    /// The river that was last solved again, with the line that leads to it.
    pub(super) river: Option<(Vec<Step>, Box<Solver>)>,
}

impl Solver {
    /// Takes the memory that `plan` needs. It will work on `threads` threads, or with 0 on one for
    /// each core; the results are the same on any number.
    pub fn new(plan: Plan, threads: usize) -> Solver {
        Solver::with_parts(plan, threads, Parts::ALL)
    }

    pub(super) fn with_parts(plan: Plan, threads: usize, parts: Parts) -> Solver {
        Solver {
            state: State::new(plan, threads, parts),
            schedule: Schedule::default(),
            measured: None,
            best: (0, f64::INFINITY),
            parts,
            river: None,
        }
    }

    /// Iterates until `goal` is reached. It may be called again to go further.
    pub fn solve(&mut self, goal: Goal) -> Ending {
        self.solve_watched(goal, |_| ControlFlow::Continue(()))
    }

    /// As [`Solver::solve`], but stops on `cancel`, after one iteration at least.
    pub(crate) fn solve_until(&mut self, goal: Goal, cancel: &Cancel) -> Ending {
        self.solve_watched(goal, |progress| match progress.iterations {
            0 => ControlFlow::Continue(()),
            _ => cancel.flow(),
        })
    }

    /// As [`Solver::solve`], but tells `watch` of each iteration, and stops if it breaks.
    pub fn solve_watched(
        &mut self,
        goal: Goal,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Ending {
        let (start, first) = (Instant::now(), self.iterations());
        let mut last = self.measured;
        let (mut due, mut expected) = (first.max(FIRST_MEASUREMENT), None);
        let ending = loop {
            let done = self.iterations();
            if done >= due || self.measured.is_some() {
                let found = self.exploitability();
                if found <= goal.accuracy {
                    return Ending::Accurate;
                } else if found < 0.9 * self.best.1 {
                    self.best = (done, found);
                } else if done > STALL_ITERATIONS.max(self.best.0.saturating_mul(STALLED_AFTER)) {
                    break Ending::Stalled;
                }
                let factor = found / goal.accuracy.max(f64::MIN_POSITIVE);
                (last, due) = (Some(found), self.schedule.next_measurement(factor));
                expected = Some(self.schedule.expected(factor).max(due.into()));
            }
            // Measuring and showing the result take about as long as two more iterations.
            let pace = start.elapsed() / (done - first).max(1);
            let time = goal.time_limit.saturating_sub(start.elapsed());
            if done >= goal.iterations || done > 0 && time <= 3 * pace || !self.parts.regrets {
                break Ending::Limit;
            }
            let left = expected
                .filter(|_| done > first)
                .map(|all| all.min(goal.iterations.into()) - f64::from(done));
            let time_left = left.map(|left| pace.mul_f64(left.clamp(1.0, 1e9)).min(time));
            if watch(Progress {
                iterations: done,
                exploitability: last,
                time_left,
            })
            .is_break()
            {
                break Ending::Stopped;
            }
            self.measured = None;
            self.state.learn(self.schedule.advance());
        };
        if self.exploitability() <= goal.accuracy {
            Ending::Accurate
        } else {
            ending
        }
    }

    /// How many decisions the betting tree has, not multiplied by cards.
    pub fn decision_nodes(&self) -> usize {
        self.state.plan.decision_nodes()
    }

    /// How many iterations have been done.
    pub fn iterations(&self) -> u32 {
        self.schedule.iterations
    }

    /// What a player gains by the best answer to the other's strategy, in percent of the starting
    /// pot: the mean of the two players' gains. Locked hands play as they must.
    pub fn exploitability(&mut self) -> f64 {
        let state = &mut self.state;
        *self.measured.get_or_insert_with(|| {
            let mut both = |mode| {
                Side::BOTH
                    .map(|hero| state.value(hero, mode))
                    .iter()
                    .sum::<f64>()
            };
            let best = both(Mode::Respond);
            let game = &state.plan.game;
            let pot = game.root.pot().as_f64();
            // Without rake, the players' values add up to the pot whatever they do.
            let played = match game.payoff.rake.percent > 0.0 {
                true => Side::BOTH
                    .map(|hero| state.value(hero, Mode::Evaluate))
                    .iter()
                    .sum(),
                false => pot,
            };
            ((best - played) / 2.0 / pot * 100.0).max(0.0)
        })
    }

    /// The node that `line` names by its actions and cards, such as `x b182 c Qh`. The empty line
    /// is the first decision.
    ///
    /// The words are `x`, `c`, `f`, `a`, `b` and `r`, or check, call, fold, all in, bet and raise.
    /// Where there are several sizes, one is named by the street's total (`r600`), by its
    /// percentage of the pot (`b33%`) or by its multiple (`r3x`). A line may also tell the hand from
    /// before the flop; what comes before the game's last card is then passed over.
    pub fn node(&mut self, line: &str) -> Result<Node, SolverError> {
        let steps = self.state.plan.parse(line)?.steps;
        self.node_at(&steps)
    }

    fn node_at(&mut self, steps: &[Step]) -> Result<Node, SolverError> {
        let (plan, line) = (&self.state.plan, self.state.plan.line(steps));
        let river = line.nodes.iter().position(|&id| plan.is_later_river(id));
        let Some(river) = river.filter(|_| !self.parts.rivers) else {
            return self.state.node(steps);
        };
        let (words, (before, after)) = (line.words, steps.split_at(river));
        if self.river.as_ref().is_none_or(|(way, _)| way != before) {
            let mut solver = Solver::new(self.state.river_plan(before)?, 1);
            solver.solve(Goal::accuracy(RIVER_ACCURACY).iterations(STALL_ITERATIONS));
            self.river = Some((before.to_vec(), Box::new(solver)));
        }
        let (_, solver) = self.river.as_mut().expect("it was just solved");
        Ok(Node {
            line: words,
            solved_again: true,
            ..solver.node_at(after)?
        })
    }
}

impl Solution for Solver {
    fn tree(&self) -> &Tree {
        &self.state.plan.tree
    }

    fn frequencies(&mut self, id: NodeId) -> Vec<ByHand> {
        self.state
            .shares(id)
            .into_iter()
            .map(ByHand::Combos)
            .collect()
    }

    fn evs(&mut self, id: NodeId, line: &[Action]) -> Vec<ByHand> {
        let steps: Vec<_> = line.iter().copied().map(Step::Act).collect();
        let mut evs = vec![vec![f64::NAN; Combo::COUNT]; self.tree()[id].children.len()];
        let players = self
            .node_at(&steps)
            .into_iter()
            .flat_map(|node| node.players);
        for hand in players.flat_map(|player| player.hands) {
            for (evs, ev) in evs.iter_mut().zip(hand.action_evs) {
                evs[hand.combo.index()] = ev;
            }
        }
        evs.into_iter().map(ByHand::Combos).collect()
    }
}

/// The accuracy of a river that is solved again, in percent of its own pot.
const RIVER_ACCURACY: f64 = 0.1;
