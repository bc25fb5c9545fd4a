//! Keeps up with one kind of thing: lettering, or cards.
//!
//! All that the networks have read stays as a template: the pixels of its place, and what they showed. The
//! networks see only the changes that no templates account for.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZero;

use image::RgbImage;
use itertools::{Itertools, chain, iproduct};
use lru::LruCache;

use crate::vision::Rect;
use crate::vision::pixels::{bounds, clipped, rows};

/// The side of the squares in which frames are compared.
pub const TILE: usize = 16;
const MOST_TEMPLATES: NonZero<usize> = NonZero::new(1 << 13).unwrap();
const MOST_TILES: NonZero<usize> = NonZero::new(1 << 16).unwrap();
/// One look of a tile may be a part of several things, as the start of many numbers is.
const MOST_SETTINGS: usize = 8;

/// What each place shows in one frame, if a template matches it.
type Matched<T> = HashMap<Rect, Option<Vec<T>>>;

/// How one kind of thing is found and read.
#[derive(Debug, Clone)]
pub struct Kind<T> {
    /// A change that is this far from one, across and down, may be a part of it.
    pub margin: [i32; 2],
    /// Familiar changes this near to a strange one are searched with it. A card's paper is always familiar.
    pub reach: i32,
    pub place: fn(&T) -> Rect,
    /// The pixels that the reading of a place rests on.
    pub seen: fn(Rect) -> Rect,
    pub find: fn(&RgbImage, Rect) -> Vec<Rect>,
    /// Whether two places that were found are of one thing.
    pub are_pieces: fn(Rect, Rect) -> bool,
    pub read: fn(&RgbImage, Rect) -> Vec<T>,
}

#[derive(Debug, Clone)]
pub struct Follower<T> {
    kind: Kind<T>,
    /// Where their middles are sought.
    wanted: Vec<Rect>,
    /// What each look of a thing's place has shown.
    templates: LruCache<u64, Vec<T>>,
    /// For each look of a tile, the sets of places that have lain over it.
    settings: LruCache<u64, Vec<Vec<Rect>>>,
}

/// A hash of `area` and its pixels.
fn look(image: &RgbImage, area: Rect) -> u64 {
    let mut hasher = DefaultHasher::new();
    area.hash(&mut hasher);
    rows(image, clipped(image, area)).for_each(|row| hasher.write(row));
    hasher.finish()
}

/// The tiles that `area` lies on.
fn tiles(area: Rect) -> impl Iterator<Item = Rect> {
    let starts = |from: i32, to: i32| (from - from % TILE as i32..to).step_by(TILE);
    let corners = iproduct!(starts(area.y, area.bottom()), starts(area.x, area.right()));
    corners.map(|(y, x)| Rect::new(x, y, TILE as u32, TILE as u32))
}

/// `parts`, with those that `are_pieces` of one whole made into that.
fn merged(parts: impl Iterator<Item = Rect>, are_pieces: fn(Rect, Rect) -> bool) -> Vec<Rect> {
    let mut areas: Vec<Rect> = Vec::new();
    for mut part in parts {
        while let Some(at) = (areas.iter()).position(|&it| are_pieces(it, part)) {
            part = part.union(areas.swap_remove(at));
        }
        areas.push(part);
    }
    areas
}

impl<T: Clone> Follower<T> {
    pub fn new(kind: Kind<T>, wanted: Vec<Rect>) -> Follower<T> {
        Follower {
            kind,
            wanted,
            templates: LruCache::sparse(MOST_TEMPLATES),
            settings: LruCache::sparse(MOST_TILES),
        }
    }

    /// Forgets where things have been, but not what their looks have shown.
    pub fn forget(&mut self) {
        self.settings.clear();
    }

    /// Brings the `known` things up to date with `image`, in which these runs of tiles have `changed`.
    pub fn update(&mut self, known: &mut Vec<T>, image: &RgbImage, changed: &[Rect]) {
        let Kind { place, reach, .. } = self.kind;
        let [across, down] = self.kind.margin;
        let near = changed.iter().map(|it| it.grown(across, down));
        let is_touched =
            |it: &mut T| (near.clone()).any(|near| near.intersection(place(it)).is_some());
        let touched = known.extract_if(.., is_touched).collect_vec();
        // Each change, with the area to search for what it is a part of.
        let wanted = iproduct!(changed, &self.wanted).filter_map(|(change, wanted)| {
            let area = change.grown(across, down).intersection(*wanted)?;
            Some((change.intersection(area.grown(across, down))?, area))
        });
        let mut changes = wanted.collect_vec();
        // A thing that is as it was stays, whatever has changed beside it.
        let mut matched = HashMap::new();
        let places = touched.iter().map(place).dedup();
        let (kept, gone): (Vec<_>, Vec<_>) =
            places.partition(|&it| self.matches(image, it, &mut matched));
        self.restore(known, &kept, &matched);
        changes.extend(gone.into_iter().map(|it| (it, it)));

        let recall = |it: &(Rect, Rect)| self.recall(image, it.0, &mut matched);
        let recalled = changes.iter().map(recall).collect_vec();
        let strange = (changes.iter().zip(&recalled)).filter(|it| it.1.is_none());
        let strange = strange.map(|it| it.0.0).collect_vec();
        let mut areas = Vec::new();
        for (&(change, area), places) in changes.iter().zip(recalled) {
            let is_near = |it: &Rect| reach > 0 && it.grown(reach, reach).contains(change.center());
            match places.filter(|_| !strange.iter().any(is_near)) {
                Some(places) => self.restore(known, &places, &matched),
                None => areas.extend(area.intersection(bounds(image))),
            }
        }
        let areas = merged(areas.into_iter(), |a, b| a.intersection(b).is_some());
        self.search(known, image, &areas);
        for tile in strange.into_iter().flat_map(tiles).unique() {
            self.remember(known, image, tile);
        }
    }

