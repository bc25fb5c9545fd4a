//! A run's events, one JSON object a line: what `play --json` prints and the journal keeps.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::ledger::HandResult;
use super::report::Taken;
use crate::cards::Card;
use crate::game::{ActionKind, Board, Chips, Street};

/// The version of this format, which the first line of a run states.
pub const VERSION: u32 = 1;

/// One line.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Entry {
    /// Play begins.
    Start(Start),
    /// The hero acted.
    Decision(Decided),
    /// A hand is over.
    Hand(HandResult),
    /// Something that the user should know, such as a lost table.
    Notice {
        /// What happened.
        message: String,
    },
    /// Play is over.
    Summary(Summary),
}

/// What a run was started with.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Start {
    /// [`VERSION`].
    pub version: u32,
    /// The profile's name.
    pub profile: String,
    /// The strategy as `--strategy` takes it, and any parameters that flags have changed.
    pub strategy: String,
    /// In a recording, the text of a strategy file that is not built in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub strategy_file: Option<String>,
    /// How many of an amount's last digits are decimals.
    #[serde(default)]
    pub decimals: u32,
    /// The seed of all decisions, and of a practice table.
    pub seed: u64,
}

/// One action taken. What could not be read is `None`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Decided {
    /// The hand's number in this run, from 1.
    pub hand: u64,
    /// The betting round.
    pub street: Option<Street>,
    /// The hero's cards, left to right.
    pub hole: Option<[Card; 2]>,
    /// The community cards.
    pub board: Option<Board>,
    /// What was done.
    pub action: ActionKind,
    /// The chips added.
    pub amount: Chips,
    /// The equity behind it, in percent.
    pub equity: Option<f64>,
    /// Why.
    pub reason: String,
    /// From first seeing the turn to the first click on the button.
    pub latency_ms: u64,
    /// The pot before the action.
    #[serde(default)]
    pub pot: Option<Chips>,
    /// What a call cost.
    #[serde(default)]
    pub to_call: Option<Chips>,
    /// The hero's chips before the action.
    #[serde(default)]
    pub stack: Option<Chips>,
    /// How many others were in the hand.
    #[serde(default)]
    pub opponents: Option<u8>,
    /// How many further clicks it took.
    #[serde(default)]
    pub retries: u32,
    /// Whether it was only decided, and not clicked.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dry_run: bool,
}

impl Decided {
    pub(super) fn new(taken: &Taken, dry_run: bool) -> Decided {
        let reading = &taken.reading;
        let board = reading.board.clone().known();
        Decided {
            hand: taken.hand,
            street: board
                .as_ref()
                .and_then(|board| Street::of_board(board.len())),
            hole: reading.hole.value(),
            board,
            action: taken.action,
            amount: taken.amount,
            equity: taken.equity.map(|equity| (equity * 100.0).round() / 100.0),
            reason: taken.reason.clone(),
            latency_ms: taken.latency.as_millis() as u64,
            pot: reading.pot.value(),
            to_call: reading.to_call.known(),
            stack: reading.stack.value(),
            opponents: reading.opponents.value(),
            retries: taken.retries,
            dry_run,
        }
    }
}

/// How a run went.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// Every hand dealt to the hero, one joined or left midway too.
    pub hands: u64,
    /// Chips won in the hands that ended, or lost if negative.
    pub net: i64,
    /// Why it ended.
    pub stopped: Stopped,
    /// The cause, for a fault.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

/// Why a run ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stopped {
    /// `--hands`.
    Hands,
    /// `--duration`.
    Duration,
    /// `--stop-loss`.
    StopLoss,
    /// `--stop-win`.
    StopWin,
    /// Ctrl-C, SIGTERM, SIGHUP or the panel's stop key.
    Interrupted,
    /// The pointer was put in a corner of the screen.
    Corner,
    /// The table could not be seen or reached for too long.
    TableLost,
    /// The display went away.
    DisplayLost,
    /// The client ignored click after click.
    NoEffect,
    /// The journal, a recording or the output could not be written.
    WriteFailed,
    /// The strategy crashed.
    StrategyFailed,
}

impl Stopped {
    /// Whether something went wrong, as opposed to a limit or the user's wish.
    pub fn is_fault(self) -> bool {
        use Stopped::*;
        matches!(
            self,
            TableLost | DisplayLost | NoEffect | WriteFailed | StrategyFailed
        )
    }
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Stopped::Hands => "all hands played",
            Stopped::Duration => "time is up",
            Stopped::StopLoss => "stop-loss reached",
            Stopped::StopWin => "stop-win reached",
            Stopped::Interrupted => "interrupted",
            Stopped::Corner => "pointer in a screen corner",
            Stopped::TableLost => "table lost",
            Stopped::DisplayLost => "display lost",
            Stopped::NoEffect => "clicks had no effect",
            Stopped::WriteFailed => "could not write",
            Stopped::StrategyFailed => "the strategy failed",
        })
    }
}

/// A file of JSON lines. Each goes out in one write, so a kill can cut only the last.
#[derive(Debug)]
pub(super) struct Lines {
    file: File,
    pub path: PathBuf,
}

/// `error`, saying which file it is about.
pub(super) fn about(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(
        error.kind(),
        format!("cannot write {}: {error}", path.display()),
    )
}

/// Seconds since 1970, which make file names that sort by time.
pub(super) fn timestamp() -> u64 {
    SystemTime::UNIX_EPOCH
        .elapsed()
        .map_or(0, |since| since.as_secs())
}

impl Lines {
    /// Makes the file and its folder; one that exists is an error.
    pub fn create(path: PathBuf) -> io::Result<Lines> {
        let created = path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| File::create_new(&path));
        Ok(Lines {
            file: created.map_err(|error| about(&path, error))?,
            path,
        })
    }

    /// A new journal in `folder`, under a name that no other run has.
    pub fn create_in(folder: &Path) -> io::Result<Lines> {
        let (time, process) = (timestamp(), std::process::id());
        let mut paths = (1..).map(|run: u32| folder.join(format!("{time}-{process}-{run}.jsonl")));
        Lines::create(paths.find(|path| !path.exists()).unwrap_or_default())
    }

    /// Appends `value`, and gives the bytes written.
    pub fn append(&mut self, value: &impl Serialize) -> io::Result<u64> {
        let mut line = serde_json::to_vec(value)?;
        line.push(b'\n');
        self.file
            .write_all(&line)
            .map_err(|error| about(&self.path, error))?;
        Ok(line.len() as u64)
    }
}
