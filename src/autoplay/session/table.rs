//! One table in play. Each tick reads it once and says what it needs next; none waits.

use std::io;
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;

use super::cover::Cover;
use super::failure::{Failure, Halt};
use super::input::{FrameGeometry, InputRequest, InputTarget};
use super::limits::SessionTotals;
use super::observer::{Audience, Status};
use super::options::PlayOptions;
use super::output::EventSink;
use super::reader::{TableReader, View};
use super::remote::Remote;
use super::strategist::StrategyThread;
use super::watchdog::{Outage, Watchdog};
use super::window::TableWindow;
use crate::autoplay::track::Report;
use crate::autoplay::track::fields::is_hero_turn;
use crate::autoplay::turn::{Command, Machine, Mode};
use crate::desktop::{Desktop, DesktopError, Viewport};
use crate::game::{Board, Chips};
use crate::history::journal::{Entry, Start, Stopped, Summary};
use crate::strategy::Strategy;
use crate::vision::{ControlKind, Field, Reading, Rect};

/// The time between looks while the strategy thinks, or while there is no table to read.
const SLOW_LOOK: Duration = Duration::from_millis(50);
/// After a stop, a click that has gone out gets this long to show its effect.
const LAST_LOOKS: Duration = Duration::from_millis(300);
/// Withheld keys are mentioned at most once in this time.
const NOTICE_GAP: Duration = Duration::from_secs(60);

type Sight = Result<(Box<Reading>, FrameGeometry), Hindrance>;

/// Why the table cannot be played at one look.
enum Hindrance {
    Closed,
    Frozen,
    Covered,
    Other(String),
}

impl Hindrance {
    fn cause(&self) -> &str {
        match self {
            Hindrance::Closed => "its window is closed or minimised",
            Hindrance::Frozen => "its client is frozen",
            Hindrance::Covered => "another window covers it",
            Hindrance::Other(why) => why,
        }
    }
}

/// What a table needs next.
pub enum Tick {
    Wait(Wait),
    /// This input at once, and then a call of [`TableSession::sent`].
    Input(InputRequest),
    Ended(Summary),
}

/// When a table wants its next tick, the more urgent kinds first. An early tick does no harm.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wait {
    /// After this long on the desktop's clock.
    For(Duration),
    /// When the screen may have changed.
    Change,
    /// When a worker thread or the user is ready. A virtual clock stands still meanwhile, so that a
    /// game there does not depend on the speed of the machine.
    Standing,
}

impl Wait {
    pub const NONE: Wait = Wait::For(Duration::ZERO);
}

/// One table, from its first look to its summary.
pub struct TableSession<'a, D> {
    pub(super) options: PlayOptions,
    pub(super) client: InputTarget,
    reader: Box<dyn TableReader<D> + 'a>,
    machine: Machine,
    strategist: StrategyThread,
    watchdog: Watchdog,
    cover: Cover,
    /// Whether the table could not be seen at the last look, or not be reached after it.
    is_held_up: bool,
    pub(super) output: EventSink<'a>,
    pub(super) totals: Rc<SessionTotals>,
    has_begun: bool,
    /// When the table was last read.
    looked: Option<Duration>,
    /// The board and the pot, while the table shows both. Only two seats at one game share them.
    pub(super) middle: Option<(Board, Chips)>,
    /// When withheld keys may be mentioned again.
    next_notice: Duration,
    hands: u64,
    net: i64,
    in_hand: bool,
    /// Why play is ending, and since when.
    ending: Option<(Halt, Duration)>,
}

