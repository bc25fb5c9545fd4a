//! What one frame says about the table.

use serde::{Deserialize, Serialize};

use crate::cards::Card;
use crate::game::{ActionKind, Board, Chips, Seat, SeatState};
use crate::vision::Rect;

/// One thing on the table, as read. Nothing is guessed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Field<T> {
    /// Read with certainty.
    Value(T),
    /// Observed not to be there.
    Absent,
    /// Covered, blurred, in mid-animation, at odds with other fields, or not in the profile.
    #[default]
    Unreadable,
}

impl<T> Field<T> {
    pub fn value(self) -> Option<T> {
        match self {
            Field::Value(value) => Some(value),
            Field::Absent | Field::Unreadable => None,
        }
    }

    pub fn as_ref(&self) -> Field<&T> {
        match self {
            Field::Value(value) => Field::Value(value),
            Field::Absent => Field::Absent,
            Field::Unreadable => Field::Unreadable,
        }
    }

    /// The value, or the default (no chips, no cards) where it is absent; `None` if unreadable.
    pub fn known(self) -> Option<T>
    where
        T: Default,
    {
        match self {
            Field::Value(value) => Some(value),
            Field::Absent => Some(T::default()),
            Field::Unreadable => None,
        }
    }
}

/// What could not be made out is unreadable, never absent.
impl<T> From<Option<T>> for Field<T> {
    fn from(value: Option<T>) -> Field<T> {
        value.map_or(Field::Unreadable, Field::Value)
    }
}

/// What can be clicked or typed into.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ControlKind {
    /// A live action button; never a pre-action one.
    Act(ActionKind),
    /// The field that takes the size of a bet.
    Amount,
    /// The track of a slider that sets that size.
    Slider,
    /// Lowers that size by a step.
    Less,
    /// Raises that size by a step.
    More,
    /// One of a row of buttons that each set some size.
    Preset(u8),
    /// Opens the menu that holds those.
    Menu,
    /// Starts the next game, once one has ended.
    NewGame,
    /// Deals the next hand of the same game.
    NextHand,
    /// Buys more chips, once the hero has none.
    Rebuy,
    /// Leaves the seat, taking the stack.
    Leave,
    /// Takes a free seat.
    Sit(Seat),
}

impl ControlKind {
    pub fn sets_size(self) -> bool {
        use ControlKind::*;
        matches!(self, Amount | Slider | Less | More | Preset(_) | Menu)
    }
}

/// A control that is on show and would respond now.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Control {
    pub kind: ControlKind,
    /// Where it is; a click in the middle hits it.
    pub area: Rect,
    /// The amount written on it or typed into it, as shown.
    pub amount: Field<Chips>,
}

impl Control {
    /// One with no amount.
    pub(super) fn plain(kind: ControlKind, area: Rect) -> Control {
        let amount = Field::Absent;
        Control { kind, area, amount }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SeatReading {
    /// Its part in the hand.
    pub state: Field<SeatState>,
    pub stack: Field<Chips>,
    /// The chips put in on this street; absent if none.
    pub bet: Field<Chips>,
    /// The label that names the seat's latest action, where the client shows one.
    pub last_action: Field<ActionKind>,
    /// An opponent's cards, if they are face up and both can be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shown: Option<[Card; 2]>,
}

/// Everything read from one frame.
#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Reading {
    /// The hero's seat; absent while the hero has none.
    pub hero: Field<Seat>,
    /// Whether the client is waiting for the hero to act.
    pub hero_turn: Field<bool>,
    /// The hero's live cards, left to right; absent if there are none or they are folded.
    pub hole: Field<[Card; 2]>,
    /// The community cards: 0 (a value, not absent), 3, 4 or 5.
    pub board: Field<Board>,
    /// How many others are still in the hand.
    pub opponents: Field<u8>,
    /// The pot, this street's bets included.
    pub pot: Field<Chips>,
    /// On the hero's turn, what a call costs, capped at the stack: 0 for a free check.
    pub to_call: Field<Chips>,
    /// The hero's chips behind.
    pub stack: Field<Chips>,
    /// On the hero's turn, the fewest chips that a bet or raise adds. Where only the raise button
    /// says so, it follows the amount field: autoplay keeps what it read before typing.
    pub min_raise: Field<Chips>,
    /// The small blind, where this frame shows it.
    pub small_blind: Field<Chips>,
    /// The big blind, where this frame shows it.
    pub big_blind: Field<Chips>,
    pub button: Field<Seat>,
    pub game_number: Field<u64>,
    pub hand_number: Field<u64>,
    /// Every seat of the profile, the hero's too, by [`Seat::index`].
    pub seats: Vec<SeatReading>,
    /// The controls that would respond now.
    pub controls: Vec<Control>,
    /// Whether, on the hero's turn, an action button could not be read and may be missing from those.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub buttons_hidden: bool,
    /// Where one button checks, calls or raises according to the size, what its caption says now. An
    /// open menu that hides the other buttons says raise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub armed: Option<ActionKind>,
}

impl Reading {
    /// The control of this kind, if it would respond now.
    pub fn control(&self, kind: ControlKind) -> Option<&Control> {
        self.controls.iter().find(|control| control.kind == kind)
    }

    /// The names of the fields that a decision needs, and that it lacks.
    pub fn unreadable_fields(&self) -> Vec<&'static str> {
        fn lacks<T>(field: &Field<T>, needs_value: bool) -> bool {
            matches!(field, Field::Unreadable) || (needs_value && matches!(field, Field::Absent))
        }
        let on_turn = self.hero_turn == Field::Value(true);
        let fields = [
            ("buttons", lacks(&self.hero_turn, false)),
            ("hole cards", lacks(&self.hole, on_turn)),
            ("board", lacks(&self.board, false)),
            ("opponents", lacks(&self.opponents, on_turn)),
            ("pot", lacks(&self.pot, on_turn)),
            ("amount to call", on_turn && lacks(&self.to_call, false)),
            ("stack", lacks(&self.stack, on_turn)),
        ];
        let lacking = fields.into_iter().filter(|&(_, lacking)| lacking);
        lacking.map(|(name, _)| name).collect()
    }

    /// Whether it is of the hero's turn, and has all that a decision needs.
    pub fn is_whole_turn(&self) -> bool {
        self.hero_turn == Field::Value(true) && self.unreadable_fields().is_empty()
    }

    /// The pot and every stack together, if all were read.
    pub fn all_chips(&self) -> Option<Chips> {
        let hero = self.hero.value()?.index();
        let others = (self.seats.iter().enumerate()).filter(|it| it.0 != hero);
        let amounts = others.map(|it| it.1.stack).chain([self.stack, self.pot]);
        amounts.map(Field::known).sum()
    }
}
