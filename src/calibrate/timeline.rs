//! The order of a folder's frames, and the user's clicks between them.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::store::{StoreError, check_version, json_cause, read_text};
use crate::vision::profile::Area;

/// The name of the file in a folder of frames.
const TIMELINE_FILE: &str = "timeline.jsonl";
const VERSION: u32 = 1;
/// Room for a million entries.
const MAX_BYTES: u64 = 64 << 20;

/// Something that happened in the client's window.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Happening {
    /// It came to look like the frame of this name.
    Frame(String),
    /// The mouse's button went down at this pixel.
    Press([i32; 2]),
    /// It came up.
    Release([i32; 2]),
    /// The user drew this box around the pot, as a hint.
    Pot(Area),
    /// The user drew this one around the hero's stack.
    Stack(Area),
}

/// One line of the file. Each carries its own version, so that one recording can follow another.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    #[serde(default)]
    version: u32,
    /// The time since its recording began.
    pub ms: u64,
    /// What happened then.
    #[serde(flatten)]
    pub what: Happening,
}

impl Entry {
    /// `what` happened at `ms`.
    pub fn new(ms: u64, what: Happening) -> Entry {
        let version = VERSION;
        Entry { version, ms, what }
    }

    /// Adds it to the timeline of `folder`.
    pub fn append(&self, folder: &Path) -> Result<(), StoreError> {
        let path = folder.join(TIMELINE_FILE);
        let line = serde_json::to_string(self).map_err(io::Error::other);
        let file = File::options().create(true).append(true).open(&path);
        let written = file.and_then(|mut file| file.write_all((line? + "\n").as_bytes()));
        written.map_err(StoreError::writing(&path))
    }
}

/// The timeline of `folder`, which is empty if it has none.
pub fn read_timeline(folder: &Path) -> Result<Vec<Entry>, StoreError> {
    let path = folder.join(TIMELINE_FILE);
    if !path.exists() {
        return Ok(Vec::new());
    }
    let entry = |(line, number): (&str, usize)| {
        let damaged = |error| format!("line {number}: {}", json_cause(&error));
        let damaged = |error| StoreError::damaged(&path, damaged(error));
        let value: Value = serde_json::from_str(line).map_err(damaged)?;
        check_version(&path, value["version"].as_u64().unwrap_or(1), VERSION)?;
        serde_json::from_value(value).map_err(damaged)
    };
    let text = read_text(&path, MAX_BYTES)?;
    let lines = text.lines().zip(1..).filter(|it| !it.0.trim().is_empty());
    lines.map(entry).collect()
}
