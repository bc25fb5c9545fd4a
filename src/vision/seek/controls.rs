//! The controls of a sought table: its buttons, the price of a call, and what sets the size of a bet.

use std::iter::zip;

use itertools::{Itertools, chain};

use super::buttons::{Caption, captions, starts_game};
use super::colours::SAME_STATE;
use super::parts::Parts;
use super::words::Number;
use crate::game::ActionKind::{self, AllIn, Bet, Call, Check, Fold, Raise};
use crate::game::{Board, Chips};
use crate::vision::profile::seek::{Price, Sizing};
use crate::vision::read::check;
use crate::vision::{Control, ControlKind, Field, Reading, Rect, SeatReading};

/// Where the control at `area` goes as `button` moves `aside`: only those in its row go along.
pub fn moved_with(button: Rect, area: Rect, aside: i32) -> Rect {
    area.translated(aside * i32::from(area.gaps(button)[1] <= button.height), 0)
}

impl<'a> Parts<'a> {
    pub fn captions(&self) -> Vec<Caption<'a>> {
        let buttons = self.seeker.spec.buttons.as_ref();
        buttons.map_or(Vec::new(), |it| it.live(self.scene))
    }

    fn amount(&self, number: Option<&Number>) -> Field<Chips> {
        let chips = number.map(|it| it.chips(self.seeker.decimals));
        chips.map_or(Field::Absent, Field::from)
    }

    /// What a call costs by one source, if that says.
    fn price(&mut self, source: Price, reading: &Reading, captions: &[Caption]) -> Option<Chips> {
        let spec = &self.seeker.spec;
        let [check, call] = [Check, Call].map(|kind| captions.iter().find(|it| it.names(&[kind])));
        // Beside a button of several meanings, the number shown is a price only while it calls.
        let is_at_rest = spec.buttons.is_none() || check.or(call).is_some();
        let less_own = |total: Chips| Some(total.saturating_sub(reading.seats[0].bet.known()?));
        match source {
            Price::Check => check.filter(|_| call.is_none()).map(|_| Chips::ZERO),
            Price::BareCall => check.and(call?.number.is_none().then_some(Chips::ZERO)),
            Price::Caption => self.amount(call?.number).value(),
            Price::CaptionTotal => less_own(self.amount(call?.number).value()?),
            Price::Shown if is_at_rest => self.chips("to_call", spec.to_call.as_ref()).known(),
            Price::ToMatch if is_at_rest => {
                less_own(self.chips("to_match", spec.to_match.as_ref()).known()?)
            }
            Price::Shown | Price::ToMatch => None,
            Price::Bets => check::owed(reading),
        }
    }

    /// Whether `captions` say that a call takes the whole stack: by its own words, or by an `All in` that
    /// stands in for it.
    fn calls_all_in(&self, captions: &[Caption]) -> bool {
        let spec = &self.seeker.spec;
        let named = |kinds: &[ActionKind]| captions.iter().find(|it| it.names(kinds));
        let Some(buttons) = &spec.buttons else {
            return false;
        };
        if let Some(stays) = named(&[Check, Call]) {
            return stays.actions == [Call] && stays.phrase.words.concat().ends_with("allin");
        }
        // A call's button that is neither dimmed nor replaced may be hidden.
        let is_dimmed =
            |it: Caption| it.names(&[Call]) && it.phrase.paint.nearest(&buttons.idle) <= SAME_STATE;
        let is_seen = !buttons.usual.contains(&AllIn)
            || buttons.shown(self.scene).any(is_dimmed) && named(&[Bet, Raise]).is_none();
        named(&[AllIn]).is_some()
            && is_seen
            && !spec.prices.contains(&Price::Bets)
            && !spec.sizing.as_ref().is_some_and(|it| it.one_button)
    }

    /// Adds the buttons of the hero's turn, with the price on the one that calls.
    pub fn actions(&mut self, reading: &mut Reading) {
        let (spec, captions) = (&self.seeker.spec, self.captions());
        let stack = reading.stack.value();
        // A client may name the whole of a bet that the stack cannot cover.
        let capped = |price: Chips| stack.map_or(price, |stack| price.min(stack));
        let all_in = stack.filter(|_| self.calls_all_in(&captions));
        // What is missed of a number only ever makes it less, so bets that fall short of a caption are at fault.
        let named = spec.prices.iter().filter(|&&it| it == Price::Caption);
        let named = named.filter_map(|&it| self.price(it, reading, &captions));
        let (named, owed) = (named.max().max(all_in), check::owed(reading));
        if owed.is_some() && named > owed {
            (reading.seats[1..].iter_mut()).for_each(|it| it.bet = Field::Unreadable);
        }
        let prices = (spec.prices.iter()).filter_map(|&it| self.price(it, reading, &captions));
        let price = prices.map(capped).chain(all_in).all_equal_value().ok();
        if price.is_some() {
            (self.regions).retain(|it| it.is_readable() || !it.name.starts_with("to_"));
        }
        // The hero's bet is the highest of the others, less the price.
        let mut others = reading.seats[1..].iter().map(|it| it.bet.known());
        let highest = others.try_fold(Chips::ZERO, |most, bet| Some(most.max(bet?)));
        if let (Some(highest), Some(price)) = (highest, price.filter(|&it| Some(it) < stack))
            && reading.seats[0].bet == Field::Unreadable
            && highest >= price
        {
            let own = Some(highest - price).filter(|&it| it > Chips::ZERO);
            reading.seats[0].bet = own.map_or(Field::Absent, Field::Value);
        }
        let has_one_button = spec.sizing.as_ref().is_some_and(|it| it.one_button);
        let stays = price.map(|price| if price == Chips::ZERO { Check } else { Call });
        // Where Bet and Raise are both lit, only the second answers a bet or a blind.
        let is_raised = captions.iter().any(|it| it.actions == [Raise])
            && (stays == Some(Call) || reading.board == Field::Value(Board::default()));
        for kind in ActionKind::ALL {
            let names: &[ActionKind] = match kind {
                Check | Call if stays != Some(kind) => continue,
                Call if price == stack && has_one_button => &[Check, Call, Bet, Raise, AllIn],
                Call if price == stack => &[Call, AllIn],
                Check | Call | Raise if has_one_button => &[Check, Call, Bet, Raise],
                Bet if has_one_button || is_raised => continue,
                // `Call 0` checks, and a check is no call.
                Check => &[Check, Call],
                _ => &[kind],
            };
            let named = |name: &ActionKind| captions.iter().find(|it| it.names(&[*name]));
            let Some(caption) = names.iter().find_map(named) else {
                continue;
            };
            if has_one_button && kind != Fold {
                reading.armed = caption.actions.first().copied();
            }
            let mut control = Control::plain(ControlKind::Act(kind), caption.phrase.area);
            if kind == Call {
                control.amount = price.into();
            }
            self.note("buttons", control.area, Ok((kind.to_string(), 1.0)));
            reading.controls.push(control);
        }
    }

    /// The controls of `sizing`, for the `button` that bets, with the size that they have now.
    fn setters(&mut self, sizing: &Sizing, button: Rect, named: Field<Chips>) -> Vec<Control> {
        let amount = match &sizing.size {
            Some(band) => self.chips("sizing.size", Some(band)),
            None => named,
        };
        let (steps, presets) = ([ControlKind::Less, ControlKind::More], 0..=u8::MAX);
        let places = chain!(
            sizing.field.map(|at| (ControlKind::Amount, at)),
            sizing.slider.map(|at| (ControlKind::Slider, at)),
            sizing.steppers.into_iter().flat_map(|it| zip(steps, it)),
            zip(presets.map(ControlKind::Preset), sizing.presets.clone()),
        );
        let aside = (sizing.middle).map_or(0, |it| button.center().x - it);
        let down = Some(button.bottom() - sizing.baseline).filter(|it| it.abs() > 2);
        let mut controls = Vec::new();
        for (kind, at) in places {
            let area = at.0.translated(0, down.unwrap_or(0));
            let area = moved_with(button, area, aside);
            self.note(
                "sizing",
                area,
                Ok((format!("{kind:?}").to_lowercase(), 1.0)),
            );
            controls.push(Control { kind, area, amount });
        }
        controls
    }

    /// The buttons that each raise at once by one of these `numbers`.
    fn offers(&self, numbers: impl IntoIterator<Item = &'a Number>) -> Vec<Control> {
        let offer = |number: &Number| {
            Some(Control {
                kind: ControlKind::Act(Raise),
                area: number.area,
                amount: Field::Value(number.chips(self.seeker.decimals)?),
            })
        };
        numbers.into_iter().filter_map(offer).collect()
    }

    /// The controls of the menu that asks for the size of a raise, if that is open.
    pub fn menu(&mut self) -> Option<Reading> {
        let sizing = self.seeker.spec.sizing.as_ref()?;
        let controls = if let Some(band) = &sizing.menu {
            self.offers(band.menu(self.scene)?)
        } else {
            let confirm = sizing.confirm.as_ref()?.find(self.scene)?;
            let caption = captions(self.scene).find(|it| it.phrase == confirm);
            let number = caption.map_or(confirm.numbers.first(), |it| it.number);
            // The button that opens the menu may be the one that confirms, once there is a size.
            let has_size = match &sizing.size {
                Some(band) => band.number(self.scene) != Ok(None),
                None => number.is_some(),
            };
            if !has_size && self.captions().iter().any(|it| it.phrase == confirm) {
                return None;
            }
            let named = self.amount(number);
            let mut controls = self.setters(sizing, confirm.area, named);
            controls.push(Control::plain(ControlKind::Act(Raise), confirm.area));
            controls
        };
        Some(Reading {
            hero_turn: Field::Value(true),
            armed: Some(Raise),
            controls,
            ..Reading::default()
        })
    }

    /// Adds what sets the size of a bet, and the least raise as far as that shows it.
    pub fn sizing(&mut self, reading: &mut Reading) {
        let none = Sizing::default();
        let sizing = self.seeker.spec.sizing.as_ref().unwrap_or(&none);
        let bets = |it: &Control| matches!(it.kind, ControlKind::Act(Bet | Raise));
        if let Some(area) = sizing.offers {
            reading.controls.retain(|it| !bets(it));
            let is_offer = |it: &&Number| area.0.contains(it.area.center());
            (reading.controls).extend(self.offers(self.scene.numbers().filter(is_offer)));
        } else if let Some(menu) = self.menu() {
            reading.controls.retain(|it| !bets(it));
            reading.controls.extend(menu.controls);
        } else if let Some(&button) = reading.controls.iter().find(|it| bets(it)) {
            let captions = self.captions();
            let caption = captions.iter().find(|it| it.phrase.area == button.area);
            let named = self.amount(caption.and_then(|it| it.number));
            if sizing.confirm.is_some() || sizing.menu.is_some() {
                (reading.controls).push(Control::plain(ControlKind::Menu, button.area));
            } else {
                let setters = self.setters(sizing, button.area, named);
                let size = setters.first().map_or(named, |it| it.amount);
                let own = reading.controls.iter_mut().filter(|it| bets(it));
                own.for_each(|it| it.amount = size);
                reading.controls.extend(setters);
            }
        }
        let sizes = reading.controls.iter().filter(|it| bets(it));
        let least = sizes.filter_map(|it| it.amount.value()).min();
        let (price, stack) = (reading.to_call.value(), reading.stack.value());
        let added = || (self.seeker.play).added_by(least?, reading.seats[0].bet.known(), price?);
        let is_open = |added: &Chips| Some(*added) > price && Some(*added) <= stack;
        if reading.min_raise != Field::Absent || least.is_some() {
            reading.min_raise = added().filter(is_open).into();
        }
    }

    /// Notes that a usual button is lacking, since nothing tells a hidden one from none.
    pub fn doubt_lacking_buttons(&self, reading: &mut Reading) {
        let has = |kind| reading.control(ControlKind::Act(kind)).is_some();
        let lacks = |&kind: &ActionKind| match kind {
            Check | Call => !has(Check) && !has(Call),
            Bet | Raise => !has(Bet) && !has(Raise),
            _ => !has(kind),
        };
        let usual = self.seeker.spec.buttons.iter().flat_map(|it| &it.usual);
        let lacking = usual.copied().filter(lacks).collect_vec();
        reading.buttons_hidden = !lacking.is_empty();
        if lacking.contains(&Bet) {
            reading.min_raise = Field::Unreadable;
        }
    }

    /// The button for the next hand, where it offers another game after a showdown that has ended this one.
    pub fn new_game(&self, reading: &Reading) -> Option<Control> {
        let is_bust = |it: &SeatReading| it.stack.known() == Some(Chips::ZERO);
        let is_over = is_bust(&reading.seats[0]) || reading.seats[1..].iter().all(is_bust);
        (reading.board.as_ref().value()).filter(|it| it.len() == 5 && is_over)?;
        let mut prompts = self.seeker.spec.prompts.iter();
        let area = prompts.find_map(|it| it.as_new_game(self.scene))?;
        Some(Control::plain(ControlKind::NewGame, area))
    }

    /// The button that starts the next hand or game, if one is on show.
    pub fn prompt(&mut self) -> Option<Control> {
        let mut prompts = self.seeker.spec.prompts.iter().enumerate();
        prompts.find_map(|(at, known)| {
            let found = known.place(self.scene)?;
            self.note(
                &format!("prompts[{at}]"),
                found,
                Ok((known.text.clone(), 1.0)),
            );
            let kind = match starts_game(&known.text) {
                true => ControlKind::NewGame,
                false => ControlKind::NextHand,
            };
            Some(Control::plain(kind, found))
        })
    }
}
