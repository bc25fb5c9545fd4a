//! What follows from the fields of one reading.

use crate::game::{
    Chips, Legal, MAX_SEATS, Seat, SeatSet, SeatState, SeatView, Snapshot, blind_seats,
};
use crate::vision::{ControlKind, Field, Reading, SeatReading};

pub fn is_hero_turn(reading: &Reading) -> bool {
    reading.hero_turn == Field::Value(true)
}

pub fn live_buttons(reading: &Reading) -> Legal {
    let action = |kind| match kind {
        ControlKind::Act(action) => Some(action),
        _ => None,
    };
    let kinds = reading.controls.iter().map(|control| control.kind);
    kinds.filter_map(action).collect()
}

/// How many community cards there are, if the board was read.
pub fn board_size(reading: &Reading) -> Option<usize> {
    match &reading.board {
        Field::Value(board) => Some(board.len()),
        Field::Absent => Some(0),
        Field::Unreadable => None,
    }
}

/// Whether the cards have been cleared away, as they are between hands.
pub fn is_swept(reading: &Reading) -> bool {
    reading.hole == Field::Absent && board_size(reading) == Some(0)
}

pub fn hero_seat(reading: &Reading) -> Option<&SeatReading> {
    reading.seats.get(reading.hero.value()?.index())
}

/// The hero's chips in front of them on this street; none if the table does not say.
pub fn hero_bet(reading: &Reading) -> Chips {
    let bet = hero_seat(reading).and_then(|seat| seat.bet.value());
    bet.unwrap_or_default()
}

/// Whether the hero is seen to have no live cards.
pub fn hero_is_out(reading: &Reading) -> bool {
    match hero_seat(reading).and_then(|seat| seat.state.value()) {
        Some(state) => !state.in_hand(),
        None => reading.hole == Field::Absent,
    }
}

/// Whether the hero is seen to have live cards.
pub fn hero_is_in(reading: &Reading) -> bool {
    reading.hole.value().is_some() && !hero_is_out(reading)
}

/// The seats that were dealt in, as far as a reading shows.
pub fn dealt_seats(reading: &Reading) -> SeatSet {
    // A covered stack hides its seat's state, but the seat's cards are still among the opponents.
    let in_hand = |seat: &&SeatReading| seat.state.value().is_some_and(SeatState::in_hand);
    let hero = hero_seat(reading).filter(in_hand).map_or(0, |_| 1);
    let seen = reading.seats.iter().filter(in_hand).count() - hero;
    let some_hidden = reading
        .opponents
        .value()
        .is_some_and(|all| usize::from(all) > seen);
    let dealt = |seat: &SeatReading| match seat.state.value() {
        Some(SeatState::Empty) => false,
        Some(SeatState::Folded) => seat.stack.known() != Some(Chips::ZERO),
        Some(SeatState::Active | SeatState::AllIn) => true,
        None => seat.stack.value().is_some() || (some_hidden && seat.stack == Field::Unreadable),
    };
    let seats = (0..MAX_SEATS as u8).map(Seat).zip(&reading.seats);
    seats
        .filter_map(|(seat, read)| dealt(read).then_some(seat))
        .collect()
}

/// What each seat had at the start of a game, if all began alike and no chips are in the middle yet.
pub fn even_share(reading: &Reading) -> Option<Chips> {
    let (mut total, mut seats) = (0u64, 0);
    for seat in dealt_seats(reading).iter() {
        let seat = &reading.seats[seat.index()];
        total = total.checked_add((seat.stack.known()? + seat.bet.known()?).0)?;
        seats += 1;
    }
    let is_even = board_size(reading)? == 0 && total.checked_rem(seats)? == 0;
    is_even.then(|| Chips(total / seats))
}

/// What the hero has put in on earlier streets: an equal share of the middle, less the blinds of those who
/// have folded. It is too high by a share of anything else that they paid.
pub fn earlier_share(reading: &Reading, table: &Snapshot) -> Option<Chips> {
    board_size(reading).filter(|&cards| cards > 0)?;
    let shown: Chips = table.seats.iter().filter_map(|seat| seat.bet).sum();
    let level = hero_bet(reading) + reading.to_call.value().unwrap_or_default();
    let bets = shown.max(hero_bet(reading) + level);
    let posters = (table.button).and_then(|button| blind_seats(dealt_seats(reading), button));
    let blinds = (posters.into_iter().flatten()).zip(table.blinds.unwrap_or_default());
    let dead = blinds.filter(|&(seat, _)| table.seat(seat).state == Some(SeatState::Folded));
    let middle = (reading.pot.value()?).saturating_sub(bets + dead.map(|it| it.1).sum());
    Some(Chips(
        middle.0 / (1 + u64::from(reading.opponents.value()?)),
    ))
}

/// The reading in the rules' terms.
pub fn snapshot(reading: &Reading) -> Snapshot {
    let seats = reading.seats.iter().take(MAX_SEATS).map(|seat| SeatView {
        state: seat.state.value(),
        stack: seat.stack.known(),
        bet: seat.bet.known(),
    });
    Snapshot {
        hero: reading.hero.value().unwrap_or_default(),
        hero_turn: is_hero_turn(reading),
        button: reading.button.value(),
        board: reading.board.clone().known(),
        blinds: None,
        seats: seats.collect(),
    }
}

/// Whether both are known, and are not the same.
pub fn differs<T: PartialEq>(known: Option<T>, read: Option<T>) -> bool {
    known.zip(read).is_some_and(|(known, read)| known != read)
}
