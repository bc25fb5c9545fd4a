//! The steps of a turn: it is seen, decided, sized and clicked, and then the click is checked.

use std::collections::BTreeSet;
use std::mem;
use std::ops::Range;
use std::time::Duration;

use super::command::{Command, Question};
use super::plan::{Offset, Plan};
use super::settings::{MOST_RETRIES, Mode, Settings};
use super::sizer::{BetSizer, SizingStep, is_adjustable};
use crate::autoplay::track::fields::{board_size, hero_is_in, hero_is_out, is_hero_turn, is_swept};
use crate::autoplay::track::key::TurnKey;
use crate::autoplay::track::{GameTracker, Report};
use crate::game::{ActionKind, Chips, Spot};
use crate::strategy::Decision;
use crate::vision::{ControlKind, Field, Reading};

/// The least time that a strategy is given, however late the turn was read.
const LEAST_THINKING: Duration = Duration::from_millis(10);
/// The time between looks at a size that is being set.
const SIZE_LOOK: Duration = Duration::from_millis(12);
/// No client is taken to act for the hero sooner than this, nor within the time limit.
const SHORTEST_CLOCK: Duration = Duration::from_secs(10);

/// How far the hero's turn has come.
#[derive(Debug, Default)]
enum TurnState {
    /// Nothing is decided. A turn that is seen waits here until it can be read.
    #[default]
    Seen,
    /// The strategy is thinking about this turn, as it was read.
    Deciding(Box<(TurnKey, Reading, Spot)>),
    /// The action is chosen. Its amount, if it has one, is set and read back before the click.
    Sizing(Plan),
    /// Its button was last clicked at this time, and the table has yet to show the effect.
    Clicked(Plan, Duration),
    /// The table cannot say whether it took the click. The action is reported as unconfirmed once
    /// play moves on, unless the very same turn proves to be still open.
    InDoubt(Plan),
    /// The table took the click. The plan is kept, so that a stale frame is not a new turn.
    Confirmed(Plan),
    /// A dry run has reported the action, and clicks nothing.
    Advised(Plan),
}

/// A reading that has held still.
pub struct Steady<'a> {
    pub now: Duration,
    /// When the table first looked like this.
    pub since: Duration,
    pub reading: &'a Reading,
    /// The hero's turn, if it is one and can be read.
    pub key: Option<&'a TurnKey>,
    /// Whether it is of a later hand than the last.
    pub next_hand: bool,
}

/// What a steady reading says of a click.
enum ClickEffect {
    /// The client may still be drawing the effect, so the reading cannot be trusted.
    TooEarly,
    /// The very same turn is still open.
    StillOpen,
    Confirmed,
    Unknown,
    /// The turn has gone without the action, as when the clock runs out.
    Missed,
}

/// The hero's turns, one after another.
#[derive(Debug)]
pub struct Turns {
    pub settings: Settings,
    turn: TurnState,
    /// When the open turn was first seen.
    pub seen_at: Option<Duration>,
    /// The time limit runs from then or, if the turn was held up, from so much later.
    counted_from: Duration,
    /// The earliest that it can have begun, since the table may have been hidden.
    pub not_before: Duration,
    /// The latest plan to be clicked and when, whatever has been made of it since.
    last_click: Option<(Plan, Duration)>,
    /// Whether the strategy knew which sizes can be reached, when it was last asked.
    knew_sizes: bool,
    /// The names of the fields that a decision needs, and that the latest reading lacks.
    pub unreadable: Vec<&'static str>,
}

impl Turns {
    pub fn new(settings: Settings) -> Turns {
        Turns {
            settings,
            turn: TurnState::Seen,
            seen_at: None,
            counted_from: Duration::ZERO,
            not_before: Duration::ZERO,
            last_click: None,
            knew_sizes: false,
            unreadable: Vec::new(),
        }
    }

    pub fn is_deciding(&self) -> bool {
        matches!(self.turn, TurnState::Deciding(_))
    }

    pub fn is_sizing(&self) -> bool {
        matches!(self.turn, TurnState::Sizing(_))
    }

    pub fn is_clicked(&self) -> bool {
        matches!(self.turn, TurnState::Clicked(..))
    }

