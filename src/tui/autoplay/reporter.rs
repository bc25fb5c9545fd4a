//! The session's thread, and what it tells the screen.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::table::{TableState, TableStates, TableStatus};
use crate::autoplay::{self, Observer, Phase, PlayOptions, Remote, Status};
use crate::desktop::LiveDesktop;
use crate::game::Seat;
use crate::history::History;
use crate::history::journal::Entry;
use crate::practice::{self, PracticeTable};
use crate::tui::job::{Change, Worker};
use crate::vision::Field;

/// For how many milliseconds each change at the practice table stays on show, slowest first.
pub const SPEEDS: [(u64, &str); 6] = [
    (1600, "×½"),
    (800, "×1"),
    (400, "×2"),
    (200, "×4"),
    (50, "×16"),
    (0, "flat out"),
];

/// How to play, and the practice table, unless the client is on the user's screen.
pub type Setup = (PlayOptions, Option<practice::Options>);

pub fn play(
    (options, table): Setup,
    remote: &Remote,
    speed: &AtomicUsize,
    worker: &Worker<Change<TableStates>>,
) -> anyhow::Result<()> {
    let practice = table.is_some();
    worker.change(move |tables| tables.is_practice = practice);
    let mut reporter = Reporter {
        worker,
        remote,
        speed: practice.then_some(speed),
        place: 0,
        last: BTreeMap::new(),
    };
    let summary = match table {
        Some(mut table) => {
            // Opponents must take some time on the table's clock, or their actions would come all at once.
            table.pace = Duration::from_millis(700);
            let mut table = PracticeTable::new(table)?;
            autoplay::play(&mut table, &options, remote, &mut reporter)
        }
        None => autoplay::play(&mut LiveDesktop::open()?, &options, remote, &mut reporter),
    }?;
    worker.change(|tables| tables.summary = Some(summary));
    Ok(())
}

struct Reporter<'a> {
    worker: &'a Worker<Change<TableStates>>,
    remote: &'a Remote,
    /// Only a table with a virtual clock can be slowed.
    speed: Option<&'a AtomicUsize>,
    /// The place of the table that is being reported on.
    place: usize,
    /// By place, what was last sent, and whether the bot was then paused.
    last: BTreeMap<usize, (TableStatus, bool)>,
}

impl Reporter<'_> {
    fn change(&self, change: impl FnOnce(&mut TableState) + Send + 'static) {
        let place = self.place;
        self.worker.change(move |tables| change(tables.at(place)));
    }
}

impl Observer for Reporter<'_> {
    fn turn_to(&mut self, table: u32) {
        self.place = table as usize - 1;
    }

    fn entry(&mut self, entry: &Entry) -> io::Result<()> {
        let entry = entry.clone();
        self.change(|table| table.take_entry(entry));
        Ok(())
    }

    fn hand(&mut self, history: &dyn Fn() -> Option<History>) {
        if let Some(history) = history() {
            self.change(|table| table.take_hand(history));
        }
    }

    fn seen(&mut self, status: &Status<'_>) {
        let seats = status.reading.map_or(0, |it| it.seats.len() as u8);
        let hero = status.reading.map_or(Field::Absent, |reading| reading.hero);
        let others = (0..seats).map(Seat).filter(|&it| hero != Field::Value(it));
        let last = self.last.get(&self.place);
        let seen = TableStatus {
            reading: status.reading.cloned().map_err(str::to_owned),
            phase: status.phase,
            opponents: match status.strategy {
                Some(strategy) => others
                    .filter_map(|seat| Some((seat, strategy.opponent(seat)?)))
                    .collect(),
                None => last.map_or(Vec::new(), |last| last.0.opponents.clone()),
            },
        };
        let now = (seen.clone(), self.remote.is_paused());
        if last == Some(&now) {
            return;
        }
        let moved = last.is_none_or(|last| last.0.reading != now.0.reading);
        self.change(|table| table.status = Some(seen));
        // Once the bot is out of the hand, there is less to follow.
        let hurry = match status.phase {
            Phase::HandOver | Phase::Waiting => 3,
            _ => 1,
        };
        self.last.insert(self.place, now);
        let (shown, Some(speed), true) = (Instant::now(), self.speed, moved) else {
            return;
        };
        let dwell = || Duration::from_millis(SPEEDS[speed.load(Relaxed)].0 / hurry);
        while shown.elapsed() < dwell() && !self.remote.is_stopped() {
            thread::sleep(dwell().min(Duration::from_millis(25)));
        }
    }
}
