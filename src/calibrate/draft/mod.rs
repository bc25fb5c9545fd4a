//! A profile being marked out, one rectangle at a time.

mod propose;
pub(super) mod start;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use image::RgbImage;
use itertools::Itertools;

use super::step::{Part, Step, word};
use super::{CalibrateError, write_png};
use crate::vision::profile::{
    AmountField, Anchor, Area, Button, DeckSpec, Mark, MarkSet, Meaning, Source, Spec, Text,
};
use crate::vision::{Point, Rect, bounds, cut};

/// A smaller rectangle is a slip of the mouse.
const LEAST_SIDE: u32 = 4;

/// A profile under way. Rectangles go in and come out in the frame's pixels.
#[derive(Debug, Clone)]
pub struct Draft {
    spec: Spec,
    /// The profile's file.
    path: PathBuf,
    /// The table's top left in the frame.
    origin: Point,
    /// Pictures cut since the last save, by file name.
    cuts: BTreeMap<String, RgbImage>,
    /// Where marks were cut, which a profile does not record.
    cut_at: Vec<(Step, Rect)>,
}

impl Draft {
    /// Everything there is to mark.
    pub fn steps(&self) -> Vec<Step> {
        Step::all(&self.spec)
    }

    /// The steps that the bot needs and that are not done.
    pub fn undone(&self) -> Vec<Step> {
        let needed = self.steps().into_iter().filter(|step| step.is_needed());
        needed.filter(|&step| !self.is_done(step)).collect()
    }

    /// Whether `step` has been marked.
    pub fn is_done(&self, step: Step) -> bool {
        match step {
            Step::Picture(meaning) | Step::Caption(meaning) => marks(&self.spec, meaning)
                .pictures
                .iter()
                .any(|mark| mark.means == meaning),
            Step::Anchor(index) => index < self.spec.anchors.len(),
            _ => self.area(step).is_some(),
        }
    }

    /// Where `step` was marked, if that is known.
    pub fn area(&self, step: Step) -> Option<Rect> {
        let (spec, table) = (&self.spec, &self.spec.table);
        let text = |text: &Option<Text>| text.as_ref().map(|text| text.at);
        let on_card = |part: Area| {
            let Area(card) = table.board.first()?;
            Some(Area(part.0.translated(card.x, card.y)))
        };
        let Area(area) = match step {
            Step::Table => Some(Area::new(0, 0, spec.size[0], spec.size[1])),
            Step::Anchor(_) | Step::Picture(_) | Step::Caption(_) => {
                return self.cut_at.iter().rfind(|it| it.0 == step).map(|it| it.1);
            }
            Step::FirstCard => table.board.first().copied(),
            Step::LastCard => table.board.get(4).copied(),
            Step::Rank => on_card(spec.decks.first()?.rank),
            Step::Suit => on_card(spec.decks.first().filter(|it| it.suit != it.rank)?.suit),
            Step::Pot => text(&table.pot),
            Step::SmallBlind => text(&table.small_blind),
            Step::BigBlind => text(&table.big_blind),
            Step::HandNumber => text(&table.hand_number),
            Step::Button(meaning) => Some(spec.buttons[self.button(meaning)?].at),
            Step::Amount(meaning) => text(&spec.buttons[self.button(meaning)?].amount),
            Step::AmountField => spec.amount_field.as_ref().map(|field| field.at),
            Step::Seat(seat, part) => {
                let seat = spec.seats.get(seat)?;
                match part {
                    Part::Stack => text(&seat.stack),
                    Part::Bet => text(&seat.bet),
                    Part::Hole(0) => seat.hole.map(|[left, _]| left),
                    Part::Hole(_) => seat.hole.and_then(|[a, b]| (a != b).then_some(b)),
                    Part::Backs => seat.cards,
                    Part::Dealer => seat.dealer,
                    Part::Hero => seat.hero,
                    Part::Sit => seat.sit,
                }
            }
        }?;
        Some(area.translated(self.origin.x, self.origin.y))
    }

