//! Follows each number on the table from frame to frame.

use itertools::Itertools;

use super::frame::Frame;
use super::slots::FURTHEST;
use crate::vision::Rect;
use crate::vision::profile::Area;
use crate::vision::profile::seek::Band;
use crate::vision::seek::amounts::{clear_sides, is_same_height};
use crate::vision::seek::colours::{is_same_ink, remember, tones, written};
use crate::vision::stats::median;
use crate::vision::text::words::{Number, resembles};

/// With more different words before it than this, the words say nothing about a number.
const MOST_LEADS: usize = 4;

/// One number of the table, in each frame that has it.
#[derive(Debug, Clone, PartialEq)]
pub struct Track<'a>(pub Vec<Option<&'a Number>>);

/// Whether the two are lettered alike.
pub fn is_same_style(a: &Number, b: &Number) -> bool {
    is_same_ink(a.paint, b.paint) && is_same_height(a.rect.height, b.rect.height)
}

/// The space between two rectangles, across and down.
pub fn gaps(a: Rect, b: Rect) -> [u32; 2] {
    let across = (a.x.max(b.x) - a.right().min(b.right())).max(0);
    [across as u32, a.center().y.abs_diff(b.center().y)]
}

impl<'a> Track<'a> {
    pub fn numbers(&self) -> impl Iterator<Item = &'a Number> {
        self.0.iter().flatten().copied()
    }

    /// One of its numbers that has the usual lead.
    pub fn usual(&self) -> &'a Number {
        let twins = |own: &&Number| self.numbers().filter(|it| it.lead == own.lead).count();
        let usual = self.numbers().max_by_key(twins);
        usual.expect("a track has a number")
    }

    /// Whether it has had more than one value.
    pub fn varies(&self) -> bool {
        !self.numbers().map(|number| &number.text).all_equal()
    }

    /// All the places that it has had.
    pub fn area(&self) -> Rect {
        Rect::around(self.numbers().map(|number| number.rect)).unwrap_or_default()
    }

    /// Its value in a frame, which is 0 where it is not shown; `None` if it is no amount.
    pub fn chips(&self, frame: usize, decimals: u8) -> Option<u64> {
        self.0[frame].map_or(Some(0), |number| number.value(decimals))
    }

    /// The band in which to seek it. `is_zero` says of a frame without it whether that means no chips.
    pub fn band(&self, frames: &[&Frame], is_zero: impl Fn(usize) -> bool) -> Band {
        let mut band = Band {
            at: Area(self.area()),
            height: median(self.numbers().map(|number| number.rect.height as u16)).unwrap_or(1),
            sign: self.numbers().all(|number| number.has_sign),
            clear: [true; 2],
            ..Band::default()
        };
        for (at, frame) in frames.iter().enumerate() {
            let Some(number) = self.0[at] else {
                let look = tones(&frame.image, band.at.0).filter(|_| is_zero(at));
                remember(&mut band.empty, look);
                continue;
            };
            remember(&mut band.paints, [written(number.paint)]);
            let sides = clear_sides(&frame.image, number);
            band.clear = [0, 1].map(|side| band.clear[side] && sides[side]);
            if !band.leads.iter().any(|lead| resembles(&number.lead, lead)) {
                band.leads.push(number.lead.clone());
            }
        }
        if band.leads.len() > MOST_LEADS {
            band.leads.clear();
        }
        band
    }
}

/// Every number of `frames`, joined with those that are the same thing in other frames.
pub fn tracks<'a>(frames: &[&'a Frame]) -> Vec<Track<'a>> {
    // First those that stay in one place.
    let mut tracks: Vec<(&Number, Track)> = Vec::new();
    for (at, frame) in frames.iter().enumerate() {
        for number in &frame.numbers {
            let fits = |(first, track): &&mut (&Number, Track)| {
                let [across, down] = gaps(first.rect, number.rect);
                track.0[at].is_none()
                    && across <= first.rect.height / 2
                    && down <= first.rect.height / 2
                    && is_same_style(first, number)
                    && resembles(&number.lead, &first.lead)
            };
            match tracks.iter_mut().find(fits) {
                Some((_, track)) => track.0[at] = Some(number),
                None => {
                    let mut track = Track(vec![None; frames.len()]);
                    track.0[at] = Some(number);
                    tracks.push((number, track));
                }
            }
        }
    }
    // Then, nearest first, those that are never on show together.
    let mut pairs = Vec::new();
    for ((b, (second, _)), (a, (first, _))) in tracks.iter().enumerate().tuple_combinations() {
        let ([across, down], height) = (gaps(first.rect, second.rect), first.rect.height);
        let is_near = match resembles(&first.lead, &second.lead) {
            true => {
                (across <= 4 * height && down <= height) || (across <= height && down <= FURTHEST)
            }
            false => across == 0 && down <= height / 2,
        };
        if is_near && is_same_style(first, second) {
            pairs.push((across + down, a, b));
        }
    }
    pairs.sort_unstable();
    let mut owners: Vec<usize> = (0..tracks.len()).collect();
    for (_, a, b) in pairs {
        let (gone, kept) = (owners[a], owners[b]);
        let mut both = tracks[gone].1.0.iter().zip(&tracks[kept].1.0);
        if gone != kept && both.all(|(a, b)| a.is_none() || b.is_none()) {
            for (at, number) in (0..).zip(std::mem::take(&mut tracks[gone].1.0)) {
                tracks[kept].1.0[at] = tracks[kept].1.0[at].or(number);
            }
            let moved = owners.iter_mut().filter(|owner| **owner == gone);
            moved.for_each(|owner| *owner = kept);
        }
    }
    let tracks = tracks.into_iter().map(|(_, track)| track);
    tracks.filter(|track| !track.0.is_empty()).collect()
}