    /// Whether a template matches at `place`. `matched` keeps what the places that were tried show.
    fn matches(&mut self, image: &RgbImage, place: Rect, matched: &mut Matched<T>) -> bool {
        let look = || look(image, (self.kind.seen)(place));
        let template = || self.templates.get(&look()).cloned();
        matched.entry(place).or_insert_with(template).is_some()
    }

    /// The places of the things on `change`, if templates account for all of it.
    fn recall(
        &mut self,
        image: &RgbImage,
        change: Rect,
        matched: &mut Matched<T>,
    ) -> Option<Vec<Rect>> {
        let mut places = Vec::new();
        for tile in tiles(change) {
            let mut settings = self.settings.get(&look(image, tile))?.clone().into_iter();
            let mut matches = |&place: &Rect| self.matches(image, place, matched);
            places.extend(settings.rfind(|it| it.iter().all(&mut matches))?);
        }
        Some(places)
    }

    /// Adds the things that were `matched` at `places` to those that are `known`, each once.
    fn restore(&self, known: &mut Vec<T>, places: &[Rect], matched: &Matched<T>) {
        for place in places {
            let is_same = |it: Rect| it.contains(place.center()) && place.contains(it.center());
            if !known.iter().map(self.kind.place).any(is_same) {
                known.extend(matched[place].iter().flatten().cloned());
            }
        }
    }

    /// Adds what the networks find in `areas` to the things that are `known`.
    fn search(&mut self, known: &mut Vec<T>, image: &RgbImage, areas: &[Rect]) {
        let Kind { place, find, .. } = self.kind;
        let kept = known.iter().map(place).unique().collect_vec();
        // The finder may have seen only an end of what has not changed.
        let is_kept = |found: &Rect| {
            let is_no_longer = |it: &Rect| found.width <= it.width + it.height;
            (kept.iter()).any(|it| it.contains(found.center()) && is_no_longer(it))
        };
        let found = areas.iter().flat_map(|&area| find(image, area));
        let all = chain(kept.iter().copied(), found.filter(|it| !is_kept(it)));
        let places = merged(all, self.kind.are_pieces);
        known.retain(|it| places.contains(&place(it)));
        for &found in places.iter().filter(|it| !kept.contains(it)) {
            let look = look(image, (self.kind.seen)(clipped(image, found)));
            let read = || (self.kind.read)(image, found);
            known.extend_from_slice(self.templates.get_or_insert(look, read));
        }
    }

    /// Notes which of the `known` things lie over `tile` as it now looks.
    fn remember(&mut self, known: &[T], image: &RgbImage, tile: Rect) {
        let places = known.iter().map(self.kind.place).dedup();
        let places = places
            .filter(|it| it.intersection(tile).is_some())
            .collect();
        let settings = self.settings.get_or_insert_mut(look(image, tile), Vec::new);
        settings.retain(|it| *it != places);
        settings.push(places);
        settings.drain(..settings.len().saturating_sub(MOST_SETTINGS));
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use image::Rgb;

    use super::*;

    thread_local!(static SEARCHES: Cell<u32> = const { Cell::new(0) });

    /// Single bright pixels, each read as its place and its level.
    const DOTS: Kind<(Rect, u8)> = Kind {
        margin: [4, 4],
        reach: 0,
        place: |dot| dot.0,
        seen: |place| place,
        find: |image, area| {
            SEARCHES.set(SEARCHES.get() + 1);
            let bright = area
                .grid(1)
                .filter(|at| image[(at.x as u32, at.y as u32)][0] > 0);
            bright.map(|at| Rect::new(at.x, at.y, 1, 1)).collect()
        },
        are_pieces: |_, _| false,
        read: |image, dot| vec![(dot, image[(dot.x as u32, dot.y as u32)][0])],
    };

    #[test]
    fn things_that_have_each_been_seen_are_known_together_with_no_search() {
        let whole = Rect::new(0, 0, 64, 16);
        let (mut follower, mut known) = (Follower::new(DOTS, vec![whole]), Vec::new());
        let mut show = |levels: [u8; 2]| {
            let mut image = RgbImage::new(whole.width, whole.height);
            (image[(8, 8)], image[(40, 8)]) = (Rgb([levels[0]; 3]), Rgb([levels[1]; 3]));
            follower.update(&mut known, &image, &[whole]);
            (
                known.iter().map(|it| it.1).sorted().collect_vec(),
                SEARCHES.get(),
            )
        };
        assert_eq!(show([10, 0]), (vec![10], 1));
        assert_eq!(show([0, 20]), (vec![20], 2));
        assert_eq!(show([10, 20]), (vec![10, 20], 2));
        assert_eq!(show([0, 0]), (vec![], 2));
        assert_eq!(show([10, 30]), (vec![10, 30], 3));
    }
}
