//! The thread that owns the solver, and answers the screen between iterations.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::{Duration, Instant};

use crate::solver::{Ending, Game, Goal, Node, Progress, Solver};
use crate::study::solution::{self, bytes};
use crate::text::path_excerpt;
use crate::tui::job::{Job, Worker};
use crate::tui::screen::Message;

/// The picture is renewed no more often than this, nor before this many iterations have passed:
/// renewing it costs about two.
const REFRESH: (Duration, u32) = (Duration::from_millis(250), 8);
/// How long a new solve waits for the last one to give up its memory.
const HANDOVER: Duration = Duration::from_secs(60);

/// Where a solution comes from.
pub enum Origin {
    /// A game, and the exploitability to reach.
    Game(Box<Game>, f64),
    File(PathBuf),
}

pub enum Request {
    Show(String),
    Pause,
    /// Go on to this exploitability.
    Solve(f64),
    /// Save here, with or without the rivers.
    Save(PathBuf, bool),
}

pub enum Update {
    /// The work has begun: amounts have this many decimals, and the solver takes this much memory.
    Started {
        decimals: u32,
        memory: Option<String>,
    },
    Progress(Progress),
    /// The node on show as it now is, and the exploitability.
    Picture(Box<Node>, f64),
    /// Iterating has ended.
    Rested(Ending),
    /// A request is done with, perhaps with something to say.
    Answered(Option<Message>),
    /// There will be no solution.
    Failed(String),
}

/// The screen's end of the thread. Dropping it ends the thread.
#[derive(Default)]
pub struct Link {
    requests: Option<Sender<Request>>,
    job: Job<Update>,
}

impl Link {
    /// Ends the thread, and starts another.
    pub fn restart(&mut self, origin: Origin) {
        let (sender, requests) = mpsc::channel();
        let mut last = std::mem::take(&mut self.job);
        self.requests = Some(sender);
        self.job = Job::start(move |worker| {
            last.wait(HANDOVER);
            if let Err(error) = work(origin, &requests, worker) {
                worker.send(Update::Failed(format!("{error:#}")));
            }
        });
    }

    pub fn ask(&self, request: Request) {
        // A thread that has ended has said why.
        let _ = self
            .requests
            .as_ref()
            .map(|requests| requests.send(request));
    }

    pub fn take(&mut self) -> Option<Update> {
        self.job.take()
    }
}

fn work(
    origin: Origin,
    requests: &Receiver<Request>,
    worker: &Worker<Update>,
) -> anyhow::Result<()> {
    let limit = solution::memory_limit(None, 0)?;
    let (mut solver, mut accuracy) = match origin {
        Origin::Game(game, accuracy) => {
            let plan = solution::plan_within(&game, 0, limit)?;
            worker.send(Update::Started {
                decimals: game.decimals,
                memory: Some(bytes(plan.memory(0))),
            });
            (Solver::new(plan, 0), Some(accuracy))
        }
        Origin::File(path) => {
            let solver = solution::open(&path, 0, limit)?;
            worker.send(Update::Started {
                decimals: solver.game().decimals,
                memory: None,
            });
            (solver, None)
        }
    };
    let picture = |solver: &mut Solver, line: &str| -> anyhow::Result<()> {
        worker.send(Update::Picture(
            Box::new(solver.node(line)?),
            solver.exploitability(),
        ));
        Ok(())
    };
    let mut line = String::new();
    if accuracy.is_none() {
        picture(&mut solver, &line)?;
        worker.send(Update::Rested(Ending::Limit));
    }
    loop {
        let heard = match accuracy {
            None => requests.recv().map_err(|_| TryRecvError::Disconnected),
            Some(percent) => {
                let (ending, heard) = iterate(&mut solver, percent, requests, worker);
                if ending != Ending::Stopped
                    || matches!(heard, Err(TryRecvError::Empty) | Ok(Request::Pause))
                {
                    picture(&mut solver, &line)?;
                }
                if ending != Ending::Stopped || matches!(heard, Ok(Request::Pause)) {
                    accuracy = None;
                    worker.send(Update::Rested(ending));
                }
                heard
            }
        };
        let outcome = match heard {
            Err(TryRecvError::Disconnected) => return Ok(()),
            Err(TryRecvError::Empty) => continue,
            Ok(Request::Pause) => Ok(None),
            Ok(Request::Solve(percent)) => {
                accuracy = Some(percent);
                Ok(None)
            }
            Ok(Request::Show(wanted)) => picture(&mut solver, &wanted).map(|()| {
                line = wanted;
                None
            }),
            Ok(Request::Save(path, rivers)) => solution::claim(&path, false)
                .and_then(|output| solution::save(&mut solver, &output, rivers))
                .map(|()| Some(Message::Done(format!("saved {}", path_excerpt(&path)))))
                .map_err(Into::into),
        };
        worker.send(Update::Answered(
            outcome.unwrap_or_else(|error| Some(Message::error(error))),
        ));
    }
}

/// Iterates until there is a request, or it is time for a new picture.
fn iterate(
    solver: &mut Solver,
    accuracy: f64,
    requests: &Receiver<Request>,
    worker: &Worker<Update>,
) -> (Ending, Result<Request, TryRecvError>) {
    let (start, first) = (Instant::now(), solver.iterations());
    let mut heard = Err(TryRecvError::Empty);
    let ending = solver.solve_watched(Goal::accuracy(accuracy), |progress| {
        worker.send(Update::Progress(progress));
        heard = requests.try_recv();
        let due =
            start.elapsed() > REFRESH.0 && progress.iterations >= first + REFRESH.1.min(first + 2);
        match heard {
            Err(TryRecvError::Empty) if !due => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        }
    });
    (ending, heard)
}
