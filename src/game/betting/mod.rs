//! The rules of no-limit betting: whose turn it is, and what they may do.

mod among;

use super::pot::{self, Pots};
use super::{
    Action, ActionKind, Chips, Legal, MAX_SEATS, RuleError, Seat, SeatSet, SeatState, Setup, Street,
};

const NOTHING: [Chips; MAX_SEATS] = [Chips::ZERO; MAX_SEATS];

/// What a hand is waiting for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Next {
    /// This seat's action.
    Act(Seat),
    /// This many board cards.
    Deal(usize),
    Showdown,
    /// Nothing: all but one have folded, or the pots are paid.
    Over,
}

/// The chips and the turn in a hand of 2 to 10 players, without its cards.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Betting {
    button: Seat,
    min_bet: Chips,
    street: Street,
    next: Next,
    dealt: SeatSet,
    /// Neither folded nor mucked.
    live: SeatSet,
    /// Live, with chips behind.
    active: SeatSet,
    acted: SeatSet,
    entered: SeatSet,
    raisers: SeatSet,
    /// Those who are no longer live come first, in the order in which they left.
    gave_up: [Seat; MAX_SEATS],
    starting_stacks: [Chips; MAX_SEATS],
    stacks: [Chips; MAX_SEATS],
    bets: [Chips; MAX_SEATS],
    /// All that each seat has put in, this street's bet included, less any dead ante.
    staked: [Chips; MAX_SEATS],
    /// Chips in the main pot that are nobody's stake.
    dead: Chips,
    pot: Chips,
    level: Chips,
    /// The size of the last full bet or raise, which the next must at least equal.
    raise_size: Chips,
    raises: u16,
    aggressor: Option<Seat>,
    previous_aggressor: Option<Seat>,
}

impl Betting {
    /// The start of a hand, once its forced bets are posted.
    pub fn new(setup: &Setup) -> Result<Betting, RuleError> {
        setup.check()?;
        Ok(Betting::post(setup, |_, _| {}))
    }

    /// The start of a `street` after the flop. `stacks` are in the order of play, from seat 0 on, and
    /// a player with none is all in. Every player can win all of the `pot`.
    pub fn on_street(
        street: Street,
        pot: Chips,
        stacks: &[Chips],
        min_bet: Chips,
    ) -> Result<Betting, RuleError> {
        let amounts = stacks.iter().copied().chain([pot]);
        Setup::check_amounts(stacks.len(), min_bet, amounts)?;
        let button = Seat(stacks.len() as u8 - 1);
        let mut betting = Betting {
            street,
            dead: pot,
            pot,
            ..Betting::seat(stacks, (0..=button.0).map(Seat).collect(), button, min_bet)
        };
        betting.pass_turn(button);
        Ok(betting)
    }

    fn seat(chips: &[Chips], dealt: SeatSet, button: Seat, min_bet: Chips) -> Betting {
        let mut stacks = NOTHING;
        stacks[..chips.len()].copy_from_slice(chips);
        let has_chips = |seat: &Seat| stacks[seat.index()] > Chips::ZERO;
        Betting {
            button,
            min_bet,
            street: Street::Preflop,
            next: Next::Deal(3),
            dealt,
            live: dealt,
            active: dealt.iter().filter(has_chips).collect(),
            acted: SeatSet::EMPTY,
            entered: SeatSet::EMPTY,
            raisers: SeatSet::EMPTY,
            gave_up: [Seat(0); MAX_SEATS],
            starting_stacks: stacks,
            stacks,
            bets: NOTHING,
            staked: NOTHING,
            dead: Chips::ZERO,
            pot: Chips::ZERO,
            level: Chips::ZERO,
            raise_size: min_bet,
            raises: 0,
            aggressor: None,
            previous_aggressor: None,
        }
    }

