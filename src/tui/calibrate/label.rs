//! Correcting the reading of one frame after another.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::anyhow;
use ratatui::text::Span;

use crate::replay::{Checked, Labeller};
use crate::report::{fill, left};
use crate::tui::canvas::{Canvas, FILL, PLAIN, length};
use crate::tui::commands::{ABOVE, CLICK, Input, Key, MOUSE, note};
use crate::tui::screen::{Message, Reply, Screen};
use crate::tui::widgets::cursor::Cursor;
use crate::tui::widgets::picture::{FOCUS, Outline, Viewport};
use crate::tui::widgets::text_box::TextBox;
use crate::vision::labels::{Key as Field, Label};
use crate::vision::{ImageFileError, Rect, bounds};

/// Pixels shown around a field's region.
const MARGIN: i32 = 6;
const MOST_ROWS: usize = 7;

/// The screen of `railbird label`. It zooms to whatever is being typed.
pub struct LabelScreen {
    labeller: Labeller,
    frame: usize,
    checked: Checked,
    label: Label,
    field: Cursor,
    text: TextBox,
    /// Whether there is typing that leaving the frame would lose.
    unsaved: bool,
    view: Viewport,
    saved: BTreeSet<PathBuf>,
}

impl LabelScreen {
    /// Starts at the first frame that has no label. There must be a frame and a field.
    pub fn new(labeller: Labeller) -> Result<LabelScreen, ImageFileError> {
        let set = &labeller.set;
        let frame = (set.files.iter().position(|it| set.labels.get(it).is_none())).unwrap_or(0);
        let (checked, label) = labeller.offer(&set.files[frame])?;
        let mut screen = LabelScreen {
            view: Viewport::new(bounds(&checked.frame.image)),
            labeller,
            frame,
            checked,
            label,
            field: Cursor::default(),
            text: TextBox::default(),
            unsaved: false,
            saved: BTreeSet::new(),
        };
        screen.offer_field();
        Ok(screen)
    }

    /// The frames that have been labelled.
    pub fn saved(&self) -> &BTreeSet<PathBuf> {
        &self.saved
    }

    fn key(&self) -> Field {
        self.labeller.keys[self.field.at]
    }

    fn offer_field(&mut self) {
        self.text = TextBox::new(&self.label.text(self.key()));
        self.text.is_suggestion = true;
        self.zoom_to_field();
    }

    /// The region being typed: in a list of seats, that of the seat that the typing has reached.
    fn focus(&self) -> Option<Rect> {
        let item = match self.text.is_suggestion {
            true => 0,
            false => format!("{}x", self.text.text()).split_whitespace().count() - 1,
        };
        self.labeller.place_of(&self.checked, self.key(), item)
    }

    fn zoom_to_field(&mut self) {
        let around = self.focus().map(|area| area.grown(MARGIN, MARGIN));
        (self.view).fit(around.unwrap_or(bounds(&self.checked.frame.image)));
    }

    fn commit(&mut self) -> anyhow::Result<()> {
        (self.label.set_text(self.key(), self.text.text())).map_err(|why| anyhow!(why))
    }

    fn step_field(&mut self, key: Key) -> anyhow::Result<()> {
        self.commit()?;
        self.field.step(key, self.labeller.keys.len());
        self.offer_field();
        Ok(())
    }

    /// Goes to the next frame in this direction that can be opened, and tells of one that cannot.
    fn turn(&mut self, by: isize) -> Reply {
        let (mut frame, mut reply) = (self.frame, Reply::Stay);
        while let Some(next) = frame.checked_add_signed(by)
            && let Some(file) = self.labeller.set.files.get(next)
        {
            match self.labeller.offer(file) {
                Ok(offer) => {
                    (self.checked, self.label) = offer;
                    (self.frame, self.field.at, self.unsaved) = (next, 0, false);
                    self.offer_field();
                    break;
                }
                Err(error) => (frame, reply) = (next, Reply::Say(Message::error(error))),
            }
        }
        reply
    }

    /// Saves the frame and goes on. The screen is left after the last.
    fn save(&mut self) -> anyhow::Result<Reply> {
        self.commit()?;
        let (path, frame) = (self.labeller.keep(&self.label)?, self.frame);
        let done = Reply::done(format!("labelled {}", path.display()));
        self.saved.insert(path);
        let reply = self.turn(1).or(done);
        Ok(if self.frame == frame {
            Reply::Back
        } else {
            reply
        })
    }

    fn warn_of_loss(&mut self) -> Reply {
        self.unsaved = false;
        Reply::warn("this frame is not saved: Ctrl-S saves it, the same key again drops it")
    }
}

impl Screen for LabelScreen {
    fn draw(&mut self, canvas: Canvas) -> Message {
        let (theme, keys, set) = (canvas.theme, &self.labeller.keys, &self.labeller.set);
        let rows = keys.len().min(MOST_ROWS) as i32;
        let [title, picture, fields] = canvas.rows([length(1), FILL, length(rows)]);
        let state = match set.labels.get(self.label.file()) {
            Some(_) => "labelled",
            None => "as read",
        };
        let place = format!(" {} of {}, {state}", self.frame + 1, set.files.len());
        let file = Span::styled(self.label.file(), theme.accent());
        title.line(spans![file, theme.dim(place)]);

        let outline = self.focus().map(|area| Outline(area, FOCUS));
        (self.view).draw(picture, &self.checked.frame.image, outline.as_slice());

        let columns = [left("").width(12), fill(""), fill("")];
        self.field.column = Some(0);
        let cells = self.field.scroll(fields, columns, keys.len(), |at| {
            let (text, read) = (self.label.text(keys[at]), self.checked.read.text(keys[at]));
            match read.is_empty() || read == text {
                true => cells![keys[at].name(), text],
                false => cells![keys[at].name(), text, theme.dim(format!("read: {read}"))],
            }
        });
        self.text.draw(cells[1], PLAIN);
        let hint = self.key().hint();
        Message::Hint(format!(
            "{hint}; ? for unreadable, blank to leave unchecked"
        ))
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        let is_last = self.field.at + 1 == self.labeller.keys.len();
        let reply = commands! { input;
            CLICK as at, "zoom", "zoom in on the picture; see all of it" => self.view.close_in(at),
            MOUSE as event, "", "" => _ = self.view.mouse(event),
            "Ctrl-W", "whole table", ABOVE => self.view.fit(bounds(&self.checked.frame.image)),
            "Enter", "save frame", "", if is_last => self.save(),
            "Enter" as key, "next field", "" => self.step_field(key),
            "↑↓ Tab | Shift-Tab" as key, "field", "another field" => self.step_field(key),
            "Ctrl-S", "save frame", "" => self.save(),
            "Esc PgDn PgUp", "", "", if self.unsaved => self.warn_of_loss(),
            "PgDn", "skip frame", "the next frame or the one before, unsaved" => self.turn(1),
            "PgUp", "back", ABOVE => self.turn(-1),
            "Esc", "finish", "" => Reply::Back,
            (note("hero_turn")), "", "y if the client is waiting for you, else n" => (),
            (note("hole, board")), "", "such as Ah Kd; none if folded, or if there are none" => (),
            (note("opponents")), "", "how many others are still in the hand" => (),
            (note("pot")), "", "with this street's bets; 142 stands for $1.42" => (),
            (note("to_call")), "", "on your turn what a call costs, and else blank" => (),
            (note("stack")), "", "the chips that you have behind" => (),
        };
        let focus = self.focus();
        if self.text.commands(input) {
            self.unsaved = true;
            if self.focus() != focus {
                self.zoom_to_field();
            }
        }
        reply
    }
}
