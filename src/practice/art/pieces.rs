//! The things that come and go on the table, and how each is drawn.

use super::canvas::{BLACK, Canvas, Colour, WHITE, disc, inset, mix, outline, pill, rgb, rounded};
use super::lettering::Lettering;
use super::palette::Palette;
use crate::cards::{Card, Rank};
use crate::game::{ActionKind, Seat};
use crate::practice::layout::{self, CARD, CARD_RANK, CARD_SUIT, Slot};
use crate::practice::room::{TURN_LIMIT, TURN_WARNING};
use crate::practice::scene::{Face, Occupant, PreAction};
use crate::practice::theme::Theme;
use crate::vision::{ControlKind, Rect};

/// Something of which there are few enough kinds to keep a sprite of each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Piece {
    Card(Card),
    Back,
    /// A seat's plate, and whether it is lit.
    Plate(Seat, Occupant, bool),
    Action(ActionKind),
    /// A pile of so many chips.
    Chips(u8),
    Dealer,
    PotPlate,
    Banner,
    Button(Slot, Face),
    /// The amount field, and whether it has the focus.
    Field(bool),
    /// The turn clock, with so many seconds left.
    Clock(u8),
}

/// `part` in the coordinates of `whole`.
fn within(part: Rect, whole: Rect) -> Rect {
    part.translated(-whole.x, -whole.y)
}

fn symbols(size: f32) -> Lettering {
    Lettering::new(dejavu::sans::regular(), size)
}

/// A rounded rectangle that fills the canvas, with an edge of another colour.
fn panel(canvas: &mut Canvas, radius: f32, body: Colour, (edge, width): (Colour, f32)) {
    let shape = rounded(canvas.area(), radius);
    canvas.fill(shape, edge);
    canvas.fill(inset(shape, width), body);
}

fn action_name(kind: ActionKind) -> &'static str {
    ["Fold", "Check", "Call", "Bet", "Raise", "All in"][kind as usize]
}

impl Piece {
    /// Draws the piece at the size of `area`, or at full size if it is a card.
    pub fn draw(self, theme: Theme, area: Rect) -> Canvas {
        let palette = &Palette::of(theme);
        let is_card = matches!(self, Piece::Card(_) | Piece::Back);
        let mut sprite = Canvas::new(if is_card { CARD } else { area });
        let (area, canvas) = (sprite.area(), &mut sprite);
        let dim_edge = (mix(palette.plate, palette.faint_ink, 0.35), 1.0);
        let edge = |lit: bool| if lit { (palette.accent, 2.0) } else { dim_edge };
        match self {
            Piece::Card(card) => face(canvas, palette, card),
            Piece::Back => back(canvas, palette),
            Piece::Plate(seat, occupant, lit) => {
                panel(canvas, 8.0, palette.plate, edge(lit));
                nameplate(canvas, palette, seat, occupant);
            }
            Piece::Action(kind) => {
                let label = Rect::new(4, 2, area.width - 8, area.height - 4);
                canvas.fill(pill(label), palette.action(kind));
                let name = action_name(kind).to_uppercase();
                palette.lettering(12.0).write(canvas, label, &name, WHITE);
            }
            Piece::Chips(count) => chips(canvas, count),
            Piece::Dealer => {
                canvas.fill(disc(14.0, 14.0, 12.0), rgb(0xF7F4EA));
                canvas.fill(outline(disc(14.0, 14.0, 10.5), 1.0), rgb(0xB9B29C));
                palette.lettering(14.0).write(canvas, area, "D", BLACK);
            }
            Piece::PotPlate => {
                canvas.fill(rounded(area, 9.0), palette.plate);
                let word = Rect::new(8, 0, 36, area.height);
                let lettering = palette.lettering(13.0);
                lettering.write(canvas, word, "Pot", palette.accent);
            }
            Piece::Banner => panel(canvas, 16.0, palette.plate, (palette.accent, 1.0)),
            Piece::Button(slot, face) => button(canvas, theme, slot, face),
            Piece::Field(focused) => panel(canvas, 6.0, palette.plate, edge(focused)),
            Piece::Clock(left) => clock(canvas, palette, left),
        }
        sprite
    }
}

fn face(canvas: &mut Canvas, palette: &Palette, card: Card) {
    let (paper, ink) = palette.suit(card.suit());
    panel(canvas, 5.0, paper, (mix(paper, [190; 3], 0.6), 1.0));
    let (rank, suit) = (card.rank(), card.suit().symbol().to_string());
    if rank == Rank::Ten {
        let narrow = Lettering::new(dejavu::sans_condensed::bold(), 22.0);
        narrow.write(canvas, CARD_RANK, "10", ink);
    } else {
        let over_suit = Rect::new(CARD_RANK.x, CARD_RANK.y, 23, CARD_RANK.height);
        let lettering = Lettering::new(dejavu::sans::bold(), 22.0);
        lettering.write(canvas, over_suit, &rank.to_string(), ink);
    }
    symbols(22.0).write(canvas, CARD_SUIT, &suit, ink);
    symbols(34.0).write(canvas, Rect::new(24, 51, 30, 25), &suit, ink);
}

