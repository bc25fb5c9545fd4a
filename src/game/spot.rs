//! A hand as the player to act sees it.

use super::{
    Action, ActionKind, Board, Chips, Hand, Legal, Payoff, Seat, Snapshot, Street, Unit,
    preflop_order,
};
use crate::cards::{Card, CardSet, Combo, Range};

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum SpotError {
    #[error("it does not stop at a player's turn; leave out the actions from that turn on")]
    NobodysTurn,
    #[error("it is p{}'s turn, whose cards are unknown; give them too", .0.index() + 1)]
    UnknownCards(Seat),
    #[error("the hole cards: {0} has been dealt already")]
    CardTwice(Card),
    #[error("the hole cards: player {} holds other cards", .0.index() + 1)]
    OtherCards(Seat),
}

/// All that the player to act knows. Its hand holds nobody's hole cards.
///
/// The amounts and the legal actions are the hand's own, unless a client shows others.
#[derive(Debug, Clone, PartialEq)]
pub struct Spot {
    hand: Box<Hand>,
    /// The seat to act.
    pub hero: Seat,
    pub hole: Combo,
    /// The pot, this street's bets included.
    pub pot: Chips,
    /// What a call costs, capped at the stack.
    pub to_call: Chips,
    /// The hero's chips behind.
    pub stack: Chips,
    /// How many others are still in the hand.
    pub opponents: u8,
    pub legal: Legal,
    /// The fewest chips that a bet or raise adds.
    pub min_raise: Option<Chips>,
    /// The only amounts that a bet or raise can add, at a client that offers just a few. Otherwise empty.
    pub sizes: Vec<Chips>,
    /// The table as it was read, if the hand was worked out from that.
    pub snapshot: Option<Box<Snapshot>>,
    /// Whether the hand is only the likeliest way to this turn.
    pub is_inferred: bool,
    /// Ranges at this decision, in place of those that the line implies. The hero's is what the others
    /// take the hero to hold.
    pub ranges: Vec<(Seat, Range)>,
    /// Cards that are known to be out of the deck.
    pub dead: CardSet,
    pub payoff: Payoff,
    pub unit: Unit,
}

impl Hand {
    /// The spot of the player to act. `None` if it is nobody's turn, or their cards are unknown.
    pub fn spot(&self) -> Option<Spot> {
        Spot::new(self.clone(), None).ok()
    }

    /// The same in a hand that is played for this `payoff`.
    pub fn spot_for(&self, payoff: &Payoff) -> Option<Spot> {
        let payoff = payoff.clone();
        self.spot().map(|spot| Spot { payoff, ..spot })
    }
}

impl Spot {
    /// The turn at which `hand` stands. The player holds `hole`, or else what the hand has dealt them.
    pub fn new(hand: impl Into<Box<Hand>>, hole: Option<Combo>) -> Result<Spot, SpotError> {
        let mut hand = hand.into();
        let hero = hand.betting().turn().or(Err(SpotError::NobodysTurn))?;
        let dealt = hand.combo(hero);
        let hole = hole.or(dealt).ok_or(SpotError::UnknownCards(hero))?;
        if dealt.is_some_and(|dealt| dealt != hole) {
            return Err(SpotError::OtherCards(hero));
        }
        hand.forget_hidden_cards();
        if let Some(&card) = hand.board().iter().find(|&&it| hole.set().contains(it)) {
            return Err(SpotError::CardTwice(card));
        }
        Ok(Spot {
            hero,
            hole,
            pot: hand.pot(),
            to_call: hand.to_call(hero),
            stack: hand.stack(hero),
            opponents: hand.live().len() as u8 - 1,
            legal: hand.betting().legal(hero),
            min_raise: hand.min_raise(hero).ok(),
            sizes: Vec::new(),
            snapshot: None,
            is_inferred: false,
            ranges: Vec::new(),
            dead: CardSet::EMPTY,
            payoff: Payoff::default(),
            unit: Unit::WHOLE,
            hand,
        })
    }

    /// The hand so far, which stands at the hero's turn.
    pub fn hand(&self) -> &Hand {
        &self.hand
    }

    pub fn into_hand(self) -> Box<Hand> {
        self.hand
    }

    pub fn board(&self) -> &Board {
        self.hand.board()
    }

    pub fn street(&self) -> Street {
        self.hand.street()
    }

