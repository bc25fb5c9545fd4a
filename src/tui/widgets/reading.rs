//! The table as the bot reads it. What it could not read is a question mark.

use super::cards::Face;
use super::felt::{Felt, FeltSeat};
use crate::game::{Chips, Seat, SeatState};
use crate::text::grouped;
use crate::vision::{Field, Reading};

pub fn seat_name(seat: Seat) -> String {
    format!("Seat {}", seat.index() + 1)
}

fn chips(field: Field<Chips>) -> String {
    match field {
        Field::Value(chips) => grouped(chips.0),
        Field::Absent => String::new(),
        Field::Unreadable => "?".to_owned(),
    }
}

pub fn felt(reading: &Reading) -> Felt {
    let hero = reading.hero.value();
    let view = |seat: Seat| {
        let read = reading.seats[seat.index()];
        let is_hero = Some(seat) == hero;
        let cards = match (read.state, reading.hole) {
            (_, Field::Value(hole)) if is_hero => Some(hole.map(Face::Up)),
            (_, Field::Unreadable) if is_hero => Some([Face::Unreadable; 2]),
            (Field::Value(state), _) if state.in_hand() && !is_hero => Some([Face::Down; 2]),
            (Field::Unreadable, _) if !is_hero => Some([Face::Unreadable; 2]),
            _ => None,
        };
        FeltSeat {
            name: match is_hero {
                true => "Bot".to_owned(),
                false => seat_name(seat),
            },
            figure: chips(read.stack),
            cards,
            note: match read.bet {
                Field::Value(Chips::ZERO) => String::new(),
                bet => chips(bet),
            },
            highlighted: is_hero && reading.hero_turn == Field::Value(true),
            has_button: reading.button == Field::Value(seat),
        }
    };
    let count = reading.seats.len();
    let first = hero.map_or(0, Seat::index);
    let mut caption = Vec::new();
    if reading.pot != Field::Absent {
        caption.push(format!("pot {}", chips(reading.pot)));
    }
    if reading.hero_turn == Field::Value(true) && reading.to_call.known() != Some(Chips::ZERO) {
        caption.push(format!("{} to call", chips(reading.to_call)));
    }
    Felt {
        seats: (0..count)
            .map(|step| Seat(((first + step) % count) as u8))
            .filter(|seat| reading.seats[seat.index()].state != Field::Value(SeatState::Empty))
            .map(view)
            .collect(),
        board: match reading.board.clone().known() {
            Some(board) => board.into_iter().map(Face::Up).collect(),
            None => vec![Face::Unreadable; 5],
        },
        caption: caption.join(" · "),
    }
}
