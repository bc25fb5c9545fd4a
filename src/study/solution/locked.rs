//! A solution that is locked and solved further, beside the one that it was at first.

use anyhow::{bail, ensure};

use super::memory::{excess, memory_limit};
use crate::cards::Card;
use crate::solver::{Node, Plan, Solver};

/// A solver, and what it was before [`Locked::lock`].
pub struct Locked {
    pub solver: Solver,
    /// With the line to the start of the street of the last lock.
    before: Option<(Solver, String)>,
    threads: usize,
    memory: Option<u64>,
}

/// What the locks have changed for each player.
#[derive(Debug, Clone)]
pub struct Gains {
    /// The start of the last lock's street, as it is now.
    pub start: Node,
    /// How much each player's EV has risen there.
    pub evs: Vec<Option<f64>>,
}

impl Locked {
    /// Solving on will be on so many `threads`, and may take this much more `memory`, or else most of what is free.
    pub fn new(solver: Solver, threads: usize, memory: Option<u64>) -> Locked {
        Locked {
            solver,
            before: None,
            threads,
            memory,
        }
    }

    /// Makes the solver ready to go on with `plan`, and gives back the one that it was.
    fn go_on_with(&mut self, plan: Plan) -> anyhow::Result<Solver> {
        let needed = plan.memory(self.threads);
        let limit = memory_limit(self.memory, self.threads)?;
        if needed > limit {
            bail!("solving on {}", excess(needed, " more", limit));
        }
        let next = Solver::continuing(plan, &mut self.solver);
        Ok(std::mem::replace(&mut self.solver, next))
    }

    /// Makes the solver ready for more iterations, as one from a file is not.
    pub fn go_on(&mut self) -> anyhow::Result<()> {
        if !self.solver.can_go_on() {
            self.go_on_with(Plan::new(self.solver.game())?)?;
        }
        Ok(())
    }

    /// Adds a lock as [`Solver::locked`] takes it. The solver then needs more iterations.
    pub fn lock(&mut self, line: &str, strategy: &str) -> anyhow::Result<()> {
        let plan = self.solver.locked(line, strategy)?;
        let words = plan.outline(line)?.line;
        let street = words.iter().rposition(|word| word.parse::<Card>().is_ok());
        let start = words[..street.map_or(0, |card| card + 1)].join(" ");
        let last = self.go_on_with(plan)?;
        self.before = Some((self.before.take().map_or(last, |it| it.0), start));
        Ok(())
    }

    /// Goes back to the solution before those locks. Where there is none, it solves on without the game's own.
    pub fn unlock(&mut self) -> anyhow::Result<()> {
        let mut game = self.solver.game().clone();
        ensure!(!game.locks.is_empty(), "nothing is locked");
        game.locks.clear();
        match self.before.take() {
            Some((before, _)) => self.solver = before,
            None => drop(self.go_on_with(Plan::new(&game)?)?),
        }
        Ok(())
    }

    /// The node at `line` as it was before the locks, if there are any and hands came there.
    pub fn before(&mut self, line: &str) -> Option<Node> {
        self.before.as_mut()?.0.node(line).ok()
    }

    pub fn gains(&mut self) -> Option<Gains> {
        let (before, line) = self.before.as_mut()?;
        let (before, start) = (before.node(line).ok()?, self.solver.node(line).ok()?);
        let players = before.players.iter().zip(&start.players);
        let evs = players.map(|(old, new)| Some(new.ev? - old.ev?)).collect();
        Some(Gains { start, evs })
    }
}
