//! A recording: each decision's frame, and every reading that the state machine took in.
//!
//! The folder holds numbered PNG files and [`INDEX`], whose first line is a [`Start`] and whose
//! other lines are [`Moment`]s. The readings between frames let [`Rerun`] give a strategy the same
//! history that it had.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use image::RgbImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use serde::{Deserialize, Serialize};

use super::journal::{Decided, Lines, Start, about};
use super::machine::{Conduct, Machine, Mode};
use super::report::{Command, Report};
use super::thinker::thinking;
use crate::game::{ActionKind, Chips};
use crate::store;
use crate::strategy::Strategy;
use crate::vision::Reading;
use crate::vision::profile::PlaySettings;

/// The name of a recording's index.
pub const INDEX: &str = "recording.jsonl";
/// The version of the format, which the index's first line states.
pub const VERSION: u32 = 1;

/// One line of the index after the first.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    /// What was read.
    pub reading: Reading,
    /// The frame's name in the folder, if it was kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The action taken on this reading.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decision: Option<Decided>,
}

/// A recording's index, as read back.
#[derive(Debug, Clone, PartialEq)]
pub struct Recording {
    /// What the run was started with.
    pub start: Start,
    /// What it saw and did, in order.
    pub moments: Vec<Moment>,
}

/// Why an index could not be read.
#[derive(Debug, thiserror::Error)]
pub enum RecordingError {
    /// The file is missing, too large or of a later version.
    #[error(transparent)]
    Store(#[from] store::StoreError),
    /// A line is damaged.
    #[error("{}, line {line}: {cause}", path.display())]
    #[allow(missing_docs)]
    Line {
        path: PathBuf,
        line: usize,
        cause: String,
    },
}

impl Recording {
    /// Reads the index in `folder`. A last line that a kill cut short is left out.
    pub fn open(folder: &Path) -> Result<Recording, RecordingError> {
        #[derive(Deserialize)]
        struct Version {
            version: u64,
        }
        const MOST_BYTES: u64 = 4 << 30;

        let path = folder.join(INDEX);
        let text = store::read_text(&path, MOST_BYTES)?;
        let damaged = |line: usize, error: serde_json::Error| {
            let cause = error.to_string().chars().take(120).collect();
            RecordingError::Line {
                path: path.clone(),
                line,
                cause,
            }
        };
        let mut lines = (1..)
            .zip(text.split_inclusive('\n'))
            .filter(|(_, line)| !line.trim().is_empty());
        let (number, first) = lines.next().unwrap_or((1, ""));
        let Version { version } =
            serde_json::from_str(first).map_err(|error| damaged(number, error))?;
        store::check_version(&path, version, VERSION)?;
        let start = serde_json::from_str(first).map_err(|error| damaged(number, error))?;
        let mut moments = Vec::new();
        for (number, line) in lines {
            match serde_json::from_str(line) {
                Ok(moment) => moments.push(moment),
                Err(_) if !line.ends_with('\n') => {}
                Err(error) => return Err(damaged(number, error)),
            }
        }
        Ok(Recording { start, moments })
    }
}

/// Writes `frame` as a PNG, whole or not at all, and gives its size.
pub(super) fn save_frame(path: &Path, frame: &RgbImage) -> io::Result<u64> {
    let mut png = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Sub);
    frame
        .write_with_encoder(encoder)
        .map_err(io::Error::other)?;
    let partial = path.with_extension("partial");
    let written = std::fs::write(&partial, &png).and_then(|()| std::fs::rename(&partial, path));
    if written.is_err() {
        let _ = std::fs::remove_file(&partial);
    }
    written
        .map(|()| png.len() as u64)
        .map_err(|error| about(path, error))
}

/// A recording being made.
#[derive(Debug)]
pub(super) struct Recorder {
    index: Lines,
    frames: u64,
    bytes_left: u64,
}

