//! One decision on its way to the table: what to type and click, and whether it arrived.

use std::time::Duration;

use super::report::Taken;
use super::spot::{Clues, Spot, board, hero_bet, hero_is_out, is_hero_turn};
use crate::game::{Action, ActionKind, Chips, Situation};
use crate::strategy::Decision;
use crate::vision::{Control, ControlKind, Reading};

/// When something was sent to the client, and how often.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sent {
    pub last: Duration,
    pub count: u32,
}

impl Sent {
    pub fn again(before: Option<Sent>, now: Duration) -> Sent {
        Sent {
            last: now,
            count: before.map_or(0, |sent| sent.count) + 1,
        }
    }
}

/// What a steady reading says of a click.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    /// The very same turn is still open.
    None,
    Taken,
    /// The turn has gone without the action, as when the clock runs out.
    Missed,
    /// Something has changed, but not all that the action changes.
    Partial,
}

/// Whether `now` is seen to have more of the board than `then`.
fn is_dealt_on(then: &Reading, now: &Reading) -> bool {
    let boards = board(then).zip(board(now));
    boards.is_some_and(|(was, is)| is.len() > was.len())
}

#[derive(Debug, Clone)]
pub(super) struct Plan {
    /// `None` for the check or fold that ends an unreadable turn.
    pub spot: Option<Spot>,
    pub taken: Taken,
    button: ActionKind,
    /// What the amount field has to show first.
    to_type: Option<Chips>,
    pub typed: Option<Sent>,
    pub clicked: Option<Sent>,
    pub reported: bool,
}

impl Plan {
    /// The way to carry out `decision`. `raise_to` is whether the client shows totals.
    pub fn new(
        hand: u64,
        reading: Reading,
        situation: &Situation,
        decision: Decision,
        raise_to: bool,
    ) -> Plan {
        let button = |kind: ActionKind| reading.control(ControlKind::Act(kind));
        let action = if situation.allows(decision.action) {
            decision.action
        } else {
            situation.check_or_fold()
        };
        let offset = if raise_to {
            hero_bet(&reading)
        } else {
            Chips::ZERO
        };
        let mut added = situation.added(action);
        let raise = if button(ActionKind::Bet).is_some() {
            ActionKind::Bet
        } else {
            ActionKind::Raise
        };
        let mut to_type = None;
        let pressed = if added == Chips::ZERO {
            action.kind()
        } else if added == situation.to_call && button(ActionKind::Call).is_some() {
            ActionKind::Call
        } else if added == situation.stack && button(ActionKind::AllIn).is_some() {
            ActionKind::AllIn
        } else {
            if reading.control(ControlKind::Amount).is_none() {
                // With nowhere to type, the button's own amount is the only size there is.
                let shown = button(raise).and_then(|button| button.amount.value());
                added = shown
                    .map(|shown| shown.saturating_sub(offset))
                    .or(situation.min_raise)
                    .unwrap_or(added);
            }
            to_type = Some(added + offset);
            raise
        };
        let mut plan = Plan::pressing(hand, reading, pressed, decision.reason.into_owned());
        plan.spot = Spot::of(&plan.taken.reading);
        plan.to_type = to_type;
        plan.taken.amount = added;
        plan.taken.equity = decision.equity;
        if added >= situation.stack {
            plan.taken.action = ActionKind::AllIn;
        }
        plan
    }

    /// A check if one is on offer, else a fold; `None` if neither button can be seen.
    pub fn give_up(hand: u64, reading: &Reading, why: &str) -> Option<Plan> {
        let free = [Action::Check, Action::Fold].map(Action::kind);
        let button = free
            .into_iter()
            .find(|&kind| reading.control(ControlKind::Act(kind)).is_some())?;
        let mut plan = Plan::pressing(hand, reading.clone(), button, format!("{why}, so {button}"));
        plan.spot = Spot::of(reading);
        Some(plan)
    }

    fn pressing(hand: u64, reading: Reading, button: ActionKind, reason: String) -> Plan {
        let taken = Taken {
            hand,
            reading,
            action: button,
            amount: Chips::ZERO,
            equity: None,
            reason,
            latency: Duration::ZERO,
            retries: 0,
        };
        Plan {
            spot: None,
            taken,
            button,
            to_type: None,
            typed: None,
            clicked: None,
            reported: false,
        }
    }