    fn waited(&self, now: Duration) -> Duration {
        now.saturating_sub(self.seen_at.unwrap_or(now))
    }

    /// The least time that the client is taken to give a turn.
    fn clock(&self) -> Duration {
        self.settings.time_limit.max(SHORTEST_CLOCK)
    }

    /// What is left of the time limit for reading, thinking and typing.
    pub fn time_left(&self, now: Duration) -> Duration {
        let counted = self.waited(now).min(now.saturating_sub(self.counted_from));
        (self.settings.time_limit).saturating_sub(counted + self.settings.reserve())
    }

    /// Takes `time` off what the open turn has used.
    pub fn excuse(&mut self, time: Range<Duration>) {
        if let Some(seen_at) = self.seen_at {
            let later = seen_at.max(self.counted_from) + time.end.saturating_sub(time.start);
            self.counted_from = later.min(time.end);
        }
    }

    /// Counts the input that has yet to show as sent `now`, so that it is not sent twice.
    pub fn postpone(&mut self, now: Duration) {
        if let TurnState::Clicked(_, clicked_at) = &mut self.turn {
            *clicked_at = now;
            self.last_click.iter_mut().for_each(|(_, at)| *at = now);
        }
        if let Some(sizer) = self.sizer() {
            sizer.postpone(now);
        }
    }

    fn sizer(&mut self) -> Option<&mut BetSizer> {
        match &mut self.turn {
            TurnState::Sizing(plan) | TurnState::Clicked(plan, _) | TurnState::Confirmed(plan) => {
                plan.sizer.as_mut()
            }
            _ => None,
        }
    }

    /// Step 1: the hero's turn is seen. It is carried on from where it stands, or else begun. One
    /// that cannot be read comes here only once its time is up, and gets a check or a fold.
    pub fn play(&mut self, table: &Steady<'_>, hands: &mut GameTracker) -> Command {
        let is_for = |plan: &Plan| plan.is_for(table.reading, table.key);
        let under_way = match &self.turn {
            TurnState::Seen | TurnState::InDoubt(_) => false,
            TurnState::Deciding(asked) => Some(&asked.0) == table.key,
            // A fallback gives way to a decision if its turn becomes readable before the click.
            TurnState::Sizing(plan) | TurnState::Advised(plan) => {
                is_for(plan) && plan.key.is_some() == table.key.is_some()
            }
            TurnState::Clicked(plan, _) => is_for(plan),
            // After a fallback has had its effect, a turn that looks as much like it is another.
            // A readable one may come back with other buttons, as a cover has come or gone.
            TurnState::Confirmed(plan) => plan.key.as_ref().zip(table.key).is_some_and(|it| {
                let (was, buttons) = (it.0.clone(), it.1.buttons);
                *it.1 == TurnKey { buttons, ..was } && plan.control(table.reading).is_some()
            }),
        };
        if !under_way {
            if let Some(key) = table.key {
                return self.ask(table, key, hands, Vec::new());
            }
            let Some(plan) = Plan::fallback(hands.dealt, table.reading, &self.unreadable) else {
                return Command::Idle;
            };
            self.close(hands);
            hands.reports.push(Report::Unreadable);
            self.adopt(table.now, plan, None, hands);
        }
        self.carry_out(table, hands)
    }

    /// Step 2: the strategy is asked. If it has to choose again, `sizes` are those that can be reached.
    fn ask(
        &mut self,
        table: &Steady<'_>,
        key: &TurnKey,
        hands: &mut GameTracker,
        mut sizes: Vec<Chips>,
    ) -> Command {
        let mut spot = hands.spot(key, table.reading);
        if !table.reading.controls.iter().any(|it| it.kind.sets_size()) {
            // With nothing to set it by, the buttons' own sizes are the only ones.
            let offset = self.offset(key, table.reading, hands);
            let raises = [ActionKind::Bet, ActionKind::Raise].map(ControlKind::Act);
            let offers = (table.reading.controls.iter()).filter(|it| raises.contains(&it.kind));
            let offers = offers.filter_map(|it| Some(offset.added_by(it.amount.value()?)));
            sizes.extend(offers.filter(|&it| key.to_call < it && it <= key.stack));
            sizes.extend(spot.min_raise);
            sizes.sort_unstable();
            sizes.dedup();
        }
        spot.min_raise = sizes.iter().copied().min().or(spot.min_raise);
        spot.sizes = sizes;
        self.knew_sizes = !spot.sizes.is_empty();
        let asked = (key.clone(), table.reading.clone(), spot.clone());
        self.turn = TurnState::Deciding(Box::new(asked));
        Command::Decide(Box::new(Question {
            spot,
            hand: hands.dealt,
            turn: hands.turns,
            time_left: self.time_left(table.now).max(LEAST_THINKING),
        }))
    }

