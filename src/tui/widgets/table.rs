//! Drawing a [`Table`]. A figure is never cut: columns at the end that do not fit are left out.

use ratatui::layout::Alignment;
use ratatui::widgets::{self, Row, StatefulWidget, TableState};

use super::cursor::Cursor;
use crate::report::{Cells, Column, Fit, Table};
use crate::tui::canvas::{Canvas, clipped, length, line_width};

/// The place of each column that is drawn, and its width.
type Widths = Vec<(usize, i32)>;

impl<'a> Canvas<'a> {
    /// Whether every column of `table` has room.
    pub fn fits(self, table: &Table) -> bool {
        span(&least_widths(table), 1) <= self.width()
    }

    /// Draws `table`, and returns the cells of each column, to draw bars in.
    pub fn table(self, table: &Table) -> Vec<Canvas<'a>> {
        render(self, table, &table.rows, None)
    }
}

impl Cursor {
    /// Draws the rows of `table` that are near the cursor.
    pub fn table(&mut self, canvas: Canvas, table: &Table) {
        let shown = self.place(body(canvas, table), table.rows.len());
        let chosen = self.at.saturating_sub(shown.start);
        render(canvas, table, &table.rows[shown], Some((self, chosen)));
    }

    /// The same for `len` rows, of which only those on show are made. Returns the cells of the cursor's row.
    pub fn scroll<'a>(
        &mut self,
        canvas: Canvas<'a>,
        columns: impl IntoIterator<Item = Column>,
        len: usize,
        row: impl Fn(usize) -> Cells,
    ) -> Vec<Canvas<'a>> {
        let mut table = Table::of(columns, Vec::new());
        let shown = self.place(body(canvas, &table), len);
        let chosen = self.at.saturating_sub(shown.start);
        table.rows = shown.map(row).collect();
        let columns = render(canvas, &table, &table.rows, Some((self, chosen)));
        columns.iter().map(|it| it.row(chosen as i32)).collect()
    }
}

/// The rows under any headings.
fn body<'a>(canvas: Canvas<'a>, table: &Table) -> Canvas<'a> {
    canvas.below(table.header().is_some().into())
}

/// The room that columns of these `widths` take, `gap` apart.
fn span(widths: &Widths, gap: i32) -> i32 {
    widths.iter().map(|it| it.1 + gap).sum::<i32>() - gap
}

fn least_widths(table: &Table) -> Widths {
    let least = |(at, column): (usize, &Column)| {
        let cells = table.rows.iter().filter_map(|row| row.get(at));
        let widths = cells.chain([&column.heading]).map(line_width);
        match (column.fit, column.width) {
            (Fit::Left, Some(width)) => (at, width),
            (Fit::Fill, width) => (at, width.unwrap_or(0)),
            (_, width) => (at, widths.fold(width.unwrap_or(0), i32::max)),
        }
    };
    table.shown().map(least).collect()
}

/// The widths within `room`, and the gap between two columns.
fn widths(table: &Table, room: i32) -> (Widths, i32) {
    let mut widths = least_widths(table);
    let gap = if span(&widths, 2) <= room { 2 } else { 1 };
    while span(&widths, gap) > room && widths.len() > 1 {
        widths.pop();
    }
    let fills = |at: usize| table.columns[at].fit == Fit::Fill;
    let sharers = widths.iter().filter(|it| fills(it.0)).count().max(1);
    let share = (room - span(&widths, gap)) / sharers as i32;
    for (at, width) in &mut widths {
        *width = (*width + if fills(*at) { share } else { 0 }).min(room);
    }
    (widths, gap)
}

/// Draws these `rows` of `table`, with any `cursor` on one of them.
fn render<'a>(
    canvas: Canvas<'a>,
    table: &Table,
    rows: &[Cells],
    cursor: Option<(&Cursor, usize)>,
) -> Vec<Canvas<'a>> {
    let (theme, (widths, gap)) = (canvas.theme, widths(table, canvas.width()));
    let row = |cells: &Cells| {
        Row::new(widths.iter().filter_map(|&(at, width)| {
            let cell = clipped(cells.get(at)?, width);
            Some(match table.columns[at].fit {
                Fit::Right => cell.alignment(Alignment::Right),
                _ => cell,
            })
        }))
    };
    let (margin, column) = cursor.map_or((0, None), |(it, _)| (it.gap, it.column));
    let rows = rows.iter().map(|cells| row(cells).bottom_margin(margin));
    let lengths = widths.iter().map(|&(_, width)| length(width));
    let mut drawn = widgets::Table::new(rows, lengths).column_spacing(gap as u16);
    if let Some(headings) = table.header() {
        drawn = drawn.header(row(&headings).style(theme.muted()));
    }
    let drawn = match column {
        Some(_) => drawn.cell_highlight_style(theme.selected()),
        None => drawn.row_highlight_style(theme.selected()),
    };
    let state = TableState::new().with_selected(cursor.map(|it| it.1));
    canvas
        .cells(|area, buffer| drawn.render(area, buffer, &mut state.with_selected_column(column)));

    let mut rest = body(canvas, table);
    let mut columns = vec![canvas.part(0, 0, 0, 0); table.columns.len()];
    for (at, width) in widths {
        columns[at] = rest.part(0, 0, width, rest.height());
        rest = rest.indent(width + gap);
    }
    columns
}
