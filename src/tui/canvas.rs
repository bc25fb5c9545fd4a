//! A part of the frame, through which everything is drawn.
//!
//! What falls outside is dropped, so no screen can fail in a tiny window. All text passes through
//! [`clipped`] or [`Canvas::put`], which keep control characters out.

use std::cell::RefCell;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};
use textwrap::core::Word;
use textwrap::{WordSeparator, WordSplitter};
use unicode_width::UnicodeWidthStr;

use super::theme::{Colour, Theme};
use crate::report::Graph;
use crate::text::printable;

/// The cells of a table's row, each of them text, a span or a line.
macro_rules! cells {
    ($($cell:expr),* $(,)?) => { vec![$(ratatui::text::Line::from($cell)),*] };
}

/// One line made of such parts.
macro_rules! spans {
    ($($part:expr),* $(,)?) => {
        ratatui::text::Line::from_iter(cells![$($part),*].into_iter().flatten())
    };
}

/// The terminal's own colours.
pub const PLAIN: Style = Style::new();
/// The terminal's own colours, in bold.
pub const BOLD: Style = Style::new().bold();
/// A share of the room that fixed lengths leave.
pub const FILL: Constraint = Constraint::Fill(1);

/// So many rows or columns; none if `cells` is negative.
pub fn length(cells: i32) -> Constraint {
    Constraint::Length(cells.clamp(0, u16::MAX.into()) as u16)
}

/// The columns that `text` takes when drawn.
pub fn width(text: &str) -> i32 {
    printable(text).width() as i32
}

/// The columns that `line` takes when drawn.
pub fn line_width(line: &Line) -> i32 {
    line.iter().map(|span| width(&span.content)).sum()
}

/// `line` made printable and cut to `columns`, with an ellipsis if it is longer.
pub fn clipped(line: &Line, columns: i32) -> Line<'static> {
    let is_cut = line_width(line) > columns;
    let mut room = columns - i32::from(is_cut);
    let mut spans = Vec::new();
    for span in line {
        let whole = Span::raw(printable(&span.content));
        let graphemes = whole.styled_graphemes(PLAIN).map(|it| it.symbol);
        let mut text: String = graphemes
            .take_while(|grapheme| {
                room -= grapheme.width() as i32;
                room >= 0
            })
            .collect();
        text.extend((room < 0).then_some('…'));
        spans.push(Span::styled(text, line.style.patch(span.style)));
        if room < 0 {
            break;
        }
    }
    Line::from(spans).alignment(line.alignment.unwrap_or_default())
}

/// Breaks `text` between words into lines of at most `columns`; a longer word is split.
pub fn wrap(text: &str, columns: i32) -> Vec<String> {
    // A range has commas and no spaces, so a word also ends after a comma.
    let words =
        WordSeparator::Custom(|line| Box::new(line.split_inclusive([' ', ',']).map(Word::from)));
    let options = textwrap::Options::new(columns.max(1) as usize)
        .word_separator(words)
        .word_splitter(WordSplitter::NoHyphenation);
    let text = printable(text);
    let lines = textwrap::wrap(&text, options);
    lines.iter().map(|line| line.trim_end().into()).collect()
}

