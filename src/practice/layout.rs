//! Where everything is, in pixels from the window's top left.
//!
//! Whatever has to be read lies on a flat colour. There are always ten places; a smaller table
//! leaves some of them bare.

use crate::game::{MAX_SEATS, Seat};
use crate::vision::{Point, Rect};

pub const SCREEN: Rect = Rect::new(0, 0, 1280, 900);
pub const WINDOW: Rect = Rect::new(0, 0, 1024, 720);
/// The strip that holds the hand's number and the blinds.
pub const TOP_BAR: Rect = Rect::new(0, 0, 1024, 34);
/// The strip that holds the buttons.
pub const BOTTOM_BAR: Rect = Rect::new(0, 650, 1024, 70);
/// The table, rail included.
pub const TABLE: Rect = Rect::new(154, 168, 716, 348);
/// The bird and the name.
pub const LOGO: Rect = Rect::new(12, 657, 200, 56);
/// The words in the middle of the top bar.
pub const HEADING: Rect = Rect::new(600, 4, 240, 26);
pub const HAND_NUMBER: Rect = Rect::new(58, 7, 100, 20);
/// The small blind, then the big.
pub const BLINDS: [Rect; 2] = [Rect::new(222, 7, 76, 20), Rect::new(312, 7, 76, 20)];
pub const POT_PLATE: Rect = Rect::new(420, 260, 184, 28);
pub const POT: Rect = Rect::new(464, 264, 130, 20);
/// Who won, and with what.
pub const BANNER: Rect = Rect::new(344, 386, 336, 32);
pub const CLOCK: Rect = Rect::new(236, 660, 50, 50);
/// The field that takes the size of a bet.
pub const FIELD: Rect = Rect::new(752, 668, 140, 34);
pub const CARD: Rect = Rect::new(0, 0, 58, 80);
pub const CARD_RANK: Rect = Rect::new(3, 4, 32, 23);
pub const CARD_SUIT: Rect = Rect::new(4, 27, 20, 20);

/// The places of the buttons.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Slot {
    Fold,
    Call,
    Raise,
    AllIn,
    Leave,
}

impl Slot {
    pub const ALL: [Slot; 5] = [
        Slot::Fold,
        Slot::Call,
        Slot::Raise,
        Slot::AllIn,
        Slot::Leave,
    ];

    pub const fn area(self) -> Rect {
        match self {
            Slot::Fold => Rect::new(308, 658, 140, 54),
            Slot::Call => Rect::new(456, 658, 140, 54),
            Slot::Raise => Rect::new(604, 658, 140, 54),
            Slot::AllIn => Rect::new(900, 658, 112, 54),
            Slot::Leave => Rect::new(900, 3, 112, 28),
        }
    }

    /// The line that holds its caption.
    pub const fn caption(self) -> Rect {
        let area = self.area();
        let down = match self {
            Slot::Call | Slot::Raise => 6,
            Slot::Fold | Slot::AllIn | Slot::Leave => (area.height as i32 - 22) / 2,
        };
        Rect::new(area.x + 6, area.y + down, area.width - 12, 22)
    }

    /// The line that holds its amount, if it can have one.
    pub const fn amount(self) -> Option<Rect> {
        let area = self.area();
        match self {
            Slot::Call | Slot::Raise => Some(Rect::new(area.x + 5, area.y + 29, 130, 20)),
            Slot::Fold | Slot::AllIn | Slot::Leave => None,
        }
    }
}

pub const FIELD_TEXT: Rect = Rect::new(FIELD.x + 5, FIELD.y + 7, 130, 20);

pub const fn board(index: usize) -> Rect {
    CARD.translated(355 + 64 * index as i32, 298)
}

/// The seats that a table with so many `chairs` uses, spread evenly.
pub fn chairs(chairs: usize) -> impl Iterator<Item = Seat> {
    (0..chairs).map(move |chair| Seat(((chair * MAX_SEATS + chairs / 2) / chairs) as u8))
}

/// Everything that belongs to one seat.
#[derive(Debug, Clone, Copy)]
pub struct Place {
    /// The parts of its two cards that show above the plate.
    pub hole: [Rect; 2],
    /// Both of them.
    pub cards: Rect,
    /// The plate with the name and the stack.
    pub plate: Rect,
    /// The name or, on a free seat, the button that takes it.
    pub name: Rect,
    pub star: Rect,
    pub stack: Rect,
    /// The label that names the latest action.
    pub action: Rect,
    pub bet: Rect,
    pub chips: Rect,
    pub dealer: Rect,
}

/// The middle of the top of a seat's cards, of its bet, and of its dealer button.
const SEATS: [[(i32, i32); 3]; MAX_SEATS] = [
    [(512, 526), (512, 470), (558, 442)],
    [(290, 526), (350, 462), (304, 434)],
    [(80, 376), (272, 400), (226, 370)],
    [(80, 190), (272, 304), (232, 276)],
    [(290, 40), (350, 246), (396, 218)],
    [(512, 40), (512, 242), (558, 214)],
    [(734, 40), (674, 246), (628, 218)],
    [(944, 190), (752, 304), (792, 276)],
    [(944, 376), (752, 400), (798, 370)],
    [(734, 526), (674, 462), (720, 434)],
];

pub const fn place(seat: Seat) -> Place {
    let [(x, y), bet, dealer] = SEATS[seat.index()];
    Place {
        hole: [Rect::new(x - 60, y, 58, 49), Rect::new(x + 2, y, 58, 49)],
        cards: Rect::new(x - 60, y, 120, 48),
        plate: Rect::new(x - 72, y + 49, 144, 49),
        name: Rect::new(x - 42, y + 53, 84, 20),
        star: Rect::new(x - 64, y + 53, 20, 20),
        stack: Rect::new(x - 66, y + 74, 132, 20),
        action: Rect::new(x - 40, y + 99, 80, 22),
        bet: around(Point::new(bet.0, bet.1), 128, 20),
        chips: around(Point::new(bet.0, bet.1 - 23), 44, 22),
        dealer: around(Point::new(dealer.0, dealer.1), 28, 28),
    }
}

const fn around(middle: Point, width: u32, height: u32) -> Rect {
    let (x, y) = (middle.x - width as i32 / 2, middle.y - height as i32 / 2);
    Rect::new(x, y, width, height)
}
