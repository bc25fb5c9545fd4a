//! Finds lines of text, and reads each whole.

use std::sync::LazyLock;

use image::RgbImage;
use itertools::izip;

use super::network::{Grid, Network, likeliest, softmax, surroundings, within};
use crate::vision::Rect;

static FINDER: LazyLock<Network> =
    LazyLock::new(|| Network::read(include_bytes!("../../../tables/text-finder.bin")));
static READER: LazyLock<Network> =
    LazyLock::new(|| Network::read(include_bytes!("../../../tables/text-reader.bin")));

/// What the reader can answer, as in `training/phrases.py`. The first is no character's middle.
static ALPHABET: LazyLock<Vec<char>> = LazyLock::new(|| {
    "\0 \u{fffd}0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÜÑabcdefghijklmnopqrstuvwxyzäöüñß\
     $€£¥.,:()[]/-+%!?'#_=*<>|♣♦♥♠"
        .chars()
        .collect()
});

/// Stands for a character that is cut or partly covered. Its confidence is zero.
pub const UNREADABLE: char = '\u{fffd}';

/// The pixels to a side of one of the finder's cells.
const CELL: f32 = 4.0;

/// The rows that a line is scaled to for the reader.
const ROWS: u32 = 24;

/// The columns of a scaled line for each of the reader's answers.
const STEP: f32 = 2.0;

/// The least confidence at which a number is believed.
pub const SURE: f32 = 0.75;

/// How far the reader sees beyond a line, in its heights. A number that is in doubt is seen with the
/// others too, and if all spell the same, their confidence is averaged.
const MARGINS: [[f32; 2]; 3] = [[0.25, 0.1], [0.35, 0.0], [0.45, 0.18]];

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Character {
    /// Accents are left off, except in `äöüñ`, and every dash or bullet is `-`.
    pub symbol: char,
    /// The column of its middle.
    pub x: f32,
    /// The chance that it is right and that nothing beside it was missed. Doubt between a letter's
    /// cases, or between `.` and `,`, does not count.
    pub confidence: f32,
}

#[derive(Debug, Clone, PartialEq)]
pub struct TextLine {
    /// Its ink from side to side, and its capitals with a fifth of their height above and below.
    pub area: Rect,
    /// What it says, with its spaces.
    pub characters: Vec<Character>,
}

/// The one line that `area` holds, whose capitals should fill at least half of its height.
pub fn read_line(frame: &RgbImage, area: Rect) -> Option<TextLine> {
    let area = within(frame, area)?;
    let mut characters = spell(frame, area, MARGINS[0]);
    let is_amount = |pair: &[Character]| {
        pair.iter().any(|it| it.symbol.is_ascii_digit())
            && (pair.iter()).any(|it| it.symbol != UNREADABLE && it.confidence < SURE)
    };
    if characters
        .windows(characters.len().clamp(1, 2))
        .any(is_amount)
    {
        let symbols = |line: &[Character]| line.iter().map(|it| it.symbol).collect::<String>();
        let [closer, wider] = [1, 2].map(|view| spell(frame, area, MARGINS[view]));
        if symbols(&closer) == symbols(&characters) && symbols(&wider) == symbols(&characters) {
            for (own, closer, wider) in izip!(&mut characters, closer, wider) {
                own.confidence = (own.confidence + closer.confidence + wider.confidence) / 3.0;
            }
        }
    }
    (!characters.is_empty()).then_some(TextLine { area, characters })
}

/// The characters in `area`, which the reader sees with this `margin`.
fn spell(frame: &RgbImage, area: Rect, margin: [f32; 2]) -> Vec<Character> {
    let [across, down] = margin.map(|share| (area.height as f32 * share).round() as i32);
    let strip = area.grown(across, down);
    let columns = (strip.width * ROWS / strip.height.max(6)).next_multiple_of(4);
    let scores = READER.run(&Grid::of_patch(frame, strip, columns.max(8), ROWS));
    let steps: Vec<Vec<f32>> = (scores.cells())
        .flat_map(|(_, _, cell)| cell.chunks_exact(ALPHABET.len()).map(softmax))
        .collect();
    let mut characters = decode(&steps);
    for character in &mut characters {
        let along = character.x * STEP / columns.max(8) as f32;
        character.x = strip.x as f32 + along * strip.width as f32;
    }
    characters
}

/// The chance in one step of `symbol`, or of another that means the same.
fn chance_of(step: &[f32], symbol: char) -> f32 {
    let meaning = |symbol: char| match symbol {
        ',' => '.',
        _ => symbol.to_ascii_lowercase(),
    };
    let classes = ALPHABET.iter().zip(step);
    let alike = classes.filter(|(other, _)| meaning(**other) == meaning(symbol));
    alike.map(|(_, chance)| chance).sum()
}

