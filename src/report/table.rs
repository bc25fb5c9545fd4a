//! Rows of text under headings, for a terminal, a spreadsheet or the panel.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::iter;

use comfy_table::{CellAlignment, presets};
use ratatui::layout::{Alignment, Constraint};
use ratatui::text::Line;
use ratatui::widgets;
use unicode_width::UnicodeWidthStr;

use crate::text::printable;

/// The spaces between two columns.
const GAP: u16 = 2;

/// A table whose columns are as wide as their cells. A row may be shorter than the headings.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Table {
    headings: Vec<String>,
    alignments: Vec<Alignment>,
    rows: Vec<Vec<String>>,
}

fn cells(row: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    let cells = row.into_iter().map(|cell| printable(&cell.to_string()));
    cells.collect()
}

impl Table {
    /// The first column names the row and is set to the left. The others are figures, set to the right.
    pub fn new(headings: impl IntoIterator<Item = impl Display>) -> Table {
        let headings = cells(headings);
        let alignments = iter::once(Alignment::Left).chain(iter::repeat(Alignment::Right));
        Table {
            alignments: alignments.take(headings.len()).collect(),
            headings,
            rows: Vec::new(),
        }
    }

    /// A table of so many `columns` that has no line of headings.
    pub fn unheaded(columns: usize) -> Table {
        Table::new(iter::repeat_n("", columns))
    }

    /// Sets a `column` of words to the left.
    #[must_use]
    pub fn left(mut self, column: usize) -> Table {
        self.alignments[column] = Alignment::Left;
        self
    }

    /// Adds a row, with any control characters made harmless.
    pub fn push(&mut self, row: impl IntoIterator<Item = impl Display>) {
        let mut row = cells(row);
        debug_assert!(row.len() <= self.headings.len());
        row.resize(self.headings.len(), String::new());
        self.rows.push(row);
    }

    /// This table with more rows.
    #[must_use]
    pub fn with_rows<R>(mut self, rows: impl IntoIterator<Item = R>) -> Table
    where
        R: IntoIterator<Item: Display>,
    {
        rows.into_iter().for_each(|row| self.push(row));
        self
    }

    /// The columns' headings.
    pub fn headings(&self) -> &[String] {
        &self.headings
    }

    /// The rows under the headings.
    pub fn rows(&self) -> &[Vec<String>] {
        &self.rows
    }

    fn header(&self) -> Option<&Vec<String>> {
        Some(&self.headings).filter(|all| all.iter().any(|heading| !heading.is_empty()))
    }

    fn all_rows(&self) -> impl Iterator<Item = &Vec<String>> {
        self.header().into_iter().chain(&self.rows)
    }

    /// The headings and then each row, aligned for a terminal.
    pub fn lines(&self) -> Vec<String> {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING).add_rows(self.all_rows());
        for (column, alignment) in table.column_iter_mut().zip(&self.alignments) {
            column.set_padding((0, GAP));
            if *alignment == Alignment::Right {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        let trimmed = table.lines().map(|line| line.trim_end().to_owned());
        trimmed.collect()
    }

    /// Writes the table as CSV. A cell of users' text should have been through [`crate::text::cell`].
    pub fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        self.all_rows().try_for_each(|row| write_csv_row(out, row))
    }

    /// The terminal cells that each column needs.
    pub fn widths(&self) -> Vec<u16> {
        let widest = |column: usize| self.all_rows().map(|row| row[column].width()).max();
        let width = |column| u16::try_from(widest(column).unwrap_or(0)).unwrap_or(u16::MAX);
        (0..self.headings.len()).map(width).collect()
    }

    /// One row of this table, or its headings, for the panel.
    pub fn widget_row<'a>(&self, cells: &'a [String]) -> widgets::Row<'a> {
        let aligned = cells.iter().zip(&self.alignments);
        widgets::Row::new(aligned.map(|(cell, &side)| Line::raw(cell).alignment(side)))
    }

    /// The table for the panel, which adds its styles.
    pub fn widget(&self) -> widgets::Table<'_> {
        let rows = self.rows.iter().map(|row| self.widget_row(row));
        let widths = self.widths().into_iter().map(Constraint::Length);
        let table = widgets::Table::new(rows, widths).column_spacing(GAP);
        match self.header() {
            Some(headings) => table.header(self.widget_row(headings)),
            None => table,
        }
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

#[cfg(test)]
mod tests {
    use ratatui::buffer::Buffer;
    use ratatui::widgets::Widget;

    use super::*;

    fn table() -> Table {
        let mut table = Table::new(["Player", "Net", "Note"]).left(2);
        table.push(["山田", "+1,204", "a\u{1b}b"]);
        table.push(["Bo", "-3"]);
        table
    }

    #[test]
    fn a_terminal_and_the_panel_show_the_same_columns() {
        let lines = [
            "Player     Net  Note",
            "山田    +1,204  a\u{fffd}b",
            "Bo          -3",
        ];
        assert_eq!(table().lines(), lines);
        let expected = Buffer::with_lines(lines);
        let mut drawn = Buffer::empty(expected.area);
        table().widget().render(expected.area, &mut drawn);
        assert_eq!(drawn, expected);
    }

    #[test]
    fn csv_has_every_column_in_every_row() {
        let mut csv = Vec::new();
        table().write_csv(&mut csv).unwrap();
        let expected = "Player,Net,Note\n山田,\"+1,204\",a\u{fffd}b\nBo,-3,\n";
        assert_eq!(String::from_utf8(csv).unwrap(), expected);
    }
}
