//! Keeps a picture of the window up to date, by painting only what has changed.

use std::collections::HashMap;

use image::RgbImage;

use super::backdrop;
use super::canvas::{Canvas, copy};
use super::lettering::Lettering;
use super::palette::Palette;
use super::pieces::Piece;
use crate::game::{Chips, Seat};
use crate::practice::layout::{self, Slot};
use crate::practice::scene::{Cards, Occupant, Outcome, Scene, all_seats};
use crate::practice::theme::Theme;
use crate::vision::{Point, Rect};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Style {
    Figures,
    Words,
}

/// One thing in the picture. It stays within its area.
#[derive(Debug, Clone, PartialEq, Eq)]
enum Item {
    Piece(Piece),
    Text(Style, String),
}

#[derive(Debug)]
pub struct Painter {
    theme: Theme,
    backdrop: RgbImage,
    image: RgbImage,
    /// What `image` shows, and its items from back to front.
    scene: Option<Scene>,
    items: Vec<(Rect, Item)>,
    sprites: HashMap<Piece, Canvas>,
    /// By [`Style`].
    letterings: [Lettering; 2],
    glyphs: HashMap<(Style, char), Canvas>,
}

impl Painter {
    pub fn new(theme: Theme) -> Painter {
        let palette = Palette::of(theme);
        let backdrop = backdrop::draw(&palette);
        Painter {
            theme,
            image: backdrop.clone(),
            backdrop,
            scene: None,
            items: Vec::new(),
            sprites: HashMap::new(),
            letterings: [palette.figures(), palette.lettering(12.0)],
            glyphs: HashMap::new(),
        }
    }

    pub fn paint(&mut self, scene: &Scene) -> &RgbImage {
        if self.scene.as_ref() != Some(scene) {
            let (old, new) = (std::mem::take(&mut self.items), self.arrange(scene));
            let gone = old.iter().filter(|item| !new.contains(item));
            let come = new.iter().filter(|item| !old.contains(item));
            let mut changed: Vec<Rect> = Vec::new();
            for &(area, _) in gone.chain(come) {
                if !changed.iter().any(|done| done.encloses(area)) {
                    changed.push(area);
                    self.repaint(area, &new);
                }
            }
            (self.items, self.scene) = (new, Some(scene.clone()));
        }
        &self.image
    }

    fn repaint(&mut self, changed: Rect, items: &[(Rect, Item)]) {
        let corner = Point::new(changed.x, changed.y);
        copy(&self.backdrop, changed, &mut self.image, corner);
        for (area, item) in items {
            let Some(clip) = area.intersection(changed) else {
                continue;
            };
            match item {
                Item::Piece(piece) => {
                    let sprite = self.sprites.entry(*piece);
                    let sprite = sprite.or_insert_with(|| piece.draw(self.theme, *area));
                    sprite.stamp(&mut self.image, Point::new(area.x, area.y), clip);
                }
                Item::Text(style, text) => self.write(*style, text, *area, clip),
            }
        }
    }

    fn write(&mut self, style: Style, text: &str, area: Rect, clip: Rect) {
        let lettering = &self.letterings[style as usize];
        let ink = Palette::of(self.theme).ink;
        let mut pen = area.x + (area.width as i32 - lettering.width(text) as i32) / 2;
        for letter in text.chars() {
            let glyph = self.glyphs.entry((style, letter));
            let glyph = glyph.or_insert_with(|| lettering.glyph(letter, area.height, ink));
            glyph.stamp(&mut self.image, Point::new(pen, area.y), clip);
            pen += glyph.area().width as i32;
        }
    }

    fn money(&self, area: Rect, chips: Chips) -> (Rect, Item) {
        (area, Item::Text(Style::Figures, self.theme.money(chips)))
    }

    fn arrange(&self, scene: &Scene) -> Vec<(Rect, Item)> {
        let piece = |area, piece| (area, Item::Piece(piece));
        let figures = |area, text: String| (area, Item::Text(Style::Figures, text));
        let mut items = vec![figures(layout::HAND_NUMBER, scene.hand.to_string())];
        items.extend([0, 1].map(|at| self.money(layout::BLINDS[at], scene.blinds[at])));
        for (index, &card) in scene.board.iter().enumerate() {
            items.push(piece(layout::board(index), Piece::Card(card)));
        }
        if scene.pot > Chips::ZERO {
            items.push(piece(layout::POT_PLATE, Piece::PotPlate));
            items.push(self.money(layout::POT, scene.pot));
        }
        for seat in all_seats() {
            self.arrange_seat(scene, seat, &mut items);
        }
        for (slot, button) in Slot::ALL.into_iter().zip(scene.buttons) {
            if let Some((face, amount)) = button {
                items.push(piece(slot.area(), Piece::Button(slot, face)));
                let amount = slot.amount().zip(amount);
                items.extend(amount.map(|(area, chips)| self.money(area, chips)));
            }
        }
        if let Some((typed, focused)) = scene.field {
            items.push(piece(layout::FIELD, Piece::Field(focused)));
            items.push(figures(layout::FIELD_TEXT, typed.to_string()));
        }
        let clock = scene.clock.map(Piece::Clock);
        items.extend(clock.map(|clock| piece(layout::CLOCK, clock)));
        if let Some(outcome) = scene.outcome {
            let news = self.announce(scene, outcome);
            items.push(piece(layout::BANNER, Piece::Banner));
            items.push((layout::BANNER, Item::Text(Style::Words, news)));
        }
        items
    }

    fn arrange_seat(&self, scene: &Scene, seat: Seat, items: &mut Vec<(Rect, Item)>) {
        let (place, shown) = (layout::place(seat), scene.seats[seat.index()]);
        let mut put = |area, piece| items.push((area, Item::Piece(piece)));
        for (index, area) in place.hole.into_iter().enumerate() {
            match shown.cards {
                Cards::None => {}
                Cards::Down => put(area, Piece::Back),
                Cards::Up(cards) => put(area, Piece::Card(cards[index])),
            }
        }
        if shown.occupant != Occupant::NoChair {
            put(place.plate, Piece::Plate(seat, shown.occupant, shown.lit));
        }
        if let Some(kind) = shown.action {
            put(place.action, Piece::Action(kind));
        }
        if scene.dealer == Some(seat) {
            put(place.dealer, Piece::Dealer);
        }
        if shown.bet > Chips::ZERO {
            // One more chip for each doubling of the small blind.
            let blinds = (shown.bet.0 / scene.blinds[0].0.max(1)).max(1);
            put(place.chips, Piece::Chips(blinds.ilog2().min(7) as u8 + 1));
            items.push(self.money(place.bet, shown.bet));
        }
        if shown.occupant.is_player() {
            items.push(self.money(place.stack, shown.stack));
        }
    }

    fn announce(&self, scene: &Scene, Outcome { seat, won, with }: Outcome) -> String {
        let occupant = scene.seats[seat.index()].occupant;
        let verb = match occupant {
            Occupant::Hero => "win",
            _ => "wins",
        };
        let with = with.map(|hand| format!(": {hand}")).unwrap_or_default();
        let (name, won) = (occupant.name(seat), self.theme.money(won));
        format!("{name} {verb} {won}{with}")
    }
}
