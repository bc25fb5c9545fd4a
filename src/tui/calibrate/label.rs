//! Correcting the reading of one frame after another.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crossterm::event::{Event, MouseButton, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::view::{Outline, View};
use crate::calibrate::bounds;
use crate::replay::{Checked, Labeller};
use crate::tui::canvas::{Canvas, PLAIN};
use crate::tui::screen::{Key, Keys, Message};
use crate::tui::widgets::footer::{draw_keys, draw_message};
use crate::tui::widgets::input::Input;
use crate::tui::widgets::window;
use crate::tui::{App, Exit, Theme};
use crate::vision::labels::{Key as Field, Label};
use crate::vision::{ImageFileError, Rect};

pub(super) const FOCUS: [u8; 3] = [255, 0, 255];
/// Pixels shown around a field's region.
const MARGIN: i32 = 6;
const MOST_ROWS: usize = 7;
pub(super) const KEYS: Keys = &[
    ("Enter", "next field"),
    ("↑↓", "field"),
    ("Ctrl-S", "save frame"),
    ("PgDn PgUp", "frame, unsaved"),
    ("Ctrl-W", "whole table"),
    ("click", "zoom"),
    ("Esc", "finish"),
];

/// The screen of `railbird label`. It zooms to whatever is being typed.
pub struct LabelScreen {
    labeller: Labeller,
    frame: usize,
    checked: Checked,
    label: Label,
    field: usize,
    input: Input,
    /// Whether the input still holds what was offered, which typing then replaces.
    offered: bool,
    /// Whether there is typing that leaving the frame would lose.
    unsaved: bool,
    pub(super) view: View,
    saved: BTreeSet<PathBuf>,
    theme: Theme,
    message: Option<Message>,
    exit: Option<Exit>,
}

impl LabelScreen {
    /// Starts at the first frame that has no label. There must be a frame and a field.
    pub fn new(labeller: Labeller, theme: Theme) -> Result<LabelScreen, ImageFileError> {
        let set = &labeller.set;
        let frame = set
            .files
            .iter()
            .position(|file| set.labels.get(file).is_none())
            .unwrap_or(0);
        let (checked, label) = labeller.offer(&set.files[frame])?;
        let mut screen = LabelScreen {
            view: View::new(bounds(&checked.frame.image)),
            labeller,
            frame,
            checked,
            label,
            field: 0,
            input: Input::default(),
            offered: true,
            unsaved: false,
            saved: BTreeSet::new(),
            theme,
            message: None,
            exit: None,
        };
        screen.enter(0);
        Ok(screen)
    }

    /// The frames that have been labelled.
    pub fn saved(&self) -> &BTreeSet<PathBuf> {
        &self.saved
    }

    fn key(&self) -> Field {
        self.labeller.keys[self.field]
    }

    fn enter(&mut self, field: usize) {
        self.field = field % self.labeller.keys.len();
        (self.input, self.offered) = (Input::new(&self.label.text(self.key())), true);
        self.zoom_to_field();
    }

    /// The region being typed: in a list of seats, that of the seat that the typing has reached.
    fn focus(&self) -> Option<Rect> {
        let typed = if self.offered {
            String::new()
        } else {
            self.input.text()
        };
        let item = format!("{typed}x").split_whitespace().count() - 1;
        self.labeller.place_of(&self.checked, self.key(), item)
    }

    fn zoom_to_field(&mut self) {
        let around = |area: Rect| area.grown(MARGIN, MARGIN);
        self.view.fit(
            self.focus()
                .map_or(bounds(&self.checked.frame.image), around),
        );
    }

    fn commit(&mut self) -> Result<(), String> {
        self.label.set_text(self.key(), &self.input.text())
    }

    /// Goes to the next frame in this direction that can be opened. False if there is none.
    fn turn(&mut self, by: isize) -> bool {
        let mut frame = self.frame;
        while let Some(next) = frame
            .checked_add_signed(by)
            .filter(|&next| next < self.labeller.set.files.len())
        {
            frame = next;
            match self.labeller.offer(&self.labeller.set.files[frame]) {
                Ok((checked, label)) => {
                    (self.frame, self.checked, self.label, self.unsaved) =
                        (frame, checked, label, false);
                    self.enter(0);
                    return true;
                }
                Err(error) => self.message = Some(Message::error(error)),
            }
        }
        false
    }

    fn save(&mut self) -> Result<(), String> {
        self.commit()?;
        let frame = self
            .labeller
            .keep(&self.label)
            .map_err(|error| error.to_string())?;
        self.message = Some(Message::Done(format!("labelled {}", frame.display())));
        self.saved.insert(frame);
        if !self.turn(1) {
            self.exit = Some(Exit::Quit);
        }
        Ok(())
    }

    pub(super) fn take_key(&mut self, key: Key) {
        self.message = None;
        if let Err(problem) = self.press(key) {
            self.message = Some(Message::Error(problem));
        }
    }

