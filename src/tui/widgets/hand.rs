//! A hand that the rules have played, on the table, and the grade of a decision in it. Amounts are in big blinds.

use ratatui::style::Stylize;
use ratatui::text::Span;

use super::cards::Face;
use super::felt::{Felt, SeatView};
use super::table::{Table, fill, right};
use crate::game::{ActionKind, Chips, Event, Hand, MAX_SEATS, Next, Seat, SeatSet};
use crate::study::review::{Grade, Verdict, blinds};
use crate::tui::canvas::{BOLD, Canvas, PLAIN};
use crate::tui::theme::Colour;

/// The position of `seat`, as `BTN` or `UTG`.
pub fn position(hand: &Hand, seat: Seat) -> &'static str {
    hand.setup().seat_name(seat)
}

fn in_blinds(hand: &Hand, chips: Chips) -> String {
    blinds(chips.as_f64() / hand.setup().min_bet.as_f64())
}

/// What a seat has bet or done on this street, or what it won.
fn note(hand: &Hand, seat: Seat) -> String {
    let mut street = (hand.events().iter().rev()).take_while(|it| !matches!(it, Event::Dealt(_)));
    let last = street.find_map(|event| match *event {
        Event::Acted {
            seat: who, kind, ..
        } if who == seat => Some(kind),
        _ => None,
    });
    match (hand.next(), last) {
        (Next::Over, _) if hand.won(seat) > Chips::ZERO => {
            format!("wins {}", in_blinds(hand, hand.won(seat)))
        }
        (Next::Over, _) => String::new(),
        _ if hand.bet(seat) > Chips::ZERO => in_blinds(hand, hand.bet(seat)),
        (_, Some(kind @ (ActionKind::Check | ActionKind::Fold))) => kind.to_string(),
        _ => String::new(),
    }
}

/// The table from the seat of `hero`, with the cards of the `open` seats face up, and any `equities` in percent.
pub fn felt(hand: &Hand, hero: Seat, open: SeatSet, equities: [Option<f64>; MAX_SEATS]) -> Felt {
    let setup = hand.setup();
    let view = |seat: Seat| SeatView {
        name: match equities[seat.index()] {
            Some(equity) => format!("{} {equity:.0}%", position(hand, seat)),
            None => position(hand, seat).to_owned(),
        },
        figure: in_blinds(hand, hand.stack(seat)),
        cards: match hand.hole(seat) {
            Some(hole) if seat == hero || open.contains(seat) && hand.live().contains(seat) => {
                Some(hole.map(Face::Up))
            }
            _ => hand.live().contains(seat).then_some([Face::Down; 2]),
        },
        note: note(hand, seat),
        highlighted: hand.next() == Next::Act(seat),
        has_button: seat == setup.button,
    };
    let others = hero
        .clockwise(setup.stacks.len())
        .filter(|&seat| seat != hero && setup.dealt().contains(seat));
    Felt {
        seats: [hero].into_iter().chain(others).map(view).collect(),
        board: hand.board().iter().copied().map(Face::Up).collect(),
        caption: match hand.next() {
            Next::Over => String::new(),
            _ => format!("pot {}", in_blinds(hand, hand.pot())),
        },
    }
}

/// The sign and the colour of a verdict.
pub fn mark(verdict: Verdict) -> (&'static str, Colour) {
    match verdict {
        Verdict::Good | Verdict::Close => ("✓", Colour::GOOD),
        Verdict::Inaccuracy => ("?", Colour::WARN),
        Verdict::Mistake | Verdict::Blunder => ("✗", Colour::BAD),
    }
}

/// The verdict and the cost, and under them each action that was weighed. Returns the rows under them.
pub fn grade<'a>(canvas: Canvas<'a>, grade: &Grade) -> Canvas<'a> {
    let (theme, (sign, colour)) = (canvas.theme, mark(grade.verdict));
    let verdict = format!("{sign} {}: {}", grade.taken, grade.verdict);
    let cost = match grade.cost {
        ..0.005 => "No cost".to_owned(),
        cost => format!("Costs {cost:.2} bb"),
    };
    let rest = canvas.paragraph(theme.tint(colour, verdict).bold());
    let rest = rest.paragraph(format!("{cost}, {}", grade.mark()));

    let to = if canvas.width() < 30 { " " } else { " to " };
    let mut rows = Vec::new();
    for (at, (option, frequency, value)) in grade.options.iter().enumerate() {
        let (mark, style) = match grade.matched == Some(at) {
            true => ("▸", BOLD),
            false if *frequency > 0.0 => (" ", PLAIN),
            false => (" ", theme.muted()),
        };
        let name = format!("{mark} {option}").replace(" to ", to);
        let cells = [name, format!("{frequency:.0}%"), format!("{value:+.2}")];
        rows.push(cells.map(|text| Span::styled(text, style).into()).into());
    }
    let often = if canvas.width() < 30 {
        "freq"
    } else {
        "played"
    };
    let table = Table::new([fill("").width(13), right(often), right("EV")]);
    table.draw(rest.part(0, 0, 44, rest.height()), &rows);
    rest.below(rows.len() as i32 + 1)
}
