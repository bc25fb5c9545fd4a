//! The regions of one labelled frame, each with what its label says of it.

use std::sync::Arc;

use image::RgbImage;

use crate::cards::Card;
use crate::replay::FrameSet;
use crate::vision::labels::{Key, Label};
use crate::vision::profile::{Area, Meaning, Spec, Text};
use crate::vision::{Placement, Profile, Reader, Rect, bounds, cut, load_image};

/// How far round a card's slot is cut. A slot marked by hand may be this far off.
pub const CARD_MARGIN: i32 = 10;
/// How far round a number's region is cut, across and down: one marked by hand may clip its line.
const TEXT_MARGIN: (i32, i32) = (2, 6);

/// A place for a card.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Board(usize),
    /// A seat, and which of its two cards.
    Hole(usize, usize),
}

/// A slot that the label fills, cut with [`CARD_MARGIN`].
#[derive(Debug, Clone)]
pub struct Face {
    pub slot: Slot,
    pub card: Card,
    pub crop: RgbImage,
}

/// A region for a number.
#[derive(Debug, Clone)]
pub struct Number {
    pub font: String,
    /// The key of the label that gives its value, or would.
    pub key: Option<Key>,
    pub value: Option<u64>,
    /// Whether it is written with no currency sign, as in an input field.
    pub bare: bool,
    pub crop: RgbImage,
}

impl Number {
    /// The crop without its margin.
    pub fn region(&self) -> RgbImage {
        let (across, down) = TEXT_MARGIN;
        cut(&self.crop, bounds(&self.crop).grown(-across, -down))
    }
}

/// What is known of whether a region has anything in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Nothing,
    /// Face-down cards or nothing.
    PerhapsBacks,
    Unknown,
}

/// A region that is sometimes empty.
#[derive(Debug, Clone)]
pub struct Patch {
    pub area: Rect,
    pub holds: Holds,
    pub crop: RgbImage,
}

/// Everything cut from one frame.
#[derive(Debug, Clone, Default)]
pub struct Samples {
    pub file: String,
    /// The source's deck, if it reads this frame's cards as they are labelled.
    pub deck: Option<String>,
    pub faces: Vec<Face>,
    pub numbers: Vec<Number>,
    pub patches: Vec<Patch>,
}

impl Samples {
    /// Cuts up the frame that `label` is about, or says why it is of no use.
    pub fn of(profile: &Arc<Profile>, set: &FrameSet, label: &Label) -> Result<Samples, String> {
        let file = label.file().to_owned();
        let image = load_image(&set.path(&file)).map_err(|error| error.to_string())?;
        let mut reader = Reader::new(Arc::clone(profile));
        let placement = reader
            .locate(&image)
            .map_err(|error| format!("{file}: {error}"))?;
        let inspection = reader.inspect(&image, &placement);
        let read = Label::of(&file, Some(&inspection.reading));
        let cards = label.clone().only(&[Key::Hole, Key::Board]);
        let agrees = cards.differences(&read).is_empty();

        let mut cutter = Cutter {
            spec: profile.spec(),
            image: &image,
            placement: &placement,
            label,
            hero: inspection.reading.hero.value().map(|seat| seat.index()),
            samples: Samples {
                file,
                deck: inspection.deck.filter(|_| agrees),
                ..Samples::default()
            },
        };
        cutter.cards();
        cutter.totals();
        cutter.seats();
        cutter.controls();
        Ok(cutter.samples)
    }
}

struct Cutter<'a> {
    spec: &'a Spec,
    image: &'a RgbImage,
    placement: &'a Placement,
    label: &'a Label,
    hero: Option<usize>,
    samples: Samples,
}

