//! A folder of frames being read in the background, and the corrections made to their labels.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;

use crate::replay::{Frame, FrameSet};

use crate::tui::job::{Job, Worker};
use crate::vision::Profile;
use crate::vision::labels::{Difference, Key, Label, Labels};

/// One frame's part in the review. Only the frame on show keeps its picture.
pub struct Row {
    pub file: String,
    pub label: Option<Label>,
    /// What was read, or why the file could not be opened; `None` until its turn has come.
    pub read: Option<Result<Label, String>>,
    pub differences: Vec<Difference>,
}

enum Update {
    Opened(Arc<FrameSet>, Arc<Profile>),
    Read(usize, Result<Label, String>),
    Failed(String),
}

pub struct Review {
    source: Option<(Arc<FrameSet>, Arc<Profile>)>,
    pub rows: Vec<Row>,
    at: usize,
    /// The frame under the cursor.
    pub shown: Option<Frame>,
    /// Each corrected frame, with the label that it had before.
    corrections: Vec<(usize, Label)>,
    reading_all: Job<Update>,
    reading_one: Job<(Label, Frame)>,
}

impl Row {
    fn compare(&mut self) {
        self.differences = match (&self.label, &self.read) {
            (Some(label), Some(Ok(read))) => label.differences(read),
            _ => Vec::new(),
        };
    }

    /// The differences in one field; a field for all seats may have several.
    pub fn differences_in(&self, key: Key) -> impl Iterator<Item = &Difference> {
        self.differences
            .iter()
            .filter(move |d| d.field.split('[').next() == Some(key.name()))
    }

    pub fn is_damaged(&self) -> bool {
        matches!(self.read, Some(Err(_)))
    }
}

impl Review {
    pub fn start(folder: PathBuf, profile: String) -> Review {
        Review {
            source: None,
            rows: Vec::new(),
            at: 0,
            shown: None,
            corrections: Vec::new(),
            reading_all: Job::start(move |worker| {
                if let Err(error) = read_all(&folder, &profile, worker) {
                    worker.send(Update::Failed(format!("{error:#}")));
                }
            }),
            reading_one: Job::default(),
        }
    }

    pub fn at(&self) -> usize {
        self.at
    }

    pub fn row(&self) -> Option<&Row> {
        self.rows.get(self.at)
    }

    pub fn set(&self) -> Option<&FrameSet> {
        self.source.as_ref().map(|(set, _)| &**set)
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
        if frame == self.at && self.shown.is_some() {
            return;
        }
        let file = row.file.clone();
        (self.at, self.shown) = (frame, None);
        self.reading_one = Job::start(move |worker| {
            // While a key is held down, most frames are passed before they could be read.
            std::thread::sleep(std::time::Duration::from_millis(40));
            if !worker.is_cancelled()
                && let Ok(checked) = set.check(&profile, &file)
            {
                worker.send((checked.read, checked.frame));
            }
        });
    }

    /// The frame and field of the difference after or before the cursor, going round at the ends.
    pub fn next_difference(&self, field: usize, forward: bool) -> Option<(usize, usize)> {
        let (fields, all) = (Key::ALL.len(), self.rows.len() * Key::ALL.len());
        let places = (1..=all)
            .map(|step| (self.at * fields + field + if forward { step } else { all - step }) % all);
        places
            .map(|place| (place / fields, place % fields))
            .find(|&(frame, field)| {
                let row = &self.rows[frame];
                row.differences_in(Key::ALL[field]).next().is_some()
                    || field == 0 && row.is_damaged()
            })
    }

    /// Sets one field of the frame's label from typed text.
    pub fn correct(&mut self, key: Key, text: &str) -> Result<(), String> {
        self.change(|label, _| label.set_text(key, text))
    }

