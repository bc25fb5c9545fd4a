//! One line of text being typed, with the editing keys of a shell.

use ratatui::style::Style;

use crate::tui::canvas::{Canvas, char_width};
use crate::tui::screen::Key;

/// Room for every combo with its own weight, several times over.
const MAX_CHARS: usize = 100_000;

#[derive(Clone, Debug, Default)]
pub struct Input {
    chars: Vec<char>,
    cursor: usize,
}

impl Input {
    pub fn new(text: &str) -> Self {
        let mut input = Self::default();
        input.insert(text);
        input
    }

    pub fn text(&self) -> String {
        self.chars.iter().collect()
    }

    /// Inserts at the cursor. Line breaks and tabs separate items in pasted text, as spaces do.
    pub fn insert(&mut self, text: &str) {
        let room = MAX_CHARS - self.chars.len();
        let spaced = text
            .chars()
            .map(|c| if c.is_whitespace() { ' ' } else { c });
        let tail = self.chars.split_off(self.cursor);
        self.chars.extend(spaced.take(room));
        self.cursor = self.chars.len();
        self.chars.extend(tail);
    }

    /// Applies an editing key; false if `key` is not one.
    pub fn key(&mut self, key: Key) -> bool {
        let (at, len) = (self.cursor, self.chars.len());
        match key {
            Key::Char(c) => self.insert(c.encode_utf8(&mut [0; 4])),
            Key::Left => self.cursor = at.saturating_sub(1),
            Key::Right => self.cursor = (at + 1).min(len),
            Key::Home | Key::Ctrl('a') => self.cursor = 0,
            Key::End | Key::Ctrl('e') => self.cursor = len,
            Key::Backspace => self.remove(at.saturating_sub(1), at),
            Key::Delete => self.remove(at, (at + 1).min(len)),
            Key::Ctrl('u') => self.remove(0, at),
            Key::Ctrl('k') => self.remove(at, len),
            Key::Ctrl('w') => {
                let before = &self.chars[..at.saturating_sub(1)];
                let gap = before.iter().rposition(|c| [' ', ',', '/'].contains(c));
                self.remove(gap.map_or(0, |gap| gap + 1), at);
            }
            _ => return false,
        }
        true
    }

    fn remove(&mut self, from: usize, to: usize) {
        self.chars.drain(from..to);
        self.cursor = from;
    }

    /// Draws on the canvas's first row, scrolled so that the cursor shows.
    pub fn draw(&self, canvas: &mut Canvas, style: Style) {
        let style = style.underlined();
        canvas.fill(style);
        let (mut first, mut used) = (self.cursor, 0);
        while first > 0 && used + char_width(self.chars[first - 1]) < canvas.width() {
            first -= 1;
            used += char_width(self.chars[first]);
        }
        let shown: String = self.chars[first..]
            .iter()
            .take(canvas.width() as usize)
            .collect();
        canvas.text(0, 0, &shown, style);
        let under = self.chars.get(self.cursor).unwrap_or(&' ').to_string();
        canvas.text(used, 0, &under, style.reversed());
    }
}
