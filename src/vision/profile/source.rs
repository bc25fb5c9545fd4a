//! A profile before its templates are loaded: opened, edited, saved and copied.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use itertools::Itertools;

use super::error::{Mistake, ProfileError, tidied};
use super::migrate::migrated;
use super::{Spec, VERSION};
use crate::store;
use crate::text::quote;

/// The name of the profile in a folder of its own, such as calibration fills.
pub const PROFILE_FILE: &str = "profile.toml";

const MAX_PROFILE_BYTES: u64 = 1 << 20;

static PROFILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/calibration");

/// Where a profile's own files are.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Home {
    Shipped,
    Folder(PathBuf),
}

/// A profile's text, and where the files that it names are.
#[derive(Debug, Clone)]
pub struct Source {
    pub spec: Spec,
    pub(super) home: Home,
    /// The file's name and text, by which a mistake is traced to its line.
    file: String,
    text: String,
}

impl Source {
    /// A new profile whose files are in `folder`.
    pub fn new(spec: Spec, folder: impl Into<PathBuf>) -> Source {
        let file = format!("profile {}", quote(&spec.name));
        Source {
            spec,
            home: Home::Folder(folder.into()),
            file,
            text: String::new(),
        }
    }

    pub fn shipped_names() -> Vec<&'static str> {
        let files = PROFILES.files().filter_map(|file| file.path().to_str());
        files
            .filter_map(|file| file.strip_suffix(".toml"))
            .sorted()
            .collect()
    }

    /// Opens a shipped profile by name, a TOML file, or a folder with a `profile.toml`.
    pub fn open(name_or_path: impl AsRef<Path>) -> Result<Source, ProfileError> {
        let given = name_or_path.as_ref();
        let name = given.to_string_lossy();
        let shipped = PROFILES.get_file(format!("{}.toml", name.to_lowercase()));
        if let Some(text) = shipped.and_then(|file| file.contents_utf8()) {
            let file = format!("calibration/{name}.toml");
            return Source::parse(text.to_owned(), file, Home::Shipped);
        }
        if !given.exists() {
            return Err(ProfileError(format!(
                "there is no profile {}; give a profile's file, or one of: {}",
                quote(&name),
                Source::shipped_names().join(", ")
            )));
        }
        let path = if given.is_dir() {
            given.join(PROFILE_FILE)
        } else {
            given.to_owned()
        };
        let text = store::read_text(&path, MAX_PROFILE_BYTES)
            .map_err(|error| ProfileError(error.to_string()))?;
        let folder = path.parent().unwrap_or(Path::new("")).to_owned();
        Source::parse(text, path.display().to_string(), Home::Folder(folder))
    }

    fn parse(text: String, file: String, home: Home) -> Result<Source, ProfileError> {
        let table: toml::Table = text
            .parse()
            .map_err(|error| mistake_in(&file, &text, String::new(), &error))?;
        // A newer format's keys would be unknown, which is the wrong thing to complain of.
        let problem = match table.get("version").and_then(toml::Value::as_integer) {
            Some(found) if found > VERSION.into() => Some(format!(
                "the profile has format version {found}, newer than the {VERSION} that this railbird reads; update railbird"
            )),
            Some(1..) => None,
            _ => Some(format!(
                "a profile starts with its format version: version = {VERSION}"
            )),
        };
        if let Some(problem) = problem {
            return Err(Mistake::new("version", problem).in_file(&file, &text));
        }
        let text = migrated(table).unwrap_or(text);
        let mistake = |key, error: &_| mistake_in(&file, &text, key, error);
        let parser =
            toml::Deserializer::parse(&text).map_err(|error| mistake(String::new(), &error))?;
        let spec = serde_path_to_error::deserialize(parser)
            .map_err(|error| mistake(error.path().to_string(), error.inner()))?;
        Ok(Source {
            spec,
            home,
            file,
            text,
        })
    }

    pub(in crate::vision) fn explain(&self, mistake: &Mistake) -> ProfileError {
        mistake.in_file(&self.file, &self.text)
    }

    /// The error for a `problem` that belongs to no key.
    pub fn failure(&self, problem: String) -> ProfileError {
        self.explain(&Mistake::new("", problem))
    }

    /// Writes the profile's text to `path`, which should be in the folder of its files.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), ProfileError> {
        let text = toml::to_string(&self.spec).map_err(|error| self.failure(error.to_string()))?;
        write(path.as_ref(), text.as_bytes())
    }
}

fn mistake_in(file: &str, text: &str, key: String, error: &toml::de::Error) -> ProfileError {
    let offset = error.span().map(|span| span.start);
    Mistake::new(key, tidied(error.message())).at(file, text, offset)
}

pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<(), ProfileError> {
    store::write_atomic(path, bytes).map_err(|error| ProfileError(error.to_string()))
}
