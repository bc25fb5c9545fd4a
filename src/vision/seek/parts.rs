//! A sought table's templates, and each of its parts as one frame shows it.

use std::any::Any;
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use image::{RgbImage, RgbaImage};

use super::amounts::{self, read_band};
use super::buttons::{self, read_buttons, read_prompt};
use super::cards::{self, Deck, read_row};
use super::shape::Glyphs;
use crate::cards::Card;
use crate::game::{Chips, MAX_SEATS};
use crate::vision::cache::Cached;
use crate::vision::profile::seek::{Band, Classifier, Row, Seek, Sheet};
use crate::vision::profile::{Mistake, Spec};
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
    digits: Glyphs,
}

impl Seeker {
    /// Checks `seek`, which is that of `spec`, and takes its pictures from `load`.
    pub(crate) fn new(
        spec: &Spec,
        seek: &Seek,
        load: impl Fn(&str) -> Result<RgbaImage, String>,
    ) -> Result<Seeker, Mistake> {
        let mistake = |key, problem: &str| Mistake::new(format!("seek.{key}"), problem);
        if let Some((key, problem)) = flaw(seek) {
            return Err(mistake(key, problem));
        }
        let load = |key, file: &str| load(file).map_err(|problem| mistake(key, &problem));
        let templates = |key, sheet: &Option<Sheet>, names| {
            let Some(sheet) = sheet else {
                return Ok(Glyphs::new(names));
            };
            let misfit = "its picture must have a square of 16 pixels for each name";
            let templates = Glyphs::new(names).with_sheet(&sheet.names, &load(key, &sheet.file)?);
            templates.ok_or_else(|| mistake(key, misfit))
        };
        Ok(Seeker {
            overview: load("overview", &seek.overview)?,
            deck: Deck {
                ranks: templates("ranks", &seek.ranks, Glyphs::RANKS)?,
                suits: templates("suits", &seek.suits, Glyphs::SUITS)?,
            },
            digits: templates("digits", &seek.digits, Glyphs::DIGITS)?,
            spec: seek.clone(),
            decimals: spec.decimals,
            raise_to: spec.play.raise_to,
        })
    }
}

/// The key of the first thing that is wrong with `seek`, and its problem.
fn flaw(seek: &Seek) -> Option<(&'static str, &'static str)> {
    let has_layouts = |row: &Option<Row>, lengths: RangeInclusive<usize>| {
        row.as_ref()
            .is_none_or(|row| row.layouts.iter().map(Vec::len).eq(lengths))
    };
    let mut classifiers = (seek.in_hand.iter().map(|it| ("in_hand", it)))
        .chain(seek.holding.iter().map(|it| ("holding", &it.looks)))
        .chain(seek.turn.iter().map(|it| ("turn", &it.looks)));
    if !has_layouts(&seek.hole, 2..=2) {
        Some(("hole", "it has one layout, of 2 cards"))
    } else if !has_layouts(&seek.board, 3..=5) {
        Some(("board", "it has layouts of 3, 4 and 5 cards"))
    } else if !(2..=MAX_SEATS).contains(&seek.seats.len()) {
        Some(("seats", "a table has 2 to 10 seats"))
    } else {
        let (key, _) = classifiers.find(|(_, it)| it.cell == 0 || it.sought.is_empty())?;
        Some((key, "it needs a cell, and a look to seek"))
    }
}

/// What each part showed when it was last read, with the pixels that it was read from.
#[derive(Debug, Clone, Default)]
pub struct Cache {
    parts: HashMap<String, Cached<Arc<dyn Any + Send + Sync>>>,
    /// The latest turn whose price was read. A button of several meanings hides that while it raises.
    pub(super) priced: Option<Reading>,
}

/// One frame, whose parts are read as they are asked for.
pub(super) struct Parts<'a> {
    pub seeker: &'a Seeker,
    pub image: &'a RgbImage,
    pub cache: &'a mut Cache,
    /// An account of each part that was asked for.
    pub regions: Vec<Region>,
}

impl Parts<'_> {
    /// What `read` gives, which looks only at `area`. It is not called if that is as it was.
    fn cached<T: Any + Clone + Send + Sync>(
        &mut self,
        name: &str,
        area: Rect,
        read: impl FnOnce() -> T,
    ) -> T {
        // A blob is measured against a ring of pixels around it.
        let area = area.grown(4, 4);
        let cached = self.cache.parts.entry(name.to_owned());
        let known = (cached.or_insert(Cached::EMPTY)).get(self.image, area, |_| Arc::new(read()));
        known.downcast_ref().cloned().expect("a part has one type")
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
        let read = self.cached(name, cards::area_of(row), || read_row(image, row, deck));
        let whole = cards::faces_of(row);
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
        let (area, seen, field) = match self.cached(name, amounts::area_of(band), read) {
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
        let fault = self.regions.last().and_then(|it| it.fault);
        fault.is_some_and(|why| amounts::NO_NUMBER.contains(&why))
    }

    pub fn state(&mut self, name: &str, looks: &Classifier, places: &[[i32; 2]]) -> Option<bool> {
        let image = self.image;
        let read = self.cached(name, looks.area(places), || looks.read(image, places));
        let seen = read.map(|(state, score)| (if state { "yes" } else { "no" }.to_owned(), score));
        let unknown = "it has a look that no labelled frame had";
        self.note(name, looks.square(places), seen.ok_or(unknown));
        read.map(|(state, _)| state)
    }

    pub fn buttons(&mut self) -> Vec<Control> {
        let (image, seeker) = (self.image, self.seeker);
        let Some(buttons) = &seeker.spec.buttons else {
            return Vec::new();
        };
        let area = buttons::area_of(buttons.at.0, buttons.height.into());
        let read = || read_buttons(image, buttons, &seeker.digits, seeker.decimals);
        let controls = self.cached("buttons", area, read);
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
        let mut prompts = seeker.spec.prompts.iter().enumerate();
        prompts.find_map(|(at, known)| {
            let (name, area) = (format!("prompts[{at}]"), buttons::prompt_area(known));
            let found = self.cached(&name, area, || read_prompt(image, known))?;
            self.note(&name, found, Ok((known.text.clone(), 1.0)));
            let kind = match ["game", "again"].iter().any(|it| known.text.contains(it)) {
                true => ControlKind::NewGame,
                false => ControlKind::NextHand,
            };
            Some(Control::plain(kind, found))
        })
    }
}
