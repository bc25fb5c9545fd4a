//! The session: it seats the bot at the tables that the user chose, and at those that open later.

use std::io;
use std::rc::Rc;
use std::time::Duration;

use super::failure::{Halt, StartError};
use super::limits::SessionTotals;
use super::observer::{Audience, Observer};
use super::options::{PlayOptions, Tables};
use super::reader::PixelReader;
use super::remote::Remote;
use super::scheduler::play_tables;
use super::table::TableSession;
use super::window::{TableWindow, WindowError};
use crate::autoplay::record::Journal;
use crate::autoplay::turn::Mode;
use crate::desktop::{Desktop, WindowId};
use crate::history::journal::{Stopped, Summary};

/// How often the desktop is searched for new tables.
const SEARCH_GAP: Duration = Duration::from_millis(500);

/// Plays until a limit, a stop or a fault, and sums up all tables. An error means that play never started.
pub fn play(
    desktop: &mut impl Desktop,
    options: &PlayOptions,
    remote: &Remote,
    observer: &mut dyn Observer,
) -> Result<Summary, StartError> {
    if options.mode == Mode::Play {
        // A missing permission should show now, and not at the first turn.
        desktop.pointer()?;
    }
    let mut host = Session {
        options,
        audience: Audience::new(observer),
        totals: Rc::default(),
        journal: None,
        seated: 0,
        met: Vec::new(),
        next_search: Duration::ZERO,
    };
    let windows = host.first_windows(desktop)?;
    let tables = windows.into_iter().map(|window| host.seat(window));
    let tables = tables.collect::<Result<_, _>>()?;
    let summaries = play_tables(desktop, tables, remote, |desktop, tables| {
        host.tend(desktop, tables)
    });
    Ok(Summary::of_all(&summaries).expect("play begins with a table"))
}

struct Session<'a, 'b> {
    options: &'b PlayOptions,
    audience: Audience<'a>,
    totals: Rc<SessionTotals>,
    journal: Option<Journal>,
    /// How many tables have been joined.
    seated: u32,
    /// The tables' windows on show that have been played or turned down.
    met: Vec<WindowId>,
    next_search: Duration,
}