    fn offset(&self, key: &TurnKey, reading: &Reading, hands: &GameTracker) -> Offset {
        let play = &self.settings.play;
        let only_if = |holds: bool, chips| if holds { chips } else { Chips::ZERO };
        Offset {
            counted: only_if(play.raise_to, hands.hero_bet(reading)),
            left_out: only_if(play.raise_by, key.to_call),
        }
    }

    /// Step 3: its answer becomes a plan, unless the turn has gone meanwhile.
    pub fn decided(&mut self, now: Duration, decision: Decision, hands: &mut GameTracker) {
        if let TurnState::Deciding(asked) = &self.turn {
            let (key, reading, spot) = &**asked;
            let offset = self.offset(key, reading, hands);
            let plan = Plan::new(hands.dealt, reading, spot, decision, offset);
            self.adopt(now, plan, Some(key.clone()), hands);
        }
    }

    fn adopt(
        &mut self,
        now: Duration,
        mut plan: Plan,
        key: Option<TurnKey>,
        hands: &mut GameTracker,
    ) {
        plan.key = key;
        self.turn = if self.settings.mode == Mode::Play {
            TurnState::Sizing(plan)
        } else {
            plan.taken.decided.latency_ms = self.waited(now).as_millis() as u64;
            hands.reports.push(Report::Acted(plan.taken.clone().into()));
            TurnState::Advised(plan)
        };
    }

    /// Step 4: the amount is set and read back, and the button is clicked. A turn that outlasts
    /// the client's lag comes here again, for another click.
    fn carry_out(&mut self, table: &Steady<'_>, hands: &mut GameTracker) -> Command {
        let Steady { now, reading, .. } = *table;
        let confirmed = matches!(self.turn, TurnState::Confirmed(_));
        let time_left = self.time_left(now);
        let is_late = !confirmed && time_left.is_zero();
        let may_have_expired = self.is_clicked() && now > self.not_before + self.clock();
        let (TurnState::Sizing(plan) | TurnState::Clicked(plan, _) | TurnState::Confirmed(plan)) =
            &mut self.turn
        else {
            return Command::Idle;
        };
        // The turn on show may be the last one clicked, which the client has yet to redraw. One
        // that comes back after it was seen to close, or after its clock may have run out, is a
        // stale frame unless it lasts.
        if let Some((last, clicked_at)) = &self.last_click
            && !last.precedes(reading)
        {
            let quiet_since = match confirmed || may_have_expired {
                true => table.since.max(*clicked_at),
                false => *clicked_at,
            };
            if now < quiet_since + self.settings.lag_limit() {
                return Command::Idle;
            }
        }
        let size = plan.size(reading);
        let Some(sizer) = &mut plan.sizer else {
            let button = plan.armed_control(reading).copied();
            return button.map_or(Command::Idle, Command::Click);
        };
        let lag = self.settings.lag_limit();
        let need = sizer.next(
            now,
            if is_late { Duration::ZERO } else { lag },
            reading,
            size,
        );
        let (has_moved, offered): (_, BTreeSet<_>) =
            (sizer.has_moved(), sizer.preset_sizes().collect());
        let close = size.filter(|&size| is_late && sizer.is_close(size));
        let short = size.filter(|&size| is_late && sizer.is_short(size));
        let is_too_late_to_move = !confirmed && !is_late && time_left < sizer.move_time();
        let size = match need {
            SizingStep::Move(_) if is_too_late_to_move => None,
            // With no time to wait, a size that may be stale will do only if it is near the wanted one.
            SizingStep::Set(_) if sizer.may_lag(now, lag) => close,
            SizingStep::Set(size) => Some(size),
            // Steps that are still on their way when time is up have reached a size that will do.
            SizingStep::Move(Command::Click(step)) if is_late && step.kind == ControlKind::More => {
                size
            }
            SizingStep::Move(Command::Drag(..)) if close.is_some() => close,
            SizingStep::Move(command) if !is_late || !has_moved => return command,
            SizingStep::Look => return Command::Settle(SIZE_LOOK),
            SizingStep::Move(_) | SizingStep::Stuck => None,
        };
        // An open menu may leave no other action, and then a smaller bet will do.
        let size = size.or(short.filter(|_| plan.without_size(reading).is_none()));
        let button = plan.armed_control(reading).copied();
        if let Some((size, button)) = size.zip(button) {
            let is_other = plan.added_by(size) != plan.taken.decided.amount;
            let may_ask_again = is_other && !self.knew_sizes && !is_late;
            if let Some(key) = table.key.filter(|_| may_ask_again)
                && !offered.is_empty()
                && !is_adjustable(reading)
            {
                let sizes = offered.into_iter().map(|it| plan.added_by(it)).collect();
                return self.ask(table, key, hands, sizes);
            }
            plan.set_added(plan.added_by(size));
            return Command::Click(button);
        }
        if !is_late {
            return Command::Idle;
        }
        self.unreadable = vec!["amount to bet"];
        self.turn = plan
            .without_size(reading)
            .map_or(TurnState::Seen, TurnState::Sizing);
        hands.reports.push(Report::Unreadable);
        Command::Settle(Duration::ZERO)
    }

