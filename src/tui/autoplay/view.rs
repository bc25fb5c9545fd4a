//! How a running session looks.

use super::run::Run;
use super::table::Followed;
use crate::game::{ActionKind, Chips};
use crate::history::journal::Decided;
use crate::text::grouped;
use crate::tui::canvas::{BOLD, Canvas, PLAIN, width};
use crate::tui::screen::Message;
use crate::tui::theme::Ink;
use crate::tui::widgets::cards;
use crate::tui::widgets::chart::{self, Line, Scale};
use crate::tui::widgets::reading::{felt, seat_name};

pub fn draw(canvas: &mut Canvas, run: &Run) {
    let top = i32::from(run.tables.len() > 1);
    if top > 0 {
        tabs(canvas, run);
    }
    draw_table(
        &mut canvas.part(0, top, canvas.width(), canvas.height() - top),
        run,
    );
}

/// Each table with its net. If they do not fit, they start at the one on show.
fn tabs(canvas: &mut Canvas, run: &Run) {
    let theme = canvas.theme;
    let label = |(place, table): (usize, &Followed)| {
        let mark = match (&table.summary, &table.notice) {
            (Some(_), _) => " ■",
            (None, Some(_)) => " !",
            (None, None) => "",
        };
        format!(" Table {} {}{mark} ", place + 1, signed(table.net()))
    };
    let labels: Vec<String> = run.tables.iter().enumerate().map(label).collect();
    let mut x = canvas.text(1, 0, "Tab ", theme.accent());
    let reach: i32 = labels[..=run.shown].iter().map(|it| width(it)).sum();
    let first = if x + reach > canvas.width() {
        run.shown
    } else {
        0
    };
    for (place, label) in labels.iter().enumerate().skip(first) {
        let style = if place == run.shown {
            theme.selected()
        } else {
            theme.muted()
        };
        x = canvas.text(x, 0, label, style);
    }
}

fn draw_table(canvas: &mut Canvas, run: &Run) {
    let followed = run.table();
    let (width, height) = (canvas.width(), canvas.height());
    let side = if width >= 76 { (width / 3).min(64) } else { 0 };
    let (main, table_rows) = (width - side, (height * 3 / 5).min(27));

    let table = &mut canvas.boxed("As the bot reads it", 0, 0, main, table_rows);
    match followed.scene.as_ref().map(|scene| &scene.reading) {
        Some(Ok(reading)) => felt(reading).draw(table),
        Some(Err(why)) => table.notice(&format!("No table is seen: {why}")),
        None => table.notice("Looking for the table…"),
    }
    let (state, ink) = state(run);
    canvas.right(main - 2, 0, &state, canvas.theme.ink(ink).bold());

    let count = followed
        .scene
        .as_ref()
        .map_or(0, |scene| scene.opponents.len()) as i32;
    let rows = (count.max(5) + 3).min(height - 6);
    // Where the graph fits beside the table, the reasons get the whole width.
    let (below, graph_end) = if table_rows - rows >= 12 {
        (width, table_rows)
    } else {
        (main, height)
    };
    let title = match followed.scrolled {
        0 => "Decisions".to_owned(),
        newer => format!("Decisions · {newer} newer above"),
    };
    decisions(
        &mut canvas.boxed(&title, 0, table_rows, below, height - table_rows),
        followed,
    );
    if side > 0 {
        opponents(
            &mut canvas.boxed("Opponents", main, 0, side, rows),
            followed,
        );
        winnings(
            &mut canvas.boxed("Winnings", main, rows, side, graph_end - rows),
            followed,
        );
    }
}

fn state(run: &Run) -> (String, Ink) {
    let (word, ink) = match run.watching {
        _ if run.summary.is_some() || run.table().summary.is_some() => {
            return (" ■ stopped ".to_owned(), Ink::BAD);
        }
        _ if run.remote.is_paused() => ("‖ paused", Ink::WARN),
        true => ("○ watching", Ink::ACCENT),
        false => ("▶ playing", Ink::GOOD),
    };
    let phase = run
        .table()
        .scene
        .as_ref()
        .map(|scene| scene.phase)
        .unwrap_or_default();
    (format!(" {word} · {phase} "), ink)
}

pub fn message(run: &Run) -> Message {
    match (
        run.summary.as_ref().or(run.table().summary.as_ref()),
        &run.table().notice,
    ) {
        (Some(summary), _) if summary.stopped.is_fault() => Message::Error(format!(
            "{}: {}",
            summary.stopped,
            summary.message.as_deref().unwrap_or("play has ended")
        )),
        (Some(summary), _) => Message::Done(format!(
            "{}; hands dealt: {}, net {}",
            summary.stopped,
            summary.hands,
            signed(summary.net)
        )),
        (None, Some(notice)) => Message::Warning(notice.clone()),
        (None, None) => Message::Hint(match run.speed() {
            Some(speed) => format!("{} · speed {speed}", run.title),
            None => format!("{} · the mouse in a screen corner stops it", run.title),
        }),
    }
}

fn signed(chips: i64) -> String {
    format!("{}{}", if chips > 0 { "+" } else { "" }, grouped(chips))
}

