//! The thread that owns the solver, and answers the screen between iterations.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::{Duration, Instant};

use super::setup::Recipe;
use crate::cancel::Cancel;
use crate::cards::Combo;
use crate::solver::{Ending, Goal, Node, Plan, Progress, Solver};
use crate::study::boards::{Figures, Report, solve_card};
use crate::study::solution::{self, Gains, Locked};
use crate::text::path_excerpt;
use crate::tui::job::Worker;
use crate::tui::screen::Message;

/// The node on show is renewed no more often than this, nor before this many iterations have passed:
/// renewing it costs about two. Where it costs more, it takes at most this part of the time.
const REFRESH: (Duration, u32) = (Duration::from_millis(250), 8);
const REFRESH_SHARE: f64 = 0.25;

/// Where a solution comes from.
pub enum Origin {
    Game(Recipe),
    File(PathBuf),
}

pub enum Request {
    Show(String),
    Pause,
    /// Go on to this exploitability.
    Solve(f64),
    /// Lock the node at this line to this strategy, and go on.
    Lock(String, String),
    Unlock,
    /// Solve each row of a report on the next card, until it is cancelled.
    Cards(Box<Report>, Cancel),
    /// Save here, with or without the rivers.
    Save(PathBuf, bool),
}

/// A node as it now is.
pub struct Shown {
    pub node: Node,
    /// What it was before the locks, and once the solving has stopped, what they have changed.
    pub before: Option<Node>,
    pub gains: Option<Gains>,
    pub exploitability: f64,
    /// The words for its model.
    pub model: &'static str,
}

pub enum Update {
    /// The work has begun on this plan. A played hand has these cards.
    Started(Box<Plan>, Option<Combo>),
    Progress(Progress),
    Node(Box<Shown>),
    /// The figures of this row of the report.
    Card(usize, Result<Figures, String>),
    /// Iterating has ended.
    Stopped(Ending),
    /// A request is done with, perhaps with something to say.
    Answered(Option<Message>),
    /// There will be no solution.
    Failed(String),
}

struct Work<'a> {
    solution: Locked,
    /// That of the node on show.
    line: String,
    /// The exploitability to reach.
    accuracy: f64,
    is_solving: bool,
    gains: Option<Gains>,
    worker: &'a Worker<Update>,
}

/// Solves to the `accuracy` or opens, and answers `requests` until the screen hangs up.
pub fn work(
    origin: Origin,
    accuracy: f64,
    requests: &Receiver<Request>,
    worker: &Worker<Update>,
) -> anyhow::Result<()> {
    let (solver, line) = match origin {
        Origin::Game(recipe) => {
            let setup = recipe()?;
            let plan = solution::plan_within(&setup.game()?, 0, None)?;
            // With other sizes, the tree may have lost the node.
            let line = Some(setup.start.node).filter(|it| plan.check_line(it).is_ok());
            worker.send(Update::Started(Box::new(plan.clone()), setup.start.hole));
            (Solver::new(plan, 0), line.unwrap_or_default())
        }
        Origin::File(path) => {
            let solver = solution::open(&path, 0, solution::memory_limit(None, 0)?)?;
            worker.send(Update::Started(Box::new(solver.plan().clone()), None));
            (solver, String::new())
        }
    };
    let mut work = Work {
        solution: Locked::new(solver, 0, None),
        is_solving: true,
        gains: None,
        line,
        accuracy,
        worker,
    };
    let mut interval = REFRESH.0;
    loop {
        let heard = match work.is_solving {
            false => requests.recv().map_err(|_| TryRecvError::Disconnected),
            true => {
                let (ending, heard) = work.iterate(interval, requests);
                work.is_solving = ending == Ending::Stopped && !matches!(heard, Ok(Request::Pause));
                if !work.is_solving || matches!(heard, Err(TryRecvError::Empty)) {
                    let start = Instant::now();
                    work.gains = (!work.is_solving).then(|| work.solution.gains()).flatten();
                    // A line that no hands reach any more gives way to the start.
                    work.show(work.line.clone())
                        .or_else(|_| work.show(String::new()))?;
                    interval = start.elapsed().div_f64(REFRESH_SHARE).max(REFRESH.0);
                }
                if !work.is_solving {
                    worker.send(Update::Stopped(ending));
                }
                heard
            }
        };
        match heard {
            Err(TryRecvError::Disconnected) => return Ok(()),
            Err(TryRecvError::Empty) => {}
            Ok(request) => {
                let answer = work.answer(request);
                worker.send(Update::Answered(
                    answer.unwrap_or_else(|error| Some(Message::error(error))),
                ));
            }
        }
    }
}

impl Work<'_> {
    fn show(&mut self, line: String) -> anyhow::Result<()> {
        let solution = &mut self.solution;
        self.worker.send(Update::Node(Box::new(Shown {
            node: solution.solver.node(&line)?,
            before: solution.before(&line),
            gains: self.gains.clone(),
            exploitability: solution.solver.exploitability(),
            model: solution::model_of(&solution.solver),
        })));
        self.line = line;
        Ok(())
    }

    fn answer(&mut self, request: Request) -> anyhow::Result<Option<Message>> {
        // The screen waits for the solving to stop, even if it cannot start.
        self.is_solving |= matches!(
            request,
            Request::Solve(_) | Request::Lock(..) | Request::Unlock
        );
        match request {
            Request::Pause => {}
            Request::Show(line) => self.show(line)?,
            Request::Solve(accuracy) => {
                self.solution.go_on()?;
                self.accuracy = accuracy;
            }
            Request::Lock(line, strategy) => self.solution.lock(&line, &strategy)?,
            Request::Unlock => self.solution.unlock()?,
            Request::Cards(report, cancel) => {
                let is_wanted = |_: &usize| !cancel.is_cancelled() && !self.worker.is_cancelled();
                for at in (0..report.rows.len()).take_while(is_wanted) {
                    (self.worker).send(Update::Card(
                        at,
                        solve_card(&mut self.solution.solver, &report, at),
                    ));
                }
            }
            Request::Save(path, rivers) => {
                solution::save(
                    &mut self.solution.solver,
                    &solution::claim(&path, false)?,
                    rivers,
                )?;
                return Ok(Some(Message::Done(format!(
                    "saved {}",
                    path_excerpt(&path)
                ))));
            }
        }
        Ok(None)
    }

    /// Iterates until there is a request, or it is time to renew the node on show.
    fn iterate(
        &mut self,
        interval: Duration,
        requests: &Receiver<Request>,
    ) -> (Ending, Result<Request, TryRecvError>) {
        let solver = &mut self.solution.solver;
        let (start, first) = (Instant::now(), solver.iterations());
        let mut heard = Err(TryRecvError::Empty);
        let ending = solver.solve_watched(Goal::accuracy(self.accuracy), |progress| {
            self.worker.send(Update::Progress(progress));
            heard = requests.try_recv();
            let due = start.elapsed() > interval
                && progress.iterations >= first + REFRESH.1.min(first + 2);
            match heard {
                Err(TryRecvError::Empty) if !due => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        });
        (ending, heard)
    }
}
