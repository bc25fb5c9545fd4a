//! From what each region shows to a [`Reading`].

use super::deck::Face;
use super::profile::Meaning;
use super::profile::layout::{ControlRegions, RegionId, SeatRegions};
use super::sight::{Seen, Sight};
use super::{Control, ControlKind, Field, Reading, SeatReading, check};
use crate::cards::Card;
use crate::game::{ActionKind, Board, Chips, Seat, SeatState};

/// Reads the whole table. `hero` is the hero's seat, if that is known beforehand.
pub(super) fn assemble(sight: &mut Sight, hero: Option<Seat>) -> Reading {
    let (layout, spec) = (&sight.profile.layout, &sight.profile.spec);
    let mut reading = Reading {
        hero: sight.hero(hero),
        ..Reading::default()
    };
    for (regions, seat) in layout.seats.iter().zip((0..).map(Seat)) {
        let is_hero = reading.hero == Field::Value(seat);
        let is_free = sight.see(regions.sit) == Seen::Mark(Meaning::Sit);
        let seen = if is_free {
            FREE_SEAT
        } else {
            sight.seat(regions, is_hero)
        };
        if let (true, Some(sit)) = (is_free, regions.sit.map(|id| &layout.regions[id])) {
            let area = sight.placement.area(sit.group, sit.rect);
            reading.controls.push(Control {
                kind: ControlKind::Sit(seat),
                area,
                amount: Field::Absent,
            });
        }
        if is_hero {
            reading.stack = seen.stack;
            reading.hole = match seen.state {
                Field::Value(SeatState::Empty | SeatState::Folded) => Field::Absent,
                _ => sight.hole(regions),
            };
        }
        reading.seats.push(seen);
    }
    if reading.hero == Field::Absent {
        (reading.hole, reading.stack) = (Field::Absent, Field::Absent);
    }
    reading.board = sight.board();
    reading.button = sight.only_seat(|seat| seat.dealer, Meaning::Dealer);
    reading.game_number = sight.number(layout.game_number);
    reading.hand_number = sight.number(layout.hand_number);
    [reading.small_blind, reading.big_blind] = layout.blinds.map(|blind| sight.chips(blind));
    let all_buttons_read = sight.controls(&mut reading);
    let totals = check::Totals {
        pot: sight.chips(layout.pot),
        bets: layout.bets.map(|bets| sight.chips(Some(bets))),
        pot_excludes_bets: spec.table.pot_excludes_bets,
        raise_to: spec.play.raise_to,
        all_buttons_read,
    };
    check::complete(&mut reading, &totals);
    reading
}

const FREE_SEAT: SeatReading = SeatReading {
    state: Field::Value(SeatState::Empty),
    stack: Field::Absent,
    bet: Field::Absent,
    last_action: Field::Absent,
};

