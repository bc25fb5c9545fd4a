//! A folder of frames being read in the background, and the corrections made to their labels.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};

use crate::replay::{Frame, FrameSet};
use crate::tui::job::{Change, Job, Task, Worker, apply};
use crate::tui::screen::Reply;
use crate::tui::widgets::cursor::Cursor;
use crate::vision::Profile;
use crate::vision::labels::{Difference, Key, Label};

/// One frame of the list. Only the frame on show keeps its picture.
#[derive(Default)]
pub struct Row {
    pub file: String,
    pub label: Option<Label>,
    /// What was read, or why the file could not be opened; `None` until its turn has come.
    pub read: Option<Result<Label, String>>,
    pub differences: Vec<Difference>,
}

impl Row {
    fn take(&mut self, read: Result<Label, String>) {
        self.read = Some(read);
        self.compare();
    }

    fn compare(&mut self) {
        self.differences = match (&self.label, &self.read) {
            (Some(label), Some(Ok(read))) => label.differences(read),
            _ => Vec::new(),
        };
    }

    pub fn label_text(&self, key: Key) -> String {
        (self.label.as_ref()).map_or(String::new(), |label| label.text(key))
    }

    /// The differences in one field; a field for all seats may have several.
    pub fn differences_in(&self, key: Key) -> impl Iterator<Item = &Difference> {
        (self.differences.iter()).filter(move |it| it.field.split('[').next() == Some(key.name()))
    }

    pub fn is_damaged(&self) -> bool {
        matches!(self.read, Some(Err(_)))
    }
}

#[derive(Default)]
pub struct Frames {
    source: Option<(Arc<FrameSet>, Arc<Profile>)>,
    pub rows: Vec<Row>,
    pub cursor: Cursor,
    /// The frame under the cursor.
    pub shown: Option<Frame>,
    /// Each corrected frame, with the label that it had before.
    corrections: Vec<(usize, Label)>,
    reading_all: Task<Frames>,
    reading_one: Task<Frames>,
}

impl Frames {
    pub fn read(folder: PathBuf, profile: String) -> Frames {
        Frames {
            reading_all: Task::run(move |worker| read_all(&folder, &profile, worker)),
            ..Frames::default()
        }
    }

    pub fn row(&self) -> Option<&Row> {
        self.rows.get(self.cursor.at)
    }

    /// How many frames are labelled or recorded, but not there.
    pub fn missing(&self) -> usize {
        self.source.as_ref().map_or(0, |(set, _)| set.missing.len())
    }

    pub fn is_reading(&self) -> bool {
        self.reading_all.is_running()
    }

    pub fn is_busy(&self) -> bool {
        self.is_reading() || self.reading_one.is_running()
    }

    pub fn go_to(&mut self, frame: usize) {
        let Some(((set, profile), row)) = self.source.clone().zip(self.rows.get(frame)) else {
            return;
        };
        if frame == self.cursor.at && self.shown.is_some() {
            return;
        }
        let file = row.file.clone();
        (self.cursor.at, self.shown) = (frame, None);
        self.reading_one = Job::start(move |worker| {
            // While a key is held down, most frames are passed before they could be read.
            std::thread::sleep(Duration::from_millis(40));
            if !worker.is_cancelled()
                && let Ok(checked) = set.check(&profile, &file)
            {
                worker.change(move |it: &mut Frames| {
                    it.rows[frame].take(Ok(checked.read));
                    it.shown = Some(checked.frame);
                });
            }
        });
    }

    /// The frame and field of the difference after or before the cursor, going round at the ends.
    pub fn next_difference(&self, field: usize, forward: bool) -> Option<(usize, usize)> {
        let (fields, all) = (Key::ALL.len(), self.rows.len() * Key::ALL.len());
        let here = self.cursor.at * fields + field;
        let places = (1..=all).map(|far| (here + if forward { far } else { all - far }) % all);
        let differs = |&(frame, field): &(usize, usize)| {
            let row = &self.rows[frame];
            row.differences_in(Key::ALL[field]).next().is_some() || field == 0 && row.is_damaged()
        };
        places.map(|it| (it / fields, it % fields)).find(differs)
    }

    /// Edits and saves the label of the frame under the cursor.
    pub fn correct(
        &mut self,
        edit: impl FnOnce(&mut Label) -> Result<(), String>,
    ) -> anyhow::Result<()> {
        let before = self.save(self.cursor.at, edit)?;
        self.corrections.push((self.cursor.at, before));
        Ok(())
    }

    /// Labels those of `keys` that were readable as they were read.
    pub fn accept(&mut self, keys: &[Key]) -> anyhow::Result<()> {
        let read = self.row().and_then(|row| row.read.clone()?.ok());
        let read = read.context("this frame has not been read")?;
        self.correct(|label| match label.accept(read, keys)? {
            0 => Err("that was unreadable; Enter lets you type its label".to_owned()),
            _ => Ok(()),
        })
    }

    pub fn undo(&mut self) -> anyhow::Result<()> {
        let (frame, before) = self.corrections.last().context("nothing to undo")?.clone();
        self.save(frame, |label| {
            *label = before;
            Ok(())
        })?;
        self.corrections.pop();
        self.go_to(frame);
        Ok(())
    }

    /// Gives the label that the frame had before.
    fn save(
        &mut self,
        frame: usize,
        edit: impl FnOnce(&mut Label) -> Result<(), String>,
    ) -> anyhow::Result<Label> {
        let open = self.source.as_ref().zip(self.rows.get_mut(frame));
        let ((set, _), row) = open.context("no frame is open yet")?;
        let (before, after) = set.correct(&row.file, edit)?;
        row.label = Some(after);
        row.compare();
        Ok(before)
    }

    pub fn poll(&mut self) -> Reply {
        let reply = apply(self.reading_all.take_all(), self);
        reply.or(apply(self.reading_one.take_all(), self))
    }
}

fn read_all(folder: &Path, profile: &str, worker: &Worker<Change<Frames>>) -> anyhow::Result<()> {
    let (set, name) = (Arc::new(FrameSet::open(folder)?), folder.display());
    ensure!(
        !set.files.is_empty(),
        "none of the frames that {name} labels is there"
    );
    let profile = Arc::new(Profile::load(profile).context("profile")?);
    let row = |file: &String| Row {
        file: file.clone(),
        label: set.expected(file),
        ..Row::default()
    };
    let rows = set.files.iter().map(row).collect();
    let source = Some((Arc::clone(&set), Arc::clone(&profile)));
    worker.change(|frames| {
        (frames.rows, frames.source) = (rows, source);
        frames.go_to(0);
    });
    let files = set.files.iter().take_while(|_| !worker.is_cancelled());
    for (at, file) in files.enumerate() {
        let read = set.check(&profile, file).map(|checked| checked.read);
        let read = read.map_err(|error| error.to_string());
        worker.change(move |frames| frames.rows[at].take(read));
    }
    Ok(())
}
