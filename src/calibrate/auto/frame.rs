//! A frame with its label, and everything in it that could be a number, a caption or a card.

use image::RgbImage;

use crate::cards::Card;
use crate::vision::labels::{Key, Label};
use crate::vision::seek::cards::{SMALLEST_PIP, rank_blobs};
use crate::vision::seek::classifier::Thumbnail;
use crate::vision::text::blobs::{Blob, Polarity, blobs};
use crate::vision::text::lines::lines;
use crate::vision::text::recogniser::{index_of, lone_strip, recognise};
use crate::vision::text::words::{Number, Phrase, read_lines};
use crate::vision::{Rect, bounds};

/// The sizes of cell, in blocks, at which looks are tried.
pub const CELL_SIZES: [u8; 3] = [2, 3, 4];
/// No lettering or index is sought that is taller than this share of the frame.
const TALLEST: u32 = 9;
/// The heights from which a blob may be a letter, and a line may be read.
const LEAST_HEIGHTS: [u32; 2] = [5, 6];

/// A blob that the recogniser takes for a rank or a suit.
#[derive(Debug, Clone, Copy)]
pub struct Index {
    pub blob: Blob,
    /// As cards are written.
    pub name: char,
}

/// A frame that has been gone over once, for all that calibration may look for in it.
#[derive(Debug)]
pub struct Frame {
    /// What it is known to show.
    pub label: Label,
    /// Its pixels.
    pub image: RgbImage,
    /// Dark ones, and light ones.
    pub(super) blobs: [Vec<Blob>; 2],
    pub(super) indexes: Vec<Index>,
    /// Phrases, divided at their wide gaps.
    pub(super) captions: Vec<Phrase>,
    pub(super) numbers: Vec<Number>,
    /// One for each of [`CELL_SIZES`].
    pub(super) thumbnails: [Thumbnail; 3],
}

/// The dark blobs of `image`, and the light ones.
fn blobs_of(image: &RgbImage) -> [Vec<Blob>; 2] {
    let heights = SMALLEST_PIP..=image.height() / TALLEST;
    [Polarity::Dark, Polarity::Light]
        .map(|polarity| blobs(image, bounds(image), polarity, heights.clone()))
}

/// Reads every line that the `blobs` of `image` form.
fn phrases_of(image: &RgbImage, blobs: &[Vec<Blob>; 2]) -> Vec<Phrase> {
    let mut found = Vec::new();
    for blobs in blobs {
        let letters = blobs
            .iter()
            .filter(|blob| blob.rect.height >= LEAST_HEIGHTS[0]);
        found.extend(lines(&letters.copied().collect::<Vec<_>>()));
    }
    found.retain(|line| line.body.height >= LEAST_HEIGHTS[1]);
    read_lines(image, found)
}

/// The phrases of `image`, divided at their wide gaps.
pub fn captions_of(image: &RgbImage) -> Vec<Phrase> {
    let phrases = phrases_of(image, &blobs_of(image));
    phrases.iter().flat_map(Phrase::parts).collect()
}

impl Frame {
    /// Goes over `image`.
    pub fn scan(label: Label, image: RgbImage) -> Frame {
        let blobs = blobs_of(&image);
        let phrases = phrases_of(&image, &blobs);
        let lone: Vec<Blob> = blobs.iter().flat_map(|blobs| rank_blobs(blobs)).collect();
        let mut indexes = Vec::new();
        for some in lone.chunks(64) {
            let strips = some
                .iter()
                .map(|blob| lone_strip(&image, blob.rect, blob.paint));
            let read = recognise(&strips.collect::<Vec<_>>());
            indexes.extend(some.iter().zip(read).filter_map(|(&blob, letters)| {
                let (name, _) = index_of(&letters)?;
                Some(Index { blob, name })
            }));
        }
        let thumbnail = Thumbnail::new(&image, bounds(&image));
        Frame {
            captions: phrases.iter().flat_map(Phrase::parts).collect(),
            numbers: phrases.iter().flat_map(Phrase::numbers).collect(),
            thumbnails: CELL_SIZES.map(|cell| thumbnail.coarsened(cell)),
            label,
            image,
            blobs,
            indexes,
        }
    }

    pub(super) fn turn(&self) -> Option<bool> {
        self.label.value(Key::HeroTurn)
    }

    pub(super) fn is_turn(&self) -> bool {
        self.turn() == Some(true)
    }

    pub(super) fn cards(&self, key: Key) -> Option<Vec<Card>> {
        self.label.value(key)
    }

    pub(super) fn chips(&self, key: Key) -> Option<u64> {
        self.label.value(key)
    }

    /// What the recogniser took the blob in `rect` for.
    pub(super) fn name_at(&self, rect: Rect) -> Option<char> {
        let index = self.indexes.iter().find(|index| index.blob.rect == rect)?;
        Some(index.name)
    }
}
