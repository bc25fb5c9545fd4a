//! One solution, as its thread reports on it.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use crossterm::event::Event;

use super::browser::Browser;
use super::view;
use super::worker::{self, Origin, Request, Update};
use crate::cards::Card;
use crate::solver::{Ending, Progress};
use crate::study::TypedSpot;
use crate::study::solution::{solved_again, spot_at};
use crate::text::roughly;
use crate::tui::canvas::Canvas;
use crate::tui::commands::{Gesture, Input, Key, PASTE};
use crate::tui::job::Job;
use crate::tui::screen::{Message, Reply, Screen};

/// How long a new solve waits for the last one to give up its memory.
const HANDOVER: Duration = Duration::from_secs(60);

/// A key that is about the node on show, as those that leave the screen are not.
const NODE_KEY: Gesture<Event> = Gesture("key", |event| match event.as_key_event()?.code {
    Key::Esc | Key::F(_) => None,
    _ => Some(event.clone()),
});

/// The spot that a game came from, and that spot's places of its players.
type Source = (TypedSpot, Vec<usize>);

/// Dropping it ends the thread.
pub struct Session {
    source: Option<Source>,
    decimals: u32,
    /// What the solver takes. A solution from a file has none stated, and cannot be taken further.
    memory: Option<String>,
    /// What follows the exploitability if it holds only in a model.
    model: &'static str,
    accuracy: f64,
    solving: bool,
    progress: Option<Progress>,
    exploitability: f64,
    /// How many requests have no answer yet.
    waiting: usize,
    /// Keys that were pressed meanwhile, for the node to come.
    typed_ahead: VecDeque<Event>,
    browser: Option<Browser>,
    /// What the thread has said since the last key.
    message: Option<Message>,
    requests: Sender<Request>,
    job: Job<Update>,
}

impl Session {
    /// Starts a thread, which first waits for that of the `last` session to end.
    pub fn start(origin: Origin, source: Option<Source>, last: Option<Session>) -> Session {
        let (requests, heard) = mpsc::channel();
        let mut last = last.map(|last| last.job).unwrap_or_default();
        Session {
            source,
            decimals: 0,
            memory: None,
            model: "",
            accuracy: match origin {
                Origin::Game(_, accuracy) => accuracy,
                Origin::File(_) => 0.0,
            },
            solving: true,
            progress: None,
            exploitability: 0.0,
            waiting: 0,
            typed_ahead: VecDeque::new(),
            browser: None,
            message: None,
            requests,
            job: Job::start(move |worker| {
                last.wait(HANDOVER);
                if let Err(error) = worker::work(origin, &heard, worker) {
                    worker.send(Update::Failed(format!("{error:#}")));
                }
            }),
        }
    }

    pub fn ask(&mut self, request: Request) {
        self.waiting += 1;
        // A thread that has ended has said why.
        let _ = self.requests.send(request);
    }

    /// The oldest key that was waiting for the node that is now on show.
    pub fn typed_ahead(&mut self) -> Option<Event> {
        self.typed_ahead.pop_front_if(|_| self.waiting == 0)
    }

    /// The board at the start of the game, once a node has come.
    pub fn first_board(&self) -> Option<String> {
        let node = &self.browser.as_ref()?.node;
        let dealt = node.line.iter().filter(|word| word.parse::<Card>().is_ok());
        let board = &node.board[..node.board.len() - dealt.count()];
        Some(board.iter().map(Card::to_string).collect())
    }

    fn pause_or_go_on(&mut self) -> Reply {
        if self.memory.is_none() {
            return Reply::warn("a solution from a file cannot be taken further");
        }
        if self.solving {
            self.ask(Request::Pause);
            return Reply::Stay;
        }
        if self.exploitability <= self.accuracy {
            self.accuracy = self.exploitability / 2.0;
        }
        self.solving = true;
        self.ask(Request::Solve(self.accuracy));
        Reply::Stay
    }

