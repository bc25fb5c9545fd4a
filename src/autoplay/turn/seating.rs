//! What keeps the hero in a game: a seat, a rebuy, the next game, and leaving one.

use std::time::Duration;

use super::command::Command;
use super::settings::{MOST_RETRIES, Settings};
use crate::autoplay::track::Report;
use crate::autoplay::track::fields::{board_size, hero_bet, hero_is_out};
use crate::game::Chips;
use crate::vision::{Control, ControlKind, Field, Reading};

/// A game that has looked lost or won for this long is so; a showdown is over sooner.
const OUT_OF_GAME: Duration = Duration::from_millis(1500);

#[derive(Debug, Default)]
pub struct Seating {
    /// Leave the seat, and sit down afresh, once the stack is this much above what it began at.
    bank_at: Option<Chips>,
    can_leave_game: bool,
    starting_stack: Option<Chips>,
    busted_since: Option<Duration>,
    over_since: Option<Duration>,
    /// Since when the next hand has been on offer.
    offered_since: Option<Duration>,
    lag_limit: Duration,
    /// The latest pot and size of the board. Some clients wait for a click at each step of a hand.
    stage: Option<(Chips, usize)>,
    /// How much input has gone out since the hero was last dealt in, or such a hand went on.
    tries: u32,
    next_try: Duration,
}

/// Whether one player has all the chips. This shows the end of a game in any language, which the
/// button that starts the next does not.
fn is_game_over(reading: &Reading) -> bool {
    let is_empty = |chips: Field<Chips>| chips.known() == Some(Chips::ZERO);
    let stacks = reading.seats.iter().map(|seat| seat.stack);
    let mut with_chips = stacks.filter(|&stack| !is_empty(stack));
    let winner = matches!(with_chips.next(), Some(Field::Value(_)));
    winner && with_chips.next().is_none() && is_empty(reading.pot)
}

impl Seating {
    pub fn new(settings: &Settings) -> Seating {
        Seating {
            bank_at: settings.bank_at,
            can_leave_game: settings.play.can_leave_game(),
            lag_limit: settings.lag_limit(),
            ..Seating::default()
        }
    }

    /// Takes note of any reading, steady or not: a game without the hero may never hold still.
    pub fn watch(&mut self, now: Duration, reading: &Reading) {
        let in_game = reading.stack.value() > Some(Chips::ZERO) || reading.hole.value().is_some();
        let stage = reading.pot.value().zip(board_size(reading));
        let offer = reading.control(ControlKind::NextHand);
        self.offered_since = offer.map(|_| self.offered_since.unwrap_or(now));
        if offer.is_some() && stage.is_some() && stage != self.stage {
            (self.stage, self.tries) = (stage, 0);
        }
        let offers_next = reading.control(ControlKind::NewGame).is_some();
        let over = self.can_leave_game && !offers_next && is_game_over(reading);
        self.over_since = over.then(|| self.over_since.unwrap_or(now));
        if in_game || offers_next {
            self.busted_since = None;
        } else if reading.stack.known() == Some(Chips::ZERO) && hero_is_out(reading) {
            self.busted_since.get_or_insert(now);
        }
    }

    /// The hero was dealt the hand that `reading` shows.
    pub fn dealt_in(&mut self, reading: &Reading) {
        let chips = reading.stack.value().map(|stack| stack + hero_bet(reading));
        self.starting_stack = self.starting_stack.or(chips);
        (self.tries, self.next_try) = (0, Duration::ZERO);
    }

    /// The input that is due, once the last has had time to take effect.
    pub fn due(&self, now: Duration, reading: &Reading, steady: bool) -> Option<Command> {
        if now < self.next_try {
            return None;
        }
        let left_behind = self.can_leave_game
            && (self.busted_since.or(self.over_since))
                .is_some_and(|since| now >= since + OUT_OF_GAME);
        // A showdown may glitter for as long as it waits.
        let has_lasted = (self.offered_since).is_some_and(|since| now >= since + self.lag_limit);
        let control = self.control(reading).filter(|_| steady || has_lasted);
        let click = control.copied().map(Command::Click);
        click.or(left_behind.then_some(Command::LeaveGame))
    }

    fn control<'a>(&self, reading: &'a Reading) -> Option<&'a Control> {
        let stack = reading.stack.known();
        let goal = (self.starting_stack.zip(self.bank_at)).map(|(start, gain)| start + gain);
        let to_bank = goal.is_some() && stack >= goal;
        reading.controls.iter().find(|control| match control.kind {
            ControlKind::NewGame | ControlKind::NextHand => true,
            ControlKind::Rebuy => stack == Some(Chips::ZERO),
            ControlKind::Sit(_) => reading.hero == Field::Absent,
            ControlKind::Leave => to_bank && hero_is_out(reading),
            _ => false,
        })
    }

    /// Input that has gone out has yet to be taken, and the table's look means nothing.
    pub fn postpone(&mut self, now: Duration) {
        (self.busted_since, self.over_since) = (None, None);
        if self.tries > 0 {
            self.next_try = now + self.lag_limit;
        }
    }

    /// That input has gone out. Reports a client that has ignored too much of it.
    pub fn sent(&mut self, now: Duration) -> Option<Report> {
        (self.busted_since, self.over_since) = (None, None);
        (self.tries, self.next_try) = (self.tries + 1, now + self.lag_limit);
        (self.tries > MOST_RETRIES).then_some(Report::Stuck)
    }
}