impl<'a, D: Desktop> TableSession<'a, D> {
    /// A table that is ready to play in `window`, with limits of its own and no journal.
    pub fn new(
        options: PlayOptions,
        window: TableWindow,
        reader: Box<dyn TableReader<D> + 'a>,
        strategy: Box<dyn Strategy>,
        audience: Audience<'a>,
    ) -> io::Result<Self> {
        Ok(TableSession {
            client: InputTarget {
                window,
                ..InputTarget::default()
            },
            reader,
            machine: Machine::new(options.settings()),
            strategist: StrategyThread::new(strategy),
            watchdog: Watchdog::default(),
            cover: Cover::default(),
            is_held_up: false,
            output: EventSink::new(&options, audience)?,
            options,
            totals: Rc::default(),
            has_begun: false,
            middle: None,
            looked: None,
            next_notice: Duration::ZERO,
            hands: 0,
            net: 0,
            in_hand: false,
            ending: None,
        })
    }

    /// When the hero's open turn was first seen. All tables have one time limit, so the oldest is the most urgent.
    pub(super) fn waiting_since(&self) -> Option<Duration> {
        self.machine.waiting_since()
    }

    pub(super) fn tick(&mut self, desktop: &mut D, remote: &Remote) -> Tick {
        let Some((halt, since)) = self.ending.clone() else {
            return self.play(desktop, remote).unwrap_or_else(|halt| {
                self.stop(desktop.now(), halt);
                Tick::Wait(Wait::NONE)
            });
        };
        if self.machine.is_clicked()
            && desktop.now() < since + LAST_LOOKS
            && self.look(desktop, remote).is_ok()
        {
            return Tick::Wait(Wait::Change);
        }
        self.machine.close_turn();
        // If this cannot be written, neither can the summary, which says so.
        let _ = self.pass_on_reports(remote, None);
        Tick::Ended(self.output.sum_up(self.hands, self.net, halt))
    }

    /// Begins to end play, and says so; false if it was ending already.
    pub(super) fn stop(&mut self, now: Duration, halt: Halt) -> bool {
        self.strategist.cancel();
        let first = self.ending.is_none();
        self.ending.get_or_insert((halt, now));
        first
    }

    fn play(&mut self, desktop: &mut D, remote: &Remote) -> Result<Tick, Halt> {
        let (now, paused) = (desktop.now(), remote.is_paused());
        if !std::mem::replace(&mut self.has_begun, true) {
            self.totals.began.update(|began| began.or(Some(now)));
            let id = self.output.audience.table.and(self.client.window.id());
            self.output.emit(Entry::Start(Start {
                window: id.map(|id| id.to_string()),
                ..self.options.start()
            }))?;
            return Ok(Tick::Input(InputRequest::Raise));
        }
        if !paused {
            self.think(now, remote)?;
            if self.machine.is_deciding() && self.looked.is_some_and(|at| now < at + SLOW_LOOK) {
                return Ok(Tick::Wait(Wait::Standing));
            }
        }
        let wanted = self.look(desktop, remote)?;
        if let Err(error) = self.client.window.check(desktop) {
            Failure::from(error).tolerate()?;
        }
        if let Some(fault) = self.watchdog.fault() {
            let fault = self.options.profile.with_advice(fault);
            return Err(Halt(Stopped::Unreadable, Some(fault)));
        }
        if !self.in_hand {
            self.check_limits()?;
        } else if self.options.mode == Mode::Watch
            && self.options.limits.time_is_up(&self.totals, now)
        {
            // A bot that only watches has no stake in the hand, and no way to end it.
            return Err(Halt(Stopped::Duration, None));
        }
        if paused {
            self.machine.paused(now);
            self.watchdog.paused();
            return Ok(Tick::Wait(Wait::Standing));
        }
        match self.open_dialog(desktop) {
            Ok(answer) => Ok(answer.map_or(wanted, Tick::Input)),
            Err(error) => (Failure::from(error).tolerate()).map(|_| Tick::Wait(Wait::Change)),
        }
    }