fn decisions(canvas: &mut Canvas, table: &Followed) {
    if table.decisions.is_empty() {
        return canvas
            .notice("Each decision appears here, with its reason and the time that it took.");
    }
    let mut y = 0;
    for decision in table.decisions.iter().skip(table.scrolled) {
        if y >= canvas.height() {
            break;
        }
        headline(&mut canvas.part(0, y, canvas.width(), 1), decision);
        let style = if y == 0 { PLAIN } else { canvas.theme.muted() };
        y += 1 + canvas
            .part(2, y + 1, canvas.width() - 2, canvas.height())
            .paragraph(0, &decision.reason, style);
    }
}

fn headline(row: &mut Canvas, decision: &Decided) {
    let (theme, width) = (row.theme, row.width());
    let x = row.text(0, 0, &format!("#{} ", decision.hand), theme.muted());
    let mut x = cards::inline(row, x, 0, decision.hole.into_iter().flatten());
    if let Some(street) = decision.street {
        x = row.text(x, 0, &format!("{street:<8}"), theme.muted());
    }
    let ink = match decision.action {
        ActionKind::Fold => Ink::MUTED,
        ActionKind::Check | ActionKind::Call => Ink::ACCENT,
        _ => Ink::WARN,
    };
    let would = if decision.dry_run { "would " } else { "" };
    let amount = if decision.amount == Chips::ZERO {
        String::new()
    } else {
        format!(" {}", grouped(decision.amount.0))
    };
    x = row.text(
        x,
        0,
        &format!("{would}{}{amount}", decision.action),
        theme.ink(ink).bold(),
    );
    if decision.unconfirmed {
        x = row.text(x, 0, " unconfirmed", theme.ink(Ink::BAD));
    }
    let end = row.right(
        width,
        0,
        &format!(" {} ms", decision.latency_ms),
        theme.muted(),
    );
    if width >= 72 {
        cards::inline(
            row,
            (x + 2).max(36),
            0,
            decision.board.iter().flatten().copied(),
        );
    }
    if let Some(equity) = decision.equity.filter(|_| x + 7 <= end) {
        row.right(
            end.min(width - 7).min(62).max(x + 7),
            0,
            &format!("{equity:.1}%"),
            BOLD,
        );
    }
}

fn opponents(canvas: &mut Canvas, table: &Followed) {
    let (theme, width) = (canvas.theme, canvas.width());
    let Some(scene) = table
        .scene
        .as_ref()
        .filter(|scene| !scene.opponents.is_empty())
    else {
        return canvas.notice("None yet. Only the default strategy keeps statistics.");
    };
    let roomy = width >= 34;
    let step = if roomy { (width - 7) / 4 } else { 5 };
    let ends = [3, 2, 1, 0].map(|column| width - column * step);
    for (end, heading) in
        ends.into_iter()
            .zip([if roomy { "hands" } else { "n" }, "VPIP", "aggr", "fold"])
    {
        canvas.right(end, 0, heading, theme.muted());
    }
    for (y, (seat, stats)) in (1..).zip(&scene.opponents) {
        canvas.text(
            0,
            y,
            &if roomy {
                seat_name(*seat)
            } else {
                format!("S{}", seat.index() + 1)
            },
            BOLD,
        );
        canvas.right(ends[0], y, &stats.hands.to_string(), theme.muted());
        for (end, percent) in
            ends[1..]
                .iter()
                .zip([stats.looseness, stats.aggression, stats.folding])
        {
            canvas.right(
                *end,
                y,
                &percent.map_or("–".to_owned(), |p| format!("{p:.0}%")),
                PLAIN,
            );
        }
    }
}

fn winnings(canvas: &mut Canvas, table: &Followed) {
    let (theme, width, height) = (canvas.theme, canvas.width(), canvas.height());
    let (hands, net) = (table.winnings.len(), table.net());
    if hands == 0 {
        return canvas.notice("No hand has ended yet.");
    }
    let style = theme.ink(if net < 0 { Ink::BAD } else { Ink::GOOD });
    canvas.text(0, 0, &signed(net), style.bold());
    if let (won, known @ 1..) = table.big_blinds {
        canvas.right(
            width,
            0,
            &format!("{:+.0} bb/100", 100. * won / known as f64),
            theme.muted(),
        );
    }
    let (low, high) = table
        .winnings
        .iter()
        .fold((0, 0), |(low, high), &net| (net.min(low), net.max(high)));
    let stride = hands.div_ceil(4 * width.max(1) as usize);
    let points = (0..hands).step_by(stride).chain([hands]).map(|hand| {
        (
            hand as f64,
            hand.checked_sub(1).map_or(0, |at| table.winnings[at]) as f64,
        )
    });
    let zero = (0..=width / 2).map(|x| {
        (
            hands as f64 * f64::from(x) / f64::from(width / 2).max(1.),
            0.,
        )
    });
    let lines = [
        Line {
            points: zero.collect(),
            style: theme.ink(Ink::LINE),
            dotted: true,
        },
        Line {
            points: points.collect(),
            style,
            dotted: false,
        },
    ];
    let x = Scale {
        bounds: [0., hands as f64],
        labels: vec![String::new(), format!("hand {hands}")],
    };
    let y = Scale {
        bounds: [low as f64, high.max(low + 1) as f64],
        labels: vec![signed(low), signed(high)],
    };
    chart::lines(&mut canvas.part(0, 1, width, height - 1), x, y, &lines);
}
