//! The replay screen: a folder's frames, each reading beside its label.

mod review;
mod view;

use std::path::Path;

use super::canvas::Canvas;
use super::screen::{Key, Keys, Message, Mouse, Reply, Screen, Targets};
use super::widgets::form::{Form, Setting, expand_home};
use super::widgets::input::Input;
use crate::vision::Profile;
use crate::vision::labels::Key as LabelKey;
use review::Review;
use view::{Cursor, Target};

pub struct Replay {
    form: Form,
    review: Option<Review>,
    cursor: Cursor,
    failure: Option<String>,
    targets: Targets<Target>,
}

impl Replay {
    pub fn new(data: Option<&Path>) -> Replay {
        let unreadable = data
            .map(|data| data.join("unreadable"))
            .filter(|folder| folder.is_dir());
        let folders = [Path::new(".")]
            .into_iter()
            .chain(unreadable.as_deref())
            .map(Path::display);
        let form = Form::new(vec![
            Setting::new(
                "Folder",
                "Type the folder of screenshots, or of a recording; Tab completes it.",
                folders,
            )
            .or_typed(),
            Setting::new(
                "Profile",
                "The client in the frames: a shipped profile, or type the path of your own.",
                Profile::shipped_names(),
            )
            .or_typed()
            .starting_at("practice"),
        ]);
        Replay {
            form,
            review: None,
            cursor: Cursor::default(),
            failure: None,
            targets: Targets::default(),
        }
    }

    fn review_key(&mut self, key: Key) -> Result<Reply, String> {
        let Some(review) = &mut self.review else {
            return Ok(Reply::Stay);
        };
        let field = LabelKey::ALL[self.cursor.field];
        let saved = |what: &str| Ok(Reply::Say(Message::Done(format!("{what}; u undoes it"))));
        if let Some(input) = &mut self.cursor.typing {
            match key {
                Key::Enter => {
                    review.correct(field, &input.text())?;
                    self.cursor.typing = None;
                    return saved("saved the label");
                }
                Key::Esc => self.cursor.typing = None,
                _ => _ = input.key(key),
            }
            return Ok(Reply::Stay);
        }
        let (at, count) = (review.at(), review.rows.len());
        match key.or_arrow() {
            Key::Esc | Key::Char('q') => return Ok(Reply::Back),
            Key::Char('o') => self.review = None,
            Key::Left => review.go_to(at.saturating_sub(1)),
            Key::Right | Key::Char(' ') => review.go_to(at + 1),
            key @ (Key::Home | Key::End | Key::PageUp | Key::PageDown) => {
                review.go_to(key.step(at, count).unwrap_or(at))
            }
            Key::Char(c @ ('n' | 'N')) => match review.next_difference(self.cursor.field, c == 'n')
            {
                Some((frame, field)) => {
                    review.go_to(frame);
                    self.cursor.field = field;
                }
                None if review.is_reading() => {
                    return Ok(Reply::Say(Message::Warning("no difference so far".into())));
                }
                None => {
                    return Ok(Reply::Say(Message::Done(
                        "every labelled field is read as labelled".into(),
                    )));
                }
            },
            Key::Char('v') => self.cursor.picture = !self.cursor.picture,
            Key::Enter | Key::Char('e') => {
                (self.cursor.typing, self.cursor.picture) = (
                    Some(Input::new(
                        &review
                            .row()
                            .and_then(|row| row.label.as_ref())
                            .map_or(String::new(), |label| label.text(field)),
                    )),
                    false,
                );
            }
            Key::Char('a') => {
                review.accept(&[field])?;
                return saved("labelled the field as it was read");
            }
            Key::Char('A') => {
                review.accept(&LabelKey::ALL)?;
                return saved("labelled every readable field as it was read");
            }
            Key::Char('u') | Key::Ctrl('z') => {
                review.undo()?;
                return Ok(Reply::Say(Message::Done("put the label back".into())));
            }
            key => {
                self.cursor.field = key
                    .step(self.cursor.field, LabelKey::ALL.len())
                    .unwrap_or(self.cursor.field)
            }
        }
        Ok(Reply::Stay)
    }
}

