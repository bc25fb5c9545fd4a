//! The search for a first anchor, at one scale after another.

use image::RgbImage;
use itertools::iproduct;

use super::anchor::{AnchorTemplate, Anchors};
use super::coarse::Pyramid;
use super::fit::{Fitter, SCALES};
use super::placement::Placement;
use super::registration::{FOUND, NotFound, Registration};
use crate::vision::pixels::bounds;
use crate::vision::stats::Scored;

/// The scales that desktops offer, which are tried before those in between.
const USUAL_SCALES: [f32; 5] = [1.0, 1.25, 1.5, 2.0, 1.75];
/// The rough search misses nothing within 2% of the scale that it tries.
const SCALE_STEP: f32 = 1.04;
/// The rough score below which a place is not worth fitting.
const WORTH_FITTING: f32 = 0.6;

/// Finds the table, trying the scale of the `latest` one first.
pub fn locate(
    anchors: Anchors,
    image: &RgbImage,
    latest: Option<f32>,
) -> Result<Placement, NotFound> {
    let mut miss = NotFound {
        best_score: 0.0,
        least_score: FOUND,
        area: None,
    };
    if image.width().min(image.height()) < 16 {
        return Err(miss);
    }
    let pyramid = Pyramid::new(image);
    let leaders = || (0..).zip(anchors.templates).filter(|(_, it)| it.leads);
    let not_latest = USUAL_SCALES.into_iter().filter(|&it| Some(it) != latest);
    let usual = || latest.into_iter().chain(not_latest.clone());
    let mut between: Vec<f32> = (-28..=28).map(|step| SCALE_STEP.powi(step)).collect();
    between.retain(|&scale| scale >= SCALES[0] && scale != 1.0);
    // A table often fills its picture.
    let [width, height] = anchors.spec.size.map(|side| side as f32);
    let filling = (image.width() as f32 / width).min(image.height() as f32 / height);
    between.sort_by_key(|scale| ((scale / filling).ln().abs() * 1000.0) as u32);
    let first = iproduct!(leaders().take(1), usual().chain(between));
    let others = usual().flat_map(|scale| leaders().skip(1).map(move |leader| (leader, scale)));
    let mut likeliest: Option<(Scored<[f32; 2]>, &AnchorTemplate, f32)> = None;
    for ((index, template), scale) in first.chain(others) {
        for peak in pyramid.peaks(template, scale, bounds(image)) {
            if peak.score < WORTH_FITTING {
                likeliest = likeliest
                    .filter(|(best, ..)| best.score >= peak.score)
                    .or(Some((peak, template, scale)));
                continue;
            }
            let discover = |template| Fitter::new(&pyramid, template).discover(peak.value, scale);
            let (mut index, mut fit) = (index, discover(template));
            // Styles are alike enough that one's look may lead to another's.
            for (other, look) in leaders().filter(|(_, look)| look.shares_place_with(template)) {
                if other != index && (FOUND / 2.0..0.95).contains(&fit.score) {
                    let better = discover(look);
                    if better.score > fit.score {
                        (index, fit) = (other, better);
                    }
                }
            }
            miss.note(template, &fit);
            if fit.score >= FOUND
                && let Some(placement) =
                    Registration::new(anchors, &pyramid, index, fit).finish(&mut miss)
            {
                return Ok(placement);
            }
        }
    }
    if let Some((peak, template, scale)) = likeliest {
        let fit = Fitter::new(&pyramid, template).discover(peak.value, scale);
        miss.note(template, &fit);
    }
    Err(miss)
}
