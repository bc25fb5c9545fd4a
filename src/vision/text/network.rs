//! A small convolutional network that says which character is centred on each pair of columns of a
//! strip. `cargo run --release --example recogniser` trains it on rendered text.

use super::strip::ROWS;

/// What the network can answer. `_` is no character's middle, `?` is anything else, `$` is any
/// currency sign, `.` is a comma too, and letters are of either case.
pub const CLASSES: [char; 51] = [
    '_', '?', ' ', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', 'a', 'b', 'c', 'd', 'e', 'f',
    'g', 'h', 'i', 'j', 'k', 'l', 'm', 'n', 'o', 'p', 'q', 'r', 's', 't', 'u', 'v', 'w', 'x', 'y',
    'z', '$', '.', ':', '(', ')', '/', '-', '+', '♣', '♦', '♥', '♠',
];

/// The columns of a strip that make one step.
pub const STRIDE: usize = 2;

/// For each layer, the steps that it looks at, and how many numbers it gives for one.
const SHAPE: [(&[isize], usize); 4] = [
    (&[-2, -1, 0, 1, 2], 96),
    (&[-2, 0, 2], 128),
    (&[-3, 0, 3], 128),
    (&[0], CLASSES.len()),
];

/// One convolution along a strip.
#[derive(Debug, Clone)]
pub struct Layer {
    /// The steps that it looks at, from the one that it answers for.
    pub taps: &'static [isize],
    /// The numbers that it takes for a step.
    pub inputs: usize,
    /// The numbers that it gives for a step.
    pub outputs: usize,
    /// A row of `outputs` for each input of each tap, and then a row of biases.
    pub weights: Vec<f32>,
}

/// The layers, first to last.
#[derive(Debug, Clone)]
pub struct Network(pub Vec<Layer>);

/// A matrix, stored by rows, that may be taken as its transpose.
#[derive(Debug, Clone, Copy)]
pub struct Matrix<'a> {
    values: &'a [f32],
    size: [usize; 2],
    strides: [usize; 2],
}

impl<'a> Matrix<'a> {
    /// `values` in rows of `columns`.
    pub fn new(values: &'a [f32], columns: usize) -> Matrix<'a> {
        Matrix {
            values,
            size: [values.len() / columns, columns],
            strides: [columns, 1],
        }
    }

    /// With rows for columns.
    #[must_use]
    pub fn transposed(mut self) -> Matrix<'a> {
        self.size.reverse();
        self.strides.reverse();
        self
    }

    /// The product, by rows.
    pub fn times(self, other: Matrix) -> Vec<f32> {
        let ([rows, inner], [other_rows, columns]) = (self.size, other.size);
        assert_eq!(inner, other_rows);
        let mut product = vec![0.0; rows * columns];
        let ([a, b], [c, d]) = (
            self.strides.map(|stride| stride as isize),
            other.strides.map(|stride| stride as isize),
        );
        // SAFETY: `new` takes each size and stride from the length of its slice, `transposed` swaps
        // both, and `product` has `rows` rows of `columns`.
        unsafe {
            matrixmultiply::sgemm(
                rows,
                inner,
                columns,
                1.0,
                self.values.as_ptr(),
                a,
                b,
                other.values.as_ptr(),
                c,
                d,
                0.0,
                product.as_mut_ptr(),
                columns as isize,
                1,
            );
        }
        product
    }
}

impl Layer {
    /// The length of a row of [`Layer::gather`].
    pub fn fan_in(&self) -> usize {
        self.taps.len() * self.inputs + 1
    }

    /// For each step of `input`, what its taps see, and then a 1 for the bias.
    pub fn gather(&self, input: &[f32]) -> Vec<f32> {
        let steps = input.len() / self.inputs;
        let mut seen = Vec::with_capacity(steps * self.fan_in());
        for step in 0..steps {
            for &tap in self.taps {
                match step.checked_add_signed(tap).filter(|&at| at < steps) {
                    Some(at) => seen.extend_from_slice(&input[at * self.inputs..][..self.inputs]),
                    None => seen.resize(seen.len() + self.inputs, 0.0),
                }
            }
            seen.push(1.0);
        }
        seen
    }
}

impl Network {
    /// A network whose weights `weight` gives, from the fan-in of their layer.
    pub fn new(mut weight: impl FnMut(usize) -> f32) -> Network {
        let mut inputs = STRIDE * ROWS;
        let layers = SHAPE.map(|(taps, outputs)| {
            let fan_in = taps.len() * inputs + 1;
            Layer {
                taps,
                inputs: std::mem::replace(&mut inputs, outputs),
                outputs,
                weights: (0..fan_in * outputs).map(|_| weight(fan_in)).collect(),
            }
        });
        Network(layers.into())
    }

    /// Each weight as a 16-bit number of 4096ths, low byte first.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.0.iter().flat_map(|layer| &layer.weights);
        weights
            .flat_map(|weight| ((weight * 4096.0).round() as i16).to_le_bytes())
            .collect()
    }

    /// The network that [`Network::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Network {
        let mut pairs = bytes.as_chunks::<2>().0.iter();
        Network::new(|_| {
            let pair = pairs.next().expect("the file has a weight for each place");
            f32::from(i16::from_le_bytes(*pair)) / 4096.0
        })
    }

    /// For each step of `columns`, the chance of each class. `seen` gets what each layer gathered.
    pub fn run(&self, columns: &[[f32; ROWS]], mut seen: impl FnMut(Vec<f32>)) -> Vec<f32> {
        let mut values = columns.as_flattened().to_vec();
        for (depth, layer) in self.0.iter().enumerate() {
            if depth > 0 {
                values.iter_mut().for_each(|value| *value = value.max(0.0));
            }
            let gathered = layer.gather(&values);
            values = Matrix::new(&gathered, layer.fan_in())
                .times(Matrix::new(&layer.weights, layer.outputs));
            seen(gathered);
        }
        for step in values.chunks_exact_mut(CLASSES.len()) {
            let most = step.iter().copied().fold(f32::MIN, f32::max);
            step.iter_mut()
                .for_each(|value| *value = (*value - most).max(-30.0).exp());
            let sum: f32 = step.iter().sum();
            step.iter_mut().for_each(|value| *value /= sum);
        }
        values
    }
}
