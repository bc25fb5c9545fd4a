//! What can be seen of a table at one moment. `None` is unknown.

use arrayvec::ArrayVec;

use super::{Board, Chips, Hand, MAX_SEATS, Seat, SeatState};

/// What can be seen of a seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct SeatView {
    pub state: Option<SeatState>,
    /// The chips behind.
    pub stack: Option<Chips>,
    /// The chips put in on this street.
    pub bet: Option<Chips>,
}

/// A table, from one seat.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Snapshot {
    /// The seat of whoever looks.
    pub hero: Seat,
    /// Whether that seat is known to be to act.
    pub hero_turn: bool,
    pub button: Option<Seat>,
    /// The small and the big blind.
    pub blinds: Option<[Chips; 2]>,
    pub board: Option<Board>,
    /// Every seat, by [`Seat::index`]. Empty if the screen shows none.
    pub seats: ArrayVec<SeatView, MAX_SEATS>,
}

impl Snapshot {
    /// All that `hero` sees of the table at which `hand` is played.
    pub fn of(hand: &Hand, hero: Seat) -> Snapshot {
        let view = |seat| SeatView {
            state: Some(hand.state(seat)),
            stack: Some(hand.stack(seat)),
            bet: Some(hand.bet(seat)),
        };
        let setup = hand.setup();
        let small_blind = setup.posting_order().next();
        Snapshot {
            hero,
            hero_turn: hand.betting().turn() == Ok(hero),
            button: Some(setup.button),
            blinds: small_blind.map(|seat| [setup.blinds[seat.index()], setup.min_bet]),
            board: Some(hand.board().clone()),
            seats: (0..setup.stacks.len() as u8).map(Seat).map(view).collect(),
        }
    }

    pub fn seat(&self, seat: Seat) -> SeatView {
        self.seats.get(seat.index()).copied().unwrap_or_default()
    }
}
