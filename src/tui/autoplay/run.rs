//! A session on a thread of its own, and what it has told the screen so far.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::setup::Choices;
use super::table::{Followed, News, Scene};
use crate::autoplay::{self, Observer, Phase, Remote, Status};
use crate::desktop::LiveDesktop;
use crate::game::Seat;
use crate::history::History;
use crate::history::journal::{Entry, Summary};
use crate::practice::PracticeTable;
use crate::tui::job::{Job, Worker};
use crate::vision::Field;

/// For how many milliseconds each change at the practice table stays on show, slowest first.
const SPEEDS: [(u64, &str); 6] = [
    (1600, "×½"),
    (800, "×1"),
    (400, "×2"),
    (200, "×4"),
    (50, "×16"),
    (0, "flat out"),
];

enum Update {
    Started {
        practice: bool,
    },
    /// Of the table at this place.
    News(usize, News),
    Ended(Summary),
    Failed(String),
}

pub struct Run {
    pub remote: Remote,
    /// The profile, the strategy and the seed.
    pub title: String,
    pub watching: bool,
    practice: bool,
    /// In the order in which they were joined. There is always one.
    pub tables: Vec<Followed>,
    /// The place of the one on show.
    pub shown: usize,
    /// Of all tables.
    pub summary: Option<Summary>,
    /// Why play never started.
    pub failure: Option<String>,
    speed: Arc<AtomicUsize>,
    job: Job<Update>,
}

impl Run {
    pub fn start(choices: Choices) -> Run {
        let (remote, speed) = (Remote::default(), Arc::new(AtomicUsize::new(1)));
        Run {
            remote: remote.clone(),
            title: format!(
                "{} · {} · seed {}",
                choices.profile, choices.strategy, choices.seed
            ),
            watching: choices.watch,
            practice: false,
            tables: vec![Followed::default()],
            shown: 0,
            summary: None,
            failure: None,
            speed: Arc::clone(&speed),
            job: Job::start(move |worker| {
                if let Err(error) = play(&choices, &remote, &speed, worker) {
                    worker.send(Update::Failed(format!("{error:#}")));
                }
            }),
        }
    }

    pub fn is_running(&self) -> bool {
        self.job.is_running()
    }

    pub fn change_speed(&self, by: isize) {
        let speed = self.speed.load(Relaxed).saturating_add_signed(by);
        self.speed.store(speed.min(SPEEDS.len() - 1), Relaxed);
    }

    /// The practice table's speed; a client keeps its own.
    pub fn speed(&self) -> Option<&'static str> {
        self.practice.then(|| SPEEDS[self.speed.load(Relaxed)].1)
    }

    pub fn table(&self) -> &Followed {
        &self.tables[self.shown]
    }

    pub fn poll(&mut self) -> bool {
        let mut changed = false;
        while let Some(update) = self.job.take() {
            changed = true;
            match update {
                Update::Started { practice } => self.practice = practice,
                Update::News(place, news) => {
                    (self.tables).resize_with(self.tables.len().max(place + 1), Followed::default);
                    self.tables[place].take(news);
                }
                Update::Ended(summary) => self.summary = Some(summary),
                Update::Failed(why) => self.failure = Some(why),
            }
        }
        changed
    }
}

/// The session must end by itself, so that it lets go of the mouse and closes its journal.
impl Drop for Run {
    fn drop(&mut self) {
        self.remote.stop();
        self.job.wait(Duration::from_secs(2));
    }
}

fn play(
    choices: &Choices,
    remote: &Remote,
    speed: &AtomicUsize,
    worker: &Worker<Update>,
) -> anyhow::Result<()> {
    let (options, mut table) = choices.load()?;
    let practice = table.is_some();
    if let Some(table) = &mut table {
        // Opponents must take some time on the table's clock, or their actions would come all at once.
        table.pace = Duration::from_millis(700);
    }
    worker.send(Update::Started { practice });
    let mut reporter = Reporter {
        worker,
        remote,
        speed: practice.then_some(speed),
        place: 0,
        last: BTreeMap::new(),
    };
    let summary = match table {
        Some(table) => autoplay::play(
            &mut PracticeTable::new(table)?,
            &options,
            remote,
            &mut reporter,
        ),
        None => autoplay::play(&mut LiveDesktop::open()?, &options, remote, &mut reporter),
    }?;
    worker.send(Update::Ended(summary));
    Ok(())
}

struct Reporter<'a> {
    worker: &'a Worker<Update>,
    remote: &'a Remote,
    /// Only a table with a virtual clock can be slowed.
    speed: Option<&'a AtomicUsize>,
    /// The place of the table that is being reported on.
    place: usize,
    /// By place, what was last sent, and whether the bot was then paused.
    last: BTreeMap<usize, (Scene, bool)>,
}

impl Reporter<'_> {
    fn send(&self, news: News) {
        self.worker.send(Update::News(self.place, news));
    }
}

impl Observer for Reporter<'_> {
    fn turn_to(&mut self, table: u32) {
        self.place = table as usize - 1;
    }

    fn entry(&mut self, entry: &Entry) -> io::Result<()> {
        self.send(News::Entry(entry.clone()));
        Ok(())
    }

    fn hand(&mut self, history: &dyn Fn() -> Option<History>) {
        if let Some(history) = history() {
            self.send(News::Hand(Box::new(history)));
        }
    }

    fn seen(&mut self, status: &Status<'_>) {
        let seats = status
            .reading
            .map_or(0, |reading| reading.seats.len() as u8);
        let hero = status.reading.map_or(Field::Absent, |reading| reading.hero);
        let others = (0..seats)
            .map(Seat)
            .filter(|&seat| hero != Field::Value(seat));
        let last = self.last.get(&self.place);
        let scene = Scene {
            reading: status.reading.cloned().map_err(str::to_owned),
            phase: status.phase,
            opponents: match status.strategy {
                Some(strategy) => others
                    .filter_map(|seat| Some((seat, strategy.opponent(seat)?)))
                    .collect(),
                None => last.map_or(Vec::new(), |last| last.0.opponents.clone()),
            },
        };
        let now = (scene, self.remote.is_paused());
        if last == Some(&now) {
            return;
        }
        let moved = last.is_none_or(|last| last.0.reading != now.0.reading);
        self.send(News::Scene(Box::new(now.0.clone())));
        // Once the bot is out of the hand, there is less to follow.
        let hurry = if matches!(status.phase, Phase::HandOver | Phase::Waiting) {
            3
        } else {
            1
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
