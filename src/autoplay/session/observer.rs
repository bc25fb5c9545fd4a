//! What can be seen of a session from outside.

use std::cell::{RefCell, RefMut};
use std::io;
use std::rc::Rc;

use crate::autoplay::track::{ActionTaken, Phase};
use crate::history::History;
use crate::history::journal::Entry;
use crate::strategy::Strategy;
use crate::vision::Reading;

/// How things stand after one look at the table.
pub struct Status<'a> {
    /// What was read, or why nothing was.
    pub reading: Result<&'a Reading, &'a str>,
    pub phase: Phase,
    /// The strategy at play, unless it is busy thinking.
    pub strategy: Option<&'a dyn Strategy>,
}

/// Whoever watches a table being played.
pub trait Observer {
    /// With several tables, the number of the one that the next call is about.
    fn turn_to(&mut self, _table: u32) {}

    /// An event. An error ends play.
    fn entry(&mut self, entry: &Entry) -> io::Result<()>;

    /// A remark that is no event, such as where the journal is.
    fn remark(&mut self, _message: &str) {}

    /// A look at the table. Sleeping here slows a table with a virtual clock.
    fn seen(&mut self, _status: &Status<'_>) {}

    /// The hand may have gone on. The function gives its history so far.
    fn hand(&mut self, _history: &dyn Fn() -> Option<History>) {}

    /// An action, with the whole reading that it rested on.
    fn acted(&mut self, _taken: &ActionTaken) {}
}

/// One table's line to an observer that others may share.
#[derive(Clone)]
pub struct Audience<'a> {
    observer: Rc<RefCell<&'a mut dyn Observer>>,
    /// The table's number, if several are played.
    pub table: Option<u32>,
}

impl<'a> Audience<'a> {
    /// For a table that is played alone.
    pub fn new(observer: &'a mut dyn Observer) -> Audience<'a> {
        Audience {
            observer: Rc::new(RefCell::new(observer)),
            table: None,
        }
    }

    pub(super) fn tell(&self) -> RefMut<'_, &'a mut dyn Observer> {
        let mut observer = self.observer.borrow_mut();
        if let Some(table) = self.table {
            observer.turn_to(table);
        }
        observer
    }
}
