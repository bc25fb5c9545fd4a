//! A spot as a person describes it, turned into the situation that a strategy decides on.

use arrayvec::ArrayVec;

use crate::cards::{Card, Combo};
use crate::game::{
    ActionKind, Chips, Legal, MAX_CHIPS, MAX_SEATS, Seat, SeatState, SeatView, Situation, Street,
};

/// Where the hero sits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Position {
    /// First to act before the flop.
    #[value(alias = "utg")]
    Early,
    /// Two before the button.
    #[value(alias = "hj", alias = "mp")]
    Middle,
    /// One before the button.
    #[value(alias = "co")]
    Cutoff,
    /// Last to act after the flop; at a table of two, also the small blind.
    #[value(alias = "btn", alias = "ip")]
    Button,
    /// The small blind.
    #[value(alias = "sb")]
    SmallBlind,
    /// The big blind.
    #[value(alias = "bb", alias = "oop")]
    BigBlind,
}

impl Position {
    /// The smallest table that has this position.
    fn least_seats(self) -> usize {
        match self {
            Position::Middle => 5,
            Position::Cutoff => 4,
            Position::Early => 3,
            _ => 2,
        }
    }

    /// The button's seat, when the hero's is 0.
    fn button(self, seats: usize) -> usize {
        match (self, seats) {
            (Position::Button, _) | (Position::SmallBlind, 2) => 0,
            (Position::Cutoff, _) | (Position::BigBlind, 2) => 1,
            (Position::Middle, _) => 2,
            (Position::Early, _) => seats - 3,
            (Position::SmallBlind, _) => seats - 1,
            (Position::BigBlind, _) => seats - 2,
        }
    }
}

/// A spot that cannot be, and what to change.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct QuestionError(String);

/// The hero's turn, in as much detail as is known.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Question {
    /// The hero's cards.
    pub hole: Combo,
    /// The community cards.
    pub board: Vec<Card>,
    /// The pot with this street's bets in it. Before the flop it can be left to the blinds and bets.
    pub pot: Option<Chips>,
    /// What a call costs; by default, the case that nobody has bet or raised.
    pub to_call: Option<Chips>,
    /// What the hero has put in on this street; by default their blind, if any.
    pub bet: Option<Chips>,
    /// The hero's chips behind; by default 100 big blinds.
    pub stack: Option<Chips>,
    /// Each opponent's chips behind; by default they began the street level with the hero.
    pub opponent_stack: Option<Chips>,
    /// The big blind.
    pub big_blind: Chips,
    /// The opponents still in the hand, those yet to act included.
    pub opponents: usize,
    /// The players dealt in; by default as few as the rest allows.
    pub seats: Option<usize>,
    /// Where the hero sits.
    pub position: Position,
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<(), QuestionError> {
    if holds {
        Ok(())
    } else {
        Err(QuestionError(fault()))
    }
}

impl Question {
    /// `hole` on the button against one opponent, before the flop.
    pub fn new(hole: Combo, big_blind: Chips) -> Question {
        Question {
            hole,
            board: Vec::new(),
            pot: None,
            to_call: None,
            bet: None,
            stack: None,
            opponent_stack: None,
            big_blind,
            opponents: 1,
            seats: None,
            position: Position::Button,
        }
    }

    /// The street and the number of seats, if the cards and counts can be.
    fn check(&self) -> Result<(Street, usize), QuestionError> {
        let street = Street::of_board(self.board.len()).ok_or_else(|| {
            QuestionError(format!(
                "board: give 0, 3, 4 or 5 cards, not {}",
                self.board.len()
            ))
        })?;
        let mut seen = self.hole.set();
        for &card in &self.board {
            require(seen.insert(card), || {
                format!("board: \"{card}\" is already in the hand or on the board")
            })?;
        }
        require((1..MAX_SEATS).contains(&self.opponents), || {
            format!(
                "opponents: give 1 to {}, not {}",
                MAX_SEATS - 1,
                self.opponents
            )
        })?;
        let least = self.position.least_seats().max(self.opponents + 1);
        let seats = self.seats.unwrap_or(least);
        require((least..=MAX_SEATS).contains(&seats), || {
            format!(
                "seats: this position and these opponents need {least} to {MAX_SEATS}, not {seats}"
            )
        })?;
        require(self.big_blind > Chips::ZERO, || {
            "big blind: it must be above 0".into()
        })?;
        require(self.stack != Some(Chips::ZERO), || {
            "stack: with no chips there is no decision to make".into()
        })?;
        let amounts = [
            self.pot,
            self.to_call,
            self.bet,
            self.stack,
            self.opponent_stack,
            Some(self.big_blind),
        ];
        let limit = Chips(MAX_CHIPS.0 >> 10);
        require(
            amounts.into_iter().all(|amount| amount <= Some(limit)),
            || format!("amounts go up to {limit}"),
        )?;
        Ok((street, seats))
    }

