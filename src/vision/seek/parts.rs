//! A sought table's templates, and each of its parts as one frame shows it.

use std::any::Any;
use std::collections::HashMap;
use std::sync::Arc;

use image::{RgbImage, RgbaImage};

use super::amounts::{self, read_band};
use super::buttons::{self, read_buttons, read_prompt};
use super::cards::{self, Deck, read_row};
use super::looks::Judge;
use super::shape::Alphabet;
use crate::cards::Card;
use crate::game::{Chips, MAX_SEATS};
use crate::vision::pixels::{frame_of, rows};
use crate::vision::profile::seek::{Band, Looks, Row, Seek, Sheet};
use crate::vision::region::Region;
use crate::vision::{Control, ControlKind, Field, Reading, Rect};

/// A [`Seek`] with its templates.
#[derive(Debug, Clone)]
pub struct Seeker {
    /// What the profile says.
    pub spec: Seek,
    /// The table as a whole.
    pub overview: RgbaImage,
    /// Digits after the decimal mark.
    pub decimals: u8,
    /// Whether the size of a raise is its total.
    pub raise_to: bool,
    deck: Deck,
    digits: Alphabet,
    pub(super) in_hand: Option<Judge>,
    pub(super) holding: Option<Judge>,
    pub(super) turn: Vec<Judge>,
}

impl Seeker {
    /// Checks `spec`, and takes its pictures from `load`. An error is a key and its problem.
    pub fn new(
        spec: &Seek,
        decimals: u8,
        raise_to: bool,
        load: impl Fn(&str) -> Result<RgbaImage, String>,
    ) -> Result<Seeker, (&'static str, String)> {
        let alphabet = |key, sheet: &Option<Sheet>, names| {
            let Some(sheet) = sheet else {
                return Ok(Alphabet::new(names));
            };
            let picture = load(&sheet.file).map_err(|problem| (key, problem))?;
            let misfit = "its picture must have a square of 16 pixels for each name";
            let alphabet = Alphabet::new(names).with_sheet(&sheet.names, &picture);
            alphabet.ok_or((key, misfit.to_owned()))
        };
        let judge = |key, looks: &Looks| {
            let problem = "it needs a cell, a look to seek, and 72 hexadecimal digits in each look";
            Judge::new(looks).ok_or((key, problem.to_owned()))
        };
        let lengths = |row: &Option<Row>| {
            let layouts = row.iter().flat_map(|row| &row.layouts);
            layouts.map(Vec::len).collect::<Vec<_>>()
        };
        let rules = [
            (
                "hole",
                matches!(lengths(&spec.hole)[..], [2]) == spec.hole.is_some(),
                "it has one layout, of 2 cards",
            ),
            (
                "board",
                matches!(lengths(&spec.board)[..], [3, 4, 5]) == spec.board.is_some(),
                "it has layouts of 3, 4 and 5 cards",
            ),
            (
                "seats",
                (2..=MAX_SEATS).contains(&spec.seats.len()),
                "a table has 2 to 10 seats",
            ),
        ];
        if let Some((key, _, problem)) = rules.into_iter().find(|(_, holds, _)| !holds) {
            return Err((key, problem.to_owned()));
        }
        Ok(Seeker {
            overview: load(&spec.overview).map_err(|problem| ("overview", problem))?,
            deck: Deck {
                ranks: alphabet("ranks", &spec.ranks, Alphabet::RANKS)?,
                suits: alphabet("suits", &spec.suits, Alphabet::SUITS)?,
            },
            digits: alphabet("digits", &spec.digits, Alphabet::DIGITS)?,
            in_hand: (spec.in_hand.as_ref().map(|looks| judge("in_hand", looks))).transpose()?,
            holding: (spec
                .holding
                .as_ref()
                .map(|gauge| judge("holding", &gauge.looks)))
            .transpose()?,
            turn: (spec.turn.iter().map(|gauge| judge("turn", &gauge.looks)))
                .collect::<Result<_, _>>()?,
            spec: spec.clone(),
            decimals,
            raise_to,
        })
    }
}

/// What each part showed when it was last read, with the pixels that it was read from.
#[derive(Debug, Clone, Default)]
pub struct Recall {
    parts: HashMap<String, (Vec<u8>, Arc<dyn Any + Send + Sync>)>,
    /// The latest turn whose price was read. A button of several meanings hides that while it raises.
    pub(super) priced: Option<Reading>,
}

/// One frame, whose parts are read as they are asked for.
pub(super) struct Parts<'a> {
    pub seeker: &'a Seeker,
    pub image: &'a RgbImage,
    pub recall: &'a mut Recall,
    /// An account of each part that was asked for.
    pub regions: Vec<Region>,
}

