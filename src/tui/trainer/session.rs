//! A trainer on a thread of its own, and how far the person has come with it.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use super::view::{self, Stage};
use crate::game::ActionKind::{AllIn, Call, Check, Fold};
use crate::game::Move;
use crate::history::History;
use crate::study::review::Summary;
use crate::study::trainer::{Drill, Exercise, Trainer};
use crate::tui::canvas::Canvas;
use crate::tui::commands::{CLICK, Input, digit};
use crate::tui::job::{Change, Task, Worker, apply};
use crate::tui::screen::{Message, Reply, Screen};
use crate::tui::widgets::cursor::Targets;

pub struct Session {
    drill: Drill,
    stage: Stage,
    summary: Summary,
    /// What the person has won, in big blinds.
    net: f64,
    unsaved: Option<String>,
    /// Which of the ranges is shown with a grade.
    range: usize,
    targets: Targets<usize>,
    choices: Option<Sender<Move>>,
    job: Task<Session>,
}

fn play(
    mut trainer: Trainer,
    choices: &Receiver<Move>,
    worker: &Worker<Change<Session>>,
) -> Option<()> {
    loop {
        trainer.deal();
        while let Some(turn) = trainer.play_on() {
            let (asked, turn) = (Box::new(turn.clone()), Box::new(turn));
            worker.change(|it| it.stage = Stage::Choosing(asked));
            if let Some(grade) = trainer.act(choices.recv().ok()?) {
                worker.change(|it| {
                    it.summary.add_decision(&grade);
                    it.stage = Stage::Graded(turn, Box::new(grade));
                });
            }
        }
        // A hand that was cut short by leaving is not saved.
        (!worker.is_cancelled()).then_some(())?;
        let (unsaved, history) = (trainer.save().err(), trainer.history());
        let unsaved = unsaved.map(|error| format!("the hands are not saved: {error}"));
        worker.change(|it| it.end_hand(history, unsaved));
    }
}

impl Session {
    pub fn start(exercise: Exercise, data: Option<PathBuf>) -> Session {
        let (choices, chosen) = mpsc::channel();
        Session {
            drill: exercise.drill,
            stage: Stage::Waiting(None),
            summary: Summary::default(),
            net: 0.0,
            unsaved: None,
            range: 0,
            targets: Targets::default(),
            choices: Some(choices),
            job: Task::run(move |worker| {
                let trainer = Trainer::new(exercise, data.as_deref(), worker.cancel());
                play(trainer.map_err(anyhow::Error::msg)?, &chosen, worker);
                Ok(())
            }),
        }
    }

    fn end_hand(&mut self, history: History, unsaved: Option<String>) {
        let net = history.hero.map_or(0, |hero| history.hand.net(hero));
        (self.net, self.unsaved) = (self.net + history.in_blinds(net as f64), unsaved);
        self.summary.add(&[]);
        self.stage = match self.drill {
            Drill::Table | Drill::River => Stage::Ended(Box::new(history)),
            // The rest of the hand was not the person's play.
            _ => Stage::Waiting(None),
        };
    }

    /// Takes the first of the turn's choices that `is_wanted`, with its place.
    fn choose(&mut self, is_wanted: impl Fn(usize, &Move) -> bool) -> Reply {
        let Stage::Choosing(turn) = &self.stage else {
            return Reply::Stay;
        };
        let mut choices = turn.choices.iter().copied().enumerate();
        let Some((_, choice)) = choices.find(|(at, it)| is_wanted(*at, it)) else {
            return Reply::warn("that is not one of the choices here");
        };
        self.stage = Stage::Waiting(Some(turn.clone()));
        self.range = 0;
        self.choices.iter().for_each(|to| _ = to.send(choice));
        Reply::Stay
    }

    fn score(&self) -> String {
        let (drill, all, cost) = (self.drill, self.summary.decisions, self.summary.cost);
        let right = all - self.summary.mistakes;
        let score = format!("{drill} · {right} of {all} right · cost {cost:.2} bb");
        match drill {
            Drill::Table => format!("{score} · won {:+.1} bb", self.net),
            _ => score,
        }
    }
}

impl Screen for Session {
    fn draw(&mut self, canvas: Canvas) -> Message {
        self.targets = view::draw(canvas, &self.stage, self.range);
        (self.unsaved.clone()).map_or(Message::Hint(self.score()), Message::Warning)
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        let reply = match &self.stage {
            Stage::Waiting(_) | Stage::Choosing(_) => commands! { input;
                "1-9" as key, "act", "take that action; so does a click on it"
                    => self.choose(|at, _| at + 1 == digit(key)),
                CLICK as place, "", ""
                    => self.targets.at(place).map(|chosen| self.choose(|at, _| at == chosen)),
                "f", "fold", "" => self.choose(|_, it| it.kind == Fold),
                "c", "check or call", "" => self.choose(|_, it| matches!(it.kind, Check | Call)),
                "x", "", "check" => self.choose(|_, it| it.kind == Check),
                "r b", "bet or raise", "the smallest bet or raise on offer"
                    => self.choose(|_, it| it.is_aggressive()),
                "a", "all in", "" => self.choose(|_, it| it.action().kind() == AllIn),
            },
            Stage::Graded(turn, _) => commands! { input;
                "Enter Space", "go on", "" => self.stage = Stage::Waiting(Some(turn.clone())),
                CLICK, "", "" => self.stage = Stage::Waiting(Some(turn.clone())),
                "Tab", "another range", "the next player's range" => self.range += 1,
            },
            Stage::Ended(_) => commands! { input;
                "Enter Space", "next hand", "" => self.stage = Stage::Waiting(None),
                CLICK, "", "" => self.stage = Stage::Waiting(None),
            },
        };
        reply.or(commands! { input;
            "o", "other practice", "choose other practice" => Reply::Close(None),
            "Esc | q", "menu", "to the menu; the hand waits" => Reply::Back,
        })
    }

    /// The trainer runs ahead of the person, so its updates are taken only when they are waited for.
    fn poll(&mut self) -> Reply {
        let change = self.is_busy().then(|| self.job.take()).flatten();
        apply(Vec::from_iter(change), self)
    }

    fn is_busy(&self) -> bool {
        matches!(self.stage, Stage::Waiting(_)) && self.job.is_running()
    }
}

/// The last hand gets a moment to be played out and saved.
impl Drop for Session {
    fn drop(&mut self) {
        self.choices = None;
        self.job.wait(Duration::from_secs(1));
    }
}
