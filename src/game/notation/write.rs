//! Writes a hand as a line.

use crate::game::{ActionKind, Amount, Chips, Hand, Spot, Street, Unit};
use crate::text::blinds;

/// The line of `hand`, which reads back as the same hand at the same table.
pub fn written(hand: &Hand, unit: Unit) -> String {
    line(hand, |chips| unit.amount(chips))
}

pub fn written_in_blinds(hand: &Hand) -> String {
    let hundredths = |chips: Chips| 100.0 * chips.as_f64() / hand.setup().min_bet.as_f64();
    let shown = |chips| Unit::CENT.amount(Chips(hundredths(chips).round() as u64));
    line(hand, shown)
}

fn line(hand: &Hand, shown: impl Fn(Chips) -> Amount) -> String {
    let mut line = String::new();
    for round in hand.rounds() {
        let (street, mut gap) = (round.start.street(), "");
        if let Some(&before) = Street::ALL[..street as usize].last() {
            let cards = &hand.board()[before.board_len()..street.board_len()];
            line += "; ";
            line.extend(cards.iter().map(ToString::to_string));
            gap = ": ";
        }
        for played in round.moves {
            let (seat, total) = (played.seat, shown(played.total()));
            let is_first = street == Street::Preflop && !played.before.acted().contains(seat);
            let action = match played.kind {
                ActionKind::Fold if is_first => continue,
                _ if played.is_aggressive() && played.added == played.before.stack(seat) => {
                    "all in".to_owned()
                }
                ActionKind::Bet => format!("bets {total}"),
                ActionKind::Raise => format!("raises to {total}"),
                kind => format!("{kind}s"),
            };
            line += &format!("{gap}{} {action}", hand.setup().seat_name(seat));
            gap = ", ";
        }
    }
    line
}

impl Hand {
    /// `chips` in big blinds, written briefly.
    pub fn blinds(&self, chips: Chips) -> String {
        blinds(self.betting().in_blinds(chips))
    }
}

impl Spot {
    /// The line up to this turn, with the hero's position last.
    pub fn line(&self) -> String {
        let line = written(self.hand(), self.unit);
        let gap = match self.hand().betting().acted().is_empty() {
            _ if line.is_empty() => "",
            true => ": ",
            false => ", ",
        };
        format!("{line}{gap}{}", self.hand().setup().seat_name(self.hero))
    }
}
