//! A session's events as JSON lines, or as text with a progress line.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::autoplay::Observer;
use crate::cli::meter::Meter;
use crate::cli::support::{note, print_json, warn};
use crate::game::Chips;
use crate::history::journal::{Decided, Entry, JournalLine, Summary};
use crate::text::{counted, joined, printable};

pub struct Printer {
    json: bool,
    each_decision: bool,
    hands_wanted: Option<u64>,
    /// The table that the next event is about, if there are several.
    table: Option<u32>,
    results: BTreeMap<Option<u32>, Results>,
    progress: Meter,
    reader_left: bool,
}

#[derive(Default, Clone, Copy)]
struct Results {
    net: i64,
    unconfirmed: u64,
    /// The hands whose big blind is known, and their net in big blinds.
    in_blinds: (u64, f64),
}

impl Printer {
    pub fn new(json: bool, each_decision: bool, hands_wanted: Option<u64>) -> Printer {
        Printer {
            json,
            each_decision,
            hands_wanted,
            table: None,
            results: BTreeMap::new(),
            progress: Meter::start(),
            reader_left: false,
        }
    }

    /// Whether standard output was closed by its reader, as `head` does.
    pub fn reader_left(&self) -> bool {
        self.reader_left
    }

    /// Adds a line for all tables together, in text.
    pub fn sum_up_all(&mut self, summary: &Summary) {
        if !self.json {
            let all = self.results.entry(None).or_default();
            let _ = writeln!(io::stdout(), "all tables: {}", all.sum_up(summary));
        }
    }

    fn print(&mut self, entry: &Entry) -> io::Result<()> {
        let table = self.table;
        let at = table.map_or(String::new(), |number| format!("table {number}: "));
        if let Entry::Notice { message } = entry {
            warn(format_args!("{at}{message}"));
        }
        if self.json {
            return print_json(&JournalLine { entry, table });
        }
        if table.is_some() {
            self.results.entry(None).or_default().add(entry);
        }
        let results = self.results.entry(table).or_default();
        results.add(entry);
        let line = match entry {
            Entry::Start(start) => {
                let window = start.window.as_ref().map(|id| format!(" in window {id}"));
                note(format_args!(
                    "{at}playing {}{} with the {} strategy, seed {}; Ctrl-C stops it",
                    start.profile,
                    window.unwrap_or_default(),
                    start.strategy,
                    start.seed
                ));
                return Ok(());
            }
            Entry::Decision(decided) if self.each_decision => describe(decided),
            Entry::Hand(it) if self.each_decision => {
                let (hand, net, all) = (it.hand, it.net, results.net);
                format!("hand {hand:<4} over     {net:+}, in all {all:+}")
            }
            Entry::Hand(result) => {
                let of = self.hands_wanted.map(|hands| format!(" of {hands}"));
                let (hand, of, net) = (result.hand, of.unwrap_or_default(), results.net);
                (self.progress).show(|| format!("hand {hand}{of}, net {net:+}"));
                return Ok(());
            }
            Entry::Summary(summary) => results.sum_up(summary),
            Entry::Decision(_) | Entry::Notice { .. } => return Ok(()),
        };
        // Dropping the meter erases its line.
        self.progress = Meter::start();
        writeln!(io::stdout(), "{at}{line}")
    }
}

impl Results {
    fn add(&mut self, entry: &Entry) {
        match entry {
            Entry::Decision(decided) => self.unconfirmed += u64::from(decided.unconfirmed),
            Entry::Hand(result) => {
                self.net += result.net;
                if let Some(blind) = result.big_blind.filter(|&blind| blind > Chips::ZERO) {
                    self.in_blinds.0 += 1;
                    self.in_blinds.1 += result.net as f64 / blind.as_f64();
                }
            }
            _ => {}
        }
    }

    fn sum_up(&self, summary: &Summary) -> String {
        let rate = match self.in_blinds {
            (0, _) => String::new(),
            (hands, blinds) => format!(" ({:+.1} bb/100)", 100.0 * blinds / hands as f64),
        };
        let unconfirmed = match self.unconfirmed {
            0 => String::new(),
            count => format!(", {} unconfirmed", counted(count, "action")),
        };
        let (hands, net, why) = (counted(summary.hands, "hand"), summary.net, summary.stopped);
        format!("{hands}, net {net:+}{rate}{unconfirmed}; stopped: {why}")
    }
}

fn describe(decided: &Decided) -> String {
    let street = decided.street.map(|street| street.to_string());
    let hole = decided.hole.map(|cards| joined(cards, ""));
    let board = decided.board.as_deref().map(|cards| joined(cards, ""));
    let [street, hole, board] = [street, hole, board].map(|it| it.unwrap_or("?".into()));
    let mut action = if decided.dry_run { "would " } else { "" }.to_owned();
    action += &decided.action.to_string();
    action.extend((decided.amount > Chips::ZERO).then(|| format!(" {}", decided.amount)));
    action.extend(decided.unconfirmed.then_some(" (unconfirmed)"));
    let (hand, reason) = (decided.hand, printable(&decided.reason));
    format!("hand {hand:<4} {street:<8} {hole:<4} {board:<10}  {action:<12} {reason}")
}

impl Observer for Printer {
    fn turn_to(&mut self, table: u32) {
        self.table = Some(table);
    }

    fn entry(&mut self, entry: &Entry) -> io::Result<()> {
        self.print(entry)
            .inspect_err(|error| self.reader_left |= error.kind() == io::ErrorKind::BrokenPipe)
    }

    fn remark(&mut self, message: &str) {
        note(message);
    }
}
