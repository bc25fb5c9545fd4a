//! A poker table seen from above, with the first seat at the bottom.

use super::cards::{self, Face, Size};
use crate::tui::canvas::{Canvas, PLAIN, width};
use crate::tui::theme::{Ink, Theme};

/// One seat.
#[derive(Default)]
pub struct Place {
    pub name: String,
    /// An equity or a stack.
    pub figure: String,
    pub cards: Option<[Face; 2]>,
    /// A range, a bet or an action, shown beside the cards.
    pub note: String,
    pub highlighted: bool,
    pub has_button: bool,
}

pub struct Felt {
    /// Clockwise.
    pub places: Vec<Place>,
    pub board: Vec<Face>,
    /// Under the board.
    pub caption: String,
}

/// The most columns that a seat takes.
const PLACE_WIDTH: i32 = 19;

impl Felt {
    pub fn draw(&self, canvas: &mut Canvas) {
        let rows = canvas.height().min(23);
        let columns = canvas.width().min((rows * 6).max(76));
        let (x, y) = ((canvas.width() - columns) / 2, (canvas.height() - rows) / 2);
        let canvas = &mut canvas.part(x, y, columns, rows);
        let (hole, board) = match rows {
            ..8 => (Size::CHIP, Size::CHIP),
            8 => (Size::CHIP, Size::SMALL),
            9 => (Size::CHIP, Size::MEDIUM),
            10..17 => (Size::SMALL, Size::MEDIUM),
            17..20 => (Size::MEDIUM, Size::MEDIUM),
            _ => (
                Size::MEDIUM,
                if columns >= 76 {
                    Size::LARGE
                } else {
                    Size::MEDIUM
                },
            ),
        };
        let place_rows = hole.1 + 1;
        let inset = i32::from(rows >= 10);
        cloth(&mut canvas.part(2, inset, columns - 4, rows - 2 * inset));

        let mut faces = self.board.clone();
        faces.resize(5, Face::Empty);
        let captioned = i32::from(rows - 2 * place_rows > board.1 && !self.caption.is_empty());
        let top = (rows - board.1 - captioned + 1) / 2;
        let top = top
            .min(rows - place_rows - board.1 - captioned)
            .max(place_rows.min(top));
        cards::row(canvas, (columns - board.span(5)) / 2, top, board, &faces);
        if captioned > 0 {
            let ink = if canvas.theme == Theme::Ansi {
                Ink::BLACK
            } else {
                Ink::WHITE
            };
            canvas.centre(
                top + board.1,
                &self.caption,
                canvas.theme.over(ink, Ink::FELT),
            );
        }

        if rows < 2 * place_rows + board.1 {
            return;
        }
        let side = ((columns - board.span(5)) / 2 - 2).min(PLACE_WIDTH);
        let count = self.places.len() as i32;
        let sides = if count >= 5 && side >= 12 && rows >= 3 * place_rows {
            2
        } else {
            0
        };
        let near = match count - sides {
            ..=5 => 1,
            6..=8 => 3,
            _ => 5,
        };
        let far = count - sides - near;
        let in_row = |slot: i32, of: i32, y: i32| {
            let step = columns / of.max(2);
            let width = (step - 1).min(PLACE_WIDTH);
            (
                (columns - step * of) / 2 + step * slot + (step - width) / 2,
                y,
                width,
            )
        };
        let (middle, bottom) = ((rows - place_rows) / 2, rows - place_rows);
        let slots = ((0..=near / 2).rev().map(|slot| in_row(slot, near, bottom)))
            .chain((sides > 0).then_some((0, middle, side)))
            .chain((0..far).map(|slot| in_row(slot, far, 0)))
            .chain((sides > 0).then_some((columns - side, middle, side)))
            .chain(
                (near / 2 + 1..near)
                    .rev()
                    .map(|slot| in_row(slot, near, bottom)),
            );
        for (place, (x, y, width)) in self.places.iter().zip(slots) {
            place.draw(&mut canvas.part(x, y, width, place_rows), hole, y == 0);
        }
    }
}