    /// The chips added, or `None` for a fold.
    pub fn added(&self) -> Option<Chips> {
        (self.button != ActionKind::Fold).then_some(self.taken.amount)
    }

    /// Whether `reading` shows a turn that can only have come after this plan's action.
    pub fn precedes(&self, reading: &Reading) -> bool {
        let then = &self.taken.reading;
        let holes = then.hole.value().zip(reading.hole.value());
        // Not the hand number, which is no part of a turn and so may come from one torn frame.
        let next_hand = holes.is_some_and(|(was, is)| was != is);
        let went_on = is_dealt_on(then, reading) || self.is_raised_again(reading) == Some(true);
        next_hand || (self.button != ActionKind::Fold && went_on)
    }

    /// Whether someone has put in more than the hero, if the pots say.
    fn is_raised_again(&self, reading: &Reading) -> Option<bool> {
        let (was, is) = self.taken.reading.pot.value().zip(reading.pot.value())?;
        Some(is > was + self.taken.amount)
    }

    /// Whether it is a check on a board that could not be read.
    pub fn is_blind_check(&self) -> bool {
        self.button == ActionKind::Check && board(&self.taken.reading).is_none()
    }

    pub fn button<'a>(&self, reading: &'a Reading) -> Option<&'a Control> {
        reading.control(ControlKind::Act(self.button))
    }

    /// The amount that has yet to be typed: one is confirmed once the field or the button shows
    /// it and neither shows another.
    pub fn still_to_type(&self, reading: &Reading) -> Option<Chips> {
        let wanted = self.to_type?;
        let shown = [reading.control(ControlKind::Amount), self.button(reading)];
        let mut amounts = shown
            .into_iter()
            .flatten()
            .filter_map(|control| control.amount.value())
            .peekable();
        let confirmed = amounts.peek().is_some() && amounts.all(|amount| amount == wanted);
        (!confirmed).then_some(wanted)
    }

    /// Whether `reading`, of the same hand, shows the turn that this plan is for.
    pub fn is_for(&self, reading: &Reading, spot: Option<&Spot>) -> bool {
        if self.spot.is_some() {
            return self.spot.as_ref() == spot;
        }
        let then = Clues::of(&self.taken.reading);
        is_hero_turn(reading)
            && self.button(reading).is_some()
            && then.join(&Clues::of(reading)).is_some()
    }

    /// What `reading`, steady and of the same hand, says of the click.
    pub fn effect(&self, reading: &Reading, spot: Option<&Spot>) -> Effect {
        if self.is_for(reading, spot) {
            return Effect::None;
        }
        let then = &self.taken.reading;
        let paid = then
            .stack
            .value()
            .zip(reading.stack.known())
            .map(|(was, is)| was != is);
        let unpaid = self.taken.amount > Chips::ZERO && paid == Some(false);
        let dealt = is_dealt_on(then, reading);
        let folded = self.button == ActionKind::Fold;
        if reading.hero_turn.value() == Some(false) {
            return match (folded, hero_is_out(reading)) {
                (false, true) if unpaid => Effect::Missed,
                (true, false) if !dealt => Effect::Partial,
                _ if unpaid && !dealt => Effect::Partial,
                _ => Effect::Taken,
            };
        }
        // A later turn on the same street comes only after someone has put in more than the hero.
        let raised_again = self.is_raised_again(reading).unwrap_or(
            self.button == ActionKind::Check && reading.to_call.value() > Some(Chips::ZERO),
        );
        // A stack that has shrunk by just the amount says as much, whatever else is hidden.
        let stacks = then.stack.value().zip(reading.stack.value());
        let paid_in_full =
            stacks.is_some_and(|(was, is)| was != is && is + self.taken.amount == was);
        if is_hero_turn(reading) && !folded && !unpaid && (dealt || raised_again || paid_in_full) {
            Effect::Taken
        } else {
            Effect::Partial
        }
    }

    /// What a [`Effect::Partial`] comes to once the client has had all its time.
    pub fn final_effect(&self, reading: &Reading) -> Effect {
        let paid = self
            .taken
            .reading
            .stack
            .value()
            .zip(reading.stack.known())
            .is_some_and(|(was, is)| was != is);
        let turn_closed =
            reading.hero_turn.value() == Some(false) && self.taken.amount == Chips::ZERO;
        if paid || turn_closed {
            Effect::Taken
        } else {
            Effect::Missed
        }
    }
}
