//! A trainer on a thread of its own, and how far the person has come with it.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use crate::history::History;
use crate::study::review::{Grade, Summary, Taken};
use crate::study::trainer::{Drill, Lesson, Trainer, Turn};
use crate::tui::job::{Job, Worker};

enum Update {
    Turn(Box<Turn>),
    /// The hand, and why it could not be saved if it could not.
    Ended(Box<History>, Option<String>),
    Failed(String),
}

/// What is on show.
pub enum Stage {
    /// The others are playing. The table is as it was at this turn, if the hand has had one.
    Waiting(Option<Box<Turn>>),
    Choosing(Box<Turn>),
    Graded(Box<Turn>, Box<Grade>),
    Ended(Box<History>),
}

pub struct Sitting {
    pub drill: Drill,
    pub stage: Stage,
    pub summary: Summary,
    /// What the person has won, in big blinds.
    pub net: f64,
    pub unsaved: Option<String>,
    choices: Option<Sender<Taken>>,
    job: Job<Update>,
}

fn play(mut trainer: Trainer, choices: &Receiver<Taken>, worker: &Worker<Update>) -> Option<()> {
    loop {
        trainer.deal();
        while let Some(turn) = trainer.play_on() {
            worker.send(Update::Turn(Box::new(turn)));
            trainer.act(choices.recv().ok()?);
        }
        // A hand that was played out in haste is not the person's.
        (!worker.is_cancelled()).then_some(())?;
        let unsaved = trainer
            .save()
            .err()
            .map(|error| format!("the hands are not saved: {error}"));
        worker.send(Update::Ended(Box::new(trainer.history()), unsaved));
    }
}

impl Sitting {
    pub fn start(lesson: Lesson, data: Option<PathBuf>) -> Sitting {
        let (choices, chosen) = mpsc::channel();
        Sitting {
            drill: lesson.drill,
            stage: Stage::Waiting(None),
            summary: Summary::default(),
            net: 0.0,
            unsaved: None,
            choices: Some(choices),
            job: Job::start(move |worker| {
                match Trainer::new(lesson, data.as_deref(), worker.cancel()) {
                    Ok(trainer) => _ = play(trainer, &chosen, worker),
                    Err(cause) => worker.send(Update::Failed(cause)),
                }
            }),
        }
    }

    /// Takes the first of the turn's choices that `is_wanted`, with its place; false if there is none.
    pub fn choose(&mut self, is_wanted: impl Fn(usize, &Taken) -> bool) -> bool {
        let Stage::Choosing(turn) = &self.stage else {
            return false;
        };
        let Some((_, &choice)) = turn
            .choices
            .iter()
            .enumerate()
            .find(|(at, it)| is_wanted(*at, it))
        else {
            return false;
        };
        self.stage = match turn.grade(choice) {
            Some(grade) => {
                self.summary.add_decision(&grade);
                Stage::Graded(turn.clone(), Box::new(grade))
            }
            None => Stage::Waiting(Some(turn.clone())),
        };
        self.choices
            .iter()
            .for_each(|choices| _ = choices.send(choice));
        true
    }

    /// Leaves a grade or a result for what comes next.
    pub fn go_on(&mut self) {
        match &self.stage {
            Stage::Graded(turn, _) => self.stage = Stage::Waiting(Some(turn.clone())),
            Stage::Ended(_) => self.stage = Stage::Waiting(None),
            Stage::Waiting(_) | Stage::Choosing(_) => {}
        }
    }

    pub fn is_waiting(&self) -> bool {
        matches!(self.stage, Stage::Waiting(_)) && self.job.is_running()
    }

    /// Whether anything has changed, or why there can be no game. The trainer runs ahead of the person,
    /// so its news is taken only when it is waited for.
    pub fn poll(&mut self) -> Result<bool, String> {
        match self.is_waiting().then(|| self.job.take()).flatten() {
            None => return Ok(false),
            Some(Update::Failed(cause)) => return Err(cause),
            Some(Update::Turn(turn)) => self.stage = Stage::Choosing(turn),
            Some(Update::Ended(history, unsaved)) => {
                let net = history.hero.map_or(0, |hero| history.hand.net(hero));
                (self.net, self.unsaved) = (self.net + history.in_blinds(net as f64), unsaved);
                self.summary.add(&[]);
                self.stage = match self.drill {
                    Drill::Table | Drill::River => Stage::Ended(history),
                    // The rest of the hand was not the person's play.
                    _ => Stage::Waiting(None),
                };
            }
        }
        Ok(true)
    }
}

/// The last hand gets a moment to be played out and saved.
impl Drop for Sitting {
    fn drop(&mut self) {
        self.choices = None;
        self.job.wait(Duration::from_secs(1));
    }
}
