//! A session: what playing needs, and what can be seen of it from outside.

use std::io;
use std::time::Duration;

use super::eyes::Eyes;
use super::journal::{Entry, Start, Summary};
use super::keeper::Keeper;
use super::limits::Limits;
use super::machine::Conduct;
use super::remote::Remote;
use super::report::{Phase, Taken};
use super::window::TableWindow;
use crate::desktop::Desktop;
use crate::game::Chips;
use crate::strategy::Strategy;
use crate::vision::Reading;

/// How a session is to go.
pub struct Options {
    /// The first line of its events.
    pub start: Start,
    /// How the state machine behaves.
    pub conduct: Conduct,
    /// When to stop.
    pub limits: Limits,
    /// The keys that enter an amount in this client.
    pub spell: Box<dyn Fn(Chips) -> String + Send>,
}

/// One look at the table, for those who watch the bot.
pub struct Glance<'a> {
    /// The time on the table's clock.
    pub now: Duration,
    /// What was read, or why nothing was.
    pub reading: Result<&'a Reading, &'a str>,
    /// Where the hero's hand stands.
    pub phase: Phase,
    /// The strategy at play.
    pub strategy: &'a dyn Strategy,
}

/// Whoever watches a session.
pub trait Observer {
    /// An event. An error ends play.
    fn entry(&mut self, entry: &Entry) -> io::Result<()>;

    /// A remark that is no event, such as where the journal is.
    fn aside(&mut self, _message: &str) {}

    /// A look at the table. Sleeping here slows a table with a virtual clock.
    fn seen(&mut self, _glance: &Glance<'_>) {}

    /// An action, with the whole reading that it rested on.
    fn acted(&mut self, _taken: &Taken) {}
}

/// Everything that playing needs.
pub struct Session<'a, D: Desktop + ?Sized> {
    /// The screen, pointer and clock.
    pub desktop: &'a mut D,
    /// Where the readings come from.
    pub eyes: &'a mut dyn Eyes<D>,
    /// Where the table is sought.
    pub window: TableWindow,
    /// Who decides.
    pub strategy: Box<dyn Strategy>,
    /// How to play, and for how long.
    pub options: Options,
    /// What to keep on disk.
    pub keeper: Keeper,
}

impl<D: Desktop + ?Sized> Session<'_, D> {
    /// Plays until a limit, a stop or a fault. The summary is also the observer's last entry.
    pub fn run(self, remote: &Remote, observer: &mut dyn Observer) -> Summary {
        super::run::run(self, remote, observer)
    }
}
