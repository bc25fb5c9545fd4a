//! Which folders each way of calibrating may put its profile in.
//!
//! A profile is updated in place by the command that made it, with the pictures that belong to it. In
//! any other folder, a file that would be replaced is refused unless `force` is given.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::CalibrateError;
use super::learn::LEARNED;
use crate::store::{Author, Output, Seal, StoreError};
use crate::vision::profile::{PROFILE_FILE, Source};

/// How the names of `auto`'s pictures begin.
const AUTO_PICTURES: [&str; 3] = ["overview.", "found.", "anchor-"];

fn files_under(folder: &Path, depth: usize) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = WalkDir::new(folder).max_depth(depth).into_iter().flatten();
    (entries.map(walkdir::DirEntry::into_path)).filter(|path| path.is_file())
}

fn claim(
    command: &'static str,
    out: &Path,
    may_replace: bool,
    pictures: impl Iterator<Item = PathBuf>,
) -> Result<(), CalibrateError> {
    for path in [out.join(PROFILE_FILE)].into_iter().chain(pictures) {
        Output::claim(&path, Author::new(command, Seal::None), may_replace)?;
    }
    Ok(())
}

/// The profile in `out` with its text, unless it has comments, which only a person writes.
fn generated_profile(out: &Path) -> Option<(Source, String)> {
    let path = out.join(PROFILE_FILE);
    let (source, text) = (Source::open(&path).ok()?, fs::read_to_string(&path).ok()?);
    let is_comment = |line: &str| line.trim_start().starts_with('#');
    (!text.lines().any(is_comment)).then_some((source, text))
}

/// Refuses a folder that `auto` may not write to.
pub fn claim_for_auto(out: &Path, force: bool) -> Result<(), CalibrateError> {
    let is_own = generated_profile(out).is_some_and(|(it, _)| it.spec.seek.is_some());
    let pictures = files_under(out, 1).filter(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.ends_with(".png") && AUTO_PICTURES.iter().any(|own| name.starts_with(own))
    });
    claim("calibrate auto", out, force || is_own, pictures)
}

/// Refuses a folder that `mark` may not write to. It goes on with any profile that it finds.
pub fn claim_for_mark(out: &Path, force: bool) -> Result<(), CalibrateError> {
    let goes_on = out.join(PROFILE_FILE).exists();
    let pictures = files_under(&out.join("marks"), 1);
    claim("calibrate mark", out, force || goes_on, pictures)
}

/// Refuses a folder that `learn` may not write to, for the `source` that the user has `named`.
pub fn claim_for_learn(
    source: &Source,
    named: &Path,
    out: &Path,
    force: bool,
) -> Result<(), CalibrateError> {
    let is_named = |path: &Path| {
        (path.canonicalize()).is_ok_and(|path| named.canonicalize().is_ok_and(|it| it == path))
    };
    let is_own = is_named(out)
        || is_named(&out.join(PROFILE_FILE))
        || generated_profile(out)
            .is_some_and(|(it, text)| it.spec.name == source.spec.name && text.contains(LEARNED));
    if force || is_own || !out.exists() {
        return claim("calibrate learn", out, true, std::iter::empty());
    }
    // The source's own pictures are copied, which harms only a different file of the same name.
    let copies = tempfile::tempdir().map_err(StoreError::writing(&std::env::temp_dir()))?;
    source.export(copies.path())?;
    let changed = files_under(copies.path(), usize::MAX).filter_map(|copy| {
        let there = out.join(copy.strip_prefix(copies.path()).ok()?);
        (fs::read(&there).ok()? != fs::read(copy).ok()?).then_some(there)
    });
    let learned = files_under(&out.join(LEARNED), usize::MAX);
    claim("calibrate learn", out, false, changed.chain(learned))
}
