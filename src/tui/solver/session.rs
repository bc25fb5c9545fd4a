//! One solution, as its thread reports on it.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use crossterm::event::Event;

use super::browser::{Browser, Pane};
use super::report::ReportView;
use super::view;
use super::worker::{self, Origin, Request, Shown, Update};
use crate::cancel::Cancel;
use crate::cards::Combo;
use crate::report::locks;
use crate::solver::{Ending, Plan, Progress};
use crate::study::boards::next_card_report;
use crate::study::solution::{Setup, bytes, names, solved_again, spot_at};
use crate::study::{Player, TypedSpot};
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
    /// Once the work has begun, with the memory that it takes.
    pub plan: Option<(Box<Plan>, String)>,
    /// The cards of a played hand.
    hole: Option<Combo>,
    /// Whether it is as a file had it.
    is_saved: bool,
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
    pub browser: Option<Browser>,
    /// What the locks have changed, in a sentence.
    gains: Option<String>,
    /// A report on the next card, and what stops the work on it.
    pub cards: Option<(ReportView, Cancel)>,
    /// What the thread has said since the last key.
    message: Option<Message>,
    requests: Sender<Request>,
    job: Job<Update>,
}

impl Session {
    /// Starts a thread, which first waits for that of the `last` session to end.
    pub fn start(
        origin: Origin,
        accuracy: f64,
        source: Option<Source>,
        last: Option<Session>,
    ) -> Session {
        let (requests, heard) = mpsc::channel();
        let mut last = last.map(|last| last.job).unwrap_or_default();
        Session {
            source,
            plan: None,
            hole: None,
            is_saved: matches!(origin, Origin::File(_)),
            model: "",
            accuracy,
            solving: true,
            progress: None,
            exploitability: 0.0,
            waiting: 0,
            typed_ahead: VecDeque::new(),
            browser: None,
            gains: None,
            cards: None,
            message: None,
            requests,
            job: Job::start(move |worker| {
                last.wait(HANDOVER);
                if let Err(error) = worker::work(origin, accuracy, &heard, worker) {
                    worker.send(Update::Failed(format!("{error:#}")));
                }
            }),
        }
    }

    pub fn ask(&mut self, request: Request) {
        self.waiting += 1;
        if let Request::Solve(_) | Request::Lock(..) | Request::Unlock = request {
            (self.solving, self.is_saved, self.gains) = (true, false, None);
        }
        // A thread that has ended has said why.
        let _ = self.requests.send(request);
    }

    /// The oldest key that was waiting for the node that is now on show.
    pub fn typed_ahead(&mut self) -> Option<Event> {
        self.typed_ahead.pop_front_if(|_| self.waiting == 0)
    }

    /// What would be typed for its game, if that came from a file.
    pub fn opened(&self) -> Option<Setup> {
        Some(Setup::of(
            self.plan.as_ref().filter(|_| self.is_saved)?.0.game(),
        ))
    }

    /// Starts a report on the next card.
    pub fn report_cards(&mut self) -> anyhow::Result<()> {
        if let Some(((plan, _), browser)) = self.plan.as_ref().zip(self.browser.as_ref()) {
            let (report, cancel) = (
                next_card_report(plan, &browser.node.line.join(" "))?,
                Cancel::default(),
            );
            self.ask(Request::Cards(Box::new(report.clone()), cancel.clone()));
            self.cards = Some((ReportView::new(report), cancel));
        }
        Ok(())
    }

    /// Leaves that report, for the card under its cursor if that `is_chosen`.
    pub fn close_cards(&mut self, is_chosen: bool) -> Option<()> {
        let (view, cancel) = self.cards.take()?;
        cancel.cancel();
        let row = view.chosen().filter(|_| is_chosen)?;
        self.ask(Request::Show(view.report.line(&row.name)));
        Some(())
    }

    fn show(&mut self, shown: Shown) -> Option<()> {
        let game = self.plan.as_ref()?.0.game();
        (self.exploitability, self.model) = (shown.exploitability, shown.model);
        self.gains = (shown.gains).map(|it| locks::gains(&it, &names(game), game.decimals));
        let new = || Browser::new(shown.node.clone(), game, self.hole);
        self.browser
            .get_or_insert_with(new)
            .show(shown.node, shown.before);
        Some(())
    }

    fn pause_or_go_on(&mut self) -> Reply {
        if self.solving {
            self.ask(Request::Pause);
            return Reply::Stay;
        }
        if self.exploitability <= self.accuracy {
            self.accuracy = self.exploitability / 2.0;
        }
        self.ask(Request::Solve(self.accuracy));
        Reply::Stay
    }

    fn ranges_to_calculator(&self) -> Option<Reply> {
        let Browser {
            node,
            names,
            decimals,
            ..
        } = self.browser.as_ref()?;
        let blank = TypedSpot {
            players: names.iter().map(Player::named).collect(),
            ..TypedSpot::default()
        };
        let (spot, seats) = (self.source.clone()).unwrap_or((blank, (0..names.len()).collect()));
        let spot = spot_at(spot, &seats, node, *decimals);
        Some(spot.map(|spot| Reply::Calculate(Box::new(spot))).into())
    }

    fn status(&self) -> String {
        let found = format!(
            "exploitable for {:.2}% of the pot{}",
            self.exploitability, self.model
        );
        let memory = self.plan.as_ref().map_or("…", |it| &it.1);
        match (&self.browser, self.progress) {
            (None, _) if self.is_saved => "Opening the solution…".to_owned(),
            (None, _) => format!("Solving in {memory} of memory…"),
            (_, Some(progress)) if self.solving => {
                let left = |left: Duration| format!(", {} left", roughly(left.as_secs_f64()));
                let left = progress.time_left.map(left).unwrap_or_default();
                let count = progress.iterations;
                format!("Solving in {memory}: iteration {count}, {found}{left}.")
            }
            _ if self.is_busy() => "Working…".to_owned(),
            (Some(browser), _) if browser.node.solved_again => solved_again(&browser.node),
            _ if self.is_saved => format!("A saved solution, {found}. Space solves it further."),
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
        let is_comparing = self
            .browser
            .as_ref()
            .is_some_and(|it| it.pane == Pane::Lock);
        let gains = self
            .gains
            .clone()
            .filter(|_| is_comparing && !self.is_busy());
        (self.message.clone().or(gains.map(Message::Done))).unwrap_or(Message::Hint(self.status()))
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
            "e", "calculator", "send the ranges at this node to the calculator"
                => self.ranges_to_calculator(),
            "Space", "", "pause; go on; solve further" => self.pause_or_go_on(),
        }
    }

    fn poll(&mut self) -> Reply {
        let mut reply = Reply::Stay;
        while let Some(update) = self.job.take() {
            match update {
                Update::Started(plan, hole) => {
                    let memory = bytes(plan.memory(0));
                    (self.plan, self.hole) = (Some((plan, memory)), hole);
                }
                Update::Progress(mut progress) => {
                    let last = self.progress.and_then(|last| last.time_left);
                    progress.time_left = progress.time_left.or(last);
                    self.progress = Some(progress);
                }
                Update::Node(shown) => _ = self.show(*shown),
                Update::Card(at, figures) => {
                    if let Some((view, _)) = &mut self.cards {
                        view.report.rows[at].figures = figures;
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
