//! The dialogs that save and open named ranges and spots.

use super::canvas::{BOLD, Canvas, PLAIN};
use super::screen::{Key, Keys, Message, Mouse, Targets};
use super::theme::Ink;
use super::widgets::input::Input;
use super::widgets::window;
use crate::study::{Entry, Saved, Shelf, Spot};
use crate::text::quote;

/// A dialog over the calculator or the range editor.
pub struct Dialog {
    shelf: Shelf,
    /// What is to be saved, with the name so far. With nothing to save, the dialog opens an entry.
    saving: Option<(Saved, Input)>,
    entries: Vec<Entry>,
    cursor: usize,
    targets: Targets<usize>,
    /// Whether the last key asked to replace or delete, which the same key again confirms.
    confirming: bool,
    message: Option<Message>,
}

/// How a dialog ended.
pub enum Outcome {
    Cancelled,
    Stored(Message),
    Chosen(String, Saved),
}

impl Dialog {
    pub fn save(shelf: &Shelf, saved: Saved) -> Dialog {
        Dialog::new(shelf, Some((saved, Input::default())))
    }

    pub fn open(shelf: &Shelf) -> Dialog {
        let mut dialog = Dialog::new(shelf, None);
        match shelf.list() {
            Ok(entries) => dialog.entries = entries,
            Err(error) => dialog.message = Some(Message::error(error)),
        }
        dialog
    }

    fn new(shelf: &Shelf, saving: Option<(Saved, Input)>) -> Dialog {
        Dialog {
            shelf: shelf.clone(),
            saving,
            entries: Vec::new(),
            cursor: 0,
            targets: Targets::default(),
            confirming: false,
            message: None,
        }
    }

    pub fn is_typing(&self) -> bool {
        self.saving.is_some()
    }

    pub fn keys(&self) -> Keys {
        match self.saving {
            Some(_) => &[("Enter", "save"), ("Esc", "cancel")],
            None => &[
                ("↑↓", "choose"),
                ("Enter", "open"),
                ("d", "delete"),
                ("Esc", "close"),
            ],
        }
    }

    pub fn message(&self) -> Option<Message> {
        let damage = (self.entries.get(self.cursor)).and_then(|e| e.content.as_ref().err());
        let report = |error| Message::Error(format!("kept as it is: {error}"));
        self.message.clone().or(damage.map(report))
    }

    pub fn paste(&mut self, text: &str) {
        if let Some((_, name)) = &mut self.saving {
            name.insert(text);
            self.confirming = false;
        }
    }

    pub fn mouse(&mut self, mouse: Mouse) -> Option<Outcome> {
        let Mouse::Press(at) = mouse else { return None };
        self.cursor = self.targets.at(at)?;
        self.key(Key::Enter)
    }

    pub fn key(&mut self, key: Key) -> Option<Outcome> {
        let confirmed = std::mem::take(&mut self.confirming);
        self.message = None;
        let entry = self.entries.get(self.cursor);
        match (&mut self.saving, key) {
            (_, Key::Esc) | (None, Key::Char('q')) => return Some(Outcome::Cancelled),
            (Some((saved, name)), Key::Enter) => {
                let (name, kind) = (name.text(), saved.kind());
                if !confirmed && self.shelf.load(kind, &name).is_ok() {
                    self.confirm(format!("{} exists; Enter again replaces it", quote(&name)));
                } else if let Err(error) = self.shelf.save(&name, saved) {
                    self.message = Some(Message::error(error));
                } else {
                    let done = format!("saved the {} {}; o opens it", kind.name(), quote(&name));
                    return Some(Outcome::Stored(Message::Done(done)));
                }
            }
            (Some((_, name)), _) => _ = name.key(key),
            (None, Key::Enter) => {
                let saved = entry?.content.as_ref().ok()?.clone();
                return Some(Outcome::Chosen(entry?.name.clone(), saved));
            }
            (None, Key::Char('d') | Key::Delete) => {
                let entry = entry.filter(|entry| entry.content.is_ok())?;
                if !confirmed {
                    self.confirm(format!("d again deletes {} for good", quote(&entry.name)));
                } else if let Err(error) = entry.delete() {
                    self.message = Some(Message::error(error));
                } else {
                    self.entries.remove(self.cursor);
                    self.cursor = self.cursor.min(self.entries.len().saturating_sub(1));
                }
            }
            (None, _) => key.move_cursor(&mut self.cursor, self.entries.len()),
        }
        None
    }

    fn confirm(&mut self, question: String) {
        (self.confirming, self.message) = (true, Some(Message::Warning(question)));
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let theme = canvas.theme;
        if let Some((saved, name)) = &self.saving {
            let title = format!("Save the {} as", saved.kind().name());
            return name.draw(&mut canvas.dialog(&title, 48, 3), PLAIN);
        }
        let (entries, cursor, targets) = (&self.entries, self.cursor, &mut self.targets);
        let width = (canvas.width() - 4).min(110);
        let height = (entries.len() as i32).clamp(5, 40) + 2;
        let mut list = canvas.dialog("Saved ranges and spots", width, height);
        if entries.is_empty() {
            list.notice("Nothing is saved yet. s saves the spot in the calculator, and the range in the range editor.");
        }
        targets.clear();
        for (y, at) in (0..).zip(window(cursor, entries.len(), list.height())) {
            let entry = &entries[at];
            targets.add(list.rect(0, y, width, 1), at);
            let (summary, style) = match &entry.content {
                Ok(Saved::Range(range)) => (range.to_string(), theme.muted()),
                Ok(Saved::Spot(spot)) => (summary(spot), theme.muted()),
                Err(_) => ("✗ cannot be read".to_owned(), theme.ink(Ink::BAD)),
            };
            let styles = if at == cursor {
                [theme.selected(); 3]
            } else {
                [theme.muted(), BOLD, style]
            };
            list.part(0, y, width, 1).fill(styles[1]);
            list.text(0, y, entry.kind.name(), styles[0]);
            list.fit(7, y, 24, &entry.name, styles[1]);
            list.fit(33, y, width, &summary, styles[2]);
        }
    }
}

fn summary(spot: &Spot) -> String {
    let ranges = spot.players.iter().map(|player| match player.range.trim() {
        "" => "random",
        range => range,
    });
    let players = ranges.collect::<Vec<_>>().join(" vs ");
    match spot.board.trim() {
        "" => players,
        board => format!("{players} on {board}"),
    }
}
