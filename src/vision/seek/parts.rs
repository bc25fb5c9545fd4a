//! A sought table, and each of its parts as one frame shows it.

use image::RgbaImage;
use itertools::chain;

use super::movers::with_amounts;
use super::scanner::Scanner;
use super::scene::{Scene, TableCard};
use crate::cards::Card;
use crate::game::{Chips, MAX_SEATS};
use crate::vision::profile::seek::{Band, Classifier, Prompt, Row, Seek};
use crate::vision::profile::{Mistake, PlaySettings, Spec};
use crate::vision::region::Region;
use crate::vision::{Field, Rect};

/// A [`Seek`] that has been checked, with its picture.
#[derive(Debug, Clone)]
pub struct Seeker {
    pub spec: Seek,
    /// The table as a whole.
    pub overview: RgbaImage,
    pub decimals: u8,
    /// How the client counts the size of a raise.
    pub play: PlaySettings,
}

impl Seeker {
    /// Checks `seek`, which is that of `spec`, and takes its picture from `load`.
    pub(crate) fn new(
        spec: &Spec,
        seek: &Seek,
        load: impl Fn(&str) -> Result<RgbaImage, String>,
    ) -> Result<Seeker, Mistake> {
        let mistake = |key, problem: &str| Mistake::new(format!("seek.{key}"), problem);
        if let Some((key, problem)) = flaw(seek) {
            return Err(mistake(key, problem));
        }
        Ok(Seeker {
            overview: load(&seek.overview).map_err(|problem| mistake("overview", &problem))?,
            spec: seek.clone(),
            decimals: spec.decimals,
            play: spec.play.clone(),
        })
    }

    /// A scanner of all that its parts may cover.
    pub fn scanner(&self) -> Scanner {
        let (seek, sizing) = (&self.spec, self.spec.sizing.as_ref());
        let of_table = [&seek.pot, &seek.bets, &seek.to_call, &seek.to_match];
        let of_seats = seek.seats.iter().flat_map(|seat| [&seat.stack, &seat.bet]);
        let of_sizing = sizing.into_iter().flat_map(|it| [&it.size, &it.menu]);
        let bands = chain!(of_table, of_seats, of_sizing).flatten();
        let prompts = chain(&seek.prompts, sizing.and_then(|it| it.confirm.as_ref()));
        let others = seek.seats.iter().map(|seat| seat.label);
        let others = chain(others, sizing.map(|it| it.offers)).flatten();
        let text = chain!(
            bands.map(Band::area),
            prompts.map(Prompt::area),
            (seek.buttons.iter()).map(|it| it.area().grown(0, 2 * i32::from(it.height))),
            others.map(|it| it.0),
            seek.movers.iter().map(|it| with_amounts(it.at.0)),
        );
        let cards = chain(
            rows(seek).map(Row::area),
            seek.movers.iter().map(|it| it.at.0),
        );
        Scanner::new(text.collect(), cards.collect())
    }
}

fn rows(seek: &Seek) -> impl Iterator<Item = &Row> {
    let backs = seek.seats.iter().map(|seat| &seat.backs);
    chain([&seek.hole, &seek.board], backs).flatten()
}

/// The key of the first thing that is wrong with `seek`, and its problem.
fn flaw(seek: &Seek) -> Option<(&'static str, &'static str)> {
    let mut classifiers = (seek.in_hand.iter().map(|it| ("in_hand", it)))
        .chain(seek.holding.iter().map(|it| ("holding", &it.looks)))
        .chain((seek.prompts.iter().flat_map(|it| &it.when)).map(|it| ("prompts", &it.looks)))
        .chain(seek.turn.iter().map(|it| ("turn", &it.looks)));
    if rows(seek).any(|row| row.card.iter().any(|&side| side < 8)) {
        Some(("board", "a row's cards are at least 8 pixels a side"))
    } else if !(2..=MAX_SEATS).contains(&seek.seats.len()) {
        Some(("seats", "a table has 2 to 10 seats"))
    } else {
        let (key, _) = classifiers.find(|(_, it)| it.cell == 0 || it.sought.is_empty())?;
        Some((key, "it needs a cell, and a look to seek"))
    }
}

/// One frame, whose parts are read as they are asked for.
pub(super) struct Parts<'a> {
    pub seeker: &'a Seeker,
    pub scene: &'a Scene,
    /// An account of each part that was asked for.
    pub regions: Vec<Region>,
}

impl<'a> Parts<'a> {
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

    /// The faces in `row`, which holds none or one of these `counts`.
    pub fn cards(
        &mut self,
        name: &str,
        row: &Row,
        counts: &[usize],
    ) -> Option<Vec<(Card, &'a TableCard)>> {
        let read = row.faces(self.scene, counts);
        match read.as_deref() {
            Ok([]) => self.note(name, row.at.0, Ok(("empty".to_owned(), 1.0))),
            Ok(found) => {
                for (at, (card, seen)) in found.iter().enumerate() {
                    let text = Ok((card.to_string(), seen.confidence));
                    self.note(&format!("{name}[{at}]"), seen.area, text);
                }
            }
            Err(&why) => self.note(name, row.at.0, Err(why)),
        }
        read.ok()
    }

    pub fn chips(&mut self, name: &str, band: Option<&Band>) -> Field<Chips> {
        let Some(band) = band else {
            return Field::Unreadable;
        };
        let (area, seen, field) = match band.read(self.scene, self.seeker.decimals) {
            Ok(Some((chips, area, score))) => {
                (area, Ok((chips.0.to_string(), score)), Field::Value(chips))
            }
            Ok(None) => (band.at.0, Ok(("empty".to_owned(), 1.0)), Field::Absent),
            Err(why) => (band.at.0, Err(why), Field::Unreadable),
        };
        self.note(name, area, seen);
        field
    }

    /// Whether the latest part was found just where an earlier one was.
    pub fn is_read_twice(&self) -> bool {
        let parts = self.regions.split_last();
        parts.is_some_and(|(last, earlier)| earlier.iter().any(|it| it.area == last.area))
    }

    /// Notes what a part that says yes or no was `read` as.
    pub fn answer(&mut self, name: &str, area: Rect, read: Option<bool>) -> Option<bool> {
        let seen = read.map(|state| (if state { "yes" } else { "no" }.to_owned(), 1.0));
        self.note(name, area, seen.ok_or("it has a look that no frame had"));
        read
    }

    pub fn state(&mut self, name: &str, looks: &Classifier, places: &[[i32; 2]]) -> Option<bool> {
        let read = looks.read(&self.scene.thumbnail, places);
        self.answer(name, looks.square(places), read)
    }
}
