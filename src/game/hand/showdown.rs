//! The end of a hand: showing, mucking and paying the pots.

use super::Hand;
use crate::cards::{Card, CardSet, Combo};
use crate::eval::evaluate;
use crate::game::{Chips, Event, MAX_SEATS, Next, Pot, Pots, RuleError, Seat, SeatSet};

impl Hand {
    /// The seats that have not folded, though they may have mucked.
    pub fn contenders(&self) -> SeatSet {
        self.live().union(self.mucked)
    }

    pub fn knows_live_cards(&self) -> bool {
        self.live().iter().all(|seat| self.hole(seat).is_some())
    }

    /// The main pot and the side pots, as they stand or as they were when they were paid.
    pub fn pots(&self) -> Pots {
        let gave_up = self.betting.gave_up();
        self.betting.pots_among(self.contenders(), gave_up)
    }

    /// The pots as they were when the betting ended, before anyone had mucked.
    pub fn pots_before_mucks(&self) -> Pots {
        let gave_up = self.betting.gave_up();
        let folded = &gave_up[..gave_up.len() - self.mucked.len()];
        self.betting.pots_among(self.contenders(), folded)
    }

    /// Shows a seat's cards, once the betting is over: before the run-out, or after the hand too.
    pub fn show(&mut self, seat: Seat, cards: [Card; 2]) -> Result<(), RuleError> {
        if !self.betting_over() {
            return Err(RuleError::StillBetting);
        }
        self.deal_hole(seat, cards)?;
        if let Some(hole) = Combo::new(cards[0], cards[1])
            && !self.shown.contains(seat)
        {
            self.shown.insert(seat);
            self.events.push(Event::Showed { seat, hole });
        }
        Ok(())
    }

    /// Shows every live hand that is known, from the last aggressor on, or else from the button.
    pub fn show_all(&mut self) -> Result<(), RuleError> {
        let to_the_right = |seat: Seat| Seat(((seat.index() + MAX_SEATS - 1) % MAX_SEATS) as u8);
        let before = (self.betting.aggressor()).map_or(self.setup.button, to_the_right);
        for seat in self.live().after(before) {
            if let Some(cards) = self.hole(seat) {
                self.show(seat, cards)?;
            }
        }
        Ok(())
    }

    /// Gives up a seat's claim to each pot that another still claims.
    pub fn muck(&mut self, seat: Seat) -> Result<(), RuleError> {
        self.check_dealt(seat)?;
        if !self.live().contains(seat) {
            return Err(RuleError::NotInHand(seat));
        }
        if !self.betting_over() {
            return Err(RuleError::StillBetting);
        }
        if self.next() != Next::Over {
            self.betting.give_up(seat);
            self.mucked.insert(seat);
        }
        Ok(())
    }

    /// The seats that mucked, in that order.
    pub fn mucked(&self) -> impl Iterator<Item = Seat> {
        (self.betting.gave_up().iter().copied()).filter(|&seat| self.mucked.contains(seat))
    }

    /// Shows the live hands and pays the pots. Cards that are still unknown lose to any that are
    /// known.
    pub fn showdown(&mut self) -> Result<(), RuleError> {
        match self.next() {
            Next::Act(seat) => return Err(RuleError::TurnOf(seat)),
            Next::Over => return Err(RuleError::Over),
            Next::Deal(_) if self.live().len() > 1 => return Err(RuleError::BoardIncomplete),
            Next::Deal(_) | Next::Showdown => {}
        }
        let won = self.payouts(&self.pots(), self.board.iter().collect())?;
        if self.live().len() > 1 {
            self.show_all()?;
        }
        self.finish(won);
        Ok(())
    }

    /// What each seat would be paid from `pots` on a five-card `board`, which need not be the one
    /// dealt.
    pub fn payouts(&self, pots: &Pots, board: CardSet) -> Result<[Chips; MAX_SEATS], RuleError> {
        let mut ranks = [None; MAX_SEATS];
        if self.live().len() > 1 {
            if board.len() != 5 {
                return Err(RuleError::BoardIncomplete);
            }
            for seat in self.live().iter() {
                let rank = |[a, b]: [Card; 2]| evaluate(board.with(a).with(b));
                ranks[seat.index()] = self.hole(seat).map(rank);
            }
        }
        let mut won = [Chips::ZERO; MAX_SEATS];
        for pot in pots {
            let rank = |seat: Seat| ranks[seat.index()];
            let best = pot.eligible.iter().filter_map(rank).max();
            if best.is_none() && pot.eligible.len() > 1 {
                return Err(RuleError::NoCardsKnown);
            }
            let eligible = pot.eligible.iter().filter(|&s| rank(s) == best).collect();
            Pot { eligible, ..*pot }.share(self.setup.button, &mut won);
        }
        Ok(won)
    }

    /// Ends the hand with what each seat really `won`, which a rake, a second run-out or a deal with the
    /// house makes differ from what the cards say. It replaces any payout that was made.
    pub fn settle(&mut self, won: [Chips; MAX_SEATS]) -> Result<(), RuleError> {
        match self.next() {
            Next::Act(seat) => return Err(RuleError::TurnOf(seat)),
            Next::Deal(_) if self.live().len() > 1 => return Err(RuleError::BoardIncomplete),
            Next::Deal(_) | Next::Showdown => self.finish(won),
            Next::Over => {
                self.betting.award(&self.won, &won);
                self.won = won;
            }
        }
        Ok(())
    }

    /// Pays the last player left, if the betting has just ended with only one.
    pub(super) fn pay_if_uncontested(&mut self) {
        if self.next() == Next::Over {
            let mut won = [Chips::ZERO; MAX_SEATS];
            for seat in self.live().iter() {
                won[seat.index()] = self.betting.pot();
            }
            self.finish(won);
        }
    }

    fn finish(&mut self, won: [Chips; MAX_SEATS]) {
        self.betting.award(&self.won, &won);
        self.won = won;
        self.events.push(Event::HandEnded);
    }
}
