//! Named ranges and spots, one versioned file each, so that one damaged file costs one entry.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};

use super::TypedSpot;
use crate::cards::Range;
use crate::equity::Query;
use crate::store::{self, Lock, StoreError, Versioned};
use crate::text::quote;

/// Keeps a file's name under every system's limit, whatever the characters.
const MAX_NAME_CHARS: usize = 40;

#[derive(Clone, Debug, PartialEq)]
pub enum Saved {
    Range(Range),
    Spot(TypedSpot),
}

/// A range or a spot. Each kind has its own names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Range,
    Spot,
}

/// One file in the library.
#[derive(Debug)]
pub struct Entry {
    pub kind: Kind,
    /// The name that it was saved under; the file's, if it cannot be read.
    pub name: String,
    pub content: Result<Saved, StoreError>,
    path: PathBuf,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File<T> {
    name: String,
    content: T,
}

impl Versioned for File<String> {
    const VERSION: u32 = 1;
}

/// Version 2 adds the line, and lets a range be a name.
impl Versioned for File<TypedSpot> {
    const VERSION: u32 = 2;
}

/// The folder of saved ranges and spots.
#[derive(Clone, Debug)]
pub struct Library {
    /// `None` if the system has no data folder, which is reported when it is needed.
    folder: Option<PathBuf>,
}

impl Saved {
    pub fn kind(&self) -> Kind {
        match self {
            Saved::Range(_) => Kind::Range,
            Saved::Spot(_) => Kind::Spot,
        }
    }
}

impl Library {
    /// The library in the data folder, if there is one.
    pub fn within(data: Option<&Path>) -> Library {
        Library {
            folder: data.map(|data| data.join("saved")),
        }
    }

    /// Every entry, ranges first, by name.
    pub fn list(&self) -> Result<Vec<Entry>, StoreError> {
        let folder = self.folder.as_ref().ok_or(StoreError::NoDataDir)?;
        let unreadable = StoreError::reading(folder);
        let files = match fs::read_dir(folder) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            files => files.map_err(unreadable)?,
        };
        let mut entries = Vec::new();
        for file in files {
            let path = file.map_err(unreadable)?.path();
            let file_name = path.file_name().unwrap_or_default().to_string_lossy();
            let ours = |kind: &Kind| {
                file_name.starts_with(&kind.to_string()) && file_name.ends_with(".toml")
            };
            let Some(kind) = [Kind::Range, Kind::Spot].into_iter().find(ours) else {
                continue;
            };
            let (name, content) = match read(kind, &path) {
                Ok(Some((name, saved))) => (name, Ok(saved)),
                Ok(None) => continue,
                Err(error) => (file_name.into_owned(), Err(error)),
            };
            entries.push(Entry {
                kind,
                name,
                content,
                path,
            });
        }
        entries.sort_by_cached_key(|entry| (entry.kind, entry.name.to_lowercase()));
        Ok(entries)
    }

    /// What is saved under `name`, in any letter case.
    pub fn load(&self, kind: Kind, name: &str) -> anyhow::Result<Saved> {
        let (found, name) = (read(kind, &self.path(kind, name)?)?, quote(name));
        let missing = format!("nothing is saved as {name}; the panel lists what is");
        Ok(found.context(missing)?.1)
    }

    /// Saves under `name`, replacing an earlier entry but never a file that cannot be read.
    pub fn save(&self, name: &str, saved: &Saved) -> anyhow::Result<()> {
        let lock = Lock::wait(&self.path(saved.kind(), name)?)?;
        if let Err(why) = read(saved.kind(), lock.path()) {
            bail!("that name's file cannot be read and is kept; choose another name ({why})");
        }
        let name = name.trim().to_owned();
        match saved.clone() {
            Saved::Spot(content) => store::save(&lock, &File { name, content })?,
            Saved::Range(range) => {
                let content = range.to_string();
                store::save(&lock, &File { name, content })?
            }
        };
        Ok(())
    }

    fn path(&self, kind: Kind, name: &str) -> anyhow::Result<PathBuf> {
        let fits = (1..=MAX_NAME_CHARS).contains(&name.trim().chars().count());
        ensure!(fits, "a name needs 1 to {MAX_NAME_CHARS} characters");
        let escape = |c: char| match c {
            ' ' => "_".to_owned(),
            c if c == '-' || c.is_alphanumeric() || !c.is_ascii() => c.to_string(),
            c => format!("%{:02x}", u32::from(c)),
        };
        let stem: String = name.trim().to_lowercase().chars().map(escape).collect();
        let folder = self.folder.as_ref().ok_or(StoreError::NoDataDir)?;
        Ok(folder.join(format!("{kind}-{stem}.toml")))
    }
}

impl Entry {
    pub fn delete(&self) -> Result<(), StoreError> {
        let _lock = Lock::wait(&self.path)?;
        fs::remove_file(&self.path).map_err(StoreError::writing(&self.path))
    }
}

fn read(kind: Kind, path: &Path) -> Result<Option<(String, Saved)>, StoreError> {
    let damaged = |cause: String| StoreError::damaged(path, cause);
    match kind {
        Kind::Range => store::load::<File<String>>(path)?
            .map(|file| match file.content.parse::<Range>() {
                Ok(range) => Ok((file.name, Saved::Range(range))),
                Err(error) => Err(damaged(error.to_string())),
            })
            .transpose(),
        Kind::Spot => store::load::<File<TypedSpot>>(path)?
            .map(|file| match file.content.players.len() {
                2..=Query::MAX_PLAYERS => Ok((file.name, Saved::Spot(file.content))),
                count => Err(damaged(format!("a spot has 2 to 10 players, not {count}"))),
            })
            .transpose(),
    }
}