    /// Labels those of `keys` that were readable as they were read.
    pub fn accept(&mut self, keys: &[Key]) -> Result<(), String> {
        self.change(|label, read| {
            let read = read
                .ok_or("this frame has not been read")?
                .clone()
                .without_unreadable();
            let readable: Vec<Key> = keys
                .iter()
                .copied()
                .filter(|&key| read.get(key).is_some())
                .collect();
            if readable.is_empty() {
                return Err("that was unreadable; Enter lets you type its label".to_owned());
            }
            readable
                .into_iter()
                .try_for_each(|key| label.set_text(key, &read.text(key)))
        })
    }

    pub fn undo(&mut self) -> Result<(), String> {
        let (frame, label) = self.corrections.last().cloned().ok_or("nothing to undo")?;
        self.save(frame, |now, _| {
            *now = label;
            Ok(())
        })?;
        self.corrections.pop();
        self.go_to(frame);
        Ok(())
    }

    fn change(
        &mut self,
        edit: impl FnOnce(&mut Label, Option<&Label>) -> Result<(), String>,
    ) -> Result<(), String> {
        let before = self.save(self.at, edit)?;
        self.corrections.push((self.at, before));
        Ok(())
    }

    /// Edits the frame's label as the file has it now, and gives the label that it had before.
    fn save(
        &mut self,
        frame: usize,
        edit: impl FnOnce(&mut Label, Option<&Label>) -> Result<(), String>,
    ) -> Result<Label, String> {
        let open = self.source.as_ref().zip(self.rows.get_mut(frame));
        let ((set, _), row) = open.ok_or("no frame is open yet")?;
        let saved = Labels::update(&set.folder, |labels| {
            let before = labels.get(&row.file).or(row.label.as_ref()).cloned();
            let before = before.unwrap_or_else(|| Label::new(&row.file));
            let mut label = before.clone();
            let read = row.read.as_ref().and_then(|read| read.as_ref().ok());
            edit(&mut label, read).map_err(anyhow::Error::msg)?;
            labels.put(&label)?;
            anyhow::Ok((before, label))
        });
        let (before, label) = saved.map_err(|error| error.to_string())?;
        row.label = Some(label);
        row.compare();
        Ok(before)
    }

    /// Whether there is something new to draw; an error if the folder or the profile cannot be opened.
    pub fn poll(&mut self) -> Result<bool, String> {
        let (was_busy, mut changed) = (self.is_busy(), false);
        while let Some(update) = self.reading_all.take() {
            changed = true;
            match update {
                Update::Failed(why) => return Err(why),
                Update::Read(frame, read) => self.take_reading(frame, read),
                Update::Opened(set, profile) => {
                    let row = |file: &String| Row {
                        file: file.clone(),
                        label: set.expected(file),
                        read: None,
                        differences: Vec::new(),
                    };
                    self.rows = set.files.iter().map(row).collect();
                    self.source = Some((set, profile));
                    self.go_to(0);
                }
            }
        }
        while let Some((read, frame)) = self.reading_one.take() {
            self.take_reading(self.at, Ok(read));

            (self.shown, changed) = (Some(frame), true);
        }
        Ok(changed || was_busy != self.is_busy())
    }

    fn take_reading(&mut self, frame: usize, read: Result<Label, String>) {
        self.rows[frame].read = Some(read);
        self.rows[frame].compare();
    }
}

fn read_all(
    folder: &std::path::Path,
    profile: &str,
    worker: &Worker<Update>,
) -> anyhow::Result<()> {
    let set = Arc::new(FrameSet::open(folder)?);
    anyhow::ensure!(
        !set.files.is_empty(),
        "none of the frames that {} labels is there",
        folder.display()
    );
    let profile = Arc::new(Profile::load(profile).context("profile")?);
    worker.send(Update::Opened(Arc::clone(&set), Arc::clone(&profile)));
    for (frame, file) in set
        .files
        .iter()
        .enumerate()
        .take_while(|_| !worker.is_cancelled())
    {
        let read = set.check(&profile, file).map(|checked| checked.read);
        worker.send(Update::Read(frame, read.map_err(|error| error.to_string())));
    }
    Ok(())
}
