//! A clipped part of the frame, through which everything is drawn.
//!
//! Coordinates are signed and local, and what falls outside is dropped, so no screen can fail in a
//! tiny window. All text passes through [`Canvas::text`], which keeps control characters out.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::widgets::{Block, BorderType, Widget};
use textwrap::core::Word;
use textwrap::{WordSeparator, WordSplitter};
use unicode_width::UnicodeWidthChar;

use super::theme::{Ink, Theme};
use crate::text::is_control;

/// The terminal's own colours.
pub const PLAIN: Style = Style::new();
/// The terminal's own colours, in bold.
pub const BOLD: Style = Style::new().bold();

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    area: Rect,
    pub theme: Theme,
}

/// What is shown for `c`: itself, unless it could command the terminal or reorder the line.
fn harmless(c: char) -> char {
    if is_control(c) {
        char::REPLACEMENT_CHARACTER
    } else {
        c
    }
}

/// The columns that `c` takes when drawn.
fn char_width(c: char) -> i32 {
    harmless(c).width().unwrap_or(0) as i32
}

/// The columns that `text` takes when drawn.
pub fn width(text: &str) -> i32 {
    text.chars().map(char_width).sum()
}

/// Breaks `text` between words into lines of at most `columns`; a longer word is split.
pub fn wrap(text: &str, columns: i32) -> Vec<String> {
    // A range has commas and no spaces, so a word also ends after a comma.
    let words =
        WordSeparator::Custom(|line| Box::new(line.split_inclusive([' ', ',']).map(Word::from)));
    let options = textwrap::Options::new(columns.max(1) as usize)
        .word_separator(words)
        .word_splitter(WordSplitter::NoHyphenation);
    let text: String = text.chars().map(harmless).collect();
    let lines = textwrap::wrap(&text, options);
    lines
        .iter()
        .map(|line| line.trim_end().to_owned())
        .collect()
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: Theme) -> Self {
        let area = buffer.area;
        Self {
            buffer,
            area,
            theme,
        }
    }

    pub fn width(&self) -> i32 {
        self.area.width.into()
    }

    pub fn height(&self) -> i32 {
        self.area.height.into()
    }

    /// Where a part of this canvas lies on the screen, for matching the mouse against.
    pub fn rect(&self, x: i32, y: i32, width: i32, height: i32) -> Rect {
        let across = |x: i32| x.clamp(0, self.width()) as u16;
        let down = |y: i32| y.clamp(0, self.height()) as u16;
        Rect::new(
            self.area.x + across(x),
            self.area.y + down(y),
            across(x + width).saturating_sub(across(x)),
            down(y + height).saturating_sub(down(y)),
        )
    }

    pub fn part(&mut self, x: i32, y: i32, width: i32, height: i32) -> Canvas<'_> {
        Canvas {
            area: self.rect(x, y, width, height),
            buffer: self.buffer,
            theme: self.theme,
        }
    }

    /// A titled box; returns its inside, a column clear of each side.
    pub fn boxed(&mut self, title: &str, x: i32, y: i32, width: i32, height: i32) -> Canvas<'_> {
        let mut frame = self.part(x, y, width, height);
        frame.fill(Style::reset());
        frame.outline(frame.theme.ink(Ink::LINE));
        if !title.is_empty() {
            frame.fit(
                2,
                0,
                width - 4,
                &format!(" {title} "),
                BOLD.fg(Color::Reset),
            );
        }
        self.part(x + 2, y + 1, width - 4, height - 2)
    }

    /// A box in the middle, over whatever was drawn before.
    pub fn dialog(&mut self, title: &str, width: i32, height: i32) -> Canvas<'_> {
        let (width, height) = (width.min(self.width()), height.min(self.height()));
        let (x, y) = ((self.width() - width) / 2, (self.height() - height) / 2);
        self.boxed(title, x, y, width, height)
    }

    /// A rounded line along the edge.
    pub fn outline(&mut self, style: Style) {
        Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(style)
            .render(self.area, self.buffer);
    }

    pub fn fill(&mut self, style: Style) {
        for position in self.area.positions() {
            self.buffer[position].set_char(' ').set_style(style);
        }
    }

    /// Writes `text`, and returns the column after it.
    pub fn text(&mut self, mut x: i32, y: i32, text: &str, style: Style) -> i32 {
        for c in text.chars() {
            let columns = char_width(c);
            if x + columns > self.width() {
                return self.width();
            }
            if columns > 0 && x >= 0 && (0..self.height()).contains(&y) {
                let at = Position::new(self.area.x + x as u16, self.area.y + y as u16);
                self.buffer[at].set_char(harmless(c)).set_style(style);
                if columns > 1 {
                    self.buffer[(at.x + 1, at.y)].reset();
                }
            }
            x += columns;
        }
        x
    }

    /// Writes `text` in at most `columns`, with an ellipsis if it is cut.
    pub fn fit(&mut self, x: i32, y: i32, columns: i32, text: &str, style: Style) -> i32 {
        let columns = columns.min(self.width() - x);
        if width(text) <= columns {
            return self.text(x, y, text, style);
        }
        let mut room = self.part(x, y, columns, 1);
        room.text(0, 0, text, style);
        room.text(columns - 1, 0, "…", style);
        x + columns.max(0)
    }

    /// Writes `text` to end just before column `end`, and returns where it starts.
    pub fn right(&mut self, end: i32, y: i32, text: &str, style: Style) -> i32 {
        let x = end - width(text);
        self.text(x, y, text, style);
        x
    }

    pub fn centre(&mut self, y: i32, text: &str, style: Style) {
        let x = ((self.width() - width(text)) / 2).max(0);
        self.fit(x, y, self.width(), text, style);
    }

    /// Writes `text` over as many lines as it needs, and returns the row after them.
    pub fn paragraph(&mut self, mut y: i32, text: &str, style: Style) -> i32 {
        for line in wrap(text, self.width()) {
            self.text(0, y, &line, style);
            y += 1;
        }
        y
    }

    /// Says, in the middle of an empty pane, why it is empty.
    pub fn notice(&mut self, text: &str) {
        let lines = wrap(text, self.width().min(60));
        let top = (self.height() - lines.len() as i32).max(0) / 2;
        for (y, line) in (top..).zip(&lines) {
            self.centre(y, line, self.theme.muted());
        }
    }

    /// Hands the cells to a chart or picture, which must draw no text from outside.
    pub fn cells(&mut self, draw: impl FnOnce(Rect, &mut Buffer)) {
        draw(self.area, self.buffer);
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
}
