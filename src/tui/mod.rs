//! The terminal panel: presentation only, one file or folder a screen.
//!
//! [`Panel`] takes events and draws into a buffer, with no terminal of its own; [`run`] connects
//! it to one. Whatever takes time runs on another thread, so a key is always answered at once.

mod autoplay;
mod calculator;
mod canvas;
mod editor;
mod history;
mod job;
mod menu;
mod panel;
mod replay;
mod saved;
mod screen;
mod terminal;
mod theme;
mod widgets;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, io, thread};

use anyhow::Context;
use crossterm::event::{self, Event};
use signal_hook::consts as signals;

use crate::analysis::Shelf;
pub use panel::{Exit, Panel};
pub use terminal::Guard;
pub use theme::Theme;

/// How often results are collected while work is under way.
const BUSY_TICK: Duration = Duration::from_millis(20);
/// How often an idle panel looks for a signal.
const IDLE_TICK: Duration = Duration::from_millis(200);

/// Runs the panel until the user leaves it. Returns whether Ctrl-C or a signal ended it.
pub fn run() -> anyhow::Result<bool> {
    let signalled = Arc::new(AtomicBool::new(false));
    for signal in [
        signals::SIGINT,
        signals::SIGTERM,
        #[cfg(unix)]
        signals::SIGHUP,
        #[cfg(unix)]
        signals::SIGQUIT,
    ] {
        signal_hook::flag::register(signal, Arc::clone(&signalled))?;
    }
    let mut panel = Panel::new(Theme::detect(|name| env::var(name).ok()), Shelf::standard());
    let mut terminal = Guard::enter().context("cannot take over the terminal")?;
    let events = read_events();

    let mut changed = true;
    while !signalled.load(Ordering::Relaxed) {
        anyhow::ensure!(
            terminal.is_held(),
            "the panel stopped, because its work failed"
        );
        if changed {
            terminal
                .draw(|buffer| panel.draw(buffer))
                .context("cannot draw on the terminal")?;
        }
        changed = false;
        let first = match events.recv_timeout(if panel.is_busy() {
            BUSY_TICK
        } else {
            IDLE_TICK
        }) {
            Ok(event) => Some(event),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => break,
        };
        // A burst of keys is drawn once.
        for event in first.into_iter().chain(events.try_iter()) {
            changed |= panel.handle(event.context("cannot read from the terminal")?);
            if let Some(exit) = panel.exit() {
                return Ok(exit == Exit::Interrupted);
            }
        }
        changed |= panel.poll();
    }
    Ok(true)
}

/// Reads on a thread of its own, as crossterm never returns from a terminal that has hung up.
fn read_events() -> mpsc::Receiver<io::Result<Event>> {
    let (sender, events) = mpsc::sync_channel(1024);
    thread::spawn(move || while sender.send(event::read()).is_ok() {});
    events
}