    /// A move of step 4 has gone out.
    pub fn sized(&mut self, now: Duration, command: &Command) {
        if let Some(sizer) = self.sizer() {
            sizer.sent(now, command);
        }
    }

    /// The click of step 4 has gone out.
    pub fn clicked(&mut self, now: Duration, hands: &mut GameTracker) {
        let waited = self.waited(now);
        let plan = match &mut self.turn {
            TurnState::Sizing(plan) => {
                plan.taken.decided.latency_ms = waited.as_millis() as u64;
                plan.clone()
            }
            TurnState::Clicked(plan, _) | TurnState::Confirmed(plan) => {
                plan.taken.decided.retries += 1;
                plan.clone()
            }
            _ => return,
        };
        hands.hero_clicked(plan.added());
        if plan.taken.decided.retries >= MOST_RETRIES {
            hands.reports.push(Report::Stuck);
        }
        if !matches!(self.turn, TurnState::Confirmed(_)) {
            self.turn = TurnState::Clicked(plan.clone(), now);
        }
        self.last_click = Some((plan, now));
    }

    /// Step 5: the click is checked. This is the only place that decides whether one worked.
    fn click_effect(&self, plan: &Plan, clicked_at: Duration, table: &Steady<'_>) -> ClickEffect {
        let before = &plan.taken.reading;
        let after = table.reading;
        let amount = plan.taken.decided.amount;
        let deadline = clicked_at + self.settings.lag_limit();
        let folded = plan.button == ActionKind::Fold;
        let checked = plan.button == ActionKind::Check;
        let stacks = before.stack.value().zip(after.stack.known());
        let paid = stacks.map(|(was, is)| was != is);
        let unpaid = amount > Chips::ZERO && paid == Some(false);
        let dealt_on = plan.is_dealt_on(after);
        // With the board covered, the next street's turn looks just like this one.
        let blind_check = checked && board_size(before).is_none();

        // The client's clock can end a turn too. So the end confirms the click only if it came
        // promptly after a click that was itself in time, or if the hero has paid or plays on.
        let prompt = table.since <= deadline && clicked_at <= self.not_before + self.clock();
        let proved = !table.next_hand && (paid == Some(true) || (!folded && hero_is_in(after)));
        let ended = match prompt || proved {
            true => ClickEffect::Confirmed,
            false => ClickEffect::Unknown,
        };

        // a. The hand is over, or nothing has changed.
        if table.next_hand {
            return ended;
        }
        if plan.is_for(after, table.key) {
            return match blind_check && table.now >= deadline {
                true => ClickEffect::Unknown,
                false => ClickEffect::StillOpen,
            };
        }
        // b. The buttons have gone.
        if after.hero_turn == Field::Value(false) {
            if unpaid && hero_is_out(after) {
                // A hand that ends at once on a first click may give back just what was put in.
                let at_once = plan.taken.decided.retries == 0 && table.now < deadline;
                let won = at_once && is_swept(after) && after.pot == Field::Absent;
                return if won { ended } else { ClickEffect::Missed };
            }
            if dealt_on || (folded && hero_is_out(after)) || (!folded && !unpaid) {
                return ended;
            }
        }
        // c. The hero has a later turn: after the next card, after someone has put in more, or with
        // a stack that has shrunk by just the amount.
        let facing_bet = checked && after.to_call.value() > Some(Chips::ZERO);
        let raised_again = plan.is_raised_again(after).unwrap_or(facing_bet);
        let left = after.stack.value().filter(|_| amount > Chips::ZERO);
        let paid_in_full = left.is_some_and(|left| before.stack == Field::Value(left + amount));
        if is_hero_turn(after) && !folded && !unpaid && (dealt_on || raised_again || paid_in_full) {
            return ended;
        }
        // d. Something has changed, but not all that the action changes. The client gets its time,
        // and a turn that is partly hidden gets more, since it may be this very one.
        if table.now < deadline {
            return ClickEffect::TooEarly;
        }
        if blind_check {
            return ClickEffect::Unknown;
        }
        let unclear = is_hero_turn(after) && table.key.is_none();
        let may_clear = unclear && table.now < deadline + self.settings.time_limit / 2;
        if may_clear || after.hero_turn.value().is_none() {
            return ClickEffect::TooEarly;
        }
        // e. The stack has the last word. A check leaves no trace but the next card.
        match paid {
            Some(true) => ended,
            _ if amount == Chips::ZERO && !is_hero_turn(after) => ended,
            None if amount > Chips::ZERO => ClickEffect::Unknown,
            _ if checked && board_size(after).is_none() => ClickEffect::Unknown,
            _ => ClickEffect::Missed,
        }
    }

