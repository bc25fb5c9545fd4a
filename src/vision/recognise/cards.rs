//! Finds cards, and reads each whole.

use std::sync::LazyLock;

use image::RgbImage;

use super::network::{Grid, Network, likeliest, softmax, surroundings, within};
use crate::cards::{Card, Rank, Suit};
use crate::vision::Rect;

static FINDER: LazyLock<Network> =
    LazyLock::new(|| Network::read(include_bytes!("../../../tables/card-finder.bin")));
static READER: LazyLock<Network> =
    LazyLock::new(|| Network::read(include_bytes!("../../../tables/card-reader.bin")));

/// The pixels to a side of one of the finder's cells.
const CELL: f32 = 8.0;

/// The finder sees so many pixels around where it searches. With fewer, its boxes are less true.
const CONTEXT: i32 = 48;

/// The columns and rows that a card is scaled to for the reader.
const PATCH: (u32, u32) = (80, 112);

/// A face that is less sure than this is seen with each of the margins, and the chances are averaged.
const CERTAIN: f32 = 0.995;
const MARGINS: [[f32; 2]; 4] = [[0.05, 0.05], [0.03, 0.02], [0.08, 0.03], [0.1, 0.07]];

/// What a card shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Face {
    Up(Card),
    Down,
    /// A face that cannot be named, such as one that is half covered or turning over.
    Unknown,
}

/// The chances of no card, a back and a face; of each rank; and of each suit. The reader sees `area`
/// with a `margin` in its heights.
fn chances(frame: &RgbImage, area: Rect, margin: [f32; 2]) -> [Vec<f32>; 3] {
    let [across, down] = margin.map(|share| (area.height as f32 * share).round() as i32);
    let patch = Grid::of_patch(frame, area.grown(across, down), PATCH.0, PATCH.1);
    let scores = READER.run(&patch);
    let (kinds, names) = scores.cell(0, 0).split_at(3);
    let (ranks, suits) = names.split_at(Rank::ALL.len());
    [kinds, ranks, suits].map(softmax)
}

/// The card that fills `area`, if it is one. For [`Face::Up`], its confidence is the lesser of the chances
/// of that rank and of that suit. For the others, it is the chance of a back, or of a face.
pub fn read_card(frame: &RgbImage, area: Rect) -> Option<(Face, f32)> {
    let area = within(frame, area)?;
    let mut mean = chances(frame, area, MARGINS[0]);
    let [kind, rank, suit] = mean.each_ref().map(|it| likeliest(it));
    if kind.0 == 2 && kind.1.min(rank.1).min(suit.1) < CERTAIN {
        for (&margin, views) in MARGINS[1..].iter().zip(2u8..) {
            let view = chances(frame, area, margin);
            let pairs = mean.iter_mut().flatten().zip(view.iter().flatten());
            pairs.for_each(|(mean, chance)| *mean += (chance - *mean) / f32::from(views));
        }
    }
    let [kinds, ranks, suits] = mean;
    let (suit, of_suit) = likeliest(&suits);
    let (back, face) = (kinds[1], kinds[2]);
    let (rank, of_rank) = likeliest(&ranks);
    let confidence = of_rank.min(of_suit);
    if back > 0.5 {
        Some((Face::Down, back))
    } else if face > 0.5 && confidence > 0.5 {
        let card = Card::new(Rank::ALL[rank], Suit::ALL[suit]);
        Some((Face::Up(card), confidence))
    } else {
        (face > 0.5).then_some((Face::Unknown, face))
    }
}

/// What one of the finder's cells says of the card that it lies in.
#[derive(Debug, Clone, Copy)]
struct Vote {
    weight: f32,
    /// Left, top, right and bottom.
    edges: [f32; 4],
}

impl Vote {
    /// The area in both boxes, as a share of the area in either.
    fn overlap(self, other: Vote) -> f32 {
        let size = |[left, top, right, bottom]: [f32; 4]| {
            (right - left).max(0.0) * (bottom - top).max(0.0)
        };
        let (a, b) = (self.edges, other.edges);
        let both = size([
            a[0].max(b[0]),
            a[1].max(b[1]),
            a[2].min(b[2]),
            a[3].min(b[3]),
        ]);
        both / (size(a) + size(b) - both)
    }
}

/// The boxes of what may be cards, with their middle in `area`.
pub fn card_boxes(frame: &RgbImage, area: Rect) -> Vec<Rect> {
    let seen = surroundings(area, CONTEXT, 32);
    let map = FINDER.run(&Grid::of_scene(frame, seen, 2));
    let mut votes: Vec<Vote> = (map.cells())
        .filter(|(_, _, cell)| cell[0] > -1.0)
        .map(|(column, row, cell)| {
            let x = seen.x as f32 + (column as f32 + 0.5) * CELL;
            let y = seen.y as f32 + (row as f32 + 0.5) * CELL;
            // The reach is counted from half a cell past the middle, which a thin strip may miss.
            let reach = |side: usize| 24.0 * cell[side].exp() - CELL / 2.0;
            Vote {
                weight: 1.0 / (1.0 + (-cell[0]).exp()),
                edges: [x - reach(1), y - reach(2), x + reach(3), y + reach(4)],
            }
        })
        .collect();
    votes.sort_by(|a, b| a.weight.total_cmp(&b.weight));
    let mut boxes = Vec::new();
    while let Some(best) = votes.pop() {
        let mut same: Vec<Vote> =
            (votes.extract_if(.., |vote| best.overlap(*vote) > 0.4)).collect();
        same.retain(|vote| best.overlap(*vote) > 0.7);
        same.push(best);
        let weight: f32 = same.iter().map(|vote| vote.weight).sum();
        let [left, top, right, bottom] = [0, 1, 2, 3].map(|side| {
            let sum: f32 = same.iter().map(|vote| vote.weight * vote.edges[side]).sum();
            (sum / weight).round() as i32
        });
        let card = Rect::between([left, right], [top, bottom]);
        if best.weight > 0.4 && area.contains(card.center()) {
            boxes.push(card);
        }
    }
    boxes
}
