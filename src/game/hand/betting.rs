//! The betting rounds: whose turn it is, and what they may do.

use super::{Hand, Next};
use crate::cards::Combo;
use crate::game::{
    Action, ActionKind, Chips, Event, Legal, MAX_SEATS, RuleError, Seat, SeatSet, SeatView,
    Situation,
};

impl Hand {
    pub(super) fn post_forced_bets(&mut self) {
        let order = self.setup.posting_order();
        let order: arrayvec::ArrayVec<Seat, MAX_SEATS> = order.collect();
        if self.setup.antes != [Chips::ZERO; MAX_SEATS] {
            for &seat in &order {
                self.post(seat, self.setup.antes[seat.index()]);
            }
            if self.setup.trim_antes {
                self.return_uncalled();
            } else {
                self.dead = std::mem::take(&mut self.staked).into_iter().sum();
            }
            self.bets = [Chips::ZERO; MAX_SEATS];
        }
        for &seat in &order {
            let blind = self.setup.blinds[seat.index()];
            self.post(seat, blind);
            self.level = self.level.max(blind);
        }
        let first = self.setup.blinds[order[0].index()];
        self.small_blind = (first > Chips::ZERO).then_some(first);
        self.pass_turn(self.setup.last_blind());
    }

    fn post(&mut self, seat: Seat, due: Chips) {
        let amount = due.min(self.stack(seat));
        if amount > Chips::ZERO {
            self.pay(seat, amount);
            self.events.push(Event::Posted { seat, amount });
        }
    }

    fn pay(&mut self, seat: Seat, amount: Chips) {
        self.stacks[seat.index()] -= amount;
        self.bets[seat.index()] += amount;
        self.staked[seat.index()] += amount;
    }

    /// The live seats that still have chips to bet.
    fn active(&self) -> SeatSet {
        let seats = self.live.iter();
        seats
            .filter(|&seat| self.stack(seat) > Chips::ZERO)
            .collect()
    }

    /// Whether no more betting can happen in this hand, whatever cards are still to come.
    pub fn betting_over(&self) -> bool {
        match self.next {
            Next::Act(_) => false,
            Next::Deal(_) => self.active().len() < 2,
            Next::Showdown | Next::Over => true,
        }
    }

    /// What a call would cost `seat`, capped at its stack.
    pub fn to_call(&self, seat: Seat) -> Chips {
        let mut level = self.level;
        // A short blind need not be made up to its full size for nobody.
        if self.board.is_empty() && self.active().len() < 2 {
            let bets = self.live.iter().map(|other| self.bet(other));
            level = bets.max().unwrap_or_default();
        }
        level.saturating_sub(self.bet(seat)).min(self.stack(seat))
    }

    /// The fewest chips that a bet or raise by `seat` adds: its stack, if that is short of a full
    /// raise.
    pub fn min_raise(&self, seat: Seat) -> Result<Chips, RuleError> {
        let owed = self.level - self.bet(seat);
        let can_call = |other| other != seat && self.bet(other) + self.stack(other) > self.level;
        if !self.live.iter().any(can_call) {
            Err(RuleError::NobodyToCall)
        } else if self.stack(seat) <= owed {
            Err(RuleError::OnlyCovers)
        } else if self.acted.contains(seat) && owed < self.raise_size {
            // Several short all-ins do reopen it, once they add up to a full raise.
            Err(RuleError::NotReopened)
        } else {
            Ok((owed + self.raise_size).min(self.stack(seat)))
        }
    }

    /// All that the player to act may know. `None` if it is nobody's turn, or their cards are
    /// unknown.
    pub fn situation(&self) -> Option<Situation> {
        let Next::Act(hero) = self.next else {
            return None;
        };
        let [first, second] = self.hole(hero)?;
        let (to_call, stack) = (self.to_call(hero), self.stack(hero));
        let min_raise = self.min_raise(hero).ok();
        let mut legal = Legal::new(to_call, min_raise.map(|_| self.aggression()));
        if to_call == stack {
            legal = legal.with(ActionKind::AllIn);
        }
        let view = |seat| SeatView {
            state: Some(self.state(seat)),
            stack: Some(self.stack(seat)),
            bet: Some(self.bet(seat)),
        };
        let seats = (0..self.setup.stacks.len() as u8).map(Seat);
        Some(Situation {
            sizes: Vec::new(),
            hero,
            hole: Combo::new(first, second)?,
            board: self.board.clone(),
            pot: self.pot(),
            to_call,
            stack,
            opponents: self.live.len() as u8 - 1,
            legal,
            min_raise,
            small_blind: self.small_blind,
            big_blind: Some(self.setup.min_bet),
            button: Some(self.setup.button),
            seats: seats.map(view).collect(),
        })
    }

    /// What putting in more than a call is named now.
    fn aggression(&self) -> ActionKind {
        match self.level {
            Chips::ZERO => ActionKind::Bet,
            _ => ActionKind::Raise,
        }
    }

    fn turn(&self) -> Result<Seat, RuleError> {
        match self.next {
            Next::Act(seat) => Ok(seat),
            Next::Over => Err(RuleError::Over),
            Next::Deal(_) | Next::Showdown => Err(RuleError::NobodysTurn),
        }
    }

