//! What strategies work out from a situation, with a sound stand-in for each field that is unknown.

use crate::cards::CardSet;
use crate::game::{Action, Chips, Situation};

/// The big blind, or one that makes the hero's stack and the pot an ordinary depth.
pub(super) fn big_blind(situation: &Situation) -> Chips {
    let doubled = situation.small_blind.map(|small| small + small);
    let usual = Chips((situation.stack.0 + situation.pot.0) / 100);
    situation
        .big_blind
        .or(doubled)
        .unwrap_or(usual)
        .max(Chips(1))
}

/// The community cards.
pub(super) fn board(situation: &Situation) -> CardSet {
    situation.board.iter().collect()
}

/// The chips that the hero has put in on this street.
pub(super) fn own_bet(situation: &Situation) -> Option<Chips> {
    situation.seats.get(situation.hero.index())?.bet
}

/// The legal action nearest to calling and then adding `share` of the pot.
pub(super) fn raise_pot(situation: &Situation, share: f64) -> Action {
    let called = situation.pot + situation.to_call;
    situation.raise_by(situation.to_call + Chips((called.as_f64() * share).round() as u64))
}
