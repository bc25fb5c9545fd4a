//! Follows each number from frame to frame by its place, its size and the word before it.

use std::cmp::Reverse;

use itertools::Itertools;

use super::evidence::Frame;
use crate::game::Chips;
use crate::vision::Rect;
use crate::vision::profile::Area;
use crate::vision::profile::seek::Band;
use crate::vision::seek::amounts::is_same_height;
use crate::vision::seek::colours::remember;
use crate::vision::seek::words::{Number, resembles};
use crate::vision::stats::{median, percentile};

/// A number that a word names is followed up or down by so many of its heights, and any other by half that.
const FOLLOWED: u32 = 8;

/// One number through all the frames.
#[derive(Debug, Clone)]
pub struct Track<'a> {
    pub numbers: Vec<Option<&'a Number>>,
    /// All the places where it has been seen.
    pub area: Rect,
    /// The first of it.
    pub model: &'a Number,
    /// Whether it is only what stands there after the word of its model.
    is_named: bool,
    pub decimals: u8,
}

impl<'a> Track<'a> {
    fn seen(&self) -> impl Iterator<Item = &'a Number> + Clone {
        self.numbers.iter().flatten().copied()
    }

    pub fn count(&self) -> usize {
        self.seen().count()
    }

    /// Its value in a frame, if it is there and can be read.
    pub fn value(&self, frame: usize) -> Option<Chips> {
        self.numbers[frame]?.chips(self.decimals)
    }

    /// The same, with no chips where it is not there.
    pub fn chips(&self, frame: usize) -> Option<Chips> {
        self.numbers[frame].map_or(Some(Chips::ZERO), |it| it.chips(self.decimals))
    }

    pub fn values(&self) -> impl Iterator<Item = Chips> {
        (0..self.numbers.len()).filter_map(|frame| self.value(frame))
    }

    /// Whether the two have a good part of their numbers in common.
    pub fn shares_numbers_with(&self, other: &Track) -> bool {
        let pairs = self.numbers.iter().zip(&other.numbers);
        let shared = pairs.filter(|(a, b)| a.zip(**b).is_some_and(|(a, b)| a.area == b.area));
        3 * shared.count() > self.count().min(other.count())
    }

    /// The same track in just the frames that are `kept`.
    pub fn only(&self, kept: impl Fn(usize) -> bool) -> Track<'a> {
        let mut track = self.clone();
        (track.numbers.iter_mut().enumerate()).for_each(|(at, it)| *it = it.filter(|_| kept(at)));
        track.area = Rect::around(track.seen().map(|it| it.area)).unwrap_or(self.area);
        track
    }

    /// Whether the two are written alike.
    pub fn looks_like(&self, other: &Track) -> bool {
        self.is_like(other.model) && other.model.paint.has_ink_of(self.model.paint)
    }

    fn is_like(&self, number: &Number) -> bool {
        is_same_height(number.area.height, self.model.area.height)
            && (number.ordinal, number.has_sign) == (self.model.ordinal, self.model.has_sign)
            && number.is_blinds == self.model.is_blinds
    }

    /// How far `number` is to one side of its model, if it can be the same number in the same place.
    fn shift_to(&self, number: &Number) -> Option<u32> {
        let (usual, height) = (self.model.area, number.area.height);
        let is_same = self.is_like(number)
            && 2 * usual.y.abs_diff(number.area.y) <= height
            && usual.gaps(number.area)[0] <= height
            && resembles(&number.lead, &self.model.lead);
        is_same.then(|| usual.x.abs_diff(number.area.x))
    }

    /// Whether, as a rule, `other` appears with the value that it has just left off with.
    fn hands_over_to(&self, other: &Track) -> bool {
        let frames = (0..self.numbers.len()).tuple_windows();
        let frames =
            frames.filter(|&(a, b)| other.numbers[a].is_none() && self.numbers[b].is_none());
        let values = frames.filter_map(|(a, b)| self.value(a).zip(other.value(b)));
        let [same, differ] = score(values.map(|(was, is)| was == is));
        same > differ
    }

    /// Whether `other` is the same number after another word, or after the table's parts have shifted.
    fn goes_on_in(&self, other: &Track) -> bool {
        let ([across, down], height) = (self.area.gaps(other.area), self.model.area.height);
        let pairs = self.numbers.iter().zip(&other.numbers);
        let together = pairs.filter(|(a, b)| a.is_some() && b.is_some()).count();
        let (lead, has_ink) = (
            &self.model.lead,
            other.model.paint.has_ink_of(self.model.paint),
        );
        let reach = match lead.as_str() {
            _ if !resembles(&other.model.lead, lead) && !has_ink => return false,
            _ if !resembles(&other.model.lead, lead) || !has_ink => 0,
            "" if self.hands_over_to(other) => 2 * FOLLOWED,
            "" if 30 * other.count() < other.numbers.len() => 0,
            "" => FOLLOWED / 2,
            _ => FOLLOWED,
        };
        self.is_like(other.model)
            && 20 * together <= other.count()
            && across <= height * if down == 0 { 2 } else { 0 }
            && down <= reach * height
    }

    fn take_in(&mut self, other: &Track<'a>) {
        (self.numbers.iter_mut().zip(&other.numbers)).for_each(|(own, its)| *own = own.or(*its));
        self.area = self.area.union(other.area);
        self.is_named &= resembles(&other.model.lead, &self.model.lead);
    }

    /// Its band. Those of `frames` that are `empty` without it show what the band then looks like.
    pub fn band(&self, frames: &[Frame], empty: impl Fn(usize) -> bool) -> Band {
        let is_at_rest = |at: usize| !frames[at].facts.is_sizing;
        // While cards are dealt, the table may be laid out otherwise for a moment.
        let is_usual = |at: usize| {
            let is_level =
                |it: &&Number| self.numbers[at].is_some_and(|own| own.area.gaps(it.area)[1] == 0);
            frames[at].is_known() || 50 * self.seen().filter(is_level).count() > self.count()
        };
        (self.only(|at| is_at_rest(at) && is_usual(at)))
            .whole_band(frames, |at| is_at_rest(at) && empty(at))
    }

    /// The same, with the frames in which a size was being chosen.
    pub fn whole_band(&self, frames: &[Frame], empty: impl Fn(usize) -> bool) -> Band {
        let at_rest = self.only(|at| frames[at].is_known());
        let blot = |place: usize| {
            let blots =
                |track: &Track<'a>| track.seen().map(move |it| it.blots[place]).collect_vec();
            let usual =
                percentile(blots(self).into_iter(), 90).max(blots(&at_rest).into_iter().max());
            usual.map_or(u8::MAX, |it| it.saturating_add(8 + it / 2))
        };
        let lead = Some(&self.model.lead).filter(|it| self.is_named && !it.is_empty());
        let mut band = Band {
            at: Area(self.area),
            height: median(self.seen().map(|it| it.area.height)).unwrap_or(0) as u16,
            leads: lead.into_iter().cloned().collect(),
            ordinal: self.model.ordinal,
            sign: self.model.has_sign,
            in_chips: !self.seen().any(|it| it.is_blinds),
            blots: Some([0, 1, 2].map(blot)),
            ..Band::default()
        };
        remember(&mut band.paints, self.seen().map(|it| it.paint.into()));
        let is_gone =
            |at: usize| self.numbers[at].is_none() && !frames[at].scene.is_adrift(self.area);
        let without = (0..frames.len()).filter(|&at| is_gone(at) && empty(at));
        let tones = without.filter_map(|at| frames[at].scene.thumbnail.tones(self.area));
        remember(&mut band.empty, tones);
        band
    }
}

