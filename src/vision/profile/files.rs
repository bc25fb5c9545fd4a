//! The files that a profile names: beside it, shipped in the binary, or in the installed client.

use std::io::Cursor;
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use image::{RgbaImage, imageops};
use include_dir::{Dir, include_dir};
use itertools::Itertools;

use super::source::{Home, Source, write};
use super::{Area, Client, ProfileError};
use crate::cards::Card;
use crate::text::{printable, quote};
use crate::vision::image_file;
use crate::vision::pixels::bounds;

static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// The variable that names the installed client's data folder.
const CLIENT_DATA: &str = "RAILBIRD_CLIENT_DATA";
const MAX_FILE_BYTES: u64 = 64 << 20;

enum Place {
    Disk(PathBuf),
    /// A path in [`TEMPLATES`].
    Shipped(String),
}

/// An error here is the problem alone, without the key that names the file.
impl Source {
    fn place(&self, name: &str) -> Result<Place, String> {
        if let Some(path) = name.strip_prefix("client:") {
            let client = self.spec.client.as_ref();
            let client = client.ok_or("a client: file needs a [client] table")?;
            return Ok(Place::Disk(client_folder(client)?.join(path)));
        }
        let path = Path::new(self.spec.templates.as_deref().unwrap_or("")).join(name);
        Ok(match &self.home {
            // A copy of a shipped profile works without a copy of its templates.
            Home::Folder(folder) if folder.join(&path).exists() || !is_shipped(&path) => {
                Place::Disk(folder.join(path))
            }
            _ => Place::Shipped(shipped_path(&path).unwrap_or_default()),
        })
    }

    fn read(&self, name: &str) -> Result<Vec<u8>, String> {
        let cannot = |why: &dyn std::fmt::Display| format!("cannot read {}: {why}", quote(name));
        match self.place(name)? {
            Place::Shipped(path) => TEMPLATES
                .get_file(path)
                .map(|file| file.contents().to_vec())
                .ok_or_else(|| cannot(&"it is not among the shipped templates")),
            Place::Disk(path) => match path.metadata() {
                Ok(found) if !found.is_file() => Err(cannot(&"it is not a file")),
                Ok(found) if found.len() > MAX_FILE_BYTES => Err(cannot(&"it is over 64 MB")),
                Err(error) if name.starts_with("client:") => Err(cannot(&format!(
                    "{error}; is {CLIENT_DATA}, or the installed client, the right one? For another version of the client, make a profile with `railbird calibrate auto`"
                ))),
                _ => fs::read(path).map_err(|error| cannot(&error)),
            },
        }
    }

    /// The names of the PNGs in `folder`, without their ending, in order.
    fn list(&self, folder: &str) -> Result<Vec<String>, String> {
        let cannot = |why: &dyn std::fmt::Display| format!("cannot list {}: {why}", quote(folder));
        let paths: Vec<PathBuf> = match self.place(folder)? {
            Place::Shipped(path) => {
                let found = TEMPLATES.get_dir(path);
                let found =
                    found.ok_or_else(|| cannot(&"it is not among the shipped templates"))?;
                found.files().map(|file| file.path().to_owned()).collect()
            }
            Place::Disk(path) => fs::read_dir(path)
                .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
                .map_err(|error| cannot(&error))?,
        };
        let names =
            (paths.iter()).filter_map(|path| path.file_name()?.to_str()?.strip_suffix(".png"));
        let shown = names.filter(|name| !name.starts_with('.'));
        Ok(shown.sorted().map(str::to_owned).collect())
    }

    /// A picture that the profile names, or the part of it to `crop`.
    pub fn picture(&self, name: &str, crop: Option<Area>) -> Result<RgbaImage, String> {
        let whole = image_file::decode(Cursor::new(self.read(name)?))
            .map_err(|problem| format!("{}: {problem}", quote(name)))?
            .into_rgba8();
        match crop {
            Some(area) => cropped(&whole, area).map_err(|why| format!("{}: {why}", quote(name))),
            None => Ok(whole),
        }
    }

    /// Every picture in `folder`, with its name up to any `-2` that marks a variant.
    pub fn pictures(&self, folder: &str) -> Result<Vec<(String, RgbaImage)>, String> {
        let load = |name: String| {
            let picture = self.picture(&format!("{folder}/{name}.png"), None)?;
            let glyph = name.split('-').next().unwrap_or_default();
            Ok((glyph.to_owned(), picture))
        };
        self.list(folder)?.into_iter().map(load).collect()
    }

    /// Copies every file that the profile names into `folder`, the client's art too, and gives the
    /// profile that names the copies. Saving that one is left to the caller.
    pub fn export(&self, folder: impl AsRef<Path>) -> Result<Source, ProfileError> {
        let (folder, failure) = (folder.as_ref(), |problem| self.failure(problem));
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
        .chain(spec.seek.iter_mut().map(|seek| &mut seek.overview));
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
            let names = self.list(glyphs).map_err(failure)?;
            wanted.extend(names.iter().map(|name| format!("{glyphs}/{name}.png")));
            *glyphs = local_name(glyphs);
            let copy = folder.join(glyphs);
            let cannot = |error| printable(&format!("cannot create {}: {error}", copy.display()));
            fs::create_dir_all(&copy).map_err(|error| ProfileError(cannot(error)))?;
        }
        for file in wanted {
            let bytes = self.read(&file).map_err(failure)?;
            write(&folder.join(local_name(&file)), &bytes)?;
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

pub(in crate::vision) fn cropped(whole: &RgbaImage, Area(part): Area) -> Result<RgbaImage, String> {
    let (width, height) = whole.dimensions();
    if !bounds(whole).encloses(part) {
        return Err(format!(
            "the part to crop is not inside its {width}x{height} pixels"
        ));
    }
    Ok(imageops::crop_imm(whole, part.x as u32, part.y as u32, part.width, part.height).to_image())
}

/// `../templates/NAME/FILE` as a path in [`TEMPLATES`].
fn shipped_path(path: &Path) -> Option<String> {
    let parts = path.strip_prefix("../templates").ok()?.components();
    let names = parts.filter_map(|part| match part {
        Component::Normal(name) => name.to_str(),
        _ => None,
    });
    Some(names.collect::<Vec<_>>().join("/"))
}

fn is_shipped(path: &Path) -> bool {
    shipped_path(path).is_some_and(|path| TEMPLATES.contains(path))
}

fn client_folder(client: &Client) -> Result<PathBuf, String> {
    if let Some(folder) = env::var_os(CLIENT_DATA).filter(|folder| !folder.is_empty()) {
        let shown = quote(&folder.to_string_lossy());
        let folder = PathBuf::from(folder);
        return folder.is_dir().then_some(folder).ok_or_else(|| {
            format!(
                "{CLIENT_DATA} is {shown}, which is not a folder; point it at {}'s data folder",
                client.name
            )
        });
    }
    let mut usual = (client.folders.iter()).map(|folder| match folder.strip_prefix("~/") {
        Some(rest) => env::home_dir().unwrap_or_default().join(rest),
        None => PathBuf::from(folder),
    });
    usual.find(|folder| folder.is_dir()).ok_or_else(|| {
        format!(
            "{} is not installed, and this profile reads its art; install it, or set {CLIENT_DATA} to its data folder (such as {})",
            client.name,
            client.folders.first().map_or("the one with its pictures", String::as_str),
        )
    })
}