    /// Plays the turn. A fold is allowed even where a check is free.
    pub fn act(&mut self, action: Action) -> Result<(), RuleError> {
        let seat = self.turn()?;
        let (to_call, stack) = (self.to_call(seat), self.stack(seat));
        let free = to_call == Chips::ZERO;
        let (kind, added) = match (action, self.aggression()) {
            (Action::Fold, _) => (ActionKind::Fold, Chips::ZERO),
            (Action::Check, _) if free => (ActionKind::Check, Chips::ZERO),
            (Action::Check, _) => return Err(RuleError::CheckFacingBet(to_call)),
            (Action::Call, _) if free => return Err(RuleError::NothingToCall),
            (Action::Call, _) => (ActionKind::Call, to_call),
            (Action::AllIn, _) if to_call == stack => (ActionKind::Call, to_call),
            (Action::AllIn, kind) => (kind, stack),
            (Action::Bet(_), ActionKind::Raise) => return Err(RuleError::BetFacingBet),
            (Action::Raise(_), ActionKind::Bet) => return Err(RuleError::NothingToRaise),
            (Action::Bet(added) | Action::Raise(added), kind) => (kind, added),
        };
        if matches!(kind, ActionKind::Bet | ActionKind::Raise) {
            let (least, bet) = (self.min_raise(seat)?, self.bet(seat));
            if added > stack {
                return Err(RuleError::AboveStack(bet + stack));
            }
            if added < least {
                return Err(RuleError::BelowMinimum(bet + least));
            }
        }
        self.play(seat, kind, added);
        Ok(())
    }

    /// Carries out an action that is known to be allowed.
    pub(super) fn play(&mut self, seat: Seat, kind: ActionKind, added: Chips) {
        self.events.push(Event::Acted {
            seat,
            street: self.street(),
            kind,
            added,
            to_call: self.to_call(seat),
            pot: self.pot(),
            all_in: added == self.stack(seat),
        });
        self.pay(seat, added);
        let to = self.bet(seat);
        if to > self.level {
            self.raise_size = self.raise_size.max(to - self.level);
            (self.level, self.aggressor) = (to, Some(seat));
        }
        self.acted.insert(seat);
        if kind == ActionKind::Fold {
            self.give_up(seat);
        }
        self.pass_turn(seat);
    }

    fn check_turn(&self, seat: Seat) -> Result<(), RuleError> {
        self.check_dealt(seat)?;
        match self.turn()? {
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
        if self.next != Next::Over && self.betting_over() && self.active().iter().eq([seat]) {
            return Ok(());
        }
        self.check_turn(seat)?;
        self.act(match self.to_call(seat) {
            Chips::ZERO => Action::Check,
            _ => Action::Call,
        })
    }

    /// A bet or a raise to a `total` for the street, as a hand history words it.
    pub fn raise_to(&mut self, seat: Seat, total: Chips) -> Result<(), RuleError> {
        self.check_turn(seat)?;
        let added = total.saturating_sub(self.bet(seat));
        self.act(match self.aggression() {
            ActionKind::Bet => Action::Bet(added),
            _ => Action::Raise(added),
        })
    }

    /// Plays a bet or raise to `total` if any house rules allow it, and says whether they do.
    ///
    /// Some let every all-in reopen the betting, ask only for the minimum bet on top, allow less
    /// if it puts everyone else all in, or word an all-in call as a raise.
    pub fn raise_by_house_rules(&mut self, seat: Seat, total: Chips) -> bool {
        let all = |seat: Seat| self.bet(seat) + self.stack(seat);
        if self.check_turn(seat).is_err() || total > all(seat) {
            return false;
        }
        let covers_others = (self.live.iter()).all(|other| other == seat || all(other) <= total);
        let is_enough = total >= self.level + self.setup.min_bet || total == all(seat);
        let added = total.saturating_sub(self.bet(seat));
        if total > self.level && (is_enough || covers_others) {
            self.play(seat, self.aggression(), added);
        } else if total == all(seat) {
            self.play(seat, ActionKind::Call, self.to_call(seat));
        } else {
            return false;
        }
        true
    }

    /// Gives the turn to the first seat after `last` that has a choice, or closes the round.
    pub(super) fn pass_turn(&mut self, last: Seat) {
        let active = self.active();
        let has_choice = |&seat: &Seat| {
            if active.len() == 1 {
                self.to_call(seat) > Chips::ZERO
            } else {
                !self.acted.contains(seat) || self.bet(seat) < self.level
            }
        };
        match active.after(last).find(has_choice) {
            Some(seat) if self.live.len() > 1 => self.next = Next::Act(seat),
            _ => self.close_round(),
        }
    }

    fn close_round(&mut self) {
        self.return_uncalled();
        self.bets = [Chips::ZERO; MAX_SEATS];
        self.level = Chips::ZERO;
        self.raise_size = self.setup.min_bet;
        self.acted = SeatSet::EMPTY;
        self.next = match self.board.len() {
            0 => Next::Deal(3),
            5 => Next::Showdown,
            _ => Next::Deal(1),
        };
        if self.live.len() == 1 {
            let mut won = [Chips::ZERO; MAX_SEATS];
            for seat in self.live.iter() {
                won[seat.index()] = self.pot();
            }
            self.finish(won);
        }
    }

    fn return_uncalled(&mut self) {
        let (mut top, mut second) = (0, Chips::ZERO);
        for seat in 1..MAX_SEATS {
            second = second.max(self.bets[seat].min(self.bets[top]));
            if self.bets[seat] > self.bets[top] {
                top = seat;
            }
        }
        let uncalled = self.bets[top] - second;
        self.stacks[top] += uncalled;
        self.staked[top] -= uncalled;
    }
}
