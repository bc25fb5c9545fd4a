//! The autoplay screen: choose a profile and a strategy, then watch and steer the bot.

mod run;
mod view;

use std::path::{Path, PathBuf};

use super::canvas::Canvas;
use super::screen::{Key, Keys, Message, Mouse, Reply, Screen};
use super::widgets::form::{Form, Setting, expand_home};
use crate::strategy::StrategySpec;
use crate::text::quote;
use crate::vision::Profile;
use run::{Plan, Run};

const WATCH: &str = "watch, and click nothing";

pub struct Autoplay {
    /// The data folder, for the journal.
    data: Option<PathBuf>,
    form: Form,
    run: Option<Run>,
    /// How many of the latest decisions are scrolled past.
    scrolled: usize,
    /// Why the last start failed.
    failure: Option<String>,
}

impl Autoplay {
    pub fn new(data: Option<&Path>) -> Autoplay {
        let form = Form::new(vec![
            Setting::new(
                "Profile",
                "The client to read: a shipped profile, or type the path of your own.",
                Profile::shipped_names(),
            )
            .or_typed()
            .starting_at("practice"),
            Setting::new(
                "Strategy",
                "Who decides: a built-in player, or type FILE.toml or exec:COMMAND.",
                StrategySpec::built_in_names(),
            )
            .or_typed(),
            Setting::new(
                "Mode",
                "When it watches, the bot says what it would do and leaves the turn to you.",
                ["play", WATCH],
            ),
            Setting::new(
                "Seats",
                "The size of the practice table; a client has its own.",
                2..=10,
            )
            .starting_at(6),
            Setting::new(
                "Seed",
                "Type a number to have the same practice game again.",
                ["random"],
            )
            .or_typed(),
        ]);
        Autoplay {
            data: data.map(Path::to_owned),
            form,
            run: None,
            scrolled: 0,
            failure: None,
        }
    }

    fn start(&mut self) {
        let [profile, strategy, mode, seats, seed] = self.form.values();
        let seed = match (seed.as_str(), seed.parse()) {
            ("random" | "", _) => fastrand::u64(..1_000_000),
            (_, Ok(seed)) => seed,
            (text, Err(_)) => {
                self.failure = Some(format!("seed: {} is not a whole number", quote(text)));
                return;
            }
        };
        let (profile, strategy) = (expand_home(&profile), expand_home(&strategy));
        let plan = Plan {
            profile,
            strategy,
            watch: mode == WATCH,
            seats: seats.parse().ok(),
            seed,
            data: self.data.clone(),
        };
        (self.run, self.scrolled) = (Some(Run::start(plan)), 0);
    }
}

impl Screen for Autoplay {
    fn draw(&mut self, canvas: &mut Canvas) {
        match &self.run {
            Some(run) => view::draw(canvas, run, self.scrolled),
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
                _ if self.form.key(key) => {}
                Key::Enter => self.start(),
                _ => return Reply::Back,
            }
            return Reply::Stay;
        };
        let last = run.decisions.len().saturating_sub(1);
        match key.or_arrow() {
            Key::Esc | Key::Char('q') => return Reply::Back,
            Key::Enter if run.summary.is_some() => self.run = None,
            Key::Char(' ' | 'p') if run.remote.is_paused() => run.remote.resume(),
            Key::Char(' ' | 'p') => run.remote.pause(),
            Key::Char('n') | Key::Right => run.remote.step(),
            Key::Char('s') => run.remote.stop(),
            Key::Char('+' | '=') => run.change_speed(1),
            Key::Char('-') => run.change_speed(-1),
            Key::Up => self.scrolled = self.scrolled.saturating_sub(1),
            Key::Down => self.scrolled = (self.scrolled + 1).min(last),
            key @ (Key::PageUp | Key::PageDown | Key::Home | Key::End) => {
                self.scrolled = key.step(self.scrolled, last + 1).unwrap_or(0);
            }
            _ => {}
        }
        Reply::Stay
    }

    fn mouse(&mut self, mouse: Mouse) -> Reply {
        if self.run.is_none() {
            self.form.mouse(mouse);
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
            Some(run) if run.summary.is_some() => {
                &[("Enter", "new game"), ("↑↓", "decisions"), ("Esc", "menu")]
            }
            Some(run) if run.remote.is_paused() => &[
                ("Space", "resume"),
                ("n", "step"),
                ("s", "stop"),
                ("+-", "speed"),
                ("↑↓", "decisions"),
                ("Esc", "menu"),
            ],
            Some(_) => &[
                ("Space", "pause"),
                ("n", "step"),
                ("s", "stop"),
                ("+-", "speed"),
                ("↑↓", "decisions"),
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
            ("Enter", "start; after a stop, set up a new game"),
            (
                "Space",
                "pause or resume; a client's own clock keeps running",
            ),
            ("n", "take one action, then pause"),
            (
                "s",
                "stop; at a client, so does the mouse in a screen corner",
            ),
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
        let decided = run.decided;
        let changed = run.poll();
        if self.scrolled > 0 {
            // What is being read stays where it is.
            self.scrolled = (self.scrolled + run.decided - decided).min(run.decisions.len() - 1);
        }
        if let Some(failure) = run.failure.take() {
            (self.failure, self.run) = (Some(failure), None);
        }
        changed
    }

    fn is_busy(&self) -> bool {
        self.run.as_ref().is_some_and(Run::is_running)
    }
}
