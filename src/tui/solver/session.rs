//! One solution, as its thread reports on it.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crossterm::event::Event;

use super::browser::{Browser, Pane};
use super::report::ReportView;
use super::view;
use crate::cancel::Cancel;
use crate::cards::Combo;
use crate::report::locks;
use crate::solver::{Node, Plan, Progress};
use crate::study::boards::{Report, next_card_report};
use crate::study::solution::{Gains, Setup, names, solved_again, spot_at};
use crate::study::{Player, TypedSpot};
use crate::text::roughly;
use crate::tui::canvas::Canvas;
use crate::tui::commands::{Gesture, Input, Key, PASTE};
use crate::tui::job::{Task, apply};
use crate::tui::screen::{Message, Reply, Screen};

/// A key that is about the node on show, as those that leave the screen are not.
const NODE_KEY: Gesture<Event> = Gesture("key", |event| match event.as_key_event()?.code {
    Key::Esc | Key::F(_) => None,
    _ => Some(event.clone()),
});

/// The spot that a game came from, and that spot's places of its players.
pub type Source = (TypedSpot, Vec<usize>);

/// What the screen asks of the solver's thread.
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

impl Request {
    pub fn starts_solving(&self) -> bool {
        matches!(self, Self::Solve(_) | Self::Lock(..) | Self::Unlock)
    }
}

/// Dropping it ends the thread.
#[derive(Default)]
pub struct Session {
    pub source: Option<Source>,
    /// Once the work has begun, with the memory that it takes.
    pub plan: Option<(Plan, String)>,
    /// The cards of a played hand.
    pub hole: Option<Combo>,
    /// Whether it is as a file had it.
    pub is_saved: bool,
    /// What follows the exploitability if it holds only in a model.
    pub model: &'static str,
    pub accuracy: f64,
    pub solving: bool,
    pub progress: Option<Progress>,
    pub exploitability: f64,
    /// How many requests have no answer yet.
    pub waiting: usize,
    /// Keys that were pressed meanwhile, for the node to come.
    pub typed_ahead: VecDeque<Event>,
    pub browser: Option<Browser>,
    /// What the locks have changed, in a sentence.
    pub gains: Option<String>,
    /// A report on the next card, and what stops the work on it.
    pub cards: Option<(ReportView, Cancel)>,
    /// What the thread has said since the last key.
    pub message: Option<Message>,
    pub requests: Option<Sender<Request>>,
    pub job: Task<Session>,
    /// The solution that was on show, to come back to if this one is refused.
    pub earlier: Option<Box<Session>>,
    /// Held by the one thread that has a solver.
    pub memory: Arc<Mutex<()>>,
}

impl Session {
    pub fn ask(&mut self, request: Request) {
        self.waiting += 1;
        if request.starts_solving() {
            (self.solving, self.is_saved, self.gains) = (true, false, None);
        }
        // A thread that has ended has said why.
        let _ = self.requests.as_ref().map(|to| to.send(request));
    }

    pub fn lock(&mut self, line: String, strategy: String) -> anyhow::Result<()> {
        if let Some((plan, _)) = &self.plan {
            plan.check_lock(&line, &strategy)?;
        }
        self.ask(Request::Lock(line, strategy));
        Ok(())
    }

    /// The oldest key that was waiting for the node that is now on show.
    pub fn typed_ahead(&mut self) -> Option<Event> {
        self.typed_ahead.pop_front_if(|_| self.waiting == 0)
    }

    /// What would be typed for its game, if that came from a file.
    pub fn opened(&self) -> Option<Setup> {
        let (plan, _) = self.plan.as_ref()?;
        self.is_saved.then(|| Setup::of(plan.game()))
    }

    pub fn report_cards(&mut self) -> anyhow::Result<()> {
        if let Some(((plan, _), browser)) = self.plan.as_ref().zip(self.browser.as_ref()) {
            let report = next_card_report(plan, &browser.node.line.join(" "))?;
            let cancel = Cancel::default();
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

    /// Shows `node` as it now is, and as it was `before` any locks.
    pub fn show(&mut self, node: Node, before: Option<Node>, gains: Option<Gains>) -> Option<()> {
        let game = self.plan.as_ref()?.0.game();
        self.gains = gains.map(|it| locks::gains(&it, &names(game), game.decimals));
        let new = || Browser::new(node.clone(), game, self.hole);
        self.browser.get_or_insert_with(new).show(node, before);
        Some(())
    }

    fn pause_or_go_on(&mut self) {
        if self.solving {
            return self.ask(Request::Pause);
        }
        if self.exploitability <= self.accuracy {
            self.accuracy = self.exploitability / 2.0;
        }
        self.ask(Request::Solve(self.accuracy));
    }

    fn ranges_to_calculator(&self) -> Option<Reply> {
        let browser = self.browser.as_ref()?;
        let names = &browser.names;
        let blank = TypedSpot {
            players: names.iter().map(Player::named).collect(),
            ..TypedSpot::default()
        };
        let (spot, seats) = (self.source.clone()).unwrap_or((blank, (0..names.len()).collect()));
        let spot = spot_at(spot, &seats, &browser.node, browser.decimals);
        Some(spot.map(|spot| Reply::Calculate(Box::new(spot))).into())
    }

    fn status(&self) -> String {
        let (percent, model) = (self.exploitability, self.model);
        let found = format!("exploitable for {percent:.2}% of the pot{model}");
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
        let is_comparing = matches!(&self.browser, Some(it) if it.pane == Pane::Lock);
        let is_known = is_comparing && !self.is_busy();
        let gains = self.gains.clone().filter(|_| is_known);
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
        apply(self.job.take_all(), self)
    }

    fn is_busy(&self) -> bool {
        self.solving || self.waiting > 0
    }
}
