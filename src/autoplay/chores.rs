//! What keeps the hero in a game: a seat, a rebuy, the next game, and leaving one.

use std::time::Duration;

use super::plan::Sent;
use super::report::Command;
use super::spot::hero_is_out;
use crate::game::Chips;
use crate::vision::{Control, ControlKind, Field, Reading};

/// A busted hero is sure to be out of the game after this long; a showdown is over sooner.
const OUT_OF_GAME: Duration = Duration::from_millis(1500);

#[derive(Debug, Default)]
pub(super) struct Chores {
    /// Leave the seat, and sit down afresh, once the stack is this much above what it began at.
    bank_at: Option<Chips>,
    can_leave_game: bool,
    starting_stack: Option<Chips>,
    busted_since: Option<Duration>,
    sent: Option<Sent>,
}

impl Chores {
    pub fn new(bank_at: Option<Chips>, can_leave_game: bool) -> Chores {
        Chores {
            bank_at,
            can_leave_game,
            ..Chores::default()
        }
    }

    /// Takes note of any reading, steady or not: a game without the hero may never hold still.
    pub fn watch(&mut self, now: Duration, reading: &Reading) {
        let in_game = reading
            .stack
            .value()
            .is_some_and(|stack| stack > Chips::ZERO)
            || reading.hole.value().is_some();
        if in_game || reading.control(ControlKind::NewGame).is_some() {
            self.busted_since = None;
        } else if reading.stack.known() == Some(Chips::ZERO) && hero_is_out(reading) {
            self.busted_since.get_or_insert(now);
        }
    }

    /// The hero was dealt a hand, with these chips.
    pub fn dealt_in(&mut self, chips: Option<Chips>) {
        self.starting_stack = self.starting_stack.or(chips);
        self.sent = None;
    }

    /// The chore that is due, if the last one has had `patience` to take effect.
    pub fn due(
        &self,
        now: Duration,
        reading: &Reading,
        steady: bool,
        patience: Duration,
    ) -> Option<Command> {
        if self.sent.is_some_and(|sent| now < sent.last + patience) {
            return None;
        }
        let left_behind = self.can_leave_game
            && self
                .busted_since
                .is_some_and(|since| now >= since + OUT_OF_GAME);
        let click = self
            .control(reading)
            .filter(|_| steady)
            .copied()
            .map(Command::Click);
        click.or(left_behind.then_some(Command::LeaveGame))
    }

    fn control<'a>(&self, reading: &'a Reading) -> Option<&'a Control> {
        let stack = reading.stack.known();
        let to_bank = self
            .bank_at
            .zip(self.starting_stack)
            .zip(stack)
            .is_some_and(|((gain, start), stack)| stack >= start + gain);
        reading.controls.iter().find(|control| match control.kind {
            ControlKind::NewGame => true,
            ControlKind::Rebuy => stack == Some(Chips::ZERO),
            ControlKind::Sit(_) => reading.hero == Field::Absent,
            ControlKind::Leave => to_bank && hero_is_out(reading),
            ControlKind::Act(_) | ControlKind::Amount => false,
        })
    }

    /// A chore went out; returns how many have since the hero was last dealt in.
    pub fn done(&mut self, now: Duration) -> u32 {
        self.busted_since = None;
        self.sent.insert(Sent::again(self.sent, now)).count
    }
}