impl<'a> Session<'a, '_> {
    /// At least one window. A table that was named must be playable; of all tables, one must be.
    fn first_windows(
        &mut self,
        desktop: &mut impl Desktop,
    ) -> Result<Vec<TableWindow>, WindowError> {
        let mut windows: Vec<TableWindow> = Vec::new();
        let Tables::Named(names) = &self.options.tables else {
            let mut refusals = Vec::new();
            for id in self.new_windows(desktop)? {
                match self.claim(desktop, &id.to_string(), windows.iter()) {
                    Ok(window) => windows.push(window),
                    Err(refusal) => refusals.push(refusal),
                }
            }
            if windows.is_empty() {
                let only = || self.options.claim_window(desktop, None).map(|it| vec![it]);
                return refusals.pop().map_or_else(only, Err);
            }
            refusals.iter().for_each(|it| self.pass_over(it));
            return Ok(windows);
        };
        for name in names {
            windows.push(self.claim(desktop, name, windows.iter())?);
        }
        if names.is_empty() {
            windows.push(self.options.claim_window(desktop, None)?);
        }
        Ok(windows)
    }

    /// The tables that have come into view since the last call.
    fn new_windows(&mut self, desktop: &mut dyn Desktop) -> Result<Vec<WindowId>, WindowError> {
        let tables = TableWindow::all(desktop, &self.options.profile.play)?;
        let met = std::mem::replace(&mut self.met, tables.clone());
        Ok(tables.into_iter().filter(|id| !met.contains(id)).collect())
    }

    fn claim<'w>(
        &self,
        desktop: &mut impl Desktop,
        name: &str,
        mut held: impl Iterator<Item = &'w TableWindow>,
    ) -> Result<TableWindow, WindowError> {
        let window = self.options.claim_window(desktop, Some(name))?;
        let Some(other) = held.find(|other| other.is_same_game(&window)) else {
            return Ok(window);
        };
        let id = |it: &TableWindow| it.id().map(|id| id.to_string()).unwrap_or_default();
        Err(WindowError::SameGame([id(other), id(&window)]))
    }

    fn pass_over(&self, why: &dyn std::error::Error) {
        let remark = format!("warning: a table is left out: {why}");
        self.audience.tell().remark(&remark);
    }

    /// Each of several tables has a seed and a folder of recordings of its own.
    fn seat<D: Desktop>(&mut self, window: TableWindow) -> Result<TableSession<'a, D>, StartError> {
        let (mut options, mut audience) = (self.options.clone(), self.audience.clone());
        if options.tables.are_several() {
            let number = self.seated + 1;
            audience.table = Some(number);
            options.seed = options.seed.wrapping_add(self.seated.into());
            if let Some((folder, _)) = &mut options.record {
                folder.push(format!("table-{number}"));
            }
        }
        let strategy = options.strategy.build()?;
        let reader = Box::new(PixelReader::new(options.profile.clone()));
        let mut table = TableSession::new(options, window, reader, strategy, audience)?;
        if self.seated == 0 {
            self.begin_journal()?;
        }
        if let Some((journal, folder)) = self.journal.clone().zip(self.options.journal.as_ref()) {
            table.output.journal = Some(journal);
            table.output.recorder.keep_unreadable_in(folder);
        }
        table.totals = Rc::clone(&self.totals);
        self.seated += 1;
        Ok(table)
    }

    fn begin_journal(&mut self) -> io::Result<()> {
        let remark = match self.options.journal.as_deref().map(Journal::begin) {
            None => return Ok(()),
            Some(Ok(journal)) => {
                format!("journal: {}", self.journal.insert(journal).path().display())
            }
            Some(Err(error)) if error.kind() == io::ErrorKind::StorageFull => return Err(error),
            // A home folder that is read-only is no reason not to play.
            Some(Err(error)) => format!("warning: playing without a journal: {error}"),
        };
        self.audience.tell().remark(&remark);
        Ok(())
    }

    fn tend<D: Desktop>(&mut self, desktop: &mut D, tables: &mut Vec<TableSession<'a, D>>) {
        if !self.options.tables.are_several() {
            return;
        }
        let now = desktop.now();
        let held: Vec<_> = (tables.iter())
            .filter_map(|it| it.client.window.id())
            .collect();
        (tables.iter_mut()).for_each(|table| table.client.window.keep_from(&held));
        tables.sort_by_key(|table| table.output.audience.table);
        for at in 1..tables.len() {
            let (earlier, [table, ..]) = tables.split_at_mut(at) else {
                break;
            };
            let is_same = |other: &TableSession<'_, D>| {
                other.client.window.is_same_game(&table.client.window)
                    || other.middle.is_some() && other.middle == table.middle
            };
            if earlier.iter().any(is_same) {
                let why = "two tables show one game, and the bot takes only one seat at a game";
                table.stop(now, Halt(Stopped::SameGame, Some(why.to_owned())));
            }
        }
        let wants_more = self.options.tables == Tables::All && self.totals.reached.get().is_none();
        if !wants_more || now < self.next_search {
            return;
        }
        self.next_search = now + SEARCH_GAP;
        // If the display is gone, the tables say so.
        for id in self.new_windows(desktop).unwrap_or_default() {
            if held.contains(&id) {
                continue;
            }
            let held = tables.iter().map(|table| &table.client.window);
            let window = self.claim(desktop, &id.to_string(), held);
            match (window.map_err(StartError::from)).and_then(|it| self.seat(it)) {
                Ok(table) => tables.push(table),
                Err(error) => self.pass_over(&error),
            }
        }
    }
}
