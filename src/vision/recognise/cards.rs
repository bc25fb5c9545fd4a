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
const PATCH: (u32, u32) = (64, 88);

/// A face that is less sure than this is seen with each of the margins, and the chances are averaged.
const CERTAIN: f32 = 0.995;
const MARGINS: [[f32; 2]; 4] = [[0.05, 0.05], [0.03, 0.02], [0.08, 0.03], [0.1, 0.07]];

/// The corner of a whole card that is at least so high is read too, and believed this far.
const LARGE: u32 = 56;
const CORNER_TRUST: f32 = 0.98;
/// The sides of each corner that is tried, in percent of the height, and whether it is the lower one.
const CORNERS: [([u32; 2], bool); 3] = [([30, 40], false), ([30, 40], true), ([24, 34], false)];
/// The least chance of a rank that the whole card allows.
const ALLOWED: f32 = 0.25;
const CORNER_MARGIN: [f32; 2] = [0.08; 2];
/// The sides of a part that mostly has the suit, and the least chance at which it is taken to show one.
const UPPER_HALF: [u32; 2] = [50, 60];
const SHOWN: f32 = 0.6;
/// A view with no suit or half a rank may come up to this chance, and a plain suit is above the next.
const FAINT: f32 = 0.7;
const PLAIN: f32 = 0.9;

/// What a card shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Face {
    Up(Card),
    Down,
    /// A face that cannot be named, such as one that is half covered or turning over.
    Unknown,
}

/// What the reader sees of `area`, with a `margin` in its heights.
fn patch(frame: &RgbImage, area: Rect, margin: [f32; 2]) -> Grid {
    let [across, down] = margin.map(|share| (area.height as f32 * share).round() as i32);
    Grid::of_patch(frame, area.grown(across, down), PATCH.0, PATCH.1)
}

/// The chances of no card, a back and a face; of each rank; and of each suit.
fn chances(patch: &Grid) -> [Vec<f32>; 3] {
    let scores = READER.run(patch);
    let (kinds, names) = scores.cell(0, 0).split_at(3);
    let (ranks, suits) = names.split_at(Rank::ALL.len());
    [kinds, ranks, suits].map(softmax)
}

/// The top left of `card`, with sides of so many percent of its height.
fn corner(card: Rect, sides: [u32; 2]) -> Rect {
    let [width, height] = sides.map(|percent| card.height * percent / 100);
    Rect::new(card.x, card.y, width, height)
}

/// The part of `card` that lies across from its `corner`.
fn opposite(card: Rect, corner: Rect) -> Rect {
    corner.translated(
        card.right() - corner.right(),
        card.bottom() - corner.bottom(),
    )
}

/// The chances of each suit from close by: near the top left, unless only the bottom right has a suit.
fn closer_suits(frame: &RgbImage, card: Rect) -> Vec<f32> {
    let top = corner(card, UPPER_HALF);
    let [.., above] = chances(&patch(frame, top, CORNER_MARGIN));
    if (SHOWN..FAINT).contains(&likeliest(&above).1) {
        let [.., below] = chances(&patch(frame, opposite(card, top), CORNER_MARGIN));
        if likeliest(&below).1 > PLAIN {
            return below;
        }
    }
    above
}

/// Weighs `chances` by those of a `closer` view, as far as that is sure and is to be trusted.
fn weigh(chances: &mut [f32], closer: &[f32], trust: f32) {
    let trust = trust * CORNER_TRUST * likeliest(closer).1.powi(4);
    for (chance, seen) in chances.iter_mut().zip(closer) {
        *chance *= trust * seen + (1.0 - trust) / closer.len() as f32;
    }
    let sum: f32 = chances.iter().sum();
    chances.iter_mut().for_each(|chance| *chance /= sum);
}

/// Weighs the `ranks` and `suits` of a whole `card` by its halves. A rank that shows only in the lower one
/// stands under its suit.
fn weigh_by_halves(frame: &RgbImage, card: Rect, ranks: &mut [f32], suits: &mut [f32]) {
    let upper = Rect::new(card.x, card.y, card.width, card.height * 11 / 20);
    let [kind, above, suit] = chances(&patch(frame, upper, MARGINS[1]));
    if let (rank, SHOWN..) = likeliest(&above) {
        if ranks[rank] >= ALLOWED {
            weigh(ranks, &above, kind[2]);
        }
        return;
    }
    let lower = opposite(card, upper).grown(-(card.width as i32) / 7, 0);
    let [_, rank, _] = chances(&patch(frame, lower, MARGINS[1]));
    if likeliest(&rank).1 > FAINT {
        weigh(ranks, &rank, 1.0);
        weigh(suits, &suit, 1.0);
    }
}

/// Weighs the `ranks` of a whole `card` by its corners, for as long as they are in doubt. The pips of a nine
/// and a ten are much alike, and a small index shows better from close by.
fn weigh_by_corners(frame: &RgbImage, card: Rect, ranks: &mut [f32]) {
    let whole = ranks.to_vec();
    for (sides, is_lower) in CORNERS {
        let top = corner(card, sides);
        let [kind, index, _] = chances(&match is_lower {
            true => patch(frame, opposite(card, top), CORNER_MARGIN).upside_down(),
            false => patch(frame, top, CORNER_MARGIN),
        });
        // Many decks have no second index, so that corner can only bear out a rank that the whole allows.
        if is_lower && whole[likeliest(&index).0] < ALLOWED {
            continue;
        }
        // A corner may hold half of a large index, or none.
        weigh(ranks, &index, kind[2]);
        if likeliest(ranks).1 > CORNER_TRUST {
            break;
        }
    }
}

/// The card that fills `area`, if it is one. For [`Face::Up`], its confidence is the lesser of the chances
/// of that rank and of that suit. For the others, it is the chance of a back, or of a face.
pub fn read_card(frame: &RgbImage, area: Rect) -> Option<(Face, f32)> {
    let area = within(frame, area)?;
    let mut mean = chances(&patch(frame, area, MARGINS[0]));
    let [kind, rank, suit] = mean.each_ref().map(|it| likeliest(it));
    if kind.0 == 2 && kind.1.min(rank.1).min(suit.1) < CERTAIN {
        for (&margin, views) in MARGINS[1..].iter().zip(2u8..) {
            let view = chances(&patch(frame, area, margin));
            let pairs = mean.iter_mut().flatten().zip(view.iter().flatten());
            pairs.for_each(|(mean, chance)| *mean += (chance - *mean) / f32::from(views));
        }
    }
    let [kinds, mut ranks, mut suits] = mean;
    let is_whole_face = kinds[2] > 0.5 && 2 * area.width > area.height;
    if is_whole_face && likeliest(&ranks).1.min(likeliest(&suits).1) < CORNER_TRUST {
        weigh_by_halves(frame, area, &mut ranks, &mut suits);
    }
    let (suit, mut of_suit) = likeliest(&suits);
    if is_whole_face && area.height >= LARGE {
        weigh_by_corners(frame, area, &mut ranks);
        if of_suit < CORNER_TRUST {
            // Clubs and spades differ in little, so a closer look that shows a suit must agree.
            let closer = closer_suits(frame, area);
            if likeliest(&closer).1 > SHOWN {
                of_suit = closer[suit].min(of_suit.midpoint(closer[suit]));
            }
        }
    }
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