#[derive(Clone, Copy)]
pub struct Canvas<'a> {
    buffer: &'a RefCell<Buffer>,
    pub area: Rect,
    pub theme: Theme,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a RefCell<Buffer>, theme: Theme) -> Self {
        let area = buffer.borrow().area;
        Self {
            buffer,
            area,
            theme,
        }
    }

    pub fn width(self) -> i32 {
        self.area.width.into()
    }

    pub fn height(self) -> i32 {
        self.area.height.into()
    }

    pub fn size(self) -> (i32, i32) {
        (self.width(), self.height())
    }

    pub fn rows<const N: usize>(self, heights: [Constraint; N]) -> [Self; N] {
        (Layout::vertical(heights).areas(self.area)).map(|area| Self { area, ..self })
    }

    pub fn columns<const N: usize>(self, widths: [Constraint; N]) -> [Self; N] {
        (Layout::horizontal(widths).areas(self.area)).map(|area| Self { area, ..self })
    }

    /// Equal parts, row by row.
    pub fn tiles(self, across: i32, down: i32) -> Vec<Self> {
        let rows = Layout::vertical(vec![FILL; down as usize]).split(self.area);
        let columns = Layout::horizontal(vec![FILL; across as usize]);
        let areas = rows.iter().flat_map(|&row| columns.split(row).to_vec());
        areas.map(|area| Self { area, ..self }).collect()
    }

    /// A part by its place within this canvas, for pictures such as cards and grids.
    pub fn part(self, x: i32, y: i32, width: i32, height: i32) -> Self {
        let across = |x: i32| x.clamp(0, self.width()) as u16;
        let down = |y: i32| y.clamp(0, self.height()) as u16;
        let area = Rect::new(
            self.area.x + across(x),
            self.area.y + down(y),
            across(x + width).saturating_sub(across(x)),
            down(y + height).saturating_sub(down(y)),
        );
        Self { area, ..self }
    }

    pub fn row(self, y: i32) -> Self {
        self.part(0, y, self.width(), 1)
    }

    /// All but the first `rows`.
    pub fn below(self, rows: i32) -> Self {
        self.part(0, rows, self.width(), self.height())
    }

    /// All but the first `columns`.
    pub fn indent(self, columns: i32) -> Self {
        self.part(columns, 0, self.width(), self.height())
    }

    /// All but a margin of `columns` at each side, and of `rows` above and below.
    pub fn inset(self, columns: i32, rows: i32) -> Self {
        let (width, height) = (self.width() - 2 * columns, self.height() - 2 * rows);
        self.part(columns, rows, width, height)
    }

    /// A part in the middle, no larger than this canvas.
    pub fn centred(self, width: i32, height: i32) -> Self {
        let (x, y) = ((self.width() - width) / 2, (self.height() - height) / 2);
        self.part(x.max(0), y.max(0), width, height)
    }

    /// The upper border of a box, between its corners.
    pub fn top_border(self) -> Self {
        self.row(0).inset(2, 0)
    }

    pub fn bottom_border(self) -> Self {
        self.row(self.height() - 1).inset(2, 0)
    }

    /// Draws a titled box over whatever was here, and returns its inside, a column clear of each side.
    pub fn boxed(self, title: &str) -> Self {
        self.fill(Style::reset());
        self.outline(self.theme.fg(Colour::LINE));
        if !title.is_empty() {
            let title = Span::styled(format!(" {title} "), BOLD.fg(Color::Reset));
            self.top_border().line(title);
        }
        self.inset(2, 1)
    }

    /// A rounded line along the edge.
    pub fn outline(self, style: Style) {
        let block = Block::bordered().border_type(BorderType::Rounded);
        self.render(block.border_style(style));
    }

    pub fn fill(self, style: Style) {
        let mut buffer = self.buffer.borrow_mut();
        for position in self.area.positions() {
            buffer[position].set_char(' ').set_style(style);
        }
    }

    /// Writes `text` at a place in a picture, as far as it fits.
    pub fn put(self, x: i32, y: i32, text: &str, style: Style) {
        let span = Span::styled(printable(text), style);
        self.row(y).indent(x).render(span);
    }

    /// Writes on the first row, and returns the columns to the right of the text.
    pub fn line<'t>(self, line: impl Into<Line<'t>>) -> Self {
        let line = clipped(&line.into(), self.width());
        self.render(&line);
        self.indent(line_width(&line))
    }

    /// Writes at the end of the first row, and returns the columns to the left of the text.
    pub fn right<'t>(self, line: impl Into<Line<'t>>) -> Self {
        let line = line.into().right_aligned();
        let left = self.width() - line_width(&line);
        self.line(line);
        self.part(0, 0, left, self.height())
    }

    pub fn centre<'t>(self, line: impl Into<Line<'t>>) {
        self.line(line.into().centered());
    }

    /// Writes over as many rows as the text needs, and returns the rows under it.
    pub fn paragraph<'t>(self, text: impl Into<Span<'t>>) -> Self {
        let text = text.into();
        let lines = wrap(&text.content, self.width());
        lines.iter().fold(self, |rest, line| {
            rest.line(Span::styled(line, text.style));
            rest.below(1)
        })
    }

    /// Says, in the middle of an empty pane, why it is empty.
    pub fn notice(self, text: &str) {
        let lines = wrap(text, self.width().min(60));
        let middle = self.centred(self.width(), lines.len() as i32);
        for (y, line) in (0..).zip(lines) {
            middle.row(y).centre(self.theme.dim(line));
        }
    }

    pub fn graph(self, graph: &Graph) {
        if self.width() >= 12 && self.height() >= 4 {
            self.render(graph.widget(self.theme.fg(Colour::LINE), self.theme.muted()));
        }
    }

    /// Draws one of ratatui's widgets, whose text from outside must have been [`clipped`].
    pub fn render(self, widget: impl Widget) {
        self.cells(|area, buffer| widget.render(area, buffer));
    }

    /// Hands the cells to a picture.
    pub fn cells(self, draw: impl FnOnce(Rect, &mut Buffer)) {
        draw(self.area, &mut self.buffer.borrow_mut());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_words_whole_unless_they_are_too_long() {
        assert_eq!(wrap("to call 40", 7), ["to call", "40"]);
        assert_eq!(wrap("AA,KK,QQ", 7), ["AA,KK,", "QQ"]);
        assert_eq!(wrap("abcdefgh", 3), ["abc", "def", "gh"]);
    }

    #[test]
    fn a_line_is_cut_between_characters_of_any_width() {
        let cut = |columns| clipped(&spans!["e\u{301}\u{1b}", "山田"], columns).to_string();
        assert_eq!(cut(6), "e\u{301}\u{fffd}山田");
        assert_eq!(cut(5), "e\u{301}\u{fffd}山…");
        assert_eq!(cut(4), "e\u{301}\u{fffd}…");
    }
}
