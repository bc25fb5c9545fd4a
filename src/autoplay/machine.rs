//! The state machine: readings and the time in, commands and reports out. It does nothing itself.

use std::time::Duration;

use super::chores::Chores;
use super::follower::Follower;
use super::plan::{Effect, Plan, Sent};
use super::report::{Command, Phase, Question, Report};
use super::signs::{Relation, is_swept};
use super::spot::{Spot, hero_bet, is_hero_turn, shows_hero_bet};
use super::steady::Steady;
use crate::game::{Chips, Event, Situation};
use crate::strategy::Decision;
use crate::vision::profile::PlaySettings;
use crate::vision::{ControlKind, Field, Reading};

/// Added to a client's longest lag, for the effect to be drawn and to hold still.
const LAG_MARGIN: Duration = Duration::from_millis(150);
/// How long typed digits get to appear before they are typed again.
const TYPING_PATIENCE: Duration = Duration::from_millis(500);
/// The least time that a strategy is given, however late the turn was read.
const LEAST_THINKING: Duration = Duration::from_millis(10);
/// So many clicks in a row with no effect mean that the client is not taking any.
const MOST_CLICKS: u32 = 12;

/// What the state machine may touch.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Everything.
    Play,
    /// Seats and rebuys, but no action: decisions are only reported.
    SitAndWatch,
    /// Nothing: decisions are only reported.
    Watch,
}

/// How the state machine is to behave.
#[derive(Debug, Clone)]
pub struct Conduct {
    /// The client's ways.
    pub play: PlaySettings,
    /// From first seeing a turn to acting on it.
    pub time_limit: Duration,
    /// What it may touch.
    pub mode: Mode,
    /// Leave and sit down afresh whenever the stack has grown by this much.
    pub bank_at: Option<Chips>,
}

/// Walks hands from preflop to river.
#[derive(Debug)]
pub struct Machine {
    conduct: Conduct,
    steady: Steady,
    /// Whether the follower has had the table's present look.
    taken_in: bool,
    has_shown_bet: bool,
    follower: Follower,
    chores: Chores,
    turn_since: Option<Duration>,
    /// The turn that a strategy has been asked about.
    asked: Option<(Reading, Situation)>,
    /// The latest decision. It outlives its turn, so that a stale frame is not a new turn.
    plan: Option<Plan>,
    /// The latest plan whose button was clicked, whatever has been made of it since.
    last_clicked: Option<Plan>,
    last_command: Command,
    reports: Vec<Report>,
}

impl Machine {
    /// A machine that has seen nothing yet; it can join a hand at any point.
    pub fn new(conduct: Conduct) -> Machine {
        Machine {
            chores: Chores::new(conduct.bank_at, !conduct.play.leave_game.is_empty()),
            conduct,
            steady: Steady::default(),
            taken_in: false,
            has_shown_bet: false,
            follower: Follower::default(),
            turn_since: None,
            asked: None,
            plan: None,
            last_clicked: None,
            last_command: Command::Idle,
            reports: Vec::new(),
        }
    }

    /// Where the hero's hand stands.
    pub fn phase(&self) -> Phase {
        self.follower.phase()
    }

    /// Whether a click has gone out and its effect has not been seen yet.
    pub fn awaits_effect(&self) -> bool {
        self.plan
            .as_ref()
            .is_some_and(|plan| plan.clicked.is_some() && !plan.reported)
    }

    /// Whether it is the hero's turn, but something that a decision needs is unreadable.
    pub fn is_unclear(&self) -> bool {
        self.steady.is_unclear_turn()
    }

