//! What tells one of the hero's turns from every other.

use crate::cards::{Card, CardSet, Combo};
use crate::game::{ActionKind, Board, Chips, Legal, Street};
use crate::vision::{ControlKind, Field, Reading};

/// A turn of the hero's, read in full and consistent. Typing an amount does not change it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Spot {
    pub hole: Combo,
    pub board: Board,
    pub opponents: u8,
    pub pot: Chips,
    pub to_call: Chips,
    pub stack: Chips,
    pub buttons: Legal,
}

impl Spot {
    pub fn of(reading: &Reading) -> Option<Spot> {
        let [left, right] = reading.hole.value().filter(|_| is_hero_turn(reading))?;
        let spot = Spot {
            hole: Combo::new(left, right)?,
            board: reading.board.clone().known()?,
            opponents: reading.opponents.value()?,
            pot: reading.pot.value()?,
            to_call: reading.to_call.known()?,
            stack: reading.stack.value()?,
            buttons: live_buttons(reading),
        };
        spot.is_consistent().then_some(spot)
    }

    fn is_consistent(&self) -> bool {
        let cards = self.hole.set() | self.board.iter().collect::<CardSet>();
        let shows = |kind: ActionKind| self.buttons.allows(kind);
        let buttons_fit = if self.to_call == Chips::ZERO {
            shows(ActionKind::Check) && !shows(ActionKind::Call)
        } else {
            let can_pay =
                shows(ActionKind::Call) || (shows(ActionKind::AllIn) && self.to_call == self.stack);
            can_pay && shows(ActionKind::Fold) && !shows(ActionKind::Check)
        };
        buttons_fit
            && cards.len() == 2 + self.board.len()
            && Street::of_board(self.board.len()).is_some()
            && self.opponents > 0
            && self.stack > Chips::ZERO
            && self.to_call <= self.stack.min(self.pot)
    }
}

/// As much of a [`Spot`] as could be read, and the number of its hand.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Clues {
    hand: Option<u64>,
    hole: Option<[Card; 2]>,
    board: Option<usize>,
    pot: Option<Chips>,
    to_call: Option<Chips>,
    stack: Option<Chips>,
}

impl Clues {
    pub fn of(reading: &Reading) -> Clues {
        Clues {
            hand: reading.hand_number.value(),
            hole: reading.hole.value(),
            board: board(reading).map(<[Card]>::len),
            pot: reading.pot.value(),
            to_call: reading.to_call.value(),
            stack: reading.stack.value(),
        }
    }

    /// All that the two show, or `None` if they cannot be of one turn.
    pub fn join(&self, other: &Clues) -> Option<Clues> {
        fn either<T: PartialEq>(a: Option<T>, b: Option<T>) -> Option<Option<T>> {
            match (a, b) {
                (Some(a), Some(b)) if a != b => None,
                (a, b) => Some(a.or(b)),
            }
        }
        Some(Clues {
            hand: either(self.hand, other.hand)?,
            hole: either(self.hole, other.hole)?,
            board: either(self.board, other.board)?,
            pot: either(self.pot, other.pot)?,
            to_call: either(self.to_call, other.to_call)?,
            stack: either(self.stack, other.stack)?,
        })
    }
}

pub(super) fn is_hero_turn(reading: &Reading) -> bool {
    reading.hero_turn.value() == Some(true)
}

pub(super) fn live_buttons(reading: &Reading) -> Legal {
    let kinds = reading
        .controls
        .iter()
        .filter_map(|control| match control.kind {
            ControlKind::Act(kind) => Some(kind),
            _ => None,
        });
    kinds.collect()
}

/// The board, if it was read.
pub(super) fn board(reading: &Reading) -> Option<&[Card]> {
    match reading.board.as_ref() {
        Field::Value(board) => Some(board),
        Field::Absent => Some(&[]),
        Field::Unreadable => None,
    }
}

/// The hero's chips in front of them on this street; none if the table does not say.
pub(super) fn hero_bet(reading: &Reading) -> Chips {
    let seat = reading
        .hero
        .value()
        .and_then(|hero| reading.seats.get(hero.index()));
    seat.and_then(|seat| seat.bet.value()).unwrap_or_default()
}

/// Whether the hero's bet, or that there is none, could be read.
pub(super) fn shows_hero_bet(reading: &Reading) -> bool {
    let hero = reading.hero.value();
    hero.and_then(|hero| reading.seats.get(hero.index())?.bet.known())
        .is_some()
}

/// Whether the hero is seen to have no live cards.
pub(super) fn hero_is_out(reading: &Reading) -> bool {
    let seat = reading
        .hero
        .value()
        .and_then(|hero| reading.seats.get(hero.index()));
    match seat.and_then(|seat| seat.state.value()) {
        Some(state) => !state.in_hand(),
        None => reading.hole == Field::Absent,
    }
}
