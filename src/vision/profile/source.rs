//! A profile before its templates are loaded: opened, edited, saved and copied.

use std::fs;
use std::path::{Path, PathBuf};

use image::RgbaImage;

use super::error::{Mistake, ProfileError, tidied};
use super::files::{Files, Home, PROFILES};
use super::{Area, Spec, VERSION};
use crate::cards::Card;
use crate::store;
use crate::text::{printable, quote};

/// The name of the profile in a folder of its own, such as calibration fills.
pub const PROFILE_FILE: &str = "profile.toml";

const MAX_PROFILE_BYTES: u64 = 1 << 20;

/// A profile's text, and where the files that it names are.
#[derive(Debug, Clone)]
pub struct Source {
    /// What the profile says.
    pub spec: Spec,
    home: Home,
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

    /// The names of the profiles in the binary.
    pub fn shipped_names() -> Vec<&'static str> {
        let names = PROFILES
            .files()
            .filter_map(|file| file.path().to_str()?.strip_suffix(".toml"));
        let mut names: Vec<_> = names.collect();
        names.sort_unstable();
        names
    }

    /// Opens a shipped profile by name, a TOML file, or a folder with a `profile.toml`.
    pub fn open(name_or_path: impl AsRef<Path>) -> Result<Source, ProfileError> {
        let given = name_or_path.as_ref();
        let name = given.to_string_lossy();
        let shipped = PROFILES.get_file(format!("{}.toml", name.to_lowercase()));
        if let Some(text) = shipped.and_then(|file| file.contents_utf8()) {
            return Source::parse(
                text.to_owned(),
                format!("calibration/{name}.toml"),
                Home::Shipped,
            );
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
        let mistake = |key: String, error: &toml::de::Error| {
            let offset = error.span().map(|span| span.start);
            Mistake::new(key, tidied(error.message())).at(&file, &text, offset)
        };
        let table: toml::Table = text
            .parse()
            .map_err(|error| mistake(String::new(), &error))?;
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

    pub(in crate::vision) fn files(&self) -> Files<'_> {
        Files {
            spec: &self.spec,
            home: &self.home,
        }
    }

    pub(in crate::vision) fn explain(&self, mistake: &Mistake) -> ProfileError {
        mistake.in_file(&self.file, &self.text)
    }

    fn failure(&self, problem: String) -> ProfileError {
        self.explain(&Mistake::new("", problem))
    }

    /// The bytes of a file that the profile names.
    pub fn read(&self, file: &str) -> Result<Vec<u8>, ProfileError> {
        self.files()
            .read(file)
            .map_err(|problem| self.failure(problem))
    }

    /// A picture that the profile names, or the part of it to `crop`.
    pub fn picture(&self, file: &str, crop: Option<Area>) -> Result<RgbaImage, ProfileError> {
        self.files()
            .picture(file, crop)
            .map_err(|problem| self.failure(problem))
    }

    /// The pictures in a folder of glyphs, each with its glyph's name.
    pub fn pictures(&self, folder: &str) -> Result<Vec<(String, RgbaImage)>, ProfileError> {
        self.files()
            .pictures(folder)
            .map_err(|problem| self.failure(problem))
    }

    /// Writes the profile's text to `path`, which should be in the folder of its files.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), ProfileError> {
        let text = toml::to_string(&self.spec).map_err(|error| self.failure(error.to_string()))?;
        write(path.as_ref(), text.as_bytes())
    }

    /// Copies every file that the profile names into `folder`, the client's art too, and gives the
    /// profile that names the copies. Saving that one is left to the caller.
    pub fn export(&self, folder: impl AsRef<Path>) -> Result<Source, ProfileError> {
        let folder = folder.as_ref();
        let mut spec = self.spec.clone();
        let mut wanted = Vec::new();
        let marks = &mut spec.marks;
        let sets = [
            &mut marks.cards,
            &mut marks.dealer,
            &mut marks.actions,
            &mut marks.hero,
            &mut marks.buttons,
        ];
        let singles = (sets
            .into_iter()
            .flat_map(|set| &mut set.pictures)
            .map(|mark| &mut mark.file))
        .chain(spec.anchors.iter_mut().map(|anchor| &mut anchor.file))
        .chain(spec.backdrops.iter_mut().map(|backdrop| &mut backdrop.file))
        .chain(spec.seek.iter_mut().flat_map(|seek| seek.files()));
        for file in singles {
            wanted.push(std::mem::replace(file, local_name(file)));
        }
        for deck in &mut spec.decks {
            wanted.extend(Card::all().filter_map(|card| deck.face_file(card)));
            deck.faces = deck.faces.as_deref().map(local_name);
        }
        let folders = (spec.fonts.values_mut())
            .flat_map(|font| font.glyphs.iter_mut().chain(&mut font.other_glyphs))
            .chain(spec.decks.iter_mut().flat_map(|deck| &mut deck.glyphs));
        for glyphs in folders {
            let names = self
                .files()
                .list(glyphs)
                .map_err(|problem| self.failure(problem))?;
            wanted.extend(names.iter().map(|name| format!("{glyphs}/{name}.png")));
            *glyphs = local_name(glyphs);
            create_folder(&folder.join(glyphs))?;
        }
        for file in wanted {
            write(&folder.join(local_name(&file)), &self.read(&file)?)?;
        }
        (spec.templates, spec.client) = (None, None);
        Ok(Source::new(spec, folder))
    }
}

/// A name for the copy of `file` that cannot lead out of the folder.
fn local_name(file: &str) -> String {
    let parts = file
        .split(['/', '\\', ':'])
        .filter(|part| !matches!(*part, "" | "."));
    let parts = parts.map(|part| if part == ".." { "up" } else { part });
    parts.collect::<Vec<_>>().join("/")
}

fn create_folder(folder: &Path) -> Result<(), ProfileError> {
    fs::create_dir_all(folder).map_err(|error| {
        ProfileError(printable(&format!(
            "cannot create {}: {error}",
            folder.display()
        )))
    })
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), ProfileError> {
    store::write_atomic(path, bytes).map_err(|error| ProfileError(error.to_string()))
}
