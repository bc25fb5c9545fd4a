//! From the parts of a sought table to a [`Reading`].

use image::RgbImage;
use itertools::Itertools;

use super::memory::Memory;
use super::movers::steadied;
use super::overview::{LEAST_SHARE, likeness};
use super::parts::{Parts, Seeker};
use super::scene::Scene;
use crate::cards::Card;
use crate::game::{ActionKind, Chips, Seat, SeatSet};
use crate::vision::profile::seek::{Indicator, SeatPlaces};
use crate::vision::read::check;
use crate::vision::read::chip_count::ChipCount;
use crate::vision::read::seats::SeatSigns;
use crate::vision::region::Region;
use crate::vision::{Field, Inspection, Reading, SeatReading};

impl Seeker {
    /// Reads the next frame, which is the table at its own size, and accounts for each part.
    pub fn read(
        &self,
        image: &RgbImage,
        memory: &mut Memory,
        chips: &mut ChipCount,
    ) -> Option<Inspection> {
        let scanner = memory.scanner.get_or_insert_with(|| self.scanner());
        let is_table = likeness(&self.overview, image) >= LEAST_SHARE;
        let scene = steadied(&self.spec.movers, scanner.scan(image));
        let without = |bust| self.read_scene(&scene, is_table, bust);
        let plain = without(SeatSet::EMPTY)?;
        let seats = (0..).map(Seat).zip(&self.spec.seats).skip(1);
        let unseen = seats.filter(|it| it.1.is_in_hand(&scene, self.decimals).is_none());
        let unseen = unseen.map(|it| it.0).collect();
        let holds_all = |bust| without(bust).is_some_and(|it| chips.are_all_in_view(&it.reading));
        let mut found = match memory.roll.call(&plain.reading, unseen, holds_all) {
            SeatSet::EMPTY => plain,
            bust => without(bust)?,
        };
        chips.check(&mut found.reading);
        // Some clients spread the players round the table anew, to places that are not read.
        if chips.have_left_with_a_seat(&found.reading) {
            found.reading.opponents = Field::Unreadable;
        }
        memory.doubt(&found.reading, self.spec.seats[0].bet.is_some());
        Some(found)
    }

    /// Reads what the recognisers saw, with the seats that are `bust` as empty. A screen that is no table,
    /// but offers the next game or asks for the size of a raise, reads as nothing but those controls.
    pub fn read_scene(&self, scene: &Scene, is_table: bool, bust: SeatSet) -> Option<Inspection> {
        let mut parts = Parts {
            seeker: self,
            scene,
            regions: Vec::new(),
        };
        let reading = match (parts.menu(), is_table.then(|| parts.table(bust))) {
            (Some(_), Some(table)) if table.is_whole_turn() => table,
            // A menu may hide the table, or push it aside.
            (Some(reading), _) | (None, Some(reading)) => reading,
            (None, None) => Reading {
                hero_turn: Field::Value(false),
                controls: vec![parts.prompt()?],
                ..Reading::default()
            },
        };
        Some(Inspection {
            reading,
            regions: parts.regions,
            deck: None,
        })
    }
}

