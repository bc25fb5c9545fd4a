//! A trainer on a thread of its own, and how far the person has come with it.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use super::view::{self, Stage};
use crate::game::ActionKind::{AllIn, Call, Check, Fold};
use crate::game::Move;
use crate::study::trainer::{Exercise, Sitting, Trainer};
use crate::tui::canvas::Canvas;
use crate::tui::commands::{CLICK, Input, digit};
use crate::tui::job::{Change, Task, Worker, apply};
use crate::tui::screen::{Message, Reply, Screen};
use crate::tui::widgets::cursor::Targets;

pub struct Session {
    stage: Stage,
    /// With this one last.
    sittings: Vec<Sitting>,
    shows_progress: bool,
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
) -> anyhow::Result<()> {
    let show = |trainer: &Trainer, stage| {
        let (sittings, unsaved) = (trainer.sittings().to_vec(), trainer.unsaved.clone());
        worker.change(|it| (it.stage, it.sittings, it.unsaved) = (stage, sittings, unsaved));
    };
    loop {
        trainer.deal()?;
        while let Some(turn) = trainer.play_on() {
            show(&trainer, Stage::Choosing(Box::new(turn.clone())));
            if let Some(grade) = trainer.act(choices.recv()?) {
                show(&trainer, Stage::Graded(Box::new(turn), Box::new(grade)));
            }
        }
        // A hand that was cut short by leaving is not saved.
        if !worker.is_cancelled() {
            let ended = trainer.end().map(Box::new);
            let stage = ended.map_or(Stage::Waiting(None), Stage::Ended);
            show(&trainer, stage);
        }
    }
}

impl Session {
    pub fn start(exercise: Exercise, data: Option<PathBuf>) -> Session {
        let (choices, chosen) = mpsc::channel();
        Session {
            stage: Stage::Waiting(None),
            sittings: Vec::new(),
            shows_progress: false,
            unsaved: None,
            range: 0,
            targets: Targets::default(),
            choices: Some(choices),
            job: Task::run(move |worker| {
                let trainer = Trainer::new(exercise, data.as_deref(), worker.cancel())?;
                play(trainer, &chosen, worker)
            }),
        }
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
        (self.stage, self.range) = (Stage::Waiting(Some(turn.clone())), 0);
        self.choices.iter().for_each(|to| _ = to.send(choice));
        Reply::Stay
    }
}

impl Screen for Session {
    fn draw(&mut self, canvas: Canvas) -> Message {
        match self.shows_progress {
            true => view::progress(canvas, &self.sittings),
            false => self.targets = view::draw(canvas, &self.stage, self.range),
        }
        let score = self.sittings.last().map(|it| {
            let (all, right) = (it.decisions, it.decisions - it.mistakes);
            let (cost, name) = (it.cost, &it.exercise);
            format!("{right} of {all} right · cost {cost:.2} bb · {name}")
        });
        (self.unsaved.clone()).map_or(Message::Hint(score.unwrap_or_default()), Message::Warning)
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        let reply = match &self.stage {
            _ if self.shows_progress => {
                return commands! { input;
                    "Esc | p Enter Space", "back to the table", "" => self.shows_progress = false,
                };
            }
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
            "p", "progress", "your score in each sitting" => self.shows_progress = true,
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
