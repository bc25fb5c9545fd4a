//! Convolutional networks as `training/network.py` stores them, and the pictures that they take.

use std::array::from_fn;
use std::borrow::Cow;

use image::{RgbImage, imageops};

use crate::simd::floats::{FloatRow, WIDTH};
use crate::simd::{Simd, kernel};
use crate::vision::Rect;

/// The first bytes of a network's file, which end in its format's version.
const MAGIC: &[u8] = b"RBN1";

/// The cells that are summed together. Their vectors just fit in the registers of AVX2.
const CELLS_AT_ONCE: usize = 6;

/// Cells in rows, each with the same number of channels.
#[derive(Debug, Clone, Default)]
pub(super) struct Grid {
    pub width: usize,
    pub height: usize,
    channels: usize,
    values: Vec<f32>,
}

impl Grid {
    /// What a finder sees of `area`: one cell for each square of `shrink` pixels a side.
    pub fn of_scene(frame: &RgbImage, area: Rect, shrink: usize) -> Grid {
        let (width, height) = (area.width as usize / shrink, area.height as usize / shrink);
        let (pixels, stride) = (crop(frame, area), area.width as usize * 3);
        let scale = 1.0 / (64 * shrink * shrink) as f32;
        let mut values = Vec::with_capacity(width * height * 3);
        let mut sums = vec![0; stride];
        for band in pixels.chunks_exact(stride * shrink) {
            sums.fill(0);
            for row in band.chunks_exact(stride) {
                (sums.iter_mut().zip(row)).for_each(|(sum, &level)| *sum += u16::from(level));
            }
            if shrink > 1 {
                for at in 0..width * 3 {
                    let square = &sums[(at - at % 3) * shrink + at % 3..];
                    sums[at] = (0..shrink).map(|column| square[3 * column]).sum();
                }
            }
            values.extend((sums[..width * 3].iter()).map(|&sum| f32::from(sum) * scale - 2.0));
        }
        Grid::of_colours(width, height, values)
    }

    /// What a reader sees of `area`: scaled to this size, about its mean colour, at full contrast.
    pub fn of_patch(frame: &RgbImage, area: Rect, width: u32, height: u32) -> Grid {
        let patch = imageops::resize(&crop(frame, area), width, height, imageops::Triangle);
        let mut values: Vec<f32> = patch.iter().map(|&level| f32::from(level)).collect();
        for channel in 0..3 {
            let mean = values[channel..].iter().step_by(3).sum::<f32>() / (width * height) as f32;
            (values[channel..].iter_mut().step_by(3)).for_each(|value| *value -= mean);
        }
        let variance = values.iter().map(|value| value * value).sum::<f32>() / values.len() as f32;
        let spread = variance.sqrt() + 4.0;
        values.iter_mut().for_each(|value| *value /= spread);
        Grid::of_colours(width as usize, height as usize, values)
    }

    fn of_colours(width: usize, height: usize, values: Vec<f32>) -> Grid {
        Grid {
            width,
            height,
            channels: 3,
            values,
        }
    }

    pub fn cell(&self, x: usize, y: usize) -> &[f32] {
        &self.values[(y * self.width + x) * self.channels..][..self.channels]
    }

    /// Every cell, row by row, after its column and row.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize, &[f32])> {
        let cells = self.values.chunks_exact(self.channels).enumerate();
        cells.map(|(at, cell)| (at % self.width, at / self.width, cell))
    }

    /// The same with so many cells of zeros on each side.
    fn padded(&self, [down, across]: [usize; 2]) -> Cow<'_, Grid> {
        if down + across == 0 {
            return Cow::Borrowed(self);
        }
        let (width, height) = (self.width + 2 * across, self.height + 2 * down);
        let mut values = vec![0.0; width * height * self.channels];
        let rows = self.values.chunks_exact(self.width * self.channels);
        for (row, y) in rows.zip(down..) {
            values[(y * width + across) * self.channels..][..row.len()].copy_from_slice(row);
        }
        Cow::Owned(Grid {
            width,
            height,
            channels: self.channels,
            values,
        })
    }

    /// Adds `other`, which has the same size or half of it.
    fn add(&mut self, other: &Grid) {
        let halved = usize::from((self.width, self.height) != (other.width, other.height));
        let rows = self.values.chunks_exact_mut(self.width * self.channels);
        for (y, row) in rows.enumerate() {
            for (x, cell) in row.chunks_exact_mut(self.channels).enumerate() {
                let added = other.cell(x >> halved, y >> halved);
                cell.iter_mut().zip(added).for_each(|(a, b)| *a += b);
            }
        }
    }

    /// One cell, with the greatest value of each channel.
    fn pooled(&self) -> Grid {
        let mut values = self.cell(0, 0).to_vec();
        for (_, _, cell) in self.cells() {
            values
                .iter_mut()
                .zip(cell)
                .for_each(|(a, b)| *a = a.max(*b));
        }
        Grid {
            width: 1,
            height: 1,
            channels: self.channels,
            values,
        }
    }
}