    /// The opponents' seats, in the order in which they are taken to have put chips in.
    fn live_seats(
        &self,
        street: Street,
        seats: usize,
        big_blind: usize,
        raised: bool,
    ) -> Vec<usize> {
        let button = self.position.button(seats);
        let order: Vec<usize> = match (street, self.position) {
            // Everyone up to the big blind has yet to act, and a raise needs somebody before the hero.
            (Street::Preflop, _) => {
                let earlier = (big_blind + 1..seats)
                    .rev()
                    .filter(|&seat| big_blind != 0 || seat <= button);
                let raiser = earlier.take(usize::from(raised));
                let mut order: Vec<_> = raiser.chain((1..=big_blind).rev()).collect();
                order.extend(
                    (1..seats)
                        .rev()
                        .filter(|seat| !order.contains(seat))
                        .collect::<Vec<_>>(),
                );
                order
            }
            (_, Position::Button | Position::Cutoff) => (1..seats).rev().collect(),
            _ => (1..=button).rev().chain(button + 1..seats).collect(),
        };
        order[..self.opponents].to_vec()
    }

    /// The situation that this describes.
    pub fn situation(&self) -> Result<Situation, QuestionError> {
        let (street, seats) = self.check()?;
        let button = self.position.button(seats);
        let small = (button + usize::from(seats > 2)) % seats;
        let big = (small + 1) % seats;
        let small_blind = Chips(self.big_blind.0.div_ceil(2));
        let mut bets = [Chips::ZERO; MAX_SEATS];
        if street == Street::Preflop {
            (bets[small], bets[big]) = (small_blind, self.big_blind);
        }
        let opening = bets[big];
        bets[0] = self.bet.unwrap_or(bets[0]);
        let owed = self.to_call.unwrap_or(opening.saturating_sub(bets[0]));
        let level = bets[0] + owed;
        let stack = self.stack.unwrap_or(Chips(100 * self.big_blind.0));
        require(level >= opening || owed >= stack, || {
            format!(
                "to call: before the flop it takes {} to match the big blind",
                opening - bets[0]
            )
        })?;

        let live = self.live_seats(street, seats, big, level > opening);
        if level > opening {
            bets[live[0]] = level;
        }
        let mut placed: Chips = bets.iter().copied().sum();
        let pot = self.pot.or((street == Street::Preflop).then_some(placed));
        let pot = pot.ok_or_else(|| QuestionError("pot: after the flop, give its size".into()))?;
        require(pot >= placed && pot > Chips::ZERO, || {
            format!(
                "pot: it includes this street's bets and blinds, so it is at least {}",
                placed.max(Chips(1))
            )
        })?;
        // Before the flop, a larger pot can only mean that others have called.
        for &seat in live.iter().rev().filter(|_| street == Street::Preflop) {
            let call = level.saturating_sub(bets[seat]);
            if (seat > big || big == 0) && placed + call <= pot {
                (bets[seat], placed) = (bets[seat] + call, placed + call);
            }
        }

        let view = |seat: usize| {
            let level_with_hero = (stack + bets[0]).saturating_sub(bets[seat]);
            let behind = if seat == 0 {
                stack
            } else {
                self.opponent_stack.unwrap_or(level_with_hero)
            };
            let state = match (seat == 0 || live.contains(&seat), behind) {
                (false, _) => SeatState::Folded,
                (true, Chips::ZERO) => SeatState::AllIn,
                (true, _) => SeatState::Active,
            };
            SeatView {
                state: Some(state),
                stack: Some(behind),
                bet: Some(bets[seat]),
            }
        };
        let views: ArrayVec<_, MAX_SEATS> = (0..seats).map(view).collect();
        let to_call = owed.min(stack);
        let answerable = views[1..]
            .iter()
            .any(|seat| seat.state == Some(SeatState::Active));
        let can_raise = stack > to_call && answerable;
        let legal = [
            Some(ActionKind::Fold),
            Some(if to_call == Chips::ZERO {
                ActionKind::Check
            } else {
                ActionKind::Call
            }),
            can_raise.then_some(if level == Chips::ZERO {
                ActionKind::Bet
            } else {
                ActionKind::Raise
            }),
            can_raise.then_some(ActionKind::AllIn),
        ];
        let last_raise = (level.saturating_sub(opening.max(bets[0]))).max(self.big_blind);
        Ok(Situation {
            hero: Seat(0),
            hole: self.hole,
            board: self.board.iter().copied().collect(),
            pot,
            to_call,
            stack,
            opponents: self.opponents as u8,
            legal: legal.into_iter().flatten().collect::<Legal>(),
            min_raise: can_raise.then(|| (to_call + last_raise).min(stack)),
            small_blind: Some(small_blind),
            big_blind: Some(self.big_blind),
            button: Some(Seat(button as u8)),
            seats: views,
        })
    }
}
