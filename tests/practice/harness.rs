//! Seats the bot at a practice table, and holds what it did against the table's own log.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use railbird::unstable::autoplay::journal::{self, Entry, Start, Stopped, Summary};
use railbird::unstable::autoplay::{
    self, Conduct, Eyes, Keeper, Limits, Mode, Observer, PixelEyes, Remote, Session, Sight,
    TableWindow, Taken,
};
use railbird::unstable::desktop::DesktopError;
use railbird::unstable::game::{ActionKind, Chips};
use railbird::unstable::practice::{
    Cause, Fault, Hit, Incident, Options, PracticeTable, Record, TURN_LIMIT, TURN_WARNING,
    WINDOW_TITLE,
};
use railbird::unstable::strategy::StrategySpec;
use railbird::unstable::vision::{Field, Profile, Reading, Rect};

/// How many hands a long test plays: RAILBIRD_SOAK_HANDS, or else `usual`.
pub fn soak_hands(usual: u64) -> u64 {
    std::env::var("RAILBIRD_SOAK_HANDS").map_or(usual, |hands| hands.parse().unwrap())
}

/// How the bot sees the table.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Level {
    Readings,
    Pixels,
}

struct PerfectEyes;

impl Eyes<PracticeTable> for PerfectEyes {
    fn look(&mut self, table: &mut PracticeTable, area: Rect) -> Result<Sight, DesktopError> {
        Ok(match table.perfect_look(area)? {
            Some(reading) => Sight::Table(Box::new(reading), table.area()),
            None => Sight::Lost("it is covered or has moved".to_owned()),
        })
    }
}

#[derive(Default)]
struct Witness(Vec<Taken>);

impl Observer for Witness {
    fn entry(&mut self, _entry: &Entry) -> io::Result<()> {
        Ok(())
    }

    fn acted(&mut self, taken: &Taken) {
        self.0.push(taken.clone());
    }
}

/// A game to play.
#[derive(Debug, Clone)]
pub struct Game {
    pub table: Options,
    pub level: Level,
    pub strategy: &'static str,
    pub hands: u64,
    pub bank_at: Option<Chips>,
}

/// A game that has been played.
pub struct Played {
    pub table: PracticeTable,
    pub summary: Summary,
    /// What the bot says that it did.
    pub taken: Vec<Taken>,
    /// What the table says.
    pub log: Vec<Record>,
}

impl Game {
    pub fn new(table: Options, level: Level, hands: u64) -> Game {
        Game {
            table,
            level,
            strategy: "tight-aggressive",
            hands,
            bank_at: None,
        }
    }

    pub fn play(&self) -> Played {
        let theme = self.table.theme;
        let options = Options {
            audited: true,
            ..self.table.clone()
        };
        let mut table = PracticeTable::new(options).unwrap();
        let profile = Arc::new(Profile::load(theme.profile_name()).unwrap());
        let play = profile.play.clone();
        let mut eyes: Box<dyn Eyes<PracticeTable>> = match self.level {
            Level::Readings => Box::new(PerfectEyes),
            Level::Pixels => Box::new(PixelEyes::new(Arc::clone(&profile))),
        };
        let mut witness = Witness::default();
        let session = Session {
            window: TableWindow::find(&mut table, Some(WINDOW_TITLE), None).unwrap(),
            desktop: &mut table,
            eyes: &mut *eyes,
            strategy: self
                .strategy
                .parse::<StrategySpec>()
                .unwrap()
                .build()
                .unwrap(),
            options: autoplay::Options {
                start: Start {
                    version: journal::VERSION,
                    profile: theme.profile_name().to_owned(),
                    strategy: self.strategy.to_owned(),
                    strategy_file: None,
                    decimals: profile.decimals(),
                    seed: self.table.seed,
                },
                conduct: Conduct {
                    play,
                    time_limit: TURN_WARNING,
                    mode: Mode::Play,
                    bank_at: self.bank_at,
                },
                limits: Limits {
                    hands: Some(self.hands),
                    // A bot that never gets a hand fails the test, and does not hang it.
                    duration: Some(Duration::from_secs(120 + 30 * self.hands)),
                    ..Limits::default()
                },
                spell: Box::new(move |chips| profile.typed_amount(chips)),
            },
            keeper: Keeper::default(),
        };
        let summary = session.run(&Remote::default(), &mut witness);
        Played {
            summary,
            taken: witness.0,
            log: table.take_log(),
            table,
        }
    }
}