    /// Records that `step` is at `area` of `frame`, or says what is wrong with that.
    pub fn mark(&mut self, step: Step, area: Rect, frame: &RgbImage) -> Result<(), String> {
        let whole = bounds(frame);
        let table = self.area(Step::Table).filter(|_| step != Step::Table);
        let area = (area.intersection(whole))
            .and_then(|area| area.intersection(table.unwrap_or(whole)))
            .ok_or("that is outside the table")?;
        if area.width.min(area.height) < LEAST_SIDE {
            return Err(format!(
                "that is under {LEAST_SIDE} pixels across; zoom in and mark it again"
            ));
        }
        let at = Area(area.translated(-self.origin.x, -self.origin.y));
        match step {
            Step::Table => self.outline(area)?,
            Step::Anchor(_) | Step::Picture(_) | Step::Caption(_) => {
                self.cut(step, at, cut(frame, area))?;
                self.cut_at.push((step, area));
            }
            Step::FirstCard | Step::LastCard => self.board(step, at)?,
            Step::Rank | Step::Suit => self.card_part(step, at)?,
            Step::Pot => self.spec.table.pot = self.text(at, "pot"),
            Step::SmallBlind => self.spec.table.small_blind = self.text(at, "blinds"),
            Step::BigBlind => self.spec.table.big_blind = self.text(at, "blinds"),
            Step::HandNumber => self.spec.table.hand_number = self.text(at, "hand"),
            Step::AmountField => {
                let amount = self.text(at, "field");
                self.spec.amount_field = Some(AmountField {
                    at,
                    amount,
                    group: None,
                });
            }
            Step::Button(meaning) => self.place_button(meaning, at),
            Step::Amount(meaning) => {
                let index = self.button(meaning).ok_or("mark the button itself first")?;
                self.spec.buttons[index].amount = self.text(at, "button");
            }
            Step::Seat(seat, part) => self.seat_part(seat, part, at),
        }
        Ok(())
    }

