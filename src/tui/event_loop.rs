//! The loop that connects a screen to the terminal.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{io, thread};

use anyhow::Context;
use crossterm::event::{self, Event, KeyCode};
use signal_hook::consts as signals;

use super::terminal::Guard;
use super::{App, Exit, Screen, Theme};

/// How often results are collected while work is under way.
const BUSY_TICK: Duration = Duration::from_millis(20);
/// How often an idle panel looks for a signal.
const IDLE_TICK: Duration = Duration::from_millis(200);

/// Shows `screen` on the terminal until the user leaves it, and gives it back with the way that they left.
pub fn drive<S: Screen>(screen: S) -> anyhow::Result<(S, Exit)> {
    let mut app = App::new(screen, Theme::detect(|name| std::env::var(name).ok()));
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
    let mut terminal = Guard::enter().context("cannot take over the terminal")?;
    let events = read_events();

    let mut changed = true;
    while !signalled.load(Ordering::Relaxed) {
        if !terminal.is_held() {
            anyhow::bail!("the panel stopped, because its work failed");
        } else if changed {
            let drawn = terminal.draw(|buffer| app.draw(buffer));
            drawn.context("cannot draw on the terminal")?;
        }
        changed = false;
        let first = match events.recv_timeout(if app.is_busy() { BUSY_TICK } else { IDLE_TICK }) {
            Ok(event) => Some(event),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => break,
        };
        // A burst of keys is drawn once.
        for event in first.into_iter().chain(events.try_iter()) {
            changed |= app.handle(event.context("cannot read from the terminal")?);
            if let Some(exit) = app.exit() {
                return Ok((app.screen, exit));
            }
        }
        changed |= app.poll();
    }
    Ok((app.screen, Exit::Interrupted))
}

/// Reads on a thread of its own, as crossterm never returns from a terminal that has hung up.
fn read_events() -> mpsc::Receiver<io::Result<Event>> {
    let (sender, events) = mpsc::sync_channel(1024);
    let read = || match cfg!(windows) {
        true => read_burst().map(with_pastes),
        false => event::read().map(|event| vec![event]),
    };
    thread::spawn(move || {
        let pass_on = |read: io::Result<Vec<Event>>| match read {
            Ok(events) => (events.into_iter()).try_for_each(|event| sender.send(Ok(event))),
            Err(error) => sender.send(Err(error)),
        };
        while pass_on(read()).is_ok() {}
    });
    events
}

/// The next event, and all that follow it faster than anyone types.
fn read_burst() -> io::Result<Vec<Event>> {
    let mut burst = vec![event::read()?];
    while event::poll(Duration::from_millis(2))? {
        burst.push(event::read()?);
    }
    Ok(burst)
}

/// Windows sends a paste as keys, which would run as commands. So a `burst` of nothing but text is a paste.
fn with_pastes(burst: Vec<Event>) -> Vec<Event> {
    let typed = |event: &Event| match event.as_key_event()?.code {
        KeyCode::Enter => Some('\n'),
        KeyCode::Tab => Some('\t'),
        code => code.as_char(),
    };
    let presses = burst.iter().filter(|event| !event.is_key_release());
    match presses.map(typed).collect::<Option<String>>() {
        // A key that is held down can pile up too.
        Some(text) if text.chars().any(|c| !text.starts_with(c)) => vec![Event::Paste(text)],
        _ => burst,
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyEvent, KeyEventKind, KeyModifiers};

    use super::*;

    fn strokes(codes: impl IntoIterator<Item = KeyCode>) -> Vec<Event> {
        let stroke = |code| {
            let kinds = [KeyEventKind::Press, KeyEventKind::Release];
            kinds.map(|kind| Event::Key(KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind)))
        };
        codes.into_iter().flat_map(stroke).collect()
    }

    #[test]
    fn a_burst_of_text_is_a_paste_and_other_keys_are_not() {
        let text = "QQ+, ATs+, KQo";
        let pasted = with_pastes(strokes(text.chars().map(KeyCode::Char)));
        assert_eq!(pasted, [Event::Paste(text.to_owned())]);
        let j = KeyCode::Char('j');
        for keys in [&[j][..], &[j, j, j], &[j, KeyCode::Up]] {
            let burst = strokes(keys.iter().copied());
            assert_eq!(with_pastes(burst.clone()), burst);
        }
    }
}