    pub(super) fn paste(&mut self, text: &str) {
        self.edit(true, |input| input.insert(text));
    }

    pub(super) fn message(&self) -> Message {
        let hint = format!(
            "{}; ? for unreadable, blank to leave unchecked",
            self.key().hint()
        );
        self.message.clone().unwrap_or(Message::Hint(hint))
    }

    fn press(&mut self, key: Key) -> Result<(), String> {
        let fields = self.labeller.keys.len();
        match key {
            Key::Ctrl('c') => self.exit = Some(Exit::Interrupted),
            Key::Esc | Key::PageDown | Key::PageUp if std::mem::take(&mut self.unsaved) => {
                return Err(
                    "this frame is not saved: Ctrl-S saves it, the same key again drops it".into(),
                );
            }
            Key::Esc => self.exit = Some(Exit::Quit),
            Key::PageDown => _ = self.turn(1),
            Key::PageUp => _ = self.turn(-1),
            Key::Ctrl('s') => self.save()?,
            Key::Enter if self.field + 1 == fields => self.save()?,
            Key::Enter | Key::Tab | Key::Down | Key::Up | Key::BackTab => {
                self.commit()?;
                let back = matches!(key, Key::Up | Key::BackTab);
                self.enter(self.field + if back { fields - 1 } else { 1 });
            }
            Key::Ctrl('w') => self.view.fit(bounds(&self.checked.frame.image)),
            _ => self.edit(matches!(key, Key::Char(_)), |input| _ = input.key(key)),
        }
        Ok(())
    }

    fn edit(&mut self, replaces: bool, change: impl FnOnce(&mut Input)) {
        let focus = self.focus();
        if std::mem::take(&mut self.offered) && replaces {
            self.input = Input::default();
        }
        change(&mut self.input);
        self.unsaved = true;
        if self.focus() != focus {
            self.zoom_to_field();
        }
    }

    /// The picture and the fields.
    pub(super) fn draw_frame(&mut self, canvas: &mut Canvas) {
        let (width, height, keys) = (canvas.width(), canvas.height(), &self.labeller.keys);
        let set = &self.labeller.set;
        let x = canvas.text(0, 0, self.label.file(), self.theme.accent());
        let state = if set.labels.get(self.label.file()).is_some() {
            "labelled"
        } else {
            "as read"
        };
        let title = format!("{} of {}, {state}", self.frame + 1, set.files.len());
        canvas.text(x + 1, 0, &title, self.theme.muted());

        let rows = keys.len().min(MOST_ROWS) as i32;
        let top = height - rows;
        for (y, field) in (top..).zip(window(self.field, keys.len(), rows)) {
            let (key, column) = (keys[field], (width - 14) / 2);
            canvas.text(
                0,
                y,
                key.name(),
                if field == self.field {
                    self.theme.accent()
                } else {
                    PLAIN
                },
            );
            if field == self.field {
                self.input.draw(&mut canvas.part(14, y, column, 1), PLAIN);
            } else {
                canvas.fit(14, y, column, &self.label.text(key), PLAIN);
            }
            let read = self.checked.read.text(key);
            if !read.is_empty() && read != self.label.text(key) {
                canvas.fit(
                    15 + column,
                    y,
                    column - 1,
                    &format!("read: {read}"),
                    self.theme.muted(),
                );
            }
        }
        let outline = self.focus().map(|area| Outline {
            area,
            colour: FOCUS,
        });
        let picture = &self.checked.frame.image;
        (canvas.part(0, 1, width, top - 1))
            .cells(|cells, buffer| self.view.draw(picture, outline.as_slice(), cells, buffer));
    }
}

impl App for LabelScreen {
    fn draw(&mut self, buffer: &mut Buffer) {
        let mut canvas = Canvas::new(buffer, self.theme);
        let (width, height) = (canvas.width(), canvas.height());
        self.draw_frame(&mut canvas.part(0, 0, width, height - 2));
        draw_message(&mut canvas.part(0, height - 2, width, 1), &self.message());
        draw_keys(&mut canvas.part(0, height - 1, width, 1), KEYS);
    }

    fn handle(&mut self, event: Event) -> bool {
        if let Some(key) = Key::pressed(&event) {
            self.take_key(key);
        }
        match event {
            Event::Mouse(event) if event.kind == MouseEventKind::Down(MouseButton::Left) => {
                self.view.close_in(Position::new(event.column, event.row));
            }
            Event::Mouse(event) => _ = self.view.mouse(event),
            Event::Paste(text) => self.paste(&text),
            _ => {}
        }
        true
    }

    fn poll(&mut self) -> bool {
        false
    }

    fn is_busy(&self) -> bool {
        false
    }

    fn exit(&self) -> Option<Exit> {
        self.exit
    }
}