    /// Passes the strategy's answer to the state machine, once there is one.
    fn think(&mut self, now: Duration, remote: &Remote) -> Result<(), Halt> {
        let Some(decision) = self.strategist.poll()? else {
            return Ok(());
        };
        let fault = decision.fault.as_ref();
        self.output
            .notice(fault.map(|fault| format!("hand {}: {fault}", self.hands)))?;
        self.machine.decided(now, decision);
        self.pass_on_reports(remote, None)
    }

    /// The table's reading and its place, or why there is none to play on.
    fn view(&mut self, desktop: &mut D, window: Option<Rect>) -> Result<Poll<Sight>, DesktopError> {
        let (id, now) = (self.client.window.id(), desktop.now());
        let lost = |why| Ok(Poll::Ready(Err(why)));
        let Some(window) = window else {
            return lost(Hindrance::Closed);
        };
        let Some(visible) = window.intersection(desktop.screen()) else {
            return lost(Hindrance::Other("its window is off the screen".to_owned()));
        };
        let viewport = Viewport::new(desktop, id, visible)?;
        self.cover.update(now, viewport.is_covered());
        if let Some(id) = id.filter(|_| self.options.mode == Mode::Play)
            && desktop.is_frozen(id)?
        {
            return lost(Hindrance::Frozen);
        }
        let (reading, table) = match self.reader.look(desktop, &viewport)? {
            Poll::Pending => return Ok(Poll::Pending),
            Poll::Ready(View::Lost(_)) if self.cover.is_there() => return lost(Hindrance::Covered),
            Poll::Ready(View::Lost(why)) => return lost(Hindrance::Other(why)),
            Poll::Ready(View::Table(reading, table)) => (reading, table),
        };
        self.client.window.found_at(desktop, table)?;
        // A turn is played under a cover only if that stays, and hides nothing that a decision needs.
        if self.cover.is_there()
            && is_hero_turn(&reading)
            && (self.cover.may_lift(now) || !self.machine.can_decide(&reading))
        {
            return lost(Hindrance::Covered);
        }
        Ok(Poll::Ready(Ok((reading, FrameGeometry { window, table }))))
    }

    /// Takes one frame through the state machine, and gives what that needs next.
    fn look(&mut self, desktop: &mut D, remote: &Remote) -> Result<Tick, Halt> {
        let (now, window) = (desktop.now(), self.client.window.area(desktop));
        let sight = match window.clone().and_then(|it| self.view(desktop, it)) {
            Ok(Poll::Pending) => return Ok(Tick::Wait(Wait::Standing)),
            Ok(Poll::Ready(sight)) => sight,
            Err(error) => Err(Hindrance::Other(Failure::from(error).tolerate()?)),
        };
        if let Some(looked) = self.looked.filter(|_| self.is_held_up || sight.is_err()) {
            self.machine.excuse(looked..now);
        }
        (self.looked, self.middle) = (Some(now), None);
        let (tick, hindrance, unclear) = match sight {
            Ok((reading, at)) => {
                let tick = self.step(now, remote, &reading, at)?;
                let board = reading.board.clone().known();
                self.middle = (board.filter(|it| !it.is_empty())).zip(reading.pot.value());
                let turn = reading.hero_turn;
                let hidden = (turn == Field::Unreadable)
                    .then(|| Hindrance::Other("its buttons are covered or unreadable".to_owned()));
                let unclear = turn != Field::Value(false) && !self.machine.unreadable().is_empty();
                (tick, hidden, unclear)
            }
            Err(hindrance) => {
                self.machine.table_lost();
                self.show(Err(hindrance.cause()));
                (Tick::Wait(Wait::For(SLOW_LOOK)), Some(hindrance), true)
            }
        };
        self.wait_out(now, hindrance)?;
        let clipped =
            (window.ok().flatten()).is_some_and(|it| unclear && !desktop.screen().encloses(it));
        // On the way to the next game, what covers the table is a dialog to answer.
        let is_changing = (self.client.change.as_ref()).is_some_and(|it| !it.is_over(now));
        let may_raise = self.options.mode == Mode::Play && matches!(tick, Tick::Wait(_));
        let raises = may_raise && (clipped || !is_changing && self.cover.raise(now));
        let raise = raises.then_some(Tick::Input(InputRequest::Raise));
        Ok(raise.unwrap_or(tick))
    }

