//! Keeps a [`Scene`] up to date. Only the pixels that have changed are looked at again.

use std::thread;

use image::RgbImage;
use itertools::Itertools;

use super::classifier::Thumbnail;
use super::follower::{Follower, Kind, TILE};
use super::scene::{Scene, TableCard};
use super::words::Phrase;
use crate::vision::Rect;
use crate::vision::pixels::{bounds, clipped, rows};
use crate::vision::recognise::{card_boxes, line_boxes, read_line};

/// A pixel within this RGB distance of the one that was recognised is the same.
const SAME_PIXEL: u8 = 6;

const TEXT: Kind<Phrase> = Kind {
    margin: [24, 4],
    reach: 0,
    place: |phrase| phrase.line,
    seen: |line| {
        let beside = line.height.min(24) as i32;
        line.grown(beside, beside / 2)
    },
    find: line_boxes,
    // Read apart, each would end in half a word.
    are_pieces: |a, b| {
        let (shared, height) = (
            a.intersection(b).unwrap_or_default(),
            a.height.max(b.height),
        );
        3 * shared.width > height && 4 * shared.height >= 3 * height
    },
    read: |image, area| {
        read_line(image, area).map_or(Vec::new(), |it| Phrase::all_in_line(image, &it))
    },
};

const CARDS: Kind<TableCard> = Kind {
    margin: [4, 4],
    reach: 200,
    place: |card| card.area,
    // Its box may be a little off, and what covers a part of it lies just outside.
    seen: |card| card.grown(3, 3),
    find: card_boxes,
    are_pieces: |_, _| false,
    read: |image, area| Vec::from_iter(TableCard::read(image, area)),
};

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
            text: Follower::new(TEXT, text),
            cards: Follower::new(CARDS, cards),
            pixels: RgbImage::default(),
            scene: Scene::default(),
        }
    }

    /// Has all of the next frame searched, as if it were the first.
    pub fn forget(&mut self) {
        self.pixels = RgbImage::default();
        self.text.forget();
        self.cards.forget();
    }

    /// What `image` shows.
    pub fn scan(&mut self, image: &RgbImage) -> &Scene {
        let changed = self.changes(image);
        if changed.is_empty() {
            return &self.scene;
        }
        let Scene { phrases, cards, .. } = &mut self.scene;
        // The pool of threads may be busy with a decision, so this has one of its own.
        thread::scope(|scope| {
            scope.spawn(|| self.text.update(phrases, image, &changed));
            self.cards.update(cards, image, &changed);
        });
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
