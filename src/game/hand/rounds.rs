//! A hand's past, street by street.

use std::fmt;

use super::Hand;
use crate::game::{Acted, Action, ActionKind, Betting, Chips, Event, Seat, Setup};
use crate::text::blinds;

/// One action that was played.
#[derive(Debug, Clone, Copy)]
pub struct Move {
    /// The betting just before it.
    pub before: Betting,
    pub seat: Seat,
    /// What it amounted to: never [`ActionKind::AllIn`].
    pub kind: ActionKind,
    pub added: Chips,
}

impl Move {
    /// What `action` of `seat` amounts to. A raise that nobody has the chips to call is a call.
    pub fn new(before: Betting, seat: Seat, action: Action) -> Move {
        let (added, to_call) = (before.added(seat, action), before.to_call(seat));
        let is_covered = before.effective_stack(seat) > before.bet(seat) + to_call;
        let (kind, added) = match action {
            Action::Fold => (ActionKind::Fold, Chips::ZERO),
            _ if added > to_call && is_covered => (before.aggression(), added),
            _ => (before.check_or_call(seat).kind(), to_call),
        };
        Move {
            before,
            seat,
            kind,
            added,
        }
    }

    pub fn of(before: Betting, acted: Acted) -> Move {
        Move {
            before,
            seat: acted.seat,
            kind: acted.kind,
            added: acted.added,
        }
    }

    /// The action that makes it, which is all in for a bet or raise of the whole stack.
    pub fn action(&self) -> Action {
        match self.kind {
            ActionKind::Fold => Action::Fold,
            _ => self.before.adding(self.seat, self.added),
        }
    }

    /// The player's bet on the street with it.
    pub fn total(&self) -> Chips {
        self.before.bet(self.seat) + self.added
    }

    pub fn is_aggressive(&self) -> bool {
        matches!(self.kind, ActionKind::Bet | ActionKind::Raise)
    }
}

/// `call 1.5` or `raise to 9`, in big blinds.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |chips| blinds(self.before.in_blinds(chips));
        f.pad(&match self.action().kind() {
            kind @ (ActionKind::Fold | ActionKind::Check) => kind.to_string(),
            ActionKind::Call => format!("call {}", shown(self.added)),
            ActionKind::Raise => format!("raise to {}", shown(self.total())),
            kind => format!("{kind} {}", shown(self.total())),
        })
    }
}

#[derive(Debug, Clone)]
pub struct BettingRound {
    /// How it began: before the flop, with the forced bets posted.
    pub start: Betting,
    /// Who made the last bet or raise of the street before.
    pub last_aggressor: Option<Seat>,
    pub moves: Vec<Move>,
}

impl Hand {
    /// The betting of each street that has been dealt.
    pub fn rounds(&self) -> Vec<BettingRound> {
        let mut betting = Betting::post(&self.setup, |_, _| {});
        let open = |start: Betting, last_aggressor| BettingRound {
            start,
            last_aggressor,
            moves: Vec::with_capacity(2 * start.live().len()),
        };
        let (mut rounds, mut round) = (Vec::new(), open(betting, None));
        for event in &self.events {
            match *event {
                Event::Acted(it) => {
                    round.moves.push(Move::of(betting, it));
                    betting.play(it.seat, it.kind, it.added);
                }
                Event::Dealt(_) if betting.deal().is_ok() => {
                    let aggressor = round.moves.iter().rfind(|it| it.is_aggressive());
                    let next = open(betting, aggressor.map(|it| it.seat));
                    rounds.push(std::mem::replace(&mut round, next));
                }
                _ => {}
            }
        }
        rounds.push(round);
        rounds
    }

    /// The same actions and board after another `setup`, if they come to the same turn.
    pub(in crate::game) fn replayed(&self, setup: Setup) -> Option<Hand> {
        let mut hand = Hand::new(setup).ok()?;
        for event in &self.events {
            match *event {
                Event::Acted(it) => {
                    let can_play =
                        hand.betting.turn() == Ok(it.seat) && it.added <= hand.stack(it.seat);
                    can_play.then(|| hand.play(it.seat, it.kind, it.added))?
                }
                Event::Dealt(ref board) => hand.deal_board(&board[hand.board.len()..]).ok()?,
                _ => {}
            }
        }
        (hand.next() == self.next()).then_some(hand)
    }
}