impl Place {
    /// The name plate is on the outside of the table, and the cards on the inside.
    fn draw(&self, canvas: &mut Canvas, size: Size, far: bool) {
        let (theme, columns) = (canvas.theme, canvas.width());
        let (plate_y, cards_y) = if far { (0, 1) } else { (size.1, 0) };
        let style = match (self.highlighted, theme) {
            (true, _) => theme.on(Ink::BLACK, Ink::GOLD).bold(),
            (false, Theme::Mono) => PLAIN.underlined(),
            (false, _) => theme.on(Ink::WHITE, Ink::PLATE),
        };
        let mut plate = canvas.part(0, plate_y, columns, 1);
        plate.fill(style);
        let pad = i32::from(columns >= 14);
        let figure_x = plate.right(columns - pad, 0, &self.figure, style.bold());
        let mut x = pad;
        if self.has_button {
            x = plate.text(0, 0, "D", theme.on(Ink::BLACK, Ink::WHITE).bold()) + 1;
        }
        let room = figure_x - x - 1;
        // Of `Villain 2` or `Seat 3`, the number is what tells.
        let name = match self.name.rsplit_once(' ') {
            Some((word, last)) if width(&self.name) > room => {
                word.chars().take(1).chain(last.chars()).collect()
            }
            _ => self.name.clone(),
        };
        plate.fit(x, 0, room, &name, style);

        let mut size = size;
        let note = width(&self.note).min(columns);
        if self.cards.is_some() && size.span(2) + 1 + note > columns && note > 0 {
            // Backs say little, so they give way to a bet.
            let crowded =
                self.cards == Some([Face::Down; 2]) && Size::CHIP.span(2) + 1 + note > columns;
            size = if crowded { Size(1, 1) } else { Size::CHIP };
        }
        let cards = self.cards.map_or(0, |_| size.span(2) + i32::from(note > 0));
        let x = (columns - cards - note).max(0) / 2;
        let y = if far { cards_y } else { plate_y - size.1 };
        if let Some(faces) = self.cards {
            cards::row(canvas, x, y, size, &faces);
        }
        let note_y = if far { 1 } else { plate_y - 1 };
        canvas.fit(
            x + cards,
            note_y,
            columns,
            &self.note,
            theme.over(Ink::GOLD, Ink::PLATE),
        );
    }
}

/// A rounded table with a rail, in half-blocks, which are about square.
fn cloth(canvas: &mut Canvas) {
    let theme = canvas.theme;
    if theme == Theme::Mono {
        return canvas.outline(PLAIN);
    }
    let (half_width, half_height) = (f64::from(canvas.width()) / 2., f64::from(canvas.height()));
    let radius = half_height.min(half_width);
    let ink = |x: i32, y: i32| {
        let across = (f64::from(x) + 0.5 - half_width).abs() - (half_width - radius);
        let down = (f64::from(y) + 0.5 - half_height).abs() - (half_height - radius);
        match radius - across.max(0.).hypot(down.max(0.)) {
            ..0. => None,
            ..1.3 => Some(Ink::RAIL),
            _ => Some(Ink::FELT),
        }
    };
    for (x, y) in
        (0..canvas.height()).flat_map(|y| (0..half_width as i32 * 2 + 1).map(move |x| (x, y)))
    {
        match (ink(x, 2 * y), ink(x, 2 * y + 1)) {
            (None, None) => continue,
            (Some(upper), None) => canvas.text(x, y, "▀", theme.ink(upper)),
            (None, Some(lower)) => canvas.text(x, y, "▄", theme.ink(lower)),
            (Some(upper), Some(lower)) if upper == lower => {
                canvas.text(x, y, " ", theme.over(upper, lower))
            }
            (Some(upper), Some(lower)) => canvas.text(x, y, "▀", theme.over(upper, lower)),
        };
    }
}
