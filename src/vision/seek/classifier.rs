//! The colours of a frame, and the two states of a small square that they tell apart, such as a border
//! that lights up on the hero's turn.

use image::RgbImage;

use crate::vision::pixels::{bounds, luma, rows};
use crate::vision::profile::seek::{Classifier, Tones};
use crate::vision::profile::{Colour, Descriptor};
use crate::vision::{Point, Rect};

/// The side of a block, in pixels. Squares lie on the grid of blocks.
pub const BLOCK: i32 = 4;
/// The cells along a square's side.
pub const CELLS: i32 = 3;

/// A part of a frame, with the mean of the cell that starts at each block.
#[derive(Debug, Clone, Default)]
pub struct Thumbnail {
    /// In blocks.
    area: Rect,
    cell: i32,
    cells: Vec<[u8; 4]>,
}

/// The mean difference between two looks.
pub fn distance(a: &Descriptor, b: &Descriptor) -> f32 {
    let pairs = a.0.as_flattened().iter().zip(b.0.as_flattened());
    let sum: u32 = pairs.map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
    sum as f32 / size_of::<Descriptor>() as f32
}

impl Thumbnail {
    /// The whole blocks of `image`, each as a cell.
    pub fn new(image: &RgbImage) -> Thumbnail {
        let (across, down) = (image.width() / BLOCK as u32, image.height() / BLOCK as u32);
        let mut thumbnail = Thumbnail {
            area: Rect::new(0, 0, across, down),
            cell: 1,
            cells: vec![[0; 4]; (across * down) as usize],
        };
        thumbnail.refresh(image, bounds(image));
        thumbnail
    }

    /// Takes from `image`, which it was made from, the blocks of `area`, which starts on their grid.
    pub fn refresh(&mut self, image: &RgbImage, area: Rect) {
        let across = area.width / BLOCK as u32;
        let mut sums = Vec::new();
        for row in area.y / BLOCK..area.bottom() / BLOCK {
            sums.resize(across as usize, [0u16; 4]);
            let band = Rect::new(area.x, row * BLOCK, across * BLOCK as u32, BLOCK as u32);
            for pixels in rows(image, band) {
                for (sum, four) in sums.iter_mut().zip(pixels.as_chunks::<12>().0) {
                    for at in 0..3 {
                        sum[at] += u16::from(four[at]) + u16::from(four[at + 3]);
                        sum[at] += u16::from(four[at + 6]) + u16::from(four[at + 9]);
                    }
                    let [a, b, c, d] = [0, 3, 6, 9].map(|at| luma(&four[at..]));
                    sum[3] += 2 * (u16::from(a.abs_diff(c)) + u16::from(b.abs_diff(d)));
                }
            }
            let first = (row * self.area.width as i32 + area.x / BLOCK) as usize;
            for (cell, sum) in self.cells[first..].iter_mut().zip(sums.drain(..)) {
                *cell = sum.map(|sum| (sum / 16) as u8);
            }
        }
    }

    /// The blocks that lie wholly in `area`, which is in pixels.
    #[must_use]
    pub fn part(&self, area: Rect) -> Thumbnail {
        let blocks = |from: i32, to: i32| {
            let first = (from + BLOCK - 1).div_euclid(BLOCK);
            [first, to.div_euclid(BLOCK).max(first)]
        };
        let area = Rect::between(blocks(area.x, area.right()), blocks(area.y, area.bottom()));
        let area = area.intersection(self.area).unwrap_or_default();
        let place = |at: Point| (at.y - self.area.y) * self.area.width as i32 + at.x - self.area.x;
        let cells = area.grid(1).map(|at| self.cells[place(at) as usize]);
        Thumbnail {
            area,
            cell: self.cell,
            cells: cells.collect(),
        }
    }

    /// The tones of `area`, if any of it is here.
    pub fn tones(&self, area: Rect) -> Option<Tones> {
        let mut cells = self.part(area).cells;
        cells.sort_unstable_by_key(|cell| luma(cell));
        let [middling, brighter] = [4, 8].map(|tenths| {
            let &[r, g, b, _] = cells.get(cells.len() * tenths / 10)?;
            Some(Colour([r, g, b]))
        });
        Some([middling?, brighter?])
    }

