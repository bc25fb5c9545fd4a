//! How the trainer looks.

use ratatui::style::Stylize;
use ratatui::text::Span;

use crate::cards::HandClass;
use crate::game::notation::written_in_blinds;
use crate::game::{Hand, MAX_SEATS, Next, Seat, SeatSet};
use crate::history::History;
use crate::report::{Table, fill, left, right};
use crate::study::relative;
use crate::study::review::Grade;
use crate::study::trainer::{Prompt, Sitting};
use crate::tui::canvas::{Canvas, FILL, length, line_width, wrap};
use crate::tui::theme::Colour;
use crate::tui::widgets::bar::bar;
use crate::tui::widgets::cursor::Targets;
use crate::tui::widgets::grid::{self, Cell};
use crate::tui::widgets::hand;
use crate::tui::widgets::{cards, preflop};

/// The columns of the box that holds a range.
const RANGE_WIDTH: i32 = 4 * grid::SIDE + 2;

pub enum Stage {
    /// The others are playing. The table is as it was at this turn, if the hand has had one.
    Waiting(Option<Box<Prompt>>),
    Choosing(Box<Prompt>),
    Graded(Box<Prompt>, Box<Grade>),
    Ended(Box<History>),
}

/// `range` says which of the ranges is shown with a grade. Returns the places of any choices.
pub fn draw(canvas: Canvas, stage: &Stage, range: usize) -> Targets<usize> {
    match stage {
        Stage::Waiting(None) => canvas.notice("Dealing…"),
        Stage::Waiting(Some(turn)) => {
            table(canvas, &turn.hand, turn.hero, &turn.line).notice("Working…")
        }
        Stage::Choosing(turn) => {
            let again = turn.is_repeat.then_some("You missed this before. ");
            let line = format!("{}{}", again.unwrap_or_default(), turn.line);
            return choices(table(canvas, &turn.hand, turn.hero, &line), turn);
        }
        Stage::Graded(turn, grade) => graded(canvas, turn, grade, range),
        Stage::Ended(history) => {
            let hero = history.hero.unwrap_or_default();
            let net = history.in_blinds(history.hand.net(hero) as f64);
            let line = written_in_blinds(&history.hand);
            table(canvas, &history.hand, hero, &line)
                .centre(format!("Your result: {net:+.1} bb").bold());
        }
    }
    Targets::default()
}

/// Draws the table and the `line` of its betting, and gives the two rows under them.
fn table<'a>(canvas: Canvas<'a>, hand: &Hand, hero: Seat, line: &str) -> Canvas<'a> {
    let canvas = canvas.part(0, 0, canvas.width(), 30);
    let [felt, betting, rest] = canvas.rows([FILL, length(2), length(2)]);
    let open = match hand.next() {
        Next::Over => hand.shown(),
        _ => SeatSet::EMPTY,
    };
    hand::felt(hand, hero, open, [None; MAX_SEATS]).draw(felt);
    let lines = wrap(line, canvas.width() - 2);
    for (y, line) in (0..).zip(&lines[lines.len().saturating_sub(2)..]) {
        betting.row(y).centre(canvas.theme.dim(line));
    }
    rest.inset(1, 0)
}

fn choices(canvas: Canvas, turn: &Prompt) -> Targets<usize> {
    let button = |(at, choice)| {
        let key = Span::styled(format!(" {} ", at + 1), canvas.theme.selected());
        spans![key, format!(" {choice} ").bold()]
    };
    let buttons: Vec<_> = turn.choices.iter().enumerate().map(button).collect();
    let span = buttons.iter().map(|button| line_width(button) + 1).sum();
    let (mut rest, mut targets) = (canvas.row(0).centred(span, 1), Targets::default());
    for (at, button) in buttons.into_iter().enumerate() {
        if line_width(&button) > rest.width() {
            rest = canvas.row(1);
        }
        targets.add(rest.part(0, 0, line_width(&button), 1), at);
        rest = rest.line(button).indent(1);
    }
    targets
}

