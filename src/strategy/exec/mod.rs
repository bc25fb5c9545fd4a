//! `exec:COMMAND`: anyone's program as a player.

mod process;
mod protocol;
mod unasked;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::Duration;

use self::process::{NoAnswer, Process, Prompt};
use super::{Decision, Strategy};
use crate::adviser::Budget;
use crate::game::Spot;
use crate::text::{format_duration, quote};

/// How long an answer may take when the caller sets no limit.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(8);

/// After this many fresh starts in a row without an answer, a program is no longer waited for.
const MOST_RESTARTS: u32 = 3;

/// A command line. Its clones share one record of failures, so that an arena with many tables
/// waits for a hung program a few times in all, not a few times a table.
#[derive(Debug, Clone)]
pub(super) struct Program {
    words: Vec<String>,
    /// Whether its standard error is discarded instead of passed on.
    pub silenced: bool,
    failures: Arc<AtomicU32>,
    /// Whether it has answered with a line that names no action, so that such lines are not chatter.
    garbles: Arc<AtomicBool>,
}

impl Program {
    pub fn parse(command: &str) -> Result<Program, String> {
        // A shell's splitting would eat the backslashes of a Windows path.
        let command = match cfg!(windows) {
            true => command.replace('\\', "/"),
            false => command.to_owned(),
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
            garbles: Arc::default(),
        })
    }

    /// Starts the program as one player.
    pub fn seat(&self) -> Result<ProgramPlayer, String> {
        Ok(ProgramPlayer {
            process: (!self.is_given_up()).then(|| self.start()).transpose()?,
            program: self.clone(),
        })
    }

    fn is_given_up(&self) -> bool {
        self.failures.load(Ordering::Relaxed) >= MOST_RESTARTS
    }

    fn start(&self) -> Result<Process, String> {
        Process::start(&self.words, self.silenced)
            .map_err(|error| format!("cannot start {}: {error}", quote(&self.words[0])))
    }
}

pub(super) struct ProgramPlayer {
    /// None after a failure, until the next turn starts the program afresh.
    process: Option<Process>,
    program: Program,
}

impl ProgramPlayer {
    /// The program's answer; `None` if it is no longer wanted.
    fn ask(&mut self, line: String, budget: &Budget) -> Result<Option<String>, String> {
        let (failures, garbles) = (&self.program.failures, &self.program.garbles);
        let limit = budget.time_limit.unwrap_or(DEFAULT_TIME_LIMIT);
        if budget.cancel.is_cancelled() {
            return Ok(None);
        }
        let mut process = match self.process.take() {
            Some(process) => process,
            None if self.program.is_given_up() => {
                return Err(format!(
                    "given up after {MOST_RESTARTS} turns in a row without an answer"
                ));
            }
            None => self.program.start()?,
        };
        // A process that fails is dropped, so that a late answer cannot be taken for the next one.
        let question = Prompt {
            line,
            skips_chatter: !garbles.load(Ordering::Relaxed),
        };
        let fault = match process.ask(question, limit, &budget.cancel) {
            Ok(answer) => {
                failures.store(0, Ordering::Relaxed);
                self.process = Some(process);
                return Ok(Some(answer));
            }
            Err(NoAnswer::Stopped) => return Ok(None),
            Err(NoAnswer::Chatter(line)) => {
                garbles.store(true, Ordering::Relaxed);
                return Ok(Some(line));
            }
            Err(NoAnswer::Late) => format!(
                "no answer within {}; is its output flushed after each line?",
                format_duration(limit)
            ),
            Err(NoAnswer::Ended) => "the program ended without answering".to_owned(),
            Err(NoAnswer::Endless) => "the answer is a line of over 64 KB".to_owned(),
        };
        failures.fetch_add(1, Ordering::Relaxed);
        Err(fault)
    }
}

impl Strategy for ProgramPlayer {
    fn decide(&mut self, spot: &Spot, budget: &Budget) -> Decision {
        let question = protocol::question(spot);
        self.ask(question, budget)
            .and_then(|answer| match answer {
                Some(answer) => protocol::decision(&answer, spot),
                None => Ok(Decision::new(spot.check_or_fold(), "Play was stopped.")),
            })
            .unwrap_or_else(|fault| Decision::stand_in(spot, fault))
    }
}
