//! The thread that owns the solver, and answers the screen between iterations.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::{Duration, Instant};

use crate::solver::{Ending, Game, Goal, Node, Progress, Solver};
use crate::study::solution::{self, bytes};
use crate::text::path_excerpt;
use crate::tui::job::Worker;
use crate::tui::screen::Message;

/// The node on show is renewed no more often than this, nor before this many iterations have passed:
/// renewing it costs about two. Where it costs more, it takes at most this part of the time.
const REFRESH: (Duration, u32) = (Duration::from_millis(250), 8);
const REFRESH_SHARE: f64 = 0.25;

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
    /// The node on show as it now is, the exploitability, and the words for its model.
    Node(Box<Node>, f64, &'static str),
    /// Iterating has ended.
    Stopped(Ending),
    /// A request is done with, perhaps with something to say.
    Answered(Option<Message>),
    /// There will be no solution.
    Failed(String),
}

/// Solves or opens, and answers `requests` until the screen hangs up.
pub fn work(
    origin: Origin,
    requests: &Receiver<Request>,
    worker: &Worker<Update>,
) -> anyhow::Result<()> {
    let (mut solver, mut accuracy) = match origin {
        Origin::Game(game, accuracy) => {
            let plan = solution::plan_within(&game, 0, None)?;
            worker.send(Update::Started {
                decimals: game.decimals,
                memory: Some(bytes(plan.memory(0))),
            });
            (Solver::new(plan, 0), Some(accuracy))
        }
        Origin::File(path) => {
            let solver = solution::open(&path, 0, solution::memory_limit(None, 0)?)?;
            worker.send(Update::Started {
                decimals: solver.game().decimals,
                memory: None,
            });
            (solver, None)
        }
    };
    let send_node = |solver: &mut Solver, line: &str| -> anyhow::Result<()> {
        let node = Box::new(solver.node(line)?);
        worker.send(Update::Node(
            node,
            solver.exploitability(),
            solution::model_of(solver),
        ));
        Ok(())
    };
    let (mut line, mut interval) = (String::new(), REFRESH.0);
    if accuracy.is_none() {
        send_node(&mut solver, &line)?;
        worker.send(Update::Stopped(Ending::Limit));
    }
    loop {
        let heard = match accuracy {
            None => requests.recv().map_err(|_| TryRecvError::Disconnected),
            Some(percent) => {
                let (ending, heard) = iterate(&mut solver, percent, interval, requests, worker);
                if ending != Ending::Stopped
                    || matches!(heard, Err(TryRecvError::Empty) | Ok(Request::Pause))
                {
                    let start = Instant::now();
                    send_node(&mut solver, &line)?;
                    interval = start.elapsed().div_f64(REFRESH_SHARE).max(REFRESH.0);
                }
                if ending != Ending::Stopped || matches!(heard, Ok(Request::Pause)) {
                    accuracy = None;
                    worker.send(Update::Stopped(ending));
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
            Ok(Request::Show(wanted)) => send_node(&mut solver, &wanted).map(|()| {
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

/// Iterates until there is a request, or it is time to renew the node on show.
fn iterate(
    solver: &mut Solver,
    accuracy: f64,
    interval: Duration,
    requests: &Receiver<Request>,
    worker: &Worker<Update>,
) -> (Ending, Result<Request, TryRecvError>) {
    let (start, first) = (Instant::now(), solver.iterations());
    let mut heard = Err(TryRecvError::Empty);
    let ending = solver.solve_watched(Goal::accuracy(accuracy), |progress| {
        worker.send(Update::Progress(progress));
        heard = requests.try_recv();
        let due =
            start.elapsed() > interval && progress.iterations >= first + REFRESH.1.min(first + 2);
        match heard {
            Err(TryRecvError::Empty) if !due => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        }
    });
    (ending, heard)
}
