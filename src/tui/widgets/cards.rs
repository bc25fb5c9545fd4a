//! Playing cards, in four colours.

use itertools::Itertools;
use ratatui::text::{Line, Span};

use crate::cards::Card;
use crate::tui::canvas::Canvas;
use crate::tui::theme::{Colour, Theme};

/// What lies in a card's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Up(Card),
    Down,
    /// Something is there that could not be read.
    Unreadable,
    Empty,
}

/// A card's columns and rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size(pub i32, pub i32);

impl Size {
    pub const CHIP: Size = Size(3, 1);
    pub const SMALL: Size = Size(4, 2);
    pub const MEDIUM: Size = Size(5, 3);
    pub const LARGE: Size = Size(7, 5);

    /// The columns that `count` cards take side by side.
    pub fn span(self, count: usize) -> i32 {
        (count as i32 * (self.0 + 1) - 1).max(0)
    }
}

/// `A♥`.
fn name(card: Card) -> String {
    format!("{}{}", card.rank(), card.suit().symbol())
}

/// The cards' names in their colours, a space apart.
pub fn inline(theme: Theme, cards: impl IntoIterator<Item = Card>) -> Line<'static> {
    let named = |card: Card| Span::styled(name(card), theme.suit(card.suit()));
    Itertools::intersperse(cards.into_iter().map(named), " ".into()).collect()
}

pub fn row(canvas: Canvas, x: i32, y: i32, size: Size, faces: &[Face]) {
    for (x, &face) in (x..).step_by(size.0 as usize + 1).zip(faces) {
        draw(canvas.part(x, y, size.0, size.1), face);
    }
}

pub fn draw(card: Canvas, face: Face) {
    let (theme, (width, height)) = (card.theme, card.size());
    let blank = |sign: &str, style| {
        card.fill(style);
        card.put((width - 1) / 2, (height - 1) / 2, sign, style);
    };
    match face {
        Face::Up(up) => {
            let style = theme.on(Colour::suit(up.suit()), Colour::WHITE).bold();
            let suit = up.suit().symbol().to_string();
            card.fill(style);
            card.put(0, 0, &name(up), style);
            if height > 2 {
                card.put((width - 1) / 2, height / 2, &suit, style);
                card.put(width - 1, height - 1, &up.rank().to_string(), style);
            } else {
                card.put(width - 2, 1, &suit, style);
            }
        }
        Face::Down => {
            let style = theme.over(Colour::WHITE, Colour::BACK);
            (0..height).for_each(|y| card.put(0, y, &"░".repeat(width as usize), style));
        }
        Face::Unreadable => blank("?", theme.on(Colour::BLACK, Colour::GOLD)),
        Face::Empty => blank("·", theme.over(Colour::BLACK, Colour::SLOT)),
    }
}
