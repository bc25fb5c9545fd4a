//! The thread that owns the solver, and answers the screen between iterations.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::session::{Request, Session, Source};
use super::setup::Recipe;
use crate::solver::{Ending, Goal, Plan, Solver};
use crate::study::boards::solve_card;
use crate::study::solution::{self, Gains, Locked};
use crate::text::path_excerpt;
use crate::tui::job::{Change, Task, Worker};
use crate::tui::screen::Message;

/// The node on show is renewed no more often than this, nor before this many iterations have passed:
/// renewing it costs about two. Where it costs more, it takes at most this part of the time.
const REFRESH: (Duration, u32) = (Duration::from_millis(250), 8);
const REFRESH_SHARE: f64 = 0.25;

pub enum Origin {
    Game(Recipe),
    File(PathBuf),
}

struct Work<'a> {
    solution: Locked,
    /// That of the node on show.
    line: String,
    /// The exploitability to reach.
    accuracy: f64,
    is_solving: bool,
    gains: Option<Gains>,
    worker: &'a Worker<Change<Session>>,
}

/// Starts a thread. The `earlier` session is kept until the new one is known to be possible.
pub fn start(
    origin: Origin,
    accuracy: f64,
    source: Option<Source>,
    earlier: Option<Session>,
) -> Session {
    let (requests, heard) = mpsc::channel();
    let earlier = earlier.and_then(|it| match it.plan {
        Some(_) => Some(Box::new(it)),
        None => it.earlier,
    });
    let plan = earlier.as_ref().and_then(|it| it.plan.as_ref());
    let held = plan.map_or(0, |(plan, _)| plan.memory(0));
    let memory = earlier.as_ref().map(|it| it.memory.clone());
    let memory = memory.unwrap_or_default();
    Session {
        source,
        earlier,
        memory: Arc::clone(&memory),
        is_saved: matches!(origin, Origin::File(_)),
        accuracy,
        solving: true,
        requests: Some(requests),
        job: Task::run(move |worker| work(origin, accuracy, (held, &memory), &heard, worker)),
        ..Session::default()
    }
}

/// Solves to the `accuracy` or opens, and answers `requests` until the screen hangs up. The earlier
/// session has `held` bytes, which it gives up with its hold on `memory`.
fn work(
    origin: Origin,
    accuracy: f64,
    (held, memory): (u64, &Mutex<()>),
    requests: &Receiver<Request>,
    worker: &Worker<Change<Session>>,
) -> anyhow::Result<()> {
    let limit = solution::limit_after(held)?;
    let take_over = |plan: &Plan, hole| {
        let sized = (plan.clone(), solution::bytes(plan.memory(0)));
        worker.change(move |it| (it.plan, it.hole, it.earlier) = (Some(sized), hole, None));
        memory.lock().unwrap_or_else(PoisonError::into_inner)
    };
    let (_memory, solver, line) = match origin {
        Origin::Game(recipe) => {
            let setup = recipe()?;
            let plan = solution::plan_under(&setup.game()?, 0, limit, None)?;
            // With other sizes, the tree may have lost the node.
            let line = Some(setup.start.node).filter(|it| plan.check_line(it).is_ok());
            let memory = take_over(&plan, setup.start.hole);
            (memory, Solver::new(plan, 0), line.unwrap_or_default())
        }
        Origin::File(path) if held == 0 => {
            let solver = solution::open(&path, 0, limit)?;
            (take_over(solver.plan(), None), solver, String::new())
        }
        Origin::File(path) => {
            let memory = take_over(&solution::check(&path, 0, limit)?, None);
            (memory, solution::open(&path, 0, limit)?, String::new())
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
                    worker.change(move |it| {
                        (it.solving, it.progress) = (false, None);
                        if ending == Ending::Stalled {
                            let warning = "more iterations no longer help";
                            it.message = Some(Message::Warning(warning.to_owned()));
                        }
                    });
                }
                heard
            }
        };
        match heard {
            Err(TryRecvError::Disconnected) => return Ok(()),
            Err(TryRecvError::Empty) => {}
            Ok(request) => {
                let answer = work.answer(request);
                let message = answer.unwrap_or_else(|error| Some(Message::error(error)));
                worker.change(|it| {
                    it.waiting -= 1;
                    it.message = message.or(it.message.take());
                });
            }
        }
    }
}

impl Work<'_> {
    fn show(&mut self, line: String) -> anyhow::Result<()> {
        let node = self.solution.solver.node(&line)?;
        let (before, gains) = (self.solution.before(&line), self.gains.clone());
        let solver = &mut self.solution.solver;
        let quality = (solver.exploitability(), solution::model_of(solver));
        self.worker.change(move |it| {
            (it.exploitability, it.model) = quality;
            it.show(node, before, gains)
        });
        self.line = line;
        Ok(())
    }

    fn answer(&mut self, request: Request) -> anyhow::Result<Option<Message>> {
        // The screen waits for the solving to stop, even if it cannot start.
        self.is_solving |= request.starts_solving();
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
                    let figures = solve_card(&mut self.solution.solver, &report, at);
                    self.worker.change(move |it| {
                        let view = it.cards.as_mut().map(|(view, _)| view);
                        view.map(|view| view.report.rows[at].figures = figures)
                    });
                }
            }
            Request::Save(path, rivers) => {
                let output = solution::claim(&path, false)?;
                solution::save(&mut self.solution.solver, &output, rivers)?;
                let done = format!("saved {}", path_excerpt(&path));
                return Ok(Some(Message::Done(done)));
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
            self.worker.change(move |it| {
                let last = it.progress.and_then(|last| last.time_left);
                it.progress.insert(progress).time_left = progress.time_left.or(last);
            });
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
