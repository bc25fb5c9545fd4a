//! A recording: each decision's frame, and every reading that the state machine took in.
//!
//! The folder holds numbered PNG files and [`RECORDING_INDEX`], whose first line is a [`Start`] and whose
//! other lines are [`Moment`]s. The readings between frames let a rerun give a strategy the same
//! history that it had.

use std::collections::HashMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::history::journal::{Decided, RECORDING_INDEX, Start};
use crate::store::{self, StoreError};
use crate::vision::Reading;

/// The version of the format, which the index's first line states. In version 1, the strategy
/// `default` is the one that is now `exploit`.
pub const VERSION: u32 = 2;

/// One line of the index after the first.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Moment {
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
    pub start: Start,
    /// What it saw and did, in order.
    pub moments: Vec<Moment>,
    /// For each frame's name, its place among the moments.
    pub frames: HashMap<String, usize>,
}

impl Recording {
    /// Reads the index in `folder`. A last line that a kill cut short is left out.
    pub fn open(folder: &Path) -> Result<Recording, StoreError> {
        #[derive(Deserialize)]
        struct Version {
            version: u64,
        }
        const MOST_BYTES: u64 = 4 << 30;

        let path = folder.join(RECORDING_INDEX);
        let text = store::read_text(&path, MOST_BYTES)?;
        let damaged = |line: usize, error| {
            StoreError::damaged(&path, format!("line {line}: {}", store::json_cause(&error)))
        };
        let mut lines = (1..)
            .zip(text.split_inclusive('\n'))
            .filter(|(_, line)| !line.trim().is_empty());
        let (number, first) = lines.next().unwrap_or((1, ""));
        let Version { version } =
            serde_json::from_str(first).map_err(|error| damaged(number, error))?;
        store::check_version(&path, version, VERSION)?;
        let mut start: Start =
            serde_json::from_str(first).map_err(|error| damaged(number, error))?;
        if version == 1 && start.strategy.eq_ignore_ascii_case("default") {
            start.strategy = "exploit".into();
        }
        let mut moments: Vec<Moment> = Vec::new();
        for (number, line) in lines {
            match serde_json::from_str(line) {
                Ok(moment) => moments.push(moment),
                Err(_) if !line.ends_with('\n') => {}
                Err(error) => return Err(damaged(number, error)),
            }
        }
        let frames = (0..moments.len()).filter_map(|at| Some((moments[at].file.clone()?, at)));
        let frames = frames.collect();
        Ok(Recording {
            start,
            moments,
            frames,
        })
    }
}