/// Every way to follow a number through `frames`: in one place after one word, and in all of its places.
pub fn tracks(frames: &[Frame], decimals: u8) -> Vec<Track<'_>> {
    let mut plain: Vec<Track> = Vec::new();
    for (at, frame) in frames.iter().enumerate() {
        // The nearest go first, so that a stray digit does not take the track of the number beside it.
        let least_shift = |it: &&Number| plain.iter().filter_map(|track| track.shift_to(it)).min();
        for number in frame.scene.numbers().sorted_by_cached_key(least_shift) {
            let free = plain.iter_mut().filter(|it| it.numbers[at].is_none());
            let near = free.filter_map(|it| Some((it.shift_to(number)?, it)));
            if let Some((_, track)) = near.min_by_key(|it| it.0) {
                (track.numbers[at], track.area) = (Some(number), track.area.union(number.area));
            } else {
                let mut numbers = vec![None; frames.len()];
                numbers[at] = Some(number);
                plain.push(Track {
                    numbers,
                    area: number.area,
                    model: number,
                    is_named: true,
                    decimals,
                });
            }
        }
    }
    plain.sort_by_cached_key(|it| Reverse(it.count()));
    let (mut all, mut left) = (plain.clone(), plain);
    while !left.is_empty() {
        let mut joined = left.remove(0);
        let before = left.len();
        loop {
            let next = left.iter().positions(|it| joined.goes_on_in(it));
            let unlikeness = |it: &Track| {
                let has_lead = resembles(&it.model.lead, &joined.model.lead);
                (!has_lead, it.area.distance(joined.area))
            };
            match next.min_by_key(|&at| unlikeness(&left[at])) {
                Some(at) => joined.take_in(&left.remove(at)),
                None => break,
            }
        }
        all.extend((left.len() < before).then_some(joined));
    }
    all
}

