//! The signs by which one hand is told from the next.

use super::fields::{board_size, differs, hero_is_in, hero_is_out, is_hero_turn, is_swept};
use crate::cards::Card;
use crate::game::{Chips, Seat};
use crate::vision::Reading;

/// What has been seen of one hand.
#[derive(Debug, Clone, Default)]
pub struct HandSoFar {
    pub game: Option<u64>,
    pub number: Option<u64>,
    pub hole: Option<[Card; 2]>,
    pub button: Option<Seat>,
    pub board: usize,
    pot: Chips,
    hero_was_out: bool,
}

/// Where a reading stands to the hand being followed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Same,
    Next,
    /// Earlier than what has been seen, or new by one weak sign: a stale frame, unless it lasts.
    Doubtful,
}

impl HandSoFar {
    pub fn note(&mut self, reading: &Reading) {
        self.game = reading.game_number.value().or(self.game);
        self.number = reading.hand_number.value().or(self.number);
        self.hole = reading.hole.value().or(self.hole);
        self.button = reading.button.value().or(self.button);
        self.board = self.board.max(board_size(reading).unwrap_or(0));
        self.pot = self.pot.max(reading.pot.value().unwrap_or_default());
        self.hero_was_out |= hero_is_out(reading) && self.hole.is_some();
        self.hero_was_out &= !hero_is_in(reading);
    }

    pub fn is_other_game(&self, reading: &Reading) -> bool {
        differs(self.game, reading.game_number.value()) || self.is_ahead_of(reading)
    }

    /// Whether `reading` is of another game, or hands may have passed unseen before it.
    pub fn has_gap_to(&self, reading: &Reading) -> bool {
        self.is_other_game(reading) || self.skips_a_number(reading)
    }

    pub fn skips_a_number(&self, reading: &Reading) -> bool {
        let numbers = self.number.zip(reading.hand_number.value());
        numbers.is_some_and(|(known, read)| read > known + 1)
    }

    fn is_ahead_of(&self, reading: &Reading) -> bool {
        let game = self.game.zip(reading.game_number.value());
        match game.filter(|(known, read)| known != read) {
            Some((known, read)) => known > read,
            None => self
                .number
                .zip(reading.hand_number.value())
                .is_some_and(|(known, read)| known > read),
        }
    }

    /// Whether the board or the pot is smaller than it has been.
    fn went_back(&self, reading: &Reading) -> bool {
        let board = board_size(reading).is_some_and(|cards| cards < self.board);
        // Between turns a pot also shrinks as it is paid out.
        let in_play = is_hero_turn(reading);
        board || (in_play && reading.pot.value().is_some_and(|pot| pot < self.pot))
    }

    /// Whether a doubtful `reading` that has outlasted any lag is of another hand.
    pub fn has_given_way_to(&self, reading: &Reading) -> bool {
        let is_deal = board_size(reading) == Some(0) && reading.hole.value().is_some();
        // The others may have played on unseen, as they do once the hero is bust.
        self.signs(reading) > 0 && is_deal || is_hero_turn(reading) || self.is_renumbered(reading)
    }

    /// How many hands later `reading` is, if it has a number and shows the hero with other cards.
    pub fn hands_to_deal(&self, reading: &Reading) -> Option<u64> {
        let is_deal = hero_is_in(reading) && differs(self.hole, reading.hole.value());
        let later = reading.hand_number.value()?.checked_sub(self.number?);
        later.filter(|_| is_deal && !self.is_other_game(reading))
    }

    fn is_renumbered(&self, reading: &Reading) -> bool {
        differs(self.number, reading.hand_number.value())
            || differs(self.game, reading.game_number.value())
    }

    fn signs(&self, reading: &Reading) -> usize {
        let numbered = self.number.is_some() && reading.hand_number.value().is_some();
        let renumbered = self.is_renumbered(reading);
        // Some clients take the cards away for a moment whenever they draw the table anew.
        let has_moved = differs(self.button, reading.button.value());
        let is_same_deal = self.hole == reading.hole.value() && !has_moved;
        let are_back = is_same_deal && reading.pot.value() >= Some(self.pot);
        let dealt_again = self.hero_was_out && hero_is_in(reading) && !are_back;
        let new_hole = differs(self.hole, reading.hole.value());
        let first_hole = self.hole.is_none() && reading.hole.value().is_some();
        let signs = [
            renumbered,
            new_hole,
            // Where no number says otherwise, other cards are proof enough.
            new_hole && !numbered,
            first_hole && renumbered,
            has_moved,
            self.went_back(reading) || dealt_again,
        ];
        signs.into_iter().filter(|&sign| sign).count()
    }

    /// `previous_hole` is what the hero held the hand before, which a stale frame would show.
    pub fn relation(&self, reading: &Reading, previous_hole: Option<[Card; 2]>) -> Relation {
        let signs = self.signs(reading);
        let old_cards = reading.hand_number.value().is_none()
            && previous_hole.is_some()
            && previous_hole == reading.hole.value();
        // A client may deal first and renumber a moment later. Such a hand is believed once its
        // number has come or, if that takes long, takes the number on without starting again.
        let old_number = self.number.is_some()
            && reading.hand_number.value().is_some()
            && !self.is_renumbered(reading);
        let same_deal = self.board == 0 && self.hole.is_some() && self.hole == reading.hole.value();
        // A number that skips one, or comes with a board, is not late.
        let has_board = board_size(reading) > Some(0);
        let same_deal = same_deal && !self.skips_a_number(reading) && !has_board;
        if self.is_ahead_of(reading) || (signs > 0 && old_cards) || (signs >= 2 && old_number) {
            Relation::Doubtful
        } else if signs == 1 && same_deal && self.is_renumbered(reading) {
            Relation::Same
        } else if signs >= 2 {
            Relation::Next
        } else if signs == 1 && !(is_swept(reading) && self.went_back(reading)) {
            Relation::Doubtful
        } else {
            Relation::Same
        }
    }
}
