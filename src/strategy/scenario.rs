//! A spot as a person describes it, turned into the situation that a strategy decides on.

use arrayvec::ArrayVec;

use crate::cards::{Card, Combo};
use crate::game::{
    ActionKind, Amount, Chips, Legal, MAX_CHIPS, MAX_SEATS, Position, Seat, SeatState, SeatView,
    Situation, Street, blind_seats,
};

/// A spot that cannot be, and what to change.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ScenarioError(String);

/// The hero's turn, in as much detail as is known.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Scenario {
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
    /// How many of an amount's last digits are decimals.
    pub decimals: u32,
}

/// Returns with the message unless the condition holds.
macro_rules! require {
    ($holds:expr, $($message:tt)+) => {
        if !$holds {
            return Err(ScenarioError(format!($($message)+)));
        }
    };
}

impl Scenario {
    /// `hole` on the button against one opponent, before the flop.
    pub fn new(hole: Combo, big_blind: Chips) -> Scenario {
        Scenario {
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
            decimals: 0,
        }
    }

    /// This scenario at a table of at least six, if it is after the flop and names none. The fewest seats
    /// that fit would give everyone the wide ranges of a table of two.
    #[must_use]
    pub fn at_usual_table(self) -> Scenario {
        let usual = (!self.board.is_empty()).then_some(self.opponents.saturating_add(1).max(6));
        Scenario {
            seats: self.seats.or(usual),
            ..self
        }
    }

    /// `chips` as the person would write them.
    pub fn shown(&self, chips: Chips) -> Amount {
        Amount::of_chips(chips, self.decimals)
    }

    /// The street and the number of seats, if the cards and counts can be.
    fn check(&self) -> Result<(Street, usize), ScenarioError> {
        let (cards, opponents, most) = (self.board.len(), self.opponents, MAX_SEATS - 1);
        let street = Street::of_board(cards)
            .ok_or_else(|| ScenarioError(format!("board: give 0, 3, 4 or 5 cards, not {cards}")))?;
        let mut seen = self.hole.set();
        for &card in &self.board {
            require!(
                seen.insert(card),
                "board: \"{card}\" is already in the hand or on the board"
            );
        }
        require!(
            (1..=most).contains(&opponents),
            "opponents: give 1 to {most}, not {opponents}"
        );
        let least = self.position.least_seats().max(opponents + 1);
        let seats = self.seats.unwrap_or(least);
        require!(
            (least..=MAX_SEATS).contains(&seats),
            "seats: this position and these opponents need {least} to {MAX_SEATS}, not {seats}"
        );
        require!(
            self.big_blind > Chips::ZERO,
            "big blind: it must be above 0"
        );
        require!(
            self.stack != Some(Chips::ZERO),
            "stack: with no chips there is no decision to make"
        );
        let amounts = [
            self.pot,
            self.to_call,
            self.bet,
            self.stack,
            self.opponent_stack,
            Some(self.big_blind),
        ];
        let limit = Chips(MAX_CHIPS.0 >> 10);
        let largest = amounts.into_iter().max().flatten();
        require!(largest <= Some(limit), "amounts go up to {limit}");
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
        let button = self.position.button(seats).index();
        let bets_first = raised && self.bet.unwrap_or_default() == Chips::ZERO;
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
            // One who checks to a late seat is likely the big blind, and one who bets the raiser.
            (_, Position::Button | Position::Cutoff) if self.opponents == 1 && !bets_first => {
                vec![big_blind]
            }
            (_, Position::Button | Position::Cutoff) => (1..seats).rev().collect(),
            _ => (1..=button).rev().chain(button + 1..seats).collect(),
        };
        order[..self.opponents].to_vec()
    }

    /// The situation that this describes.
    pub fn situation(&self) -> Result<Situation, ScenarioError> {
        let (street, seats) = self.check()?;
        let button = self.position.button(seats);
        let blinds = blind_seats((0..seats as u8).map(Seat).collect(), button);
        let [small, big] = blinds.expect("there is an opponent").map(Seat::index);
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
        require!(
            level >= opening || owed >= stack,
            "to call: before the flop it takes {} to match the big blind",
            self.shown(opening - bets[0])
        );

        // One who has opened is raised by a later seat, as a rule.
        let has_opened = bets[0] > opening && bets[0].0 <= 5 * opening.0 && big != 0;
        let live = self.live_seats(street, seats, big, level > opening && !has_opened);
        if level > opening {
            bets[live[0]] = level;
        }
        let mut placed: Chips = bets.iter().copied().sum();
        let pot = self.pot.or((street == Street::Preflop).then_some(placed));
        let pot = pot.ok_or_else(|| ScenarioError("pot: after the flop, give its size".into()))?;
        require!(
            pot >= placed && pot > Chips::ZERO,
            "pot: it includes this street's bets and blinds, so it is at least {}",
            self.shown(placed.max(Chips(1)))
        );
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
        let raise = match level {
            Chips::ZERO => ActionKind::Bet,
            _ => ActionKind::Raise,
        };
        let last_raise = (level.saturating_sub(opening.max(bets[0]))).max(self.big_blind);
        Ok(Situation {
            sizes: Vec::new(),
            hero: Seat(0),
            hole: self.hole,
            board: self.board.iter().copied().collect(),
            pot,
            to_call,
            stack,
            opponents: self.opponents as u8,
            legal: Legal::new(to_call, can_raise.then_some(raise)),
            min_raise: can_raise.then(|| (to_call + last_raise).min(stack)),
            small_blind: Some(small_blind),
            big_blind: Some(self.big_blind),
            button: Some(button),
            seats: views,
        })
    }
}
