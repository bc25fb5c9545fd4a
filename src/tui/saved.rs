//! The dialogs that save and open named ranges and spots.

use super::canvas::{BOLD, Canvas, PLAIN};
use super::screen::{Key, Keys, Message, Mouse, Targets};
use super::theme::Ink;
use super::widgets::input::Input;
use super::widgets::window;
use crate::analysis::{Entry, Saved, Shelf, Spot};
use crate::text::quote;

/// A dialog over the calculator or the range editor.
pub struct Dialog {
    shelf: Shelf,
    task: Task,
    /// Whether the last key asked to replace or delete, which the same key again confirms.
    confirming: bool,
    message: Option<Message>,
}

enum Task {
    Save(Saved, Input),
    Open {
        entries: Vec<Entry>,
        cursor: usize,
        targets: Targets<usize>,
    },
}

/// How a dialog ended.
pub enum Outcome {
    Cancelled,
    Stored(Message),
    Chosen(String, Saved),
}

impl Dialog {
    pub fn save(shelf: &Shelf, saved: Saved) -> Dialog {
        Dialog::new(shelf, Task::Save(saved, Input::default()), None)
    }

    pub fn open(shelf: &Shelf) -> Dialog {
        let (entries, message) = match shelf.list() {
            Ok(entries) => (entries, None),
            Err(error) => (Vec::new(), Some(Message::error(error))),
        };
        Dialog::new(
            shelf,
            Task::Open {
                entries,
                cursor: 0,
                targets: Targets::default(),
            },
            message,
        )
    }

    fn new(shelf: &Shelf, task: Task, message: Option<Message>) -> Dialog {
        Dialog {
            shelf: shelf.clone(),
            task,
            confirming: false,
            message,
        }
    }

    pub fn is_typing(&self) -> bool {
        matches!(self.task, Task::Save(..))
    }

    pub fn keys(&self) -> Keys {
        match self.task {
            Task::Save(..) => &[("Enter", "save"), ("Esc", "cancel")],
            Task::Open { .. } => &[
                ("↑↓", "choose"),
                ("Enter", "open"),
                ("d", "delete"),
                ("Esc", "close"),
            ],
        }
    }

    pub fn message(&self) -> Option<Message> {
        let damage = match &self.task {
            Task::Open {
                entries, cursor, ..
            } => entries.get(*cursor).and_then(|e| e.content.as_ref().err()),
            Task::Save(..) => None,
        };
        let report = |error| Message::Error(format!("kept as it is: {error}"));
        self.message.clone().or(damage.map(report))
    }

    pub fn paste(&mut self, text: &str) {
        if let Task::Save(_, name) = &mut self.task {
            name.insert(text);
            self.confirming = false;
        }
    }

    pub fn mouse(&mut self, mouse: Mouse) -> Option<Outcome> {
        let (
            Task::Open {
                cursor, targets, ..
            },
            Mouse::Press(at),
        ) = (&mut self.task, mouse)
        else {
            return None;
        };
        *cursor = targets.at(at)?;
        self.key(Key::Enter)
    }

    pub fn key(&mut self, key: Key) -> Option<Outcome> {
        let confirmed = std::mem::take(&mut self.confirming);
        self.message = None;
        match (&mut self.task, key) {
            (_, Key::Esc) | (Task::Open { .. }, Key::Char('q')) => return Some(Outcome::Cancelled),
            (Task::Save(saved, name), Key::Enter) => {
                let (name, kind) = (name.text(), saved.kind());
                if !confirmed && self.shelf.load(kind, &name).is_ok() {
                    self.confirm(format!("{} exists; Enter again replaces it", quote(&name)));
                    return None;
                }
                match self.shelf.save(&name, saved) {
                    Ok(()) => {
                        let done =
                            format!("saved the {} {}; o opens it", kind.name(), quote(&name));
                        return Some(Outcome::Stored(Message::Done(done)));
                    }
                    Err(error) => self.message = Some(Message::error(error)),
                }
            }
            (Task::Save(_, name), _) => _ = name.key(key),
            (
                Task::Open {
                    entries, cursor, ..
                },
                Key::Enter,
            ) => {
                let entry = entries.get(*cursor)?;
                return Some(Outcome::Chosen(
                    entry.name.clone(),
                    entry.content.as_ref().ok()?.clone(),
                ));
            }
            (
                Task::Open {
                    entries, cursor, ..
                },
                Key::Char('d') | Key::Delete,
            ) => {
                let entry = entries.get(*cursor).filter(|entry| entry.content.is_ok())?;
                if !confirmed {
                    let question = format!("d again deletes {} for good", quote(&entry.name));
                    self.confirm(question);
                } else if let Err(error) = entry.delete() {
                    self.message = Some(Message::error(error));
                } else {
                    entries.remove(*cursor);
                    *cursor = (*cursor).min(entries.len().saturating_sub(1));
                }
            }
            (
                Task::Open {
                    entries, cursor, ..
                },
                _,
            ) => *cursor = key.or_arrow().step(*cursor, entries.len())?,
        }
        None
    }

    fn confirm(&mut self, question: String) {
        (self.confirming, self.message) = (true, Some(Message::Warning(question)));
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let theme = canvas.theme;
        let (entries, cursor, targets) = match &mut self.task {
            Task::Save(saved, name) => {
                let title = format!("Save the {} as", saved.kind().name());
                return name.draw(&mut canvas.dialog(&title, 48, 3), PLAIN);
            }
            Task::Open {
                entries,
                cursor,
                targets,
            } => (entries, *cursor, targets),
        };
        let (width, height) = (
            (canvas.width() - 4).min(110),
            (entries.len() as i32).clamp(5, 40) + 2,
        );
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