impl Screen for Replay {
    fn draw(&mut self, canvas: &mut Canvas) {
        if let Some(review) = &self.review {
            return view::draw(canvas, review, &self.cursor, &mut self.targets);
        }
        let introduction = "Reads each screenshot as the bot would, and compares that with the folder's labels.jsonl. `railbird play --record DIR` makes such a folder.";
        self.form.draw(canvas, "Replay", introduction);
    }

    fn key(&mut self, key: Key) -> Reply {
        self.failure = None;
        match key {
            _ if self.review.is_some() => {
                return self
                    .review_key(key)
                    .unwrap_or_else(|why| Reply::Say(Message::Error(why)));
            }
            _ if self.form.key(key) => {}
            Key::Enter => {
                let [folder, profile] = self.form.values().map(|path| expand_home(&path));
                self.review = Some(Review::start(folder.into(), profile));
            }
            _ => return Reply::Back,
        }
        Reply::Stay
    }

    fn mouse(&mut self, mouse: Mouse) -> Reply {
        match (&mut self.review, mouse) {
            (None, _) => self.form.mouse(mouse),
            (Some(review), Mouse::Press(at)) if self.cursor.typing.is_none() => {
                match self.targets.at(at) {
                    Some(Target::Frame(frame)) => review.go_to(frame),
                    Some(Target::Field(field)) => self.cursor.field = field,
                    None => {}
                }
            }
            _ => {}
        }
        Reply::Stay
    }

    fn paste(&mut self, text: &str) {
        match (&self.review, &mut self.cursor.typing) {
            (None, _) => self.form.paste(text),
            (Some(_), typing) => typing.iter_mut().for_each(|input| input.insert(text)),
        }
    }

    fn is_typing(&self) -> bool {
        self.cursor.typing.is_some() || self.form.is_typing()
    }

    fn keys(&self) -> Keys {
        match (&self.review, &self.cursor.typing) {
            (None, _) => self.form.keys(),
            (Some(_), Some(_)) => &[
                ("Enter", "save the label"),
                ("Ctrl-U", "erase"),
                ("Esc", "cancel"),
            ],
            (Some(_), None) => &[
                ("←→", "frame"),
                ("↑↓", "field"),
                ("n", "next difference"),
                ("Enter", "edit label"),
                ("a", "accept reading"),
                ("u", "undo"),
                ("v", "screenshot"),
                ("o", "other folder"),
                ("Esc", "menu"),
            ],
        }
    }

    fn help(&self) -> Keys {
        &[
            (
                "← → Home End",
                "another frame; PgUp and PgDn go ten at a time",
            ),
            ("↑ ↓", "another field"),
            ("n N", "the next or the previous difference"),
            ("Enter", "type the field's label; blank leaves it unchecked"),
            ("a A", "label the field, or the whole frame, as it was read"),
            ("u", "undo a correction; each is saved as it is made"),
            ("v", "the screenshot, with what was unreadable outlined"),
            ("o", "choose another folder or profile"),
            ("✓ ✗ ·", "a frame that agrees, differs, has no label"),
            ("Esc", "to the menu"),
        ]
    }

    fn message(&self) -> Option<Message> {
        Some(match (&self.failure, &self.review) {
            (Some(failure), _) => Message::error(failure),
            (None, None) => Message::Hint(self.form.hint().to_owned()),
            (None, Some(_)) if self.cursor.typing.is_some() => {
                Message::Hint(LabelKey::ALL[self.cursor.field].hint().to_owned())
            }
            (None, Some(review)) => view::message(review, LabelKey::ALL[self.cursor.field]),
        })
    }

    fn poll(&mut self) -> bool {
        let polled = self.review.as_mut().map_or(Ok(false), Review::poll);
        polled.unwrap_or_else(|failure| {
            (self.failure, self.review, self.cursor.typing) = (Some(failure), None, None);
            true
        })
    }

    fn is_busy(&self) -> bool {
        self.review.as_ref().is_some_and(Review::is_busy)
    }
}
