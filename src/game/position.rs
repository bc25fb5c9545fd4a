//! Places relative to the button, and who posts which blind.

use super::{Seat, SeatSet};

/// The `dealt` seats in the order of their forced bets, from the small blind on. Heads-up, the
/// button posts the small blind.
pub fn posting_order(dealt: SeatSet, button: Seat) -> impl Iterator<Item = Seat> + Clone {
    let mut seats = dealt.after(button);
    match (seats.next(), seats.next()) {
        (Some(other), Some(own)) if own == button => dealt.after(other),
        _ => dealt.after(button),
    }
}

pub fn blind_seats(dealt: SeatSet, button: Seat) -> Option<[Seat; 2]> {
    let mut order = posting_order(dealt, button);
    Some([order.next()?, order.next()?])
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Position {
    /// First to act before the flop.
    Early,
    /// Two before the button.
    Middle,
    /// One before the button.
    Cutoff,
    /// Last to act after the flop; at a table of two, also the small blind.
    Button,
    SmallBlind,
    BigBlind,
}

impl Position {
    /// Each, in the order of play before the flop.
    pub const ALL: [Position; 6] = {
        use Position::*;
        [Early, Middle, Cutoff, Button, SmallBlind, BigBlind]
    };

    /// `UTG`, `HJ` and so on.
    pub fn name(self) -> &'static str {
        ["UTG", "HJ", "CO", "BTN", "SB", "BB"][self as usize]
    }

    pub fn least_seats(self) -> usize {
        match self {
            Position::Middle => 5,
            Position::Cutoff => 4,
            Position::Early => 3,
            _ => 2,
        }
    }

    /// Where the button is at a table of `seats`, if seat 0 has this position.
    pub fn button(self, seats: usize) -> Seat {
        let table = (0..seats as u8).map(Seat);
        let fits = |&button: &Seat| {
            let mut order = posting_order(table.clone().collect(), button);
            match self {
                Position::SmallBlind => order.next() == Some(Seat(0)),
                Position::BigBlind => order.nth(1) == Some(Seat(0)),
                Position::Early => order.nth(2) == Some(Seat(0)),
                Position::Middle => button == Seat(2),
                Position::Cutoff => button == Seat(1),
                Position::Button => button == Seat(0),
            }
        };
        table.clone().find(fits).unwrap_or_default()
    }
}

/// The name of the player who is `place`-th to act before the flop, from 0, of so many `players`.
pub fn place_name(place: usize, players: usize) -> &'static str {
    const EARLY: [&str; 5] = ["UTG", "UTG+1", "UTG+2", "UTG+3", "UTG+4"];
    match players - 1 - place {
        1 if players == 2 => "BTN",
        behind @ 0..=4 => ["BB", "SB", "BTN", "CO", "HJ"][behind],
        5 if place > 0 => "LJ",
        _ => EARLY[place],
    }
}

/// The place that `name` stands for among so many `players`: `None` if it is no position's name, and
/// `Some(None)` if the table is too small to have it.
pub fn place_named(name: &str, players: usize) -> Option<Option<usize>> {
    let behind = match &name.to_lowercase()[..] {
        "bb" => 0,
        "sb" => 1,
        "btn" | "bu" | "button" if players == 2 => 1,
        "btn" | "bu" | "button" => 2,
        "co" | "cutoff" => 3,
        "hj" | "mp" | "hijack" => 4,
        "lj" | "lojack" => 5,
        "utg" | "ep" => return Some((players > 2).then_some(0)),
        name => {
            let place = name.strip_prefix("utg")?.trim_start_matches('+');
            let place: u8 = place.parse().ok()?;
            return Some(Some(place.into()).filter(|place| place + 3 < players));
        }
    };
    Some(players.checked_sub(behind + 1))
}

/// The `dealt` seats in the order of play before the flop, which ends with the blinds.
pub fn preflop_order(dealt: SeatSet, button: Seat) -> Vec<Seat> {
    let mut seats: Vec<Seat> = posting_order(dealt, button).collect();
    let blinds = seats.len().min(2);
    seats.rotate_left(blinds);
    seats
}