    /// Posts the antes and blinds of a `setup` that has been checked, and tells `posted` of each.
    pub(crate) fn post(setup: &Setup, mut posted: impl FnMut(Seat, Chips)) -> Betting {
        let mut betting = Betting::seat(&setup.stacks, setup.dealt(), setup.button, setup.min_bet);
        let order = setup.posting_order();
        let mut post_all = |betting: &mut Betting, dues: &[Chips; MAX_SEATS]| {
            for seat in order.clone() {
                let amount = dues[seat.index()].min(betting.stack(seat));
                if amount > Chips::ZERO {
                    betting.pay(seat, amount);
                    posted(seat, amount);
                }
            }
        };
        if setup.antes != NOTHING {
            post_all(&mut betting, &setup.antes);
            if setup.trim_antes {
                betting.return_uncalled();
            } else {
                (betting.dead, betting.staked) = (betting.pot, NOTHING);
            }
            betting.bets = NOTHING;
        }
        post_all(&mut betting, &setup.blinds);
        let blinds = betting.dealt.iter().map(|seat| setup.blinds[seat.index()]);
        betting.level = blinds.max().unwrap_or_default();
        betting.dead += setup.added;
        betting.pot += setup.added;
        match setup.is_bomb_pot {
            true => betting.close_round(),
            false => betting.pass_turn(setup.last_blind()),
        }
        betting
    }

    pub fn next(&self) -> Next {
        self.next
    }

    pub fn turn(&self) -> Result<Seat, RuleError> {
        match self.next {
            Next::Act(seat) => Ok(seat),
            Next::Over => Err(RuleError::Over),
            Next::Deal(_) | Next::Showdown => Err(RuleError::NobodysTurn),
        }
    }

    /// The last street dealt.
    pub fn street(&self) -> Street {
        self.street
    }

    pub fn button(&self) -> Seat {
        self.button
    }

    /// The smallest bet, and the smallest raise: the big blind, as a rule.
    pub fn min_bet(&self) -> Chips {
        self.min_bet
    }

    pub fn in_blinds(&self, chips: Chips) -> f64 {
        chips.as_f64() / self.min_bet.as_f64()
    }

    /// Whether `seat` is the last of the live seats to act after the flop.
    pub fn acts_last(&self, seat: Seat) -> bool {
        self.live.after(self.button).last() == Some(seat)
    }

    pub fn dealt(&self) -> SeatSet {
        self.dealt
    }

    /// The seats that are still in the hand.
    pub fn live(&self) -> SeatSet {
        self.live
    }

    /// The live seats that still have chips to bet.
    pub fn active(&self) -> SeatSet {
        self.active
    }

    /// The seats that have acted in the round that is open.
    pub fn acted(&self) -> SeatSet {
        self.acted
    }

    /// The seats that have put chips in by choice on this street, folded since or not.
    pub fn entered(&self) -> SeatSet {
        self.entered
    }

    /// The seats that have bet or raised on this street.
    pub fn raisers(&self) -> SeatSet {
        self.raisers
    }

    pub fn state(&self, seat: Seat) -> SeatState {
        if !self.dealt.contains(seat) {
            SeatState::Empty
        } else if !self.live.contains(seat) {
            SeatState::Folded
        } else if self.stack(seat) == Chips::ZERO {
            SeatState::AllIn
        } else {
            SeatState::Active
        }
    }

    /// A seat's chips behind.
    pub fn stack(&self, seat: Seat) -> Chips {
        self.stacks[seat.index()]
    }

    pub fn stacks(&self) -> &[Chips; MAX_SEATS] {
        &self.stacks
    }

    /// Every seat's chips when the betting began, before any forced bet.
    pub fn starting_stacks(&self) -> &[Chips; MAX_SEATS] {
        &self.starting_stacks
    }

    /// What a seat has bet in the round that is open.
    pub fn bet(&self, seat: Seat) -> Chips {
        self.bets[seat.index()]
    }

    /// What a seat's bet would come to if it went all in.
    pub fn all_in_total(&self, seat: Seat) -> Chips {
        self.bet(seat) + self.stack(seat)
    }

    /// The most that a seat can bet on this street and have matched.
    pub fn effective_stack(&self, seat: Seat) -> Chips {
        let others = self.live.iter().filter(|&other| other != seat);
        let deepest = others.map(|other| self.all_in_total(other)).max();
        deepest.unwrap_or_default().min(self.all_in_total(seat))
    }

    /// The bet to match. Preflop it is the full blind, even if its poster was short.
    pub fn level(&self) -> Chips {
        self.level
    }

    /// How many bets and raises this street has had. A blind is neither.
    pub fn raises(&self) -> usize {
        self.raises.into()
    }

    /// The last to bet or raise in the last round that was played.
    pub fn aggressor(&self) -> Option<Seat> {
        self.aggressor
    }

