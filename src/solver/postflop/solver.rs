//! Iterating until the strategies are good enough.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::depth_limited::Buckets;
use super::kernels::Mode;
use super::plan::{Counting, Plan};
use super::state::State;
use super::tables::{LockedCells, Parts};
use crate::cancel::Cancel;
use crate::cards::Combo;
use crate::game::{Action, Betting};
use crate::solver::error::SolverError;
use crate::solver::game::{Game, Side};
use crate::solver::line::Step;
use crate::solver::node::Node;
use crate::solver::schedule::{FIRST_MEASUREMENT, Schedule};
use crate::solver::tree::{Kind, NodeId};

/// Iterating ends as stalled when this many times the iterations have not brought the
/// exploitability down by a tenth.
const STALLED_AFTER: u32 = 3;
/// No stall is suspected before this many iterations.
const STALL_ITERATIONS: u32 = 3000;
/// Counting every deal is slow, so a solve that learns without it does not measure by it until the
/// exploitability should be within the goal, or below this.
const WORTH_COUNTING: f64 = 0.3;
/// The first guess at how much more the real exploitability is than the model's, in percent of the pot.
const USUAL_EXCESS: f64 = 0.1;
/// The excess grows as the model is solved, so the guess takes the model's figure this many times.
const MARGIN: f64 = 1.25;
/// The model cannot reach a goal of which that excess is more than this part.
const MOST_EXCESS: f64 = 0.6;
/// A street that is solved again stops at so many iterations, or at an exploitability in percent of
/// its own pot: the first for a river between two players, and else the second.
const AGAIN: (u32, [f64; 2]) = (1000, [0.1, 0.5]);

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
    /// More iterations no longer help: the accuracy asked is finer than the tables can hold, or
    /// than can be had with this many players.
    Stalled,
}

/// The players' strategies in a game, and the means to improve them.
#[derive(Debug)]
pub struct Solver {
    pub(super) state: State,
    pub(super) schedule: Schedule,
    /// The exploitability of the strategies as they are now, if it has been measured.
    pub(super) measured: Option<f64>,
    /// The last measurement that was a tenth better than the one before, with its iteration.
    best: (u32, f64),
    pub(super) parts: Parts,
    /// Whether iterations count every deal. If not, what that last added to the exploitability.
    counts_deals: bool,
    excess: f64,
    /// What [`State::meetings`] has said.
    meetings: HashMap<(usize, bool), f64>,
    /// The street that was last solved again, with the line that leads to it.
    later: Option<(Vec<Step>, Box<Solver>)>,
}

impl Solver {
    /// Takes the memory that `plan` needs. It will work on `threads` threads, or with 0 on one for
    /// each core; the results are the same on any number.
    pub fn new(plan: Plan, threads: usize) -> Solver {
        let parts = plan.parts();
        Solver::with_parts(plan, threads, parts, None)
    }

