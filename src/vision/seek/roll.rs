//! Who has gone bust. One frame cannot tell such a seat from one that is all in, and calibration has
//! seldom seen how it looks, but the rules can tell.

use crate::cards::Card;
use crate::game::{Chips, Seat, SeatSet};
use crate::vision::{Field, Reading, SeatReading};

/// What the frames so far say of the opponents' chips.
#[derive(Debug, Clone, Default)]
pub struct Roll {
    /// The hero's latest cards, which change with the hand.
    hole: Option<[Card; 2]>,
    /// Those whose stack was last seen empty.
    broke: SeatSet,
    /// Those that have been seen with chips in this hand.
    funded: SeatSet,
    /// Those that were dealt nothing, for want of chips.
    bust: SeatSet,
}

fn opponents(reading: &Reading, is: impl Fn(&SeatReading) -> bool) -> SeatSet {
    let seats = (0..).map(Seat).zip(&reading.seats).skip(1);
    seats.filter(|it| is(it.1)).map(|it| it.0).collect()
}

impl Roll {
    /// Takes the `reading` of the next frame, and gives the seats that are bust. Of the `unseen` seats, the
    /// frame does not say whether they are in the hand. `holds_all` says whether all the table's chips are in
    /// view if some seats are taken for empty.
    pub fn call(
        &mut self,
        reading: &Reading,
        unseen: SeatSet,
        holds_all: impl Fn(SeatSet) -> bool,
    ) -> SeatSet {
        if let Some(hole) = reading.hole.value()
            && self.hole.replace(hole) != Some(hole)
        {
            (self.bust, self.funded) = (self.broke, SeatSet::EMPTY);
        }
        let is_some = |chips: Field<Chips>| chips.value() > Some(Chips::ZERO);
        let is_preflop = (reading.board.as_ref().value()).is_some_and(|it| it.is_empty());
        let is_asked = reading.hero_turn == Field::Value(true);
        let empty = opponents(reading, |it| it.stack == Field::Value(Chips::ZERO));
        self.broke = self.broke.union(empty);
        for seat in opponents(reading, |it| is_some(it.stack)).iter() {
            self.broke.remove(seat);
            self.bust.remove(seat);
            self.funded.insert(seat);
        }
        if !is_asked {
            return self.bust;
        }
        if is_preflop {
            for seat in opponents(reading, |it| is_some(it.bet)).iter() {
                self.bust.remove(seat);
                self.funded.insert(seat);
            }
            // Where the bets are the whole pot, a seat with no bet and no stack has staked nothing.
            let bets: Chips = reading.seats.iter().filter_map(|it| it.bet.value()).sum();
            if reading.pot == Field::Value(bets) {
                self.bust = self.bust.union(self.unfunded(empty));
            }
        }
        // Where the other seats and the pot hold all the chips, those that cannot be read have none.
        // That says nothing of a stack that is seen to be empty, which may be all in.
        let unread = unseen.iter().filter(|&it| !empty.contains(it)).collect();
        let suspects = self.bust.union(self.unfunded(unread));
        if is_preflop && suspects != self.bust && holds_all(suspects) {
            (self.bust, self.broke) = (suspects, self.broke.union(suspects));
        }
        self.bust
    }

    fn unfunded(&self, seats: SeatSet) -> SeatSet {
        (seats.iter().filter(|&it| !self.funded.contains(it))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Board;

    /// The hero's turn before the flop, with these stacks. Bets are not shown.
    fn turn(hole: [&str; 2], pot: u64, stacks: [Option<u64>; 3]) -> Reading {
        let seat = |stack: Option<u64>| SeatReading {
            stack: stack.map(Chips).into(),
            ..SeatReading::default()
        };
        Reading {
            hero: Field::Value(Seat(0)),
            hero_turn: Field::Value(true),
            hole: Field::Value(hole.map(|it| it.parse().unwrap())),
            board: Field::Value(Board::default()),
            pot: Field::Value(Chips(pot)),
            stack: seat(stacks[0]).stack,
            seats: stacks.map(seat).into(),
            ..Reading::default()
        }
    }

    /// At a table with 280 chips.
    fn is_last_bust(roll: &mut Roll, reading: &Reading) -> bool {
        let holds_all = |gone: SeatSet| {
            let mut reading = reading.clone();
            (gone.iter()).for_each(|it| reading.seats[it.index()].stack = Field::Absent);
            reading.all_chips() == Some(Chips(280))
        };
        let unseen = opponents(reading, |it| it.stack == Field::Unreadable);
        roll.call(reading, unseen, holds_all).contains(Seat(2))
    }

    #[test]
    fn an_empty_stack_is_all_in_until_the_hand_ends_and_then_bust_until_it_has_chips() {
        let mut roll = Roll::default();
        for (hole, stack, is_bust) in [
            (["Ah", "Kh"], 50, false),
            (["Ah", "Kh"], 0, false),
            (["2c", "7d"], 0, true),
            (["3c", "8d"], 0, true),
            (["3c", "8d"], 100, false),
            (["4c", "9d"], 0, false),
        ] {
            let reading = turn(hole, 30, [Some(100), Some(100), Some(stack)]);
            assert_eq!(is_last_bust(&mut roll, &reading), is_bust, "{hole:?}");
        }
    }

    #[test]
    fn an_unreadable_seat_is_bust_only_if_the_others_have_all_the_chips() {
        for (hole, other, is_bust) in [
            (["2c", "7d"], 150, true),
            (["2c", "7d"], 140, false),
            // It has gone all in under a cover.
            (["Ah", "Kh"], 150, false),
        ] {
            let mut roll = Roll::default();
            is_last_bust(&mut roll, &turn(["Ah", "Kh"], 30, [100, 100, 50].map(Some)));
            let later = turn(hole, 30, [Some(100), Some(other), None]);
            assert_eq!(is_last_bust(&mut roll, &later), is_bust, "{hole:?} {other}");
        }
    }

    #[test]
    fn an_empty_stack_whose_cards_are_unseen_may_be_all_in_however_often_it_is_read() {
        let reading = turn(["Ah", "Kh"], 300, [100, 100, 0].map(Some));
        let (mut roll, unseen) = (Roll::default(), SeatSet::from_iter([Seat(2)]));
        for _ in 0..2 {
            let bust = roll.call(&reading, unseen, |_| true);
            assert_eq!(bust, SeatSet::EMPTY);
        }
    }

    #[test]
    fn a_seat_with_no_stack_and_no_part_in_the_pot_is_bust_at_first_sight() {
        for (pot, is_bust) in [(30, true), (45, false)] {
            let mut reading = turn(["Ah", "Kh"], pot, [100, 100, 0].map(Some));
            reading.seats[0].bet = Field::Value(Chips(10));
            reading.seats[1].bet = Field::Value(Chips(20));
            assert_eq!(is_last_bust(&mut Roll::default(), &reading), is_bust);
        }
    }
}