/// Whether all that `read` has of the turn is as in `truth`.
fn is_of_turn(read: &Reading, truth: &Reading) -> bool {
    fn fits<T: PartialEq>(read: &Field<T>, truth: &Field<T>) -> bool {
        *read == Field::Unreadable || read == truth
    }
    fits(&read.hole, &truth.hole)
        && fits(&read.board, &truth.board)
        && fits(&read.pot, &truth.pot)
        && fits(&read.to_call, &truth.to_call)
        && fits(&read.stack, &truth.stack)
        && fits(&read.opponents, &truth.opponents)
}

/// With the board covered, a check that was swallowed looks like one that was played.
fn is_blind_check(taken: &Taken) -> bool {
    taken.action == ActionKind::Check && taken.reading.board == Field::Unreadable
}

fn brief(r: &Reading) -> String {
    let (hand, hole, board) = (r.hand_number, r.hole, &r.board);
    format!(
        "{hand:?} {hole:?} {board:?} pot {:?} to call {:?}",
        r.pot, r.to_call
    )
}

impl Played {
    /// Everything that the bot must never do, in words.
    pub fn offences(&self) -> Vec<String> {
        let mut offences = Vec::new();
        let mut reported = &self.taken[..];
        let mut last_click_swallowed = false;
        for Record { at, hand, incident } in &self.log {
            let mut accuse = |what: String| offences.push(format!("hand {hand} at {at:?}: {what}"));
            match incident {
                Incident::Click {
                    hit,
                    doubled,
                    swallowed,
                } => {
                    last_click_swallowed = *swallowed;
                    if *doubled {
                        accuse(format!("doubled click on {hit:?}"));
                    } else if !matches!(hit, Hit::Control(_)) {
                        accuse(format!("stray click on {hit:?}"));
                    }
                }
                Incident::TimedOut { covered } if *covered < TURN_LIMIT - TURN_WARNING => {
                    accuse(format!("missed deadline, covered for only {covered:?}"));
                }
                Incident::Acted {
                    action,
                    added,
                    cause: Cause::Click | Cause::PreAction,
                    before,
                } => {
                    let matches = |taken: &Taken| {
                        (taken.action, taken.amount) == (*action, *added)
                            && is_of_turn(&taken.reading, before)
                    };
                    let Some(found) = reported.iter().take(4).position(matches) else {
                        accuse(format!("unreported {action} {added} at {}", brief(before)));
                        continue;
                    };
                    for taken in reported[..found].iter().filter(|t| !is_blind_check(t)) {
                        let (action, at) = (taken.action, brief(&taken.reading));
                        accuse(format!("reported {action} that was not played, at {at}"));
                    }
                    reported = &reported[found + 1..];
                }
                // A swallowed click, then covered until the turn ran out: nothing shows it was lost.
                Incident::Acted {
                    cause: Cause::Clock,
                    before,
                    ..
                } => {
                    let lost = |taken: &Taken| {
                        taken.reading.hand_number == before.hand_number
                            && is_of_turn(&taken.reading, before)
                    };
                    if std::mem::take(&mut last_click_swallowed)
                        && reported.first().is_some_and(lost)
                    {
                        reported = &reported[1..];
                    }
                }
                Incident::TimedOut { .. } | Incident::Fault(_) => {}
            }
        }
        if !reported.is_empty() {
            offences.push(format!(
                "{} reported actions were not played",
                reported.len()
            ));
        }
        if self.summary.stopped != Stopped::Hands {
            offences.push(format!("stopped early: {:?}", self.summary));
        }
        offences
    }

    /// How often each fault struck.
    pub fn faults(&self) -> BTreeMap<Fault, u64> {
        let mut counts = BTreeMap::new();
        for record in &self.log {
            if let Incident::Fault(fault) = record.incident {
                *counts.entry(fault).or_default() += 1;
            }
        }
        counts
    }

    pub fn count(&self, test: impl Fn(&Incident) -> bool) -> usize {
        self.log
            .iter()
            .filter(|record| test(&record.incident))
            .count()
    }
}
