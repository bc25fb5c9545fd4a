//! Writing cards and ranges back in the notation that a person types in.

use crate::cards::{Card, Notation, Range, Rank, Suit};
use crate::text::joined;

fn card(card: Card, notation: Notation) -> String {
    if notation != Notation::Spanish {
        return card.to_string();
    }
    let rank = match card.rank() {
        Rank::Ace => 1,
        other => other.index() + 2,
    };
    let suit = match card.suit() {
        Suit::Clubs => 'T',
        Suit::Diamonds => 'D',
        Suit::Hearts => 'C',
        Suit::Spades => 'P',
    };
    format!("{rank}{suit}")
}

pub(super) fn cards(cards: &[Card], notation: Notation) -> String {
    let gap = match notation {
        Notation::Spanish => ",",
        _ => "",
    };
    joined(cards.iter().map(|&it| card(it, notation)), gap)
}

/// `range` with its weights to two decimals, which keeps it short enough to read and edit.
pub fn rounded(range: &Range) -> Range {
    Range::from_fn(|combo| (100.0 * range.weight(combo)).round() / 100.0)
}

/// The same, scaled so that its commonest hand has a weight of 1. Actions leave all weights small.
pub fn relative(range: &Range) -> Range {
    let weights = range.iter().map(|it| it.1);
    let most = weights.fold(f64::MIN_POSITIVE, f64::max);
    rounded(&Range::from_fn(|combo| range.weight(combo) / most))
}

/// The canonical form. Only single combos name suits, so only they differ between notations.
pub(super) fn range(range: &Range, notation: Notation) -> String {
    let item = |item: &str| {
        let read = |at: usize| item.get(at..at + 2)?.parse::<Card>().ok();
        match (read(0), read(2)) {
            (Some(a), Some(b)) => card(a, notation) + &card(b, notation) + &item[4..],
            _ => item.to_owned(),
        }
    };
    joined(range.to_string().split(',').map(item), ",")
}
