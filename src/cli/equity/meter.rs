//! A sign of life on standard error during long work.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::cancel::Cancel;
use crate::cli::support;
use crate::equity::{Budget, EquityError, Query, Report};
use crate::text::roughly;

/// Work that is over sooner shows nothing.
const FIRST_AFTER: Duration = Duration::from_millis(400);
const TERMINAL_EVERY: Duration = Duration::from_millis(100);
const LOG_AT_MOST_EVERY: Duration = Duration::from_secs(30);

/// One line that a terminal sees rewritten and finally erased, and a log gets ever more rarely.
#[derive(Debug)]
pub struct Meter {
    started: Instant,
    due: Duration,
    terminal: bool,
    /// How many characters are on the terminal.
    shown: usize,
}

impl Meter {
    /// Does `work`, which tells nothing of its progress, and shows `line` for as long as it takes.
    pub fn during<T>(line: &str, work: impl FnOnce() -> T) -> T {
        let (working, ended) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                let mut meter = Meter::start();
                let tick = Duration::from_millis(25);
                while ended.recv_timeout(tick) == Err(RecvTimeoutError::Timeout) {
                    meter.show(|| line.to_owned());
                }
            });
            let _until_it_ends = working;
            work()
        })
    }

    pub fn start() -> Meter {
        Meter {
            started: Instant::now(),
            due: FIRST_AFTER,
            terminal: io::stderr().is_terminal(),
            shown: 0,
        }
    }

    /// Shows `line`, if one is due.
    pub fn show(&mut self, line: impl FnOnce() -> String) {
        let elapsed = self.started.elapsed();
        if elapsed < self.due {
            return;
        }
        if self.terminal {
            self.due = elapsed + TERMINAL_EVERY;
            // A line that wrapped could not be rewritten.
            let columns = crossterm::terminal::size().map_or(0, |(columns, _)| columns);
            let room = usize::from(if columns == 0 { 80 } else { columns }) - 1;
            let line: String = line().chars().take(room).collect();
            self.shown = self.shown.max(line.chars().count());
            let _ = write!(io::stderr(), "\r{line:0$}", self.shown);
        } else {
            self.due = elapsed + elapsed.clamp(Duration::from_secs(1), LOG_AT_MOST_EVERY);
            support::note(line());
        }
    }

    /// Shows the `fraction` done, the time left and then `detail`, unless the work is about to end.
    pub fn show_fraction(&mut self, fraction: f64, detail: impl FnOnce() -> String) {
        let elapsed = self.started.elapsed().as_secs_f64();
        if elapsed < 1.2 * fraction && !self.terminal {
            return;
        }
        self.show(|| {
            let left = roughly(elapsed * (1.0 - fraction) / fraction);
            format!("{:.1}% done, {left} left{}", 100.0 * fraction, detail())
        });
    }

    /// Erases the line, to make way for other output.
    pub fn clear(&mut self) {
        if self.shown > 0 {
            let _ = write!(io::stderr(), "\r{:1$}\r", "", self.shown);
            self.shown = 0;
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.clear();
    }
}

/// Runs `query`, showing its progress if it is slow, until it is done or `interrupted`.
pub fn solve(query: &Query, budget: &Budget, interrupted: &Cancel) -> Result<Report, EquityError> {
    let mut meter = Meter::start();
    query.run_with(budget, |progress| {
        meter.show_fraction(progress.fraction, || {
            let first = progress.estimate.players.first();
            first.map_or(String::new(), |player| {
                let (equity, error) = (player.equity, player.std_error);
                format!("; player 1 has {equity:.2}% ± {error:.2} so far")
            })
        });
        interrupted.flow()
    })
}
