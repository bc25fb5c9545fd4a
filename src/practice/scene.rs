//! What the table's window shows at one moment, as data.

use arrayvec::ArrayString;

use super::layout::{self, Slot};
use crate::cards::Card;
use crate::eval::Category;
use crate::game::{ActionKind, Board, Chips, MAX_SEATS, Seat};
use crate::vision::{ControlKind, Point, Rect};

/// The opponents' names, by seat.
const NAMES: [&str; MAX_SEATS] = [
    "Robin", "Heron", "Finch", "Magpie", "Osprey", "Wren", "Plover", "Raven", "Tern", "Kestrel",
];

/// What the amount field can hold.
pub(super) type Typed = ArrayString<11>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Occupant {
    /// This table has no chair there.
    #[default]
    NoChair,
    /// Nobody, and the hero may sit down.
    Offered,
    Hero,
    Opponent,
}

impl Occupant {
    pub fn is_player(self) -> bool {
        matches!(self, Occupant::Hero | Occupant::Opponent)
    }

    pub(super) fn name(self, seat: Seat) -> &'static str {
        match self {
            Occupant::Hero => "You",
            _ => NAMES[seat.index()],
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Cards {
    #[default]
    None,
    Down,
    Up([Card; 2]),
}

/// An action chosen ahead of the turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum PreAction {
    CheckFold,
    CallAny,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Face {
    /// One that acts at once.
    Live(ControlKind),
    /// A pre-action button, and whether it is ticked.
    Ahead(PreAction, bool),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct SeatScene {
    pub occupant: Occupant,
    pub stack: Chips,
    pub bet: Chips,
    pub cards: Cards,
    pub action: Option<ActionKind>,
    /// It is their turn, or they have won.
    pub lit: bool,
}

/// Who took the most from the last hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Outcome {
    pub seat: Seat,
    pub won: Chips,
    pub with: Option<Category>,
}

/// Everything in the window. The default is the bare table.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Scene {
    pub hand: u64,
    pub blinds: [Chips; 2],
    pub board: Board,
    /// This street's bets included.
    pub pot: Chips,
    pub dealer: Option<Seat>,
    pub seats: [SeatScene; MAX_SEATS],
    /// By [`Slot`]: each button, with the amount on it.
    pub buttons: [Option<(Face, Option<Chips>)>; Slot::ALL.len()],
    /// The amount field's text, and whether it has the focus.
    pub field: Option<(Typed, bool)>,
    /// The seconds left of the hero's turn.
    pub clock: Option<u8>,
    pub outcome: Option<Outcome>,
}

pub fn all_seats() -> impl Iterator<Item = Seat> + Clone {
    (0..MAX_SEATS as u8).map(Seat)
}

impl Scene {
    /// Everything that responds to a click, and where it is.
    pub(super) fn targets(&self) -> impl Iterator<Item = (Face, Rect)> {
        let button = |slot: Slot| Some((self.buttons[slot as usize]?.0, slot.area()));
        let field = (self.field).map(|_| (Face::Live(ControlKind::Amount), layout::FIELD));
        let seats = all_seats().filter(|it| self.seats[it.index()].occupant == Occupant::Offered);
        let seats = seats.map(|it| (Face::Live(ControlKind::Sit(it)), layout::place(it).plate));
        let buttons = Slot::ALL.into_iter().filter_map(button);
        buttons.chain(field).chain(seats)
    }

    pub fn target_at(&self, point: Point) -> Option<Face> {
        let (face, _) = self.targets().find(|(_, area)| area.contains(point))?;
        Some(face)
    }
}
