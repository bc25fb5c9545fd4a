//! The players' turns, as a strategy sees them and as a hand history words them.

use super::Hand;
use crate::game::{Acted, Action, ActionKind, Chips, Event, Next, RuleError, Seat};

impl Hand {
    /// Plays the turn. A fold is allowed even where a check is free.
    pub fn act(&mut self, action: Action) -> Result<(), RuleError> {
        let (kind, added) = self.betting.resolve(action)?;
        self.play(self.betting.turn()?, kind, added);
        Ok(())
    }

    /// Carries out an action that is known to be allowed.
    pub(crate) fn play(&mut self, seat: Seat, kind: ActionKind, added: Chips) {
        self.events.push(Event::Acted(Acted {
            seat,
            street: self.street(),
            kind,
            added,
            to_call: self.to_call(seat),
            all_in: added == self.stack(seat),
        }));
        self.betting.play(seat, kind, added);
        self.pay_if_uncontested();
    }

    fn check_turn(&self, seat: Seat) -> Result<(), RuleError> {
        self.check_dealt(seat)?;
        match self.betting.turn()? {
            turn if turn == seat => Ok(()),
            turn => Err(RuleError::TurnOf(turn)),
        }
    }

    /// A fold, as a hand history words it.
    pub fn fold(&mut self, seat: Seat) -> Result<(), RuleError> {
        self.check_turn(seat)?;
        self.act(Action::Fold)
    }

    /// A check or a call, as a hand history words it.
    ///
    /// Some histories record a check by the one player who has chips left. That changes nothing.
    pub fn check_or_call(&mut self, seat: Seat) -> Result<(), RuleError> {
        self.check_dealt(seat)?;
        let is_alone = self.betting.active().iter().eq([seat]);
        if self.next() != Next::Over && self.betting_over() && is_alone {
            return Ok(());
        }
        self.check_turn(seat)?;
        self.act(self.betting.check_or_call(seat))
    }

    /// A bet or a raise to a `total` for the street, as a hand history words it.
    pub fn raise_to(&mut self, seat: Seat, total: Chips) -> Result<(), RuleError> {
        self.check_turn(seat)?;
        self.act(self.betting.raise_to(seat, total))
    }

    /// Plays a bet or raise to `total` if any house rules allow it, and says whether they do.
    ///
    /// Some let every all-in reopen the betting, ask only for the minimum bet on top, allow less
    /// if it puts everyone else all in, or word an all-in call as a raise.
    pub fn raise_by_house_rules(&mut self, seat: Seat, total: Chips) -> bool {
        let all = |seat: Seat| self.betting.all_in_total(seat);
        if self.check_turn(seat).is_err() || total > all(seat) {
            return false;
        }
        let covers_others = (self.live().iter()).all(|other| other == seat || all(other) <= total);
        let is_enough = total >= self.betting.level() + self.setup.min_bet || total == all(seat);
        let added = total.saturating_sub(self.bet(seat));
        if total > self.betting.level() && (is_enough || covers_others) {
            self.play(seat, self.betting.aggression(), added);
        } else if total == all(seat) {
            self.play(seat, ActionKind::Call, self.to_call(seat));
        } else {
            return false;
        }
        true
    }
}
