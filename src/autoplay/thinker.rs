//! Runs a strategy's decisions on a thread of their own, so that a slow one cannot delay a stop.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::report::Question;
use crate::game::{Event, Situation};
use crate::strategy::{Decision, Effort, Strategy, Thinking};

/// How often a wait for a decision is broken to look for a stop.
const STOP_CHECK: Duration = Duration::from_millis(50);

/// How to think about a turn: seeded by the run, the hand and the turn, so that it can be repeated.
pub(super) fn thinking(seed: u64, question: &Question) -> Thinking {
    let mix = |seed: u64, part: u64| {
        fastrand::Rng::with_seed(seed ^ part.wrapping_mul(0x9e37_79b9_7f4a_7c15)).u64(..)
    };
    Thinking {
        seed: mix(mix(seed, question.hand), question.turn.into()),
        time_limit: Some(question.time_left),
        effort: Effort::Live,
    }
}

pub(super) struct Thinker {
    /// `None` while the other thread has it.
    strategy: Option<Box<dyn Strategy>>,
    questions: Sender<(Box<dyn Strategy>, Situation, Thinking)>,
    answers: Receiver<(Box<dyn Strategy>, Decision)>,
}

impl Thinker {
    pub fn new(strategy: Box<dyn Strategy>) -> io::Result<Thinker> {
        let (questions, inbox) = mpsc::channel::<(Box<dyn Strategy>, Situation, Thinking)>();
        let (outbox, answers) = mpsc::channel();
        thread::Builder::new()
            .name("strategy".to_owned())
            .spawn(move || {
                for (mut strategy, situation, thinking) in inbox {
                    let decision = strategy.decide(&situation, &thinking);
                    if outbox.send((strategy, decision)).is_err() {
                        break;
                    }
                }
            })?;
        Ok(Thinker {
            strategy: Some(strategy),
            questions,
            answers,
        })
    }

    pub fn strategy(&self) -> Option<&dyn Strategy> {
        self.strategy.as_deref()
    }

    pub fn observe(&mut self, event: &Event) {
        if let Some(strategy) = &mut self.strategy {
            strategy.observe(event);
        }
    }

    /// The strategy's decision; `None` if it crashed. An error of `keep_waiting` ends the wait.
    pub fn decide<E>(
        &mut self,
        situation: Situation,
        thinking: Thinking,
        mut keep_waiting: impl FnMut() -> Result<(), E>,
    ) -> Result<Option<Decision>, E> {
        let Some(strategy) = self.strategy.take() else {
            return Ok(None);
        };
        // If the thread has died, the wait below says so.
        let _ = self.questions.send((strategy, situation, thinking));
        loop {
            match self.answers.recv_timeout(STOP_CHECK) {
                Ok((strategy, decision)) => {
                    self.strategy = Some(strategy);
                    return Ok(Some(decision));
                }
                Err(RecvTimeoutError::Timeout) => keep_waiting()?,
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
            }
        }
    }
}
