//! From the parts of a sought table to a [`Reading`].

use std::iter::zip;

use image::RgbImage;
use itertools::{Itertools, chain};

use super::amounts::is_bare;
use super::overview::{LEAST_SHARE, likeness};
use super::parts::{Cache, Parts, Seeker};
use crate::cards::Card;
use crate::game::{ActionKind, Chips, Seat, SeatState};
use crate::vision::profile::seek::{Indicator, Price, Sizing};
use crate::vision::read::check::distinct_cards;
use crate::vision::region::Region;
use crate::vision::{Control, ControlKind, Field, Inspection, Reading, SeatReading};

impl Seeker {
    /// Reads `image`, which is the table at its own size, and accounts for each part. A screen
    /// that has no table but offers the next game reads as nothing but that button.
    pub fn read(&self, image: &RgbImage, cache: &mut Cache) -> Option<Inspection> {
        let mut parts = Parts {
            seeker: self,
            image,
            cache,
            regions: Vec::new(),
        };
        let reading = match likeness(&self.overview, image) >= LEAST_SHARE {
            true => parts.table(),
            false => Reading {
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

fn caption(captions: &[Control], kind: ActionKind) -> Option<&Control> {
    let named = captions.iter().filter(|c| c.kind == ControlKind::Act(kind));
    named.exactly_one().ok()
}

/// Whether `captions` are of two buttons or more. One alone may be part of a message.
pub fn offers_a_choice(captions: &[Control]) -> bool {
    captions.iter().any(|it| it.area != captions[0].area)
}

impl Parts<'_> {
    fn table(&mut self) -> Reading {
        let spec = &self.seeker.spec;
        let says =
            |(at, it): (usize, &Indicator)| self.state(&format!("turn[{at}]"), &it.looks, &it.at);
        let said = spec.turn.iter().enumerate().filter_map(says).collect_vec();
        let hero_turn = match spec.buttons.as_ref().is_some_and(|it| it.mark_turn) {
            true if offers_a_choice(&self.buttons()) => Some(true),
            _ => said.into_iter().all_equal_value().ok(),
        };
        if hero_turn.is_some() {
            self.regions.retain(Region::is_readable);
        }
        let board = self.cards("board", spec.board.as_ref());
        let mut reading = Reading {
            hero: Field::Value(Seat(0)),
            hero_turn: Field::from(hero_turn),
            hole: self.hole(hero_turn),
            board: Field::from(board.map(|cards| cards.into_iter().collect())),
            ..Reading::default()
        };
        distinct_cards(&mut reading);
        self.seats(&mut reading);
        reading.pot = self.pot(&reading);

        // Between two players, a fold ends the hand and the pot is paid.
        let is_open = reading.pot.value() > Some(Chips::ZERO) || reading.hole == Field::Absent;
        if spec.never_alone && is_open {
            reading.opponents = Field::Value(1);
            reading.seats[1].state = Field::Value(SeatState::Active);
        }

        // Nobody is asked to act alone, or with no cards or chips.
        if hero_turn == Some(true) {
            if reading.opponents == Field::Value(0) {
                (reading.opponents, reading.hero_turn) = (Field::Unreadable, Field::Unreadable);
            } else if reading.seats.len() == 2 {
                reading.opponents = Field::Value(1);
            }
            if reading.hole == Field::Absent {
                (reading.hole, reading.hero_turn) = (Field::Unreadable, Field::Unreadable);
            }
        }
        match reading.hero_turn.value() {
            Some(true) => self.turn(&mut reading),
            Some(false) => {
                (reading.to_call, reading.min_raise) = (Field::Absent, Field::Absent);
                reading.controls.extend(self.prompt());
            }
            None => reading.controls.extend(self.prompt()),
        }
        reading
    }

    fn hole(&mut self, hero_turn: Option<bool>) -> Field<[Card; 2]> {
        let spec = &self.seeker.spec;
        let holds = match &spec.holding {
            _ if !spec.folded_stay || hero_turn == Some(true) => Some(true),
            Some(it) => self.state("holding", &it.looks, &it.at),
            None => None,
        };
        if holds == Some(false) {
            return Field::Absent;
        }
        match self.cards("hole", spec.hole.as_ref()).as_deref() {
            Some(&[left, right]) if holds.is_some() => Field::Value([left, right]),
            Some([]) => Field::Absent,
            _ => Field::Unreadable,
        }
    }

    fn seats(&mut self, reading: &mut Reading) {
        let (spec, mut others_in) = (&self.seeker.spec, Vec::new());
        for (at, seat) in spec.seats.iter().enumerate() {
            let name = |part: &str| format!("seats[{at}].{part}");
            let in_hand = match (at, &spec.in_hand) {
                (0, _) if reading.hole == Field::Absent => Some(false),
                (0, _) => reading.hole.value().map(|_| true),
                (_, Some(looks)) => self.state(&name("cards"), looks, &seat.cards),
                (_, None) => None,
            };
            others_in.extend((at > 0).then_some(in_hand.map(u8::from)));
            let stack = self.chips(&name("stack"), seat.stack.as_ref());
            let has_no_stack = seat.stack.is_some() && self.found_no_number();
            let state = in_hand.map(|is_in| match (is_in, stack.known()) {
                (true, Some(Chips::ZERO)) => SeatState::AllIn,
                (true, _) => SeatState::Active,
                (false, _) => SeatState::Folded,
            });
            let bet = match self.chips(&name("bet"), seat.bet.as_ref()) {
                Field::Value(Chips::ZERO) => Field::Absent,
                // A player who has bust takes their cards, their stack and their bet's label away.
                Field::Unreadable
                    if in_hand == Some(false)
                        && has_no_stack
                        && self.found_no_number()
                        && seat.bet.iter().any(|band| is_bare(self.image, band)) =>
                {
                    self.regions.pop();
                    Field::Absent
                }
                bet => bet,
            };
            reading.seats.push(SeatReading {
                state: Field::from(state),
                stack,
                bet,
                last_action: Field::Unreadable,
                shown: None,
            });
        }
        reading.opponents = others_in.into_iter().sum::<Option<u8>>().into();
        reading.stack = reading.seats[0].stack;
    }

    fn pot(&mut self, reading: &Reading) -> Field<Chips> {
        let spec = &self.seeker.spec;
        let shown = self.chips("pot", spec.pot.as_ref());
        if !spec.pot_excludes_bets {
            return shown;
        }
        let bets = match &spec.bets {
            Some(total) => self.chips("bets", Some(total)).known(),
            None => reading.seats.iter().map(|seat| seat.bet.known()).sum(),
        };
        Field::from(shown.known().zip(bets).map(|(pot, bets)| pot + bets))
    }

    /// What a call costs by one source, if that says.
    fn price(&mut self, source: Price, reading: &Reading, captions: &[Control]) -> Option<Chips> {
        let spec = &self.seeker.spec;
        let [check, call] =
            [ActionKind::Check, ActionKind::Call].map(|kind| caption(captions, kind));
        // Beside a button of several meanings, the number shown is a price only while it calls.
        let is_at_rest = spec.buttons.is_none() || check.or(call).is_some();
        let own = reading.seats[0].bet.known();
        match source {
            Price::Check => check.filter(|_| call.is_none()).map(|_| Chips::ZERO),
            Price::Caption => call?.amount.value(),
            Price::Shown if is_at_rest => self.chips("to_call", spec.to_call.as_ref()).value(),
            Price::ToMatch if is_at_rest => {
                let highest = self.chips("to_match", spec.to_match.as_ref()).value()?;
                Some(highest.saturating_sub(own?))
            }
            Price::Shown | Price::ToMatch => None,
            Price::Bets => {
                // Whoever has folded, or left with their seat, does not have the highest bet.
                let seats = reading.seats.iter();
                let live = seats.filter(|seat| seat.state != Field::Value(SeatState::Folded));
                let bets: Option<Vec<_>> = live.map(|seat| seat.bet.known()).collect();
                Some(bets?.into_iter().max()?.saturating_sub(own?))
            }
        }
    }

    /// Adds the price of a call, and the controls that fit it.
    fn turn(&mut self, reading: &mut Reading) {
        let (spec, captions) = (&self.seeker.spec, self.buttons());
        let stack = reading.stack.known();
        let prices = spec.prices.iter().filter_map(|&source| {
            let price = self.price(source, reading, &captions)?;
            (price == Chips::ZERO)
                .then_some(price)
                .or(stack.map(|stack| price.min(stack)))
        });
        let mut prices: Vec<Chips> = prices.collect();
        let is_same = |known: &&Reading| {
            (known.hole, &known.board, known.pot, known.stack)
                == (reading.hole, &reading.board, reading.pot, reading.stack)
        };
        if prices.is_empty() && spec.sizing.as_ref().is_some_and(|it| it.one_button) {
            prices.extend(
                (self.cache.priced.as_ref().filter(is_same)).and_then(|it| it.to_call.value()),
            );
        }
        let to_call = prices.into_iter().all_equal_value().ok();
        reading.to_call = Field::from(to_call);
        if to_call.is_some() {
            self.cache.priced = Some(reading.clone());
            (self.regions).retain(|it| it.is_readable() || !it.name.starts_with("to_"));
        }

        let is_free = to_call.map(|price| price == Chips::ZERO);
        for kind in ActionKind::ALL {
            let fits = match kind {
                ActionKind::Check => is_free != Some(false),
                ActionKind::Call => is_free != Some(true),
                _ => true,
            };
            // Until the price is known, a button that both checks and calls is neither.
            let is_plain = |control: &&Control| {
                is_free.is_some() || captions.iter().filter(|c| c.area == control.area).count() == 1
            };
            reading
                .controls
                .extend(caption(&captions, kind).filter(|_| fits).filter(is_plain));
        }
        reading.min_raise = Field::Absent;
        let none = Sizing::default();
        self.sizing(spec.sizing.as_ref().unwrap_or(&none), &captions, reading);
    }

    /// Adds what sets the size of a bet, with the size that it has now.
    fn sizing(&mut self, sizing: &Sizing, captions: &[Control], reading: &mut Reading) {
        let raises = [ActionKind::Bet, ActionKind::Raise].map(ControlKind::Act);
        let fold = ControlKind::Act(ActionKind::Fold);
        let button = captions
            .iter()
            .find(|c| raises.contains(&c.kind) || (sizing.one_button && c.kind != fold));
        let Some(&button) = button else {
            return;
        };
        let size = match &sizing.size {
            Some(band) => self.chips("sizing.size", Some(band)),
            None => button.amount,
        };
        if let (true, ControlKind::Act(armed)) = (sizing.one_button, button.kind) {
            let (Some(price), Some(stack)) = (reading.to_call.value(), reading.stack.value())
            else {
                return;
            };
            let [stay, raise] = match price {
                Chips::ZERO => [ActionKind::Check, ActionKind::Bet],
                _ => [ActionKind::Call, ActionKind::Raise],
            };
            reading.controls.retain(|control| control.kind == fold);
            let open = [stay].into_iter().chain((stack > price).then_some(raise));
            let control = |kind| Control::plain(ControlKind::Act(kind), button.area);
            reading.controls.extend(open.map(control));
            (reading.armed, reading.min_raise) = (Some(armed), Field::Unreadable);
        } else {
            let is_unopened = reading.to_call == Field::Value(Chips::ZERO)
                && matches!(&reading.board, Field::Value(board) if !board.is_empty());
            let own = if self.seeker.raise_to && !is_unopened {
                reading.seats[0].bet.known()
            } else {
                Some(Chips::ZERO)
            };
            let added = size
                .value()
                .zip(own)
                .map(|(size, own)| size.saturating_sub(own));
            let is_open = |added: &Chips| {
                Some(*added) > reading.to_call.value() && Some(*added) <= reading.stack.value()
            };
            reading.min_raise = Field::from(added.filter(is_open));
        }
        let (steps, presets) = ([ControlKind::Less, ControlKind::More], 0..=u8::MAX);
        let places = chain!(
            sizing.field.map(|at| (ControlKind::Amount, at)),
            sizing.slider.map(|at| (ControlKind::Slider, at)),
            sizing.steppers.into_iter().flat_map(|it| zip(steps, it)),
            zip(presets.map(ControlKind::Preset), sizing.presets.clone()),
        );
        // The controls move up and down with the buttons.
        let moved = button.area.bottom() - sizing.baseline;
        reading.controls.extend(places.map(|(kind, at)| Control {
            kind,
            area: at.0.translated(0, moved),
            amount: size,
        }));
    }
}
