//! Finds cards, and reads each whole.

use std::iter::zip;
use std::sync::LazyLock;

use image::RgbImage;
use itertools::Itertools;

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

/// The reader sees so much of a card's height around it, as a rule and at a second look.
const MARGINS: [f32; 2] = [0.05, 0.085];

/// A face that is less sure than this gets a second look. Its corner is read too, where a small index shows
/// at twice the size.
const CERTAIN: f32 = 0.995;
/// The corner's share of the card's height.
const CORNER: f32 = 0.48;
/// No rank or suit is ruled out by one view to less than this chance.
const FLOOR: f32 = 0.002;
/// The least chance at which a face is named.
const SURE: f32 = 0.8;
/// The least at which a back is believed, or one view is heeded against the other.
const LIKELY: f32 = 0.75;

/// What a card shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Face {
    Up(Card),
    Down,
    /// A card that is in doubt, such as one that is half covered or turning over.
    Unknown,
}

/// The chances of no card, a back and a face; of each rank; and of each suit.
fn chances(frame: &RgbImage, area: Rect, margin: f32) -> [Vec<f32>; 3] {
    let margin = (area.height as f32 * margin).round() as i32;
    let patch = Grid::of_patch(frame, area.grown(margin, margin), PATCH.0, PATCH.1);
    let scores = READER.run(&patch);
    let (kinds, names) = scores.cell(0, 0).split_at(3);
    let (ranks, suits) = names.split_at(Rank::ALL.len());
    [kinds, ranks, suits].map(softmax)
}

/// The top left of `card`, which may be partly hidden, in the shape of a whole one.
fn corner(card: Rect) -> Rect {
    let shape = PATCH.1 as f32 / PATCH.0 as f32;
    let height = (card.height as f32).max(shape * card.width as f32) * CORNER;
    let [width, height] = [height / shape, height].map(|side| side.ceil() as u32);
    Rect::new(
        card.x,
        card.y,
        width.min(card.width),
        height.min(card.height),
    )
}

/// The likeliest answer by two `views`, with its chance. A view that shows nothing has even chances, and
/// changes nothing. One that finds another answer likely leaves it no chance.
fn likeliest_by(views: [&[f32]; 2]) -> (usize, f32) {
    let scores = zip(views[0], views[1]).map(|(a, b)| ((a + FLOOR) * (b + FLOOR)).ln());
    let (answer, chance) = likeliest(&softmax(&scores.collect_vec()));
    let is_disputed = (views.map(likeliest).iter()).any(|it| it.0 != answer && it.1 >= LIKELY);
    (answer, if is_disputed { 0.0 } else { chance })
}

/// The card that fills `area`, if it is one, with the chance that it is a back or that it has its name.
pub fn read_card(frame: &RgbImage, area: Rect) -> Option<(Face, f32)> {
    let area = within(frame, area)?;
    let [kinds, ranks, suits] = chances(frame, area, MARGINS[0]);
    let (back, face) = (kinds[1], kinds[2]);
    if face <= 0.5 {
        let seen = if back >= LIKELY {
            Face::Down
        } else {
            Face::Unknown
        };
        return (back > 0.5).then_some((seen, back));
    }
    let (mut rank, mut suit) = (likeliest(&ranks), likeliest(&suits));
    if rank.1.min(suit.1) < CERTAIN {
        let mean = |a: &[f32], b: &[f32]| zip(a, b).map(|(a, b)| a.midpoint(*b)).collect_vec();
        let wider = chances(frame, area, MARGINS[1]);
        let index = chances(frame, corner(area), MARGINS[0]);
        rank = likeliest_by([&mean(&ranks, &wider[1]), &index[1]]);
        suit = likeliest_by([&mean(&suits, &wider[2]), &index[2]]);
    }
    let (card, confidence) = (
        Card::new(Rank::ALL[rank.0], Suit::ALL[suit.0]),
        rank.1.min(suit.1),
    );
    let seen = if confidence >= SURE {
        Face::Up(card)
    } else {
        Face::Unknown
    };
    Some((seen, confidence))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_view_settles_a_doubt_but_does_not_overrule() {
        let is_sure = |whole: [f32; 2], corner: [f32; 2]| likeliest_by([&whole, &corner]).1 >= SURE;
        assert!(is_sure([0.6, 0.4], [0.01, 0.99]));
        assert!(is_sure([0.95, 0.05], [0.5, 0.5]));
        assert!(!is_sure([0.7, 0.3], [0.5, 0.5]));
        assert!(!is_sure([0.8, 0.2], [0.01, 0.99]));
    }
}
