//! Keeps a [`Scene`] up to date. The recognisers see only the pixels that have changed, and only those
//! that they have not seen before.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZero;

use image::RgbImage;
use itertools::{Itertools, chain, iproduct};
use lru::LruCache;

use super::classifier::Thumbnail;
use super::scene::{Scene, TableCard};
use super::words::Phrase;
use crate::vision::Rect;
use crate::vision::pixels::{bounds, clipped, rows};
use crate::vision::recognise::{card_boxes, line_boxes, read_line};

/// The side of the squares in which frames are compared.
const TILE: usize = 16;
/// A pixel within this RGB distance of the one that was recognised is the same.
const SAME_PIXEL: u8 = 6;
/// So many looks of each kind are remembered.
const REMEMBERED: NonZero<usize> = NonZero::new(4096).unwrap();

/// What was made of each look of a place, by a hash of the place and its pixels.
#[derive(Debug, Clone)]
struct Looks<T>(LruCache<u64, T>);

impl<T: Clone> Looks<T> {
    fn new() -> Looks<T> {
        Looks(LruCache::sparse(REMEMBERED))
    }

    fn get(&mut self, image: &RgbImage, area: Rect, work: impl FnOnce() -> T) -> T {
        let mut hasher = DefaultHasher::new();
        area.hash(&mut hasher);
        rows(image, clipped(image, area)).for_each(|row| hasher.write(row));
        self.0.get_or_insert(hasher.finish(), work).clone()
    }
}

/// Keeps up with one kind of thing: lettering, or cards.
#[derive(Debug, Clone)]
struct Follower<T> {
    /// Where their middles are sought.
    wanted: Vec<Rect>,
    /// A change that is this far from one, across and down, may be a part of it.
    margin: [i32; 2],
    place: fn(&T) -> Rect,
    find: fn(&RgbImage, Rect) -> Vec<Rect>,
    read: fn(&RgbImage, Rect) -> Vec<T>,
    boxes: Looks<Vec<Rect>>,
    readings: Looks<Vec<T>>,
}

impl<T: Clone> Follower<T> {
    /// Brings the `known` things up to date with `image`, in which these tiles have `changed`.
    fn update(&mut self, known: &mut Vec<T>, image: &RgbImage, changed: &[Rect]) {
        let ([across, down], place) = (self.margin, self.place);
        let near = changed.iter().map(|it| it.grown(across, down));
        let is_touched =
            |it: &mut T| (near.clone()).any(|near| near.intersection(place(it)).is_some());
        let touched = known.extract_if(.., is_touched).collect_vec();
        let parts = iproduct!(near, &self.wanted).filter_map(|(near, it)| near.intersection(*it));
        let kept = known.iter().map(place).collect_vec();
        for area in merged(chain(parts, touched.iter().map(place))) {
            let Some(area) = area.intersection(bounds(image)) else {
                continue;
            };
            let mut boxes = self.boxes.get(image, area, || (self.find)(image, area));
            // The finder may have seen only an end of what has not changed.
            boxes.retain(|it| !kept.iter().any(|kept| kept.contains(it.center())));
            for found in boxes {
                // A reading rests on what is beside the thing too.
                let beside = found.height.min(24) as i32;
                let seen = found.grown(beside, beside / 2);
                known.extend(self.readings.get(image, seen, || (self.read)(image, found)));
            }
        }
    }
}

/// `parts`, with those that overlap made into one.
fn merged(parts: impl Iterator<Item = Rect>) -> Vec<Rect> {
    let mut areas: Vec<Rect> = Vec::new();
    for mut part in parts {
        while let Some(at) = (areas.iter()).position(|it| it.intersection(part).is_some()) {
            part = part.union(areas.swap_remove(at));
        }
        areas.push(part);
    }
    areas
}

/// Follows the frames of one window.
#[derive(Debug, Clone)]
pub struct Scanner {
    text: Follower<Phrase>,
    cards: Follower<TableCard>,
    /// The pixels that `scene` was recognised from.
    pixels: RgbImage,
    scene: Scene,
}

impl Scanner {
    /// One that looks for lettering and for cards in these areas alone.
    pub fn new(text: Vec<Rect>, cards: Vec<Rect>) -> Scanner {
        Scanner {
            text: Follower {
                wanted: text,
                margin: [24, 4],
                place: |phrase| phrase.line,
                find: line_boxes,
                read: |image, area| {
                    read_line(image, area).map_or(Vec::new(), |it| Phrase::all_in_line(image, &it))
                },
                boxes: Looks::new(),
                readings: Looks::new(),
            },
            cards: Follower {
                wanted: cards,
                margin: [4, 4],
                place: |card| card.area,
                find: card_boxes,
                read: |image, area| Vec::from_iter(TableCard::read(image, area)),
                boxes: Looks::new(),
                readings: Looks::new(),
            },
            pixels: RgbImage::default(),
            scene: Scene::default(),
        }
    }

    /// What `image` shows.
    pub fn scan(&mut self, image: &RgbImage) -> &Scene {
        let changed = self.changes(image);
        if changed.is_empty() {
            return &self.scene;
        }
        let Scene { phrases, cards, .. } = &mut self.scene;
        self.text.update(phrases, image, &changed);
        self.cards.update(cards, image, &changed);
        let all = cards.clone();
        cards.retain(|card| !card.is_part_of(&all));
        cards.sort_by_key(|card| (card.area.x, card.area.y));
        phrases.retain(|phrase| !cards.iter().any(|card| card.bears(phrase)));
        &self.scene
    }

    /// The tiles in which `image` has other pixels than those that were recognised. It takes their place.
    fn changes(&mut self, image: &RgbImage) -> Vec<Rect> {
        if self.pixels.dimensions() != image.dimensions() {
            (self.pixels, self.scene) = (image.clone(), Scene::default());
            self.scene.thumbnail = Thumbnail::new(image);
            return vec![bounds(image)];
        }
        let differ = |(a, b): (&[u8], &[u8])| {
            let gaps = a.iter().zip(b).map(|(a, b)| a.abs_diff(*b));
            a != b && gaps.fold(0, u8::max) > SAME_PIXEL
        };
        let mut tiles = Vec::new();
        for y in (0..image.height() as i32).step_by(TILE) {
            let band = clipped(image, Rect::new(0, y, image.width(), TILE as u32));
            if !rows(image, band).zip(rows(&self.pixels, band)).any(differ) {
                continue;
            }
            let row = (0..image.width() as i32).step_by(TILE);
            let row = row.map(|x| clipped(image, Rect::new(x, y, TILE as u32, TILE as u32)));
            let has_changed = |&it: &Rect| rows(image, it).zip(rows(&self.pixels, it)).any(differ);
            let runs = row
                .filter(has_changed)
                .coalesce(|a, b| match a.right() == b.x {
                    true => Ok(a.union(b)),
                    false => Err((a, b)),
                });
            tiles.extend(runs);
        }
        let bytes: &mut [u8] = &mut self.pixels;
        for &tile in &tiles {
            for (row, y) in rows(image, tile).zip(tile.y..) {
                let first = 3 * (y as usize * image.width() as usize + tile.x as usize);
                bytes[first..][..row.len()].copy_from_slice(row);
            }
            self.scene.thumbnail.refresh(image, tile);
        }
        tiles
    }
}
