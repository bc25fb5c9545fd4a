//! Plays a history's actions, as tolerantly as the PHH specification asks.

use super::action::Entry;
use crate::cards::Card;
use crate::game::{Action, Board, Chips, Hand, MAX_SEATS, Next, RuleError, Seat, Setup};

/// What is said about one entry of `actions`, by its index.
pub(super) type Remark = (usize, String);

/// A hand as far as its history goes.
pub(super) struct Replay {
    pub hand: Hand,
    /// The actions that only some house rules allow.
    pub tolerated: Vec<Remark>,
    /// Why the pots are not paid, if they are not.
    pub unfinished: Option<String>,
    /// The hand's chips are units of the last of this many decimals.
    decimals: u32,
    /// Cards may be dealt one at a time, and wait here for the rest of their hand or street.
    lone_holes: [Option<Card>; MAX_SEATS],
    part_street: Board,
}

impl Replay {
    /// Plays `actions` on a fresh `hand`. A showdown is paid only if the `cards_decide` it.
    pub fn run(
        hand: Hand,
        actions: &[Entry],
        decimals: u32,
        cards_decide: bool,
    ) -> Result<Replay, Remark> {
        let mut replay = Replay {
            hand,
            tolerated: Vec::new(),
            unfinished: None,
            decimals,
            lone_holes: [None; MAX_SEATS],
            part_street: Board::new(),
        };
        for (at, action) in actions.iter().enumerate() {
            if let Entry::DealUnknownBoard = action {
                replay.unfinished = Some("a board card is unknown".into());
                return Ok(replay);
            }
            replay.apply(at, action).map_err(|cause| (at, cause))?;
        }
        if !cards_decide && replay.hand.next() != Next::Over {
            replay.unfinished = Some("its end was not seen".into());
            return Ok(replay);
        }
        replay.unfinished = match replay.hand.showdown() {
            Ok(()) | Err(RuleError::Over) => None,
            Err(error @ RuleError::NoCardsKnown) => Some(error.to_string()),
            Err(error) => Some(format!("the actions end before the hand does: {error}")),
        };
        Ok(replay)
    }

    fn apply(&mut self, at: usize, action: &Entry) -> Result<(), String> {
        let played = match *action {
            Entry::Nothing | Entry::DealUnknownBoard => Ok(()),
            Entry::DealHole(seat, ref cards) => {
                (cards.iter()).try_for_each(|&card| self.deal_hole(seat, card))
            }
            Entry::DealBoard(ref cards) => {
                (cards.iter()).try_for_each(|&card| self.deal_board(card))
            }
            Entry::Fold(seat) => self.check_until(Some(seat)).fold(seat),
            Entry::CheckOrCall(seat) => self.check_until(Some(seat)).check_or_call(seat),
            Entry::RaiseTo(seat, to) => {
                let total = to.chips(self.decimals).map_err(|error| error.to_string())?;
                return self.raise(at, seat, total);
            }
            Entry::Show(seat, cards) => {
                let hand = self.check_until(None);
                (cards.or(hand.hole(seat))).map_or(Ok(()), |cards| hand.show(seat, cards))
            }
            Entry::Muck(seat) => self.check_until(None).muck(seat),
        };
        played.map_err(|error| error.to_string())
    }

    /// Plays the checks that a history may leave out: those before `actor`'s turn, or else all
    /// that remain in the round.
    fn check_until(&mut self, actor: Option<Seat>) -> &mut Hand {
        while let Next::Act(seat) = self.hand.next()
            && Some(seat) != actor
            && self.hand.act(Action::Check).is_ok()
        {}
        &mut self.hand
    }

    fn deal_hole(&mut self, seat: Seat, card: Card) -> Result<(), RuleError> {
        let lone = &mut self.lone_holes[seat.index()];
        match lone.take() {
            Some(first) => self.hand.deal_hole(seat, [first, card])?,
            None => *lone = Some(card),
        }
        Ok(())
    }

    fn deal_board(&mut self, card: Card) -> Result<(), RuleError> {
        self.part_street.push(card);
        match self.check_until(None).next() {
            Next::Deal(wanted) if self.part_street.len() < wanted => Ok(()),
            _ => self.hand.deal_board(&self.part_street.take()),
        }
    }

    fn raise(&mut self, at: usize, seat: Seat, total: Chips) -> Result<(), String> {
        let Err(error) = self.check_until(Some(seat)).raise_to(seat, total) else {
            return Ok(());
        };
        let cause = match self.decimals {
            0 => error.to_string(),
            decimals => {
                let unit = 1.0 / f64::from(10u32.pow(decimals));
                format!("{error} (in units of {unit})")
            }
        };
        if !self.hand.raise_by_house_rules(seat, total) {
            return Err(cause);
        }
        let remark = format!("taken as a house rule; by the usual ones, {cause}");
        self.tolerated.push((at, remark));
        Ok(())
    }
}

/// The same table by pokerkit's rules, where they differ from the usual ones: a short blind lowers
/// the amount to call, and heads-up with equal blinds the button acts second.
pub(super) fn as_in_pokerkit(usual: &Setup) -> Option<Setup> {
    let mut setup = usual.clone();
    for (at, stack) in usual.stacks.iter().enumerate() {
        setup.blinds[at] = usual.blinds[at].min(stack.saturating_sub(usual.antes[at]));
    }
    if usual.stacks.len() == 2 && setup.blinds[0] == setup.blinds[1] {
        setup.posts.insert(Seat(0));
    }
    (setup != *usual).then_some(setup)
}