    /// Notes what holds play up, if anything does, and ends play once that has lasted too long.
    fn wait_out(&mut self, now: Duration, hindrance: Option<Hindrance>) -> Result<(), Halt> {
        self.is_held_up = hindrance.is_some();
        let cause = hindrance.as_ref().map(Hindrance::cause);
        match (self.watchdog.unseen.update(now, cause), &hindrance) {
            (Err(_), Some(Hindrance::Closed)) if self.output.audience.table.is_some() => {
                Err(Halt(Stopped::Closed, None))
            }
            (outage, Some(Hindrance::Frozen)) => {
                self.machine.frozen(now);
                // Input that could not be sent is not being tried meanwhile.
                self.watchdog.unreached = Outage::default();
                let notice = outage.map_err(|why| Halt(Stopped::NoEffect, Some(why)))?;
                self.output.notice(notice)
            }
            (outage, _) => self.output.outage(outage, self.reader.frame()),
        }
    }

    fn step(
        &mut self,
        now: Duration,
        remote: &Remote,
        reading: &Reading,
        at: FrameGeometry,
    ) -> Result<Tick, Halt> {
        let believed = self.machine.without_false_stack(reading);
        let command = self.machine.step(now, reading);
        self.pass_on_reports(remote, Some(reading))?;
        let standstill = (self.watchdog).see(now, reading, self.machine.unreadable());
        self.output.notice(standstill)?;
        self.show(Ok(believed.as_ref().unwrap_or(reading)));
        if !self.machine.is_deciding() {
            self.strategist.cancel();
        }
        Ok(match command {
            Command::Decide(question) => {
                self.watchdog.has_read_turn = true;
                self.output.recorder.keep_turn(self.reader.frame(), reading);
                let thinking = question.budget(self.options.seed, self.options.effort);
                self.strategist.ask(question.spot, thinking);
                Tick::Wait(Wait::NONE)
            }
            Command::Settle(time) => Tick::Wait(Wait::For(time)),
            Command::Idle if self.machine.is_deciding() => Tick::Wait(Wait::Standing),
            Command::Idle => {
                if reading.hero_turn == Field::Value(false) {
                    self.watchdog.unreached = Outage::default();
                }
                Tick::Wait(Wait::Change)
            }
            input => Tick::Input(InputRequest::Play(input, at)),
        })
    }

    /// The answer to a dialog that has come up on the way to the next game, if one has.
    fn open_dialog(&self, desktop: &mut D) -> Result<Option<InputRequest>, DesktopError> {
        let (now, InputTarget { window, change, .. }) = (desktop.now(), &self.client);
        let Some(change) = change.as_ref().filter(|change| !change.is_over(now)) else {
            return Ok(None);
        };
        let dialogs = &self.options.profile.play.dialogs;
        let due = change.due(now, Some(window), dialogs, &desktop.windows()?);
        Ok(due.map(|(dialog, keys)| InputRequest::Answer(dialog, keys.to_vec())))
    }

