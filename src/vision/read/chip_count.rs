//! Holds the pot against the stacks. Within a hand chips only move between them, so their total stays the same.

use crate::cards::Card;
use crate::game::{Chips, SeatState};
use crate::vision::{Field, Reading, SeatReading};

/// What the hero's turns so far say of all the chips at the table.
#[derive(Debug, Clone, Default)]
pub struct ChipCount {
    /// The latest hand's number, the hero's cards in it, and which seats had no part and no chips.
    deal: Option<(Field<u64>, [Card; 2], Vec<bool>)>,
    /// The total and the pot of the latest turn that showed every amount.
    last: Option<(Chips, Field<Chips>)>,
    /// The latest total that has stayed as it was while chips moved.
    proved: Option<Chips>,
    /// Whether that has been seen in this hand.
    is_current: bool,
    /// Whether the client may take a rake in mid-hand. Calibration finds no pot at one that does.
    may_rake: bool,
}

/// The sum of the `amounts` that were read, and how many were not.
fn sum(amounts: impl Iterator<Item = Field<Chips>> + Clone) -> (Chips, usize) {
    let unread = amounts.clone().filter(|it| *it == Field::Unreadable);
    (amounts.filter_map(Field::value).sum(), unread.count())
}

impl ChipCount {
    pub fn new(may_rake: bool) -> ChipCount {
        ChipCount {
            may_rake,
            ..ChipCount::default()
        }
    }

    /// Takes the next `reading`. On the hero's turn, a pot that departs from the total becomes unreadable,
    /// and a pot or a stack of the hero's that alone could not be read is what the others lack.
    pub fn check(&mut self, reading: &mut Reading) {
        let Some((hole, hero)) = reading.hole.value().zip(reading.hero.value()) else {
            return;
        };
        // Chips come and go between hands, and with a player.
        let stacks = reading.seats.iter().map(|it| it.stack);
        let is_out = |it: &SeatReading| {
            it.stack.known() == Some(Chips::ZERO) && it.state != Field::Value(SeatState::AllIn)
        };
        let out = reading.seats.iter().map(is_out).collect();
        let deal = Some((reading.hand_number, hole, out));
        if self.deal != deal {
            (self.deal, self.is_current) = (deal, false);
        }
        let is_asked = reading.hero_turn == Field::Value(true);
        match (
            sum(stacks.chain([reading.pot])),
            self.proved.filter(|_| self.is_current),
        ) {
            ((total, 0), _) => {
                if self
                    .last
                    .is_some_and(|it| it.0 == total && it.1 != reading.pot)
                {
                    (self.proved, self.is_current) = (Some(total), true);
                }
                if !is_asked {
                    return;
                }
                self.last = Some((total, reading.pot));
                // A rake is at most a tenth of the pot.
                let rake = Chips(reading.pot.value().unwrap_or_default().0 / 9);
                let is_raked = (self.proved).is_some_and(|it| total < it && it <= total + rake);
                self.is_current &= !(self.may_rake && is_raked);
                if self.is_current && self.proved != Some(total) {
                    reading.pot = Field::Unreadable;
                }
            }
            ((read, 1), Some(total)) if is_asked && total > read => {
                let rest = Field::Value(total - read);
                if reading.pot == Field::Unreadable {
                    reading.pot = rest;
                } else if reading.stack == Field::Unreadable {
                    (reading.stack, reading.seats[hero.index()].stack) = (rest, rest);
                }
            }
            _ => {}
        }
    }

    /// Whether `reading` shows as many chips as the latest turn that showed every amount.
    pub fn are_all_in_view(&self, reading: &Reading) -> bool {
        (self.last).is_some_and(|it| reading.all_chips() == Some(it.0))
    }

    /// Whether `reading` is of a turn with a vacant seat, and with fewer chips than have been proved.
    pub fn have_left_with_a_seat(&self, reading: &Reading) -> bool {
        reading.hero_turn == Field::Value(true)
            && reading.seats.iter().any(|it| it.stack == Field::Absent)
            && (reading.all_chips()).is_some_and(|total| self.proved > Some(total))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Seat;

    /// A turn on which the hero holds the ace of clubs and this `kicker`.
    fn turn(kicker: &str, pot: Option<u64>, stacks: [u64; 2]) -> Reading {
        let seat = |stack| SeatReading {
            stack: Field::Value(Chips(stack)),
            ..SeatReading::default()
        };
        Reading {
            hero_turn: Field::Value(true),
            hole: Field::Value(["Ac", kicker].map(|it| it.parse().unwrap())),
            hero: Field::Value(Seat(0)),
            stack: Field::Value(Chips(stacks[0])),
            pot: pot.map(Chips).into(),
            seats: stacks.map(seat).into(),
            ..Reading::default()
        }
    }

    fn pot(count: &mut ChipCount, kicker: &str, pot: Option<u64>, stacks: [u64; 2]) -> Option<u64> {
        let mut reading = turn(kicker, pot, stacks);
        count.check(&mut reading);
        reading.pot.value().map(|it| it.0)
    }

    #[test]
    fn chips_that_go_with_a_seat_may_be_of_a_player_who_has_moved() {
        for (other, have_left) in [(170, false), (100, true)] {
            let mut count = ChipCount::default();
            pot(&mut count, "Kc", Some(30), [90, 80]);
            pot(&mut count, "Kc", Some(40), [80, 80]);
            let mut reading = turn("Qc", Some(30), [other, 0]);
            reading.seats[1].stack = Field::Absent;
            count.check(&mut reading);
            assert_eq!(count.have_left_with_a_seat(&reading), have_left);
        }
    }

    #[test]
    fn a_pot_may_lack_a_rake_only_where_one_can_be_taken() {
        for (may_rake, shown, is_read) in [(true, 57, true), (true, 40, false), (false, 57, false)]
        {
            let mut count = ChipCount::new(may_rake);
            pot(&mut count, "Kc", Some(30), [90, 80]);
            pot(&mut count, "Kc", Some(40), [80, 80]);
            assert_eq!(
                pot(&mut count, "Kc", Some(shown), [80, 60]).is_some(),
                is_read
            );
        }
    }

    #[test]
    fn a_player_who_buys_in_again_in_mid_hand_does_not_spoil_the_pot() {
        let mut count = ChipCount::default();
        pot(&mut count, "Kc", Some(30), [90, 0]);
        pot(&mut count, "Kc", Some(40), [80, 0]);
        assert_eq!(pot(&mut count, "Kc", Some(50), [70, 200]), Some(50));
    }

    #[test]
    fn a_proved_total_refuses_a_lagging_pot_and_gives_a_hidden_one_until_the_hand_ends() {
        let mut count = ChipCount::default();
        for (kicker, shown, stacks, read) in [
            ("Kc", Some(30), [90, 80], Some(30)),
            ("Kc", None, [80, 80], None),
            ("Kc", Some(40), [80, 80], Some(40)),
            ("Kc", Some(40), [80, 60], None),
            ("Kc", Some(60), [80, 60], Some(60)),
            ("Kc", None, [60, 60], Some(80)),
            // A player has bought more chips.
            ("Qc", None, [130, 100], None),
            ("Qc", Some(30), [130, 100], Some(30)),
        ] {
            assert_eq!(pot(&mut count, kicker, shown, stacks), read, "{stacks:?}");
        }
    }
}
