//! A sign of life on standard error during long work.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::support::{PROGRESS, note};
use crate::cancel::Cancel;
use crate::equity::{Budget, EquityError, Query, Report};
use crate::text::roughly;

/// Work that is over sooner shows nothing.
const FIRST_AFTER: Duration = Duration::from_millis(400);
const TERMINAL_EVERY: Duration = Duration::from_millis(100);
const LOG_AT_MOST_EVERY: Duration = Duration::from_secs(30);

/// One line that a terminal sees rewritten and finally erased, and a log gets ever more rarely.
pub struct Meter {
    started: Instant,
    due: Duration,
    bar: Option<ProgressBar>,
}

impl Meter {
    pub fn start() -> Meter {
        Meter {
            started: Instant::now(),
            due: FIRST_AFTER,
            bar: None,
        }
    }

    /// Does `work`, while another thread lets `watch` show how far it has come.
    pub fn during<T>(watch: impl Fn(&mut Meter) + Send, work: impl FnOnce() -> T) -> T {
        let (working, ended) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                let mut meter = Meter::start();
                while ended.recv_timeout(TERMINAL_EVERY) == Err(RecvTimeoutError::Timeout) {
                    watch(&mut meter);
                }
            });
            let _until_it_ends = working;
            work()
        })
    }

    /// Shows `line`, if one is due.
    pub fn show(&mut self, line: impl FnOnce() -> String) {
        let elapsed = self.started.elapsed();
        if elapsed >= self.due && PROGRESS.is_hidden() {
            self.due = elapsed + elapsed.clamp(Duration::from_secs(1), LOG_AT_MOST_EVERY);
            note(line());
        } else if elapsed >= self.due {
            self.due = elapsed + TERMINAL_EVERY;
            let style = ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
            let new = || PROGRESS.add(ProgressBar::no_length().with_style(style));
            self.bar.get_or_insert_with(new).set_message(line());
        }
    }

    /// Shows the `fraction` done, the time left and then `detail`, unless the work is about to end.
    pub fn show_fraction(&mut self, fraction: f64, detail: impl FnOnce() -> String) {
        let elapsed = self.started.elapsed().as_secs_f64();
        if elapsed >= 1.2 * fraction {
            self.show(|| {
                let left = roughly(elapsed * (1.0 - fraction) / fraction);
                format!("{:.1}% done, {left} left{}", 100.0 * fraction, detail())
            });
        }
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
