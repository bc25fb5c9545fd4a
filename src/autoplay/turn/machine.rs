//! The state machine: readings and the time in, commands and reports out. It does nothing itself.

use std::ops::Range;
use std::time::Duration;

use super::command::Command;
use super::seating::Seating;
use super::settings::{Mode, Settings};
use super::state::{Steady, Turns};
use crate::autoplay::track::debounce::Debounce;
use crate::autoplay::track::fields::{hero_seat, is_hero_turn};
use crate::autoplay::track::key::{TurnKey, while_sizing};
use crate::autoplay::track::{GameTracker, Phase, Relation, Report};
use crate::game::Chips;
use crate::game::infer::Tracker;
use crate::strategy::Decision;
use crate::vision::{Control, ControlKind, Reading};

/// Follows one table, and says what to do there.
#[derive(Debug)]
pub struct Machine {
    debounce: Debounce,
    /// Whether `hands` has had the table as it now looks.
    taken_in: bool,
    has_shown_bet: bool,
    /// The latest turn that was read in full.
    last_turn: Option<Reading>,
    hands: GameTracker,
    turns: Turns,
    seating: Seating,
}

impl Machine {
    /// A machine that has seen nothing yet; it can join a hand at any point.
    pub fn new(settings: Settings) -> Machine {
        Machine {
            debounce: Debounce::default(),
            taken_in: false,
            has_shown_bet: false,
            last_turn: None,
            hands: GameTracker::new(settings.play.infer_button),
            seating: Seating::new(&settings),
            turns: Turns::new(settings),
        }
    }

    /// Takes the reading of a frame captured at `now`, and says what to do.
    pub fn step(&mut self, now: Duration, reading: &Reading) -> Command {
        // 1. Doubt what can be doubted, and start the turn's clock.
        let continued = (self.last_turn.as_ref()).and_then(|last| while_sizing(last, reading));
        let reading = continued.as_ref().unwrap_or(reading);
        let believed = self.without_false_stack(reading);
        let false_stack = believed.as_ref().and(reading.stack.value());
        let reading = believed.as_ref().unwrap_or(reading);
        let key = self.read_turn(reading, false_stack.is_some());
        // A client may show no buttons for a moment, as it opens the menu for a size.
        if key.is_some() || reading.hero_turn.value() == Some(false) && !self.turns.is_sizing() {
            self.last_turn = key.as_ref().map(|_| reading.clone());
        }
        if is_hero_turn(reading) {
            self.turns.seen_at.get_or_insert(now);
        }
        self.seating.watch(now, reading);
        self.hands.glimpse(reading);

        // 2. Wait for the table to hold still.
        let settings = &self.turns.settings;
        self.taken_in &= !self.debounce.push(now, reading, key.as_ref());
        // The very same turn may come again in a later hand.
        self.taken_in &= !self.hands.skips_a_number(reading);
        if let Some(wait) = self.debounce.still_to_wait(now, settings.play.settle) {
            return self
                .keep_seated(now, reading, false)
                .unwrap_or(Command::Settle(wait));
        }
        let since = self.debounce.since();
        let relation = match self.taken_in {
            true => Relation::Same,
            false => (self.hands).relation(reading, now >= since + settings.lag_limit()),
        };
        let table = Steady {
            now,
            since,
            reading,
            key: key.as_ref(),
            next_hand: relation == Relation::Next,
        };

        // 3. Settle what became of the last turn. An unreadable one waits until its time is up.
        let lasted = now >= since + settings.reserve() / 2;
        if relation == Relation::Doubtful || !self.turns.review(&table, &mut self.hands) {
            return Command::Idle;
        }
        let is_due = lasted && self.turns.time_left(now).is_zero();
        if is_hero_turn(reading) && key.is_none() && !is_due {
            return Command::Idle;
        }

        // 4. Follow the hand, and play the turn or keep the seat.
        if !std::mem::replace(&mut self.taken_in, true) {
            self.take_in(&table, false_stack);
        }
        match reading.hero_turn.value() {
            Some(true) => return self.turns.play(&table, &mut self.hands),
            Some(false) => (self.turns.seen_at, self.turns.not_before) = (None, now),
            None => {}
        }
        (self.keep_seated(now, reading, true)).unwrap_or(Command::Idle)
    }

    /// The hero's turn, if `reading` shows one that can be decided. Notes what is unreadable.
    fn read_turn(&mut self, reading: &Reading, false_stack: bool) -> Option<TurnKey> {
        // A total to raise to rests on the hero's own bet, so a client that shows it must do so now.
        let shows_bet = hero_seat(reading).is_some_and(|seat| seat.bet.known().is_some());
        self.has_shown_bet |= shows_bet;
        let needs_bet = self.turns.settings.play.raise_to && reading.to_call != reading.stack;
        let can_size = shows_bet || !(self.has_shown_bet && needs_bet);
        let key = TurnKey::of(reading).filter(|_| can_size);
        let mut unreadable = reading.unreadable_fields();
        if false_stack {
            unreadable.push("which contradicts earlier readings");
        } else if is_hero_turn(reading) && key.is_none() && unreadable.is_empty() {
            unreadable.push(match can_size {
                true => "buttons, which do not fit the cards and amounts",
                false => "hero's bet",
            });
        }
        self.turns.unreadable = unreadable;
        key
    }