impl Cutter<'_> {
    fn crop(&self, group: &Option<String>, area: Rect) -> RgbImage {
        self.placement.crop(self.image, group.as_deref(), area)
    }

    fn item(&self, key: Key, index: usize) -> Option<u64> {
        self.label.get(key)?.get(index)?.as_u64()
    }

    fn patch(&mut self, group: &Option<String>, Area(area): Area, holds: Holds) {
        self.samples.patches.push(Patch {
            area,
            holds,
            crop: self.crop(group, area),
        });
    }

    fn number(
        &mut self,
        group: &Option<String>,
        text: &Option<Text>,
        key: Option<Key>,
        value: Option<u64>,
    ) {
        let Some(text) = text else { return };
        let group = &text.group.clone().or(group.clone());
        let field = self.spec.amount_field.as_ref();
        self.patch(group, text.at, Holds::Unknown);
        self.samples.numbers.push(Number {
            font: text.font.clone(),
            key,
            // Clients leave a zero out, or put a word in its place.
            value: value.filter(|&value| value > 0),
            bare: field.is_some_and(|field| field.amount.as_ref() == Some(text)),
            crop: self.crop(group, text.at.0.grown(TEXT_MARGIN.0, TEXT_MARGIN.1)),
        });
    }

    fn cards(&mut self) {
        let table = &self.spec.table;
        self.row(&table.group, &table.board, Key::Board, &Slot::Board);
        if let Some(hero) = self.hero
            && let Some(seat) = self.spec.seats.get(hero)
        {
            let slots = seat.hole.as_slice().as_flattened();
            self.row(&seat.group, slots, Key::Hole, &|at| Slot::Hole(hero, at));
        }
    }

    fn row(
        &mut self,
        group: &Option<String>,
        slots: &[Area],
        key: Key,
        slot: &dyn Fn(usize) -> Slot,
    ) {
        let cards: Option<Vec<Card>> = self.label.value(key);
        for (index, &area) in slots.iter().enumerate() {
            match cards.as_ref().map(|cards| cards.get(index)) {
                Some(Some(&card)) => {
                    // A deck's rank or suit may reach beyond the part of the card that is its slot.
                    let parts = self.spec.decks.iter().flat_map(|it| [it.rank.0, it.suit.0]);
                    let whole = parts.fold(area.0, |whole, part| Rect {
                        width: whole.width.max(part.right() as u32),
                        height: whole.height.max(part.bottom() as u32),
                        ..whole
                    });
                    let crop = self.crop(group, whole.grown(CARD_MARGIN, CARD_MARGIN));
                    self.samples.faces.push(Face {
                        slot: slot(index),
                        card,
                        crop,
                    });
                }
                Some(None) => self.patch(group, area, Holds::Nothing),
                None => self.patch(group, area, Holds::Unknown),
            }
        }
    }

    fn totals(&mut self) {
        let table = &self.spec.table;
        let bets: Option<Vec<u64>> = self.label.value(Key::SeatBets);
        let bets = bets.and_then(|bets| bets.into_iter().try_fold(0, u64::checked_add));
        let pot: Option<u64> = self.label.value(Key::Pot);
        if table.pot_excludes_bets {
            let middle = pot.zip(bets).and_then(|(pot, bets)| pot.checked_sub(bets));
            self.number(&table.group, &table.pot, Some(Key::SeatBets), middle);
        } else {
            self.number(&table.group, &table.pot, Some(Key::Pot), pot);
        }
        self.number(&table.group, &table.bets, Some(Key::SeatBets), bets);
        for (index, blind) in (0..).zip([&table.small_blind, &table.big_blind]) {
            let value = self.item(Key::Blinds, index);
            self.number(&table.group, blind, Some(Key::Blinds), value);
        }
        for count in [&table.game_number, &table.hand_number] {
            self.number(&table.group, count, None, None);
        }
    }

    fn seats(&mut self) {
        for (index, seat) in self.spec.seats.iter().enumerate() {
            let own = (self.label.value(Key::Stack)).filter(|_| self.hero == Some(index));
            let stack = own.or(self.item(Key::SeatStacks, index));
            self.number(&seat.group, &seat.stack, Some(Key::Stack), stack);
            let bet = self.item(Key::SeatBets, index);
            self.number(&seat.group, &seat.bet, Some(Key::SeatBets), bet);
            if let Some(cards) = seat.cards {
                self.patch(&seat.group, cards, Holds::PerhapsBacks);
            }
        }
    }

    fn controls(&mut self) {
        let amount = |key| self.label.value::<u64>(key);
        // A call is capped at the stack in a label, but perhaps not on its button.
        let call = amount(Key::ToCall).filter(|&call| Some(call) != amount(Key::Stack));
        let raise = match self.spec.play.raise_to {
            true => (amount(Key::MinRaise).zip(self.hero))
                .and_then(|(added, hero)| added.checked_add(self.item(Key::SeatBets, hero)?)),
            false => amount(Key::MinRaise),
        };
        for button in &self.spec.buttons {
            match button.shows.contains(&Meaning::Call) {
                true => self.number(&button.group, &button.amount, Some(Key::ToCall), call),
                false => self.number(&button.group, &button.amount, Some(Key::MinRaise), raise),
            }
        }
        if let Some(field) = &self.spec.amount_field {
            self.number(&field.group, &field.amount, Some(Key::MinRaise), raise);
        }
    }
}
