//! The dialogs that save and open named ranges and spots.

use ratatui::style::Stylize;

use super::canvas::Canvas;
use super::commands::{CLICK, Input, ROWS};
use super::screen::{Message, Reply, Screen};
use super::theme::Colour;
use super::widgets::cursor::Cursor;
use super::widgets::text_box::TextBox;
use crate::report::{fill, left};
use crate::study::{Entry, Library, Saved, TypedSpot};
use crate::text::quote;

/// Asks for the name to save under.
pub struct SaveDialog {
    library: Library,
    saved: Saved,
    name: TextBox,
    /// The name that the user has been told is taken.
    warned: Option<String>,
}

impl SaveDialog {
    pub fn new(library: &Library, saved: Saved) -> SaveDialog {
        SaveDialog {
            library: library.clone(),
            saved,
            name: TextBox::default(),
            warned: None,
        }
    }

    fn save(&mut self) -> anyhow::Result<Reply> {
        let (name, kind) = (self.name.text(), self.saved.kind());
        if self.warned.as_deref() != Some(name) && self.library.load(kind, name).is_ok() {
            self.warned = Some(name.to_owned());
            let question = format!("{} exists; Enter again replaces it", quote(name));
            return Ok(Reply::warn(question));
        }
        self.library.save(name, &self.saved)?;
        let done = format!("saved the {kind} {}; o opens it", quote(name));
        Ok(Reply::Close(Some(Message::Done(done))))
    }
}

impl Screen for SaveDialog {
    fn draw(&mut self, canvas: Canvas) -> Message {
        let title = format!("Save the {} as", self.saved.kind());
        self.name.draw_dialog(canvas, &title);
        Message::NONE
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        self.warned.take_if(|name| name != self.name.text());
        match self.name.dialog_commands(input, "save") {
            Reply::Submit => self.save().into(),
            reply => reply,
        }
    }
}

/// Lists what is saved.
pub struct OpenDialog {
    entries: Vec<Entry>,
    /// Why they could not be listed.
    failure: Option<Message>,
    cursor: Cursor,
    /// Whether the last key asked to delete, which the same key again confirms.
    deleting: bool,
}

impl OpenDialog {
    pub fn new(library: &Library) -> OpenDialog {
        let listed = library.list();
        OpenDialog {
            failure: listed.as_ref().err().map(Message::error),
            entries: listed.unwrap_or_default(),
            cursor: Cursor::default(),
            deleting: false,
        }
    }

    fn open(&mut self, at: usize) -> Option<Reply> {
        self.cursor.at = at;
        let entry = self.entries.get(at)?;
        let saved = entry.content.as_ref().ok()?;
        Some(Reply::Load(entry.name.clone(), Box::new(saved.clone())))
    }

    fn delete(&mut self, is_confirmed: bool) -> anyhow::Result<Reply> {
        let entry = self.entries.get(self.cursor.at);
        let Some(entry) = entry.filter(|entry| entry.content.is_ok()) else {
            return Ok(Reply::Stay);
        };
        if !is_confirmed {
            self.deleting = true;
            let question = format!("d again deletes {} for good", quote(&entry.name));
            return Ok(Reply::warn(question));
        }
        entry.delete()?;
        self.entries.remove(self.cursor.at);
        self.cursor.at = self.cursor.at.min(self.entries.len().saturating_sub(1));
        Ok(Reply::Stay)
    }
}

impl Screen for OpenDialog {
    fn draw(&mut self, canvas: Canvas) -> Message {
        let (theme, count) = (canvas.theme, self.entries.len());
        let height = (count as i32).clamp(5, 40) + 2;
        let dialog = canvas.centred((canvas.width() - 4).min(110), height);
        let inside = dialog.boxed("Saved ranges and spots");
        if count == 0 {
            inside.notice("Nothing is saved yet. s saves the spot in the calculator, and the range in the range editor.");
        }
        let columns = [left("").width(5), left("").width(24), fill("")];
        self.cursor.scroll(inside, columns, count, |at| {
            let entry = &self.entries[at];
            let content = match &entry.content {
                Ok(Saved::Range(range)) => theme.dim(range),
                Ok(Saved::Spot(spot)) => theme.dim(summary(spot)),
                Err(_) => theme.tint(Colour::BAD, "✗ cannot be read"),
            };
            let name = entry.name.clone().bold();
            cells![theme.dim(entry.kind), name, content]
        });
        match self.entries.get(self.cursor.at).map(|entry| &entry.content) {
            Some(Err(error)) => Message::Error(format!("kept as it is: {error}")),
            _ => self.failure.clone().unwrap_or(Message::NONE),
        }
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        let is_confirmed = input.is_press() && std::mem::take(&mut self.deleting);
        commands! { input;
            ROWS as key, "choose", "" => self.cursor.step(key, self.entries.len()),
            "Tab Shift-Tab" as key, "", "" => self.cursor.step(key, self.entries.len()),
            "Enter", "open", "" => self.open(self.cursor.at),
            CLICK as at, "", "" => self.cursor.under(at).map(|entry| self.open(entry)),
            "d Del", "delete", "" => self.delete(is_confirmed),
            "Esc | q", "close", "" => Reply::Close(None),
        }
    }
}

fn summary(spot: &TypedSpot) -> String {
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
