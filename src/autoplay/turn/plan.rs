//! One decision on its way to the table: which button to press, and what size to set first.

use super::sizer::{self, BetSizer};
use crate::adviser::ActionValue;
use crate::autoplay::track::ActionTaken;
use crate::autoplay::track::fields::{board_size, differs, is_hero_turn};
use crate::autoplay::track::key::{PartialKey, TurnKey};
use crate::game::{ActionKind, Chips, Spot, Street};
use crate::history::Weighed;
use crate::history::journal::Decided;
use crate::strategy::Decision;
use crate::vision::{Control, ControlKind, Reading};

#[derive(Debug, Clone)]
pub struct Plan {
    /// The turn that it is for; `None` if that could not be read.
    pub key: Option<TurnKey>,
    /// What will be reported of it.
    pub taken: ActionTaken,
    pub button: ActionKind,
    /// The actions that it was chosen among.
    options: Vec<ActionValue>,
    /// What sets its size first.
    pub sizer: Option<BetSizer>,
    offset: Offset,
    /// The size that the client should show.
    wanted: Chips,
}

/// How a client's sizes differ from the chips that they add.
#[derive(Debug, Clone, Copy, Default)]
pub struct Offset {
    /// The hero's bet, where they are totals.
    pub counted: Chips,
    /// The price of a call, where they come on top of that.
    pub left_out: Chips,
}

impl Offset {
    pub fn added_by(self, size: Chips) -> Chips {
        (size + self.left_out).saturating_sub(self.counted)
    }

    fn size_of(self, added: Chips) -> Chips {
        (added + self.counted).saturating_sub(self.left_out)
    }
}

impl Plan {
    pub fn new(
        hand: u64,
        reading: &Reading,
        spot: &Spot,
        decision: Decision,
        offset: Offset,
    ) -> Plan {
        let button = |kind: ActionKind| reading.control(ControlKind::Act(kind));
        let allowed = Some(decision.action).filter(|&action| spot.allows(action));
        let action = allowed.unwrap_or(spot.check_or_fold());
        let added = spot.added(action);
        let pressed = if added == Chips::ZERO {
            action.kind()
        } else if added == spot.to_call && button(ActionKind::Call).is_some() {
            ActionKind::Call
        } else if added == spot.stack && button(ActionKind::AllIn).is_some() {
            ActionKind::AllIn
        } else {
            button(ActionKind::Bet).map_or(ActionKind::Raise, |_| ActionKind::Bet)
        };
        let mut plan = Plan::pressing(hand, reading, pressed, decision.reason.into_owned());
        let weighed = |option: &ActionValue| Weighed {
            action: option.action.kind(),
            amount: option.added,
            frequency: (10.0 * option.frequency).round() / 10.0,
        };
        plan.taken.decided.options = decision.options.iter().map(weighed).collect();
        plan.taken.decided.equity = decision.equity.map(|it| (it * 100.0).round() / 100.0);
        (plan.options, plan.offset) = (decision.options, offset);
        // One button of several meanings calls only while the size is that of a call.
        let is_sized = matches!(pressed, ActionKind::Bet | ActionKind::Raise)
            || pressed != ActionKind::Fold
                && plan.armed_control(reading).is_none()
                && reading.armed.is_some();
        plan.wanted = offset.size_of(added);
        plan.sizer = is_sized.then(|| BetSizer::new(plan.wanted, offset.size_of(spot.stack)));
        plan.set_added(added);
        plan
    }

    /// The chips that the client's `size` adds.
    pub fn added_by(&self, size: Chips) -> Chips {
        self.offset.added_by(size)
    }

    pub fn set_added(&mut self, chips: Chips) {
        let stack = self.taken.reading.stack.value();
        self.taken.decided.amount = chips.min(stack.unwrap_or(chips));
        let is_all_in = Some(self.taken.decided.amount) >= stack;
        // A client may have one caption for both.
        let before = &self.taken.reading;
        let is_open = board_size(before) != Some(0) && before.to_call.known() == Some(Chips::ZERO);
        self.taken.decided.action = match self.button {
            _ if is_all_in => ActionKind::AllIn,
            ActionKind::Bet | ActionKind::Raise if is_open => ActionKind::Bet,
            ActionKind::Bet => ActionKind::Raise,
            button => button,
        };
    }

    /// A check if one is on offer, else a fold; `None` if neither button can be seen.
    pub fn fallback(hand: u64, reading: &Reading, unreadable: &[&str]) -> Option<Plan> {
        let reason = |button| format!("the table stayed unreadable, so {button}");
        let pressing = |button| Plan::pressing(hand, reading, button, reason(button));
        let free = [ActionKind::Check, ActionKind::Fold].map(pressing);
        let mut plan = (free.into_iter()).find(|plan| plan.armed_control(reading).is_some())?;
        plan.taken.unreadable = Some(unreadable.join(", "));
        Some(plan)
    }

