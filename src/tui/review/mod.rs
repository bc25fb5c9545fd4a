//! The review screen: a list of hands with what their decisions cost, and one hand step by step.

mod list;
mod replayer;

use std::path::Path;

use super::canvas::Canvas;
use super::commands::{ABOVE, Input, Key, note};
use super::form::Launcher;
use super::histories::{self, HandFields};
use super::job::{Job, Task, Worker, apply};
use super::screen::{Message, Reply, Screen};
use crate::game::Hand;
use crate::study::review::{Grader, HeroHand, Scrutiny, Selection, calculator_spot};
use crate::study::solution::{Setup, Sizing, Start};
use list::List;
use replayer::Replayer;

pub type ReviewScreen = Launcher<HandFields, Review>;

pub fn screen(data: Option<&Path>) -> ReviewScreen {
    let purpose = "Grades each decision in hands that have been played.";
    let form = histories::form("Review", purpose, data);
    Launcher::new(form, |fields| Ok(Review::read(fields.selection()?)))
}

/// Opens a decision in another screen. It is given the whole hand too.
type Reopen = fn(&HeroHand, &Hand, &mut Grader) -> Reply;

fn in_calculator(_: &HeroHand, decision: &Hand, grader: &mut Grader) -> Reply {
    calculator_spot(decision, grader).map_or_else(Reply::warn, |it| Reply::Calculate(Box::new(it)))
}

fn in_solver(played: &HeroHand, decision: &Hand, _: &mut Grader) -> Reply {
    let payoff = played.payoff.clone().unwrap_or_default();
    let start = Start::of_hand(&played.history.hand, decision, &payoff, None, None);
    let sizing = Sizing::default();
    start.map_or_else(Reply::warn, |start| {
        Reply::Game(Box::new(Setup { start, sizing }))
    })
}

#[derive(Default)]
pub struct Review {
    list: List,
    /// The hands, unless there is only one that came from another screen.
    selection: Option<Selection>,
    /// The hand that is open.
    replayer: Option<Replayer>,
    /// Grades the open hand ahead of its turn.
    grading: Task<List>,
    /// Works out the ranges for the calculator or the solver.
    reopening: Job<Reply>,
}

impl Review {
    pub fn read(selection: Selection) -> Review {
        Review {
            list: List::read(selection.clone()),
            selection: Some(selection),
            ..Review::default()
        }
    }

    /// One hand, open at the hero's `turn`.
    pub fn of_decision(hand: HeroHand, turn: usize) -> Review {
        let mut review = Review::default();
        review.list.take_hands([hand].into());
        review.open(0, Some(turn));
        review
    }

    fn open(&mut self, hand: usize, turn: Option<usize>) {
        let played = self.list.hands[hand].clone();
        let replayer = (self.replayer).insert(Replayer::new(hand, played.clone(), turn));
        if let Some(grades) = &self.list.grades[hand] {
            return replayer.take_grades(grades);
        }
        self.grading = Job::start(move |worker| {
            let grades = played.grade(&mut Grader::new(Scrutiny::Close, &worker.cancel()));
            worker.change(move |list: &mut List| grades.map(|it| list.take_grades(hand, it)));
        });
    }

    fn open_another(&mut self, key: Key) {
        let hand = self.list.step_hand(key);
        self.open(hand, None);
    }

    fn close_hand(&mut self) {
        self.replayer = None;
        self.list.sort();
    }

    fn reopen(&mut self, make: Reopen) -> Reply {
        let Some((at, decision)) =
            (self.replayer.as_ref()).and_then(|it| Some((it.index, it.decision()?.clone())))
        else {
            return Reply::warn("the player made no decision in this hand");
        };
        let hand = self.list.hands[at].clone();
        self.reopening = Job::start(move |worker: &Worker<Reply>| {
            let mut grader = Grader::new(Scrutiny::Close, &worker.cancel());
            worker.send(make(&hand, &decision, &mut grader));
        });
        Reply::Stay
    }
}

impl Screen for Review {
    fn draw(&mut self, canvas: Canvas) -> Message {
        let Some(replayer) = &mut self.replayer else {
            return self.list.draw(canvas);
        };
        replayer.draw(canvas, self.list.grades[replayer.index].as_deref());
        let hint = match self.reopening.is_running() {
            true => "Working out the ranges…",
            false => "Amounts are in big blinds. EV is the gain over folding.",
        };
        Message::Hint(hint.to_owned())
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        if input.is_press() {
            self.reopening = Job::default();
        }
        let Some(replayer) = &mut self.replayer else {
            return match self.list.commands(input) {
                Reply::Submit => (self.list.opened().map(|it| self.open(it.0, it.1))).into(),
                reply => reply.or(commands! { input;
                    "t", "train", "drill the mistakes in these hands", if self.selection.is_some()
                        => self.selection.clone().map(|it| Reply::Drill(Box::new(it))),
                }),
            };
        };
        replayer.commands(input).or(commands! { input;
            "↑↓ | jk" as key, "hand", "another hand" => self.open_another(key),
            "c", "calculator", "open the decision in the calculator, or the solver"
                => self.reopen(in_calculator),
            "g", "solver", ABOVE => self.reopen(in_solver),
            (note("✓ ? ✗")), "", "no mistake; under half a big blind; more" => (),
            "Esc | q", "list", "back to the list" => self.close_hand(),
        })
    }

    fn poll(&mut self) -> Reply {
        let reply = (self.list.poll()).or(apply(self.grading.take_all(), &mut self.list));
        match (&mut self.replayer, &reply) {
            (Some(open), _) if let Some(grades) = &self.list.grades[open.index] => {
                open.take_grades(grades)
            }
            (None, Reply::Redraw) => self.list.sort(),
            _ => {}
        }
        self.reopening.take().unwrap_or(reply)
    }

    fn is_busy(&self) -> bool {
        self.list.is_busy() || self.grading.is_running() || self.reopening.is_running()
    }
}
