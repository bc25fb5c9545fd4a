//! One line of text being typed, with the editing keys of a shell.

use ratatui::style::Style;
use tui_input::InputRequest::{self, *};

use crate::text::printable;
use crate::tui::canvas::{Canvas, PLAIN, width};
use crate::tui::commands::{ABOVE, Input, PASTE, TYPE};
use crate::tui::screen::Reply;

/// Room for every combo with its own weight, several times over.
const MAX_CHARS: usize = 100_000;

#[derive(Clone, Debug, Default)]
pub struct TextBox {
    text: tui_input::Input,
    /// Whether the text is only a suggestion, which typing replaces.
    pub is_suggestion: bool,
}

impl TextBox {
    pub fn new(text: &str) -> Self {
        let mut text_box = Self::default();
        text_box.insert(text);
        text_box
    }

    pub fn text(&self) -> &str {
        self.text.value()
    }

    /// Inserts at the cursor, a long paste all at once. Line breaks and tabs become spaces.
    pub fn insert(&mut self, text: &str) {
        if std::mem::take(&mut self.is_suggestion) {
            self.text.reset();
        }
        self.replace(self.text.cursor(), &text.replace(char::is_whitespace, " "));
    }

    /// Puts `text` in place of what lies between `from` and the cursor.
    fn replace(&mut self, from: usize, text: &str) {
        let old = self.text().chars();
        let new = text.chars().take(MAX_CHARS - old.clone().count());
        let value = (old.clone().take(from).chain(new.clone())).chain(old.skip(self.text.cursor()));
        self.text = tui_input::Input::new(value.collect()).with_cursor(from + new.count());
    }

    /// A word is an item of a range, or a part of a path.
    fn erase_word(&mut self) {
        let before = (self.text().chars()).take(self.text.cursor().saturating_sub(1));
        let gaps = before.enumerate().filter(|(_, c)| " ,/".contains(*c));
        self.replace(gaps.last().map_or(0, |(gap, _)| gap + 1), "");
    }

    fn edit(&mut self, request: InputRequest) {
        self.text.handle(request);
    }

    /// Lists the editing keys; true if `input` was one.
    pub fn commands(&mut self, input: &mut Input) -> bool {
        let was_taken = input.is_taken();
        input.is_typing = true;
        commands! { input;
            TYPE as c, "", "" => self.insert(&c.to_string()),
            PASTE as text, "", "" => self.insert(&text),
            "←", "", "move the cursor" => self.edit(GoToPrevChar),
            "→", "", ABOVE => self.edit(GoToNextChar),
            "Home | Ctrl-A", "", ABOVE => self.edit(GoToStart),
            "End | Ctrl-E", "", ABOVE => self.edit(GoToEnd),
            "Bksp", "", "" => self.edit(DeletePrevChar),
            "Del", "", "" => self.edit(DeleteNextChar),
            "Ctrl-U", "erase", "erase to the start, or to the end" => self.edit(DeleteFromStart),
            "Ctrl-K", "", ABOVE => self.edit(DeleteTillEnd),
            "Ctrl-W", "", "erase a word" => self.erase_word(),
        };
        let is_edited = input.is_taken() && !was_taken;
        self.is_suggestion &= !is_edited;
        is_edited
    }

    /// Draws on the canvas's first row, scrolled so that the cursor shows.
    pub fn draw(&self, canvas: Canvas, style: Style) {
        let (row, style) = (canvas.row(0), style.underlined());
        let text: Vec<char> = printable(self.text()).chars().collect();
        let (before, after) = text.split_at(self.text.cursor());
        let under = after.first().map_or(" ".to_owned(), char::to_string);
        let mut room = row.width() - width(&under);
        let hidden = before.iter().rposition(|c| {
            room -= width(&c.to_string());
            room < 0
        });
        let before = String::from_iter(&before[hidden.map_or(0, |last| last + 1)..]);
        row.fill(Style::reset().patch(style));
        row.put(0, 0, &before, style);
        row.put(width(&before), 0, &String::from_iter(after), style);
        row.put(width(&before), 0, &under, style.reversed());
    }

    /// The keys of a box of its own, where Enter is said to `submit`.
    pub fn dialog_commands(&mut self, input: &mut Input, submit: &'static str) -> Reply {
        let reply = commands! { input;
            "Enter", submit, "" => Reply::Submit,
            "Esc", "cancel", "" => Reply::Close(None),
        };
        self.commands(input);
        reply
    }

    pub fn draw_dialog(&self, canvas: Canvas, title: &str) {
        self.draw(canvas.centred(48, 3).boxed(title), PLAIN);
    }
}
