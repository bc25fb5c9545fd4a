//! One line of text being typed, with the editing keys of a shell.

use ratatui::style::Style;
use tui_input::InputRequest;

use crate::tui::canvas::Canvas;
use crate::tui::screen::Key;

/// Room for every combo with its own weight, several times over.
const MAX_CHARS: usize = 100_000;

#[derive(Clone, Debug, Default)]
pub struct Input(tui_input::Input);

impl Input {
    pub fn new(text: &str) -> Self {
        let mut input = Self::default();
        input.insert(text);
        input
    }

    pub fn text(&self) -> String {
        self.0.value().to_owned()
    }

    /// Inserts at the cursor, a long paste all at once. Line breaks and tabs become spaces.
    pub fn insert(&mut self, text: &str) {
        self.replace(self.0.cursor(), &text.replace(char::is_whitespace, " "));
    }

    /// Puts `text` in place of what lies between `from` and the cursor.
    fn replace(&mut self, from: usize, text: &str) {
        let old = self.0.value().chars();
        let new = text.chars().take(MAX_CHARS - old.clone().count());
        let value = (old.clone().take(from).chain(new.clone())).chain(old.skip(self.0.cursor()));
        self.0 = tui_input::Input::new(value.collect()).with_cursor(from + new.count());
    }

    /// Applies an editing key; false if `key` is not one.
    pub fn key(&mut self, key: Key) -> bool {
        self.0.handle(match key {
            Key::Char(c) => {
                self.insert(&c.to_string());
                return true;
            }
            Key::Left => InputRequest::GoToPrevChar,
            Key::Right => InputRequest::GoToNextChar,
            Key::Home | Key::Ctrl('a') => InputRequest::GoToStart,
            Key::End | Key::Ctrl('e') => InputRequest::GoToEnd,
            Key::Backspace => InputRequest::DeletePrevChar,
            Key::Delete => InputRequest::DeleteNextChar,
            Key::Ctrl('u') => InputRequest::DeleteFromStart,
            Key::Ctrl('k') => InputRequest::DeleteTillEnd,
            Key::Ctrl('w') => {
                // A word is an item of a range, or a part of a path.
                let before = self
                    .0
                    .value()
                    .chars()
                    .take(self.0.cursor().saturating_sub(1));
                let gaps = before.enumerate().filter(|(_, c)| " ,/".contains(*c));
                self.replace(gaps.last().map_or(0, |(gap, _)| gap + 1), "");
                return true;
            }
            _ => return false,
        });
        true
    }

    /// Draws on the canvas's first row, scrolled so that the cursor shows.
    pub fn draw(&self, canvas: &mut Canvas, style: Style) {
        let style = style.underlined();
        canvas.fill(style);
        let scroll = self.0.visual_scroll((canvas.width() - 1).max(0) as usize) as i32;
        canvas.text(-scroll, 0, self.0.value(), style);
        let under = self.0.value().chars().nth(self.0.cursor()).unwrap_or(' ');
        let x = self.0.visual_cursor() as i32 - scroll;
        canvas.text(x, 0, &under.to_string(), style.reversed());
    }
}
