//! Blobs of one colour and size that stand in a row.

use super::blobs::{Blob, Paint, root};
use crate::vision::Rect;
use crate::vision::pixels::{colour_gap, luma};
use crate::vision::stats::median;

/// The widest gap in a line, in heights of its glyphs: that of a comma in a monospaced font.
const WIDEST_GAP: f32 = 1.4;
/// Thin strokes never reach their full colour, so the inks of one line differ by up to this much.
pub const INK_SPREAD: u8 = 72;

/// A line of lettering.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    /// From its first blob to its last, and from the top of its capitals to its baseline.
    pub body: Rect,
    /// Its colours.
    pub paint: Paint,
    /// Its blobs, from the left.
    pub blobs: Vec<Blob>,
}

/// The lines that `blobs` form. They are of one polarity, and sorted from the left.
pub fn lines(blobs: &[Blob]) -> Vec<Line> {
    let mut parents: Vec<usize> = (0..blobs.len()).collect();
    for (at, blob) in blobs.iter().enumerate() {
        let reach = blob.rect.right() + 3 * blob.rect.height as i32;
        for next in (at + 1..blobs.len()).take_while(|&next| blobs[next].rect.x <= reach) {
            if are_neighbours(blob, &blobs[next]) {
                let (kept, gone) = (root(&mut parents, at), root(&mut parents, next));
                parents[gone] = kept;
            }
        }
    }
    let mut groups = vec![Vec::new(); blobs.len()];
    for (at, &blob) in blobs.iter().enumerate() {
        groups[root(&mut parents, at)].push(blob);
    }
    groups.into_iter().filter_map(Line::of).collect()
}

fn are_neighbours(left: &Blob, right: &Blob) -> bool {
    let (a, b) = (left.rect, right.rect);
    let (short, tall) = (a.height.min(b.height) as f32, a.height.max(b.height) as f32);
    let shared = a.bottom().min(b.bottom()) - a.y.max(b.y);
    let gap = (b.x - a.right()) as f32;
    let grounds = [left, right].map(|it| it.paint.ground);
    // A word may run from one ground onto another, and a line onto one that is as dark.
    let is_as_dark = luma(&grounds[0]).abs_diff(luma(&grounds[1])) <= INK_SPREAD / 2;
    let runs_on = colour_gap(&left.paint.ink, &right.paint.ink) <= INK_SPREAD / 3
        && gap <= tall * if is_as_dark { 1.2 } else { 0.4 };
    shared as f32 >= 0.7 * short
        && tall <= 1.8 * short
        && gap <= WIDEST_GAP * tall
        && colour_gap(&left.paint.ink, &right.paint.ink) <= INK_SPREAD
        && (colour_gap(&grounds[0], &grounds[1]) <= INK_SPREAD || runs_on)
}

/// The usual ink and the usual ground among `paints`.
pub fn usual_paint(paints: impl Iterator<Item = Paint> + Clone) -> Paint {
    let usual = |of: fn(Paint) -> [u8; 3]| {
        [0, 1, 2].map(|at| median(paints.clone().map(|paint| of(paint)[at])).unwrap_or(0))
    };
    Paint {
        ink: usual(|paint| paint.ink),
        ground: usual(|paint| paint.ground),
    }
}

/// The part of a line of `glyphs` that lies between its baseline and the top of its capitals.
pub fn body(glyphs: &[Rect]) -> Option<Rect> {
    let whole = Rect::around(glyphs.iter().copied())?;
    let baseline = median(glyphs.iter().map(|glyph| glyph.bottom()))?;
    let usual = median(glyphs.iter().map(|glyph| glyph.height))?;
    let standing = glyphs.iter().filter(|glyph| {
        glyph.bottom().abs_diff(baseline) <= usual / 14 && 2 * glyph.height <= 3 * usual
    });
    let height = standing.map(|glyph| glyph.height).max().unwrap_or(usual);
    let top = baseline - height as i32;
    Some(Rect::new(whole.x, top, whole.width, height))
}

impl Line {
    /// The line of these blobs, if there are any.
    pub fn of(blobs: Vec<Blob>) -> Option<Line> {
        let rects: Vec<Rect> = blobs.iter().map(|blob| blob.rect).collect();
        Some(Line {
            body: body(&rects)?,
            paint: usual_paint(blobs.iter().map(|blob| blob.paint)),
            blobs,
        })
    }
}
