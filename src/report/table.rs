//! Rows under headings, for a terminal, a spreadsheet or the panel.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::iter;

use comfy_table::{CellAlignment, presets};
use ratatui::text::Line;

use crate::text::printable;

/// The cells of one row. Only the panel shows their styles.
pub type Cells = Vec<Line<'static>>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    Left,
    Right,
    Fill,
    Hidden,
}

#[derive(Debug, Clone)]
pub struct Column {
    pub heading: Line<'static>,
    pub fit: Fit,
    /// In the panel, the width to which [`left`] is cut, or the least that another kind takes.
    pub width: Option<i32>,
}

/// A column of text.
pub fn left(heading: impl Into<Line<'static>>) -> Column {
    Column {
        heading: heading.into(),
        fit: Fit::Left,
        width: None,
    }
}

/// A column of figures.
pub fn right(heading: impl Into<Line<'static>>) -> Column {
    left(heading).set(Fit::Right)
}

/// A column of text that in the panel takes the room which the others leave, and is cut to it.
pub fn fill(heading: impl Into<Line<'static>>) -> Column {
    left(heading).set(Fit::Fill)
}

impl Column {
    fn set(self, fit: Fit) -> Column {
        Column { fit, ..self }
    }

    pub fn width(self, width: i32) -> Column {
        let width = Some(width);
        Column { width, ..self }
    }

    /// The column is left out, with its cells, unless it `is_shown`.
    pub fn only_if(self, is_shown: bool) -> Column {
        match is_shown {
            true => self,
            false => self.set(Fit::Hidden),
        }
    }
}

/// Columns as wide as their cells, under a row of headings if any has one.
#[derive(Debug, Clone, Default)]
pub struct Table {
    pub columns: Vec<Column>,
    /// A row may lack its last cells.
    pub rows: Vec<Cells>,
}

impl Table {
    pub fn of(columns: impl IntoIterator<Item = Column>, rows: Vec<Cells>) -> Table {
        let columns = columns.into_iter().collect();
        Table { columns, rows }
    }

    /// An empty table whose first column names the row, and whose others are figures.
    pub fn new(headings: impl IntoIterator<Item = impl Display>) -> Table {
        let headings = headings.into_iter().map(|it| right(it.to_string()));
        Table::of(headings, Vec::new()).left(0)
    }

    /// The same with so many `columns` and no line of headings.
    pub fn unheaded(columns: usize) -> Table {
        Table::new(iter::repeat_n("", columns))
    }

    #[must_use]
    pub fn left(mut self, column: usize) -> Table {
        self.columns[column].fit = Fit::Left;
        self
    }

    /// Adds a row of plain text.
    pub fn push(&mut self, row: impl IntoIterator<Item = impl Display>) {
        let cells = row.into_iter().map(|it| printable(&it.to_string()).into());
        self.rows.push(cells.collect());
    }

    #[must_use]
    pub fn with_rows(
        mut self,
        rows: impl IntoIterator<Item: IntoIterator<Item: Display>>,
    ) -> Table {
        rows.into_iter().for_each(|row| self.push(row));
        self
    }

    /// The row of headings, unless all are blank.
    pub fn header(&self) -> Option<Cells> {
        let headings: Cells = self.columns.iter().map(|it| it.heading.clone()).collect();
        headings.iter().any(|it| it.width() > 0).then_some(headings)
    }

    /// The columns that are not hidden, each with its place.
    pub fn shown(&self) -> impl Iterator<Item = (usize, &Column)> {
        (self.columns.iter().enumerate()).filter(|(_, column)| column.fit != Fit::Hidden)
    }

    /// The headings and each row as text, with any control characters made harmless.
    fn texts(&self) -> Vec<Vec<String>> {
        let texts = |row: &Cells| {
            let cells = self.shown().map(|(at, _)| row.get(at).map(Line::to_string));
            cells.map(|it| printable(&it.unwrap_or_default())).collect()
        };
        self.header().iter().chain(&self.rows).map(texts).collect()
    }

    /// The headings and then each row, aligned for a terminal.
    pub fn lines(&self) -> Vec<String> {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING).add_rows(self.texts());
        for (drawn, (_, column)) in table.column_iter_mut().zip(self.shown()) {
            drawn.set_padding((0, 2));
            if column.fit == Fit::Right {
                drawn.set_cell_alignment(CellAlignment::Right);
            }
        }
        table.lines().map(|line| line.trim_end().into()).collect()
    }

    /// Writes the table as CSV. A cell of users' text should have been through [`crate::text::cell`].
    pub fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        (self.texts().iter()).try_for_each(|row| write_csv_row(out, row))
    }
}

/// The [`lines`](Table::lines), with no line end after the last.
impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines().join("\n"))
    }
}

/// Writes one row of CSV. It goes through a buffer, as the `csv` crate's own error would hide that a
/// pipe was closed.
pub fn write_csv_row(
    out: &mut impl Write,
    cells: impl IntoIterator<Item = impl AsRef<[u8]>>,
) -> io::Result<()> {
    let mut row = csv::Writer::from_writer(Vec::new());
    row.write_record(cells)?;
    out.write_all(&row.into_inner().map_err(|error| error.into_error())?)
}