    /// What has been concluded since the last call, in order.
    pub fn reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.reports)
    }

    /// Takes the reading of a frame captured at `now`, and says what to do.
    pub fn step(&mut self, now: Duration, reading: &Reading) -> Command {
        self.last_command = self.command(now, reading);
        self.last_command.clone()
    }

    /// There was no table to read.
    pub fn blind(&mut self) {
        self.steady = Steady::default();
    }

    /// Play was held up by the user; the time until `now` does not count against the turn.
    pub fn held(&mut self, now: Duration) {
        self.turn_since = self.turn_since.map(|_| now);
    }

    /// Takes the answer to the last [`Command::Decide`].
    pub fn decided(&mut self, now: Duration, decision: Decision) {
        if let Some((reading, situation)) = self.asked.take() {
            let raise_to = self.conduct.play.raise_to;
            self.adopt(
                now,
                Plan::new(
                    self.follower.hands(),
                    reading,
                    &situation,
                    decision,
                    raise_to,
                ),
            );
        }
    }

    /// The last command's click or keys went out at `now`.
    pub fn done(&mut self, now: Duration) {
        let waited = self.waited(now);
        let count = match (&self.last_command, &mut self.plan) {
            (Command::Type(..), Some(plan)) => {
                plan.typed = Some(Sent::again(plan.typed, now));
                return;
            }
            (Command::Click(control), Some(plan))
                if matches!(control.kind, ControlKind::Act(_)) =>
            {
                let sent = *plan.clicked.insert(Sent::again(plan.clicked, now));
                plan.taken.retries = sent.count - 1;
                if sent.count == 1 {
                    plan.taken.latency = waited;
                }
                self.last_clicked = Some(plan.clone());
                sent.count
            }
            _ => self.chores.done(now),
        };
        if count > MOST_CLICKS {
            self.reports.push(Report::Stuck);
        }
    }

    /// The hero is known from a recording to have added these chips or, with `None`, folded.
    pub fn assume(&mut self, added: Option<Chips>) {
        self.asked = None;
        self.follower.hero_acted(added, &mut self.reports);
    }

    /// Starts the open turn afresh, as if it had only now been seen.
    pub fn forget_turn(&mut self) {
        (self.plan, self.turn_since) = (None, None);
    }

    fn patience(&self) -> Duration {
        self.conduct.play.max_lag + self.conduct.play.settle + LAG_MARGIN
    }

    fn waited(&self, now: Duration) -> Duration {
        self.turn_since
            .map_or(Duration::ZERO, |since| now.saturating_sub(since))
    }

    /// The part of the time limit that is kept for getting the action to the table.
    fn reserve(&self) -> Duration {
        (self.conduct.time_limit / 4).min(Duration::from_secs(1))
    }

    fn is_late(&self, now: Duration) -> bool {
        self.waited(now) + self.reserve() >= self.conduct.time_limit
    }

    fn command(&mut self, now: Duration, reading: &Reading) -> Command {
        // A total to raise to rests on the hero's own bet, so a client that shows it must do so now.
        let shows_bet = shows_hero_bet(reading);
        self.has_shown_bet |= shows_bet;
        let can_size = shows_bet || !(self.has_shown_bet && self.conduct.play.raise_to);
        let spot = Spot::of(reading).filter(|_| can_size);
        if is_hero_turn(reading) {
            self.turn_since.get_or_insert(now);
        }
        self.chores.watch(now, reading);
        let settle = self.conduct.play.settle;
        let held = self.steady.push(now, reading, spot.as_ref());
        self.taken_in &= held.is_some();
        let looks_left = self.steady.looks_left();
        let Some(held) = held.filter(|&held| held >= settle && looks_left == 0) else {
            let left = settle.saturating_sub(held.unwrap_or_default());
            let settling = Command::Settle(left / looks_left.max(1));
            return self.chore(now, reading, false).unwrap_or(settling);
        };
        let relation = match self.taken_in {
            true => Relation::Same,
            false => self.follower.relation(reading, held >= self.patience()),
        };
        if relation == Relation::Doubtful
            || !self.review_plan(now, reading, spot.as_ref(), relation)
        {
            return Command::Idle;
        }
        let unclear_turn = is_hero_turn(reading) && spot.is_none();
        if unclear_turn && !(self.is_late(now) && held >= self.reserve() / 2) {
            return Command::Idle;
        }
        if !self.taken_in {
            self.take_in(reading, relation);
        }
        match reading.hero_turn.value() {
            Some(true) => return self.take_turn(now, reading, spot),
            Some(false) => self.turn_since = None,
            None => {}
        }
        self.chore(now, reading, true).unwrap_or(Command::Idle)
    }

    fn take_in(&mut self, reading: &Reading, relation: Relation) {
        self.taken_in = true;
        self.reports.push(Report::Seen);
        let before = self.reports.len();
        self.follower
            .see(reading, relation == Relation::Next, &mut self.reports);
        for report in &self.reports[before..] {
            if matches!(
                report,
                Report::HandStarted(_) | Report::Game(Event::Dealt(_))
            ) {
                // Whatever turn was open has gone, though no frame may have shown that.
                self.turn_since = self.turn_since.map(|since| since.max(self.steady.since()));
            }
            if matches!(report, Report::HandStarted(_)) {
                self.chores
                    .dealt_in(reading.stack.value().map(|stack| stack + hero_bet(reading)));
            }
        }
    }

    /// Settles what became of the last plan. Returns false while the table cannot be trusted to say.
    fn review_plan(
        &mut self,
        now: Duration,
        reading: &Reading,
        spot: Option<&Spot>,
        relation: Relation,
    ) -> bool {
        let patience = self.patience();
        let Some(plan) = &mut self.plan else {
            return true;
        };
        if let Some(click) = plan.clicked.filter(|_| !plan.reported) {
            let effect = match plan.effect(reading, spot) {
                _ if relation == Relation::Next => Effect::Taken,
                // The next street's turn would look the same, so this one is never retried.
                Effect::None | Effect::Partial
                    if plan.is_blind_check() && now >= click.last + patience =>
                {
                    Effect::Taken
                }
                // A hand that ends at once on a first click may give back just what was put in.
                Effect::Missed
                    if click.count == 1
                        && now < click.last + patience
                        && is_swept(reading)
                        && reading.pot == Field::Absent =>
                {
                    Effect::Taken
                }
                Effect::Partial if now < click.last + patience => return false,
                // A turn that is partly hidden may be this very one.
                Effect::Partial if reading.hero_turn.value().is_none() => return false,
                Effect::Partial
                    if is_hero_turn(reading)
                        && spot.is_none()
                        && now < click.last + patience + self.conduct.time_limit / 2 =>
                {
                    return false;
                }
                Effect::Partial => plan.final_effect(reading),
                effect => effect,
            };
            match effect {
                Effect::Taken => {
                    plan.reported = true;
                    self.reports
                        .push(Report::Acted(Box::new(plan.taken.clone())));
                    self.follower.hero_acted(plan.added(), &mut self.reports);
                    self.turn_since = is_hero_turn(reading).then(|| self.steady.since());
                    if plan.is_blind_check() {
                        (self.plan, self.turn_since) = (None, self.turn_since.map(|_| now));
                    }
                }
                Effect::Missed => self.plan = None,
                Effect::None | Effect::Partial => {}
            }
        }
        if relation == Relation::Next {
            self.plan = None;
        }
        true
    }

    fn take_turn(&mut self, now: Duration, reading: &Reading, spot: Option<Spot>) -> Command {
        // A turn given up on is decided after all if it turns readable before the click. Once the
        // click has had its effect, a turn that looks as much like it is another.
        let stands = |plan: &Plan| {
            let given_up_stands = match plan.clicked {
                None => spot.is_none(),
                Some(_) => !plan.reported,
            };
            plan.is_for(reading, spot.as_ref()) && (plan.spot.is_some() || given_up_stands)
        };
        if !self.plan.as_ref().is_some_and(stands) {
            if let Some(spot) = spot {
                return self.ask(now, reading, &spot);
            }
            let Some(mut plan) = Plan::give_up(
                self.follower.hands(),
                reading,
                "the table stayed unreadable",
            ) else {
                return Command::Idle;
            };
            plan.spot = None;
            self.reports.push(Report::Unreadable);
            self.adopt(now, plan);
        }
        self.carry_out(now, reading)
    }

    fn ask(&mut self, now: Duration, reading: &Reading, spot: &Spot) -> Command {
        let situation = self.follower.situation(spot, reading);
        self.asked = Some((reading.clone(), situation.clone()));
        let time_left = self
            .conduct
            .time_limit
            .saturating_sub(self.waited(now) + self.reserve());
        Command::Decide(Box::new(Question {
            situation,
            hand: self.follower.hands(),
            turn: self.follower.turns(),
            time_left: time_left.max(LEAST_THINKING),
        }))
    }

    fn adopt(&mut self, now: Duration, mut plan: Plan) {
        if self.conduct.mode != Mode::Play {
            plan.taken.latency = self.waited(now);
            plan.reported = true;
            self.reports
                .push(Report::Acted(Box::new(plan.taken.clone())));
        }
        self.plan = Some(plan);
    }

    /// The next step of the plan, which `reading` has just confirmed to be for this turn.
    fn carry_out(&mut self, now: Duration, reading: &Reading) -> Command {
        let Some(plan) = self
            .plan
            .as_ref()
            .filter(|_| self.conduct.mode == Mode::Play)
        else {
            return Command::Idle;
        };
        if self.may_be_lag(now, plan, reading) {
            return Command::Idle;
        }
        let Some(amount) = plan.still_to_type(reading) else {
            return plan
                .button(reading)
                .map_or(Command::Idle, |&button| Command::Click(button));
        };
        if plan
            .typed
            .is_some_and(|typed| now < typed.last + TYPING_PATIENCE)
        {
            return Command::Settle(self.conduct.play.settle / 3 + Duration::from_millis(1));
        }
        let field = reading.control(ControlKind::Amount);
        if self.is_late(now) && !plan.reported && (plan.typed.is_some() || field.is_none()) {
            self.plan = Plan::give_up(
                self.follower.hands(),
                reading,
                "the amount could not be read back",
            );
            self.reports.push(Report::Unreadable);
            return Command::Settle(Duration::ZERO);
        }
        field.map_or(Command::Idle, |&field| Command::Type(field, amount))
    }

    /// Whether the turn on show may be the last one clicked on, which the client has yet to redraw.
    fn may_be_lag(&self, now: Duration, plan: &Plan, reading: &Reading) -> bool {
        let last = self.last_clicked.as_ref();
        let Some(click) = last
            .filter(|last| !last.precedes(reading))
            .and_then(|last| last.clicked)
        else {
            return false;
        };
        // A turn that comes back after it was seen to close is a stale frame, unless it lasts.
        let quiet_since = match plan.clicked.is_some() && plan.reported {
            true => click.last.max(self.steady.since()),
            false => click.last,
        };
        now < quiet_since + self.patience()
    }

    fn chore(&mut self, now: Duration, reading: &Reading, steady: bool) -> Option<Command> {
        if self.conduct.mode == Mode::Watch {
            return None;
        }
        let command = self.chores.due(now, reading, steady, self.patience())?;
        self.follower.break_off(reading, &mut self.reports);
        Some(command)
    }
}
