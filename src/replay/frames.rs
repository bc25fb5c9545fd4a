//! The frames that a path names, and what is expected of each.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use image::ImageFormat;

use crate::autoplay::Recording;
use crate::game::Seat;
use crate::history::journal::RECORDING_INDEX;
use crate::store::StoreError;
use crate::text::{joined, path_excerpt, quote};
use crate::vision::labels::{Label, Labels, LabelsError};
use crate::vision::{IMAGE_FORMATS, Reading};

#[derive(Debug, thiserror::Error)]
pub enum FramesError {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("{} holds no {IMAGE_FORMATS} frames", path_excerpt(.0))]
    Empty(PathBuf),
    #[error(transparent)]
    Labels(#[from] LabelsError),
}

/// One frame, or a folder of them.
#[derive(Debug, Clone)]
pub struct FrameSet {
    pub folder: PathBuf,
    /// The frames' names, sorted.
    pub files: Vec<String>,
    /// Frames that are labelled or recorded, but not there.
    pub missing: Vec<String>,
    /// The folder's other files, which may have been meant as frames, sorted.
    skipped: Vec<String>,
    pub labels: Labels,
    pub recording: Option<Recording>,
    /// The frames whose names are not UTF-8, by the names that they go by.
    misspelt: HashMap<String, PathBuf>,
}

impl FrameSet {
    /// The picture at `path`, or every picture in that folder and every frame that it labels.
    pub fn open(path: &Path) -> Result<FrameSet, FramesError> {
        let unreadable = StoreError::reading(path);
        let whole_folder = fs::metadata(path).map_err(unreadable)?.is_dir();
        let folder = match path.parent() {
            _ if whole_folder => path,
            Some(parent) if parent != Path::new("") => parent,
            _ => Path::new("."),
        };
        let labels = Labels::load(folder)?;
        let recorded = folder.join(RECORDING_INDEX).exists();
        let recording = recorded.then(|| Recording::open(folder)).transpose()?;

        let (mut files, mut missing) = (BTreeSet::new(), BTreeSet::new());
        let (mut misspelt, mut skipped) = (HashMap::new(), BTreeSet::new());
        let mut name = |path: &Path| {
            if path.file_name().is_some_and(|name| name.to_str().is_none()) {
                misspelt.insert(name_of(path), path.to_owned());
            }
            name_of(path)
        };
        if whole_folder {
            for entry in fs::read_dir(folder).map_err(unreadable)? {
                let path = entry.map_err(unreadable)?.path();
                if is_no_frame(&path) {
                    continue;
                }
                match ImageFormat::from_path(&path) {
                    Ok(format) if format.reading_enabled() => files.insert(name(&path)),
                    _ => skipped.insert(name_of(&path)),
                };
            }
            for file in labels.iter().map(Label::file) {
                let there = files.contains(file) || folder.join(file).is_file();
                if there { &mut files } else { &mut missing }.insert(file.to_owned());
            }
            let recorded = recording.iter().flat_map(|it| it.frames.keys());
            missing.extend(recorded.filter(|file| !files.contains(*file)).cloned());
        } else {
            files.insert(name(path));
        }
        if files.is_empty() && missing.is_empty() {
            return Err(FramesError::Empty(folder.to_owned()));
        }
        Ok(FrameSet {
            folder: folder.to_owned(),
            skipped: skipped.difference(&files).cloned().collect(),
            files: files.into_iter().collect(),
            missing: missing.into_iter().collect(),
            labels,
            recording,
            misspelt,
        })
    }

    /// A warning that names the files that are not read, if there are any.
    pub fn warning(&self) -> Option<String> {
        const NAMED: usize = 5;
        let names = joined(self.skipped.iter().take(NAMED).map(|it| quote(it)), ", ");
        let rest = match self.skipped.len() {
            0 => return None,
            1..=NAMED => String::new(),
            count => format!(" and {} more", count - NAMED),
        };
        Some(format!(
            "skipped {names}{rest}: a frame is named as a {IMAGE_FORMATS} file"
        ))
    }

    pub fn path(&self, file: &str) -> PathBuf {
        (self.misspelt.get(file).cloned()).unwrap_or_else(|| self.folder.join(file))
    }

    /// What `file` should read as: its label, or else what was readable when it was recorded.
    pub fn expected(&self, file: &str) -> Option<Label> {
        let recorded = || Some(Label::of(file, Some(self.recorded(file)?)).without_unreadable());
        self.labels.get(file).cloned().or_else(recorded)
    }

    /// The seat that the hero is known to have had in `file`.
    pub(super) fn hero(&self, file: &str) -> Option<Seat> {
        self.recorded(file)?.hero.value()
    }

    fn recorded(&self, file: &str) -> Option<&Reading> {
        let recording = self.recording.as_ref()?;
        Some(&recording.moments[*recording.frames.get(file)?].reading)
    }
}

fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

/// Whether nobody would take `path` for a frame: a folder, labels, a profile, notes, or a hidden
/// file such as the `._000.png` that macOS keeps beside each picture on some disks.
fn is_no_frame(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let known = ["jsonl", "json", "toml", "txt", "md"];
    let is_known = known.iter().any(|it| extension.eq_ignore_ascii_case(it));
    is_known || name_of(path).starts_with('.') || path.is_dir()
}