/// The pixels of `area`. Where it leaves `frame`, which has pixels, the frame's edge goes on.
fn crop(frame: &RgbImage, area: Rect) -> RgbImage {
    let (width, height) = (frame.width() as i32, frame.height() as i32);
    let [left, right] = [area.x, area.right()].map(|x| x.clamp(0, width) as usize * 3);
    let mut bytes = Vec::with_capacity(area.width as usize * area.height as usize * 3);
    for y in area.y..area.bottom() {
        let start = y.clamp(0, height - 1) as usize * width as usize * 3;
        let row = &frame.as_raw()[start..][..width as usize * 3];
        (area.x..area.right().min(0)).for_each(|_| bytes.extend_from_slice(&row[..3]));
        bytes.extend_from_slice(&row[left..right]);
        (area.x.max(width)..area.right()).for_each(|_| bytes.extend(&row[row.len() - 3..]));
    }
    RgbImage::from_raw(area.width, area.height, bytes).expect("each row was copied")
}

/// As much of `area` as is in `frame`, if any is.
pub(super) fn within(frame: &RgbImage, area: Rect) -> Option<Rect> {
    area.intersection(Rect::new(0, 0, frame.width(), frame.height()))
}

/// What a finder looks at to search `area`: at least `margin` more, in whole blocks of the frame.
/// A thing is therefore found at the same place whichever area is searched.
pub(super) fn surroundings(area: Rect, margin: i32, block: i32) -> Rect {
    let down = |at: i32| (at - margin).max(0) / block * block;
    let up = |at: i32| (at + margin + block - 1) / block * block;
    Rect::between(
        [down(area.x), up(area.right())],
        [down(area.y), up(area.bottom())],
    )
}

/// The chances that `scores` stand for.
pub(super) fn softmax(scores: &[f32]) -> Vec<f32> {
    let most = scores.iter().copied().fold(f32::MIN, f32::max);
    let mut chances: Vec<f32> = scores.iter().map(|score| (score - most).exp()).collect();
    let sum: f32 = chances.iter().sum();
    chances.iter_mut().for_each(|chance| *chance /= sum);
    chances
}

/// The place of the greatest of `chances`, and its value.
pub(super) fn likeliest(chances: &[f32]) -> (usize, f32) {
    let places = chances.iter().copied().enumerate();
    places
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .unwrap_or((0, 0.0))
}

/// One convolution. Pairs are down, then across.
#[derive(Debug)]
struct Layer {
    kernel: [usize; 2],
    stride: [usize; 2],
    padding: [usize; 2],
    /// Whether negative outputs become zero.
    rectified: bool,
    /// Whether only each channel's greatest output is kept.
    pooled: bool,
    /// The earlier layer to whose output this one's is added.
    joins: Option<usize>,
    outputs: usize,
    /// For each vector of outputs: its biases, then its weights for each channel of each cell under the kernel.
    vectors: Vec<Vec<FloatRow>>,
}

