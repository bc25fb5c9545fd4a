//! `exec:COMMAND`: anyone's program as a player.

mod process;
mod protocol;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use self::process::{Process, Silence};
use super::{Decision, Strategy, Thinking};
use crate::game::{Event, Situation};
use crate::text::{format_duration, quote};

/// How long an answer may take when the caller sets no limit.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(8);

/// After this many fresh starts in a row without an answer, a program is no longer waited for.
const PATIENCE: u32 = 3;

/// A command line. Its clones share one record of failures, so that an arena with many tables
/// waits for a hung program a few times in all, not a few times a table.
#[derive(Debug, Clone)]
pub(super) struct Program {
    words: Vec<String>,
    /// Whether its standard error is discarded instead of passed on.
    pub silenced: bool,
    failures: Arc<AtomicU32>,
}

impl Program {
    pub fn parse(command: &str) -> Result<Program, String> {
        // A shell's splitting would eat the backslashes of a Windows path.
        let command = if cfg!(windows) {
            command.replace('\\', "/")
        } else {
            command.to_owned()
        };
        let words =
            shell_words::split(&command).map_err(|_| "a quote in the command is not closed")?;
        if words.is_empty() {
            return Err("name a program after `exec:`".to_owned());
        }
        Ok(Program {
            words,
            silenced: false,
            failures: Arc::default(),
        })
    }

    /// Starts the program as one player.
    pub fn seat(&self) -> Result<Player, String> {
        Ok(Player {
            process: (!self.is_given_up()).then(|| self.start()).transpose()?,
            program: self.clone(),
            history: Vec::new(),
        })
    }

    fn is_given_up(&self) -> bool {
        self.failures.load(Ordering::Relaxed) >= PATIENCE
    }

    fn start(&self) -> Result<Process, String> {
        Process::start(&self.words, self.silenced)
            .map_err(|error| format!("cannot start {}: {error}", quote(&self.words[0])))
    }
}

/// A program in a seat.
pub(super) struct Player {
    program: Program,
    /// None after a failure, until the next turn starts the program afresh.
    process: Option<Process>,
    /// The actions of this hand so far.
    history: Vec<protocol::Move>,
}

impl Player {
    fn ask(&mut self, question: String, limit: Duration) -> Result<String, String> {
        let failures = &self.program.failures;
        let mut process = match self.process.take() {
            Some(process) => process,
            None if self.program.is_given_up() => {
                return Err(format!(
                    "given up after {PATIENCE} turns in a row without an answer"
                ));
            }
            None => self.program.start()?,
        };
        // A process that fails is dropped, so that a late answer cannot be taken for the next one.
        let answer = process.ask(question, limit).map_err(|silence| {
            failures.fetch_add(1, Ordering::Relaxed);
            match silence {
                Silence::Late => format!(
                    "no answer within {}; is its output flushed after each line?",
                    format_duration(limit)
                ),
                Silence::Ended => "the program ended without answering".to_owned(),
                Silence::Endless => "the answer is a line of over 64 KB".to_owned(),
            }
        })?;
        failures.store(0, Ordering::Relaxed);
        self.process = Some(process);
        Ok(answer)
    }
}

impl Strategy for Player {
    fn observe(&mut self, event: &Event) {
        match event {
            Event::HandStarted { .. } | Event::HandEnded => self.history.clear(),
            _ => self.history.extend(protocol::Move::of(event)),
        }
    }

    fn decide(&mut self, situation: &Situation, thinking: &Thinking) -> Decision {
        let question = protocol::question(situation, &self.history);
        self.ask(question, thinking.time_limit.unwrap_or(DEFAULT_TIME_LIMIT))
            .and_then(|answer| protocol::decision(&answer, situation))
            .unwrap_or_else(|fault| Decision::stand_in(situation, fault))
    }
}
