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
    /// The frames.
    pub set: FrameSet,
    /// What reads them.
    pub profile: Arc<Profile>,
    /// The fields to offer.
    pub keys: Vec<Key>,
    /// The folder of cases that frames are copied to, if they are not labelled where they are.
    pub into: Option<PathBuf>,
}

impl Labeller {
    /// Reads `file`, and gives the label to start from: its own if it has one, or else the reading.
    pub fn offer(&self, file: &str) -> Result<(Checked, Label), ImageFileError> {
        let checked = self.set.check(&self.profile, file)?;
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
            let buttons = &self.profile.spec().buttons;
            let index = buttons
                .iter()
                .position(|button| button.shows.contains(&meaning));
            index.map(|index| format!("buttons[{index}]."))
        };
        let prefixes = match key {
            Key::Hole => vec![format!("seats[{}].hole", hero?)],
            Key::Stack => vec![format!("seats[{}].stack", hero?)],
            Key::Board => vec!["table.board".to_owned()],
            Key::Pot => vec!["table.pot".to_owned(), "table.bets".to_owned()],
            Key::Blinds => vec!["table.small_blind".to_owned(), "table.big_blind".to_owned()],
            Key::ToCall => vec![button(Meaning::Call)?],
            Key::MinRaise => vec![button(Meaning::Raise)?],
            Key::SeatStates => vec![format!("seats[{item}].")],
            Key::SeatStacks => vec![format!("seats[{item}].stack")],
            Key::SeatBets => vec![format!("seats[{item}].bet")],
            _ => return None,
        };
        let regions = inspection.regions.iter();
        let own = regions.filter(|region| {
            prefixes
                .iter()
                .any(|prefix| region.name.starts_with(prefix))
        });
        own.map(|region| region.area).reduce(|a, b| {
            let (x, y) = (a.x.min(b.x), a.y.min(b.y));
            Rect::new(
                x,
                y,
                a.right().max(b.right()).abs_diff(x),
                a.bottom().max(b.bottom()).abs_diff(y),
            )
        })
    }

    /// Saves `label`, and gives the path of the frame that it now labels.
    pub fn keep(&mut self, label: &Label) -> Result<PathBuf, LabelsError> {
        label.check()?;
        let frame = self.set.path(label.file());
        let Some(folder) = &self.into else {
            Labels::save(&self.set.folder, label)?;
            self.set.labels = Labels::load(&self.set.folder)?;
            return Ok(frame);
        };
        let picture = fs::read(&frame).map_err(|cause| StoreError::Read {
            path: frame.clone(),
            cause,
        })?;
        let name = name_for(&frame, &picture, folder, &Labels::load(folder)?);
        write_atomic(&folder.join(&name), &picture)?;
        Labels::save(folder, &label.clone().renamed(&name))?;
        Ok(folder.join(name))
    }
}

/// The frame's own name, unless `folder` has a different picture, or only a label, under it.
fn name_for(frame: &Path, picture: &[u8], folder: &Path, labels: &Labels) -> String {
    let stem = frame.file_stem().unwrap_or_default().to_string_lossy();
    let extension = frame
        .extension()
        .map_or("png".into(), |extension| extension.to_string_lossy());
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
