//! How a running session looks.

use ratatui::style::Stylize;
use ratatui::text::Span;

use super::run::Run;
use super::table::TableState;
use crate::game::{ActionKind, Chips, Seat, Unit};
use crate::history::journal::Decided;
use crate::opponent::OpponentStats;
use crate::report::{Graph, Table, fill, right};
use crate::text::grouped;
use crate::tui::canvas::{Canvas, FILL, PLAIN, length};
use crate::tui::theme::Colour;
use crate::tui::widgets::reading::{felt, seat_name};
use crate::tui::widgets::{cards, percent, tabs};

impl Run {
    pub(super) fn draw_tables(&self, mut canvas: Canvas) {
        if self.tables.all.len() > 1 {
            table_tabs(canvas.row(0), self);
            canvas = canvas.below(1);
        }
        let ((width, height), table) = (canvas.size(), self.table());
        let side = if width >= 76 { (width / 3).min(64) } else { 0 };
        let widths = [FILL, length(side)];
        let heights = [length((height * 3 / 5).min(27)), FILL];
        let ([main, side], [upper, lower]) = (canvas.columns(widths), canvas.rows(heights));
        let [reading, under_reading] = main.rows(heights);

        let count = table.status.as_ref().map_or(0, |it| it.opponents.len());
        let rows = (count.max(5) as i32 + 3).min(height - 6);
        // Where the graph fits beside the table, the reasons get the whole width.
        let (side, list) = match upper.height() - rows {
            12.. => (upper.columns(widths)[1], lower),
            _ => (side, under_reading),
        };
        let [others, graph] = side.rows([length(rows), FILL]);
        as_read(reading, self);
        decisions(list, table);
        opponents(others.boxed("Opponents"), table);
        winnings(graph.boxed("Winnings"), table);
    }
}

fn table_tabs(row: Canvas, run: &Run) {
    let name = |(place, table): (usize, &TableState)| {
        let mark = match (&table.summary, &table.notice) {
            (Some(_), _) => " ■",
            (None, Some(_)) => " !",
            (None, None) => "",
        };
        let net = Unit::WHOLE.signed(table.net());
        (place, format!("Table {} {net}{mark}", place + 1))
    };
    let rest = row.line(Span::styled(" Tab ", row.theme.accent()));
    tabs::views(rest, run.tables.all.iter().enumerate().map(name), run.shown);
}

fn as_read(canvas: Canvas, run: &Run) {
    let (inside, status) = (canvas.boxed("As the bot reads it"), &run.table().status);
    match status.as_ref().map(|it| &it.reading) {
        Some(Ok(reading)) => felt(reading).draw(inside),
        Some(Err(why)) => inside.notice(&format!("No table is seen: {why}")),
        None => inside.notice("Looking for the table…"),
    }
    let phase = status.as_ref().map(|it| it.phase).unwrap_or_default();
    let (colour, state) = match run.watching {
        _ if run.summary().is_some() => (Colour::BAD, " ■ stopped ".to_owned()),
        _ if run.remote.is_paused() => (Colour::WARN, format!(" ‖ paused · {phase} ")),
        true => (Colour::ACCENT, format!(" ○ watching · {phase} ")),
        false => (Colour::GOOD, format!(" ▶ playing · {phase} ")),
    };
    (canvas.top_border()).right(canvas.theme.tint(colour, state).bold());
}

fn decisions(canvas: Canvas, table: &TableState) {
    let mut rest = canvas.boxed(&match table.scrolled {
        0 => "Decisions".to_owned(),
        newer => format!("Decisions · {newer} newer above"),
    });
    if table.decisions.is_empty() {
        rest.notice("Each decision appears here, with its reason and the time that it took.");
    }
    let shown = table.decisions.iter().skip(table.scrolled);
    for (at, decision) in shown.take(rest.height() as usize).enumerate() {
        headline(rest.row(0), decision);
        let style = if at == 0 { PLAIN } else { rest.theme.muted() };
        let reason = Span::styled(&decision.reason, style);
        let left = rest.below(1).indent(2).paragraph(reason).height();
        rest = rest.below(rest.height() - left);
    }
}