impl Parts<'_> {
    /// What `read` gives, which looks only at `area`. It is not called if that is as it was.
    fn recalled<T: Any + Clone + Send + Sync>(
        &mut self,
        name: &str,
        area: Rect,
        read: impl FnOnce() -> T,
    ) -> T {
        // A blob is measured against a ring of pixels around it.
        let area = area
            .grown(4, 4)
            .intersection(frame_of(self.image))
            .unwrap_or_default();
        if let Some((pixels, known)) = self.recall.parts.get(name)
            && pixels.len() == (area.width * area.height * 3) as usize
            && rows(self.image, area).eq(pixels.chunks((area.width as usize * 3).max(1)))
            && let Some(known) = known.downcast_ref::<T>()
        {
            return known.clone();
        }
        let (pixels, result) = (rows(self.image, area).collect::<Vec<_>>().concat(), read());
        self.recall
            .parts
            .insert(name.to_owned(), (pixels, Arc::new(result.clone())));
        result
    }

    pub fn note(&mut self, name: &str, area: Rect, seen: Result<(String, f32), &'static str>) {
        let fault = seen.as_ref().err().copied();
        let (text, score) = seen.unwrap_or(("unreadable".to_owned(), 0.0));
        self.regions.push(Region {
            name: name.to_owned(),
            area,
            text,
            score,
            fault,
        });
    }

    pub fn cards(&mut self, name: &str, row: Option<&Row>) -> Option<Vec<Card>> {
        let (row, image, deck) = (row?, self.image, &self.seeker.deck);
        let read = self.recalled(name, cards::area_of(row), || read_row(image, row, deck));
        let faces = row
            .layouts
            .iter()
            .flatten()
            .map(|slot| cards::face_of(slot, Default::default()));
        let whole = Rect::around(faces).unwrap_or_default();
        match read.as_deref() {
            Ok([]) => self.note(name, whole, Ok(("empty".to_owned(), 1.0))),
            Ok(found) => {
                for (at, card) in found.iter().enumerate() {
                    let seen = Ok((card.card.to_string(), card.score));
                    self.note(&format!("{name}[{at}]"), card.rank, seen);
                }
            }
            Err(&why) => self.note(name, whole, Err(why)),
        }
        Some(read.ok()?.iter().map(|found| found.card).collect())
    }

    pub fn chips(&mut self, name: &str, band: Option<&Band>) -> Field<Chips> {
        let Some(band) = band else {
            return Field::Unreadable;
        };
        let (image, seeker) = (self.image, self.seeker);
        let read = || read_band(image, band, &seeker.digits, seeker.decimals);
        let (area, seen, field) = match self.recalled(name, amounts::area_of(band), read) {
            Ok(Some(found)) => (
                found.rect,
                Ok((found.chips.to_string(), found.score)),
                Field::Value(Chips(found.chips)),
            ),
            Ok(None) => (band.at.0, Ok(("empty".to_owned(), 1.0)), Field::Absent),
            Err(why) => (band.at.0, Err(why), Field::Unreadable),
        };
        self.note(name, area, seen);
        field
    }

    /// Whether the last part that was read had no lettering at all.
    pub fn found_no_number(&self) -> bool {
        (self.regions.last()).is_some_and(|it| {
            it.fault
                .is_some_and(|why| amounts::NO_NUMBER.contains(&why))
        })
    }

    pub fn state(&mut self, name: &str, judge: &Judge, places: &[[i32; 2]]) -> Option<bool> {
        let image = self.image;
        let read = self.recalled(name, judge.area(places), || judge.read(image, places));
        let seen = read.map(|(state, score)| (if state { "yes" } else { "no" }.to_owned(), score));
        let unknown = "it has a look that no labelled frame had";
        self.note(name, judge.square(places), seen.ok_or(unknown));
        read.map(|(state, _)| state)
    }

    pub fn buttons(&mut self) -> Vec<Control> {
        let (image, seeker) = (self.image, self.seeker);
        let Some(buttons) = &seeker.spec.buttons else {
            return Vec::new();
        };
        let area = buttons::area_of(buttons.at.0, buttons.height.into());
        let read = || read_buttons(image, buttons, &seeker.digits, seeker.decimals);
        let controls = self.recalled("buttons", area, read);
        for control in &controls {
            if let ControlKind::Act(kind) = control.kind {
                self.note("buttons", control.area, Ok((kind.to_string(), 1.0)));
            }
        }
        controls
    }

    /// The button that starts the next hand or game, if one is on show.
    pub fn prompt(&mut self) -> Option<Control> {
        let (image, seeker) = (self.image, self.seeker);
        seeker
            .spec
            .prompts
            .iter()
            .enumerate()
            .find_map(|(at, known)| {
                let (name, area) = (format!("prompts[{at}]"), buttons::prompt_area(known));
                let found = self.recalled(&name, area, || read_prompt(image, known))?;
                self.note(&name, found, Ok((known.text.clone(), 1.0)));
                let is_new_game = ["game", "again"].iter().any(|it| known.text.contains(it));
                Some(Control {
                    kind: if is_new_game {
                        ControlKind::NewGame
                    } else {
                        ControlKind::NextHand
                    },
                    area: found,
                    amount: Field::Absent,
                })
            })
    }
}
