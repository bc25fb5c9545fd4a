//! The autoplay screen: choose a profile and a strategy, then watch and steer the bot.

mod run;
mod setup;
mod table;
mod view;

use std::path::{Path, PathBuf};

use super::canvas::Canvas;
use super::screen::{Key, Keys, Message, Mouse, Reply, Screen};
use super::widgets::form::Form;
use super::widgets::windows;
use run::Run;
use setup::Choices;

pub struct Autoplay {
    /// The data folder, for the journal.
    data: Option<PathBuf>,
    form: Form,
    run: Option<Run>,
    /// Why the last start failed.
    failure: Option<String>,
}

impl Autoplay {
    pub fn new(data: Option<&Path>) -> Autoplay {
        Autoplay {
            data: data.map(Path::to_owned),
            form: setup::form(),
            run: None,
            failure: None,
        }
    }

    /// Starts a dry run with `profile`, unless the bot is playing.
    pub fn watch(&mut self, profile: &Path) {
        if !self.is_busy() {
            setup::watch(&mut self.form, profile);
            self.run = None;
            self.start();
        }
    }

    fn start(&mut self) {
        match Choices::of(&self.form, self.data.as_deref()) {
            Ok(choices) => self.run = Some(Run::start(choices)),
            Err(error) => self.failure = Some(error.to_string()),
        }
    }

    /// Does something to the form, and lists the windows afresh if that brings the cursor to them.
    fn edit<T>(&mut self, edit: impl FnOnce(&mut Form) -> T) -> T {
        let before = self.form.cursor();
        let outcome = edit(&mut self.form);
        if before != setup::WINDOW && self.form.cursor() == setup::WINDOW {
            match windows::list() {
                Ok(titles) => (self.form).renew(setup::WINDOW, setup::window_setting(titles)),
                Err(error) => self.failure = Some(error.to_string()),
            }
        }
        outcome
    }
}

impl Screen for Autoplay {
    fn draw(&mut self, canvas: &mut Canvas) {
        match &self.run {
            Some(run) => view::draw(canvas, run),
            None => self.form.draw(
                canvas,
                "Autoplay",
                "The bot reads a table from its pixels and clicks its buttons. The practice table is built in and needs no display. Play only where bots are allowed.",
            ),
        }
    }

    fn key(&mut self, key: Key) -> Reply {
        self.failure = None;
        let Some(run) = &mut self.run else {
            match key {
                _ if self.edit(|form| form.key(key)) => {}
                Key::Enter => self.start(),
                _ => return Reply::Back,
            }
            return Reply::Stay;
        };
        let count = run.tables.len();
        let table = &mut run.tables[run.shown];
        let last = table.decisions.len().saturating_sub(1);
        match key.or_arrow() {
            Key::Esc | Key::Char('q') => return Reply::Back,
            Key::Char('o') if run.summary.is_some() => self.run = None,
            Key::Enter => {
                return match table.hand_on_top(&run.title) {
                    Some((hand, turn)) => Reply::Decision(Box::new(hand), turn),
                    None if table.decisions.is_empty() => {
                        Reply::warn("there is no decision to review yet")
                    }
                    None => Reply::warn(
                        "only a hand that the bot has played from its blinds on can be reviewed",
                    ),
                };
            }
            Key::Char(' ' | 'p') if run.remote.is_paused() => run.remote.resume(),
            Key::Char(' ' | 'p') => run.remote.pause(),
            Key::Char('n') | Key::Right => run.remote.step(),
            Key::Tab => run.shown = (run.shown + 1) % count,
            Key::BackTab => run.shown = (run.shown + count - 1) % count,
            Key::Char('s') => run.remote.stop(),
            Key::Char('+' | '=') => run.change_speed(1),
            Key::Char('-') => run.change_speed(-1),
            Key::Up => table.scrolled = table.scrolled.saturating_sub(1),
            Key::Down => table.scrolled = (table.scrolled + 1).min(last),
            key @ (Key::PageUp | Key::PageDown | Key::Home | Key::End) => {
                table.scrolled = key.step(table.scrolled, last + 1).unwrap_or(0);
            }
            _ => {}
        }
        Reply::Stay
    }

    fn mouse(&mut self, mouse: Mouse) -> Reply {
        if self.run.is_none() {
            self.edit(|form| form.mouse(mouse));
        }
        Reply::Stay
    }

    fn paste(&mut self, text: &str) {
        if self.run.is_none() {
            self.form.paste(text);
        }
    }

    fn is_typing(&self) -> bool {
        self.form.is_typing()
    }

    fn keys(&self) -> Keys {
        match &self.run {
            None => self.form.keys(),
            Some(run) if run.summary.is_some() => &[
                ("o", "new game"),
                ("↑↓", "decisions"),
                ("Enter", "review it"),
                ("Esc", "menu"),
            ],
            Some(run) if run.remote.is_paused() => &[
                ("Space", "resume"),
                ("n", "step"),
                ("s", "stop"),
                ("+-", "speed"),
                ("↑↓", "decisions"),
                ("Enter", "review it"),
                ("Esc", "menu"),
            ],
            Some(_) => &[
                ("Space", "pause"),
                ("n", "step"),
                ("s", "stop"),
                ("+-", "speed"),
                ("↑↓", "decisions"),
                ("Enter", "review it"),
                ("Esc", "menu"),
            ],
        }
    }

    fn help(&self) -> Keys {
        &[
            (
                "↑ ↓ ← →",
                "before the start: choose a setting and its value",
            ),
            ("type", "a profile's or strategy's path; Tab completes it"),
            ("Enter", "start; in play, review the decision at the top"),
            ("o", "after a stop, set up a new game"),
            (
                "Space",
                "pause or resume; a client's own clock keeps running",
            ),
            ("n", "take one action, then pause"),
            (
                "s",
                "stop; at a client, so does the mouse in a screen corner",
            ),
            ("Tab", "the next of several tables"),
            ("+ -", "run the practice table faster or slower"),
            (
                "↑ ↓ Home",
                "scroll through the decisions; back to the latest",
            ),
            ("Esc", "to the menu, while the bot plays on"),
        ]
    }

    fn message(&self) -> Option<Message> {
        match (&self.failure, &self.run) {
            (Some(failure), _) => Some(Message::error(failure)),
            (None, Some(run)) => Some(view::message(run)),
            (None, None) => Some(Message::Hint(self.form.hint().to_owned())),
        }
    }

    fn poll(&mut self) -> bool {
        let Some(run) = &mut self.run else {
            return false;
        };
        let changed = run.poll();
        if let Some(failure) = run.failure.take() {
            (self.failure, self.run) = (Some(failure), None);
        }
        changed
    }

    fn is_busy(&self) -> bool {
        self.run.as_ref().is_some_and(Run::is_running)
    }
}
