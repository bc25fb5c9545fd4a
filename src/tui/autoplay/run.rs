//! A session on a thread of its own, and what it has told the screen so far.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::Context;

use crate::autoplay::journal::{Decided, Entry, Summary};
use crate::autoplay::{Glance, Observer, Phase, Remote, Setup};
use crate::game::Seat;
use crate::strategy::{OpponentStats, StrategySpec};
use crate::tui::job::{Job, Worker};
use crate::vision::{Field, Profile, Reading};

/// For how many milliseconds each change at the practice table stays on show, slowest first.
const SPEEDS: [(u64, &str); 6] = [
    (1600, "×½"),
    (800, "×1"),
    (400, "×2"),
    (200, "×4"),
    (50, "×16"),
    (0, "flat out"),
];

/// The journal keeps them all.
const MOST_DECISIONS: usize = 1000;

/// The user's choices.
pub struct Plan {
    pub profile: String,
    pub strategy: String,
    pub watch: bool,
    pub seats: Option<usize>,
    pub seed: u64,
    pub data: Option<PathBuf>,
}

/// What the bot sees and knows at one moment.
#[derive(Clone, PartialEq)]
pub struct Scene {
    /// The table, or why none is seen.
    pub reading: Result<Reading, String>,
    pub phase: Phase,
    pub opponents: Vec<(Seat, OpponentStats)>,
}

enum Update {
    Started { practice: bool },
    Scene(Box<Scene>),
    Entry(Entry),
    Failed(String),
}

pub struct Run {
    pub remote: Remote,
    /// The profile, the strategy and the seed.
    pub title: String,
    pub watching: bool,
    practice: bool,
    pub scene: Option<Box<Scene>>,
    /// The latest first.
    pub decisions: VecDeque<Decided>,
    /// How many there have been, those dropped included.
    pub decided: usize,
    /// The net after each hand, from 0 before the first.
    pub winnings: Vec<i64>,
    /// The net in big blinds, and the hands in which the big blind was known.
    pub big_blinds: (f64, u64),
    pub notice: Option<String>,
    pub summary: Option<Summary>,
    /// Why play never started.
    pub failure: Option<String>,
    speed: Arc<AtomicUsize>,
    job: Job<Update>,
}

impl Run {
    pub fn start(plan: Plan) -> Run {
        let (remote, speed) = (Remote::default(), Arc::new(AtomicUsize::new(1)));
        Run {
            remote: remote.clone(),
            title: format!("{} · {} · seed {}", plan.profile, plan.strategy, plan.seed),
            watching: plan.watch,
            practice: false,
            scene: None,
            decisions: VecDeque::new(),
            decided: 0,
            winnings: vec![0],
            big_blinds: (0., 0),
            notice: None,
            summary: None,
            failure: None,
            speed: Arc::clone(&speed),
            job: Job::start(move |worker| {
                if let Err(error) = play(&plan, &remote, &speed, worker) {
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

    pub fn poll(&mut self) -> bool {
        let mut changed = false;
        while let Some(update) = self.job.take() {
            changed = true;
            match update {
                Update::Started { practice } => self.practice = practice,
                Update::Scene(scene) => self.scene = Some(scene),
                Update::Failed(why) => self.failure = Some(why),
                Update::Entry(Entry::Decision(decision)) => {
                    self.decisions.truncate(MOST_DECISIONS - 1);
                    self.decisions.push_front(decision);
                    self.decided += 1;
                    self.notice = None;
                }
                Update::Entry(Entry::Hand(hand)) => {
                    self.winnings
                        .push(self.winnings.last().unwrap_or(&0) + hand.net);
                    if let Some(big_blind) = hand.big_blind.filter(|blind| blind.0 > 0) {
                        self.big_blinds.0 += hand.net as f64 / big_blind.as_f64();
                        self.big_blinds.1 += 1;
                    }
                }
                Update::Entry(Entry::Notice { message }) => self.notice = Some(message),
                Update::Entry(Entry::Summary(summary)) => self.summary = Some(summary),
                Update::Entry(_) => {}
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
    plan: &Plan,
    remote: &Remote,
    speed: &AtomicUsize,
    worker: &Worker<Update>,
) -> anyhow::Result<()> {
    let profile = Profile::load(&plan.profile).context("profile")?;
    let strategy: StrategySpec = plan.strategy.parse().context("strategy")?;
    let mut setup = Setup::new(profile, strategy.silenced(), plan.seed)?;
    (setup.dry_run, setup.journal) = (plan.watch, plan.data.clone());
    if let Some(table) = &mut setup.practice {
        table.seats = plan.seats.unwrap_or(table.seats);
        // Opponents must take some time on the table's clock, or their actions would come all at once.
        table.pace = Duration::from_millis(700);
    }
    let practice = setup.practice.is_some();
    worker.send(Update::Started { practice });
    let mut reporter = Reporter {
        worker,
        remote,
        speed: practice.then_some(speed),
        last: None,
    };
    let summary = setup.run(remote, &mut reporter)?;
    // A journal that cannot be written keeps the summary from the observer.
    worker.send(Update::Entry(Entry::Summary(summary)));
    Ok(())
}

struct Reporter<'a> {
    worker: &'a Worker<Update>,
    remote: &'a Remote,
    /// Only a table with a virtual clock can be slowed.
    speed: Option<&'a AtomicUsize>,
    /// What was last sent, and whether the bot was then paused.
    last: Option<(Scene, bool)>,
}

impl Observer for Reporter<'_> {
    fn entry(&mut self, entry: &Entry) -> io::Result<()> {
        self.worker.send(Update::Entry(entry.clone()));
        Ok(())
    }

    fn seen(&mut self, glance: &Glance<'_>) {
        let seats = glance
            .reading
            .map_or(0, |reading| reading.seats.len() as u8);
        let hero = glance.reading.map_or(Field::Absent, |reading| reading.hero);
        let others = (0..seats)
            .map(Seat)
            .filter(|&seat| hero != Field::Value(seat));
        let scene = Scene {
            reading: glance.reading.cloned().map_err(str::to_owned),
            phase: glance.phase,
            opponents: others
                .filter_map(|seat| Some((seat, glance.strategy.opponent(seat)?)))
                .collect(),
        };
        let now = (scene, self.remote.is_paused());
        if self.last.as_ref() == Some(&now) {
            return;
        }
        let moved = self
            .last
            .as_ref()
            .is_none_or(|last| last.0.reading != now.0.reading);
        self.worker.send(Update::Scene(Box::new(now.0.clone())));
        // Once the bot is out of the hand, there is less to follow.
        let hurry = if matches!(glance.phase, Phase::HandOver | Phase::Waiting) {
            3
        } else {
            1
        };
        self.last = Some(now);
        let (shown, Some(speed), true) = (Instant::now(), self.speed, moved) else {
            return;
        };
        let dwell = || Duration::from_millis(SPEEDS[speed.load(Relaxed)].0 / hurry);
        while shown.elapsed() < dwell() && !self.remote.is_stopped() {
            thread::sleep(dwell().min(Duration::from_millis(25)));
        }
    }
}
