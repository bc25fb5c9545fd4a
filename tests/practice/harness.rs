//! Seats the bot at a practice table, and holds what it did against the table's own log.

use std::collections::BTreeMap;
use std::io;
use std::task::Poll;
use std::time::Duration;

use railbird::unstable::autoplay::{
    ActionTaken, Audience, Observer, PixelReader, PlayOptions, Remote, TableReader, TableSession,
    View, play_tables,
};
use railbird::unstable::desktop::{DesktopError, Viewport};
use railbird::unstable::game::Chips;
use railbird::unstable::history::journal::{Entry, Stopped, Summary};
use railbird::unstable::practice::{Cause, Options, TURN_LIMIT, TURN_WARNING};
use railbird::unstable::vision::{Field, Profile, Reading, Rect};

use crate::audit::{Hit, Incident, Record};
use crate::faulty::FaultyTable;
use crate::injector::{Fault, Faults};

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

/// A reader that is a function of the table.
pub struct ReaderOf<F>(pub F);

impl<F> TableReader<FaultyTable> for ReaderOf<F>
where
    F: FnMut(&mut FaultyTable, Rect) -> Result<Poll<View>, DesktopError>,
{
    fn look(
        &mut self,
        table: &mut FaultyTable,
        viewport: &Viewport,
    ) -> Result<Poll<View>, DesktopError> {
        self.0(table, viewport.area)
    }
}

pub fn perfect_look(table: &mut FaultyTable, area: Rect) -> Result<Poll<View>, DesktopError> {
    Ok(Poll::Ready(match table.perfect_look(area)? {
        Some(reading) => View::Table(Box::new(reading), table.area()),
        None => View::Lost("it is covered or has moved".to_owned()),
    }))
}

#[derive(Default)]
pub struct Transcript {
    pub taken: Vec<ActionTaken>,
    pub entries: Vec<Entry>,
}

impl Observer for Transcript {
    fn entry(&mut self, entry: &Entry) -> io::Result<()> {
        self.entries.push(entry.clone());
        Ok(())
    }

    fn acted(&mut self, taken: &ActionTaken) {
        self.taken.push(taken.clone());
    }
}

/// A game to play.
#[derive(Debug, Clone)]
pub struct Game {
    pub table: Options,
    pub faults: Faults,
    pub level: Level,
    pub strategy: &'static str,
    pub hands: u64,
    pub bank_at: Option<Chips>,
}

/// A game that has been played.
pub struct Played {
    pub table: FaultyTable,
    pub summary: Summary,
    /// What the bot says that it did.
    pub taken: Vec<ActionTaken>,
    /// Its journal.
    pub entries: Vec<Entry>,
    /// What the table says.
    pub log: Vec<Record>,
}

impl Game {
    pub fn new(table: Options, level: Level, hands: u64) -> Game {
        Game {
            table,
            faults: Faults::default(),
            level,
            strategy: "tight-aggressive",
            hands,
            bank_at: None,
        }
    }

    pub fn play(&self) -> Played {
        let remote = Remote::default();
        match self.level {
            Level::Readings => self.play_through(ReaderOf(perfect_look), &remote),
            Level::Pixels => {
                let profile = Profile::load(self.table.theme.profile_name()).unwrap();
                self.play_through(PixelReader::new(profile.into()), &remote)
            }
        }
    }

    pub fn options(&self) -> PlayOptions {
        let profile = Profile::load(self.table.theme.profile_name()).unwrap();
        let mut options =
            PlayOptions::new(profile, self.strategy.parse().unwrap(), self.table.seed);
        options.effort = PlayOptions::usual_effort(true);
        (options.time_limit, options.bank_at) = (TURN_WARNING, self.bank_at);
        options.limits.hands = Some(self.hands);
        // A bot that never gets a hand fails the test, and does not hang it.
        options.limits.duration = Some(Duration::from_secs(120 + 30 * self.hands));
        options
    }

    pub fn play_through(&self, reader: impl TableReader<FaultyTable>, remote: &Remote) -> Played {
        let mut table = FaultyTable::new(self.table.clone(), self.faults).unwrap();
        let (options, mut transcript) = (self.options(), Transcript::default());
        let window = options.claim_window(&mut table, None).unwrap();
        let strategy = options.strategy.build().unwrap();
        let seat = TableSession::new(
            options.clone(),
            window,
            Box::new(reader),
            strategy,
            Audience::new(&mut transcript),
        )
        .unwrap();
        Played {
            summary: play_tables(&mut table, vec![seat], remote, |_, _| {}).remove(0),
            taken: transcript.taken,
            entries: transcript.entries,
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
        // The last action played, if only an unconfirmed report stands for it. A later one may be its own.
        let mut loosely_matched = None;
        for Record { at, hand, incident } in &self.log {
            let mut accuse = |what: String| offences.push(format!("hand {hand} at {at:?}: {what}"));
            match incident {
                Incident::Click { hit, doubled, .. } => {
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
                    let played = (*action, *added, &**before);
                    let reports =
                        |taken: &ActionTaken, (action, added, before): (_, _, &Reading)| {
                            (taken.decided.action, taken.decided.amount) == (action, added)
                                && is_of_turn(&taken.reading, before)
                        };
                    let matches = |taken: &ActionTaken| reports(taken, played);
                    let Some(found) = reported.iter().take(4).position(matches) else {
                        accuse(format!("unreported {action} {added} at {}", brief(before)));
                        continue;
                    };
                    for taken in reported[..found].iter().filter(|t| !t.decided.unconfirmed) {
                        if loosely_matched.take_if(|it| reports(taken, *it)).is_some() {
                            continue;
                        }
                        let (action, at) = (taken.decided.action, brief(&taken.reading));
                        accuse(format!("reported {action} that was not played, at {at}"));
                    }
                    loosely_matched = reported[found].decided.unconfirmed.then_some(played);
                    reported = &reported[found + 1..];
                }
                Incident::Acted { .. } | Incident::TimedOut { .. } | Incident::Fault(_) => {}
            }
        }
        let unplayed = reported
            .iter()
            .filter(|taken| !taken.decided.unconfirmed)
            .count();
        if unplayed > 0 {
            offences.push(format!("{unplayed} reported actions were not played"));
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
