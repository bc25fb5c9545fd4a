//! Picks the cards of a row from those that a frame shows.

use itertools::Itertools;

use super::colours::{SAME_LOOK, SAME_STATE, SAME_SURFACE, is_among};
use super::scene::{Scene, TableCard};
use crate::cards::Card;
use crate::vision::profile::Colour;
use crate::vision::profile::seek::{Row, Tones};
use crate::vision::recognise::Face;
use crate::vision::{Rect, colour_gap};

/// The cards of a row, from the left, or why it cannot be read.
pub type Faces<'a> = Result<Vec<(Card, &'a TableCard)>, &'static str>;

impl Row {
    /// Where the middle of one of its cards may be.
    pub fn area(&self) -> Rect {
        let [width, height] = self.card.map(i32::from);
        self.at
            .0
            .grown(width / 4, i32::from(self.reach) - height / 4)
    }

    /// The cards that lie in it, either way up.
    pub fn cards<'a>(&self, scene: &'a Scene) -> impl Iterator<Item = &'a TableCard> {
        let (area, height) = (self.area(), u32::from(self.card[1]));
        (scene.cards.iter()).filter(move |card| {
            area.contains(card.area.center())
                && (height * 2 / 3..=height * 3 / 2).contains(&card.area.height)
        })
    }

    /// Those that are not faded. A face or a chip may look like a card, so one that is in doubt must have
    /// the usual colour.
    pub fn live<'a>(&self, scene: &'a Scene) -> impl Iterator<Item = &'a TableCard> {
        let is_card = |card: &TableCard| {
            let is_usual = |usual: &Colour| colour_gap(&usual.0, &card.paper) <= SAME_STATE / 2;
            card.face != Face::Unknown || self.papers.first().is_some_and(is_usual)
        };
        (self.cards(scene)).filter(move |card| is_card(card) && !self.is_faded(card))
    }

    /// Those that lie face up, and are not faded. What is in doubt counts only if it has the colour of one.
    pub fn face_up<'a>(&self, scene: &'a Scene) -> impl Iterator<Item = &'a TableCard> {
        let is_paper = |card: &TableCard| {
            (self.papers.iter()).any(|it| colour_gap(&it.0, &card.paper) <= SAME_SURFACE)
        };
        self.cards(scene).filter(move |card| match card.face {
            _ if self.is_faded(card) => false,
            Face::Up(_) => true,
            Face::Down => false,
            Face::Unknown => is_paper(card),
        })
    }

    /// Whether `card` has lost the colour of a live one.
    fn is_faded(&self, card: &TableCard) -> bool {
        let gaps = self.papers.iter().map(|it| colour_gap(&it.0, &card.paper));
        self.fade.is_some() && gaps.min() > self.fade
    }

    /// Whether it has faces, and they all lie higher or lower than any that it has had.
    pub fn has_shifted(&self, scene: &Scene) -> bool {
        let known = self.at.0.grown(0, i32::from(self.card[1]) / 10);
        let mut faces = self.face_up(scene).map(|it| it.area).peekable();
        faces.peek().is_some() && faces.all(|it| it.y < known.y || it.bottom() > known.bottom())
    }

    pub fn may_be_covered(&self, card: &TableCard) -> bool {
        card.area.height < self.least_height.into() || self.blot.is_some_and(|it| card.blot > it)
    }

    /// The looks of the places in it where a further card would show, beside those that are `taken`.
    pub fn tones(&self, scene: &Scene, taken: &[Rect]) -> impl Iterator<Item = Option<Tones>> {
        let (row, [width, height]) = (self.at.0, self.card.map(i32::from));
        let y = taken.first().map_or(row.center().y, |it| it.center().y);
        let middles = (row.x + width / 2..=row.right() - width / 3).step_by(width as usize / 2);
        let places = middles.map(move |x| Rect::new(x, y, 0, 0).grown(width / 4, height / 4));
        let is_free = |place: &Rect| taken.iter().all(|it| it.gaps(*place)[0] > 2);
        places.filter(is_free).map(|it| scene.thumbnail.tones(it))
    }

    /// Whether it is seen to hold nothing but the cards that are `taken`.
    pub fn is_empty(&self, scene: &Scene, taken: &[Rect]) -> bool {
        let mut tones = self.tones(scene, taken);
        tones.all(|seen| seen.is_some_and(|seen| is_among(seen, &self.empty, SAME_LOOK)))
    }

    /// Its cards that are face up, if there are none or one of these `counts`.
    pub fn faces<'a>(&self, scene: &'a Scene, counts: &[usize]) -> Faces<'a> {
        let named = |card: &'a TableCard| match card.face {
            _ if self.may_be_covered(card) => Err("something may cover a part of a card"),
            Face::Up(name) => Ok((name, card)),
            _ => Err("a card's rank or suit is in doubt"),
        };
        let faces: Vec<_> = self.face_up(scene).map(named).try_collect()?;
        let taken = faces.iter().map(|it| it.1.area).collect_vec();
        if !faces.is_empty() && !counts.contains(&faces.len()) {
            Err("it has too few cards or too many")
        } else if counts.last() != Some(&faces.len()) && !self.is_empty(scene, &taken) {
            Err("a place with no card is not like the empty table")
        } else {
            Ok(faces)
        }
    }
}
