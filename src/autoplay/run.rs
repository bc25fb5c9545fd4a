//! The loop: look, ask the state machine, carry out its command, and say what happened.

use std::io;
use std::time::Duration;

use image::RgbImage;

use super::eyes::{Eyes, Sight};
use super::journal::{Decided, Entry, Stopped, Summary};
use super::keeper::Keeper;
use super::machine::{Machine, Mode};
use super::operator::{Layout, Operator, Refusal};
use super::remote::Remote;
use super::report::{Command, Question, Report};
use super::session::{Glance, Observer, Options, Session};
use super::thinker::{Thinker, thinking};
use crate::desktop::{Desktop, DesktopError};
use crate::vision::{Control, ControlKind, Field, Reading, Rect};

/// A table that stays out of sight or reach for this long ends play.
const LOST_LIMIT: Duration = Duration::from_secs(30);
/// Shorter trouble than this, such as an animation, is not worth a notice.
const LOST_NOTICE: Duration = Duration::from_secs(3);
/// The longest that the bot goes without a look.
const IDLE: Duration = Duration::from_millis(100);
/// After a stop, a click that has gone out gets this long to show, so that it is reported.
const LAST_LOOK: Duration = Duration::from_millis(300);

/// Why the loop ends.
struct Halt(Stopped, Option<String>);

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Halt {
        let advice = if error.kind() == io::ErrorKind::StorageFull {
            "; the disk is full, so free some space"
        } else {
            ""
        };
        Halt(Stopped::WriteFailed, Some(format!("{error}{advice}")))
    }
}

/// A spell in which the table could not be seen or reached.
struct Trouble {
    since: Duration,
    noticed: bool,
}

pub(super) fn run<D: Desktop + ?Sized>(
    session: Session<'_, D>,
    remote: &Remote,
    observer: &mut dyn Observer,
) -> Summary {
    let Session {
        desktop,
        eyes,
        window,
        strategy,
        options,
        keeper,
    } = session;
    let thinker = match Thinker::new(strategy) {
        Ok(thinker) => thinker,
        Err(error) => {
            return Summary {
                hands: 0,
                net: 0,
                stopped: Stopped::StrategyFailed,
                message: Some(error.to_string()),
            };
        }
    };
    let mut run = Run {
        operator: Operator::new(desktop, window, options.conduct.play.clone()),
        machine: Machine::new(options.conduct.clone()),
        began: desktop.now(),
        desktop,
        eyes,
        thinker,
        options,
        keeper,
        remote,
        observer,
        hands: 0,
        net: 0,
        in_hand: false,
        unseen: None,
        unreached: None,
        turn_frame: None,
    };
    let Err(halt) = run.play();
    run.finish(halt)
}

struct Run<'a, D: Desktop + ?Sized> {
    desktop: &'a mut D,
    eyes: &'a mut dyn Eyes<D>,
    operator: Operator,
    machine: Machine,
    thinker: Thinker,
    options: Options,
    keeper: Keeper,
    remote: &'a Remote,
    observer: &'a mut dyn Observer,
    began: Duration,
    hands: u64,
    net: i64,
    in_hand: bool,
    unseen: Option<Trouble>,
    unreached: Option<Trouble>,
    /// The frame that the open turn was decided on, while recording.
    turn_frame: Option<RgbImage>,
}

/// Lets a passing failure pass, as the text of it.
fn tolerate(error: DesktopError) -> Result<String, Halt> {
    match error {
        DesktopError::Passing(why) => Ok(why),
        DesktopError::Fatal(why) => Err(Halt(Stopped::DisplayLost, Some(why))),
    }
}

fn check_for_stop<D: Desktop + ?Sized>(
    remote: &Remote,
    operator: &mut Operator,
    desktop: &mut D,
) -> Result<(), Halt> {
    if remote.is_stopped() {
        return Err(Halt(Stopped::Interrupted, None));
    }
    if operator.in_corner(desktop) {
        return Err(Halt(Stopped::Corner, None));
    }
    Ok(())
}