fn headline(row: Canvas, decision: &Decided) {
    let theme = row.theme;
    let colour = match decision.action {
        ActionKind::Fold => Colour::MUTED,
        ActionKind::Check | ActionKind::Call => Colour::ACCENT,
        _ => Colour::WARN,
    };
    let would = if decision.dry_run { "would " } else { "" };
    let action = match decision.amount {
        Chips::ZERO => format!("{would}{}", decision.action),
        amount => format!("{would}{} {}", decision.action, grouped(amount.0)),
    };
    let doubt = decision.unconfirmed.then_some(" unconfirmed");
    let street = decision.street.map(|street| format!(" {street:<8}"));
    let rest = row.right(theme.dim(format!(" {:>3} ms", decision.latency_ms)));
    let rest = rest.line(spans![
        theme.dim(format!("#{} ", decision.hand)),
        cards::inline(theme, decision.hole.into_iter().flatten()),
        theme.dim(street.unwrap_or(" ".to_owned())),
        theme.tint(colour, action).bold(),
        theme.tint(Colour::BAD, doubt.unwrap_or_default()),
    ]);
    // The board and the equity keep to their columns unless the action reaches them.
    let used = i32::from(rest.area.x - row.area.x);
    let mut rest = rest.part(0, 0, (62 - used).max(22), 1);
    if let Some(equity) = decision.equity.filter(|_| rest.width() >= 7) {
        rest = rest.right(percent(equity).bold());
    }
    if row.width() >= 72 {
        let board = cards::inline(theme, decision.board.iter().flatten().copied());
        rest.indent((36 - used).max(2)).line(board);
    }
}

fn opponents(canvas: Canvas, table: &TableState) {
    let opponents = table.status.as_ref().map_or(&[][..], |it| &it.opponents);
    if opponents.is_empty() {
        return canvas.notice("None yet. Only the default strategy keeps statistics.");
    }
    let is_roomy = canvas.width() >= 34;
    let row = |(seat, stats): &(Seat, OpponentStats)| {
        let name = match is_roomy {
            true => seat_name(*seat),
            false => format!("S{}", seat.index() + 1),
        };
        let [vpip, aggression, folds] = [stats.looseness, stats.aggression, stats.folding]
            .map(|percent| percent.map_or("–".to_owned(), |it| format!("{it:.0}%")));
        let hands = canvas.theme.dim(stats.hands);
        cells![name.bold(), hands, vpip, aggression, folds]
    };
    let figures = [if is_roomy { "hands" } else { "n" }, "VPIP", "aggr", "fold"].map(right);
    let columns = [fill("").width(2)].into_iter().chain(figures);
    canvas.table(&Table::of(columns, opponents.iter().map(row).collect()));
}

fn winnings(canvas: Canvas, table: &TableState) {
    let (theme, nets, net) = (canvas.theme, &table.winnings, table.net());
    if nets.is_empty() {
        return canvas.notice("No hand has ended yet.");
    }
    let colour = if net < 0 { Colour::BAD } else { Colour::GOOD };
    let rest = canvas.line(theme.tint(colour, Unit::WHOLE.signed(net)).bold());
    if let (won, known @ 1..) = table.big_blinds {
        rest.right(theme.dim(format!("{:+.0} bb/100", 100. * won / known as f64)));
    }
    // A long session has more hands than the graph has dots.
    let steps = nets.chunks(nets.len().div_ceil(4 * canvas.width().max(1) as usize));
    let mut totals = vec![0.];
    totals.extend(steps.map(|step| step[step.len() - 1] as f64));
    let curves = [(&totals[..], theme.fg(colour))];
    let end = format!("hand {}", grouped(nets.len() as u64));
    let graph = Graph::winnings(&curves, end, Unit::WHOLE, theme.fg(Colour::LINE));
    canvas.below(1).graph(&graph);
}
