//! Playing cards, in four colours.

use crate::cards::Card;
use crate::tui::canvas::Canvas;
use crate::tui::theme::Ink;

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
pub fn name(card: Card) -> String {
    format!("{}{}", card.rank(), card.suit().symbol())
}

/// Writes the cards' names in their colours, and returns the column after them.
pub fn inline(canvas: &mut Canvas, x: i32, y: i32, cards: impl IntoIterator<Item = Card>) -> i32 {
    cards.into_iter().fold(x, |x, card| {
        canvas.text(x, y, &name(card), canvas.theme.suit(card.suit())) + 1
    })
}

/// Draws cards side by side.
pub fn row(canvas: &mut Canvas, x: i32, y: i32, size: Size, faces: &[Face]) {
    for (x, &face) in (x..).step_by(size.0 as usize + 1).zip(faces) {
        draw(&mut canvas.part(x, y, size.0, size.1), face);
    }
}

fn draw(card: &mut Canvas, face: Face) {
    let (theme, width, height) = (card.theme, card.width(), card.height());
    match face {
        Face::Up(up) => {
            let style = theme.on(Ink::suit(up.suit()), Ink::WHITE).bold();
            card.fill(style);
            card.text(0, 0, &name(up), style);
            if height > 2 {
                card.centre(height / 2, &up.suit().symbol().to_string(), style);
                card.right(width, height - 1, &up.rank().to_string(), style);
            } else if height == 2 {
                card.right(width - 1, 1, &up.suit().symbol().to_string(), style);
            }
        }
        Face::Down => {
            let style = theme.over(Ink::WHITE, Ink::BACK);
            (0..height).for_each(|y| _ = card.text(0, y, &"░".repeat(width as usize), style));
        }
        Face::Unreadable => {
            card.fill(theme.on(Ink::BLACK, Ink::GOLD));
            card.centre((height - 1) / 2, "?", theme.on(Ink::BLACK, Ink::GOLD));
        }
        Face::Empty => {
            card.fill(theme.over(Ink::BLACK, Ink::SLOT));
            card.centre((height - 1) / 2, "·", theme.over(Ink::BLACK, Ink::SLOT));
        }
    }
}