    pub fn big_blind(&self) -> Chips {
        self.hand.setup().min_bet
    }

    /// What the hero has put in on this street.
    pub fn bet(&self) -> Chips {
        self.hand.bet(self.hero)
    }

    /// The others who are still in the hand, clockwise from the hero.
    pub fn others(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        let live = self.hand.live();
        live.after(self.hero).take(live.len() - 1)
    }

    /// The same in the order of play before the flop.
    pub fn opponents_in_order(&self) -> Vec<Seat> {
        let mut seats = preflop_order(self.hand.betting().dealt(), self.hand.setup().button);
        seats.retain(|&seat| seat != self.hero && self.hand.live().contains(seat));
        seats
    }

    /// The range that was last given for `seat`.
    pub fn range(&self, seat: Seat) -> Option<&Range> {
        let given = self.ranges.iter().rfind(|(owner, _)| *owner == seat);
        given.map(|(_, range)| range)
    }

    /// The most that the hero can add and have matched.
    pub fn effective_stack(&self) -> Chips {
        (self.hand.betting().effective_stack(self.hero)).saturating_sub(self.bet())
    }

    /// The part of the pot that the hero can win: all but what others have bet beyond the hero's stack.
    pub fn winnable(&self) -> Chips {
        let beyond = |seat| self.hand.bet(seat).saturating_sub(self.bet() + self.stack);
        self.pot.saturating_sub(self.others().map(beyond).sum())
    }

    /// The equity at which a call breaks even, from 0 to 1.
    pub fn pot_odds(&self) -> f64 {
        self.to_call.as_f64() / (self.winnable() + self.to_call).as_f64().max(1.0)
    }

    pub fn added(&self, action: Action) -> Chips {
        match action {
            Action::Fold | Action::Check => Chips::ZERO,
            Action::Call => self.to_call,
            Action::Bet(added) | Action::Raise(added) => added,
            Action::AllIn => self.stack,
        }
    }

    /// Whether `action` is open, with an amount between the minimum raise and the stack.
    pub fn allows(&self, action: Action) -> bool {
        let sized = match action {
            Action::Bet(added) | Action::Raise(added) => {
                added > self.to_call
                    && added >= self.min_raise.unwrap_or_default()
                    && added <= self.stack
            }
            _ => true,
        };
        sized && self.legal.allows(action.kind())
    }

    /// The action that adds nothing: a check if it is free, else a fold.
    pub fn check_or_fold(&self) -> Action {
        match self.legal.allows(ActionKind::Check) {
            true => Action::Check,
            false => Action::Fold,
        }
    }

    /// The action that stays in at the least cost.
    pub fn check_or_call(&self) -> Action {
        [Action::Check, Action::Call, Action::AllIn]
            .into_iter()
            .find(|&action| self.allows(action))
            .unwrap_or(Action::Fold)
    }

    /// The legal bet, raise or all-in nearest to adding `wanted`. It is a check or call if none is open,
    /// or if the nearest of a few [`Spot::sizes`] is over three times too large.
    pub fn raise_by(&self, wanted: Chips) -> Action {
        let doubled = self.to_call + self.to_call.max(self.big_blind());
        let mut added = wanted.max(self.min_raise.unwrap_or(doubled));
        if !self.sizes.is_empty() {
            let all_in = self.allows(Action::AllIn).then_some(self.stack);
            let sizes = self.sizes.iter().copied().chain(all_in);
            let nearest = sizes.min_by_key(|size| size.0.abs_diff(wanted.0));
            added = nearest.unwrap_or(added);
            if added.0 / 3 > wanted.0 {
                return self.check_or_call();
            }
        }
        let stack = self.stack;
        let actions: &[Action] = match added < stack {
            true => &[Action::Bet(added), Action::Raise(added)],
            false if stack <= self.to_call => &[],
            false => &[Action::AllIn, Action::Bet(stack), Action::Raise(stack)],
        };
        let open = actions.iter().copied().find(|&action| self.allows(action));
        open.unwrap_or_else(|| self.check_or_call())
    }

    /// The legal action nearest to calling and then adding `share` of the pot.
    pub fn raise_pot(&self, share: f64) -> Action {
        let called = self.pot + self.to_call;
        self.raise_by(self.to_call + Chips((called.as_f64() * share).round() as u64))
    }
}