impl Parts<'_> {
    fn table(&mut self, bust: SeatSet) -> Reading {
        let (spec, hero_turn) = (&self.seeker.spec, self.turn());
        let board = (spec.board.as_ref()).and_then(|row| self.cards("board", row, &[3, 4, 5]));
        let mut reading = Reading {
            hero: Field::Value(Seat(0)),
            hero_turn: Field::from(hero_turn),
            hole: self.hole(hero_turn),
            board: Field::from(board.map(|cards| cards.iter().map(|it| it.0).collect())),
            pot: self.chips("pot", spec.pot.as_ref()),
            ..Reading::default()
        };
        // Buttons may give way to anything once the hero has nothing to decide.
        let prompt = (hero_turn != Some(true)).then(|| self.prompt()).flatten();
        let is_out = reading.hole == Field::Absent || prompt.is_some();
        if hero_turn.is_none() && is_out && self.captions().is_empty() {
            reading.hero_turn = Field::Value(false);
            self.regions.retain(|it| !it.name.starts_with("turn"));
        }
        self.seats(&mut reading, bust);
        check::turn(&mut reading);
        // Seats that have all shifted show each other's signs. Between turns, the hero's cards may move alone.
        let hole = spec.hole.as_ref().filter(|_| hero_turn != Some(false));
        if let Some(row) = hole.filter(|it| spec.seats.len() > 2 && it.has_shifted(self.scene)) {
            reading.opponents = Field::Unreadable;
            self.note(
                "cards",
                row.at.0,
                Err("the table has shifted since calibration"),
            );
        }
        // Blinds that nobody holds cards for are of a hand that has yet to be dealt.
        let is_undealt = reading.hole == Field::Absent && reading.opponents == Field::Value(0);
        if is_undealt && reading.pot.known() != Some(Chips::ZERO) {
            reading.opponents = Field::Unreadable;
        }
        let is_asked = reading.hero_turn == Field::Value(true);
        match is_asked {
            true => self.actions(&mut reading),
            false => {
                let prompt = prompt.or_else(|| self.new_game(&reading));
                reading.controls.extend(prompt);
            }
        }
        let bets = self.chips("bets", spec.bets.as_ref()).known();
        check::complete(&mut reading, spec.pot_excludes_bets, false, bets);
        if is_asked {
            self.sizing(&mut reading);
            self.doubt_lacking_buttons(&mut reading);
        }
        reading
    }

    fn turn(&mut self) -> Option<bool> {
        let spec = &self.seeker.spec;
        if let Some(buttons) = spec.buttons.as_ref().filter(|it| it.mark_turn) {
            // One caption alone may be part of a message.
            let (live, stays) = (
                buttons.live(self.scene),
                [ActionKind::Check, ActionKind::Call],
            );
            if live.len() > 1 || buttons.checks_alone && live.iter().any(|it| it.names(&stays)) {
                return Some(true);
            }
            if spec.turn.is_empty() {
                let is_away = live.is_empty() && buttons.is_uncovered(self.scene);
                return self.answer("turn", buttons.at.0, is_away.then_some(false));
            }
        }
        let says =
            |(at, it): (usize, &Indicator)| self.state(&format!("turn[{at}]"), &it.looks, &it.at);
        let said = spec.turn.iter().enumerate().filter_map(says).collect_vec();
        let hero_turn = said.into_iter().all_equal_value().ok();
        if hero_turn.is_some() {
            self.regions.retain(Region::is_readable);
        }
        hero_turn
    }

    fn hole(&mut self, hero_turn: Option<bool>) -> Field<[Card; 2]> {
        let (spec, is_asked) = (&self.seeker.spec, hero_turn == Some(true));
        let holds = match &spec.holding {
            _ if is_asked => Some(true),
            Some(it) => self.state("holding", &it.looks, &it.at),
            None if spec.folded_stay => (spec.buttons.as_ref().filter(|it| it.mark_hand))
                .and_then(|it| it.are_shown(self.scene)),
            None => (spec.seats[0].is_marked_out(self.scene, self.seeker.decimals)).map(|it| !it),
        };
        let Some(row) = spec.hole.as_ref() else {
            return Field::Unreadable;
        };
        if holds == Some(false) {
            return Field::Absent;
        }
        match self.cards("hole", row, &[2]).as_deref() {
            Some(&[(left, _), (right, _)]) if holds.is_some() => Field::Value([left, right]),
            Some([]) => Field::Absent,
            _ => Field::Unreadable,
        }
    }

    fn seats(&mut self, reading: &mut Reading, bust: SeatSet) {
        let places = &self.seeker.spec.seats;
        let mut seats = Vec::new();
        for (at, seat) in places.iter().enumerate() {
            // Nobody is asked to act alone.
            let must_be_in = places.len() == 2 && reading.hero_turn == Field::Value(true);
            if !must_be_in && (bust.contains(Seat(at as u8)) || seat.is_vacant(self.scene)) {
                seats.push(SeatSigns::VACANT);
                continue;
            }
            let name = |part: &str| format!("seats[{at}].{part}");
            let has_cards = match at {
                0 if reading.hole == Field::Absent => Some(false),
                0 => reading.hole.value().map(|_| true),
                _ if must_be_in => Some(true),
                _ => self.is_in_hand(&name("cards"), seat),
            };
            let stack = self.chips(&name("stack"), seat.stack.as_ref());
            let bet = match seat.has_closed_up(self.scene, self.seeker.decimals) {
                true => Field::Absent,
                false => self.chips(&name("bet"), seat.bet.as_ref()),
            };
            let bet = match bet {
                Field::Value(Chips::ZERO) => Field::Absent,
                // One number is not a bet as well as a stack or the pot.
                Field::Value(_) if self.is_read_twice() => Field::Unreadable,
                bet => bet,
            };
            seats.push(SeatSigns {
                shows: SeatReading {
                    stack,
                    bet,
                    ..SeatReading::default()
                },
                has_cards,
                // A fold may fade a stack out of sight.
                has_stack: seat.stack.is_some() && has_cards != Some(false),
            });
        }
        reading.seat(&seats);
    }

    fn is_in_hand(&mut self, name: &str, seat: &SeatPlaces) -> Option<bool> {
        if let Some(looks) = &self.seeker.spec.in_hand {
            return self.state(name, looks, &seat.cards);
        }
        let (cards, stack) = (seat.backs.as_ref(), seat.stack.as_ref());
        let area = (cards.map(|it| it.at).or(seat.label)).or(stack.map(|it| it.at))?;
        let read = seat.is_in_hand(self.scene, self.seeker.decimals);
        (seat.shows_folds()).then(|| self.answer(name, area.0, read))?
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::Rect;
    use crate::vision::profile::seek::{Band, Row, Seek};
    use crate::vision::profile::{Area, Colour, PlaySettings};
    use crate::vision::recognise::Face;
    use crate::vision::seek::scene::TableCard;

    /// Reads a table of three that has moved `down`. Its pot is just above where the hero's bet shows.
    fn read(down: i32) -> Reading {
        let band = |x, y| Band {
            at: Area(Rect::new(x, y, 60, 10)),
            height: 10,
            paints: vec![[Colour([0; 3]); 2]],
            empty: vec![[Colour([0; 3]); 2]],
            ..Band::default()
        };
        let seat = |x| SeatPlaces {
            stack: Some(Band {
                all_in: true,
                ..band(x, 10)
            }),
            bet: Some(band(x, 60)),
            label: Some(Area(Rect::new(x, 200, 60, 10))),
            ..SeatPlaces::default()
        };
        let spec = Seek {
            pot: Some(Band {
                leads: vec!["pot".to_owned()],
                ..band(0, 46)
            }),
            hole: Some(Row {
                at: Area(Rect::new(0, 100, 90, 60)),
                card: [40, 60],
                reach: 30,
                ..Row::default()
            }),
            seats: [0, 120, 240].map(seat).into(),
            ..Seek::default()
        };
        let stack = |x| ("50", [x, 10 + down]);
        let mut scene =
            Scene::of_lines(&[stack(0), stack(120), stack(240), ("Pot 30", [0, 46 + down])]);
        scene
            .cards
            .extend([("Ah", 0), ("Kd", 45)].map(|(name, x)| TableCard {
                area: Rect::new(x, 100 + down, 40, 60),
                face: Face::Up(name.parse().unwrap()),
                confidence: 1.0,
                paper: [255; 3],
                blot: 0,
            }));
        let seeker = Seeker {
            spec,
            overview: Default::default(),
            decimals: 0,
            play: PlaySettings::default(),
        };
        let found = seeker.read_scene(&scene, true, SeatSet::EMPTY);
        found.unwrap().reading
    }

    #[test]
    fn a_table_that_has_shifted_gives_no_count_and_does_not_take_the_pot_for_a_bet() {
        assert_eq!(read(0).opponents, Field::Value(2));
        let shifted = read(14);
        assert_eq!(shifted.pot, Field::Value(Chips(30)));
        assert_eq!(shifted.opponents, Field::Unreadable);
        assert_eq!(shifted.seats[0].bet, Field::Unreadable);
    }
}