    /// The last to bet or raise on the street before this one.
    pub fn previous_aggressor(&self) -> Option<Seat> {
        self.previous_aggressor
    }

    /// All the pots, this street's bets included.
    pub fn pot(&self) -> Chips {
        self.pot
    }

    pub fn pots(&self) -> Pots {
        self.pots_among(self.live, self.gave_up())
    }

    /// The pots of these `contenders`, less those who `gave_up`.
    pub(super) fn pots_among(&self, contenders: SeatSet, gave_up: &[Seat]) -> Pots {
        pot::slice(&self.staked, self.dead, contenders, gave_up)
    }

    /// The seats that folded or mucked, in that order.
    pub fn gave_up(&self) -> &[Seat] {
        &self.gave_up[..self.dealt.len() - self.live.len()]
    }

    /// Whether no more betting can happen in this hand, whatever cards are still to come.
    pub fn is_over(&self) -> bool {
        match self.next {
            Next::Act(_) => false,
            Next::Deal(_) => self.active.len() < 2,
            Next::Showdown | Next::Over => true,
        }
    }

    /// What a call would cost `seat`, capped at its stack.
    #[allow(clippy::wrong_self_convention, reason = "it is a term of poker")]
    pub fn to_call(&self, seat: Seat) -> Chips {
        let mut level = self.level;
        // A short blind need not be made up to its full size for nobody.
        if self.street == Street::Preflop && self.active.len() < 2 {
            let bets = self.live.iter().map(|other| self.bet(other));
            level = bets.max().unwrap_or_default();
        }
        level.saturating_sub(self.bet(seat)).min(self.stack(seat))
    }