    /// Takes the outcome of the input that the last tick asked for.
    pub(super) fn sent(
        &mut self,
        now: Duration,
        remote: &Remote,
        request: &InputRequest,
        outcome: Result<(), Failure>,
    ) -> Wait {
        let take_outcome = || {
            let cause = outcome.err().map(Failure::tolerate).transpose()?;
            // Several tables take the focus from each other all the time.
            let is_alone = self.output.audience.table.is_none();
            if std::mem::take(&mut self.client.keys_withheld) && is_alone && now >= self.next_notice
            {
                self.next_notice = now + NOTICE_GAP;
                let message = "keys were withheld, as another window had the keyboard focus";
                self.output.notice(Some(message.to_owned()))?;
            }
            let InputRequest::Play(command, _) = request else {
                // The screen gets a moment to follow, unless it has yet to be read at all.
                return Ok(self.looked.map_or(Wait::NONE, |_| Wait::For(SLOW_LOOK)));
            };
            self.is_held_up |= cause.is_some();
            if cause.is_none() {
                self.machine.sent(now, command);
                if let Command::Click(control) = command
                    && let ControlKind::Sit(seat) = control.kind
                {
                    self.reader.sit_at(seat);
                }
            }
            let outage = self.watchdog.unreached.update(now, cause.as_deref());
            self.output.outage(outage, self.reader.frame())?;
            self.pass_on_reports(remote, None)?;
            Ok(cause.map_or(Wait::NONE, |_| Wait::Change))
        };
        take_outcome().unwrap_or_else(|halt| {
            self.stop(now, halt);
            Wait::NONE
        })
    }

    /// Acts on what the state machine has concluded, from `reading` if it has just had one.
    fn pass_on_reports(&mut self, remote: &Remote, reading: Option<&Reading>) -> Result<(), Halt> {
        let reports = self.machine.reports();
        for report in &reports {
            self.strategist.tell(report);
            match (report, reading) {
                (Report::Advanced, _) => self.watchdog.end_standstill(),
                (&Report::HandStarted(hand), _) => {
                    (self.totals.hands).update(|all| all + hand.saturating_sub(self.hands));
                    (self.hands, self.in_hand, self.client.change) = (hand, true, None);
                }
                (Report::HandEnded(result, tracker), _) => {
                    (self.net, self.in_hand) = (self.net.saturating_add(result.net), false);
                    (self.totals.net).update(|all| all.saturating_add(result.net));
                    self.output.hand_ended(*result, tracker.as_deref())?;
                    self.check_limits()?;
                }
                (Report::Acted(taken), _) => {
                    remote.acted();
                    self.output.acted(taken)?;
                    self.output.notice(self.watchdog.acted(taken))?;
                }
                (Report::Seen, Some(reading)) => self.output.seen(reading)?,
                (Report::Unreadable, Some(reading)) => {
                    self.output.recorder.keep_turn(self.reader.frame(), reading);
                    let saved = self.output.recorder.save_unreadable(self.reader.frame())?;
                    let (hand, fields) = (self.hands, self.machine.unreadable().join(", "));
                    if !self.watchdog.may_fall_back(reading) {
                        let why = format!(
                            "the table cannot be read, so the bot has left the turn to you; unreadable: {fields}{saved}; check the client's look with `railbird doctor`, or make a profile for it with `railbird calibrate auto`"
                        );
                        return Err(Halt(Stopped::Unreadable, Some(why)));
                    }
                    self.output.notice(Some(format!(
                        "hand {hand}: the turn could not be read in time; unreadable: {fields}{saved}"
                    )))?;
                }
                (Report::Seen | Report::Unreadable, None) | (Report::Vacated(_), _) => {}
                (Report::Stuck, _) => {
                    let why = "the client ignores the bot's clicks, or is frozen; `railbird doctor` checks input";
                    return Err(Halt(Stopped::NoEffect, Some(why.to_owned())));
                }
            }
        }
        if reports.contains(&Report::Advanced) {
            self.output.hand_advanced(self.machine.tracker());
        }
        Ok(())
    }

    fn check_limits(&self) -> Result<(), Halt> {
        let reached = (self.options.limits).reached(&self.totals, self.looked.unwrap_or_default());
        reached.map_or(Ok(()), |why| Err(Halt(why, None)))
    }

    fn show(&mut self, reading: Result<&Reading, &str>) {
        self.output.audience.tell().seen(&Status {
            reading,
            phase: self.machine.phase(),
            strategy: self.strategist.strategy(),
        });
    }
}