impl Layer {
    /// Takes one layer off the front of `bytes`.
    fn read(bytes: &mut &[u8]) -> Layer {
        let mut take = |count: usize| bytes.split_off(..count).expect("the layer is whole");
        let header: Vec<usize> = take(11).iter().map(|&byte| usize::from(byte)).collect();
        let (inputs, outputs) = (header[0], header[1]);
        let mut floats = || -> Vec<f32> {
            let (words, _) = take(outputs * 4).as_chunks::<4>();
            words.iter().map(|&word| f32::from_le_bytes(word)).collect()
        };
        let (biases, scales) = (floats(), floats());
        let levels = take(header[2] * header[3] * inputs * outputs);
        let weights = levels.iter().zip(scales.iter().cycle());
        let weights = weights.map(|(&level, scale)| f32::from(level.cast_signed()) * scale);
        let all: Vec<f32> = biases.into_iter().chain(weights).collect();
        let vector = |first: usize| {
            let row = |of: &[f32]| FloatRow(from_fn(|at| *of.get(first + at).unwrap_or(&0.0)));
            all.chunks_exact(outputs).map(row).collect()
        };
        Layer {
            kernel: [header[2], header[3]],
            stride: [header[4], header[5]],
            padding: [header[6], header[7]],
            rectified: header[8] == 1,
            pooled: header[9] == 1,
            joins: header[10].checked_sub(1),
            outputs,
            vectors: (0..outputs).step_by(WIDTH).map(vector).collect(),
        }
    }

    fn convolve(&self, input: &Grid) -> Grid {
        let input = input.padded(self.padding);
        let size = |axis: usize, cells: usize| (cells - self.kernel[axis]) / self.stride[axis] + 1;
        let (height, width) = (size(0, input.height), size(1, input.width));
        let mut output = Grid {
            width,
            height,
            channels: self.outputs,
            values: vec![0.0; width * height * self.outputs],
        };
        sum_products(Simd::chosen(), self, &input, &mut output);
        output
    }
}

kernel! {
    /// Fills `output` with what `layer` makes of `input`, which has its padding.
    fn sum_products<F: Floats>(layer: &Layer, input: &Grid, output: &mut Grid) {
        let (span, pitch) = (layer.kernel[1] * input.channels, input.width * input.channels);
        let (width, last) = (output.width, output.width * output.height - 1);
        let floor = F::splat(if layer.rectified { 0.0 } else { f32::MIN });
        let groups = output.values.chunks_mut(CELLS_AT_ONCE * layer.outputs);
        for (group, cells) in groups.enumerate() {
            let starts: [usize; CELLS_AT_ONCE] = from_fn(|at| {
                let cell = last.min(group * CELLS_AT_ONCE + at);
                cell / width * layer.stride[0] * pitch + cell % width * layer.stride[1] * input.channels
            });
            for (place, vector) in layer.vectors.iter().enumerate() {
                let mut sums = [F::load(&vector[0]); CELLS_AT_ONCE];
                for row in 0..layer.kernel[0] {
                    let weights = &vector[1 + row * span..][..span];
                    let mut seen = [&input.values[..span]; CELLS_AT_ONCE];
                    for cell in 0..CELLS_AT_ONCE {
                        seen[cell] = &input.values[starts[cell] + row * pitch..][..span];
                    }
                    for at in 0..span {
                        let weight = F::load(&weights[at]);
                        for cell in 0..CELLS_AT_ONCE {
                            sums[cell] = F::splat(seen[cell][at]).mul_add(weight, sums[cell]);
                        }
                    }
                }
                for (cell, sum) in cells.chunks_exact_mut(layer.outputs).zip(sums) {
                    let (row, rest) = (sum.max(floor).row().0, &mut cell[place * WIDTH..]);
                    match rest.first_chunk_mut() {
                        Some(whole) => *whole = row,
                        None => rest.copy_from_slice(&row[..rest.len()]),
                    }
                }
            }
        }
    }
}

/// The layers, first to last.
#[derive(Debug)]
pub(super) struct Network(Vec<Layer>);

impl Network {
    /// The network in one of the shipped files.
    pub fn read(bytes: &[u8]) -> Network {
        let mut bytes = bytes.strip_prefix(MAGIC).expect("the file is a network");
        let mut layers = Vec::new();
        while !bytes.is_empty() {
            layers.push(Layer::read(&mut bytes));
        }
        Network(layers)
    }

    /// The last layer's output.
    pub fn run(&self, input: &Grid) -> Grid {
        let mut outputs: Vec<Grid> = Vec::new();
        for layer in &self.0 {
            let mut output = layer.convolve(outputs.last().unwrap_or(input));
            if let Some(earlier) = layer.joins {
                // No layer is joined twice.
                let mut sum = std::mem::take(&mut outputs[earlier]);
                sum.add(&output);
                output = sum;
            }
            if layer.pooled {
                output = output.pooled();
            }
            outputs.push(output);
        }
        outputs.pop().expect("a network has layers")
    }
}