    /// The best action that needs no size, for when this plan's cannot be set. That is a check or a
    /// call, unless the strategy has valued another action higher.
    pub fn without_size(&self, reading: &Reading) -> Option<Plan> {
        use ActionKind::{AllIn, Call, Check, Fold};
        let key = self.key.as_ref()?;
        let pressing = |(button, added): (ActionKind, Chips)| {
            let mut plan = self.clone();
            (plan.button, plan.sizer) = (button, None);
            plan.taken.decided.reason = format!("no size could be set, so {button}");
            plan.set_added(added);
            plan.armed_control(reading).is_some().then_some(plan)
        };
        let value = |plan: &Plan| {
            let amount = plan.taken.decided.amount;
            Some(self.options.iter().find(|it| it.added == amount)?.value)
        };
        let passive = match key.to_call {
            Chips::ZERO => vec![(Check, Chips::ZERO)],
            owed => vec![(Call, owed), (Fold, Chips::ZERO)],
        };
        let mut plans = passive.into_iter().filter_map(pressing).peekable();
        plans.peek()?;
        (plans.chain(pressing((AllIn, key.stack)))).reduce(|best, other| {
            let values = value(&best).zip(value(&other));
            let is_better = values.is_some_and(|(best, other)| other > best);
            if is_better { other } else { best }
        })
    }

    fn pressing(hand: u64, reading: &Reading, button: ActionKind, reason: String) -> Plan {
        let decided = Decided {
            hand,
            street: board_size(reading).and_then(Street::of_board),
            hole: reading.hole.value(),
            board: reading.board.clone().known(),
            action: button,
            amount: Chips::ZERO,
            equity: None,
            reason,
            options: Vec::new(),
            latency_ms: 0,
            pot: reading.pot.value(),
            to_call: reading.to_call.known(),
            stack: reading.stack.value(),
            opponents: reading.opponents.value(),
            retries: 0,
            dry_run: false,
            unconfirmed: false,
        };
        Plan {
            key: TurnKey::of(reading),
            taken: ActionTaken {
                decided,
                reading: reading.clone(),
                unreadable: None,
            },
            options: Vec::new(),
            button,
            sizer: None,
            offset: Offset::default(),
            wanted: Chips::ZERO,
        }
    }

    /// The chips added, or `None` for a fold.
    pub fn added(&self) -> Option<Chips> {
        (self.button != ActionKind::Fold).then_some(self.taken.decided.amount)
    }

    /// Its button. Of several that each bet their own size, that is the nearest.
    pub fn control<'a>(&self, reading: &'a Reading) -> Option<&'a Control> {
        let own = (reading.controls.iter()).filter(|it| it.kind == ControlKind::Act(self.button));
        let on_show = own.filter(|it| it.area.width > 0);
        on_show.min_by_key(|it| it.amount.value().map(|size| size.0.abs_diff(self.wanted.0)))
    }

    /// Its button, unless that has several meanings and now says another.
    pub fn armed_control<'a>(&self, reading: &'a Reading) -> Option<&'a Control> {
        use ActionKind::*;
        let fits = match (reading.armed, self.button) {
            (None, _) | (_, Fold) | (Some(Check | Call), Check | Call) => true,
            (Some(AllIn), Call) => reading.to_call == reading.stack,
            (Some(Bet | Raise | AllIn), Bet | Raise | AllIn) => true,
            _ => false,
        };
        self.control(reading).filter(|_| fits)
    }

    /// The size that its button would bet now.
    pub fn size(&self, reading: &Reading) -> Option<Chips> {
        sizer::shown(reading, self.control(reading))
    }

    /// Whether `reading`, of the same hand and with this `key`, shows the turn that the plan is for.
    pub fn is_for(&self, reading: &Reading, key: Option<&TurnKey>) -> bool {
        if self.key.is_some() {
            return self.key.as_ref() == key;
        }
        let then = PartialKey::of(&self.taken.reading);
        is_hero_turn(reading)
            && self.control(reading).is_some()
            && then.join(&PartialKey::of(reading)).is_some()
    }

    /// Whether `reading` shows a turn that can only have come after this plan's action.
    pub fn precedes(&self, reading: &Reading) -> bool {
        // Not the hand number, which is no part of a turn and so may come from one torn frame.
        let next_hand = differs(self.taken.reading.hole.value(), reading.hole.value());
        let went_on = self.is_dealt_on(reading) || self.is_raised_again(reading) == Some(true);
        next_hand || (self.button != ActionKind::Fold && went_on)
    }

    pub fn is_dealt_on(&self, reading: &Reading) -> bool {
        let sizes = board_size(&self.taken.reading).zip(board_size(reading));
        sizes.is_some_and(|(was, is)| is > was)
    }

    /// Whether someone has put in more than the hero, if the pots say.
    pub fn is_raised_again(&self, reading: &Reading) -> Option<bool> {
        let (was, is) = self.taken.reading.pot.value().zip(reading.pot.value())?;
        Some(is > was + self.taken.decided.amount)
    }
}