impl Recorder {
    pub fn create(folder: &Path, start: &Start, most_bytes: u64) -> io::Result<Recorder> {
        if folder.join(INDEX).exists() || folder.join(frame_name(1)).exists() {
            let message = format!(
                "{} holds a recording already; choose another folder",
                folder.display()
            );
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, message));
        }
        let mut index = Lines::create(folder.join(INDEX))?;
        let written = index.append(&Start {
            version: VERSION,
            ..start.clone()
        })?;
        Ok(Recorder {
            index,
            frames: 0,
            bytes_left: most_bytes.saturating_sub(written),
        })
    }

    /// Adds a moment. Returns false, having kept nothing, if it would pass the size cap.
    pub fn add(
        &mut self,
        reading: &Reading,
        frame: Option<&RgbImage>,
        decision: Option<&Decided>,
    ) -> io::Result<bool> {
        let file = frame.map(|_| frame_name(self.frames + 1));
        let path = self
            .index
            .path
            .with_file_name(file.as_deref().unwrap_or(INDEX));
        let moment = Moment {
            reading: reading.clone(),
            file,
            decision: decision.cloned(),
        };
        let picture = frame.map_or(Ok(0), |frame| save_frame(&path, frame))?;
        let size = picture + serde_json::to_vec(&moment)?.len() as u64 + 1;
        if size > self.bytes_left {
            if frame.is_some() {
                std::fs::remove_file(&path)?;
            }
            return Ok(false);
        }
        self.index.append(&moment)?;
        self.bytes_left -= size;
        self.frames += u64::from(frame.is_some());
        Ok(true)
    }
}

fn frame_name(number: u64) -> String {
    format!("{number:06}.png")
}

/// Drives a fresh state machine and a strategy through a recording.
pub struct Rerun {
    machine: Machine,
    strategy: Box<dyn Strategy>,
    seed: u64,
    settle: Duration,
    now: Duration,
}

impl Rerun {
    /// A rerun with this strategy and the seed of the recording.
    pub fn new(start: &Start, play: PlaySettings, strategy: Box<dyn Strategy>) -> Rerun {
        let settle = play.settle;
        let conduct = Conduct {
            play,
            time_limit: Duration::from_secs(8),
            mode: Mode::Watch,
            bank_at: None,
        };
        Rerun {
            machine: Machine::new(conduct),
            strategy,
            seed: start.seed,
            settle,
            now: Duration::ZERO,
        }
    }

    /// Takes the next moment, with its frame's fresh reading or else its own. Where the recording
    /// has a decision, gives the one made now, or `None` if the machine would not act on `reading`.
    /// The game goes on from the recorded action either way.
    pub fn feed(&mut self, moment: &Moment, reading: &Reading) -> Option<Decided> {
        self.machine.forget_turn();
        let mut command = self.step(reading, Duration::ZERO);
        // A recorded reading had held still: to settle, or for as long as it took to be believed.
        for wait in [self.settle, Duration::from_secs(60)] {
            if !matches!(command, Command::Decide(_)) {
                command = self.step(reading, wait);
            }
        }
        let mut now_decided = self.pass_on_reports();
        let recorded = moment.decision.as_ref()?;
        if let Command::Decide(question) = command {
            let decision = self
                .strategy
                .decide(&question.situation, &thinking(self.seed, &question));
            self.machine.decided(self.now, decision);
            now_decided = self.pass_on_reports();
        }
        if !recorded.dry_run {
            let added: Option<Chips> =
                (recorded.action != ActionKind::Fold).then_some(recorded.amount);
            self.machine.assume(added);
        }
        now_decided
    }

    fn step(&mut self, reading: &Reading, wait: Duration) -> Command {
        self.now += wait;
        self.machine.step(self.now, reading)
    }

    fn pass_on_reports(&mut self) -> Option<Decided> {
        let mut decided = None;
        for report in self.machine.reports() {
            match report {
                Report::Game(event) => self.strategy.observe(&event),
                Report::Acted(taken) => decided = Some(Decided::new(&taken, false)),
                _ => {}
            }
        }
        decided
    }
}
