//! A session as the screen knows it, and the commands that steer it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::reporter::{self, SPEEDS, Setup};
use super::table::{TableState, TableStates};
use crate::autoplay::Remote;
use crate::game::Unit;
use crate::history::journal::Summary;
use crate::tui::canvas::Canvas;
use crate::tui::commands::{ABOVE, Input, Key, direction};
use crate::tui::job::{Task, apply};
use crate::tui::screen::{Message, Reply, Screen};
use crate::tui::widgets::cursor::step;

pub struct Run {
    pub remote: Remote,
    /// The profile, the strategy and the seed.
    title: String,
    pub watching: bool,
    pub tables: TableStates,
    /// The place of the table on show.
    pub shown: usize,
    /// The practice table's, as a place in [`SPEEDS`].
    speed: Arc<AtomicUsize>,
    job: Task<TableStates>,
}

impl Run {
    /// `load` reads the files, which is left for another thread than the drawing one.
    pub fn start(
        title: String,
        watching: bool,
        load: impl FnOnce() -> anyhow::Result<Setup> + Send + 'static,
    ) -> Run {
        let (remote, speed) = (Remote::default(), Arc::new(AtomicUsize::new(1)));
        let mut tables = TableStates::default();
        tables.at(0);
        Run {
            remote: remote.clone(),
            title,
            watching,
            tables,
            shown: 0,
            speed: Arc::clone(&speed),
            job: Task::run(move |worker| reporter::play(load()?, &remote, &speed, worker)),
        }
    }

    pub fn table(&self) -> &TableState {
        &self.tables.all[self.shown]
    }

    /// How play ended, at all tables or else at the one on show.
    pub fn summary(&self) -> Option<&Summary> {
        (self.tables.summary.as_ref()).or(self.table().summary.as_ref())
    }

    fn change_speed(&self, key: Key) {
        let by = if key == Key::Char('-') { -1 } else { 1 };
        let speed = self.speed.load(Relaxed).saturating_add_signed(by);
        self.speed.store(speed.min(SPEEDS.len() - 1), Relaxed);
    }

    /// Unlike a list's cursor, this stops at the ends.
    fn scroll(&mut self, key: Key) {
        let table = &mut self.tables.all[self.shown];
        let last = table.decisions.len().saturating_sub(1);
        table.scrolled = match direction(key).1 {
            0 => step(key, table.scrolled, last + 1),
            down => (table.scrolled.saturating_add_signed(down as isize)).min(last),
        };
    }

    fn review(&self) -> Reply {
        match self.table().hand_on_top(&self.title) {
            Some((hand, turn)) => Reply::Decision(Box::new(hand), turn),
            None => Reply::warn(match self.table().decisions.is_empty() {
                true => "there is no decision to review yet",
                false => "only a hand that the bot has played from its blinds on can be reviewed",
            }),
        }
    }
}

impl Screen for Run {
    fn draw(&mut self, canvas: Canvas) -> Message {
        self.draw_tables(canvas);
        let (title, speed) = (&self.title, SPEEDS[self.speed.load(Relaxed)].1);
        match (self.summary(), &self.table().notice) {
            (Some(end), _) if end.stopped.is_fault() => {
                let why = end.message.as_deref().unwrap_or("play has ended");
                Message::Error(format!("{}: {why}", end.stopped))
            }
            (Some(end), _) => {
                let (why, hands, net) = (end.stopped, end.hands, Unit::WHOLE.signed(end.net));
                Message::Done(format!("{why}; hands dealt: {hands}, net {net}"))
            }
            (None, Some(notice)) => Message::Warning(notice.clone()),
            _ if self.tables.is_practice => Message::Hint(format!("{title} · speed {speed}")),
            _ => Message::Hint(format!("{title} · the mouse in a screen corner stops it")),
        }
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        let (playing, count) = (self.tables.summary.is_none(), self.tables.all.len());
        commands! { input;
            "Space | p", "resume", "", if playing && self.remote.is_paused() => self.remote.resume(),
            "Space | p", "pause", "pause; a client's own clock keeps running", if playing
                => self.remote.pause(),
            "n | → l", "step", "take one action, then pause", if playing => self.remote.step(),
            "s", "stop", "stop; at a client, so does the mouse in a screen corner", if playing
                => self.remote.stop(),
            "+- | =" as key, "speed", "run the practice table faster or slower", if playing
                => self.change_speed(key),
            "o", "new game", "set up a new game", if !playing => Reply::Close(None),
            "↑↓ | jk" as key, "decisions", "scroll through the decisions; back to the latest"
                => self.scroll(key),
            "Home | End PgUp PgDn" as key, "", ABOVE => self.scroll(key),
            "Enter", "review it", "review the decision at the top" => self.review(),
            "Tab | Shift-Tab" as key, "", "the next of several tables"
                => self.shown = step(key, self.shown, count),
            "Esc | q", "menu", "to the menu, while the bot plays on" => Reply::Back,
        }
    }

    fn poll(&mut self) -> Reply {
        apply(self.job.take_all(), &mut self.tables)
    }

    fn is_busy(&self) -> bool {
        self.job.is_running()
    }
}

/// The session must end by itself, so that it lets go of the mouse and closes its journal.
impl Drop for Run {
    fn drop(&mut self) {
        self.remote.stop();
        self.job.wait(Duration::from_secs(2));
    }
}