    /// The same with cells of `cell` blocks a side.
    #[must_use]
    pub fn coarsened(&self, cell: u8) -> Thumbnail {
        let (mut cells, count) = (self.cells.clone(), usize::from(cell));
        for step in [1, self.area.width as usize] {
            for at in 0..cells.len().saturating_sub(step * (count - 1)) {
                let mut sum = [0; 4];
                for next in 0..count {
                    let [r, g, b, rough] = cells[at + next * step].map(usize::from);
                    sum = [sum[0] + r, sum[1] + g, sum[2] + b, sum[3] + rough];
                }
                cells[at] = sum.map(|sum| (sum / count) as u8);
            }
        }
        Thumbnail {
            area: self.area,
            cell: cell.into(),
            cells,
        }
    }

    /// The look of the square whose top left pixel is `at`, if all of it is here.
    pub fn look(&self, at: Point) -> Option<Descriptor> {
        let (x, y) = (at.x.div_euclid(BLOCK), at.y.div_euclid(BLOCK));
        let (area, side) = (self.area, CELLS * self.cell);
        if x < area.x || y < area.y || x + side > area.right() || y + side > area.bottom() {
            return None;
        }
        let (across, down) = (self.cell as usize, self.cell as usize * area.width as usize);
        let top = (y - area.y) as usize * area.width as usize + (x - area.x) as usize;
        let (middle, bottom, cells) = (top + down, top + 2 * down, &self.cells);
        Some(Descriptor([
            cells[top],
            cells[top + across],
            cells[top + 2 * across],
            cells[middle],
            cells[middle + across],
            cells[middle + 2 * across],
            cells[bottom],
            cells[bottom + across],
            cells[bottom + 2 * across],
        ]))
    }

    /// How near a square within `reach` of `at` comes to `look`, and where.
    pub fn nearest(&self, look: &Descriptor, at: Point, reach: [u8; 2]) -> (f32, Point) {
        let [across, down] = reach.map(|reach| i32::from(reach) / BLOCK);
        let (mut best, mut handicapped) = ((255.0, at), 255.0);
        for y in -down..=down {
            for x in -across..=across {
                let place = Point::new(at.x + x * BLOCK, at.y + y * BLOCK);
                let apart = self.look(place).map_or(255.0, |seen| distance(&seen, look));
                // On an even surface, the square stays where it was.
                let cost = apart + 0.05 * (x.abs() + y.abs()) as f32;
                if cost < handicapped {
                    (best, handicapped) = ((apart, place), cost);
                }
            }
        }
        best
    }
}

impl Classifier {
    /// The square at the first of `places`.
    pub fn square(&self, places: &[[i32; 2]]) -> Rect {
        let side = (i32::from(self.cell) * CELLS * BLOCK) as u32;
        let [x, y] = places.first().copied().unwrap_or_default();
        Rect::new(x, y, side, side)
    }

    /// All that is looked at for a square that has been seen at `places`.
    pub fn area(&self, places: &[[i32; 2]]) -> Rect {
        let [across, down] = self.reach.map(|reach| i32::from(reach) + 2 * BLOCK);
        let squares = places.iter().map(|&place| self.square(&[place]));
        Rect::around(squares)
            .unwrap_or_default()
            .grown(across, down)
    }

    /// What the square says, unless it has a look that was never seen.
    pub fn read(&self, frame: &Thumbnail, places: &[[i32; 2]]) -> Option<bool> {
        let thumbnail = frame.part(self.area(places)).coarsened(self.cell);
        let places: Vec<Point> = places.iter().map(|&[x, y]| Point::new(x, y)).collect();
        let [near, far] = self.limits.map(f32::from);
        let (sought, _) = thumbnail.nearest(&self.sought[0], *places.first()?, self.reach);
        if sought <= near {
            return Some(!self.negative);
        }
        let least = |looks: &[Descriptor], place: Point| {
            let each = looks
                .iter()
                .map(|look| thumbnail.nearest(look, place, [BLOCK as u8; 2]).0);
            each.fold(255.0, f32::min)
        };
        // The other state must show at every place, since the square may be at any of them.
        let (mut rare, mut other) = (255.0f32, 0.0f32);
        for &place in &places {
            rare = rare.min(least(&self.sought[1..], place));
            other = other.max(least(&self.others, place));
        }
        if rare <= near && 2.0 * rare < other {
            Some(!self.negative)
        } else if other <= far / 2.0 && 2.0 * other < rare.min(sought) {
            Some(self.negative)
        } else {
            None
        }
    }
}