fn back(canvas: &mut Canvas, palette: &Palette) {
    panel(canvas, 5.0, palette.card_back, (rgb(0xF1EEE4), 3.0));
    let field = inset(rounded(CARD, 8.0), 6.0);
    let thread = mix(palette.card_back, WHITE, 0.4);
    let lattice = |x: f32, y: f32| {
        let off = |along: f32| (along.rem_euclid(12.0) - 6.0).abs();
        (off(x + y + 1.0).min(off(x - y + 1.0)) - 0.7).max(field(x, y))
    };
    canvas.fill(lattice, thread);
    canvas.fill(outline(field, 1.0), thread);
}

fn nameplate(canvas: &mut Canvas, palette: &Palette, seat: Seat, occupant: Occupant) {
    let place = layout::place(seat);
    let (name, lettering) = (within(place.name, place.plate), palette.lettering(13.0));
    match occupant {
        Occupant::Offered => {
            canvas.fill(rounded(name, 6.0), palette.accent);
            lettering.write(canvas, name, "Sit here", BLACK);
        }
        Occupant::Hero => {
            lettering.write(canvas, name, occupant.name(seat), palette.accent);
            symbols(17.0).write(canvas, within(place.star, place.plate), "★", palette.accent);
        }
        _ => lettering.write(canvas, name, occupant.name(seat), palette.faint_ink),
    }
}

/// Up to two piles of four, seen from the side and above.
fn chips(canvas: &mut Canvas, count: u8) {
    let colours = [0xD8434B, 0x3B82D8, 0x2A2D36, 0x9A5BD8].map(rgb);
    for chip in 0..count {
        let (pile, height) = (f32::from(chip / 4), f32::from(chip % 4));
        let cx = if count > 4 { 11.0 + 22.0 * pile } else { 22.0 };
        let colour = colours[usize::from(chip / 2) % colours.len()];
        let top = |cy: f32, radius: f32| {
            let circle = disc(cx, 0.0, radius);
            move |x: f32, y: f32| circle(x, (y - cy) * 2.0) * 0.7
        };
        let cy = 14.0 - 3.0 * height;
        let side = top(cy + 2.5, 10.0);
        canvas.fill(side, mix(colour, BLACK, 0.3));
        let spots = |x: f32, y: f32| {
            (((x - cx + 3.5).rem_euclid(7.0) - 3.5).abs() - 1.2).max(side(x, y) + 0.5)
        };
        canvas.fill(spots, rgb(0xE6E6E6));
        canvas.fill(top(cy, 10.0), colour);
        canvas.fill(outline(top(cy, 6.5), 0.8), mix(colour, WHITE, 0.7));
    }
}

fn button(canvas: &mut Canvas, theme: Theme, slot: Slot, face: Face) {
    let palette = &Palette::of(theme);
    let line = within(slot.caption(), slot.area());
    let (caption, colour) = match face {
        Face::Ahead(ahead, ticked) => {
            let (ink, tick) = match ticked {
                true => (palette.accent, "☑"),
                false => (palette.faint_ink, "☐"),
            };
            let edge = mix(palette.plate, ink, 0.5);
            panel(canvas, 8.0, palette.plate, (edge, 1.0));
            let caption = match ahead {
                PreAction::CheckFold => "Check/Fold",
                PreAction::CallAny => "Call any",
            };
            symbols(16.0).write(canvas, Rect::new(line.x, line.y, 20, 22), tick, ink);
            let rest = Rect::new(line.x + 18, line.y, line.width - 18, 22);
            return palette.lettering(14.0).write(canvas, rest, caption, ink);
        }
        Face::Live(ControlKind::Act(kind @ ActionKind::Raise)) if theme.raises_to() => {
            ("Raise to", palette.action(kind))
        }
        Face::Live(ControlKind::Act(kind)) => (action_name(kind), palette.action(kind)),
        Face::Live(ControlKind::Rebuy) => ("Rebuy", palette.action(ActionKind::Call)),
        Face::Live(_) => ("Leave", palette.floor),
    };
    panel(canvas, 8.0, colour, (mix(colour, WHITE, 0.3), 1.0));
    let size = if slot == Slot::Leave { 14.0 } else { 18.0 };
    let lettering = palette.lettering(size);
    lettering.write(canvas, line, caption, palette.ink);
}

fn clock(canvas: &mut Canvas, palette: &Palette, left: u8) {
    let warned = u64::from(left) <= (TURN_LIMIT - TURN_WARNING).as_secs();
    let colour = if warned {
        rgb(0xFF4D4D)
    } else {
        palette.accent
    };
    let middle = canvas.area().width as f32 / 2.0;
    let ring = outline(disc(middle, middle, middle - 2.0), 4.0);
    let share = f32::from(left) / TURN_LIMIT.as_secs_f32();
    canvas.shade(canvas.area(), |x, y| {
        let round = ((x - middle).atan2(middle - y) / std::f32::consts::TAU).rem_euclid(1.0);
        let spent = mix(palette.bar, colour, 0.2);
        let shade = if round <= share { colour } else { spent };
        (shade, 0.5 - ring(x, y))
    });
    let (lettering, area) = (palette.lettering(16.0), canvas.area());
    lettering.write(canvas, area, &left.to_string(), colour);
}
