//! Keeps a session's journal, its hands, its recording, and frames that it could not read.

use std::path::{Path, PathBuf};
use std::{fs, io};

use image::RgbImage;

use super::files::{JsonLines, about, encode_png, write_whole};
use super::hands::Witness;
use super::journal::Journal;
use super::recording::{Moment, VERSION};
use crate::history::journal::{Decided, Line, RECORDING_INDEX, Start};
use crate::store::fresh_name;
use crate::vision::Reading;

/// Unreadable frames are kept until a run has saved this many,
const UNREADABLE_A_RUN: usize = 20;
/// or their folder holds this many.
const UNREADABLE_IN_ALL: usize = 200;

/// A table's files. The default keeps nothing.
#[derive(Debug, Default)]
pub struct Recorder {
    journal: Option<Journal>,
    pub hands: Witness,
    /// The recording's index, until it is full.
    index: Option<JsonLines>,
    frames: u64,
    bytes_left: u64,
    /// The frame that the open turn was decided on, and what vision read there.
    turn: Option<(Option<RgbImage>, Reading)>,
    unreadable_folder: Option<PathBuf>,
    unreadable_saved: usize,
}

fn frame_name(number: u64) -> String {
    format!("{number:06}.png")
}

impl Recorder {
    /// Keeps events and hands in `journal`, and unreadable frames under `data_folder`.
    pub fn journal_in(&mut self, journal: Journal, data_folder: &Path) {
        (self.unreadable_folder).get_or_insert_with(|| data_folder.join("unreadable"));
        self.journal = Some(journal);
    }

    /// Records into `folder`, until it holds `most_bytes`.
    pub fn record_in(
        &mut self,
        folder: &Path,
        mut start: Start,
        most_bytes: u64,
    ) -> io::Result<()> {
        if folder.join(RECORDING_INDEX).exists() || folder.join(frame_name(1)).exists() {
            let folder = folder.display();
            let message = format!("{folder} holds a recording already; choose another folder");
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, message));
        }
        start.version = VERSION;
        let index = (self.index).insert(JsonLines::create(folder, RECORDING_INDEX)?);
        self.bytes_left = most_bytes.saturating_sub(index.append(&start)?);
        self.unreadable_folder = Some(folder.join("unreadable"));
        Ok(())
    }

    pub fn entry(&mut self, line: &Line<'_>) -> io::Result<()> {
        let ended = self.hands.entry(line);
        (self.journal.as_ref()).map_or(Ok(()), |journal| journal.add(line, ended))
    }

    /// Holds on to a turn's frame and reading, until it is known what became of the turn.
    pub fn keep_turn(&mut self, frame: Option<&RgbImage>, reading: &Reading) {
        self.turn = (self.index.is_some()).then(|| (frame.cloned(), reading.clone()));
    }

    /// Records a reading, or with a `decision` the turn that was kept. Gives a notice in place of
    /// passing the size cap.
    pub fn record(
        &mut self,
        reading: &Reading,
        decision: Option<&Decided>,
    ) -> io::Result<Option<String>> {
        if decision.is_none() {
            self.hands.see(reading);
        }
        let Some(index) = &mut self.index else {
            return Ok(None);
        };
        let turn = decision.and_then(|_| self.turn.take());
        let (frame, reading) = turn.unwrap_or_else(|| (None, reading.clone()));
        let png = frame.as_ref().map(encode_png).transpose()?;
        let moment = Moment {
            reading,
            file: png.as_ref().map(|_| frame_name(self.frames + 1)),
            decision: decision.cloned(),
        };
        let size = png.as_ref().map_or(0, Vec::len) + serde_json::to_vec(&moment)?.len() + 1;
        let Some(bytes_left) = self.bytes_left.checked_sub(size as u64) else {
            self.index = None;
            let notice = "the recording has reached its size cap; play goes on unrecorded";
            return Ok(Some(notice.to_owned()));
        };
        if let Some((png, file)) = png.zip(moment.file.as_ref()) {
            write_whole(&index.path.with_file_name(file), &png)?;
            self.frames += 1;
        }
        index.append(&moment)?;
        self.bytes_left = bytes_left;
        Ok(None)
    }

    /// Saves a frame that could not be read, within the caps, and gives the end of a sentence that
    /// says where.
    pub fn save_unreadable(&mut self, frame: Option<&RgbImage>) -> io::Result<String> {
        let frame = frame.filter(|_| self.unreadable_saved < UNREADABLE_A_RUN);
        let Some((frame, folder)) = frame.zip(self.unreadable_folder.as_ref()) else {
            return Ok(String::new());
        };
        fs::create_dir_all(folder).map_err(|error| about(folder, error))?;
        if fs::read_dir(folder)?.count() >= UNREADABLE_IN_ALL {
            return Ok(String::new());
        }
        self.unreadable_saved += 1;
        let path = folder.join(fresh_name(folder, "png"));
        write_whole(&path, &encode_png(frame)?)?;
        Ok(format!("; the frame is in {}", path.display()))
    }
}
