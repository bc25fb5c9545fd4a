//! The actions of a hand, in the model's terms.

use std::cell::OnceCell;

use arrayvec::ArrayVec;

use super::model::{ActionHistory, Choice, Facing};
use super::tiers::Tiers;
use crate::game::{ActionKind, BettingRound, Board, Chips, MAX_SEATS, Move, Seat, Street};

/// What a player did on one turn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Response {
    Folded,
    /// Checked or called.
    Matched,
    /// Bet or raised by this many pots beyond the call.
    Raised(f32),
    /// Stayed in, with no raise to pass up or in a way that is not known.
    Stayed,
}

/// One turn of one player.
#[derive(Debug, Clone, Copy)]
pub struct Observation {
    pub seat: Seat,
    pub facing: Facing,
    pub response: Response,
}

impl Observation {
    fn new(played: &Move, history: ActionHistory) -> Observation {
        let (seat, before) = (played.seat, &played.before);
        let in_blinds = |chips| before.in_blinds(chips) as f32;
        let (added, to_call) = (in_blinds(played.added), in_blinds(before.to_call(seat)));
        let pot = in_blinds(before.pot()).max(to_call).max(1.0);
        let facing = Facing {
            street: before.street(),
            to_call,
            pot,
            stack: in_blinds(before.stack(seat)),
            bet: in_blinds(before.bet(seat)),
            raises: before.raises() as u8,
            opponents: before.live().len() as f32 - 1.0,
            dealt: before.dealt().len() as f32,
            acts_last: before.acts_last(seat),
            history,
        };
        let response = match played.kind {
            ActionKind::Fold => Response::Folded,
            _ if added > to_call => Response::Raised((added - to_call) / (pot + to_call)),
            _ if before.active().len() == 1 => Response::Stayed,
            _ => Response::Matched,
        };
        Observation {
            seat,
            facing,
            response,
        }
    }

    /// The choices that the turn consisted of, each with its answer.
    pub fn choices(&self) -> ArrayVec<(Choice, bool), 5> {
        let mut choices = ArrayVec::new();
        if self.facing.to_call > 0.0 {
            choices.push((Choice::Stay, self.response != Response::Folded));
        }
        match self.response {
            Response::Matched if self.facing.largest_raise() > 0.0 => {
                choices.push((Choice::Raise, false))
            }
            Response::Raised(pots) => {
                choices.push((Choice::Raise, true));
                choices.extend(self.facing.bounds_exceeded(pots));
            }
            _ => {}
        }
        choices
    }
}

/// One hand's turns, and the tiers on its board.
#[derive(Default)]
pub struct Observed {
    turns: Vec<Observation>,
    /// By seat, after those turns.
    pub histories: [ActionHistory; MAX_SEATS],
    board: Board,
    tiers: [OnceCell<Tiers>; 4],
}

impl Observed {
    /// Takes a hand in place of the last. The tiers of the streets that both share are kept.
    pub fn see(&mut self, board: &Board, rounds: &[BettingRound]) {
        for (street, tiers) in Street::ALL.into_iter().zip(&mut self.tiers) {
            if self.board.get(..street.board_len()) != board.get(..street.board_len()) {
                tiers.take();
            }
        }
        self.board.clone_from(board);
        self.turns.clear();
        self.histories = Default::default();
        for round in rounds {
            for history in &mut self.histories {
                history.invested &= round.start.street() > Street::Flop;
            }
            for played in &round.moves {
                let history = &mut self.histories[played.seat.index()];
                self.turns.push(Observation::new(played, *history));
                history.aggressor = played.is_aggressive();
                history.invested |= played.added > Chips::ZERO;
            }
        }
    }

    /// Keeps of each turn before `street` only that its player stayed in.
    pub fn doubt_before(&mut self, street: Street) {
        let earlier = self.turns.iter_mut().filter(|it| it.facing.street < street);
        for turn in earlier.filter(|it| it.response != Response::Folded) {
            turn.response = Response::Stayed;
        }
    }

    pub fn tiers(&self, street: Street) -> &Tiers {
        let board = self.board.iter().take(street.board_len());
        self.tiers[street as usize].get_or_init(|| Tiers::on(board.collect()))
    }

    pub fn turns(&self, seat: Seat) -> impl Iterator<Item = &Observation> {
        self.turns.iter().filter(move |turn| turn.seat == seat)
    }
}
