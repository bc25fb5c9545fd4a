//! A hand that the rules have played, on the table, and the grade of a decision in it. Amounts are in big blinds.

use ratatui::style::Stylize;

use super::cards::Face;
use super::felt::{Felt, FeltSeat};
use crate::game::{ActionKind, Chips, Hand, MAX_SEATS, Next, Seat, SeatSet};
use crate::report::{review, solved};
use crate::study::review::{Grade, Judgement};
use crate::tui::canvas::{BOLD, Canvas, PLAIN};
use crate::tui::theme::Colour;

/// What a seat has bet or done on this street, or what it won.
fn note(hand: &Hand, seat: Seat) -> String {
    let mut turns = hand.actions().filter(|it| it.street == hand.street());
    let last = turns.rfind(|it| it.seat == seat).map(|it| it.kind);
    match (hand.next(), last) {
        (Next::Over, _) if hand.won(seat) > Chips::ZERO => {
            format!("wins {}", hand.blinds(hand.won(seat)))
        }
        (Next::Over, _) => String::new(),
        _ if hand.bet(seat) > Chips::ZERO => hand.blinds(hand.bet(seat)),
        (_, Some(kind @ (ActionKind::Check | ActionKind::Fold))) => kind.to_string(),
        _ => String::new(),
    }
}

/// The table from the seat of `hero`, with the cards of the `open` seats face up, and any `equities` in percent.
pub fn felt(hand: &Hand, hero: Seat, open: SeatSet, equities: [Option<f64>; MAX_SEATS]) -> Felt {
    let setup = hand.setup();
    let view = |seat: Seat| FeltSeat {
        name: match equities[seat.index()] {
            Some(equity) => format!("{} {equity:.0}%", hand.setup().seat_name(seat)),
            None => hand.setup().seat_name(seat).to_owned(),
        },
        figure: hand.blinds(hand.stack(seat)),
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
    let others = setup.dealt().after(hero).filter(|&seat| seat != hero);
    Felt {
        seats: [hero].into_iter().chain(others).map(view).collect(),
        board: hand.board().iter().copied().map(Face::Up).collect(),
        caption: match hand.next() {
            Next::Over => String::new(),
            _ => format!("pot {}", hand.blinds(hand.pot())),
        },
    }
}

pub fn mark(judgement: Judgement) -> (&'static str, Colour) {
    match judgement {
        Judgement::Good | Judgement::Close => ("✓", Colour::GOOD),
        Judgement::DependsOnPrizes => ("~", Colour::MUTED),
        Judgement::Inaccuracy => ("?", Colour::WARN),
        Judgement::Mistake | Judgement::Blunder => ("✗", Colour::BAD),
    }
}

/// The judgement and the cost, and under them each action that was weighed. Returns the rows under them.
pub fn grade<'a>(canvas: Canvas<'a>, grade: &Grade) -> Canvas<'a> {
    let (theme, (sign, colour)) = (canvas.theme, mark(grade.judgement));
    let judgement = format!("{sign} {}: {}", grade.taken, grade.judgement);
    let cost = match grade.cost {
        ..0.005 => "No cost".to_owned(),
        cost => format!("Costs {cost:.2} bb"),
    };
    let rest = canvas.paragraph(theme.tint(colour, judgement).bold());
    let (how, error) = (solved(grade.is_solved()), grade.error());
    let rest = rest.paragraph(format!("{cost}, {how} within {error:.2}"));

    let mut table = review::options(grade, canvas.width() < 30);
    for (at, row) in table.rows.iter_mut().enumerate() {
        let style = match grade.advice.options[at].frequency {
            _ if grade.matched == Some(at) => BOLD,
            0. => theme.muted(),
            _ => PLAIN,
        };
        row.iter_mut().for_each(|cell| cell.style = style);
    }
    rest.part(0, 0, 44, rest.height()).table(&table);
    rest.below(table.rows.len() as i32 + 1)
}
