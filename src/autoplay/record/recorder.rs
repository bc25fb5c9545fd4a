//! Keeps a table's recording, and frames that it could not read.

use std::path::{Path, PathBuf};
use std::{fs, io};

use image::RgbImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use walkdir::WalkDir;

use super::recording::{Moment, VERSION};
use crate::history::journal::{Decided, RECORDING_INDEX, Start};
use crate::store::{RecordFile, StoreError, fresh_name, write_private};
use crate::vision::Reading;

/// Unreadable frames are kept until a run has saved this many,
const UNREADABLE_A_RUN: usize = 20;
/// or their folder holds this many.
const UNREADABLE_IN_ALL: usize = 200;

/// A table's frames. The default keeps nothing.
#[derive(Debug, Default)]
pub struct Recorder {
    /// The recording's index, until it is full.
    index: Option<RecordFile>,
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

fn encode_png(frame: &RgbImage) -> io::Result<Vec<u8>> {
    let mut png = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Sub);
    frame
        .write_with_encoder(encoder)
        .map_err(io::Error::other)?;
    Ok(png)
}

/// Refuses a `folder` with any file that has the name of a recording's, or with `force` removes those
/// files. A recording cannot be made again, so not even `play`'s own is replaced unasked.
pub fn claim_recording(folder: &Path, force: bool) -> io::Result<()> {
    let is_frame = |name: &str| {
        let number = name.strip_suffix(".png").and_then(|it| it.parse().ok());
        number.is_some_and(|number| number > 0 && name == frame_name(number))
    };
    let entries = WalkDir::new(folder).min_depth(1).max_depth(2).into_iter();
    let is_in_the_way = |entry: &walkdir::DirEntry| match entry.file_name().to_string_lossy() {
        name if entry.file_type().is_dir() => name.starts_with("table-"),
        name => name == RECORDING_INDEX || is_frame(&name),
    };
    let entries = entries.filter_entry(is_in_the_way).flatten();
    for file in entries.filter(|entry| !entry.file_type().is_dir()) {
        if !force {
            let folder = folder.display();
            let message = format!(
                "{folder} holds a recording already, or files with its names; choose another folder, or add --force"
            );
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, message));
        }
        fs::remove_file(file.path()).map_err(StoreError::writing(file.path()))?;
    }
    Ok(())
}

impl Recorder {
    /// Keeps unreadable frames under `data_folder`, unless they go into a recording.
    pub fn keep_unreadable_in(&mut self, data_folder: &Path) {
        (self.unreadable_folder).get_or_insert_with(|| data_folder.join("unreadable"));
    }

    /// Records into `folder`, until it holds `most_bytes`.
    pub fn record_in(
        &mut self,
        folder: &Path,
        mut start: Start,
        most_bytes: u64,
    ) -> io::Result<()> {
        start.version = VERSION;
        let index = (self.index).insert(RecordFile::create(folder.join(RECORDING_INDEX))?);
        self.bytes_left = most_bytes.saturating_sub(index.append_json(&start)?);
        self.unreadable_folder = Some(folder.join("unreadable"));
        Ok(())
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
        let path = (moment.file.as_ref()).map(|file| index.path().with_file_name(file));
        if let Some((png, path)) = png.zip(path.as_ref()) {
            write_private(path, &png)?;
        }
        // A frame is of no use without its line.
        (index.append_json(&moment)).inspect_err(|_| _ = path.as_ref().map(fs::remove_file))?;
        self.frames += u64::from(path.is_some());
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
        fs::create_dir_all(folder).map_err(StoreError::writing(folder))?;
        if fs::read_dir(folder)?.count() >= UNREADABLE_IN_ALL {
            return Ok(String::new());
        }
        self.unreadable_saved += 1;
        let path = folder.join(fresh_name(folder, "png"));
        write_private(&path, &encode_png(frame)?)?;
        Ok(format!("; the frame is in {}", path.display()))
    }
}
