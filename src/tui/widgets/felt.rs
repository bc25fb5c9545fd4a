//! A poker table seen from above, with the first seat at the bottom.

use ratatui::text::Span;

use super::cards::{self, Face, Size};
use crate::tui::canvas::{Canvas, PLAIN, width};
use crate::tui::theme::{Colour, Theme};

pub struct FeltSeat {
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
    pub seats: Vec<FeltSeat>,
    pub board: Vec<Face>,
    /// Under the board.
    pub caption: String,
}

/// The most columns that a seat takes.
const SEAT_WIDTH: i32 = 19;

impl Felt {
    pub fn draw(&self, canvas: Canvas) {
        let rows = canvas.height().min(23);
        let columns = canvas.width().min((rows * 6).max(76));
        let canvas = canvas.centred(columns, rows);
        let (hole, board) = match rows {
            ..8 => (Size::CHIP, Size::CHIP),
            8 => (Size::CHIP, Size::SMALL),
            9 => (Size::CHIP, Size::MEDIUM),
            10..17 => (Size::SMALL, Size::MEDIUM),
            20.. if columns >= 76 => (Size::MEDIUM, Size::LARGE),
            _ => (Size::MEDIUM, Size::MEDIUM),
        };
        let seat_rows = hole.1 + 1;
        cloth(canvas.inset(2, i32::from(rows >= 10)));

        let mut faces = self.board.clone();
        faces.resize(5, Face::Empty);
        let captioned = i32::from(rows - 2 * seat_rows > board.1 && !self.caption.is_empty());
        let top = (rows - board.1 - captioned + 1) / 2;
        let top = top
            .min(rows - seat_rows - board.1 - captioned)
            .max(seat_rows.min(top));
        cards::row(canvas, (columns - board.span(5)) / 2, top, board, &faces);
        if captioned > 0 {
            let colour = match canvas.theme {
                Theme::Ansi => Colour::BLACK,
                _ => Colour::WHITE,
            };
            let caption = Span::styled(&self.caption, canvas.theme.over(colour, Colour::FELT));
            canvas.row(top + board.1).centre(caption);
        }

        if rows < 2 * seat_rows + board.1 {
            return;
        }
        let side = ((columns - board.span(5)) / 2 - 2).min(SEAT_WIDTH);
        let count = self.seats.len() as i32;
        let has_sides = count >= 5 && side >= 12 && rows >= 3 * seat_rows;
        let sides = if has_sides { 2 } else { 0 };
        let near = match count - sides {
            ..=5 => 1,
            6..=8 => 3,
            _ => 5,
        };
        let far = count - sides - near;
        let in_row = |slot: i32, of: i32, y: i32| {
            let step = columns / of.max(2);
            let width = (step - 1).min(SEAT_WIDTH);
            let x = (columns - step * of) / 2 + step * slot + (step - width) / 2;
            (x, y, width)
        };
        let (middle, bottom) = ((rows - seat_rows) / 2, rows - seat_rows);
        let in_near_row = |slot| in_row(slot, near, bottom);
        let slots = ((0..=near / 2).rev().map(in_near_row))
            .chain(has_sides.then_some((0, middle, side)))
            .chain((0..far).map(|slot| in_row(slot, far, 0)))
            .chain(has_sides.then_some((columns - side, middle, side)))
            .chain((near / 2 + 1..near).rev().map(in_near_row));
        for (seat, (x, y, width)) in self.seats.iter().zip(slots) {
            seat.draw(canvas.part(x, y, width, seat_rows), hole, y == 0);
        }
    }
}

impl FeltSeat {
    /// The name plate is on the outside of the table, and the cards on the inside.
    fn draw(&self, canvas: Canvas, size: Size, far: bool) {
        let (theme, columns) = (canvas.theme, canvas.width());
        let (plate_y, cards_y) = if far { (0, 1) } else { (size.1, 0) };
        let style = match (self.highlighted, theme) {
            (true, _) => theme.on(Colour::BLACK, Colour::GOLD).bold(),
            (false, Theme::Mono) => PLAIN.underlined(),
            (false, _) => theme.on(Colour::WHITE, Colour::PLATE),
        };
        let plate = canvas.row(plate_y);
        plate.fill(style);
        let pad = i32::from(columns >= 14);
        let figure = Span::styled(format!(" {}", self.figure), style.bold());
        let mut room = plate.inset(pad, 0).right(figure);
        if self.has_button {
            plate.put(0, 0, "D", theme.on(Colour::BLACK, Colour::WHITE).bold());
            room = room.indent(2 - pad);
        }
        // Of `Villain 2` or `Seat 3`, the number is what tells.
        let name = match self.name.rsplit_once(' ') {
            Some((word, last)) if width(&self.name) > room.width() => {
                word.chars().take(1).chain(last.chars()).collect()
            }
            _ => self.name.clone(),
        };
        room.line(Span::styled(name, style));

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
        let note = Span::styled(&self.note, theme.over(Colour::GOLD, Colour::PLATE));
        canvas.row(note_y).indent(x + cards).line(note);
    }
}

/// A rounded table with a rail, in half-blocks, which are about square.
fn cloth(canvas: Canvas) {
    let theme = canvas.theme;
    if theme == Theme::Mono {
        return canvas.outline(PLAIN);
    }
    let (half_width, half_height) = (f64::from(canvas.width()) / 2., f64::from(canvas.height()));
    let radius = half_height.min(half_width);
    let colour = |x: i32, y: i32| {
        let across = (f64::from(x) + 0.5 - half_width).abs() - (half_width - radius);
        let down = (f64::from(y) + 0.5 - half_height).abs() - (half_height - radius);
        match radius - across.max(0.).hypot(down.max(0.)) {
            ..0. => None,
            ..1.3 => Some(Colour::RAIL),
            _ => Some(Colour::FELT),
        }
    };
    for (x, y) in (0..canvas.height()).flat_map(|y| (0..canvas.width()).map(move |x| (x, y))) {
        match (colour(x, 2 * y), colour(x, 2 * y + 1)) {
            (None, None) => continue,
            (Some(upper), None) => canvas.put(x, y, "▀", theme.fg(upper)),
            (None, Some(lower)) => canvas.put(x, y, "▄", theme.fg(lower)),
            (Some(upper), Some(lower)) if upper == lower => {
                canvas.put(x, y, " ", theme.over(upper, lower))
            }
            (Some(upper), Some(lower)) => canvas.put(x, y, "▀", theme.over(upper, lower)),
        };
    }
}
