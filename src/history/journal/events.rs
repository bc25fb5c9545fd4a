//! The events of a run, as they are written and read.

use serde::{Deserialize, Serialize};

use crate::cards::Card;
use crate::game::{ActionKind, Board, Chips, Street};
use crate::history::Weighed;

/// The version of this format, which the first line of a run states.
pub const VERSION: u32 = 1;

/// One line: an [`Entry`], with its table's number if several are played.
#[derive(Debug, Serialize, Deserialize)]
pub struct JournalLine<E> {
    #[serde(flatten)]
    pub entry: E,
    /// Tables count from 1, in the order in which they were joined.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<u32>,
}

/// What a table is called in the history beside the journal.
pub fn table_name(profile: &str, table: Option<u32>) -> String {
    table.map_or(profile.to_owned(), |number| format!("{profile} #{number}"))
}

/// One event. Keys that no figure rests on may be missing, so that a log which a script has trimmed still reads.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, strum::VariantNames)]
#[serde(tag = "event", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Entry {
    Start(Start),
    Decision(Decided),
    Hand(HandResult),
    /// Something that the user should know, such as a lost table.
    Notice {
        #[serde(default)]
        message: String,
    },
    Summary(Summary),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Start {
    pub version: u32,
    #[serde(default)]
    pub profile: String,
    /// The strategy as `--strategy` takes it, and any parameters that flags have changed.
    #[serde(default)]
    pub strategy: String,
    /// In a recording, the text of a strategy file that is not built in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub strategy_file: Option<String>,
    /// How many of an amount's last digits are decimals.
    #[serde(default)]
    pub decimals: u32,
    /// The seed of all decisions, and of a practice table.
    #[serde(default)]
    pub seed: u64,
    /// The effort of the decisions, unless it is full.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effort: Option<String>,
    /// Whether the bot only watched, and clicked no action.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dry_run: bool,
    /// With several tables, the id of this one's window, as `--window` takes it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub window: Option<String>,
}

impl Start {
    /// The bot's name in statistics and histories.
    pub fn player(&self) -> String {
        format!("{} at {}", self.strategy, self.profile)
    }
}

/// One action taken. What could not be read is `None`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Decided {
    /// The hand's number in this run, from 1.
    pub hand: u64,
    pub street: Option<Street>,
    /// The hero's cards, left to right.
    pub hole: Option<[Card; 2]>,
    pub board: Option<Board>,
    /// What was done. Whatever takes the whole stack is all-in.
    pub action: ActionKind,
    /// The chips added.
    #[serde(default)]
    pub amount: Chips,
    /// The equity behind it, in percent.
    pub equity: Option<f64>,
    #[serde(default)]
    pub reason: String,
    /// The actions that it was chosen among, if the strategy weighs them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<Weighed>,
    /// From first seeing the turn to the first click on the button.
    #[serde(default)]
    pub latency_ms: u64,
    /// The pot before the action.
    pub pot: Option<Chips>,
    pub to_call: Option<Chips>,
    /// The hero's chips before the action.
    pub stack: Option<Chips>,
    /// How many others were in the hand.
    pub opponents: Option<u8>,
    /// How many further clicks it took.
    #[serde(default)]
    pub retries: u32,
    /// Whether it was only decided, and not clicked.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dry_run: bool,
    /// Whether it was clicked, but the screen never showed if the client took it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unconfirmed: bool,
}

/// How one hand went for the hero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct HandResult {
    /// The hand's number in this run, from 1.
    pub hand: u64,
    /// Chips won, or lost if negative. A hand that passed between two frames has 0, and its
    /// blinds are in the hand before it.
    pub net: i64,
    pub big_blind: Option<Chips>,
    /// Whether the hero and an opponent both stayed in to the end.
    #[serde(default)]
    pub showdown: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// Every hand dealt to the hero, one joined or left midway too.
    pub hands: u64,
    /// Chips won in the hands that ended, or lost if negative.
    pub net: i64,
    #[serde(default)]
    pub stopped: Stopped,
    /// The cause, for a fault.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

impl Summary {
    /// The summary of several `tables`, which are in the order of their ending. The first fault is its cause.
    pub fn of_all(tables: &[Summary]) -> Option<Summary> {
        let fault = tables.iter().find(|table| table.stopped.is_fault());
        Some(Summary {
            hands: tables.iter().map(|table| table.hands).sum(),
            net: (tables.iter()).fold(0, |net, table| table.net.saturating_add(net)),
            ..fault.or(tables.last())?.clone()
        })
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum Stopped {
    #[default]
    #[strum(to_string = "all hands played")]
    Hands,
    #[strum(to_string = "time is up")]
    Duration,
    #[strum(to_string = "stop-loss reached")]
    StopLoss,
    #[strum(to_string = "stop-win reached")]
    StopWin,
    /// A private network game has ended for the hero.
    #[strum(to_string = "the game is over")]
    GameOver,
    /// One of several tables has been closed.
    #[strum(to_string = "the table was closed")]
    Closed,
    /// The table is a second seat at a game that the bot is playing already.
    #[strum(to_string = "a second seat at one game")]
    SameGame,
    /// The table has become a network game, and `--private-game` was not given.
    #[strum(to_string = "a network game")]
    NetworkGame,
    /// Ctrl-C, SIGTERM, SIGHUP or the panel's stop key.
    #[strum(to_string = "interrupted")]
    Interrupted,
    /// The pointer was put in a corner of the screen.
    #[strum(to_string = "pointer in a screen corner")]
    Corner,
    /// The table could not be seen or reached for too long.
    #[strum(to_string = "table lost")]
    TableLost,
    #[strum(to_string = "display lost")]
    DisplayLost,
    /// The client ignored click after click.
    #[strum(to_string = "clicks had no effect")]
    NoEffect,
    /// Turn after turn was folded because it could not be read.
    #[strum(to_string = "turns could not be read")]
    Unreadable,
    /// The journal, a recording or the output could not be written.
    #[strum(to_string = "could not write")]
    WriteFailed,
    #[strum(to_string = "the strategy failed")]
    StrategyFailed,
}

impl Stopped {
    /// Whether something went wrong, as opposed to a limit or the user's wish.
    pub fn is_fault(self) -> bool {
        use Stopped::*;
        let is_limit = matches!(self, Hands | Duration | StopLoss | StopWin | GameOver);
        !is_limit && !matches!(self, Closed | Interrupted | Corner)
    }
}
