//! The characters of a line, each with its place and how sure the network is of it.

use std::sync::LazyLock;

use image::RgbImage;

use super::blobs::Paint;
use super::network::{CLASSES, Network, STRIDE};
use super::strip::{ROWS, Strip};
use crate::vision::Rect;

static NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("recogniser.bin")));

const BLANK: usize = 0;
const SPACE: usize = 2;
/// The blank steps between two strips that are read in one pass.
const SPACING: usize = 2;

/// One character, as read.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Letter {
    /// One of [`CLASSES`].
    pub class: char,
    /// Its middle in the image.
    pub x: f32,
    /// The chance that it is right, and that nothing beside it was missed.
    pub chance: f32,
}

/// The letters of each of `strips`.
pub fn recognise(strips: &[Strip]) -> Vec<Vec<Letter>> {
    let mut columns = Vec::new();
    for strip in strips {
        columns.extend_from_slice(&strip.columns);
        columns.extend([[0.0; ROWS]; SPACING * STRIDE]);
    }
    let chances = NETWORK.run(&columns, drop);
    let mut rest = chances.as_chunks::<{ CLASSES.len() }>().0;
    let each = strips.iter().map(|strip| {
        let steps = strip.columns.len() / STRIDE;
        let own = &rest[..steps];
        rest = &rest[steps + SPACING..];
        decode(strip, own)
    });
    each.collect()
}

/// What `letters` say.
pub fn spell(letters: &[Letter]) -> String {
    letters.iter().map(|letter| letter.class).collect()
}

/// The strip of a rank or a suit that stands alone in `rect`.
pub fn lone_strip(image: &RgbImage, rect: Rect, paint: Paint) -> Strip {
    Strip::cut(image, rect, paint, rect.grown(1, 1))
}

/// The rank or suit, as cards are written, that `letters` spell, and the chance that it is right.
pub fn index_of(letters: &[Letter]) -> Option<(char, f32)> {
    let name = match spell(letters).as_str() {
        "10" | "1 0" | "l0" | "lo" | "io" | "i0" | "1o" | "t" => 'T',
        "♣" => 'c',
        "♦" => 'd',
        "♥" => 'h',
        "♠" => 's',
        one if one.len() == 1 && "23456789jqka".contains(one) => {
            letters[0].class.to_ascii_uppercase()
        }
        _ => return None,
    };
    let chances = letters.iter().map(|letter| letter.chance);
    Some((name, chances.fold(1.0, f32::min)))
}

fn decode(strip: &Strip, steps: &[[f32; CLASSES.len()]]) -> Vec<Letter> {
    // A character may be shared between two steps, so that neither has most of it.
    let named = |at: usize| {
        let step = &steps[at];
        let best = (1..CLASSES.len()).max_by(|&a, &b| step[a].total_cmp(&step[b]));
        best.filter(|&class| step[class] > 0.3).unwrap_or(BLANK)
    };
    let classes: Vec<usize> = (0..steps.len()).map(named).collect();
    let around =
        |from: usize, to: usize, by: usize| from.saturating_sub(by)..(to + by).min(steps.len());
    // What each step gives to characters that were not read there.
    let stray = |at: usize| {
        let near = &classes[around(at, at + 1, 1)];
        let others = (0..CLASSES.len())
            .filter(|class| ![BLANK, SPACE].contains(class) && !near.contains(class));
        others.map(|class| steps[at][class]).sum::<f32>()
    };
    let (mut letters, mut from) = (Vec::new(), 0);
    for run in classes.chunk_by(|a, b| a == b) {
        let (class, to) = (run[0], from + run.len());
        if class != BLANK {
            let presence: f32 = around(from, to, 1).map(|at| steps[at][class]).sum();
            let doubt = around(from, to, 2).map(stray).fold(0.0, f32::max);
            // So long a run may be two of a kind.
            let single = if run.len() > 2 { 0.5 } else { 1.0 };
            letters.push(Letter {
                class: CLASSES[class],
                x: strip.x_of(((from + to) * STRIDE) as f32 / 2.0),
                chance: presence.min(1.0 - doubt).min(single),
            });
        }
        from = to;
    }
    letters
}