    /// Step 6: the turn ends by its click's effect, or because the table has moved on. Every steady
    /// reading comes here first. Returns false while it cannot be trusted.
    pub fn review(&mut self, table: &Steady<'_>, hands: &mut GameTracker) -> bool {
        if let TurnState::Clicked(plan, clicked_at) = &self.turn {
            let effect = self.click_effect(plan, *clicked_at, table);
            if matches!(effect, ClickEffect::Confirmed | ClickEffect::Unknown) {
                let next_turn = is_hero_turn(table.reading);
                self.seen_at = next_turn.then(|| table.since.max(*clicked_at));
                self.not_before = *clicked_at;
            }
            self.turn = match effect {
                ClickEffect::TooEarly => return false,
                ClickEffect::StillOpen => return true,
                ClickEffect::Confirmed => {
                    hands.reports.push(Report::Acted(plan.taken.clone().into()));
                    hands.hero_acted(plan.added());
                    TurnState::Confirmed(plan.clone())
                }
                ClickEffect::Unknown => TurnState::InDoubt(plan.clone()),
                ClickEffect::Missed => TurnState::Seen,
            };
        }
        let over = table.next_hand || table.reading.hero_turn == Field::Value(false);
        match &self.turn {
            TurnState::InDoubt(plan) if table.key.is_some() && plan.key.as_ref() == table.key => {
                self.turn = TurnState::Seen;
            }
            TurnState::InDoubt(_) if over || table.key.is_some() => self.close(hands),
            TurnState::Deciding(_) if over => self.close(hands),
            _ if table.next_hand => self.close(hands),
            _ => {}
        }
        true
    }

    /// Has done with the turn. A click that the table never confirmed is reported as such.
    pub fn close(&mut self, hands: &mut GameTracker) {
        if let TurnState::Clicked(mut plan, _) | TurnState::InDoubt(mut plan) =
            mem::take(&mut self.turn)
        {
            plan.taken.decided.unconfirmed = true;
            hands.reports.push(Report::Acted(plan.taken.into()));
        }
    }
}