    pub(super) fn with_parts(
        plan: Plan,
        threads: usize,
        parts: Parts,
        buckets: Option<Arc<Buckets>>,
    ) -> Solver {
        Solver {
            counts_deals: plan.counting == Counting::Always,
            state: State::new(plan, threads, parts, buckets),
            schedule: Schedule::default(),
            measured: None,
            best: (0, f64::INFINITY),
            parts,
            excess: USUAL_EXCESS,
            meetings: HashMap::new(),
            later: None,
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

    /// Does `iterations` in all, or at least one before `cancel`, and measures nothing.
    pub(crate) fn iterate(&mut self, iterations: u32, cancel: &Cancel) {
        while self.iterations() < iterations && !(self.iterations() > 0 && cancel.is_cancelled()) {
            self.learn();
        }
    }

    /// One iteration: a pass for each player in turn.
    fn learn(&mut self) {
        (self.measured, self.later) = (None, None);
        let mode = Mode::Learn(self.schedule.advance());
        for hero in 0..self.state.plan.combos.len() {
            self.state.pass(hero, mode, self.counts_deals, None);
        }
    }

    /// Binds the player at each decision of the first street to the habits that `of` gives, if any, for
    /// the betting there, the line to it and its actions: how often each combo takes each action whatever
    /// the solution. Their sum must be under 1. The rest of their play stays free, and punishes an answer
    /// that leans too far, as in a data-biased response (Johanson and Bowling, 2009).
    pub(crate) fn bind(
        &mut self,
        of: impl Fn(&Betting, &[Action], &[Action]) -> Vec<[f32; Combo::COUNT]>,
    ) {
        let State {
            plan,
            runout,
            tables,
            ..
        } = &mut self.state;
        plan.tree.walk(|id, betting, line| {
            if let Some(seat) = plan.tree.chooser(id) {
                let actions = plan.tree[id]
                    .children
                    .clone()
                    .map(|it| plan.tree[it].action);
                let habits = of(betting, line, &actions.collect::<Vec<_>>());
                let habit = |combo: Combo, action: usize| habits[action][combo.index()];
                let (cell, hands) = (plan.root.cells[&id], &runout.hands[seat]);
                let lock = || LockedCells::new(seat, cell, hands, habits.len(), habit);
                tables.locks.extend((!habits.is_empty()).then(lock));
            }
            plan.tree[id].kind != Kind::Deal
        });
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
                let found = self.estimate(goal.accuracy);
                if found <= goal.accuracy {
                    return Ending::Accurate;
                } else if self.is_at_the_models_limit(goal.accuracy) {
                    break Ending::Stalled;
                } else if found < 0.9 * self.best.1 {
                    self.best = (done, found);
                } else if done > STALL_ITERATIONS.max(self.best.0.saturating_mul(STALLED_AFTER)) {
                    break Ending::Stalled;
                }
                let factor = found / goal.accuracy.max(f64::MIN_POSITIVE);
                (last, due) = (Some(found), self.schedule.next_measurement(factor));
                expected = Some(self.schedule.expected(factor).max(due.into()));
            }
            // Measuring and showing the result take about as long as two more iterations, or far
            // longer if only they count every deal.
            let pace = start.elapsed() / (done - first).max(1);
            let counting =
                (40 * pace).min(goal.time_limit / 2) * u32::from(self.measures_otherwise());
            let time = goal.time_limit.saturating_sub(start.elapsed());
            if done >= goal.iterations
                || done > 0 && time <= counting.max(3 * pace)
                || !self.parts.regrets
            {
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
            self.learn();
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

    /// Whether iterations can improve it as it is. If not, [`Solver::continuing`] can.
    pub(crate) fn can_go_on(&self) -> bool {
        self.parts.regrets
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.state.plan
    }

    /// See [`Plan::is_exact`].
    pub fn is_exact(&self) -> bool {
        self.state.plan.is_exact()
    }

    /// What a player gains by the best answer to the others' strategies, in percent of the starting
    /// pot: the mean of the players' gains. Locked hands play as they must.
    pub fn exploitability(&mut self) -> f64 {
        let found = (self.measured).unwrap_or_else(|| self.measure(self.is_exact()));
        *self.measured.insert(found)
    }

    fn measures_otherwise(&self) -> bool {
        self.is_exact() && !self.counts_deals
    }

    /// Whether nearly all that was just measured is an excess over the model, which is too slow to
    /// learn away and alone misses `accuracy`.
    fn is_at_the_models_limit(&self, accuracy: f64) -> bool {
        let is_out_of_reach =
            self.state.plan.counting == Counting::ToMeasure && self.excess > accuracy;
        is_out_of_reach
            && self
                .measured
                .is_some_and(|found| found < MARGIN * self.excess)
    }

    /// The exploitability, or a guess at it if that is well above `accuracy` and slow to measure.
    /// If the iterations so far cannot reach `accuracy`, the next ones count every deal.
    fn estimate(&mut self, accuracy: f64) -> f64 {
        if !self.measures_otherwise() || !self.parts.regrets {
            return self.exploitability();
        }
        let in_model = self.measure(false);
        let guess = MARGIN * in_model + self.excess;
        if guess > accuracy.max(WORTH_COUNTING).max(MARGIN * self.excess) {
            return self.measured.unwrap_or(guess);
        }
        let found = self.exploitability();
        self.excess = (found - in_model).max(0.0);
        let can_count = self.state.plan.counting == Counting::ToFinish;
        self.counts_deals = can_count && found > accuracy && self.excess > MOST_EXCESS * accuracy;
        found
    }

    fn measure(&mut self, counts_deals: bool) -> f64 {
        let Game { root, payoff, .. } = &self.state.plan.game;
        let (pot, players) = (payoff.pot_value(root), root.live());
        // In the real game, chips with no rake add up to the pot whatever the players do.
        let adds_up = counts_deals && payoff.is_for_chips() && payoff.rake.percent == 0.0;
        let bets: f64 = players.iter().map(|it| root.bet(it).as_f64()).sum();
        let (state, mut sum) = (&mut self.state, 0.0);
        for hero in players.iter().map(|seat| seat.index()) {
            let mut gain = state.value(hero, Mode::Respond, counts_deals);
            if !adds_up {
                gain -= state.value(hero, Mode::Evaluate, counts_deals);
            }
            let key = (hero * usize::from(!counts_deals), counts_deals);
            let meetings = self.meetings.entry(key);
            sum += gain / *meetings.or_insert_with(|| state.meetings(hero, counts_deals));
        }
        let played = match (adds_up, state.plan.terminals.is_linear) {
            (false, _) => 0.0,
            (true, true) => pot,
            (true, false) => pot - bets,
        };
        ((sum - played) / players.len() as f64 / pot * 100.0).max(0.0)
    }

    /// The node that `line` names by its actions and cards, such as `x b182 c Qh`. The empty line
    /// is the first decision.
    ///
    /// The words are `x`, `c`, `f`, `a`, `b` and `r`, or check, call, fold, all in, bet and raise.
    /// Where there are several sizes, one is named by the street's total (`r600`), by its
    /// percentage of the pot (`b33%`) or by its multiple (`r3x`). A line may also tell the hand from
    /// before the flop; what comes before the game's last card is then passed over.
    ///
    /// A street on which the solution has no real hands is solved again, which can take seconds.
    pub fn node(&mut self, line: &str) -> Result<Node, SolverError> {
        let steps = self.state.plan.parse(line)?.steps;
        self.node_at(&steps)
    }

    fn node_at(&mut self, steps: &[Step]) -> Result<Node, SolverError> {
        let (tree, line) = (&self.state.plan.tree, self.state.plan.line(steps));
        let is_later = |&id: &NodeId| tree[id].street > self.parts.last;
        let Some(start) = line.nodes.iter().position(is_later) else {
            return Ok(self.state.node(steps));
        };
        let (words, (before, after)) = (line.words, steps.split_at(start));
        if self.later.as_ref().is_none_or(|(way, _)| way != before) {
            let mut solver = Solver::new(self.state.plan_from(before)?, self.state.workers.threads);
            let is_simple = solver.is_exact() && solver.state.plan.combos.len() == 2;
            solver.solve(Goal::accuracy(AGAIN.1[usize::from(!is_simple)]).iterations(AGAIN.0));
            self.later = Some((before.to_vec(), Box::new(solver)));
        }
        let (_, solver) = self.later.as_mut().expect("it was just solved");
        Ok(Node {
            line: words,
            solved_again: solver.decision_nodes() > 0,
            ..solver.node_at(after)?
        })
    }

    /// The EV of each of `side`'s combos at the start, by its index. It is NaN for one that has none.
    pub(crate) fn values(&mut self, side: Side) -> Vec<f64> {
        let (evs, shares) = (self.state.evs(&[], side.index()), self.state.shares(0));
        let mixed = |at: usize| evs.iter().zip(&shares).map(|it| it.0[at] * it.1[at]).sum();
        match &evs[..] {
            [only] => only.clone(),
            _ => (0..Combo::COUNT).map(mixed).collect(),
        }
    }
}
