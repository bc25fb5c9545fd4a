//! A form's keys, and how it looks.

use ratatui::text::Span;

use super::field::{self, Fields, Row};
use super::path;
use crate::tui::canvas::{BOLD, Canvas, FILL, PLAIN, length, width};
use crate::tui::commands::{CLICK, Input, Key, PASTE, TYPE};
use crate::tui::screen::{Message, Reply, Screen};
use crate::tui::widgets::cursor::{Targets, step};
use crate::tui::widgets::tabs;
use crate::tui::widgets::text_box::TextBox;

/// Enter gives [`Reply::Submit`], and Esc [`Reply::Back`].
pub struct Form<F> {
    pub fields: F,
    title: &'static str,
    pub introduction: String,
    /// What Enter and Esc are said to do.
    labels: [&'static str; 2],
    /// Shown until the next key, in place of the field's hint.
    pub message: Option<Message>,
    cursor: usize,
    typing: Option<TextBox>,
    /// A field, and one of its options.
    targets: Targets<(usize, Option<usize>)>,
}

impl<F: Fields> Form<F> {
    pub fn new(title: &'static str, introduction: &str, fields: F) -> Form<F> {
        Form {
            fields,
            title,
            introduction: introduction.to_owned(),
            labels: ["start", "menu"],
            message: None,
            cursor: 0,
            typing: None,
            targets: Targets::default(),
        }
    }

    pub fn labelled(self, enter: &'static str, esc: &'static str) -> Form<F> {
        let labels = [enter, esc];
        Form { labels, ..self }
    }

    /// Moves to the first field that is blank and has no option; false if there is none.
    pub fn focus_missing(&mut self) -> bool {
        let is_missing = |row: &mut Row| row.text.trim().is_empty() && row.options.is_empty();
        let missing = (self.fields.all().into_iter()).position(|field| is_missing(field.row()));
        missing.inspect(|&at| self.focus(at)).is_some()
    }

    /// Ends any typing, once the fields or their texts have been replaced.
    pub fn stop_typing(&mut self) {
        (self.cursor, self.typing) = (self.cursor.min(self.fields.all().len() - 1), None);
    }

    fn row(&mut self) -> &mut Row {
        self.fields.all().swap_remove(self.cursor).row()
    }

    fn focus(&mut self, at: usize) {
        if at != self.cursor {
            self.message = self.fields.all()[at].reload().err().map(Message::error);
        }
        (self.cursor, self.typing) = (at, None);
    }

    fn step(&mut self, key: Key) {
        let count = self.fields.all().len();
        self.focus(step(key, self.cursor, count));
    }

    fn type_in(&mut self, text: String) {
        self.typing = Some(TextBox::new(&text));
    }

    fn click(&mut self, (field, option): (usize, Option<usize>)) {
        let chosen = option.map(|option| self.fields.all()[field].row().options[option].clone());
        self.focus(field);
        if let Some(text) = chosen {
            self.row().text = text;
        }
    }

    fn submit(&mut self) -> Reply {
        self.typing = None;
        Reply::Submit
    }
}

impl<F: Fields> Screen for Form<F> {
    fn draw(&mut self, canvas: Canvas) -> Message {
        let theme = canvas.theme;
        let rows: Vec<&mut Row> = self.fields.all().into_iter().map(|it| it.row()).collect();
        let count = rows.len() as i32;
        let labels = rows.iter().map(|row| width(&row.label) + 4);
        let label_width = labels.fold(12, i32::max);
        let spacing = 1 + i32::from(canvas.height() >= (2 * count + 6).max(16));
        let dialog = canvas.centred(96, spacing * (count + 1) + 6);
        let mut inside = dialog.boxed(self.title);
        if spacing == 2 || inside.height() >= count + 5 && count > 5 {
            inside = inside.below(1).paragraph(&self.introduction).below(1);
        }
        // In a low window, the fields scroll.
        let hidden = (spacing * self.cursor as i32 + 1 - inside.height()).max(0);

        self.targets = Targets::default();
        for (at, row) in rows.iter().enumerate() {
            let line = inside.row(spacing * at as i32 - hidden);
            let [label, value] = line.columns([length(label_width), FILL]);
            let (mark, label_style, chosen) = match at == self.cursor {
                true => ("▸", theme.accent(), theme.selected()),
                false => (" ", PLAIN, BOLD.underlined()),
            };
            label.line(Span::styled(format!("{mark} {}", row.label), label_style));
            self.targets.add(line, (at, None));
            match (&self.typing, row.chosen()) {
                (Some(text), _) if at == self.cursor => text.draw(value, BOLD),
                (_, None) => _ = value.line(Span::styled(format!(" {} ", row.text), chosen)),
                (_, option) => {
                    let names = row.options.iter().enumerate();
                    let places = tabs::named(value, names, option, chosen).0;
                    self.targets.extend(places, |option| (at, Some(option)));
                }
            }
        }
        let hint = Message::Hint(rows[self.cursor].hint.to_owned());
        self.message.clone().unwrap_or(hint)
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        if input.is_press() {
            self.message = None;
        }
        let ([enter, esc], typing, row) = (self.labels, self.typing.is_some(), self.row().clone());
        let (is_open, is_path) = (row.entry.is_some(), row.entry == Some(field::PATH));
        let reply = commands! { input;
            "Enter", enter, "" => self.submit(),
            "Tab", "complete the path", "", if typing && is_path
                => self.type_in(path::complete(&row.text, &row.options)),
            "↑↓ Tab | Shift-Tab" as key, "setting", "another setting" => self.step(key),
            "Home End PgUp PgDn" as key, "", "", if !typing => self.step(key),
            "←→" as key, "choose", "choose its value", if !typing && !row.options.is_empty()
                => self.row().step(key),
            TYPE as c, row.entry.unwrap_or(""), "", if !typing && is_open => self.type_in(c.into()),
            "Bksp", "", "edit the value", if !typing && is_open => self.type_in(row.text),
            // A file dropped on a terminal arrives quoted.
            PASTE as text, "", "", if is_open
                => self.typing.get_or_insert_default().insert(text.trim_matches(['\'', '"'])),
            CLICK as at, "", "" => self.targets.at(at).map(|target| self.click(target)),
            "Esc", "stop typing", "", if typing => self.typing = None,
            "Esc", esc, "" => Reply::Back,
        };
        if let Some(text) = &mut self.typing {
            text.commands(input);
            let text = text.text().to_owned();
            self.row().text = text;
        }
        reply
    }
}