/// The first of `candidates` with the most worth.
pub fn first_best<T>(
    candidates: impl IntoIterator<Item = T>,
    worth: impl Fn(&T) -> i64,
) -> Option<T> {
    candidates.into_iter().min_by_key(|it| Reverse(worth(it)))
}

/// The same, if its worth is above nothing.
pub fn best<T>(candidates: impl IntoIterator<Item = T>, worth: impl Fn(&T) -> i64) -> Option<T> {
    let valued = candidates.into_iter().map(|it| (worth(&it), it));
    first_best(valued.filter(|it| it.0 > 0), |it| it.0).map(|it| it.1)
}

/// The one of `tracks` that is most often in the box that the user has drawn.
pub fn boxed<'a>(tracks: &'a [Track<'a>], area: Rect) -> Option<&'a Track<'a>> {
    best(tracks, |track| {
        let inside = track.seen().filter(|it| area.contains(it.area.center()));
        inside.count() as i64
    })
}

/// The middles of the widest gaps between `values`.
pub fn thresholds(values: impl Iterator<Item = u8>) -> Vec<Option<u8>> {
    let gaps = values.sorted().dedup().tuple_windows::<(u8, u8)>();
    let wide = gaps.filter(|(low, high)| high - low >= 12);
    let widest = wide
        .sorted_by_key(|(low, high)| Reverse(high - low))
        .take(3);
    let middles = widest.map(|(low, high)| Some(low.midpoint(high)));
    [None].into_iter().chain(middles).collect()
}

/// How many of `trials` hold, and how many do not.
pub fn score(trials: impl IntoIterator<Item = bool>) -> [i64; 2] {
    let count = |[right, wrong]: [i64; 2], holds: bool| match holds {
        true => [right + 1, wrong],
        false => [right, wrong + 1],
    };
    trials.into_iter().fold([0, 0], count)
}

/// Whether a score has some trials that hold, and few enough others to be slips.
pub fn is_sound([right, wrong]: [i64; 2]) -> bool {
    right > 1 && 6 * wrong <= right
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::vision::seek::scene::Scene;

    #[test]
    fn a_stray_digit_does_not_take_the_track_of_the_number_beside_it() {
        let frame = |lines: &[(&str, [i32; 2])]| {
            let mut frame = Frame::of_amounts(0, &[]);
            frame.scene = Arc::new(Scene::of_lines(lines));
            frame
        };
        let frames = [
            frame(&[("15", [60, 10])]),
            frame(&[("9", [45, 10]), ("298", [58, 10])]),
        ];
        let values = tracks(&frames, 0)[0].values().collect_vec();
        assert_eq!(values, [Chips(15), Chips(298)]);
    }
}