    fn take_in(&mut self, table: &Steady<'_>, false_stack: Option<Chips>) {
        self.hands.reports.push(Report::Seen);
        let (dealt, cards) = (self.hands.dealt, self.hands.board_size());
        self.hands.see(table.reading, table.next_hand, false_stack);
        if self.hands.dealt > dealt {
            self.seating.dealt_in(table.reading);
        }
        if self.hands.dealt > dealt || self.hands.board_size() > cards {
            // Whatever turn was open has gone, though no frame may have shown that.
            self.turns.seen_at = self.turns.seen_at.map(|at| at.max(table.since));
        }
    }

    fn keep_seated(&mut self, now: Duration, reading: &Reading, steady: bool) -> Option<Command> {
        let command = self.seating.due(now, reading, steady);
        let command = command.filter(|_| self.turns.settings.mode != Mode::Watch)?;
        // The stack may be hidden, or still be counting up its winnings, which the next hand then shows.
        let is_next_hand =
            matches!(command, Command::Click(it) if it.kind == ControlKind::NextHand);
        if !is_next_hand || reading.stack.known() == Some(Chips::ZERO) {
            self.hands.break_off(reading);
        }
        Some(command)
    }

    /// Takes the answer to the last [`Command::Decide`].
    pub fn decided(&mut self, now: Duration, decision: Decision) {
        self.turns.decided(now, decision, &mut self.hands);
    }

    /// The click or keys of the last `command` went out at `now`.
    pub fn sent(&mut self, now: Duration, command: &Command) {
        match command {
            Command::Type(..) | Command::Drag(..) => self.turns.sized(now, command),
            Command::Click(control) if control.kind.sets_size() => self.turns.sized(now, command),
            Command::Click(Control {
                kind: ControlKind::Act(_),
                ..
            }) => self.turns.clicked(now, &mut self.hands),
            _ => self.hands.reports.extend(self.seating.sent(now)),
        }
    }

    /// There was no table to read.
    pub fn table_lost(&mut self) {
        self.debounce = Debounce::default();
    }

    /// The table could not be seen or reached in this `time`, which does not count against the turn.
    pub fn excuse(&mut self, time: Range<Duration>) {
        self.turns.excuse(time);
    }

    /// The client is still frozen. It will take the input that it has been sent no sooner than `now`.
    pub fn frozen(&mut self, now: Duration) {
        self.turns.postpone(now);
        self.seating.postpone(now);
    }

    /// Whether `reading` shows a turn of the hero's with all that a decision needs, and all its buttons.
    pub fn can_decide(&mut self, reading: &Reading) -> bool {
        let believed = self.without_false_stack(reading);
        let key = self.read_turn(believed.as_ref().unwrap_or(reading), believed.is_some());
        key.is_some() && !reading.buttons_hidden
    }

    /// The user has paused play; the time until `now` does not count against the turn.
    pub fn paused(&mut self, now: Duration) {
        self.turns.seen_at = self.turns.seen_at.map(|_| now);
        self.turns.not_before = now;
    }

    /// Ends the open turn. A click whose effect has not been seen is reported as unconfirmed.
    pub fn close_turn(&mut self) {
        self.turns.close(&mut self.hands);
        self.turns.seen_at = None;
    }

    /// The hero is known from a recording to have added these chips or, with `None`, folded.
    pub fn assume(&mut self, added: Option<Chips>) {
        self.hands.hero_acted(added);
    }

    /// What has been concluded since the last call, in order.
    pub fn reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.hands.reports)
    }

    /// The hero's hand, while one is open.
    pub fn tracker(&self) -> Option<&Tracker> {
        self.hands.tracker.as_ref()
    }

    pub fn phase(&self) -> Phase {
        self.hands.phase()
    }

    /// Whether the answer to the last [`Command::Decide`] is still wanted.
    pub fn is_deciding(&self) -> bool {
        self.turns.is_deciding()
    }

    /// When the hero's turn was first seen, if one is open.
    pub fn waiting_since(&self) -> Option<Duration> {
        self.turns.seen_at
    }

    /// Whether a click has gone out and its effect has not been seen yet.
    pub fn is_clicked(&self) -> bool {
        self.turns.is_clicked()
    }

    /// The names of the fields that a decision needs, and that the latest reading lacked.
    pub fn unreadable(&self) -> &[&'static str] {
        &self.turns.unreadable
    }

    /// `reading` without the hero's stack, if earlier readings contradict that.
    pub fn without_false_stack(&self, reading: &Reading) -> Option<Reading> {
        self.hands.without_false_stack(reading)
    }
}
