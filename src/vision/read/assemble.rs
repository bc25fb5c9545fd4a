//! From what each region shows to a [`Reading`].

use itertools::Itertools;

use super::check;
use super::chip_count::ChipCount;
use super::regions::FrameRegions;
use super::seats::SeatSigns;
use crate::cards::Card;
use crate::game::{ActionKind, Board, Chips, Seat};
use crate::vision::matchers::amount::MOST;
use crate::vision::matchers::deck::Shade;
use crate::vision::matchers::observed::Observed;
use crate::vision::profile::Meaning;
use crate::vision::profile::layout::{ControlRegions, MarkKind, RegionId, SeatRegions};
use crate::vision::{Control, ControlKind, Field, Reading, SeatReading};

/// Reads the whole table. `hero` is the hero's seat, if that is known beforehand.
pub fn assemble(frame: &mut FrameRegions, hero: Option<Seat>, chips: &mut ChipCount) -> Reading {
    let (layout, spec) = (&frame.profile.layout, &frame.profile.spec);
    let mut reading = Reading {
        hero: frame.hero(hero),
        ..Reading::default()
    };
    let mut seats = Vec::new();
    for (regions, seat) in layout.seats.iter().zip((0..).map(Seat)) {
        let is_hero = reading.hero == Field::Value(seat);
        let is_free = frame.see(regions.sit) == Observed::Mark(Meaning::Sit);
        let mut signs = match is_free {
            true => SeatSigns::VACANT,
            false => frame.seat(regions, is_hero),
        };
        // With the hero's seat unknown, cards that are face up may be the hero's own.
        (signs.shows.shown).take_if(|_| reading.hero == Field::Unreadable);
        if let (true, Some(sit)) = (is_free, regions.sit.map(|id| &layout.regions[id])) {
            let area = frame.placement.area(sit.group, sit.rect);
            let control = Control::plain(ControlKind::Sit(seat), area);
            reading.controls.push(control);
        }
        if is_hero {
            reading.hole = match signs.is_in_hand() {
                Some(true) => frame.hole(regions),
                Some(false) => Field::Absent,
                None => Field::Unreadable,
            };
        }
        seats.push(signs);
    }
    reading.seat(&seats);
    if reading.hero == Field::Absent {
        (reading.hole, reading.stack) = (Field::Absent, Field::Absent);
    }
    reading.board = frame.board();
    reading.button = frame.only_seat(|seat| seat.dealer, Meaning::Dealer);
    reading.game_number = frame.number(layout.game_number);
    reading.hand_number = frame.number(layout.hand_number);
    [reading.small_blind, reading.big_blind] = layout.blinds.map(|blind| frame.chips(blind));
    frame.controls(&mut reading);
    reading.pot = frame.chips(layout.pot);
    let (excludes_bets, bets) = (
        spec.table.pot_excludes_bets,
        frame.chips(layout.bets).known(),
    );
    check::complete(&mut reading, excludes_bets, spec.play.raise_to, bets);
    chips.check(&mut reading);
    reading
}

