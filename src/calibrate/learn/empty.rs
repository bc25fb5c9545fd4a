//! What the table looks like where there is nothing on it, for a profile that does not say.

use image::RgbImage;

use super::samples::{Holds, Patch, Samples};
use crate::calibrate::CalibrateError;
use crate::vision::picture::find;
use crate::vision::profile::{Colour, Meaning, Source};
use crate::vision::{Rect, colour_gap};

/// The start of the names of the backdrops that are learned.
pub const FOLDER: &str = "learned/empty/";
/// How far a flat region's grain may stray from its mean.
const FLAT: u8 = 24;
/// Felt colours nearer than this are one.
const SAME_FELT: u8 = 6;

/// An empty region that is not flat: a slot's outline, a stretch of the rail.
pub struct Look {
    pub area: Rect,
    pub picture: RgbImage,
}

/// Adds the felt's colours to `source`, and gives the backdrops to add. A profile with a felt or
/// backdrops of its author's is left alone.
pub fn learn(source: &mut Source, frames: &[Samples]) -> Result<Vec<Look>, CalibrateError> {
    let spec = &source.spec;
    let learned_before = spec
        .backdrops
        .iter()
        .any(|backdrop| backdrop.file.starts_with(FOLDER));
    let described = !spec.felt.is_empty() || !spec.backdrops.is_empty();
    if described && !learned_before || !spec.groups.is_empty() {
        return Ok(Vec::new());
    }
    let mut backs = Vec::new();
    for mark in spec
        .marks
        .cards
        .pictures
        .iter()
        .filter(|mark| mark.means == Meaning::Back)
    {
        backs.push(image::DynamicImage::from(source.picture(&mark.file, mark.crop)?).into_rgb8());
    }

    let mut patches: Vec<&Patch> = frames.iter().flat_map(|frame| &frame.patches).collect();
    patches.sort_by_cached_key(|patch| busyness(&patch.crop));
    let (mut seen, mut looks) = (Vec::new(), Vec::new());
    for patch in patches {
        let felt = flat_colour(&patch.crop);
        if let Some(colour) = felt
            && source
                .spec
                .felt
                .iter()
                .all(|known| colour_gap(&known.0, &colour) > SAME_FELT)
        {
            source.spec.felt.push(Colour(colour));
        }
        if !seen.contains(&patch.area) && (felt.is_some() || patch.holds != Holds::Unknown) {
            seen.push(patch.area);
            let shows_back = || backs.iter().any(|back| find(&patch.crop, back).1 > 0.8);
            if patch.holds != Holds::PerhapsBacks || !shows_back() {
                looks.push(Look {
                    area: patch.area,
                    picture: patch.crop.clone(),
                });
            }
        }
    }
    source
        .spec
        .backdrops
        .retain(|backdrop| !backdrop.file.starts_with(FOLDER));
    Ok(looks)
}

/// The summed differences between neighbours: least where nothing lies on the table.
fn busyness(crop: &RgbImage) -> u64 {
    let pixels = crop.pixels();
    pixels
        .clone()
        .zip(pixels.skip(1))
        .map(|(a, b)| u64::from(colour_gap(&a.0, &b.0)))
        .sum()
}

fn flat_colour(crop: &RgbImage) -> Option<[u8; 3]> {
    let count = u64::from(crop.width() * crop.height()).max(1);
    let mean = [0, 1, 2]
        .map(|c| (crop.pixels().map(|pixel| u64::from(pixel[c])).sum::<u64>() / count) as u8);
    crop.pixels()
        .all(|pixel| colour_gap(&pixel.0, &mean) <= FLAT)
        .then_some(mean)
}
