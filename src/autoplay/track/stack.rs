//! Holds the hero's stack, as read, against what earlier readings say that it can be.

use std::ops::RangeInclusive;

use super::fields::{board_size, hero_bet, hero_is_out, is_hero_turn};
use crate::game::{Chips, MAX_SEATS};
use crate::vision::Reading;

/// Antes, a dead blind or a walk may move a stack unseen by this many big blinds.
const SLACK_IN_BLINDS: u64 = 3;

/// The hero's latest turn in this hand whose amounts were all believed.
#[derive(Debug, Clone, Copy)]
struct LastTurn {
    stack: Chips,
    pot: Chips,
    to_call: Chips,
    /// What the hero may have added since.
    added: Chips,
}

impl LastTurn {
    /// Whether a later turn of the same hand can show `stack` and `pot`.
    fn allows(&self, stack: Chips, pot: Option<Chips>) -> bool {
        // A client may go on asking the hero although everyone else is all in for less.
        if stack + self.added == self.stack {
            return true;
        }
        // Otherwise the hero acts again only after someone has matched what the hero put in beyond a call.
        // A tenth is allowed for rake.
        let most_spent =
            pot.map(|pot| (pot.0 + pot.0 / 10 + self.to_call.0).saturating_sub(self.pot.0) / 2);
        stack <= self.stack && most_spent.is_none_or(|most| (self.stack - stack).0 <= most)
    }
}

/// What is known of the hero's stack. The default knows nothing, and believes any.
#[derive(Debug, Default)]
pub struct StackCheck {
    last_turn: Option<LastTurn>,
    /// What the hero can have until the next turn, once the action on the last one is known.
    expected: Option<RangeInclusive<Chips>>,
    /// The latest stack that was not believed, and whether a hand has begun since.
    doubted: Option<(Chips, bool)>,
    /// All the chips at the table on that turn.
    all_chips: Option<Chips>,
}

impl StackCheck {
    /// Whether `reading`, of the hand being followed or else of the next, has an impossible stack.
    pub fn contradicts(
        &self,
        reading: &Reading,
        same_hand: bool,
        big_blind: Option<Chips>,
    ) -> bool {
        let Some(stack) = reading.stack.value() else {
            return false;
        };
        let pot = reading.pot.value();
        let last_turn = self
            .last_turn
            .filter(|_| same_hand && is_hero_turn(reading));
        if last_turn.is_some_and(|turn| !turn.allows(stack, pot)) {
            return true;
        }
        let Some(expected) = &self.expected else {
            return false;
        };
        let bet = hero_bet(reading);
        let big_blind = big_blind.max(reading.big_blind.value());
        let slack = big_blind.map(|big| Chips(SLACK_IN_BLINDS * big.0)).or(pot);
        let slack = slack.unwrap_or_default();
        let too_high = stack > *expected.end() + slack;
        let too_low = stack + bet + slack < *expected.start();
        // A top-up, or a game that began unseen, is believed once the stack carries over to a later
        // hand. A low one must also pay a blind, which a stack with covered digits does not do.
        let carried_over = self.doubted.is_some_and(|(doubted, hand_began)| {
            (hand_began || !same_hand) && stack + bet == doubted && (too_high || bet > Chips::ZERO)
        });
        // Where hands have no numbers, a new game shows only by chips that have all been shared out anew.
        let is_shared_out = reading.hand_number.value().is_none()
            && board_size(reading) == Some(0)
            && self.all_chips.is_some()
            && self.all_chips == reading.all_chips();
        (too_high || too_low) && !carried_over && !is_shared_out
    }

    /// Takes a steady reading, of a `next_hand` or not, with the stack that was `doubted` in it.
    pub fn see(&mut self, reading: &Reading, next_hand: bool, doubted: Option<Chips>) {
        if next_hand {
            self.last_turn = None;
            self.doubted = self.doubted.map(|(stack, _)| (stack, true));
        }
        if let Some(stack) = doubted {
            self.doubted = Some((stack, false));
        }
        let Some(stack) = reading.stack.value() else {
            return;
        };
        if is_hero_turn(reading) {
            *self = StackCheck {
                all_chips: reading.all_chips(),
                ..StackCheck::default()
            };
            let amounts = reading.pot.value().zip(reading.to_call.known());
            self.last_turn = amounts.map(|(pot, to_call)| LastTurn {
                stack,
                pot,
                to_call,
                added: Chips::ZERO,
            });
        } else if self.expected.is_none()
            && hero_is_out(reading)
            && reading.opponents.value() > Some(0)
            && self.last_turn.is_some_and(|turn| turn.stack == stack)
        {
            // The user, or the client's clock, folded.
            self.hero_acted(None);
        }
    }

    /// The hero added chips or, with `None`, folded; or clicked to, which the client may not take.
    pub fn hero_acted(&mut self, added: Option<Chips>) {
        let Some(turn) = &mut self.last_turn else {
            return;
        };
        turn.added = turn.added.max(added.unwrap_or_default());
        let behind = turn.stack.saturating_sub(turn.added);
        let most = match added {
            None => turn.stack,
            Some(_) => Chips((turn.stack + turn.pot).0.saturating_mul(MAX_SEATS as u64)),
        };
        // A hero who is all in may bust, and buy in again for any amount.
        self.expected = (behind > Chips::ZERO).then_some(behind..=most);
    }
}