impl Sight<'_> {
    fn number(&mut self, region: Option<RegionId>) -> Field<u64> {
        match self.see(region) {
            Seen::Number(number) => Field::Value(number),
            Seen::Empty => Field::Absent,
            _ => Field::Unreadable,
        }
    }

    fn chips(&mut self, region: Option<RegionId>) -> Field<Chips> {
        // So that no sum of amounts can overflow.
        const MOST: u64 = 1_000_000_000_000_000;
        match self.number(region) {
            Field::Value(number @ ..=MOST) => Field::Value(Chips(number)),
            Field::Absent => Field::Absent,
            _ => Field::Unreadable,
        }
    }

    fn card(&mut self, slot: RegionId) -> Field<Card> {
        match self.see(Some(slot)) {
            Seen::Face(Face {
                card: Some(card), ..
            }) => Field::Value(card),
            Seen::Empty => Field::Absent,
            _ => Field::Unreadable,
        }
    }

    fn hole(&mut self, seat: &SeatRegions) -> Field<[Card; 2]> {
        match seat.hole.map(|slots| slots.map(|slot| self.card(slot))) {
            Some([Field::Value(left), Field::Value(right)]) => Field::Value([left, right]),
            Some([Field::Absent, Field::Absent]) => Field::Absent,
            _ => Field::Unreadable,
        }
    }

    fn board(&mut self) -> Field<Board> {
        let slots: Vec<Field<Card>> = self
            .profile
            .layout
            .board
            .iter()
            .map(|&slot| self.card(slot))
            .collect();
        let board: Board = slots.iter().map_while(|slot| slot.value()).collect();
        let rest_is_empty = slots[board.len()..]
            .iter()
            .all(|slot| *slot == Field::Absent);
        if !slots.is_empty() && rest_is_empty && !matches!(board.len(), 1 | 2) {
            Field::Value(board)
        } else {
            Field::Unreadable
        }
    }

    /// The one seat whose `region` shows `meaning`.
    fn only_seat(
        &mut self,
        region: fn(&SeatRegions) -> Option<RegionId>,
        meaning: Meaning,
    ) -> Field<Seat> {
        let seen: Vec<Seen> = self
            .profile
            .layout
            .seats
            .iter()
            .map(|seat| self.see(region(seat)))
            .collect();
        let mut marked = (0..)
            .map(Seat)
            .zip(&seen)
            .filter(|(_, seen)| **seen == Seen::Mark(meaning));
        match (marked.next(), marked.next()) {
            (Some((seat, _)), None) => Field::Value(seat),
            (None, _) if !seen.is_empty() && !seen.contains(&Seen::Unreadable) => Field::Absent,
            _ => Field::Unreadable,
        }
    }

    /// The hero's seat: by its mark; in a client with none, the `given` one unless that is free; or
    /// else the only one with cards face up.
    fn hero(&mut self, given: Option<Seat>) -> Field<Seat> {
        let seats = &self.profile.layout.seats;
        if seats.iter().any(|seat| seat.hero.is_some()) {
            return self.only_seat(|seat| seat.hero, Meaning::Hero);
        }
        if let Some(seat) = given.filter(|seat| seat.index() < seats.len()) {
            let is_free = self.see(seats[seat.index()].sit) == Seen::Mark(Meaning::Sit);
            return if is_free {
                Field::Absent
            } else {
                Field::Value(seat)
            };
        }
        let mut face_up = (0..)
            .map(Seat)
            .zip(seats)
            .filter(|(_, seat)| matches!(self.see(seat.hole.map(|[left, _]| left)), Seen::Face(_)));
        match (face_up.next(), face_up.next()) {
            (Some((seat, _)), None) => Field::Value(seat),
            _ => Field::Unreadable,
        }
    }

    /// Whether a seat holds live cards.
    fn holds_cards(&mut self, seat: &SeatRegions, is_hero: bool) -> Option<bool> {
        // Only the hero's cards stay on the table, faded, once folded; a showdown fades single cards.
        let is_live = |seen: Seen| matches!(seen, Seen::Face(face) if !face.faded || !is_hero);
        let [left, right] = seat.hole.map_or([None; 2], |slots| slots.map(Some));
        if !is_hero {
            match self.see(seat.cards) {
                Seen::Mark(Meaning::Back) => return Some(true),
                Seen::Empty if !self.profile.spec.marks.cards.lenient => return Some(false),
                _ => {}
            }
        }
        if is_live(self.see(left)) || is_live(self.see(right)) {
            // That the backs could not be read is then no fault.
            seat.cards
                .into_iter()
                .for_each(|cards| self.seen[cards] = None);
            return Some(true);
        }
        match (self.see(left), self.see(right)) {
            (Seen::Face(_), _) | (Seen::Empty, Seen::Empty) => Some(false),
            _ => match self.see(seat.cards) {
                Seen::Mark(Meaning::Back) => Some(true),
                backs => (backs == Seen::Empty && !is_hero).then_some(false),
            },
        }
    }

    fn seat(&mut self, seat: &SeatRegions, is_hero: bool) -> SeatReading {
        let (stack, bet) = (self.chips(seat.stack), self.chips(seat.bet));
        let holds_cards = self.holds_cards(seat, is_hero);
        let last_action = match self.see(seat.action) {
            Seen::Mark(meaning) => meaning.action().map_or(Field::Unreadable, Field::Value),
            // Whatever hides the cards may hide their label too.
            Seen::Empty if holds_cards.is_some() => Field::Absent,
            _ => Field::Unreadable,
        };
        let state = match (holds_cards, stack) {
            _ if last_action == Field::Value(ActionKind::Fold) => Field::Value(SeatState::Folded),
            (Some(true), Field::Value(Chips::ZERO)) => Field::Value(SeatState::AllIn),
            (Some(true), _) => Field::Value(SeatState::Active),
            (Some(false), Field::Absent) => Field::Value(SeatState::Empty),
            (Some(false), _) => Field::Value(SeatState::Folded),
            (None, _) => Field::Unreadable,
        };
        SeatReading {
            state,
            stack,
            bet,
            last_action,
        }
    }

    fn control(&mut self, kind: ControlKind, regions: &ControlRegions) -> Control {
        let is_free = matches!(kind, ControlKind::Act(ActionKind::Fold | ActionKind::Check));
        let amount = if is_free || regions.amount.is_none() {
            Field::Absent
        } else {
            self.chips(regions.amount)
        };
        Control {
            kind,
            area: self.placement.area(regions.group, regions.rect),
            amount,
        }
    }

    /// Adds the live controls and whose turn it is, and says whether every action button was read.
    fn controls(&mut self, reading: &mut Reading) -> bool {
        let layout = &self.profile.layout;
        let (mut live, mut idle, mut unreadable, mut all) = (0, 0, 0, 0);
        for button in &layout.buttons {
            let seen = self.see(button.caption);
            let kind = match seen {
                Seen::Mark(Meaning::NewGame) => Some(ControlKind::NewGame),
                Seen::Mark(Meaning::Rebuy) => Some(ControlKind::Rebuy),
                Seen::Mark(Meaning::Leave) => Some(ControlKind::Leave),
                Seen::Mark(meaning) => meaning.action().map(ControlKind::Act),
                _ => None,
            };
            if button
                .shows
                .iter()
                .any(|meaning| meaning.action().is_some())
            {
                all += 1;
                live += usize::from(matches!(kind, Some(ControlKind::Act(_))));
                idle += usize::from(seen == Seen::Idle);
                unreadable += usize::from(seen == Seen::Unreadable);
            }
            reading
                .controls
                .extend(kind.map(|kind| self.control(kind, button)));
        }
        reading.hero_turn = match (live, idle) {
            (1.., 0) => Field::Value(true),
            (0, 1..) => Field::Value(false),
            // Buttons may give way to anything once the hero has nothing to decide.
            (0, 0) if (all > 0 && unreadable == 0) || reading.hole == Field::Absent => {
                Field::Value(false)
            }
            _ => Field::Unreadable,
        };
        if reading.hero_turn != Field::Value(true) {
            reading
                .controls
                .retain(|control| !matches!(control.kind, ControlKind::Act(_)));
        }
        let can_size = [ActionKind::Bet, ActionKind::Raise]
            .iter()
            .any(|&kind| reading.control(ControlKind::Act(kind)).is_some());
        if let (true, Some(field)) = (can_size, &layout.amount_field) {
            reading
                .controls
                .push(self.control(ControlKind::Amount, field));
        }
        unreadable == 0
    }
}