    fn ranges_to_calculator(&self) -> Option<Reply> {
        let node = &self.browser.as_ref()?.node;
        let blank = || (TypedSpot::default(), (0..node.players.len()).collect());
        let (spot, seats) = self.source.clone().unwrap_or_else(blank);
        let spot = spot_at(spot, &seats, node, self.decimals);
        Some(spot.map(|spot| Reply::Calculate(Box::new(spot))).into())
    }

    fn names(&self) -> Vec<String> {
        let names = |(spot, seats): &Source| {
            seats
                .iter()
                .map(|&it| spot.players[it].name.clone())
                .collect()
        };
        self.source.as_ref().map(names).unwrap_or_default()
    }

    fn status(&self) -> String {
        let found = format!(
            "exploitable for {:.2}% of the pot{}",
            self.exploitability, self.model
        );
        let memory = self.memory.as_deref().unwrap_or("…");
        match (&self.browser, self.progress) {
            (None, _) if self.source.is_none() => "Opening the solution…".to_owned(),
            (None, _) => format!("Solving in {memory} of memory…"),
            (_, Some(progress)) if self.solving => {
                let left = |left: Duration| format!(", {} left", roughly(left.as_secs_f64()));
                let left = progress.time_left.map(left).unwrap_or_default();
                let count = progress.iterations;
                format!("Solving in {memory}: iteration {count}, {found}{left}.")
            }
            _ if self.waiting > 0 => "Working…".to_owned(),
            (Some(browser), _) if browser.node.solved_again => solved_again(&browser.node),
            _ if self.memory.is_none() => format!("A saved solution, {found}."),
            _ if self.exploitability > self.accuracy => format!("Paused: {found}. Space goes on."),
            _ => format!("Solved: {found}. Space solves it further."),
        }
    }
}

impl Screen for Session {
    fn draw(&mut self, canvas: Canvas) -> Message {
        match &mut self.browser {
            Some(browser) => view::draw(canvas, browser),
            None => canvas.notice("A rough solution comes after a few iterations."),
        }
        self.message.clone().unwrap_or(Message::Hint(self.status()))
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        if input.is_press() {
            self.message = None;
        }
        let Some(browser) = &mut self.browser else {
            return Reply::Stay;
        };
        commands! { input;
            NODE_KEY as key, "", "", if self.waiting > 0 => self.typed_ahead.push_back(key),
        };
        if let Some(line) = browser.commands(input, self.waiting == 0) {
            self.ask(Request::Show(line));
        }
        commands! { input;
            PASTE as line, "", "go to a line, such as x b33% c Qh" => self.ask(Request::Show(line)),
            "e", "ranges to calculator", "send the ranges at this node to the calculator"
                => self.ranges_to_calculator(),
            "Space", "", "pause; go on; solve further" => self.pause_or_go_on(),
        }
    }

    fn poll(&mut self) -> Reply {
        let mut reply = Reply::Stay;
        while let Some(update) = self.job.take() {
            match update {
                Update::Started { decimals, memory } => {
                    (self.decimals, self.memory) = (decimals, memory)
                }
                Update::Progress(mut progress) => {
                    let last = self.progress.and_then(|last| last.time_left);
                    progress.time_left = progress.time_left.or(last);
                    self.progress = Some(progress);
                }
                Update::Node(node, exploitability, model) => {
                    (self.exploitability, self.model) = (exploitability, model);
                    match &mut self.browser {
                        Some(browser) => browser.show(*node),
                        None => {
                            self.browser = Some(Browser::new(*node, self.decimals, self.names()))
                        }
                    }
                }
                Update::Stopped(ending) => {
                    (self.solving, self.progress) = (false, None);
                    if ending == Ending::Stalled {
                        let warning = "more iterations no longer help";
                        self.message = Some(Message::Warning(warning.to_owned()));
                    }
                }
                Update::Answered(message) => {
                    self.waiting -= 1;
                    self.message = message.or(self.message.take());
                }
                Update::Failed(why) => return Reply::fail(why),
            }
            reply = Reply::Redraw;
        }
        reply
    }

    fn is_busy(&self) -> bool {
        self.solving || self.waiting > 0
    }
}
