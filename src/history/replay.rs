//! Plays recorded actions through the rules, with the liberties that records take.
//!
//! A record may leave out checks and the folds of players who have left, fold out of turn, or follow a
//! house's own rule for raises.

use crate::cards::Card;
use crate::game::{Action, Chips, Hand, Next, RuleError, Seat, SeatSet};

/// A hand as far as its record has been played.
#[derive(Debug, Clone)]
pub struct Replay {
    pub hand: Hand,
    /// The seats of which the record says nothing more. They fold if play goes past their turn.
    pub absent: SeatSet,
    folded_ahead: SeatSet,
}

impl Replay {
    pub fn new(hand: Hand) -> Replay {
        Replay {
            hand,
            absent: SeatSet::EMPTY,
            folded_ahead: SeatSet::EMPTY,
        }
    }

    /// Plays the turns that the record leaves out before that of `actor`, or to the end of the round.
    pub fn skip_to(&mut self, actor: Option<Seat>) -> &mut Hand {
        let gone = self.absent.union(self.folded_ahead);
        while let Next::Act(seat) = self.hand.next()
            && Some(seat) != actor
            && let action = if gone.contains(seat) {
                Action::Fold
            } else {
                Action::Check
            }
            && self.hand.act(action).is_ok()
        {}
        &mut self.hand
    }

    /// A fold in turn.
    pub fn fold(&mut self, seat: Seat) -> Result<(), RuleError> {
        self.skip_to(Some(seat)).fold(seat)
    }

    /// A fold that may be out of turn, which the rules are told when the turn comes.
    pub fn fold_ahead(&mut self, seat: Seat) {
        self.folded_ahead.insert(seat);
        while let Next::Act(seat) = self.hand.next()
            && self.folded_ahead.contains(seat)
            && self.hand.act(Action::Fold).is_ok()
        {}
    }

    /// Whether `seat` has made such a fold.
    pub fn has_folded_ahead(&self, seat: Seat) -> bool {
        self.folded_ahead.contains(seat)
    }

    pub fn check_or_call(&mut self, seat: Seat) -> Result<(), RuleError> {
        self.skip_to(Some(seat)).check_or_call(seat)
    }

    /// A bet or a raise to a `total` for the street. If only a house rule allows it, this gives what the
    /// usual rules have against it. A raise that nobody has the chips to call is played as a call.
    pub fn raise_to(&mut self, seat: Seat, total: Chips) -> Result<Option<RuleError>, RuleError> {
        let hand = self.skip_to(Some(seat));
        let Err(objection) = hand.raise_to(seat, total) else {
            return Ok(None);
        };
        let bet = hand.bet(seat);
        let affordable = bet + hand.to_call(seat)..=bet + hand.stack(seat);
        if objection == RuleError::NobodyToCall && affordable.contains(&total) {
            hand.check_or_call(seat)?;
        } else if !hand.raise_by_house_rules(seat, total) {
            return Err(objection);
        }
        Ok(Some(objection))
    }

    /// The check, call, bet or raise that adds so many `chips`.
    pub fn add(&mut self, seat: Seat, chips: Chips) -> Result<(), RuleError> {
        let hand = self.skip_to(Some(seat));
        let total = hand.bet(seat) + chips;
        match chips == hand.to_call(seat) {
            true => hand.check_or_call(seat),
            false => self.raise_to(seat, total).map(drop),
        }
    }

    /// The flop, the turn or the river.
    pub fn deal(&mut self, cards: &[Card]) -> Result<(), RuleError> {
        self.skip_to(None).deal_board(cards)
    }
}