    /// Writes the profile and its new pictures.
    pub fn save(&mut self) -> Result<(), CalibrateError> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let templates = folder.join(self.spec.templates.as_deref().unwrap_or_default());
        for (file, picture) in &self.cuts {
            write_png(&templates.join(file), picture)?;
        }
        self.cuts.clear();
        Ok(Source::new(self.spec.clone(), folder).save(&self.path)?)
    }

    fn outline(&mut self, area: Rect) -> Result<(), String> {
        let moved = Point::new(area.x, area.y) != self.origin;
        let is_marked = |&step: &Step| step != Step::Table && self.is_done(step);
        if moved && self.steps().iter().any(is_marked) {
            return Err(
                "all else is measured from the table's top left, which must now stay".into(),
            );
        }
        (self.origin, self.spec.size) = (Point::new(area.x, area.y), [area.width, area.height]);
        Ok(())
    }

    fn text(&mut self, at: Area, font: &str) -> Option<Text> {
        self.spec.fonts.entry(font.to_owned()).or_default();
        Some(Text {
            at,
            font: font.to_owned(),
            ..Text::default()
        })
    }

    fn cut(&mut self, step: Step, Area(at): Area, picture: RgbImage) -> Result<(), String> {
        if picture.pixels().all_equal() {
            return Err("that is all one colour here; go to a frame that shows it".to_owned());
        }
        let file = match step {
            Step::Picture(means) | Step::Caption(means) => {
                let file = format!("marks/{}.png", word(means).replace([' ', '-'], "_"));
                let pictures = &mut marks_mut(&mut self.spec, means).pictures;
                pictures.retain(|mark| mark.file != file);
                pictures.push(Mark {
                    means,
                    file: file.clone(),
                    ..Mark::default()
                });
                file
            }
            _ => {
                let anchors = &mut self.spec.anchors;
                let index = usize::from(step != Step::Anchor(0)).min(anchors.len());
                let file = format!("marks/anchor_{}.png", index + 1);
                let anchor = Anchor {
                    file: file.clone(),
                    at: [at.x, at.y],
                    ..Anchor::default()
                };
                anchors.splice(index..anchors.len().min(index + 1), [anchor]);
                file
            }
        };
        self.cuts.insert(file, picture);
        Ok(())
    }

    /// Keeps the board as one card, or as five in an even row.
    fn board(&mut self, step: Step, at: Area) -> Result<(), String> {
        let board = &mut self.spec.table.board;
        let (Area(first), last) = match step {
            Step::FirstCard => (at, board.get(4).copied()),
            _ => (*board.first().ok_or("mark the first card first")?, Some(at)),
        };
        *board = match last {
            None => vec![Area(first)],
            Some(Area(last)) if last.x - first.x < 2 * first.width as i32 => {
                return Err(
                    "that leaves no room for three cards between the first and fifth".into(),
                );
            }
            Some(Area(last)) => {
                let part = |span: i32, index: i32| (f64::from(span * index) / 4.0).round() as i32;
                let (dx, dy) = (last.x - first.x, last.y - first.y);
                (0..5)
                    .map(|index| Area(first.translated(part(dx, index), part(dy, index))))
                    .collect()
            }
        };
        Ok(())
    }

    fn card_part(&mut self, step: Step, Area(at): Area) -> Result<(), String> {
        let first = self.spec.table.board.first();
        let Area(card) = *first.ok_or("mark the first card first")?;
        let part = at
            .intersection(card)
            .ok_or("that is not on the first card of the flop")?;
        let on_card = Area(part.translated(-card.x, -card.y));
        // A deck must have both parts, so the two are alike until the second is marked.
        if self.spec.decks.is_empty() {
            self.spec.decks.push(DeckSpec {
                name: "cards".to_owned(),
                rank: on_card,
                suit: on_card,
                ..DeckSpec::default()
            });
        }
        let deck = &mut self.spec.decks[0];
        let kept = if step == Step::Rank {
            &mut deck.rank
        } else {
            &mut deck.suit
        };
        if std::mem::replace(kept, on_card) != on_card {
            deck.glyphs = None;
        }
        Ok(())
    }

    fn seat_part(&mut self, seat: usize, part: Part, at: Area) {
        match part {
            Part::Stack => self.spec.seats[seat].stack = self.text(at, "stack"),
            Part::Bet => self.spec.seats[seat].bet = self.text(at, "bet"),
            Part::Hole(index) => self.spec.seats[seat].hole.get_or_insert([at; 2])[index] = at,
            Part::Backs => self.spec.seats[seat].cards = Some(at),
            Part::Dealer => self.spec.seats[seat].dealer = Some(at),
            Part::Hero => self.spec.seats[seat].hero = Some(at),
            Part::Sit => self.spec.seats[seat].sit = Some(at),
        }
    }

    fn button(&self, meaning: Meaning) -> Option<usize> {
        (self.spec.buttons.iter()).position(|button| button.shows.contains(&meaning))
    }

    /// Buttons that share a place, as Check and Call do, become one that shows either caption.
    fn place_button(&mut self, meaning: Meaning, at: Area) {
        let buttons = &mut self.spec.buttons;
        let shared = buttons
            .iter()
            .position(|button| button.at.0.contains(at.0.center()));
        for (index, button) in buttons.iter_mut().enumerate() {
            if shared != Some(index) {
                button.shows.retain(|&shown| shown != meaning);
            } else if button.shows.contains(&meaning) {
                button.at = at;
            } else {
                button.shows.push(meaning);
            }
        }
        buttons.retain(|button| !button.shows.is_empty());
        if shared.is_none() {
            buttons.push(Button {
                at,
                shows: vec![meaning],
                ..Button::default()
            });
        }
    }
}

fn marks(spec: &Spec, meaning: Meaning) -> &MarkSet {
    match meaning {
        Meaning::Back => &spec.marks.cards,
        Meaning::Dealer => &spec.marks.dealer,
        Meaning::Hero => &spec.marks.hero,
        _ => &spec.marks.buttons,
    }
}

fn marks_mut(spec: &mut Spec, meaning: Meaning) -> &mut MarkSet {
    match meaning {
        Meaning::Back => &mut spec.marks.cards,
        Meaning::Dealer => &mut spec.marks.dealer,
        Meaning::Hero => &mut spec.marks.hero,
        _ => &mut spec.marks.buttons,
    }
}
