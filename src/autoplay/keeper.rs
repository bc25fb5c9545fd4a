//! What a session leaves on disk: its journal, a recording, and frames that it could not read.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use image::RgbImage;

use super::journal::{Decided, Entry, Lines, Start, about, timestamp};
use super::recording::{Recorder, save_frame};
use crate::vision::Reading;

/// Unreadable frames are kept until a run has saved this many,
const UNREADABLE_A_RUN: usize = 20;
/// or their folder holds this many.
const UNREADABLE_IN_ALL: usize = 200;

/// A session's files. The default keeps nothing.
#[derive(Debug, Default)]
pub struct Keeper {
    journal: Option<Lines>,
    recorder: Option<Recorder>,
    unreadable_folder: Option<PathBuf>,
    unreadable_saved: usize,
}

impl Keeper {
    /// Keeps a new journal, and unreadable frames, under `data_folder`.
    pub fn journal_in(&mut self, data_folder: &Path) -> io::Result<()> {
        self.journal = Some(Lines::create_in(&data_folder.join("journals"))?);
        self.unreadable_folder
            .get_or_insert_with(|| data_folder.join("unreadable"));
        Ok(())
    }

    /// Records into `folder`, until it holds `most_bytes`.
    pub fn record_in(&mut self, folder: &Path, start: &Start, most_bytes: u64) -> io::Result<()> {
        self.recorder = Some(Recorder::create(folder, start, most_bytes)?);
        self.unreadable_folder = Some(folder.join("unreadable"));
        Ok(())
    }

    /// Where the journal is.
    pub fn journal_path(&self) -> Option<&Path> {
        self.journal.as_ref().map(|journal| journal.path.as_path())
    }

    pub(super) fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    pub(super) fn entry(&mut self, entry: &Entry) -> io::Result<()> {
        self.journal
            .as_mut()
            .map_or(Ok(()), |journal| journal.append(entry).map(drop))
    }

    /// Adds to the recording; gives a notice when that reaches its cap.
    pub(super) fn record(
        &mut self,
        reading: &Reading,
        frame: Option<&RgbImage>,
        decision: Option<&Decided>,
    ) -> io::Result<Option<String>> {
        if let Some(recorder) = &mut self.recorder
            && !recorder.add(reading, frame, decision)?
        {
            self.recorder = None;
            return Ok(Some(
                "the recording has reached its size cap; play goes on unrecorded".to_owned(),
            ));
        }
        Ok(None)
    }

    /// Saves a frame that could not be read, and says where; `None` beyond the caps.
    pub(super) fn unreadable(&mut self, frame: &RgbImage) -> io::Result<Option<PathBuf>> {
        let Some(folder) = self
            .unreadable_folder
            .as_ref()
            .filter(|_| self.unreadable_saved < UNREADABLE_A_RUN)
        else {
            return Ok(None);
        };
        fs::create_dir_all(folder).map_err(|error| about(folder, error))?;
        if fs::read_dir(folder)?.count() >= UNREADABLE_IN_ALL {
            return Ok(None);
        }
        self.unreadable_saved += 1;
        let path = folder.join(format!(
            "{}-{}-{}.png",
            timestamp(),
            std::process::id(),
            self.unreadable_saved
        ));
        save_frame(&path, frame).map(|_| Some(path))
    }
}