    /// The fewest chips that a bet or raise by `seat` adds: its stack, if that is short of a full
    /// raise.
    pub fn min_raise(&self, seat: Seat) -> Result<Chips, RuleError> {
        let owed = self.level - self.bet(seat);
        let can_call = |other| other != seat && self.all_in_total(other) > self.level;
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

    pub fn legal(&self, seat: Seat) -> Legal {
        let raise = self.min_raise(seat).ok().map(|_| self.aggression());
        Legal::new(self.to_call(seat), self.stack(seat), raise)
    }

    /// What putting in more than a call is named now: a bet or a raise.
    pub fn aggression(&self) -> ActionKind {
        match self.level {
            Chips::ZERO => ActionKind::Bet,
            _ => ActionKind::Raise,
        }
    }

    /// The action by which `seat` stays in at the least cost.
    pub fn check_or_call(&self, seat: Seat) -> Action {
        match self.to_call(seat) {
            Chips::ZERO => Action::Check,
            _ => Action::Call,
        }
    }

    /// The bet or raise that brings `seat` to a `total` for the street, whether or not it is allowed.
    pub fn raise_to(&self, seat: Seat, total: Chips) -> Action {
        Action::of(self.aggression(), total.saturating_sub(self.bet(seat)))
    }

    /// The chips that `action` would add for `seat`, cut to its stack.
    pub fn added(&self, seat: Seat, action: Action) -> Chips {
        match action {
            Action::Fold | Action::Check => Chips::ZERO,
            Action::Call => self.to_call(seat),
            Action::Bet(added) | Action::Raise(added) => added.min(self.stack(seat)),
            Action::AllIn => self.stack(seat),
        }
    }

    /// The one name for staying in with `added` chips: a check or call for no more than a call, all in
    /// for the stack, and otherwise a bet or raise.
    pub fn adding(&self, seat: Seat, added: Chips) -> Action {
        match added.min(self.stack(seat)) {
            added if added <= self.to_call(seat) => self.check_or_call(seat),
            added if added == self.stack(seat) => Action::AllIn,
            added => self.raise_to(seat, self.bet(seat) + added),
        }
    }

    /// `action` of the seat to act, as [`Betting::adding`] names it.
    pub fn normalised(&self, action: Action) -> Action {
        match self.next {
            Next::Act(seat) if action != Action::Fold => {
                self.adding(seat, self.added(seat, action))
            }
            _ => action,
        }
    }

    /// The betting after `action` of the seat to act, which is not checked against the rules.
    #[must_use]
    pub fn after(mut self, action: Action) -> Betting {
        if let Next::Act(seat) = self.next {
            self.play(seat, action.kind(), self.added(seat, action));
        }
        self
    }

    /// What `action` amounts to for the seat to act, with the chips that it adds, or why it is not
    /// allowed. An all-in is a call, a bet or a raise. A fold is allowed even where a check is free.
    pub fn resolve(&self, action: Action) -> Result<(ActionKind, Chips), RuleError> {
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
        Ok((kind, added))
    }

    pub fn act(&mut self, action: Action) -> Result<(), RuleError> {
        let (kind, added) = self.resolve(action)?;
        self.play(self.turn()?, kind, added);
        Ok(())
    }

    /// Carries out an action that is known to be allowed, or to have been played under other rules.
    /// It adds no more than the stack.
    pub fn play(&mut self, seat: Seat, kind: ActionKind, added: Chips) {
        self.pay(seat, added);
        let to = self.bet(seat);
        if to > self.level {
            self.raise_size = self.raise_size.max(to - self.level);
            (self.level, self.aggressor) = (to, Some(seat));
            self.raises = self.raises.saturating_add(1);
            self.raisers.insert(seat);
        }
        if added > Chips::ZERO {
            self.entered.insert(seat);
        }
        self.acted.insert(seat);
        if kind == ActionKind::Fold {
            self.give_up(seat);
        }
        self.pass_turn(seat);
    }

    /// Moves on to the next street, once this one's betting is over.
    pub fn deal(&mut self) -> Result<(), RuleError> {
        match self.next {
            Next::Act(seat) => return Err(RuleError::TurnOf(seat)),
            Next::Showdown | Next::Over => return Err(RuleError::Over),
            Next::Deal(_) => self.street = Street::ALL[self.street as usize + 1],
        }
        if !self.is_over() {
            self.previous_aggressor = self.aggressor.take();
        }
        (self.raises, self.entered, self.raisers) = (0, SeatSet::EMPTY, SeatSet::EMPTY);
        self.pass_turn(self.button);
        Ok(())
    }

    pub(super) fn give_up(&mut self, seat: Seat) {
        self.gave_up[self.gave_up().len()] = seat;
        self.live.remove(seat);
        self.active.remove(seat);
    }

    /// Ends the hand, with each seat's winnings changed from what it was `paid` to what it `won`.
    pub(super) fn award(&mut self, paid: &[Chips; MAX_SEATS], won: &[Chips; MAX_SEATS]) {
        for ((stack, &paid), &won) in self.stacks.iter_mut().zip(paid).zip(won) {
            *stack = *stack + won - paid;
        }
        self.next = Next::Over;
    }

    fn pay(&mut self, seat: Seat, amount: Chips) {
        self.stacks[seat.index()] -= amount;
        self.bets[seat.index()] += amount;
        self.staked[seat.index()] += amount;
        self.pot += amount;
        if self.stack(seat) == Chips::ZERO {
            self.active.remove(seat);
        }
    }

    /// Gives the turn to the first seat after `last` that has a choice, or closes the round.
    fn pass_turn(&mut self, last: Seat) {
        let has_choice = |&seat: &Seat| {
            if self.active.len() == 1 {
                self.to_call(seat) > Chips::ZERO
            } else {
                !self.acted.contains(seat) || self.bet(seat) < self.level
            }
        };
        match self.active.after(last).find(has_choice) {
            Some(seat) if self.live.len() > 1 => self.next = Next::Act(seat),
            _ => self.close_round(),
        }
    }

    fn close_round(&mut self) {
        self.return_uncalled();
        self.bets = NOTHING;
        self.level = Chips::ZERO;
        self.raise_size = self.min_bet;
        self.acted = SeatSet::EMPTY;
        self.next = match self.street {
            _ if self.live.len() == 1 => Next::Over,
            Street::Preflop => Next::Deal(3),
            Street::Flop | Street::Turn => Next::Deal(1),
            Street::River => Next::Showdown,
        };
    }

    fn return_uncalled(&mut self) {
        let (mut top, mut most, mut second) = (Seat(0), Chips::ZERO, Chips::ZERO);
        for seat in self.dealt.iter() {
            second = second.max(self.bet(seat).min(most));
            if self.bet(seat) > most {
                (top, most) = (seat, self.bet(seat));
            }
        }
        let uncalled = most - second;
        self.stacks[top.index()] += uncalled;
        self.staked[top.index()] -= uncalled;
        self.pot -= uncalled;
        if uncalled > Chips::ZERO && self.live.contains(top) {
            self.active.insert(top);
        }
    }
}