/// The characters that the reader's steps spell, placed in steps.
fn decode(steps: &[Vec<f32>]) -> Vec<Character> {
    let path: Vec<char> = (steps.iter().map(|step| ALPHABET[likeliest(step).0])).collect();
    let mut characters = Vec::new();
    let mut start = 0;
    for run in path.chunk_by(|a, b| a == b) {
        let (symbol, own) = (run[0], &steps[start..start + run.len()]);
        if symbol != '\0' {
            let chances = own.iter().map(|step| chance_of(step, symbol));
            characters.push(Character {
                symbol,
                x: start as f32 + run.len() as f32 / 2.0,
                confidence: match symbol {
                    UNREADABLE => 0.0,
                    _ => chances.fold(0.0, f32::max).min(1.0),
                },
            });
        }
        start += run.len();
    }
    // Whether a space is there matters only between digits.
    for at in 0..characters.len() {
        let digit = |at: usize| {
            characters
                .get(at)
                .is_some_and(|c| c.symbol.is_ascii_digit())
        };
        if characters[at].symbol == ' ' && !(digit(at.wrapping_sub(1)) && digit(at + 1)) {
            characters[at].confidence = 1.0;
        }
    }
    // A step that nearly held a character casts doubt on the nearest one that was read.
    for (at, step) in steps.iter().enumerate() {
        if !matches!(path[at], '\0' | ' ') {
            continue;
        }
        let distance = |character: &Character| (character.x - at as f32 - 0.5).abs();
        let inked = characters.iter_mut().filter(|c| c.symbol != ' ');
        if let Some(nearest) = inked.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            let beside = path[at.saturating_sub(1)..path.len().min(at + 2)].iter();
            let touching = beside.filter(|&&symbol| symbol == nearest.symbol).count();
            let own = match touching {
                1 => chance_of(step, nearest.symbol),
                _ => 0.0,
            };
            nearest.confidence = nearest.confidence.min(step[0] + step[1] + own);
        }
    }
    characters.dedup_by(|a, b| a.symbol == ' ' && b.symbol == ' ');
    characters.pop_if(|last| last.symbol == ' ');
    let first = characters.iter().position(|c| c.symbol != ' ');
    characters.split_off(first.unwrap_or(0))
}

/// What one of the finder's cells says of the line whose middle runs through it.
#[derive(Debug, Clone, Copy)]
struct Vote {
    column: usize,
    weight: f32,
    /// The top of the capitals, and the baseline.
    rows: [f32; 2],
    /// The line's ends, which only cells near them can tell.
    ends: [f32; 2],
}

impl Vote {
    fn agrees_with(self, other: Vote) -> bool {
        let shift = (self.rows[0] + self.rows[1] - other.rows[0] - other.rows[1]).abs() / 2.0;
        shift < 0.35 * (self.rows[1] - self.rows[0])
    }
}

/// The boxes of the lines whose middle is in `area`, from the top down.
pub fn line_boxes(frame: &RgbImage, area: Rect) -> Vec<Rect> {
    let seen = surroundings(area, 8, 16);
    let map = FINDER.run(&Grid::of_scene(frame, seen, 1));
    let mut votes: Vec<Option<Vote>> = (map.cells())
        .map(|(column, row, cell)| {
            let x = seen.x as f32 + (column as f32 + 0.5) * CELL;
            let y = seen.y as f32 + (row as f32 + 0.5) * CELL;
            (cell[0] > -0.4).then(|| {
                let height = 12.0 * cell[1].exp();
                let middle = y + cell[2] * height;
                Vote {
                    column,
                    weight: 1.0 / (1.0 + (-cell[0]).exp()),
                    rows: [middle - height / 2.0, middle + height / 2.0],
                    ends: [x - cell[3] * height, x + cell[4] * height],
                }
            })
        })
        .collect();
    let mut boxes = Vec::new();
    for first in 0..votes.len() {
        let mut line = Vec::new();
        let mut open = Vec::from_iter(votes[first].take().map(|vote| (first / map.width, vote)));
        while let Some((row, vote)) = open.pop() {
            line.push(vote);
            for y in row.saturating_sub(1)..map.height.min(row + 2) {
                for x in vote.column.saturating_sub(1)..map.width.min(vote.column + 2) {
                    let next = votes[y * map.width + x].take_if(|next| vote.agrees_with(*next));
                    open.extend(next.map(|next| (y, next)));
                }
            }
        }
        boxes.extend(line_box(&line).filter(|line| area.contains(line.center())));
    }
    // A stray cell beside a line gives a piece of the same line.
    let all = boxes.clone();
    boxes.retain(|piece| {
        let holds = |line: &Rect| line.width > piece.width && line.contains(piece.center());
        !all.iter().any(holds)
    });
    boxes
}

/// The box that touching votes give, unless they are all faint.
fn line_box(votes: &[Vote]) -> Option<Rect> {
    votes.iter().find(|vote| vote.weight > 0.65)?;
    let mean = |columns: [usize; 2], value: fn(&Vote) -> f32| {
        let near = (votes.iter()).filter(|vote| (columns[0]..=columns[1]).contains(&vote.column));
        let sum: f32 = near.clone().map(|vote| vote.weight * value(vote)).sum();
        sum / near.map(|vote| vote.weight).sum::<f32>()
    };
    let columns = votes.iter().map(|vote| vote.column);
    let (first, last) = (columns.clone().min()?, columns.max()?);
    let top = mean([first, last], |vote| vote.rows[0]);
    let baseline = mean([first, last], |vote| vote.rows[1]);
    let left = mean([first, first + 1], |vote| vote.ends[0]) - 1.0;
    let right = mean([last.saturating_sub(1), last], |vote| vote.ends[1]) + 1.0;
    let margin = (baseline - top) / 5.0;
    let [across, down] = [[left, right], [top - margin, baseline + margin]]
        .map(|edges| edges.map(|edge| edge.round() as i32));
    (across[0] < across[1]).then(|| Rect::between(across, down))
}
