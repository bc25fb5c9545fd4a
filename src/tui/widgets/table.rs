//! Tables whose columns take the room that their cells need. A figure is never cut.

use ratatui::layout::Alignment;
use ratatui::text::Line;
use ratatui::widgets::{self, Row, StatefulWidget, TableState};

use super::cursor::Cursor;
use crate::tui::canvas::{Canvas, clipped, length, line_width};

/// The cells of one row.
pub type Cells = Vec<Line<'static>>;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Left,
    Right,
    Fill,
    Hidden,
}

#[derive(Clone)]
pub struct Column {
    heading: Line<'static>,
    kind: Kind,
    width: Option<i32>,
}

/// A column of text.
pub fn left(heading: impl Into<Line<'static>>) -> Column {
    Column {
        heading: heading.into(),
        kind: Kind::Left,
        width: None,
    }
}

/// A column of figures.
pub fn right(heading: impl Into<Line<'static>>) -> Column {
    left(heading).of_kind(Kind::Right)
}

/// A column of text that takes the room which the others leave, and is cut to it.
pub fn fill(heading: impl Into<Line<'static>>) -> Column {
    left(heading).of_kind(Kind::Fill)
}

impl Column {
    fn of_kind(self, kind: Kind) -> Column {
        Column { kind, ..self }
    }

    /// The width to which [`left`] is cut, or the least that another kind takes.
    pub fn width(self, width: i32) -> Column {
        let width = Some(width);
        Column { width, ..self }
    }

    /// The column is left out, with its cells, unless it `is_shown`.
    pub fn only_if(self, is_shown: bool) -> Column {
        match is_shown {
            true => self,
            false => self.of_kind(Kind::Hidden),
        }
    }

    fn least_width(&self, at: usize, rows: &[Cells]) -> i32 {
        let cells = rows.iter().filter_map(|row| row.get(at));
        match (self.kind, self.width) {
            (Kind::Left, Some(width)) => width,
            (Kind::Fill, width) => width.unwrap_or(0),
            (_, width) => {
                (cells.chain([&self.heading]).map(line_width)).fold(width.unwrap_or(0), i32::max)
            }
        }
    }
}

/// Columns, under a row of headings if any has one. Those at the end that do not fit are left out.
#[derive(Clone)]
pub struct Table {
    columns: Vec<Column>,
    spacing: i32,
    /// The column in which the cursor shows, if not in all of them.
    cursor_column: Option<usize>,
}

impl Table {
    pub fn new(columns: impl IntoIterator<Item = Column>) -> Table {
        Table {
            columns: columns.into_iter().collect(),
            spacing: 1,
            cursor_column: None,
        }
    }

    /// Each row takes this many lines.
    pub fn spacing(self, spacing: i32) -> Table {
        Table { spacing, ..self }
    }

    pub fn cursor_in(mut self, column: usize) -> Table {
        self.cursor_column = Some(column);
        self
    }

    /// Makes the columns wide enough for all of these `rows`, so that they keep still when scrolled.
    pub fn sized_for(mut self, rows: &[Cells]) -> Table {
        for (at, column) in self.columns.iter_mut().enumerate() {
            column.width = Some(column.least_width(at, rows));
        }
        self
    }

    /// Whether every column has room in `canvas`.
    pub fn fits(&self, canvas: Canvas, rows: &[Cells]) -> bool {
        span(&self.least_widths(rows), 1) <= canvas.width()
    }

    /// Draws `rows`, and returns the cells of each column, to draw bars or a text box in.
    pub fn draw<'a>(&self, canvas: Canvas<'a>, rows: &[Cells]) -> Vec<Canvas<'a>> {
        self.render(canvas, rows, None)
    }

    /// Draws those of `len` rows that are near the cursor, and returns the cells of the cursor's row.
    pub fn scroll<'a>(
        &self,
        canvas: Canvas<'a>,
        cursor: &mut Cursor,
        len: usize,
        row: impl Fn(usize) -> Cells,
    ) -> Vec<Canvas<'a>> {
        let shown = cursor.place(canvas.below(self.heading_rows()), len, self.spacing);
        let chosen = cursor.at.saturating_sub(shown.start);
        let columns = self.render(canvas, &shown.map(row).collect::<Vec<_>>(), Some(chosen));
        let y = chosen as i32 * self.spacing;
        columns.into_iter().map(|column| column.row(y)).collect()
    }

    fn heading_rows(&self) -> i32 {
        let mut headings = self.columns.iter().map(|column| &column.heading);
        headings.any(|heading| heading.width() > 0).into()
    }

    /// The place and the least width of each column that is not hidden.
    fn least_widths(&self, rows: &[Cells]) -> Vec<(usize, i32)> {
        let shown = (self.columns.iter().enumerate()).filter(|(_, it)| it.kind != Kind::Hidden);
        (shown.map(|(at, column)| (at, column.least_width(at, rows)))).collect()
    }

    /// The place and width of each column that is drawn, and the gap between two.
    fn widths(&self, room: i32, rows: &[Cells]) -> (Vec<(usize, i32)>, i32) {
        let mut widths = self.least_widths(rows);
        let gap = if span(&widths, 2) <= room { 2 } else { 1 };
        while span(&widths, gap) > room && widths.len() > 1 {
            widths.pop();
        }
        let fills = |at: usize| self.columns[at].kind == Kind::Fill;
        let sharers = widths.iter().filter(|it| fills(it.0)).count().max(1);
        let share = (room - span(&widths, gap)) / sharers as i32;
        for (at, width) in &mut widths {
            *width = (*width + if fills(*at) { share } else { 0 }).min(room);
        }
        (widths, gap)
    }

    fn render<'a>(
        &self,
        canvas: Canvas<'a>,
        rows: &[Cells],
        chosen: Option<usize>,
    ) -> Vec<Canvas<'a>> {
        let (theme, (widths, gap)) = (canvas.theme, self.widths(canvas.width(), rows));
        let row = |cells: &Cells| {
            let cells = widths.iter().filter_map(|&(at, width)| {
                let cell = clipped(cells.get(at)?, width);
                Some(match self.columns[at].kind {
                    Kind::Right => cell.alignment(Alignment::Right),
                    _ => cell,
                })
            });
            Row::new(cells)
        };
        let spaced = |cells| row(cells).bottom_margin(self.spacing as u16 - 1);
        let lengths = widths.iter().map(|&(_, width)| length(width));
        let mut table = widgets::Table::new(rows.iter().map(spaced), lengths);
        if self.heading_rows() > 0 {
            let headings = self.columns.iter().map(|it| it.heading.clone());
            table = table.header(row(&headings.collect()).style(theme.muted()));
        }
        let table = match self.cursor_column {
            Some(_) => table.cell_highlight_style(theme.selected()),
            None => table.row_highlight_style(theme.selected()),
        };
        let state = TableState::new().with_selected(chosen);
        let mut state = state.with_selected_column(self.cursor_column);
        let table = table.column_spacing(gap as u16);
        canvas.cells(|area, buffer| table.render(area, buffer, &mut state));

        let mut rest = canvas.below(self.heading_rows());
        let mut columns = vec![canvas.part(0, 0, 0, 0); self.columns.len()];
        for (at, width) in widths {
            columns[at] = rest.part(0, 0, width, rest.height());
            rest = rest.indent(width + gap);
        }
        columns
    }
}

/// The room that columns of these `widths` take, `gap` apart.
fn span(widths: &[(usize, i32)], gap: i32) -> i32 {
    widths.iter().map(|it| it.1 + gap).sum::<i32>() - gap
}
