//! A session's events as JSON lines, or as text with a progress line.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crate::autoplay::Observer;
use crate::autoplay::journal::{Decided, Entry, Summary};
use crate::cards::Card;
use crate::cli::support::{note, print_json, warn};
use crate::game::Chips;
use crate::text::printable;

pub struct Printer {
    json: bool,
    each_decision: bool,
    hands_wanted: Option<u64>,
    net: i64,
    /// The hands whose big blind is known, and their net in big blinds.
    in_blinds: (u64, f64),
    terminal: bool,
    /// When progress was last shown, and whether it is still on the terminal's last line.
    progress: (Instant, bool),
    reader_left: bool,
}

impl Printer {
    pub fn new(json: bool, each_decision: bool, hands_wanted: Option<u64>) -> Printer {
        Printer {
            json,
            each_decision,
            hands_wanted,
            net: 0,
            in_blinds: (0, 0.0),
            terminal: io::stderr().is_terminal(),
            progress: (Instant::now(), false),
            reader_left: false,
        }
    }

    /// Whether standard output was closed by its reader, as `head` does.
    pub fn reader_left(&self) -> bool {
        self.reader_left
    }

    fn print(&mut self, entry: &Entry) -> io::Result<()> {
        if self.json {
            if let Entry::Notice { message } = entry {
                warn(message);
            }
            return print_json(entry);
        }
        match entry {
            Entry::Start(start) => note(format_args!(
                "playing {} with the {} strategy, seed {}; Ctrl-C stops it",
                start.profile, start.strategy, start.seed
            )),
            Entry::Decision(decided) if self.each_decision => {
                writeln!(io::stdout(), "{}", describe(decided))?
            }
            Entry::Decision(_) => {}
            Entry::Hand(result) => {
                self.net += result.net;
                if let Some(blind) = result.big_blind.filter(|&blind| blind > Chips::ZERO) {
                    self.in_blinds = (
                        self.in_blinds.0 + 1,
                        self.in_blinds.1 + result.net as f64 / blind.as_f64(),
                    );
                }
                if self.each_decision {
                    writeln!(
                        io::stdout(),
                        "hand {:<4} over     {:+}, in all {:+}",
                        result.hand,
                        result.net,
                        self.net
                    )?;
                } else {
                    self.show_progress(result.hand);
                }
            }
            Entry::Notice { message } => {
                self.clear_progress();
                warn(message);
            }
            Entry::Summary(summary) => {
                self.clear_progress();
                writeln!(io::stdout(), "{}", self.sum_up(summary))?;
            }
        }
        Ok(())
    }

    fn show_progress(&mut self, hand: u64) {
        let pause = Duration::from_millis(if self.terminal { 100 } else { 2000 });
        if hand > 1 && self.progress.0.elapsed() < pause {
            return;
        }
        let of = self
            .hands_wanted
            .map_or(String::new(), |hands| format!(" of {hands}"));
        let line = format!("hand {hand}{of}, net {:+}", self.net);
        if self.terminal {
            let _ = write!(io::stderr(), "\r{line:<48}");
        } else {
            note(line);
        }
        self.progress = (Instant::now(), self.terminal);
    }

    fn clear_progress(&mut self) {
        if std::mem::take(&mut self.progress.1) {
            let _ = write!(io::stderr(), "\r{:<52}\r", "");
        }
    }

    fn sum_up(&self, summary: &Summary) -> String {
        let (hands, blinds) = self.in_blinds;
        let rate = if hands == 0 {
            String::new()
        } else {
            format!(" ({:+.1} bb/100)", 100.0 * blinds / hands as f64)
        };
        let noun = if summary.hands == 1 { "hand" } else { "hands" };
        format!(
            "{} {noun}, net {:+}{rate}; stopped: {}",
            summary.hands, summary.net, summary.stopped
        )
    }
}

fn describe(decided: &Decided) -> String {
    let cards = |cards: Option<&[Card]>| {
        cards.map_or("?".to_owned(), |cards| {
            cards.iter().map(Card::to_string).collect()
        })
    };
    let amount = if decided.amount == Chips::ZERO {
        String::new()
    } else {
        format!(" {}", decided.amount)
    };
    let would = if decided.dry_run { "would " } else { "" };
    format!(
        "hand {:<4} {:<8} {:<4} {:<10}  {:<12} {}",
        decided.hand,
        decided
            .street
            .map_or("?".to_owned(), |street| street.to_string()),
        cards(decided.hole.as_ref().map(|hole| &hole[..])),
        cards(decided.board.as_deref()),
        format!("{would}{}{amount}", decided.action),
        printable(&decided.reason),
    )
}

impl Observer for Printer {
    fn entry(&mut self, entry: &Entry) -> io::Result<()> {
        self.print(entry)
            .inspect_err(|error| self.reader_left |= error.kind() == io::ErrorKind::BrokenPipe)
    }

    fn aside(&mut self, message: &str) {
        note(message);
    }
}
