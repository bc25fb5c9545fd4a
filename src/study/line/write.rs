//! Writes a hand's events as a line.

use crate::game::{
    ActionKind, Amount, Chips, Event, Hand, MAX_SEATS, Seat, SeatSet, Street, place_name,
    preflop_order,
};

/// `BTN`, `BB` and so on.
pub fn seat_name(dealt: SeatSet, button: Seat, seat: Seat) -> &'static str {
    let order = preflop_order(dealt, button);
    let place = order.iter().position(|&other| other == seat);
    place.map_or("nobody", |place| place_name(place, order.len()))
}

/// The line of `hand`, with its amounts in big blinds.
pub fn written_in_blinds(hand: &Hand) -> String {
    let mut events = hand.events().to_vec();
    for event in &mut events {
        if let Event::Posted { amount: chips, .. } | Event::Acted { added: chips, .. } = event {
            *chips = Chips((100.0 * chips.as_f64() / hand.setup().min_bet.as_f64()).round() as u64);
        }
    }
    written(&events, 2)
}

/// The line of `events`, which reads back as the same hand at the same table.
pub fn written(events: &[Event], decimals: u32) -> String {
    let Some(&Event::HandStarted {
        dealt,
        button: Some(button),
        ..
    }) = events.first()
    else {
        return String::new();
    };
    let (mut line, mut gap) = (String::new(), "");
    let (mut bets, mut acted) = ([Chips::ZERO; MAX_SEATS], SeatSet::EMPTY);
    for event in events {
        match *event {
            // The blind is posted after any ante.
            Event::Posted { seat, amount } => bets[seat.index()] = amount,
            Event::Dealt(ref board) => {
                let new = &board[if board.len() > 3 { board.len() - 1 } else { 0 }..];
                line += &format!(
                    "; {}",
                    new.iter().map(ToString::to_string).collect::<String>()
                );
                (bets, gap) = ([Chips::ZERO; MAX_SEATS], ": ");
            }
            Event::Acted {
                seat,
                street: Street::Preflop,
                kind: ActionKind::Fold,
                ..
            } if !acted.contains(seat) => {}
            Event::Acted {
                seat,
                kind,
                added,
                all_in,
                ..
            } => {
                acted.insert(seat);
                bets[seat.index()] += added;
                let total = Amount::of_chips(bets[seat.index()], decimals);
                let action = match kind {
                    ActionKind::Bet | ActionKind::Raise if all_in => "all in".to_owned(),
                    ActionKind::Bet => format!("bets {total}"),
                    ActionKind::Raise => format!("raises to {total}"),
                    kind => format!("{kind}s"),
                };
                line += &format!("{gap}{} {action}", seat_name(dealt, button, seat));
                gap = ", ";
            }
            _ => {}
        }
    }
    line
}
