//! What the table looks like where there is nothing on it, for a profile that does not say.

use image::RgbImage;
use image::buffer::ConvertBuffer;
use itertools::Itertools;

use super::samples::{Holds, Patch, Samples};
use crate::calibrate::CalibrateError;
use crate::vision::picture::find;
use crate::vision::profile::{Backdrop, Colour, Meaning, Source};
use crate::vision::{bounds, colour_gap, mean_of};

/// The start of the names of the backdrops that are learned.
pub const FOLDER: &str = "learned/empty/";
/// How far a flat region's grain may stray from its mean.
const FLAT: u8 = 24;
/// Felt colours nearer than this are one.
const SAME_FELT: u8 = 6;

/// Adds the felt's colours to `source`, and gives the empty regions to add as backdrops: a slot's
/// outline, a stretch of the rail. A profile with a felt or backdrops of its author's is left alone.
pub fn learn<'a>(
    source: &mut Source,
    frames: &'a [Samples],
) -> Result<Vec<&'a Patch>, CalibrateError> {
    let spec = &source.spec;
    let is_learned = |backdrop: &Backdrop| backdrop.file.starts_with(FOLDER);
    let learned_before = spec.backdrops.iter().any(is_learned);
    let described = !spec.felt.is_empty() || !spec.backdrops.is_empty();
    if described && !learned_before || !spec.groups.is_empty() {
        return Ok(Vec::new());
    }
    let mut backs: Vec<RgbImage> = Vec::new();
    for mark in (spec.marks.cards.pictures.iter()).filter(|mark| mark.means == Meaning::Back) {
        let back = source.picture(&mark.file, mark.crop);
        backs.push(back.map_err(|problem| source.failure(problem))?.convert());
    }

    let mut patches: Vec<&Patch> = frames.iter().flat_map(|frame| &frame.patches).collect();
    patches.sort_by_cached_key(|patch| busyness(&patch.crop));
    let (mut seen, mut looks) = (Vec::new(), Vec::new());
    for patch in patches {
        let felt = flat_colour(&patch.crop);
        if let Some(colour) = felt
            && (source.spec.felt.iter()).all(|known| colour_gap(&known.0, &colour) > SAME_FELT)
        {
            source.spec.felt.push(Colour(colour));
        }
        if !seen.contains(&patch.area) && (felt.is_some() || patch.holds != Holds::Unknown) {
            seen.push(patch.area);
            let shows_back = || backs.iter().any(|back| find(&patch.crop, back).1 > 0.8);
            if patch.holds != Holds::PerhapsBacks || !shows_back() {
                looks.push(patch);
            }
        }
    }
    source.spec.backdrops.retain(|it| !is_learned(it));
    Ok(looks)
}

/// The summed differences between neighbours: least where nothing lies on the table.
fn busyness(crop: &RgbImage) -> u64 {
    let pairs = crop.pixels().tuple_windows();
    pairs.map(|(a, b)| u64::from(colour_gap(&a.0, &b.0))).sum()
}

fn flat_colour(crop: &RgbImage) -> Option<[u8; 3]> {
    let mean = mean_of(crop, bounds(crop));
    let is_flat = crop.pixels().all(|it| colour_gap(&it.0, &mean) <= FLAT);
    is_flat.then_some(mean)
}
