//! How the trainer looks.

use super::sitting::{Sitting, Stage};
use crate::cards::HandClass;
use crate::game::notation::written_in_blinds;
use crate::game::{Hand, MAX_SEATS, Next, Seat, SeatSet};
use crate::study::review::Grade;
use crate::study::trainer::Turn;
use crate::tui::canvas::{BOLD, Canvas, PLAIN, width};
use crate::tui::screen::Targets;
use crate::tui::widgets::grid::{self, Cell};
use crate::tui::widgets::hand::{self, position};
use crate::tui::widgets::{cards, preflop};

/// The columns of the box that holds a range.
const RANGE_WIDTH: i32 = 4 * grid::SIDE + 2;

fn hero(turn: &Turn) -> Seat {
    if let Next::Act(seat) = turn.hand.next() {
        seat
    } else {
        Seat(0)
    }
}

/// `range` says which of the ranges is shown with a grade.
pub fn draw(canvas: &mut Canvas, sitting: &Sitting, range: usize, targets: &mut Targets<usize>) {
    match &sitting.stage {
        Stage::Waiting(None) => canvas.notice("Dealing…"),
        Stage::Waiting(Some(turn)) => {
            table(canvas, &turn.hand, hero(turn)).notice("The others are playing…")
        }
        Stage::Choosing(turn) => choices(&mut table(canvas, &turn.hand, hero(turn)), turn, targets),
        Stage::Graded(turn, grade) => graded(canvas, turn, grade, range),
        Stage::Ended(history) => {
            let hero = history.hero.unwrap_or_default();
            let net = history.in_blinds(history.hand.net(hero) as f64);
            table(canvas, &history.hand, hero).centre(
                0,
                &format!("Your result: {net:+.1} bb"),
                BOLD,
            );
        }
    }
}

/// Draws the table and the betting so far, and gives the two rows under them.
fn table<'a>(canvas: &'a mut Canvas, hand: &Hand, hero: Seat) -> Canvas<'a> {
    let (width, height) = (canvas.width(), canvas.height().min(30));
    let open = if hand.next() == Next::Over {
        hand.shown()
    } else {
        SeatSet::EMPTY
    };
    hand::felt(hand, hero, open, [None; MAX_SEATS]).draw(&mut canvas.part(0, 0, width, height - 4));
    let line = crate::tui::canvas::wrap(&written_in_blinds(hand), width - 2);
    for (y, row) in (height - 4..).zip(&line[line.len().saturating_sub(2)..]) {
        canvas.centre(y, row, canvas.theme.muted());
    }
    canvas.part(1, height - 2, width - 2, 2)
}

fn choices(canvas: &mut Canvas, turn: &Turn, targets: &mut Targets<usize>) {
    let labels: Vec<String> = turn
        .choices
        .iter()
        .map(|choice| format!(" {choice} "))
        .collect();
    let span: i32 = labels.iter().map(|label| width(label) + 4).sum();
    let (mut x, mut y) = ((canvas.width() - span).max(0) / 2, 0);
    for (at, label) in labels.iter().enumerate() {
        if x + width(label) + 3 > canvas.width() {
            (x, y) = (0, y + 1);
        }
        targets.add(canvas.rect(x, y, width(label) + 3, 1), at);
        x = canvas.text(x, y, &format!(" {} ", at + 1), canvas.theme.selected());
        x = canvas.text(x, y, label, BOLD) + 1;
    }
}

fn graded(canvas: &mut Canvas, turn: &Turn, grade: &Grade, range: usize) {
    let (width, height, hand, hero) = (canvas.width(), canvas.height(), &turn.hand, hero(turn));
    let side = if width >= 76 {
        RANGE_WIDTH.max(width / 2)
    } else {
        0
    };
    let pane = &mut canvas.part(1, 0, width - side - 2, height);
    let x = pane.text(0, 0, &format!("{} ", position(hand, hero)), BOLD);
    cards::inline(pane, x, 0, hand.hole(hero).into_iter().flatten());
    cards::inline(pane, 0, 1, hand.board().iter().copied());
    let y = 3 + hand::grade(&mut pane.part(0, 2, pane.width(), height), grade);
    pane.paragraph(y, &grade.reason, PLAIN);

    // The player's own chart or range comes first.
    let mut ranges: Vec<_> = turn
        .advice
        .ranges
        .iter()
        .filter(|it| it.0 != hero || turn.chart.is_none())
        .collect();
    ranges.sort_by_key(|(seat, _)| *seat != hero);
    let charts = usize::from(turn.chart.is_some());
    let shown = (range % (ranges.len() + charts).max(1))
        .checked_sub(charts)
        .and_then(|at| ranges.get(at));
    let title = match shown {
        None => "How each hand plays here".to_owned(),
        Some((seat, _)) if *seat == hero => "Your range here".to_owned(),
        Some((seat, _)) => format!("The range of {}", position(hand, *seat)),
    };
    canvas.boxed(&title, width - side, 0, side, height);
    // The grid takes the box's margins too, which gives each hand a fourth column at 80.
    let inside = &mut canvas.part(width - side + 1, 1, side - 2, height - 2);
    let theme = inside.theme;
    match (shown, &turn.chart) {
        (Some((_, range)), _) => drop(grid::grid(inside, |class: HandClass| {
            match range.share(class) {
                0.005.. => Cell::weight(theme, range.share(class)),
                _ => Cell::plain(theme.muted()),
            }
        })),
        (None, Some(chart)) => preflop::chart(inside, chart),
        (None, None) => {}
    }
}
