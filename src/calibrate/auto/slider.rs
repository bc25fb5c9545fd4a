//! Finds the track of a slider by its edges.

use std::cmp::Reverse;

use image::RgbImage;

use crate::vision::profile::seek::SLIDER_GRIP;
use crate::vision::seek::words::Phrase;
use crate::vision::{Rect, bounds, colour_gap};

/// The least and the most thickness of a slider's track, and its least length.
const TRACK: [u32; 3] = [3, 44, 70];
/// An edge is a change of colour by at least this much.
const EDGE: u8 = 9;
/// An edge may be hidden for this many pixels, as by a slider's thumb.
const THUMB: i32 = 28;

/// The long level edges in `area`, each one pixel high.
fn edges(image: &RgbImage, area: Rect) -> Vec<Rect> {
    let mut edges = Vec::new();
    for y in area.y.max(3)..area.bottom() - 3 {
        let at = |x: i32, y: i32| image.get_pixel(x as u32, y as u32).0;
        let is_edge = |x: i32| {
            let [above, across, below] =
                [-3, -1, 1].map(|up| colour_gap(&at(x, y + up), &at(x, y + up + 2)));
            // The shading of a button changes all the way, and an edge has an even side.
            across >= EDGE
                && above.min(below) <= across / 3
                && [y - 1, y + 1]
                    .iter()
                    .all(|&y| colour_gap(&at(x, y), &at(x - 1, y)) < EDGE)
        };
        let xs: Vec<i32> = (area.x.max(1)..area.right())
            .filter(|&x| is_edge(x))
            .collect();
        let pieces: Vec<&[i32]> = xs
            .chunk_by(|a, b| b - a <= 2)
            .filter(|piece| piece.len() >= 12)
            .collect();
        for run in pieces.chunk_by(|a, b| b[0] - a[a.len() - 1] <= THUMB) {
            let xs = run.concat();
            edges.push(Rect::between([xs[0], xs[xs.len() - 1] + 1], [y, y + 1]));
        }
    }
    edges.retain(|edge| edge.width >= TRACK[2]);
    edges
}

/// The bars in `area` that have no lettering on them, and that do not run out of it.
fn bars(image: &RgbImage, phrases: &[Phrase], area: Rect) -> Vec<Rect> {
    let edges = edges(image, area);
    let mut bars = Vec::new();
    for (at, top) in edges.iter().enumerate() {
        // Something may be drawn over one end.
        let pairs = edges[at..].iter().filter(|bottom| {
            let ends = [
                top.x.abs_diff(bottom.x),
                top.right().abs_diff(bottom.right()),
            ];
            (TRACK[0]..=TRACK[1]).contains(&top.y.abs_diff(bottom.y))
                && ends[0].min(ends[1]) <= THUMB as u32 / 2
                && ends[0].max(ends[1]) <= top.width.max(bottom.width) * 3 / 5
        });
        bars.extend(pairs.filter_map(|&bottom| Rect::around([*top, bottom])));
    }
    bars.retain(|bar| {
        let is_on = |phrase: &Phrase| {
            phrase.text.len() > 2 && bar.grown(-THUMB, 0).contains(phrase.area.center())
        };
        // A track lies on one ground, unlike the gap between a panel and a button.
        let [above, below] = [bar.y - 2, bar.bottom() + 1].map(|y| {
            let x = bar.x + bar.width as i32 * 3 / 4;
            let y = y.clamp(area.y, area.bottom() - 1);
            image.get_pixel(x as u32, y as u32).0
        });
        bar.width >= 8 * bar.height
            && colour_gap(&above, &below) <= 4 * EDGE
            && bar.x > area.x + 2
            && bar.right() < area.right() - 2
            && !phrases.iter().any(is_on)
    });
    bars
}

/// `bar` from its thumb on, if it has one at its low end: something that stands out above and below it.
fn with_thumb(image: &RgbImage, bar: Rect) -> Option<Rect> {
    let at = |x: i32, y: i32| Some(image.get_pixel_checked(x as u32, y as u32)?.0);
    let (above, below) = (bar.y - 2, bar.bottom() + 1);
    let gap = |a: (i32, i32), b: (i32, i32)| Some(colour_gap(&at(a.0, a.1)?, &at(b.0, b.1)?));
    let is_thumb = |&x: &i32| {
        let stands_out = |y: i32| gap((x, y), (bar.x + 2 * THUMB, y)) >= Some(2 * EDGE);
        let is_narrow = |y: i32| gap((x, y), (x - 2 * THUMB, y)) >= Some(2 * EDGE);
        [above, below]
            .into_iter()
            .all(|y| stands_out(y) && is_narrow(y))
    };
    let across: Vec<i32> = (bar.x - THUMB * 3 / 2..bar.x + THUMB)
        .filter(is_thumb)
        .collect();
    let thumb = across
        .chunk_by(|a, b| b - a <= 4)
        .rfind(|run| run.len() >= 6)?;
    let left = thumb[thumb.len() / 2] - SLIDER_GRIP;
    Some(Rect::between([left, bar.right()], [bar.y, bar.bottom()]))
}

/// The likeliest track in `area`, whose `phrases` are known, that lies near `near`.
pub fn find(image: &RgbImage, phrases: &[Phrase], area: Rect, near: Rect) -> Option<Rect> {
    // A thumb that is no thicker than its track cannot be told, but then a number must be beside it.
    let numbers = phrases.iter().flat_map(|it| &it.numbers);
    let tracks = bars(image, phrases, area.intersection(bounds(image))?).into_iter();
    let tracks = tracks.filter_map(|bar| match with_thumb(image, bar) {
        Some(track) => Some((false, track)),
        None => (bar.distance(near) == 0 || numbers.clone().any(|it| it.area.distance(bar) <= 60))
            .then_some((true, bar)),
    });
    // The edge of a button and that of the track also make a bar, but a thicker one.
    let likeliest = tracks.min_by_key(|&(is_bare, bar)| {
        let distance = bar.distance(near) / 128;
        (is_bare, distance, bar.height / 6, Reverse(bar.width))
    });
    likeliest.map(|(_, track)| track)
}