impl FrameRegions<'_> {
    fn number(&mut self, region: Option<RegionId>) -> Field<u64> {
        match self.see(region) {
            Observed::Number(number) => Field::Value(number),
            Observed::Empty => Field::Absent,
            _ => Field::Unreadable,
        }
    }

    fn chips(&mut self, region: Option<RegionId>) -> Field<Chips> {
        match self.number(region) {
            Field::Value(number @ ..=MOST) => Field::Value(Chips(number)),
            Field::Absent => Field::Absent,
            _ => Field::Unreadable,
        }
    }

    fn card(&mut self, slot: RegionId) -> Field<Card> {
        match self.see(Some(slot)) {
            Observed::Face(face) => face.card.into(),
            Observed::Empty => Field::Absent,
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
        let slots = self.profile.layout.board.iter();
        let slots: Vec<Field<Card>> = slots.map(|&slot| self.card(slot)).collect();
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
        let seats = self.profile.layout.seats.iter();
        let seen: Vec<Observed> = seats.map(|seat| self.see(region(seat))).collect();
        let mut marked = seen.iter().positions(|it| *it == Observed::Mark(meaning));
        match (marked.next(), marked.next()) {
            (Some(seat), None) => Field::Value(Seat(seat as u8)),
            (None, _) if !seen.is_empty() && !seen.contains(&Observed::Unreadable) => Field::Absent,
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
            let is_free = self.see(seats[seat.index()].sit) == Observed::Mark(Meaning::Sit);
            return if is_free {
                Field::Absent
            } else {
                Field::Value(seat)
            };
        }
        let face_up = seats.iter().positions(|seat| self.is_face_up(seat));
        face_up.exactly_one().ok().map(|it| Seat(it as u8)).into()
    }

    fn holds_cards(&mut self, seat: &SeatRegions, is_hero: bool) -> Option<bool> {
        let [left, right] = seat.hole.map_or([None; 2], |slots| slots.map(Some));
        if !is_hero {
            match self.see(seat.cards) {
                Observed::Mark(Meaning::Back) => return Some(true),
                Observed::Empty if !self.profile.spec.marks.cards.lenient => return Some(false),
                _ => {}
            }
        }
        // Only the hero's cards stay on the table, faded, once folded; a showdown fades single cards.
        let is_live = |seen: Observed| matches!(seen, Observed::Face(face) if face.shade == Shade::Plain || !is_hero);
        if is_live(self.see(left)) || is_live(self.see(right)) {
            // That the backs could not be read is then no fault.
            seat.cards
                .into_iter()
                .for_each(|cards| self.seen[cards] = None);
            return Some(true);
        }
        match [self.see(left), self.see(right)] {
            [Observed::Empty, Observed::Empty] => Some(false),
            // The left card may show through a faded right one, which is then unreadable.
            [Observed::Face(left), _] if left.shade == Shade::Faded => Some(false),
            _ => match self.see(seat.cards) {
                Observed::Mark(Meaning::Back) => Some(true),
                Observed::Empty | Observed::Unmarked if !is_hero => Some(false),
                _ => None,
            },
        }
    }

    /// What the seat's label says. `holds_cards` is unknown if something hides them.
    fn last_action(&mut self, seat: &SeatRegions, holds_cards: Option<bool>) -> Field<ActionKind> {
        let labels = &self.profile.marks[MarkKind::Actions as usize];
        match self.see(seat.action) {
            Observed::Mark(meaning) => meaning.action().into(),
            // Whatever hides the cards may hide their label too.
            _ if holds_cards.is_none() => Field::Unreadable,
            Observed::Empty => Field::Absent,
            // A profile can show what is under a label, except on cards that are face up.
            Observed::Unmarked
                if labels.blank_colours().next().is_none() || self.is_face_up(seat) =>
            {
                Field::Absent
            }
            _ => Field::Unreadable,
        }
    }

    /// The seat's cards, if a look at them has found a face. That one of them cannot be read is no fault.
    fn shown(&mut self, seat: &SeatRegions) -> Option<[Card; 2]> {
        let [left, right] = seat.hole?;
        let (is_face_up, before) = (
            self.seen[left].is_some() && self.is_face_up(seat),
            self.seen[right],
        );
        let cards = is_face_up.then(|| self.hole(seat).value()).flatten();
        self.seen[right] = before;
        cards
    }

    fn is_face_up(&mut self, seat: &SeatRegions) -> bool {
        matches!(self.see(seat.hole.map(|[left, _]| left)), Observed::Face(_))
    }

    fn seat(&mut self, seat: &SeatRegions, is_hero: bool) -> SeatSigns {
        let has_cards = self.holds_cards(seat, is_hero);
        SeatSigns {
            shows: SeatReading {
                stack: self.chips(seat.stack),
                bet: self.chips(seat.bet),
                last_action: self.last_action(seat, has_cards),
                shown: self.shown(seat).filter(|_| !is_hero),
                ..SeatReading::default()
            },
            has_cards,
            has_stack: seat.stack.is_some(),
        }
    }

    fn control(&mut self, kind: ControlKind, regions: &ControlRegions) -> Control {
        let mut control = Control::plain(kind, self.placement.area(regions.group, regions.rect));
        let is_free = matches!(kind, ControlKind::Act(ActionKind::Fold | ActionKind::Check));
        if !is_free && regions.amount.is_some() {
            control.amount = self.chips(regions.amount);
        }
        control
    }

    /// Adds the live controls and whose turn it is.
    fn controls(&mut self, reading: &mut Reading) {
        let layout = &self.profile.layout;
        let (mut live, mut idle, mut unreadable, mut all) = (0, 0, 0, 0);
        for (button, spec) in layout.buttons.iter().zip(&self.profile.spec.buttons) {
            let seen = self.see(button.caption);
            let kind = match seen {
                Observed::Mark(Meaning::NewGame) => Some(ControlKind::NewGame),
                Observed::Mark(Meaning::Rebuy) => Some(ControlKind::Rebuy),
                Observed::Mark(Meaning::Leave) => Some(ControlKind::Leave),
                Observed::Mark(meaning) => meaning.action().map(ControlKind::Act),
                _ => None,
            };
            if spec.shows.iter().any(|meaning| meaning.action().is_some()) {
                all += 1;
                live += usize::from(matches!(kind, Some(ControlKind::Act(_))));
                idle += usize::from(seen == Observed::Idle);
                unreadable += usize::from(seen == Observed::Unreadable);
            }
            reading
                .controls
                .extend(kind.map(|kind| self.control(kind, button)));
        }
        reading.hero_turn = match (live, idle) {
            (1.., 0) => Field::Value(true),
            // One caption among hidden ones may owe its colour to what hides them.
            (0, 1..) if idle > 1 || unreadable == 0 => Field::Value(false),
            // Buttons may give way to anything once the hero has nothing to decide.
            (0, _) if (all > 0 && unreadable == 0) || reading.hole == Field::Absent => {
                Field::Value(false)
            }
            _ => Field::Unreadable,
        };
        check::turn(reading);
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
        reading.buttons_hidden = unreadable > 0 && reading.hero_turn == Field::Value(true);
    }
}
