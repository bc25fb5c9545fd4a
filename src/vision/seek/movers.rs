//! Seats that shift up and down, as when a dealer button takes room beside one. Their amounts are put back
//! by as much as their cards have moved, so that a bet is not taken for the stack above it.

use std::borrow::Cow;

use super::scene::Scene;
use super::words::Phrase;
use crate::vision::Rect;
use crate::vision::profile::seek::Mover;
use crate::vision::recognise::Face;

impl Mover {
    /// Where its cards lie in `scene`, if it has any.
    pub fn cards(&self, scene: &Scene) -> Option<Rect> {
        let sure = scene.cards.iter().filter(|it| it.face != Face::Unknown);
        Rect::around((sure.map(|it| it.area)).filter(|it| self.at.0.contains(it.center())))
    }

    /// How far `cards` are below their usual place, beyond the doubt in a card's box.
    pub fn shift(&self, cards: Rect) -> Option<i32> {
        Some(cards.center().y - self.middle).filter(|it| 8 * it.unsigned_abs() > cards.height)
    }
}

/// The part of the table that has these `cards`, and the amounts of their seat.
pub fn with_amounts(cards: Rect) -> Rect {
    cards.grown(cards.height as i32 / 4, cards.height as i32 / 2)
}

/// Whether `phrase` is an amount of the seat that has these `cards`.
pub fn is_amount_beside(phrase: &Phrase, cards: Rect) -> bool {
    phrase.words.is_empty() && with_amounts(cards).contains(phrase.area.center())
}

/// `scene` with the amounts of `movers` in their usual places. With no cards to go by, they are left out.
pub fn steadied<'a>(movers: &[Mover], scene: &'a Scene) -> Cow<'a, Scene> {
    let mut scene = Cow::Borrowed(scene);
    for mover in movers {
        let Some(cards) = mover.cards(&scene) else {
            (scene.to_mut().phrases).retain(|it| !is_amount_beside(it, mover.at.0));
            scene.to_mut().adrift.push(with_amounts(mover.at.0));
            continue;
        };
        let Some(shift) = mover.shift(cards) else {
            continue;
        };
        let phrases = scene.to_mut().phrases.iter_mut();
        for phrase in phrases.filter(|it| is_amount_beside(it, cards)) {
            let numbers = phrase.numbers.iter_mut().map(|it| &mut it.area);
            for area in numbers.chain([&mut phrase.area]) {
                *area = area.translated(0, -shift);
            }
        }
    }
    scene
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::profile::Area;
    use crate::vision::seek::scene::TableCard;

    /// A seat whose cards have their top at `y`, with an amount above them.
    fn seat(y: i32) -> Scene {
        let card = TableCard {
            area: Rect::new(100, y, 70, 100),
            face: Face::Down,
            confidence: 1.0,
            paper: [0; 3],
            blot: 0,
        };
        Scene {
            cards: vec![card],
            ..Scene::of_lines(&[("5", [146, y - 28])])
        }
    }

    #[test]
    fn an_amount_is_put_back_by_its_cards_and_left_out_without_them() {
        let movers = [Mover {
            at: Area(Rect::new(100, 100, 70, 125)),
            middle: 150,
        }];
        let places = |scene: &Scene| -> Vec<Rect> {
            let steady = steadied(&movers, scene);
            steady.numbers().map(|it| it.area).collect()
        };
        assert_eq!(places(&seat(100)).len(), 1);
        assert_eq!(places(&seat(125)), places(&seat(100)));
        let mut bare = seat(125);
        bare.cards.clear();
        assert_eq!(places(&bare), []);
        assert!(steadied(&movers, &bare).is_adrift(places(&seat(100))[0]));
    }
}