impl<D: Desktop + ?Sized> Run<'_, D> {
    fn play(&mut self) -> Result<std::convert::Infallible, Halt> {
        self.emit(&Entry::Start(self.options.start.clone()))?;
        self.present()?;
        loop {
            let step = self.look()?;
            check_for_stop(self.remote, &mut self.operator, self.desktop)?;
            if !self.in_hand {
                self.check_limits()?;
            } else if self.options.conduct.mode == Mode::Watch
                && self.options.limits.time_is_up(self.elapsed())
            {
                // A bot that only watches has no stake in the hand, and no way to end it.
                return Err(Halt(Stopped::Duration, None));
            }
            if self.remote.is_paused() {
                // Real time, so that a table with a virtual clock stands still.
                std::thread::sleep(Duration::from_millis(30));
                self.machine.held(self.desktop.now());
                (self.unseen, self.unreached) = (None, None);
                continue;
            }
            if let Err(error) = self.operator.answer_dialogs(self.desktop) {
                tolerate(error)?;
            }
            match step {
                Some((command, layout)) => self.carry_out(command, layout)?,
                None => self.desktop.sleep(IDLE / 2),
            }
        }
    }

    fn finish(mut self, Halt(stopped, message): Halt) -> Summary {
        let until = self.desktop.now() + LAST_LOOK;
        while self.machine.awaits_effect() && self.desktop.now() < until && self.look().is_ok() {
            self.desktop.idle(IDLE / 5);
        }
        let summary = Summary {
            hands: self.hands,
            net: self.net,
            stopped,
            message,
        };
        // Where writing is what failed, the caller still has the summary to show.
        match self.emit(&Entry::Summary(summary.clone())) {
            Err(Halt(stopped, message)) if !summary.stopped.is_fault() => Summary {
                stopped,
                message,
                ..summary
            },
            _ => summary,
        }
    }

    fn present(&mut self) -> Result<(), Halt> {
        self.operator
            .present(self.desktop)
            .or_else(|error| tolerate(error).map(drop))
    }

    fn sight(&mut self) -> Result<(Sight, Option<Rect>), DesktopError> {
        let Some(area) = self.operator.window.area(self.desktop)? else {
            return Ok((
                Sight::Lost("its window is closed or minimised".to_owned()),
                None,
            ));
        };
        let Some(visible) = area.intersection(self.desktop.screen()) else {
            return Ok((
                Sight::Lost("its window is off the screen".to_owned()),
                Some(area),
            ));
        };
        Ok((self.eyes.look(self.desktop, visible)?, Some(area)))
    }

    /// Takes one frame through the state machine, and gives its command.
    fn look(&mut self) -> Result<Option<(Command, Layout)>, Halt> {
        let now = self.desktop.now();
        let (sight, window) = match self.sight() {
            Ok(seen) => seen,
            Err(error) => (Sight::Lost(tolerate(error)?), None),
        };
        let (step, trouble) = match (&sight, window) {
            (Sight::Table(reading, table), Some(window)) => {
                let command = self.machine.step(now, reading);
                self.pass_on_reports(Some(reading))?;
                if reading.hero_turn == Field::Value(false) && command == Command::Idle {
                    self.unreached = None;
                }
                let hidden = reading.hero_turn == Field::Unreadable;
                (
                    Some((
                        command,
                        Layout {
                            window,
                            table: *table,
                        },
                    )),
                    hidden.then_some("its buttons are covered or unreadable"),
                )
            }
            (Sight::Lost(why), _) => (None, Some(why.as_str())),
            (Sight::Table(..), None) => (None, None),
        };
        if step.is_none() {
            self.machine.blind();
        }
        if let Some(strategy) = self.thinker.strategy() {
            let reading = match &sight {
                Sight::Table(reading, _) => Ok(&**reading),
                Sight::Lost(why) => Err(why.as_str()),
            };
            self.observer.seen(&Glance {
                now,
                reading,
                phase: self.machine.phase(),
                strategy,
            });
        }
        let spell = self.unseen.take();
        self.unseen = self.endure(spell, trouble)?;
        let off_screen =
            window.is_some_and(|area| area.intersection(self.desktop.screen()) != Some(area));
        let clipped = trouble.is_some() || self.machine.is_unclear();
        if off_screen && clipped && self.options.conduct.mode == Mode::Play {
            self.present()?;
        }
        Ok(step)
    }

    /// Carries a spell of trouble on, or ends it if there is no `cause` now.
    fn endure(
        &mut self,
        spell: Option<Trouble>,
        cause: Option<&str>,
    ) -> Result<Option<Trouble>, Halt> {
        let Some(cause) = cause else {
            if spell.is_some_and(|spell| spell.noticed) {
                self.notice("the table is back".to_owned())?;
            }
            return Ok(None);
        };
        let now = self.desktop.now();
        let mut spell = spell.unwrap_or(Trouble {
            since: now,
            noticed: false,
        });
        if now >= spell.since + LOST_LIMIT {
            let saved = self.save_unreadable()?;
            let message = format!(
                "the table has been lost for {} s: {cause}{saved}",
                LOST_LIMIT.as_secs()
            );
            return Err(Halt(Stopped::TableLost, Some(message)));
        }
        if !spell.noticed && now >= spell.since + LOST_NOTICE {
            spell.noticed = true;
            self.notice(format!("waiting for the table: {cause}"))?;
        }
        Ok(Some(spell))
    }

    fn carry_out(&mut self, command: Command, layout: Layout) -> Result<(), Halt> {
        let sent = match command {
            Command::Settle(wait) => {
                self.desktop.sleep(wait.min(IDLE));
                return Ok(());
            }
            Command::Idle => {
                self.desktop.idle(IDLE);
                return Ok(());
            }
            Command::Decide(question) => return self.decide(*question),
            Command::Click(control) => self.click(control, layout),
            Command::Type(field, amount) => self.operator.fill(
                self.desktop,
                layout,
                field.area,
                &(self.options.spell)(amount),
            ),
            Command::LeaveGame => self.operator.leave_game(self.desktop, layout),
        };
        let cause = match sent {
            Ok(()) => None,
            Err(Refusal::Unsafe(why)) => Some(why.to_owned()),
            Err(Refusal::Desktop(error)) => Some(tolerate(error)?),
        };
        match cause {
            None => self.machine.done(self.desktop.now()),
            Some(_) => self.desktop.idle(IDLE),
        }
        let spell = self.unreached.take();
        self.unreached = self.endure(spell, cause.as_deref())?;
        self.pass_on_reports(None)
    }

    fn click(&mut self, control: Control, layout: Layout) -> Result<(), Refusal> {
        if control.kind == ControlKind::NewGame {
            self.operator.expect_dialogs(self.desktop)?;
        }
        self.operator.click(self.desktop, layout, control.area)?;
        if let ControlKind::Sit(seat) = control.kind {
            self.eyes.sit_at(seat);
        }
        Ok(())
    }

    fn decide(&mut self, question: Question) -> Result<(), Halt> {
        self.keep_turn_frame();
        let thinking = thinking(self.options.start.seed, &question);
        let keep_waiting = || check_for_stop(self.remote, &mut self.operator, self.desktop);
        let decision = self
            .thinker
            .decide(question.situation, thinking, keep_waiting)?;
        let decision = decision.ok_or_else(|| {
            Halt(
                Stopped::StrategyFailed,
                Some("the strategy crashed".to_owned()),
            )
        })?;
        if let Some(fault) = &decision.fault {
            self.notice(format!("hand {}: {fault}", question.hand))?;
        }
        self.machine.decided(self.desktop.now(), decision);
        self.pass_on_reports(None)
    }

    fn keep_turn_frame(&mut self) {
        self.turn_frame = self
            .eyes
            .frame()
            .filter(|_| self.keeper.is_recording())
            .cloned();
    }

    /// Acts on what the state machine has concluded, from `reading` if it has just had one.
    fn pass_on_reports(&mut self, reading: Option<&Reading>) -> Result<(), Halt> {
        for report in self.machine.reports() {
            match report {
                Report::Seen => {
                    if let Some(reading) = reading {
                        self.record(reading, None, None)?;
                    }
                }
                Report::Game(event) => self.thinker.observe(&event),
                Report::HandStarted(hand) => {
                    (self.hands, self.in_hand) = (hand, true);
                    self.operator.game_began();
                }
                Report::HandEnded(result) => {
                    (self.net, self.in_hand) = (self.net.saturating_add(result.net), false);
                    self.emit(&Entry::Hand(result))?;
                    self.check_limits()?;
                }
                Report::Acted(taken) => {
                    let decided = Decided::new(&taken, self.options.conduct.mode != Mode::Play);
                    self.remote.acted();
                    self.observer.acted(&taken);
                    self.emit(&Entry::Decision(decided.clone()))?;
                    let frame = self.turn_frame.take();
                    self.record(&taken.reading, frame.as_ref(), Some(&decided))?;
                }
                Report::Unreadable => {
                    self.keep_turn_frame();
                    let saved = self.save_unreadable()?;
                    self.notice(format!(
                        "hand {}: the turn could not be read in time{saved}",
                        self.hands
                    ))?;
                }
                Report::Stuck => {
                    let message =
                        "the client ignores the bot's clicks; `railbird doctor` checks input";
                    return Err(Halt(Stopped::NoEffect, Some(message.to_owned())));
                }
            }
        }
        Ok(())
    }

    fn elapsed(&self) -> Duration {
        self.desktop.now() - self.began
    }

    fn check_limits(&self) -> Result<(), Halt> {
        self.options
            .limits
            .reached(self.hands, self.net, self.elapsed())
            .map_or(Ok(()), |why| Err(Halt(why, None)))
    }

    fn record(
        &mut self,
        reading: &Reading,
        frame: Option<&RgbImage>,
        decided: Option<&Decided>,
    ) -> Result<(), Halt> {
        self.keeper
            .record(reading, frame, decided)?
            .map_or(Ok(()), |message| self.notice(message))
    }

    /// Saves the last frame, and gives the end of a sentence that says where.
    fn save_unreadable(&mut self) -> Result<String, Halt> {
        let saved = self
            .eyes
            .frame()
            .map(|frame| self.keeper.unreadable(frame))
            .transpose()?;
        Ok(saved.flatten().map_or(String::new(), |path| {
            format!("; the frame is in {}", path.display())
        }))
    }

    fn notice(&mut self, message: String) -> Result<(), Halt> {
        self.emit(&Entry::Notice { message })
    }

    fn emit(&mut self, entry: &Entry) -> Result<(), Halt> {
        let kept = self.keeper.entry(entry);
        Ok(self.observer.entry(entry).and(kept)?)
    }
}
