//! The replay screen: a folder's frames, each reading beside its label.

mod frames;
mod view;

use std::path::{Path, PathBuf};

use ratatui::layout::Position;

use super::canvas::Canvas;
use super::commands::{ABOVE, CLICK, Input, Key, note};
use super::form::{Field, Form, Launcher};
use super::screen::{Message, Reply, Screen};
use super::widgets::cursor::{Cursor, step};
use super::widgets::text_box::TextBox;
use crate::vision::labels::Key as LabelKey;
use frames::Frames;

pub type ReplayScreen = Launcher<FolderFields, Replay>;

fields! {
    pub struct FolderFields {
        folder: Field<PathBuf>,
        profile: Field<String>,
    }
}

pub fn screen(data: Option<&Path>) -> ReplayScreen {
    const INTRODUCTION: &str = "Reads each screenshot as the bot would, and compares that with \
        the folder's labels.jsonl. `railbird play --record DIR` makes such a folder.";
    const FOLDER: &str = "Type the folder of screenshots, or of a recording; Tab completes it.";
    const PROFILE: &str =
        "The client in the frames: a shipped profile, or type the path of your own.";
    let mut folder = Field::path("Folder", FOLDER).option(".", ".".into());
    if let Some(unreadable) = (data.map(|it| it.join("unreadable"))).filter(|it| it.is_dir()) {
        folder = folder.option(unreadable.display(), unreadable.clone());
    }
    let profile = Field::profile(PROFILE);
    let form = Form::new("Replay", INTRODUCTION, FolderFields { folder, profile });
    Launcher::new(form, |fields| {
        Ok(Replay {
            frames: Frames::read(fields.folder.value()?, fields.profile.value()?),
            ..Replay::default()
        })
    })
}

#[derive(Default)]
pub struct Replay {
    frames: Frames,
    /// The row in [`LabelKey::ALL`].
    field: Cursor,
    typing: Option<TextBox>,
    /// Whether the screenshot takes the place of the fields.
    shows_picture: bool,
}

impl Replay {
    fn key(&self) -> LabelKey {
        LabelKey::ALL[self.field.at]
    }

    fn go_to_difference(&mut self, forward: bool) -> Reply {
        let Some((frame, field)) = self.frames.next_difference(self.field.at, forward) else {
            return match self.frames.is_reading() {
                true => Reply::warn("no difference so far"),
                false => Reply::done("every labelled field is read as labelled"),
            };
        };
        self.field.at = field;
        self.frames.go_to(frame);
        Reply::Stay
    }

    fn start_typing(&mut self) {
        let text = self.frames.row().map(|row| row.label_text(self.key()));
        (self.typing, self.shows_picture) = (text.as_deref().map(TextBox::new), false);
    }

    fn save_typed(&mut self, text: &str) -> anyhow::Result<Reply> {
        let key = self.key();
        self.frames.correct(|label| label.set_text(key, text))?;
        self.typing = None;
        Ok(Reply::done("saved the label; u undoes it"))
    }

    fn accept(&mut self, keys: &[LabelKey], what: &str) -> anyhow::Result<Reply> {
        self.frames.accept(keys)?;
        let done = format!("labelled {what} as it was read; u undoes it");
        Ok(Reply::done(done))
    }

    fn click(&mut self, at: Position) {
        if let Some(frame) = self.frames.cursor.under(at) {
            self.frames.go_to(frame);
        } else if let Some(field) = self.field.under(at).filter(|_| !self.shows_picture) {
            self.field.at = field;
        }
    }
}

impl Screen for Replay {
    fn draw(&mut self, canvas: Canvas) -> Message {
        self.draw_frames(canvas);
        match self.typing {
            Some(_) => Message::Hint(self.key().hint().to_owned()),
            None => self.message(),
        }
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        if let Some(text) = &mut self.typing {
            text.commands(input);
            let text = text.text().to_owned();
            return commands! { input;
                "Enter", "save the label", "" => self.save_typed(&text),
                "Esc", "cancel", "" => self.typing = None,
            };
        }
        let (frame, count) = (self.frames.cursor.at, self.frames.rows.len());
        commands! { input;
            "←→ | hl Space" as key, "frame", "another frame; PgUp and PgDn go ten at a time"
                => self.frames.go_to(match key {
                    Key::Left | Key::Char('h') => frame.saturating_sub(1),
                    _ => frame + 1,
                }),
            "Home End | PgUp PgDn" as key, "", ABOVE => self.frames.go_to(step(key, frame, count)),
            "↑↓ | jk Tab Shift-Tab" as key, "field", "another field"
                => self.field.step(key, LabelKey::ALL.len()),
            CLICK as at, "", "" => self.click(at),
            "n", "next difference", "the next or the previous difference"
                => self.go_to_difference(true),
            "N", "", ABOVE => self.go_to_difference(false),
            "Enter | e", "edit label", "type the field's label; blank leaves it unchecked"
                => self.start_typing(),
            "a", "accept reading", "label the field, or the whole frame, as it was read"
                => self.accept(&[self.key()], "the field"),
            "A", "", ABOVE => self.accept(&LabelKey::ALL, "every readable field"),
            "u | Ctrl-Z", "undo", "undo a correction; each is saved as it is made"
                => self.frames.undo().map(|()| Reply::done("put the label back")),
            "v", "screenshot", "the screenshot, with what was unreadable outlined"
                => self.shows_picture ^= true,
            "o", "other folder", "choose another folder or profile" => Reply::Close(None),
            (note("✓ ✗ ·")), "", "a frame that agrees, differs, has no label" => (),
            "Esc | q", "menu", "to the menu" => Reply::Back,
        }
    }

    fn poll(&mut self) -> Reply {
        self.frames.poll()
    }

    fn is_busy(&self) -> bool {
        self.frames.is_busy()
    }
}
