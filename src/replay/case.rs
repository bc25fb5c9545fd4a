//! Turning a frame into a labelled case.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Checked, FrameSet};
use crate::store::{StoreError, write_atomic};
use crate::vision::labels::{Key, Label, Labels, LabelsError};
use crate::vision::profile::Meaning;
use crate::vision::{ImageFileError, Profile, Rect};

/// Offers readings for correction, and keeps the corrected ones.
#[derive(Debug, Clone)]
pub struct Labeller {
    pub set: FrameSet,
    /// What reads them. With none, nothing is offered.
    pub profile: Option<Arc<Profile>>,
    pub keys: Vec<Key>,
    /// The folder of cases that frames are copied to, if they are not labelled where they are.
    pub into: Option<PathBuf>,
}

impl Labeller {
    /// Reads `file`, and gives the label to start from: its own if it has one, or else the reading.
    pub fn offer(&self, file: &str) -> Result<(Checked, Label), ImageFileError> {
        let checked = match &self.profile {
            Some(profile) => self.set.check(profile, file)?,
            None => self.set.unread(file)?,
        };
        let label = self.set.labels.get(file).cloned();
        let label =
            label.unwrap_or_else(|| checked.read.clone().without_unreadable().only(&self.keys));
        Ok((checked, label))
    }

    /// Where the frame shows `key`; for a list of seats, where it shows seat `item`.
    pub fn place_of(&self, checked: &Checked, key: Key, item: usize) -> Option<Rect> {
        let inspection = checked.frame.sight.as_ref().ok()?;
        let hero = inspection.reading.hero.value().map(|seat| seat.index());
        let button = |meaning| {
            let buttons = &self.profile.as_ref()?.spec().buttons;
            let index = buttons.iter().position(|it| it.shows.contains(&meaning))?;
            Some(format!("buttons[{index}]."))
        };
        let prefixes = match key {
            Key::Hole => vec![format!("seats[{}].hole", hero?), "hole".to_owned()],
            Key::Stack => vec![format!("seats[{}].stack", hero?)],
            Key::Board => ["table.board", "board"].map(str::to_owned).into(),
            Key::Pot => ["table.pot", "table.bets"].map(str::to_owned).into(),
            Key::Blinds => vec!["table.small_blind".to_owned(), "table.big_blind".to_owned()],
            Key::ToCall => vec![button(Meaning::Call)?],
            Key::MinRaise => vec![button(Meaning::Raise)?],
            Key::SeatStates => vec![format!("seats[{item}].")],
            Key::SeatStacks => vec![format!("seats[{item}].stack")],
            Key::SeatBets => vec![format!("seats[{item}].bet")],
            _ => return None,
        };
        let is_own = |name: &str| prefixes.iter().any(|prefix| name.starts_with(prefix));
        let own = inspection.regions.iter().filter(|it| is_own(&it.name));
        Rect::around(own.map(|region| region.area))
    }

    /// Saves `label`, and gives the path of the frame that it now labels.
    pub fn keep(&mut self, label: &Label) -> Result<PathBuf, LabelsError> {
        label.check()?;
        let frame = Labels::update(self.folder(), |labels| self.put(labels, label))?;
        if self.into.is_none() {
            self.set.labels.put(label)?;
        }
        Ok(frame)
    }

    /// Saves all that was `offered` in one write, each after `correct`, and gives each with the path
    /// of its frame. A frame that has been labelled since it was offered starts from that label.
    pub fn keep_all<E: From<LabelsError>>(
        &self,
        offered: Vec<Label>,
        correct: impl Fn(&mut Label) -> Result<(), E>,
    ) -> Result<Vec<(PathBuf, Label)>, E> {
        // A mistaken correction is refused before a folder is made for it.
        for mut label in offered.iter().cloned() {
            correct(&mut label)?;
            label.check().map_err(LabelsError::from)?;
        }
        Labels::update(self.folder(), |labels| {
            let keep = |offered: Label| {
                let latest = labels.get(offered.file()).filter(|_| self.into.is_none());
                let mut label = latest.cloned().unwrap_or(offered);
                correct(&mut label)?;
                Ok((self.put(labels, &label)?, label))
            };
            offered.into_iter().map(keep).collect()
        })
    }

    fn folder(&self) -> &Path {
        self.into.as_ref().unwrap_or(&self.set.folder)
    }

    /// Puts `label` among `labels`, and its frame into their folder.
    fn put(&self, labels: &mut Labels, label: &Label) -> Result<PathBuf, LabelsError> {
        let frame = self.set.path(label.file());
        let Some(folder) = &self.into else {
            return labels.put(label).map(|()| frame);
        };
        let picture = fs::read(&frame).map_err(StoreError::reading(&frame))?;
        let name = name_for(&frame, &picture, folder, labels);
        labels.put(&label.clone().renamed(&name))?;
        write_atomic(&folder.join(&name), &picture)?;
        Ok(folder.join(name))
    }
}

impl FrameSet {
    /// Edits and saves the label of `file` as the folder has it now, and gives it before and after.
    pub fn correct(
        &self,
        file: &str,
        edit: impl FnOnce(&mut Label) -> Result<(), String>,
    ) -> anyhow::Result<(Label, Label)> {
        Labels::update(&self.folder, |labels| {
            let before = labels.get(file).cloned().or_else(|| self.expected(file));
            let before = before.unwrap_or_else(|| Label::new(file));
            let mut after = before.clone();
            edit(&mut after).map_err(anyhow::Error::msg)?;
            labels.put(&after)?;
            Ok((before, after))
        })
    }
}

/// The frame's own name, unless `folder` has a different picture, or only a label, under it.
fn name_for(frame: &Path, picture: &[u8], folder: &Path, labels: &Labels) -> String {
    let stem = frame.file_stem().unwrap_or_default().to_string_lossy();
    let extension = (frame.extension()).map_or("png".into(), |it| it.to_string_lossy());
    let mut name = format!("{stem}.{extension}");
    for copy in 2.. {
        match fs::read(folder.join(&name)) {
            Ok(there) if there == picture => break,
            Err(_) if labels.get(&name).is_none() => break,
            _ => name = format!("{stem}-{copy}.{extension}"),
        }
    }
    name
}