fn graded(canvas: Canvas, turn: &Prompt, grade: &Grade, range: usize) {
    let (theme, hand, hero) = (canvas.theme, &turn.hand, turn.hero);
    let side = match canvas.width() {
        ..76 => 0,
        width => RANGE_WIDTH.max(width / 2),
    };
    let [pane, side] = canvas.columns([FILL, length(side)]);
    let pane = pane.inset(1, 0);
    let hole = cards::inline(theme, hand.hole(hero).into_iter().flatten());
    pane.line(spans![hand.setup().seat_name(hero).bold(), " ", hole]);
    (pane.row(1)).line(cards::inline(theme, hand.board().iter().copied()));
    let rest = hand::grade(pane.below(2), grade);
    rest.below(1).paragraph(&grade.advice.reason);

    // The player's own chart or range comes first.
    let ranges = turn.advice.ranges.iter();
    let mut ranges: Vec<_> = (ranges.filter(|it| it.0 != hero || turn.chart.is_none())).collect();
    ranges.sort_by_key(|(seat, _)| *seat != hero);
    let charts = usize::from(turn.chart.is_some());
    let at = (range % (ranges.len() + charts).max(1)).checked_sub(charts);
    let shown = at.and_then(|at| ranges.get(at));
    side.boxed(&match shown {
        None if turn.is_own => "Your own ranges".to_owned(),
        None => "How each hand plays here".to_owned(),
        Some((seat, _)) if *seat == hero => "Your range here".to_owned(),
        Some((seat, _)) => format!("The range of {}", hand.setup().seat_name(*seat)),
    });
    // The grid takes the box's margins too, which gives each hand a fourth column at 80.
    let inside = side.inset(1, 1);
    if let Some((_, range)) = shown {
        let (range, board) = (relative(range), hand.board().iter().collect());
        grid::grid(inside, |class: HandClass| {
            // That the board takes some of a hand's combos says nothing of how it was played.
            let possible = class.combos().filter(|it| !it.set().intersects(board));
            let weights: Vec<f64> = possible.map(|it| range.weight(it)).collect();
            match weights.iter().sum::<f64>() / weights.len() as f64 {
                0.95.. => Cell::weight(theme, 1.0),
                share @ 0.02.. => Cell::weight(theme, share),
                _ => Cell::plain(theme.muted()),
            }
        });
    } else if let Some(chart) = &turn.chart {
        preflop::chart(inside, chart);
    }
}

/// The sittings of the last one's exercise from the latest back, and then the others'.
pub fn progress(canvas: Canvas, sittings: &[Sitting]) {
    let (theme, inside) = (canvas.theme, canvas.boxed("Progress"));
    let own = sittings.last().map(|it| &it.exercise);
    let mut sittings: Vec<_> = sittings.iter().rev().collect();
    sittings.retain(|it| it.decisions > 0);
    sittings.sort_by_key(|it| Some(&it.exercise) != own);
    sittings.truncate(inside.height() as usize);
    let right_of = |it: &Sitting| 100.0 - 100.0 * it.mistakes as f64 / it.decisions as f64;
    let row = |it: &&Sitting| {
        let day: String = it.began.chars().take(10).collect();
        let name = match Some(&it.exercise) == own {
            true => it.exercise.clone().bold(),
            false => theme.dim(&it.exercise),
        };
        let cost = format!("{:.2}", it.cost / it.decisions as f64);
        let share = format!("{:.0}%", right_of(it));
        cells![day, name, it.decisions.to_string(), cost, share]
    };
    let columns = [
        left("day"),
        fill("practice").width(24),
        right("decisions"),
        right("bb each"),
        right("right"),
        fill("").width(8),
    ];
    let bars = inside.table(&Table::of(columns, sittings.iter().map(row).collect()))[5];
    for (y, sitting) in (0..).zip(sittings) {
        bar(bars.row(y), right_of(sitting), 0.0, theme.fg(Colour::GOOD));
    }
}
