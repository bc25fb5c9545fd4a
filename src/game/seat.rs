//! Places at the table.

use serde::{Deserialize, Serialize};

pub const MAX_SEATS: usize = 10;

/// A place at the table, counted from 0 in the order of play (clockwise).
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Seat(pub u8);

impl Seat {
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// All seats of a table of `seats`, from the one after this round to this one.
    pub fn clockwise(self, seats: usize) -> impl Iterator<Item = Seat> + Clone {
        (1..=seats).map(move |step| Seat(((self.index() + step) % seats) as u8))
    }
}

/// What a seat has to do with the current hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SeatState {
    Empty,
    /// Somebody sits there without live cards: folded, or not dealt in.
    Folded,
    /// In the hand, with chips behind.
    Active,
    /// In the hand, with no chips behind.
    AllIn,
}

impl SeatState {
    /// Whether the seat can still win the pot.
    pub const fn in_hand(self) -> bool {
        matches!(self, SeatState::Active | SeatState::AllIn)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct SeatSet(u16);

impl SeatSet {
    pub const EMPTY: SeatSet = SeatSet(0);

    pub const fn insert(&mut self, seat: Seat) {
        self.0 |= 1 << seat.0;
    }

    pub const fn remove(&mut self, seat: Seat) {
        self.0 &= !(1 << seat.0);
    }

    pub const fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.0 & 1 == 1
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The seats, lowest first.
    pub fn iter(self) -> impl Iterator<Item = Seat> + Clone {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let seat = (bits != 0).then(|| Seat(bits.trailing_zeros() as u8))?;
            bits &= bits - 1;
            Some(seat)
        })
    }

    pub fn after(self, last: Seat) -> impl Iterator<Item = Seat> + Clone {
        let first = last.0 + 1;
        let turned = SeatSet(self.0.rotate_right(first.into()));
        turned.iter().map(move |seat| Seat((seat.0 + first) % 16))
    }

    #[must_use]
    pub const fn union(self, other: SeatSet) -> SeatSet {
        SeatSet(self.0 | other.0)
    }
}

impl FromIterator<Seat> for SeatSet {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> SeatSet {
        SeatSet(seats.into_iter().fold(0, |bits, seat| bits | 1 << seat.0))
    }
}
