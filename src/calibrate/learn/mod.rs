//! Templates cut from labelled frames.

mod cards;
mod empty;
mod fonts;
mod lettering;
mod samples;
mod taught;
mod variants;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::DynamicImage;
use rayon::prelude::*;

use super::{CalibrateError, write_png};
use crate::replay::{FrameSet, Tally};
use crate::store::{self, StoreError, Unfinished};
use crate::vision::Profile;
use crate::vision::profile::{Backdrop, DeckSpec, PROFILE_FILE, Source};
use samples::Samples;
pub(super) use taught::LEARNED;
pub use taught::Taught;

/// The outcome of [`learn`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Learned {
    /// The new profile's file.
    pub profile: PathBuf,
    /// How many frames it was learned from.
    pub frames: usize,
    /// Each deck and font.
    pub taught: Vec<Taught>,
    /// Frames that were of no use, and labels that look mistaken.
    pub warnings: Vec<String>,
}

/// Writes into `out` a self-contained profile with `source`'s layout and templates from `set`.
/// `out` may be the folder that `source` is in.
pub fn learn(mut source: Source, set: &FrameSet, out: &Path) -> Result<Learned, CalibrateError> {
    let labels = set.files.iter().filter_map(|file| set.labels.get(file));
    let labels: Vec<_> = labels.collect();
    if labels.is_empty() {
        return Err(CalibrateError::NoLabels(set.folder.clone()));
    }
    let profile = Arc::new(Profile::build(source.clone())?);
    let mut warnings: Vec<String> = set
        .missing
        .iter()
        .map(|file| format!("{file} is labelled, but not in the folder"))
        .collect();
    let gathered: Vec<_> = labels
        .par_iter()
        .map(|label| Samples::of(&profile, set, label))
        .collect();
    let frames: Vec<Samples> = (gathered.into_iter())
        .filter_map(|samples| samples.map_err(|problem| warnings.push(problem)).ok())
        .collect();
    if frames.is_empty() {
        return Err(CalibrateError::NoTable(warnings.pop().unwrap_or_default()));
    }

    let decks = cards::learn(&mut source.spec, &frames, &mut warnings);
    if !decks.is_empty() {
        source.spec.decks.clear();
    }
    let mut carried = Vec::new();
    for font in source.spec.fonts.values() {
        let glyphs = font.glyphs.as_ref().map(|it| source.pictures(it));
        let glyphs = glyphs
            .transpose()
            .map_err(|problem| source.failure(problem))?;
        carried.push(lettering::shapes_of(glyphs.unwrap_or_default()));
    }
    let fonts = fonts::learn(&mut source.spec, &frames, carried, &mut warnings);
    let backdrops = empty::learn(&mut source, &frames)?;
    for font in fonts.iter().filter(|font| font.changed) {
        let kept = source.spec.fonts.entry(font.name.clone()).or_default();
        kept.glyphs = None;
    }

    let _whole = store::delay_exit();
    let mut exported = source.export(out)?;
    let spec = &mut exported.spec;
    let mut taught = Vec::new();
    if decks.is_empty() {
        taught.extend(spec.decks.iter().map(cards::untaught));
    }
    for (index, deck) in decks.into_iter().enumerate() {
        let glyphs = write_glyphs(out, &format!("deck_{index}"), deck.glyphs)?;
        spec.decks.push(DeckSpec {
            glyphs: Some(glyphs),
            faces: None,
            suit_order: None,
            ..deck.spec
        });
        taught.push(deck.taught);
    }
    for font in fonts {
        if font.changed {
            let name = font.name.replace(|c: char| !c.is_alphanumeric(), "_");
            let glyphs = write_glyphs(out, &format!("font_{name}"), font.glyphs)?;
            let written = spec.fonts.entry(font.name).or_default();
            (written.glyphs, written.ink) = (Some(glyphs), font.inks);
        }
        taught.push(font.taught);
    }
    for patch in backdrops {
        let file = format!("{}{}.png", empty::FOLDER, spec.backdrops.len());
        write_png(&out.join(&file), &patch.crop)?;
        let at = [patch.area.x, patch.area.y];
        spec.backdrops.push(Backdrop { file, at });
    }

    let profile = out.join(PROFILE_FILE);
    exported.save(&profile)?;
    Ok(Learned {
        profile,
        frames: frames.len(),
        taught,
        warnings,
    })
}

/// How every fourth labelled frame of `set` is read by a profile that was learned from the others.
pub fn left_out(source: &Source, set: &FrameSet) -> Tally {
    let mut others = set.clone();
    others.files.retain(|file| set.labels.get(file).is_some());
    let unseen: Vec<String> = others.files.iter().skip(3).step_by(4).cloned().collect();
    others.files.retain(|file| !unseen.contains(file));
    let tally = || {
        let folder = tempfile::tempdir().ok().filter(|_| !unseen.is_empty())?;
        let _scratch = Unfinished::make(folder.path(), || fs::metadata(folder.path())).ok()?;
        let learned = learn(source.clone(), &others, folder.path()).ok()?;
        let profile = Arc::new(Profile::load(&learned.profile).ok()?);
        let checked = unseen
            .par_iter()
            .filter_map(|file| set.check(&profile, file).ok());
        Some(checked.map(|checked| Tally::of(&checked, None)).sum())
    };
    tally().unwrap_or_default()
}

/// Fills a folder under `learned/` afresh, numbering each name's variants, and gives its path there.
fn write_glyphs(
    out: &Path,
    folder: &str,
    glyphs: Vec<(String, impl Into<DynamicImage>)>,
) -> Result<String, CalibrateError> {
    let folder = format!("{LEARNED}{folder}");
    let path = out.join(&folder);
    let cannot = |cause| StoreError::writing(&path)(cause);
    fs::create_dir_all(&path).map_err(cannot)?;
    for entry in fs::read_dir(&path).map_err(cannot)? {
        let stale = entry.map_err(cannot)?.path();
        if stale.extension().is_some_and(|it| it == "png") {
            fs::remove_file(stale).map_err(cannot)?;
        }
    }
    let mut written: Vec<String> = Vec::new();
    for (name, picture) in glyphs {
        let file = match written.iter().filter(|other| **other == name).count() {
            0 => format!("{name}.png"),
            earlier => format!("{name}-{}.png", earlier + 1),
        };
        write_png(&path.join(file), &picture.into().into_rgb8())?;
        written.push(name);
    }
    Ok(folder)
}
