//! Results and playing style, from hand histories and from the event logs of `play`.

mod curve;
mod files;
mod log;
mod tally;

use std::fmt;
use std::io::BufRead;

pub use curve::Curve;
pub use files::Files;
pub use tally::{PlayerStats, Tally};

use crate::game::phh::{History, Reader};
use crate::game::{ActionKind, Event, MAX_SEATS, Seat};
use crate::store::Lines;
use tally::Played;

/// What came of one more piece of a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome {
    /// It was counted.
    Counted,
    /// It was left out, but that is no fault of the file: a log's last line, cut by a crash.
    Warning(String),
    /// It was left out.
    Error(String),
}

impl Outcome {
    fn error(cause: impl fmt::Display) -> Outcome {
        Outcome::Error(cause.to_string())
    }
}

impl Tally {
    /// Adds a history or an event log, told apart by content. `notice` hears of each hand or line.
    pub fn read(&mut self, mut lines: Lines<impl BufRead>, mut notice: impl FnMut(Outcome)) {
        let first = loop {
            match lines.next_line() {
                Ok(Some(line)) if line.trim().is_empty() => {}
                Ok(Some(line)) => break line,
                Ok(None) => return notice(Outcome::Warning("the file is empty".into())),
                Err(error) => return notice(Outcome::error(error)),
            }
        };
        let is_log = first.trim_start().starts_with('{') || log::is_message(&first);
        lines.put_back(vec![first]);
        if is_log {
            return log::read(self, lines, notice);
        }
        for history in Reader::new(lines) {
            notice(history.map_or_else(Outcome::error, |history| {
                self.add_history(&history);
                Outcome::Counted
            }));
        }
    }

    fn add_history(&mut self, history: &History) {
        let hand = &history.hand;
        let mut played = [Played::default(); MAX_SEATS];
        let mut unfolded = hand.setup().dealt();
        for event in hand.events() {
            match *event {
                Event::Acted {
                    seat, street, kind, ..
                } => {
                    played[seat.index()].act(street, kind);
                    if kind == ActionKind::Fold {
                        unfolded.remove(seat);
                    }
                }
                Event::Dealt(_) => unfolded
                    .iter()
                    .for_each(|s| played[s.index()].saw_flop = true),
                _ => {}
            }
        }
        for (seat, played) in (0..).map(Seat).zip(&mut played) {
            played.net = Some(hand.net(seat));
            played.big_blind = Some(history.big_blind);
            played.showdown = unfolded.len() > 1 && unfolded.contains(seat);
        }
        let names = history.players.iter().map(String::as_str);
        self.add(history.decimals, names.zip(played));
    }
}
